/* Vertices slide along an edge onto a neighbour, those first that sweep the least volume. Each pass
 * moves the cheaper of them, but no two that touch, and so needs no queue. Creases and borders
 * stay where they are, since it is dear to leave them. */
#include "core/assets/surface/coarsen.h"

#include <cglm/vec3.h>
#include <stdlib.h>

#include "core/assets/mesh/mesh-private.h"
#include "core/assets/surface/vec.h"

/* A vertex with more triangles stays; and none slides onto one with more than the second. */
#define MOST_SPOKES 24
#define MOST_AT_TARGET 64
/* A slide costs as if it rose by this share of its length, so that flat faces keep even triangles.
 */
#define LEAST_RISE 0.01f
/* The cosine of the most that a triangle may tip. */
#define MOST_TIP 0.5f
/* The share of the vertices that a pass tries, as judged by about this many. */
#define CHEAP_SHARE 0.6
#define N_SAMPLES 512
#define MOST_PASSES 24

typedef enum {
  VERTEX_FREE,
  /* For the rest of the pass: a neighbour has gone; or has come to it. */
  VERTEX_TOUCHED,
  VERTEX_GROWN,
  /* It could not go, and nothing around it has changed since. */
  VERTEX_STUCK,
} VertexState;

typedef struct {
  guint n_vertices;
  /* From the corner of the mesh's box, in thousandths of its size. */
  vec3 *positions;
  guint8 *states;
  guint n_triangles;
  guint32 *indices;
  /* For each triangle, itself until it goes, and then one that was beside it. */
  guint32 *heirs;
  guint n_left;
  /* Each vertex's corners when the pass began: from its start to the next one's. */
  guint32 *starts;
  guint32 *corners;
} Coarsener;

typedef struct {
  guint32 vertex;
  guint n_triangles;
  float cost;
} Neighbour;

/* What lies around a vertex. */
typedef struct {
  guint32 vertex;
  guint n_spokes;
  struct {
    guint32 corner;
    /* The triangle's other vertices, and twice its area along its normal. */
    guint32 ends[2];
    vec3 area;
  } spokes[MOST_SPOKES];
  guint n_neighbours;
  Neighbour neighbours[2 * MOST_SPOKES];
} Ring;

static inline gboolean
is_left (const Coarsener *self, guint32 triangle)
{
  return self->heirs[triangle] == triangle;
}

static inline guint32
get_vertex (const Coarsener *self, guint32 corner, guint steps)
{
  return self->indices[corner - corner % 3 + (corner + steps) % 3];
}

static void
list_corners (Coarsener *self)
{
  memset (self->starts, 0, (self->n_vertices + 2) * sizeof (guint32));
  for (guint32 i = 0; i < self->n_triangles; i++)
    for (guint j = 0; j < 3 && is_left (self, i); j++)
      self->starts[self->indices[3 * i + j] + 2]++;
  for (guint i = 0; i < self->n_vertices; i++)
    self->starts[i + 2] += self->starts[i + 1];
  for (guint32 i = 0; i < self->n_triangles; i++)
    for (guint j = 0; j < 3 && is_left (self, i); j++)
      self->corners[self->starts[self->indices[3 * i + j] + 1]++] = 3 * i + j;
}

static inline guint
count_corners (const Coarsener *self, guint32 vertex)
{
  return self->starts[vertex + 1] - self->starts[vertex];
}

static inline void
find_area (const Coarsener *self, guint32 apex, const guint32 ends[2], vec3 area)
{
  vec3 sides[2];

  for (guint i = 0; i < 2; i++)
    glm_vec3_sub (self->positions[ends[i]], self->positions[apex], sides[i]);
  glm_vec3_cross (sides[0], sides[1], area);
}

static inline Neighbour *
find_neighbour (Ring *ring, guint32 vertex)
{
  for (guint i = 0; i < ring->n_neighbours; i++)
    if (ring->neighbours[i].vertex == vertex)
      return &ring->neighbours[i];
  return NULL;
}

