/* inlay probe */
#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#include "app/cli/input.h"
#include "app/cli/output.h"
#include "app/cli/variants.h"
#include "core/detail/detail.h"
#include "core/graph/suggestion.h"

/* A place on the flat patch, or near the scene. */
typedef struct {
  gboolean in_scene;
  float coordinates[3];
} Place;

static struct {
  char *material;
  char *node;
  char *backend;
  /* Of Place, in the order given. */
  GArray *places;
} options;

/* Reads exactly @n_numbers finite numbers, with commas between them. */
static gboolean
parse_numbers (const char *text, float *numbers, guint n_numbers)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);

  if (g_strv_length (parts) != n_numbers)
    return FALSE;
  for (guint i = 0; i < n_numbers; i++) {
    char *end;
    double number = g_ascii_strtod (g_strstrip (parts[i]), &end);

    if (end == parts[i] || *end != '\0' || !(fabs (number) <= FLT_MAX))
      return FALSE;
    numbers[i] = number;
  }
  return TRUE;
}

static gboolean
add_place (const char *option, const char *text, gpointer data, GError **error)
{
  Place place = { .in_scene = g_str_equal (option, "--at") };

  if (!parse_numbers (text, place.coordinates, place.in_scene ? 3 : 2)) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("%s takes numbers such as %s, not “%s”"), option,
                 place.in_scene ? "0,-0.5,1" : "0.25,0.5", text);
    return FALSE;
  }
  if (options.places == NULL)
    options.places = g_array_new (FALSE, FALSE, sizeof (Place));
  g_array_append_val (options.places, place);
  return TRUE;
}

static const GOptionEntry entries[] = {
  { "uv", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, add_place,
    N_ ("Probe (U, V, 0) on a flat patch; may be repeated"), "U,V" },
  { "at", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, add_place,
    N_ ("Probe the scene’s nearest surface; may be repeated"), "X,Y,Z" },
  { "material", 0, 0, G_OPTION_ARG_FILENAME, &options.material,
    N_ ("The material to probe (the first, or the surface’s own)"), N_ ("NAME") },
  { "node", 0, 0, G_OPTION_ARG_FILENAME, &options.node,
    N_ ("Probe a node’s output in place of a material"), N_ ("NAME[.OUTPUT]") },
  { "backend", 0, 0, G_OPTION_ARG_FILENAME, &options.backend, N_ ("What evaluates it (cpu)"),
    "cpu|gl" },
  G_OPTION_ENTRY_NULL,
};

typedef struct {
  CliInput input;
  InlayBackend backend;
  /* The material, or the node and output. NULL if each surface's own material is probed. */
  const InlayNode *node;
  guint output;
  InlayProgram *program;
  /* NULL unless a place is in it. */
  InlayScene *scene;
  /* From a mesh to the program for it, where that follows its mesh. */
  GHashTable *fitted;
} Probe;

static void
probe_clear (Probe *self)
{
  g_clear_pointer (&self->program, inlay_program_unref);
  g_clear_pointer (&self->scene, inlay_scene_unref);
  g_clear_pointer (&self->fitted, g_hash_table_unref);
  cli_input_clear (&self->input);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Probe, probe_clear)

static gboolean
has_place (gboolean in_scene)
{
  for (guint i = 0; i < options.places->len; i++) {
    if (g_array_index (options.places, Place, i).in_scene == in_scene)
      return TRUE;
  }
  return FALSE;
}

static CliStatus
fail_no_node (const Probe *self, const char *name)
{
  g_autofree char *suggestion = cli_input_suggest_node (&self->input, name, FALSE);

  return cli_fail (CLI_MISUSE, _ ("%s: There is no node “%s”. %s"), self->input.path, name,
                   suggestion);
}

static CliStatus
fail_no_output (const Probe *self, const char *name)
{
  const InlayNodeType *type = inlay_node_get_node_type (self->node);
  g_autofree const char **names = g_new0 (const char *, type->n_outputs + 1);
  g_autofree char *suggestion = NULL;

  for (guint i = 0; i < type->n_outputs; i++)
    names[i] = type->outputs[i].name;
  suggestion = inlay_suggest (name, names);
  return cli_fail (CLI_MISUSE, _ ("%s: The node “%s” has no output “%s”. %s"), self->input.path,
                   inlay_node_get_name (self->node), name, suggestion);
}

