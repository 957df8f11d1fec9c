#include "core/cpu/plan.h"

#include <cglm/vec3.h>

#include "core/scene/placement.h"
#include "core/scene/strokes.h"

#define NONE G_MAXUINT
/* A sample's place is worked back from its ray, and rounded to this many steps in a pixel. */
#define SUBPIXELS 256.0f
/* A hit whose least weight is below this lies on its triangle's border. */
#define BORDER 1e-5f

typedef struct {
  /* The next draw of the same part's triangles, or NONE. */
  guint next;
  gboolean mirrored;
  Brush brush;
  /* Of Stroke; NULL for triangles. */
  GArray *strokes;
} Step;

struct InlayPlan {
  const InlayWorld *world;
  const GArray *draws;
  /* One for each draw. */
  Step *steps;
  /* For each of the world's parts, the first draw of its triangles, or NONE. */
  guint *firsts;
  RTCScene faces;
  /* In pixels, with a geometry for each draw that has any; or NULL. */
  RTCScene strokes;
  /* Right, up and forward. */
  vec3 axes[3];
  float pixel_size;
};

typedef struct {
  EmbreeQuery query;
  const InlayPlan *plan;
  float *direction;
  /* The ray's gain in depth for each metre. */
  float advance;
  GArray *fragments;
  /* Where the sample's own begin. */
  guint first;
} Search;

static const InlayDraw *
get_draw (const InlayPlan *self, guint index)
{
  return &g_array_index (self->draws, InlayDraw, index);
}

static void
bound_stroke (const struct RTCBoundsFunctionArguments *arguments)
{
  const Step *step = arguments->geometryUserPtr;
  const Stroke *stroke = &g_array_index (step->strokes, Stroke, arguments->primID);
  const float reach = inlay_brush_get_reach (&step->brush);

  *arguments->bounds_o = (struct RTCBounds){ .lower_x = MIN (stroke->x0, stroke->x1) - reach,
                                             .lower_y = MIN (stroke->y0, stroke->y1) - reach,
                                             .upper_x = MAX (stroke->x0, stroke->x1) + reach,
                                             .upper_y = MAX (stroke->y0, stroke->y1) + reach,
                                             .upper_z = 1 };
}

static void
meet_stroke (const struct RTCIntersectFunctionNArguments *arguments)
{
  const Search *search = (const Search *) arguments->context;
  const struct RTCRay *ray = &((const struct RTCRayHit *) arguments->rayhit)->ray;
  const Step *step = arguments->geometryUserPtr;
  const Stroke *stroke = &g_array_index (step->strokes, Stroke, arguments->primID);
  const StrokeSample sample = sample_stroke (*stroke, step->brush, ray->org_x, ray->org_y);
  const InlayFragment fragment = { .draw = arguments->geomID,
                                   .order = arguments->primID,
                                   .triangle = (guint32) stroke->corner / 3,
                                   .u = sample.u,
                                   .v = sample.v,
                                   .distance = sample.depth / search->advance,
                                   .depth = sample.depth,
                                   .slack = depth_slack (sample.depth, 0),
                                   .coverage = sample.coverage };

  if (sample.coverage > 0)
    g_array_append_val (search->fragments, fragment);
}

static void
add_strokes (InlayPlan *self, guint index, InlayStroker *stroker)
{
  const InlayWorld *world = self->world;
  Step *step = &self->steps[index];
  RTCGeometry geometry = rtcNewGeometry (world->device, RTC_GEOMETRY_TYPE_USER);

  step->brush = inlay_draw_get_brush (get_draw (self, index), &world->shot);
  step->strokes = g_array_new (FALSE, FALSE, sizeof (Stroke));
  inlay_stroker_project (stroker, world->scene, get_draw (self, index), &world->shot,
                         step->strokes);
  if (self->strokes == NULL)
    self->strokes = rtcNewScene (world->device);

  rtcSetGeometryUserPrimitiveCount (geometry, step->strokes->len);
  rtcSetGeometryUserData (geometry, step);
  rtcSetGeometryBoundsFunction (geometry, bound_stroke, NULL);
  rtcSetGeometryIntersectFunction (geometry, meet_stroke);
  rtcCommitGeometry (geometry);
  rtcAttachGeometryByID (self->strokes, geometry, index);
  rtcReleaseGeometry (geometry);
}

