#include "core/detail/seams.h"

#include <cglm/mat3.h>

/* Pulls a mitre towards the plain mean, or nearly parallel faces would meet very far away. */
#define MITRE_RESTRAINT 0.01f
/* A face that is cut short by some length is squeezed over this many times that length. */
#define SQUEEZE 2.5f
/* One that must grow is stretched over this many, so that no band shows. */
#define STRETCH 6.0f
/* Against the spacing: less is rounding. */
#define LEAST_CUT 1e-2f

/* Items by key: those of key k are from firsts[k] up to firsts[k + 1]. */
typedef struct {
  guint32 *firsts;
  guint32 *items;
} Index;

/* Lists the places in @keys, which stand @stride apart. */
static Index
index_make (const guint32 *keys, gsize stride, guint n_items, guint n_keys)
{
  Index self = { g_new0 (guint32, n_keys + 1), g_new (guint32, n_items) };

  for (gsize i = 0; i < n_items; i++)
    self.firsts[keys[i * stride]]++;
  for (guint key = 1; key <= n_keys; key++)
    self.firsts[key] += self.firsts[key - 1];
  for (gsize i = n_items; i-- > 0;)
    self.items[--self.firsts[keys[i * stride]]] = (guint32) i;
  return self;
}

static void
index_clear (Index *self)
{
  g_free (self->firsts);
  g_free (self->items);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Index, index_clear)

/* The shift that takes the site, as nearly as may be, onto each of its knots' moved faces. */
static void
find_mitre (const InlayTessellation *self, const guint32 *knots, guint count, vec3 *shifts,
            vec3 mitre)
{
  mat3 system = { { MITRE_RESTRAINT }, { 0, MITRE_RESTRAINT }, { 0, 0, MITRE_RESTRAINT } };
  vec3 pull = { 0 };

  glm_vec3_zero (mitre);
  for (guint i = 0; i < count; i++)
    glm_vec3_muladds (shifts[knots[i]], 1 / (float) count, mitre);
  for (guint i = 0; i < count; i++) {
    vec3 normal, rest;

    glm_vec3_normalize_to (inlay_tessellation_get_knot (self, knots[i])->at.normal, normal);
    glm_vec3_sub (shifts[knots[i]], mitre, rest);
    glm_vec3_muladds (normal, glm_vec3_dot (normal, rest) / (float) count, pull);
    for (guint axis = 0; axis < 3; axis++)
      glm_vec3_muladds (normal, normal[axis] / (float) count, system[axis]);
  }
  glm_mat3_inv (system, system);
  for (guint axis = 0; axis < 3; axis++)
    glm_vec3_muladds (system[axis], pull[axis], mitre);
}

static void
settle_sites (InlayTessellation *self, const Index *by_site, vec3 *shifts, const gboolean *moves)
{
  for (guint site = 0; site < self->sites->len; site++) {
    const guint32 *knots = by_site->items + by_site->firsts[site];
    const guint count = by_site->firsts[site + 1] - by_site->firsts[site];
    gboolean stays = count == 0;
    vec3 shift;

    for (guint i = 0; i < count; i++)
      stays |= !moves[inlay_tessellation_get_knot (self, knots[i])->part];
    if (stays)
      continue;
    if (count == 1)
      glm_vec3_copy (shifts[knots[0]], shift);
    else
      find_mitre (self, knots, count, shifts, shift);
    glm_vec3_add (inlay_tessellation_get_knot (self, knots[0])->at.position, shift,
                  inlay_tessellation_get_site (self, knots[0])->place);
  }
}

/* How far a knot's site is from where the knot would have gone, along its face. */
typedef struct {
  guint32 knot;
  vec3 slide;
  /* How far into the face that is felt. */
  float reach;
} Cut;

static void
flatten (const InlayTessellation *self, guint32 knot, vec3 slide)
{
  vec3 normal;

  glm_vec3_normalize_to (inlay_tessellation_get_knot (self, knot)->at.normal, normal);
  glm_vec3_muladds (normal, -glm_vec3_dot (normal, slide), slide);
}

static GArray *
find_cuts (const InlayTessellation *self, const Index *by_site, vec3 *shifts)
{
  GArray *cuts = g_array_new (FALSE, FALSE, sizeof (Cut));

  for (guint32 i = 0; i < self->knots->len; i++) {
    InlayKnot *knot = inlay_tessellation_get_knot (self, i);
    InlaySite *site = inlay_tessellation_get_site (self, i);
    Cut cut = { .knot = i };

    if (by_site->firsts[knot->site + 1] - by_site->firsts[knot->site] == 1)
      continue;
    glm_vec3_sub (site->place, knot->at.position, cut.slide);
    glm_vec3_sub (cut.slide, shifts[i], cut.slide);
    flatten (self, i, cut.slide);
    if (glm_vec3_norm (cut.slide) > LEAST_CUT * site->spacing)
      g_array_append_val (cuts, cut);
  }
  return cuts;
}

typedef struct {
  const InlayTessellation *mesh;
  vec3 *shifts;
  /* Places in the triangles' indices, by knot. */
  Index corners;
  /* For each knot, the strongest pull on it so far, and the cut that it comes from. */
  float *pulls;
  Cut **causes;
} Squeeze;

