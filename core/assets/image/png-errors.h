/* Handlers that keep libpng from printing. Its error pointer is a GError **. */
#pragma once

#include <gio/gio.h>
#include <png.h>

static inline void
inlay_png_fail (png_structp png, const char *message)
{
  g_set_error_literal (png_get_error_ptr (png), G_IO_ERROR, G_IO_ERROR_INVALID_DATA, message);
  png_longjmp (png, 1);
}

static inline void
inlay_png_ignore_warning (png_structp png, const char *message)
{
}
