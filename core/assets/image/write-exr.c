#include "core/assets/image/exr-common.h"
#include "core/assets/image/image-encoder.h"

typedef struct {
  GOutputStream *stream;
  const InlayImageShape *shape;
  exr_context_t context;
  /* Why the stream failed, which says more than the library's code does. */
  GError *failure;
} Exr;

static int64_t
write_at (exr_const_context_t context, void *data, const void *buffer, uint64_t size,
          uint64_t offset, exr_stream_error_func_ptr_t report)
{
  Exr *self = data;

  if (self->failure != NULL ||
      !g_seekable_seek (G_SEEKABLE (self->stream), (goffset) offset, G_SEEK_SET, NULL,
                        &self->failure) ||
      !g_output_stream_write_all (self->stream, buffer, size, NULL, NULL, &self->failure))
    return -1;
  return (int64_t) size;
}

static gboolean
check (const Exr *self, exr_result_t result, GError **error)
{
  if (self->failure == NULL)
    return inlay_exr_check (result, error);
  g_propagate_error (error, g_error_copy (self->failure));
  return FALSE;
}

static exr_result_t
write_header (exr_context_t context, const InlayImageShape *shape)
{
  static const char *const channels[] = { "R", "G", "B", "A" };
  int part = 0;
  exr_result_t result = exr_add_part (context, NULL, EXR_STORAGE_SCANLINE, &part);
  if (result == EXR_ERR_SUCCESS)
    result = exr_initialize_required_attr_simple (context, part, (int) shape->width,
                                                  (int) shape->height, EXR_COMPRESSION_ZIP);
  if (result == EXR_ERR_SUCCESS)
    result = exr_set_zip_compression_level (context, part, 1);
  for (guint i = 0; i < MIN (shape->n_channels, 4) && result == EXR_ERR_SUCCESS; i++)
    result = exr_add_channel (context, part, shape->n_channels == 1 ? "Y" : channels[i],
                              EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
  return result == EXR_ERR_SUCCESS ? exr_write_header (context) : result;
}

static void
exr_free (gpointer state)
{
  Exr *self = state;

  if (self->context != NULL)
    exr_finish (&self->context);
  g_clear_error (&self->failure);
  g_free (self);
}

static gpointer
start (GOutputStream *stream, const InlayImageShape *shape, GError **error)
{
  Exr *self = g_memdup2 (&(Exr){ .stream = stream, .shape = shape }, sizeof *self);
  exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
  options.error_handler_fn = inlay_exr_ignore_message;
  options.write_fn = write_at;
  options.user_data = self;

  exr_result_t result =
      exr_start_write (&self->context, "picture", EXR_WRITE_FILE_DIRECTLY, &options);
  if (result == EXR_ERR_SUCCESS)
    result = write_header (self->context, shape);
  if (!check (self, result, error))
    g_clear_pointer (&self, exr_free);
  return self;
}

/* In place of writing it, as the strips before it may not be there yet. */
static exr_result_t
keep_chunk (exr_encode_pipeline_t *encoder)
{
  /* Readers take a chunk of the raw size to be raw, but OpenEXR 3.1 leaves such a one deflated. */
  *(GBytes **) encoder->encoding_user_data =
      encoder->compressed_bytes < encoder->packed_bytes
          ? g_bytes_new (encoder->compressed_buffer, encoder->compressed_bytes)
          : g_bytes_new (encoder->packed_buffer, encoder->packed_bytes);
  return EXR_ERR_SUCCESS;
}

static exr_result_t
encode_chunk (const Exr *self, exr_encode_pipeline_t *encoder, const float *rows, GBytes **chunk)
{
  const int n_channels = (int) self->shape->n_channels;

  for (int i = 0; i < encoder->channel_count; i++) {
    exr_coding_channel_info_t *channel = &encoder->channels[i];
    inlay_exr_set_float_layout (channel, n_channels, n_channels * (int) self->shape->width);
    channel->encode_from_ptr =
        (const guint8 *) (rows + MAX (inlay_exr_get_rgba_index (channel->channel_name), 0));
  }

  const exr_result_t result = exr_encoding_choose_default_routines (self->context, 0, encoder);
  encoder->yield_until_ready_fn = NULL;
  encoder->write_fn = keep_chunk;
  encoder->encoding_user_data = chunk;
  return result == EXR_ERR_SUCCESS ? exr_encoding_run (self->context, 0, encoder) : result;
}

static GBytes *
compress_strip (gpointer state, guint strip, const guint8 *rows, GError **error)
{
  const Exr *self = state;
  g_autoptr (GBytes) compressed = NULL;
  exr_chunk_info_t chunk;
  exr_encode_pipeline_t encoder = EXR_ENCODE_PIPELINE_INITIALIZER;
  exr_result_t result =
      exr_write_scanline_chunk_info (self->context, 0, (int) strip * INLAY_STRIP_ROWS, &chunk);
  if (result == EXR_ERR_SUCCESS)
    result = exr_encoding_initialize (self->context, 0, &chunk, &encoder);
  if (result == EXR_ERR_SUCCESS) {
    result = encode_chunk (self, &encoder, (const float *) rows, &compressed);
    exr_encoding_destroy (self->context, &encoder);
  }
  return inlay_exr_check (result, error) ? g_steal_pointer (&compressed) : NULL;
}

static gboolean
append (gpointer state, guint strip, GBytes *compressed, GError **error)
{
  const Exr *self = state;

  return check (self,
                exr_write_scanline_chunk (self->context, 0, (int) strip * INLAY_STRIP_ROWS,
                                          g_bytes_get_data (compressed, NULL),
                                          g_bytes_get_size (compressed)),
                error);
}

static gboolean
finish (gpointer state, GError **error)
{
  Exr *self = state;

  return check (self, exr_finish (&self->context), error);
}

const InlayImageEncoder inlay_exr_encoder = { start, compress_strip, append, finish, exr_free };
