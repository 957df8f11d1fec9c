/* Files that are dropped on the preview, or chosen from its menu. They are read in the background.
 */
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "ui/common/dialogs.h"
#include "ui/placing/looks.h"
#include "ui/placing/texture-set.h"
#include "ui/session/edits.h"
#include "ui/viewport/mesh-question.h"
#include "ui/viewport/viewport-private.h"

typedef enum {
  USE_AS_ARTWORK,
  /* On the selected decal. */
  USE_AS_PRINT,
  USE_AS_ENVIRONMENT,
  USE_AS_MESH,
} Use;

typedef struct {
  InlayViewport *viewport;
  InlayAssets *assets;
  char *path;
  Use use;
  gboolean has_point;
  graphene_point_t at;
  /* Whose mesh it is, where that is not for the view to say. */
  gboolean has_object;
  guint object;

  InlayTexture *image;
  InlayMesh *mesh;
  GError *error;
} Load;

static const graphene_point_t *
get_point (const Load *load)
{
  return load->has_point ? &load->at : NULL;
}

static gboolean
pick_target (const Load *load, InlaySight *sight, InlaySurfacePoint *point)
{
  return inlay_viewport_pick_target (load->viewport, get_point (load), sight, point);
}

/* The scene's objects are the document's, unless one could not be read. */
static guint
choose_object (const Load *load)
{
  const GArray *listed = inlay_document_get_scene (load->viewport->document)->objects;
  InlaySurfacePoint point;
  InlaySight sight;

  if (load->has_object)
    return load->object;
  return listed != NULL && pick_target (load, &sight, &point) &&
                 sight.scene->n_objects == listed->len
             ? point.object
             : 0;
}

/* A panorama of light is an environment wherever it is dropped. Other such images are artwork on an
 * object. */
static gboolean
is_environment (const Load *load)
{
  const InlayTextureLevel *pixels = &load->image->levels[0];
  InlaySurfacePoint point;
  InlaySight sight;

  return load->has_point && inlay_file_kind_matches (INLAY_FILE_KIND_HIGH_RANGE, load->path) &&
         (pixels->width == 2 * pixels->height || !pick_target (load, &sight, &point));
}

static void
use_loaded (Load *load)
{
  InlayViewport *self = load->viewport;
  InlayValue file;

  if (!inlay_path_to_value (self->document, load->path, &file, &load->error))
    return;
  if (load->use == USE_AS_MESH) {
    inlay_offer_mesh (GTK_WIDGET (self), self->document, choose_object (load), file, load->mesh);
  } else if (load->use == USE_AS_ENVIRONMENT || is_environment (load)) {
    inlay_document_begin_group (self->document);
    inlay_edit_scene (self->document, "environment/file", file);
    inlay_edit_scene (self->document, "environment/color",
                      (InlayValue){ .kind = INLAY_VALUE_UNSET });
    inlay_document_end_group (self->document);
  } else if (load->use == USE_AS_PRINT) {
    inlay_viewport_print_image (self, load->path, &load->error);
  } else {
    inlay_viewport_add_image (self, load->path, load->image, get_point (load), &load->error);
  }
}

static void
read_file (gpointer data)
{
  Load *load = data;

  if (load->use == USE_AS_MESH)
    load->mesh =
        inlay_assets_get_mesh (load->assets, load->path, &INLAY_MESH_OPTIONS_DEFAULT, &load->error);
  else
    load->image =
        inlay_assets_get_texture (load->assets, load->path, INLAY_ENCODING_COLOR, &load->error);
}

static void
finish_load (gpointer data)
{
  Load *load = data;
  GtkWidget *widget = GTK_WIDGET (load->viewport);

  load->viewport->n_files_loading--;
  if (load->error == NULL && gtk_widget_get_root (widget) != NULL)
    use_loaded (load);
  if (load->error != NULL && gtk_widget_get_root (widget) != NULL) {
    g_autofree char *name = g_filename_display_basename (load->path);
    g_autofree char *text =
        g_strdup_printf (_ ("“%s” cannot be used: %s"), name, load->error->message);

    inlay_toast (widget, text);
  }
  g_object_unref (load->viewport);
  inlay_assets_unref (load->assets);
  g_free (load->path);
  g_clear_pointer (&load->image, inlay_texture_unref);
  g_clear_pointer (&load->mesh, inlay_mesh_unref);
  g_clear_error (&load->error);
  g_free (load);
}

static void
start_load (InlayViewport *self, const char *path, Load load)
{
  load.viewport = g_object_ref (self);
  load.assets = inlay_assets_ref (self->assets);
  load.path = g_strdup (path);
  self->n_files_loading++;
  inlay_run_in_background (read_file, finish_load, g_memdup2 (&load, sizeof load));
}

