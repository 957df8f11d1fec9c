/* OpenEXR has two C interfaces, and each lacks something. The core keeps 32-bit floats, but cannot
 * decode DWA or chroma. The RGBA interface decodes everything, but only to half floats. */
#include "core/assets/image/exr-common.h"
#include "core/assets/image/profile.h"

#include <ImfCRgbaFile.h>
#include <glib/gi18n-lib.h>

typedef struct {
  exr_context_t context;
  /* The image is the display window. The pixels stored, the data window, may be more or fewer. */
  exr_attr_box2i_t display;
  exr_attr_box2i_t data;
  const exr_attr_chlist_t *channels;
  /* The file's channel for each of R, G, B and A, or -1. */
  int sources[4];
  InlayTexture *texture;
} Reader;

static gint64
box_width (const exr_attr_box2i_t *box)
{
  return (gint64) box->max.x - box->min.x + 1;
}

static gint64
box_height (const exr_attr_box2i_t *box)
{
  return (gint64) box->max.y - box->min.y + 1;
}

/* The texel at a position in the file's coordinates, or NULL if it is not displayed. */
static inline float *
find_texel (const Reader *reader, int x, int y)
{
  const exr_attr_box2i_t *box = &reader->display;
  if (x < box->min.x || x > box->max.x || y < box->min.y || y > box->max.y)
    return NULL;
  float *texels = reader->texture->levels[0].texels;
  return texels + 4 * (((gint64) box->max.y - y) * box_width (box) + ((gint64) x - box->min.x));
}

static int
find_channel (const Reader *reader, const char *layer, const char *name)
{
  g_autofree char *full_name = g_strconcat (layer, name, NULL);
  for (int i = 0; i < reader->channels->num_channels; i++) {
    if (g_str_equal (reader->channels->entries[i].name.str, full_name))
      return i;
  }
  return -1;
}

static gboolean
choose_layer (Reader *reader, const char *layer)
{
  static const char *const names[] = { "R", "G", "B", "A" };
  for (guint c = 0; c < 4; c++)
    reader->sources[c] = find_channel (reader, layer, names[c]);
  return reader->sources[0] >= 0 && reader->sources[1] >= 0;
}

/* Takes plain R, G and B; or the first layer that has them, as renderers write; or one grey. */
static void
choose_channels (Reader *reader)
{
  if (choose_layer (reader, ""))
    return;
  for (int i = 0; i < reader->channels->num_channels; i++) {
    const char *name = reader->channels->entries[i].name.str;
    if (g_str_has_suffix (name, ".R")) {
      g_autofree char *layer = g_strndup (name, strlen (name) - 1);
      if (choose_layer (reader, layer))
        return;
    }
  }

  int alpha = find_channel (reader, "", "A");
  int grey = find_channel (reader, "", "Y");
  if (grey < 0)
    grey = reader->channels->num_channels - 1;
  memcpy (reader->sources, (int[]){ grey, grey, grey, alpha }, sizeof reader->sources);
}

static void
copy_chunk (const Reader *reader, const float *planes, const exr_chunk_info_t *chunk, int left,
            int top)
{
  gsize plane_size = (gsize) chunk->width * chunk->height;
  for (int y = 0; y < chunk->height; y++) {
    for (int x = 0; x < chunk->width; x++, planes++) {
      float *texel = find_texel (reader, left + x, top + y);
      for (guint c = 0; texel != NULL && c < 4; c++)
        texel[c] =
            reader->sources[c] >= 0 ? planes[reader->sources[c] * plane_size] : (float) (c == 3);
    }
  }
}

static exr_result_t
decode_chunk (const Reader *reader, const exr_chunk_info_t *chunk, int left, int top)
{
  exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
  exr_result_t result = exr_decoding_initialize (reader->context, 0, chunk, &decoder);
  if (result != EXR_ERR_SUCCESS)
    return result;

  gsize plane_size = (gsize) chunk->width * chunk->height;
  g_autofree float *planes = g_try_new0 (float, plane_size *decoder.channel_count);
  for (int i = 0; planes != NULL && i < decoder.channel_count; i++) {
    inlay_exr_set_float_layout (&decoder.channels[i], 1, chunk->width);
    decoder.channels[i].decode_to_ptr = (guint8 *) (planes + i * plane_size);
  }
  result = planes != NULL ? exr_decoding_choose_default_routines (reader->context, 0, &decoder)
                          : EXR_ERR_OUT_OF_MEMORY;
  if (result == EXR_ERR_SUCCESS)
    result = exr_decoding_run (reader->context, 0, &decoder);
  if (result == EXR_ERR_SUCCESS)
    copy_chunk (reader, planes, chunk, left, top);
  exr_decoding_destroy (reader->context, &decoder);
  return result;
}

