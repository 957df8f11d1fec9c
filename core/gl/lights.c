#include "core/gl/lights.h"

#include <cglm/vec3.h>

#include "core/gl/gl-renderer.h"

/* As tangents of half of the angle: the widest single view, and the widest close one. */
#define WIDEST_VIEW 1.2f
#define WIDEST_CLOSE_VIEW 0.7f
/* Of the far distance. A depth map in perspective loses precision as its near plane comes closer.
 */
#define NEAREST_FRACTION 1e-4f

guint
inlay_gl_count_lamp_turns (const InlayScene *scene)
{
  return MAX (1, (scene->n_lamps + INLAY_LAMPS_AT_ONCE - 1) / INLAY_LAMPS_AT_ONCE);
}

gboolean
inlay_gl_lights_have_size (const InlayScene *scene)
{
  gboolean found = FALSE;

  for (guint i = 0; i < scene->n_suns; i++)
    found |= scene->suns[i].radius > 0;
  for (guint i = 0; i < scene->n_lamps; i++)
    found |= inlay_lamp_get_reach (&scene->lamps[i]) > 0;
  return found;
}

gboolean
inlay_gl_lights_vary (const InlayScene *scene)
{
  return inlay_gl_lights_have_size (scene) || inlay_gl_count_lamp_turns (scene) > 1 ||
         inlay_scene_catches_sky (scene);
}

static InlayGlLight
describe (InlayLamp lamp, float gain, guint n_poses)
{
  InlayGlLight light = { .spacing = inlay_get_pose_spacing (inlay_lamp_get_reach (&lamp), n_poses),
                         .rim = lamp.rim,
                         .fade = lamp.fade,
                         .flatness = lamp.flatness };

  glm_vec3_scale (lamp.intensity, gain, light.intensity);
  glm_vec3_copy (lamp.forward, light.forward);
  return light;
}

guint
inlay_gl_lights_pose (const InlayScene *scene, guint sample, guint n_planned,
                      InlayGlLight lights[INLAY_GL_MAX_LIGHTS])
{
  const guint n_turns = inlay_gl_count_lamp_turns (scene);
  const guint turn = sample % n_turns;
  const guint n_samples = MAX (n_planned, n_turns);
  const guint n_poses = (n_samples - turn + n_turns - 1) / n_turns;
  guint count = 0;

  for (guint i = 0; i < scene->n_suns; i++, count++) {
    lights[count] = describe (inlay_sun_as_lamp (&scene->suns[i]), 1, n_planned);
    inlay_sun_pose (&scene->suns[i], sample, lights[count].position);
  }
  for (guint i = turn; i < scene->n_lamps; i += n_turns, count++) {
    lights[count] = describe (scene->lamps[i], (float) n_samples / (float) n_poses, n_poses);
    lights[count].is_lamp = 1;
    inlay_lamp_pose (&scene->lamps[i], sample / n_turns, lights[count].position);
  }
  return count;
}

InlayGlLight
inlay_gl_light_for_sky_pose (const InlaySun *pose)
{
  InlayGlLight light = describe (inlay_sun_as_lamp (pose), 1, 1);

  memcpy (light.position, pose->direction, sizeof light.position);
  return light;
}

static float
get_breadth (const InlayBox *box)
{
  return MAX (box->high[0] - box->low[0], box->high[1] - box->low[1]);
}

/* The draws that are under half as broad as all together, as @view sees them. Appends the
 * others to @large. */
static GArray *
find_small (InlayGlDraws draws, const InlayGlView *view, GArray *large)
{
  const InlayBox whole = inlay_gl_draws_get_box (draws, view);
  GArray *small = g_array_new (FALSE, FALSE, sizeof (InlayGlDraw));

  for (guint i = 0; i < draws.count; i++) {
    const InlayBox box = inlay_gl_draw_get_box (&draws.items[i], view);

    g_array_append_val (get_breadth (&box) < get_breadth (&whole) / 2 ? small : large,
                        draws.items[i]);
  }
  return small;
}

static InlayGlView
look_at (const InlayGlLight *self, InlayGlDraws draws, guint size)
{
  const InlayGlView upright = inlay_gl_view_for_lamp (self->position, GLM_ZUP, size);
  const InlayBox box = inlay_gl_draws_get_box (draws, &upright);
  vec3 heading = { 0 };

  for (guint axis = 0; axis < 3; axis++)
    for (guint i = 0; i < 3; i++)
      heading[i] += upright.axes[axis][i] * (box.low[axis] + box.high[axis]) / 2;
  return inlay_gl_view_for_lamp (self->position, heading, size);
}

