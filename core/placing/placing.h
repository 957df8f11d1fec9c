/* A space's inputs as geometry, for the functions of handles.h. */
#pragma once

#include "core/assets/surface/surface.h"
#include "core/placing/handles.h"

G_BEGIN_DECLS

#define INLAY_DEGREE (G_PI / 180)

/* What its form lacks is zero. */
typedef struct {
  InlayForm form;
  /* For uv, these two are the offset and the scale. */
  InlayVec origin;
  InlayVec size;
  InlayVec target;
  InlayVec up;
  /* Before any taper or rotation. */
  InlayFrame frame;
  double radius;
  /* In radians. */
  double taper;
  double rotation;
  gboolean is_band;
  /* Negative if it is empty. */
  double depth;
  gboolean stops_at_first_surface;
  InlayStickerSide side;
} InlayPlacing;

/* Returns FALSE if @node has no form, or is placed by a link. */
gboolean inlay_placing_read (InlayPlacing *self, const InlayDocument *document,
                             const InlayNode *node);

InlaySticker inlay_placing_get_sticker (const InlayPlacing *self);

/* Sets the up of a planar space that is about to face @normal, so that its image does not twist. */
void inlay_space_keep_slant (InlayDocument *document, const InlayNode *node, InlayVec normal);

static inline gboolean
inlay_form_has_axis (InlayForm form)
{
  return form == INLAY_FORM_CYLINDER || form == INLAY_FORM_CONE;
}

G_END_DECLS
