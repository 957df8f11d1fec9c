/* A way of looking at the scene: the camera's, or a light's. View space has x to the right, y down
 * the picture and z forward, so GL's first row is the picture's top one. */
#pragma once

#include "core/assets/mesh/box.h"
#include "core/scene/shot.h"

G_BEGIN_DECLS

typedef struct {
  int x;
  int y;
  int width;
  int height;
} InlayGlRectangle;

typedef struct {
  vec3 origin;
  /* View space's axes in the world. */
  vec3 axes[3];
  gboolean perspective;
  /* Half of the picture's width and height: in metres, or in perspective at a distance of one. */
  float reach[2];
  /* Only what lies between these values of z is drawn. */
  float near;
  float far;
  guint width;
  guint height;
  /* Where the sample lies from its pixel's centre, in pixels. */
  float jitter[2];
  /* See inlay_shot_get_cone(). */
  float cone_width;
  float cone_spread;
} InlayGlView;

/* These three see nothing until they are fitted. */
InlayGlView inlay_gl_view_for_shot (const InlayShot *shot);
InlayGlView inlay_gl_view_for_sun (const float direction[3], guint size);
InlayGlView inlay_gl_view_for_lamp (const float position[3], const float heading[3], guint size);

/* Boxes are in view space. This sets near and far, and sees nothing behind the origin. */
void inlay_gl_view_fit_depth (InlayGlView *self, const InlayBox *box);
/* Moves an orthographic view so that @box fills it, but for a rim of a few pixels. */
void inlay_gl_view_frame (InlayGlView *self, const InlayBox *box);
/* Widens a lamp's view to the tangent @reach, and a rim of a few pixels more. */
void inlay_gl_view_open (InlayGlView *self, float reach);

/* The column-major matrix from an object's space to view space. */
void inlay_gl_view_get_matrix (const InlayGlView *self, const float to_world[4][4],
                               float to_view[4][4]);
/* The view-space box around an object-space one. */
InlayBox inlay_gl_view_enclose (const InlayGlView *self, const float to_world[4][4],
                                const InlayBox *box);
/* Narrows @pixels to those that a view-space box may touch, with any jitter. Returns FALSE if none
 * are left. */
gboolean inlay_gl_view_narrow (const InlayGlView *self, const InlayBox *box,
                               InlayGlRectangle *pixels);

/* Sets the uniforms of shaders/view.glsl. */
void inlay_gl_view_apply (const InlayGlView *self, guint shader);

G_END_DECLS