InlayPlan *
inlay_plan_new (const InlayWorld *world, const GArray *draws, RTCScene faces)
{
  g_autoptr (InlayStroker) stroker = inlay_stroker_new ();
  InlayPlan *self = g_new0 (InlayPlan, 1);

  self->world = world;
  self->draws = draws;
  self->faces = faces;
  rtcRetainScene (faces);
  self->steps = g_new0 (Step, draws->len);
  self->firsts = g_new (guint, world->first_drawn_part);
  for (guint i = 0; i < world->first_drawn_part; i++)
    self->firsts[i] = NONE;
  self->pixel_size = inlay_shot_get_pixel_size (&world->shot);
  inlay_camera_get_frame (&world->shot.camera, self->axes[0], self->axes[1], self->axes[2]);

  for (guint i = draws->len; i-- > 0;) {
    const InlayDraw *draw = get_draw (self, i);
    guint *first = &self->firsts[world->first_parts[draw->object] + draw->part];

    if (draw->primitive != INLAY_PRIMITIVE_TRIANGLES) {
      add_strokes (self, i, stroker);
      continue;
    }
    self->steps[i].mirrored = inlay_object_is_mirrored (&world->scene->objects[draw->object]);
    self->steps[i].next = *first;
    *first = i;
  }
  if (self->strokes != NULL)
    rtcCommitScene (self->strokes);
  return self;
}

void
inlay_plan_free (InlayPlan *self)
{
  g_clear_pointer (&self->strokes, rtcReleaseScene);
  rtcReleaseScene (self->faces);
  for (guint i = 0; i < self->draws->len; i++)
    g_clear_pointer (&self->steps[i].strokes, g_array_unref);
  g_free (self->steps);
  g_free (self->firsts);
  g_free (self);
}

static gboolean
is_on_border (const InlayFragment *fragment)
{
  return MIN (MIN (fragment->u, fragment->v), 1 - fragment->u - fragment->v) < BORDER;
}

/* A ray along a shared edge meets both triangles, where a rasteriser gives the sample to one. */
static gboolean
is_repeat (const Search *search, const InlayFragment *fragment)
{
  for (guint i = search->first; is_on_border (fragment) && i < search->fragments->len; i++) {
    const InlayFragment *other = &g_array_index (search->fragments, InlayFragment, i);

    if (other->draw == fragment->draw && is_on_border (other) &&
        fabsf (other->distance - fragment->distance) <= fragment->slack)
      return TRUE;
  }
  return FALSE;
}

