#include "ui/viewport/pick.h"

#include "core/assets/surface/surface.h"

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

gboolean
inlay_object_is_mirrored (const InlayObject *object)
{
  return inlay_vec_dot (inlay_vec_cross (inlay_vec_load (object->to_world[0]),
                                         inlay_vec_load (object->to_world[1])),
                        inlay_vec_load (object->to_world[2])) < 0;
}

static void
describe_hit (const InlayMesh *mesh, const InlayMeshPoint *hit, InlayVec direction,
              InlaySurfacePoint *point)
{
  const InlayVec normal = inlay_mesh_get_normal (mesh, hit);
  const InlayVec flat = inlay_mesh_get_flat_normal (mesh, hit->triangle);

  *point = (InlaySurfacePoint){
    .object_size = inlay_mesh_get_size (mesh),
    /* Near a silhouette a smooth normal turns past the viewer, and a flat one does not. */
    .is_behind = inlay_vec_dot (flat, direction) * inlay_vec_dot (flat, normal) > 0,
    .distance = (float) hit->distance,
    .triangle = hit->triangle,
  };
  inlay_vec_store (hit->position, point->position);
  inlay_vec_store (normal, point->normal);
  memcpy (point->weights, hit->weights, sizeof point->weights);
  while (point->part + 1 < mesh->n_parts &&
         hit->triangle >= mesh->parts[point->part + 1].first_triangle)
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
    InlayMeshPoint hit;

    if (!inlay_mesh_tree_cast (inlay_mesh_get_tree (object->mesh),
                               inlay_object_carry (object->to_object, inlay_vec_load (origin), 1),
                               way, nearest, &hit))
      continue;
    nearest = hit.distance;
    describe_hit (inlay_mesh_get_undivided (object->mesh), &hit, way, point);
    point->object = i;
  }
  return isfinite (nearest);
}
