/* What the scene names: materials, meshes and the environment. */
#include <glib/gi18n-lib.h>

#include "core/check/rules.h"
#include "core/graph/suggestion.h"
#include "core/scene/object-settings.h"

static char *
suggest_material (const InlayCheck *check, const char *name)
{
  guint n_nodes =
      inlay_check_can_suggest (check) ? inlay_document_get_n_nodes (check->document) : 0;
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < n_nodes; i++) {
    const InlayNode *node = inlay_document_get_node (check->document, i);

    if (inlay_node_is_material (node))
      g_ptr_array_add (names, (gpointer) inlay_node_get_name (node));
  }
  if (names->len == 0)
    return g_strdup (_ ("Name a node of the type “material”."));
  return inlay_suggest (name, (const char *const *) names->pdata);
}

static void
check_material (const InlayCheck *check, const InlayEntry *entry)
{
  const char *name = entry != NULL ? entry->value.text : NULL;
  const InlayNode *node = inlay_document_find_node (check->document, name);
  const InlayReporter reporter = { check->findings, node != NULL ? name : NULL, NULL };
  g_autofree char *suggestion = NULL;

  /* A node of an unknown type has its finding, and may be meant for a material. */
  if (name == NULL || entry->value.kind != INLAY_VALUE_STRING || inlay_node_is_material (node) ||
      (node != NULL && node->type == NULL))
    return;

  suggestion = suggest_material (check, name);
  if (node == NULL)
    inlay_report (&reporter, INLAY_FINDING_UNKNOWN_MATERIAL, entry,
                  _ ("The scene uses the material “%s”, but there is no node of that name. %s"),
                  name, suggestion);
  else
    inlay_report (&reporter, INLAY_FINDING_UNKNOWN_MATERIAL, entry,
                  _ ("The scene uses “%s” as a material, but its type is “%s”. %s"), name,
                  node->type_name, suggestion);
}

static void
check_parts (const InlayCheck *check, const InlayEntry *materials, const InlayMesh *mesh)
{
  const InlayReporter reporter = { .findings = check->findings };
  g_autoptr (GHashTable) parts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *list = NULL;

  for (guint i = 0; i < mesh->n_parts; i++)
    if (g_hash_table_add (parts, mesh->parts[i].name) && mesh->parts[i].name[0] != '\0')
      g_ptr_array_add (names, mesh->parts[i].name);
  list = names->len > 0 ? inlay_list_names ((const char *const *) names->pdata) : NULL;

  for (guint i = 0; i < materials->n_children; i++) {
    const InlayEntry *entry = materials->children[i];

    if (g_hash_table_contains (parts, entry->key))
      continue;
    if (list != NULL)
      inlay_report (&reporter, INLAY_FINDING_UNKNOWN_MESH_PART, entry,
                    _ ("The mesh has no material called “%s”. It has %s."), entry->key, list);
    else
      inlay_report (&reporter, INLAY_FINDING_UNKNOWN_MESH_PART, entry,
                    _ ("The mesh has no material called “%s”, nor any with a name. Use “material” "
                       "to cover all of it."),
                    entry->key);
  }
}

static InlayMesh *
check_mesh (const InlayCheck *check, const InlayEntry *entry, const InlayObjectSettings *object)
{
  const InlayReporter reporter = { .findings = check->findings };
  g_autoptr (GError) error = NULL;

  if (entry != NULL && inlay_mesh_name_is_path (object->mesh) &&
      !inlay_check_path (check, &reporter, entry, object->mesh, FALSE))
    return NULL;

  InlayMesh *mesh = inlay_object_settings_get_mesh (object, check->document, check->assets, &error);

  /* Without an entry it is the default, which is built in. */
  if (mesh != NULL || entry == NULL)
    return mesh;

  if (!inlay_mesh_name_is_path (object->mesh)) {
    g_autofree char *suggestion = inlay_suggest (object->mesh, inlay_mesh_get_built_in_names ());

    inlay_report (&reporter, INLAY_FINDING_MISSING_MESH, entry,
                  _ ("“%s” is neither a mesh file nor a built-in mesh. %s"), object->mesh,
                  suggestion);
  } else {
    g_autofree char *cause = inlay_check_explain_file (object->mesh, error);

    inlay_report (&reporter, INLAY_FINDING_MISSING_MESH, entry, _ ("Cannot read the mesh “%s”: %s"),
                  object->mesh, cause);
  }
  return NULL;
}

