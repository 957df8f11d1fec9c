/* The sizes of a mesh's separate pieces. */
#pragma once

#include "core/assets/surface/topology.h"

G_BEGIN_DECLS

/* From this many, bridging the gaps between them would take most of a sticker's move. */
#define INLAY_MANY_SHELLS 100

typedef struct {
  /* Its first triangle, as in InlayTopology. */
  guint32 name;
  InlayBox box;
  float area;
  /* Negative if it is wound inwards. It means nothing if the shell is open. */
  double volume;
  gboolean is_open;
} InlayShell;

/* Of InlayShell. */
GArray *inlay_shells_new (const InlayMesh *mesh, const InlayTopology *topology);

/* Whether the shell of that @name is closed, and wound inwards. */
gboolean inlay_shells_is_inside_out (const GArray *shells, guint32 name);

/* The median of their boxes' diagonals. */
double inlay_shells_get_typical_size (const GArray *shells);

/* Whether the shell of that @name is closed and smaller than @width, and others like it make up a
 * surface around it, as beads or links do. */
gboolean inlay_shells_are_crowded (const GArray *shells, guint32 name, double width);

G_END_DECLS
