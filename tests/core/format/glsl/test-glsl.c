#include <math.h>

#include "core/detail/detail.h"
#include "core/format/interchange.h"
#include "tests/core/format/glsl/engine.h"
#include "tests/support/shading.h"

#define SIZE 48

#define SCENE(object, light)                                                                       \
  "'scene': {'objects': [" object "], 'background': [0, 0, 0, 0], 'lights': [" light "],"          \
  "  'environment': {'file': 'red.png'}, 'camera': {'position': [1.5, 1, 3.4], 'fov': 40}}"
#define SUN "{'type': 'sun', 'direction': [0.3, 0.5, 1], 'intensity': 2}"

typedef struct {
  char *folder;
  json_object *description;
  GPtrArray *losses;
} Export;

static void
export_clear (Export *self)
{
  g_free (self->folder);
  json_object_put (self->description);
  g_ptr_array_unref (self->losses);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Export, export_clear)

static void
write_images (void)
{
  float red[20][12][4], blue[5][7][4];

  for (guint y = 0; y < 20; y++)
    for (guint x = 0; x < 12; x++) {
      const float alpha = x + y < 4 ? 0.25f : 1;

      memcpy (red[y][x], (float[]){ alpha, alpha * x / 12, alpha * y / 20, alpha }, 16);
      memcpy (blue[y % 5][x % 7], (float[]){ 0.1f, (x + y) % 2, 1.5f, 1 }, 16);
    }
  test_write_image ("red.png", 12, 20, (const float *) red);
  test_write_image ("blue.exr", 7, 5, (const float *) blue);
}

static Export
export_as (const InlayDocument *document, const char *material, gboolean embedded)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayOutputs) outputs = inlay_outputs_new ();
  g_autofree char *path = test_scratch_path ("out/it.glsl");
  g_autofree char *json = test_scratch_path ("out/it.json");
  const InlayExportJob job = {
    .document = document,
    .assets = test_get_assets (document),
    .path = path,
    .outputs = outputs,
    .losses = inlay_losses_new (),
    .embedded = embedded,
    .material = material != NULL ? inlay_document_find_node (document, material) : NULL,
  };

  if (inlay_export (&job, &error))
    inlay_outputs_commit (outputs, &error);
  g_assert_no_error (error);
  return (Export){ g_path_get_dirname (path), json_object_from_file (json), job.losses };
}

static void
validate (const Export *export, const char *arguments)
{
  g_autofree char *command = g_strconcat ("glslangValidator ", arguments, NULL);
  g_auto (GStrv) argv = g_strsplit (command, " ", -1);
  g_autofree char *output = NULL;
  int status;

  g_assert_true (g_spawn_sync (export->folder, argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                               NULL, &status, NULL));
  g_assert_cmpstr (status == 0 ? NULL : output, ==, NULL);
}

static InlayPicture *
preview (const InlayDocument *document)
{
  g_autoptr (InlayScene) plain =
      inlay_scene_new (document, test_get_assets (document), INLAY_COMPILE_EDITABLE, NULL);
  g_autoptr (InlayScene) scene = inlay_detail_draft (plain, NULL);
  InlayShot shot = inlay_render_default_shot (scene, INLAY_BACKEND_GL, SIZE, SIZE);

  shot.samples = 1;
  return inlay_render (scene, &shot, &(InlayRenderOptions){ .backend = INLAY_BACKEND_GL }, NULL);
}

/* All but a few pixels on edges agree within 1/255. */
static void
assert_draws (const Export *export, const InlayPicture *expected)
{
  g_autofree float *pixels = test_engine_draw (export->description, export->folder, SIZE);
  guint covered = 0, different = 0;

  for (guint i = 0; i < 4 * SIZE * SIZE; i += 4) {
    float most = fabsf (CLAMP (pixels[i + 3], 0, 1) - expected->pixels[i + 3]);

    for (guint j = i; j < i + 3; j++)
      most = fmaxf (most, fabsf (pixels[j] - expected->pixels[j]));
    covered += expected->pixels[i + 3] > 0;
    different += !(most < 1 / 255.0f) || isnan (pixels[i]);
  }
  g_test_message ("%u of %u pixels differ", different, covered);
  g_assert_cmpuint (covered, >, SIZE * SIZE / 5);
  g_assert_cmpuint (different, <=, covered / 100);
}