static void
gather_ring (const Coarsener *self, guint32 vertex, Ring *ring)
{
  ring->vertex = vertex;
  ring->n_spokes = count_corners (self, vertex);
  ring->n_neighbours = 0;
  for (guint i = 0; i < ring->n_spokes; i++) {
    ring->spokes[i].corner = self->corners[self->starts[vertex] + i];
    for (guint end = 0; end < 2; end++) {
      const guint32 other = get_vertex (self, ring->spokes[i].corner, end + 1);
      Neighbour *known = find_neighbour (ring, other);

      ring->spokes[i].ends[end] = other;
      if (known != NULL)
        known->n_triangles++;
      else
        ring->neighbours[ring->n_neighbours++] = (Neighbour){ other, 1, INFINITY };
    }
    find_area (self, vertex, ring->spokes[i].ends, ring->spokes[i].area);
  }
}

/* The squares of the volumes that the triangles sweep. */
static float
price_slide (const Coarsener *self, Ring *ring, guint32 target, float sum_of_areas)
{
  vec3 way;

  glm_vec3_sub (self->positions[target], self->positions[ring->vertex], way);

  float cost = LEAST_RISE * LEAST_RISE * sum_of_areas * glm_vec3_norm2 (way);

  for (guint i = 0; i < ring->n_spokes; i++)
    cost += glm_pow2 (glm_vec3_dot (ring->spokes[i].area, way));
  return cost;
}

/* Inside a surface a vertex may go to any neighbour, and on a border along that. Where more than
 * two faces meet it stays. Returns the least cost. */
static float
price_ring (const Coarsener *self, Ring *ring)
{
  guint32 border[2];
  guint n_border = 0;
  float sum_of_areas = 0, least = INFINITY;
  vec3 swept = { 0 };

  for (guint i = 0; i < ring->n_neighbours; i++) {
    const guint count = ring->neighbours[i].n_triangles;

    if (count > 2 || (count == 1 && n_border == 2))
      return INFINITY;
    if (count == 1)
      border[n_border++] = ring->neighbours[i].vertex;
  }
  if (n_border == 2)
    find_area (self, ring->vertex, border, swept);
  for (guint i = 0; i < ring->n_spokes; i++)
    sum_of_areas += glm_vec3_norm2 (ring->spokes[i].area);
  for (guint i = 0; i < ring->n_neighbours; i++) {
    Neighbour *next = &ring->neighbours[i];
    const float squared =
        glm_vec3_distance2 (self->positions[next->vertex], self->positions[ring->vertex]);

    if ((n_border == 0 || next->n_triangles == 1) &&
        count_corners (self, next->vertex) <= MOST_AT_TARGET)
      next->cost =
          price_slide (self, ring, next->vertex, sum_of_areas) + glm_vec3_norm2 (swept) * squared;
    least = MIN (least, next->cost);
  }
  return least;
}

/* Whether it may go in this pass. */
static gboolean
is_movable (const Coarsener *self, guint32 vertex)
{
  return self->states[vertex] == VERTEX_FREE && count_corners (self, vertex) > 0 &&
         count_corners (self, vertex) <= MOST_SPOKES;
}

/* The two may share no neighbours but the far corners of the triangles between them, which must not
 * make a face with the target. Else the surface would be pinched, or a small part would vanish. */
static gboolean
keeps_connections (const Coarsener *self, Ring *ring, const Neighbour *target)
{
  guint32 far[2] = { G_MAXUINT32, G_MAXUINT32 };
  guint n_far = 0, n_others = 0;

  for (guint i = 0; i < ring->n_spokes; i++)
    for (guint end = 0; end < 2; end++)
      if (ring->spokes[i].ends[end] == target->vertex)
        far[n_far++] = ring->spokes[i].ends[1 - end];
  for (guint32 i = self->starts[target->vertex]; i < self->starts[target->vertex + 1]; i++) {
    const guint32 ends[] = { get_vertex (self, self->corners[i], 1),
                             get_vertex (self, self->corners[i], 2) };
    guint n_at_far = 0;

    if (!is_left (self, self->corners[i] / 3) || ends[0] == ring->vertex || ends[1] == ring->vertex)
      continue;
    for (guint end = 0; end < 2; end++) {
      if (ends[end] == far[0] || ends[end] == far[1])
        n_at_far++;
      else if (find_neighbour (ring, ends[end]) != NULL)
        return FALSE;
    }
    if (n_at_far == 2)
      return FALSE;
    n_others++;
  }
  return ring->n_spokes > n_far && n_others > 0;
}

static gboolean
is_between (const Ring *ring, guint spoke, guint32 target)
{
  return ring->spokes[spoke].ends[0] == target || ring->spokes[spoke].ends[1] == target;
}

