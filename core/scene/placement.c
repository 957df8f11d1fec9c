#include "core/scene/placement.h"

#include <cglm/vec3.h>
#include <math.h>

/* How thin, against its largest scale, an object becomes when another is zero. */
#define FLATTENED 1e-5

/* Turns about X, then Y, then Z. */
static void
rotate (double vector[3], const double degrees[3])
{
  for (guint axis = 0; axis < 3; axis++) {
    const double angle = fmod (degrees[axis], 360) * G_PI / 180;
    const guint i = (axis + 1) % 3, j = (axis + 2) % 3;
    const double a = vector[i], b = vector[j];

    vector[i] = a * cos (angle) - b * sin (angle);
    vector[j] = a * sin (angle) + b * cos (angle);
  }
}

static double
invertible_scale (const InlayMesh *mesh, const double scale[3], guint axis)
{
  const double largest = fmax (fabs (scale[0]), fmax (fabs (scale[1]), fabs (scale[2])));

  if (scale[axis] != 0)
    return scale[axis];
  /* A plane is the same at any thickness. */
  return mesh->low[axis] == 0 && mesh->high[axis] == 0 ? largest : largest * FLATTENED;
}

static gboolean
is_finite (float matrix[4][4])
{
  for (guint i = 0; i < 16; i++) {
    if (!isfinite (matrix[i / 4][i % 4]))
      return FALSE;
  }
  return TRUE;
}

gboolean
inlay_object_place (InlayObject *object, const InlayObjectSettings *settings)
{
  for (guint axis = 0; axis < 3; axis++) {
    const double scale = invertible_scale (object->mesh, settings->scale, axis);
    double turned[3] = { axis == 0, axis == 1, axis == 2 };
    double along = 0;

    if (scale == 0)
      return FALSE;
    rotate (turned, settings->rotation);
    for (guint i = 0; i < 3; i++) {
      object->to_world[axis][i] = (float) (turned[i] * scale);
      object->to_object[i][axis] = (float) (turned[i] / scale);
      along += turned[i] * settings->position[i];
    }
    object->to_world[3][axis] = (float) settings->position[axis];
    object->to_object[3][axis] = (float) (-along / scale);
    object->to_world[axis][3] = object->to_object[axis][3] = 0;
  }
  object->to_world[3][3] = object->to_object[3][3] = 1;
  return is_finite (object->to_world) && is_finite (object->to_object);
}

gboolean
inlay_object_is_mirrored (const InlayObject *self)
{
  vec3 across;

  glm_vec3_cross ((float *) self->to_world[0], (float *) self->to_world[1], across);
  return glm_vec3_dot (across, (float *) self->to_world[2]) < 0;
}

/* The mesh lies within its box, its sphere and its upright cylinder; the nearest of them counts. */
static double
get_mesh_reach (const InlayMesh *mesh, const double direction[3])
{
  const double level = hypot (direction[0], direction[2]);
  double centre = 0, box[3];

  for (guint i = 0; i < 3; i++) {
    centre += direction[i] * 0.5 * ((double) mesh->high[i] + mesh->low[i]);
    box[i] = fabs (direction[i]) * 0.5 * ((double) mesh->high[i] - mesh->low[i]);
  }
  return centre + fmin (box[1] + fmin (box[0] + box[2], level * mesh->upright_radius),
                        hypot (level, direction[1]) * mesh->radius);
}

/* Slower, but much closer for a mesh that is none of those shapes. */
static double
get_cells_reach (const InlayMesh *mesh, const double direction[3])
{
  double reach = -INFINITY;

  for (const InlayBox *cell = mesh->cells; cell < mesh->cells + mesh->n_cells; cell++) {
    double corner = 0;

    for (guint i = 0; i < 3; i++)
      corner += direction[i] * (direction[i] > 0 ? cell->high[i] : cell->low[i]);
    reach = MAX (reach, corner);
  }
  return reach;
}

double
inlay_scene_get_reach (const InlayScene *self, const float origin[3], const double direction[3])
{
  double reach = -INFINITY;

  for (guint i = 0; i < inlay_scene_count_drawn (self); i++) {
    const InlayObject *object = &self->objects[i];
    double local[3] = { 0 };
    double offset = 0, coarse;

    for (guint row = 0; row < 3; row++) {
      offset += direction[row] * ((double) object->to_world[3][row] - origin[row]);
      for (guint column = 0; column < 3; column++)
        local[column] += direction[row] * object->to_world[column][row];
    }
    coarse = offset + get_mesh_reach (object->mesh, local);
    if (coarse > reach)
      reach = fmax (reach, fmin (coarse, offset + get_cells_reach (object->mesh, local)));
  }
  return reach;
}
