/* Reads images and meshes, and remembers them (failures too) until their files change. Any thread
 * may call it. The same request returns the same pointer, so back ends key their copies by it. */
#pragma once

#include "core/assets/image/texture.h"
#include "core/assets/mesh/mesh.h"
#include "core/assets/text/lettering.h"

G_BEGIN_DECLS

typedef struct InlayAssets InlayAssets;

InlayAssets *inlay_assets_new (void);
InlayAssets *inlay_assets_ref (InlayAssets *self);
void inlay_assets_unref (InlayAssets *self);

/* Returns a new reference. @path is absolute. An error gives the cause, and not the path. */
InlayTexture *inlay_assets_get_texture (InlayAssets *self, const char *path, InlayEncoding encoding,
                                        GError **error);
InlayTexture *inlay_assets_get_texture_with (InlayAssets *self, const char *path,
                                             InlayImageOptions options, GError **error);

/* Whether the image can be read. It is decoded only if it has not been, in any encoding, and its
 * pixels are not kept. */
gboolean inlay_assets_verify_image (InlayAssets *self, const char *path, GError **error);

/* Returns a new reference. @mesh is a built-in name or an absolute path. */
InlayMesh *inlay_assets_get_mesh (InlayAssets *self, const char *mesh,
                                  const InlayMeshOptions *options, GError **error);

/* Returns a new reference. */
InlayLettering *inlay_assets_get_lettering (InlayAssets *self, const InlayTypesetting *setting,
                                            GError **error);

/* Forgets whatever has not been asked for since the last call. */
void inlay_assets_trim (InlayAssets *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayAssets, inlay_assets_unref)

G_END_DECLS
