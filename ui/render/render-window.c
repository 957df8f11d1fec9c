#include "ui/render/render-window.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/scene/shot.h"
#include "ui/common/dialogs.h"
#include "ui/common/picture-view.h"
#include "ui/render/render-options-panel.h"

#define DEFAULT_LONG_SIDE 960
/* Showing progress takes several copies of the picture, and running out of memory here would take
 * unsaved work with it. */
#define MAX_SIDE 4096

struct _InlayRenderWindow {
  AdwWindow parent_instance;

  AdwWindowTitle *title;
  InlayPictureView *view;
  GtkProgressBar *progress;
  GtkSpinButton *width;
  GtkSpinButton *height;
  GtkSpinButton *samples;
  InlayRenderOptionsPanel *options;

  /* NULL unless it is rendering. */
  InlayRenderJob *job;
  gint64 start_time;
  /* As it was rendered, and what it shows. */
  InlayPicture *picture;
  InlayView shown;
  gboolean may_have_holes;
  /* Where the last picture was saved, or NULL. */
  char *folder;
};

static guint render_requested_signal;

G_DEFINE_FINAL_TYPE (InlayRenderWindow, inlay_render_window, ADW_TYPE_WINDOW)

static void G_GNUC_PRINTF (2, 3) set_status (InlayRenderWindow *self, const char *format, ...)
{
  g_autofree char *status = NULL;
  va_list arguments;

  va_start (arguments, format);
  status = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  adw_window_title_set_subtitle (self->title, status);
}

static void
update_actions (InlayRenderWindow *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "render.cancel", self->job != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "render.save", self->picture != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), self->job != NULL);
}

static void
report_cb (InlayRenderReport *report, gpointer user_data)
{
  InlayRenderWindow *self = user_data;
  const double seconds = (double) (g_get_monotonic_time () - self->start_time) / G_USEC_PER_SEC;

  if (report->picture != NULL) {
    g_clear_pointer (&self->picture, inlay_picture_free);
    self->picture = g_steal_pointer (&report->picture);
    self->may_have_holes = report->may_have_holes;
    inlay_picture_view_set_texture (self->view, report->texture);
  }
  gtk_progress_bar_set_fraction (self->progress, report->fraction);

  if (report->error != NULL) {
    set_status (self, "%s", _ ("Failed"));
    inlay_alert (GTK_WIDGET (self), _ ("Could Not Render"), report->error->message);
  } else if (report->fraction == 1) {
    set_status (self, _ ("Finished in %.1f s"), seconds);
  } else if (!report->finished) {
    set_status (self, _ ("Rendering… %.0f%%"), floor (100 * report->fraction));
  }

  if (report->finished)
    self->job = NULL;
  update_actions (self);
}

static InlayDevelopment
get_development (InlayRenderWindow *self)
{
  InlayDevelopment development = { 0 };

  if (self->shown.kind == INLAY_VIEW_BEAUTY)
    development = inlay_render_options_panel_get_development (self->options);
  development.fills_holes = self->may_have_holes;
  return development;
}

static void
development_changed_cb (InlayRenderWindow *self)
{
  if (self->job != NULL)
    inlay_render_job_set_development (self->job, get_development (self));
  if (self->picture != NULL) {
    g_autoptr (InlayPicture) developed =
        inlay_development_apply (get_development (self), self->picture);
    g_autoptr (GdkTexture) texture = inlay_picture_to_gdk_texture (developed);

    inlay_picture_view_set_texture (self->view, texture);
  }
}

static gboolean
save_picture (InlayRenderWindow *self, const char *path, GError **error)
{
  const InlayPngOptions png = { .bits = inlay_render_options_panel_get_bits (self->options),
                                .is_data = inlay_view_is_data (&self->shown) };
  InlayDevelopment development = get_development (self);

  if (!inlay_picture_path_is_png (path))
    development = (InlayDevelopment){ .exposure = development.exposure };

  g_autoptr (InlayPicture) developed = inlay_development_apply (development, self->picture);

  return inlay_picture_save_with (developed, path, png, error);
}

static void
save_to (GtkWidget *widget, const char *path)
{
  InlayRenderWindow *self = INLAY_RENDER_WINDOW (widget);
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GError) error = NULL;

  g_free (self->folder);
  self->folder = g_path_get_dirname (path);
  if (save_picture (self, path, &error))
    set_status (self, _ ("Saved as “%s”"), name);
  else
    inlay_alert (widget, _ ("Could Not Save the Picture"), error->message);
}

static void
save_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  inlay_choose_file_to_save (widget, INLAY_FILE_KIND_PICTURE, INLAY_RENDER_WINDOW (widget)->folder,
                             _ ("render.png"), save_to);
}

static void
start_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_signal_emit (widget, render_requested_signal, 0);
}

