/* A scene's draws, prepared for finding the fragments of one sample. All threads read it. */
#pragma once

#include "core/cpu/world.h"
#include "core/scene/draws.h"

G_BEGIN_DECLS

typedef struct {
  guint draw;
  /* Of its triangle or stroke within the draw. */
  guint order;
  guint32 triangle;
  /* The weights of the triangle's second and third vertices. */
  float u, v;
  /* Along the ray. */
  float distance;
  /* With the draw's offset; and how near another must be to equal it. */
  float depth;
  float slack;
  float coverage;
} InlayFragment;

/* @faces has the triangles of all the world's parts, which it numbers alike. */
InlayPlan *inlay_plan_new (const InlayWorld *world, const GArray *draws, RTCScene faces);
void inlay_plan_free (InlayPlan *self);

/* Appends the InlayFragments of a camera ray, in the order of drawing. */
void inlay_plan_find_fragments (const InlayPlan *self, const float origin[3],
                                const float direction[3], GArray *fragments);

G_END_DECLS
