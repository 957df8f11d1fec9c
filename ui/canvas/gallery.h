/* The thumbnails of one graph. They are made in the background, only for the nodes that a frame has
 * asked for, and drawn again only if they would differ. */
#pragma once

#include <gtk/gtk.h>

#include "core/assets/assets.h"
#include "core/graph/document.h"

G_BEGIN_DECLS

typedef struct CanvasGallery CanvasGallery;

/* Redraws @widget, which must outlive it, when there is something new to show. For the inside of a
 * group, @instances has the interned names of those that lead to it from the whole document, and
 * the pictures use what they are given. It is NULL-terminated, or NULL for the group's defaults. */
CanvasGallery *canvas_gallery_new (GtkWidget *widget, InlayDocument *document,
                                   const char *const *instances, InlayAssets *assets);
void canvas_gallery_free (CanvasGallery *self);

/* Any of them may have changed. The old pictures stay up meanwhile. */
void canvas_gallery_doubt (CanvasGallery *self);

/* The object's size against the built-in sphere's, or 0 if that is not known. */
void canvas_gallery_set_scale (CanvasGallery *self, double scale);

/* Forgets what the last frame asked for. */
void canvas_gallery_begin_frame (CanvasGallery *self);
/* The latest picture of the node with this interned name, or NULL. */
GdkTexture *canvas_gallery_ask (CanvasGallery *self, const char *node);

/* Whether all that was asked for is up to date. */
gboolean canvas_gallery_is_settled (const CanvasGallery *self);

G_END_DECLS