static void
view_changed_cb (InlayRenderWindow *self)
{
  g_signal_emit (self, render_requested_signal, 0);
}

static void
cancel_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayRenderWindow *self = INLAY_RENDER_WINDOW (widget);

  g_clear_pointer (&self->job, inlay_render_job_abandon);
  set_status (self, _ ("Cancelled at %.0f%%"),
              floor (100 * gtk_progress_bar_get_fraction (self->progress)));
  update_actions (self);
}

/* This window is not one of the application's, so it reaches their actions through its parent. */
static void
quit_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (widget));

  gtk_widget_activate_action (GTK_WIDGET (parent), "app.quit", NULL);
}

static void
inlay_render_window_unmap (GtkWidget *widget)
{
  g_clear_pointer (&INLAY_RENDER_WINDOW (widget)->job, inlay_render_job_abandon);

  GTK_WIDGET_CLASS (inlay_render_window_parent_class)->unmap (widget);
}

static void
inlay_render_window_dispose (GObject *object)
{
  InlayRenderWindow *self = INLAY_RENDER_WINDOW (object);

  g_clear_pointer (&self->job, inlay_render_job_abandon);
  g_clear_pointer (&self->picture, inlay_picture_free);
  g_clear_pointer (&self->folder, g_free);

  G_OBJECT_CLASS (inlay_render_window_parent_class)->dispose (object);
}

static void
inlay_render_window_class_init (InlayRenderWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = inlay_render_window_dispose;
  widget_class->unmap = inlay_render_window_unmap;

  render_requested_signal = g_signal_new ("render-requested", INLAY_TYPE_RENDER_WINDOW,
                                          G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_install_action (widget_class, "render.start", NULL, start_action);
  gtk_widget_class_install_action (widget_class, "render.cancel", NULL, cancel_action);
  gtk_widget_class_install_action (widget_class, "render.save", NULL, save_action);
  gtk_widget_class_install_action (widget_class, "render.quit", NULL, quit_action);

  g_type_ensure (INLAY_TYPE_PICTURE_VIEW);
  g_type_ensure (INLAY_TYPE_RENDER_OPTIONS_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/inlay/Inlay/render/render-window.ui");
  gtk_widget_class_bind_template_child (widget_class, InlayRenderWindow, title);
  gtk_widget_class_bind_template_child (widget_class, InlayRenderWindow, view);
  gtk_widget_class_bind_template_child (widget_class, InlayRenderWindow, progress);
  gtk_widget_class_bind_template_child (widget_class, InlayRenderWindow, width);
  gtk_widget_class_bind_template_child (widget_class, InlayRenderWindow, height);
  gtk_widget_class_bind_template_child (widget_class, InlayRenderWindow, samples);
  gtk_widget_class_bind_template_child (widget_class, InlayRenderWindow, options);
  gtk_widget_class_bind_template_callback (widget_class, development_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, view_changed_cb);
}

static void
inlay_render_window_init (InlayRenderWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->width, 1, MAX_SIDE);
  gtk_spin_button_set_range (self->height, 1, MAX_SIDE);
  gtk_spin_button_set_range (self->samples, 1, INLAY_MAX_SAMPLES);
  update_actions (self);
}

InlayRenderWindow *
inlay_render_window_new (GtkWindow *parent, double aspect)
{
  InlayRenderWindow *self = g_object_new (INLAY_TYPE_RENDER_WINDOW, "transient-for", parent, NULL);

  gtk_spin_button_set_value (self->width, round (DEFAULT_LONG_SIDE * MIN (1, aspect)));
  gtk_spin_button_set_value (self->height, round (DEFAULT_LONG_SIDE / MAX (1, aspect)));
  return self;
}

/* Counts what is still being typed. */
static guint
read_count (GtkSpinButton *button)
{
  gtk_spin_button_update (button);
  return gtk_spin_button_get_value_as_int (button);
}

void
inlay_render_window_start (InlayRenderWindow *self, const InlayDocument *document,
                           InlayAssets *assets, const InlayCamera *camera)
{
  InlayRenderSettings settings = {
    .width = read_count (self->width),
    .height = read_count (self->height),
    .samples = read_count (self->samples),
    .camera = camera,
  };

  inlay_render_options_panel_read (self->options, document, &settings);
  /* The last picture stays up meanwhile, but is not to be saved as what it is not. */
  if (settings.view.kind != self->shown.kind ||
      settings.view.channel.kind != self->shown.channel.kind)
    g_clear_pointer (&self->picture, inlay_picture_free);
  self->shown = settings.view;

  g_clear_pointer (&self->job, inlay_render_job_abandon);
  self->job = inlay_render_job_start (document, assets, &settings, report_cb, self);
  inlay_render_job_set_development (self->job, get_development (self));
  self->start_time = g_get_monotonic_time ();
  report_cb (&(InlayRenderReport){ 0 }, self);
}
