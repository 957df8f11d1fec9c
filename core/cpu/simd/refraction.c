/* Rough glass (Walter et al., 2007), made to be reciprocal and to keep its energy.
 *
 * A path meets a visible facet, and is refracted there. From within a solid it may be reflected
 * instead; from outside, that is the gloss's part. Other facets may then stop it. What they stop
 * comes out diffusely, in proportion to what they stop from that direction (Kulla and Conty, 2017).
 * Those shares have no closed form, so they are measured, once for each index that is met. */
#include "core/cpu/simd/refraction.h"

#define N_COSINES 25
#define N_ROUGHNESSES 14
#define N_INDICES 256
/* A rank-1 lattice of facets. */
#define N_FACETS 512
#define FACET_STEP 149
#define LEAST_ROUGHNESS 0.0448f

/* A row has the share that is stopped from outside, without gloss; what the gloss adds to that; and
 * the same two from inside. The last of a line is the mean of the others. */
typedef struct {
  Row rows[N_ROUGHNESSES][N_COSINES + 1];
} Losses;

/* Those of solids, and then those of sheets, whose two sides are alike. */
static Losses losses[2 * N_INDICES];
static gsize is_measured[2 * N_INDICES];

KERNEL B
is_within (const Glass *glass)
{
  return glass->ratio < 1.0f;
}

KERNEL F
find_index (const Glass *glass)
{
  return max (glass->ratio, 1.0f / glass->ratio);
}

/* What a facet at @cosine to the view reflects. It goes by the angle outside, so that it is the
 * same both ways. */
KERNEL F
facet_reflectance (const Glass *glass, F cosine)
{
  const F square = glass->ratio * glass->ratio - 1.0f + cosine * cosine;
  const F outer = pick (is_within (glass), sqrt (max (square, 0.0f)) / glass->ratio, cosine);

  return pick (square > 0.0f,
               mix (glass->head_on, glass->grazing, fifth_power (clamp (1.0f - outer, 0.0f, 1.0f))),
               1.0f);
}

/* The chance that a facet which is in sight at the first cosine is so at the second. They are taken
 * to hide each other as little as they can, which leaves a path that does not bend alone. */
KERNEL F
stays_in_sight (F alpha, F view, F way)
{
  const F seen = max (view, 1e-4f);

  return clamp (way * (seen + ggx_root (alpha, seen)) / (seen * (way + ggx_root (alpha, way))),
                0.0f, 1.0f);
}

/* A sheet's two faces undo each other's bending, so it spreads what passes as it does what it
 * reflects. */
KERNEL V3
cross_facet (const Glass *glass, V3 view, V3 facet)
{
  const F cosine = v3_dot (view, facet);
  const F root = sqrt (max (glass->ratio * glass->ratio - 1.0f + cosine * cosine, 0.0f));
  const V3 mirrored = v3_mirror (view, facet);

  return v3_pick (glass->thin, v3 (mirrored.x, mirrored.y, -mirrored.z),
                  v3_scale (v3_sub (v3_scale (facet, cosine - root), view), 1.0f / glass->ratio));
}

/* The share of the paths that meet @facet which neither cross nor are reflected. */
KERNEL F
find_stopped (const Glass *glass, V3 view, V3 facet)
{
  const F alpha = glass->alpha;
  const F back = max (v3_mirror (view, facet).z, 0.0f);
  const F root = ggx_root (alpha, view.z);
  const F by_gloss = (view.z + root) * back / (root * back + ggx_root (alpha, back) * view.z);

  return 1.0f - mix (stays_in_sight (alpha, view.z, -cross_facet (glass, view, facet).z),
                     pick (is_within (glass), stays_in_sight (alpha, view.z, back), by_gloss),
                     facet_reflectance (glass, v3_dot (view, facet)));
}

static Row
measure_row (const Glass *outside, float cosine)
{
  const V3 view = v3 (sqrt (1.0f - cosine * cosine), 0.0f, cosine);
  const Grain shape = { .along = outside->alpha, .across = outside->alpha };
  Glass kinds[4] = { *outside, *outside, *outside, *outside };
  F sums[4] = { 0 };
  Row row = { 0 };

  kinds[2].ratio = kinds[3].ratio = pick (outside->thin, outside->ratio, 1.0f / outside->ratio);
  kinds[0].head_on = kinds[0].grazing = kinds[2].head_on = kinds[2].grazing = K (0.0f);
  for (guint first = 0; first < N_FACETS; first += LANES) {
    const U number = lane_numbers () + first;
    /* The two halves of a turn are alike. */
    const V3 facet = visible_facet (
        view, &shape, (to_float (number) + 0.5f) * (1.0f / N_FACETS),
        turn ((to_float (number * FACET_STEP % N_FACETS) + 0.5f) * (0.5f / N_FACETS)));

    for (guint i = 0; i < 4; i++)
      sums[i] += find_stopped (&kinds[i], view, facet);
  }
  for (guint i = 0; i < 4 * LANES; i++)
    row[i / LANES] += sums[i / LANES][i % LANES] * (1.0f / N_FACETS);
  return (Row){ row[0], row[1] - row[0], row[2], row[3] - row[2] };
}

