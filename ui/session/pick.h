/* Finding the surface under the pointer. */
#pragma once

#include "core/assets/surface/vec.h"
#include "core/scene/scene.h"

G_BEGIN_DECLS

/* In object space, before any displacement, which is what nodes see. */
typedef struct {
  vec3 position;
  vec3 normal;
  /* The position after it. */
  vec3 drawn;
  /* The diagonal of the object's box. */
  float object_size;
  /* Whether the ray came from behind the normal. */
  gboolean is_behind;
  /* Along the ray, in lengths of its direction. */
  float distance;
  /* Indices: of the scene's objects, and of the undivided mesh's parts and triangles. */
  guint object;
  guint part;
  guint triangle;
  double weights[3];
} InlaySurfacePoint;

/* The normal on the side that the ray came from. */
static inline InlayVec
inlay_surface_point_get_facing (const InlaySurfacePoint *point)
{
  return inlay_vec_scale (inlay_vec_load (point->normal), point->is_behind ? -1 : 1);
}

/* Finds the first surface along a world-space ray. The first call for a mesh indexes it. */
gboolean inlay_pick_surface (const InlayScene *scene, vec3 origin, vec3 direction,
                             InlaySurfacePoint *point);

/* Indexes the meshes that have been moved, which is slow and belongs in the background. */
void inlay_pick_prepare (const InlayScene *scene);

/* Where in the world the object-space @position is drawn, once `moves_surface` has moved it. */
InlayVec inlay_object_find_drawn (const InlayScene *scene, const InlayObject *object,
                                  InlayVec position);

/* @matrix, one of an object's two, times a position (@w is 1) or a direction (@w is 0). */
InlayVec inlay_object_carry (const float matrix[4][4], InlayVec vector, double w);
/* How long the object-space unit vector @direction is in the scene. */
double inlay_object_get_stretch (const InlayObject *object, InlayVec direction);

G_END_DECLS
