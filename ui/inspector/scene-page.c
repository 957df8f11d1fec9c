#include "ui/inspector/scene-page.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/assets/mesh/mesh.h"
#include "core/graph/commands.h"
#include "ui/common/file-kind.h"
#include "ui/inspector/editors.h"
#include "ui/inspector/scene-inputs.h"
#include "ui/session/edits.h"

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

typedef struct {
  InlayDocument *document;
  /* NULL until one has been built. */
  InlayScene *scene;
  /* One object and one light are shown at a time. */
  guint object;
  guint light;
} Page;

static const InlayValue unset = { .kind = INLAY_VALUE_UNSET };

/* Interned. A NULL @key gives the place of the whole object or light. */
static const char *
get_place (const Page *page, const char *part, const char *key)
{
  g_autoptr (GString) place = g_string_new (part);

  if (g_str_equal (part, "objects") || g_str_equal (part, "lights"))
    g_string_append_printf (place, "/%u", *part == 'o' ? page->object : page->light);
  if (key != NULL)
    g_string_append_printf (place, "%s%s", *part != '\0' ? "/" : "", key);
  return g_intern_string (place->str);
}

static InlayInput
get_input (const Page *page, const char *part, const char *key)
{
  InlayInput input = *inlay_scene_find_input (part, key);

  input.name = get_place (page, part, key);
  return input;
}

static void
value_edited_cb (InlayFieldList *form, const InlayInput *input, InlayValue value, gpointer data)
{
  /* A choice's first name stands for "not given". */
  if (input->type == INLAY_DATA_CHOICE && g_strcmp0 (value.text, input->choices[0]) == 0)
    value = unset;
  inlay_edit_scene (((Page *) data)->document, input->name, value);
}

/* A file is taken as one that is dropped on the object, so that its unit is asked for. */
static void
mesh_edited_cb (InlayFieldList *form, const InlayInput *input, InlayValue value, gpointer data)
{
  const Page *page = data;
  g_autofree char *path =
      value.kind == INLAY_VALUE_STRING && inlay_file_kind_matches (INLAY_FILE_KIND_MESH, value.text)
          ? inlay_document_resolve_path (page->document, value.text)
          : NULL;

  if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
    gtk_widget_activate_action (GTK_WIDGET (form), "win.use-mesh", "(u^ay)", page->object, path);
  else
    value_edited_cb (form, input, value, data);
}

/* @numbers is what the scene has for @input, given or not. */
static void
add_numbers (InlayFieldList *form, Page *page, InlayInput input, const double *numbers,
             InlayFieldListEditFunc edited)
{
  const InlayValue *written = inlay_document_get_scene_value (page->document, input.name);
  InlaySource source = { .type = input.type };

  memcpy (source.numbers, numbers, inlay_count_numbers (input.type) * sizeof *numbers);

  InlayFieldState state = inlay_field_state_for_value (&input, written, &source);

  state.is_set = written->kind != INLAY_VALUE_UNSET;
  if (!state.is_set && input.flags & INLAY_INPUT_SLOT)
    state = (InlayFieldState){ .kind = INLAY_SOURCE_EMPTY };
  inlay_field_list_add_field (form, &input, state, edited);
}

static void
add_setting (InlayFieldList *form, Page *page, const char *part, const char *key,
             const double *numbers)
{
  add_numbers (form, page, get_input (page, part, key), numbers, value_edited_cb);
}

/* A file or a choice. @text, which may be NULL, is what the scene has for it. */
static void
add_text (InlayFieldList *form, Page *page, InlayInput input, const char *const *choices,
          const char *text, InlayFieldListEditFunc edited)
{
  const InlayValue *written = inlay_document_get_scene_value (page->document, input.name);

  input.choices = choices;
  inlay_field_list_add_field (form, &input,
                              (InlayFieldState){ INLAY_SOURCE_VALUE, input.type,
                                                 text != NULL ? inlay_value_string (text) : unset,
                                                 .is_set = written->kind != INLAY_VALUE_UNSET },
                              edited);
}

/* The file may have it in either case. */
static void
add_object_choice (InlayFieldList *form, Page *page, const char *key, const char *const *choices)
{
  const InlayInput input = get_input (page, "objects", key);
  const InlayValue *written = inlay_document_get_scene_value (page->document, input.name);
  g_autofree char *lower =
      written->kind == INLAY_VALUE_STRING ? g_ascii_strdown (written->text, -1) : NULL;

  add_text (form, page, input, choices, lower, value_edited_cb);
}

static void
picked_cb (InlayFieldList *form, const InlayInput *input, InlayValue value, gpointer data)
{
  Page *page = data;

  *(g_str_equal (input->name, "object") ? &page->object : &page->light) =
      g_ascii_strtoull (value.text, NULL, 10) - 1;
}

