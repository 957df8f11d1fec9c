/* Finding the cone or the cylinder that a piece of a mesh is part of. */
#pragma once

#include "core/assets/surface/surface.h"

G_BEGIN_DECLS

typedef struct {
  /* The point of the axis that is level with the piece's centre. */
  InlayVec origin;
  /* Up is the axis, and the normal leads from it to that centre. */
  InlayFrame frame;
  double radius;
  /* In radians; positive narrows upwards. */
  double taper;
  /* Whether the piece is seen from the axis, and whether from behind the mesh's normals. */
  gboolean is_hollow;
  gboolean is_reversed;
} InlayConeFit;

/* Fits the vertices that @area covers up to the nearest creases, or more of them where those are
 * too few to curve. The axis points as @area's up does. Returns FALSE if the surface is flat. */
gboolean inlay_mesh_fit_cone (InlayMesh *mesh, const InlaySticker *area, gboolean tapers,
                              InlayConeFit *fit);

G_END_DECLS
