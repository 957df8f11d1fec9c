/* Shows any node's output on the objects, by dressing them in a material made for it. */
#include "core/graph/assembly.h"
#include "core/graph/commands.h"
#include "ui/placing/stack.h"
#include "ui/viewport/lens.h"

/* Linear. Where a decal's space does not reach. */
#define OUTSIDE_GREY 0.03
#define CLAY_GREY 0.5

static gboolean
feeds_decal_branch (const InlayDocument *document, const InlayNode *decal, const char *sought,
                    GHashTable *seen)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  g_ptr_array_add (nodes, (gpointer) decal);
  for (guint i = 0; i < nodes->len; i++) {
    for (guint j = 0; j < inlay_node_get_n_set_inputs (nodes->pdata[i]); j++) {
      const char *input;
      const InlayValue *value = inlay_node_get_set_input (nodes->pdata[i], j, &input);

      if (value->kind != INLAY_VALUE_LINK || (i == 0 && g_str_has_prefix (input, "base_")))
        continue;
      if (value->text == sought)
        return TRUE;

      const InlayNode *next = inlay_document_find_node (document, value->text);

      if (next != NULL && g_hash_table_add (seen, (gpointer) next))
        g_ptr_array_add (nodes, (gpointer) next);
    }
  }
  return FALSE;
}

/* The space of the decal that uses @node, so that artwork shows where it lies; else unset. Rows are
 * tried from the last, which finds a nested decal before the one around it. */
static InlayValue
find_space (const InlayDocument *document, const char *node)
{
  g_autoptr (GArray) rows = inlay_stack_list (document);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = rows->len; i-- > 0;) {
    const InlayNode *decal =
        inlay_document_find_node (document, inlay_stack_get_row (rows, i)->node);
    const InlayValue *space = inlay_node_get_input (decal, "decal_texture_space");

    if (space->kind == INLAY_VALUE_LINK && feeds_decal_branch (document, decal, node, seen))
      return *space;
  }
  return (InlayValue){ .kind = INLAY_VALUE_UNSET };
}

/* Returns a link to a new node, of which @input is set unless that is NULL. */
static InlayValue
add (InlayDocument *document, const char *type, const char *input, InlayValue value)
{
  return INLAY_ASSEMBLE (document, type, NULL, { input, value });
}

static InlayValue
add_display (InlayDocument *document, InlayValue output, InlayDataType type)
{
  const InlayValue space = type == INLAY_DATA_SPACE ? output : find_space (document, output.text);
  const InlayValue display = add (document, "decal", "decal_texture_space", space);
  const char *decal = display.text;

  inlay_document_set_input (document, decal, "base_color", inlay_value_number (OUTSIDE_GREY));
  if (type == INLAY_DATA_REFLECTANCE) {
    inlay_document_set_input (document, decal, "decal_reflectance", output);
    return space.kind == INLAY_VALUE_UNSET ? output : display;
  }
  if (type == INLAY_DATA_DISPLACEMENT) {
    inlay_document_set_input (document, decal, "decal_displacement", output);
    inlay_document_set_input (document, decal, "decal_reflectance",
                              add (document, "pbr", "color", inlay_value_number (CLAY_GREY)));
    return display;
  }
  if (type == INLAY_DATA_SPACE)
    output = inlay_value_link (add (document, "coordinates", NULL, output).text, "uv");
  else if (type == INLAY_DATA_TRANSPARENCY)
    output = add (document, "add", "a", output);
  inlay_document_set_input (document, decal, "decal_color", output);
  return display;
}

static void
dress_objects (InlayDocument *document, const char *material)
{
  const GArray *objects = inlay_document_get_scene (document)->objects;

  for (guint i = objects != NULL ? objects->len : 1; i-- > 0;) {
    g_autofree char *whole = g_strdup_printf ("objects/%u/material", i);
    g_autofree char *parts = g_strconcat (whole, "s", NULL);

    inlay_document_set_scene_value (document, whole, inlay_value_string (material));
    inlay_document_set_scene_value (document, parts, (InlayValue){ .kind = INLAY_VALUE_UNSET });
  }
}

InlayScene *
inlay_lens_build_output (const InlayLensChoice *choice, InlayDocument *copy, InlayAssets *assets,
                         GError **error)
{
  const InlayNode *node = inlay_document_find_node (copy, choice->node);
  const InlayNode *first = inlay_document_get_first_material (copy);
  const InlayValue space = first != NULL ? *inlay_node_get_input (first, "texture_space")
                                         : (InlayValue){ .kind = INLAY_VALUE_UNSET };
  const InlayDataType type = inlay_document_get_output_type (
      copy, node, inlay_node_type_find_output (inlay_node_get_node_type (node), choice->output));
  const InlayValue display =
      add_display (copy, inlay_value_link (choice->node, choice->output), type);
  const char *material = add (copy, "material", "reflectance", display).text;

  inlay_document_set_input (copy, material, "texture_space", space);
  dress_objects (copy, material);
  return inlay_scene_new (copy, assets, INLAY_COMPILE_EDITABLE, error);
}