static gboolean
leads_into_face (const Squeeze *self, Cut *cut)
{
  float *position = inlay_tessellation_get_knot (self->mesh, cut->knot)->at.position;
  float sum = 0;

  for (guint32 i = self->corners.firsts[cut->knot]; i < self->corners.firsts[cut->knot + 1]; i++) {
    const guint32 *corners =
        inlay_tessellation_get_corners (self->mesh, self->corners.items[i] / 3);

    for (guint j = 0; j < 3; j++) {
      vec3 step;

      glm_vec3_sub (inlay_tessellation_get_knot (self->mesh, corners[j])->at.position, position,
                    step);
      glm_vec3_normalize (step);
      sum += glm_vec3_dot (step, cut->slide);
    }
  }
  return sum > 0;
}

static void
offer (Squeeze *self, Cut *cut, float strength, guint32 knot, GArray *reached)
{
  const float distance =
      glm_vec3_distance (inlay_tessellation_get_knot (self->mesh, knot)->at.position,
                         inlay_tessellation_get_knot (self->mesh, cut->knot)->at.position);
  const float pull = strength * (1 - distance / cut->reach);

  /* Gains that are too small to see would only keep the front going round. */
  if (strength > 0 && pull > 1.001f * self->pulls[knot]) {
    self->pulls[knot] = pull;
    self->causes[knot] = cut;
    g_array_append_val (reached, knot);
  }
}

/* The gap at an edge grows with the shift, so low ground that followed high ground all the way
 * would stand out through the next face. */
static float
find_share (const Squeeze *self, guint32 knot)
{
  const float own = glm_vec3_norm (self->shifts[knot]);
  const float leading = glm_vec3_norm (self->shifts[self->causes[knot]->knot]);

  return own < leading ? own / leading : 1;
}

/* Each knot follows the cut that pulls it hardest along one half of one axis. Taking the six halves
 * apart lets two edges add up near their corner. */
static void
squeeze_along (Squeeze *self, GArray *cuts, guint axis, float sign, vec3 *slides)
{
  g_autoptr (GArray) reached = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = 0; i < cuts->len; i++) {
    Cut *cut = &g_array_index (cuts, Cut, i);

    offer (self, cut, sign * cut->slide[axis], cut->knot, reached);
  }
  for (guint i = 0; i < reached->len; i++) {
    const guint32 knot = g_array_index (reached, guint32, i);
    Cut *cut = self->causes[knot];

    for (guint32 j = self->corners.firsts[knot]; j < self->corners.firsts[knot + 1]; j++) {
      const guint32 corner = self->corners.items[j];
      const guint32 next =
          inlay_tessellation_get_corners (self->mesh, corner / 3)[(corner + 1) % 3];

      offer (self, cut, sign * cut->slide[axis], next, reached);
    }
  }
  for (guint i = 0; i < reached->len; i++) {
    const guint32 knot = g_array_index (reached, guint32, i);

    if (self->pulls[knot] > 0)
      slides[knot][axis] += sign * self->pulls[knot] * find_share (self, knot);
    self->pulls[knot] = 0;
  }
}

/* Where faces that sink would cross, each is squeezed back to the line where they meet. Those
 * that swell are stretched out to it. */
static void
squeeze_faces (const InlayTessellation *mesh, GArray *cuts, vec3 *shifts)
{
  const guint n_knots = mesh->knots->len;
  g_auto (Index) corners =
      index_make (inlay_tessellation_get_corners (mesh, 0), 1, 3 * mesh->triangles->len, n_knots);
  g_autofree float *pulls = g_new0 (float, n_knots);
  g_autofree Cut **causes = g_new (Cut *, n_knots);
  g_autofree vec3 *slides = g_new0 (vec3, n_knots);
  Squeeze self = { mesh, shifts, corners, pulls, causes };

  for (guint i = 0; i < cuts->len; i++) {
    Cut *cut = &g_array_index (cuts, Cut, i);

    cut->reach = glm_vec3_norm (cut->slide) * (leads_into_face (&self, cut) ? SQUEEZE : STRETCH);
  }
  for (guint i = 0; i < 6; i++)
    squeeze_along (&self, cuts, i / 2, i % 2 ? -1 : 1, slides);
  for (guint i = 0; i < n_knots; i++) {
    flatten (mesh, i, slides[i]);
    glm_vec3_add (shifts[i], slides[i], shifts[i]);
  }
}

void
inlay_tessellation_move (InlayTessellation *self, vec3 *shifts, const gboolean *moves)
{
  g_auto (Index) by_site =
      index_make (&inlay_tessellation_get_knot (self, 0)->site,
                  sizeof (InlayKnot) / sizeof (guint32), self->knots->len, self->sites->len);

  settle_sites (self, &by_site, shifts, moves);

  g_autoptr (GArray) cuts = find_cuts (self, &by_site, shifts);

  if (cuts->len > 0) {
    squeeze_faces (self, cuts, shifts);
    settle_sites (self, &by_site, shifts, moves);
  }
}
