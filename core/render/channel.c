#include "core/detail/detail.h"
#include "core/render/render.h"

/* Enough to smooth a channel's edges, which are all that is noisy in it. */
#define MAX_SAMPLES 16

InlayPicture *
inlay_render_channel (const InlayDocument *document, InlayAssets *assets, InlayScene *lit,
                      InlayView view, InlayShot shot, InlayRenderOptions options, GError **error)
{
  view.camera = shot.camera;
  if (view.kind == INLAY_VIEW_DEPTH) {
    g_autoptr (InlayScene) outline = inlay_detail_outline (lit);

    memcpy (view.box.low, outline->low, sizeof view.box.low);
    memcpy (view.box.high, outline->high, sizeof view.box.high);
  }

  g_autoptr (InlayScene) scene = inlay_scene_new_for_view (
      document, assets, inlay_backend_get_compile_flags (options.backend), &view, error);

  shot.lighting = INLAY_LIGHTING_DIRECT;
  /* A mean of depths would lie on no surface. */
  shot.samples = view.kind == INLAY_VIEW_DEPTH ? 1 : MIN (shot.samples, MAX_SAMPLES);
  options.noise = options.max_seconds = 0;
  return scene != NULL ? inlay_render (scene, &shot, &options, error) : NULL;
}
