/* Suns that stand in for the environment, so that direct lighting can find its shadow on matte
 * surfaces. Like a light's poses, they are the same for every pixel and on both back ends. */
#pragma once

#include "core/scene/scene.h"

G_BEGIN_DECLS

/* Each sample has this many, whose light adds up to the environment's on average. */
#define INLAY_SKY_POSES_AT_ONCE 4

/* Whether a matte surface stands in an environment that is not black. */
gboolean inlay_scene_catches_sky (const InlayScene *self);

/* Returns those of INLAY_N_POSES samples, for g_free(); or NULL if nothing would catch them. */
InlaySun *inlay_pose_sky (const InlayScene *scene);

static inline const InlaySun *
inlay_sky_poses_of_sample (const InlaySun *poses, guint sample)
{
  return poses + (gsize) (sample % INLAY_N_POSES) * INLAY_SKY_POSES_AT_ONCE;
}

G_END_DECLS
