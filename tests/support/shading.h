/* Documents written inline, and their materials evaluated in every way there is. */
#pragma once

#include "core/gl/gl-renderer.h"
#include "core/render/render.h"
#include "tests/support/files.h"

/* @format is the document's JSON after `"inlay": 1,`, with ' in place of ". Its paths start from
 * the case's own folder. test_document() also asserts that validation finds no error. */
InlayDocument *test_document (const char *format, ...) G_GNUC_PRINTF (1, 2);
InlayDocument *test_broken_document (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Lends the cache that these functions use for @document, which reads each of its files once. */
InlayAssets *test_get_assets (const InlayDocument *document);

/* Of the first material. */
InlayProgram *test_compile (const InlayDocument *document, InlayCompileFlags flags);

/* Saves linear premultiplied RGBA, top row first, as a PNG or an EXR in the case's folder. */
void test_write_image (const char *name, guint width, guint height, const float *rgba);

/* One for the whole program, freed by test_run(). Without GL, the test fails. */
InlayGlRenderer *test_gl_renderer (void);

/* g_test_run(), then frees what the cases shared. */
int test_run (void);

/* What one way of compiling, on one back end, made of each point. */
typedef struct {
  char *label;
  InlayProbeResult *results;
} TestWay;

/* Returns the TestWays of an output, or of a material if @node is NULL: editable, final and
 * unrolled, on each instruction set and on GL. The first is the baseline. */
GArray *test_probe (const InlayDocument *document, const char *node, guint output,
                    const InlayProbePoint *points, guint n_points);

/* The same, but GL gets only the editable program. One shader then serves for any values, which
 * saves most of the time. */
GArray *test_probe_quickly (const InlayDocument *document, const char *node, guint output,
                            const InlayProbePoint *points, guint n_points);

/* The first material at one point of the flat patch. */
GArray *test_probe_at (const InlayDocument *document, float u, float v);

/* Compares @count floats, at @offset in each way's result for @point. Above 1, @tolerance is
 * relative. */
void test_assert_floats (const GArray *ways, guint point, const char *name, gsize offset,
                         const float *expected, guint count, double tolerance);

#define TEST_TOLERANCE 1e-4

/* assert_probed (ways, opacity, 1, 1, 1) */
#define assert_probed(ways, field, ...)                                                            \
  test_assert_floats (ways, 0, G_STRLOC ": " #field, G_STRUCT_OFFSET (InlayProbeResult, field),    \
                      (const float[3]){ __VA_ARGS__ },                                             \
                      G_SIZEOF_MEMBER (InlayProbeResult, field) / sizeof (float), TEST_TOLERANCE)

/* Compares every field. */
void test_assert_result (const GArray *ways, guint point, const InlayProbeResult *expected,
                         double tolerance);
