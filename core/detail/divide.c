/* Halving a tessellation's edges. */
#include <cglm/vec3.h>

#include "core/assets/mesh/edge-map.h"
#include "core/detail/tessellation.h"

/* About how many triangles come to a square whose side is the spacing. */
#define TRIANGLES_PER_SQUARE 6.5
/* Deeper than this, floats can no longer tell an edge's middle from its ends. */
#define MAX_DEPTH 128

typedef struct {
  InlayTessellation *mesh;
  InlaySpacingFunc spacing;
  gconstpointer user_data;
  /* Multiplies every spacing. */
  float widening;
  /* From two sites, or two knots, to the one between them. */
  InlayEdgeMap middle_sites;
  InlayEdgeMap middle_knots;
  GArray *triangles;
  GArray *source_triangles;
  guint most_triangles;
  gboolean overflowed;
} Divider;

typedef struct {
  /* Squared. */
  float length;
  gboolean too_long;
} Edge;

static Edge
measure (const Divider *self, guint32 from, guint32 to)
{
  InlaySite *a = inlay_tessellation_get_site (self->mesh, from);
  InlaySite *b = inlay_tessellation_get_site (self->mesh, to);
  const float length = glm_vec3_distance2 (a->place, b->place);
  const float spacing = MIN (a->spacing, b->spacing);

  return (Edge){ length, length > spacing * spacing && MAX (a->spacing, b->spacing) < INFINITY };
}

static guint32
find_middle_site (Divider *self, guint32 a, guint32 b)
{
  GArray *sites = self->mesh->sites;
  const guint32 index = inlay_edge_map_add (&self->middle_sites, a, b, sites->len);
  InlaySite site;

  if (index == sites->len) {
    glm_vec3_center (g_array_index (sites, InlaySite, a).place,
                     g_array_index (sites, InlaySite, b).place, site.place);
    site.spacing = self->widening * self->spacing (site.place, self->user_data);
    g_array_append_val (sites, site);
  }
  return index;
}

static guint32
find_middle (Divider *self, guint32 from, guint32 to)
{
  GArray *knots = self->mesh->knots;
  const guint32 index = inlay_edge_map_add (&self->middle_knots, from, to, knots->len);

  if (index == knots->len)
    inlay_tessellation_add_knot (
        self->mesh, from, to, 0.5f,
        find_middle_site (self, inlay_tessellation_get_knot (self->mesh, from)->site,
                          inlay_tessellation_get_knot (self->mesh, to)->site));
  return index;
}

static void divide_strip (Divider *self, guint32 a, guint32 b, guint32 c, guint32 d, guint depth);

static void
divide_triangle (Divider *self, guint32 a, guint32 b, guint32 c, guint depth)
{
  const guint32 corners[5] = { a, b, c, a, b };
  const Edge edges[3] = { measure (self, a, b), measure (self, b, c), measure (self, c, a) };
  int longest = -1;

  self->overflowed |= depth > MAX_DEPTH || self->triangles->len >= self->most_triangles;
  if (self->overflowed)
    return;

  for (int i = 0; i < 3; i++) {
    const Edge left = edges[(i + 2) % 3], right = edges[(i + 1) % 3];

    if (left.too_long && right.too_long && 9 * edges[i].length < MIN (left.length, right.length)) {
      const guint32 up = find_middle (self, corners[i + 1], corners[i + 2]);
      const guint32 down = find_middle (self, corners[i + 2], corners[i]);

      divide_strip (self, corners[i], corners[i + 1], up, down, depth + 1);
      divide_triangle (self, down, up, corners[i + 2], depth + 1);
      return;
    }
    if (edges[i].too_long && (longest < 0 || edges[i].length > edges[longest].length))
      longest = i;
  }

  if (longest < 0) {
    g_array_append_vals (self->triangles, corners, 1);
  } else {
    const guint32 middle = find_middle (self, corners[longest], corners[longest + 1]);

    divide_triangle (self, corners[longest], middle, corners[longest + 2], depth + 1);
    divide_triangle (self, middle, corners[longest + 1], corners[longest + 2], depth + 1);
  }
}

/* A quadrilateral whose long sides are bc and da. It gets no diagonal until it is short, since
 * halving that would also divide it across, and a thin triangle would make ever thinner ones. */
