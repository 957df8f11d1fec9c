#include "core/cpu/world.h"

#include <cglm/cglm.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/assets/mesh/box.h"
#include "core/assets/mesh/wireframe.h"
#include "core/compile/optics.h"
#include "core/cpu/engine.h"
#include "core/cpu/hull.h"
#include "core/cpu/overlaps.h"
#include "core/cpu/plan.h"
#include "core/scene/sky-poses.h"

/* About 32 units in the last place of a coordinate. */
#define RAY_OFFSET 4e-6f
/* Of the largest coordinate, for an axis on which the object lies at zero. */
#define LEAST_RAY_OFFSET 1e-9f
/* The subject has at least this many triangles for each of the others', which are prepared twice.
 */
#define SUBJECT_DOMINANCE 4
/* With fewer of the picture's samples to each of its triangles, its hull is not worth finding. */
#define SAMPLES_FOR_A_HULL 48

static void
apply_ray_state (InlayWorld *self, const InlayMaterial *source, InlayWorldMaterial *material)
{
  const InlayState *state = &source->state;
  const InlayProgram *program = source->program;

  material->is_matte = state->matte;
  material->matters_at_end |= state->matte;
  self->has_mattes |= state->matte;
  if (self->shot.lighting != INLAY_LIGHTING_GLOBAL)
    return;
  material->refracts_photons = state->refractive_caustics && inlay_program_refracts (program);
  material->reflects_photons =
      state->reflective_caustics && self->shot.bounces > 0 && inlay_program_reflects (program);
}

static void
prepare_materials (InlayWorld *self)
{
  self->materials = g_new0 (InlayWorldMaterial, self->scene->n_materials);
  for (guint i = 0; i < self->scene->n_materials; i++) {
    const InlayProgram *program = self->scene->materials[i].source;
    InlayWorldMaterial *material = &self->materials[i];

    material->surface = inlay_tape_new (program);
    material->needs_detail =
        program->moves || inlay_program_reads (program, INLAY_POINT_SURVEY_REACH, 1);
    material->emits = !inlay_tape_is_black (material->surface, INLAY_SURFACE_EMISSION);
    material->matters_at_end = !program->opaque || material->emits ||
                               !inlay_tape_is_black (material->surface, INLAY_SURFACE_GLOW);
    apply_ray_state (self, &self->scene->materials[i], material);
    if (!program->opaque) {
      material->shadow_program = inlay_program_keep_transparency (program);
      material->shadow = inlay_tape_new (material->shadow_program);
    }
  }
}

static void
prepare_sky (InlayWorld *self)
{
  InlayEnvironment *environment = self->scene->environment;
  InlayTexture *radiance = inlay_environment_get_radiance (environment);

  self->sky_is_uniform = radiance->levels[0].width == 1 && radiance->levels[0].height == 1;
  if (self->shot.lighting == INLAY_LIGHTING_DIRECT) {
    inlay_texture_set_init (&self->sky_maps, inlay_environment_get_maps (environment),
                            INLAY_N_ENVIRONMENT_MAPS);
  } else {
    inlay_texture_set_init (&self->sky_maps, &radiance, 1);
    self->sky_table = inlay_sky_table_build (radiance);
  }
  inlay_texture_set_init (&self->backplate, &self->scene->backplate,
                          self->scene->backplate != NULL);
}

static void
pose_lights (InlayWorld *self)
{
  const InlayScene *scene = self->scene;
  const guint count = scene->n_suns + (self->lamp_tree.nodes == NULL ? scene->n_lamps : 0);

  self->sky_poses = inlay_pose_sky (scene);
  self->poses = g_new (vec4, (gsize) count * INLAY_N_POSES);
  for (guint light = 0; light < count; light++) {
    const gboolean is_sun = light < scene->n_suns;
    const InlayLamp *lamp = is_sun ? &self->suns[light] : &scene->lamps[light - scene->n_suns];

    for (guint i = 0; i < INLAY_N_POSES; i++) {
      float *row = self->poses[light * INLAY_N_POSES + i];

      if (is_sun)
        inlay_sun_pose (&scene->suns[light], i, row);
      else
        inlay_lamp_pose (lamp, i, row);
      row[3] = inlay_get_pose_spacing (inlay_lamp_get_reach (lamp), self->shot.samples);
    }
  }
}

