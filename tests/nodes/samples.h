/* One output of one node, checked at a list of samples of the flat patch. */
#pragma once

#include "tests/support/shading.h"

typedef struct {
  float u;
  float v;
  float expected[2];
  /* One side of a square sample; the other is at right angles. */
  float side[2];
} Sample;

/* Of the node "n". */
static inline void
check_samples (const char *nodes, guint output, guint n_numbers, const Sample *samples,
               guint n_samples)
{
  g_autoptr (InlayDocument) document = test_document ("'nodes': {%s}", nodes);
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, n_samples);

  for (guint i = 0; i < n_samples; i++) {
    float *footprint = &points[i].inputs[INLAY_POINT_FOOTPRINT];

    points[i] = inlay_probe_point_on_patch (samples[i].u, samples[i].v);
    footprint[0] = footprint[3] = samples[i].side[0];
    footprint[1] = samples[i].side[1];
    footprint[2] = -samples[i].side[1];
  }

  g_autoptr (GArray) ways = test_probe (document, "n", output, points, n_samples);

  for (guint i = 0; i < n_samples; i++)
    test_assert_floats (ways, i, nodes, G_STRUCT_OFFSET (InlayProbeResult, emission),
                        samples[i].expected, n_numbers, TEST_TOLERANCE);
}

#define AT(u, v, ...) ((Sample){ u, v, .expected = { __VA_ARGS__ } })
#define OVER(u, v, number, ...) ((Sample){ u, v, { number }, { __VA_ARGS__ } })

#define SAMPLES(...)                                                                               \
  (const Sample[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const Sample[]){ __VA_ARGS__ }))
#define assert_samples(nodes, output, ...) check_samples (nodes, output, 1, SAMPLES (__VA_ARGS__))
#define assert_pairs(nodes, output, ...) check_samples (nodes, output, 2, SAMPLES (__VA_ARGS__))
