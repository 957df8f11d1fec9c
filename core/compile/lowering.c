#include <glib/gi18n-lib.h>

#include "core/compile/body.h"
#include "core/compile/channel-lowering.h"
#include "core/compile/sharp.h"

struct InlaySlot {
  const InlayNode *node;
  guint input;
  const InlaySlot *space;
  const InlaySlot *messages;
  /* With no node, it is a space that is lowered already. */
  InlaySpace lowered;
};

/* An output that is not a reflectance is a pure function of these, and is lowered once a body. */
typedef struct {
  const InlayNode *node;
  const InlaySlot *space;
  const InlaySlot *messages;
  guint output;
  gboolean feeds_data;
  /* FALSE while it is being lowered, so meeting it then is a cycle. */
  gboolean done;
  InlayTerm term;
} Lowered;

static guint
hash_lowered (gconstpointer key)
{
  const Lowered *self = key;

  return (g_direct_hash (self->node) * 31 + g_direct_hash (self->space)) * 31 + self->output;
}

static gboolean
equal_lowered (gconstpointer first, gconstpointer second)
{
  const Lowered *a = first;
  const Lowered *b = second;

  return a->node == b->node && a->space == b->space && a->messages == b->messages &&
         a->output == b->output && a->feeds_data == b->feeds_data;
}

static const InlayInput *
describe (const InlayLowering *self, guint input)
{
  return &inlay_node_get_node_type (self->node)->inputs[input];
}

static InlaySource
resolve (const InlayLowering *self, guint input)
{
  InlaySource source;

  inlay_document_resolve_input (self->body->compilation->document, self->node, input, &source);
  return source;
}

static gboolean
within_limits (const InlayLowering *self)
{
  InlayCompilation *compilation = self->body->compilation;

  /* A visit is work too, even where all that it emits is folded away. */
  compilation->work += 4;
  if (compilation->error != NULL)
    return FALSE;

  if (compilation->nesting > INLAY_MAX_DEPTH / INLAY_REFLECTANCE_DEPTH)
    g_set_error (&compilation->error, INLAY_COMPILE_ERROR, INLAY_COMPILE_ERROR_TOO_DEEP,
                 _ ("The tree is too deep at “%s”: decals may nest %d deep"),
                 inlay_node_get_name (self->node), INLAY_MAX_DEPTH / INLAY_REFLECTANCE_DEPTH);
  else if (compilation->work + inlay_builder_get_length (self->builder) >
           INLAY_MAX_WORK / (inlay_compilation_is_rough (compilation) ? INLAY_ROUGH_MARGIN : 1))
    g_set_error (&compilation->error, INLAY_COMPILE_ERROR, INLAY_COMPILE_ERROR_TOO_LARGE,
                 _ ("The tree needs more than %d instructions. A decal counts once for each way "
                    "that leads to it from the material"),
                 INLAY_MAX_WORK);
  return compilation->error == NULL;
}

/* Decals, materials, passes and groups' ports only hand on the reflectances under them. */
static gboolean
is_plain_reflectance (const InlayNodeType *type, const InlayTerm *term)
{
  for (guint i = 0; term->type == INLAY_DATA_REFLECTANCE && i < type->n_inputs; i++)
    if (type->inputs[i].type == INLAY_DATA_REFLECTANCE)
      return FALSE;
  return term->type == INLAY_DATA_REFLECTANCE;
}

/* A group's port has the name of its one output, and may hand on anything. */
static gboolean
is_mask (const InlayNodeType *type, guint output)
{
  return g_str_equal (type->outputs[output].name, "mask") && !g_str_equal (type->name, "mask");
}

InlayTerm
inlay_lower_output (const InlayLowering *from, const InlayNode *node, guint output)
{
  const InlayNodeType *type = inlay_node_get_node_type (node);
  const InlayCompilation *compilation = from->body->compilation;
  const InlayIr start = inlay_builder_get_length (from->builder);
  InlayLowering visit = *from;
  InlayTerm term;

  visit.node = node;
  type->lower (&visit, output, &term);
  if (term.type == INLAY_DATA_SHAPE)
    inlay_lowering_note_mask (&visit, term.shape.mask);
  else if (term.type == INLAY_DATA_FLOAT && is_mask (type, output))
    inlay_lowering_note_mask (&visit, term.numbers.at[0]);
  if (is_plain_reflectance (type, &term))
    inlay_channel_read_reflectance (&visit, start, &term.surface);
  if (compilation->observer != NULL && compilation->error == NULL)
    compilation->observer->lowered (compilation->observer, &visit, output, &term);
  return term;
}

