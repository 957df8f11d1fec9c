/* Draws the viewport's pictures with GL on a thread of its own, so that neither a slow frame nor a
 * shader compile holds up the window. Only the latest request counts. Its first sample is delivered
 * at once and the rest while nothing new is asked; then the thread sleeps. Where there
 * is no GL, the CPU back end draws the same pictures. */
#pragma once

#include <gdk/gdk.h>

#include "core/scene/shot.h"
#include "ui/viewport/lens.h"

G_BEGIN_DECLS

typedef struct InlayPreview InlayPreview;

/* Called on the main thread, with either a picture or the reason that there is none. */
typedef void (*InlayPreviewFunc) (GdkTexture *picture, const GError *error, gpointer user_data);

InlayPreview *inlay_preview_new (InlayPreviewFunc deliver, gpointer user_data);
/* Returns at once, and nothing more is delivered. */
void inlay_preview_free (InlayPreview *self);

/* While requests come quickly and frames are slow, pictures are smaller than @shot asks. @develop
 * may be NULL. */
void inlay_preview_request (InlayPreview *self, InlayScene *scene, const InlayShot *shot,
                            InlayDevelopFunc develop);

/* The numbers of the picture that was delivered last, or NULL. */
const InlayPicture *inlay_preview_get_picture (const InlayPreview *self);

/* What GL left out of the picture that was delivered last, translated; or NULL. */
const char *inlay_preview_get_warning (const InlayPreview *self);

/* Whether any picture, or the error, of the latest request has been delivered. */
gboolean inlay_preview_is_current (const InlayPreview *self);

/* Whether the last picture, or the error, of the latest request has been delivered. */
gboolean inlay_preview_is_settled (const InlayPreview *self);

G_END_DECLS