static void
check_look (const InlayCheck *check, const InlayEntry *mesh, const InlayLook *look,
            GHashTable *seen)
{
  for (guint i = 0; i < G_N_ELEMENTS (look->images); i++) {
    const char *path = look->images[i];
    const gboolean is_color = path == look->color_image || path == look->emission_image;

    if (path == NULL || !g_hash_table_add (seen, (gpointer) path))
      continue;

    g_autoptr (GError) error = NULL;
    g_autofree char *name = g_filename_display_basename (path);

    if (!inlay_check_image (check, path, is_color ? INLAY_ENCODING_COLOR : INLAY_ENCODING_RAW,
                            &error))
      inlay_report (&(InlayReporter){ .findings = check->findings },
                    INLAY_FINDING_MISSING_MESH_IMAGE, mesh,
                    _ ("The mesh is shown without its image “%s”, which cannot be read: %s"), name,
                    error->message);
  }
}

/* Only the looks that no material covers. */
static void
check_looks (const InlayCheck *check, const InlayEntry *entry, const InlayObjectSettings *object,
             const InlayMesh *mesh)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  if (inlay_entry_get (entry, "material") != NULL ||
      (object->bindings == NULL && inlay_document_get_first_material (check->document) != NULL))
    return;
  for (guint i = 0; i < mesh->n_parts; i++)
    if (inlay_object_settings_find_binding (object, mesh->parts[i].name) == NULL)
      check_look (check, inlay_entry_get (entry, "mesh"), &mesh->parts[i].look, seen);
}

static void
check_object (const InlayCheck *check, const InlayEntry *entry, const InlayObjectSettings *object)
{
  const InlayEntry *materials = inlay_entry_get_map (entry, "materials");
  g_autoptr (InlayMesh) mesh = check_mesh (check, inlay_entry_get (entry, "mesh"), object);

  check_material (check, inlay_entry_get (entry, "material"));
  if (mesh != NULL)
    check_looks (check, entry, object, mesh);
  if (materials == NULL)
    return;

  for (guint i = 0; i < materials->n_children; i++)
    check_material (check, materials->children[i]);
  if (mesh != NULL)
    check_parts (check, materials, mesh);
}

/* Returns why the picture at @file cannot be read; or NULL if it can, or if there is none. */
static char *
explain_picture (const InlayCheck *check, const InlayEntry *entry, const char *file)
{
  if (file == NULL || !inlay_check_path (check, &(InlayReporter){ .findings = check->findings },
                                         entry, file, FALSE))
    return NULL;

  g_autofree char *path = inlay_document_resolve_path (check->document, file);
  g_autoptr (GError) error = NULL;

  return inlay_check_image (check, path, INLAY_ENCODING_COLOR, &error)
             ? NULL
             : inlay_check_explain_file (file, error);
}

static void
check_surroundings (const InlayCheck *check, const InlayEntry *scene,
                    const InlaySceneSettings *settings)
{
  const InlayReporter reporter = { .findings = check->findings };
  const InlayEntry *sky = inlay_entry_get (inlay_entry_get (scene, "environment"), "file");
  const InlayEntry *plate = inlay_entry_get (scene, "backplate");
  g_autofree char *environment = explain_picture (check, sky, settings->environment.file);
  g_autofree char *backplate = explain_picture (check, plate, settings->backplate);

  if (environment != NULL)
    inlay_report (&reporter, INLAY_FINDING_MISSING_ENVIRONMENT, sky,
                  _ ("Cannot read the environment image “%s”: %s"), settings->environment.file,
                  environment);
  if (backplate != NULL)
    inlay_report (&reporter, INLAY_FINDING_MISSING_ENVIRONMENT, plate,
                  _ ("Cannot read the backplate “%s”: %s"), settings->backplate, backplate);
}

void
inlay_check_scene (const InlayCheck *check)
{
  const InlayEntry *scene = inlay_entry_get (check->document->root, "scene");
  const InlayEntry *objects = inlay_entry_get (scene, "objects");
  InlaySceneSettings *settings = inlay_scene_settings_read (scene, check->findings);

  for (guint i = 0; settings->objects != NULL && i < settings->objects->len; i++)
    check_object (check, objects->children[i],
                  &g_array_index (settings->objects, InlayObjectSettings, i));
  check_surroundings (check, scene, settings);
  inlay_scene_settings_free (settings);
}
