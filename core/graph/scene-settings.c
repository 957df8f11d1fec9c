/* Reads the "scene" entry. The same pass reports what is wrong with it, so nothing is skipped
 * without a finding. */
#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/graph/schema.h"

/* The shortest vector, and the smallest scale, that floats can still normalise and invert. */
#define TINY 1e-12
/* In metres. A float must hold a light's area, squared. */
#define LARGEST_LIGHT 1e6

static const InlayRange any = { 0.0, 0.0 };
static const InlayRange not_negative = { 0.0, FLT_MAX };
static const InlayRange positive = { 1e-9, FLT_MAX };

/* The read_ functions return whether @map has a good value for @key, and else leave the result. */

static gboolean
read_triple (const InlayReporter *reporter, const InlayEntry *entry, const InlayInput *input,
             double numbers[3])
{
  InlaySource source;

  if (!inlay_expect_value (reporter, entry, input, &source))
    return FALSE;
  memcpy (numbers, source.numbers, sizeof source.numbers);
  return TRUE;
}

static gboolean
read_vector (const InlayReporter *reporter, const InlayEntry *map, const char *key,
             double vector[3])
{
  const InlayEntry *entry = inlay_entry_get (map, key);
  const InlayInput input = { .type = INLAY_DATA_VECTOR, .limits = any };

  /* "rotation": 90 does not mean three turns. */
  if (entry != NULL && entry->value.n_numbers != 3) {
    inlay_report_wrong_type (reporter, entry, inlay_describe_values_of (input.type));
    return FALSE;
  }
  return read_triple (reporter, entry, &input, vector);
}

static gboolean
read_color (const InlayReporter *reporter, const InlayEntry *entry, double color[3])
{
  return read_triple (reporter, entry,
                      &(InlayInput){ .type = INLAY_DATA_COLOR, .limits = not_negative }, color);
}

static double
length (double x, double y, double z)
{
  return sqrt (x * x + y * y + z * z);
}

static void
read_direction (const InlayReporter *reporter, const InlayEntry *map, const char *key,
                double direction[3])
{
  double vector[3];

  if (!read_vector (reporter, map, key, vector))
    return;
  if (length (vector[0], vector[1], vector[2]) >= TINY)
    memcpy (direction, vector, sizeof vector);
  else
    inlay_report (reporter, INLAY_FINDING_DEGENERATE_SCENE, inlay_entry_get (map, key),
                  _ ("“%s” is zero, so it points nowhere. Give a direction such as [0, 1, 0]."),
                  key);
}

/* These two return NULL, or -1, unless there is a good value. */

static const char *
read_text (const InlayReporter *reporter, const InlayEntry *entry, InlayDataType type)
{
  InlaySource source;

  return inlay_expect_value (reporter, entry, &(InlayInput){ .type = type }, &source) ? source.text
                                                                                      : NULL;
}

/* In either case. */
static int
read_choice (const InlayReporter *reporter, const InlayEntry *entry, const char *const *choices)
{
  const InlayInput input = { .type = INLAY_DATA_CHOICE, .choices = choices };
  InlaySource source;

  if (entry != NULL && entry->value.kind == INLAY_VALUE_STRING)
    for (int i = 0; choices[i] != NULL; i++)
      if (g_ascii_strcasecmp (entry->value.text, choices[i]) == 0)
        return i;

  inlay_expect_value (reporter, entry, &input, &source);
  return -1;
}

static void
read_unit (const InlayReporter *reporter, const InlayEntry *object, double *unit)
{
  static const char *const names[] = { "m", "cm", "mm", "in", "ft", NULL };
  static const double metres[] = { 1.0, 0.01, 0.001, 0.0254, 0.3048 };
  int index = read_choice (reporter, inlay_entry_get (object, "unit"), names);

  if (index >= 0 && index < (int) G_N_ELEMENTS (metres))
    *unit = metres[index];
}

static InlayMeshOptions
read_mesh_options (const InlayReporter *reporter, const InlayEntry *object)
{
  InlayMeshOptions options = INLAY_MESH_OPTIONS_DEFAULT;
  int axis =
      read_choice (reporter, inlay_entry_get (object, "up_axis"), INLAY_KEYS ("x", "y", "z"));

  if (axis >= 0)
    options.up_axis = INLAY_UP_AXIS_X + axis;
  read_unit (reporter, object, &options.unit);
  inlay_read_number (reporter, object, "smooth_angle", (InlayRange){ 0.0, 180.0 },
                     &options.smooth_angle);
  options.flip_normals = inlay_read_flag (reporter, object, "flip_normals");
  return options;
}

