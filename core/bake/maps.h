/* What a bake can write. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum {
  INLAY_MAP_COLOR,
  INLAY_MAP_OPACITY,
  INLAY_MAP_ROUGHNESS,
  INLAY_MAP_METAL,
  INLAY_MAP_NORMAL,
  INLAY_MAP_HEIGHT,
  INLAY_MAP_EMISSION,
  INLAY_MAP_OCCLUSION,
  /* Those above are the default. */
  INLAY_MAP_MASK,
  /* One minus the roughness. */
  INLAY_MAP_SMOOTHNESS,
  INLAY_MAP_ZERO,
  INLAY_MAP_ONE,
  INLAY_N_MAPS,
} InlayMap;

/* Never translated: "color", "mask", "0". */
const char *inlay_map_get_name (InlayMap map);
/* How many channels it fills: 1 or 3. */
guint inlay_map_get_size (InlayMap map);
gboolean inlay_map_is_color (InlayMap map);

typedef struct {
  InlayMap map;
  /* Of a mask: interned. If it is NULL, the texture is written once for each decal. */
  const char *decal;
} InlayMapChoice;

/* One file of each texture set. Its maps fill its channels in order, at most four, and a colour
 * comes only first. */
typedef struct {
  /* What its name ends in: interned. NULL for a single map's own name. */
  const char *name;
  InlayMapChoice maps[4];
  guint n_maps;
} InlayBakeTexture;

/* Reads a map, such as "normal" or "mask:label", or a pack, such as
 * "orm=occlusion,roughness,metal".
 */
gboolean inlay_bake_texture_parse (InlayBakeTexture *self, const char *text, GError **error);

G_END_DECLS
