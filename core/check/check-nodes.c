/* Each node's type, inputs and images. */
#include <glib/gi18n-lib.h>

#include "core/check/rules.h"
#include "core/graph/groups.h"
#include "core/graph/suggestion.h"

static char *
suggest_type (const InlayRegistry *registry, const char *name)
{
  g_autofree const char **names = g_new0 (const char *, registry->n_types + 1);

  for (guint i = 0; i < registry->n_types; i++)
    names[i] = registry->types[i]->name;
  return inlay_suggest_or (name, names, _ ("“inlay nodes” lists the types."));
}

static char *
suggest_input (const InlayNodeType *type, const char *name)
{
  g_autofree const char **names = g_new0 (const char *, type->n_inputs + 1);

  for (guint i = 0; i < type->n_inputs; i++)
    names[i] = type->inputs[i].name;
  return type->n_inputs > 0 ? inlay_suggest (name, names) : g_strdup (_ ("It takes none."));
}

static char *
suggest_output (const InlayNodeType *type, const char *name)
{
  g_autofree const char **names = g_new0 (const char *, type->n_outputs + 1);

  for (guint i = 0; i < type->n_outputs; i++)
    names[i] = type->outputs[i].name;
  return inlay_suggest (name, names);
}

static void
report_dangling_link (const InlayCheck *check, const InlayReporter *reporter,
                      const InlayEntry *entry)
{
  guint n_nodes =
      inlay_check_can_suggest (check) ? inlay_document_get_n_nodes (check->document) : 0;
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (n_nodes + 1, NULL, TRUE);
  g_autofree char *suggestion = NULL;

  for (guint i = 0; i < n_nodes; i++) {
    const char *name = inlay_node_get_name (inlay_document_get_node (check->document, i));

    if (name != reporter->node)
      g_ptr_array_add (names, (gpointer) name);
  }
  suggestion = inlay_suggest_or (entry->value.text, (const char *const *) names->pdata,
                                 _ ("Add that node, or remove the link."));
  inlay_report (reporter, INLAY_FINDING_DANGLING_LINK, entry,
                _ ("“%s” is linked to “%s”, but there is no node of that name. %s"), entry->key,
                entry->value.text, suggestion);
}

static void
report_unknown_output (const InlayReporter *reporter, const InlayEntry *entry,
                       const InlayNodeType *type)
{
  const InlayValue *link = &entry->value;
  g_autofree char *suggestion = NULL;

  if (type->n_outputs == 0) {
    inlay_report (reporter, INLAY_FINDING_UNKNOWN_OUTPUT, entry,
                  _ ("“%s” is a material, which has no outputs. Link to what feeds it instead."),
                  link->text);
    return;
  }
  suggestion = suggest_output (type, link->output);
  inlay_report (reporter, INLAY_FINDING_UNKNOWN_OUTPUT, entry,
                _ ("“%s” has no output called “%s”. %s"), link->text, link->output, suggestion);
}

static void
report_unknown_parameter (const InlayCheck *check, const InlayReporter *reporter,
                          const InlayEntry *entry)
{
  g_autofree char *suggestion =
      inlay_check_can_suggest (check)
          ? inlay_document_suggest_parameter (check->document, entry->value.text)
          : g_strdup (_ ("Declare it under “parameters”."));

  inlay_report (reporter, INLAY_FINDING_UNKNOWN_PARAMETER, entry,
                _ ("“%s” reads the parameter “%s”, which does not exist. %s"), entry->key,
                entry->value.text, suggestion);
}

static void
report_unknown_group_input (const InlayCheck *check, const InlayReporter *reporter,
                            const InlayEntry *entry)
{
  const InlayGroup *group = check->document->group;
  g_autofree char *suggestion = group != NULL
                                    ? suggest_input (&group->type, entry->value.text)
                                    : g_strdup (_ ("Outside a group, read a “parameter” instead."));

  inlay_report (reporter, INLAY_FINDING_UNKNOWN_GROUP_INPUT, entry,
                _ ("“%s” reads the group’s input “%s”, which does not exist. %s"), entry->key,
                entry->value.text, suggestion);
}

