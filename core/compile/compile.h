/* From a document to a program. Whatever is wrong in the document counts as not set, and an
 * unreadable image as its fallback colour, so that an editor can draw work in progress. */
#pragma once

#include "core/assets/assets.h"
#include "core/compile/program.h"
#include "core/graph/document.h"

G_BEGIN_DECLS

#define INLAY_COMPILE_ERROR (inlay_compile_error_quark ())
GQuark inlay_compile_error_quark (void);

typedef enum {
  INLAY_COMPILE_ERROR_TOO_DEEP,
  INLAY_COMPILE_ERROR_TOO_LARGE,
} InlayCompileError;

typedef enum {
  /* Values stay in the table, so changing one never changes the instructions. */
  INLAY_COMPILE_EDITABLE = 0,
  /* Values are folded into the instructions, and what they switch off is removed. */
  INLAY_COMPILE_FINAL = 1 << 0,
  /* Decal layers become straight code. Slower, but a check on the layer tables. */
  INLAY_COMPILE_UNROLLED = 1 << 1,
  /* Images are not read. The program has its real size, but must not be run. */
  INLAY_COMPILE_WITHOUT_IMAGES = 1 << 2,
} InlayCompileFlags;

/* Fails only past the limits in docs/limits.md. */
InlayProgram *inlay_compile_material (const InlayDocument *document, const InlayNode *material,
                                      InlayAssets *assets, InlayCompileFlags flags, GError **error);

/* Compiles one output under the root context. Numbers come out as the glow, which repeats a float
 * three times and pads a vector2 or a space's uv with zero. A transparency, displacement or
 * reflectance comes out as a material with just that slot filled. */
InlayProgram *inlay_compile_output (const InlayDocument *document, const InlayNode *node,
                                    guint output, InlayAssets *assets, InlayCompileFlags flags,
                                    GError **error);

G_END_DECLS
