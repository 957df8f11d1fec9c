/* From a tile's spots to shading points, and from a program's outputs to the layers' sums. Only the
 * vectors that have a spot are shaded. */
#include "core/bake/engine.h"

#include "core/cpu/simd/evaluator.h"

#include "core/kernels/point.h"

#define TILE_VECTORS (INLAY_TILE_TEXELS / LANES)
#define ROW_OF(field) ((guint) (offsetof (InlayFacet, field) / sizeof (Row)))
#define EXTRA_ROWS ((INLAY_N_POINT_INPUTS - INLAY_FIRST_EXTRA) / 4)
#define VECTORS(plane) ((F *) (plane)->at)

/* What a clear sample counts for against an opaque one, in a colour. */
#define LEAST_WEIGHT 1e-3f

/* One vector of spots. Lanes that have none repeat one that has. */
typedef struct {
  B wanted;
  F s, t;
  /* Most vectors lie on a single facet, which is then the only one that is set. */
  bool is_single;
  const Row *facets[LANES];
} Place;

KERNEL B
find_wanted (const InlaySpots *spots, guint vector)
{
  return ((const U *) spots->facet)[vector] != INLAY_NO_FACET;
}

KERNEL void
find_place (const InlaySpots *spots, guint vector, Place *place)
{
  const B wanted = find_wanted (spots, vector);
  const guint first = vector * LANES + __builtin_ctz (lanes_bits (wanted));
  const U facets = (((const U *) spots->facet)[vector] & (U) wanted) |
                   (spots->facet[first] & (U) negate (wanted));

  place->wanted = wanted;
  place->s = pick (wanted, VECTORS (&spots->weights[0])[vector], spots->weights[0].at[first]);
  place->t = pick (wanted, VECTORS (&spots->weights[1])[vector], spots->weights[1].at[first]);
  place->is_single = !some (facets != spots->facet[first]);
  place->facets[0] = (const Row *) &spots->facets[facets[0]];
  for (guint lane = 1; lane < LANES && !place->is_single; lane++)
    place->facets[lane] = (const Row *) &spots->facets[facets[lane]];
}

KERNEL Quad
load_row (const Place *place, guint row)
{
  const float *numbers = (const float *) &place->facets[0][row];

  return place->is_single ? quad (numbers[0], numbers[1], numbers[2], numbers[3])
                          : load_rows (place->facets, row);
}

/* A row that each corner has, @stride rows apart: its value, and its changes along the edges. */
typedef struct {
  Quad at, first, second;
} Blend;

KERNEL Blend
blend_row (const Place *place, guint row, guint stride)
{
  const Quad origin = load_row (place, row);
  const Quad first = quad_mad (origin, K (-1.0f), load_row (place, row + stride));
  const Quad second = quad_mad (origin, K (-1.0f), load_row (place, row + 2 * stride));

  return (Blend){ quad_mad (second, place->t, quad_mad (first, place->s, origin)), first, second };
}

KERNEL Attributes
join_attributes (Quad position, Quad normal)
{
  return (Attributes){ quad_xyz (position), quad_xyz (normal), position.w, normal.w };
}

/* One vector of points, which is kept for the next. */
typedef struct {
  union {
    ShadingPoint point;
    F inputs[INLAY_POINT_SURVEY_REACH];
  };
  /* The facet that they all lie on, if it has one normal throughout; else NULL. */
  const InlayFacet *flat;
} Points;

KERNEL bool
is_flat (const InlayFacet *facet)
{
  const InlayVertex *corners = facet->vertices;
  bool same = true;

  for (guint i = 0; i < 3 && same; i++)
    same = corners[0].normal[i] == corners[1].normal[i] &&
           corners[0].normal[i] == corners[2].normal[i];
  return same;
}

KERNEL ShadingPoint
find_point (const Place *place, Blend position, Blend normal)
{
  const Attributes first = join_attributes (position.first, normal.first);
  const Attributes second = join_attributes (position.second, normal.second);
  const Quad steps = load_row (place, ROW_OF (steps));
  const V3 across = v3_mad (first.position, steps.x, v3_scale (second.position, steps.y));
  const V3 down = v3_mad (first.position, steps.z, v3_scale (second.position, steps.w));
  ShadingPoint point = shading_point (join_attributes (position.at, normal.at), first, second);

  point.footprint = quad (v3_dot (across, point.tangent), v3_dot (across, point.bitangent),
                          v3_dot (down, point.tangent), v3_dot (down, point.bitangent));
  return point;
}

