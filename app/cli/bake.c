/* inlay bake */
#include "core/bake/bake.h"

#include <glib/gi18n.h>

#include "app/cli/job.h"
#include "app/cli/output.h"
#include "app/cli/results.h"

static struct {
  char *output;
  char *size;
  char *backend;
  char *material;
  char *object;
  gboolean flat;
  char *maps;
  char **packs;
  char *format;
  char *normal_y;
  char *samples;
  char *padding;
  gboolean new_layout;
  char *threads;
} options;

static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, N_ ("The folder to write in"),
    N_ ("DIR") },
  { "size", 0, 0, G_OPTION_ARG_FILENAME, &options.size,
    N_ ("The side of the textures in pixels, or WxH (2048)"), "N" },
  { "backend", 0, 0, G_OPTION_ARG_FILENAME, &options.backend,
    N_ ("What evaluates the materials (cpu)"), "cpu|gl" },
  { "material", 0, 0, G_OPTION_ARG_FILENAME, &options.material, N_ ("Bake this material alone"),
    N_ ("NAME") },
  { "object", 0, 0, G_OPTION_ARG_FILENAME, &options.object,
    N_ ("Bake this object alone, counted from 1"), "N" },
  { "flat", 0, 0, G_OPTION_ARG_NONE, &options.flat,
    N_ ("Bake on a flat square of one metre, and not on the objects"), NULL },
  { "maps", 0, 0, G_OPTION_ARG_FILENAME, &options.maps,
    N_ ("Some of color, opacity, roughness, metal, normal, height, emission, occlusion and mask "
        "(all of these), smoothness and mask:DECAL"),
    N_ ("MAP,…") },
  { "pack", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.packs,
    N_ ("Put maps in the channels of one texture, such as orm=occlusion,roughness,metal"),
    N_ ("NAME=MAP,…") },
  { "format", 0, 0, G_OPTION_ARG_FILENAME, &options.format,
    N_ ("8-bit PNG, 16-bit PNG or floats (png)"), "png|png16|exr" },
  { "normal-y", 0, 0, G_OPTION_ARG_FILENAME, &options.normal_y,
    N_ ("Green points up for OpenGL and glTF, or down for DirectX (up)"), "up|down" },
  { "samples", 0, 0, G_OPTION_ARG_FILENAME, &options.samples, N_ ("Samples for each texel (4)"),
    "N" },
  { "padding", 0, 0, G_OPTION_ARG_FILENAME, &options.padding,
    N_ ("Texels to add around each island (1/256 of the size)"), "N" },
  { "new-layout", 0, 0, G_OPTION_ARG_NONE, &options.new_layout,
    N_ ("Give meshes a new uv layout, and write them beside the textures"), NULL },
  { "threads", 0, 0, G_OPTION_ARG_FILENAME, &options.threads,
    N_ ("How many cores to use (all of them)"), "N" },
  G_OPTION_ENTRY_NULL,
};

static gboolean
parse_grid (InlayBakeGrid *grid)
{
  g_auto (GStrv) sides = options.size != NULL ? g_strsplit_set (options.size, "xX", 2) : NULL;
  const char *first = sides == NULL ? NULL : sides[0] != NULL ? sides[0] : "";
  const char *second = first != NULL && sides[0] != NULL && sides[1] != NULL ? sides[1] : first;
  guint width = INLAY_DEFAULT_BAKE_SIZE, height = width;

  if (!cli_parse_count ("--size", first, 1, INLAY_MAX_BAKE_SIZE, &width) ||
      !cli_parse_count ("--size", second, 1, INLAY_MAX_BAKE_SIZE, &height))
    return FALSE;
  *grid = inlay_bake_grid_for_size (MAX (width, height));
  grid->width = width;
  grid->height = height;
  return cli_parse_count ("--samples", options.samples, 1, INLAY_MAX_BAKE_SAMPLES,
                          &grid->samples) &&
         cli_parse_count ("--padding", options.padding, 0, INLAY_MAX_BAKE_PADDING, &grid->padding);
}

