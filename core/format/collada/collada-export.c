#include "core/format/collada/collada-export.h"

#include <libxml/xmlsave.h>

#include "core/format/collada/elements.h"
#include "core/format/collada/export-effect.h"

/* libxml2, and so many readers, refuse more than 10 MB of text in one element. */
#define TRIANGLES_AT_ONCE 60000

typedef struct {
  const InlayExportJob *job;
  const InlayBakedScene *baked;
  /* The libraries, and the visual scene. */
  xmlNode *images;
  xmlNode *effects;
  xmlNode *materials;
  xmlNode *geometries;
  xmlNode *scene;
  /* From an effect's id to the last number that was tried after it. */
  GHashTable *ids;
} Dae;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)

/* An importer names a material after its effect. Every other id has a dot, which this has not. */
static const char *
choose_id (Dae *self, const char *name)
{
  g_autofree char *plain =
      g_strcanon (g_str_to_ascii (name, "C"), G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_", '_');
  g_autofree char *stem =
      g_strconcat (g_ascii_isalpha (*plain) || *plain == '_' ? "" : "_", plain, NULL);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->ids, stem));
  char *id = g_strdup (stem);

  while (g_hash_table_contains (self->ids, id)) {
    g_free (id);
    id = g_strdup_printf ("%s-%u", stem, ++number);
  }
  g_hash_table_insert (self->ids, id, GUINT_TO_POINTER (1));
  g_hash_table_insert (self->ids, g_steal_pointer (&stem), GUINT_TO_POINTER (MAX (number, 1)));
  return id;
}

static void
add_source (xmlNode *mesh, const char *id, const char *name, const GArray *numbers,
            const char *axes)
{
  xmlNode *source = inlay_collada_add (mesh, "source", NULL, NULL);
  xmlNode *array =
      inlay_collada_add_floats (source, "float_array", (const float *) numbers->data, numbers->len);
  xmlNode *accessor = inlay_collada_add (source, "technique_common/accessor", NULL, NULL);

  inlay_collada_set (source, "id", "%s.%s", id, name);
  inlay_collada_set (array, "id", "%s.%s.array", id, name);
  inlay_collada_set (array, "count", "%u", numbers->len);
  inlay_collada_set (accessor, "source", "#%s.%s.array", id, name);
  inlay_collada_set (accessor, "count", "%zu", numbers->len / strlen (axes));
  inlay_collada_set (accessor, "stride", "%zu", strlen (axes));
  for (const char *axis = axes; *axis != '\0'; axis++)
    inlay_collada_add (accessor, "param", NULL, "name", (char[]){ *axis, '\0' }, "type", "float",
                       NULL);
}

/* Of the atlas's triangles from @first on. */
static void
add_geometry (Dae *self, const char *id, const InlayAtlas *atlas, guint first)
{
  static const struct {
    const char *name, *axes, *semantic;
  } sources[INLAY_N_ATTRIBUTES] = {
    [INLAY_ATTRIBUTE_POSITION] = { "positions", "XYZ", "VERTEX" },
    [INLAY_ATTRIBUTE_UV] = { "uv", "ST", "TEXCOORD" },
    [INLAY_ATTRIBUTE_NORMAL] = { "normals", "XYZ", "NORMAL" },
  };
  const guint count = MIN (atlas->n_triangles - first, TRIANGLES_AT_ONCE);
  xmlNode *geometry = inlay_collada_add (self->geometries, "geometry", NULL, "id", id, NULL);
  xmlNode *mesh = inlay_collada_add (geometry, "mesh", NULL, NULL);
  g_autoptr (GPtrArray) indices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) text = g_string_new (NULL);

  for (InlayAttribute i = 0; i < INLAY_N_ATTRIBUTES; i++) {
    g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (float));

    g_ptr_array_add (indices, inlay_atlas_index_attribute (atlas, i, first, count, numbers));
    add_source (mesh, id, sources[i].name, numbers, sources[i].axes);
  }

  xmlNode *vertices = inlay_collada_add (mesh, "vertices", NULL, NULL);
  xmlNode *triangles = inlay_collada_add (mesh, "triangles", NULL, "material", "skin", NULL);

  inlay_collada_set (vertices, "id", "%s.vertices", id);
  inlay_collada_set (inlay_collada_add (vertices, "input", NULL, "semantic", "POSITION", NULL),
                     "source", "#%s.positions", id);
  inlay_collada_set (triangles, "count", "%u", count);
  for (InlayAttribute i = 0; i < INLAY_N_ATTRIBUTES; i++) {
    xmlNode *input = inlay_collada_add (triangles, "input", NULL, "semantic", sources[i].semantic,
                                        i == INLAY_ATTRIBUTE_UV ? "set" : NULL, "0", NULL);

    inlay_collada_set (input, "source", "#%s.%s", id,
                       i == INLAY_ATTRIBUTE_POSITION ? "vertices" : sources[i].name);
    inlay_collada_set (input, "offset", "%u", i);
  }
  for (guint corner = 0; corner < 3 * count; corner++)
    for (InlayAttribute i = 0; i < INLAY_N_ATTRIBUTES; i++)
      g_string_append_printf (text, " %u", ((const guint32 *) indices->pdata[i])[corner]);
  inlay_collada_add (triangles, "p", text->str + 1, NULL);
}

