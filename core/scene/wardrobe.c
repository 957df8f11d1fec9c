#include "core/scene/wardrobe.h"

#include "core/scene/look.h"
#include "core/scene/object-settings.h"
#include "core/scene/view-private.h"

struct InlayWardrobe {
  const InlayDocument *document;
  InlayAssets *assets;
  InlayCompileFlags flags;
  const InlayView *view;
  /* Of the object that is being dressed; NULL for its lit surface. */
  const InlayChannel *channel;
  /* NULL if the document has no material. */
  const InlayNode *first_material;
  /* Of InlayMaterial. */
  GArray *materials;
  /* From a Fitting, or a look, to its index among those. */
  GHashTable *nodes;
  GHashTable *looks;
};

/* A material node, and the mesh that it was compiled for; NULL if it serves any. */
typedef struct {
  const InlayNode *node;
  const InlayMesh *mesh;
} Fitting;

static guint
fitting_hash (gconstpointer key)
{
  const Fitting *self = key;

  return g_direct_hash (self->node) * 31 + g_direct_hash (self->mesh);
}

static gboolean
fitting_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Fitting)) == 0;
}

static const InlayNode *
find_material (const InlayDocument *document, const char *name)
{
  const InlayNode *node = name != NULL ? inlay_document_find_node (document, name) : NULL;
  const InlayNodeType *type = node != NULL ? inlay_node_get_node_type (node) : NULL;

  return type != NULL && type->n_outputs == 0 ? node : NULL;
}

/* An opaque pass replaces those before it, where any other is blended with them. Only folding the
 * values in shows whether a decal's transparency leaves it opaque. */
static void
mark_opaque_passes (const InlayWardrobe *self, const InlayNode *node, InlayMesh *mesh,
                    GArray *passes)
{
  g_autoptr (GArray) folded = inlay_compile_passes_on_mesh (
      self->document, node, mesh, self->channel, self->assets, INLAY_COMPILE_FINAL, NULL);

  for (guint i = 0; folded != NULL && i < MIN (folded->len, passes->len); i++)
    g_array_index (passes, InlayPass, i).program->opaque |=
        g_array_index (folded, InlayPass, i).program->opaque;
}

/* Gives @fitting the @mesh, if any of its passes follows that. */
static gboolean
add_passes (InlayWardrobe *self, Fitting *fitting, InlayMesh *mesh, GError **error)
{
  g_autoptr (GArray) passes = inlay_compile_passes_on_mesh (
      self->document, fitting->node, mesh, self->channel, self->assets, self->flags, error);

  if (passes != NULL && passes->len > 1 && !(self->flags & INLAY_COMPILE_FINAL))
    mark_opaque_passes (self, fitting->node, mesh, passes);
  for (guint i = 0; passes != NULL && i < passes->len; i++) {
    const InlayPass *pass = &g_array_index (passes, InlayPass, i);
    const InlayMaterial material = { .name = inlay_node_get_name (fitting->node),
                                     .program = inlay_program_ref (pass->program),
                                     .source = inlay_program_ref (pass->source),
                                     .state = pass->state,
                                     .n_passes = i == 0 ? passes->len : 0 };

    g_array_append_val (self->materials, material);
    if (pass->program->follows_mesh)
      fitting->mesh = mesh;
  }
  return passes != NULL;
}

static gboolean
add_look (InlayWardrobe *self, const InlayLook *look, GError **error)
{
  InlayMaterial material = { .state = inlay_default_state, .n_passes = 1 };

  material.program =
      inlay_look_compile (look, self->channel, inlay_document_get_registry (self->document),
                          self->assets, self->flags, error);
  if (material.program == NULL)
    return FALSE;
  material.source = inlay_program_ref (material.program);
  g_array_append_val (self->materials, material);
  return TRUE;
}

/* Gives the index of @node's material, or of @look's if that is NULL. */
static gboolean
wear (InlayWardrobe *self, const InlayNode *node, const InlayLook *look, InlayMesh *mesh,
      guint *index, GError **error)
{
  GHashTable *known = node != NULL ? self->nodes : self->looks;
  Fitting fitting = { node, NULL };
  gconstpointer key = node != NULL ? (gconstpointer) &fitting : look;
  gpointer found;

  if (g_hash_table_lookup_extended (known, key, NULL, &found) ||
      g_hash_table_lookup_extended (self->nodes, &(Fitting){ node, mesh }, NULL, &found)) {
    *index = GPOINTER_TO_UINT (found);
    return TRUE;
  }

  *index = self->materials->len;
  if (node != NULL ? !add_passes (self, &fitting, mesh, error) : !add_look (self, look, error))
    return FALSE;
  if (node != NULL)
    key = g_memdup2 (&fitting, sizeof fitting);
  g_hash_table_insert (known, (gpointer) key, GUINT_TO_POINTER (*index));
  return TRUE;
}

static gboolean
dress (InlayWardrobe *self, InlayObject *object, const InlayObjectSettings *settings,
       GError **error)
{
  const InlayNode *overall = find_material (self->document, settings->material);

  if (overall == NULL && settings->bindings == NULL)
    overall = self->first_material;

  object->materials = g_new (guint, object->mesh->n_parts);
  for (guint i = 0; i < object->mesh->n_parts; i++) {
    const InlayMeshPart *part = &object->mesh->parts[i];
    const InlayNode *bound =
        find_material (self->document, inlay_object_settings_find_binding (settings, part->name));

    if (!wear (self, bound != NULL ? bound : overall, &part->look, object->mesh,
               &object->materials[i], error))
      return FALSE;
  }
  return TRUE;
}

gboolean
inlay_wardrobe_dress (const InlayWardrobe *self, InlayObject *object,
                      const InlayObjectSettings *settings, GError **error)
{
  float rows[3][4];
  const InlayChannel channel = inlay_view_get_channel (self->view, object, rows);
  InlayWardrobe own = *self;

  own.channel = self->view->kind != INLAY_VIEW_BEAUTY ? &channel : NULL;
  /* What was compiled for another object stands in another place. */
  if (own.channel != NULL && channel.transform != NULL) {
    g_hash_table_remove_all (self->nodes);
    g_hash_table_remove_all (self->looks);
  }
  return dress (&own, object, settings, error);
}

InlayWardrobe *
inlay_wardrobe_new (const InlayDocument *document, InlayAssets *assets, InlayCompileFlags flags,
                    const InlayView *view)
{
  const InlayWardrobe self = {
    .document = document,
    .assets = assets,
    .flags = flags,
    .view = view,
    .first_material = inlay_document_get_first_material (document),
    .materials = g_array_new (FALSE, FALSE, sizeof (InlayMaterial)),
    .nodes = g_hash_table_new_full (fitting_hash, fitting_equal, g_free, NULL),
    .looks = g_hash_table_new (inlay_look_hash, inlay_look_equal),
  };

  return g_memdup2 (&self, sizeof self);
}

void
inlay_wardrobe_finish (InlayWardrobe *self, InlayScene *scene)
{
  scene->n_materials = self->materials->len;
  scene->materials = (gpointer) g_array_free (self->materials, FALSE);
  g_hash_table_unref (self->nodes);
  g_hash_table_unref (self->looks);
  g_free (self);
}
