#include "ui/session/pick.h"

#include "core/assets/surface/surface.h"

/* Enough to follow a shift that changes more slowly than the surface. */
#define SHIFT_STEPS 4

InlayVec
inlay_object_carry (const float matrix[4][4], InlayVec vector, double w)
{
  InlayVec result = inlay_vec_scale (inlay_vec_load (matrix[3]), w);

  for (guint i = 0; i < 3; i++)
    result = inlay_vec_mad (inlay_vec_load (matrix[i]), vector.at[i], result);
  return result;
}

double
inlay_object_get_stretch (const InlayObject *object, InlayVec direction)
{
  return inlay_vec_length (inlay_object_carry (object->to_world, direction, 0));
}

/* A mesh that was divided only to be surveyed has the shape of the undivided one, which is smaller.
 */
static InlayMesh *
get_picked_mesh (const InlayScene *scene, const InlayObject *object)
{
  for (guint i = 0; object->mesh->source != NULL && i < object->mesh->n_parts; i++)
    if (scene->materials[object->materials[i]].program->moves)
      return object->mesh;
  return inlay_mesh_get_undivided (object->mesh);
}

void
inlay_pick_prepare (const InlayScene *scene)
{
  for (guint i = 0; i < scene->n_objects; i++)
    if (get_picked_mesh (scene, &scene->objects[i])->source != NULL)
      inlay_mesh_get_drawn_tree (scene->objects[i].mesh);
}

/* Where @hit was before its mesh was divided and moved. */
static InlayMeshPoint
find_at_rest (const InlayMesh *mesh, const InlayMeshPoint *hit)
{
  if (mesh->source == NULL)
    return *hit;

  InlayMeshPoint rest = { .triangle = inlay_mesh_get_source_triangle (mesh, hit->triangle) };
  InlayVec corners[3];

  for (guint i = 0; i < 3; i++)
    corners[i] = inlay_vec_load (mesh->rest[mesh->indices[(gsize) 3 * hit->triangle + i]].position);
  rest.position = inlay_triangle_blend (corners, hit->weights);
  inlay_mesh_get_corners (mesh->source, rest.triangle, corners);
  inlay_triangle_find_nearest (corners, rest.position, rest.weights);
  return rest;
}

InlayVec
inlay_object_find_drawn (const InlayScene *scene, const InlayObject *object, InlayVec position)
{
  InlayMesh *mesh = get_picked_mesh (scene, object);
  InlayVec guess = position, best = position;
  double least_miss = INFINITY;
  InlayMeshPoint near;

  for (guint i = 0; mesh->source != NULL && i < SHIFT_STEPS &&
                    inlay_mesh_tree_find_nearest (inlay_mesh_get_drawn_tree (mesh), guess, INFINITY,
                                                  NULL, NULL, &near);
       i++) {
    const InlayVec miss = inlay_vec_sub (position, find_at_rest (mesh, &near).position);

    guess = inlay_vec_mad (miss, 1, near.position);
    if (inlay_vec_length (miss) < least_miss) {
      least_miss = inlay_vec_length (miss);
      best = guess;
    }
  }
  return inlay_object_carry (object->to_world, best, 1);
}

static void
describe_hit (InlayMesh *drawn, const InlayMeshPoint *hit, InlayVec direction,
              InlaySurfacePoint *point)
{
  const InlayMesh *mesh = inlay_mesh_get_undivided (drawn);
  const InlayMeshPoint rest = find_at_rest (drawn, hit);
  const InlayVec flat = inlay_mesh_get_flat_normal (drawn, hit->triangle);

  *point = (InlaySurfacePoint){
    .object_size = inlay_mesh_get_size (mesh),
    /* Near a silhouette a smooth normal turns past the viewer, and a flat one does not. */
    .is_behind =
        inlay_vec_dot (flat, direction) * inlay_vec_dot (flat, inlay_mesh_get_normal (drawn, hit)) >
        0,
    .distance = (float) hit->distance,
    .triangle = rest.triangle,
  };
  inlay_vec_store (hit->position, point->drawn);
  inlay_vec_store (rest.position, point->position);
  inlay_vec_store (inlay_mesh_get_normal (mesh, &rest), point->normal);
  memcpy (point->weights, rest.weights, sizeof point->weights);
  while (point->part + 1 < mesh->n_parts &&
         rest.triangle >= mesh->parts[point->part + 1].first_triangle)
    point->part++;
}

gboolean
inlay_pick_surface (const InlayScene *scene, vec3 origin, vec3 direction, InlaySurfacePoint *point)
{
  double nearest = INFINITY;

  for (guint i = 0; i < scene->n_objects; i++) {
    const InlayObject *object = &scene->objects[i];
    /* It is not normalised again, so distances stay comparable between objects. */
    const InlayVec way = inlay_object_carry (object->to_object, inlay_vec_load (direction), 0);
    InlayMesh *mesh = get_picked_mesh (scene, object);
    InlayMeshPoint hit;

    if (!inlay_mesh_tree_cast (inlay_mesh_get_drawn_tree (mesh),
                               inlay_object_carry (object->to_object, inlay_vec_load (origin), 1),
                               way, nearest, &hit))
      continue;
    nearest = hit.distance;
    describe_hit (mesh, &hit, way, point);
    point->object = i;
  }
  return isfinite (nearest);
}
