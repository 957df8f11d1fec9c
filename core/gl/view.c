#include "core/gl/view.h"

#include <cglm/vec3.h>

#include "core/gl/context.h"

/* Depths are linear floats, so the near plane can be this close at no cost in precision. */
#define NEAREST_FRACTION 1e-7f
/* In pixels. Filtering at the edge of what a shadow map covers finds empty texels. */
#define RIM 4

static gboolean
is_empty (const InlayBox *box)
{
  return box->low[0] > box->high[0];
}

static InlayGlView
view_from_camera (const InlayCamera *camera, guint width, guint height)
{
  InlayGlView view = { .width = width, .height = height };

  memcpy (view.origin, camera->position, sizeof view.origin);
  inlay_camera_get_frame (camera, view.axes[0], view.axes[1], view.axes[2]);
  glm_vec3_negate (view.axes[1]);
  return view;
}

InlayGlView
inlay_gl_view_for_shot (const InlayShot *shot)
{
  const InlayCamera *camera = &shot->camera;
  InlayGlView view = view_from_camera (camera, shot->width, shot->height);

  view.perspective = !(camera->height > 0);
  view.reach[1] = view.perspective ? tanf (glm_rad (camera->fov) / 2) : camera->height / 2;
  view.reach[0] = view.reach[1] * (float) shot->width / (float) shot->height;
  inlay_shot_get_cone (shot, &view.cone_width, &view.cone_spread);
  return view;
}

InlayGlView
inlay_gl_view_for_sun (const float direction[3], guint size)
{
  InlayCamera camera = {
    .target = { -direction[0], -direction[1], -direction[2] },
    .up = { 0, 1, 0 },
  };
  return view_from_camera (&camera, size, size);
}

InlayGlView
inlay_gl_view_for_lamp (const float position[3], const float heading[3], guint size)
{
  InlayGlView view = inlay_gl_view_for_sun ((vec3){ -heading[0], -heading[1], -heading[2] }, size);

  memcpy (view.origin, position, sizeof view.origin);
  view.perspective = TRUE;
  return view;
}

void
inlay_gl_view_open (InlayGlView *self, float reach)
{
  self->cone_spread = 2 * reach / (float) (self->width - 2 * RIM);
  self->reach[0] = self->reach[1] = self->cone_spread * (float) self->width / 2;
}

/* Far more than rounding can move a point of @box, and never zero. */
static float
margin_for (const InlayBox *box)
{
  float largest = 1e-20f;

  for (int i = 0; i < 3; i++)
    largest = MAX (largest, MAX (fabsf (box->low[i]), fabsf (box->high[i])));
  return 1e-4f * largest;
}

void
inlay_gl_view_fit_depth (InlayGlView *self, const InlayBox *box)
{
  if (is_empty (box) || box->high[2] < 0) {
    self->near = 1;
    self->far = 2;
    return;
  }

  float margin = margin_for (box);
  self->far = box->high[2] + margin;
  self->near = MAX (box->low[2] - margin, self->perspective ? self->far * NEAREST_FRACTION : 0);
}

void
inlay_gl_view_frame (InlayGlView *self, const InlayBox *box)
{
  float margin = margin_for (box);
  float side = MAX (MAX (box->high[0] - box->low[0], box->high[1] - box->low[1]), margin);
  float pixel = side / (float) (self->width - 2 * RIM);

  glm_vec3_muladds (self->axes[0], (box->low[0] + box->high[0]) / 2, self->origin);
  glm_vec3_muladds (self->axes[1], (box->low[1] + box->high[1]) / 2, self->origin);
  self->reach[0] = self->reach[1] = pixel * (float) self->width / 2;
  self->near = box->low[2] - margin - RIM * pixel;
  self->far = box->high[2] + margin + RIM * pixel;
  self->cone_width = pixel;
}

void
inlay_gl_view_get_matrix (const InlayGlView *self, const float to_world[4][4], float to_view[4][4])
{
  for (int column = 0; column < 4; column++) {
    for (int row = 0; row < 3; row++) {
      double sum = 0;
      for (int i = 0; i < 3; i++)
        sum += self->axes[row][i] *
               ((double) to_world[column][i] - (column == 3 ? self->origin[i] : 0));
      to_view[column][row] = (float) sum;
    }
    to_view[column][3] = column == 3 ? 1 : 0;
  }
}

InlayBox
inlay_gl_view_enclose (const InlayGlView *self, const float to_world[4][4], const InlayBox *box)
{
  InlayBox result;
  float to_view[4][4];

  inlay_gl_view_get_matrix (self, to_world, to_view);
  for (int row = 0; row < 3; row++) {
    result.low[row] = result.high[row] = to_view[3][row];
    for (int i = 0; i < 3; i++) {
      float a = to_view[i][row] * box->low[i];
      float b = to_view[i][row] * box->high[i];
      result.low[row] += MIN (a, b);
      result.high[row] += MAX (a, b);
    }
  }
  return result;
}

static void
narrow_span (const InlayGlView *self, const InlayBox *box, int axis, int *first, int *count)
{
  float size = (float) (axis == 0 ? self->width : self->height);
  float low = box->low[axis];
  float high = box->high[axis];

  if (self->perspective) {
    float nearest = MAX (box->low[2], self->near);
    low /= low < 0 ? nearest : box->high[2];
    high /= high > 0 ? nearest : box->high[2];
  }
  low = floorf ((low / self->reach[axis] + 1) * size / 2) - 1;
  high = ceilf ((high / self->reach[axis] + 1) * size / 2) + 1;

  float end = (float) (*first + *count);
  *first = (int) fminf (fmaxf (low, (float) *first), end);
  *count = (int) fmaxf (fminf (high, end), 0) - *first;
}

gboolean
inlay_gl_view_narrow (const InlayGlView *self, const InlayBox *box, InlayGlRectangle *pixels)
{
  if (box->high[2] < self->near)
    return FALSE;
  narrow_span (self, box, 0, &pixels->x, &pixels->width);
  narrow_span (self, box, 1, &pixels->y, &pixels->height);
  return pixels->width > 0 && pixels->height > 0;
}

void
inlay_gl_view_apply (const InlayGlView *self, guint shader)
{
  float pixel = 2 * self->reach[1] / (float) self->height;

  glUniform1i (glGetUniformLocation (shader, "view_perspective"), self->perspective);
  glUniform2fv (glGetUniformLocation (shader, "view_reach"), 1, self->reach);
  glUniform2f (glGetUniformLocation (shader, "view_depths"), self->near, self->far);
  glUniform2f (glGetUniformLocation (shader, "view_jitter"), self->jitter[0], self->jitter[1]);
  glUniform1f (glGetUniformLocation (shader, "view_pixel"), pixel);
  glUniform2f (glGetUniformLocation (shader, "view_cone"), self->cone_width, self->cone_spread);
  glUniformMatrix3fv (glGetUniformLocation (shader, "view_axes"), 1, GL_FALSE,
                      (const float *) self->axes);
}