typedef struct {
  const InlayLowering *from;
  const InlaySource *link;
  InlayTerm term;
} Descent;

static gpointer
lower_descent (gpointer data)
{
  Descent *descent = data;

  descent->term = inlay_lower_output (descent->from, descent->link->node, descent->link->output);
  return NULL;
}

/* Nodes lower their inputs by recursion, and a chain may be longer than any one stack can hold. A
 * thread that is waited for is the portable way to another. */
static InlayTerm
descend (const InlayLowering *self, const InlaySource *link, guint weight)
{
  InlayCompilation *compilation = self->body->compilation;
  const guint depth = compilation->depth;
  Descent descent = { .from = self, .link = link };

  compilation->depth = depth < INLAY_MAX_DEPTH ? depth + weight : 0;
  if (depth < INLAY_MAX_DEPTH)
    lower_descent (&descent);
  else
    g_thread_join (g_thread_new ("lowering", lower_descent, &descent));
  compilation->depth = depth;

  /* A chain emits most of its code after its far end has been reached. */
  if (!within_limits (self))
    inlay_builder_give_up (self->builder);
  return descent.term;
}

/* These two return FALSE if the link closes a cycle. */
static gboolean
follow_reflectance (const InlayLowering *self, const InlaySource *link, InlayTerm *term)
{
  InlayCompilation *compilation = self->body->compilation;

  if (!g_hash_table_add (compilation->ancestors, (gpointer) link->node))
    return FALSE;

  compilation->nesting++;
  *term = descend (self, link, INLAY_REFLECTANCE_DEPTH);
  compilation->nesting--;
  g_hash_table_remove (compilation->ancestors, link->node);
  return TRUE;
}

static gboolean
follow_value (const InlayLowering *self, const InlaySource *link, InlayTerm *term)
{
  InlayBody *body = self->body;
  Lowered *lowered = g_new0 (Lowered, 1);

  lowered->node = link->node;
  lowered->space = self->context.space;
  lowered->messages = self->context.messages;
  lowered->output = link->output;
  lowered->feeds_data = self->feeds_data;
  if (body->lowered == NULL)
    body->lowered = g_hash_table_new_full (hash_lowered, equal_lowered, g_free, NULL);

  Lowered *earlier = g_hash_table_lookup (body->lowered, lowered);

  if (earlier != NULL) {
    g_free (lowered);
    *term = earlier->term;
    return earlier->done;
  }

  g_hash_table_add (body->lowered, lowered);
  *term = lowered->term = descend (self, link, 1);
  lowered->done = TRUE;
  return TRUE;
}

