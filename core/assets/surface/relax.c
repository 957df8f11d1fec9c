/* Closes the cracks between an unfolding's triangles.
 *
 * Joined corners become one vertex, at their mean. Where the surface is rough that leaves streaks
 * behind each bump, since the way over it is longer than the way past. So the vertices that no
 * exact patch holds then move to where their edges best match the rigid triangles', and those turn
 * to suit them, by turns: the sticker becomes as rigid as it can. */
#include "core/assets/surface/springs.h"
#include "core/assets/surface/unfolder.h"

/* Turns times triangles, and the most turns. */
#define WORK 24000
#define MOST_TURNS 12
#define STEPS_PER_TURN 3
/* Past a fold the sticker is this much softer, so that what it starts on takes little strain. */
#define FOLDED_STIFFNESS 0.4

typedef struct {
  /* Of each side: the cotangent of the angle opposite, halved. */
  float weights[3];
  /* As the rigid triangle has them. */
  InlayPair sides[3];
} Element;

typedef struct {
  guint n_vertices;
  /* For each of the patches' corners, its vertex. */
  guint32 *numbers;
  InlayFlat *means;
  /* Of the corners' weights at each vertex. */
  double *totals;
} Net;

/* The corners of exact patches outweigh all others, and hold their vertices. */
#define EXACT_WEIGHT 1e9

static void
net_clear (Net *self)
{
  g_free (self->numbers);
  g_free (self->means);
  g_free (self->totals);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Net, net_clear)

static Net
net_make (const InlayUnfolder *unfolder)
{
  const guint n_corners = 3 * unfolder->n_patches;
  const guint32 *parents = unfolder->corners;
  Net self = { .numbers = g_new (guint32, n_corners) };

  /* A parent comes before its children, and so is done already. */
  for (guint32 i = 0; i < n_corners; i++)
    self.numbers[i] = parents[i] == i ? self.n_vertices++ : self.numbers[parents[i]];
  self.means = g_new0 (InlayFlat, self.n_vertices);
  self.totals = g_new0 (double, self.n_vertices);
  for (guint i = 0; i < n_corners; i++) {
    const double weight = unfolder->patches[i / 3].bearing == 0 ? EXACT_WEIGHT : 1;
    InlayFlat *mean = &self.means[self.numbers[i]];

    *mean = inlay_flat_mad (inlay_unfolder_get_corner (unfolder, i), weight, *mean);
    self.totals[self.numbers[i]] += weight;
  }
  for (guint i = 0; i < self.n_vertices; i++)
    self.means[i] = inlay_flat_scale (self.means[i], 1 / self.totals[i]);
  return self;
}

static inline InlayPair
to_pair (InlayFlat flat)
{
  return (InlayPair){ (float) flat.at[0], (float) flat.at[1] };
}

/* A triangle counts for no more than @most_area, and a sliver as if it had some width. */
static Element
make_element (const InlayPatch *patch, double most_area)
{
  InlayFlat sides[3];
  Element element;
  double girth = 0;

  for (guint i = 0; i < 3; i++) {
    sides[i] = inlay_flat_sub (patch->corners[inlay_corner_after (i)], patch->corners[i]);
    element.sides[i] = to_pair (sides[i]);
    girth += inlay_flat_dot (sides[i], sides[i]);
  }

  const double area = fabs (inlay_flat_cross (sides[0], sides[1])) / 2 + 1e-3 * girth + 1e-60;
  const double stiffness = patch->is_folded ? FOLDED_STIFFNESS : 1;
  const double scale = -stiffness * MIN (most_area / area, 1) / (4 * area);

  for (guint i = 0; i < 3; i++)
    element.weights[i] = (float) (scale * inlay_flat_dot (sides[(i + 1) % 3], sides[(i + 2) % 3]));
  return element;
}

static InlaySprings *
make_springs (const Net *self, const Element *elements, guint n_elements)
{
  g_autofree InlaySpring *springs = g_new (InlaySpring, (gsize) 3 * n_elements);

  for (gsize i = 0; i < n_elements; i++) {
    guint32 ends[3];

    for (guint j = 0; j < 3; j++) {
      const guint32 vertex = self->numbers[3 * i + j];

      ends[j] = self->totals[vertex] < EXACT_WEIGHT ? vertex : INLAY_SPRING_FIXED;
    }
    for (guint j = 0; j < 3; j++)
      springs[3 * i + j] =
          (InlaySpring){ { ends[j], ends[inlay_corner_after (j)] }, elements[i].weights[j] };
  }
  return inlay_springs_new (springs, (gsize) 3 * n_elements, self->n_vertices);
}

