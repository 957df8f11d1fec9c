/* A material's numbers and textures. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/format/gltf/import-material.h"

#define GL_NEAREST 9728
#define GL_CLAMP_TO_EDGE 33071
#define GL_MIRRORED_REPEAT 33648

static gboolean
is_number (json_object *value)
{
  return (json_object_is_type (value, json_type_double) ||
          json_object_is_type (value, json_type_int)) &&
         isfinite ((float) json_object_get_double (value));
}

double
inlay_gltf_read_number (const InlayGltfSource *source, json_object *owner, const char *key,
                        double otherwise)
{
  json_object *value = gltf_get (owner, key);

  if (is_number (value))
    return json_object_get_double (value);
  if (value != NULL)
    inlay_draft_report (source->draft, INLAY_FINDING_WRONG_TYPE, _ ("“%s” must be a number."), key);
  return otherwise;
}

void
inlay_gltf_read_numbers (const InlayGltfSource *source, json_object *owner, const char *key,
                         double *numbers, guint count)
{
  json_object *list = gltf_get (owner, key);

  for (guint i = 0; list != NULL && i < count; i++) {
    if (!is_number (gltf_at (list, i))) {
      inlay_draft_report (source->draft, INLAY_FINDING_WRONG_TYPE,
                          ngettext ("“%s” must be a list of %u number.",
                                    "“%s” must be a list of %u numbers.", count),
                          key, count);
      return;
    }
    numbers[i] = json_object_get_double (gltf_at (list, i));
  }
}

json_object *
inlay_gltf_get_extension (json_object *owner, const char *name)
{
  return gltf_get (gltf_get (owner, "extensions"), name);
}

/* The entry of the file's @list whose index is under @key. */
static json_object *
follow (const InlayGltfSource *source, json_object *owner, const char *key, const char *list)
{
  json_object *index = gltf_get (owner, key);
  json_object *entry = is_number (index)
                           ? gltf_at (gltf_get (source->root, list), json_object_get_int64 (index))
                           : NULL;

  if (index != NULL && entry == NULL)
    inlay_draft_report (source->draft, INLAY_FINDING_DANGLING_LINK,
                        _ ("“%s” is %s, but “%s” has no such entry."), key,
                        json_object_to_json_string (index), list);
  return entry;
}

/* Returns NULL unless @uri holds its own data. */
static GBytes *
decode_uri (const char *uri)
{
  const char *comma = g_str_has_prefix (uri, "data:") ? strchr (uri, ',') : NULL;
  gsize size = 0;
  guchar *data = comma != NULL ? g_base64_decode (comma + 1, &size) : NULL;

  return data != NULL ? g_bytes_new_take (data, size) : NULL;
}

static GBytes *
load_buffer (const InlayGltfSource *source, const char *uri)
{
  g_autofree char *path = NULL;
  g_autoptr (GMappedFile) file = NULL;

  if (*uri == '\0')
    return source->buffer != NULL ? g_bytes_ref (source->buffer) : NULL;
  if (g_str_has_prefix (uri, "data:"))
    return decode_uri (uri);
  path = file_search_find (source->draft->search, uri);
  file = path != NULL ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  return file != NULL ? g_mapped_file_get_bytes (file) : NULL;
}

static GBytes *
load_view (const InlayGltfSource *source, json_object *view)
{
  g_autoptr (GBytes) buffer =
      load_buffer (source, gltf_get_string (follow (source, view, "buffer", "buffers"), "uri"));
  const double start = inlay_gltf_read_number (source, view, "byteOffset", 0);
  const double length = inlay_gltf_read_number (source, view, "byteLength", 0);

  if (buffer == NULL || start < 0 || length < 1 ||
      start + length > (double) g_bytes_get_size (buffer))
    return NULL;
  return g_bytes_new_from_bytes (buffer, (gsize) start, (gsize) length);
}

static void
find_image (const InlayGltfSource *source, json_object *image, InlayMap *map)
{
  const char *uri = gltf_get_string (image, "uri");
  g_autoptr (GBytes) contents = NULL;

  if (inlay_draft_recall_image (source->draft, image, map))
    return;
  if (*uri != '\0' && !g_str_has_prefix (uri, "data:")) {
    inlay_draft_find_image (source->draft, image, uri, map);
    return;
  }
  contents =
      decode_uri (uri) ?: load_view (source, follow (source, image, "bufferView", "bufferViews"));
  if (contents != NULL)
    inlay_draft_write_image (source->draft, image, gltf_get_string (image, "name"), contents, map);
  else
    inlay_draft_report (source->draft, INLAY_FINDING_MISSING_IMAGE,
                        _ ("The data of the image “%s” is missing or cut short."),
                        gltf_get_string (image, "name"));
}

static void
read_sampler (const InlayGltfSource *source, json_object *sampler, InlayMap *map)
{
  for (guint i = 0; i < 2; i++) {
    const double wrap = inlay_gltf_read_number (source, sampler, i == 0 ? "wrapS" : "wrapT", 0);

    map->wraps[i] = wrap == GL_CLAMP_TO_EDGE     ? INLAY_MAP_CLAMP
                    : wrap == GL_MIRRORED_REPEAT ? INLAY_MAP_MIRROR
                                                 : INLAY_MAP_REPEAT;
  }
  if (inlay_gltf_read_number (source, sampler, "magFilter", 0) == GL_NEAREST)
    inlay_draft_note (source->draft, _ ("Images are smoothed, though the file asks for square "
                                        "texels."));
}

/* glTF's v runs down from the top, so its origin is our (0, 1), before and after. */
static void
read_transform (const InlayGltfSource *source, json_object *transform, InlayMap *map)
{
  const double angle = inlay_gltf_read_number (source, transform, "rotation", 0);
  double offset[2] = { 0, 0 };

  inlay_gltf_read_numbers (source, transform, "offset", offset, 2);
  inlay_gltf_read_numbers (source, transform, "scale", map->scale, 2);
  map->rotation = angle * 180 / G_PI;
  map->offset[0] = offset[0] + map->scale[1] * sin (angle);
  map->offset[1] = 1 - offset[1] - map->scale[1] * cos (angle);
}

int
inlay_gltf_get_uv_set (json_object *info)
{
  return json_object_get_int (
      gltf_get (inlay_gltf_get_extension (info, "KHR_texture_transform"), "texCoord")
          ?: gltf_get (info, "texCoord"));
}

InlayMap
inlay_gltf_read_map (const InlayGltfSource *source, json_object *info)
{
  json_object *texture = follow (source, info, "index", "textures");
  json_object *webp = inlay_gltf_get_extension (texture, "EXT_texture_webp");
  json_object *image =
      follow (source, texture, "source", "images") ?: follow (source, webp, "source", "images");
  InlayMap map = INLAY_MAP_INIT;

  if (image != NULL)
    find_image (source, image, &map);
  else if (texture != NULL)
    inlay_draft_report (source->draft, INLAY_FINDING_NOT_IMPORTED, "%s",
                        _ ("A texture has no PNG or JPEG image, so it is left out."));
  read_sampler (source, follow (source, texture, "sampler", "samplers"), &map);
  read_transform (source, inlay_gltf_get_extension (info, "KHR_texture_transform"), &map);
  return map;
}