/* Chooses which of @names is shown, if there are several. */
static void
add_picker (InlayFieldList *form, Page *page, InlayInput input, GPtrArray *names, guint shown)
{
  g_autoptr (GPtrArray) numbered = g_ptr_array_new_null_terminated (names->len, g_free, TRUE);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *name = g_path_get_basename (names->pdata[i]);

    g_ptr_array_add (numbered, g_strdup_printf ("%u. %s", i + 1, name));
  }
  input.type = INLAY_DATA_CHOICE;
  if (names->len > 1)
    add_text (form, page, input, (const char *const *) numbered->pdata, numbered->pdata[shown],
              picked_cb);
}

static guint
count_objects (const Page *page)
{
  const GArray *objects = inlay_document_get_scene (page->document)->objects;

  return objects != NULL ? objects->len : 1;
}

/* Listed objects are the only ones, so the studio's must be listed before the list is changed. */
static void
begin_object_edit (Page *page)
{
  inlay_document_begin_group (page->document);
  if (inlay_document_get_scene (page->document)->objects == NULL)
    inlay_edit_scene (page->document, "objects/0/mesh", inlay_value_string (INLAY_DEFAULT_MESH));
}

/* The new object stands to the right of the others, and not inside them. */
static void
add_object_cb (InlayFieldList *form, gpointer data)
{
  Page *page = data;
  const guint index = count_objects (page);
  const double x = index == 0 ? 0 : page->scene != NULL ? ceil (page->scene->high[0] + 1.1) : 3;

  begin_object_edit (page);
  inlay_edit_scene (page->document, get_place (&(Page){ .object = index }, "objects", "mesh"),
                    inlay_value_string (INLAY_DEFAULT_MESH));
  page->object = index;
  inlay_edit_scene (page->document, get_place (page, "objects", "position"),
                    inlay_value_numbers ((double[]){ x, 0, 0 }, 3));
  inlay_document_end_group (page->document);
}

static void
remove_object_cb (InlayFieldList *form, gpointer data)
{
  Page *page = data;

  begin_object_edit (page);
  inlay_edit_scene (page->document, get_place (page, "objects", NULL), unset);
  inlay_document_end_group (page->document);
}

static GPtrArray *
list_materials (const InlayDocument *document)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  g_ptr_array_add (names, (gpointer) _ ("(automatic)"));
  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const InlayNode *node = inlay_document_get_node (document, i);

    if (inlay_node_is_material (node))
      g_ptr_array_add (names, (gpointer) inlay_node_get_name (node));
  }
  return names;
}

static void
describe_materials (InlayFieldList *form, Page *page, const InlayObjectSettings *object)
{
  g_autoptr (GPtrArray) names = list_materials (page->document);
  const char *const *choices = (const char *const *) names->pdata;
  /* A scene leaves out the objects that cannot be read, and then its indices are not the file's. */
  const InlayMesh *mesh = page->scene != NULL && page->scene->n_objects == count_objects (page)
                              ? page->scene->objects[page->object].mesh
                              : NULL;

  add_text (form, page, get_input (page, "objects", "material"), choices, object->material,
            value_edited_cb);
  for (guint i = 0; mesh != NULL && i < mesh->n_parts; i++) {
    g_autofree char *key = g_strconcat ("materials/", mesh->parts[i].name, NULL);
    g_autofree char *label = g_strdup_printf (_ ("Part “%s”"), mesh->parts[i].name);
    const InlayInput input = { get_place (page, "objects", key), g_intern_string (label),
                               N_ ("The material node that this part of the mesh wears."),
                               .type = INLAY_DATA_CHOICE };

    if (*mesh->parts[i].name != '\0' && (mesh->n_parts > 1 || object->bindings != NULL))
      add_text (form, page, input, choices,
                inlay_document_get_scene_value (page->document, input.name)->text, value_edited_cb);
  }
}

static void
describe_object (InlayFieldList *form, Page *page, const InlayObjectSettings *object)
{
  const char *as_in_file = _ ("(as in the file)");

  add_text (form, page, get_input (page, "objects", "mesh"), inlay_mesh_get_built_in_names (),
            object->mesh, mesh_edited_cb);
  describe_materials (form, page, object);
  add_object_choice (form, page, "unit", NAMES (as_in_file, "m", "cm", "mm", "in", "ft"));
  add_object_choice (form, page, "up_axis", NAMES (as_in_file, "x", "y", "z"));
  add_setting (form, page, "objects", "position", object->position);
  add_setting (form, page, "objects", "rotation", object->rotation);
  add_setting (form, page, "objects", "scale", object->scale);
  add_setting (form, page, "objects", "smooth_angle", &object->mesh_options.smooth_angle);
  add_setting (form, page, "objects", "flip_normals",
               &(double){ object->mesh_options.flip_normals });
  add_object_choice (form, page, "draw", NAMES ("triangles", "lines", "points"));
}

