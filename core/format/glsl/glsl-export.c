#include "core/format/glsl/glsl-export.h"

#include <cglm/cam.h>
#include <glib/gi18n-lib.h>

#include "core/detail/detail.h"
#include "core/format/glsl/parts.h"
#include "core/gl/lights.h"
#include "core/graph/commands.h"

static void
export_clear (InlayGlslExport *self)
{
  g_clear_pointer (&self->scene, inlay_scene_unref);
  g_clear_pointer (&self->passes, g_array_unref);
  g_ptr_array_unref (self->uniforms);
  g_ptr_array_unref (self->headings);
  json_object_put (self->root);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InlayGlslExport, export_clear)

static gboolean
add_file_at (InlayGlslExport *self, json_object *entry, const char *key, const char *path,
             gconstpointer data, gsize size, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);

  inlay_json_set_string (entry, key, name);
  return !g_cancellable_set_error_if_cancelled (self->job->cancellable, error) &&
         inlay_outputs_add (self->job->outputs, path, data, size, error);
}

gboolean
inlay_glsl_add_file (InlayGlslExport *self, json_object *entry, const char *key, const char *name,
                     const char *extension, gconstpointer data, gsize size, GError **error)
{
  g_autofree char *path = inlay_export_job_choose_path (self->job, name, extension);

  return add_file_at (self, entry, key, path, data, size, error);
}

json_object *
inlay_glsl_add_uniform (json_object *owner, const char *name, const char *type, const float *value,
                        guint count)
{
  json_object *entry = inlay_json_append_object (owner, "uniforms");

  inlay_json_set_string (entry, "name", name);
  inlay_json_set_string (entry, "type", type);
  if (count > 0)
    inlay_json_set_floats (entry, "value", value, count);
  return entry;
}

/* The main file's path, with @ending in place of its extension. */
static char *
get_sibling (const InlayGlslExport *self, const char *ending)
{
  const char *path = self->job->path;

  return g_strdup_printf ("%.*s%s", (int) (strrchr (path, '.') - path), path, ending);
}

/* Returns the index of the first object that wears the material, or -1. */
static int
find_wearer (InlayGlslExport *self, const InlayScene *scene)
{
  for (guint i = 0; i < scene->n_objects; i++) {
    for (guint part = 0; part < scene->objects[i].mesh->n_parts; part++) {
      self->worn = scene->objects[i].materials[part];
      if (scene->materials[self->worn].name == inlay_node_get_name (self->material))
        return (int) i;
    }
  }
  return -1;
}

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, INLAY_INTERCHANGE_ERROR, INLAY_INTERCHANGE_ERROR_UNFIT, message);
  return FALSE;
}

static void
report_scene (const InlayGlslExport *self)
{
  const InlayDocument *document = self->job->document;
  GPtrArray *losses = self->job->losses;

  inlay_losses_add (losses, INLAY_LOSS_DROPPED, NULL,
                    _ ("Shadows are left to the engine, in shadowed_irradiance()"));
  for (guint i = 0; self->job->material == NULL && i < inlay_document_get_n_nodes (document); i++) {
    const InlayNode *node = inlay_document_get_node (document, i);

    if (inlay_node_is_material (node) &&
        inlay_node_get_name (node) != inlay_node_get_name (self->material))
      inlay_losses_add (losses, INLAY_LOSS_DROPPED, inlay_node_get_name (node),
                        _ ("The shaders hold one material. Export each of the others by its name"));
  }
  if (self->scene->n_lamps > INLAY_LAMPS_AT_ONCE)
    inlay_losses_add (losses, INLAY_LOSS_DROPPED, NULL, _ ("The lamps after the first %d"),
                      INLAY_LAMPS_AT_ONCE);
  if (inlay_gl_lights_have_size (self->scene))
    inlay_losses_add (losses, INLAY_LOSS_APPROXIMATED, NULL,
                      _ ("A light with a size shines from its centre, with wider highlights"));
}

