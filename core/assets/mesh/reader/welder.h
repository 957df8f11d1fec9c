/* A list of vertices in which no two are equal. */
#pragma once

#include "core/assets/mesh/mesh.h"

typedef struct {
  InlayVertex *vertices;
  guint n_vertices;
  /* Open addressing, at most half full. An index is stored plus one. */
  struct WelderSlot {
    guint32 hash;
    guint32 index;
  } * slots;
  guint n_slots;
  /* Most vertices repeat a recent one, and this is small enough to stay in the cache. */
  struct WelderSlot *recent;
} Welder;

/* Returns the index of @vertex, adding it if it is new. A welder starts as all zeros. */
guint32 welder_add (Welder *self, const InlayVertex *vertex);
/* Adds the bare positions to @points, and returns each vertex's index there. */
guint32 *welder_find_points (const Welder *self, Welder *points);
void welder_clear (Welder *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Welder, welder_clear)
