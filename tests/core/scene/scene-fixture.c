#include "tests/core/scene/scene-fixture.h"

#include "core/format/inlay-file.h"
#include "nodes/nodes.h"

InlayScene *
scene_from_json (const char *nodes, const char *scene)
{
  g_autofree char *text =
      g_strdup_printf ("{'inlay': 1, 'nodes': {%s}, 'scene': {%s}}", nodes, scene);
  g_autofree char *path = test_write_file ("scene.inlay", g_strdelimit (text, "'", '"'), -1);
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayDocument) document =
      inlay_file_load (inlay_nodes_get_registry (), path, findings, NULL);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GError) error = NULL;
  InlayScene *result;

  g_assert_nonnull (document);
  result = inlay_scene_new (document, assets, INLAY_COMPILE_FINAL, &error);
  g_assert_no_error (error);
  return result;
}

void
object_to_world (const InlayObject *object, const float local[3], float world[3])
{
  for (guint i = 0; i < 3; i++) {
    world[i] = object->to_world[3][i];
    for (guint j = 0; j < 3; j++)
      world[i] += object->to_world[j][i] * local[j];
  }
}
