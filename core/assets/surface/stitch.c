#include "core/assets/surface/stitch.h"

#include "core/assets/surface/surface.h"

/* Against the root of a typical triangle's area. A square sticker that is too large for these
 * triangles would bridge such a gap by itself. */
#define WIDEST_CRACK 2

/* A side of a triangle that has no neighbour. */
typedef struct {
  InlayVec ends[2];
  InlayVec middle;
  /* In its triangle's plane, and away from that. */
  InlayVec outwards;
  InlayVec normal;
} Border;

typedef struct {
  const InlayMesh *mesh;
  const InlayTopology *topology;
  double widest;
  /* The one whose mate is being looked for. */
  Border border;
} Stitcher;

/* The geometric mean, which a few large faces cannot sway. */
static double
measure_typical_area (const InlayMesh *mesh)
{
  double sum = 0;
  guint count = 0;

  for (guint i = 0; i < mesh->n_triangles; i++) {
    InlayVec corners[3];

    inlay_mesh_get_corners (mesh, i, corners);

    const double area = inlay_vec_length (inlay_triangle_get_area (corners)) / 2;

    sum += area > 0 ? log (area) : 0;
    count += area > 0;
  }
  return exp (sum / MAX (count, 1));
}

static gboolean
is_border (const Stitcher *self, guint32 side)
{
  return self->topology->neighbours[side] == INLAY_NO_SIDE &&
         !inlay_topology_is_copy (self->topology, side / 3);
}

static Border
get_border (const InlayMesh *mesh, guint32 side)
{
  const InlayMeshPoint centre = { side / 3, .weights = { 1, 1, 1 } };
  InlayVec corners[3];

  inlay_mesh_get_corners (mesh, side / 3, corners);

  const InlayVec from = corners[side % 3], to = corners[(side + 1) % 3];
  const InlayVec along = inlay_vec_sub (to, from);

  return (Border){ { from, to },
                   inlay_vec_mad (along, 0.5, from),
                   inlay_vec_unit (inlay_vec_cross (along, inlay_triangle_get_area (corners))),
                   inlay_mesh_get_normal (mesh, &centre) };
}

/* Which end of @other lies by the start of @self. */
static guint
find_first_end (const Border *self, const Border *other)
{
  return inlay_vec_dot (inlay_vec_sub (self->ends[1], self->ends[0]),
                        inlay_vec_sub (other->ends[1], other->ends[0])) < 0;
}

static gboolean
faces (const Stitcher *self, const Border *other)
{
  const Border *own = &self->border;
  const guint first = find_first_end (own, other);
  const double ahead = inlay_vec_dot (inlay_vec_sub (other->middle, own->middle), own->outwards);

  for (guint i = 0; i < 2; i++)
    if (inlay_vec_length (inlay_vec_sub (other->ends[first ^ i], own->ends[i])) > self->widest)
      return FALSE;
  /* The far side of a narrow part faces the other way too, but lies behind. */
  return ahead > -0.05 * self->widest &&
         inlay_vec_dot (own->outwards, other->outwards) < -INLAY_CREASE &&
         inlay_vec_dot (own->normal, other->normal) > INLAY_CREASE;
}

static guint32
find_facing_side (const Stitcher *self, guint triangle)
{
  for (guint32 side = 3 * triangle; side < 3 * triangle + 3; side++) {
    if (!is_border (self, side))
      continue;

    const Border other = get_border (self->mesh, side);

    if (faces (self, &other))
      return side;
  }
  return INLAY_NO_SIDE;
}

static gboolean
has_facing_side (guint triangle, gconstpointer stitcher)
{
  return find_facing_side (stitcher, triangle) != INLAY_NO_SIDE;
}

/* For each side, the nearest border that faces it, or INLAY_NO_SIDE. */
static guint32 *
find_mates (InlayMesh *mesh)
{
  const InlayMeshTree *tree = inlay_mesh_get_tree (mesh);
  guint32 *mates = g_new (guint32, (gsize) 3 * mesh->n_triangles);
  Stitcher self = { mesh, inlay_mesh_get_topology (mesh),
                    .widest = WIDEST_CRACK * sqrt (measure_typical_area (mesh)) };

  for (guint32 side = 0; side < 3 * mesh->n_triangles; side++) {
    InlayMeshPoint point;

    mates[side] = INLAY_NO_SIDE;
    if (!is_border (&self, side))
      continue;
    self.border = get_border (mesh, side);
    if (inlay_mesh_tree_find_nearest (tree, self.border.middle, self.widest, has_facing_side, &self,
                                      &point))
      mates[side] = find_facing_side (&self, point.triangle);
  }
  return mates;
}

guint32 *
inlay_mesh_stitch (InlayMesh *mesh)
{
  g_autofree guint32 *mates = find_mates (mesh);
  g_autofree guint32 *sets = g_new (guint32, mesh->n_vertices);
  guint32 *places = inlay_mesh_weld (mesh);
  guint32 count = 0;

  for (guint32 i = 0; i < mesh->n_vertices; i++)
    sets[i] = i;
  for (guint32 side = 0; side < 3 * mesh->n_triangles; side++) {
    const guint32 mate = mates[side];

    if (mate < side && mates[mate] == side) {
      const Border own = get_border (mesh, side), other = get_border (mesh, mate);
      const gsize ends[] = { mate, inlay_next_corner (mate) };
      const guint first = find_first_end (&own, &other);

      inlay_sets_join (sets, places[mesh->indices[side]], places[mesh->indices[ends[first]]]);
      inlay_sets_join (sets, places[mesh->indices[inlay_next_corner (side)]],
                       places[mesh->indices[ends[1 - first]]]);
    }
  }
  /* A parent comes before its children, and so has its new number already. */
  for (guint32 i = 0; i < mesh->n_vertices; i++)
    sets[i] = sets[i] == i ? count++ : sets[sets[i]];
  for (guint i = 0; i < mesh->n_vertices; i++)
    places[i] = sets[places[i]];
  return places;
}
