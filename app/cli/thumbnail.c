/* inlay thumbnail */
#include <glib/gi18n.h>

#include "app/cli/results.h"
#include "app/cli/variants.h"
#include "core/graph/commands.h"

#define DEFAULT_SIZE 256
#define MAX_SIZE 4096
#define SAMPLES 48
/* A file manager asks for a whole folder's thumbnails, one after another. */
#define MAX_SECONDS 2

static char *size_word;

static const GOptionEntry entries[] = {
  { "size", 0, 0, G_OPTION_ARG_FILENAME, &size_word, N_ ("Width and height in pixels (256)"), "N" },
  G_OPTION_ENTRY_NULL,
};

/* Some file managers let a thumbnailer see the document alone, and so none of its meshes. Then the
 * studio's ball wears the material. */
static InlayScene *
make_scene (const CliInput *input, GError **error)
{
  g_autoptr (InlayScene) scene =
      inlay_scene_new (input->document, input->assets, INLAY_COMPILE_FINAL, error);
  const InlayNode *material = inlay_document_get_first_material (input->document);

  if (scene == NULL || scene->n_objects > 0 || material == NULL)
    return g_steal_pointer (&scene);

  const InlayValue name = inlay_value_string (inlay_node_get_name (material));

  for (const char *const *key = (const char *[]){ "objects", "camera", "lights", NULL };
       *key != NULL; key++)
    inlay_document_set_scene_value (input->document, *key,
                                    (InlayValue){ .kind = INLAY_VALUE_UNSET });
  inlay_document_set_scene_value (input->document, "objects/0/material", name);
  return inlay_scene_new (input->document, input->assets, INLAY_COMPILE_FINAL, error);
}

static CliStatus
draw (const CliInput *input, guint size, const char *path)
{
  const InlayRenderOptions options = { .max_seconds = MAX_SECONDS };
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayScene) scene = make_scene (input, &error);

  if (scene == NULL)
    return cli_input_fail (input, error);

  InlayShot shot = inlay_render_default_shot (scene, INLAY_BACKEND_CPU, size, size);

  shot.samples = SAMPLES;

  g_autoptr (InlayPicture) picture = inlay_render (scene, &shot, &options, &error);

  if (picture == NULL)
    return cli_input_fail (input, error);
  return inlay_picture_save (picture, path, &error) ? CLI_SUCCESS
                                                    : cli_fail (CLI_MISUSE, "%s", error->message);
}

static CliStatus
run (const char *const *operands)
{
  g_auto (CliInput) input = { 0 };
  g_autoptr (InlayOutputs) outputs = cli_outputs_new ();
  guint size = DEFAULT_SIZE;
  CliStatus status;

  if (!cli_parse_count ("--size", size_word, 1, MAX_SIZE, &size))
    return CLI_MISUSE;
  status = cli_input_read (&input, operands[0]);
  if (status != CLI_SUCCESS)
    return status;
  if (input.document == NULL)
    return cli_input_require_valid (&input);

  /* Whatever the checks find, the rest of the document still tells one file from another. */
  status = cli_input_check (&input);
  inlay_outputs_protect_document (outputs, input.document);
  if (status == CLI_SUCCESS)
    status = cli_check_output (outputs, operands[1]);
  return status != CLI_SUCCESS ? status : draw (&input, size, operands[1]);
}

const CliCommand cli_thumbnail_command = {
  .name = "thumbnail",
  .synopsis = N_ ("FILE OUT"),
  .summary = N_ ("Draw a quick, small picture of a document, for a file manager"),
  .options = entries,
  .takes_set_alone = TRUE,
  .min_operands = 2,
  .max_operands = 2,
  .run = run,
};
