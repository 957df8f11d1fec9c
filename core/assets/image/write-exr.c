#include "core/assets/image/exr-common.h"
#include "core/assets/image/picture-writers.h"

/* The format fixes this for ZIP compression. */
#define ROWS_PER_CHUNK 16

static int64_t
write_at (exr_const_context_t context, void *data, const void *buffer, uint64_t size,
          uint64_t offset, exr_stream_error_func_ptr_t report)
{
  GString *contents = data;
  if (offset + size > contents->len)
    g_string_set_size (contents, offset + size);
  memcpy (contents->str + offset, buffer, size);
  return (int64_t) size;
}

static exr_result_t
write_header (exr_context_t context, const InlayPicture *picture)
{
  static const char *const channels[] = { "A", "B", "G", "R" };
  int part = 0;
  exr_result_t result = exr_add_part (context, NULL, EXR_STORAGE_SCANLINE, &part);
  if (result == EXR_ERR_SUCCESS)
    result = exr_initialize_required_attr_simple (context, part, (int) picture->width,
                                                  (int) picture->height, EXR_COMPRESSION_ZIP);
  if (result == EXR_ERR_SUCCESS)
    result = exr_set_zip_compression_level (context, part, 1);
  for (guint i = 0; i < G_N_ELEMENTS (channels) && result == EXR_ERR_SUCCESS; i++)
    result = exr_add_channel (context, part, channels[i], EXR_PIXEL_FLOAT,
                              EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
  return result == EXR_ERR_SUCCESS ? exr_write_header (context) : result;
}

static exr_result_t
write_chunk (exr_context_t context, const InlayPicture *picture, guint y)
{
  exr_chunk_info_t chunk;
  exr_encode_pipeline_t encoder = EXR_ENCODE_PIPELINE_INITIALIZER;
  exr_result_t result = exr_write_scanline_chunk_info (context, 0, (int) y, &chunk);
  if (result == EXR_ERR_SUCCESS)
    result = exr_encoding_initialize (context, 0, &chunk, &encoder);
  if (result != EXR_ERR_SUCCESS)
    return result;

  const float *row = picture->pixels + (gsize) 4 * y * picture->width;
  for (int i = 0; i < encoder.channel_count; i++) {
    exr_coding_channel_info_t *channel = &encoder.channels[i];
    inlay_exr_set_float_layout (channel, 4, 4 * (int) picture->width);
    channel->encode_from_ptr =
        (const guint8 *) (row + inlay_exr_get_rgba_index (channel->channel_name));
  }
  result = exr_encoding_choose_default_routines (context, 0, &encoder);
  if (result == EXR_ERR_SUCCESS)
    result = exr_encoding_run (context, 0, &encoder);
  exr_encoding_destroy (context, &encoder);
  return result;
}

GBytes *
inlay_picture_write_exr (const InlayPicture *picture, GError **error)
{
  g_autoptr (GString) contents = g_string_new (NULL);
  exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
  options.error_handler_fn = inlay_exr_ignore_message;
  options.write_fn = write_at;
  options.user_data = contents;

  exr_context_t context = NULL;
  exr_result_t result = exr_start_write (&context, "picture", EXR_WRITE_FILE_DIRECTLY, &options);
  if (result == EXR_ERR_SUCCESS)
    result = write_header (context, picture);
  for (guint y = 0; y < picture->height && result == EXR_ERR_SUCCESS; y += ROWS_PER_CHUNK)
    result = write_chunk (context, picture, y);
  exr_result_t finished = exr_finish (&context);

  if (!inlay_exr_check (result, error) || !inlay_exr_check (finished, error))
    return NULL;
  return g_string_free_to_bytes (g_steal_pointer (&contents));
}
