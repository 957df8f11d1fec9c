#include "ui/common/picture-view.h"

#include <math.h>

#define CHECK_SIZE 12.0f

struct _InlayPictureView {
  GtkWidget parent_instance;

  GdkTexture *texture;
  gboolean fills_height;
};

G_DEFINE_FINAL_TYPE (InlayPictureView, inlay_picture_view, GTK_TYPE_WIDGET)

static void
snapshot_checkerboard (GtkSnapshot *snapshot, const graphene_rect_t *bounds)
{
  static const GdkRGBA dark = { 0.32f, 0.32f, 0.32f, 1 };
  static const GdkRGBA light = { 0.42f, 0.42f, 0.42f, 1 };
  const graphene_rect_t tile = GRAPHENE_RECT_INIT (0, 0, 2 * CHECK_SIZE, 2 * CHECK_SIZE);

  gtk_snapshot_push_repeat (snapshot, bounds, &tile);
  gtk_snapshot_append_color (snapshot, &dark, &tile);
  for (guint i = 0; i < 2; i++)
    gtk_snapshot_append_color (
        snapshot, &light,
        &GRAPHENE_RECT_INIT (i * CHECK_SIZE, i * CHECK_SIZE, CHECK_SIZE, CHECK_SIZE));
  gtk_snapshot_pop (snapshot);
}

/* A draft's proportions are rounded, and must not leave a sliver of the widget bare. */
static float
fit_length (float length, float room)
{
  return fabsf (length - room) < 0.01f * room ? room : roundf (length);
}

static void
inlay_picture_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  InlayPictureView *self = INLAY_PICTURE_VIEW (widget);

  if (self->texture == NULL)
    return;

  const float room_x = gtk_widget_get_width (widget);
  const float room_y = gtk_widget_get_height (widget);
  const float pixels_x = gdk_texture_get_width (self->texture);
  const float pixels_y = gdk_texture_get_height (self->texture);
  const float scale = MIN (self->fills_height ? G_MAXFLOAT : room_x / pixels_x, room_y / pixels_y);
  const float width = fit_length (pixels_x * scale, room_x);
  const float height = fit_length (pixels_y * scale, room_y);
  const graphene_rect_t bounds = GRAPHENE_RECT_INIT (floorf ((room_x - width) / 2),
                                                     floorf ((room_y - height) / 2), width, height);

  snapshot_checkerboard (snapshot, &bounds);
  gtk_snapshot_append_texture (snapshot, self->texture, &bounds);
}

static void
inlay_picture_view_dispose (GObject *object)
{
  g_clear_object (&INLAY_PICTURE_VIEW (object)->texture);

  G_OBJECT_CLASS (inlay_picture_view_parent_class)->dispose (object);
}

static void
inlay_picture_view_class_init (InlayPictureViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = inlay_picture_view_dispose;
  widget_class->snapshot = inlay_picture_view_snapshot;
  gtk_widget_class_set_css_name (widget_class, "pictureview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
inlay_picture_view_init (InlayPictureView *self)
{
}

GdkTexture *
inlay_picture_to_gdk_texture (const InlayPicture *picture)
{
  g_autoptr (GBytes) pixels = inlay_picture_to_srgb (picture);

  return gdk_memory_texture_new (picture->width, picture->height, GDK_MEMORY_R8G8B8A8, pixels,
                                 (gsize) picture->width * 4);
}

void
inlay_picture_view_fill_height (InlayPictureView *self)
{
  self->fills_height = TRUE;
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

void
inlay_picture_view_set_texture (InlayPictureView *self, GdkTexture *texture)
{
  if (g_set_object (&self->texture, texture))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

GdkTexture *
inlay_picture_view_get_texture (InlayPictureView *self)
{
  return self->texture;
}
