#include "core/review/parity.h"

#include <cglm/vec3.h>
#include <math.h>

#include "core/check/places.h"
#include "core/check/surface-points.h"
#include "core/compile/rehearsal.h"
#include "core/cpu/cpu-renderer.h"
#include "core/detail/detail.h"
#include "core/gl/gl-renderer.h"
#include "core/graph/groups.h"

#define N_POINTS 4096
#define TOLERANCE (2.0f / 255)
#define PICTURE_SIZE 384
#define PICTURE_SAMPLES 4
#define N_VALUES (sizeof (InlayProbeResult) / sizeof (float))

typedef struct {
  /* With its groups expanded. */
  const InlayDocument *document;
  const InlayPlaces *places;
  InlayPlaceRequest request;
  InlayGlRenderer *gl;
  const InlayProbePoint *points;
  /* The outputs that have been looked at. */
  GHashTable *seen;
} Search;

typedef struct {
  const InlayNode *node;
  guint output;
  InlayParity parity;
} Suspect;

/* Spreads @points over what wears @material, or else over the flat patch. Returns the index of that
 * object, or -1. */
static int
spread_points (const InlayScene *scene, const InlayNode *material, GArray *points)
{
  for (guint i = 0; i < scene->n_objects; i++) {
    g_autoptr (InlaySurfacePoints) surface =
        inlay_surface_points_new (scene, &scene->objects[i], inlay_node_get_name (material));

    if (surface != NULL &&
        inlay_surface_points_spread (surface, &(InlayBounds){ .domain = INLAY_BOUNDS_NONE },
                                     N_POINTS, points) > 0)
      return (int) i;
  }
  inlay_surface_points_spread_on_patch (N_POINTS, points);
  return -1;
}

/* To every other point, so that filtering is compared too. @mesh is NULL for the flat patch. */
static void
add_footprints (const InlayMesh *mesh, GArray *points)
{
  const float size =
      mesh != NULL ? glm_vec3_distance ((float *) mesh->low, (float *) mesh->high) : 1;

  for (guint i = 0; i < points->len; i++) {
    float *footprint = g_array_index (points, InlayProbePoint, i).inputs + INLAY_POINT_FOOTPRINT;

    footprint[0] = footprint[3] = (float) (i % 2) * size / PICTURE_SIZE;
  }
}

/* As a multiple of the tolerance, which is relative above 1. */
static float
measure (float cpu, float gl)
{
  if (isfinite (cpu) && isfinite (gl))
    return fabsf (cpu - gl) / (TOLERANCE * fmaxf (fabsf (cpu), 1));
  return isfinite (cpu) || isfinite (gl) ? G_MAXFLOAT : 0;
}

static void
tally (const Search *self, const InlayProbeOutputs *const outputs[2], InlayParity *result)
{
  guint n_agreeing = 0;
  float worst = 0;

  for (guint i = 0; i < N_POINTS; i++) {
    float values[2][N_VALUES + 2] = { 0 };
    gboolean agrees = TRUE;

    for (guint backend = 0; backend < 2; backend++) {
      const InlayProbeResult probed = inlay_probe_result_from_outputs (&outputs[backend][i]);

      memcpy (values[backend], &probed, sizeof probed);
    }
    for (guint j = 0; j < N_VALUES; j++) {
      const float difference = measure (values[0][j], values[1][j]);

      agrees &= difference <= 1;
      if (difference <= worst)
        continue;
      worst = difference;
      memcpy (result->position, self->points[i].inputs + INLAY_POINT_POSITION, sizeof (float[3]));
      for (guint backend = 0; backend < 2; backend++)
        memcpy (result->values[backend], &values[backend][j - j % 3], sizeof (float[3]));
    }
    n_agreeing += agrees;
  }
  result->node_share = (double) n_agreeing / N_POINTS;
}

/* Takes over @program, which is NULL after an @error. */
static gboolean
compare_program (const Search *self, InlayProgram *program, InlayParity *result, GError **error)
{
  g_autoptr (InlayProgram) owned = program;
  g_autofree InlayProbeOutputs *cpu = g_new (InlayProbeOutputs, N_POINTS);
  g_autofree InlayProbeOutputs *gl = g_new (InlayProbeOutputs, N_POINTS);

  if (owned == NULL ||
      !inlay_gl_renderer_probe (self->gl, owned, self->points, N_POINTS, gl, error))
    return FALSE;
  inlay_cpu_probe (owned, inlay_cpu_get_isa (), self->points, N_POINTS, cpu);
  tally (self, (const InlayProbeOutputs *[]){ [INLAY_BACKEND_CPU] = cpu, [INLAY_BACKEND_GL] = gl },
         result);
  return TRUE;
}

/* A probe does not show a reflectance's gloss, so its channels are compared too. */
static gboolean
compare_output (const Search *self, Suspect *suspect, GError **error)
{
  static const InlayChannelKind gloss[] = { INLAY_CHANNEL_ROUGHNESS, INLAY_CHANNEL_METALNESS,
                                            INLAY_CHANNEL_SPECULAR,  INLAY_CHANNEL_TRANSMISSION,
                                            INLAY_CHANNEL_COAT,      INLAY_CHANNEL_FUZZ };
  const InlayChannel channel = { .batch = gloss, .batch_length = G_N_ELEMENTS (gloss) };
  const InlayNode *node = suspect->node;
  InlayPlaceRequest request = self->request;
  InlayParity glossy = { 0 };

  if (!compare_program (self,
                        inlay_places_compile (self->places, node, suspect->output, &request, error),
                        &suspect->parity, error))
    return FALSE;
  if (suspect->parity.node_share < INLAY_PARITY_SHARE || suspect->output != 0 ||
      (!inlay_node_is_material (node) && node->type->outputs[0].type != INLAY_DATA_REFLECTANCE))
    return TRUE;

  request.channel = &channel;
  if (!compare_program (self, inlay_places_compile (self->places, node, 0, &request, error),
                        &glossy, error))
    return FALSE;
  if (glossy.node_share < suspect->parity.node_share)
    suspect->parity = glossy;
  return TRUE;
}

