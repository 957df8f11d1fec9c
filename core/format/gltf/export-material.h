/* From a material's channels to glTF's, with Khronos' extensions. */
#pragma once

#include "core/format/baked-material.h"
#include "core/format/gltf/glb-writer.h"

G_BEGIN_DECLS

/* With the recipes that the rest expect. */
InlayBakedScene *inlay_gltf_bake (const InlayExportJob *job, GError **error);

/* Returns the index of the new material. */
guint inlay_gltf_add_material (InlayGlb *glb, const InlayBakedMaterial *material,
                               GPtrArray *losses);
gboolean inlay_gltf_material_needs_tangents (const InlayBakedMaterial *material);

G_END_DECLS
