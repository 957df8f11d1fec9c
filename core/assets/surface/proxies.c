#include "core/assets/surface/proxies.h"

#include <cglm/vec3.h>

#include "core/assets/image/texture-private.h"
#include "core/assets/mesh/box.h"
#include "core/assets/surface/coarsen.h"
#include "core/assets/surface/stitch.h"
#include "core/assets/surface/surface.h"
#include "core/assets/surface/wrap.h"

/* A proxy is to have this share of the triangles of the one before, and is no use with more than
 * the second. */
#define WANTED_SHARE 0.4
#define USEFUL_SHARE 0.8
/* The search for a facet ends after this many steps that find none better. */
#define PATIENCE 3
#define MOST_STEPS 32
/* The cosine within which a triangle faces as its facet does. */
#define SAME_FACING 0.7f

/* The distance of a point from a plane is normal · point + offset. */
typedef struct {
  vec3 normal;
  float offset;
} Plane;

typedef struct {
  Plane face;
  /* Through each side, and facing inwards. */
  Plane sides[3];
} Facet;

/* A fine triangle. Its middle is measured from the corner of the mesh's box, as the planes are. */
typedef struct {
  vec3 middle;
  vec3 normal;
  float area;
} Scrap;

static Plane
make_plane (InlayVec normal, InlayVec point)
{
  Plane plane = { .offset = (float) -inlay_vec_dot (normal, point) };

  inlay_vec_store (normal, plane.normal);
  return plane;
}

static Facet *
list_facets (const InlayMesh *coarse, InlayVec origin)
{
  Facet *facets = g_new (Facet, coarse->n_triangles);

  for (guint i = 0; i < coarse->n_triangles; i++) {
    InlayVec corners[3];

    inlay_mesh_get_corners (coarse, i, corners);

    const InlayVec normal = inlay_triangle_get_normal (corners);

    facets[i].face = make_plane (normal, inlay_vec_sub (corners[0], origin));
    for (guint j = 0; j < 3; j++) {
      const InlayVec side = inlay_vec_sub (corners[(j + 1) % 3], corners[j]);

      facets[i].sides[j] = make_plane (inlay_vec_unit (inlay_vec_cross (normal, side)),
                                       inlay_vec_sub (corners[j], origin));
    }
  }
  return facets;
}

static Scrap *
list_scraps (const InlayMesh *mesh)
{
  Scrap *scraps = g_new (Scrap, mesh->n_triangles);

  for (guint i = 0; i < mesh->n_triangles; i++) {
    InlayVec corners[3];

    inlay_mesh_get_corners (mesh, i, corners);

    const InlayVec area = inlay_triangle_get_area (corners);
    const InlayVec sum = inlay_vec_mad (corners[0], 1, inlay_vec_mad (corners[1], 1, corners[2]));

    inlay_vec_store (inlay_vec_sub (inlay_vec_scale (sum, 1.0 / 3), inlay_vec_load (mesh->low)),
                     scraps[i].middle);
    inlay_vec_store (inlay_vec_unit (area), scraps[i].normal);
    scraps[i].area = (float) inlay_vec_length (area);
  }
  return scraps;
}

static inline float
measure_from (Plane *plane, Scrap *scrap)
{
  return glm_vec3_dot (plane->normal, scrap->middle) + plane->offset;
}

/* Walks from the facet @at towards the scrap. Since it keeps to the surface, it cannot stray to the
 * other side of a thin wall, as the nearest facet in space might. */
