#include "ui/inspector/port-form.h"

#include <glib/gi18n-lib.h>

#include "core/graph/group-commands.h"
#include "core/graph/inside.h"

typedef struct {
  InlayDocument *inside;
  const char *node;
  InlayPortSide side;
} PortForm;

/* The choice is kept on the document, since a new type or order replaces the form. */
static const char *
get_chosen (const PortForm *ports)
{
  return g_object_get_data (G_OBJECT (ports->inside), ports->node);
}

static void
choose (const PortForm *ports, const char *port)
{
  g_object_set_data (G_OBJECT (ports->inside), ports->node, (gpointer) g_intern_string (port));
}

static void
chosen_cb (InlayFieldList *form, const InlayInput *input, InlayValue value, gpointer data)
{
  choose (data, value.text);
}

static void
move_up_cb (InlayFieldList *form, gpointer data)
{
  const PortForm *ports = data;

  inlay_document_move_port (ports->inside, ports->side, get_chosen (ports), -1);
}

static void
move_down_cb (InlayFieldList *form, gpointer data)
{
  const PortForm *ports = data;

  inlay_document_move_port (ports->inside, ports->side, get_chosen (ports), 1);
}

static void
type_edited_cb (InlayFieldList *form, const InlayInput *input, InlayValue value, gpointer data)
{
  const PortForm *ports = data;

  for (guint type = 0; type < INLAY_N_DATA_TYPES; type++)
    if (g_strcmp0 (value.text, inlay_data_type_label (type)) == 0)
      inlay_document_annotate_port (ports->inside, ports->side, get_chosen (ports), "type",
                                    inlay_value_string (inlay_data_type_name (type)));
}

/* The field is named for its key. */
static void
annotation_edited_cb (InlayFieldList *form, const InlayInput *input, InlayValue value,
                      gpointer data)
{
  const PortForm *ports = data;
  const gboolean is_empty = value.kind == INLAY_VALUE_STRING && *value.text == '\0';

  inlay_document_annotate_port (ports->inside, ports->side, get_chosen (ports), input->name,
                                is_empty ? (InlayValue){ 0 } : value);
}

/* An output is never a setting, and a choice needs its names. */
static gboolean
can_become (const PortForm *ports, InlayDataType type)
{
  return inlay_input_takes_links (&(InlayInput){ .type = type }) ||
         (ports->side == INLAY_PORT_INPUT && type != INLAY_DATA_CHOICE);
}

static void
describe_port (InlayFieldList *form, const PortForm *ports, const InlayInput *port)
{
  const char *labels[INLAY_N_DATA_TYPES + 1] = { NULL };

  for (guint type = 0, count = 0; type < INLAY_N_DATA_TYPES; type++)
    if (type == port->type || can_become (ports, type))
      labels[count++] = inlay_data_type_label (type);
  inlay_field_list_add_text (form, (InlayInput){ "port-type", N_ ("Type"), .choices = labels },
                             inlay_data_type_label (port->type), type_edited_cb);
  if (ports->side == INLAY_PORT_OUTPUT)
    return;
  if (port->type <= INLAY_DATA_NUMERIC)
    inlay_field_list_add_limits (form, port->limits, annotation_edited_cb);
  inlay_field_list_add_text (form, (InlayInput){ .name = "help", .label = N_ ("Help") }, port->help,
                             annotation_edited_cb);
}

static void
describe (InlayFieldList *form, gpointer data)
{
  const PortForm *ports = data;
  const InlayNode *node = inlay_document_find_node (ports->inside, ports->node);
  const InlayNodeType *type = node != NULL ? inlay_node_get_node_type (node) : NULL;

  if (type == NULL || type->n_inputs == 0)
    return;

  const int index =
      get_chosen (ports) != NULL ? inlay_node_type_find_input (type, get_chosen (ports)) : 0;
  const InlayInput *port = &type->inputs[MAX (index, 0)];
  g_autofree const char **names = g_new0 (const char *, type->n_inputs + 1);

  for (guint i = 0; i < type->n_inputs; i++)
    names[i] = type->inputs[i].name;
  choose (ports, port->name);
  inlay_field_list_add_section (form, _ ("Declaration"));
  inlay_field_list_add_button (form, "move-port-down", "go-down-symbolic",
                               _ ("Move This Port Down"), move_down_cb);
  inlay_field_list_add_button (form, "move-port-up", "go-up-symbolic", _ ("Move This Port Up"),
                               move_up_cb);
  inlay_field_list_add_text (form, (InlayInput){ "chosen-port", N_ ("Port"), .choices = names },
                             port->name, chosen_cb);
  describe_port (form, ports, port);
}

InlayFieldList *
inlay_port_form_new (InlayDocument *inside, const char *node)
{
  const PortForm ports = { inside, node,
                           g_str_equal (node, INLAY_GROUP_INPUTS) ? INLAY_PORT_INPUT
                                                                  : INLAY_PORT_OUTPUT };

  return inlay_field_list_new (inside, describe, g_memdup2 (&ports, sizeof ports), g_free);
}
