/* Evaluating a material at single points, with no lighting. */
#pragma once

#include "core/compile/program.h"
#include "core/scene/scene.h"

G_BEGIN_DECLS

/* Indexed by InlayPointInput. */
typedef struct {
  float inputs[INLAY_N_POINT_INPUTS];
} InlayProbePoint;

typedef struct {
  /* Indexed by InlaySurfaceOutput. */
  float outputs[INLAY_N_SURFACE_OUTPUTS];
  /* The sum of each leaf's weight times its colour. */
  float leaf_color[3];
} InlayProbeOutputs;

/* The point (u, v, 0) of a flat patch that faces +Z. It has no footprint. */
InlayProbePoint inlay_probe_point_on_patch (float u, float v);

/* The point of a triangle with these weights of its corners. It has no footprint and no survey,
 * and stickers cannot tell where it is. */
InlayProbePoint inlay_probe_point_on_triangle (const InlayVertex corners[3],
                                               const double weights[3]);

/* The same on a triangle of @mesh, with all but a footprint. */
InlayProbePoint inlay_probe_point_on_mesh (const InlayMesh *mesh, guint triangle,
                                           const double weights[3]);

/* The point of the scene's surfaces, as they are drawn, nearest to @position, and the index of its
 * material. Returns FALSE if the scene has no triangles. */
gboolean inlay_probe_point_in_scene (const InlayScene *scene, const float position[3],
                                     InlayProbePoint *point, guint *material);
/* The same, but returns the object, or NULL. */
const InlayObject *inlay_probe_point_on_nearest (const InlayScene *scene, const float position[3],
                                                 InlayProbePoint *point, guint *material);

G_END_DECLS
