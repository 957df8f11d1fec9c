/* A draft's images. */
#include <glib/gi18n-lib.h>

#include "core/format/draft.h"

/* How far white stands above black in a bump map, in units of uv: a few texels. */
#define BUMP_HEIGHT 0.004

static gboolean
verify (InlayDraft *self, const char *path, const char *name)
{
  g_autoptr (GError) error = NULL;

  if (inlay_assets_verify_image (self->assets, path, &error))
    return TRUE;
  inlay_draft_report (self, INLAY_FINDING_MISSING_OPTIONAL_IMAGE,
                      _ ("Cannot read the image “%s”, so a plain colour stands in: %s."), name,
                      error->message);
  return FALSE;
}

static void
remember (InlayDraft *self, gconstpointer key, const InlayMap *map)
{
  if (key != NULL)
    g_hash_table_insert (self->known_images, (gpointer) key, g_memdup2 (map, sizeof *map));
}

void
inlay_draft_find_image (InlayDraft *self, gconstpointer key, const char *reference, InlayMap *map)
{
  g_autofree char *path = NULL;
  g_autofree char *valid = NULL;

  if (!file_search_locate (self->search, reference, &path) && path == NULL)
    return;
  valid = g_utf8_make_valid (path, -1);
  map->is_missing = !verify (self, path, reference);
  map->path = g_intern_string (map->is_missing ? valid : path);
  remember (self, key, map);
}

static const char *
choose_extension (GBytes *contents)
{
  static const char *const kinds[][2] = {
    { "\x89PNG", ".png" }, { "\xff\xd8", ".jpg" }, { "RIFF", ".webp" }, { "\xabKTX", ".ktx2" }
  };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    const gsize length = strlen (kinds[i][0]);

    if (g_bytes_get_size (contents) >= length &&
        memcmp (g_bytes_get_data (contents, NULL), kinds[i][0], length) == 0)
      return kinds[i][1];
  }
  return ".image";
}

void
inlay_draft_write_image (InlayDraft *self, gconstpointer key, const char *name, GBytes *contents,
                         InlayMap *map)
{
  const InlayImportJob *job = self->job;
  const char *extension = choose_extension (contents);
  g_autofree char *stem = g_strdup (*name != '\0' ? name : "image");
  g_autofree char *path = NULL;
  const char *staged;

  if (job->outputs == NULL || self->error != NULL ||
      !inlay_outputs_make_folder (job->outputs, job->image_folder, &self->error))
    return;
  if (g_str_has_suffix (stem, extension))
    *strrchr (stem, '.') = '\0';
  path = inlay_outputs_choose_path (job->outputs, job->image_folder, stem, extension);
  staged = inlay_outputs_stage (job->outputs, path, &self->error);
  if (staged == NULL || !g_file_set_contents_full (staged, g_bytes_get_data (contents, NULL),
                                                   (gssize) g_bytes_get_size (contents),
                                                   G_FILE_SET_CONTENTS_NONE, 0666, &self->error))
    return;

  map->path = g_intern_string (path);
  map->is_missing = !verify (self, staged, stem);
  remember (self, key, map);
}

gboolean
inlay_draft_recall_image (const InlayDraft *self, gconstpointer key, InlayMap *map)
{
  const InlayMap *known = g_hash_table_lookup (self->known_images, key);

  if (known != NULL) {
    map->path = known->path;
    map->is_missing = known->is_missing;
  }
  return known != NULL;
}

/* The image node has one wrap for both axes. The other is made of it. */
static InlayMapWrap
choose_wrap (const InlayMapWrap wraps[2])
{
  return MAX (wraps[0], wraps[1]);
}

static InlayValue
wrap_axis (InlayDraft *self, InlayValue x, const InlayMapWrap wraps[2], guint axis)
{
  if (wraps[axis] == choose_wrap (wraps))
    return x;
  return INLAY_DRAFT_ADD (self, wraps[axis] == INLAY_MAP_REPEAT ? "fraction" : "clamp", "uv_wrap",
                          { "x", x });
}

static InlayValue
wrap_each_axis (InlayDraft *self, InlayValue uv, const InlayMapWrap wraps[2])
{
  const char *parts = INLAY_DRAFT_ADD (self, "separate", "uv_parts", { "vector", uv }).text;
  const InlayValue u = wrap_axis (self, inlay_value_link (parts, "x"), wraps, 0);
  const InlayValue v = wrap_axis (self, inlay_value_link (parts, "y"), wraps, 1);

  return INLAY_DRAFT_ADD (self, "combine", "uv_wrapped", { "x", u }, { "y", v });
}

