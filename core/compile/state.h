/* Render state and passes: how a material's fragments reach the frame. docs/render-state.md gives
 * the rules. Each enum is in the order of its node's choices. */
#pragma once

#include "core/compile/channels.h"

G_BEGIN_DECLS

/* For one material, its own reflectance included. */
#define INLAY_MAX_PASSES 32

typedef enum {
  INLAY_FACTOR_ZERO,
  INLAY_FACTOR_ONE,
  INLAY_FACTOR_SRC_COLOR,
  INLAY_FACTOR_ONE_MINUS_SRC_COLOR,
  INLAY_FACTOR_DST_COLOR,
  INLAY_FACTOR_ONE_MINUS_DST_COLOR,
  INLAY_FACTOR_SRC_ALPHA,
  INLAY_FACTOR_ONE_MINUS_SRC_ALPHA,
  INLAY_FACTOR_DST_ALPHA,
  INLAY_FACTOR_ONE_MINUS_DST_ALPHA,
  INLAY_FACTOR_CONSTANT_COLOR,
  INLAY_FACTOR_ONE_MINUS_CONSTANT_COLOR,
  INLAY_FACTOR_CONSTANT_ALPHA,
  INLAY_FACTOR_ONE_MINUS_CONSTANT_ALPHA,
  INLAY_FACTOR_SRC_ALPHA_SATURATE,
} InlayBlendFactor;

typedef enum {
  INLAY_EQUATION_ADD,
  INLAY_EQUATION_SUBTRACT,
  INLAY_EQUATION_REVERSE_SUBTRACT,
  INLAY_EQUATION_MIN,
  INLAY_EQUATION_MAX,
} InlayBlendEquation;

/* A named mode is resolved to its factors and equation. */
typedef struct {
  gboolean enabled;
  InlayBlendFactor source;
  InlayBlendEquation equation;
  InlayBlendFactor destination;
  float constant[4];
  /* Darkening leaves the alpha alone, since it must not punch holes in the picture. */
  gboolean keeps_alpha;
} InlayBlendState;

typedef enum {
  INLAY_COMPARE_LEQUAL,
  INLAY_COMPARE_NEVER,
  INLAY_COMPARE_LESS,
  INLAY_COMPARE_EQUAL,
  INLAY_COMPARE_GREATER,
  INLAY_COMPARE_NOTEQUAL,
  INLAY_COMPARE_GEQUAL,
  INLAY_COMPARE_ALWAYS,
} InlayComparison;

/* As in OpenGL, nothing is written while the test is off. */
typedef struct {
  gboolean test;
  InlayComparison function;
  gboolean write;
} InlayDepthState;

typedef enum {
  INLAY_STENCIL_KEEP,
  INLAY_STENCIL_ZERO,
  INLAY_STENCIL_REPLACE,
  INLAY_STENCIL_INCR,
  INLAY_STENCIL_DECR,
  INLAY_STENCIL_INVERT,
} InlayStencilOperation;

typedef struct {
  gboolean test;
  InlayComparison function;
  /* Each from 0 to 255. */
  guint reference;
  guint mask;
  guint write_mask;
  InlayStencilOperation on_fail;
  InlayStencilOperation on_depth_fail;
  InlayStencilOperation on_pass;
} InlayStencilState;

/* What @operation leaves in a stencil that @held a value, under the write mask. */
guint inlay_stencil_write (const InlayStencilState *self, InlayStencilOperation operation,
                           guint held);

typedef enum {
  INLAY_TRANSPARENCY_SORTED,
  INLAY_TRANSPARENCY_NONE,
  INLAY_TRANSPARENCY_MASKED,
  INLAY_TRANSPARENCY_SORTED_AND_MASKED,
} InlayTransparencyMode;

typedef enum {
  INLAY_CULL_NONE,
  INLAY_CULL_BACK,
  INLAY_CULL_FRONT,
} InlayCull;

/* Sizes are in pixels. */
typedef struct {
  float width;
  gboolean smooth;
  gboolean stipple;
  guint stipple_pattern;
  guint stipple_factor;
  /* In degrees. Edges whose faces turn by less are left out, unless @silhouette keeps them. */
  float crease_angle;
  gboolean silhouette;
} InlayLineState;

typedef struct {
  float size;
  gboolean smooth;
} InlayPointState;

/* What a pass draws of a mesh. */
typedef enum {
  INLAY_PASS_DRAWS_AS_OBJECT,
  INLAY_PASS_DRAWS_TRIANGLES,
  INLAY_PASS_DRAWS_LINES,
  INLAY_PASS_DRAWS_POINTS,
} InlayPassDraws;

/* It has no padding, so memcmp() compares two. */
struct InlayState {
  InlayBlendState blend;
  InlayDepthState depth;
  InlayStencilState stencil;
  /* Red, green, blue and alpha. */
  gboolean color_mask[4];
  InlayTransparencyMode transparency;
  float threshold;
  InlayCull cull;
  gboolean double_sided;
  float offset_factor;
  float offset_units;
  InlayLineState line;
  InlayPointState point;
  gboolean reflective_caustics;
  gboolean refractive_caustics;
  gboolean matte;
  /* Set by the pass itself, and not handed on to the next. */
  InlayPassDraws draws;
};

extern const InlayState inlay_default_state;

static inline gboolean
inlay_state_is_masked (const InlayState *self)
{
  return self->transparency == INLAY_TRANSPARENCY_MASKED ||
         self->transparency == INLAY_TRANSPARENCY_SORTED_AND_MASKED;
}

typedef struct {
  /* Of the material node for the first pass, else of the pass node. Interned. */
  const char *name;
  InlayState state;
  /* Both are NULL from inlay_resolve_passes(). The transparency mode is applied: under `none` the
   * program is opaque, and a masked one has opacity 0 and through 1 in its holes. */
  InlayProgram *program;
  /* What the camera draws: the same program, unless the pass blends. Blending needs the colour
   * unweighted, so this one then has opacity 1, and yields the true opacity as `through`. */
  InlayProgram *source;
} InlayPass;

/* The material and then its pass nodes, in the order of drawing. Its groups must be expanded. */
GPtrArray *inlay_list_pass_nodes (const InlayDocument *expanded, const InlayNode *material);

/* Returns an array of InlayPass in the order of drawing: the material's own reflectance, then its
 * `passes`. A link that closes a cycle counts as empty. Fails past INLAY_MAX_PASSES, or the limit
 * on groups. */
GArray *inlay_resolve_passes (const InlayDocument *document, const InlayNode *material,
                              GError **error);

/* The same with their programs, which the array owns. A pass is lowered under its material's
 * context. Also fails as inlay_compile_material() does. */
GArray *inlay_compile_passes (const InlayDocument *document, const InlayNode *material,
                              InlayAssets *assets, InlayCompileFlags flags, GError **error);

/* See inlay_compile_on_mesh(); and inlay_compile_channel(), unless @channel is NULL. */
GArray *inlay_compile_passes_on_mesh (const InlayDocument *document, const InlayNode *material,
                                      InlayMesh *mesh, const InlayChannel *channel,
                                      InlayAssets *assets, InlayCompileFlags flags, GError **error);

G_END_DECLS