/* Dresses the first object in the material if nothing wears it. */
static gboolean
prepare (InlayGlslExport *self, InlayDocument *copy, GError **error)
{
  g_autoptr (InlayScene) scene =
      inlay_scene_new (copy, self->job->assets, INLAY_COMPILE_FINAL, error);
  const char *name = inlay_node_get_name (self->material);

  if (scene != NULL && find_wearer (self, scene) < 0) {
    if (inlay_document_get_scene_value (copy, "objects/0/mesh")->kind == INLAY_VALUE_UNSET)
      inlay_document_set_scene_value (copy, "objects/0/mesh", inlay_value_string ("sphere"));
    inlay_document_set_scene_value (copy, "objects/0/materials", (InlayValue){ 0 });
    inlay_document_set_scene_value (copy, "objects/0/material", inlay_value_string (name));
    self->material = inlay_document_find_node (copy, name);
    inlay_scene_unref (scene);
    scene = inlay_scene_new (copy, self->job->assets, INLAY_COMPILE_FINAL, error);
  }
  if (scene == NULL)
    return FALSE;

  const int wearer = find_wearer (self, scene);

  if (wearer < 0)
    return refuse (error, _ ("The scene has no mesh for the material to lie on"));
  self->scene = inlay_detail_draft (scene, NULL);
  self->object = &self->scene->objects[wearer];
  report_scene (self);
  return inlay_glsl_compile (self, scene->objects[wearer].mesh, error);
}

static void
choose_attributes (InlayGlslExport *self)
{
  GPtrArray *losses = self->job->losses;
  gboolean moves = FALSE;

  for (guint i = 0; i < self->passes->len; i++) {
    const InlayProgram *program = g_array_index (self->passes, InlayPass, i).source;

    moves |= program->moves;
    self->follows_mesh |= inlay_program_reads (program, INLAY_POINT_TRIANGLE, 1);
    self->surveyed |= inlay_program_reads (program, INLAY_POINT_SURVEY_REACH,
                                           INLAY_POINT_TRIANGLE - INLAY_POINT_SURVEY_REACH);
    if (program->follows_mesh)
      inlay_losses_add (losses, INLAY_LOSS_BAKED, NULL,
                        _ ("Stickers, and decals that stop at the first surface, fit the exported "
                           "mesh only"));
  }
  self->rests = moves || self->surveyed;
  if (moves)
    inlay_losses_add (losses, INLAY_LOSS_BAKED, NULL,
                      _ ("The exported mesh has its surface moved; the shader moves none"));
  if (self->surveyed) {
    inlay_glsl_add_uniform (self->root, "survey_reach", "float", &self->object->mesh->survey_reach,
                            1);
    inlay_losses_add (losses, INLAY_LOSS_BAKED, NULL,
                      _ ("Occlusion and curvature are attributes of the exported mesh"));
  }
}

/* The scene's camera, in a square picture. */
static void
describe_transforms (InlayGlslExport *self)
{
  InlayCamera camera = inlay_render_default_shot (self->scene, INLAY_BACKEND_GL, 1, 1).camera;
  const float distance = glm_vec3_distance (camera.position, self->scene->low);
  const float far = 2 * (distance + glm_vec3_distance (self->scene->low, self->scene->high));
  const float half = camera.height / 2;
  vec3 right, up, forward;
  mat4 view, clip;

  inlay_camera_get_frame (&camera, right, up, forward);
  glm_look (camera.position, forward, up, view);
  if (half > 0)
    glm_ortho (-half, half, -half, half, 0, far, clip);
  else
    glm_perspective (glm_rad (camera.fov), 1, far / 1000, far, clip);
  inlay_glsl_add_uniform (self->root, "object_to_world", "mat4",
                          (const float *) self->object->to_world, 16);
  inlay_glsl_add_uniform (self->root, "world_to_object", "mat4",
                          (const float *) self->object->to_object, 16);
  inlay_glsl_add_uniform (self->root, "world_to_view", "mat4", (const float *) view, 16);
  inlay_glsl_add_uniform (self->root, "view_to_clip", "mat4", (const float *) clip, 16);
}

static void
describe_lights (InlayGlslExport *self)
{
  static const struct {
    const char *name;
    const char *type;
    gsize offset;
    gsize n_floats;
  } fields[] = {
    { "light_position", "vec4", G_STRUCT_OFFSET (InlayGlLight, position), 4 },
    { "light_color", "vec3", G_STRUCT_OFFSET (InlayGlLight, intensity), 3 },
    { "light_forward", "vec3", G_STRUCT_OFFSET (InlayGlLight, forward), 3 },
    { "light_cone", "vec3", G_STRUCT_OFFSET (InlayGlLight, rim), 3 },
    { "light_size", "float", G_STRUCT_OFFSET (InlayGlLight, spacing), 1 },
  };
  InlayGlLight lights[INLAY_GL_MAX_LIGHTS];
  InlayScene lit = *self->scene;
  float values[4 * INLAY_GL_MAX_LIGHTS];

  lit.n_lamps = MIN (lit.n_lamps, INLAY_LAMPS_AT_ONCE);

  const guint count = inlay_gl_lights_pose (&lit, 0, 1, lights);

  inlay_glsl_add_uniform (self->root, "light_count", "int", &(float){ (float) count }, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++) {
    for (gsize j = 0; j < count; j++)
      memcpy (values + j * fields[i].n_floats, G_STRUCT_MEMBER_P (&lights[j], fields[i].offset),
              fields[i].n_floats * sizeof (float));
    inlay_json_set_integer (inlay_glsl_add_uniform (self->root, fields[i].name, fields[i].type,
                                                    values, count * fields[i].n_floats),
                            "count", INLAY_GL_MAX_LIGHTS);
  }
}

