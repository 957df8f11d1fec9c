/* From a group's "inputs" and "outputs" to the descriptor of its instances. */
#include <glib/gi18n-lib.h>

#include "core/graph/groups.h"
#include "core/graph/schema.h"

typedef void (*PortReader) (InlayGroup *self, const InlayReporter *reporter,
                            const InlayEntry *entry, InlayInput *port);

/* The index among @names of the one under @key, or -1. */
static int
read_choice (const InlayReporter *reporter, const InlayEntry *map, const char *key,
             const char *const *names)
{
  InlaySource source;

  if (!inlay_expect_value (reporter, inlay_entry_get (map, key),
                           &(InlayInput){ .type = INLAY_DATA_CHOICE, .choices = names }, &source))
    return -1;
  return (int) source.numbers[0];
}

static int
read_type (const InlayReporter *reporter, const InlayEntry *entry)
{
  const char *names[INLAY_N_DATA_TYPES + 1] = { NULL };

  if (g_strcmp0 (inlay_entry_get_value (entry, "type")->text, "colour") == 0)
    return INLAY_DATA_COLOR;
  for (guint i = 0; i < INLAY_N_DATA_TYPES; i++)
    names[i] = inlay_data_type_name (i);
  return read_choice (reporter, entry, "type", names);
}

/* Returns NULL unless there is at least one, and all are text. */
static const char *const *
read_choices (InlayGroup *self, const InlayReporter *reporter, const InlayEntry *entry)
{
  const InlayEntry *list = inlay_entry_get (entry, "choices");
  const guint n_names = list != NULL && list->kind == INLAY_ENTRY_LIST ? list->n_children : 0;
  const char **names = g_new0 (const char *, n_names + 1);
  guint i = 0;

  g_ptr_array_add (self->allocations, names);
  for (; i < n_names && list->children[i]->value.kind == INLAY_VALUE_STRING; i++)
    names[i] = list->children[i]->value.text;
  if (i > 0 && i == n_names)
    return names;

  inlay_report (reporter, list != NULL ? INLAY_FINDING_WRONG_TYPE : INLAY_FINDING_MISSING_KEY,
                list != NULL ? list : entry,
                _ ("A choice needs “choices”: a list of names in quotes."));
  return NULL;
}

static void
read_default (InlayGroup *self, const InlayReporter *reporter, const InlayEntry *entry,
              InlayInput *input)
{
  InlayValue *preset;
  InlaySource source;

  if (!inlay_expect_value (reporter, entry, input, &source))
    return;

  preset = g_memdup2 (&entry->value, sizeof *preset);
  g_ptr_array_add (self->allocations, preset);
  if (input->type == INLAY_DATA_FILE && source.text != NULL) {
    g_autofree char *path = inlay_resolve_path_or_here (self->file->folder, source.text);

    *preset = inlay_value_string (path);
  }
  input->preset = preset;
  input->flags &= ~INLAY_INPUT_SLOT;
  memcpy (input->initial, source.numbers, sizeof input->initial);
}

static void
read_input (InlayGroup *self, const InlayReporter *reporter, const InlayEntry *entry,
            InlayInput *input)
{
  const int unit = read_choice (reporter, entry, "unit", INLAY_KEYS ("metres", "degrees"));

  inlay_expect_keys (reporter, entry,
                     INLAY_KEYS ("name", "type", "label", "help", "section", "default", "min",
                                 "max", "unit", "whole", "choices"));
  input->help = inlay_read_text (reporter, entry, "help");
  input->section = inlay_read_text (reporter, entry, "section");
  input->unit = unit < 0 ? INLAY_UNIT_NONE : unit == 0 ? INLAY_UNIT_METRES : INLAY_UNIT_DEGREES;
  if (inlay_read_flag (reporter, entry, "whole"))
    input->flags |= INLAY_INPUT_WHOLE;
  inlay_input_narrow (input, inlay_read_limits (reporter, entry, input->type));
  if (input->type == INLAY_DATA_CHOICE)
    input->choices = read_choices (self, reporter, entry);
  if (input->type == INLAY_DATA_CHOICE && input->choices == NULL)
    input->type = INLAY_DATA_TEXT;

  for (guint i = 0; i < 3 && inlay_input_takes_links (input); i++) {
    input->initial[i] = input->type == INLAY_DATA_COLOR || input->type == INLAY_DATA_TRANSPARENCY;
    if (input->limits.low < input->limits.high)
      input->initial[i] = CLAMP (input->initial[i], input->limits.low, input->limits.high);
  }
  if (!inlay_input_takes_links (input))
    input->flags &= ~INLAY_INPUT_SLOT;
  read_default (self, reporter, inlay_entry_get (entry, "default"), input);
  g_array_append_vals (self->inputs, input, 1);
}

