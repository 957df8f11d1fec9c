#include "core/detail/detail.h"

#include "core/assets/mesh/wireframe.h"
#include "core/assets/surface/surface.h"
#include "core/compile/compile.h"
#include "core/detail/displace.h"
#include "core/detail/spacing.h"
#include "core/detail/survey.h"

/* It holds whatever its key has the address of. */
typedef struct {
  InlayMesh *mesh;
  InlayMesh *source;
  GPtrArray *programs;
} Entry;

struct InlayDetailCache {
  /* From GBytes, all that a mesh was made from, to Entry: of this draft, and of the one before. */
  GHashTable *entries;
  GHashTable *earlier;
};

/* Zeroed, it asks for a draft. */
typedef struct {
  const InlayShot *shot;
  InlayWorkers workers;
  InlayDetailCache *cache;
  /* Whether to leave out the surveys that no shift reads. */
  gboolean shape_only;
  /* To be made whatever the materials read. */
  InlaySurveyKinds surveys;
} Request;

typedef struct {
  const InlayScene *scene;
  /* NULL for a draft. */
  const InlayShot *shot;
  const InlayWorkers *workers;
  InlayDetailCache *cache;
  /* For each material: its shift, or NULL; and what it reads of a survey. */
  GPtrArray *shifts;
  InlaySurveyKinds *surveys;
  /* Each a GPtrArray of the objects that have the same mesh and materials, and need detail. */
  GPtrArray *crowds;
} Job;

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  inlay_mesh_unref (entry->mesh);
  inlay_mesh_unref (entry->source);
  g_clear_pointer (&entry->programs, g_ptr_array_unref);
  g_free (entry);
}

static GHashTable *
bytes_table_new (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                                free_value);
}

InlayDetailCache *
inlay_detail_cache_new (void)
{
  InlayDetailCache *self = g_new (InlayDetailCache, 1);

  *self = (InlayDetailCache){ bytes_table_new (entry_free), bytes_table_new (entry_free) };
  return self;
}

void
inlay_detail_cache_free (InlayDetailCache *self)
{
  g_hash_table_unref (self->entries);
  g_hash_table_unref (self->earlier);
  g_free (self);
}

static void
end_draft (InlayDetailCache *self)
{
  g_hash_table_unref (self->earlier);
  self->earlier = self->entries;
  self->entries = bytes_table_new (entry_free);
}

/* Takes @description. The entry's mesh is NULL if it has yet to be made. */
static Entry *
find_entry (InlayDetailCache *self, InlayMesh *source, GByteArray *description)
{
  g_byte_array_append (description, (const guint8 *) &source, sizeof (gpointer));

  g_autoptr (GBytes) key = g_byte_array_free_to_bytes (description);
  gpointer old_key, entry = g_hash_table_lookup (self->entries, key);

  if (entry != NULL)
    return entry;
  if (g_hash_table_steal_extended (self->earlier, key, &old_key, &entry))
    g_bytes_unref (old_key);
  else
    entry = g_memdup2 (&(Entry){ .source = inlay_mesh_ref (source) }, sizeof (Entry));
  g_hash_table_insert (self->entries, g_steal_pointer (&key), entry);
  return entry;
}

static GByteArray *
start_description (guint stage, guint budget)
{
  return g_byte_array_append (g_byte_array_new (), (const guint8 *) (guint[]){ stage, budget },
                              sizeof (guint[2]));
}

/* This and displace() lend their result. */
static InlayMesh *
survey (const Job *job, const InlayObject *object)
{
  const guint n_parts = object->mesh->n_parts;
  const guint budget = INLAY_DETAIL_SURVEY_BUDGET / job->crowds->len;
  g_autofree gboolean *chosen = g_new (gboolean, n_parts);
  InlaySurveyKinds kinds = 0;

  for (guint i = 0; i < n_parts; i++) {
    kinds |= job->surveys[object->materials[i]];
    chosen[i] = job->surveys[object->materials[i]] != 0;
  }
  if (kinds == 0)
    return object->mesh;

  Entry *entry =
      find_entry (job->cache, object->mesh,
                  g_byte_array_append (start_description (kinds, budget), (const guint8 *) chosen,
                                       n_parts * sizeof *chosen));

  if (entry->mesh == NULL)
    entry->mesh = inlay_mesh_survey (object->mesh, chosen, kinds, budget, job->workers);
  return entry->mesh;
}