/* Each image has its own, and not the material a space, so decals keep the mesh's uv. */
static InlayValue
place (InlayDraft *self, const InlayMap *map)
{
  const gboolean moves = map->offset[0] != 0 || map->offset[1] != 0;
  const gboolean wraps_differ = map->wraps[0] != map->wraps[1];
  InlayValue uv;

  if (map->scale[0] == 1 && map->scale[1] == 1 && map->rotation == 0 && !moves && !wraps_differ)
    return INLAY_NO_VALUE;
  uv = inlay_draft_scale (self, "uv", INLAY_DRAFT_ADD (self, "coordinates", "uv", { 0 }),
                          inlay_value_numbers ((double[]){ map->scale[0], map->scale[1], 1 }, 3));
  if (map->rotation != 0)
    uv = INLAY_DRAFT_ADD (self, "rotate", "uv_rotation", { "vector", uv },
                          { "angle", inlay_value_number (map->rotation) });
  if (moves)
    uv = INLAY_DRAFT_ADD (
        self, "add", "uv_offset", { "a", uv },
        { "b", inlay_value_numbers ((double[]){ map->offset[0], map->offset[1], 0 }, 3) });
  return wraps_differ ? wrap_each_axis (self, uv, map->wraps) : uv;
}

InlayValue
inlay_draft_read_map (InlayDraft *self, const InlayMap *map, const char *role, const char *output)
{
  static const char *const wraps[] = { "repeat", "clamp", "mirror" };
  const gboolean ignores_alpha = !map->keeps_alpha && g_str_equal (output, "color");
  g_autofree char *key = NULL;
  const char *node;

  if (map->path == NULL)
    return INLAY_NO_VALUE;
  key = g_strdup_printf ("%d %d %d %a %a %a %a %a %s %s", ignores_alpha, map->wraps[0],
                         map->wraps[1], map->scale[0], map->scale[1], map->rotation, map->offset[0],
                         map->offset[1], map->is_missing ? role : "", map->path);
  node = g_hash_table_lookup (self->images, key);
  if (node == NULL) {
    const InlayValue uv = place (self, map);

    node = INLAY_DRAFT_ADD (self, "image", role, { "file", inlay_value_string (map->path) },
                            { "uv", uv },
                            { "wrap", inlay_value_string (wraps[choose_wrap (map->wraps)]) },
                            { "ignore_alpha", inlay_value_boolean (ignores_alpha) },
                            { "optional", inlay_value_boolean (map->is_missing) },
                            { "fallback", map->is_missing ? map->fallback : INLAY_NO_VALUE })
               .text;
    g_hash_table_insert (self->images, g_steal_pointer (&key), (gpointer) node);
  }
  return inlay_value_link (node, output);
}

/* Normals lean no way on the whole, so their mean is a light blue. */
static gboolean
holds_normals (const InlayDraft *self, const char *path)
{
  g_autoptr (InlayTexture) image =
      inlay_assets_get_texture (self->assets, path, INLAY_ENCODING_RAW, NULL);
  float mean[4];

  if (image == NULL)
    return TRUE;
  inlay_texture_read (image, image->n_levels - 1, 0, 1, mean);
  return mean[2] > (mean[0] + mean[1]) / 2 + 0.2f;
}

void
inlay_draft_add_bump (InlayDraft *self, InlayMap map, InlayBumpKind kind, double strength)
{
  InlayValue normals;

  if (map.path == NULL)
    return;
  if (kind == INLAY_BUMP_UNKNOWN)
    kind = holds_normals (self, map.path) ? INLAY_BUMP_NORMALS : INLAY_BUMP_HEIGHTS;
  if (kind == INLAY_BUMP_NORMALS) {
    map.fallback = inlay_value_numbers ((const double[]){ 0.5, 0.5, 1 }, 3);
    normals = inlay_draft_read_map (self, &map, "normals", "color");
  } else {
    const InlayValue height = inlay_draft_read_map (self, &map, "heights", "g");

    normals = INLAY_DRAFT_ADD (self, "height_to_normal", "normals", { "height", height },
                               { "scale", inlay_value_number (BUMP_HEIGHT) });
  }
  inlay_draft_set (self, self->material, "displacement",
                   INLAY_DRAFT_ADD (self, "normal_map", "bump", { "map", normals },
                                    { "strength", inlay_value_number (strength) }));
}
