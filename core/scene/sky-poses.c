#include "core/scene/sky-poses.h"

#include <cglm/mat4.h>

#include "core/assets/spread.h"
#include "core/scene/environment-grid.h"

#define N_ROWS 64
#define N_COLUMNS (2 * N_ROWS)
/* Of each matte part, to learn which way it faces. */
#define MOST_TRIANGLES 1024
/* No direction is left out, whichever way the surfaces face. */
#define LEAST_APPEAL 0.02f

static gboolean
is_matte (const InlayScene *scene, const InlayObject *object, guint part)
{
  return scene->materials[object->materials[part]].state.matte;
}

gboolean
inlay_scene_catches_sky (const InlayScene *self)
{
  gboolean has_matte = FALSE;

  for (guint i = 0; i < self->n_materials; i++)
    has_matte |= self->materials[i].state.matte;
  return has_matte && glm_vec3_max ((float *) self->environment_color) > 0;
}

static void
place_point (const InlayObject *object, const float point[3], vec3 placed)
{
  mat4 to_world;

  memcpy (to_world, object->to_world, sizeof to_world);
  glm_mat4_mulv3 (to_world, (float *) point, 1, placed);
}

/* The middle of the objects that are not matte. */
static void
find_casters (const InlayScene *scene, vec3 middle)
{
  float count = 0;

  glm_vec3_zero (middle);
  for (const InlayObject *object = scene->objects; object < scene->objects + scene->n_objects;
       object++) {
    for (guint part = 0; part < object->mesh->n_parts; part++) {
      vec3 centre;

      if (is_matte (scene, object, part))
        continue;
      glm_vec3_center (object->mesh->low, object->mesh->high, centre);
      place_point (object, centre, centre);
      glm_vec3_lerp (middle, centre, 1 / ++count, middle);
    }
  }
}

/* Adds a part's normals, turned to @casters and weighted by area; and that area, to the fourth. */
static void
add_facing (const InlayObject *object, const InlayMeshPart *part, vec3 casters, vec4 sum)
{
  const guint step = part->n_triangles / MOST_TRIANGLES + 1;

  for (guint i = 0; i < part->n_triangles; i += step) {
    const guint32 *indices = object->mesh->indices + (gsize) 3 * (part->first_triangle + i);
    vec3 corners[3], normal;

    for (guint corner = 0; corner < 3; corner++) {
      place_point (object, object->mesh->vertices[indices[corner]].position, corners[corner]);
      if (corner > 0)
        glm_vec3_sub (corners[corner], corners[0], corners[corner]);
    }
    glm_vec3_cross (corners[1], corners[2], normal);
    glm_vec3_muladds (normal,
                      copysignf ((float) step, glm_vec3_dot (normal, casters) -
                                                   glm_vec3_dot (normal, corners[0])),
                      sum);
    sum[3] += (float) step * glm_vec3_norm (normal);
  }
}

/* The mean normal of the matte surfaces, on the side that shadows fall on. It is shorter the more
 * they differ. */
static void
find_facing (const InlayScene *scene, vec3 facing)
{
  vec3 casters;
  vec4 sum = { 0 };

  find_casters (scene, casters);
  for (const InlayObject *object = scene->objects; object < scene->objects + scene->n_objects;
       object++)
    for (guint part = 0; part < object->mesh->n_parts; part++)
      if (is_matte (scene, object, part))
        add_facing (object, &object->mesh->parts[part], casters, sum);
  glm_vec3_divs (sum, fmaxf (sum[3], FLT_MIN), facing);
}

/* The cells of the environment, by how much they light the matte surfaces. */
typedef struct {
  /* Each is a cell's light over its chance, for a total of 1. */
  vec3 colors[N_ROWS][N_COLUMNS];
  /* Running sums of the chances: along each row, and of whole rows. */
  float along[N_ROWS][N_COLUMNS];
  float rows[N_ROWS];
} Chances;

/* Of a place on the grid. It is even in area within a row. */
static void
find_direction (float column, guint row, float within, vec3 direction)
{
  const float height = -glm_lerp (cosf (GLM_PIf * (float) row / N_ROWS),
                                  cosf (GLM_PIf * (float) (row + 1) / N_ROWS), within);
  const float girth = sqrtf (fmaxf (1 - height * height, 0));
  const float angle = 2 * GLM_PIf * (column / N_COLUMNS - 0.5f);

  glm_vec3_copy ((vec3){ girth * sinf (angle), height, -girth * cosf (angle) }, direction);
}

static Chances *
weigh_cells (const InlayScene *scene)
{
  g_autoptr (InlayLightGrid) grid =
      inlay_light_grid_bin_texture (inlay_environment_get_radiance (scene->environment), N_ROWS);
  Chances *self = g_new (Chances, 1);
  float total = 0;
  vec3 facing;

  find_facing (scene, facing);
  for (guint row = 0; row < N_ROWS; row++) {
    const float solid_angle =
        (float) (sin (inlay_row_angle (row, N_ROWS)) * G_PI * G_PI / (N_ROWS * N_ROWS));
    float sum = 0;

    for (guint column = 0; column < N_COLUMNS; column++) {
      const InlayLight cell = grid->cells[row * N_COLUMNS + column];
      float *color = self->colors[row][column];
      vec3 direction;

      for (guint i = 0; i < 3; i++)
        color[i] = fmaxf (cell[i] / cell[3], 0) * scene->environment_color[i];
      find_direction ((float) column + 0.5f, row, 0.5f, direction);

      const float appeal = fmaxf (glm_vec3_dot (facing, direction), 0) +
                           (1 - glm_vec3_norm (facing)) / 2 + LEAST_APPEAL;
      const float chance = glm_vec3_max (color) * appeal;

      glm_vec3_divs (color, fmaxf (chance, FLT_MIN), color);
      self->along[row][column] = sum += chance * solid_angle;
    }
    self->rows[row] = total += sum;
  }
  return self;
}

/* The entry of the running @sums at which a @share of the last is reached, and how far @within. */
static guint
find_entry (const float *sums, guint count, double share, float *within)
{
  const double target = share * sums[count - 1];
  guint entry = 0;

  while (entry + 1 < count && sums[entry] <= target)
    entry++;

  const double start = entry > 0 ? sums[entry - 1] : 0;

  *within = (float) ((target - start) / fmax (sums[entry] - start, FLT_MIN));
  return entry;
}

InlaySun *
inlay_pose_sky (const InlayScene *scene)
{
  if (!inlay_scene_catches_sky (scene))
    return NULL;

  const guint count = INLAY_N_POSES * INLAY_SKY_POSES_AT_ONCE;
  g_autofree Chances *chances = weigh_cells (scene);
  InlaySun *poses = g_new0 (InlaySun, count);

  for (guint i = 0; i < count; i++) {
    const InlaySpreadPoint spot = inlay_spread_point (i, 0.5);
    float upward, across;
    const guint row = find_entry (chances->rows, N_ROWS, spot.x, &upward);
    const guint column = find_entry (chances->along[row], N_COLUMNS, spot.y, &across);

    find_direction ((float) column + across, row, upward, poses[i].direction);
    glm_vec3_scale (chances->colors[row][column],
                    chances->rows[N_ROWS - 1] / INLAY_SKY_POSES_AT_ONCE, poses[i].irradiance);
  }
  return poses;
}