/* The complex product. */
static inline InlayPair
turn_pair (InlayPair a, InlayPair turn)
{
  return a * turn[0] + (InlayPair){ -a[1], a[0] } * turn[1];
}

/* The rotation that lays the rigid triangle most nearly as @sides lie. */
static inline InlayPair
find_turn (const Element *self, const InlayPair sides[3])
{
  InlayPair sum = { 0, 0 };

  for (guint i = 0; i < 3; i++)
    sum += self->weights[i] * turn_pair (sides[i], self->sides[i] * (InlayPair){ 1, -1 });

  const double length = sqrt ((double) sum[0] * sum[0] + (double) sum[1] * sum[1]);

  return length > 1e-30 ? sum * (float) (1 / length) : (InlayPair){ 1, 0 };
}

/* How the rigid triangles pull on the vertices, once the first @n_turned have been turned. */
static void
find_forces (const Net *self, const GArray *elements, guint n_turned, InlayPair *forces)
{
  memset (forces, 0, self->n_vertices * sizeof *forces);
  for (gsize i = 0; i < elements->len; i++) {
    const Element *element = &g_array_index (elements, Element, i);
    const guint32 *at = &self->numbers[3 * i];
    InlayPair sides[3] = { to_pair (inlay_flat_sub (self->means[at[1]], self->means[at[0]])),
                           to_pair (inlay_flat_sub (self->means[at[2]], self->means[at[1]])),
                           to_pair (inlay_flat_sub (self->means[at[0]], self->means[at[2]])) };
    const InlayPair turn = i < n_turned ? find_turn (element, sides) : (InlayPair){ 1, 0 };

    for (guint j = 0; j < 3; j++)
      sides[j] = element->weights[j] * (turn_pair (element->sides[j], turn) - sides[j]);
    forces[at[0]] += sides[2] - sides[0];
    forces[at[1]] += sides[0] - sides[1];
    forces[at[2]] += sides[1] - sides[2];
  }
}

/* Returns how many were there before. The patches that are new since then are still rigid. */
static guint
add_elements (InlayUnfolder *self)
{
  if (self->elements == NULL)
    self->elements = g_array_new (FALSE, FALSE, sizeof (Element));

  const guint before = self->elements->len;

  g_array_set_size (self->elements, self->n_patches);
  for (guint i = before; i < self->n_patches; i++)
    g_array_index (self->elements, Element, i) =
        make_element (&self->patches[i], self->scale * self->scale);
  return before;
}

static void
relax (Net *self, InlayUnfolder *unfolder, double effort)
{
  const guint n_old = add_elements (unfolder), count = unfolder->n_patches;
  const double share = MIN (unfolder->roughness, 1);
  const guint n_turns = (guint) (effort * share * MIN ((double) WORK / count, MOST_TURNS));
  g_autoptr (InlaySprings) springs =
      make_springs (self, (gpointer) unfolder->elements->data, count);
  g_autofree InlayPair *forces = g_new (InlayPair, self->n_vertices);
  g_autofree InlayPair *shifts = g_new (InlayPair, self->n_vertices);

  for (guint turn = 0; turn < MAX (n_turns, 1); turn++) {
    find_forces (self, unfolder->elements, turn > 0 ? count : n_old, forces);
    inlay_springs_solve (springs, forces, STEPS_PER_TURN, shifts);
    for (guint i = 0; i < self->n_vertices; i++)
      self->means[i] =
          inlay_flat_mad ((InlayFlat){ { shifts[i][0], shifts[i][1] } }, share, self->means[i]);
  }
}

void
inlay_unfolder_close_cracks (InlayUnfolder *self, double effort)
{
  g_auto (Net) net = net_make (self);

  /* One with no edge goes right round the mesh, whose far side would drag the centre awry. */
  if (self->roughness > INLAY_LEAST_ROUGHNESS && isfinite (self->reach[0]))
    relax (&net, self, effort);
  for (guint i = 0; i < 3 * self->n_patches; i++)
    self->patches[i / 3].corners[i % 3] = net.means[net.numbers[i]];
}