void
inlay_viewport_use_file (InlayViewport *self, const char *path, const graphene_point_t *at)
{
  if (inlay_file_kind_matches (INLAY_FILE_KIND_DOCUMENT, path) ||
      (inlay_file_kind_matches (INLAY_FILE_KIND_FOREIGN, path) &&
       !inlay_file_kind_matches (INLAY_FILE_KIND_MESH, path)))
    g_signal_emit_by_name (self, "open-requested", path);
  else
    start_load (self, path,
                (Load){ .use = inlay_file_kind_matches (INLAY_FILE_KIND_MESH, path)
                                   ? USE_AS_MESH
                                   : USE_AS_ARTWORK,
                        .has_point = at != NULL,
                        .at = *(at ?: graphene_point_zero ()) });
}

void
inlay_viewport_use_mesh (InlayViewport *self, const char *path, guint object)
{
  start_load (self, path, (Load){ .use = USE_AS_MESH, .has_object = TRUE, .object = object });
}

static void
use_textures (GtkWidget *widget, const char *path)
{
  gtk_widget_activate_action (widget, "win.use-textures", "^ay", path);
}

/* One of @files, if they are all images and some are maps of one texture set. */
static const char *
find_texture_set (const GSList *files)
{
  const char *found = NULL;

  for (const GSList *item = files; item != NULL; item = item->next) {
    const char *path = g_file_peek_path (item->data);
    const char *next = item->next != NULL ? g_file_peek_path (item->next->data) : NULL;

    if (path == NULL || !inlay_file_kind_matches (INLAY_FILE_KIND_IMAGE, path))
      return NULL;
    if (found == NULL && next != NULL && inlay_are_of_one_texture_set (path, next))
      found = path;
  }
  return found;
}

static gboolean
drop_cb (InlayViewport *self, const GValue *value, double x, double y)
{
  const char *map = find_texture_set (g_value_get_boxed (value));

  if (map != NULL) {
    use_textures (GTK_WIDGET (self), map);
    return TRUE;
  }
  for (const GSList *item = g_value_get_boxed (value); item != NULL; item = item->next) {
    const char *path = g_file_peek_path (item->data);

    if (path != NULL)
      inlay_viewport_use_file (self, path, &GRAPHENE_POINT_INIT (x, y));
    else
      inlay_toast (GTK_WIDGET (self),
                   _ ("That is not on this computer. Save a copy and drop that."));
  }
  return TRUE;
}

static void
file_chosen_cb (GtkWidget *asker, const char *path)
{
  inlay_viewport_use_file (INLAY_VIEWPORT (asker), path, NULL);
}

static void
environment_chosen_cb (GtkWidget *asker, const char *path)
{
  start_load (INLAY_VIEWPORT (asker), path, (Load){ .use = USE_AS_ENVIRONMENT });
}

static void
print_chosen_cb (GtkWidget *asker, const char *path)
{
  start_load (INLAY_VIEWPORT (asker), path, (Load){ .use = USE_AS_PRINT });
}

static void
choose (InlayViewport *self, InlayFileKind kind, InlayFileChosenFunc chosen)
{
  const char *path = inlay_document_get_path (self->document);
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;

  inlay_choose_file_to_open (GTK_WIDGET (self), kind, folder, chosen);
}

void
inlay_viewport_choose_artwork (InlayViewport *self)
{
  choose (self, INLAY_FILE_KIND_IMAGE, file_chosen_cb);
}

static void
choose_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  choose (INLAY_VIEWPORT (widget),
          g_str_has_suffix (name, "mesh") ? INLAY_FILE_KIND_MESH : INLAY_FILE_KIND_IMAGE,
          g_str_has_suffix (name, "environment") ? environment_chosen_cb : file_chosen_cb);
}

static void
choose_print_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  if (inlay_viewport_require_decal (INLAY_VIEWPORT (widget)) != NULL)
    choose (INLAY_VIEWPORT (widget), INLAY_FILE_KIND_IMAGE, print_chosen_cb);
}

static void
choose_textures_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  choose (INLAY_VIEWPORT (widget), INLAY_FILE_KIND_IMAGE, use_textures);
}

static void
use_own_look_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const Load middle = { .viewport = INLAY_VIEWPORT (widget) };

  inlay_wear_own_look (middle.viewport->document, choose_object (&middle));
}

void
inlay_viewport_class_install_files (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "viewport.choose-artwork", NULL, choose_action);
  gtk_widget_class_install_action (widget_class, "viewport.choose-print", NULL,
                                   choose_print_action);
  gtk_widget_class_install_action (widget_class, "viewport.choose-textures", NULL,
                                   choose_textures_action);
  gtk_widget_class_install_action (widget_class, "viewport.choose-mesh", NULL, choose_action);
  gtk_widget_class_install_action (widget_class, "viewport.choose-environment", NULL,
                                   choose_action);
  gtk_widget_class_install_action (widget_class, "viewport.use-own-look", NULL,
                                   use_own_look_action);
}

void
inlay_viewport_init_files (InlayViewport *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
  inlay_viewport_adopt_menu (self, self->add_button);
}