static void
add_instance (xmlNode *node, const char *geometry, const char *effect)
{
  xmlNode *instance = inlay_collada_add (node, "instance_geometry", NULL, NULL);
  xmlNode *material = inlay_collada_add (
      instance, "bind_material/technique_common/instance_material", NULL, "symbol", "skin", NULL);

  inlay_collada_set (instance, "url", "#%s", geometry);
  inlay_collada_set (material, "target", "#%s.material", effect);
  inlay_collada_add (material, "bind_vertex_input", NULL, "semantic", INLAY_COLLADA_UV,
                     "input_semantic", "TEXCOORD", "input_set", "0", NULL);
}

static gboolean
add_skin (Dae *self, const InlaySkin *skin, const GPtrArray *nodes, GError **error)
{
  const char *id = choose_id (self, skin->name);
  xmlNode *material = inlay_collada_add (self->materials, "material", NULL, "name", id, NULL);

  inlay_collada_set (material, "id", "%s.material", id);
  inlay_collada_set (inlay_collada_add (material, "instance_effect", NULL, NULL), "url", "#%s", id);
  for (guint first = 0; first < skin->atlas->n_triangles; first += TRIANGLES_AT_ONCE) {
    g_autofree char *geometry = g_strdup_printf ("%s.mesh%u", id, first / TRIANGLES_AT_ONCE + 1);

    add_geometry (self, geometry, skin->atlas, first);
    for (guint i = 0; i < nodes->len; i++)
      add_instance (nodes->pdata[i], geometry, id);
  }
  return inlay_collada_add_effect (self->job, g_hash_table_lookup (self->baked->materials, skin),
                                   id, self->effects, self->images, error);
}

static gboolean
add_model (Dae *self, const InlayModel *model, GError **error)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  for (guint i = 0; i < model->objects->len; i++) {
    const guint index = g_array_index (model->objects, guint, i);
    const InlayObject *object = &self->baked->cast->scene->objects[index];
    xmlNode *node = inlay_collada_add (self->scene, "node", NULL, NULL);
    float rows[16];

    for (guint j = 0; j < 16; j++)
      rows[j] = object->to_world[j % 4][j / 4];
    inlay_collada_set (node, "name", "object%u", index + 1);
    inlay_collada_add_floats (node, "matrix", rows, 16);
    g_ptr_array_add (nodes, node);
  }
  for (guint i = 0; i < model->skins->len; i++)
    if (!add_skin (self, model->skins->pdata[i], nodes, error))
      return FALSE;
  return TRUE;
}

static void
start_document (Dae *self, xmlDoc *document)
{
  xmlNode *root = xmlNewDocNode (document, NULL, BAD_CAST "COLLADA", NULL);
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  g_autofree char *date = g_date_time_format (now, "%Y-%m-%dT%H:%M:%SZ");

  xmlDocSetRootElement (document, root);
  xmlSetNs (root, xmlNewNs (root, BAD_CAST "http://www.collada.org/2005/11/COLLADASchema", NULL));
  inlay_collada_set (root, "version", "1.4.1");

  xmlNode *asset = inlay_collada_add (root, "asset", NULL, NULL);

  inlay_collada_add (asset, "contributor/authoring_tool", "Inlay " INLAY_VERSION, NULL);
  inlay_collada_add (asset, "created", date, NULL);
  inlay_collada_add (asset, "modified", date, NULL);
  inlay_collada_add (asset, "unit", NULL, "meter", "1", "name", "meter", NULL);
  inlay_collada_add (asset, "up_axis", "Y_UP", NULL);
  self->images = inlay_collada_add (root, "library_images", NULL, NULL);
  self->effects = inlay_collada_add (root, "library_effects", NULL, NULL);
  self->materials = inlay_collada_add (root, "library_materials", NULL, NULL);
  self->geometries = inlay_collada_add (root, "library_geometries", NULL, NULL);
  self->scene = inlay_collada_add (root, "library_visual_scenes/visual_scene", NULL, "id",
                                   "inlay.scene", NULL);
  inlay_collada_add (root, "scene/instance_visual_scene", NULL, "url", "#inlay.scene", NULL);
}

static int
append_text (void *text, const char *bytes, int length)
{
  g_string_append_len (text, bytes, length);
  return length;
}

gboolean
inlay_collada_export (const InlayExportJob *job, GError **error)
{
  g_autoptr (InlayBakedScene) baked = inlay_collada_bake (job, error);
  g_autoptr (xmlDoc) document = xmlNewDoc (BAD_CAST "1.0");
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  Dae self = { .job = job, .baked = baked, .ids = ids };

  if (baked == NULL)
    return FALSE;
  start_document (&self, document);
  for (guint i = 0; i < baked->cast->models->len; i++)
    if (!add_model (&self, baked->cast->models->pdata[i], error))
      return FALSE;
  /* The schema allows no empty library. */
  if (self.images->children == NULL) {
    xmlUnlinkNode (self.images);
    xmlFreeNode (self.images);
  }

  xmlSaveCtxt *saver = xmlSaveToIO (append_text, NULL, text, "UTF-8", XML_SAVE_FORMAT);

  xmlSaveDoc (saver, document);
  xmlSaveClose (saver);
  return inlay_outputs_add (job->outputs, job->path, text->str, text->len, error);
}
