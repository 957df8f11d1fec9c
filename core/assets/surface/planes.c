#include "core/assets/surface/planes.h"

#include <cglm/vec3.h>

#include "core/assets/mesh/mesh-private.h"

/* A finer part is looked at in this many places, spread evenly over its area. */
#define N_LOOKS 256
/* Of the mesh's size. */
#define ROUNDING 1e-5f
#define PARALLEL 0.99999f

typedef struct {
  InlayMeshPlane plane;
  float largest_area;
  guint n_looks;
} Candidate;

static float *
get_corner (const InlayMesh *mesh, guint triangle, guint corner)
{
  return mesh->vertices[mesh->indices[(gsize) 3 * triangle + corner]].position;
}

/* Returns twice the area, which is also the length of @normal. */
static float
measure (const InlayMesh *mesh, guint triangle, vec3 normal)
{
  vec3 sides[2];

  for (guint i = 0; i < 2; i++)
    glm_vec3_sub (get_corner (mesh, triangle, i + 1), get_corner (mesh, triangle, 0), sides[i]);
  glm_vec3_cross (sides[0], sides[1], normal);
  return glm_vec3_norm (normal);
}

static Candidate *
find_candidate (GArray *candidates, InlayMeshPlane *face, float slack)
{
  for (guint i = 0; i < candidates->len; i++) {
    InlayMeshPlane *known = &g_array_index (candidates, Candidate, i).plane;
    vec3 offset;

    glm_vec3_sub (face->point, known->point, offset);
    if (glm_vec3_dot (known->normal, face->normal) > PARALLEL &&
        fabsf (glm_vec3_dot (known->normal, offset)) <= slack)
      return &g_array_index (candidates, Candidate, i);
  }
  g_array_append_vals (candidates, &(Candidate){ .plane.box = INLAY_EMPTY_BOX }, 1);
  return &g_array_index (candidates, Candidate, candidates->len - 1);
}

static void
look_at (const InlayMesh *mesh, guint triangle, guint n_looks, GArray *candidates)
{
  InlayMeshPlane face = { 0 };
  const float area = measure (mesh, triangle, face.normal);

  if (!isnormal (area))
    return;
  glm_vec3_divs (face.normal, area, face.normal);
  for (guint i = 0; i < 3; i++)
    glm_vec3_muladds (get_corner (mesh, triangle, i), 1.0f / 3, face.point);

  Candidate *candidate = find_candidate (candidates, &face, ROUNDING * inlay_mesh_get_size (mesh));

  candidate->n_looks += n_looks;
  if (area > candidate->largest_area) {
    face.box = candidate->plane.box;
    candidate->plane = face;
    candidate->largest_area = area;
  }
  for (guint i = 0; i < 3; i++)
    inlay_box_extend (&candidate->plane.box, get_corner (mesh, triangle, i));
}

/* Only some faces are looked at, so every plane gets the box of the whole part. */
static void
look_by_area (const InlayMesh *mesh, const InlayMeshPart *part, GArray *candidates)
{
  g_autofree float *areas = g_new (float, part->n_triangles);
  InlayBox box = INLAY_EMPTY_BOX;
  double total = 0, reached = 0;
  guint n_looks = 0;
  vec3 normal;

  for (guint i = 0; i < part->n_triangles; i++) {
    areas[i] = measure (mesh, part->first_triangle + i, normal);
    total += areas[i];
    for (guint corner = 0; corner < 3; corner++)
      inlay_box_extend (&box, get_corner (mesh, part->first_triangle + i, corner));
  }
  for (guint i = 0; i < part->n_triangles && isnormal (total); i++) {
    const guint before = n_looks;

    reached += areas[i];
    n_looks = (guint) (reached / total * N_LOOKS + 0.5);
    if (n_looks > before)
      look_at (mesh, part->first_triangle + i, n_looks - before, candidates);
  }
  for (guint i = 0; i < candidates->len; i++)
    g_array_index (candidates, Candidate, i).plane.box = box;
}

static GArray *
find_planes (const InlayMesh *mesh, const InlayMeshPart *part)
{
  const gboolean is_fine = part->n_triangles > N_LOOKS;
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  GArray *planes = g_array_new (FALSE, FALSE, sizeof (InlayMeshPlane));

  if (is_fine)
    look_by_area (mesh, part, candidates);
  for (guint i = 0; i < part->n_triangles && !is_fine; i++)
    look_at (mesh, part->first_triangle + i, 1, candidates);
  for (guint i = 0; i < candidates->len; i++)
    if (!is_fine || g_array_index (candidates, Candidate, i).n_looks > 1)
      g_array_append_val (planes, g_array_index (candidates, Candidate, i).plane);
  return planes;
}

static gpointer
find_all (InlayMesh *mesh)
{
  GPtrArray *all = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < mesh->n_parts; i++)
    g_ptr_array_add (all, find_planes (mesh, &mesh->parts[i]));
  return all;
}

const GArray *
inlay_mesh_get_planes (InlayMesh *self, guint part)
{
  const GPtrArray *all = inlay_mesh_get_cache (self, INLAY_MESH_CACHE_PLANES, find_all,
                                               (GDestroyNotify) g_ptr_array_unref);

  return all->pdata[part];
}