static void
describe_objects (InlayFieldList *form, Page *page, const GArray *listed)
{
  const InlayObjectSettings studio = { .mesh = INLAY_DEFAULT_MESH,
                                       .mesh_options = INLAY_MESH_OPTIONS_DEFAULT,
                                       .scale = { 1, 1, 1 } };
  const InlayObjectSettings *objects = listed != NULL ? (gconstpointer) listed->data : &studio;
  const guint n_objects = listed != NULL ? listed->len : 1;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < n_objects; i++)
    g_ptr_array_add (names, (gpointer) objects[i].mesh);
  inlay_field_list_add_section (form, _ ("Objects"));
  inlay_field_list_add_button (form, "add-object", "list-add-symbolic", _ ("Add an Object"),
                               add_object_cb);
  if (n_objects == 0)
    return;

  page->object = MIN (page->object, n_objects - 1);
  inlay_field_list_add_button (form, "remove-object", "list-remove-symbolic",
                               _ ("Remove This Object"), remove_object_cb);
  add_picker (form, page, (InlayInput){ .name = "object", .label = N_ ("Object") }, names,
              page->object);
  describe_object (form, page, &objects[page->object]);
}

static void
add_light_cb (InlayFieldList *form, gpointer data)
{
  Page *page = data;
  const GArray *lights = inlay_document_get_scene (page->document)->lights;
  const guint index = lights != NULL ? lights->len : 0;

  inlay_edit_scene (page->document, get_place (&(Page){ .light = index }, "lights", "type"),
                    inlay_value_string (index == 0 ? "sun" : "point"));
  page->light = index;
}

static void
remove_light_cb (InlayFieldList *form, gpointer data)
{
  inlay_edit_scene (((Page *) data)->document, get_place (data, "lights", NULL), unset);
}

static void
use_studio_light_cb (InlayFieldList *form, gpointer data)
{
  inlay_edit_scene (((Page *) data)->document, "lights", unset);
}

/* A light keeps what its new kind shares with the old. A sun's numbers mean other things. */
static void
light_type_edited_cb (InlayFieldList *form, const InlayInput *input, InlayValue value,
                      gpointer data)
{
  Page *page = data;
  const GArray *lights = inlay_document_get_scene (page->document)->lights;
  const InlayLightType old = g_array_index (lights, InlayLightSettings, page->light).type;
  InlayLightType type = INLAY_LIGHT_SUN;

  while (value.text != NULL && !g_str_equal (input->choices[type], value.text))
    type++;
  inlay_document_begin_group (page->document);
  for (const char *const *key = inlay_light_type_get_keys (old) + 1; *key != NULL; key++)
    if (!g_strv_contains (inlay_light_type_get_keys (type), *key) ||
        ((old == INLAY_LIGHT_SUN) != (type == INLAY_LIGHT_SUN) && !g_str_equal (*key, "color")))
      inlay_edit_scene (page->document, get_place (page, "lights", *key), unset);
  inlay_edit_scene (page->document, input->name, inlay_value_string (input->choices[type]));
  inlay_document_end_group (page->document);
}

static void
describe_light (InlayFieldList *form, Page *page, const InlayLightSettings *light)
{
  const char *const *types = inlay_light_type_get_names ();
  const struct {
    const char *key;
    const double *numbers;
  } settings[] = {
    { "color", light->color },         { "intensity", &light->intensity },
    { "direction", light->direction }, { "position", light->position },
    { "target", light->target },       { "angle", &light->angle },
    { "softness", &light->softness },  { "radius", &light->radius },
    { "size", light->size },           { "up", light->up },
  };

  add_text (form, page, get_input (page, "lights", "type"), types, types[light->type],
            light_type_edited_cb);
  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++) {
    InlayInput input = get_input (page, "lights", settings[i].key);

    if (settings[i].numbers == &light->angle && light->type == INLAY_LIGHT_SPOT)
      input.limits = input.usual = (InlayRange){ 0.5, 180 };
    if (settings[i].numbers == &light->intensity && light->type == INLAY_LIGHT_SUN)
      input.usual.high = 10;
    if (g_strv_contains (inlay_light_type_get_keys (light->type), settings[i].key))
      add_numbers (form, page, input, settings[i].numbers, value_edited_cb);
  }
}