static json_object *
find_uniform (const Export *export, const char *parameter)
{
  json_object *uniforms = json_object_object_get (export->description, "uniforms");

  for (gsize i = 0; i < json_object_array_length (uniforms); i++) {
    json_object *uniform = json_object_array_get_idx (uniforms, i);

    if (g_strcmp0 (json_object_get_string (json_object_object_get (uniform, "parameter")),
                   parameter) == 0)
      return uniform;
  }
  return NULL;
}

static gboolean
shader_holds (const char *part)
{
  g_autofree char *path = test_scratch_path ("out/it.frag");
  g_autofree char *source = NULL;

  g_assert_true (g_file_get_contents (path, &source, NULL, NULL));
  return strstr (source, part) != NULL;
}

/* The shaders are exported at one value of a parameter, and drawn at another. It feeds a number,
 * and a colour inside a group. */
static void
test_decals (void)
{
  write_images ();

  g_autoptr (InlayDocument) document = test_document (
      "'parameters': {'wear': {'type': 'float', 'value': 0.9}},"
      "'groups': {'dyed': {'inputs': [{'name': 'color', 'type': 'color'}],"
      "  'nodes': {'x': {'type': 'pbr', 'inputs': {'color': {'input': 'color'}}}},"
      "  'outputs': [{'name': 'x', 'type': 'reflectance', 'value': {'from': 'x'}}]}},"
      "'nodes': {'paint': {'type': 'pbr', 'inputs': {'color': '#3f6cbc', 'roughness': "
      "{'parameter': 'wear'}}},"
      "  'paper': {'type': 'matte'},"
      "  'card': {'type': 'dyed', 'inputs': {'color': {'parameter': 'wear'}}},"
      "  'red': {'type': 'image', 'inputs': {'file': 'red.png'}},"
      "  'blue': {'type': 'image', 'inputs': {'file': 'blue.exr'}},"
      "  'left': {'type': 'planar_space', 'inputs': {'origin': [0, 0, 1], 'size': [0.5, 0.4]}},"
      "  'right': {'type': 'planar_space', 'inputs': {'origin': [0.4, 0.3, 1]}},"
      "  'film': {'type': 'decal', 'inputs': {'selector': 0.5,"
      "    'base_reflectance': {'from': 'paint'}, 'decal_reflectance': {'from': 'card'}}},"
      "  'one': {'type': 'decal', 'inputs': {'selector': {'from': 'blue.alpha'},"
      "    'decal_texture_space': {'from': 'right'}, 'decal_color': {'from': 'blue'},"
      "    'base_reflectance': {'from': 'film'}, 'decal_reflectance': {'from': 'paper'}}},"
      "  'two': {'type': 'decal', 'inputs': {'selector': {'from': 'red.alpha'},"
      "    'decal_texture_space': {'from': 'left'}, 'decal_color': {'from': 'red'},"
      "    'base_reflectance': {'from': 'one'}, 'decal_reflectance': {'from': 'paper'}}},"
      "  'ball': {'type': 'material', 'inputs': {'reflectance': {'from': 'two'}}}}," SCENE (
          "{'mesh': 'sphere', 'rotation': [10, 20, 0], 'scale': [1, 1.1, 0.9]}",
          SUN ", {'type': 'spot', 'position': [2, 1, 3], 'intensity': 9}"));
  g_autoptr (InlayDocument) changed = inlay_document_copy (document);

  g_assert_true (inlay_document_assign_parameter (changed, "wear=0.5", NULL));

  g_autoptr (InlayPicture) expected = preview (changed);

  for (int embedded = 0; embedded < 2; embedded++) {
    g_auto (Export) export = export_as (document, NULL, embedded);

    validate (&export, "-l it.vert it.frag");
    g_assert_true (shader_holds ("/* pbr \"paint\" */"));
    json_object_object_add (find_uniform (&export, "wear"), "value", json_tokener_parse ("[0.5]"));
    assert_draws (&export, expected);
  }
}

/* A masked solid marks the stencil, a glow is added on the mark, and a tinted film lies over all.
 */
