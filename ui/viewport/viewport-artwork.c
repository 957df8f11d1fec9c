/* New decals of images and text, at a size and a turn that suit the view. */
#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "ui/common/accessible.h"
#include "ui/common/dialogs.h"
#include "ui/common/quantity.h"
#include "ui/placing/artwork.h"
#include "ui/placing/stack.h"
#include "ui/placing/treatments.h"
#include "ui/viewport/viewport-private.h"

/* New artwork's longer side, against the object's diagonal and against the view's height. */
#define SHARE_OF_OBJECT 0.22
#define SHARE_OF_VIEW 0.45
/* The cosine past which a surface is a top or a bottom, where the view says which way is up. */
#define LEVEL 0.85
#define MAX_DENOMINATOR 100
/* About a letter's width, against a line's height. The text is fitted into whatever that gives. */
#define LETTER_WIDTH 0.5

static void
choose_size_and_up (const InlaySight *sight, InlayArtwork *artwork)
{
  const InlayObject *object = &sight->scene->objects[artwork->point.object];
  const InlayVec position =
      inlay_object_carry (object->to_world, inlay_vec_load (artwork->point.position), 1);
  const InlayVec diagonal = inlay_object_carry (
      object->to_world,
      inlay_vec_sub (inlay_vec_load (object->mesh->high), inlay_vec_load (object->mesh->low)), 0);
  const InlayVec upright =
      inlay_vec_unit (inlay_object_carry (object->to_object, inlay_vec (0, 1, 0), 0));
  const double size = MIN (SHARE_OF_OBJECT * inlay_vec_length (diagonal),
                           SHARE_OF_VIEW * inlay_sight_get_extent (sight, position));
  vec3 right, forward;

  artwork->size = inlay_quantity_round (size, size / 10);
  inlay_sight_overlook_detail (sight, &artwork->point, size);
  inlay_camera_get_frame (&sight->camera, right, artwork->up, forward);
  if (fabs (inlay_vec_dot (upright, inlay_vec_load (artwork->point.normal))) < LEVEL)
    inlay_vec_store (inlay_vec (0, 1, 0), artwork->up);
}

/* A drawing's pixels have its proportions rounded. These are the simplest that round alike. */
static double
find_aspect (const char *path, const InlayTextureLevel *pixels)
{
  const double aspect = (double) pixels->width / pixels->height;
  const double slack = 0.5 * aspect / MIN (pixels->width, pixels->height);

  for (guint height = 1;
       inlay_file_kind_matches (INLAY_FILE_KIND_DRAWING, path) && height <= MAX_DENOMINATOR;
       height++)
    if (fabs (round (aspect * height) / height - aspect) <= slack)
      return round (aspect * height) / height;
  return aspect;
}

/* @node may be NULL. */
static void
show_added (InlayViewport *self, const char *node)
{
  if (node == NULL)
    return;
  inlay_viewport_select (self, node);
  g_signal_emit_by_name (self, "artwork-added");
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
add_artwork (InlayViewport *self, InlayArtwork artwork, const graphene_point_t *at, GError **error)
{
  InlaySight sight;

  if (!inlay_viewport_pick_target (self, at, &sight, &artwork.point)) {
    inlay_toast (GTK_WIDGET (self),
                 at != NULL ? _ ("Drop artwork on an object") : _ ("No object is in view"));
    return;
  }
  choose_size_and_up (&sight, &artwork);
  self->clicked_object = artwork.point.object;
  show_added (self, inlay_add_artwork (self->document, self->scene, self->assets, &artwork, error));
}

void
inlay_viewport_add_image (InlayViewport *self, const char *path, const InlayTexture *image,
                          const graphene_point_t *at, GError **error)
{
  add_artwork (self, (InlayArtwork){ .path = path, .aspect = find_aspect (path, image->levels) },
               at, error);
}

const char *
inlay_viewport_require_decal (InlayViewport *self)
{
  const InlayNode *selected = inlay_viewport_get_layer (self);

  if (inlay_node_is_decal (selected))
    return inlay_node_get_name (selected);
  inlay_toast (GTK_WIDGET (self), _ ("Select a decal first"));
  return NULL;
}

void
inlay_viewport_print_image (InlayViewport *self, const char *path, GError **error)
{
  const char *outer = inlay_viewport_require_decal (self);

  if (outer != NULL)
    show_added (self, inlay_add_artwork_inside (self->document, outer, path, error));
}

static void
treat_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayViewport *self = INLAY_VIEWPORT (widget);
  const InlayTreatment treatment =
      g_str_equal (name, "viewport.wear") ? inlay_stack_wear : inlay_stack_emboss;
  const char *decal = inlay_viewport_require_decal (self);
  const InlayGizmo *gizmo = inlay_viewport_get_gizmo (self);

  if (decal == NULL || self->scene == NULL || self->scene->n_objects == 0)
    return;

  const double side = gizmo != NULL ? MIN (gizmo->handles.size[0], gizmo->handles.size[1]) : 0;
  const double usual = SHARE_OF_OBJECT * inlay_mesh_get_size (self->scene->objects[0].mesh);
  const char *added = treatment (self->document, decal, side > 0 ? side : usual > 0 ? usual : 1);

  if (added == NULL)
    inlay_toast (GTK_WIDGET (self), _ ("Link artwork to the decal’s selector first"));
  show_added (self, added);
}

static GtkEditable *
get_entry (AdwMessageDialog *dialog)
{
  return GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog));
}

static void
text_changed_cb (AdwMessageDialog *dialog)
{
  adw_message_dialog_set_response_enabled (dialog, "add",
                                           *gtk_editable_get_text (get_entry (dialog)) != '\0');
}

static void
text_confirmed_cb (AdwMessageDialog *dialog, const char *response, InlayViewport *self)
{
  const char *text = gtk_editable_get_text (get_entry (dialog));
  const double aspect = MAX (1, LETTER_WIDTH * (double) g_utf8_strlen (text, -1));
  g_autoptr (GError) error = NULL;

  add_artwork (self, (InlayArtwork){ .text = text, .aspect = aspect }, NULL, &error);
  if (error != NULL)
    inlay_toast (GTK_WIDGET (self), error->message);
}

static void
add_text_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      inlay_ask (widget, _ ("Add Text"), _ ("It goes in the middle of the view.")));
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, NULL);

  inlay_set_accessible_name (entry, _ ("Text"));
  adw_message_dialog_set_extra_child (dialog, entry);
  adw_message_dialog_add_response (dialog, "add", _ ("_Add"));
  adw_message_dialog_set_response_appearance (dialog, "add", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "add");
  text_changed_cb (dialog);
  gtk_widget_grab_focus (entry);
  g_signal_connect_object (entry, "changed", G_CALLBACK (text_changed_cb), dialog,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (dialog, "response::add", G_CALLBACK (text_confirmed_cb), widget, 0);
}

void
inlay_viewport_class_install_artwork (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "viewport.add-text", NULL, add_text_action);
  gtk_widget_class_install_action (widget_class, "viewport.wear", NULL, treat_action);
  gtk_widget_class_install_action (widget_class, "viewport.emboss", NULL, treat_action);
}