static void
divide_strip (Divider *self, guint32 a, guint32 b, guint32 c, guint32 d, guint depth)
{
  const Edge right = measure (self, b, c), left = measure (self, d, a);

  if (!self->overflowed && depth <= MAX_DEPTH && left.too_long && right.too_long &&
      MIN (left.length, right.length) > 2 * measure (self, a, b).length) {
    const guint32 up = find_middle (self, b, c), down = find_middle (self, d, a);

    divide_strip (self, a, b, up, down, depth + 1);
    divide_strip (self, down, up, c, d, depth + 1);
  } else if (measure (self, a, c).length < measure (self, b, d).length) {
    divide_triangle (self, a, b, c, depth + 1);
    divide_triangle (self, a, c, d, depth + 1);
  } else {
    divide_triangle (self, a, b, d, depth + 1);
    divide_triangle (self, b, c, d, depth + 1);
  }
}

static void
set_spacings (const Divider *self)
{
  for (guint i = 0; i < self->mesh->sites->len; i++) {
    InlaySite *site = &g_array_index (self->mesh->sites, InlaySite, i);

    if (site->spacing < INFINITY)
      site->spacing =
          MIN (self->widening * self->spacing (site->place, self->user_data), G_MAXFLOAT);
  }
}

/* Errs on the low side. */
static double
estimate_growth (const InlayTessellation *mesh)
{
  double growth = 0;

  for (guint i = 0; i < mesh->triangles->len; i++) {
    const guint32 *corners = inlay_tessellation_get_corners (mesh, i);
    double spacing = 0;
    vec3 area;

    for (guint j = 0; j < 3; j++)
      spacing = MAX (spacing, inlay_tessellation_get_site (mesh, corners[j])->spacing);
    inlay_tessellation_get_area (mesh, i, area);
    growth += fmax (TRIANGLES_PER_SQUARE * glm_vec3_norm (area) / 2 / spacing / spacing - 1, 0);
  }
  return growth;
}

/* Leaves the tessellation as it was if it overflows. */
static gboolean
try_dividing (Divider *self)
{
  InlayTessellation *mesh = self->mesh;
  const guint n_sites = mesh->sites->len, n_knots = mesh->knots->len;

  self->overflowed = FALSE;
  g_array_set_size (self->triangles, 0);
  g_array_set_size (self->source_triangles, 0);
  for (guint i = 0; i < mesh->triangles->len && !self->overflowed; i++) {
    const guint32 *corners = inlay_tessellation_get_corners (mesh, i);

    divide_triangle (self, corners[0], corners[1], corners[2], 0);
    while (self->source_triangles->len < self->triangles->len)
      g_array_append_val (self->source_triangles,
                          g_array_index (mesh->source_triangles, guint32, i));
  }
  inlay_edge_map_clear (&self->middle_sites);
  inlay_edge_map_clear (&self->middle_knots);
  if (!self->overflowed)
    return TRUE;

  g_array_set_size (mesh->sites, n_sites);
  g_array_set_size (mesh->knots, n_knots);
  if (mesh->surveys != NULL)
    g_array_set_size (mesh->surveys, n_knots);
  return FALSE;
}

void
inlay_tessellation_divide (InlayTessellation *self, InlaySpacingFunc spacing,
                           gconstpointer user_data, guint budget)
{
  Divider divider = { .mesh = self,
                      .spacing = spacing,
                      .user_data = user_data,
                      .widening = 1,
                      .triangles = g_array_new (FALSE, FALSE, sizeof (guint32[3])),
                      .source_triangles = g_array_new (FALSE, FALSE, sizeof (guint32)),
                      .most_triangles = self->triangles->len + budget };

  set_spacings (&divider);
  divider.widening = (float) sqrt (fmax (estimate_growth (self) / MAX (budget, 1), 1));
  if (divider.widening > 1)
    set_spacings (&divider);
  for (guint n_failures = 1; !try_dividing (&divider); n_failures++) {
    divider.widening *= powf (1.25f, (float) n_failures);
    set_spacings (&divider);
  }
  inlay_tessellation_take_triangles (self, divider.triangles, divider.source_triangles);
}
