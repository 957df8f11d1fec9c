#include "ui/placing/treatments.h"

#include "core/graph/assembly.h"
#include "core/graph/commands.h"
#include "ui/common/quantity.h"
#include "ui/session/edits.h"

#define FADE_NAME "fade"
#define WORN_SUFFIX "_worn"
/* Across the decal. */
#define BLOTCHES 5
#define ROUGHNESS 0.65
/* The noise averages 0.5, and the decal is gone below about this. */
#define WEAR_LEVEL 0.36
#define WEAR_SOFTNESS 0.02
/* Against the decal's size. */
#define BEVEL_WIDTH 0.025
#define BEVEL_HEIGHT 0.015

static InlayValue
rounded (double number)
{
  return inlay_value_number (inlay_quantity_round (number, number / 10));
}

static gboolean
is_product (const InlayNode *node)
{
  return g_strcmp0 (inlay_node_get_type_name (node), "multiply") == 0;
}

static gboolean
is_fading_node (const InlayNode *node)
{
  return is_product (node) && g_str_has_prefix (inlay_node_get_name (node), FADE_NAME);
}

static gboolean
is_treatment (const InlayNode *node)
{
  return is_fading_node (node) ||
         (is_product (node) && strstr (inlay_node_get_name (node), WORN_SUFFIX) != NULL);
}

/* The input that the artwork's own mask goes into, behind any fading and wear. Its node is NULL if
 * there is none. */
static InlayInputRef
find_mask (const InlayDocument *document, const char *layer)
{
  const InlayNode *node = inlay_document_find_node (document, layer);
  InlayInputRef place = { 0 };
  const char *input = "selector";

  if (!inlay_node_is_decal (node))
    return place;
  /* Counted, in case the links make a cycle. */
  for (guint n = inlay_document_get_n_nodes (document); n > 0; n--) {
    const InlayNode *feeder = inlay_node_get_feeder (document, node, input);

    if (feeder != NULL)
      place = (InlayInputRef){ inlay_node_get_name (node), input };
    if (feeder == NULL || !is_treatment (feeder))
      break;
    node = feeder;
    input = "a";
  }
  return place;
}

static InlayValue
get_input (const InlayDocument *document, InlayInputRef place)
{
  return *inlay_node_get_input (inlay_document_find_node (document, place.node), place.input);
}

static void
link_twins (InlayDocument *document, const char *layer, const char *input, InlayValue source)
{
  g_autoptr (GPtrArray) twins = inlay_stack_find_twins (document, layer);

  for (guint i = 0; i < twins->len; i++)
    inlay_document_set_input (document, twins->pdata[i], input, source);
}

const char *
inlay_stack_wear (InlayDocument *document, const char *layer, double size)
{
  const InlayInputRef mask = find_mask (document, layer);

  if (mask.node == NULL)
    return NULL;

  g_autofree char *noise_name = g_strconcat (layer, "_blotches", NULL);
  g_autofree char *wear_name = g_strconcat (layer, "_wear", NULL);
  g_autofree char *worn_name = g_strconcat (layer, WORN_SUFFIX, NULL);

  inlay_document_begin_group (document);

  const InlayValue noise = INLAY_ASSEMBLE (document, "fractal_noise", noise_name,
                                           { "frequency", rounded (BLOTCHES / size) },
                                           { "gain", inlay_value_number (ROUGHNESS) });
  const InlayValue wear = INLAY_ASSEMBLE (document, "smoothstep", wear_name, { "x", noise },
                                          { "low", rounded (WEAR_LEVEL) },
                                          { "high", rounded (WEAR_LEVEL + WEAR_SOFTNESS) });
  const InlayValue worn = INLAY_ASSEMBLE (document, "multiply", worn_name,
                                          { "a", get_input (document, mask) }, { "b", wear });

  if (mask.node == layer)
    link_twins (document, layer, mask.input, worn);
  else
    inlay_document_set_input (document, mask.node, mask.input, worn);
  inlay_document_end_group (document);
  return wear.text;
}

const char *
inlay_stack_emboss (InlayDocument *document, const char *layer, double size)
{
  const InlayInputRef mask = find_mask (document, layer);

  if (mask.node == NULL)
    return NULL;

  g_autofree char *name = g_strconcat (layer, "_bevel", NULL);

  inlay_document_begin_group (document);

  const InlayValue bevel = INLAY_ASSEMBLE (
      document, "bevel", name, { "mask", get_input (document, mask) },
      { "width", rounded (BEVEL_WIDTH * size) }, { "height", rounded (BEVEL_HEIGHT * size) });

  link_twins (document, layer, "decal_displacement", bevel);
  inlay_document_end_group (document);
  return bevel.text;
}

/* Returns FALSE if it is linked, or an empty slot. */
static gboolean
read_number (const InlayDocument *document, InlayInputRef place, double *number)
{
  const InlayNode *node = inlay_document_find_node (document, place.node);
  InlaySource source;

  inlay_document_resolve_own_input (
      document, node, inlay_node_type_find_input (inlay_node_get_node_type (node), place.input),
      &source);
  *number = source.kind == INLAY_SOURCE_VALUE ? CLAMP (source.numbers[0], 0, 1) : 1;
  return source.kind == INLAY_SOURCE_VALUE;
}

/* The decal's strength; but a file may instead fade it by a plain selector, or by a fading node. */
static InlayInputRef
find_fade (const InlayDocument *document, const char *layer)
{
  const InlayInputRef strength = { layer, "strength" };
  const InlayNode *feeder =
      inlay_node_get_feeder (document, inlay_document_find_node (document, layer), "selector");
  const InlayInputRef other = feeder != NULL && is_fading_node (feeder)
                                  ? (InlayInputRef){ inlay_node_get_name (feeder), "b" }
                                  : (InlayInputRef){ layer, "selector" };
  double fade;

  return get_input (document, strength).kind == INLAY_VALUE_UNSET &&
                 read_number (document, other, &fade) && fade < 1
             ? other
             : strength;
}

gboolean
inlay_stack_get_fade (const InlayDocument *document, const char *layer, double *fade)
{
  *fade = 1;
  return layer != NULL && inlay_node_is_decal (inlay_document_find_node (document, layer)) &&
         read_number (document, find_fade (document, layer), fade);
}

void
inlay_stack_set_fade (InlayDocument *document, const char *layer, double fade)
{
  g_autoptr (GPtrArray) twins = inlay_stack_find_twins (document, layer);

  inlay_document_begin_group (document);
  for (guint i = 0; i < twins->len; i++) {
    double old;

    if (inlay_stack_get_fade (document, twins->pdata[i], &old) && old != fade) {
      const InlayInputRef place = find_fade (document, twins->pdata[i]);

      inlay_edit_input (document, place.node, place.input, inlay_value_number (fade));
    }
  }
  inlay_document_end_group (document);
}