static CliStatus
find_output (Probe *self, const char *reference)
{
  const char *dot = strrchr (reference, '.');
  g_autofree char *name = dot != NULL ? g_strndup (reference, dot - reference) : NULL;
  int output;

  self->node = inlay_document_find_node (self->input.document, reference);
  if (self->node != NULL)
    return CLI_SUCCESS;
  if (name != NULL)
    self->node = inlay_document_find_node (self->input.document, name);
  if (self->node == NULL)
    return fail_no_node (self, name != NULL ? name : reference);

  output = inlay_node_type_find_output (inlay_node_get_node_type (self->node), dot + 1);
  if (output < 0)
    return fail_no_output (self, dot + 1);
  self->output = output;
  return CLI_SUCCESS;
}

static CliStatus
find_subject (Probe *self)
{
  CliStatus status = CLI_SUCCESS;

  if (options.material != NULL || (options.node == NULL && has_place (FALSE)))
    status = cli_input_find_material (&self->input, options.material, &self->node);
  if (status == CLI_SUCCESS && options.node != NULL)
    status = find_output (self, options.node);
  return status;
}

static gboolean
compile (Probe *self, GError **error)
{
  const InlayDocument *document = self->input.document;
  InlayAssets *assets = self->input.assets;

  if (self->node != NULL) {
    self->program =
        inlay_node_is_material (self->node)
            ? inlay_compile_material (document, self->node, assets, INLAY_COMPILE_FINAL, error)
            : inlay_compile_output (document, self->node, self->output, assets, INLAY_COMPILE_FINAL,
                                    error);
    if (self->program == NULL)
      return FALSE;
  }
  if (!has_place (TRUE))
    return TRUE;

  g_autoptr (InlayScene) scene = inlay_scene_new (document, assets, INLAY_COMPILE_FINAL, error);

  self->scene = scene != NULL ? inlay_detail_for_probe (scene, self->program) : NULL;
  self->fitted = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) inlay_program_unref);
  return self->scene != NULL;
}

static InlayProgram *
fit_program (const Probe *self, InlayMesh *mesh, GError **error)
{
  if (!self->program->follows_mesh)
    return self->program;

  InlayProgram *program = g_hash_table_lookup (self->fitted, mesh);

  if (program != NULL)
    return program;
  program = inlay_compile_on_mesh (self->input.document, self->node, self->output, mesh,
                                   self->input.assets, INLAY_COMPILE_FINAL, error);
  if (program != NULL)
    g_hash_table_insert (self->fitted, mesh, program);
  return program;
}

/* Returns the program to run at @place, or NULL. */
static InlayProgram *
locate (const Probe *self, const Place *place, InlayProbePoint *point, GError **error)
{
  guint material;

  if (!place->in_scene) {
    *point = inlay_probe_point_on_patch (place->coordinates[0], place->coordinates[1]);
    return self->program;
  }

  const InlayObject *object =
      inlay_probe_point_on_nearest (self->scene, place->coordinates, point, &material);

  if (object == NULL) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("The scene has no surface to probe"));
    return NULL;
  }
  if (options.material != NULL || options.node != NULL)
    return fit_program (self, object->mesh, error);
  return self->scene->materials[material].program;
}

/* Evaluates all the points that share the program of the first, and marks them as done. Each call
 * of a back end may compile a shader, so there is one for each program, not for each point. */
static gboolean
evaluate_alike (const Probe *self, InlayProgram **programs, const InlayProbePoint *points,
                guint n_points, InlayProbeResult *results, GError **error)
{
  InlayProgram *program = programs[0];
  g_autofree InlayProbePoint *batch = g_new (InlayProbePoint, n_points);
  g_autofree InlayProbeResult *batch_results = g_new (InlayProbeResult, n_points);
  guint n_batched = 0;

  for (guint i = 0; i < n_points; i++) {
    if (programs[i] == program)
      batch[n_batched++] = points[i];
  }
  if (!inlay_probe (program, self->backend, batch, n_batched, batch_results, error))
    return FALSE;
  for (guint i = 0, next = 0; i < n_points; i++) {
    if (programs[i] == program) {
      results[i] = batch_results[next++];
      programs[i] = NULL;
    }
  }
  return TRUE;
}

