#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/graph/suggestion.h"
#include "core/scene/view-private.h"

gboolean
inlay_view_parse (InlayView *self, const char *text, GError **error)
{
  const char *colon = strchr (text, ':');
  g_autofree char *name = colon != NULL ? g_strndup (text, colon - text) : g_strdup (text);
  const char *names[INLAY_N_CHANNELS + 3] = { [INLAY_N_CHANNELS] = "beauty", "depth" };
  guint index = 0;

  for (guint i = 0; i < INLAY_N_CHANNELS; i++)
    names[i] = inlay_channel_kind_get_name (i);
  while (names[index] != NULL && !g_str_equal (names[index], name))
    index++;

  if (names[index] == NULL) {
    g_autofree char *suggestion = inlay_suggest_or (
        name, names, _ ("Some are beauty, albedo, normal, depth, opacity, selector and weight."));

    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, _ ("There is no channel “%s”. %s"),
                 name, suggestion);
    return FALSE;
  }
  if (colon != NULL && (index >= INLAY_N_CHANNELS || !inlay_channel_kind_is_of_decal (index))) {
    g_set_error (
        error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
        _ ("Only selector, weight, mask and the overlays take a decal’s name, and “%s” does not"),
        name);
    return FALSE;
  }

  self->kind = index < INLAY_N_CHANNELS    ? INLAY_VIEW_CHANNEL
               : index == INLAY_N_CHANNELS ? INLAY_VIEW_BEAUTY
                                           : INLAY_VIEW_DEPTH;
  self->channel = (InlayChannel){ .kind = index < INLAY_N_CHANNELS ? index : INLAY_CHANNEL_ALBEDO,
                                  .decal = colon != NULL ? colon + 1 : NULL };
  return TRUE;
}

gboolean
inlay_view_is_data (const InlayView *self)
{
  return self->kind == INLAY_VIEW_DEPTH ||
         (self->kind == INLAY_VIEW_CHANNEL && !inlay_channel_kind_is_color (self->channel.kind));
}

static void
find_depth_row (const InlayView *self, const InlayObject *object, float row[4])
{
  vec3 right, up, forward;
  float near = 0, span = 1;

  inlay_camera_get_frame (&self->camera, right, up, forward);
  if (self->fits_unit_range) {
    span = 0;
    for (guint i = 0; i < 3; i++) {
      const float nearest = forward[i] > 0 ? self->box.low[i] : self->box.high[i];

      near += forward[i] * (nearest - self->camera.position[i]);
      span += fabsf (forward[i]) * (self->box.high[i] - self->box.low[i]);
    }
    span = MAX (span + MIN (near, 0), 1e-9f);
    near = MAX (near, 0);
  }
  for (guint column = 0; column < 4; column++) {
    row[column] = column == 3 ? -near : 0;
    for (guint i = 0; i < 3; i++)
      row[column] +=
          forward[i] * (object->to_world[column][i] - (column == 3 ? self->camera.position[i] : 0));
    row[column] /= span;
  }
}

InlayChannel
inlay_view_get_channel (const InlayView *self, const InlayObject *object, float rows[3][4])
{
  const float middle = self->fits_unit_range ? 0.5f : 0;
  InlayChannel channel = self->channel;

  if (self->kind == INLAY_VIEW_DEPTH) {
    for (guint row = 0; row < 3; row++)
      find_depth_row (self, object, rows[row]);
    return (InlayChannel){ INLAY_CHANNEL_POSITION, .coverage = INLAY_COVERAGE_HARD,
                           .transform = rows };
  }

  const gboolean is_normal = channel.kind == INLAY_CHANNEL_NORMAL;

  for (guint row = 0; row < 3; row++)
    for (guint column = 0; column < 4; column++)
      rows[row][column] = !is_normal    ? object->to_world[column][row]
                          : column == 3 ? middle
                                        : object->to_object[row][column];
  channel.transform = is_normal || channel.kind == INLAY_CHANNEL_POSITION ? rows : NULL;
  channel.normal_scale = middle;
  channel.coverage = channel.kind == INLAY_CHANNEL_OPACITY || channel.kind == INLAY_CHANNEL_THROUGH
                         ? INLAY_COVERAGE_FULL
                         : INLAY_COVERAGE_SOFT;
  return channel;
}

static void
prepare_pass (InlayMaterial *pass)
{
  InlayState *state = &pass->state;
  const gboolean is_overlay = state->blend.enabled && pass->n_passes == 0;
  const gboolean shows =
      !is_overlay && (state->color_mask[0] || state->color_mask[1] || state->color_mask[2]);

  for (guint i = 0; i < G_N_ELEMENTS (state->color_mask); i++)
    state->color_mask[i] = shows;
  state->blend = inlay_default_state.blend;
  state->matte = state->reflective_caustics = state->refractive_caustics = FALSE;
  inlay_program_unref (pass->source);
  pass->source = inlay_program_ref (pass->program);
}

void
inlay_view_prepare_scene (const InlayView *self, InlayScene *scene)
{
  if (self->kind != INLAY_VIEW_BEAUTY) {
    scene->n_suns = scene->n_lamps = 0;
    for (guint i = 0; i < scene->n_materials; i++)
      prepare_pass (&scene->materials[i]);
  }
  if (self->kind != INLAY_VIEW_BEAUTY || self->transparent) {
    scene->has_background = TRUE;
    memset (scene->background, 0, sizeof scene->background);
    g_clear_pointer (&scene->backplate, inlay_texture_unref);
  }
}

GPtrArray *
inlay_scene_list_decals (const InlayScene *scene, const InlayDocument *document)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *all = g_ptr_array_new ();

  for (guint i = 0; i < scene->n_materials; i++) {
    const char *material = scene->materials[i].name;

    if (material == NULL || !g_hash_table_add (seen, (gpointer) material))
      continue;

    g_autoptr (GPtrArray) decals =
        inlay_material_list_decals (document, inlay_document_find_node (document, material));

    for (guint j = 0; j < decals->len; j++)
      if (g_hash_table_add (seen, decals->pdata[j]))
        g_ptr_array_add (all, decals->pdata[j]);
  }
  return all;
}
