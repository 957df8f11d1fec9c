/* Points spread by area over a mesh, or over however small a part of it. */
#pragma once

#include "core/compile/term.h"
#include "core/scene/probe-point.h"

G_BEGIN_DECLS

typedef struct InlaySurfacePoints InlaySurfacePoints;

/* For the parts of @object that wear the material of this interned name; NULL if none does. It
 * borrows the mesh. */
InlaySurfacePoints *inlay_surface_points_new (const InlayScene *scene, const InlayObject *object,
                                              const char *material);
void inlay_surface_points_free (InlaySurfacePoints *self);

/* Spreads @count InlayProbePoints evenly over what lies within @bounds, in place of those in
 * @points. Returns the area that each stands for; with none there, 0 and no points. */
double inlay_surface_points_spread (InlaySurfacePoints *self, const InlayBounds *bounds,
                                    guint count, GArray *points);

/* The same over the flat patch of a probe, with none on its edges. */
void inlay_surface_points_spread_on_patch (guint count, GArray *points);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlaySurfacePoints, inlay_surface_points_free)

G_END_DECLS