static gboolean
evaluate (const Probe *self, InlayProbeResult *results, GError **error)
{
  guint n = options.places->len;
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, n);
  g_autofree InlayProgram **programs = g_new (InlayProgram *, n);

  for (guint i = 0; i < n; i++) {
    programs[i] = locate (self, &g_array_index (options.places, Place, i), &points[i], error);
    if (programs[i] == NULL)
      return FALSE;
  }
  for (guint i = 0; i < n; i++) {
    if (programs[i] != NULL &&
        !evaluate_alike (self, programs + i, points + i, n - i, results + i, error))
      return FALSE;
  }
  return TRUE;
}

static json_object *
material_to_json (const InlayProbeResult *result)
{
  json_object *json = json_object_new_object ();

  json_object_object_add (json, "emission", cli_json_floats (result->emission, 3));
  json_object_object_add (json, "albedo", cli_json_floats (result->albedo, 3));
  json_object_object_add (json, "opacity", cli_json_floats (result->opacity, 3));
  json_object_object_add (json, "through", cli_json_floats (result->through, 3));
  json_object_object_add (json, "normal", cli_json_floats (result->normal, 3));
  json_object_object_add (json, "height", inlay_json_new_float (result->height));
  return json;
}

static json_object *
output_to_json (InlayDataType type, const InlayProbeResult *result)
{
  switch (type) {
  case INLAY_DATA_FLOAT:
  case INLAY_DATA_SHAPE:
    return cli_json_floats (result->emission, 1);
  case INLAY_DATA_VECTOR2:
  case INLAY_DATA_SPACE:
    return cli_json_floats (result->emission, 2);
  case INLAY_DATA_VECTOR:
  case INLAY_DATA_COLOR:
    return cli_json_floats (result->emission, 3);
  default:
    return material_to_json (result);
  }
}

static void
print_results (const Probe *self, const InlayProbeResult *results)
{
  gboolean is_output = self->node != NULL && !inlay_node_is_material (self->node);
  InlayDataType type =
      is_output ? inlay_document_get_output_type (self->input.document, self->node, self->output)
                : INLAY_DATA_REFLECTANCE;

  for (guint i = 0; i < options.places->len; i++) {
    json_object *value = output_to_json (type, &results[i]);
    json_object *line = options.node != NULL ? json_object_new_object () : value;

    if (options.node != NULL)
      json_object_object_add (line, "value", value);
    if (cli_variants_get_row () > 0)
      json_object_object_add (line, "row", json_object_new_int64 (cli_variants_get_row ()));
    cli_print_json (line, FALSE);
  }
}

static CliStatus
run (const char *const *operands)
{
  g_auto (Probe) probe = { .backend = INLAY_BACKEND_CPU };
  g_autofree InlayProbeResult *results = NULL;
  g_autoptr (GError) error = NULL;
  CliStatus status;

  if (!cli_parse_backend (options.backend, &probe.backend))
    return CLI_MISUSE;
  if (options.places == NULL)
    return cli_fail (CLI_MISUSE, "%s", _ ("Say where to probe, with --uv U,V or --at X,Y,Z"));
  status = cli_input_open (&probe.input, operands[0]);
  if (status == CLI_SUCCESS)
    status = find_subject (&probe);
  if (status != CLI_SUCCESS)
    return status;

  results = g_new (InlayProbeResult, options.places->len);
  if (!compile (&probe, &error) || !evaluate (&probe, results, &error))
    return cli_input_fail (&probe.input, error);
  print_results (&probe, results);
  return CLI_SUCCESS;
}

const CliCommand cli_probe_command = {
  .name = "probe",
  .synopsis = N_ ("FILE --uv U,V"),
  .summary = N_ ("Print a material’s or a node’s values at given points, as JSON"),
  .options = entries,
  .reads_documents = TRUE,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
