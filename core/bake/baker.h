/* Evaluates programs over an atlas, and writes images of the results. It works in tiles and strips,
 * so its memory grows with an image's width and not with its area. */
#pragma once

#include "core/assets/image/image-writer.h"
#include "core/bake/atlas.h"
#include "core/render/render.h"

G_BEGIN_DECLS

#define INLAY_MAX_BAKE_SIZE 16384
#define INLAY_MAX_BAKE_SAMPLES 256
#define INLAY_MAX_BAKE_PADDING 256

#define INLAY_TILE_WIDTH 256
#define INLAY_TILE_TEXELS (INLAY_TILE_WIDTH * INLAY_STRIP_ROWS)

typedef struct {
  guint width;
  guint height;
  /* For each texel, on a grid, so rounded up to a square number. */
  guint samples;
  /* How many texels around each island repeat its edge. */
  guint padding;
} InlayBakeGrid;

/* A square of @size, with the default samples and padding. */
InlayBakeGrid inlay_bake_grid_for_size (guint size);

/* How far apart a new layout's islands should be, in uv. */
float inlay_bake_grid_get_gap (const InlayBakeGrid *self);

/* What is read of a program. */
typedef enum {
  /* Three numbers. The glow is the value, for a program from inlay_compile_output(). */
  INLAY_BAKE_VALUE_GLOW,
  /* The same, but a sample counts as much as it is opaque, so a hole does not tint its rim. */
  INLAY_BAKE_VALUE_SEEN_GLOW,
  INLAY_BAKE_VALUE_THROUGH,
  /* Unit vectors in the atlas's tangent space, with y along rising v: the glow, and the normal. */
  INLAY_BAKE_VALUE_DIRECTION,
  INLAY_BAKE_VALUE_NORMAL,

  /* One number: the glow's first, the opacity's luminance, and metres. */
  INLAY_BAKE_VALUE_NUMBER,
  INLAY_BAKE_VALUE_OPACITY,
  INLAY_BAKE_VALUE_HEIGHT,
} InlayBakeValue;

static inline guint
inlay_bake_value_get_size (InlayBakeValue value)
{
  return value < INLAY_BAKE_VALUE_NUMBER ? 3 : 1;
}

typedef struct {
  /* Layers that have the same program share one run of it. */
  InlayProgram *program;
  InlayBakeValue value;
  /* For a batch of channels: how many outputs after the glow it starts. */
  guint offset;
  /* For texels that no island or padding reaches. */
  float background[3];
  /* If so, its program is not run for it, and it is its background everywhere. */
  gboolean is_blank;
} InlayBakeLayer;

/* The first of the outputs that it is read from. */
static inline InlaySurfaceOutput
inlay_bake_layer_get_output (const InlayBakeLayer *self)
{
  switch (self->value) {
  case INLAY_BAKE_VALUE_THROUGH:
    return INLAY_SURFACE_THROUGH;
  case INLAY_BAKE_VALUE_NORMAL:
    return INLAY_SURFACE_NORMAL;
  case INLAY_BAKE_VALUE_OPACITY:
    return INLAY_SURFACE_OPACITY;
  case INLAY_BAKE_VALUE_HEIGHT:
    return INLAY_SURFACE_HEIGHT;
  default:
    return INLAY_SURFACE_GLOW + self->offset;
  }
}

/* One number for each texel of a tile. */
typedef struct {
  _Alignas(64) float at[INLAY_TILE_TEXELS];
} InlayPlane;

typedef struct {
  InlayPlane values[3];
  /* Zero for texels that have the background. */
  InlayPlane weight;
} InlayLayerTile;

typedef struct {
  /* Its size is taken from the grid. */
  InlayImageShape shape;
  /* Where the file goes. If NULL, the rows go to @memory, or nowhere if that is NULL too. */
  GOutputStream *stream;
  guint8 *memory;
  /* Makes the image's linear channels of a tile from the baker's layers. Any thread may call it. */
  void (*compose) (const InlayLayerTile *layers, InlayPlane *channels, gconstpointer data);
  gconstpointer data;
  /* Set by painting: the least and the greatest that each channel was, before any clamping. */
  float ranges[4][2];
} InlayBakeImage;

typedef struct InlayBaker InlayBaker;

/* It borrows its arguments; @atlas is usable. Between paintings, a layer's background may change,
 * and it may turn blank. Surveys the mesh if a program needs that. It belongs to the thread that
 * made it, on which it reports progress. */
InlayBaker *inlay_baker_new (const InlayAtlas *atlas, const InlayBakeLayer *layers, guint n_layers,
                             const InlayRenderOptions *options, GError **error);
void inlay_baker_free (InlayBaker *self);

/* The images are the same for any number of threads. Fails with G_IO_ERROR_CANCELLED soon after
 * being cancelled. */
gboolean inlay_baker_paint (InlayBaker *self, const InlayBakeGrid *grid, InlayBakeImage *images,
                            guint n_images, GError **error);

typedef struct {
  float low[3];
  float mean[3];
  float high[3];
} InlayLayerSummary;

/* Fills in one for each layer, from a coarse look that may miss small things. */
gboolean inlay_baker_summarize (InlayBaker *self, InlayLayerSummary *summaries, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayBaker, inlay_baker_free)

G_END_DECLS
