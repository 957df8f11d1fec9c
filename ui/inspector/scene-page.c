#include "ui/inspector/scene-page.h"

#include <glib/gi18n-lib.h>

#include "core/assets/mesh/mesh.h"
#include "core/graph/commands.h"
#include "ui/inspector/field.h"
#include "ui/inspector/section.h"
#include "ui/session/edits.h"

#define DEFAULT_MESH "sphere"

enum {
  SETTING_MESH,
  SETTING_UNIT,
  SETTING_UP_AXIS,
  SETTING_MATERIAL,
  SETTING_ENVIRONMENT,
  N_SETTINGS
};

/* Each is named for its place in the scene. A choice's first name stands for "not given". */
static const InlayInput settings[N_SETTINGS] = {
  [SETTING_MESH] = { .name = "objects/0/mesh",
                     .label = N_ ("Mesh"),
                     .help = N_ ("A built-in mesh, or an OBJ, glTF, STL, PLY or DAE file. A file "
                                 "can also be dropped on the preview."),
                     .section = N_ ("Object"),
                     .type = INLAY_DATA_FILE },
  [SETTING_UNIT] = { .name = "objects/0/unit",
                     .label = N_ ("Unit"),
                     .help = N_ ("What one unit of the mesh file measures."),
                     .type = INLAY_DATA_CHOICE },
  [SETTING_UP_AXIS] = { .name = "objects/0/up_axis",
                        .label = N_ ("Up axis"),
                        .help = N_ ("Which axis of the mesh file points up."),
                        .type = INLAY_DATA_CHOICE },
  [SETTING_MATERIAL] = { .name = "objects/0/material",
                         .label = N_ ("Material"),
                         .help = N_ ("The material node that the object wears."),
                         .type = INLAY_DATA_CHOICE },
  [SETTING_ENVIRONMENT] = { .name = "environment/file",
                            .label = N_ ("Environment"),
                            .help = N_ ("A latitude-longitude HDR or EXR image that lights the "
                                        "scene. With none, the studio does."),
                            .section = N_ ("Lighting"),
                            .type = INLAY_DATA_FILE },
};

struct _InlayScenePage {
  GtkBox parent_instance;

  InlayDocument *document;
  /* The names of the materials and parameters that the fields were made for. */
  char *outline;
  GPtrArray *material_names;
  const char *unit_names[6];
  const char *axis_names[5];
  /* The settings, then the parameters that have a type. */
  InlayInput *inputs;
  GPtrArray *fields;
};

G_DEFINE_FINAL_TYPE (InlayScenePage, inlay_scene_page, GTK_TYPE_BOX)

static InlayFieldState
get_setting_state (InlayScenePage *self, guint index)
{
  const InlayInput *input = &self->inputs[index];
  const InlayValue *written = inlay_document_get_scene_value (self->document, input->name);
  const GArray *objects = inlay_document_get_scene (self->document)->objects;
  InlayFieldState state = {
    .kind = INLAY_SOURCE_VALUE,
    .type = input->type,
    .is_set = written->kind != INLAY_VALUE_UNSET,
  };

  if (written->kind == INLAY_VALUE_STRING && (index == SETTING_UNIT || index == SETTING_UP_AXIS)) {
    g_autofree char *lower = g_ascii_strdown (written->text, -1);

    state.value = inlay_value_string (lower);
  } else if (written->kind == INLAY_VALUE_STRING) {
    state.value = *written;
  } else if (index == SETTING_MESH && (objects == NULL || objects->len > 0)) {
    state.value = inlay_value_string (DEFAULT_MESH);
  }
  return state;
}

static void
setting_edited_cb (InlayField *field, const InlayValue *value, InlayScenePage *self)
{
  const InlayInput *input = inlay_field_get_input (field);
  const gboolean is_first_choice =
      input->type == INLAY_DATA_CHOICE && g_strcmp0 (value->text, input->choices[0]) == 0;

  inlay_edit_scene (self->document, input->name,
                    is_first_choice ? (InlayValue){ .kind = INLAY_VALUE_UNSET } : *value);
}

static void
parameter_edited_cb (InlayField *field, const InlayValue *value, InlayScenePage *self)
{
  inlay_document_set_parameter (self->document, inlay_field_get_input (field)->name,
                                value->kind != INLAY_VALUE_UNSET ? *value
                                                                 : inlay_value_string (""));
}

static void
add_field (InlayScenePage *self, InlayInput input, GCallback edited)
{
  InlayInput *kept = &self->inputs[self->fields->len];

  *kept = input;
  if (input.section != NULL)
    gtk_box_append (GTK_BOX (self), inlay_section_new (_ (input.section)));

  InlayField *field = inlay_field_new (self->document, kept);

  g_signal_connect (field, "edited", edited, self);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (field));
  g_ptr_array_add (self->fields, field);
}

static void
add_settings (InlayScenePage *self)
{
  const char *const *choices[N_SETTINGS] = {
    [SETTING_MESH] = inlay_mesh_get_built_in_names (),
    [SETTING_UNIT] = self->unit_names,
    [SETTING_UP_AXIS] = self->axis_names,
    [SETTING_MATERIAL] = (const char *const *) self->material_names->pdata,
  };

  for (guint i = 0; i < N_SETTINGS; i++) {
    InlayInput input = settings[i];

    input.choices = choices[i];
    add_field (self, input, G_CALLBACK (setting_edited_cb));
  }
}

