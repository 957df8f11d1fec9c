#include "tests/ui/layers/fixture.h"

#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "ui/placing/stack-edits.h"
#include "ui/viewport/readings.h"

InlayAssets *
layers_get_assets (void)
{
  static InlayAssets *assets;

  if (assets == NULL)
    assets = inlay_assets_new ();
  return assets;
}

InlayScene *
layers_build_scene (const InlayDocument *document)
{
  InlayScene *scene =
      inlay_scene_new (document, layers_get_assets (), INLAY_COMPILE_EDITABLE, NULL);

  g_assert_nonnull (scene);
  return scene;
}

InlayProbeResult
layers_probe (const InlayScene *scene, float x, float y)
{
  InlayProbeResult result;
  InlayProbePoint point;
  guint material;

  g_assert_true (inlay_probe_point_in_scene (scene, (float[]){ x, y, 0 }, &point, &material));
  g_assert_true (inlay_probe (scene->materials[material].program, INLAY_BACKEND_CPU, &point, 1,
                              &result, NULL));
  return result;
}

const char *
layers_find_decal (const InlayDocument *document, const InlayScene *scene, const float at[3])
{
  return inlay_find_decal_at (&(InlayReadingPlace){ document, scene, layers_get_assets (),
                                                    .position = { at[0], at[1], at[2] } })
      .node;
}

void
layers_assert_three (const float *found, float a, float b, float c)
{
  g_assert_cmpfloat_with_epsilon (found[0], a, 2e-3);
  g_assert_cmpfloat_with_epsilon (found[1], b, 2e-3);
  g_assert_cmpfloat_with_epsilon (found[2], c, 2e-3);
}

void
layers_assert_one_step (InlayDocument *document, const char *before)
{
  inlay_document_undo (document);

  g_autofree char *after = inlay_file_serialize (document);

  g_assert_cmpstr (after, ==, before);
}

const char *
layers_find_owner (const InlayDocument *document, const char *node)
{
  g_autoptr (GArray) rows = inlay_stack_list (document);

  return inlay_stack_find_owner (document, rows, NAME (node));
}
