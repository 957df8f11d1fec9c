/* Each lobe by itself: its energy, its symmetry, and whether its sampling has the density that it
 * claims. */
#include "core/cpu/simd/favourites.h"

#define N_ROWS 12
#define N_COLUMNS 24
#define N_BINS (N_ROWS * N_COLUMNS)
/* Each bin is integrated on a grid with this many points to a side. */
#define FINENESS 24
#define N_SAMPLES 60000

typedef struct {
  const char *name;
  int parts;
  float metallic;
  float roughness;
  gboolean thin;
  gboolean inside;
  /* How far a white one's albedo may be from 1: the error of its fit. */
  double tolerance;
  float ior;
  gboolean phong;
} Case;

static const Case cases[] = {
  { "diffuse", 0, .tolerance = 0.001 },
  { "plastic", PART_GLOSS, .roughness = 0.45f, .tolerance = 0.01 },
  { "metal", PART_GLOSS, 1, 0.45f, .tolerance = 0.01 },
  { "rough-metal", PART_GLOSS, 1, 1, .tolerance = 0.01 },
  { "grain", PART_GLOSS | PART_GRAIN, 1, 0.6f, .tolerance = 0.03 },
  { "coat", PART_COAT, .roughness = 0.5f, .tolerance = 0.01 },
  { "fuzz", PART_FUZZ, .roughness = 0.7f, .tolerance = 0.002 },
  { "glass", PART_GLOSS | PART_GLASS, .roughness = 0.7f, .tolerance = 0.015 },
  { "glass-within", PART_GLOSS | PART_GLASS, .roughness = 0.7f, .inside = TRUE, .tolerance = 0.01 },
  { "sheet", PART_GLOSS | PART_GLASS, .roughness = 0.5f, .thin = TRUE, .tolerance = 0.01 },
  { "diamond", PART_GLOSS | PART_GLASS, .roughness = 1, .tolerance = 0.01, .ior = 2.4f },
  { "water-within", PART_GLOSS | PART_GLASS, .roughness = 1, .inside = TRUE, .tolerance = 0.01,
    .ior = 1.33f },
  { "coated-plastic", PART_GLOSS | PART_COAT, .roughness = 0.45f, .tolerance = 0.01 },
  { "coated-metal", PART_GLOSS | PART_COAT, 1, 0.45f, .tolerance = 0.015 },
  { "all-layers", PART_GLOSS | PART_GRAIN | PART_COAT | PART_FUZZ, 0.5f, 0.6f, .tolerance = 0.03 },
  { "ambient", PART_AMBIENT, .tolerance = 0.001 },
  /* A mirror is as rough as the path's blur, and loses what its facets hide of each other. */
  { "mirror", PART_MIRROR, .roughness = 0.22f, .tolerance = 0.04 },
  { "blinn", PART_HIGHLIGHT, .tolerance = 0.001 },
  { "phong", PART_HIGHLIGHT, .tolerance = 0.001, .phong = TRUE },
};

static V3
direction_at (F polar, F around)
{
  return v3 (sin (polar) * cos (around), sin (polar) * sin (around), cos (polar));
}

/* A white leaf on a surface that faces +Z. */
static Reflector
see (const Case *self, V3 view, Lobes *lobes)
{
  const V3 white = v3_all (K (1.0f));
  const F roughness = K (self->roughness);
  const F ior = K (self->ior > 0 ? self->ior : 1.5f);
  const Leaf leaf = {
    .weight = white,
    .color = self->parts & (PART_MIRROR | PART_AMBIENT) ? v3_all (K (0.0f)) : white,
    .gloss = { K (self->metallic), K (1.0f), roughness, ior },
    .grain = { K (0.6f), v3 (0.6f, 0.8f, 0.0f) },
    .glass = { K (1.0f), white, roughness, ior, K ((float) self->thin) },
    .coat = { K (1.0f), white, roughness, K (1.6f) },
    .fuzz = { K (1.0f), white, roughness },
    .highlight = { v3_all (K (4.0f)), v3 (10.0f, 20.0f, 30.0f), K ((float) self->phong) },
    .mirror = { white, white },
    .ambient = { v3_all (K (0.25f)), v3_all (K (0.75f)) },
  };
  Reflector reflector = { .parts = self->parts,
                          .sight = { .normal = v3 (0.0f, 0.0f, 1.0f),
                                     .view = view,
                                     .least_alpha = self->parts & PART_MIRROR
                                                        ? roughness * roughness
                                                        : K (SHARPEST_ALPHA),
                                     .inside = K ((float) self->inside) > 0.0f },
                          .lobes = lobes,
                          .n_lobes = 1 };

  *lobes = (Lobes){ 0 };
  leaf_lobes (self->parts, &leaf, reflector.sight, lobes);
  reflector_sum (&reflector, v3_all (K (0.0f)));
  return reflector;
}