/* Notes the hit once for each of its draws, and rejects it so that the ray goes on. */
static void
meet_face (const struct RTCFilterFunctionNArguments *arguments)
{
  const Search *search = (const Search *) arguments->context;
  const InlayPlan *plan = search->plan;
  const struct RTCHit *hit = (const struct RTCHit *) arguments->hit;
  const float distance = ((const struct RTCRay *) arguments->ray)->tfar;
  const float depth = distance * search->advance;
  const float size = MAX (MAX (fabsf (hit->Ng_x), fabsf (hit->Ng_y)), fabsf (hit->Ng_z));
  vec3 normal = { hit->Ng_x / size, hit->Ng_y / size, hit->Ng_z / size };

  glm_vec3_normalize (normal);

  const float along = glm_vec3_dot (normal, search->direction) / search->advance;
  const float slope =
      depth_slope (glm_vec3_dot (normal, (float *) plan->axes[0]),
                   glm_vec3_dot (normal, (float *) plan->axes[1]), along,
                   plan->pixel_size * (plan->world->shot.camera.height > 0 ? 1 : depth));
  float u = hit->u;
  float v = hit->v;
  const guint triangle = inlay_quads_find_triangle (
      &g_array_index (plan->world->parts, InlayWorldPart, hit->geomID).quads, hit->primID, &u, &v);

  arguments->valid[0] = 0;
  for (guint i = plan->firsts[hit->geomID]; i != NONE; i = plan->steps[i].next) {
    const InlayDraw *draw = get_draw (plan, i);
    const gboolean front = (along < 0) != plan->steps[i].mirrored;
    const InlayFragment fragment = {
      .draw = i,
      .order = triangle,
      .triangle = triangle,
      .u = u,
      .v = v,
      .distance = distance,
      .depth = offset_depth (depth, slope, draw->state->offset_factor, draw->state->offset_units),
      .slack = depth_slack (depth, slope),
      .coverage = 1,
    };

    if (draw->cull != (front ? INLAY_CULL_FRONT : INLAY_CULL_BACK) &&
        !is_repeat (search, &fragment))
      g_array_append_val (search->fragments, fragment);
  }
}

static void
cast (RTCScene scene, Search *search, const float origin[3], const float direction[3])
{
  struct RTCRayHit ray = {
    .ray = { .org_x = origin[0],
             .org_y = origin[1],
             .org_z = origin[2],
             .dir_x = direction[0],
             .dir_y = direction[1],
             .dir_z = direction[2],
             .tfar = INFINITY,
             .mask = G_MAXUINT32 },
    .hit.geomID = RTC_INVALID_GEOMETRY_ID,
  };

  /* Embree's behaviour is undefined for rays beyond about 1.8e18, or not finite. */
  if (glm_vec3_norm2 ((float *) origin) + glm_vec3_norm2 ((float *) direction) < 1e36f)
    rtcIntersect1 (scene, EMBREE_INTERSECT (&search->query, &ray));
}

static void
find_strokes (const InlayPlan *self, Search *search, const float origin[3])
{
  const InlayShot *shot = &self->world->shot;
  const float centre[2] = { 0.5f * (float) shot->width, 0.5f * (float) shot->height };
  vec3 place = { 0, 0, -1 };
  vec3 offset;

  if (shot->camera.height > 0)
    glm_vec3_sub ((float *) origin, (float *) shot->camera.position, offset);
  else
    glm_vec3_divs (search->direction, search->advance, offset);
  for (guint i = 0; i < 2; i++) {
    const float pixels = glm_vec3_dot (offset, (float *) self->axes[i]) / self->pixel_size;

    place[i] = centre[i] + rintf ((i == 0 ? pixels : -pixels) * SUBPIXELS) / SUBPIXELS;
  }
  cast (self->strokes, search, place, (const vec3){ 0, 0, 1 });
}

static int
compare_order (gconstpointer first, gconstpointer second)
{
  const InlayFragment *a = first;
  const InlayFragment *b = second;

  if (a->draw != b->draw)
    return a->draw < b->draw ? -1 : 1;
  return (a->order > b->order) - (a->order < b->order);
}

void
inlay_plan_find_fragments (const InlayPlan *self, const float origin[3], const float direction[3],
                           GArray *fragments)
{
  Search search = { .query = embree_make_query (false, meet_face),
                    .plan = self,
                    .direction = (float *) direction,
                    .advance = glm_vec3_dot ((float *) direction, (float *) self->axes[2]),
                    .fragments = fragments,
                    .first = fragments->len };

  cast (self->faces, &search, origin, direction);
  if (self->strokes != NULL)
    find_strokes (self, &search, origin);
  if (fragments->len > search.first + 1)
    qsort (&g_array_index (fragments, InlayFragment, search.first), fragments->len - search.first,
           sizeof (InlayFragment), compare_order);
}