static gboolean
keeps_facing (const Coarsener *self, Ring *ring, guint32 target)
{
  for (guint i = 0; i < ring->n_spokes; i++) {
    float *before = ring->spokes[i].area;
    vec3 after;

    if (is_between (ring, i, target))
      continue;
    find_area (self, target, ring->spokes[i].ends, after);
    if (glm_vec3_norm (after) <= 0.01f * glm_vec3_norm (before) ||
        glm_vec3_dot (before, after) < MOST_TIP * glm_vec3_norm (before) * glm_vec3_norm (after))
      return FALSE;
  }
  return TRUE;
}

/* One of the ring's triangles that stays: if it can, the one beside the @spoke that goes. */
static guint32
find_heir (const Ring *ring, guint spoke, guint32 target)
{
  const guint32 far = ring->spokes[spoke].ends[ring->spokes[spoke].ends[0] == target];
  guint heir = 0;

  for (guint i = 0; i < ring->n_spokes; i++)
    if (!is_between (ring, i, target) &&
        (is_between (ring, heir, target) || is_between (ring, i, far)))
      heir = i;
  return ring->spokes[heir].corner / 3;
}

static void
slide (Coarsener *self, const Ring *ring, guint32 target)
{
  for (guint i = 0; i < ring->n_spokes; i++) {
    self->indices[ring->spokes[i].corner] = target;
    if (is_between (ring, i, target)) {
      self->heirs[ring->spokes[i].corner / 3] = find_heir (ring, i, target);
      self->n_left--;
    }
  }
  for (guint i = 0; i < ring->n_neighbours; i++)
    if (self->states[ring->neighbours[i].vertex] != VERTEX_GROWN)
      self->states[ring->neighbours[i].vertex] = VERTEX_TOUCHED;
  self->states[target] = VERTEX_GROWN;
}

static void
try_vertex (Coarsener *self, guint32 vertex, float most_cost)
{
  Ring ring;

  gather_ring (self, vertex, &ring);
  price_ring (self, &ring);
  while (TRUE) {
    Neighbour *best = &ring.neighbours[0];

    for (guint i = 1; i < ring.n_neighbours; i++)
      best = ring.neighbours[i].cost < best->cost ? &ring.neighbours[i] : best;
    if (isinf (best->cost))
      self->states[vertex] = VERTEX_STUCK;
    if (!(best->cost <= most_cost) || self->states[best->vertex] == VERTEX_GROWN)
      return;
    if (keeps_connections (self, &ring, best) && keeps_facing (self, &ring, best->vertex)) {
      slide (self, &ring, best->vertex);
      return;
    }
    best->cost = INFINITY;
  }
}

static int
compare_floats (const void *a, const void *b)
{
  return (*(const float *) a > *(const float *) b) - (*(const float *) a < *(const float *) b);
}

static float
find_cheap_cost (const Coarsener *self)
{
  float costs[N_SAMPLES];
  guint count = 0;
  Ring ring;

  /* A stride with no pattern, which cannot fall into step with a grid. */
  for (guint32 i = 0; i < 8 * N_SAMPLES && count < N_SAMPLES; i++) {
    const guint32 vertex = (guint32) ((guint64) (i * 0x9e3779b1u) * self->n_vertices >> 32);

    if (is_movable (self, vertex)) {
      gather_ring (self, vertex, &ring);
      costs[count] = price_ring (self, &ring);
      count += isfinite (costs[count]) ? 1 : 0;
    }
  }
  qsort (costs, count, sizeof *costs, compare_floats);
  return count > 0 ? costs[(guint) (CHEAP_SHARE * count)] : -1;
}

/* Returns whether it came far enough for another to be worth its time. */
static gboolean
run_pass (Coarsener *self)
{
  const guint before = self->n_left;

  list_corners (self);

  const float most_cost = find_cheap_cost (self);

  for (guint32 i = 0; i < self->n_vertices; i++)
    if (is_movable (self, i))
      try_vertex (self, i, most_cost);
  for (guint i = 0; i < self->n_vertices; i++)
    if (self->states[i] != VERTEX_STUCK)
      self->states[i] = VERTEX_FREE;
  return before - self->n_left > before / 200;
}

