/* A material's channels: what it is made of at each point, before any light. */
#pragma once

#include "core/compile/compile.h"
#include "core/compile/decal-limits.h"

G_BEGIN_DECLS

typedef enum {
  /* Down to INLAY_CHANNEL_FUZZ_ROUGHNESS, decals blend these as they do shaded colour. */

  /* The base or diffuse colour, as a probe gives it. */
  INLAY_CHANNEL_ALBEDO,
  /* Includes `constant`. */
  INLAY_CHANNEL_EMISSION,
  /* 1 where the reflectance is one that takes light, and 0 where it only glows. */
  INLAY_CHANNEL_LIT,
  /* The inputs of the nearest `pbr`. For a `pbr` they are its own, but for
   * what a coat does to the roughness beneath it and to its own colour. */
  INLAY_CHANNEL_COLOR,
  INLAY_CHANNEL_ROUGHNESS,
  INLAY_CHANNEL_METALNESS,
  INLAY_CHANNEL_SPECULAR,
  INLAY_CHANNEL_SPECULAR_COLOR,
  INLAY_CHANNEL_IOR,
  INLAY_CHANNEL_ANISOTROPY,
  /* The unit vector at right angles to the anisotropy's stretch, in object space; or zero. */
  INLAY_CHANNEL_GRAIN,
  INLAY_CHANNEL_TRANSMISSION,
  INLAY_CHANNEL_TRANSMISSION_COLOR,
  INLAY_CHANNEL_THIN_WALLED,
  INLAY_CHANNEL_COAT,
  INLAY_CHANNEL_COAT_COLOR,
  INLAY_CHANNEL_COAT_ROUGHNESS,
  INLAY_CHANNEL_FUZZ,
  INLAY_CHANNEL_FUZZ_COLOR,
  INLAY_CHANNEL_FUZZ_ROUGHNESS,

  INLAY_CHANNEL_OPACITY,
  INLAY_CHANNEL_THROUGH,
  INLAY_CHANNEL_HEIGHT,
  /* The unit shading normal on the viewer's side, which for a probe is the outside. */
  INLAY_CHANNEL_NORMAL,
  /* Where the surface is, once it has moved. */
  INLAY_CHANNEL_POSITION,

  /* Of one decal: m and c in docs/decals.md, and what is left of c under the decals above it. */
  INLAY_CHANNEL_SELECTOR,
  INLAY_CHANNEL_WEIGHT,
  INLAY_CHANNEL_MASK,

  /* Overlays: the surface in grey, and red where a decal is under another, is on a second surface,
   * is stretched, is short of pixels, or takes its relief from an image that is decoded as sRGB.
   * They show every decal unless one is named. */
  INLAY_CHANNEL_HIDDEN,
  INLAY_CHANNEL_BLEEDING,
  INLAY_CHANNEL_STRETCHED,
  INLAY_CHANNEL_COARSE,
  INLAY_CHANNEL_SRGB_RELIEF,
  INLAY_N_CHANNELS,
} InlayChannelKind;

typedef enum {
  INLAY_BRANCH_WHOLE,
  INLAY_BRANCH_BASE,
  INLAY_BRANCH_DECAL,
} InlayBranch;

/* What becomes of the material's transparency. A tint would spoil the numbers behind it. */
typedef enum {
  INLAY_COVERAGE_AS_IT_IS,
  /* It covers `lum` of its opacity, and lets the rest through. */
  INLAY_COVERAGE_SOFT,
  /* That, rounded to all or nothing. */
  INLAY_COVERAGE_HARD,
  INLAY_COVERAGE_FULL,
} InlayCoverage;

typedef struct {
  InlayChannelKind kind;
  /* A decal's name, for the kinds of a decal or with a @branch. Within a group it is the name that
   * the node has there, and every instance counts. */
  const char *decal;
  /* Makes @decal a path, as inlay_expanded_node_get_path() gives it, so that one instance counts.
   */
  gboolean by_path;
  /* The channel of one of that decal's branches, where its selector is not zero. Not for the
   * normal or the position. */
  InlayBranch branch;
  /* If not NULL, the result is these three rows times (value, 1). A normal is made of unit length
   * again before the fourth column is added, and then times @normal_scale unless that is zero. */
  const float (*transform)[4];
  float normal_scale;
  InlayCoverage coverage;
  /* Several kinds of the whole material in one run, in place of all the above. They come before
   * INLAY_CHANNEL_OPACITY. Their numbers follow one another in the outputs, from the glow on. */
  const InlayChannelKind *batch;
  guint batch_length;
  /* For the overlays. */
  InlayDecalLimits limits;
} InlayChannel;

/* The most numbers that a batch holds: those of the glow, the emission and the diffuse colour. */
#define INLAY_CHANNEL_BATCH_SIZE 9

/* Never translated: "albedo", "coat_roughness". */
const char *inlay_channel_kind_get_name (InlayChannelKind kind);
/* Whether it is a colour, and so is stored as sRGB, rather than data. */
gboolean inlay_channel_kind_is_color (InlayChannelKind kind);
/* How many numbers it has in a batch: 1 or 3. */
guint inlay_channel_kind_get_size (InlayChannelKind kind);
gboolean inlay_channel_kind_is_of_decal (InlayChannelKind kind);
gboolean inlay_channel_kind_is_overlay (InlayChannelKind kind);

/* As inlay_compile_on_mesh(), but the program's glow is @channel, a number three times over, and it
 * has no other light. Its normal, height and shift are the material's. Another decal or transform
 * changes only its values. A NULL @channel gives the material itself. */
InlayProgram *inlay_compile_channel (const InlayDocument *document, const InlayNode *material,
                                     InlayMesh *mesh, const InlayChannel *channel,
                                     InlayAssets *assets, InlayCompileFlags flags, GError **error);

/* The interned names of the decals under @material, groups' too, in order of name. */
GPtrArray *inlay_material_list_decals (const InlayDocument *document, const InlayNode *material);

G_END_DECLS
