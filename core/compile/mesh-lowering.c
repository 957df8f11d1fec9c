#include "core/compile/mesh-lowering.h"

#include <glib/gi18n-lib.h>

#include "core/assets/surface/surface.h"
#include "core/compile/body.h"

InlayMesh *
inlay_lowering_get_mesh (const InlayLowering *self)
{
  InlayCompilation *compilation = self->body->compilation;
  InlayMesh *mesh = compilation->mesh;

  compilation->follows_mesh = TRUE;
  if (mesh != NULL && compilation->error == NULL &&
      inlay_mesh_get_undivided (mesh)->n_triangles > INLAY_SURFACE_MAX_TRIANGLES)
    g_set_error (&compilation->error, INLAY_COMPILE_ERROR, INLAY_COMPILE_ERROR_TOO_LARGE,
                 _ ("“%s” can follow a mesh of up to %d triangles, and this one has %u"),
                 inlay_node_get_name (self->node), INLAY_SURFACE_MAX_TRIANGLES,
                 inlay_mesh_get_undivided (mesh)->n_triangles);
  return compilation->error == NULL ? mesh : NULL;
}

void
inlay_input_fixed (InlayLowering *self, guint input, float *numbers, guint count)
{
  InlayCompilation *compilation = self->body->compilation;
  const InlayIr3 values = inlay_input_numbers (self, input);

  for (guint i = 0; i < count; i++)
    if (!inlay_builder_is_known (self->builder, values.at[i], &numbers[i]) &&
        compilation->error == NULL)
      g_set_error (&compilation->error, INLAY_COMPILE_ERROR, INLAY_COMPILE_ERROR_VARIES,
                   _ ("The input “%s” of “%s” must be the same all over the surface, so it cannot "
                      "depend on a pattern or a coordinate"),
                   inlay_node_get_node_type (self->node)->inputs[input].name,
                   inlay_node_get_name (self->node));
}
