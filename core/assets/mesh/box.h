/* Working with an InlayBox. */
#pragma once

#include <math.h>

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

#define INLAY_EMPTY_BOX                                                                            \
  ((InlayBox){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })

static inline void
inlay_box_extend (InlayBox *self, const float position[3])
{
  for (guint axis = 0; axis < 3; axis++) {
    self->low[axis] = MIN (self->low[axis], position[axis]);
    self->high[axis] = MAX (self->high[axis], position[axis]);
  }
}

static inline void
inlay_box_join (InlayBox *self, const InlayBox *other)
{
  for (guint axis = 0; axis < 3; axis++) {
    self->low[axis] = MIN (self->low[axis], other->low[axis]);
    self->high[axis] = MAX (self->high[axis], other->high[axis]);
  }
}

static inline gboolean
inlay_boxes_meet (const InlayBox *a, const InlayBox *b)
{
  for (guint axis = 0; axis < 3; axis++)
    if (a->low[axis] > b->high[axis] || b->low[axis] > a->high[axis])
      return FALSE;
  return TRUE;
}

G_END_DECLS