static void
report_wrong_input (const InlayReporter *reporter, const InlayEntry *entry, const InlayInput *input,
                    const InlaySource *source)
{
  const InlayValue *value = &entry->value;
  const char *wanted = inlay_data_type_label (input->type);
  const char *found = inlay_data_type_label (source->type);

  if (value->kind == INLAY_VALUE_PARAMETER)
    inlay_report (reporter, INLAY_FINDING_WRONG_TYPE, entry,
                  _ ("“%s” takes the type %s, but the parameter “%s” is of the type %s."),
                  entry->key, wanted, value->text, found);
  else if (value->kind == INLAY_VALUE_GROUP_INPUT)
    inlay_report (reporter, INLAY_FINDING_WRONG_TYPE, entry,
                  _ ("“%s” takes the type %s, but the group’s input “%s” is of the type %s."),
                  entry->key, wanted, value->text, found);
  else if (value->kind == INLAY_VALUE_LINK && inlay_input_takes_links (input))
    inlay_report (reporter, INLAY_FINDING_WRONG_TYPE, entry,
                  _ ("“%s” takes the type %s, but “%s.%s” is of the type %s. Link another output."),
                  entry->key, wanted, value->text, source->node->type->outputs[source->output].name,
                  found);
  else if (value->kind == INLAY_VALUE_LINK)
    inlay_report (reporter, INLAY_FINDING_WRONG_TYPE, entry,
                  _ ("“%s” is a setting, which cannot be linked. Give it a value or a parameter."),
                  entry->key);
  else if (entry->kind == INLAY_ENTRY_MAP)
    inlay_report (reporter, INLAY_FINDING_WRONG_TYPE, entry,
                  _ ("An object in “%s” must be {\"from\": \"NODE.OUTPUT\"} or {\"parameter\": "
                     "\"NAME\"}, or in a group {\"input\": \"NAME\"}, with no other keys."),
                  entry->key);
  else
    inlay_report_value_fault (reporter, entry, input, source, INLAY_FAULT_WRONG_TYPE);
}

/* Whether @entry is a node's bare name, where a link to it was meant. */
static gboolean
is_bare_link (const InlayCheck *check, const InlayEntry *entry, const InlayInput *input)
{
  return entry->value.kind == INLAY_VALUE_STRING && inlay_input_takes_links (input) &&
         inlay_document_find_node (check->document, entry->value.text) != NULL;
}

void
inlay_check_value (const InlayCheck *check, const InlayReporter *reporter, const InlayEntry *entry,
                   const InlayInput *input)
{
  InlaySource source;
  InlayFault fault = inlay_document_read_value (check->document, input, &entry->value, &source);

  switch (fault) {
  case INLAY_FAULT_NONE:
  case INLAY_FAULT_ELSEWHERE:
    break;
  case INLAY_FAULT_WRONG_TYPE:
    if (is_bare_link (check, entry, input))
      inlay_report (reporter, INLAY_FINDING_WRONG_TYPE, entry,
                    _ ("“%s” cannot be text. To link it, write {\"from\": \"%s\"}."), entry->key,
                    entry->value.text);
    else
      report_wrong_input (reporter, entry, input, &source);
    break;
  case INLAY_FAULT_UNKNOWN_CHOICE:
  case INLAY_FAULT_NOT_FINITE:
  case INLAY_FAULT_OUT_OF_RANGE:
    inlay_report_value_fault (reporter, entry, input, &source, fault);
    break;
  case INLAY_FAULT_NO_NODE:
    report_dangling_link (check, reporter, entry);
    break;
  case INLAY_FAULT_NO_OUTPUT:
    report_unknown_output (reporter, entry, source.node->type);
    break;
  case INLAY_FAULT_NO_PARAMETER:
    report_unknown_parameter (check, reporter, entry);
    break;
  case INLAY_FAULT_NO_GROUP_INPUT:
    report_unknown_group_input (check, reporter, entry);
    break;
  }
}

static void
check_input (const InlayCheck *check, const InlayNode *node, const InlayEntry *entry)
{
  const InlayReporter reporter = { check->findings, inlay_node_get_name (node), entry->key };
  int index = node->type != NULL ? inlay_node_type_find_input (node->type, entry->key) : -1;
  const InlayValue *value = &entry->value;

  if (index >= 0) {
    inlay_check_value (check, &reporter, entry, &node->type->inputs[index]);
    return;
  }
  if (node->type != NULL) {
    g_autofree char *suggestion = suggest_input (node->type, entry->key);

    inlay_report (&reporter, INLAY_FINDING_UNKNOWN_INPUT, entry,
                  _ ("A node of the type “%s” has no input called “%s”. %s"), node->type_name,
                  entry->key, suggestion);
  }

  /* These are wrong whatever the input turns out to be. */
  if (value->kind == INLAY_VALUE_LINK &&
      inlay_document_find_linked_node (check->document, value) == NULL)
    report_dangling_link (check, &reporter, entry);
  if (value->kind == INLAY_VALUE_PARAMETER &&
      !inlay_document_find_parameter (check->document, value->text, NULL))
    report_unknown_parameter (check, &reporter, entry);
}

static gboolean
is_optional (const InlayDocument *document, const InlayNode *node, const InlayInput *input)
{
  int index =
      input->optional_if != NULL ? inlay_node_type_find_input (node->type, input->optional_if) : -1;
  InlaySource source = { 0 };

  if (index >= 0)
    inlay_document_resolve_input (document, node, index, &source);
  return source.numbers[0] != 0.0;
}

