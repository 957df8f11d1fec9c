/* Conjugate gradients, preconditioned by multigrid: each coarser level ties neighbouring points
 * into clumps. Clumps follow the springs, so flaps that overlap in the plane stay independent. */
#include "core/assets/surface/springs.h"

#include <math.h>
#include <string.h>

/* Of a point's stiffest spring, the share from which one is stiff enough to make a clump. */
#define STIFF 0.3f
/* A clump moves as one, which makes its level too stiff by about this. */
#define CLUMP_GAIN 1.5f
/* Ties each point lightly to its place, so that a piece with no fixed end cannot drift away. */
#define DRAG 2e-6f

typedef struct {
  guint32 other;
  float stiffness;
} Link;

struct InlaySprings {
  guint n_points;
  /* A point's links start at its entry, and end at the next. */
  guint32 *starts;
  Link *links;
  /* For each point: the stiffness of its fixed springs; and that of all, or 0 if it is loose. */
  float *anchoring;
  float *stiffness;
  /* The next level, or NULL, and each point's clump there. One with no links has none. */
  InlaySprings *coarser;
  guint32 *clumps;
  /* Room for a level's work. */
  InlayPair *forces;
  InlayPair *shifts;
};

static gboolean
is_link (const InlaySpring *spring)
{
  return spring->ends[0] != spring->ends[1] && spring->ends[0] != INLAY_SPRING_FIXED &&
         spring->ends[1] != INLAY_SPRING_FIXED;
}

/* Leaves each start at the end of its point's links. */
static void
sort_links (InlaySprings *self, const InlaySpring *springs, gsize n_springs)
{
  for (gsize i = 0; i < n_springs; i++)
    for (guint end = 0; end < 2 && is_link (&springs[i]); end++)
      self->starts[springs[i].ends[end] + 1]++;
  for (guint i = 0; i < self->n_points; i++)
    self->starts[i + 1] += self->starts[i];
  self->links = g_new (Link, self->starts[self->n_points]);
  for (gsize i = 0; i < n_springs; i++) {
    const guint32 a = springs[i].ends[0], b = springs[i].ends[1];

    if (is_link (&springs[i])) {
      self->links[self->starts[a]++] = (Link){ b, springs[i].stiffness };
      self->links[self->starts[b]++] = (Link){ a, springs[i].stiffness };
    } else if (a != b) {
      self->anchoring[MIN (a, b)] += springs[i].stiffness;
    }
  }
}

/* Makes one link of all those between two points. */
static void
merge_links (InlaySprings *self)
{
  /* For each point, one more than the index of the last link to it. */
  g_autofree guint32 *latest = g_new0 (guint32, self->n_points);
  guint32 count = 0;

  for (guint32 i = 0, next = 0; i < self->n_points; i++) {
    const guint32 end = self->starts[i];
    float total = self->anchoring[i];

    for (self->starts[i] = count; next < end; next++) {
      const Link link = self->links[next];

      total += link.stiffness;
      if (latest[link.other] > self->starts[i]) {
        self->links[latest[link.other] - 1].stiffness += link.stiffness;
      } else {
        self->links[count++] = link;
        latest[link.other] = count;
      }
    }
    self->stiffness[i] = total > 1e-12f ? total * (1 + DRAG) : 0;
  }
  self->starts[self->n_points] = count;
}

/* A point starts a clump with its stiff neighbours that have none, or else joins the stiffest's. */
static guint
find_clumps (InlaySprings *self)
{
  guint count = 0;

  self->clumps = g_new (guint32, self->n_points);
  for (guint i = 0; i < self->n_points; i++)
    self->clumps[i] = INLAY_SPRING_FIXED;
  for (guint i = 0; i < self->n_points; i++) {
    const Link *first = &self->links[self->starts[i]], *end = &self->links[self->starts[i + 1]];
    const Link *stiffest = first;
    gboolean is_new = FALSE;

    if (self->clumps[i] != INLAY_SPRING_FIXED || first == end)
      continue;
    for (const Link *link = first; link < end; link++)
      stiffest = link->stiffness > stiffest->stiffness ? link : stiffest;
    for (const Link *link = first; link < end; link++) {
      if (self->clumps[link->other] == INLAY_SPRING_FIXED &&
          (link == stiffest || link->stiffness > STIFF * stiffest->stiffness)) {
        self->clumps[link->other] = count;
        is_new = TRUE;
      }
    }
    self->clumps[i] = is_new ? count++ : self->clumps[stiffest->other];
  }
  return count;
}

