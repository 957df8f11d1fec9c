/* What a document may say of a mesh: how to read its file, and what to draw. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum {
  INLAY_PRIMITIVE_TRIANGLES,
  INLAY_PRIMITIVE_LINES,
  INLAY_PRIMITIVE_POINTS,
} InlayPrimitive;

typedef enum {
  /* What the file says, or Y if it does not. */
  INLAY_UP_AXIS_FILE,
  INLAY_UP_AXIS_X,
  INLAY_UP_AXIS_Y,
  INLAY_UP_AXIS_Z,
} InlayUpAxis;

/* What a mesh format may leave unsaid. All of it is applied before object space. */
typedef struct {
  /* Metres to the file's unit. 0 for what the file says, or 1 if it does not. */
  double unit;
  InlayUpAxis up_axis;
  /* Where the file has no normals, edges up to this many degrees are smooth. */
  double smooth_angle;
  gboolean flip_normals;
} InlayMeshOptions;

#define INLAY_MESH_OPTIONS_DEFAULT ((InlayMeshOptions){ .smooth_angle = 30.0 })

G_END_DECLS
