/* A scene's lights, as both back ends see them. docs/lighting.md gives the units. */
#pragma once

#include <cglm/types.h>

#include "core/graph/scene-settings.h"

G_BEGIN_DECLS

/* Up to this many lamps all light every sample. Of more, each sample picks a few. */
#define INLAY_LAMPS_AT_ONCE 8

typedef struct {
  /* Of unit length, pointing at the sun. */
  vec3 direction;
  /* Colour times intensity. */
  vec3 irradiance;
  /* The sine of the angle from the disc's centre to its rim. */
  float radius;
} InlaySun;

/* A point, spot or area light, in rows of four floats. Only one of its sizes is above zero. */
typedef struct {
  vec3 position;
  /* Of a ball. */
  float radius;
  /* Colour times intensity. */
  vec3 intensity;
  /* 1 if it shines from one side, by the cosine to @forward; else 0. */
  float flatness;
  /* The three axes are of unit length. */
  vec3 forward;
  /* A spot fades in from this cosine to @forward, by @fade for each unit of the cosine. */
  float rim;
  vec3 right;
  float half_width;
  vec3 up;
  float half_height;
  float fade;
  float unused[3];
} InlayLamp;

InlaySun inlay_sun_from_settings (const InlayLightSettings *settings);
InlayLamp inlay_lamp_from_settings (const InlayLightSettings *settings);

/* The ball that would light the origin as the sun does. */
InlayLamp inlay_sun_as_lamp (const InlaySun *self);

/* In proportion to all the light that it gives. */
float inlay_lamp_get_power (const InlayLamp *self);
/* The radius of a ball that holds it. */
float inlay_lamp_get_reach (const InlayLamp *self);

/* Direct lighting stands a point in for each light, and moves it over the light from one sample to
 * the next. The poses are the same for every pixel and on both back ends. The first is the centre,
 * and they repeat after this many. */
#define INLAY_N_POSES 1024

void inlay_sun_pose (const InlaySun *self, guint sample, vec3 direction);
void inlay_lamp_pose (const InlayLamp *self, guint sample, vec3 position);
/* How far apart the first @n_samples poses lie on a light of this @radius. */
float inlay_get_pose_spacing (float radius, guint n_samples);

G_END_DECLS