/* Gives each bin's share of the density, and returns the albedo. */
static double
integrate (const Reflector *reflector, double shares[N_BINS])
{
  const float step = PI / (N_ROWS * FINENESS);
  double albedo = 0;

  for (guint row = 0; row < N_ROWS * FINENESS; row++) {
    for (guint column = 0; column < N_COLUMNS * FINENESS; column += LANES) {
      const F polar = K (((float) row + 0.5f) * step);
      const V3 light = direction_at (polar, (to_float (lane_numbers () + column) + 0.5f) * step);
      Quad lobe = reflector_evaluate (reflector, light);

      lobe.w = favourite_density (reflector, light, lobe.w);
      lobe = quad_scale (lobe, sin (polar) * step * step);
      for (guint lane = 0; lane < LANES; lane++) {
        albedo += lobe.y[lane];
        shares[row / FINENESS * N_COLUMNS + (column + lane) / FINENESS] += lobe.w[lane];
      }
    }
  }
  return albedo;
}

static F
draw_lanes (GRand *random)
{
  F numbers;

  for (guint lane = 0; lane < LANES; lane++)
    numbers[lane] = (float) g_rand_int_range (random, 0, 1 << 24) * 0x1p-24f;
  return numbers;
}

static void
count_samples (const Reflector *reflector, guint counts[N_BINS])
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < N_SAMPLES; i += LANES) {
    const F x = draw_lanes (random);
    const F y = draw_lanes (random);
    const V3 way = draw_favourite (reflector, (Sample){ x, y }, draw_lanes (random));
    const F turns = atan2 (way.y, way.x) / (2 * PI);
    const F row = min (floor (acos (clamp (way.z, -1.0f, 1.0f)) * (N_ROWS / PI)), N_ROWS - 1.0f);
    const F column = min (floor ((turns - floor (turns)) * (float) N_COLUMNS), N_COLUMNS - 1.0f);

    for (guint lane = 0; lane < LANES; lane++)
      counts[(guint) (row[lane] * N_COLUMNS + column[lane])]++;
  }
}

/* Pearson's statistic, in standard deviations above its mean. Thin bins are pooled. */
static double
find_misfit (const double shares[N_BINS], const guint counts[N_BINS])
{
  double statistic = 0, pooled_share = 0, pooled_count = 0, freedom = 0;

  for (guint i = 0; i < N_BINS; i++) {
    if (shares[i] * N_SAMPLES < 5) {
      pooled_share += shares[i];
      pooled_count += counts[i];
    } else {
      statistic += pow (counts[i] - shares[i] * N_SAMPLES, 2) / (shares[i] * N_SAMPLES);
      freedom++;
    }
  }
  statistic +=
      pow (pooled_count - pooled_share * N_SAMPLES, 2) / fmax (pooled_share * N_SAMPLES, 5);
  return (statistic - freedom) / pow (2 * freedom, 0.5);
}

static void
test_furnace_and_chi_square (gconstpointer data)
{
  static const float polars[] = { 0.2f, 0.9f, 1.35f };
  const Case *self = data;

  for (guint i = 0; i < G_N_ELEMENTS (polars); i++) {
    Lobes lobes;
    const Reflector reflector = see (self, direction_at (K (polars[i]), K (0.4f)), &lobes);
    double shares[N_BINS] = { 0 };
    guint counts[N_BINS] = { 0 };
    const double albedo = integrate (&reflector, shares);

    count_samples (&reflector, counts);
    g_test_message ("albedo %.4f, misfit %.2f", albedo, find_misfit (shares, counts));
    g_assert_cmpfloat_with_epsilon (albedo, 1, self->tolerance);
    g_assert_cmpfloat (find_misfit (shares, counts), <, 4);
  }
}

