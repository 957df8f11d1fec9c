/* The inside of each group, and the values that instances hand to it. */
#include <glib/gi18n-lib.h>

#include "core/check/rules.h"
#include "core/graph/groups.h"

static void
attribute (GPtrArray *findings, guint first, const InlayGroup *group)
{
  if (group != NULL)
    inlay_findings_attribute (findings, first, group->file->path, group->entry->key);
}

/* Returns whether it has no cycle. */
static gboolean
check_definition (const InlayCheck *check, const InlayGroup *group)
{
  g_autoptr (InlayDocument) document = inlay_document_open_group (check->document, group);
  const InlayCheck inside = { document, check->assets, check->findings, check->options };
  const guint first = check->findings->len;
  gboolean has_no_cycle;

  inlay_check_nodes (&inside);
  inlay_check_advice (&inside);
  for (guint i = 0; i < group->outputs->len; i++) {
    const InlayInput *port = &g_array_index (group->output_ports, InlayInput, i);
    const InlayEntry *value = group->output_values->pdata[i];
    /* The message should name the output, not "value". */
    g_autoptr (InlayEntry) named = value != NULL ? inlay_entry_renamed (value, port->name) : NULL;

    if (named != NULL)
      inlay_check_value (&inside, &(InlayReporter){ .findings = check->findings }, named, port);
  }
  has_no_cycle = inlay_check_cycles (&inside);
  inlay_check_unused (&inside, first);
  attribute (check->findings, first, group);
  return has_no_cycle;
}

static void
check_arrival (const InlayCheck *expansion, const InlayArrival *arrival)
{
  const InlayReporter reporter = { expansion->findings, arrival->site.node, arrival->site.input };
  const InlayInput *input = &arrival->node->type->inputs[arrival->input];
  const InlaySource *source = &arrival->source;
  const guint first = expansion->findings->len;
  g_autoptr (InlayEntry) entry = inlay_entry_new_value (
      arrival->site.input,
      inlay_value_numbers (source->numbers, 3 - (source->type == INLAY_DATA_VECTOR2)));

  entry->location = arrival->site.location;
  if (arrival->fault != INLAY_FAULT_NONE)
    inlay_report_value_fault (&reporter, entry, input, source, arrival->fault);
  else
    inlay_check_asset (expansion, &reporter, entry, arrival->node, arrival->input);
  attribute (expansion->findings, first, arrival->group);
}

/* One value may reach many nodes, in many instances. */
static void
drop_if_repeated (GPtrArray *findings, GHashTable *seen)
{
  const InlayFinding *last = findings->pdata[findings->len - 1];

  if (!g_hash_table_add (seen, g_strdup_printf ("%p %u %u %s", (gconstpointer) last->file,
                                                last->line, last->column, last->message)))
    g_ptr_array_remove_index (findings, findings->len - 1);
}

/* Returns whether it is within the limit. */
static gboolean
check_expansion (const InlayCheck *check)
{
  g_autoptr (GArray) arrivals = g_array_new (FALSE, FALSE, sizeof (InlayArrival));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayDocument) expanded =
      inlay_document_expand_all (check->document, arrivals, &error);
  const InlayCheck expansion = { expanded, check->assets, check->findings, check->options };

  if (expanded == NULL)
    inlay_report (&(InlayReporter){ .findings = check->findings }, INLAY_FINDING_GROUPS_TOO_LARGE,
                  inlay_entry_get (check->document->root, "groups"), "%s.", error->message);
  for (guint i = 0; i < arrivals->len; i++) {
    const guint n_findings = check->findings->len;

    check_arrival (&expansion, &g_array_index (arrivals, InlayArrival, i));
    if (check->findings->len > n_findings)
      drop_if_repeated (check->findings, seen);
  }
  return expanded != NULL;
}

gboolean
inlay_check_groups (const InlayCheck *check)
{
  const InlayGroups *groups = check->document->groups;
  gboolean compiles = TRUE;

  if (groups == NULL)
    return TRUE;

  inlay_findings_add_copies (check->findings, groups->findings);
  for (guint i = 0; i < groups->files->len; i++) {
    const InlayGroupFile *file = groups->files->pdata[i];
    const guint first = check->findings->len;

    if (i > 0 && file->root != NULL)
      inlay_check_head (check, file->root);
    inlay_check_group_paths (check, file);
    inlay_findings_attribute (check->findings, first, file->path, NULL);
  }
  for (guint i = 0; i < groups->definitions->len; i++)
    compiles &= check_definition (check, groups->definitions->pdata[i]);
  return check_expansion (check) && compiles;
}
