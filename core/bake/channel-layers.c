#include "core/bake/channel-layers.h"

#include <math.h>

#include "core/graph/commands.h"

/* Against the mesh's diagonal. */
#define OCCLUSION_REACH 0.25

static void
clear_layer (gpointer layer)
{
  g_clear_pointer (&((InlayBakeLayer *) layer)->program, inlay_program_unref);
}

static InlayBakeLayer
describe (InlayChannelKind kind)
{
  switch (kind) {
  case INLAY_CHANNEL_COLOR:
  case INLAY_CHANNEL_EMISSION:
    return (InlayBakeLayer){ .value = INLAY_BAKE_VALUE_SEEN_GLOW };
  case INLAY_CHANNEL_GRAIN:
    return (InlayBakeLayer){ .value = INLAY_BAKE_VALUE_DIRECTION, .background = { 0, 1, 0 } };
  case INLAY_CHANNEL_NORMAL:
    return (InlayBakeLayer){ .value = INLAY_BAKE_VALUE_NORMAL, .background = { 0, 0, 1 } };
  case INLAY_CHANNEL_OPACITY:
    return (InlayBakeLayer){ .value = INLAY_BAKE_VALUE_OPACITY };
  case INLAY_CHANNEL_THROUGH:
    return (InlayBakeLayer){ .value = INLAY_BAKE_VALUE_THROUGH };
  case INLAY_CHANNEL_HEIGHT:
    return (InlayBakeLayer){ .value = INLAY_BAKE_VALUE_HEIGHT };
  default:
    return (InlayBakeLayer){ .value = inlay_channel_kind_get_size (kind) == 3
                                          ? INLAY_BAKE_VALUE_GLOW
                                          : INLAY_BAKE_VALUE_NUMBER };
  }
}

static guint
count_outputs (const InlayBakeLayer *layer)
{
  return layer->value == INLAY_BAKE_VALUE_OPACITY ? 3 : inlay_bake_value_get_size (layer->value);
}

static const InlayInstruction *
find_source (const InlayProgram *program, InlaySurfaceOutput output)
{
  const InlayInstruction *instruction = program->instructions + program->n_instructions - 1;

  while (instruction->op != INLAY_OP_OUTPUT || instruction->index != output)
    instruction--;
  return &program->instructions[instruction->operands[0]];
}

/* Makes the layer blank if it is the same everywhere. */
static void
fold (InlayBakeLayer *layer, const InlayProgram *program)
{
  float numbers[3] = { 0 };

  for (guint i = 0; i < count_outputs (layer); i++) {
    const InlayInstruction *source = find_source (program, inlay_bake_layer_get_output (layer) + i);

    if (layer->value == INLAY_BAKE_VALUE_NORMAL
            ? source->op != INLAY_OP_INPUT || source->index != INLAY_POINT_NORMAL + i
            : source->op != INLAY_OP_CONSTANT)
      return;
    numbers[i] = isfinite (source->number) ? source->number : 0;
  }
  layer->is_blank = TRUE;
  if (layer->value == INLAY_BAKE_VALUE_OPACITY)
    layer->background[0] =
        numbers[1] + 0.212671f * (numbers[0] - numbers[1]) + 0.072169f * (numbers[2] - numbers[1]);
  else if (layer->value != INLAY_BAKE_VALUE_NORMAL && layer->value != INLAY_BAKE_VALUE_DIRECTION)
    memcpy (layer->background, numbers, sizeof numbers);
}

/* Gives @members, an array of InlayBakeLayer pointers, a program that does no more than they need.
 */
