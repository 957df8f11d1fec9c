/* inlay render */
#include <glib/gi18n.h>

#include "app/cli/interrupt.h"
#include "app/cli/render-options.h"
#include "app/cli/results.h"
#include "app/cli/variants.h"
#include "core/check/project.h"
#include "core/graph/suggestion.h"

#define CHANNEL_FIELD "{channel}"

typedef struct {
  InlayView view;
  char *path;
} Plate;

typedef struct {
  CliInput input;
  CliRenderSettings settings;
  InlayOutputs *outputs;
  /* As it is lit, for its framing and its materials. */
  InlayScene *scene;
  /* Of Plate. */
  GArray *plates;
} Render;

static void
plate_clear (gpointer plate)
{
  g_free (((Plate *) plate)->path);
}

static void
render_clear (Render *self)
{
  cli_input_clear (&self->input);
  inlay_outputs_free (self->outputs);
  g_clear_pointer (&self->scene, inlay_scene_unref);
  g_array_unref (self->plates);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Render, render_clear)

static CliStatus
open_input (Render *self, const char *path)
{
  CliStatus status = cli_input_read (&self->input, path);

  /* An image that --set replaces is still the document's, and so is the one that it brings. */
  if (self->input.document != NULL)
    inlay_outputs_protect_document (self->outputs, self->input.document);
  if (status == CLI_SUCCESS)
    status = cli_check_output (self->outputs, cli_render_words.output);
  if (status == CLI_SUCCESS)
    status = cli_input_require_valid (&self->input);
  if (status == CLI_SUCCESS)
    inlay_outputs_protect_document (self->outputs, self->input.document);
  return status;
}

static CliStatus
add_plate (Render *self, InlayView view, const char *name)
{
  g_autofree char *decal =
      view.channel.decal != NULL ? inlay_make_safe_name (view.channel.decal) : NULL;
  g_autofree char *label = g_strjoin ("-", name, decal, NULL);
  GString *path = g_string_new (cli_render_words.output);
  Plate plate = { view, NULL };

  g_string_replace (path, CHANNEL_FIELD, label, 0);
  plate.path = g_string_free (path, FALSE);
  g_array_append_val (self->plates, plate);

  for (guint i = 0; i + 1 < self->plates->len; i++)
    if (g_str_equal (plate.path, g_array_index (self->plates, Plate, i).path))
      return cli_fail (
          CLI_MISUSE, _ ("Two channels would be written to “%s”. Put %s in -o, and name each once"),
          plate.path, CHANNEL_FIELD);
  return cli_check_output (self->outputs, plate.path);
}

static CliStatus
add_decal_plates (Render *self, InlayView view)
{
  const char *name = inlay_channel_kind_get_name (view.channel.kind);
  g_autoptr (GPtrArray) decals = inlay_scene_list_decals (self->scene, self->input.document);
  CliStatus status = CLI_SUCCESS;

  view.channel.limits = inlay_project_find_decal_limits (self->input.path);
  if (decals->len == 0)
    return cli_fail (CLI_MISUSE, _ ("%s: The scene has no decal to draw the %s of"),
                     self->input.path, name);
  if (view.channel.decal == NULL && inlay_channel_kind_is_overlay (view.channel.kind))
    return add_plate (self, view, name);
  if (view.channel.decal == NULL) {
    for (guint i = 0; i < decals->len && status == CLI_SUCCESS; i++) {
      view.channel.decal = decals->pdata[i];
      status = add_plate (self, view, name);
    }
    return status;
  }
  if (g_ptr_array_find (decals, g_intern_string (view.channel.decal), NULL))
    return add_plate (self, view, name);

  g_ptr_array_add (decals, NULL);

  g_autofree char *suggestion = inlay_suggest (view.channel.decal, (const char **) decals->pdata);

  return cli_fail (CLI_MISUSE, _ ("%s: The scene has no decal “%s”. %s"), self->input.path,
                   view.channel.decal, suggestion);
}

static CliStatus
plan_plates (Render *self, InlayView view)
{
  static const char *const beauty[] = { "beauty", NULL };
  const char *const *names =
      cli_render_words.channels != NULL ? (const char *const *) cli_render_words.channels : beauty;
  CliStatus status = CLI_SUCCESS;

  for (; *names != NULL && status == CLI_SUCCESS; names++) {
    g_autoptr (GError) error = NULL;

    if (!inlay_view_parse (&view, *names, &error))
      return cli_fail (CLI_MISUSE, "%s", error->message);
    status = inlay_channel_kind_is_of_decal (view.channel.kind) ? add_decal_plates (self, view)
                                                                : add_plate (self, view, *names);
  }
  return status;
}

