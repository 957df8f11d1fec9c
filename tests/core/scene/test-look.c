/* A mesh file's own look, evaluated as a renderer would. */
#include "core/assets/mesh/mesh-private.h"
#include "core/render/render.h"
#include "core/scene/look.h"
#include "nodes/nodes.h"
#include "tests/core/assets/mesh/mesh-checks.h"

/* Two texels: solid cyan on the left, and red at an alpha of 0.2 on the right. */
static char *
write_image (void)
{
  static const float pixels[] = { 0, 1, 1, 1, 0.2f, 0, 0, 0.2f };
  g_autoptr (InlayPicture) picture = inlay_picture_new (2, 1);
  char *path = test_scratch_path ("image.png");

  memcpy (picture->pixels, pixels, sizeof pixels);
  g_assert_true (inlay_picture_save (picture, path, NULL));
  return path;
}

#define LEFT 0.25f
#define RIGHT 0.75f

static InlayProbeResult
probe_look (const InlayLook *look, float u)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayProgram) program = inlay_look_compile (look, NULL, inlay_nodes_get_registry (),
                                                         assets, INLAY_COMPILE_FINAL, NULL);
  const InlayProbePoint point = inlay_probe_point_on_patch (u, 0.5f);
  InlayProbeResult result;

  g_assert_true (inlay_probe (program, INLAY_BACKEND_CPU, &point, 1, &result, NULL));
  return result;
}

static void
test_colors (void)
{
  g_autofree char *image = write_image ();
  InlayLook look = INLAY_LOOK_DEFAULT;

  look.emission[0] = look.emission[1] = 3;
  assert_vector (probe_look (&look, LEFT).albedo, 0.5, 0.5, 0.5);
  assert_vector (probe_look (&look, LEFT).emission, 3, 3, 0);

  look.color_image = look.emission_image = image;
  assert_vector (probe_look (&look, LEFT).albedo, 0, 0.5, 0.5);
  assert_vector (probe_look (&look, LEFT).emission, 0, 3, 0);
  assert_vector (probe_look (&look, RIGHT).albedo, 0.5, 0, 0);
  assert_vector (probe_look (&look, RIGHT).opacity, 1, 1, 1);
}

static void
test_placement (void)
{
  g_autofree char *image = write_image ();
  InlayLook look = INLAY_LOOK_DEFAULT;

  look.color_image = image;
  look.uv_scale[0] = 2;
  look.uv_offset[0] = 0.25f;
  assert_vector (probe_look (&look, 0.25f).albedo, 0.5, 0, 0);
  assert_vector (probe_look (&look, 0.5f).albedo, 0, 0.5, 0.5);
  look.wrap = INLAY_LOOK_WRAP_CLAMP;
  assert_vector (probe_look (&look, 0.5f).albedo, 0.5, 0, 0);
}

static void
test_opacity (void)
{
  g_autofree char *image = write_image ();
  InlayLook look = INLAY_LOOK_DEFAULT;

  look.opacity = 0.5f;
  assert_vector (probe_look (&look, LEFT).opacity, 0.5, 0.5, 0.5);
  look.opacity_image = image;
  assert_vector (probe_look (&look, RIGHT).opacity, 0, 0, 0);
  look.mask_is_alpha = TRUE;
  assert_vector (probe_look (&look, RIGHT).opacity, 0.1, 0.1, 0.1);
  look.cutoff = 0.5f;
  assert_vector (probe_look (&look, LEFT).opacity, 1, 1, 1);
  assert_vector (probe_look (&look, RIGHT).opacity, 0, 0, 0);
}

static void
test_missing_images (void)
{
  g_autofree char *absent = test_scratch_path ("absent.png");
  InlayLook look = INLAY_LOOK_DEFAULT;

  look.emission[0] = 1;
  for (guint i = 0; i < G_N_ELEMENTS (look.images); i++)
    look.images[i] = absent;
  assert_vector (probe_look (&look, LEFT).albedo, 0.5, 0.5, 0.5);
  assert_vector (probe_look (&look, LEFT).emission, 0, 0, 0);

  /* Whichever way the mask runs, and whichever channel it is. */
  for (guint i = 0; i < 4; i++) {
    look.mask_is_alpha = i / 2;
    look.opacity = (float) (i % 2);
    look.masked_opacity = 1 - look.opacity;
    assert_vector (probe_look (&look, LEFT).opacity, 1, 1, 1);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/look/colors", test_colors);
  g_test_add_func ("/look/placement", test_placement);
  g_test_add_func ("/look/opacity", test_opacity);
  g_test_add_func ("/look/missing-images", test_missing_images);
  return g_test_run ();
}
