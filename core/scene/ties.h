/* Parts whose faces overlap in one plane. Their depths are equal, so the order of drawing must
 * decide which shows, and not rounding. */
#pragma once

#include "core/scene/scene.h"

G_BEGIN_DECLS

typedef struct {
  /* They are the same if the parts are of one mesh. */
  guint objects[2];
} InlayTie;

/* Returns an array of InlayTie. It knows the planes of inlay_mesh_get_planes(), leaves out where an
 * opaque solid stands against another, and gives up after some milliseconds' work. */
GArray *inlay_scene_find_ties (const InlayScene *self);

/* The world-space box around an object-space one, with a margin well beyond rounding. */
InlayBox inlay_object_enclose (const InlayObject *self, const InlayBox *box);

G_END_DECLS