static gboolean
parse_textures (char *const *texts, gboolean packed, GArray *textures)
{
  for (guint i = 0; texts != NULL && texts[i] != NULL; i++) {
    g_autoptr (GError) error = NULL;
    InlayBakeTexture texture;

    if ((strchr (texts[i], '=') != NULL) != packed && !g_str_has_prefix (texts[i], "mask:")) {
      cli_fail (CLI_MISUSE, _ ("Write --maps MAP,… or --pack NAME=MAP,…, and not “%s”"), texts[i]);
      return FALSE;
    }
    if (!inlay_bake_texture_parse (&texture, g_strstrip (texts[i]), &error)) {
      cli_fail (CLI_MISUSE, "%s", error->message);
      return FALSE;
    }
    g_array_append_val (textures, texture);
  }
  return TRUE;
}

static gboolean
parse_job (InlayBakeJob *job, GArray *textures)
{
  static const char *const types[] = {
    [INLAY_IMAGE_PNG_8] = "png", [INLAY_IMAGE_PNG_16] = "png16", [INLAY_IMAGE_EXR] = "exr", NULL
  };
  static const char *const directions[] = { "up", "down", NULL };
  g_auto (GStrv) maps = options.maps != NULL ? g_strsplit (options.maps, ",", -1) : NULL;
  guint object = 0, direction = 0;
  const gboolean parsed =
      cli_parse_backend (options.backend, &job->options.backend) && parse_grid (&job->grid) &&
      cli_parse_count ("--object", options.object, 1, G_MAXINT, &object) &&
      cli_parse_count ("--threads", options.threads, 0, CLI_MAX_THREADS, &job->options.threads) &&
      cli_parse_choice ("--format", options.format, types, &job->type) &&
      cli_parse_choice ("--normal-y", options.normal_y, directions, &direction) &&
      parse_textures (maps, FALSE, textures) && parse_textures (options.packs, TRUE, textures);

  job->casting.object = object > 0 ? object - 1 : INLAY_EVERY_OBJECT;
  job->flips_normal_y = direction == 1;
  job->textures = (const InlayBakeTexture *) textures->data;
  job->n_textures = textures->len;
  return parsed;
}

static CliStatus
bake (const CliInput *input, InlayBakeJob job)
{
  g_auto (CliJob) work = cli_job_start ();

  job.document = input->document;
  job.assets = input->assets;
  job.outputs = work.outputs;
  job.losses = work.losses;
  job.options.cancellable = work.cancellable;
  job.options.progress = cli_progress_show;
  job.options.user_data = _ ("Baking…");
  inlay_bake (&job, &work.error);

  const CliStatus status = cli_job_finish (&work, input);

  for (guint i = 0; i < work.losses->len && status == CLI_SUCCESS; i++) {
    const InlayLoss *loss = work.losses->pdata[i];
    g_autofree char *text = inlay_loss_describe (loss);

    cli_print_line (stderr, "%s: %s: %s", input->path,
                    loss->kind == INLAY_LOSS_BAKED ? _ ("note") : _ ("warning"), text);
  }
  return status;
}

static CliStatus
run (const char *const *operands)
{
  g_auto (CliInput) input = { 0 };
  g_autoptr (GArray) textures = g_array_new (FALSE, FALSE, sizeof (InlayBakeTexture));
  InlayBakeJob job = { .folder = options.output,
                       .casting.on_patch = options.flat,
                       .new_layout = options.new_layout };
  CliStatus status;

  if (!parse_job (&job, textures))
    return CLI_MISUSE;
  if (options.output == NULL)
    return cli_fail (CLI_MISUSE, "%s", _ ("Say which folder to write in, with -o DIR"));
  if (options.flat && (options.object != NULL || options.new_layout))
    return cli_fail (CLI_MISUSE, "%s", _ ("--flat goes with neither --object nor --new-layout"));

  status =
      cli_input_open_at_material (&input, operands[0], options.material, &job.casting.material);
  return status != CLI_SUCCESS ? status : bake (&input, job);
}

const CliCommand cli_bake_command = {
  .name = "bake",
  .synopsis = N_ ("FILE -o DIR"),
  .summary = N_ ("Bake a document’s materials to textures"),
  .options = entries,
  .reads_documents = TRUE,
  .output = &options.output,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