static GArray *
read_bindings (const InlayReporter *reporter, const InlayEntry *materials)
{
  GArray *bindings;

  if (!inlay_expect_group (reporter, materials, INLAY_ENTRY_MAP))
    return NULL;

  bindings = g_array_new (FALSE, FALSE, sizeof (InlayMaterialBinding));
  for (guint i = 0; i < materials->n_children; i++) {
    const InlayEntry *entry = materials->children[i];
    InlayMaterialBinding binding = { entry->key, read_text (reporter, entry, INLAY_DATA_TEXT) };

    if (binding.material != NULL)
      g_array_append_val (bindings, binding);
  }
  return bindings;
}

static void
read_scale (const InlayReporter *reporter, const InlayEntry *entry, double scale[3])
{
  double given[3];

  if (!read_triple (reporter, entry, &(InlayInput){ .type = INLAY_DATA_VECTOR }, given))
    return;
  if (fabs (given[0]) >= TINY && fabs (given[1]) >= TINY && fabs (given[2]) >= TINY)
    memcpy (scale, given, sizeof given);
  else
    inlay_report (reporter, INLAY_FINDING_DEGENERATE_SCENE, entry,
                  _ ("A “scale” of zero flattens the object. Use 1 to keep its size."));
}

/* Always gives an object, so that the indices are those of the file. */
static InlayObjectSettings
read_object (const InlayReporter *reporter, const InlayEntry *entry)
{
  InlayObjectSettings object = { .mesh = g_intern_static_string (INLAY_DEFAULT_MESH),
                                 .mesh_options = INLAY_MESH_OPTIONS_DEFAULT,
                                 .scale = { 1, 1, 1 } };
  const char *mesh;

  if (!inlay_expect_keys (reporter, entry,
                          INLAY_KEYS ("mesh", "material", "materials", "position", "rotation",
                                      "scale", "draw", "unit", "up_axis", "smooth_angle",
                                      "flip_normals")))
    return object;

  mesh = read_text (reporter, inlay_entry_get (entry, "mesh"), INLAY_DATA_FILE);
  if (mesh != NULL)
    object.mesh = mesh;
  object.mesh_options = read_mesh_options (reporter, entry);
  object.material = read_text (reporter, inlay_entry_get (entry, "material"), INLAY_DATA_TEXT);
  object.bindings = read_bindings (reporter, inlay_entry_get (entry, "materials"));
  read_vector (reporter, entry, "position", object.position);
  read_vector (reporter, entry, "rotation", object.rotation);
  read_scale (reporter, inlay_entry_get (entry, "scale"), object.scale);

  const int draw = read_choice (reporter, inlay_entry_get (entry, "draw"),
                                INLAY_KEYS ("triangles", "lines", "points"));

  object.draw = (InlayPrimitive) MAX (draw, 0);
  return object;
}

static void
clear_object (gpointer data)
{
  g_clear_pointer (&((InlayObjectSettings *) data)->bindings, g_array_unref);
}

static GArray *
read_objects (const InlayReporter *reporter, const InlayEntry *list)
{
  GArray *objects;

  if (!inlay_expect_group (reporter, list, INLAY_ENTRY_LIST))
    return NULL;

  objects = g_array_sized_new (FALSE, FALSE, sizeof (InlayObjectSettings), list->n_children);
  g_array_set_clear_func (objects, clear_object);
  for (guint i = 0; i < list->n_children; i++) {
    InlayObjectSettings object = read_object (reporter, list->children[i]);

    g_array_append_val (objects, object);
  }
  return objects;
}

const char *const *
inlay_light_type_get_names (void)
{
  static const char *const names[] = { "sun", "point", "spot", "area", NULL };

  return names;
}

const char *const *
inlay_light_type_get_keys (InlayLightType type)
{
  static const char *const keys[][9] = {
    [INLAY_LIGHT_SUN] = { "type", "color", "intensity", "direction", "angle" },
    [INLAY_LIGHT_POINT] = { "type", "color", "intensity", "position", "radius" },
    [INLAY_LIGHT_SPOT] = { "type", "color", "intensity", "position", "target", "angle", "softness",
                           "radius" },
    [INLAY_LIGHT_AREA] = { "type", "color", "intensity", "position", "target", "size", "up" },
  };

  return keys[type];
}