static InlayMesh *
divide_and_move (const Job *job, const GPtrArray *crowd, const InlayMesh *mesh,
                 InlayProgram *const *shifts, guint budget)
{
  if (job->shot != NULL) {
    const InlayShotSpacing spacing = inlay_shot_spacing_make (job->shot, crowd);

    return inlay_mesh_displace (mesh, shifts, inlay_shot_spacing, &spacing, budget, job->workers);
  }

  const float spacing = INLAY_DETAIL_DRAFT_EDGE * inlay_mesh_get_size (mesh);

  return inlay_mesh_displace (mesh, shifts, inlay_even_spacing, &spacing, budget, job->workers);
}

static InlayMesh *
displace (const Job *job, const GPtrArray *crowd, InlayMesh *mesh)
{
  const InlayObject *object = crowd->pdata[0];
  const guint budget =
      (job->shot != NULL ? INLAY_DETAIL_SHOT_BUDGET : INLAY_DETAIL_DRAFT_BUDGET) / job->crowds->len;
  g_autofree InlayProgram **shifts = g_new (InlayProgram *, mesh->n_parts);
  g_autoptr (GByteArray) description = start_description (0, budget);
  gboolean moves = FALSE;

  for (guint i = 0; i < mesh->n_parts; i++) {
    shifts[i] = job->shifts->pdata[object->materials[i]];
    if (shifts[i] != NULL) {
      moves = TRUE;
      g_byte_array_append (description, (const guint8 *) &i, sizeof i);
      inlay_program_fingerprint (shifts[i], description);
    }
  }
  if (!moves)
    return mesh;
  /* In a shot it also matters where the objects stand. */
  if (job->shot != NULL)
    g_byte_array_append (description, (const guint8 *) &object, sizeof (gpointer));

  Entry *entry = find_entry (job->cache, mesh, g_steal_pointer (&description));

  if (entry->mesh == NULL) {
    entry->programs = g_ptr_array_ref (job->shifts);
    entry->mesh = divide_and_move (job, crowd, mesh, shifts, budget);
  }
  return entry->mesh;
}

static gboolean
needs_detail (const Job *job, const InlayObject *object)
{
  if (!inlay_mesh_has_faces (object->mesh))
    return FALSE;
  for (guint i = 0; i < object->mesh->n_parts && object->mesh->rest == NULL; i++)
    if (job->shifts->pdata[object->materials[i]] != NULL || job->surveys[object->materials[i]] != 0)
      return TRUE;
  return FALSE;
}

static void
find_crowds (Job *job)
{
  g_autoptr (GHashTable) known = bytes_table_new (NULL);

  for (guint i = 0; i < job->scene->n_objects; i++) {
    InlayObject *object = &job->scene->objects[i];

    if (!needs_detail (job, object))
      continue;

    g_autoptr (GBytes) key = inlay_object_get_outfit (object);
    GPtrArray *crowd = g_hash_table_lookup (known, key);

    if (crowd == NULL) {
      crowd = g_ptr_array_new ();
      g_ptr_array_add (job->crowds, crowd);
      g_hash_table_insert (known, g_steal_pointer (&key), crowd);
    }
    g_ptr_array_add (crowd, object);
  }
}

static void
drop_shift (gpointer shift)
{
  if (shift != NULL)
    inlay_program_unref (shift);
}

