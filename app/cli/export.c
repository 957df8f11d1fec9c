/* inlay export */
#include <glib/gi18n.h>

#include "app/cli/job.h"
#include "app/cli/results.h"
#include "core/format/interchange.h"

static struct {
  char *output;
  char *material;
  char *size;
  char *backend;
  gboolean new_layout;
  gboolean embedded;
} options;

static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
    N_ ("The file to write: .mtlx, .glb, .dae or .glsl"), N_ ("OUT") },
  { "material", 0, 0, G_OPTION_ARG_FILENAME, &options.material, N_ ("Export this material alone"),
    N_ ("NAME") },
  { "size", 0, 0, G_OPTION_ARG_FILENAME, &options.size,
    N_ ("The side of baked textures, in pixels"), "N" },
  { "backend", 0, 0, G_OPTION_ARG_FILENAME, &options.backend, N_ ("What bakes them (cpu)"),
    "cpu|gl" },
  { "new-layout", 0, 0, G_OPTION_ARG_NONE, &options.new_layout,
    N_ ("Give meshes a new uv layout, even where their own would do"), NULL },
  { "es", 0, 0, G_OPTION_ARG_NONE, &options.embedded, N_ ("Write GLSL 300 es, and not 330 core"),
    NULL },
  G_OPTION_ENTRY_NULL,
};

static CliStatus
write_export (const CliInput *input, InlayExportJob job)
{
  g_auto (CliJob) work = cli_job_start ();

  job.document = input->document;
  job.assets = input->assets;
  job.outputs = work.outputs;
  job.losses = work.losses;
  job.cancellable = work.cancellable;
  job.progress = cli_progress_show;
  job.user_data = _ ("Exporting…");
  inlay_export (&job, &work.error);

  const CliStatus status = cli_job_finish (&work, input);

  if (status == CLI_SUCCESS)
    cli_job_print_losses (&work, job.path);
  return status;
}

static CliStatus
run (const char *const *operands)
{
  g_auto (CliInput) input = { 0 };
  InlayExportJob job = { .path = options.output,
                         .new_layout = options.new_layout,
                         .embedded = options.embedded };
  CliStatus status;

  if (!cli_parse_backend (options.backend, &job.backend) ||
      !cli_parse_count ("--size", options.size, 1, INLAY_MAX_PICTURE_SIZE, &job.texture_size))
    return CLI_MISUSE;
  if (options.output == NULL)
    return cli_fail (CLI_MISUSE, "%s", _ ("Say where to write, such as with -o OUT.glb"));

  status = cli_input_open_at_material (&input, operands[0], options.material, &job.material);
  return status != CLI_SUCCESS ? status : write_export (&input, job);
}

const CliCommand cli_export_command = {
  .name = "export",
  .synopsis = N_ ("FILE -o OUT"),
  .summary = N_ ("Write a document as MaterialX, glTF, COLLADA or GLSL"),
  .options = entries,
  .reads_documents = TRUE,
  .output = &options.output,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
