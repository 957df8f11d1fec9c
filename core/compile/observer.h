/* For an exporter that translates a material's IR, and so needs to know which node made what. */
#pragma once

#include "core/compile/channel-lowering.h"

G_BEGIN_DECLS

typedef struct InlayObserver InlayObserver;

struct InlayObserver {
  /* After each output is lowered, and last of all the material. It may change @term. */
  void (*lowered) (InlayObserver *self, const InlayLowering *node, guint output, InlayTerm *term);
  /* After both branches of a decal are. */
  void (*blended) (InlayObserver *self, const InlayLowering *decal, const InlayBlend *blend);
};

/* Lowers @material as straight code, all in one builder, and makes no program. @mesh is as for
 * inlay_compile_on_mesh(). */
gboolean inlay_compile_observe (const InlayDocument *document, const InlayNode *material,
                                InlayMesh *mesh, InlayAssets *assets, InlayObserver *observer,
                                GError **error);

/* Where a PARAMETER that such a builder holds came from. */
typedef struct {
  const InlayNode *node;
  /* NULL for a stop of a ramp or a curve. */
  const InlayInput *input;
  /* Which of its numbers; for an image file, the InlayEncoding. */
  guint part;
} InlayOrigin;

InlayOrigin inlay_parameter_get_origin (const InlayInstruction *instruction);

G_END_DECLS
