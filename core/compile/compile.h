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
  /* An input that is needed before any point is shaded varies over the surface. */
  INLAY_COMPILE_ERROR_VARIES,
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
  /* Values stay in the table, but black terms of the classic reflectances are removed. Materials
   * that use the same terms then have the same instructions, whatever their values and images. */
  INLAY_COMPILE_SHARED = 1 << 3,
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

/* Either of those two, for points of @mesh or of any division of it. Stickers and projections that
 * stop at the first surface need their mesh. Where it is NULL, as it is above, they lie on the flat
 * patch. The instructions are the same for every mesh. */
InlayProgram *inlay_compile_on_mesh (const InlayDocument *document, const InlayNode *node,
                                     guint output, InlayMesh *mesh, InlayAssets *assets,
                                     InlayCompileFlags flags, GError **error);

typedef enum {
  INLAY_DIFFERENT,
  /* One shader serves both: only their values and images differ. */
  INLAY_SIMILAR,
  /* The same values too, and the same images: not merely copies of them. */
  INLAY_EQUAL,
} InlayLikeness;

InlayLikeness inlay_program_compare (const InlayProgram *a, const InlayProgram *b);

/* Compares them as INLAY_COMPILE_SHARED compiles them, so names and unused inputs do not count.
 * Fails as that does. */
gboolean inlay_compare_materials (const InlayDocument *document_a, const InlayNode *material_a,
                                  const InlayDocument *document_b, const InlayNode *material_b,
                                  InlayAssets *assets, InlayLikeness *likeness, GError **error);

G_END_DECLS