static void
prepare_lights (InlayWorld *self)
{
  const InlayScene *scene = self->scene;

  for (guint i = 0; i < scene->n_suns; i++)
    self->suns[i] = inlay_sun_as_lamp (&scene->suns[i]);
  if (scene->n_lamps > INLAY_LAMPS_AT_ONCE)
    self->lamp_tree = inlay_lamp_tree_build (scene->lamps, scene->n_lamps);
  if (self->shot.lighting == INLAY_LIGHTING_DIRECT)
    pose_lights (self);
}

static void
prepare_emitters (InlayWorld *self, const InlayEngine *engine)
{
  self->emitters = inlay_emitter_table_divide (self);
  if (self->emitters.n_patches == 0)
    return;

  g_autofree float *radiances = g_new (float, self->emitters.n_patches);
  InlayTracer *tracer = engine->tracer_new (self);

  engine->survey_emitters (tracer, radiances);
  engine->tracer_free (tracer);
  inlay_emitter_table_weigh (&self->emitters, self, radiances);
}

/* Returns the object's vertices in the world, and fills in its rows and its box. */
static float *
place_object (const InlayObject *object, InlayWorldObject *rows, InlayBox *box)
{
  const InlayMesh *mesh = object->mesh;
  /* Embree reads the last vertex as four floats. */
  float *positions = g_new0 (float, (gsize) mesh->n_vertices * 3 + 1);
  float largest = 0;

  for (guint row = 0; row < 3; row++) {
    float reach = fabsf (object->to_world[3][row]);

    for (guint column = 0; column < 4; column++) {
      rows->to_world[row][column] = object->to_world[column][row];
      rows->to_object[row][column] = object->to_object[column][row];
    }
    for (guint axis = 0; axis < 3; axis++)
      reach += fabsf (rows->to_world[row][axis]) * MAX (-mesh->low[axis], mesh->high[axis]);
    rows->to_object[row][3] = reach * RAY_OFFSET;
    largest = MAX (largest, reach);
  }
  for (guint row = 0; row < 3; row++)
    rows->to_object[row][3] += largest * LEAST_RAY_OFFSET;

  *box = INLAY_EMPTY_BOX;
  for (gsize i = 0; i < mesh->n_vertices; i++) {
    for (guint row = 0; row < 3; row++)
      positions[3 * i + row] =
          glm_vec3_dot (rows->to_world[row], mesh->vertices[i].position) + rows->to_world[row][3];
    inlay_box_extend (box, &positions[3 * i]);
  }
  /* A ray that runs in one of the box's faces is within it, and one that leaves a floor is not. */
  for (guint axis = 0; axis < 3; axis++) {
    box->low[axis] -= rows->to_object[axis][3] / 4;
    box->high[axis] += rows->to_object[axis][3] / 4;
  }
  return positions;
}

/* Lines and points are never divided, but are shaded in one block with meshes that are. Their
 * vertices then stand in, as they are laid out alike. */
static const InlayRestVertex *
get_rest (const InlayWorld *self, const InlayMesh *mesh)
{
  return self->has_detail && !inlay_mesh_has_faces (mesh) ? (gconstpointer) mesh->vertices
                                                          : mesh->rest;
}

/* As only the camera sees it. */
static InlayWorldPart
describe_part (const InlayWorld *self, guint object, guint part, guint material)
{
  const InlayMesh *mesh = self->scene->objects[object].mesh;

  return (InlayWorldPart){
    .vertices = mesh->vertices,
    .rest = self->materials[material].needs_detail ? get_rest (self, mesh) : NULL,
    .surveys = mesh->surveys,
    .survey_reach = mesh->survey_reach,
    .indices = mesh->indices + (gsize) 3 * mesh->parts[part].first_triangle,
    .positions = self->positions->pdata[object],
    .hull = self->subject == &self->scene->objects[object]
                ? self->hull + mesh->parts[part].first_triangle
                : NULL,
    .object = object,
    .material = material,
  };
}

