/* There is no tone curve, so the levels are set for a white matte to peak near 1 under this and the
 * studio's sun together. Everything is neutral, so that a material shows its own colour. */
#include "core/scene/studio-environment.h"

#include "core/assets/image/texture-private.h"

#include <cglm/vec3.h>

#define WIDTH 512
#define HEIGHT 256
/* The part of a softbox's half size over which its edge fades. */
#define EDGE_SOFTNESS 0.3f

/* A rounded panel that faces the middle of the studio from a distance of 1. */
typedef struct {
  vec3 direction;
  float half_width;
  float half_height;
  float radiance;
} Softbox;

/* The default camera stands towards +Z, and sees none of these behind its subject. */
static const Softbox softboxes[] = {
  /* The key, round the sun, so that the two make one highlight. */
  { { -0.45f, 0.75f, 0.6f }, 0.4f, 0.28f, 3.6f },
  /* A tall fill beside the camera, which draws a line down curved metal. */
  { { 0.92f, 0.33f, 0.26f }, 0.16f, 0.5f, 2.6f },
  /* A strip above and behind, which parts the subject's top from the backdrop. */
  { { 0.05f, 0.72f, -0.7f }, 0.8f, 0.15f, 2.8f },
};

typedef struct {
  vec3 forward, right, up;
} Frame;

static Frame
get_frame (const Softbox *box)
{
  Frame frame;
  glm_vec3_normalize_to ((float *) box->direction, frame.forward);
  glm_vec3_crossn (frame.forward, GLM_YUP, frame.right);
  glm_vec3_cross (frame.right, frame.forward, frame.up);
  return frame;
}

static float
softbox_radiance (const Softbox *box, Frame *frame, vec3 direction)
{
  float depth = glm_vec3_dot (direction, frame->forward);
  float x = fabsf (glm_vec3_dot (direction, frame->right)) / box->half_width;
  float y = fabsf (glm_vec3_dot (direction, frame->up)) / box->half_height;
  if (x >= depth || y >= depth)
    return 0;

  x /= depth;
  y /= depth;
  float edge = glm_smoothstep (0, EDGE_SOFTNESS, 1 - x) * glm_smoothstep (0, EDGE_SOFTNESS, 1 - y);
  /* Brighter in the middle, where the lamp is. */
  return box->radiance * edge * (1 - 0.25f * (x * x + y * y));
}

/* Metal shows only what it mirrors, so the room is bright behind the camera and underfoot. The wall
 * behind the subject is dark, for the subject to stand out from. */
static float
cyclorama_radiance (const vec3 direction)
{
  float height = direction[1];
  float frontness = glm_smoothstep (-0.6f, 0.95f, direction[2]);
  float backdrop = glm_lerp (0.125f, 0.05f, glm_smoothstep (-0.8f, 0.35f, height));
  float pool = 0.13f * glm_smoothstep (0.42f, 1, -height);
  float near_floor = 0.14f * glm_smoothstep (0.05f, 0.6f, -height);
  float near_wall =
      0.5f * glm_smoothstep (-0.45f, 0.2f, height) * glm_smoothstep (0.1f, 0.6f, 1 - height);
  /* Just outside the default camera's view. They keep the sides of a can from vanishing. */
  float wings =
      0.13f * glm_smoothstep (0.45f, 0.95f, fabsf (0.96f * direction[0] - 0.28f * direction[2]));
  return backdrop + pool + wings + frontness * (near_floor + frontness * near_wall);
}

InlayTexture *
inlay_studio_environment_paint (void)
{
  Frame frames[G_N_ELEMENTS (softboxes)];
  for (guint i = 0; i < G_N_ELEMENTS (softboxes); i++)
    frames[i] = get_frame (&softboxes[i]);

  vec2 headings[WIDTH];
  for (guint x = 0; x < WIDTH; x++) {
    float angle = 2 * GLM_PIf * ((x + 0.5f) / WIDTH - 0.5f);
    headings[x][0] = sinf (angle);
    headings[x][1] = -cosf (angle);
  }

  InlayTexture *map = inlay_texture_new_for_floats (WIDTH, HEIGHT);
  for (guint y = 0; y < HEIGHT; y++) {
    float angle = GLM_PIf * (y + 0.5f) / HEIGHT, height = cosf (angle), radius = sinf (angle);
    float *texel = inlay_texture_get_row_from_top (map, y);
    for (guint x = 0; x < WIDTH; x++, texel += 4) {
      vec3 direction = { radius * headings[x][0], height, radius * headings[x][1] };
      float radiance = cyclorama_radiance (direction);
      for (guint i = 0; i < G_N_ELEMENTS (softboxes); i++)
        radiance += softbox_radiance (&softboxes[i], &frames[i], direction);
      texel[0] = texel[1] = texel[2] = radiance;
      texel[3] = 1;
    }
  }
  inlay_texture_build_mipmaps (map);
  return map;
}
