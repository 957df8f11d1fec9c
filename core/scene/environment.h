/* The light that surrounds a scene. Immutable, so any thread may hold a reference.
 *
 * Maps are latitude-longitude images of floats. The top row is +Y, the middle column looks along
 * -Z, and u = 0.5 + atan2 (x, -z) / 2π. */
#pragma once

#include "core/assets/image/texture.h"

G_BEGIN_DECLS

/* The maps that direct lighting reads, in the order that core/kernels/environment.h expects. Map i,
 * up to INLAY_ENVIRONMENT_ROUGHEST, is the radiance as a GGX lobe of roughness i / that, seen head
 * on, reflects it; so map 0 is the radiance itself. The last is what a white matte shows. */
#define INLAY_ENVIRONMENT_ROUGHEST 8
#define INLAY_ENVIRONMENT_DIFFUSE 9
#define INLAY_N_ENVIRONMENT_MAPS 10

typedef struct InlayEnvironment InlayEnvironment;

/* These return a new reference, and the same environment for the same image while one is alive. */
InlayEnvironment *inlay_environment_get_white (void);
InlayEnvironment *inlay_environment_get_studio (void);
InlayEnvironment *inlay_environment_get_for_image (InlayTexture *image);

InlayEnvironment *inlay_environment_ref (InlayEnvironment *self);
void inlay_environment_unref (InlayEnvironment *self);

/* 1 × 1 for a uniform environment. */
InlayTexture *inlay_environment_get_radiance (InlayEnvironment *self);
/* INLAY_N_ENVIRONMENT_MAPS of them, filtered on the first call. */
InlayTexture *const *inlay_environment_get_maps (InlayEnvironment *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayEnvironment, inlay_environment_unref)

G_END_DECLS
