/* Loading images in tests, and looking at their texels. */
#pragma once

#include "core/assets/image/texture-load.h"
#include "tests/support/files.h"

#include <math.h>

/* Half a step of a 16-bit texel, and as much again for premultiplying. */
#define STEP (1.0 / 65535)

/* gdk-pixbuf tells formats apart by the MIME database, which a case's isolated folders hide. Call
 * this once, as GIO leaks each time that it reads the database again. */
void test_use_system_mime_types (void);

/* The image must load. */
InlayTexture *test_load (const char *path, InlayEncoding encoding);

/* The image must be refused, with a message that contains @cause and not @path. */
void test_assert_refused (const char *path, const char *cause);
/* So must a copy of it that lacks the last third. */
void test_assert_refused_when_cut (const char *path, const char *cause);

/* One channel of level 0, from 0 to 1. @y counts from the top, as in the file. */
double test_channel (const InlayTexture *texture, guint x, guint y, guint channel);

#define assert_texel(texture, x, y, r, g, b, a, tolerance)                                         \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const double expected[] = { r, g, b, a };                                                      \
    for (guint channel = 0; channel < 4; channel++)                                                \
      g_assert_cmpfloat (fabs (test_channel (texture, x, y, channel) - expected[channel]), <=,     \
                         tolerance);                                                               \
  }                                                                                                \
  G_STMT_END

#define assert_size(texture, w, h)                                                                 \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_cmpuint ((texture)->levels[0].width, ==, w);                                          \
    g_assert_cmpuint ((texture)->levels[0].height, ==, h);                                         \
  }                                                                                                \
  G_STMT_END
