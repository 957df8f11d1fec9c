#include "ui/viewport/pick.h"

#include <cglm/cglm.h>

/* Rounding must not let a ray slip between two triangles. */
#define EDGE_SLACK 1e-4f

/* Möller and Trumbore's test. glm_ray_triangle() gives no weights, and takes triangles of a
 * millimetre or less for degenerate. */
static gboolean
intersect (InlayVertex *const corners[3], vec3 origin, vec3 direction, float *distance,
           vec3 weights)
{
  vec3 edge1, edge2, offset, p, q;

  glm_vec3_sub (corners[1]->position, corners[0]->position, edge1);
  glm_vec3_sub (corners[2]->position, corners[0]->position, edge2);
  glm_vec3_cross (direction, edge2, p);

  const float determinant = glm_vec3_dot (edge1, p);

  if (determinant == 0)
    return FALSE;

  glm_vec3_sub (origin, corners[0]->position, offset);
  glm_vec3_cross (offset, edge1, q);
  weights[1] = glm_vec3_dot (offset, p) / determinant;
  weights[2] = glm_vec3_dot (direction, q) / determinant;
  weights[0] = 1 - weights[1] - weights[2];
  *distance = glm_vec3_dot (edge2, q) / determinant;
  return *distance > 0 && glm_vec3_min (weights) >= -EDGE_SLACK;
}

static void
pick_mesh (InlayMesh *mesh, vec3 origin, vec3 direction, float *nearest, InlaySurfacePoint *point)
{
  for (gsize triangle = 0; triangle < mesh->n_triangles; triangle++) {
    const guint32 *indices = &mesh->indices[3 * triangle];
    InlayVertex *const corners[3] = { &mesh->vertices[indices[0]], &mesh->vertices[indices[1]],
                                      &mesh->vertices[indices[2]] };
    float distance;
    vec3 weights;

    if (!intersect (corners, origin, direction, &distance, weights) || distance >= *nearest)
      continue;

    *nearest = distance;
    *point = (InlaySurfacePoint){ .object_size = glm_vec3_distance (mesh->low, mesh->high) };
    for (guint i = 0; i < 3; i++) {
      InlayVertex rest = inlay_mesh_get_rest_vertex (mesh, indices[i]);

      glm_vec3_muladds (rest.position, weights[i], point->position);
      glm_vec3_muladds (rest.normal, weights[i], point->normal);
    }
    glm_vec3_normalize (point->normal);
  }
}

gboolean
inlay_pick_surface (const InlayScene *scene, vec3 origin, vec3 direction, InlaySurfacePoint *point)
{
  float nearest = INFINITY;

  for (guint i = 0; i < scene->n_objects; i++) {
    mat4 to_object;
    vec3 local_origin, local_direction;

    /* The direction is not normalised again, so distances stay comparable between objects. */
    memcpy (to_object, scene->objects[i].to_object, sizeof to_object);
    glm_mat4_mulv3 (to_object, origin, 1, local_origin);
    glm_mat4_mulv3 (to_object, direction, 0, local_direction);
    pick_mesh (scene->objects[i].mesh, local_origin, local_direction, &nearest, point);
  }
  return isfinite (nearest);
}
