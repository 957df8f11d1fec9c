#include "ui/inspector/node-page.h"

#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "core/graph/inside.h"
#include "core/graph/passing.h"
#include "ui/inspector/parameters-page.h"
#include "ui/inspector/port-form.h"
#include "ui/inspector/section.h"
#include "ui/placing/stack.h"
#include "ui/session/edits.h"

struct _InlayNodePage {
  GtkBox parent_instance;

  InlayDocument *document;
  const char *node;
  /* NULL for a node of an unknown type. */
  const InlayNodeType *type;
  /* One for each of the type's inputs. */
  GPtrArray *fields;
  /* What the fields go by: those inputs, within the range of any parameter that they read. */
  InlayInput *inputs;
  /* Holds a button for each input that is set but that the type lacks. */
  GtkWidget *strays;
};

G_DEFINE_FINAL_TYPE (InlayNodePage, inlay_node_page, GTK_TYPE_BOX)

/* NULL once the node is gone, until the inspector replaces the page. */
static const InlayNode *
get_node (InlayNodePage *self)
{
  const InlayNode *node = inlay_document_find_node (self->document, self->node);

  return node != NULL && inlay_node_get_node_type (node) == self->type ? node : NULL;
}

static InlayFieldState
get_state (InlayNodePage *self, const InlayNode *node, guint index)
{
  const InlayInput *input = &self->type->inputs[index];
  const InlayValue *written = inlay_node_get_input (node, input->name);
  InlayFieldState state = { .kind = INLAY_SOURCE_EMPTY };
  InlayParameter parameter;
  InlaySource source;

  self->inputs[index] = *input;
  inlay_document_resolve_own_input (self->document, node, index, &source);
  if (written->kind == INLAY_VALUE_LINK) {
    /* A broken link counts as not set, but is shown so that it can be removed. */
    state = (InlayFieldState){ .kind = INLAY_SOURCE_LINK, .value = *written };
  } else if (written->kind == INLAY_VALUE_GROUP_INPUT) {
    state = (InlayFieldState){ .kind = INLAY_SOURCE_LINK,
                               .value = inlay_value_link (INLAY_GROUP_INPUTS, written->text) };
  } else if (inlay_find_bound_parameter (self->document, written, &parameter)) {
    state = inlay_field_state_for_parameter (&parameter);
    state.parameter = parameter.name;
    inlay_input_narrow (&self->inputs[index], parameter.limits);
  } else if (source.kind == INLAY_SOURCE_VALUE) {
    state = inlay_field_state_for_value (input, written, &source);
  }

  if (input->type == INLAY_DATA_RAMP)
    state.interpolation = *inlay_node_get_input (node, "interpolation");
  state.is_set = written->kind != INLAY_VALUE_UNSET;
  return state;
}

static void
remove_stray_cb (GtkWidget *button, InlayNodePage *self)
{
  if (get_node (self) != NULL)
    inlay_document_set_input (self->document, self->node,
                              g_object_get_data (G_OBJECT (button), "input"),
                              (InlayValue){ .kind = INLAY_VALUE_UNSET });
}

static void
show_strays (InlayNodePage *self, const InlayNode *node)
{
  GtkWidget *button;

  while ((button = gtk_widget_get_first_child (self->strays)) != NULL)
    gtk_box_remove (GTK_BOX (self->strays), button);

  for (guint i = 0; i < inlay_node_get_n_set_inputs (node); i++) {
    const char *name;

    inlay_node_get_set_input (node, i, &name);
    if (inlay_node_type_find_input (self->type, name) >= 0)
      continue;

    g_autofree char *label = g_strdup_printf (_ ("Remove Unknown Input “%s”"), name);

    button = g_object_new (GTK_TYPE_BUTTON, "label", label, "name", name, "margin-bottom", 6, NULL);
    gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))),
                             PANGO_ELLIPSIZE_END);
    g_object_set_data (G_OBJECT (button), "input", (gpointer) name);
    g_signal_connect (button, "clicked", G_CALLBACK (remove_stray_cb), self);
    gtk_box_append (GTK_BOX (self->strays), button);
  }
}

static void
refresh (InlayNodePage *self)
{
  const InlayNode *node = get_node (self);

  if (node == NULL || self->type == NULL)
    return;

  for (guint i = 0; i < self->fields->len; i++) {
    const InlayFieldState state = get_state (self, node, i);

    inlay_field_show (g_ptr_array_index (self->fields, i), &state);
  }
  show_strays (self, node);
}

static void
document_changed_cb (InlayNodePage *self, InlayChange changes)
{
  if (changes & (INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_VALUES))
    refresh (self);
}

static void
field_edited_cb (InlayField *field, const InlayValue *value, InlayNodePage *self)
{
  if (get_node (self) != NULL)
    inlay_edit_input (self->document, self->node, inlay_field_get_input (field)->name, *value);
}

static void
field_exposed_cb (InlayField *field, InlayNodePage *self)
{
  if (get_node (self) != NULL)
    inlay_expose_input (self->document, self->node, inlay_field_get_input (field),
                        inlay_field_get_parameter_type (field), *inlay_field_get_value (field));
}

static void
add_fields (InlayNodePage *self)
{
  const char *section = NULL;

  self->inputs = g_memdup2 (self->type->inputs, self->type->n_inputs * sizeof (InlayInput));
  for (guint i = 0; i < self->type->n_inputs; i++) {
    const InlayInput *input = &self->inputs[i];
    InlayField *field = inlay_field_new (self->document, input);

    if (g_strcmp0 (input->section, section) != 0)
      gtk_box_append (GTK_BOX (self),
                      inlay_section_new (input->section != NULL ? _ (input->section) : NULL));
    section = input->section;

    g_signal_connect (field, "edited", G_CALLBACK (field_edited_cb), self);
    g_signal_connect (field, "exposed", G_CALLBACK (field_exposed_cb), self);
    if (!inlay_node_is_ports (get_node (self)))
      inlay_field_offer_exposing (field);
    gtk_box_append (GTK_BOX (self), GTK_WIDGET (field));
    g_ptr_array_add (self->fields, field);
  }
}

static void
inlay_node_page_finalize (GObject *object)
{
  InlayNodePage *self = INLAY_NODE_PAGE (object);

  g_object_unref (self->document);
  g_ptr_array_unref (self->fields);
  g_free (self->inputs);

  G_OBJECT_CLASS (inlay_node_page_parent_class)->finalize (object);
}

static void
inlay_node_page_class_init (InlayNodePageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = inlay_node_page_finalize;
}

static void
inlay_node_page_init (InlayNodePage *self)
{
  self->fields = g_ptr_array_new ();
  self->strays = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}

GtkWidget *
inlay_node_page_new (InlayDocument *document, const InlayNode *node)
{
  InlayNodePage *self = g_object_new (INLAY_TYPE_NODE_PAGE, NULL);

  self->document = g_object_ref (document);
  self->node = inlay_node_get_name (node);
  self->type = inlay_node_get_node_type (node);
  gtk_box_append (GTK_BOX (self), self->strays);
  if (inlay_node_is_decal (node))
    gtk_box_append (GTK_BOX (self),
                    GTK_WIDGET (inlay_decal_parameters_new (document, &self->node)));
  if (self->type != NULL)
    add_fields (self);
  if (inlay_node_is_ports (node))
    gtk_box_append (GTK_BOX (self), GTK_WIDGET (inlay_port_form_new (document, self->node)));
  refresh (self);
  g_signal_connect_object (document, "changed", G_CALLBACK (document_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
inlay_node_page_follow_rename (InlayNodePage *self, const char *node)
{
  self->node = node;
}
