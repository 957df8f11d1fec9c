/* Occlusion is the share of a matte surface's view that the mesh blocks within reach. Every vertex
 * sends the same rays, so there is no speckle. */
#include <cglm/vec3.h>

#include "core/assets/surface/vec.h"
#include "core/cpu/embree.h"
#include "core/detail/survey.h"

#define N_RAYS 48
/* How far from the surface rays start, against the shortest reach. */
#define CLEARANCE 0.02f

typedef struct {
  InlayTessellation *mesh;
  RTCScene scene;
  vec3 directions[N_RAYS];
} Fan;

/* A knot in a corner also lies on the other wall, so its rays start a little way into its triangle.
 */
static void
find_origin (const InlayTessellation *mesh, InlayKnot *knot, vec3 normal, vec3 origin)
{
  const guint32 *corners = inlay_tessellation_get_corners (mesh, knot->triangle);
  const float clearance = CLEARANCE * mesh->survey_reach;
  vec3 middle = { 0 };

  for (guint i = 0; i < 3; i++)
    glm_vec3_muladds (inlay_tessellation_get_knot (mesh, corners[i])->at.position, 1.0f / 3,
                      middle);
  glm_vec3_lerp (knot->at.position, middle,
                 fminf (clearance / glm_vec3_distance (knot->at.position, middle), 1), origin);
  glm_vec3_muladds (normal, clearance + MAX (knot->lift, 0), origin);
}

/* Returns @farthest if nothing is nearer. */
static float
trace (RTCScene scene, const vec3 origin, const vec3 direction, float farthest)
{
  EmbreeQuery query = embree_make_query (false, NULL);
  struct RTCRayHit found = { .ray = { .org_x = origin[0],
                                      .org_y = origin[1],
                                      .org_z = origin[2],
                                      .dir_x = direction[0],
                                      .dir_y = direction[1],
                                      .dir_z = direction[2],
                                      .tfar = farthest,
                                      .mask = G_MAXUINT },
                             .hit.geomID = RTC_INVALID_GEOMETRY_ID };

  rtcIntersect1 (scene, EMBREE_INTERSECT (&query, &found));
  return found.ray.tfar;
}

static void
measure_knot (const Fan *self, InlayKnot *knot, float occlusion[INLAY_SURVEY_LEVELS])
{
  const float shortest = self->mesh->survey_reach;
  const float longest = shortest * (1 << (INLAY_SURVEY_LEVELS - 1));
  vec3 normal, tangent, bitangent, origin;

  glm_vec3_normalize_to (knot->at.normal, normal);
  /* Any frame will do. This one turns sharply only at two normals that no flat face is apt to have.
   */
  glm_vec3_crossn (normal, (vec3){ 0.31f, 0.83f, 0.47f }, tangent);
  glm_vec3_cross (normal, tangent, bitangent);
  find_origin (self->mesh, knot, normal, origin);

  for (guint i = 0; i < N_RAYS; i++) {
    vec3 direction = { 0 };

    glm_vec3_muladds (tangent, self->directions[i][0], direction);
    glm_vec3_muladds (bitangent, self->directions[i][1], direction);
    glm_vec3_muladds (normal, self->directions[i][2], direction);

    float share = trace (self->scene, origin, direction, longest) / longest;

    for (guint level = INLAY_SURVEY_LEVELS; level-- > 0 && share < 1;) {
      occlusion[level] += (1 - share * share) / N_RAYS;
      share *= 2;
    }
  }
}

static void
measure_range (guint first, guint end, gpointer user_data)
{
  const Fan *self = user_data;

  for (guint i = first; i < end; i++)
    measure_knot (self, inlay_tessellation_get_knot (self->mesh, i),
                  g_array_index (self->mesh->surveys, InlaySurvey, i).occlusion);
}

static RTCScene
new_scene (RTCDevice device, const InlayMesh *mesh)
{
  RTCScene scene = rtcNewScene (device);
  RTCGeometry geometry = rtcNewGeometry (device, RTC_GEOMETRY_TYPE_TRIANGLE);

  rtcSetSharedGeometryBuffer (geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                              mesh->vertices, 0, sizeof (InlayVertex), mesh->n_vertices);
  rtcSetSharedGeometryBuffer (geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh->indices,
                              0, sizeof (guint32[3]), mesh->n_triangles);
  rtcCommitGeometry (geometry);
  rtcAttachGeometry (scene, geometry);
  rtcReleaseGeometry (geometry);
  rtcCommitScene (scene);
  return scene;
}

void
inlay_survey_occlusion (InlayTessellation *mesh, const InlayWorkers *workers)
{
  g_autofree char *configuration =
      g_strdup_printf ("threads=%u", MIN (workers->threads, g_get_num_processors ()));
  RTCDevice device = rtcNewDevice (configuration);
  Fan fan = { .mesh = mesh, .scene = new_scene (device, mesh->source) };

  for (guint i = 0; i < N_RAYS; i++)
    inlay_vec_store (inlay_vec_fan_out (i, N_RAYS), fan.directions[i]);
  /* Embree fails only for want of memory, which is fatal anywhere else in making a mesh. */
  if (rtcGetDeviceError (device) != RTC_ERROR_NONE)
    g_error ("Embree could not hold a mesh of %u triangles", mesh->source->n_triangles);
  inlay_workers_run (workers, mesh->knots->len, measure_range, &fan);
  rtcReleaseScene (fan.scene);
  rtcReleaseDevice (device);
}