static guint32
find_facet (Facet *facets, const guint32 *neighbours, Scrap *scrap, guint32 at)
{
  guint32 best = at, entry = INLAY_NO_SIDE;
  float least = INFINITY;

  for (guint step = 0, last = 0; step < MIN (last + PATIENCE + 1, MOST_STEPS); step++) {
    const float facing = fabsf (glm_vec3_dot (facets[at].face.normal, scrap->normal));
    float inside = INFINITY, nearest = INFINITY;
    guint32 exit = INLAY_NO_SIDE;

    for (guint32 side = 3 * at; side < 3 * at + 3; side++) {
      const float distance = measure_from (&facets[at].sides[side - 3 * at], scrap);

      inside = MIN (inside, distance);
      if (distance < nearest && side != entry && neighbours[side] != INLAY_NO_SIDE) {
        nearest = distance;
        exit = side;
      }
    }

    const float cost = glm_pow2 (measure_from (&facets[at].face, scrap)) +
                       glm_pow2 (MIN (inside, 0)) + (1 - facing) * scrap->area;

    if (cost < least && facing > 0) {
      least = cost;
      best = at;
      last = step;
    }
    if ((inside >= 0 && facing > SAME_FACING) || exit == INLAY_NO_SIDE)
      break;
    entry = neighbours[exit];
    at = entry / 3;
  }
  return best;
}

static InlayBox
enclose_triangle (const InlayMesh *mesh, guint triangle)
{
  InlayBox box = INLAY_EMPTY_BOX;

  for (guint i = 0; i < 3; i++)
    inlay_box_extend (&box, mesh->vertices[mesh->indices[3 * triangle + i]].position);
  return box;
}

static float
measure_slack (const InlayProxy *self, const InlayMesh *mesh)
{
  float slack = 0;

  for (guint i = 0; i < mesh->n_triangles; i++) {
    const InlayBox own = enclose_triangle (mesh, i);
    const InlayBox facet = enclose_triangle (self->mesh, inlay_proxy_get_facet (self, i));

    for (guint axis = 0; axis < 3; axis++)
      slack = MAX (slack, MAX (facet.low[axis] - own.low[axis], own.high[axis] - facet.high[axis]));
  }
  return slack;
}

/* @heirs leads from the triangles of the @finer proxy, or of @mesh if there is none, to @coarse's.
 */
static InlayProxy
make_proxy (const InlayMesh *mesh, Scrap *scraps, const InlayProxy *finer, InlayMesh *coarse,
            const guint32 *heirs)
{
  InlayProxy self = { coarse, .facets = inlay_texture_new_table ((mesh->n_triangles + 3) / 4) };
  g_autofree Facet *facets = list_facets (coarse, inlay_vec_load (mesh->low));
  const guint32 *neighbours = inlay_mesh_get_topology (coarse)->neighbours;
  float *numbers = self.facets->levels[0].texels;

  for (guint i = 0; i < mesh->n_triangles; i++)
    numbers[i] = (float) find_facet (facets, neighbours, &scraps[i],
                                     heirs[finer != NULL ? inlay_proxy_get_facet (finer, i) : i]);
  self.slack = measure_slack (&self, mesh);
  /* Now, so that no later move has to wait for it. */
  inlay_mesh_get_tree (coarse);
  return self;
}

static void
clear_proxy (gpointer data)
{
  InlayProxy *self = data;

  inlay_mesh_unref (self->mesh);
  inlay_texture_unref (self->facets);
}

static GArray *
make_list (void)
{
  GArray *proxies = g_array_new (FALSE, FALSE, sizeof (InlayProxy));

  g_array_set_clear_func (proxies, clear_proxy);
  return proxies;
}

/* Goes on from the last of @proxies, or from @mesh, until one has under @most triangles. */
static void
add_coarser (GArray *proxies, InlayMesh *mesh, Scrap *scraps, guint most,
             guint32 *(*find_places) (InlayMesh *) )
{
  InlayProxy last = proxies->len > 0 ? g_array_index (proxies, InlayProxy, proxies->len - 1)
                                     : (InlayProxy){ .mesh = mesh };
  g_autofree guint32 *heirs = g_new (guint32, last.mesh->n_triangles);

  while (last.mesh->n_triangles >= most) {
    const guint count = last.mesh->n_triangles;
    const guint n_wanted = MAX ((guint) (WANTED_SHARE * count), most * 3 / 4);
    g_autofree guint32 *places = find_places (last.mesh);
    g_autoptr (InlayMesh) coarse = inlay_mesh_coarsen (
        last.mesh, inlay_mesh_get_topology (last.mesh), places, n_wanted, heirs);

    if (coarse == NULL || coarse->n_triangles > USEFUL_SHARE * count)
      break;
    last = make_proxy (mesh, scraps, proxies->len > 0 ? &last : NULL, g_steal_pointer (&coarse),
                       heirs);
    g_array_append_val (proxies, last);
  }
}

