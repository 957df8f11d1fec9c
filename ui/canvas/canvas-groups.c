/* The commands that make groups, change their ports and link them from other files. */
#include <glib/gi18n-lib.h>

#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "core/graph/fragment.h"
#include "core/graph/group-commands.h"
#include "core/graph/inside.h"
#include "ui/canvas/canvas-private.h"
#include "ui/canvas/edits.h"
#include "ui/common/dialogs.h"

/* A choice's kind is one of these, plus an InlayPortSide. */
typedef enum {
  PORT_ADD = 0,
  PORT_RENAME = 2,
  PORT_REMOVE = 4,
} PortAction;

void
canvas_make_group (InlayCanvas *self)
{
  g_autoptr (GError) error = NULL;

  canvas_begin_edit (self);
  const char *instance = canvas_edit_group_selection (self->document, self->diagram, &error);
  canvas_end_edit_selecting (self, &instance, instance != NULL);
  if (error)
    canvas_say (self, error->message);
}

void
canvas_ungroup (InlayCanvas *self)
{
  const CanvasCard *card = canvas_get_active_card (self);
  g_autoptr (GError) error = NULL;
  GPtrArray *names = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer name;

  canvas_begin_edit (self);
  g_autoptr (GHashTable) copies = inlay_document_ungroup (self->document, card->name, &error);

  if (copies) {
    g_hash_table_iter_init (&iter, copies);
    while (g_hash_table_iter_next (&iter, NULL, &name))
      g_ptr_array_add (names, name);
  }
  canvas_end_edit_with (self, names, error);
}

static void
group_name_entered (InlayCanvas *self, const char *name)
{
  gboolean is_on_show = self->subject.node == inlay_document_get_group_name (self->document);
  CanvasView view = self->view;
  g_autoptr (GError) error = NULL;

  if (g_str_equal (name, self->subject.node))
    return;
  if (!inlay_document_rename_group (self->document, self->subject.node, name, &error)) {
    canvas_say (self, error->message);
  } else if (is_on_show) {
    canvas_leave_group (self);
    canvas_enter_group (self, name);
    self->view = view;
    self->fitted = FALSE;
  }
}

static void
ask_for_group_name (InlayCanvas *self, const char *group)
{
  self->subject = (CanvasChoice){ .node = group };
  canvas_ask (self, _ ("Group’s Name"), group, group_name_entered);
}

void
canvas_rename_group (InlayCanvas *self)
{
  ask_for_group_name (self, inlay_document_get_group_name (self->document));
}

void
canvas_rename_instanced_group (InlayCanvas *self)
{
  ask_for_group_name (self, canvas_get_active_card (self)->type_name);
}

/* NULL removes it. */
static void
port_name_entered (InlayCanvas *self, const char *name)
{
  g_autoptr (GError) error = NULL;

  if (!inlay_document_get_group_name (self->document))
    return;
  canvas_begin_edit (self);
  inlay_document_rename_port (self->document, self->subject.kind % 2, self->subject.port, name,
                              &error);
  canvas_end_edit_with (self, NULL, error);
}

static void
port_action_chosen (InlayCanvas *self, const CanvasChoice *choice)
{
  InlayPortSide side = choice->kind % 2;
  g_autoptr (GError) error = NULL;

  self->subject = *choice;
  if (choice->kind >= PORT_REMOVE) {
    port_name_entered (self, NULL);
  } else if (choice->kind >= PORT_RENAME) {
    canvas_ask (self, side == INLAY_PORT_INPUT ? _ ("Input’s Name") : _ ("Output’s Name"),
                choice->port, port_name_entered);
  } else if (inlay_document_get_group_name (self->document)) {
    canvas_begin_edit (self);
    inlay_document_expose_port (self->document, side, choice->node, choice->port, &error);
    canvas_end_edit_with (self, NULL, error);
  }
}

/* The group's inputs are outputs of their card. */
void
canvas_rename_port (InlayCanvas *self, CanvasSocket port)
{
  InlayPortSide side = port.row->kind == CANVAS_ROW_OUTPUT ? INLAY_PORT_INPUT : INLAY_PORT_OUTPUT;

  port_action_chosen (self, &(CanvasChoice){ .port = port.row->name, .kind = PORT_RENAME + side });
}

