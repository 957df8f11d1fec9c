#include "core/assets/mesh/reader/collada.h"

#include <gio/gio.h>
#include <libxml/parser.h>
#include <math.h>

#include "core/assets/mesh/source/conventions.h"

/* A skin may rest on a morph, and that on a geometry. */
#define MAX_CONTROLLER_DEPTH 8

static void
take_unit_and_axis (xmlNode *root, double *unit, InlayUpAxis *up_axis)
{
  xmlNode *asset = xmlFirstElementChild (root);
  const char *axis;
  double metres = 0;

  while (asset != NULL && !g_str_equal (asset->name, "asset"))
    asset = xmlNextElementSibling (asset);

  parse_numbers (xml_get_attribute (xml_find (asset, "unit"), "meter"), &metres, 1);
  if (metres > 0 && isfinite (metres))
    *unit = metres;

  axis = xml_get_text (xml_find (asset, "up_axis"));
  if (strstr (axis, "X_UP") != NULL)
    *up_axis = INLAY_UP_AXIS_X;
  else if (strstr (axis, "Z_UP") != NULL)
    *up_axis = INLAY_UP_AXIS_Z;

  xml_remove_all (root, "unit");
  xml_remove_all (root, "up_axis");
}

/* Turns an <instance_controller> into a node that holds its geometry in the bind pose. */
static void
replace_controller (xmlNode *instance, GHashTable *controllers)
{
  xmlNode *node = xml_add_child (instance->parent, "node");
  const char *id = xml_get_link (instance, "url");
  g_autofree char *url = NULL;

  for (guint depth = 0; depth < MAX_CONTROLLER_DEPTH; depth++) {
    xmlNode *controller = g_hash_table_lookup (controllers, id);
    xmlNode *skin = xml_find (controller, "skin");
    const char *shape = xml_get_text (xml_find (skin, "bind_shape_matrix"));

    if (controller == NULL)
      break;
    if (shape[0] != '\0')
      xmlNodeAddContent (xml_add_child (node, "matrix"), BAD_CAST shape);
    id = xml_get_link (skin != NULL ? skin : xml_find (controller, "morph"), "source");
  }

  url = g_strconcat ("#", id, NULL);
  xmlUnlinkNode (instance);
  xmlNodeSetName (instance, BAD_CAST "instance_geometry");
  xml_set_attribute (instance, "url", url);
  xmlAddChild (node, instance);
}

/* A still mesh needs none of this, and Assimp crashes on some of it. */
static void
remove_unwanted (xmlNode *root)
{
  static const char *const unwanted[] = { "library_controllers",     "library_animations",
                                          "library_animation_clips", "library_cameras",
                                          "library_lights",          "instance_camera",
                                          "instance_light" };
  g_autoptr (GHashTable) controllers = xml_index (root, "controller", "id");
  g_autoptr (GPtrArray) instances = xml_find_all (root, "instance_controller");

  for (guint i = 0; i < instances->len; i++)
    replace_controller (g_ptr_array_index (instances, i), controllers);
  for (guint i = 0; i < G_N_ELEMENTS (unwanted); i++)
    xml_remove_all (root, unwanted[i]);
}

static void
add_instance (xmlNode *parent, const char *name, xmlNode *target)
{
  g_autofree char *url = g_strconcat ("#", xml_get_attribute (target, "id"), NULL);

  xml_set_attribute (xml_add_child (parent, name), "url", url);
}

/* A file that chooses no scene shows its first, and one that has no scenes shows its geometries. */
static void
ensure_scene (xmlNode *root)
{
  xmlNode *scene = xml_find (root, "visual_scene");

  if (xml_find (root, "instance_visual_scene") != NULL)
    return;

  if (scene == NULL) {
    g_autoptr (GPtrArray) geometries = xml_find_all (root, "geometry");

    scene = xml_add_child (xml_add_child (root, "library_visual_scenes"), "visual_scene");
    for (guint i = 0; i < geometries->len; i++)
      add_instance (xml_add_child (scene, "node"), "instance_geometry", geometries->pdata[i]);
  }
  xml_set_attribute (scene, "id", "!");
  add_instance (xml_add_child (root, "scene"), "instance_visual_scene", scene);
}

static void
keep_first_error (void *data, xmlError *cause)
{
  GError **error = data;

  if (*error == NULL && cause->level == XML_ERR_FATAL) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "line %d: %s", cause->line,
                 cause->message);
  }
}

static xmlDoc *
parse (GBytes *contents, GError **error)
{
  /* Entities are never loaded or expanded. The lists of numbers need HUGE. */
  const int options = XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOCDATA;
  GError *cause = NULL;
  gsize size;
  const char *text = g_bytes_get_data (contents, &size);
  xmlDoc *document;

  xmlSetStructuredErrorFunc (&cause, (xmlStructuredErrorFunc) keep_first_error);
  document = xmlReadMemory (text, (int) MIN (size, G_MAXINT), NULL, NULL, options);
  xmlSetStructuredErrorFunc (NULL, NULL);
  if (document == NULL && cause == NULL)
    g_set_error_literal (&cause, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "not XML");
  if (document == NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  g_clear_error (&cause);
  return document;
}

GBytes *
collada_prepare (Import *import, GBytes *contents, GError **error)
{
  xmlDoc *document = parse (contents, error);
  xmlNode *root = xmlDocGetRootElement (document);
  xmlChar *text = NULL;
  int size = 0;

  if (document == NULL)
    return NULL;

  take_unit_and_axis (root, &import->unit, &import->up_axis);
  remove_unwanted (root);
  ensure_scene (root);
  import->parts = collada_take_materials (root, import->search);

  xmlDocDumpMemoryEnc (document, &text, &size, "UTF-8");
  xmlFreeDoc (document);
  return g_bytes_new_with_free_func (text, size, xmlFree, text);
}
