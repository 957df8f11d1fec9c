/* Real files from many exporters. */
#include "tests/core/assets/mesh/mesh-checks.h"

/* Each image that a look names is found, unless the list of missing ones names it. */
static void
check_file (const char *path, const char *missing)
{
  g_autoptr (InlayMesh) mesh = NULL;

  g_test_message ("%s", path);
  if (g_str_has_suffix (path, "/initFrom.dae") || g_str_has_suffix (path, "/library_effects.dae")) {
    assert_refused (path, "no triangles");
    return;
  }

  mesh = mesh_load (path, NULL);
  for (guint i = 0; i < mesh->n_parts; i++) {
    const InlayLook *look = &mesh->parts[i].look;

    g_assert_true (look->opacity > 0.25 || look->masked_opacity == 1 || strstr (path, "alpha0"));
    for (guint j = 0; j < G_N_ELEMENTS (look->images); j++) {
      if (look->images[j] != NULL && !g_file_test (look->images[j], G_FILE_TEST_EXISTS))
        g_assert_nonnull (strstr (missing, strrchr (look->images[j], '/') + 1));
    }
  }
}

static guint
check_folder (const char *folder, const char *missing)
{
  g_autoptr (GDir) directory = g_dir_open (folder, 0, NULL);
  const char *name;
  guint n_files = 0;

  while (directory != NULL && (name = g_dir_read_name (directory)) != NULL) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    if (g_regex_match_simple ("\\.(obj|glb|dae)$", name, G_REGEX_CASELESS, 0)) {
      check_file (path, missing);
      n_files++;
    }
    n_files += check_folder (path, missing);
  }
  return n_files;
}

static void
test_every_file (void)
{
  g_autofree char *root = test_sample_path (".");
  g_autofree char *list = test_sample_path ("missing-textures.tsv");
  g_autofree char *missing = NULL;

  if (root == NULL)
    return;
  g_assert_true (g_file_get_contents (list, &missing, NULL, NULL));
  g_assert_cmpuint (check_folder (root, missing), >=, 48);
}

/* The values are those of collada.tsv. */
static void
test_opacity (void)
{
  static const struct {
    const char *file, *part;
    float opacity;
  } cases[] = {
    { "collada/assimp/teapots.DAE", "_08___Default", 0.8f },
    { "collada/assimp/teapots.DAE", "_07___Default", 1 },
    { "collada/aws/floor/meshes/aws_FloorB_01_collision.DAE", "Material #25", 0.3f },
    { "collada/derived/saucepan_utf16le.dae", "Translucent_Glass_BluenoCulling", 0.5f },
    { "collada/gazebo/cordless_drill/meshes/cordless_drill.dae", "material0", 1 },
    { "collada/cts-1.4/skin_4_influence/skin_4_influence.dae", "lambert1", 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = test_sample_path (cases[i].file);
    g_autoptr (InlayMesh) mesh = path != NULL ? mesh_load (path, NULL) : NULL;

    if (mesh == NULL)
      return;
    g_assert_cmpfloat_with_epsilon (mesh_part (mesh, cases[i].part)->look.opacity, cases[i].opacity,
                                    1e-6);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/mesh-samples/every-file", test_every_file);
  g_test_add_func ("/mesh-samples/opacity", test_opacity);
  return g_test_run ();
}
