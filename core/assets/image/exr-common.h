/* What reading and writing share of OpenEXR's core interface. */
#pragma once

#include <gio/gio.h>
#include <openexr.h>

/* Keeps the library from printing. Its result codes say enough. */
static inline void
inlay_exr_ignore_message (exr_const_context_t context, exr_result_t code, const char *message)
{
}

static inline gboolean
inlay_exr_check (exr_result_t result, GError **error)
{
  if (result != EXR_ERR_SUCCESS)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         exr_get_default_error_message (result));
  return result == EXR_ERR_SUCCESS;
}

/* The place of the channel called @name in an RGBA pixel, or -1. */
static inline int
inlay_exr_get_rgba_index (const char *name)
{
  static const char names[] = "RGBA";
  const char *found = strlen (name) == 1 ? strchr (names, name[0]) : NULL;
  return found != NULL ? (int) (found - names) : -1;
}

/* Describes our side of a transfer: floats, @pixel_step and @row_step of them apart. */
static inline void
inlay_exr_set_float_layout (exr_coding_channel_info_t *channel, int pixel_step, int row_step)
{
  channel->user_data_type = EXR_PIXEL_FLOAT;
  channel->user_bytes_per_element = sizeof (float);
  channel->user_pixel_stride = pixel_step * (int) sizeof (float);
  channel->user_line_stride = row_step * (int) sizeof (float);
}
