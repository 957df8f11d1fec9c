#include "ui/placing/looks.h"

#include "core/graph/commands.h"
#include "core/graph/fragment.h"
#include "core/scene/look.h"
#include "ui/placing/names.h"
#include "ui/session/document-file.h"

static const InlayValue unset = { .kind = INLAY_VALUE_UNSET };

static void
set_object_value (InlayDocument *document, guint index, const char *key, InlayValue value)
{
  g_autofree char *place = g_strdup_printf ("objects/%u/%s", index, key);

  inlay_document_set_scene_value (document, place, value);
}

void
inlay_bind_part (InlayDocument *document, guint index, const char *part, const char *material)
{
  g_autofree char *key = g_strconcat ("materials/", part, NULL);

  set_object_value (document, index, key, material != NULL ? inlay_value_string (material) : unset);
}

void
inlay_wear_own_look (InlayDocument *document, guint index)
{
  inlay_document_begin_group (document);
  set_object_value (document, index, "material", unset);
  set_object_value (document, index, "materials", unset);
  /* What stays is a list of parts that is empty. */
  inlay_bind_part (document, index, "part", "material");
  inlay_bind_part (document, index, "part", NULL);
  inlay_document_end_group (document);
}

void
inlay_pin_materials (InlayDocument *document)
{
  const InlayNode *node = inlay_document_get_first_material (document);
  const char *first = node != NULL ? inlay_node_get_name (node) : NULL;
  const GArray *objects = inlay_document_get_scene (document)->objects;
  const guint count = objects != NULL ? objects->len : 0;

  inlay_document_begin_group (document);
  for (guint i = 0; i < count; i++) {
    const InlayObjectSettings *object =
        &g_array_index (inlay_document_get_scene (document)->objects, InlayObjectSettings, i);

    if (object->material != NULL || object->bindings != NULL)
      continue;
    if (first != NULL)
      set_object_value (document, i, "material", inlay_value_string (first));
    else
      inlay_wear_own_look (document, i);
  }
  inlay_document_end_group (document);
}

static gboolean
are_alike (const InlayNode *a, const InlayNode *b)
{
  gboolean alike = inlay_node_get_name (a) == inlay_node_get_name (b) &&
                   inlay_node_get_node_type (a) == inlay_node_get_node_type (b) &&
                   inlay_node_get_n_set_inputs (a) == inlay_node_get_n_set_inputs (b);

  for (guint i = 0; alike && i < inlay_node_get_n_set_inputs (a); i++) {
    const char *input;
    const InlayValue *value = inlay_node_get_set_input (a, i, &input);

    alike = inlay_value_equal (value, inlay_node_get_input (b, input));
  }
  return alike;
}

/* Any binding of a part counts, since it can only be to the one material. */
static gboolean
is_worn (const InlayDocument *document, const char *material)
{
  const GArray *objects = inlay_document_get_scene (document)->objects;

  for (guint i = 0; objects != NULL && i < objects->len; i++) {
    const InlayObjectSettings *object = &g_array_index (objects, InlayObjectSettings, i);

    if (g_strcmp0 (object->material, material) == 0 ||
        (object->bindings != NULL && object->bindings->len > 0))
      return TRUE;
  }
  return objects == NULL;
}

void
inlay_remove_starting_nodes (InlayDocument *document)
{
  g_autoptr (InlayDocumentFile) file =
      inlay_document_file_new (inlay_document_get_registry (document));
  const InlayDocument *start = file->document;
  const guint count = inlay_document_get_n_nodes (start);

  if (inlay_document_get_n_nodes (document) != count ||
      is_worn (document, inlay_node_get_name (inlay_document_get_first_material (start))))
    return;
  for (guint i = 0; i < count; i++)
    if (!are_alike (inlay_document_get_node (start, i), inlay_document_get_node (document, i)))
      return;
  for (guint i = 0; i < count; i++)
    inlay_document_remove_node (document, inlay_node_get_name (inlay_document_get_node (start, i)));
}

const char *
inlay_add_look (InlayDocument *document, InlayAssets *assets, const InlayMeshPart *part,
                GError **error)
{
  g_autoptr (InlayDocument) look =
      inlay_look_to_document (&part->look, inlay_document_get_registry (document), assets);
  g_autofree char *name = inlay_make_name (part->name, "material");

  /* If the name is one of the look's other nodes', the material keeps its own. */
  inlay_document_rename_node (look, "material", name, NULL);

  g_autoptr (GHashTable) copies = inlay_document_merge (document, look, error);

  if (copies == NULL)
    return NULL;
  return g_hash_table_lookup (copies,
                              inlay_node_get_name (inlay_document_get_first_material (look)));
}
