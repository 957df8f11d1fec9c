#include "core/detail/walls.h"

#include <cglm/vec3.h>

#include "core/assets/mesh/edge-map.h"

/* How far behind a wall its material is taken, against the spacing. */
#define INSET 0.1f

/* The knots, or the sites, at which a step starts and ends. */
typedef struct {
  guint32 at[2];
} Cut;

typedef struct {
  InlayTessellation *mesh;
  const GArray *steps;
  /* For each site, whether the edge of some step ends there. */
  guint8 *is_by_step;
  /* From two sites to the step between them. */
  InlayEdgeMap step_numbers;
  /* For each step. */
  Cut *site_cuts;
  /* From two knots to their place in @knot_cuts. The sides of a seam have their own. */
  InlayEdgeMap knot_cut_numbers;
  GArray *knot_cuts;
  /* An InlayEdgePoint for each new knot. */
  GArray *points;
  GArray *triangles;
  GArray *source_triangles;
  GArray *walls;
} Cutter;

static guint32
get_site_number (const Cutter *self, guint32 knot)
{
  return inlay_tessellation_get_knot (self->mesh, knot)->site;
}

static void
add_sites (Cutter *self, guint32 number)
{
  const InlayStep *step = &g_array_index (self->steps, InlayStep, number);
  const guint32 ends[2] = { get_site_number (self, step->from), get_site_number (self, step->to) };
  const gboolean is_inside[2] = { step->start > 0, step->end < 1 };
  GArray *sites = self->mesh->sites;

  inlay_edge_map_add (&self->step_numbers, ends[0], ends[1], number);
  for (guint i = 0; i < 2; i++) {
    /* Where the site stays put, beside a part that does not move, it must lie on the edge. */
    InlaySite site = g_array_index (sites, InlaySite, ends[i]);

    glm_vec3_lerp (inlay_tessellation_get_knot (self->mesh, step->from)->at.position,
                   inlay_tessellation_get_knot (self->mesh, step->to)->at.position,
                   i == 0 ? step->start : step->end, site.place);
    self->is_by_step[ends[i]] = TRUE;
    self->site_cuts[number].at[i] = is_inside[i] ? sites->len : ends[i];
    if (is_inside[i])
      g_array_append_val (sites, site);
  }
}

/* @from and @to are in the order of the step. */
static Cut
find_knots (Cutter *self, guint32 number, guint32 triangle, guint32 from, guint32 to)
{
  const InlayStep *step = &g_array_index (self->steps, InlayStep, number);
  const guint32 known =
      inlay_edge_map_add (&self->knot_cut_numbers, from, to, self->knot_cuts->len);
  Cut cut = { { from, to } };

  if (known < self->knot_cuts->len)
    return g_array_index (self->knot_cuts, Cut, known);
  for (guint i = 0; i < 2; i++) {
    const InlayEdgePoint point = { triangle, from, to, i == 0 ? step->start : step->end };
    const guint32 site = self->site_cuts[number].at[i];

    if (site != get_site_number (self, cut.at[i])) {
      cut.at[i] = inlay_tessellation_add_knot (self->mesh, from, to, point.share, site);
      g_array_append_val (self->points, point);
    }
  }
  g_array_append_val (self->knot_cuts, cut);
  return cut;
}

/* Returns FALSE if the edge has no step. */
static gboolean
cut_edge (Cutter *self, guint32 triangle, guint32 from, guint32 to, Cut *cut)
{
  const guint32 first = get_site_number (self, from), second = get_site_number (self, to);
  const guint32 none = self->steps->len;
  const guint32 number = self->is_by_step[first] && self->is_by_step[second]
                             ? inlay_edge_map_add (&self->step_numbers, first, second, none)
                             : none;

  if (number == none)
    return FALSE;
  if (get_site_number (self, g_array_index (self->steps, InlayStep, number).from) == first) {
    *cut = find_knots (self, number, triangle, from, to);
  } else {
    const Cut backwards = find_knots (self, number, triangle, to, from);

    *cut = (Cut){ { backwards.at[1], backwards.at[0] } };
  }
  return TRUE;
}

/* Of a convex polygon, in which a knot may come twice running. */
static void
add_fan (Cutter *self, const guint32 *knots, guint count, gboolean is_wall)
{
  for (guint i = 2; i < count; i++) {
    const guint32 corners[3] = { knots[0], knots[i - 1], knots[i] };

    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
      continue;
    if (is_wall)
      g_array_append_val (self->walls, self->triangles->len);
    g_array_append_vals (self->triangles, corners, 1);
  }
}

/* The wall joins all the cuts, and ground fills what lies between one cut and the next. */
static void
cut_triangle (Cutter *self, guint32 triangle)
{
  const guint32 *corners = inlay_tessellation_get_corners (self->mesh, triangle);
  guint32 wall[6];
  guint edges[3];
  gsize n_cuts = 0;

  for (guint i = 0; i < 3; i++) {
    Cut cut;

    if (cut_edge (self, triangle, corners[i], corners[(i + 1) % 3], &cut)) {
      memcpy (&wall[2 * n_cuts], cut.at, sizeof cut.at);
      edges[n_cuts++] = i;
    }
  }
  if (n_cuts == 0) {
    g_array_append_vals (self->triangles, corners, 1);
    return;
  }
  /* A step that dies out within the triangle runs to its far corner. */
  if (n_cuts == 1) {
    edges[n_cuts++] = (edges[0] + 2) % 3;
    wall[2] = wall[3] = corners[edges[1]];
  }
  add_fan (self, wall, 2 * n_cuts, TRUE);
  for (gsize i = 0; i < n_cuts; i++) {
    const gsize next = (i + 1) % n_cuts;
    const guint32 ground[] = { wall[2 * i + 1], corners[(edges[i] + 1) % 3], corners[edges[next]],
                               wall[2 * next] };

    add_fan (self, ground, G_N_ELEMENTS (ground), FALSE);
  }
}

