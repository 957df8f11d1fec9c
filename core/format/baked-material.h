/* A material as the few textures that a format has room for. A format gives a recipe for each. */
#pragma once

#include "core/bake/channel-layers.h"
#include "core/format/interchange.h"

G_BEGIN_DECLS

/* The channels that recipes may read. */
#define INLAY_FIRST_BAKED_CHANNEL INLAY_CHANNEL_EMISSION
#define INLAY_N_BAKED_CHANNELS (INLAY_CHANNEL_NORMAL + 1 - INLAY_FIRST_BAKED_CHANNEL)
#define INLAY_READS(name) (1u << INLAY_CHANNEL_##name)

/* Less than this is nothing, in 8 bits. */
#define INLAY_FAINT 0.002f

typedef struct InlayBakedMaterial InlayBakedMaterial;

typedef struct {
  const InlayBakedMaterial *material;
  const InlayLayerTile *layers;
  guint index;
} InlayTexel;

/* INLAY_TEXEL (texel, ROUGHNESS, 0); see inlay_channel_layers_new() for what each holds. */
#define INLAY_TEXEL(texel, name, component)                                                        \
  ((texel)                                                                                         \
       ->layers[INLAY_CHANNEL_##name - INLAY_FIRST_BAKED_CHANNEL]                                  \
       .values[component]                                                                          \
       .at[(texel)->index])

/* The opacity, as the material's transparency mode leaves it. A masked one is cut at a half. */
float inlay_texel_get_opacity (const InlayTexel *self);
/* One component of the single colour that stands for the base, the glass and what the coat lets by.
 */
float inlay_texel_get_base_color (const InlayTexel *self, guint component);

typedef struct {
  /* Never translated. */
  const char *name;
  /* Sets linear numbers. The alpha starts at 1. */
  void (*mix) (const InlayTexel *texel, float rgba[4]);
  /* The INLAY_READS() of the colour, and of the alpha. */
  guint32 reads;
  guint32 alpha_reads;
  gboolean is_color;
  /* Whether the colour may pass 1. */
  gboolean is_unbounded;
} InlayRecipe;

/* Recipes that formats share. The normal's green points up. */
extern const InlayRecipe inlay_normal_recipe;
extern const InlayRecipe inlay_emission_recipe;

typedef struct {
  /* NULL if it is the same everywhere. */
  GBytes *png;
  /* Times the picture, if there is one, and the colour times @strength, which is at least 1. */
  float factor[4];
  float strength;
  /* Of each channel, over the surface and after the factor. */
  float ranges[4][2];
} InlayBakedTexture;

struct InlayBakedMaterial {
  const InlaySkin *skin;
  /* Whether it only glows. */
  gboolean is_unlit;
  /* Whether any texture has a picture, and whether the uv then leaves the unit square. */
  gboolean is_textured;
  gboolean repeats;
  InlayLayerSummary summaries[INLAY_N_BAKED_CHANNELS];
  guint n_textures;
  InlayBakedTexture textures[];
};

#define INLAY_MEAN(material, name)                                                                 \
  ((material)->summaries[INLAY_CHANNEL_##name - INLAY_FIRST_BAKED_CHANNEL].mean)

/* What an export holds of a document: its objects, moved where they move, and their materials. */
typedef struct {
  InlayCast *cast;
  /* From an InlaySkin to its InlayBakedMaterial, which has a texture for each recipe. */
  GHashTable *materials;
} InlayBakedScene;

/* A skin gets a new layout where its own uv would not show it rightly. Reports what neither glTF
 * nor COLLADA can hold. */
InlayBakedScene *inlay_baked_scene_new (const InlayExportJob *job,
                                        const InlayRecipe *const *recipes, guint n_recipes,
                                        GError **error);
void inlay_baked_scene_free (InlayBakedScene *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayBakedScene, inlay_baked_scene_free)

G_END_DECLS
