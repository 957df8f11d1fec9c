#include "ui/library/thumbnail.h"

#include <glib/gstdio.h>

#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "core/render/render.h"
#include "ui/common/background.h"
#include "ui/common/picture-view.h"

/* Pixels on a screen of scale 1. One size serves every use, so that they share the cache. */
#define WIDTH 160
#define HEIGHT 120
#define SAMPLES 12

typedef struct {
  const InlayRegistry *registry;
  char *path;
  GtkWidget *view;

  /* While it is being made, the other thread has these. */
  int scale;
  GCancellable *cancellable;
  GdkTexture *texture;
} Thumbnail;

static GQueue waiting;
static Thumbnail *running;

static char *
add_to_stamp (const char *path, gpointer stamp)
{
  GStatBuf status = { 0 };

  g_stat (path, &status);
  g_string_append_printf (stamp, "%s %jd %jd.%ld\n", path, (intmax_t) status.st_size,
                          (intmax_t) status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
  return NULL;
}

/* Differs whenever the document, a file that it names or the renderer does. */
static char *
make_stamp (InlayDocument *document)
{
  GString *stamp = g_string_new (INLAY_VERSION "\n");

  add_to_stamp (inlay_document_get_path (document), stamp);
  inlay_document_replace_files (document, add_to_stamp, stamp);
  return g_string_free (stamp, FALSE);
}

static GdkTexture *
render (const Thumbnail *self, InlayDocument *document)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayScene) scene = inlay_scene_new (document, assets, INLAY_COMPILE_FINAL, NULL);

  if (scene == NULL)
    return NULL;

  /* One thread, which leaves the others to the preview. */
  const InlayRenderOptions options = { INLAY_BACKEND_CPU, 1, .cancellable = self->cancellable };
  InlayShot shot = inlay_render_default_shot (scene, INLAY_BACKEND_CPU, WIDTH * self->scale,
                                              HEIGHT * self->scale);

  shot.samples = SAMPLES / self->scale + 1;

  g_autoptr (InlayPicture) picture = inlay_render (scene, &shot, &options, NULL);

  return picture != NULL ? inlay_picture_to_gdk_texture (picture) : NULL;
}

/* A document has one place in the cache for each scale, so editing it leaves no litter. */
static void
make_in_thread (gpointer job)
{
  Thumbnail *self = job;
  g_autoptr (InlayDocument) document = inlay_file_load (self->registry, self->path, NULL, NULL);

  if (document == NULL)
    return;

  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "inlay", "thumbnails", NULL);
  g_autofree char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, self->path, -1);
  g_autofree char *picture_path = g_strdup_printf ("%s/%s@%d.png", folder, key, self->scale);
  g_autofree char *stamp_path = g_strconcat (picture_path, ".stamp", NULL);
  g_autofree char *stamp = make_stamp (document);
  g_autofree char *cached_stamp = NULL;

  if (g_file_get_contents (stamp_path, &cached_stamp, NULL, NULL) &&
      g_str_equal (stamp, cached_stamp))
    self->texture = gdk_texture_new_from_filename (picture_path, NULL);
  if (self->texture != NULL)
    return;

  self->texture = render (self, document);
  if (self->texture != NULL && g_mkdir_with_parents (folder, 0700) == 0 &&
      gdk_texture_save_to_png (self->texture, picture_path))
    g_file_set_contents (stamp_path, stamp, -1, NULL);
}

static void start_next (void);

static void
finish (gpointer job)
{
  Thumbnail *self = job;
  g_autoptr (GtkWidget) view = self->view;

  if (self->texture != NULL)
    inlay_picture_view_set_texture (INLAY_PICTURE_VIEW (view), self->texture);
  else if (g_cancellable_is_cancelled (self->cancellable) && gtk_widget_get_mapped (view))
    g_queue_push_tail (&waiting, self);
  g_clear_object (&self->texture);
  g_clear_object (&self->cancellable);
  running = NULL;
  start_next ();
}

static void
start_next (void)
{
  if (running != NULL || g_queue_is_empty (&waiting))
    return;
  running = g_queue_pop_head (&waiting);
  running->scale = gtk_widget_get_scale_factor (g_object_ref (running->view));
  running->cancellable = g_cancellable_new ();
  inlay_run_in_background (make_in_thread, finish, running);
}

static gboolean
start_next_cb (gpointer user_data)
{
  start_next ();
  return G_SOURCE_REMOVE;
}

static void
map_cb (Thumbnail *self)
{
  if (self == running || inlay_picture_view_get_texture (INLAY_PICTURE_VIEW (self->view)) != NULL)
    return;
  /* The window is drawn first. */
  if (g_queue_is_empty (&waiting))
    g_idle_add_full (G_PRIORITY_LOW, start_next_cb, NULL, NULL);
  g_queue_push_tail (&waiting, self);
}

static void
unmap_cb (Thumbnail *self)
{
  g_queue_remove (&waiting, self);
  if (self == running)
    g_cancellable_cancel (self->cancellable);
}

static void
thumbnail_free (gpointer data)
{
  g_autofree Thumbnail *self = data;

  g_free (self->path);
}

GtkWidget *
inlay_thumbnail_new (const InlayRegistry *registry, const char *path, int width, int height)
{
  Thumbnail *self = g_new0 (Thumbnail, 1);

  self->registry = registry;
  self->path = g_strdup (path);
  self->view = g_object_new (INLAY_TYPE_PICTURE_VIEW, "width-request", width, "height-request",
                             height, "halign", GTK_ALIGN_CENTER, "overflow", GTK_OVERFLOW_HIDDEN,
                             "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  gtk_widget_add_css_class (self->view, "thumbnail");
  g_object_set_data_full (G_OBJECT (self->view), "thumbnail", self, thumbnail_free);
  g_signal_connect_swapped (self->view, "map", G_CALLBACK (map_cb), self);
  g_signal_connect_swapped (self->view, "unmap", G_CALLBACK (unmap_cb), self);
  return self->view;
}