static InlayScene *
add_detail (InlayScene *scene, Request request)
{
  InlayDetailCache *cache = request.cache;
  g_autoptr (InlayDetailCache) own_cache = cache == NULL ? inlay_detail_cache_new () : NULL;
  g_autoptr (GPtrArray) shifts = g_ptr_array_new_with_free_func (drop_shift);
  g_autoptr (GPtrArray) crowds =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autofree InlaySurveyKinds *surveys = g_new0 (InlaySurveyKinds, scene->n_materials);
  g_autofree InlayMesh **meshes = g_new0 (InlayMesh *, scene->n_objects);
  Job job = { scene,   request.shot, &request.workers, cache != NULL ? cache : own_cache, shifts,
              surveys, crowds };

  for (guint i = 0; i < scene->n_materials; i++) {
    const InlayProgram *program = scene->materials[i].program;

    g_ptr_array_add (shifts, program->moves ? inlay_program_keep_shift (program) : NULL);
    surveys[i] =
        inlay_find_survey_kinds (request.shape_only ? shifts->pdata[i] : program) | request.surveys;
  }
  /* Objects wear a material's first pass, which so needs whatever the others read. */
  for (guint i = 0; i < scene->n_materials; i++)
    for (guint pass = 1; pass < scene->materials[i].n_passes; pass++)
      surveys[i] |= surveys[i + pass];
  find_crowds (&job);

  for (guint i = 0; i < crowds->len; i++) {
    const GPtrArray *crowd = crowds->pdata[i];
    InlayMesh *mesh = displace (&job, crowd, survey (&job, crowd->pdata[0]));

    for (guint j = 0; j < crowd->len; j++)
      meshes[(InlayObject *) crowd->pdata[j] - scene->objects] = mesh;
  }
  end_draft (job.cache);
  return crowds->len > 0 ? inlay_scene_new_with_meshes (scene, meshes) : inlay_scene_ref (scene);
}

InlayScene *
inlay_detail_for_shot (InlayScene *scene, const InlayShot *shot, const InlayWorkers *workers)
{
  return add_detail (scene, (Request){ .shot = shot, .workers = *workers });
}

InlayScene *
inlay_detail_draft (InlayScene *scene, InlayDetailCache *cache)
{
  return add_detail (scene, (Request){ .cache = cache });
}

static gboolean
only_placings_differ (const InlayScene *scene, const InlayScene *earlier)
{
  gboolean differ = FALSE;

  for (guint i = 0; i < scene->n_materials; i++) {
    const InlayProgram *program = scene->materials[i].program;
    const InlayLikeness likeness = inlay_program_compare (program, earlier->materials[i].program);
    const gboolean reshapes = program->moves && likeness != INLAY_EQUAL;

    if (likeness == INLAY_DIFFERENT || (reshapes && !program->follows_mesh))
      return FALSE;
    differ |= reshapes;
  }
  return differ;
}

InlayScene *
inlay_detail_borrow (const InlayScene *scene, const InlayScene *earlier)
{
  if (scene->n_objects != earlier->n_objects || scene->n_materials != earlier->n_materials ||
      !only_placings_differ (scene, earlier))
    return NULL;

  g_autofree InlayMesh **meshes = g_new (InlayMesh *, scene->n_objects);

  for (guint i = 0; i < scene->n_objects; i++) {
    const InlayObject *object = &scene->objects[i];

    meshes[i] = earlier->objects[i].mesh;
    if (inlay_mesh_get_undivided (meshes[i]) != object->mesh ||
        memcmp (object->materials, earlier->objects[i].materials,
                object->mesh->n_parts * sizeof *object->materials) != 0)
      return NULL;
  }
  return inlay_scene_new_with_meshes (scene, meshes);
}

InlayScene *
inlay_detail_for_probe (InlayScene *scene, const InlayProgram *program)
{
  return add_detail (scene, (Request){ .surveys = inlay_find_survey_kinds (program) });
}

InlayScene *
inlay_detail_outline (InlayScene *scene)
{
  return add_detail (scene, (Request){ .shape_only = TRUE });
}
