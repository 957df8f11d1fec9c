/* Reading a node's inputs. */
#include "core/compile/body.h"
#include "core/compile/sharp.h"

static const InlayInput *
describe (const InlayLowering *self, guint input)
{
  return &inlay_node_get_node_type (self->node)->inputs[input];
}

InlaySource
inlay_input_source (const InlayLowering *self, guint input)
{
  InlaySource source;

  inlay_document_resolve_input (self->body->compilation->document, self->node, input, &source);
  return source;
}

/* An input has four keys: one for each of its numbers, or for each encoding of its image. */
static InlayIr
parameter (const InlayLowering *self, guint input, guint part, double number)
{
  return inlay_ir_parameter (self->builder, self->node, input * 4 + part, (float) number);
}

InlayOrigin
inlay_parameter_get_origin (const InlayInstruction *instruction)
{
  InlayOrigin origin = { .part = instruction->index % 4 };

  memcpy (&origin.node, instruction->operands, sizeof (gconstpointer));

  const InlayNodeType *type = inlay_node_get_node_type (origin.node);

  if (instruction->index / 4 < type->n_inputs)
    origin.input = &type->inputs[instruction->index / 4];
  return origin;
}

/* The first of the program inputs that @source reads, if it is a live parameter; else 0. */
static guint
find_live_input (const InlayLowering *self, const InlaySource *source)
{
  GHashTable *live = self->body->compilation->live;

  return live != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (live, source->parameter)) : 0;
}

/* Whether one number gets the room of three. A shared program then serves for a colour too, and an
 * editable one for what the first drag of a swatch or a handle writes. */
static gboolean
may_widen (const InlayLowering *self, InlayDataType type)
{
  const InlayCompileFlags flags = self->body->compilation->flags;

  if (flags & INLAY_COMPILE_SHARED)
    return type != INLAY_DATA_FLOAT;
  return type > INLAY_DATA_FLOAT && type < INLAY_DATA_NUMERIC &&
         !(flags & (INLAY_COMPILE_FINAL | INLAY_COMPILE_UNROLLED));
}

static InlayTerm
plain_value (const InlayLowering *self, guint input, const InlaySource *source)
{
  const gboolean single =
      source->type == INLAY_DATA_FLOAT && !may_widen (self, describe (self, input)->type);
  const guint live = find_live_input (self, source);
  InlayIr3 numbers;

  for (guint i = 0; i < 3; i++) {
    const guint part = single ? 0 : i;

    numbers.at[i] = live != 0 ? inlay_ir_input (self->builder, live + part)
                              : parameter (self, input, part, source->numbers[part]);
  }
  return inlay_term_numbers (source->type, numbers);
}

static InlayTerm
convert_link (const InlayLowering *self, InlayTerm term, InlayDataType type)
{
  term = inlay_term_convert (self->builder, term, type);
  for (guint i = 0; type == INLAY_DATA_TRANSPARENCY && i < 3; i++) {
    InlayTransparency *own = &term.transparency;

    own->opacity.at[i] = inlay_lowering_sharpen_if_masked (self, own->opacity.at[i]);
    own->through.at[i] = inlay_lowering_sharpen_if_masked (self, own->through.at[i]);
  }
  return term;
}

InlayTerm
inlay_input (InlayLowering *self, guint input)
{
  const InlayInput *description = describe (self, input);
  const InlaySource source = inlay_input_source (self, input);
  InlayTerm term;

  if (source.kind == INLAY_SOURCE_VALUE)
    term = plain_value (self, input, &source);
  else if (source.kind == INLAY_SOURCE_LINK &&
           inlay_lowering_follow (self, description, &source, &term))
    return convert_link (self, term, description->type);
  else if (source.kind == INLAY_SOURCE_EMPTY || description->type == INLAY_DATA_REFLECTANCE)
    term = inlay_context_get (self, description->type);
  else
    term = inlay_root_context_get (self->builder, description->type);
  return inlay_term_convert (self->builder, term, description->type);
}

InlayIr
inlay_input_float (InlayLowering *self, guint input)
{
  return inlay_input (self, input).numbers.at[0];
}

InlayIr3
inlay_input_numbers (InlayLowering *self, guint input)
{
  return inlay_input (self, input).numbers;
}

InlayTerm
inlay_input_as_shape (InlayLowering *self, guint input)
{
  const InlaySource source = inlay_input_source (self, input);
  InlayTerm term;

  if (source.kind == INLAY_SOURCE_LINK && source.type == INLAY_DATA_SHAPE &&
      inlay_lowering_follow (self, describe (self, input), &source, &term))
    return term;
  return inlay_term_float (inlay_ir_constant (self->builder, 0));
}

gboolean
inlay_input_is_empty (const InlayLowering *self, guint input)
{
  return inlay_input_source (self, input).kind == INLAY_SOURCE_EMPTY;
}

guint
inlay_input_setting (const InlayLowering *self, guint input)
{
  const char *forced = self->body->compilation->forced_setting;

  if (forced != NULL && g_str_equal (describe (self, input)->name, forced))
    return TRUE;
  return (guint) inlay_input_source (self, input).numbers[0];
}

