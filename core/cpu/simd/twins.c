/* Surfaces that coincide. A ray stops at any one of them and goes on from behind them all, so where
 * objects overlap, a short second ray looks for the others. */
#include "core/cpu/simd/packets.h"

/* Of the ray's length: how far on either side of its hit a twin is looked for. */
#define WINDOW 1e-4f
/* The most surfaces in one place that tint a shadow. */
#define MAX_TWINS 16

typedef struct {
  EmbreeQuery query;
  const InlayWorld *world;
  const Hit *hit;
  /* Whether to accept only what a ray that passes through the hit would skip. */
  bool only_skipped;
  /* The hit's part, and then its twins so far. */
  U parts[MAX_TWINS];
  guint n_parts;
} Search;

static guint
get_object (const InlayWorld *world, guint32 part)
{
  return g_array_index (world->parts, InlayWorldPart, part).object;
}

static bool
would_be_skipped (const Search *search, guint lane, const float normal[3], float distance)
{
  const Hit *hit = search->hit;
  const InlayWorldObject *object =
      &search->world->objects[get_object (search->world, hit->part[lane])];
  const V3 direction = hit->path.ray.direction;
  const float slant = fabsf (normal[0] * direction.x[lane] + normal[1] * direction.y[lane] +
                             normal[2] * direction.z[lane]);
  float clearance = 1e-6f * distance * slant;

  for (guint i = 0; i < 3; i++)
    clearance += fabsf (normal[i]) * object->to_object[i][3];
  return (distance - hit->distance[lane]) * slant <= clearance;
}

/* In a packet of @n, a field is an array of that many. */
#define LANE_OF(packet, record, field, type)                                                       \
  ((const type *) (packet))[offsetof (struct record, field) / sizeof (type) * n + i]

static void
filter (const struct RTCFilterFunctionNArguments *arguments)
{
  const Search *search = (const Search *) arguments->context;
  const guint n = arguments->N;

  for (guint i = 0; i < n; i++) {
    if (arguments->valid[i] == 0)
      continue;

    const guint lane = LANE_OF (arguments->ray, RTCRay, id, guint32);
    const float normal[3] = { LANE_OF (arguments->hit, RTCHit, Ng_x, float),
                              LANE_OF (arguments->hit, RTCHit, Ng_y, float),
                              LANE_OF (arguments->hit, RTCHit, Ng_z, float) };

    for (guint j = 0; j < search->n_parts; j++)
      if (search->parts[j][lane] == LANE_OF (arguments->hit, RTCHit, geomID, guint32))
        arguments->valid[i] = 0;
    if (search->only_skipped &&
        !would_be_skipped (search, lane, normal, LANE_OF (arguments->ray, RTCRay, tfar, float)))
      arguments->valid[i] = 0;
  }
}

/* The hits that lie where their object overlaps another. */
KERNEL B
is_contested (const InlayWorld *world, const Hit *hit, B wanted)
{
  const V3 at = v3_mad (hit->path.ray.direction, hit->distance, hit->path.ray.origin);
  const F slack = 1e-6f * hit->distance;
  B contested = { 0 };

  while (some (wanted)) {
    const guint32 part = hit->part[__builtin_ctz (lanes_bits (wanted))];
    const InlayBox *box = &world->overlaps[get_object (world, part)];
    const B same = both (wanted, hit->part == part);

    contested |= same & (at.x + slack >= box->low[0]) & (at.x - slack <= box->high[0]) &
                 (at.y + slack >= box->low[1]) & (at.y - slack <= box->high[1]) &
                 (at.z + slack >= box->low[2]) & (at.z - slack <= box->high[2]);
    wanted = both (wanted, negate (same));
  }
  return contested;
}

static void
start_search (Search *search, const InlayWorld *world, const Hit *hit, bool only_skipped)
{
  search->query = embree_make_query (true, filter);
  search->world = world;
  search->hit = hit;
  search->only_skipped = only_skipped;
  search->parts[0] = hit->part;
  search->n_parts = 1;
}

/* Returns where there is one more. */
KERNEL B
find_twin (const InlayScenery *scenery, Search *search, Hit *twin, B wanted)
{
  const F distance = search->hit->distance;

  twin->path = search->hit->path;
  return intersect_between (search->world, scenery, &search->query, twin, distance * (1 - WINDOW),
                            distance * (1 + WINDOW), wanted);
}

void
note_ties (InlayTracer *self, const Hit *hit, const B *met)
{
  const B contested = is_contested (self->world, hit, *met);
  Search search;
  Hit twin;

  if (!some (contested))
    return;
  start_search (&search, self->world, hit, false);
  FOR_EACH_LANE (lane,
                 lanes_bits (find_twin (&self->world->everything, &search, &twin, contested))) {
    self->is_tied[hit->path.ray.sample[lane] & SLOT_BITS] = true;
    self->has_ties = true;
  }
}

/* Shades the lanes of @twin that are @same, which share a part, as shadow rays pass them. Returns
 * their weights after it. */
KERNEL V3
pass_twin (InlayTracer *self, const Hit *twin, B same)
{
  const guint32 part = twin->part[__builtin_ctz (lanes_bits (same))];
  const guint material = g_array_index (self->world->parts, InlayWorldPart, part).material;
  const guint first = self->next_shadows.count;
  V3 weight = v3_all (K (0.0f));
  Ray passed;

  queue_push (&self->known_hits, twin, FIELDS_OF (Hit), same);
  shade_shadows (self, &self->world->materials[material], &self->known_hits);
  self->known_hits.count = 0;

  /* They are queued in the order of their lanes, but for those that were stopped. */
  const B open = queue_read (&self->next_shadows, first, &passed, FIELDS_OF (Ray));

  for (guint lane = 0, i = 0; lane < LANES && open[i]; lane++) {
    if (same[lane] && passed.sample[i] == twin->path.ray.sample[lane]) {
      weight.x[lane] = passed.weight.x[i];
      weight.y[lane] = passed.weight.y[i];
      weight.z[lane] = passed.weight.z[i++];
    }
  }
  self->next_shadows.count = first;
  return weight;
}

void
dim_by_twins (InlayTracer *self, Hit *hit, const B *met)
{
  V3 *weight = &hit->path.ray.weight;
  B found = is_contested (self->world, hit, *met);
  Search search;
  Hit twin;

  start_search (&search, self->world, hit, true);
  while (some (found) && search.n_parts < MAX_TWINS) {
    found = find_twin (&self->world->see_through, &search, &twin, found);
    search.parts[search.n_parts++] = twin.part;
    for (B left = found; some (left);) {
      const B same = both (left, twin.part == twin.part[__builtin_ctz (lanes_bits (left))]);

      *weight = v3_pick (same, pass_twin (self, &twin, same), *weight);
      left = both (left, negate (same));
    }
  }
}
