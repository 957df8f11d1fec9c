#include "ui/placing/texture-set.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/graph/assembly.h"
#include "ui/common/file-kind.h"
#include "ui/placing/names.h"

/* Those whose words end in another's come first. */
typedef enum {
  MAP_PACKED_WITH_OCCLUSION,
  MAP_PACKED,
  MAP_DIRECTX_NORMAL,
  MAP_NORMAL,
  MAP_EMISSION,
  MAP_COLOR,
  MAP_ROUGHNESS,
  MAP_GLOSS,
  MAP_METAL,
  MAP_OCCLUSION,
  MAP_OPACITY,
  N_MAPS,
} Map;

#define GAP "[-_. ]"

static const struct {
  const char *node;
  const char *words;
} maps[N_MAPS] = {
  { "packed_map", "orm|arm|occlusion" GAP "?roughness" GAP "?metal(lic|ness)?" },
  { "packed_map", "metal(lic)?" GAP "?roughness" },
  { "normal_image", "(normal|nor|nrm)" GAP "?(dx|directx)" },
  { "normal_image", "(normal|nor|nrm)(" GAP "?(gl|opengl))?" },
  { "emission_map", "emissi(ve|on)(" GAP "?colou?r)?" },
  { "color_map", "(base" GAP "?)?colou?r|col|albedo|diff(use)?" },
  { "roughness_map", "rough(ness)?" },
  { "gloss_map", "gloss(iness)?|smoothness" },
  { "metal_map", "metal(lic|ness)?" },
  { "occlusion_map", "ao|mixed" GAP "ao|(ambient" GAP "?)?occlusion" },
  { "opacity_map", "opacity|alpha" },
};

/* A size may follow the map's word, as in "rock_diff_2k.png". */
static GRegex *
compile_pattern (Map map)
{
  g_autofree char *pattern = g_strconcat ("^(?<stem>|.*?" GAP ")(", maps[map].words,
                                          ")(?<size>" GAP "\\d+k|)\\.\\w+$", NULL);

  return g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);
}

/* Returns what the name shares with the rest of its set, or NULL if it is of none. */
static char *
read_name (const char *path, Map *map)
{
  static GRegex *patterns[N_MAPS];
  g_autofree char *name = g_path_get_basename (path);

  if (!g_utf8_validate (path, -1, NULL) || !inlay_file_kind_matches (INLAY_FILE_KIND_IMAGE, path))
    return NULL;
  for (*map = 0; *map < N_MAPS; (*map)++) {
    g_autoptr (GMatchInfo) match = NULL;

    patterns[*map] = patterns[*map] ?: compile_pattern (*map);
    if (g_regex_match (patterns[*map], name, 0, &match))
      return g_match_info_expand_references (match, "\\g<stem>\\g<size>", NULL);
  }
  return NULL;
}

gboolean
inlay_are_of_one_texture_set (const char *path, const char *other)
{
  Map map, other_map;
  g_autofree char *set = read_name (path, &map);
  g_autofree char *other_set = read_name (other, &other_map);

  return set != NULL && g_strcmp0 (set, other_set) == 0 && map != other_map;
}

/* Of two files for one map, the one that was chosen counts, or else the first by name. */
static void
find_maps (const char *chosen, const char *set, Map chosen_map, const char *paths[N_MAPS])
{
  g_autofree char *folder = g_path_get_dirname (chosen);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    Map map;
    g_autofree char *its_set = read_name (path, &map);

    if (g_strcmp0 (its_set, set) == 0 && (paths[map] == NULL || strcmp (path, paths[map]) < 0))
      paths[map] = g_intern_string (path);
  }
  paths[chosen_map] = chosen;
}

typedef struct {
  InlayDocument *document;
  const char *paths[N_MAPS];
  const char *nodes[N_MAPS];
} Set;

/* A link to the map's image, which is added the first time; or nothing if the set lacks it. */
static InlayValue
read_map (Set *set, Map map, const char *output)
{
  if (set->paths[map] == NULL)
    return (InlayValue){ 0 };
  if (set->nodes[map] == NULL)
    set->nodes[map] = INLAY_ASSEMBLE (set->document, "image", maps[map].node,
                                      { "file", inlay_value_string (set->paths[map]) })
                          .text;
  return inlay_value_link (set->nodes[map], output);
}

/* A map of its own comes before a channel of a packed one. */
static InlayValue
read_channel (Set *set, Map own, const char *channel)
{
  if (set->paths[own] != NULL)
    return read_map (set, own, "r");
  return read_map (set,
                   set->paths[MAP_PACKED_WITH_OCCLUSION] != NULL || own == MAP_OCCLUSION
                       ? MAP_PACKED_WITH_OCCLUSION
                       : MAP_PACKED,
                   channel);
}

static InlayValue
read_color (Set *set)
{
  const InlayValue color = read_map (set, MAP_COLOR, "color");
  const InlayValue occlusion =
      color.kind == INLAY_VALUE_LINK ? read_channel (set, MAP_OCCLUSION, "r") : color;

  if (occlusion.kind != INLAY_VALUE_LINK)
    return color;
  return INLAY_ASSEMBLE (set->document, "multiply", "occluded", { "a", color }, { "b", occlusion });
}

static InlayValue
read_roughness (Set *set)
{
  const InlayValue roughness = read_channel (set, MAP_ROUGHNESS, "g");

  if (roughness.kind == INLAY_VALUE_LINK || set->paths[MAP_GLOSS] == NULL)
    return roughness;
  return INLAY_ASSEMBLE (set->document, "subtract", "roughness", { "a", inlay_value_number (1) },
                         { "b", read_map (set, MAP_GLOSS, "r") });
}

static InlayValue
read_relief (Set *set)
{
  const Map map = set->paths[MAP_NORMAL] != NULL ? MAP_NORMAL : MAP_DIRECTX_NORMAL;

  if (set->paths[map] == NULL)
    return (InlayValue){ 0 };
  return INLAY_ASSEMBLE (
      set->document, "normal_map", "normal_map", { "map", read_map (set, map, "color") },
      { "convention", inlay_value_string (map == MAP_NORMAL ? "opengl" : "directx") });
}

InlayDocument *
inlay_texture_set_to_document (const InlayRegistry *registry, const char *path, GError **error)
{
  Map map;
  g_autofree char *shared = read_name (path, &map);

  if (shared == NULL) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                         _ ("Its name does not say which map it is. End it in a word such as "
                            "“_color”, “_normal” or “_roughness”."));
    return NULL;
  }

  Set set = { .document = inlay_document_new (registry) };
  g_autofree char *name = inlay_make_name (shared, "surface");

  find_maps (path, shared, map, set.paths);

  const InlayValue surface = INLAY_ASSEMBLE (
      set.document, "pbr", name, { "color", read_color (&set) },
      { "roughness", read_roughness (&set) }, { "metallic", read_channel (&set, MAP_METAL, "b") },
      { "emission", read_map (&set, MAP_EMISSION, "color") });

  INLAY_ASSEMBLE (set.document, "material", NULL, { "reflectance", surface },
                  { "displacement", read_relief (&set) },
                  { "transparency", read_map (&set, MAP_OPACITY, "r") });
  return set.document;
}
