/* What a back end is asked to draw of a scene. */
#pragma once

#include "core/scene/camera.h"

G_BEGIN_DECLS

#define INLAY_MAX_PICTURE_SIZE 16384
#define INLAY_MAX_SAMPLES 65536
#define INLAY_MAX_BOUNCES 64
/* How many see-through surfaces a ray passes before the rest count as black. */
#define INLAY_MAX_SEE_THROUGH 128

typedef enum {
  /* Path tracing. GL draws direct lighting in its place. */
  INLAY_LIGHTING_GLOBAL,
  /* Suns and lamps with shadows, and the unoccluded environment. */
  INLAY_LIGHTING_DIRECT,
} InlayLighting;

typedef struct {
  InlayCamera camera;
  guint width;
  guint height;
  /* For each pixel, spread evenly over its square. A single sample lies at its centre. */
  guint samples;
  InlayLighting lighting;
  /* How often light may bounce before the surface that the camera sees. */
  guint bounces;
  guint32 seed;
} InlayShot;

/* The side of a pixel: in metres or, in perspective, at a depth of one. */
float inlay_shot_get_pixel_size (const InlayShot *self);

/* A sample stands for a cone @width metres across at the camera, which widens by @spread for each
 * metre. Images are filtered over it. Both back ends use this, and so are equally sharp. */
void inlay_shot_get_cone (const InlayShot *self, float *width, float *spread);

/* Where one of @n_planned samples lies from its pixel's centre, rightwards and downwards, in direct
 * lighting. It is the same for every pixel and on both back ends, so their pictures can be
 * compared.
 */
void inlay_place_sample (guint index, guint n_planned, float offset[2]);

G_END_DECLS
