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
is_treatment (const InlayNode *node)
{
  const char *name = inlay_node_get_name (node);

  return g_strcmp0 (inlay_node_get_type_name (node), "multiply") == 0 &&
         (g_str_has_prefix (name, FADE_NAME) || strstr (name, WORN_SUFFIX) != NULL);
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

/* Finds the input that holds the fade: the selector itself, or its fading node's. Returns FALSE if
 * the selector is linked to anything else. */
static gboolean
find_fade (const InlayDocument *document, const InlayNode *decal, InlayInputRef *place)
{
  const InlayValue *selector = inlay_node_get_input (decal, "selector");
  const InlayNode *feeder = inlay_node_get_feeder (document, decal, "selector");

  *place = (InlayInputRef){ inlay_node_get_name (decal), "selector" };
  if (selector->kind != INLAY_VALUE_LINK)
    return TRUE;

  *place = (InlayInputRef){ selector->text, "b" };
  return feeder != NULL && inlay_node_get_name (feeder) == selector->text &&
         g_str_has_prefix (selector->text, FADE_NAME) &&
         g_strcmp0 (inlay_node_get_type_name (feeder), "multiply") == 0 &&
         inlay_node_get_input (feeder, "b")->kind != INLAY_VALUE_LINK;
}

/* An empty selector is the opacity that reaches its decal, which is 1 unless a node above sets it.
 */
static gboolean
inherits_opacity (const InlayDocument *document, const char *layer)
{
  g_autoptr (GArray) rows = inlay_stack_list (document);

  for (const InlayStackRow *row = inlay_stack_find (rows, layer);
       row != NULL && row->kind == INLAY_STACK_LAYER;) {
    const InlayNode *holder = inlay_document_find_node (document, row->holder.node);
    const char *slot = inlay_node_is_material (holder)   ? "transparency"
                       : row->holder.node == row->parent ? "decal_transparency"
                                                         : "base_transparency";

    if (inlay_node_get_input (holder, slot)->kind != INLAY_VALUE_UNSET)
      return TRUE;
    if (inlay_node_is_material (holder))
      return FALSE;
    /* A reroute has no row, and a group may set anything. */
    row = inlay_node_is_decal (holder) ? inlay_stack_find (rows, row->holder.node) : NULL;
  }
  return TRUE;
}

gboolean
inlay_stack_get_fade (const InlayDocument *document, const char *layer, double *fade)
{
  const InlayNode *decal = layer != NULL ? inlay_document_find_node (document, layer) : NULL;
  InlaySource source;
  InlayInputRef place;

  *fade = 1;
  if (!inlay_node_is_decal (decal))
    return FALSE;
  if (inlay_node_get_input (decal, "selector")->kind == INLAY_VALUE_UNSET)
    return !inherits_opacity (document, inlay_node_get_name (decal));
  if (find_fade (document, decal, &place)) {
    const InlayNode *node = inlay_document_find_node (document, place.node);

    inlay_document_resolve_own_input (
        document, node, inlay_node_type_find_input (inlay_node_get_node_type (node), place.input),
        &source);
    *fade = CLAMP (source.numbers[0], 0, 1);
  }
  return TRUE;
}

static InlayValue
add_fade (InlayDocument *document, InlayValue selector, double fade)
{
  return INLAY_ASSEMBLE (document, "multiply", FADE_NAME, { "a", selector },
                         { "b", inlay_value_number (fade) });
}

void
inlay_stack_set_fade (InlayDocument *document, const char *layer, double fade)
{
  g_autoptr (GPtrArray) twins = inlay_stack_find_twins (document, layer);
  InlayInputRef place;
  double old;

  if (twins->len == 0 || !inlay_stack_get_fade (document, layer, &old) || old == fade)
    return;

  inlay_document_begin_group (document);
  if (find_fade (document, inlay_document_find_node (document, layer), &place))
    inlay_edit_input (document, place.node, place.input, inlay_value_number (fade));
  else
    inlay_document_set_input (
        document, layer, "selector",
        add_fade (document, get_input (document, (InlayInputRef){ layer, "selector" }), fade));
  for (guint i = 1; i < twins->len; i++)
    inlay_document_set_input (document, twins->pdata[i], "selector",
                              get_input (document, (InlayInputRef){ layer, "selector" }));
  inlay_document_end_group (document);
}
