/* What the preview shows: the lens, the solo layer, and the comparison with the reference. */
#include <glib/gi18n-lib.h>

#include "core/detail/detail.h"
#include "ui/common/accessible.h"
#include "ui/common/dialogs.h"
#include "ui/common/label.h"
#include "ui/placing/stack-edits.h"
#include "ui/viewport/viewport-private.h"

#define WIPE_KNOB_RADIUS 7

typedef struct {
  InlayLensChoice choice;
  const char *solo;
  InlayDocument *copy;
  InlayAssets *assets;
  InlayScene *scene;
  GError *error;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_object_unref (job->copy);
  inlay_assets_unref (job->assets);
  g_clear_pointer (&job->scene, inlay_scene_unref);
  g_clear_error (&job->error);
  g_free (job);
}

static void
build (gpointer data)
{
  Job *job = data;
  const InlayLens *lens = job->choice.lens;

  if (job->solo != NULL)
    inlay_stack_solo (job->copy, job->solo);

  g_autoptr (InlayScene) scene =
      lens->build != NULL
          ? lens->build (&job->choice, job->copy, job->assets, &job->error)
          : inlay_scene_new (job->copy, job->assets, INLAY_COMPILE_EDITABLE, &job->error);

  if (scene != NULL)
    job->scene = inlay_detail_draft (scene, NULL);
}

static void
built_cb (gpointer owner, gpointer data)
{
  const Job *job = data;

  if (job->scene != NULL)
    inlay_viewport_show_scene (owner, job->scene, job->choice.lens->develop);
  else
    inlay_viewport_show_error (owner, job->error);
}

void
inlay_viewport_refresh_lens (InlayViewport *self)
{
  if (self->scene == NULL)
    return;

  if (!inlay_lens_choice_applies (&self->lens, self->document)) {
    g_object_set (self, "lens", "lit", NULL);
  } else if (self->lens.lens->build == NULL && self->solo == NULL) {
    inlay_lane_discard (self->lens_lane);
    inlay_viewport_show_scene (self, self->scene, self->lens.lens->develop);
  } else {
    const Job job = { self->lens, self->solo, inlay_document_copy (self->document),
                      .assets = inlay_assets_ref (self->assets) };

    inlay_lane_submit (self->lens_lane, g_memdup2 (&job, sizeof job));
  }
}

static void
show_note (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text);
  gtk_widget_set_visible (GTK_WIDGET (label), *text != '\0');
}

void
inlay_viewport_set_lens (InlayViewport *self, InlayLensChoice choice)
{
  g_autofree char *label =
      choice.output != NULL ? g_strdup_printf ("%s.%s", choice.node, choice.output)
      : choice.node != NULL ? g_strdup_printf ("%s: %s", choice.node, _ (choice.lens->label))
                            : g_strdup (_ (choice.lens->label));

  self->lens = choice;
  gtk_menu_button_set_label (self->lens_button, label);
  inlay_rename_buttons (self->lens_button);
  inlay_viewport_stop_comparison (self);
  inlay_viewport_refresh_lens (self);
}

void
inlay_viewport_set_solo (InlayViewport *self, const char *layer)
{
  g_autofree char *note = layer != NULL ? g_strdup_printf (_ ("Solo: %s"), layer) : g_strdup ("");

  self->solo = g_intern_string (layer);
  show_note (self->solo_label, note);
  inlay_viewport_refresh_lens (self);
}