static InlaySprings *
make_coarser (InlaySprings *self)
{
  const guint n_clumps = find_clumps (self);
  g_autofree InlaySpring *springs =
      g_new (InlaySpring, self->n_points + self->starts[self->n_points] / 2);
  gsize count = 0;

  for (guint i = 0; i < self->n_points; i++) {
    const float anchoring = self->anchoring[i] + DRAG * self->stiffness[i];

    springs[count++] = (InlaySpring){ { self->clumps[i], INLAY_SPRING_FIXED }, anchoring };
    for (guint32 j = self->starts[i]; j < self->starts[i + 1]; j++) {
      const Link link = self->links[j];

      if (self->clumps[i] < self->clumps[link.other])
        springs[count++] =
            (InlaySpring){ { self->clumps[i], self->clumps[link.other] }, link.stiffness };
    }
  }
  return inlay_springs_new (springs, count, n_clumps);
}

InlaySprings *
inlay_springs_new (const InlaySpring *springs, gsize n_springs, guint n_points)
{
  InlaySprings *self = g_new0 (InlaySprings, 1);

  self->n_points = n_points;
  self->starts = g_new0 (guint32, n_points + 1);
  self->anchoring = g_new0 (float, n_points);
  self->stiffness = g_new (float, n_points);
  self->forces = g_new (InlayPair, n_points);
  self->shifts = g_new (InlayPair, n_points);
  sort_links (self, springs, n_springs);
  merge_links (self);
  if (self->starts[n_points] > 0)
    self->coarser = make_coarser (self);
  return self;
}

void
inlay_springs_free (InlaySprings *self)
{
  g_clear_pointer (&self->coarser, inlay_springs_free);
  g_free (self->starts);
  g_free (self->links);
  g_free (self->anchoring);
  g_free (self->stiffness);
  g_free (self->clumps);
  g_free (self->forces);
  g_free (self->shifts);
  g_free (self);
}

/* With which the neighbours' @shifts pull on @point. */
static inline InlayPair
find_pull (const InlaySprings *self, const InlayPair *shifts, guint point)
{
  InlayPair pull = { 0, 0 };

  for (guint32 i = self->starts[point]; i < self->starts[point + 1]; i++)
    pull += self->links[i].stiffness * shifts[self->links[i].other];
  return pull;
}

/* With which the springs resist @shifts at @point. */
static inline InlayPair
find_resistance (const InlaySprings *self, const InlayPair *shifts, guint point)
{
  return self->stiffness[point] * shifts[point] - find_pull (self, shifts, point);
}

static inline void
settle_point (InlaySprings *self, const InlayPair *forces, guint point)
{
  const float give = self->stiffness[point] > 0 ? 1 / self->stiffness[point] : 0;

  self->shifts[point] = (forces[point] + find_pull (self, self->shifts, point)) * give;
}

/* Leaves a rough answer in the level's shifts. The two sweeps run opposite ways, which makes it
 * symmetric, as conjugate gradients need. */
static void
estimate (InlaySprings *self, const InlayPair *forces)
{
  InlaySprings *coarser = self->coarser;

  memset (self->shifts, 0, self->n_points * sizeof (InlayPair));
  for (guint i = 0; i < self->n_points; i++)
    settle_point (self, forces, i);
  if (coarser == NULL)
    return;

  memset (coarser->forces, 0, coarser->n_points * sizeof (InlayPair));
  for (guint i = 0; i < self->n_points; i++)
    if (self->clumps[i] != INLAY_SPRING_FIXED)
      coarser->forces[self->clumps[i]] += forces[i] - find_resistance (self, self->shifts, i);
  estimate (coarser, coarser->forces);
  for (guint i = 0; i < self->n_points; i++)
    if (self->clumps[i] != INLAY_SPRING_FIXED)
      self->shifts[i] += CLUMP_GAIN * coarser->shifts[self->clumps[i]];
  for (guint i = self->n_points; i-- > 0;)
    settle_point (self, forces, i);
}

static double
dot (const InlayPair *a, const InlayPair *b, guint count)
{
  double sum = 0;

  for (guint i = 0; i < count; i++)
    sum += (double) a[i][0] * b[i][0] + (double) a[i][1] * b[i][1];
  return sum;
}

void
inlay_springs_solve (InlaySprings *self, InlayPair *forces, guint n_steps, InlayPair *shifts)
{
  const guint count = self->n_points;
  g_autofree InlayPair *direction = g_new0 (InlayPair, count);
  InlayPair *resistance = self->forces;
  double last = INFINITY;

  memset (shifts, 0, count * sizeof *shifts);
  for (guint step = 0; step < n_steps; step++) {
    estimate (self, forces);

    const double progress = dot (forces, self->shifts, count);

    for (guint i = 0; i < count; i++)
      direction[i] = self->shifts[i] + direction[i] * (float) (progress / last);
    for (guint i = 0; i < count; i++)
      resistance[i] = find_resistance (self, direction, i);
    last = progress;

    const float length = (float) (progress / dot (direction, resistance, count));

    if (!(length > 0 && isfinite (length)))
      break;
    for (guint i = 0; i < count; i++) {
      forces[i] -= resistance[i] * length;
      shifts[i] += direction[i] * length;
    }
  }
}