static gboolean
compile_run (const InlaySkin *skin, const InlayChannel *channel, const GPtrArray *members,
             GError **error)
{
  g_autoptr (InlayProgram) whole =
      inlay_compile_channel (skin->document, skin->material, skin->mesh, channel, skin->assets,
                             INLAY_COMPILE_FINAL, error);
  guint32 outputs = 0;

  if (whole == NULL)
    return FALSE;
  for (guint i = 0; i < members->len; i++) {
    InlayBakeLayer *layer = members->pdata[i];

    fold (layer, whole);
    if (!layer->is_blank)
      outputs |= INLAY_OUTPUT_BITS (inlay_bake_layer_get_output (layer), count_outputs (layer));
    if (!layer->is_blank && layer->value == INLAY_BAKE_VALUE_SEEN_GLOW)
      outputs |= INLAY_OUTPUT_BITS (INLAY_SURFACE_OPACITY, 3);
  }

  g_autoptr (InlayProgram) program = inlay_program_keep_outputs (whole, outputs);

  for (guint i = 0; i < members->len; i++)
    ((InlayBakeLayer *) members->pdata[i])->program = inlay_program_ref (program);
  return TRUE;
}

/* Compiles the channel @first, and as many of the later ones as the same run can yield. */
static gboolean
start_run (const InlaySkin *skin, const InlayChannel *channels, GArray *layers, guint first,
           GError **error)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  InlayChannelKind batch[INLAY_CHANNEL_BATCH_SIZE];
  InlayChannel run = { .batch = batch };
  guint n_numbers = 0;

  if (channels[first].decal != NULL) {
    g_ptr_array_add (members, &g_array_index (layers, InlayBakeLayer, first));
    return compile_run (skin, &channels[first], members, error);
  }
  for (guint i = first; i < layers->len; i++) {
    InlayBakeLayer *layer = &g_array_index (layers, InlayBakeLayer, i);
    const InlayChannelKind kind = channels[i].kind;
    const guint size = kind < INLAY_CHANNEL_OPACITY ? inlay_channel_kind_get_size (kind) : 0;

    if (layer->program != NULL || channels[i].decal != NULL ||
        n_numbers + size > INLAY_CHANNEL_BATCH_SIZE)
      continue;
    g_ptr_array_add (members, layer);
    if (size > 0) {
      batch[run.batch_length++] = kind;
      layer->offset = n_numbers;
      n_numbers += size;
    }
  }
  return compile_run (skin, &run, members, error);
}

GArray *
inlay_channel_layers_new (const InlaySkin *skin, const InlayChannel *channels, guint n_channels,
                          GError **error)
{
  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (InlayBakeLayer));

  g_array_set_clear_func (layers, clear_layer);
  for (guint i = 0; i < n_channels; i++) {
    const InlayBakeLayer layer = describe (channels[i].kind);

    g_array_append_val (layers, layer);
  }
  for (guint i = 0; i < n_channels; i++)
    if (g_array_index (layers, InlayBakeLayer, i).program == NULL &&
        !start_run (skin, channels, layers, i, error))
      return NULL;
  return g_steal_pointer (&layers);
}

void
inlay_channel_layers_add_occlusion (GArray *layers, const InlaySkin *skin)
{
  const InlayRegistry *registry = inlay_document_get_registry (skin->document);
  g_autoptr (InlayDocument) document = inlay_document_new (registry);
  const char *name =
      inlay_document_add_node (document, inlay_registry_find (registry, "occlusion"), NULL);
  const guint open_output = 1;
  InlayBakeLayer layer = { .value = INLAY_BAKE_VALUE_NUMBER, .background = { 1 } };

  inlay_document_set_input (
      document, name, "reach",
      inlay_value_number (OCCLUSION_REACH * inlay_mesh_get_size (skin->mesh)));

  g_autoptr (InlayProgram) whole =
      inlay_compile_output (document, inlay_document_find_node (document, name), open_output,
                            skin->assets, INLAY_COMPILE_FINAL, NULL);

  layer.program = inlay_program_keep_outputs (whole, INLAY_OUTPUT_BITS (INLAY_SURFACE_GLOW, 1));
  g_array_append_val (layers, layer);
}