static void
read_output (InlayGroup *self, const InlayReporter *reporter, const InlayEntry *entry,
             InlayInput *port)
{
  const InlayEntry *value = inlay_entry_get (entry, "value");

  inlay_expect_keys (reporter, entry, INLAY_KEYS ("name", "type", "label", "value"));
  if (!inlay_input_takes_links (port)) {
    inlay_report (reporter, INLAY_FINDING_WRONG_TYPE, inlay_entry_get (entry, "type"),
                  _ ("The output “%s” cannot be of the type %s: settings are never linked."),
                  port->name, inlay_data_type_label (port->type));
    return;
  }
  if (value == NULL)
    inlay_report (reporter, INLAY_FINDING_MISSING_KEY, entry,
                  _ ("The output “%s” needs a “value”, such as {\"from\": \"NODE\"}."), port->name);

  g_array_append_vals (self->outputs, &(InlayOutput){ port->name, port->label, port->type }, 1);
  g_array_append_vals (self->output_ports, port, 1);
  g_ptr_array_add (self->output_values, (gpointer) value);
}

/* What inputs and outputs have in common. @names holds those that are taken. */
static gboolean
read_port (const InlayReporter *reporter, const InlayEntry *entry, GHashTable *names,
           InlayInput *port)
{
  const InlayValue *name = inlay_entry_get_value (entry, "name");
  const int type = read_type (reporter, entry);

  if (name->kind != INLAY_VALUE_STRING || *name->text == '\0' ||
      inlay_entry_get (entry, "type") == NULL) {
    inlay_report (reporter, INLAY_FINDING_MISSING_KEY, entry,
                  _ ("Each input and output of a group needs a “name” in quotes, and a “type”."));
    return FALSE;
  }
  if (!g_hash_table_add (names, (gpointer) name->text)) {
    inlay_report (reporter, INLAY_FINDING_DUPLICATE_KEY, inlay_entry_get (entry, "name"),
                  _ ("This list already has a “%s”. Rename or remove one of them."), name->text);
    return FALSE;
  }

  /* How an image is decoded is for the node at the far end to say. */
  *port = (InlayInput){ name->text, inlay_read_text (reporter, entry, "label") ?: name->text,
                        .type = MAX (type, 0), .flags = INLAY_INPUT_SLOT | INLAY_INPUT_PASSES_USE };
  return type >= 0;
}

static void
read_ports (InlayGroup *self, const InlayReporter *reporter, const char *key, PortReader read)
{
  const InlayEntry *list = inlay_entry_get (self->entry, key);
  g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);

  if (list != NULL && list->kind != INLAY_ENTRY_LIST)
    inlay_report_wrong_type (reporter, list,
                             _ ("a list of objects that each have a “name” and a “type”"));
  if (list == NULL || list->kind != INLAY_ENTRY_LIST)
    return;

  if (list->n_children > INLAY_MAX_GROUP_PORTS)
    inlay_report (reporter, INLAY_FINDING_OUT_OF_RANGE, list,
                  _ ("“%s” may have up to %d items, not %u."), key, INLAY_MAX_GROUP_PORTS,
                  list->n_children);
  for (guint i = 0; i < MIN (list->n_children, INLAY_MAX_GROUP_PORTS); i++) {
    InlayInput port;

    if (inlay_expect_group (reporter, list->children[i], INLAY_ENTRY_MAP) &&
        read_port (reporter, list->children[i], names, &port))
      read (self, reporter, list->children[i], &port);
  }
}

void
inlay_group_read_interface (InlayGroup *self, GPtrArray *findings)
{
  const InlayReporter reporter = { .findings = findings };
  const InlayEntry *outputs = inlay_entry_get (self->entry, "outputs");
  const char *name = self->entry->key;

  self->inputs = g_array_new (FALSE, FALSE, sizeof (InlayInput));
  self->outputs = g_array_new (FALSE, FALSE, sizeof (InlayOutput));
  self->output_ports = g_array_new (FALSE, FALSE, sizeof (InlayInput));
  self->output_values = g_ptr_array_new ();
  self->allocations = g_ptr_array_new_with_free_func (g_free);
  if (!inlay_expect_keys (
          &reporter, self->entry,
          INLAY_KEYS ("label", "help", "inputs", "nodes", "outputs", "layout", "notes", "file")))
    return;

  inlay_expect_group (&reporter, inlay_entry_get (self->entry, "nodes"), INLAY_ENTRY_MAP);
  read_ports (self, &reporter, "inputs", read_input);
  read_ports (self, &reporter, "outputs", read_output);
  if (outputs == NULL || (outputs->kind == INLAY_ENTRY_LIST && outputs->n_children == 0))
    inlay_report (&reporter, INLAY_FINDING_MISSING_KEY, self->entry,
                  _ ("The group “%s” needs “outputs”, or the “file” that it is linked from."),
                  name);

  self->type = (InlayNodeType){
    .name = name,
    .label = inlay_read_text (&reporter, self->entry, "label")
                 ?: *name != '\0' ? name
                                  : "?",
    .help = inlay_read_text (&reporter, self->entry, "help") ?: N_ ("A group of nodes."),
    .keywords = N_ ("group"),
    .family = INLAY_FAMILY_GROUP,
    .inputs = (const InlayInput *) self->inputs->data,
    .n_inputs = self->inputs->len,
    .outputs = (const InlayOutput *) self->outputs->data,
    .n_outputs = self->outputs->len,
    /* With no outputs it would pass for a material. */
    .group = self->outputs->len > 0 ? self : NULL,
  };
}