static const char *
get_version (const InlayGlslExport *self)
{
  return self->job->embedded ? "300 es" : "330 core";
}

static gboolean
add_stage (InlayGlslExport *self, json_object *entry, const char *key, const char *ending,
           const char *source, GError **error)
{
  g_autofree char *path = get_sibling (self, ending);
  g_autofree char *text = g_strdup_printf ("#version %s\n\n%s", get_version (self), source);

  return add_file_at (self, entry, key, path, text, strlen (text), error);
}

/* Also appends its fragment shader to @all. */
static gboolean
write_pass (InlayGlslExport *self, guint index, GString *all, GError **error)
{
  InlayGlslStage stage = { .pass = &g_array_index (self->passes, InlayPass, index) };
  g_autofree char *suffix = index > 0 ? g_strdup_printf ("_pass%u", index) : g_strdup ("");
  g_autofree char *ending = g_strconcat (suffix, ".frag", NULL);
  json_object *entry = inlay_json_append_object (self->root, "passes");

  inlay_json_set_string (entry, "name", stage.pass->name);
  inlay_glsl_describe_draws (self, &stage, entry);
  if (!inlay_glsl_write_textures (self, &stage, suffix, entry, error))
    return FALSE;

  g_autofree char *source = inlay_glsl_get_fragment_source (self, &stage);

  g_string_append_printf (all, "\n#elif PASS == %u\n\n%s", index, source);
  if (self->job->progress != NULL)
    self->job->progress ((index + 1.0) / self->passes->len, NULL, self->job->user_data);
  return add_stage (self, entry, "fragment", ending, source, error);
}

static gboolean
write_shaders (InlayGlslExport *self, GError **error)
{
  g_autofree char *vertex = inlay_glsl_get_vertex_source (self);
  g_autoptr (GString) all = g_string_new (NULL);

  g_string_printf (
      all,
      "#version %s\n\n"
      "/* Every stage of a material from Inlay. After the line above, define VERTEX for "
      "the vertex\n * shader, or PASS for a fragment shader other than the first. The "
      "JSON file has the rest. */\n\n"
      "#ifndef PASS\n#define PASS 0\n#endif\n\n#if defined(VERTEX)\n\n%s",
      get_version (self), vertex);
  if (!add_stage (self, self->root, "vertex", ".vert", vertex, error))
    return FALSE;
  for (guint i = 0; i < self->passes->len; i++)
    if (!write_pass (self, i, all, error))
      return FALSE;
  g_string_append (all, "\n#endif\n");
  return inlay_outputs_add (self->job->outputs, self->job->path, all->str, all->len, error);
}

static gboolean
write_description (InlayGlslExport *self, GError **error)
{
  g_autofree char *path = get_sibling (self, ".json");
  g_autofree char *text = inlay_json_finish (json_object_get (self->root));

  return inlay_outputs_add (self->job->outputs, path, text, strlen (text), error);
}

gboolean
inlay_glsl_export (const InlayExportJob *job, GError **error)
{
  const InlayNode *material =
      job->material != NULL ? job->material : inlay_document_get_first_material (job->document);

  if (material == NULL)
    return refuse (error, _ ("The document has no material"));

  g_autoptr (InlayDocument) copy = inlay_document_copy (job->document);
  g_auto (InlayGlslExport) self = {
    .job = job,
    .document = copy,
    .material = inlay_document_find_node (copy, inlay_node_get_name (material)),
    .uniforms = g_ptr_array_new_with_free_func (g_free),
    .headings = g_ptr_array_new_with_free_func (g_free),
    .root = json_object_new_object (),
  };

  inlay_json_set_integer (self.root, "inlay_glsl", 1);
  inlay_json_set_string (self.root, "material", inlay_node_get_name (material));
  inlay_json_set_string (self.root, "version", get_version (&self));
  if (!prepare (&self, copy, error))
    return FALSE;
  inlay_outputs_protect_scene (job->outputs, self.scene);
  choose_attributes (&self);
  describe_transforms (&self);
  describe_lights (&self);
  return inlay_glsl_write_environment (&self, error) && inlay_glsl_write_mesh (&self, error) &&
         write_shaders (&self, error) && write_description (&self, error);
}