/* Maps each parameter's interned name to an input that uses it. */
static GHashTable *
find_parameter_uses (const InlayDocument *document)
{
  GHashTable *uses = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const InlayNode *node = inlay_document_get_node (document, i);
    const InlayNodeType *type = inlay_node_get_node_type (node);

    for (guint j = 0; type != NULL && j < type->n_inputs; j++) {
      const InlayValue *value = inlay_node_get_input (node, type->inputs[j].name);

      if (value->kind == INLAY_VALUE_PARAMETER)
        g_hash_table_insert (uses, (gpointer) value->text, (gpointer) &type->inputs[j]);
    }
  }
  return uses;
}

/* A parameter borrows its unit from an input that uses it, and any range that it lacks. */
static void
add_parameters (InlayScenePage *self)
{
  g_autoptr (GHashTable) uses = find_parameter_uses (self->document);

  for (guint i = 0; i < inlay_document_get_n_parameters (self->document); i++) {
    const InlayParameter parameter = inlay_document_get_parameter (self->document, i);
    const InlayInput *use = g_hash_table_lookup (uses, parameter.name);
    InlayInput input = { .name = parameter.name, .help = parameter.help, .type = parameter.type };

    if (use != NULL) {
      input.flags = use->flags & INLAY_INPUT_WHOLE;
      input.limits = use->limits;
      input.usual = use->usual;
      input.unit = use->unit;
    }
    inlay_input_narrow (&input, parameter.limits);
    if (self->fields->len == N_SETTINGS)
      input.section = N_ ("Parameters");
    if (parameter.has_type)
      add_field (self, input, G_CALLBACK (parameter_edited_cb));
  }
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

static char *
get_outline (const InlayDocument *document, const GPtrArray *material_names)
{
  GString *outline = g_string_new (NULL);

  for (guint i = 0; i < material_names->len; i++)
    g_string_append_printf (outline, "%s\n", (const char *) material_names->pdata[i]);
  for (guint i = 0; i < inlay_document_get_n_parameters (document); i++) {
    const InlayParameter parameter = inlay_document_get_parameter (document, i);

    g_string_append_printf (outline, "%s:%d\n", parameter.name,
                            parameter.has_type ? (int) parameter.type : -1);
  }
  return g_string_free (outline, FALSE);
}

/* No field of this page can change the outline, so none is replaced while it is in use. */
static void
rebuild_if_needed (InlayScenePage *self)
{
  g_autoptr (GPtrArray) material_names = list_materials (self->document);
  g_autofree char *outline = get_outline (self->document, material_names);
  GtkWidget *child;

  if (g_strcmp0 (outline, self->outline) == 0)
    return;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_box_remove (GTK_BOX (self), child);
  g_ptr_array_set_size (self->fields, 0);
  g_free (self->outline);
  self->outline = g_steal_pointer (&outline);
  g_clear_pointer (&self->material_names, g_ptr_array_unref);
  self->material_names = g_steal_pointer (&material_names);
  self->inputs = g_renew (InlayInput, self->inputs,
                          N_SETTINGS + inlay_document_get_n_parameters (self->document));
  add_settings (self);
  add_parameters (self);
}

static void
document_changed_cb (InlayScenePage *self, InlayChange changes)
{
  if (!(changes & (INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_VALUES | INLAY_CHANGE_SCENE)))
    return;

  rebuild_if_needed (self);
  for (guint i = 0; i < self->fields->len; i++) {
    InlayFieldState state;
    InlayParameter parameter;

    if (i >= N_SETTINGS &&
        inlay_document_find_parameter (self->document, self->inputs[i].name, &parameter))
      state = inlay_field_state_for_parameter (&parameter);
    else
      state = get_setting_state (self, i);
    inlay_field_show (g_ptr_array_index (self->fields, i), &state);
  }
}

static void
inlay_scene_page_finalize (GObject *object)
{
  InlayScenePage *self = INLAY_SCENE_PAGE (object);

  g_object_unref (self->document);
  g_free (self->outline);
  g_ptr_array_unref (self->material_names);
  g_free (self->inputs);
  g_ptr_array_unref (self->fields);

  G_OBJECT_CLASS (inlay_scene_page_parent_class)->finalize (object);
}

static void
inlay_scene_page_class_init (InlayScenePageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = inlay_scene_page_finalize;
}

static void
inlay_scene_page_init (InlayScenePage *self)
{
  const char *as_in_file = _ ("(as in the file)");

  memcpy (self->unit_names, (const char *[]){ as_in_file, "m", "cm", "mm", "in", NULL },
          sizeof self->unit_names);
  memcpy (self->axis_names, (const char *[]){ as_in_file, "x", "y", "z", NULL },
          sizeof self->axis_names);
  self->fields = g_ptr_array_new ();
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}

GtkWidget *
inlay_scene_page_new (InlayDocument *document)
{
  InlayScenePage *self = g_object_new (INLAY_TYPE_SCENE_PAGE, NULL);

  self->document = g_object_ref (document);
  document_changed_cb (self, INLAY_CHANGE_SCENE);
  g_signal_connect_object (document, "changed", G_CALLBACK (document_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