InlayLightSettings
inlay_light_type_get_defaults (InlayLightType type)
{
  /* A lamp then lights the origin about as a sun does. */
  return (InlayLightSettings){ .type = type,
                               .color = { 1, 1, 1 },
                               .intensity = type == INLAY_LIGHT_SUN ? 3 : 50,
                               .direction = { 0, 0, 1 },
                               .position = { 0, 3, 3 },
                               .angle = type == INLAY_LIGHT_SPOT ? 45 : 0,
                               .softness = 0.2,
                               .size = { 1, 1 },
                               .up = { 0, 1, 0 } };
}

/* Compared as the floats that the back ends will have. */
static gboolean
coincide (const double a[3], const double b[3])
{
  return length ((float) a[0] - (float) b[0], (float) a[1] - (float) b[1],
                 (float) a[2] - (float) b[2]) < TINY;
}

static void
read_aim (const InlayReporter *reporter, const InlayEntry *entry, InlayLightSettings *light)
{
  read_vector (reporter, entry, "target", light->target);
  if (coincide (light->position, light->target))
    inlay_report (reporter, INLAY_FINDING_DEGENERATE_SCENE, entry,
                  _ ("The light stands on its target, so it shines nowhere. Move “position” away "
                     "from “target”."));
}

static void
read_size (const InlayReporter *reporter, const InlayEntry *entry, double size[2])
{
  const InlayInput input = { .type = INLAY_DATA_VECTOR2, .limits = { 0.0, LARGEST_LIGHT } };
  InlaySource source;

  if (inlay_expect_value (reporter, entry, &input, &source))
    memcpy (size, source.numbers, 2 * sizeof *size);
}

static void
read_light_shape (const InlayReporter *reporter, const InlayEntry *entry, InlayLightSettings *light)
{
  if (light->type == INLAY_LIGHT_SUN) {
    read_direction (reporter, entry, "direction", light->direction);
    inlay_read_number (reporter, entry, "angle", (InlayRange){ 0.0, 90.0 }, &light->angle);
    return;
  }

  read_vector (reporter, entry, "position", light->position);
  if (light->type != INLAY_LIGHT_POINT)
    read_aim (reporter, entry, light);
  if (light->type == INLAY_LIGHT_SPOT) {
    inlay_read_number (reporter, entry, "angle", (InlayRange){ 0.5, 180.0 }, &light->angle);
    inlay_read_number (reporter, entry, "softness", (InlayRange){ 0.0, 1.0 }, &light->softness);
  }
  if (light->type == INLAY_LIGHT_AREA) {
    read_size (reporter, inlay_entry_get (entry, "size"), light->size);
    read_direction (reporter, entry, "up", light->up);
  } else {
    inlay_read_number (reporter, entry, "radius", (InlayRange){ 0.0, LARGEST_LIGHT },
                       &light->radius);
  }
}

static InlayLightSettings
read_light (const InlayReporter *reporter, const InlayEntry *entry)
{
  const InlayEntry *name = inlay_entry_get (entry, "type");
  const int type =
      name != NULL ? read_choice (reporter, name, inlay_light_type_get_names ()) : INLAY_LIGHT_SUN;
  InlayLightSettings light = inlay_light_type_get_defaults (MAX (type, INLAY_LIGHT_SUN));

  /* Which keys belong depends on the type, so a misspelt one is the only finding. */
  if (type >= 0 && inlay_expect_keys (reporter, entry, inlay_light_type_get_keys (light.type))) {
    read_color (reporter, inlay_entry_get (entry, "color"), light.color);
    inlay_read_number (reporter, entry, "intensity", not_negative, &light.intensity);
    read_light_shape (reporter, entry, &light);
  }
  return light;
}

static GArray *
read_lights (const InlayReporter *reporter, const InlayEntry *list)
{
  GArray *lights;
  guint n_suns = 0;

  if (!inlay_expect_group (reporter, list, INLAY_ENTRY_LIST))
    return NULL;

  lights = g_array_new (FALSE, FALSE, sizeof (InlayLightSettings));
  for (guint i = 0; i < MIN (list->n_children, INLAY_MAX_LIGHTS); i++) {
    InlayLightSettings light = read_light (reporter, list->children[i]);

    g_array_append_val (lights, light);
    if (light.type == INLAY_LIGHT_SUN && n_suns++ == INLAY_MAX_SUNS)
      inlay_report (reporter, INLAY_FINDING_UNSUPPORTED, list->children[i],
                    _ ("A scene may have at most %d suns. Remove the rest, or use an "
                       "environment image."),
                    INLAY_MAX_SUNS);
  }
  if (list->n_children > INLAY_MAX_LIGHTS)
    inlay_report (reporter, INLAY_FINDING_UNSUPPORTED, list->children[INLAY_MAX_LIGHTS],
                  _ ("A scene may have at most %d lights. Remove the rest, or use an emissive "
                     "material."),
                  INLAY_MAX_LIGHTS);
  return lights;
}