/* The tangent that @view needs in order to hold @draws; infinite if any reaches behind it. */
static float
find_reach (const InlayGlView *view, InlayGlDraws draws)
{
  float reach = 1e-6f;

  for (guint i = 0; i < draws.count; i++) {
    const InlayBox box = inlay_gl_draw_get_box (&draws.items[i], view);
    const float aside = fmaxf (fmaxf (-box.low[0], box.high[0]), fmaxf (-box.low[1], box.high[1]));

    reach = fmaxf (reach, box.low[2] > 0 ? aside / box.low[2] : INFINITY);
  }
  return reach;
}

/* Opens @view to @reach, with its near plane just short of the nearest of @draws. */
static void
open_view (InlayGlView *view, float reach, InlayGlDraws draws)
{
  const InlayBox whole = inlay_gl_draws_get_box (draws, view);
  /* Turned to the view, a floor's box would hold the lamp. */
  const InlayGlView upright = inlay_gl_view_for_lamp (view->origin, GLM_ZUP, view->width);
  float nearest = FLT_MAX;

  for (guint i = 0; i < draws.count; i++) {
    const InlayBox box = inlay_gl_draw_get_box (&draws.items[i], &upright);
    vec3 gap;

    for (guint axis = 0; axis < 3; axis++)
      gap[axis] = fmaxf (fmaxf (box.low[axis], -box.high[axis]), 0);
    nearest = fminf (nearest, glm_vec3_norm (gap));
  }
  inlay_gl_view_open (view, reach);
  inlay_gl_view_fit_depth (view, &whole);
  view->near = fminf (fmaxf (nearest / 3, view->far * NEAREST_FRACTION), view->far / 2);
}

static float
get_spot_reach (const InlayGlLight *self)
{
  return self->rim > 0 ? sqrtf (1 - self->rim * self->rim) / self->rim : INFINITY;
}

guint
inlay_gl_light_get_views (const InlayGlLight *self, InlayGlDraws draws, guint size,
                          InlayGlView views[INLAY_GL_N_FACES])
{
  if (self->is_lamp == 0) {
    views[0] = inlay_gl_view_for_sun (self->position, size);

    const InlayBox box = inlay_gl_draws_get_box (draws, &views[0]);

    inlay_gl_view_frame (&views[0], &box);
    return 1;
  }

  views[0] = look_at (self, draws, size);

  const float needed = find_reach (&views[0], draws);
  const float reach = fminf (needed, get_spot_reach (self));

  if (reach < needed)
    views[0] = inlay_gl_view_for_lamp (self->position, self->forward, size);
  if (reach <= WIDEST_VIEW) {
    open_view (&views[0], reach, draws);
    return 1;
  }
  for (guint face = 0; face < INLAY_GL_N_FACES; face++) {
    vec3 heading = { 0 };

    heading[face / 2] = face % 2 == 0 ? 1 : -1;
    views[face] = inlay_gl_view_for_lamp (self->position, heading, size);
    open_view (&views[face], 1, draws);
  }
  return INLAY_GL_N_FACES;
}

gboolean
inlay_gl_light_get_close_view (const InlayGlLight *self, InlayGlDraws draws, guint size,
                               InlayGlView *view, GArray *large)
{
  *view = self->is_lamp > 0 ? look_at (self, draws, size)
                            : inlay_gl_view_for_sun (self->position, size);

  g_autoptr (GArray) items = find_small (draws, view, large);
  const InlayGlDraws small = { (gconstpointer) items->data, items->len };

  if (small.count == 0)
    return FALSE;
  if (self->is_lamp > 0) {
    *view = look_at (self, small, size);

    const float reach = find_reach (view, small);

    open_view (view, fminf (reach, WIDEST_CLOSE_VIEW), draws);
    return reach < fminf (WIDEST_CLOSE_VIEW, 0.7f * get_spot_reach (self));
  }

  const InlayBox whole = inlay_gl_draws_get_box (draws, view);
  InlayBox close = inlay_gl_draws_get_box (small, view);

  close.low[2] = whole.low[2];
  close.high[2] = whole.high[2];
  inlay_gl_view_frame (view, &close);
  return get_breadth (&close) < get_breadth (&whole) / 2;
}
