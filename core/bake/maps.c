#include "core/bake/maps.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

static const char *const names[INLAY_N_MAPS + 1] = {
  [INLAY_MAP_COLOR] = "color",
  [INLAY_MAP_OPACITY] = "opacity",
  [INLAY_MAP_ROUGHNESS] = "roughness",
  [INLAY_MAP_METAL] = "metal",
  [INLAY_MAP_NORMAL] = "normal",
  [INLAY_MAP_HEIGHT] = "height",
  [INLAY_MAP_EMISSION] = "emission",
  [INLAY_MAP_OCCLUSION] = "occlusion",
  [INLAY_MAP_MASK] = "mask",
  [INLAY_MAP_SMOOTHNESS] = "smoothness",
  [INLAY_MAP_ZERO] = "0",
  [INLAY_MAP_ONE] = "1",
};

const char *
inlay_map_get_name (InlayMap map)
{
  return names[map];
}

gboolean
inlay_map_is_color (InlayMap map)
{
  return map == INLAY_MAP_COLOR || map == INLAY_MAP_EMISSION;
}

guint
inlay_map_get_size (InlayMap map)
{
  return inlay_map_is_color (map) || map == INLAY_MAP_NORMAL ? 3 : 1;
}

static gboolean
parse_map (InlayMapChoice *choice, const char *text, GError **error)
{
  if (g_str_has_prefix (text, "mask:")) {
    *choice = (InlayMapChoice){ INLAY_MAP_MASK, g_intern_string (text + strlen ("mask:")) };
    return TRUE;
  }
  for (InlayMap map = 0; map < INLAY_N_MAPS; map++) {
    *choice = (InlayMapChoice){ .map = map };
    if (g_ascii_strcasecmp (text, names[map]) == 0)
      return TRUE;
  }

  g_autofree char *known = g_strjoinv (", ", (char **) names);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
               _ ("There is no map called “%s”. The maps are %s, and mask:DECAL"), text, known);
  return FALSE;
}

static gboolean
parse_pack (InlayBakeTexture *self, const char *list, GError **error)
{
  g_auto (GStrv) items = g_strsplit (list, ",", -1);
  gboolean fits = items[0] != NULL;
  guint n_channels = 0;

  for (guint i = 0; items[i] != NULL && fits; i++) {
    InlayMapChoice choice;

    if (!parse_map (&choice, g_strstrip (items[i]), error))
      return FALSE;
    n_channels += inlay_map_get_size (choice.map);
    fits = n_channels <= 4 && (i == 0 || !inlay_map_is_color (choice.map)) &&
           (choice.map != INLAY_MAP_MASK || choice.decal != NULL);
    if (fits)
      self->maps[self->n_maps++] = choice;
  }
  if (!fits)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("Cannot pack “%s”: a texture has 1 to 4 channels, a colour or a normal takes "
                    "3, a colour comes first, and a mask needs its decal"),
                 list);
  return fits;
}

gboolean
inlay_bake_texture_parse (InlayBakeTexture *self, const char *text, GError **error)
{
  const char *equals = g_str_has_prefix (text, "mask:") ? NULL : strchr (text, '=');

  if (equals == NULL) {
    *self = (InlayBakeTexture){ .n_maps = 1 };
    return parse_map (&self->maps[0], text, error);
  }

  g_autofree char *name = g_strndup (text, equals - text);

  *self = (InlayBakeTexture){ .name = g_intern_string (name) };
  return parse_pack (self, equals + 1, error);
}
