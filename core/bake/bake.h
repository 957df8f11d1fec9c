/* Bakes a document's materials to a folder of textures. docs/baking.md describes the files. */
#pragma once

#include "core/bake/baker.h"
#include "core/bake/cast.h"
#include "core/bake/maps.h"
#include "core/output/losses.h"
#include "core/output/outputs.h"

G_BEGIN_DECLS

#define INLAY_DEFAULT_BAKE_SIZE 2048

typedef struct {
  const InlayDocument *document;
  InlayAssets *assets;
  InlayCasting casting;

  /* It is made if need be. Every file is staged in @outputs, and the caller commits. */
  const char *folder;
  InlayOutputs *outputs;
  /* Of InlayLoss: what the user should know of the result. */
  GPtrArray *losses;

  /* With none, each of the default maps is written. */
  const InlayBakeTexture *textures;
  guint n_textures;
  InlayBakeGrid grid;
  /* A height is never written in 8 bits unless it is packed. */
  InlayImageType type;
  /* Whether a normal's green runs against v, as DirectX has it. */
  gboolean flips_normal_y;
  /* Whether a mesh gets a new uv layout even if its own would do. */
  gboolean new_layout;

  /* The back end, threads, progress and cancelling. */
  InlayRenderOptions options;
} InlayBakeJob;

/* This blocks, and any thread may call it. A G_FILE_ERROR is about an output. */
gboolean inlay_bake (const InlayBakeJob *job, GError **error);

G_END_DECLS