static void
describe_lights (InlayFieldList *form, Page *page, const GArray *lights)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  inlay_field_list_add_section (form, _ ("Lights"));
  inlay_field_list_add_button (form, "add-light", "list-add-symbolic", _ ("Add a Light"),
                               add_light_cb);
  if (lights != NULL && lights->len == 0)
    inlay_field_list_add_button (form, "studio-light", NULL, _ ("Use the Studio’s"),
                                 use_studio_light_cb);
  if (lights == NULL || lights->len == 0) {
    inlay_field_list_add_note (form, lights == NULL
                                         ? _ ("The studio’s sun shines until you add a light.")
                                         : _ ("Only the environment gives light."));
    return;
  }

  for (guint i = 0; i < lights->len; i++)
    g_ptr_array_add (
        names,
        (gpointer)
            inlay_light_type_get_names ()[g_array_index (lights, InlayLightSettings, i).type]);
  page->light = MIN (page->light, lights->len - 1);
  inlay_field_list_add_button (form, "remove-light", "list-remove-symbolic",
                               _ ("Remove This Light"), remove_light_cb);
  add_picker (form, page, (InlayInput){ .name = "light", .label = N_ ("Light") }, names,
              page->light);
  describe_light (form, page, &g_array_index (lights, InlayLightSettings, page->light));
}

static void
use_view_cb (InlayFieldList *form, gpointer data)
{
  gtk_widget_activate_action (GTK_WIDGET (form), "win.keep-view", NULL);
}

static void
describe_camera (InlayFieldList *form, Page *page, InlayCameraSettings camera)
{
  const InlayCamera framing =
      page->scene != NULL ? inlay_scene_get_camera (page->scene, 1) : (InlayCamera){ 0 };

  for (guint i = 0; i < 3; i++) {
    camera.position[i] = camera.has_position ? camera.position[i] : framing.position[i];
    camera.target[i] = camera.has_target ? camera.target[i] : framing.target[i];
  }
  inlay_field_list_add_section (form, _ ("Camera"));
  inlay_field_list_add_button (form, "keep-view", NULL, _ ("Use the Preview’s View"), use_view_cb);
  add_setting (form, page, "camera", "position", camera.position);
  add_setting (form, page, "camera", "target", camera.target);
  add_setting (form, page, "camera", "up", camera.up);
  add_setting (form, page, "camera", "fov", &camera.fov);
  add_setting (form, page, "camera", "height", &camera.height);
}

/* The file has the background's colour and opacity as one value. */
static void
background_edited_cb (InlayFieldList *form, const InlayInput *input, InlayValue value,
                      gpointer data)
{
  InlayDocument *document = ((Page *) data)->document;
  const InlaySceneSettings *settings = inlay_document_get_scene (document);
  double rgba[4];

  memcpy (rgba, settings->background, sizeof rgba);
  if (input->type == INLAY_DATA_FLOAT)
    rgba[3] = value.numbers[0];
  else
    inlay_color_editor_get_linear (&value, rgba);
  if (input->type == INLAY_DATA_FLOAT || (value.kind != INLAY_VALUE_UNSET && rgba[3] != 1))
    value = inlay_value_numbers (rgba, 4);
  inlay_edit_scene (document, "background", value);
}

static void
describe (InlayFieldList *form, gpointer data)
{
  Page *page = data;
  const InlaySceneSettings *settings = inlay_document_get_scene (page->document);

  describe_objects (form, page, settings->objects);
  describe_lights (form, page, settings->lights);
  inlay_field_list_add_section (form, _ ("Surroundings"));
  add_text (form, page, get_input (page, "environment", "file"), NULL, settings->environment.file,
            value_edited_cb);
  add_setting (form, page, "environment", "color", settings->environment.color);
  add_numbers (form, page, get_input (page, "", "background"), settings->background,
               background_edited_cb);
  if (settings->has_background)
    add_numbers (form, page, get_input (page, "", "opacity"), &settings->background[3],
                 background_edited_cb);
  add_text (form, page, get_input (page, "", "backplate"), NULL, settings->backplate,
            value_edited_cb);
  describe_camera (form, page, settings->camera);
}

static void
page_free (gpointer data)
{
  g_autofree Page *page = data;

  g_clear_pointer (&page->scene, inlay_scene_unref);
}

InlayFieldList *
inlay_scene_page_new (InlayDocument *document)
{
  return inlay_field_list_new (
      document, describe, g_memdup2 (&(Page){ .document = document }, sizeof (Page)), page_free);
}

void
inlay_scene_page_set_scene (InlayFieldList *form, InlayScene *scene)
{
  Page *page = inlay_field_list_get_page (form);

  g_clear_pointer (&page->scene, inlay_scene_unref);
  page->scene = inlay_scene_ref (scene);
  inlay_field_list_refresh (form);
}