GArray *
inlay_input_stops (InlayLowering *self, guint input)
{
  g_autoptr (GArray) sorted = inlay_stops_sort (inlay_input_source (self, input).stops);
  GArray *stops = g_array_sized_new (FALSE, FALSE, sizeof (InlayIrStop), sorted->len);

  for (guint i = 0; i < sorted->len; i++) {
    const InlayStop *stop = &g_array_index (sorted, InlayStop, i);
    /* Each stop has the keys of an input past the node's last. */
    const guint key = input + (i + 1) * inlay_node_get_node_type (self->node)->n_inputs;
    InlayIrStop lowered = { .position = parameter (self, key, 3, stop->position) };

    for (guint j = 0; j < 3; j++)
      lowered.numbers.at[j] = parameter (self, key, j, stop->numbers[j]);
    g_array_append_val (stops, lowered);
  }
  return stops;
}

InlayIr
inlay_input_image (InlayLowering *self, guint input, InlayEncoding encoding)
{
  return inlay_input_image_with (self, input, (InlayImageOptions){ .encoding = encoding });
}

InlayIr
inlay_input_image_with (InlayLowering *self, guint input, InlayImageOptions options)
{
  const InlayEncoding encoding = options.encoding;
  InlayCompilation *compilation = self->body->compilation;
  const char *file = inlay_input_source (self, input).text;

  if (file == NULL || *file == '\0')
    return INLAY_IR_NONE;
  compilation->has_images = TRUE;
  if (compilation->flags & INLAY_COMPILE_WITHOUT_IMAGES)
    return parameter (self, input, encoding, 0);

  g_autofree char *path = inlay_document_resolve_path (compilation->document, file);
  g_autoptr (InlayTexture) texture =
      inlay_assets_get_texture_with (compilation->assets, path, options, NULL);

  return texture != NULL ? inlay_input_texture (self, input, encoding, texture) : INLAY_IR_NONE;
}

InlayAssets *
inlay_lowering_get_assets (const InlayLowering *self)
{
  const InlayCompilation *compilation = self->body->compilation;

  return compilation->flags & INLAY_COMPILE_WITHOUT_IMAGES ? NULL : compilation->assets;
}

void
inlay_lowering_note_message (const InlayLowering *self, const char *name, gboolean is_found,
                             gboolean asks_whether_found)
{
  const InlayRehearsal *rehearsal = self->body->compilation->rehearsal;

  if (rehearsal != NULL)
    rehearsal->note_message (
        &(InlayMessageLookUp){ self->node, name ?: "", is_found, asks_whether_found },
        rehearsal->user_data);
}

const InlayDocument *
inlay_lowering_get_document (const InlayLowering *self)
{
  return self->body->compilation->document;
}

InlayIr
inlay_input_measure (const InlayLowering *self, guint input, guint part, double number)
{
  return parameter (self, input, part, number);
}

InlayIr
inlay_input_texture (const InlayLowering *self, guint input, guint part, InlayTexture *texture)
{
  GPtrArray *textures = self->body->compilation->textures;
  guint index;

  self->body->compilation->has_images = TRUE;
  if (!g_ptr_array_find (textures, texture, &index)) {
    index = textures->len;
    g_ptr_array_add (textures, inlay_texture_ref (texture));
  }
  return parameter (self, input, part, index);
}

const char *
inlay_input_text (const InlayLowering *self, guint input)
{
  return inlay_input_source (self, input).text;
}

const InlayNode *
inlay_input_get_link (const InlayLowering *self, guint input)
{
  const InlaySource source = inlay_input_source (self, input);

  return source.kind == INLAY_SOURCE_LINK ? source.node : NULL;
}

gboolean
inlay_lowering_drops (const InlayLowering *self, InlayIr3 term)
{
  gboolean black = (self->body->compilation->flags & INLAY_COMPILE_SHARED) != 0;
  float number;

  for (guint i = 0; black && i < 3; i++)
    black = inlay_builder_is_known (self->builder, term.at[i], &number) && number == 0;
  return black;
}

InlayIr
inlay_input_presence (const InlayLowering *self, guint input, InlayContext context)
{
  InlayLowering visit = *self;

  visit.context = context;
  visit.node = inlay_input_get_link (self, input);
  if (visit.node == NULL || inlay_node_get_node_type (visit.node)->lower_presence == NULL)
    return inlay_ir_constant (self->builder, 1);
  return inlay_node_get_node_type (visit.node)->lower_presence (&visit);
}

InlaySurface
inlay_input_surface (const InlayLowering *self, guint input, InlayContext context)
{
  InlayLowering branch = *self;

  branch.context = context;
  return inlay_input (&branch, input).surface;
}

InlaySurface
inlay_input_pass_surface (const InlayLowering *self, guint input, InlayContext context)
{
  const InlayNode *pass = self->body->compilation->pass;
  InlayLowering branch = *self;

  branch.context = context;
  return (pass != NULL ? inlay_lower_output (&branch, pass, 0) : inlay_input (&branch, input))
      .surface;
}