/* Across a flat facet, only the position and the uv change. */
KERNEL void
move_points (Points *points, const Place *place)
{
  const InlayFacet *facet = place->is_single ? (const InlayFacet *) place->facets[0] : NULL;
  const Blend position = blend_row (place, ROW_OF (vertices), 2);
  const Blend normal = blend_row (place, ROW_OF (vertices) + 1, 2);

  if (facet != NULL && facet == points->flat) {
    points->point.position = quad_xyz (position.at);
    points->point.u = position.at.w;
    points->point.v = normal.at.w;
  } else {
    points->point = find_point (place, position, normal);
    points->flat = facet != NULL && is_flat (facet) ? facet : NULL;
  }
}

/* Sets at least the inputs that are @needed, @stride vectors apart. */
static void
set_inputs (const InlaySpots *spots, guint vector, Points *points, guint64 needed, F *inputs,
            gsize stride)
{
  Place place;

  find_place (spots, vector, &place);
  move_points (points, &place);

#pragma GCC unroll 32
  for (guint i = 0; i < INLAY_POINT_SURVEY_REACH; i++)
    if (needed >> i & 1)
      inputs[i * stride] = points->inputs[i];
  if (needed >> INLAY_POINT_SURVEY_REACH == 0)
    return;

  inputs[INLAY_POINT_SURVEY_REACH * stride] = load_row (&place, ROW_OF (frames) + 1).w;
  for (guint row = 0, first = INLAY_FIRST_EXTRA; row < EXTRA_ROWS; row++, first += 4) {
    if (needed >> first & 15) {
      const Quad extra = blend_row (&place, ROW_OF (extras) + row, EXTRA_ROWS).at;

      inputs[first * stride] = extra.x;
      inputs[(first + 1) * stride] = extra.y;
      inputs[(first + 2) * stride] = extra.z;
      inputs[(first + 3) * stride] = extra.w;
    }
  }
}

/* The exact inverse of what a shader does with MikkTSpace's frame, which is not orthonormal between
 * the vertices. */
static V3
to_tangent_space (const InlaySpots *spots, guint vector, V3 direction)
{
  Place place;

  find_place (spots, vector, &place);

  const Quad frame = blend_row (&place, ROW_OF (frames), 2).at;
  const V3 tangent = quad_xyz (frame);
  const V3 normal = quad_xyz (blend_row (&place, ROW_OF (frames) + 1, 2).at);
  const V3 side = v3_cross (normal, tangent);

  return v3_normalize (v3 (v3_dot (direction, v3_cross (side, normal)),
                           v3_dot (direction, side) * frame.w,
                           v3_dot (direction, v3_cross (tangent, side))));
}

KERNEL bool
is_direction (const InlayBakeLayer *layer)
{
  return layer->value == INLAY_BAKE_VALUE_NORMAL || layer->value == INLAY_BAKE_VALUE_DIRECTION;
}

KERNEL V3
get_three (const F *outputs, InlaySurfaceOutput first)
{
  return v3 (outputs[first], outputs[first + 1], outputs[first + 2]);
}

KERNEL V3
read_value (const InlaySpots *spots, guint vector, const F *outputs, const InlayBakeLayer *layer)
{
  const V3 value = get_three (outputs, inlay_bake_layer_get_output (layer));

  if (is_direction (layer))
    return to_tangent_space (spots, vector, value);
  return layer->value == INLAY_BAKE_VALUE_OPACITY ? v3_all (luminance (value)) : value;
}

KERNEL void
add_to_plane (InlayPlane *plane, guint vector, F value, F weight)
{
  VECTORS (plane)[vector] += pick (abs (value) < 1e36f, value, 0.0f) * weight;
}

KERNEL void
add_results (const InlaySpots *spots, guint vector, const F *outputs, const InlaySum *sums,
             guint n_sums)
{
  const B wanted = find_wanted (spots, vector);

  for (const InlaySum *sum = sums; sum < sums + n_sums; sum++) {
    const InlayBakeValue kind = sum->layer->value;
    const V3 value = read_value (spots, vector, outputs, sum->layer);
    F weight = K (1.0f);

    if (kind == INLAY_BAKE_VALUE_SEEN_GLOW)
      weight = clamp (luminance (get_three (outputs, INLAY_SURFACE_OPACITY)), LEAST_WEIGHT, 1.0f);
    weight = pick (wanted, weight, 0.0f);
    VECTORS (sum->weight)[vector] += weight;
    add_to_plane (&sum->values[0], vector, value.x, weight);
    if (inlay_bake_value_get_size (kind) == 3) {
      add_to_plane (&sum->values[1], vector, value.y, weight);
      add_to_plane (&sum->values[2], vector, value.z, weight);
    }
  }
}

