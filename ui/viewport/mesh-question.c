#include "ui/viewport/mesh-question.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/graph/commands.h"
#include "ui/common/accessible.h"
#include "ui/common/dialogs.h"
#include "ui/common/quantity.h"
#include "ui/placing/looks.h"
#include "ui/session/edits.h"

/* A mesh of more metres than this is taken to be in millimetres. */
#define LARGEST_LIKELY 12

static const struct {
  const char *name;
  const char *label;
  double metres;
} units[] = {
  { "m", N_ ("_Metres"), 1 },
  { "mm", N_ ("Mi_llimetres"), 0.001 },
  { "cm", N_ ("C_entimetres"), 0.01 },
  { "in", N_ ("_Inches"), 0.0254 },
};

typedef struct {
  InlayDocument *document;
  guint index;
  InlayValue file;
  gboolean keeps_look;
  GtkCheckButton *unit_buttons[G_N_ELEMENTS (units)];
  GtkCheckButton *z_button;
} Offer;

static double
get_longest_side (const float low[3], const float high[3])
{
  return MAX (high[0] - low[0], MAX (high[1] - low[1], high[2] - low[2]));
}

char *
inlay_describe_extent (const float low[3], const float high[3], double unit)
{
  const gboolean is_small = get_longest_side (low, high) * unit < 1;
  double sides[3];

  for (guint i = 0; i < 3; i++) {
    const double side = (high[i] - low[i]) * unit * (is_small ? 1000 : 1);

    sides[i] = inlay_quantity_round (side, MAX (side / 100, 1e-6));
  }
  return g_strdup_printf ("%g × %g × %g %s", sides[0], sides[1], sides[2], is_small ? "mm" : "m");
}

static void
set_key (const Offer *offer, const char *key, InlayValue value)
{
  g_autofree char *place = g_strdup_printf ("objects/%u/%s", offer->index, key);

  inlay_edit_scene (offer->document, place, value);
}

/* @unit and @up_axis may be NULL. */
static void
accept (const Offer *offer, const char *unit, const char *up_axis)
{
  const InlayValue unset = { .kind = INLAY_VALUE_UNSET };

  inlay_document_begin_group (offer->document);
  set_key (offer, "mesh", offer->file);
  set_key (offer, "unit", unit != NULL ? inlay_value_string (unit) : unset);
  set_key (offer, "up_axis", up_axis != NULL ? inlay_value_string (up_axis) : unset);
  if (offer->keeps_look)
    inlay_wear_own_look (offer->document, offer->index);
  inlay_document_end_group (offer->document);
}

static void
response_cb (AdwMessageDialog *dialog, const char *response, Offer *offer)
{
  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (response, "use") && gtk_check_button_get_active (offer->unit_buttons[i]))
      accept (offer, units[i].name, gtk_check_button_get_active (offer->z_button) ? "z" : NULL);
}

static void
offer_free (gpointer data)
{
  Offer *offer = data;

  g_object_unref (offer->document);
  g_free (offer);
}

static GtkWidget *
create_choices (Offer *offer, const InlayMesh *mesh)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "column-spacing", 18, "halign", GTK_ALIGN_CENTER, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (units); i++) {
    g_autofree char *size = inlay_describe_extent (mesh->low, mesh->high, units[i].metres);
    GtkWidget *button = gtk_check_button_new_with_mnemonic (_ (units[i].label));

    offer->unit_buttons[i] = GTK_CHECK_BUTTON (button);
    if (i > 0)
      gtk_check_button_set_group (offer->unit_buttons[i], offer->unit_buttons[0]);
    inlay_set_accessible_description (button, size);
    gtk_grid_attach (grid, button, 0, (int) i, 1, 1);
    gtk_grid_attach (grid, g_object_new (GTK_TYPE_LABEL, "label", size, "xalign", 1.0, NULL), 1,
                     (int) i, 1, 1);
  }
  gtk_check_button_set_active (
      offer->unit_buttons[get_longest_side (mesh->low, mesh->high) > LARGEST_LIKELY], TRUE);

  offer->z_button = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("_Z is up, as in most CAD"),
                                  "use-underline", TRUE, "margin-top", 8, NULL);
  gtk_grid_attach (grid, GTK_WIDGET (offer->z_button), 0, G_N_ELEMENTS (units), 2, 1);
  return GTK_WIDGET (grid);
}

static void
ask (GtkWidget *asker, Offer *offer, const InlayMesh *mesh)
{
  g_autofree char *name = g_path_get_basename (offer->file.text);
  g_autofree char *body = g_strdup_printf (
      _ ("“%s” does not say what its numbers mean. Decals need its true size."), name);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (inlay_ask (asker, _ ("Which Unit?"), body));

  adw_message_dialog_set_extra_child (dialog, create_choices (offer, mesh));
  adw_message_dialog_add_response (dialog, "use", _ ("_Use Mesh"));
  adw_message_dialog_set_response_appearance (dialog, "use", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "use");
  g_signal_connect (dialog, "response", G_CALLBACK (response_cb), offer);
  g_object_set_data_full (G_OBJECT (dialog), "offer", offer, offer_free);
}

/* A file's own look gives way to a material that has been worked on, but not to a new document's.
 * Materials that are bound to parts stay bound, since this may be the same model again. */
static gboolean
should_keep_look (const InlayDocument *document, guint index, const InlayMesh *mesh)
{
  const GArray *objects = inlay_document_get_scene (document)->objects;
  const GArray *bindings = objects != NULL && index < objects->len
                               ? g_array_index (objects, InlayObjectSettings, index).bindings
                               : NULL;

  if (bindings != NULL)
    return bindings->len == 0;
  return (mesh->n_parts > 1 || mesh->parts[0].look.color_image != NULL) &&
         inlay_document_get_path (document) == NULL && !inlay_document_is_modified (document) &&
         inlay_document_get_n_nodes (document) <= 2;
}

void
inlay_offer_mesh (GtkWidget *asker, InlayDocument *document, guint index, InlayValue file,
                  const InlayMesh *mesh)
{
  const Offer offer = { document, index, file,
                        .keeps_look = should_keep_look (document, index, mesh) };

  if (inlay_file_kind_matches (INLAY_FILE_KIND_UNITLESS_MESH, file.text)) {
    g_object_ref (document);
    ask (asker, g_memdup2 (&offer, sizeof offer), mesh);
  } else {
    accept (&offer, NULL, NULL);
  }
}
