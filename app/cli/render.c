/* inlay render */
#include <glib/gi18n.h>

#include "app/cli/results.h"
#include "app/cli/variants.h"

#define DEFAULT_SIZE 512
#define MAX_THREADS 1024

static const char *const lightings[] = {
  [INLAY_LIGHTING_GLOBAL] = "global",
  [INLAY_LIGHTING_DIRECT] = "direct",
  NULL,
};

static struct {
  char *output;
  char *backend;
  char *lighting;
  char *size;
  char *samples;
  char *bounces;
  char *seed;
  char *threads;
} options;

static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
    N_ ("The picture to write: .png (sRGB) or .exr (linear)"), N_ ("OUT") },
  { "backend", 0, 0, G_OPTION_ARG_FILENAME, &options.backend,
    N_ ("The path tracer, or the editor’s preview (cpu)"), "cpu|gl" },
  { "lighting", 0, 0, G_OPTION_ARG_FILENAME, &options.lighting,
    N_ ("Whether light bounces (global; gl has only direct)"), "global|direct" },
  { "size", 0, 0, G_OPTION_ARG_FILENAME, &options.size, N_ ("Width and height in pixels (512x512)"),
    "WxH" },
  { "samples", 0, 0, G_OPTION_ARG_FILENAME, &options.samples, N_ ("Samples for each pixel"), "N" },
  { "bounces", 0, 0, G_OPTION_ARG_FILENAME, &options.bounces, N_ ("How often light may bounce"),
    "N" },
  { "seed", 0, 0, G_OPTION_ARG_FILENAME, &options.seed, N_ ("Chooses the noise pattern (0)"), "N" },
  { "threads", 0, 0, G_OPTION_ARG_FILENAME, &options.threads,
    N_ ("How many cores to use (all of them)"), "N" },
  G_OPTION_ENTRY_NULL,
};

static gboolean
parse_size (const char *text, InlayShot *shot)
{
  g_auto (GStrv) parts = NULL;
  guint64 width, height;

  if (text == NULL)
    return TRUE;
  parts = g_strsplit_set (text, "xX", -1);
  if (g_strv_length (parts) != 2 ||
      !g_ascii_string_to_unsigned (parts[0], 10, 1, INLAY_MAX_PICTURE_SIZE, &width, NULL) ||
      !g_ascii_string_to_unsigned (parts[1], 10, 1, INLAY_MAX_PICTURE_SIZE, &height, NULL)) {
    cli_fail (CLI_MISUSE,
              _ ("--size takes a width and a height from 1 to %u, such as 800x600, not “%s”"),
              INLAY_MAX_PICTURE_SIZE, text);
    return FALSE;
  }
  shot->width = width;
  shot->height = height;
  return TRUE;
}

/* Changes only what the options name. */
static gboolean
parse_shot (InlayShot *shot)
{
  return parse_size (options.size, shot) &&
         cli_parse_choice ("--lighting", options.lighting, lightings, &shot->lighting) &&
         cli_parse_count ("--samples", options.samples, 1, INLAY_MAX_SAMPLES, &shot->samples) &&
         cli_parse_count ("--bounces", options.bounces, 0, INLAY_MAX_BOUNCES, &shot->bounces) &&
         cli_parse_count ("--seed", options.seed, 0, G_MAXUINT32, &shot->seed);
}

static CliStatus
check_output_path (const InlayOutputs *outputs)
{
  if (options.output == NULL)
    return cli_fail (CLI_MISUSE, "%s", _ ("Say where to write, with -o OUT.png or -o OUT.exr"));
  if (!inlay_picture_can_save_as (options.output))
    return cli_fail (CLI_MISUSE, _ ("Cannot write “%s”: the name must end in .png or .exr"),
                     options.output);
  return cli_check_output (outputs, options.output);
}

static CliStatus
protect_input (const CliInput *input, InlayOutputs *outputs)
{
  if (input->document != NULL)
    inlay_outputs_protect_document (outputs, input->document);
  return cli_check_output (outputs, options.output);
}

static CliStatus
open_input (CliInput *input, InlayOutputs *outputs, const char *path)
{
  CliStatus status = cli_input_read (input, path);

  /* An image that --set replaces is still the document's, and so is the one that it brings. */
  if (status == CLI_SUCCESS)
    status = protect_input (input, outputs);
  if (status == CLI_SUCCESS)
    status = cli_input_require_valid (input);
  return status != CLI_SUCCESS ? status : protect_input (input, outputs);
}

static CliStatus
render (const CliInput *input, InlayOutputs *outputs, guint width, guint height,
        InlayRenderOptions settings)
{
  g_autoptr (GError) error = NULL;
  /* Shaders are slow to compile, so on GL similar materials share one. The CPU compiles nothing. */
  const InlayCompileFlags flags =
      settings.backend == INLAY_BACKEND_GL ? INLAY_COMPILE_SHARED : INLAY_COMPILE_FINAL;
  g_autoptr (InlayScene) scene = inlay_scene_new (input->document, input->assets, flags, &error);
  g_autoptr (InlayPicture) picture = NULL;
  InlayShot shot;

  if (scene == NULL)
    return cli_input_fail (input, error);
  shot = inlay_render_default_shot (scene, settings.backend, width, height);
  inlay_outputs_protect_scene (outputs, scene);
  if (!parse_shot (&shot) || cli_check_output (outputs, options.output) != CLI_SUCCESS)
    return CLI_MISUSE;
  if (settings.backend == INLAY_BACKEND_GL && options.lighting != NULL &&
      shot.lighting == INLAY_LIGHTING_GLOBAL)
    cli_fail (CLI_SUCCESS, "%s", _ ("The gl back end draws direct lighting in place of global"));

  settings.progress = cli_progress_show;
  settings.user_data = _ ("Rendering…");
  picture = inlay_render (scene, &shot, &settings, &error);
  cli_progress_erase ();
  if (picture == NULL)
    return cli_input_fail (input, error);
  if (!inlay_picture_save (picture, options.output, &error))
    return cli_fail (CLI_MISUSE, "%s", error->message);
  return CLI_SUCCESS;
}

static CliStatus
run (const char *const *operands)
{
  g_auto (CliInput) input = { 0 };
  g_autoptr (InlayOutputs) outputs = cli_outputs_new ();
  InlayRenderOptions settings = { .backend = INLAY_BACKEND_CPU };
  /* The real shot needs the scene. This one finds wrong usage before anything is read. */
  InlayShot trial = { .width = DEFAULT_SIZE, .height = DEFAULT_SIZE };
  CliStatus status;

  if (!cli_parse_backend (options.backend, &settings.backend) || !parse_shot (&trial) ||
      !cli_parse_count ("--threads", options.threads, 0, MAX_THREADS, &settings.threads))
    return CLI_MISUSE;
  status = check_output_path (outputs);
  if (status == CLI_SUCCESS)
    status = open_input (&input, outputs, operands[0]);
  return status != CLI_SUCCESS ? status
                               : render (&input, outputs, trial.width, trial.height, settings);
}

const CliCommand cli_render_command = {
  .name = "render",
  .synopsis = N_ ("FILE -o OUT"),
  .summary = N_ ("Render a document’s scene to a PNG or EXR picture"),
  .options = entries,
  .reads_documents = TRUE,
  .output = &options.output,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