/* Lists up to @most of the vectors from *@next on that have a spot, and moves past them. */
static guint
list_vectors (const InlaySpots *spots, guint *next, guint *vectors, guint most)
{
  guint count = 0;

  for (; *next < TILE_VECTORS && count < most; ++*next)
    if (some (find_wanted (spots, *next)))
      vectors[count++] = *next;
  return count;
}

static void
shade (gpointer state, const InlaySpots *spots, const InlaySum *sums, guint n_sums)
{
  const unsigned mode = flush_denormals ();
  Evaluator *evaluator = state;
  const guint64 needed = evaluator->tape->inputs;
  guint vectors[BLOCK_VECTORS], next = 0, count;
  F outputs[INLAY_N_SURFACE_OUTPUTS];
  Points points = { .flat = NULL };

  while ((count = list_vectors (spots, &next, vectors, BLOCK_VECTORS)) > 0) {
    for (guint i = 0; i < count && needed != 0; i++)
      set_inputs (spots, vectors[i], &points, needed, evaluator_input (evaluator, 0, i),
                  BLOCK_VECTORS);
    evaluator_run (evaluator, count * LANES);
    for (guint i = 0; i < count; i++) {
      for (guint output = 0; output < INLAY_N_SURFACE_OUTPUTS; output++)
        outputs[output] = evaluator_output (evaluator, output, i);
      add_results (spots, vectors[i], outputs, sums, n_sums);
    }
  }
  restore_denormals (mode);
}

static guint
make_points (const InlaySpots *spots, InlayProbePoint *points)
{
  Points last = { .flat = NULL };
  guint count = 0;

  for (guint vector, next = 0; list_vectors (spots, &next, &vector, 1) > 0;) {
    F inputs[INLAY_N_POINT_INPUTS];

    set_inputs (spots, vector, &last, G_MAXUINT64, inputs, 1);
    for (guint lane = 0; lane < LANES; lane++, count++)
      for (guint i = 0; i < INLAY_N_POINT_INPUTS; i++)
        points[count].inputs[i] = inputs[i][lane];
  }
  return count;
}

static void
add_outputs (const InlaySpots *spots, const InlayProbeOutputs *outputs, const InlaySum *sums,
             guint n_sums)
{
  F lanes[INLAY_N_SURFACE_OUTPUTS] = { 0 };

  for (guint vector, next = 0; list_vectors (spots, &next, &vector, 1) > 0;) {
    for (guint lane = 0; lane < LANES; lane++, outputs++)
      for (guint i = 0; i < INLAY_N_SURFACE_OUTPUTS; i++)
        lanes[i][lane] = outputs->outputs[i];
    add_results (spots, vector, lanes, sums, n_sums);
  }
}

static void
resolve (const InlaySum *sum)
{
  const guint size = inlay_bake_value_get_size (sum->layer->value);

  for (guint vector = 0; vector < TILE_VECTORS; vector++) {
    const F weight = VECTORS (sum->weight)[vector];
    F scale = 1.0f / weight;

    if (is_direction (sum->layer)) {
      const V3 normal = v3 (VECTORS (&sum->values[0])[vector], VECTORS (&sum->values[1])[vector],
                            VECTORS (&sum->values[2])[vector]);

      scale = 1.0f / sqrt (v3_dot (normal, normal));
    }
    for (guint i = 0; i < size; i++) {
      F *value = &VECTORS (&sum->values[i])[vector];

      *value = pick (scale < 1e30f, *value * scale, sum->layer->background[i]);
    }
  }
}

static void
measure (const InlayPlane *plane, guint width, guint height, float range[2])
{
  F low = K (range[0]), high = K (range[1]);

  for (guint x = 0; x < width; x += LANES) {
    const B inside = lanes_below (x, width);

    for (guint y = 0; y < height; y++) {
      const F value = VECTORS (plane)[(y * INLAY_TILE_WIDTH + x) / LANES];

      low = min (pick (inside, value, INFINITY), low);
      high = max (pick (inside, value, -INFINITY), high);
    }
  }
  for (guint lane = 0; lane < LANES; lane++) {
    range[0] = MIN (range[0], low[lane]);
    range[1] = MAX (range[1], high[lane]);
  }
}

static gpointer
evaluator_new (const InlayTape *tape)
{
  Evaluator *evaluator = g_aligned_alloc0 (1, sizeof *evaluator, sizeof (F));

  evaluator_load (evaluator, tape);
  return evaluator;
}

static void
evaluator_free (gpointer evaluator)
{
  evaluator_clear (evaluator);
  g_aligned_free (evaluator);
}

const InlayBakeEngine ISA_NAME (bake_engine) = { evaluator_new, evaluator_free, shade,  make_points,
                                                 add_outputs,   resolve,        measure };