static InlayCameraSettings
read_camera (const InlayReporter *reporter, const InlayEntry *entry)
{
  InlayCameraSettings camera = { .up = { 0, 1, 0 }, .fov = 40.0 };

  if (!inlay_expect_keys (reporter, entry,
                          INLAY_KEYS ("position", "target", "up", "fov", "height")))
    return camera;

  camera.has_position = read_vector (reporter, entry, "position", camera.position);
  camera.has_target = read_vector (reporter, entry, "target", camera.target);
  read_direction (reporter, entry, "up", camera.up);
  inlay_read_number (reporter, entry, "fov", (InlayRange){ 0.001, 179.0 }, &camera.fov);
  inlay_read_number (reporter, entry, "height", positive, &camera.height);

  if (camera.has_position && camera.has_target && coincide (camera.position, camera.target)) {
    inlay_report (reporter, INLAY_FINDING_DEGENERATE_SCENE, inlay_entry_get (entry, "position"),
                  _ ("The camera stands on its target, so it looks nowhere. Move “position” away "
                     "from “target”."));
    camera.has_position = FALSE;
  }
  return camera;
}

static gboolean
read_environment (const InlayReporter *reporter, const InlayEntry *entry,
                  InlayEnvironmentSettings *environment)
{
  gboolean has_color;

  *environment = (InlayEnvironmentSettings){ .color = { 1, 1, 1 } };
  if (!inlay_expect_keys (reporter, entry, INLAY_KEYS ("color", "file")))
    return FALSE;

  has_color = read_color (reporter, inlay_entry_get (entry, "color"), environment->color);
  environment->file = read_text (reporter, inlay_entry_get (entry, "file"), INLAY_DATA_FILE);
  return has_color || environment->file != NULL;
}

static gboolean
read_background (const InlayReporter *reporter, const InlayEntry *entry, double background[4])
{
  g_autoptr (InlayEntry) part = NULL;
  InlaySource alpha;

  background[3] = 1.0;
  if (entry == NULL || entry->value.n_numbers != 4)
    return read_color (reporter, entry, background);

  part = inlay_entry_renamed (entry, entry->key);
  part->value = inlay_value_numbers (entry->value.numbers, 3);
  if (!read_color (reporter, part, background))
    return FALSE;

  part->value = inlay_value_number (entry->value.numbers[3]);
  if (!inlay_expect_value (reporter, part,
                           &(InlayInput){ .type = INLAY_DATA_FLOAT, .limits = { 0.0, 1.0 } },
                           &alpha))
    return FALSE;
  background[3] = alpha.numbers[0];
  return TRUE;
}

InlaySceneSettings *
inlay_scene_settings_read (const InlayEntry *scene, GPtrArray *findings)
{
  const InlayReporter reporter = { .findings = findings };
  InlaySceneSettings *self = g_new0 (InlaySceneSettings, 1);

  inlay_expect_keys (
      &reporter, scene,
      INLAY_KEYS ("objects", "camera", "lights", "environment", "background", "backplate"));
  self->objects = read_objects (&reporter, inlay_entry_get (scene, "objects"));
  self->lights = read_lights (&reporter, inlay_entry_get (scene, "lights"));
  self->camera = read_camera (&reporter, inlay_entry_get (scene, "camera"));
  self->has_environment =
      read_environment (&reporter, inlay_entry_get (scene, "environment"), &self->environment);
  self->has_background =
      read_background (&reporter, inlay_entry_get (scene, "background"), self->background);
  self->backplate = read_text (&reporter, inlay_entry_get (scene, "backplate"), INLAY_DATA_FILE);
  return self;
}

void
inlay_scene_settings_free (InlaySceneSettings *self)
{
  g_clear_pointer (&self->objects, g_array_unref);
  g_clear_pointer (&self->lights, g_array_unref);
  g_free (self);
}
