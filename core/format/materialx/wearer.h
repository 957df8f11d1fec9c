/* The mesh that an exported material is baked and measured on. */
#pragma once

#include "core/bake/baker.h"
#include "core/format/interchange.h"

G_BEGIN_DECLS

typedef struct {
  const InlayExportJob *job;
  const char *name;
  /* Of the first listed object that wears the material. Both are NULL for the flat patch. */
  InlayMesh *mesh;
  InlayAtlas *atlas;
  /* Whether the atlas is usable. */
  gboolean has_uv;
  /* Whether the material would look the same under another uv. */
  gboolean ignores_uv;
  /* How many metres a unit of a new layout spans; 0 until there is one. */
  float layout_size;
} MxWearer;

gboolean mx_wearer_init (MxWearer *self, const InlayExportJob *job, const InlayNode *material,
                         GError **error);
void mx_wearer_clear (MxWearer *self);

/* Before baking on the uv. Where that needs it and the material allows it, the atlas gets a new
 * layout, and the mesh is written with it. */
gboolean mx_wearer_prepare (MxWearer *self, const InlayBakeGrid *grid, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MxWearer, mx_wearer_clear)

G_END_DECLS
