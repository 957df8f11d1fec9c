/* A material's IR, rewritten with only what MaterialX has: no footprint, no loops, and no kernel
 * that gives a gradient or a site.
 *
 * Values stay parameters, so the three channels of a colour keep the same shape even where one is 0
 * or 1. These operations mean something narrower than they do elsewhere:
 *
 *   NOISE    part 0 only, of the aligned kind; with a seed, of one octave
 *   PERLIN   part 0 only, of one octave
 *   WORLEY   solid; parts 0 and 1 are the two least distances
 *   IMAGE    its first operand indexes `pictures`, and colours are not premultiplied
 *   INPUT    a position, direction or uv; or from MX_FIRST_PARAMETER on, one of `parameters`
 */
#pragma once

#include "core/format/materialx/pictures.h"

G_BEGIN_DECLS

/* Three inputs for each parameter. */
#define MX_FIRST_PARAMETER 1000u
/* From here on, an input stands for a value that MaterialX cannot work out. */
#define MX_FIRST_FOREIGN 0x10000000u

typedef enum {
  MX_READS_FOREIGN = 1 << 0,
  MX_READS_UV = 1 << 1,
} MxReads;

typedef struct {
  InlayBuilder *builder;
  /* The document's, and the names of those in use with one more than their places among them. */
  const InlayDocument *document;
  GArray *parameters;
  GHashTable *parameter_places;
  MxPictures *store;
  /* Of MxPicture, by the index of its texture. */
  GPtrArray *pictures;
  /* How many metres a unit of the mesh's u, and of its v, is taken to be. */
  float uv_size[2];
  /* From each value of the original code to its counterpart. */
  GArray *renamed;
  /* The MxReads of each of its own values. */
  GByteArray *reads;
  /* How many loops and branches the original code is in. */
  guint open_blocks;
} MxPlainCode;

void mx_plain_code_init (MxPlainCode *self, const InlayDocument *document, MxPictures *store);
void mx_plain_code_clear (MxPlainCode *self);

/* The counterpart of @value, which is in the builder of @lowering. */
InlayIr mx_plain_code_get (MxPlainCode *self, const InlayLowering *lowering, InlayIr value);
MxReads mx_plain_code_get_reads (MxPlainCode *self, InlayIr plain);

/* Whether @value is x + (y - x) · t, and if so those three. */
gboolean mx_match_mix (const InlayBuilder *b, InlayIr value, InlayIr operands[3]);

/* Part @part of a kernel other than an image's, whose operands are plain; or INLAY_IR_NONE. */
InlayIr mx_expand_kernel (InlayBuilder *b, const InlayInstruction *call, guint part);

G_END_DECLS
