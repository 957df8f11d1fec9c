#include "core/assets/mesh/mesh-load.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/assets/mesh/mesh-private.h"

InlayMesh *
inlay_mesh_load (const char *mesh, const InlayMeshOptions *options, GError **error)
{
  InlayMesh *result = inlay_mesh_new_built_in (mesh);

  if (result == NULL) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("Not a built-in mesh"));
    return NULL;
  }
  inlay_mesh_finish (result, options->unit > 0 ? options->unit : 1, options->up_axis,
                     options->flip_normals);
  return result;
}
