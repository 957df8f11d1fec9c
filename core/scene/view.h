/* What a scene shows: its lit surfaces, or one of their channels. */
#pragma once

#include "core/compile/channels.h"
#include "core/scene/scene.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_VIEW_BEAUTY,
  /* Normals and positions are the world's. */
  INLAY_VIEW_CHANNEL,
  /* Metres along the camera's axis, to the first surface that is at least half opaque. */
  INLAY_VIEW_DEPTH,
} InlayViewKind;

typedef struct {
  InlayViewKind kind;
  /* Its transform and coverage are the view's to set. */
  InlayChannel channel;
  /* For the depth. */
  InlayCamera camera;
  /* For a screen or a PNG: a normal is ½ n + ½, and the depth runs from 0 to 1 across @box. */
  gboolean fits_unit_range;
  InlayBox box;
  /* Whether nothing shows behind the objects. That always holds for a channel and the depth. */
  gboolean transparent;
} InlayView;

/* Reads "beauty", "depth", a channel's name, or "selector:DECAL" and the like. @text must outlast
 * @self. The decal is NULL if it names none. */
gboolean inlay_view_parse (InlayView *self, const char *text, GError **error);
/* Whether its picture holds numbers other than a colour. */
gboolean inlay_view_is_data (const InlayView *self);

/* As inlay_scene_new(). A channel's scene has no lights, so it is drawn the same by any lighting;
 * passes that blend over an earlier one do not show in it. */
InlayScene *inlay_scene_new_for_view (const InlayDocument *document, InlayAssets *assets,
                                      InlayCompileFlags flags, const InlayView *view,
                                      GError **error);

/* The interned names of the decals that @scene, which was made from @document, shows. */
GPtrArray *inlay_scene_list_decals (const InlayScene *scene, const InlayDocument *document);

G_END_DECLS
