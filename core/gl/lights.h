/* The lights of one sample, and the views from them that their shadow maps are drawn with. */
#pragma once

#include "core/gl/stage.h"
#include "core/scene/sky-poses.h"

G_BEGIN_DECLS

#define INLAY_GL_MAX_LIGHTS (INLAY_MAX_SUNS + INLAY_LAMPS_AT_ONCE + INLAY_SKY_POSES_AT_ONCE)
/* A lamp looks along +X, -X, +Y, -Y, +Z and -Z, unless one view holds all that it must see. */
#define INLAY_GL_N_FACES 6

/* A sun or a lamp in one of its poses, as four rows of shaders/lights.glsl. */
typedef struct {
  /* For a sun, its direction. */
  vec3 position;
  float is_lamp;
  vec3 intensity;
  /* See inlay_get_pose_spacing(). */
  float spacing;
  /* The rest are InlayLamp's. */
  vec3 forward;
  float rim;
  float fade;
  float flatness;
  float unused[2];
} InlayGlLight;

/* Fills in the lights of one of @n_planned samples, and returns how many it has. Where there are
 * more than INLAY_LAMPS_AT_ONCE lamps, they take turns, and are that much brighter. */
guint inlay_gl_lights_pose (const InlayScene *scene, guint sample, guint n_planned,
                            InlayGlLight lights[INLAY_GL_MAX_LIGHTS]);

InlayGlLight inlay_gl_light_for_sky_pose (const InlaySun *pose);

/* Square views of @size that together hold all of @draws that the light shines on. Returns 1 or
 * INLAY_GL_N_FACES. There must be a draw. */
guint inlay_gl_light_get_views (const InlayGlLight *self, InlayGlDraws draws, guint size,
                                InlayGlView views[INLAY_GL_N_FACES]);
/* A view of just the small objects, if they stand close enough together to be worth it. Appends the
 * other draws to @large. */
gboolean inlay_gl_light_get_close_view (const InlayGlLight *self, InlayGlDraws draws, guint size,
                                        InlayGlView *view, GArray *large);

G_END_DECLS