static void
measure_losses (guint slice)
{
  const float place = ((float) (slice % N_INDICES) + 0.5f) / N_INDICES;
  const F index = K (1.0f / (1.0f - place * place));
  const V3 ends = dielectric_reflectance (index);
  Glass glass = {
    .head_on = ends.x, .grazing = ends.y, .ratio = index, .thin = KU (slice) >= N_INDICES
  };

  /* Polished glass loses nothing. */
  for (guint line = 1; line < N_ROUGHNESSES; line++) {
    const F roughness = mix (LEAST_ROUGHNESS, 1.0f, (float) line / (N_ROUGHNESSES - 1));
    Row *rows = losses[slice].rows[line];
    const float step = 1.0f / (N_COSINES - 1);

    glass.alpha = roughness * roughness;
    for (guint i = 0; i < N_COSINES; i++)
      rows[i] = measure_row (&glass, fmaxf ((float) i * step, 0.005f));
    for (guint i = 0; i + 1 < N_COSINES; i++)
      rows[N_COSINES] +=
          (rows[i] * ((float) i + 1.0f / 3) + rows[i + 1] * ((float) i + 2.0f / 3)) * (step * step);
  }
}

/* A place between two lines of the losses. */
typedef struct {
  U first_row;
  F fraction;
  /* How much gloss there is, beside what they were measured with. */
  F gloss;
} Line;

KERNEL B
has_losses (const Glass *glass)
{
  return glass->alpha > LEAST_ROUGHNESS * LEAST_ROUGHNESS;
}

static Line
find_line (const Glass *glass)
{
  const F index = find_index (glass);
  const V3 ends = dielectric_reflectance (index);
  const U slice = to_uint (floor (clamp (sqrt (1.0f - 1.0f / index), 0.0f, 0.999f) * N_INDICES)) +
                  ((U) glass->thin & N_INDICES);
  const F place =
      clamp ((sqrt (glass->alpha) - LEAST_ROUGHNESS) / (1.0f - LEAST_ROUGHNESS), 0.0f, 0.9999f) *
      (N_ROUGHNESSES - 1);

  for (B left = ALL_LANES; some (left);) {
    const guint32 next = slice[__builtin_ctz (lanes_bits (left))];

    if (g_once_init_enter (&is_measured[next])) {
      measure_losses (next);
      g_once_init_leave (&is_measured[next], 1);
    }
    left = both (left, slice != next);
  }
  return (Line){ (slice * N_ROUGHNESSES + to_uint (floor (place))) * (N_COSINES + 1),
                 place - floor (place),
                 (20.0f * glass->head_on + glass->grazing) / (20.0f * ends.x + ends.y) };
}

static Quad
read_column (const Line *line, const U *column)
{
  const U row = line->first_row + *column;

  return quad_mix (look_up (losses, row, ALL_LANES),
                   look_up (losses, row + (N_COSINES + 1), ALL_LANES), line->fraction);
}

KERNEL Quad
read_losses (const Line *line, F cosine)
{
  const F place = clamp (cosine, 0.0f, 0.9999f) * (N_COSINES - 1);
  const U columns[] = { to_uint (floor (place)), to_uint (floor (place)) + 1u };

  return quad_mix (read_column (line, &columns[0]), read_column (line, &columns[1]),
                   place - floor (place));
}

KERNEL F
loss_on_side (const Line *line, Quad row, B within)
{
  return max (pick (within, row.z + line->gloss * row.w, row.x + line->gloss * row.y), 0.0f);
}

/* What becomes of the paths from one view that are stopped. */
typedef struct {
  Line line;
  F loss;
  /* The means of the losses outside and inside. */
  F outer, inner;
  /* The share that crosses. */
  F crossing;
  /* glass_scatter() stops this share at once, for what the gloss loses; and this share in all. */
  F diverted;
  F stopped;
} Haze;

