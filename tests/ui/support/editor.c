#include "tests/ui/support/editor.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include "app/editor/application.h"
#include "tests/support/files.h"
#include "ui/common/background.h"
#include "ui/common/text-entry.h"
#include "ui/inspector/field.h"
#include "ui/session/settings.h"

int
editor_run_tests (void)
{
  g_autoptr (InlayApplication) application = inlay_application_new (EXAMPLES_FOLDER);
  g_autoptr (GError) error = NULL;

  inlay_settings_open (SCHEMA_FOLDER, &error);
  g_assert_no_error (error);
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  return g_test_run ();
}

Editor *
editor_open (const char *text)
{
  GApplication *application = g_application_get_default ();
  Editor *self = g_new0 (Editor, 1);

  if (text != NULL) {
    self->path = test_write_file ("sign.inlay", text, -1);

    g_autoptr (GFile) file = g_file_new_for_path (self->path);

    g_application_open (application, &file, 1, "");
  } else {
    g_application_activate (application);
    inlay_window_open_example (desktop_find_window (INLAY_TYPE_WINDOW), "enamel-badge.inlay");
  }

  g_set_weak_pointer (&self->window, desktop_find_window (INLAY_TYPE_WINDOW));
  desktop_focus (self->window);
  editor_follow_tab (self);
  return self;
}

void
editor_follow_tab (Editor *self)
{
  WAIT_UNTIL (inlay_window_is_settled (self->window));

  InlayWorkspace *workspace = inlay_window_get_workspace (self->window);

  self->canvas = desktop_find (workspace, INLAY_TYPE_CANVAS, NULL);
  self->viewport = desktop_find (workspace, INLAY_TYPE_VIEWPORT, NULL);
}

void
editor_close (Editor *self)
{
  if (self->window != NULL)
    gtk_window_destroy (GTK_WINDOW (self->window));
  /* This also proves that nothing keeps the window alive. */
  WAIT_UNTIL (self->window == NULL);
  inlay_background_wait ();
  for (const char *const *key =
           (const char *[]){ "dividers", "hides-minimap", "hides-thumbnails", "show-sidebar",
                             "sidebar-panel", "window-size", NULL };
       *key; key++)
    g_settings_reset (inlay_settings_get (), *key);
  g_free (self->path);
  g_free (self);
}

InlayDocument *
editor_get_document (Editor *self)
{
  return inlay_window_get_document (self->window);
}

static gboolean
is_saving (Editor *self)
{
  InlayWorkspace *workspace =
      self->window != NULL ? inlay_window_get_workspace (self->window) : NULL;

  return workspace != NULL && inlay_workspace_get_file (workspace)->is_saving;
}

const char *
editor_get_title (Editor *self)
{
  WAIT_UNTIL (!is_saving (self));
  return gtk_window_get_title (GTK_WINDOW (self->window));
}

const InlayValue *
editor_get_input (Editor *self, const char *node, const char *input)
{
  const InlayNode *found = inlay_document_find_node (editor_get_document (self), node);

  g_assert_nonnull (found);
  return inlay_node_get_input (found, input);
}

char *
editor_read_file (Editor *self)
{
  char *text = NULL;

  WAIT_UNTIL (!is_saving (self));
  g_assert_true (g_file_get_contents (self->path, &text, NULL, NULL));
  return text;
}

guint32
texture_get_pixel (GdkTexture *texture, double x, double y)
{
  g_assert_nonnull (texture);

  const gsize width = gdk_texture_get_width (texture);
  const gsize height = gdk_texture_get_height (texture);
  g_autofree guint32 *pixels = g_new (guint32, width * height);

  gdk_texture_download (texture, (guchar *) pixels, width * sizeof *pixels);
  return pixels[(gsize) ((0.5 + y) * height) * width + (gsize) (0.5 * width + x * height)] &
         0xffffff;
}

guint32
editor_get_pixel (Editor *self, double x, double y)
{
  /* GTK holds pointer motion back until the next frame. */
  desktop_wait_for_layout (self->viewport);
  WAIT_UNTIL (inlay_window_is_settled (self->window));
  return texture_get_pixel (inlay_viewport_get_picture (self->viewport), x, y);
}

void
editor_select (Editor *self, const char *node)
{
  graphene_point_t point;

  desktop_wait_for_layout (self->canvas);
  g_assert_true (inlay_canvas_get_node_position (self->canvas, node, &point));
  desktop_click (self->canvas, &point);
  g_assert_cmpstr (inlay_canvas_get_active_node (self->canvas), ==, node);
}

GtkWidget *
editor_find_in_field (Editor *self, const char *input, GType type)
{
  WAIT_UNTIL (desktop_find (self->window, INLAY_TYPE_FIELD, input) != NULL);
  return desktop_find (desktop_find (self->window, INLAY_TYPE_FIELD, input), type, NULL);
}

void
editor_type_in_field (Editor *self, const char *input, const char *text)
{
  desktop_click (editor_find_in_field (self, input, INLAY_TYPE_TEXT_ENTRY), NULL);
  desktop_send ("key ctrl+a");
  desktop_type (text);
}

void
editor_answer (Editor *self, const char *text, const char *button)
{
  AdwMessageDialog *dialog;

  WAIT_UNTIL ((dialog = desktop_find_window (ADW_TYPE_MESSAGE_DIALOG)) != NULL);
  g_assert_nonnull (desktop_find_label (dialog, text));
  desktop_focus (dialog);

  g_autoptr (GtkWidget) label = g_object_ref (desktop_find_button (dialog, button));

  desktop_click (label, NULL);
  WAIT_UNTIL (!gtk_widget_get_mapped (label) && !is_saving (self));
  if (self->window != NULL && gtk_widget_get_mapped (GTK_WIDGET (self->window)) &&
      desktop_find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL &&
      desktop_find_window (GTK_TYPE_DIALOG) == NULL)
    desktop_focus (self->window);
}

void
editor_check_leaks_early (void)
{
#ifdef __SANITIZE_ADDRESS__
  __lsan_do_leak_check ();
#endif
}

static gboolean
has_chosen (GtkFileChooser *chooser, const char *path)
{
  g_autoptr (GFile) file = gtk_file_chooser_get_file (chooser);

  return file != NULL && g_strcmp0 (g_file_peek_path (file), path) == 0;
}

/* Real input would race the chooser's completion and its changes of size, which are GTK's own. */
void
editor_choose_file (const char *path)
{
  GtkFileChooser *chooser;

  WAIT_UNTIL ((chooser = desktop_find_window (GTK_TYPE_FILE_CHOOSER_DIALOG)) != NULL);
  desktop_wait_for_layout (chooser);
  gtk_file_chooser_set_current_name (chooser, path);
  WAIT_UNTIL (has_chosen (chooser, path));
  gtk_dialog_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);
  WAIT_UNTIL (desktop_find_window (GTK_TYPE_FILE_CHOOSER_DIALOG) == NULL);
}