static guint32 *
weld (InlayMesh *mesh)
{
  return inlay_mesh_weld (mesh);
}

GArray *
inlay_proxies_new (InlayMesh *mesh)
{
  GArray *proxies = make_list ();
  g_autofree Scrap *scraps = list_scraps (mesh);
  const gboolean stitches = inlay_mesh_get_topology (mesh)->n_shells >= INLAY_MANY_SHELLS;

  add_coarser (proxies, mesh, scraps, INLAY_MOST_PATCHES, stitches ? inlay_mesh_stitch : weld);
  return proxies;
}

typedef struct {
  Facet *facets;
  Scrap *scrap;
} Match;

static float
measure_facing (const Match *self, guint facet)
{
  return glm_vec3_dot (self->facets[facet].face.normal, self->scrap->normal);
}

static gboolean
is_on_its_side (guint facet, gconstpointer match)
{
  return measure_facing (match, facet) > INLAY_EDGE_ON;
}

/* For each scrap, a facet near it. The two skins of a thin layer touch, and only the way that they
 * face tells them apart. */
static guint32 *
find_starts (const InlayMesh *mesh, Scrap *scraps, InlayMesh *wrap, double grain)
{
  const InlayMeshTree *tree = inlay_mesh_get_tree (wrap);
  g_autofree Facet *facets = list_facets (wrap, inlay_vec_load (mesh->low));
  guint32 *starts = g_new (guint32, mesh->n_triangles);
  InlayVec asked = inlay_vec (INFINITY, 0, 0);
  InlayMeshPoint found = { 0 };

  for (guint i = 0; i < mesh->n_triangles; i++) {
    const InlayVec middle =
        inlay_vec_mad (inlay_vec_load (scraps[i].middle), 1, inlay_vec_load (mesh->low));
    const Match match = { facets, &scraps[i] };

    /* Triangles mostly come in runs, which can share an answer. */
    if (inlay_vec_length (inlay_vec_sub (middle, asked)) > grain / 2 ||
        measure_facing (&match, found.triangle) < -INLAY_EDGE_ON) {
      asked = middle;
      if (!inlay_mesh_tree_find_nearest (tree, middle, 3 * grain, is_on_its_side, &match, &found))
        inlay_mesh_tree_find_nearest (tree, middle, INFINITY, NULL, NULL, &found);
    }
    starts[i] = found.triangle;
  }
  return starts;
}

static Scrap *
list_outward_scraps (InlayMesh *mesh)
{
  const GArray *shells = inlay_mesh_get_shells (mesh);
  const guint32 *names = inlay_mesh_get_topology (mesh)->shells;
  Scrap *scraps = list_scraps (mesh);

  for (guint i = 0; i < mesh->n_triangles; i++)
    if (inlay_shells_is_inside_out (shells, names[i]))
      glm_vec3_negate (scraps[i].normal);
  return scraps;
}

GArray *
inlay_wraps_new (InlayMesh *mesh)
{
  const double grain = inlay_mesh_get_wrap_grain (mesh);
  InlayMesh *wrap = inlay_mesh_wrap (mesh, grain);
  g_autofree Scrap *scraps = list_outward_scraps (mesh);
  g_autofree guint32 *starts = find_starts (mesh, scraps, wrap, grain);
  const InlayProxy first = make_proxy (mesh, scraps, NULL, wrap, starts);
  GArray *wraps = make_list ();

  g_array_append_val (wraps, first);
  add_coarser (wraps, mesh, scraps, INLAY_MOST_WRAP_PATCHES, weld);
  return wraps;
}