static Haze
find_haze (const Glass *glass, const F *cosine)
{
  const Line line = find_line (glass);
  const U last = KU ((guint32) N_COSINES);
  const Quad mean = read_column (&line, &last);
  const Quad row = read_losses (&line, *cosine);
  const B within = is_within (glass);
  Haze haze = { .line = line,
                .loss = loss_on_side (&line, row, within),
                .outer = max (loss_on_side (&line, mean, (B){ 0 }), 1e-9f),
                .inner = max (loss_on_side (&line, mean, ALL_LANES), 1e-9f) };
  /* The two sides must trade equal light, and inside there are index² as many directions. */
  const F index = pick (glass->thin, 1.0f, find_index (glass));
  const F trade = haze.outer / (haze.inner * index * index);

  haze.crossing = min (pick (within, trade, 1.0f / trade), 1.0f);
  haze.diverted = pick (within, 0.0f, clamp (line.gloss * row.y, 0.0f, 0.5f));
  haze.stopped = pick (within, haze.loss, mix (row.x, 1.0f, haze.diverted));
  return haze;
}

V3
glass_scatter (const Glass *glass, const V3 *view, const V3 *facet, const F *chance)
{
  const B within = is_within (glass);
  const B returns = both (within, *chance < facet_reflectance (glass, v3_dot (*view, *facet)));
  const V3 way = v3_pick (returns, v3_mirror (*view, *facet), cross_facet (glass, *view, *facet));

  if (!some (has_losses (glass)))
    return way;

  const Haze haze = find_haze (glass, &view->z);
  const U bits = mix_bits ((U) *chance ^ mix_bits ((U) facet->x));
  const Sample fate = sample_square (KU (0u), bits, 0);
  const Sample place = sample_square (KU (0u), bits, 1);
  const F open = stays_in_sight (glass->alpha, view->z, pick (returns, way.z, -way.z));
  V3 diffuse = cosine_direction (place.x, turn (place.y));

  diffuse.z = pick (both (within, fate.y >= haze.crossing), diffuse.z, -diffuse.z);
  return v3_pick (both (has_losses (glass), fate.x >= open * (1.0f - haze.diverted)), diffuse, way);
}

/* The density with which one facet sends the view along @way, which may @cross the surface; then
 * what that facet reflects. */
KERNEL Sample
follow_facet (const Glass *glass, const Sight *sight, V3 way, B cross)
{
  const F height = v3_dot (way, sight->normal);
  const B refracts = both (cross, negate (glass->thin));
  const V3 bent =
      v3_mad (sight->normal, pick (both (cross, glass->thin), -2.0f * height, 0.0f), way);
  const F ratio = pick (refracts, glass->ratio, 1.0f);
  const V3 sum = v3_mad (bent, ratio, sight->view);
  const V3 facet =
      v3_scale (v3_normalize (sum), pick (v3_dot (sum, sight->normal) < 0.0f, -1.0f, 1.0f));
  const F to_view = v3_dot (facet, sight->view);
  const F to_way = v3_dot (facet, bent);
  const F cosine = sight_cosine (*sight);
  const F visible = 2.0f * to_view * ggx_density (glass->alpha, sight->normal, facet) /
                    (cosine + ggx_root (glass->alpha, cosine));
  const F spread = ratio * ratio * abs (to_way) / max (v3_dot (sum, sum), 1e-12f);

  return (Sample){ pick (both (to_view > 0.0f, either (negate (refracts), to_way < 0.0f)),
                         visible * spread * stays_in_sight (glass->alpha, cosine, abs (height)),
                         0.0f),
                   facet_reflectance (glass, to_view) };
}

Quad
glass_evaluate (const Glass *glass, const Sight *sight, const V3 *light)
{
  const F height = v3_dot (*light, sight->normal);
  const B cross = height < 0.0f;
  const B within = is_within (glass);
  const Sample facet = follow_facet (glass, sight, *light, cross);
  F amount = facet.x * pick (cross, 1.0f - facet.y, facet.y);
  F density = pick (within, amount, facet.x);

  if (some (has_losses (glass))) {
    const F cosine = sight_cosine (*sight);
    const Haze haze = find_haze (glass, &cosine);
    const B ends_within = within ^ cross;
    const F side = pick (cross, haze.crossing, 1.0f - haze.crossing);
    const F shape = loss_on_side (&haze.line, read_losses (&haze.line, abs (height)), ends_within) /
                    pick (ends_within, haze.inner, haze.outer);
    const F diffuse = abs (height) * (1.0f / PI);

    amount += haze.loss * side * shape * diffuse;
    density = density * (1.0f - haze.diverted) + haze.stopped * pick (within, side, 1.0f) * diffuse;
  }

  const V3 color = v3_scale (v3_pick (cross, glass->crossing, glass->returning), amount);

  return quad (color.x, color.y, color.z, pick (either (cross, within), density, 0.0f));
}