static void
list_ports_to_add (GArray *choices, const CanvasCard *card)
{
  const InlayNodeType *type = card->type;

  for (guint i = 0; i < type->n_inputs; i++)
    canvas_choices_add (choices, canvas_phrase (_ ("Add input “%s”"), _ (type->inputs[i].label)),
                        card->name, _ ("Each instance of the group then sets this for itself."),
                        type, card->name, type->inputs[i].name, PORT_ADD + INLAY_PORT_INPUT);
  for (guint i = 0; i < type->n_outputs; i++)
    canvas_choices_add (choices, canvas_phrase (_ ("Add output “%s”"), _ (type->outputs[i].label)),
                        card->name, _ ("Each instance of the group then gives this too."), type,
                        card->name, type->outputs[i].name, PORT_ADD + INLAY_PORT_OUTPUT);
}

static void
list_ports_to_change (GArray *choices, const InlayDocument *inside, InlayPortSide side)
{
  gboolean inputs = side == INLAY_PORT_INPUT;
  const InlayNodeType *ports = inlay_node_get_node_type (
      inlay_document_find_node (inside, inputs ? INLAY_GROUP_INPUTS : INLAY_GROUP_OUTPUTS));

  for (guint i = 0; i < ports->n_inputs; i++) {
    const InlayInput *port = &ports->inputs[i];
    const char *type = inlay_data_type_label (port->type);

    canvas_choices_add (
        choices,
        canvas_phrase (inputs ? _ ("Rename input “%s”") : _ ("Rename output “%s”"), port->label),
        type, _ ("The instances in this file follow."), ports, NULL, port->name,
        PORT_RENAME + side);
    canvas_choices_add (
        choices,
        canvas_phrase (inputs ? _ ("Remove input “%s”") : _ ("Remove output “%s”"), port->label),
        type, _ ("Its links and values go too, at every instance in this file."), ports, NULL,
        port->name, PORT_REMOVE + side);
  }
}

void
canvas_edit_ports (InlayCanvas *self)
{
  const CanvasCard *card = canvas_get_active_card (self);
  GArray *choices = canvas_choices_new ();

  if (card && card->type && !card->is_ports)
    list_ports_to_add (choices, card);
  list_ports_to_change (choices, self->document, INLAY_PORT_INPUT);
  list_ports_to_change (choices, self->document, INLAY_PORT_OUTPUT);
  canvas_offer (self, _ ("The group’s inputs and outputs"), choices, port_action_chosen);
}

static void
library_group_chosen (InlayCanvas *self, const CanvasChoice *choice)
{
  /* The link's step is open while the node is added, so the two are undone together. */
  g_autoptr (InlayDocument) graph = g_object_ref (self->document);
  g_autoptr (GError) error = NULL;

  inlay_document_begin_group (graph);
  const InlayNodeType *type =
      inlay_document_link_group (graph, self->library, choice->node, &error);

  if (type) {
    self->search_point = canvas_view_to_graph (&self->view, self->anchor);
    self->search_end = (CanvasLooseEnd){ 0 };
    canvas_add_chosen_type (self, &(CanvasChoice){ .type = type });
  }
  inlay_document_end_group (graph);
  if (error)
    canvas_say (self, error->message);
}

static void
library_chosen (GtkWidget *widget, const char *path)
{
  InlayCanvas *self = INLAY_CANVAS (widget);
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayDocument) library =
      inlay_file_load (inlay_document_get_registry (self->document), path, findings, &error);
  const InlayRegistry *types = library ? inlay_document_get_types (library) : &(InlayRegistry){ 0 };
  g_autoptr (GArray) choices = canvas_choices_new ();
  g_autofree char *name = g_filename_display_basename (path);

  for (guint i = 0; i < types->n_types && types->types[i]->group; i++)
    canvas_choices_add (choices, types->types[i]->label, NULL, _ (types->types[i]->help),
                        types->types[i], types->types[i]->name);
  if (choices->len == 0) {
    canvas_say (self, error ? error->message : canvas_phrase (_ ("“%s” holds no groups"), name));
    return;
  }

  g_set_object (&self->library, library);
  if (choices->len == 1)
    library_group_chosen (self, &g_array_index (choices, CanvasChoice, 0));
  else
    canvas_offer (self, _ ("Choose a group to link"), g_steal_pointer (&choices),
                  library_group_chosen);
}

void
canvas_link_group (InlayCanvas *self)
{
  const char *path = inlay_document_get_path (self->document);
  g_autofree char *folder = path ? g_path_get_dirname (path) : NULL;

  inlay_choose_file_to_open (GTK_WIDGET (self), INLAY_FILE_KIND_DOCUMENT, folder, library_chosen);
}

void
canvas_remove_unused_groups (InlayCanvas *self)
{
  guint count = inlay_document_remove_unused_groups (self->document);
  g_autofree char *message = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Removed %u unused group", "Removed %u unused groups", count),
      count);

  canvas_say (self, message);
}