/* Copies go from the start, and so do triangles with two corners in one place. */
static void
read_triangles (Coarsener *self, const InlayMesh *mesh, const InlayTopology *topology,
                const guint32 *places)
{
  guint32 last = G_MAXUINT32;

  for (guint32 i = 0; i < self->n_triangles; i++) {
    guint32 *at = &self->indices[(gsize) 3 * i];

    for (guint j = 0; j < 3; j++)
      at[j] = places[mesh->indices[3 * i + j]];
    if (inlay_topology_is_copy (topology, i))
      continue;

    const gboolean is_whole = at[0] != at[1] && at[1] != at[2] && at[2] != at[0];

    self->heirs[i] = is_whole ? i : last;
    self->n_left += is_whole;
    for (guint32 before = 0; is_whole && last == G_MAXUINT32 && before < i; before++)
      self->heirs[before] = i;
    last = is_whole ? i : last;
    for (guint32 copy = topology->copies[i]; copy != 0; copy = topology->copies[copy])
      self->heirs[copy] = i;
  }
}

/* @sources has one of @mesh's vertices for each place. */
static InlayMesh *
write_mesh (Coarsener *self, const InlayMesh *mesh, const guint32 *sources)
{
  InlayMesh *result = inlay_mesh_new ();
  g_autofree guint32 *numbers = g_new0 (guint32, self->n_vertices);
  g_autofree guint32 *renamed = g_new (guint32, self->n_triangles);

  result->indices = g_new (guint32, (gsize) 3 * self->n_left);
  result->vertices = g_new0 (InlayVertex, MIN (self->n_vertices, 3 * self->n_left));
  for (guint32 i = 0; i < self->n_triangles; i++) {
    const guint32 *at = &self->indices[(gsize) 3 * i];
    vec3 area;

    if (!is_left (self, i))
      continue;
    find_area (self, at[0], at + 1, area);
    for (guint j = 0; j < 3; j++) {
      if (numbers[at[j]] == 0)
        numbers[at[j]] = ++result->n_vertices;

      InlayVertex *vertex = &result->vertices[numbers[at[j]] - 1];

      glm_vec3_copy (mesh->vertices[sources[at[j]]].position, vertex->position);
      glm_vec3_add (vertex->normal, area, vertex->normal);
      result->indices[3 * result->n_triangles + j] = numbers[at[j]] - 1;
    }
    renamed[i] = result->n_triangles++;
  }
  for (guint i = 0; i < result->n_vertices; i++)
    inlay_vec_store (inlay_vec_unit (inlay_vec_load (result->vertices[i].normal)),
                     result->vertices[i].normal);
  for (guint32 i = 0; i < self->n_triangles; i++)
    self->heirs[i] = inlay_sets_find (self->heirs, i);
  for (guint32 i = 0; i < self->n_triangles; i++)
    self->heirs[i] = renamed[self->heirs[i]];
  inlay_mesh_finish (result, 1, INLAY_UP_AXIS_Y, FALSE);
  return result;
}

InlayMesh *
inlay_mesh_coarsen (const InlayMesh *mesh, const InlayTopology *topology, const guint32 *places,
                    guint n_wanted, guint32 *heirs)
{
  g_autofree guint32 *sources = g_new (guint32, mesh->n_vertices);
  g_autofree vec3 *positions = g_new (vec3, mesh->n_vertices);
  g_autofree guint8 *states = g_new0 (guint8, mesh->n_vertices);
  g_autofree guint32 *indices = g_new (guint32, (gsize) 3 * mesh->n_triangles);
  g_autofree guint32 *starts = g_new (guint32, mesh->n_vertices + 2);
  g_autofree guint32 *corners = g_new (guint32, (gsize) 3 * mesh->n_triangles);
  Coarsener self = { 0, positions, states, mesh->n_triangles, indices, heirs, 0, starts, corners };
  /* Costs go by the sixth power of a length, and must stay within a float. */
  const float scale = 1000 / inlay_mesh_get_size (mesh);

  for (guint32 i = 0; i < mesh->n_vertices; i++) {
    if (places[i] < self.n_vertices)
      continue;
    for (guint axis = 0; axis < 3; axis++)
      positions[self.n_vertices][axis] =
          (mesh->vertices[i].position[axis] - mesh->low[axis]) * scale;
    sources[self.n_vertices++] = i;
  }
  read_triangles (&self, mesh, topology, places);
  if (self.n_left == 0)
    return NULL;
  for (guint i = 0; i < MOST_PASSES && self.n_left > n_wanted; i++)
    if (!run_pass (&self))
      break;
  return write_mesh (&self, mesh, sources);
}