/* @faces takes every part, solid or not, if it was made. */
static void
add_object (InlayWorld *self, guint index, InlayScenery *faces)
{
  const InlayObject *object = &self->scene->objects[index];
  const InlayMesh *mesh = object->mesh;
  const gboolean is_subject = object == self->subject;
  InlayBox box;

  self->first_parts[index] = self->parts->len;
  g_ptr_array_add (self->positions, place_object (object, &self->objects[index], &box));
  for (guint i = 0; i < mesh->n_parts; i++) {
    const int solid = inlay_scene_find_solid_pass (self->scene, object, i);
    InlayWorldPart part =
        describe_part (self, index, i, solid >= 0 ? (guint) solid : object->materials[i]);
    RTCGeometry geometry = rtcNewGeometry (self->device, RTC_GEOMETRY_TYPE_QUAD);

    part.quads = inlay_quads_pair (part.indices, mesh->parts[i].n_triangles);
    rtcSetSharedGeometryBuffer (geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                part.positions, 0, 3 * sizeof (float), mesh->n_vertices);
    rtcSetSharedGeometryBuffer (geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                part.quads.corners, 0, sizeof *part.quads.corners,
                                part.quads.count);
    rtcCommitGeometry (geometry);
    if (faces->whole.scene != NULL)
      inlay_scenery_add (faces, geometry, self->parts->len, &box, is_subject);
    if (solid >= 0) {
      const InlayWorldMaterial *material = &self->materials[solid];

      part.n_triangles = mesh->parts[i].n_triangles;
      inlay_scenery_add (&self->everything, geometry, self->parts->len, &box, is_subject);
      if (material->is_matte && !material->shadow)
        inlay_scenery_add (&self->mattes, geometry, self->parts->len, &box, is_subject);
      if (self->see_through.whole.scene != NULL)
        inlay_scenery_add (material->shadow ? &self->see_through : &self->opaque, geometry,
                           self->parts->len, &box, is_subject);
    }
    rtcReleaseGeometry (geometry);
    g_array_append_val (self->parts, part);
  }
}

static InlayScenery
new_scenery (const InlayWorld *self, gboolean has_subject)
{
  return inlay_scenery_new (self->device, self->has_state || self->overlaps != NULL, has_subject);
}

static void
choose_subject (InlayWorld *self)
{
  const InlayShot *shot = &self->shot;
  const InlayObject *objects = self->scene->objects;
  const InlayObject *finest = objects;
  double n_triangles = 0;

  for (guint i = 0; i < inlay_scene_count_drawn (self->scene); i++) {
    n_triangles += objects[i].mesh->n_triangles;
    if (objects[i].mesh->n_triangles > finest->mesh->n_triangles)
      finest = &objects[i];
  }
  if (n_triangles == 0 || shot->lighting != INLAY_LIGHTING_GLOBAL ||
      finest->mesh->n_triangles < SUBJECT_DOMINANCE * (n_triangles - finest->mesh->n_triangles) ||
      (double) shot->width * shot->height * shot->samples < SAMPLES_FOR_A_HULL * n_triangles)
    return;
  self->subject = finest;
  self->hull = inlay_find_hull (finest->mesh);
}

static gboolean
hides_faces_from_rays (const InlayWorld *self)
{
  for (guint i = 0; i < self->draws->len; i++) {
    const InlayDraw *draw = &g_array_index (self->draws, InlayDraw, i);

    if (draw->primitive == INLAY_PRIMITIVE_TRIANGLES &&
        inlay_scene_find_solid_pass (self->scene, &self->scene->objects[draw->object], draw->part) <
            0)
      return TRUE;
  }
  return FALSE;
}

static void
prepare_plan (InlayWorld *self, RTCScene faces)
{
  self->first_drawn_part = self->parts->len;
  for (guint i = 0; i < self->draws->len; i++) {
    const InlayDraw *draw = &g_array_index (self->draws, InlayDraw, i);
    const InlayWorldPart part = describe_part (self, draw->object, draw->part, draw->material);

    g_array_append_val (self->parts, part);
  }
  self->plan = inlay_plan_new (self, self->draws, faces);
}

