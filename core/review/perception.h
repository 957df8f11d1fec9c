/* How different two pictures look. */
#pragma once

#include "core/assets/assets.h"
#include "core/assets/image/picture.h"

G_BEGIN_DECLS

/* In CIE ΔE*ab, of which about 2.3 can just be seen side by side. */
#define INLAY_DEFAULT_TOLERANCE 3.0

typedef struct {
  /* The pixels that differ by more than the tolerance, and the box around them. */
  gsize n_different;
  InlayRegion box;
  double largest;
  /* A dim grey copy of the first, with those pixels from orange to white by how much. */
  InlayPicture *picture;
} InlayPerception;

/* They are of one size. Each is first blurred by about a pixel, as the eye does, which also quiets
 * a render's noise; and is seen over black and over white, so that alpha counts. */
InlayPerception inlay_perceive (const InlayPicture *a, const InlayPicture *b, double tolerance);
void inlay_perception_clear (InlayPerception *self);

/* An image file as a picture. */
InlayPicture *inlay_picture_load (InlayAssets *assets, const char *path, GError **error);
/* Side by side. They are of one size. */
InlayPicture *inlay_picture_join (const InlayPicture *const *pictures, guint n_pictures);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InlayPerception, inlay_perception_clear)

G_END_DECLS
