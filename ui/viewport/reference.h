/* A reference render of the preview's view, or how the two differ, made in the background. */
#pragma once

#include "ui/render/render-job.h"

G_BEGIN_DECLS

typedef struct InlayReference InlayReference;

/* Called on the main thread as it is refined. @picture is NULL if there is no new one. */
typedef void (*InlayReferenceFunc) (gpointer owner, GdkTexture *picture, const char *status);

/* It is the reference itself, unless it @shows_difference from @preview. */
InlayReference *inlay_reference_start (const InlayDocument *document, InlayAssets *assets,
                                       const InlayCamera *camera, const InlayPicture *preview,
                                       gboolean shows_difference, InlayReferenceFunc show,
                                       gpointer owner);
/* Returns at once, and nothing more is shown. */
void inlay_reference_free (InlayReference *self);

gboolean inlay_reference_is_finished (const InlayReference *self);

/* The status of one that is rendered this far, from 0 to 1. */
char *inlay_reference_describe_progress (double progress);

G_END_DECLS
