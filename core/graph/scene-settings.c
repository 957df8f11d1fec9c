/* Reads the "scene" entry. The same pass reports what is wrong with it, so nothing is skipped
 * without a finding. */
#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/graph/schema.h"

/* The shortest vector, and the smallest scale, that floats can still normalise and invert. */
#define TINY 1e-12

static const InlayRange any = { 0.0, 0.0 };
static const InlayRange not_negative = { 0.0, FLT_MAX };
static const InlayRange positive = { 1e-9, FLT_MAX };

/* The read_ functions return whether @map has a good value for @key, and else leave the result. */

static gboolean
read_number (const InlayReporter *reporter, const InlayEntry *map, const char *key,
             InlayRange limits, double *number)
{
  const InlayEntry *entry = inlay_entry_get (map, key);
  const InlayInput input = { .type = INLAY_DATA_FLOAT, .limits = limits };
  InlaySource source;

  if (entry != NULL && entry->value.n_numbers != 1) {
    inlay_report_wrong_type (reporter, entry, inlay_describe_values_of (input.type));
    return FALSE;
  }
  if (!inlay_expect_value (reporter, entry, &input, &source))
    return FALSE;
  *number = source.numbers[0];
  return TRUE;
}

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
  InlaySource flip;

  if (axis >= 0)
    options.up_axis = INLAY_UP_AXIS_X + axis;
  read_unit (reporter, object, &options.unit);
  read_number (reporter, object, "smooth_angle", (InlayRange){ 0.0, 180.0 }, &options.smooth_angle);
  if (inlay_expect_value (reporter, inlay_entry_get (object, "flip_normals"),
                          &(InlayInput){ .type = INLAY_DATA_BOOLEAN }, &flip))
    options.flip_normals = flip.numbers[0] != 0.0;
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
  InlayObjectSettings object = { .mesh = g_intern_static_string ("sphere"),
                                 .mesh_options = INLAY_MESH_OPTIONS_DEFAULT,
                                 .scale = { 1, 1, 1 } };
  const InlayEntry *draw = inlay_entry_get (entry, "draw");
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
  if (read_choice (reporter, draw, INLAY_KEYS ("triangles", "lines", "points")) > 0)
    inlay_report (reporter, INLAY_FINDING_UNSUPPORTED, draw,
                  _ ("Drawing “%s” is not supported. Use “triangles”."), draw->value.text);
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

static InlaySunSettings
read_sun (const InlayReporter *reporter, const InlayEntry *entry)
{
  InlaySunSettings sun = { .direction = { 0, 0, 1 }, .color = { 1, 1, 1 }, .intensity = 3.0 };

  if (inlay_expect_keys (reporter, entry, INLAY_KEYS ("type", "direction", "color", "intensity"))) {
    read_choice (reporter, inlay_entry_get (entry, "type"), INLAY_KEYS ("sun"));
    read_direction (reporter, entry, "direction", sun.direction);
    read_color (reporter, inlay_entry_get (entry, "color"), sun.color);
    read_number (reporter, entry, "intensity", not_negative, &sun.intensity);
  }
  return sun;
}

static GArray *
read_suns (const InlayReporter *reporter, const InlayEntry *list)
{
  GArray *suns;

  if (!inlay_expect_group (reporter, list, INLAY_ENTRY_LIST))
    return NULL;

  suns = g_array_new (FALSE, FALSE, sizeof (InlaySunSettings));
  for (guint i = 0; i < list->n_children; i++) {
    InlaySunSettings sun = read_sun (reporter, list->children[i]);

    if (i < INLAY_MAX_SUNS)
      g_array_append_val (suns, sun);
    else if (i == INLAY_MAX_SUNS)
      inlay_report (reporter, INLAY_FINDING_UNSUPPORTED, list->children[i],
                    _ ("A scene may have at most %d lights. Remove the rest, or use an "
                       "environment image."),
                    INLAY_MAX_SUNS);
  }
  return suns;
}

static InlayCameraSettings
read_camera (const InlayReporter *reporter, const InlayEntry *entry)
{
  InlayCameraSettings camera = { .up = { 0, 1, 0 }, .fov = 40.0 };
  const double *from = camera.position;
  const double *to = camera.target;

  if (!inlay_expect_keys (reporter, entry,
                          INLAY_KEYS ("position", "target", "up", "fov", "height")))
    return camera;

  camera.has_position = read_vector (reporter, entry, "position", camera.position);
  camera.has_target = read_vector (reporter, entry, "target", camera.target);
  read_direction (reporter, entry, "up", camera.up);
  read_number (reporter, entry, "fov", (InlayRange){ 0.001, 179.0 }, &camera.fov);
  read_number (reporter, entry, "height", positive, &camera.height);

  /* Compared as the floats that the back ends will have. */
  if (camera.has_position && camera.has_target &&
      length ((float) to[0] - (float) from[0], (float) to[1] - (float) from[1],
              (float) to[2] - (float) from[2]) < TINY) {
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

  inlay_expect_keys (&reporter, scene,
                     INLAY_KEYS ("objects", "camera", "lights", "environment", "background"));
  self->objects = read_objects (&reporter, inlay_entry_get (scene, "objects"));
  self->suns = read_suns (&reporter, inlay_entry_get (scene, "lights"));
  self->camera = read_camera (&reporter, inlay_entry_get (scene, "camera"));
  self->has_environment =
      read_environment (&reporter, inlay_entry_get (scene, "environment"), &self->environment);
  self->has_background =
      read_background (&reporter, inlay_entry_get (scene, "background"), self->background);
  return self;
}

void
inlay_scene_settings_free (InlaySceneSettings *self)
{
  g_clear_pointer (&self->objects, g_array_unref);
  g_clear_pointer (&self->suns, g_array_unref);
  g_free (self);
}
