#include "ui/session/edits.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "core/graph/parameter-commands.h"
#include "core/graph/passing.h"
#include "core/placing/placing.h"
#include "ui/common/quantity.h"

static const InlayValue unset = { .kind = INLAY_VALUE_UNSET };

gboolean
inlay_path_to_value (const InlayDocument *document, const char *path, InlayValue *value,
                     GError **error)
{
  g_autofree char *stored = inlay_document_relative_path (document, path);

  if (!g_utf8_validate (stored, -1, NULL)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                         _ ("That file’s name is not valid UTF-8. Rename it and try again."));
    return FALSE;
  }
  *value = inlay_value_string (stored);
  return TRUE;
}

guint
inlay_count_numbers (InlayDataType type)
{
  if (type == INLAY_DATA_VECTOR || type == INLAY_DATA_COLOR)
    return 3;
  return type == INLAY_DATA_VECTOR2 ? 2 : 1;
}

InlayValue
inlay_source_to_value (const InlaySource *source, const InlayInput *input, InlayDataType type)
{
  if (type == INLAY_DATA_BOOLEAN)
    return inlay_value_boolean (source->numbers[0] != 0);
  if (source->stops != NULL)
    return inlay_value_stops (source->stops);
  if (type == INLAY_DATA_CHOICE)
    return inlay_value_string (input->choices[(guint) source->numbers[0]]);
  if (type == INLAY_DATA_TEXT || type == INLAY_DATA_FILE)
    return source->text != NULL ? inlay_value_string (source->text) : unset;
  return inlay_value_numbers (source->numbers, inlay_count_numbers (type));
}

gboolean
inlay_find_bound_parameter (const InlayDocument *document, const InlayValue *written,
                            InlayParameter *parameter)
{
  return written->kind == INLAY_VALUE_PARAMETER &&
         inlay_document_find_parameter (document, written->text, parameter) && parameter->has_type;
}

void
inlay_edit_input (InlayDocument *document, const char *node, const char *input, InlayValue value)
{
  const InlayValue *written =
      inlay_node_get_input (inlay_document_find_node (document, node), input);
  InlayParameter parameter;

  if (!inlay_find_bound_parameter (document, written, &parameter))
    inlay_document_set_input (document, node, input, value);
  else if (value.kind == INLAY_VALUE_UNSET)
    inlay_document_set_input (document, node, input, parameter.value);
  else
    inlay_document_set_parameter (document, parameter.name, value);
}

void
inlay_expose_input (InlayDocument *document, const char *node, const InlayInput *input,
                    InlayDataType type, InlayValue value)
{
  inlay_document_begin_group (document);

  const char *name = inlay_document_add_parameter (
      document, input->name, type,
      value.kind != INLAY_VALUE_UNSET ? value : inlay_value_string (""));

  if (input->help != NULL)
    inlay_document_annotate_parameter (document, name, "help",
                                       inlay_value_string (_ (input->help)));
  inlay_document_set_input (document, node, input->name, inlay_value_parameter (name));
  inlay_document_end_group (document);
}

/* Another mesh has other units, and an empty list of parts would undress the object. */
static void
tidy_object (InlayDocument *document, const char *place)
{
  g_auto (GStrv) parts = g_strsplit (place, "/", 4);
  const GArray *objects = inlay_document_get_scene (document)->objects;

  if (objects == NULL || g_strv_length (parts) < 3)
    return;

  const guint index = g_ascii_strtoull (parts[1], NULL, 10);
  const GArray *bindings =
      index < objects->len ? g_array_index (objects, InlayObjectSettings, index).bindings : NULL;
  const gboolean is_last_binding =
      g_str_has_prefix (parts[2], "material") && bindings != NULL && bindings->len == 0;
  const char *const *keys = g_str_equal (parts[2], "mesh")
                                ? (const char *[]){ "unit", "up_axis", NULL }
                            : is_last_binding ? (const char *[]){ "materials", NULL }
                                              : (const char *[]){ NULL };

  for (; *keys != NULL; keys++) {
    g_autofree char *stale = g_strdup_printf ("objects/%u/%s", index, *keys);

    inlay_document_set_scene_value (document, stale, unset);
  }
}

static gboolean
scene_has (const InlayDocument *document, const char *place)
{
  return inlay_document_get_scene_value (document, place)->kind != INLAY_VALUE_UNSET;
}

void
inlay_edit_scene (InlayDocument *document, const char *place, InlayValue value)
{
  if (inlay_value_equal (&value, inlay_document_get_scene_value (document, place)))
    return;

  inlay_document_begin_group (document);
  inlay_document_set_scene_value (document, place, value);
  if (g_str_has_prefix (place, "objects/"))
    tidy_object (document, place);
  if (g_str_has_prefix (place, "environment/") && !scene_has (document, "environment/file") &&
      !scene_has (document, "environment/color"))
    inlay_document_set_scene_value (document, "environment", unset);
  inlay_document_end_group (document);
}

static gboolean
has_free_vector (const InlayNode *node, const char *input)
{
  const InlayNodeType *type = node != NULL ? inlay_node_get_node_type (node) : NULL;
  const int index = type != NULL ? inlay_node_type_find_input (type, input) : -1;

  return index >= 0 && type->inputs[index].type == INLAY_DATA_VECTOR &&
         inlay_node_get_input (node, input)->kind != INLAY_VALUE_LINK;
}

gboolean
inlay_node_can_be_placed (const InlayNode *node)
{
  return has_free_vector (node, "origin");
}

static const char *
find_only_placeable_node (const InlayDocument *document)
{
  const char *found = NULL;

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const InlayNode *node = inlay_document_get_node (document, i);

    if (!inlay_node_can_be_placed (node))
      continue;
    if (found != NULL)
      return NULL;
    found = inlay_node_get_name (node);
  }
  return found;
}

const char *
inlay_find_node_to_place (const InlayDocument *document, const char *selected)
{
  const InlayNode *node = selected != NULL ? inlay_document_find_node (document, selected) : NULL;

  if (inlay_node_can_be_placed (node))
    return selected;

  for (guint i = 0; node != NULL && i < inlay_node_get_n_set_inputs (node); i++) {
    const InlayValue *value =
        inlay_document_see_through (document, inlay_node_get_set_input (node, i, NULL));

    if (value->kind == INLAY_VALUE_LINK &&
        inlay_node_can_be_placed (inlay_document_find_node (document, value->text)))
      return value->text;
  }
  return find_only_placeable_node (document);
}

static void
set_vector (InlayDocument *document, const char *node, const char *input, const float vector[3],
            double step)
{
  double numbers[3];

  if (!has_free_vector (inlay_document_find_node (document, node), input))
    return;
  for (guint i = 0; i < 3; i++)
    numbers[i] = inlay_quantity_round (vector[i], step);
  inlay_edit_input (document, node, input, inlay_value_numbers (numbers, 3));
}

void
inlay_put_on_surface (InlayDocument *document, const char *node, const float origin[3],
                      const float normal[3], float object_size)
{
  inlay_document_begin_group (document);
  inlay_space_keep_slant (document, inlay_document_find_node (document, node),
                          inlay_vec_load (normal));
  set_vector (document, node, "origin", origin, object_size * 1e-4);
  set_vector (document, node, "normal", normal, 1e-3);
  inlay_document_end_group (document);
}
