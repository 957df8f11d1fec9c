/* Lines and points as they lie on a picture. Both back ends draw these, so they choose, clip and
 * project edges alike. */
#pragma once

#include "core/scene/draws.h"
#include "core/scene/shot.h"

#include "core/kernels/fragment.h"

G_BEGIN_DECLS

/* Keeps the edges and vertices of the parts that it has met, and a reference to their meshes. */
typedef struct InlayStroker InlayStroker;

InlayStroker *inlay_stroker_new (void);
void inlay_stroker_free (InlayStroker *self);

/* Forgets the meshes that @scene does not have. */
void inlay_stroker_prune (InlayStroker *self, const InlayScene *scene);

/* Appends each Stroke of @draw that may touch the picture, in order. Triangles have none. */
void inlay_stroker_project (InlayStroker *self, const InlayScene *scene, const InlayDraw *draw,
                            const InlayShot *shot, GArray *strokes);

Brush inlay_draw_get_brush (const InlayDraw *self, const InlayShot *shot);

/* How far from a stroke's line it may cover a sample, along either axis. */
static inline float
inlay_brush_get_reach (const Brush *self)
{
  return self->width / 2 + 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayStroker, inlay_stroker_free)

G_END_DECLS
