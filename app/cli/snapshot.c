#include "app/cli/snapshot.h"

#include "app/cli/amounts.h"
#include "app/cli/results.h"
#include "app/cli/variants.h"

#define DEFAULT_SIZE 256

gboolean
cli_snapshot_parse (const CliSnapshotWords *words, CliSnapshot *snapshot)
{
  *snapshot = (CliSnapshot){ .width = DEFAULT_SIZE, .height = DEFAULT_SIZE };
  return cli_parse_size (words->size, &snapshot->width, &snapshot->height) &&
         cli_parse_count ("--samples", words->samples, 1, INLAY_MAX_SAMPLES, &snapshot->samples) &&
         cli_parse_backend (words->backend, &snapshot->backend);
}

InlayPicture *
cli_snapshot_take (const CliSnapshot *self, const CliInput *input)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayScene) scene = inlay_scene_new (
      input->document, input->assets, inlay_backend_get_compile_flags (self->backend), &error);
  InlayPicture *picture = NULL;
  guint n_downscaled = 0;
  gboolean reached_layer_limit = FALSE;

  if (scene != NULL) {
    InlayShot shot = inlay_render_default_shot (scene, self->backend, self->width, self->height);

    if (self->samples > 0)
      shot.samples = self->samples;
    picture = inlay_render (scene, &shot,
                            &(InlayRenderOptions){ .backend = self->backend,
                                                   .n_downscaled_images = &n_downscaled,
                                                   .reached_layer_limit = &reached_layer_limit },
                            &error);
  }
  if (picture == NULL)
    cli_input_fail (input, error);
  else
    cli_warn_of_gl_limits (input->path, n_downscaled, reached_layer_limit);
  return picture;
}

CliStatus
cli_snapshot_save (const CliInput *input, const InlayPicture *picture, const char *path)
{
  g_autoptr (InlayOutputs) outputs = cli_outputs_new ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GError) error = NULL;

  inlay_outputs_protect_document (outputs, input->document);
  if (inlay_outputs_make_folder (outputs, folder, &error) &&
      inlay_outputs_check (outputs, path, &error) && inlay_picture_save (picture, path, &error))
    return CLI_SUCCESS;
  return cli_fail (CLI_MISUSE, "%s", error->message);
}