static void
prepare_geometry (InlayWorld *self)
{
  InlayScenery faces = { 0 };
  gboolean all_opaque = TRUE;

  for (guint i = 0; i < self->scene->n_materials; i++)
    all_opaque &= self->materials[i].shadow == NULL;

  choose_subject (self);
  self->everything = new_scenery (self, self->subject != NULL);
  if (!all_opaque) {
    self->opaque = new_scenery (self, self->subject != NULL);
    self->see_through = new_scenery (self, self->subject != NULL);
  }
  if (self->has_mattes)
    self->mattes = new_scenery (self, self->subject != NULL);
  if (hides_faces_from_rays (self))
    faces = new_scenery (self, FALSE);

  for (guint i = 0; i < inlay_scene_count_drawn (self->scene); i++)
    add_object (self, i, &faces);
  inlay_scenery_commit (&self->everything);
  inlay_scenery_commit (&self->opaque);
  inlay_scenery_commit (&self->see_through);
  inlay_scenery_commit (&self->mattes);
  inlay_scenery_commit (&faces);
  if (all_opaque)
    self->opaque = inlay_scenery_ref (&self->everything);
  if (self->has_state || self->overlaps != NULL)
    prepare_plan (self, faces.whole.scene ?: self->everything.whole.scene);
  inlay_scenery_clear (&faces);
}

InlayWorld *
inlay_world_new (InlayScene *scene, const InlayShot *shot, const InlayEngine *engine, guint threads,
                 GError **error)
{
  g_autoptr (InlayWorld) self = g_new0 (InlayWorld, 1);
  g_autofree char *configuration = g_strdup_printf ("threads=%u", threads);

  self->scene = inlay_scene_ref (scene);
  self->shot = *shot;
  self->positions = g_ptr_array_new_with_free_func (g_free);
  self->parts = g_array_new (FALSE, FALSE, sizeof (InlayWorldPart));
  self->objects = g_new0 (InlayWorldObject, inlay_scene_count_drawn (scene));
  inlay_shot_get_cone (shot, &self->cone_width, &self->cone_spread);
  self->first_parts = g_new (guint, inlay_scene_count_drawn (scene));
  self->draws = inlay_scene_list_draws (scene);
  self->has_state = !inlay_draws_are_plain (self->draws, scene);
  self->overlaps = inlay_find_overlaps (scene);
  for (guint i = 0; i < scene->n_objects; i++)
    self->has_detail |= scene->objects[i].mesh->rest != NULL;
  prepare_materials (self);
  prepare_sky (self);
  prepare_lights (self);

  self->device = rtcNewDevice (configuration);
  if (self->device != NULL)
    prepare_geometry (self);

  const enum RTCError failure = rtcGetDeviceError (self->device);

  if (failure != RTC_ERROR_NONE) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 failure == RTC_ERROR_OUT_OF_MEMORY
                     ? _ ("There is not enough memory to trace the scene (Embree error %d)")
                     : _ ("The ray tracer could not prepare the scene (Embree error %d)"),
                 failure);
    return NULL;
  }
  if (shot->lighting == INLAY_LIGHTING_GLOBAL)
    prepare_emitters (self, engine);
  return g_steal_pointer (&self);
}

void
inlay_world_free (InlayWorld *self)
{
  g_clear_pointer (&self->plan, inlay_plan_free);
  inlay_scenery_clear (&self->everything);
  inlay_scenery_clear (&self->opaque);
  inlay_scenery_clear (&self->see_through);
  inlay_scenery_clear (&self->mattes);
  g_clear_pointer (&self->device, rtcReleaseDevice);
  for (guint i = 0; i < self->scene->n_materials; i++) {
    g_clear_pointer (&self->materials[i].surface, inlay_tape_free);
    g_clear_pointer (&self->materials[i].shadow, inlay_tape_free);
    g_clear_pointer (&self->materials[i].shadow_program, inlay_program_unref);
  }
  inlay_texture_set_clear (&self->sky_maps);
  inlay_sky_table_clear (&self->sky_table);
  inlay_texture_set_clear (&self->backplate);
  inlay_emitter_table_clear (&self->emitters);
  g_clear_pointer (&self->photons, inlay_photon_map_free);
  g_free (self->lamp_tree.nodes);
  g_free (self->hull);
  g_free (self->poses);
  g_free (self->sky_poses);
  g_free (self->materials);
  g_free (self->objects);
  g_free (self->first_parts);
  g_free (self->overlaps);
  g_array_unref (self->draws);
  for (guint i = 0; i < self->parts->len; i++)
    inlay_quads_clear (&g_array_index (self->parts, InlayWorldPart, i).quads);
  g_array_unref (self->parts);
  g_ptr_array_unref (self->positions);
  inlay_scene_unref (self->scene);
  g_free (self);
}
