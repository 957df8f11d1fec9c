/* Shows a rendered picture as large as fits, over a checkerboard. It asks for no size of its own.
 */
#pragma once

#include <gtk/gtk.h>

#include "core/assets/image/picture.h"

G_BEGIN_DECLS

#define INLAY_TYPE_PICTURE_VIEW (inlay_picture_view_get_type ())
G_DECLARE_FINAL_TYPE (InlayPictureView, inlay_picture_view, INLAY, PICTURE_VIEW, GtkWidget)

/* Any thread may call this. */
GdkTexture *inlay_picture_to_gdk_texture (const InlayPicture *picture);

/* @texture may be NULL. */
void inlay_picture_view_set_texture (InlayPictureView *self, GdkTexture *texture);
GdkTexture *inlay_picture_view_get_texture (InlayPictureView *self);

/* Crops a picture that is too wide, instead of shrinking it. A camera's view is set by its height,
 * so what is drawn over a picture of the old size then stays in register. */
void inlay_picture_view_fill_height (InlayPictureView *self);

G_END_DECLS