static CliStatus
render_plate (const Render *self, const Plate *plate, InlayShot shot, InlayRenderOptions work)
{
  const gboolean is_beauty = plate->view.kind == INLAY_VIEW_BEAUTY;
  const InlayPngOptions png = { self->settings.bits, inlay_view_is_data (&plate->view),
                                work.threads };
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayPicture) picture = NULL;
  guint n_samples = 0, n_downscaled = 0;
  gboolean reached_layer_limit = FALSE;

  work.n_samples_taken = &n_samples;
  work.n_downscaled_images = &n_downscaled;
  work.reached_layer_limit = &reached_layer_limit;
  picture = is_beauty ? inlay_render (self->scene, &shot, &work, &error)
                      : inlay_render_channel (self->input.document, self->input.assets, self->scene,
                                              plate->view, shot, work, &error);
  cli_progress_erase ();
  if (picture == NULL)
    return cli_input_fail (&self->input, error);

  cli_interrupt_hold ();
  if (is_beauty)
    inlay_picture_develop (picture, self->settings.exposure, self->settings.tone);
  if (!inlay_picture_save_with (picture, plate->path, png, &error))
    return cli_fail (CLI_MISUSE, "%s", error->message);
  cli_warn_of_gl_limits (plate->path, n_downscaled, reached_layer_limit);
  if ((is_beauty && n_samples < shot.samples) || g_atomic_int_get (work.stop) != 0)
    cli_fail (CLI_SUCCESS,
              ngettext ("%s: Stopped at %u sample", "%s: Stopped at up to %u samples", n_samples),
              plate->path, n_samples);
  return CLI_SUCCESS;
}

/* The first report comes once samples are being taken. Until then a signal ends the program. */
static void
show_progress (double fraction, const InlayPicture *picture, gpointer user_data)
{
  cli_interrupt_hold ();
  cli_progress_show (fraction, picture, _ ("Rendering…"));
}

static CliStatus
render_plates (const Render *self, const InlayShot *shot)
{
  InlayRenderOptions work = self->settings.work;
  CliStatus status = CLI_SUCCESS;

  work.keeps_holes = !self->settings.is_png;
  work.progress = show_progress;
  work.stop = cli_interrupt_get_flag ();
  for (guint i = 0; i < self->plates->len && status == CLI_SUCCESS; i++) {
    status = render_plate (self, &g_array_index (self->plates, Plate, i), *shot, work);
    cli_interrupt_release ();
  }
  return status;
}

static CliStatus
render (Render *self)
{
  const CliRenderSettings *settings = &self->settings;
  const InlayView view = { .fits_unit_range = settings->is_png,
                           .transparent = cli_render_words.transparent };
  g_autoptr (GError) error = NULL;
  InlayShot shot;
  CliStatus status;

  self->scene = inlay_scene_new_for_view (self->input.document, self->input.assets,
                                          inlay_backend_get_compile_flags (settings->work.backend),
                                          &view, &error);
  if (self->scene == NULL)
    return cli_input_fail (&self->input, error);
  inlay_outputs_protect_scene (self->outputs, self->scene);

  shot = inlay_render_default_shot (self->scene, settings->work.backend, settings->width,
                                    settings->height);
  cli_render_parse_shot (&shot);
  if (settings->work.backend == INLAY_BACKEND_GL && cli_render_words.lighting != NULL &&
      shot.lighting == INLAY_LIGHTING_GLOBAL)
    cli_fail (CLI_SUCCESS, "%s", _ ("The gl back end draws direct lighting in place of global"));

  status = plan_plates (self, view);
  return status != CLI_SUCCESS ? status : render_plates (self, &shot);
}

static CliStatus
run (const char *const *operands)
{
  g_auto (Render) self = { .outputs = cli_outputs_new (),
                           .plates = g_array_new (FALSE, FALSE, sizeof (Plate)) };
  CliStatus status;

  g_array_set_clear_func (self.plates, plate_clear);
  if (!cli_render_parse (&self.settings))
    return CLI_MISUSE;
  status = open_input (&self, operands[0]);
  return status != CLI_SUCCESS ? status : render (&self);
}

const CliCommand cli_render_command = {
  .name = "render",
  .synopsis = N_ ("FILE -o OUT"),
  .summary = N_ ("Render a document’s scene to a PNG or EXR picture"),
  .options = cli_render_options,
  .reads_documents = TRUE,
  .output = &cli_render_words.output,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