static void
show_comparison (gpointer owner, GdkTexture *picture, const char *status)
{
  InlayViewport *self = owner;

  if (picture != NULL)
    inlay_picture_view_set_texture (self->reference_view, picture);
  show_note (self->status, status);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
is_comparing (const InlayViewport *self)
{
  return self->lens.lens->kind == INLAY_LENS_WIPE || self->lens.lens->kind == INLAY_LENS_DIFFERENCE;
}

/* It waits for the preview, which would otherwise have to share the cores during a drag. */
void
inlay_viewport_start_comparison (InlayViewport *self)
{
  const InlayLensKind kind = self->lens.lens->kind;
  InlaySight sight;

  if (!is_comparing (self) || self->comparison != NULL ||
      !inlay_preview_is_settled (self->preview) || !inlay_viewport_get_sight (self, &sight))
    return;

  g_autoptr (InlayDocument) copy = inlay_document_copy (self->document);

  if (self->solo != NULL)
    inlay_stack_solo (copy, self->solo);
  self->comparison = inlay_reference_start (copy, self->assets, &sight.camera,
                                            inlay_preview_get_picture (self->preview),
                                            kind == INLAY_LENS_DIFFERENCE, show_comparison, self);
}

/* Until the next one starts only the preview shows, which must not be taken for a perfect match. */
void
inlay_viewport_stop_comparison (InlayViewport *self)
{
  g_autofree char *status = is_comparing (self) ? inlay_reference_describe_progress (0) : NULL;

  g_clear_pointer (&self->comparison, inlay_reference_free);
  inlay_picture_view_set_texture (self->reference_view, NULL);
  show_comparison (self, NULL, status ?: "");
}

void
inlay_viewport_paint_wipe (InlayViewport *self, const InlaySight *sight, cairo_t *cr)
{
  const double x = (int) (self->wipe * sight->width) + 0.5, y = sight->height / 2.0;

  if (self->lens.lens->kind != INLAY_LENS_WIPE)
    return;
  cairo_move_to (cr, x, 0);
  cairo_line_to (cr, x, sight->height);
  for (int side = -1; side <= 1; side += 2) {
    cairo_move_to (cr, x + side * WIPE_KNOB_RADIUS, y - 5);
    cairo_rel_line_to (cr, side * 5, 5);
    cairo_rel_line_to (cr, side * -5, 5);
  }
  inlay_stroke_with_halo (cr, 1);
}

static void
offer (GMenu *menu, const char *label, InlayLensChoice choice)
{
  g_autofree char *target = inlay_lens_choice_to_string (&choice);
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, "viewport.lens", "s", target);
  g_menu_append_item (menu, item);
}

static void
offer_for_node (InlayViewport *self, GMenu *menu, const InlayLens *lens, const InlayNode *node)
{
  const InlayNodeType *type = inlay_node_get_node_type (node);
  InlayLensChoice choice = { lens, .node = inlay_node_get_name (node) };

  if (lens->kind == INLAY_LENS_DECAL && inlay_lens_choice_applies (&choice, self->document))
    offer (menu, _ (lens->label), choice);
  for (guint i = 0; lens->kind == INLAY_LENS_OUTPUT && type != NULL && i < type->n_outputs; i++) {
    choice.output = type->outputs[i].name;
    if (inlay_lens_choice_applies (&choice, self->document))
      offer (menu, inlay_get_label (type->outputs[i].label, choice.output), choice);
  }
}

static void
fill_menu_cb (GtkMenuButton *button, gpointer user_data)
{
  InlayViewport *self = user_data;
  const InlayNode *node = inlay_viewport_get_selected (self);
  GMenu *menu = G_MENU (gtk_menu_button_get_menu_model (button));
  g_autoptr (GMenu) lit = g_menu_new ();
  g_autoptr (GMenu) channels = g_menu_new ();
  g_autoptr (GMenu) of_node = g_menu_new ();

  for (const InlayLens *lens = inlay_lens_get_all (); lens->name != NULL; lens++) {
    if (lens->kind < INLAY_LENS_DECAL)
      offer (lens->kind == INLAY_LENS_CHANNEL ? channels : lit, _ (lens->label),
             (InlayLensChoice){ .lens = lens });
    else if (node != NULL)
      offer_for_node (self, of_node, lens, node);
  }
  g_menu_remove_all (menu);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (lit));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (channels));
  if (g_menu_model_get_n_items (G_MENU_MODEL (of_node)) > 0)
    g_menu_append_section (menu, _ ("Selected Node"), G_MENU_MODEL (of_node));
}

void
inlay_viewport_init_lens (InlayViewport *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  self->wipe = 0.5;
  self->lens_lane = inlay_lane_new (build, built_cb, job_free, self);
  gtk_menu_button_set_menu_model (self->lens_button, G_MENU_MODEL (menu));
  gtk_menu_button_set_create_popup_func (self->lens_button, fill_menu_cb, self, NULL);
  inlay_viewport_adopt_menu (self, self->lens_button);
  inlay_viewport_set_lens (self, self->lens);
}