static void
assert_alike (F a, F b, double tolerance)
{
  for (guint lane = 0; lane < LANES; lane++)
    g_assert_cmpfloat_with_epsilon (a[lane], b[lane], tolerance * b[lane] + 1e-9);
}

/* The whole BSDF. Suns must find the same as other light does. */
static F
reflect (const Case *self, V3 view, V3 light)
{
  Lobes lobes;
  const Reflector reflector = see (self, view, &lobes);
  const F reflected = reflector_evaluate (&reflector, light).y;

  if (!(self->parts & (PART_GLASS | PART_HIGHLIGHT | PART_MIRROR | PART_AMBIENT)))
    assert_alike (reflector_reflect_sun (&reflector, light).y, reflected, 1e-3);
  return reflected / abs (light.z);
}

static void
test_reciprocity (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint i = 0; i < 50 * G_N_ELEMENTS (cases); i++) {
    const Case *self = &cases[i / 50];
    const F polar = 1.5f * draw_lanes (random);
    const V3 first = direction_at (polar, 7.0f * draw_lanes (random));
    const F other_polar = 1.5f * draw_lanes (random);
    const V3 second = direction_at (other_polar, 7.0f * draw_lanes (random));

    assert_alike (reflect (self, first, second), reflect (self, second, first), 1e-3);
  }
}

/* Across the boundary of a solid, the two ways differ by the square of the index. */
static void
test_refraction_reciprocity (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint i = 0; i < 60; i++) {
    const Case outside = { .parts = PART_GLOSS | PART_GLASS,
                           .roughness = 0.25f * (float) (1 + i % 4),
                           .thin = i % 3 == 0,
                           .ior = i % 3 == 1 ? 1.5f : 2.4f };
    const F polar = 1.5f * draw_lanes (random);
    const V3 air = direction_at (polar, K (0.0f));
    const F other_polar = 1.5f * draw_lanes (random);
    const V3 glass = direction_at (other_polar, 7.0f * draw_lanes (random));
    Case inside = outside;

    inside.inside = TRUE;
    assert_alike (reflect (&outside, air, v3 (glass.x, glass.y, -glass.z)),
                  reflect (&inside, glass, v3 (air.x, air.y, -air.z)) *
                      (outside.thin ? 1 : outside.ior * outside.ior),
                  1e-3);
  }
}

/* The classic highlight answers to suns and lamps alone, so the furnace does not see it. Its
 * equation has no cosine, so it is the light that it returns which is the same both ways. Seen head
 * on, that adds up to 2 / (n + 1) for Phong's, and to 8 · (1 - 2^-(n/2 + 1)) / (n + 2) for Blinn's.
 */
static void
test_highlight (void)
{
  const V3 up = v3 (0.0f, 0.0f, 1.0f);
  const float step = PI / 2 / 1024;
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (int phong = 0; phong <= 1; phong++) {
    const HighlightPart part = { v3_all (K (1.0f)), v3_all (K (10.0f)), K ((float) phong) };
    const F polar = 0.7f * draw_lanes (random);
    const V3 first = direction_at (polar, 7.0f * draw_lanes (random));
    const V3 second = direction_at (0.7f * draw_lanes (random), K (1.0f));
    double albedo = 0;

    assert_alike (highlight_reflection (part, up, first, second).y,
                  highlight_reflection (part, up, second, first).y, 1e-3);
    for (guint row = 0; row < 1024; row++) {
      const F angle = K (((float) row + 0.5f) * step);
      const F ring = highlight_reflection (part, up, up, direction_at (angle, K (0.0f))).y *
                     sin (angle) * (2 * PI * step);

      albedo += ring[0];
    }
    g_assert_cmpfloat_with_epsilon (albedo, phong ? 2.0 / 11 : 8 * (1 - 1.0 / 64) / 12, 1e-3);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = g_strconcat ("/lobes/furnace-and-chi-square/", cases[i].name, NULL);

    g_test_add_data_func (path, &cases[i], test_furnace_and_chi_square);
  }
  g_test_add_func ("/lobes/reciprocity", test_reciprocity);
  g_test_add_func ("/lobes/refraction-reciprocity", test_refraction_reciprocity);
  g_test_add_func ("/lobes/highlight", test_highlight);
  return g_test_run ();
}
