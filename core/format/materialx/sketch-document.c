/* Turns the part of a sketch that its materials use into a document. */
#include <glib/gi18n-lib.h>

#include "core/format/materialx/sketch.h"
#include "core/graph/commands.h"
#include "core/output/outputs.h"

/* Whether the slot @input means the same when it is empty. Left so, it costs nothing, or follows a
 * decal's space. */
static gboolean
is_as_if_empty (const MxNode *node, const InlayInput *input, const MxValue *value)
{
  if (mx_is_node (value, "coordinates"))
    return g_str_equal (input->name, value->node->type->outputs[value->output].name);
  if (input->type == INLAY_DATA_TRANSPARENCY || g_str_equal (input->name, "specular_color"))
    return mx_is_number (value, 1);
  return g_str_equal (node->type->name, "pbr") && input->type == INLAY_DATA_FLOAT &&
         mx_is_number (value, 0);
}

/* NULL if the input is best left unset. */
static const MxValue *
get_input (const MxNode *node, const InlayInput *input)
{
  const MxValue *value = mx_fields_get (node->inputs, input->name);
  gboolean is_default = value->kind == MX_CONSTANT;

  if (value->kind == MX_NONE)
    return NULL;
  if (input->flags & INLAY_INPUT_SLOT)
    return is_as_if_empty (node, input, value) ? NULL : value;
  if (input->type == INLAY_DATA_CHOICE)
    return g_str_equal (value->text, input->choices[0]) ? NULL : value;

  const gboolean is_single = input->type == INLAY_DATA_FLOAT || input->type >= INLAY_DATA_NUMERIC;

  for (guint i = 0; i < (input->type == INLAY_DATA_VECTOR2 ? 2 : 3); i++)
    is_default &= value->numbers[i] == input->initial[is_single ? 0 : i];
  return is_default ? NULL : value;
}

static void
mark_used (const MxSketch *self)
{
  for (guint i = self->nodes->len; i-- > 0;) {
    const MxNode *node = self->nodes->pdata[i];

    for (guint j = 0; node->is_used && j < node->type->n_inputs; j++) {
      const MxValue *value = get_input (node, &node->type->inputs[j]);

      if (value != NULL && value->kind == MX_LINK)
        value->node->is_used = TRUE;
    }
  }
}

static void
add_node (InlayDocument *document, MxNode *node)
{
  g_autofree char *name = NULL;

  if (node->stem != NULL) {
    g_autofree char *wanted =
        g_strjoin ("_", node->stem, node->is_result ? NULL : node->type->name, NULL);

    name = inlay_make_safe_name (wanted);
  }
  node->name = inlay_document_add_node (document, node->type, name);
}

static gboolean
is_within_limits (const InlayInput *input, const MxValue *value)
{
  const InlayRange limits = input->limits;
  gboolean within = TRUE;

  for (guint i = 0; (limits.low != 0 || limits.high != 0) && i < value->width; i++)
    within &= value->numbers[i] >= limits.low && value->numbers[i] <= limits.high;
  return within;
}

static InlayValue
write_numbers (const MxSketch *self, const MxNode *node, const InlayInput *input,
               const MxValue *value)
{
  double numbers[3] = { value->numbers[0], value->numbers[1], value->numbers[2] };

  if (!is_within_limits (input, value)) {
    for (guint i = 0; i < 3; i++)
      numbers[i] = CLAMP (numbers[i], input->limits.low, input->limits.high);
    mx_source_report (self->source, node->element, INLAY_FINDING_NOT_IMPORTED,
                      _ ("The %s of “%s” is outside Inlay’s range, and is clamped to it."),
                      input->name, mx_name (node->element));
  }
  if (input->type == INLAY_DATA_BOOLEAN)
    return inlay_value_boolean (numbers[0] != 0);
  if (input->type == INLAY_DATA_VECTOR2)
    return inlay_value_numbers (numbers, 2);
  if (input->type == INLAY_DATA_COLOR || input->type == INLAY_DATA_VECTOR)
    return inlay_value_numbers (numbers, 3);
  return value->width == 1 ? inlay_value_number (numbers[0])
                           : inlay_value_numbers (numbers, value->width);
}

static InlayValue
write_parameter (InlayDocument *document, const MxValue *value)
{
  const InlayDataType type = (InlayDataType) mx_fields_get (value->fields, "type")->numbers[0];
  InlayParameter known;

  if (!inlay_document_find_parameter (document, value->text, &known))
    inlay_document_declare_parameter (document, value->text, type,
                                      type == INLAY_DATA_FLOAT
                                          ? inlay_value_number (value->numbers[0])
                                          : inlay_value_numbers (value->numbers, 3));
  return inlay_value_parameter (value->text);
}

static InlayValue
write_input (const MxSketch *self, InlayDocument *document, const MxNode *node,
             const InlayInput *input, const MxValue *value)
{
  const gboolean takes_links = inlay_input_takes_links (input);

  if (value->kind == MX_TEXT)
    return inlay_value_string (value->text);
  if (value->kind == MX_PARAMETER && takes_links && is_within_limits (input, value))
    return write_parameter (document, value);
  if (value->kind != MX_LINK)
    return write_numbers (self, node, input, value);
  if (takes_links)
    return inlay_value_link (value->node->name, value->output > 0
                                                    ? value->node->type->outputs[value->output].name
                                                    : NULL);

  mx_source_report (self->source, node->element, INLAY_FINDING_NOT_IMPORTED,
                    _ ("The %s of “%s” cannot be linked in Inlay, so it has its default."),
                    input->name, mx_name (node->element));
  return (InlayValue){ .kind = INLAY_VALUE_UNSET };
}

static void
check_image (const MxSketch *self, InlayDocument *document, const MxNode *node)
{
  const char *path = mx_fields_get (node->inputs, "file")->text;

  if (path == NULL || g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return;

  g_autofree char *name = g_filename_display_name (path);

  inlay_document_set_input (document, node->name, "optional", inlay_value_boolean (TRUE));
  mx_source_report (self->source, node->element, INLAY_FINDING_MISSING_OPTIONAL_IMAGE,
                    _ ("Cannot find the image “%s”, so a plain colour stands in."), name);
}

static void
set_inputs (const MxSketch *self, InlayDocument *document, const MxNode *node)
{
  for (guint i = 0; i < node->type->n_inputs; i++) {
    const InlayInput *input = &node->type->inputs[i];
    const MxValue *value = get_input (node, input);

    if (value != NULL)
      inlay_document_set_input (document, node->name, input->name,
                                write_input (self, document, node, input, value));
  }
  check_image (self, document, node);
}

InlayDocument *
mx_sketch_to_document (MxSketch *self, const GPtrArray *materials)
{
  g_autoptr (InlayDocument) document = inlay_document_new (self->registry);

  inlay_document_begin_group (document);
  for (guint i = 0; i < materials->len; i++) {
    MxNode *material = materials->pdata[i];

    material->is_used = TRUE;
    add_node (document, material);
  }
  mark_used (self);
  for (guint i = 0; i < self->nodes->len; i++) {
    MxNode *node = self->nodes->pdata[i];

    if (node->is_used && node->name == NULL)
      add_node (document, node);
    if (node->is_used)
      set_inputs (self, document, node);
  }
  if (materials->len > 1) {
    inlay_document_set_scene_value (document, "objects/0/mesh", inlay_value_string ("sphere"));
    inlay_document_set_scene_value (document, "objects/0/material",
                                    inlay_value_string (((MxNode *) materials->pdata[0])->name));
  }
  inlay_document_end_group (document);
  /* The copy has nothing to undo. */
  return inlay_document_copy (document);
}