/* Moves @suspect to the first input of its node that differs too, if there is one. */
static gboolean
step_upstream (const Search *self, Suspect *suspect, GError **error)
{
  const InlayNode *node = suspect->node;

  for (guint i = 0; i < node->type->n_inputs; i++) {
    InlaySource source;

    inlay_document_resolve_input (self->document, node, i, &source);
    if (source.kind != INLAY_SOURCE_LINK || source.type == INLAY_DATA_STATE ||
        source.type == INLAY_DATA_PASS ||
        !g_hash_table_add (self->seen,
                           g_strdup_printf ("%u %p", source.output, (gconstpointer) source.node)))
      continue;

    Suspect input = { .node = source.node, .output = source.output };

    if (!compare_output (self, &input, error))
      return FALSE;
    if (input.parity.node_share < INLAY_PARITY_SHARE) {
      *suspect = input;
      break;
    }
  }
  return TRUE;
}

/* A node of an expansion keeps the entry that it has in its group. */
static const char *
name_node (const InlayDocument *document, const InlayNode *node)
{
  const InlayGroups *groups = document->groups;
  const char *name = inlay_node_get_name (node);

  for (guint i = 0; groups != NULL && i < groups->definitions->len; i++) {
    const InlayEntry *group = ((const InlayGroup *) groups->definitions->pdata[i])->entry;

    if (inlay_entry_get (inlay_entry_get_map (group, "nodes"), name) == node->state.entry) {
      g_autofree char *path = g_strjoin ("/", group->key, name, NULL);

      return g_intern_string (path);
    }
  }
  return name;
}

static gboolean
search (const Search *self, const InlayDocument *document, const InlayNode *material,
        InlayParity *parity, GError **error)
{
  Suspect suspect = { .node = material };

  if (!compare_output (self, &suspect, error))
    return FALSE;

  const double share = suspect.parity.node_share;

  for (gboolean has_moved = share < INLAY_PARITY_SHARE; has_moved;) {
    const InlayNode *last = suspect.node;

    if (!step_upstream (self, &suspect, error))
      return FALSE;
    has_moved = suspect.node != last;
  }

  const InlayNodeType *type = suspect.node->type;

  *parity = suspect.parity;
  parity->share = share;
  if (share < INLAY_PARITY_SHARE) {
    parity->node = name_node (document, suspect.node);
    parity->type = g_intern_string (type->name);
    parity->output =
        type->n_outputs > 1 ? g_intern_string (type->outputs[suspect.output].name) : NULL;
  }
  return TRUE;
}

gboolean
inlay_check_parity (const InlayDocument *document, const InlayNode *material, InlayScene *scene,
                    InlayAssets *assets, InlayParity *parity, GError **error)
{
  g_autoptr (InlayDocument) expanded =
      inlay_expand_for_lowering (document, &material, &(guint){ 0 }, error);
  g_autoptr (InlayGlRenderer) gl = expanded != NULL ? inlay_gl_renderer_new (error) : NULL;

  if (gl == NULL)
    return FALSE;

  g_autoptr (InlayScene) surveyed = inlay_detail_for_probe (scene, NULL);
  g_autoptr (InlayPlaces) places = inlay_places_new (expanded, material);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (InlayProbePoint));
  const int wearer = spread_points (surveyed, material, points);
  const InlayPlaceRequest request = { wearer >= 0 ? scene->objects[wearer].mesh : NULL, assets,
                                      .flags = INLAY_COMPILE_EDITABLE };
  const Search self = { expanded, places, request, gl, &g_array_index (points, InlayProbePoint, 0),
                        seen };

  add_footprints (request.mesh, points);
  return search (&self, document, material, parity, error);
}

static GBytes *
draw (InlayScene *scene, InlayBackend backend, GError **error)
{
  InlayShot shot = inlay_render_default_shot (scene, INLAY_BACKEND_GL, PICTURE_SIZE, PICTURE_SIZE);

  shot.samples = PICTURE_SAMPLES;

  g_autoptr (InlayPicture) picture =
      inlay_render (scene, &shot, &(InlayRenderOptions){ .backend = backend }, error);

  return picture != NULL ? inlay_picture_to_srgb (picture) : NULL;
}

gboolean
inlay_check_picture_parity (InlayScene *scene, double *share, GError **error)
{
  g_autoptr (GBytes) gl = draw (scene, INLAY_BACKEND_GL, error);
  g_autoptr (GBytes) cpu = gl != NULL ? draw (scene, INLAY_BACKEND_CPU, error) : NULL;
  guint n_agreeing = 0;

  if (cpu == NULL)
    return FALSE;

  const guint8 *a = g_bytes_get_data (cpu, NULL);
  const guint8 *b = g_bytes_get_data (gl, NULL);

  for (guint i = 0; i < PICTURE_SIZE * PICTURE_SIZE; i++) {
    int largest = 0;

    for (guint c = 4 * i; c < 4 * i + 4; c++)
      largest = MAX (largest, ABS (a[c] - b[c]));
    n_agreeing += largest <= 2;
  }
  *share = (double) n_agreeing / (PICTURE_SIZE * PICTURE_SIZE);
  return TRUE;
}
