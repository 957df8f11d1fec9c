#include "core/detail/spacing.h"

#include <cglm/vec3.h>

#include "core/detail/detail.h"
#include "core/detail/tessellation.h"

/* What is out of sight still casts shadows and is reflected, so edges lengthen only by this much
 * for each metre that they lie outside the picture. */
#define UNSEEN_SLOPE 0.05f
/* Against the mesh's size: floats give out soon after. */
#define FINEST 4e-6f

float
inlay_even_spacing (const vec3 place, gconstpointer spacing)
{
  return *(const float *) spacing;
}

static float
judge (const InlayShotSpacing *self, const InlayJudgedObject *object, const vec3 place,
       float unseen_slope)
{
  const gboolean perspective = !(self->shot->camera.height > 0);
  vec3 seen;

  for (guint i = 0; i < 3; i++)
    seen[i] = glm_vec3_dot ((float *) object->to_view[i], (float *) place) + object->to_view[i][3];

  const float depth = perspective ? MAX (seen[2], 0) : 1;
  const float pixel = 2 * self->reach[1] * depth / (float) self->shot->height;
  float outside = MAX (-seen[2], 0);

  for (guint i = 0; i < 2; i++)
    outside = MAX (outside, fabsf (seen[i]) - self->reach[i] * depth);
  /* However small the picture, the spacing must change more slowly than the place. */
  return (MIN (INLAY_DETAIL_EDGE_PIXELS * pixel, depth * self->reach[1] / 8) +
          unseen_slope * outside) /
         object->scale;
}

float
inlay_shot_spacing (const vec3 place, gconstpointer shot_spacing)
{
  const InlayShotSpacing *self = shot_spacing;
  /* A place that these objects hide may show on one of the rest. */
  const float unseen_slope = self->n_objects < INLAY_MAX_JUDGED_OBJECTS ? UNSEEN_SLOPE : 0;
  float spacing = G_MAXFLOAT;

  for (guint i = 0; i < self->n_objects; i++)
    spacing = fminf (spacing, judge (self, &self->objects[i], place, unseen_slope));
  return fmaxf (spacing, self->finest);
}

static InlayJudgedObject
see_object (const InlayShotSpacing *self, const InlayObject *object)
{
  const InlayCamera *camera = &self->shot->camera;
  InlayJudgedObject seen = { 0 };
  vec3 axes[3], middle;

  inlay_camera_get_frame (camera, axes[0], axes[1], axes[2]);
  for (guint row = 0; row < 3; row++) {
    for (guint column = 0; column < 4; column++)
      seen.to_view[row][column] = glm_vec3_dot (axes[row], (float *) object->to_world[column]);
    seen.to_view[row][3] -= glm_vec3_dot (axes[row], (float *) camera->position);
    seen.scale = MAX (seen.scale, glm_vec3_norm ((float *) object->to_world[row]));
  }
  glm_vec3_center (object->mesh->low, object->mesh->high, middle);
  seen.typical = judge (self, &seen, middle, UNSEEN_SLOPE);
  return seen;
}

static int
compare_objects (gconstpointer a, gconstpointer b)
{
  const InlayJudgedObject *first = a, *second = b;

  return (first->typical > second->typical) - (first->typical < second->typical);
}

InlayShotSpacing
inlay_shot_spacing_make (const InlayShot *shot, const GPtrArray *objects)
{
  const InlayCamera *camera = &shot->camera;
  const InlayObject *first = objects->pdata[0];
  const float upward = camera->height > 0 ? camera->height / 2 : tanf (glm_rad (camera->fov) / 2);
  g_autofree InlayJudgedObject *seen = g_new (InlayJudgedObject, objects->len);
  InlayShotSpacing self = { .shot = shot,
                            .reach = { upward * (float) shot->width / (float) shot->height,
                                       upward },
                            .finest = FINEST * inlay_mesh_get_size (first->mesh),
                            .n_objects = MIN (objects->len, INLAY_MAX_JUDGED_OBJECTS) };

  for (guint i = 0; i < objects->len; i++)
    seen[i] = see_object (&self, objects->pdata[i]);
  qsort (seen, objects->len, sizeof *seen, compare_objects);
  memcpy (self.objects, seen, self.n_objects * sizeof *seen);
  return self;
}
