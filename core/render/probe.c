#include <math.h>

#include "core/cpu/cpu-renderer.h"
#include "core/gl/gl-renderer.h"
#include "core/render/render.h"

InlayProbeResult
inlay_probe_result_from_outputs (const InlayProbeOutputs *outputs)
{
  const float *surface = outputs->outputs;
  const float *normal = surface + INLAY_SURFACE_NORMAL;
  const float length = hypotf (hypotf (normal[0], normal[1]), normal[2]);
  InlayProbeResult result = { .height = surface[INLAY_SURFACE_HEIGHT] };

  for (guint i = 0; i < 3; i++) {
    result.emission[i] = surface[INLAY_SURFACE_GLOW + i] + surface[INLAY_SURFACE_EMISSION + i];
    result.albedo[i] = surface[INLAY_SURFACE_DIFFUSE + i] + outputs->leaf_color[i];
    result.opacity[i] = surface[INLAY_SURFACE_OPACITY + i];
    result.through[i] = surface[INLAY_SURFACE_THROUGH + i];
    result.normal[i] = normal[i] / length;
  }
  return result;
}

gboolean
inlay_probe (InlayProgram *program, InlayBackend backend, const InlayProbePoint *points,
             guint n_points, InlayProbeResult *results, GError **error)
{
  g_autofree InlayProbeOutputs *outputs = g_new (InlayProbeOutputs, n_points);

  if (backend == INLAY_BACKEND_CPU) {
    inlay_cpu_probe (program, inlay_cpu_get_isa (), points, n_points, outputs);
  } else {
    g_autoptr (InlayGlRenderer) renderer = inlay_gl_renderer_new (error);

    if (renderer == NULL ||
        !inlay_gl_renderer_probe (renderer, program, points, n_points, outputs, error))
      return FALSE;
  }
  for (guint i = 0; i < n_points; i++)
    results[i] = inlay_probe_result_from_outputs (&outputs[i]);
  return TRUE;
}