GArray *
inlay_shifter_cut_walls (const InlayShifter *self, const GArray *steps, GArray *shifts)
{
  InlayTessellation *mesh = self->mesh;
  GArray *walls = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (steps->len == 0)
    return walls;

  g_autofree guint8 *is_by_step = g_new0 (guint8, mesh->sites->len);
  g_autofree Cut *site_cuts = g_new (Cut, steps->len);
  g_autoptr (GArray) knot_cuts = g_array_new (FALSE, FALSE, sizeof (Cut));
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (InlayEdgePoint));
  Cutter cutter = { mesh,
                    steps,
                    is_by_step,
                    .site_cuts = site_cuts,
                    .knot_cuts = knot_cuts,
                    .points = points,
                    .triangles = g_array_new (FALSE, FALSE, sizeof (guint32[3])),
                    .source_triangles = g_array_new (FALSE, FALSE, sizeof (guint32)),
                    .walls = walls };

  for (guint32 i = 0; i < steps->len; i++)
    add_sites (&cutter, i);
  for (guint32 i = 0; i < mesh->triangles->len; i++) {
    cut_triangle (&cutter, i);
    while (cutter.source_triangles->len < cutter.triangles->len)
      g_array_append_val (cutter.source_triangles,
                          g_array_index (mesh->source_triangles, guint32, i));
  }
  inlay_edge_map_clear (&cutter.step_numbers);
  inlay_edge_map_clear (&cutter.knot_cut_numbers);

  g_autoptr (GArray) more = inlay_shifter_sample_points (self, points);

  g_array_append_vals (shifts, more->data, more->len);
  inlay_tessellation_take_triangles (mesh, cutter.triangles, cutter.source_triangles);
  return walls;
}

/* Returns FALSE if the wall has no area, or no back. */
static gboolean
find_inset (const InlayTessellation *self, guint triangle, vec3 inset)
{
  const guint32 knot = inlay_tessellation_get_corners (self, triangle)[0];
  vec3 ground, wall;

  inlay_tessellation_get_rest_area (self, triangle, ground);
  inlay_tessellation_get_area (self, triangle, wall);
  glm_vec3_divs (ground, glm_vec3_norm (ground), ground);
  glm_vec3_muladds (ground, -glm_vec3_dot (ground, wall), wall);

  /* Where the corners run clockwise, so does the wall's area point backwards. */
  const float side = glm_vec3_dot (ground, inlay_tessellation_get_knot (self, knot)->at.normal);
  const float depth = INSET * inlay_tessellation_get_site (self, knot)->spacing;

  glm_vec3_scale (wall, copysignf (depth, -side) / glm_vec3_norm (wall), inset);
  return isfinite (glm_vec3_norm2 (inset));
}

/* How the uv changes over @offset, in the plane of an unmoved triangle. */
static void
find_uv_change (const InlayTessellation *self, guint triangle, vec3 offset, float change[2])
{
  const guint32 *corners = inlay_tessellation_get_corners (self, triangle);
  InlayVertex *first = &inlay_tessellation_get_knot (self, corners[0])->at;
  vec3 area;

  inlay_tessellation_get_rest_area (self, triangle, area);
  change[0] = change[1] = 0;
  for (guint i = 1; i < 3; i++) {
    const InlayVertex *corner = &inlay_tessellation_get_knot (self, corners[i])->at;
    vec3 edge, swept;

    glm_vec3_sub (inlay_tessellation_get_knot (self, corners[3 - i])->at.position, first->position,
                  edge);
    glm_vec3_cross (offset, edge, swept);

    const float weight =
        (i == 1 ? 1.0f : -1.0f) * glm_vec3_dot (swept, area) / glm_vec3_norm2 (area);

    change[0] += weight * (corner->u - first->u);
    change[1] += weight * (corner->v - first->v);
  }
}

void
inlay_tessellation_face_walls (InlayTessellation *self, const GArray *walls)
{
  for (guint i = 0; i < walls->len; i++) {
    const guint32 triangle = g_array_index (walls, guint32, i);
    guint32 *corners = &g_array_index (self->triangles, guint32, (gsize) 3 * triangle);
    float uv[2];
    vec3 inset;

    if (!find_inset (self, triangle, inset))
      continue;
    find_uv_change (self, triangle, inset, uv);
    for (guint j = 0; j < 3; j++) {
      corners[j] = inlay_tessellation_add_knot (
          self, corners[j], corners[j], 0, inlay_tessellation_get_knot (self, corners[j])->site);

      InlayKnot *knot = inlay_tessellation_get_knot (self, corners[j]);

      glm_vec3_add (knot->at.position, inset, knot->at.position);
      knot->at.u += uv[0];
      knot->at.v += uv[1];
      knot->triangle = triangle;
    }
  }
}