static gboolean
follow (const InlayLowering *self, const InlayInput *input, const InlaySource *link,
        InlayTerm *term)
{
  InlayLowering from = *self;

  if (input->flags & INLAY_INPUT_RAW)
    from.feeds_data = TRUE;
  else if (input->type != INLAY_DATA_NUMERIC && !(input->flags & INLAY_INPUT_PASSES_USE))
    from.feeds_data = input->type != INLAY_DATA_COLOR;
  return within_limits (self) &&
         (link->type == INLAY_DATA_REFLECTANCE ? follow_reflectance (&from, link, term)
                                               : follow_value (&from, link, term));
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

/* The first of the program inputs that @input reads, if it is set to a live parameter; else 0. */
static guint
find_live_input (const InlayLowering *self, guint input)
{
  GHashTable *live = self->body->compilation->live;
  const InlayValue *value =
      live != NULL ? inlay_node_get_input (self->node, describe (self, input)->name) : NULL;

  return value != NULL && value->kind == INLAY_VALUE_PARAMETER
             ? GPOINTER_TO_UINT (g_hash_table_lookup (live, value->text))
             : 0;
}

static InlayTerm
plain_value (const InlayLowering *self, guint input, const InlaySource *source)
{
  /* Where a colour could stand, a shared program makes room for one. */
  const gboolean single = source->type == INLAY_DATA_FLOAT &&
                          (describe (self, input)->type == INLAY_DATA_FLOAT ||
                           !(self->body->compilation->flags & INLAY_COMPILE_SHARED));
  const guint live = find_live_input (self, input);
  InlayIr3 numbers;

  for (guint i = 0; i < 3; i++) {
    const guint part = single ? 0 : i;

    numbers.at[i] = live != 0 ? inlay_ir_input (self->builder, live + part)
                              : parameter (self, input, part, source->numbers[part]);
  }
  return inlay_term_numbers (source->type, numbers);
}

static InlayTerm
inherited_value (const InlayLowering *self, InlayDataType type)
{
  const InlayContext *context = &self->context;
  InlayTerm term;

  switch (type) {
  case INLAY_DATA_VECTOR2:
    term = inlay_slot_lower (self, context->space, INLAY_DATA_SPACE);
    return inlay_term_numbers (type, (InlayIr3){ { term.space.u, term.space.v, term.space.v } });
  case INLAY_DATA_VECTOR:
    return inlay_term_numbers (type, inlay_ir3_input (self->builder, INLAY_POINT_POSITION));
  case INLAY_DATA_SPACE:
    return inlay_slot_lower (self, context->space, type);
  case INLAY_DATA_SHAPE:
    return inlay_term_empty_shape (self->builder);
  case INLAY_DATA_COLOR:
    return inlay_slot_lower (self, context->color, type);
  case INLAY_DATA_DISPLACEMENT:
    return inlay_slot_lower (self, context->displacement, type);
  case INLAY_DATA_REFLECTANCE:
    term = inlay_context_surface (self);
    term.surface.glow = inlay_slot_lower (self, context->color, INLAY_DATA_COLOR).numbers;
    term.surface.unlit = inlay_ir3_constant (self->builder, 1, 1, 1);
    inlay_channel_read_reflectance (self, inlay_builder_get_length (self->builder), &term.surface);
    return term;
  default:
    return inlay_slot_lower (self, context->transparency, INLAY_DATA_TRANSPARENCY);
  }
}

static InlayTerm
root_value (InlayBuilder *b, InlayDataType type)
{
  if (type == INLAY_DATA_SPACE)
    return inlay_term_space (b, inlay_ir_input (b, INLAY_POINT_UV),
                             inlay_ir_input (b, INLAY_POINT_UV + 1));
  if (type == INLAY_DATA_SHAPE)
    return inlay_term_empty_shape (b);
  return inlay_term_convert (
      b, inlay_term_float (inlay_ir_constant (b, type == INLAY_DATA_DISPLACEMENT ? 0 : 1)), type);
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
  const InlaySource source = resolve (self, input);
  InlayTerm term;

  if (source.kind == INLAY_SOURCE_VALUE)
    term = plain_value (self, input, &source);
  else if (source.kind == INLAY_SOURCE_LINK && follow (self, description, &source, &term))
    return convert_link (self, term, description->type);
  else if (source.kind == INLAY_SOURCE_EMPTY || description->type == INLAY_DATA_REFLECTANCE)
    term = inherited_value (self, description->type);
  else
    term = root_value (self->builder, description->type);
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
  const InlaySource source = resolve (self, input);
  InlayTerm term;

  if (source.kind == INLAY_SOURCE_LINK && source.type == INLAY_DATA_SHAPE &&
      follow (self, describe (self, input), &source, &term))
    return term;
  return inlay_term_float (inlay_ir_constant (self->builder, 0));
}

gboolean
inlay_input_is_empty (const InlayLowering *self, guint input)
{
  return resolve (self, input).kind == INLAY_SOURCE_EMPTY;
}

guint
inlay_input_setting (const InlayLowering *self, guint input)
{
  const char *forced = self->body->compilation->forced_setting;

  if (forced != NULL && g_str_equal (describe (self, input)->name, forced))
    return TRUE;
  return (guint) resolve (self, input).numbers[0];
}

GArray *
inlay_input_stops (InlayLowering *self, guint input)
{
  g_autoptr (GArray) sorted = inlay_stops_sort (resolve (self, input).stops);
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
  const InlayCompilation *compilation = self->body->compilation;
  const char *file = resolve (self, input).text;

  if (file == NULL || *file == '\0')
    return INLAY_IR_NONE;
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

InlaySource
inlay_input_source (const InlayLowering *self, guint input)
{
  return resolve (self, input);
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

  if (!g_ptr_array_find (textures, texture, &index)) {
    index = textures->len;
    g_ptr_array_add (textures, inlay_texture_ref (texture));
  }
  return parameter (self, input, part, index);
}

const char *
inlay_input_text (const InlayLowering *self, guint input)
{
  return resolve (self, input).text;
}

const InlayNode *
inlay_input_get_link (const InlayLowering *self, guint input)
{
  const InlaySource source = resolve (self, input);

  return source.kind == INLAY_SOURCE_LINK ? source.node : NULL;
}

static const InlaySlot *
keep_slot (const InlayLowering *self, InlaySlot slot)
{
  InlaySlot *kept = g_memdup2 (&slot, sizeof slot);

  g_ptr_array_add (self->body->compilation->slots, kept);
  return kept;
}

const InlaySlot *
inlay_input_slot (const InlayLowering *self, guint input, const InlayContext *scope,
                  const InlaySlot *inherited)
{
  if (inlay_input_is_empty (self, input))
    return inherited;
  return keep_slot (self, (InlaySlot){ .node = self->node,
                                       .input = input,
                                       .space = scope->space,
                                       .messages = scope->messages });
}

InlayLowering
inlay_context_in_space (const InlayLowering *self, InlaySpace space)
{
  InlayLowering moved = *self;

  moved.context.space =
      keep_slot (self, (InlaySlot){ .space = self->context.space, .lowered = space });
  return moved;
}

InlayLowering
inlay_context_at_uv (const InlayLowering *self, InlayIr u, InlayIr v)
{
  InlaySpace space = inlay_slot_lower (self, self->context.space, INLAY_DATA_SPACE).space;

  space.u = u;
  space.v = v;
  return inlay_context_in_space (self, space);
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

InlayLowering
inlay_slot_visit (const InlayLowering *self, const InlaySlot *slot, guint *input)
{
  *input = slot->input;
  return (InlayLowering){ .builder = self->builder,
                          .node = slot->node,
                          .context = { .space = slot->space, .messages = slot->messages },
                          .feeds_data = self->feeds_data,
                          .body = self->body };
}

InlayTerm
inlay_slot_lower (const InlayLowering *self, const InlaySlot *slot, InlayDataType type)
{
  guint input;

  if (slot == NULL)
    return root_value (self->builder, type);
  if (slot->node == NULL)
    return (InlayTerm){ type, .space = slot->lowered };

  InlayLowering owner = inlay_slot_visit (self, slot, &input);
  InlayTerm term = inlay_input (&owner, input);

  /* A material ignores its space's coverage, so there the gaps count towards each copy's room. */
  if (type == INLAY_DATA_SPACE && term.space.repeats != INLAY_IR_NONE &&
      inlay_node_is_material (slot->node))
    term.space.repeats = inlay_ir_multiply (self->builder, term.space.repeats, term.space.share);
  return term;
}

InlayTerm
inlay_context_surface (const InlayLowering *self)
{
  const InlayIr3 black = inlay_ir3_constant (self->builder, 0, 0, 0);
  InlayTerm term = { INLAY_DATA_REFLECTANCE,
                     .surface = {
                         .glow = black, .emission = black, .diffuse = black, .unlit = black } };

  term.surface.transparency = inherited_value (self, INLAY_DATA_TRANSPARENCY).transparency;
  term.surface.displacement = inherited_value (self, INLAY_DATA_DISPLACEMENT).displacement;
  return term;
}

const InlayNode *
inlay_lowering_enter_twin (const InlayLowering *self, guint input)
{
  const InlaySource source = resolve (self, input);

  if (source.kind == INLAY_SOURCE_LINK &&
      inlay_node_get_node_type (source.node) == inlay_node_get_node_type (self->node) &&
      within_limits (self) &&
      g_hash_table_add (self->body->compilation->ancestors, (gpointer) source.node))
    return source.node;
  return NULL;
}

void
inlay_lowering_leave (const InlayLowering *self)
{
  g_hash_table_remove (self->body->compilation->ancestors, self->node);
}