void
inlay_check_asset (const InlayCheck *check, const InlayReporter *reporter, const InlayEntry *entry,
                   const InlayNode *node, guint index)
{
  const InlayInput *input = &node->type->inputs[index];
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;
  g_autofree char *cause = NULL;
  InlaySource source;

  inlay_document_resolve_input (check->document, node, index, &source);
  if (source.text != NULL && input->type == INLAY_DATA_FILE &&
      !inlay_check_path (check, reporter, entry, source.text,
                         is_optional (check->document, node, input)))
    return;
  if (source.text != NULL && input->check != NULL) {
    input->check (
        &(InlayInputCheck){ check->document, check->assets, node, index, reporter, entry });
    return;
  }
  if (source.text == NULL) {
    /* An input that has a switch to make it optional is otherwise required. */
    if (input->optional_if != NULL && !is_optional (check->document, node, input))
      inlay_report (reporter, INLAY_FINDING_NO_IMAGE_FILE, entry,
                    _ ("“%s” has no image, so its fallback is used. Set its “%s”."), reporter->node,
                    reporter->input);
    return;
  }

  path = inlay_document_resolve_path (check->document, source.text);
  if (inlay_assets_verify_image (check->assets, path, &error))
    return;

  cause = inlay_check_explain_file (source.text, error);
  if (is_optional (check->document, node, input))
    inlay_report (reporter, INLAY_FINDING_MISSING_OPTIONAL_IMAGE, entry,
                  _ ("Cannot read the optional image “%s”, so its fallback is used: %s"),
                  source.text, cause);
  else
    inlay_report (reporter, INLAY_FINDING_MISSING_IMAGE, entry,
                  _ ("Cannot read the image “%s”: %s"), source.text, cause);
}

/* A path that comes by a group's input is checked once for each instance, elsewhere. Having none
 * matters only once the node is used. */
static void
check_asset_input (const InlayCheck *check, const InlayNode *node, guint index)
{
  const InlayReporter reporter = { check->findings, inlay_node_get_name (node),
                                   node->type->inputs[index].name };
  const InlayEntry *entry = inlay_entry_get (node->inputs, reporter.input);
  const gboolean is_unset =
      entry == NULL || (entry->value.kind == INLAY_VALUE_STRING && *entry->value.text == '\0');
  InlaySource source;

  inlay_document_resolve_input (check->document, node, index, &source);
  if (source.text != NULL ||
      (is_unset && inlay_document_get_users (check->document, reporter.node) != NULL))
    inlay_check_asset (check, &reporter, is_unset ? node->state.entry : entry, node, index);
}

static void
check_type (const InlayCheck *check, const InlayReporter *reporter, const InlayNode *node)
{
  const InlayEntry *type = inlay_entry_get (node->state.entry, "type");
  InlaySource source;

  if (type == NULL) {
    inlay_report (reporter, INLAY_FINDING_MISSING_KEY, node->state.entry,
                  _ ("The node “%s” needs a “type”. “inlay nodes” lists them."), reporter->node);
  } else if (node->type == NULL &&
             inlay_document_find_group (check->document, node->type_name) == NULL &&
             inlay_expect_value (reporter, type, &(InlayInput){ .type = INLAY_DATA_TEXT },
                                 &source)) {
    g_autofree char *suggestion =
        suggest_type (inlay_check_can_suggest (check) ? inlay_document_get_types (check->document)
                                                      : check->document->registry,
                      node->type_name);

    inlay_report (reporter, INLAY_FINDING_UNKNOWN_NODE_TYPE, type,
                  _ ("There is no node type called “%s”. %s"), node->type_name, suggestion);
  }
}

static void
check_node (const InlayCheck *check, const InlayNode *node)
{
  const InlayReporter reporter = { check->findings, inlay_node_get_name (node), NULL };
  const InlayEntry *entry = node->state.entry;

  if (!inlay_expect_keys (&reporter, entry, INLAY_KEYS ("type", "inputs", "bypass")))
    return;

  check_type (check, &reporter, node);
  inlay_expect_value (&reporter, inlay_entry_get (entry, "bypass"),
                      &(InlayInput){ .type = INLAY_DATA_BOOLEAN }, &(InlaySource){ 0 });
  if (inlay_expect_group (&reporter, inlay_entry_get (entry, "inputs"), INLAY_ENTRY_MAP))
    for (guint i = 0; i < node->inputs->n_children; i++)
      check_input (check, node, node->inputs->children[i]);

  for (guint i = 0;
       node->type != NULL && !inlay_node_is_bypassed (node) && i < node->type->n_inputs; i++)
    if (inlay_input_names_asset (&node->type->inputs[i]) && node->type->group == NULL)
      check_asset_input (check, node, i);
}

void
inlay_check_nodes (const InlayCheck *check)
{
  for (guint i = 0; i < inlay_document_get_n_nodes (check->document); i++)
    check_node (check, inlay_document_get_node (check->document, i));
}
