/* Finds where points that are joined by springs come to rest in a plane: a Poisson equation. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef float InlayPair __attribute__ ((vector_size (8)));

/* An end that does not move. */
#define INLAY_SPRING_FIXED G_MAXUINT32

/* Some may have a negative stiffness, so long as the whole is stable. */
typedef struct {
  guint32 ends[2];
  float stiffness;
} InlaySpring;

typedef struct InlaySprings InlaySprings;

InlaySprings *inlay_springs_new (const InlaySpring *springs, gsize n_springs, guint n_points);
void inlay_springs_free (InlaySprings *self);

/* Gives the @shifts by which the points yield to @forces, which it uses up. Each step takes time in
 * proportion to the springs, and about halves the error however many they are. */
void inlay_springs_solve (InlaySprings *self, InlayPair *forces, guint n_steps, InlayPair *shifts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlaySprings, inlay_springs_free)

G_END_DECLS