static void
test_passes (void)
{
  write_images ();

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'at': {'type': 'coordinates'}, 'paper': {'type': 'matte'},"
      "  'holes': {'type': 'transparency', 'inputs': {'alpha': {'from': 'at.y'}}},"
      "  'masked': {'type': 'transparency_state', 'inputs': {'mode': 'masked', 'threshold': 0.1}},"
      "  'mark': {'type': 'stencil_state', 'inputs': {'state': {'from': 'masked'}, 'reference': 3,"
      "    'on_pass': 'replace'}},"
      "  'marked': {'type': 'stencil_state', 'inputs': {'function': 'equal', 'reference': 3}},"
      "  'adds': {'type': 'blend_state', 'inputs': {'state': {'from': 'marked'}, 'mode': "
      "'additive'}},"
      "  'glow': {'type': 'pass', 'inputs': {'color': [0.2, 0, 0.1], 'transparency': 1, 'state': "
      "{'from': 'adds'}}},"
      "  'amber': {'type': 'transparency', 'inputs': {'alpha': 0.3, 'filter': [0.9, 0.5, 0.1]}},"
      "  'plain': {'type': 'face_state'},"
      "  'film': {'type': 'pass', 'inputs': {'previous': {'from': 'glow'}, 'color': [0, 0.5, 0],"
      "    'transparency': {'from': 'amber'}, 'state': {'from': 'plain'}}},"
      "  'box': {'type': 'material', 'inputs': {'reflectance': {'from': 'paper'}, 'color': "
      "'#8090a0',"
      "    'transparency': {'from': 'holes'}, 'state': {'from': 'mark'}, 'passes': {'from': "
      "'film'}}}}," SCENE ("{'mesh': 'sphere', 'scale': [-1, 1, 1]}", ""));
  g_autoptr (InlayPicture) expected = preview (document);

  for (int embedded = 0; embedded < 2; embedded++) {
    g_auto (Export) export = export_as (document, NULL, embedded);

    validate (&export, "-l -DPASS=2 -S frag it.glsl");
    assert_draws (&export, expected);
  }
}

static gboolean
reports (const Export *export, const char *words)
{
  for (guint i = 0; i < export->losses->len; i++) {
    g_autofree char *text = inlay_loss_describe (export->losses->pdata[i]);

    if (strstr (text, words) != NULL)
      return TRUE;
  }
  return FALSE;
}

static void
test_sticker (void)
{
  write_images ();

  g_autoptr (InlayDocument) document = test_document (
      "'parameters': {'place': {'type': 'vector', 'value': [0.4, 0.3, 0.9]},"
      "  'ink': {'type': 'color', 'value': [1, 0.2, 0]}},"
      "'nodes': {'spot': {'type': 'sticker_space', 'inputs': {'origin': {'parameter': 'place'}}},"
      "  'label': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 'spot'},"
      "    'decal_color': {'parameter': 'ink'}}},"
      "  'ball': {'type': 'material', 'inputs': {'reflectance': {'from': 'label'}}}}," SCENE (
          "{'mesh': 'sphere'}", ""));
  g_autoptr (InlayPicture) expected = preview (document);
  g_auto (Export) export = export_as (document, NULL, TRUE);

  g_assert_nonnull (find_uniform (&export, "ink"));
  g_assert_null (find_uniform (&export, "place"));
  g_assert_true (reports (&export, "place"));
  g_assert_true (reports (&export, "Stickers"));
  assert_draws (&export, expected);
}

/* Nothing wears this material, and its names would be code if they were not kept as text. */
static void
test_names (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'parameters': {'a */ b': {'type': 'float', 'value': 0.1}, 'a__b': {'type': 'float', "
      "'value': 0.2}},"
      "'nodes': {'a': {'type': 'material'},"
      "  'sum': {'type': 'add', 'inputs': {'a': {'parameter': 'a */ b'}, 'b': {'parameter': "
      "'a__b'}}},"
      "  'é */ #error \\\\': {'type': 'material', 'inputs': {'color': {'from': 'sum'}}}}");
  g_auto (Export) export = export_as (document, "é */ #error \\", FALSE);

  validate (&export, "-S frag it.glsl");
  validate (&export, "-l -DVERTEX -S vert it.glsl");
  g_assert_cmpstr (json_object_get_string (json_object_object_get (export.description, "material")),
                   ==, "é */ #error \\");
  g_assert_true (shader_holds ("parameter_a_b + parameter_a_b1"));
  g_assert_true (shader_holds ("material \"e _ _error _\"."));
  g_assert_false (shader_holds ("fractal_noise"));
  g_assert_false (shader_holds ("image_sample"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/glsl/decals", test_decals);
  g_test_add_func ("/glsl/passes", test_passes);
  g_test_add_func ("/glsl/sticker", test_sticker);
  g_test_add_func ("/glsl/names", test_names);
  return test_run ();
}