/* A run of scan lines is treated as a tile as wide as the image. */
static gboolean
read_floats (const Reader *reader, gboolean tiled, GError **error)
{
  int width = (int) box_width (&reader->data), height = (int) box_height (&reader->data);
  int tile_width = width, tile_height = 1;
  exr_result_t result =
      tiled ? exr_get_tile_sizes (reader->context, 0, 0, 0, &tile_width, &tile_height)
            : exr_get_scanlines_per_chunk (reader->context, 0, &tile_height);

  for (int y = 0; y < height && result == EXR_ERR_SUCCESS; y += tile_height) {
    for (int x = 0; x < width && result == EXR_ERR_SUCCESS; x += tile_width) {
      int left = reader->data.min.x + x, top = reader->data.min.y + y;
      exr_chunk_info_t chunk;
      result = tiled ? exr_read_tile_chunk_info (reader->context, 0, x / tile_width,
                                                 y / tile_height, 0, 0, &chunk)
                     : exr_read_scanline_chunk_info (reader->context, 0, top, &chunk);
      if (result == EXR_ERR_SUCCESS)
        result = decode_chunk (reader, &chunk, left, top);
    }
  }
  return inlay_exr_check (result, error);
}

static gboolean
read_halves (const Reader *reader, const char *path, GError **error)
{
  const exr_attr_box2i_t *data = &reader->data;
  g_autofree ImfRgba *row = g_new0 (ImfRgba, box_width (data));
  ImfInputFile *file = ImfOpenInputFile (path);
  /* With no stride between rows, each is decoded to the same place. */
  gboolean read = file != NULL && ImfInputSetFrameBuffer (file, row - data->min.x, 1, 0);
  for (int y = data->min.y; read && y <= data->max.y; y++) {
    read = ImfInputReadPixels (file, y, y);
    for (int x = data->min.x; x <= data->max.x; x++) {
      const ImfRgba *pixel = &row[x - data->min.x];
      float *texel = find_texel (reader, x, y);
      if (texel != NULL)
        ImfHalfToFloatArray (4, (ImfHalf[]){ pixel->r, pixel->g, pixel->b, pixel->a }, texel);
    }
  }
  if (file != NULL)
    ImfCloseInputFile (file);
  return inlay_exr_check (read ? EXR_ERR_SUCCESS : EXR_ERR_CORRUPT_CHUNK, error);
}

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, message);
  return FALSE;
}

static gboolean
read_pixels (const Reader *reader, const char *path, GError **error)
{
  exr_storage_t storage = EXR_STORAGE_SCANLINE;
  exr_compression_t compression = EXR_COMPRESSION_NONE;
  exr_get_storage (reader->context, 0, &storage);
  exr_get_compression (reader->context, 0, &compression);
  if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
    return refuse (error, _ ("Deep EXR images are not supported"));

  gboolean needs_halves = compression >= EXR_COMPRESSION_B44;
  for (int i = 0; i < reader->channels->num_channels; i++) {
    const exr_attr_chlist_entry_t *channel = &reader->channels->entries[i];
    needs_halves |= channel->x_sampling != 1 || channel->y_sampling != 1;
  }
  if (!needs_halves)
    return read_floats (reader, storage == EXR_STORAGE_TILED, error);
  if (find_channel (reader, "", "R") < 0 && find_channel (reader, "", "Y") < 0)
    return refuse (error, _ ("A layered EXR image cannot be read with DWA or B44 compression"));
  return read_halves (reader, path, error);
}

static gboolean
read_header (Reader *reader, const char *path, GError **error)
{
  exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
  options.error_handler_fn = inlay_exr_ignore_message;
  return inlay_exr_check (exr_start_read (&reader->context, path, &options), error) &&
         inlay_exr_check (exr_get_display_window (reader->context, 0, &reader->display), error) &&
         inlay_exr_check (exr_get_data_window (reader->context, 0, &reader->data), error) &&
         inlay_exr_check (exr_get_channels (reader->context, 0, &reader->channels), error) &&
         inlay_exr_check (reader->channels->num_channels > 0 ? EXR_ERR_SUCCESS
                                                             : EXR_ERR_FILE_BAD_HEADER,
                          error) &&
         inlay_texture_check_size (box_width (&reader->data), box_height (&reader->data), error);
}

static GBytes *
get_profile (const Reader *reader)
{
  exr_attr_chromaticities_t c;
  if (exr_attr_get_chromaticities (reader->context, 0, "chromaticities", &c) != EXR_ERR_SUCCESS)
    return NULL;
  return inlay_profile_new_for_chromaticities ((const float[4][2]){ { c.red_x, c.red_y },
                                                                    { c.green_x, c.green_y },
                                                                    { c.blue_x, c.blue_y },
                                                                    { c.white_x, c.white_y } });
}

gboolean
inlay_image_read_exr (const InlayImageSource *source, InlayImage *image, GError **error)
{
  if (source->path == NULL)
    return refuse (error, _ ("An EXR image must be a file of its own"));

  Reader reader = { 0 };
  if (read_header (&reader, source->path, error))
    image->texture = reader.texture = inlay_texture_allocate (
        INLAY_TEXELS_FLOAT, box_width (&reader.display), box_height (&reader.display), error);

  gboolean read = FALSE;
  if (reader.texture != NULL) {
    const InlayTextureLevel *level = &reader.texture->levels[0];
    if (memcmp (&reader.data, &reader.display, sizeof reader.data) != 0)
      memset (level->texels, 0, 4 * sizeof (float) * inlay_texture_level_count_texels (level));
    image->is_premultiplied = TRUE;
    image->profile = get_profile (&reader);
    choose_channels (&reader);
    read = read_pixels (&reader, source->path, error);
  }
  exr_finish (&reader.context);
  return read;
}
