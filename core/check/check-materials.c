/* Takes each material through the compiler, and then through the rules that need it whole. */
#include <glib/gi18n-lib.h>

#include "core/check/material-rules.h"
#include "core/compile/rehearsal.h"
#include "core/graph/groups.h"
#include "core/graph/suggestion.h"

/* Finding that a material is too large takes as long as compiling the largest. Materials that share
 * the cause would add up to a slow refusal. */
#define MAX_REFUSALS 3

typedef struct {
  const InlayNode *node;
  guint next_input;
} Visit;

/* A `message` node, as far as it has been lowered. */
typedef struct {
  /* Only its entry outlasts the expansion. */
  InlayNode node;
  const char *name;
  gboolean is_heard;
  /* Whether it is ready for there being none. */
  gboolean is_optional;
} Message;

typedef struct {
  InlayMaterialRules rules;
  InlayStencilTests *stencil_tests;
  /* From an entry to its Message. */
  GHashTable *messages;
  /* The names that the searches for those came upon. */
  GHashTable *published;
  InlayScene *scene;
  gboolean may_name_encodings;
} Materials;

gboolean
inlay_report_node (const InlayMaterialRules *rules, InlayFindingKind kind, const InlayNode *node,
                   const char *input, const char *format, ...)
{
  const InlayEntry *whole = node->state.entry;
  const InlayEntry *part =
      input != NULL ? inlay_entry_get (inlay_entry_get (whole, "inputs"), input) : NULL;
  const InlayGroup *group = g_hash_table_lookup (rules->origins, whole);
  GPtrArray *findings = rules->check->findings;
  va_list arguments;

  if (!g_hash_table_add (rules->reported,
                         g_strdup_printf ("%p %u %s", (gconstpointer) whole, kind, input ?: "")))
    return FALSE;

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  inlay_findings_add (findings, kind, (InlaySite){ (part ?: whole)->location, whole->key, input },
                      "%s", message);
  if (group != NULL)
    inlay_findings_attribute (findings, findings->len - 1, group->file->path, group->entry->key);
  return TRUE;
}

GPtrArray *
inlay_material_check_list_nodes (const InlayMaterialCheck *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Visit));
  GPtrArray *nodes = g_ptr_array_new ();

  g_array_append_vals (stack, &(Visit){ .node = self->material }, 1);
  while (stack->len > 0) {
    Visit *top = &g_array_index (stack, Visit, stack->len - 1);
    InlaySource source;

    if (top->next_input == top->node->type->n_inputs) {
      g_ptr_array_add (nodes, (gpointer) top->node);
      g_array_set_size (stack, stack->len - 1);
      continue;
    }
    inlay_document_resolve_input (self->document, top->node, top->next_input++, &source);
    if (source.kind == INLAY_SOURCE_LINK && g_hash_table_add (seen, (gpointer) source.node))
      g_array_append_vals (stack, &(Visit){ .node = source.node }, 1);
  }
  return nodes;
}

InlaySource
inlay_material_check_get_input (const InlayMaterialCheck *self, const InlayNode *node,
                                const char *input)
{
  const int index = inlay_node_type_find_input (node->type, input);
  InlaySource source = { .kind = INLAY_SOURCE_EMPTY };

  if (index >= 0)
    inlay_document_resolve_input (self->document, node, index, &source);
  return source;
}

static GHashTable *
find_origins (const InlayGroups *groups)
{
  GHashTable *origins = g_hash_table_new (NULL, NULL);

  for (guint i = 0; groups != NULL && i < groups->definitions->len; i++) {
    InlayGroup *group = groups->definitions->pdata[i];
    const InlayEntry *nodes = inlay_entry_get_map (group->entry, "nodes");

    for (guint j = 0; nodes != NULL && j < nodes->n_children; j++)
      g_hash_table_insert (origins, nodes->children[j], group);
  }
  return origins;
}

static void
note_message (const InlayMessageLookUp *look_up, gpointer user_data)
{
  const Materials *self = user_data;
  InlayEntry *entry = look_up->node->state.entry;
  Message *message = g_hash_table_lookup (self->messages, entry);

  if (message == NULL) {
    message = g_new (Message, 1);
    *message = (Message){ .node.state.entry = entry,
                          .name = look_up->name,
                          .is_optional = inlay_entry_get (inlay_entry_get (entry, "inputs"),
                                                          "fallback") != NULL };
    g_hash_table_insert (self->messages, entry, message);
  }
  message->is_heard |= look_up->is_found;
  message->is_optional |= look_up->asks_whether_found;
}

static void
note_publishers (const Materials *self, const InlayMaterialCheck *material)
{
  g_autoptr (GPtrArray) nodes = inlay_material_check_list_nodes (material);

  for (guint i = 0; i < nodes->len; i++) {
    const InlayNode *node = nodes->pdata[i];

    if (g_str_equal (node->type_name, "publish"))
      g_hash_table_add (
          self->published,
          (gpointer) (inlay_material_check_get_input (material, node, "name").text ?: ""));
  }
}

static char *
suggest_message (const Materials *self, const char *name)
{
  const char *otherwise = _ ("Publish it on a displacement above, or correct the name.");

  if (g_hash_table_contains (self->published, name))
    return g_strdup (
        _ ("It is published, but out of its reach: a node hears only the displacements of its own "
           "branch, of the base under it and of those further out."));
  if (!inlay_check_can_suggest (self->rules.check))
    return g_strdup (otherwise);

  g_autofree const char **names =
      (const char **) g_hash_table_get_keys_as_array (self->published, NULL);

  return inlay_suggest_or (name, names, otherwise);
}

static void
report_message (gpointer entry, gpointer value, gpointer user_data)
{
  const Materials *self = user_data;
  const Message *message = value;

  /* A group that offers to use a message is not at fault where there is none. */
  if (message->is_heard ||
      (message->is_optional && g_hash_table_contains (self->rules.origins, entry)))
    return;

  g_autofree char *suggestion = suggest_message (self, message->name);

  inlay_report_node (&self->rules, INLAY_FINDING_UNPUBLISHED_MESSAGE, &message->node, "name",
                     _ ("Nothing publishes “%s” to this node, so it always gives its fallback. %s"),
                     message->name, suggestion);
  if (message->is_optional)
    inlay_findings_lower_last (self->rules.check->findings, INLAY_SEVERITY_INFO);
}

/* Where a render follows, this reads each image in the encoding that is used. */
static gboolean
rehearse (Materials *self, const InlayMaterialCheck *material, GError **error)
{
  const InlayCheck *check = self->rules.check;
  const InlayRehearsal rehearsal = { .assets =
                                         check->options->discards_images ? NULL : check->assets,
                                     .note_message = note_message,
                                     .user_data = self };

  for (guint i = 0; i < material->pass_nodes->len; i++)
    if (!inlay_rehearse (&rehearsal, material->document, material->material,
                         i > 0 ? material->pass_nodes->pdata[i] : NULL, error))
      return FALSE;
  return TRUE;
}

static gboolean
check_material (Materials *self, const InlayNode *node, GError **error)
{
  const InlayCheck *check = self->rules.check;
  g_autoptr (InlayDocument) expanded =
      inlay_expand_for_lowering (check->document, &node, &(guint){ 0 }, error);
  g_autoptr (GArray) passes =
      expanded != NULL ? inlay_resolve_passes (expanded, node, error) : NULL;

  if (passes == NULL)
    return FALSE;

  g_autoptr (GPtrArray) pass_nodes = inlay_list_pass_nodes (expanded, node);
  const InlayMaterialCheck material = { &self->rules, expanded, node, passes, pass_nodes };

  if (!rehearse (self, &material, error))
    return FALSE;
  if (g_hash_table_size (self->messages) > 0)
    note_publishers (self, &material);
  if (self->may_name_encodings)
    inlay_check_encodings (&material);
  inlay_check_state (&material, self->stencil_tests);
  if (check->options->project != NULL)
    inlay_check_budgets (&material, check->options->project);
  if (check->options->deep)
    inlay_check_deeply (&material, self->scene);
  return TRUE;
}

/* Returns whether they all compile. */
static gboolean
check_each (Materials *self)
{
  const InlayDocument *document = self->rules.check->document;
  guint n_refusals = 0;

  for (guint i = 0; i < inlay_document_get_n_nodes (document) && n_refusals < MAX_REFUSALS; i++) {
    const InlayNode *node = inlay_document_get_node (document, i);
    g_autoptr (GError) error = NULL;

    if (!inlay_node_is_material (node) || check_material (self, node, &error))
      continue;
    /* Counting to the limit on instructions takes seconds, so it is done but once. */
    n_refusals += g_error_matches (error, INLAY_COMPILE_ERROR, INLAY_COMPILE_ERROR_TOO_LARGE)
                      ? MAX_REFUSALS
                      : 1;
    if (g_error_matches (error, INLAY_COMPILE_ERROR, INLAY_COMPILE_ERROR_VARIES))
      inlay_report_node (&self->rules, INLAY_FINDING_WRONG_TYPE, node, NULL, "%s.", error->message);
    else
      inlay_report_node (
          &self->rules, INLAY_FINDING_MATERIAL_TOO_LARGE, node, NULL,
          _ ("The material “%s” is past the compiler’s limits, and must be simplified. %s."),
          inlay_node_get_name (node), error->message);
  }
  return n_refusals == 0;
}

static gboolean
may_name_encodings (const InlayDocument *document)
{
  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++)
    if (inlay_node_get_input (inlay_document_get_node (document, i), "color_space")->kind !=
        INLAY_VALUE_UNSET)
      return TRUE;
  return document->groups != NULL;
}

void
inlay_check_materials (const InlayCheck *check)
{
  g_autoptr (GHashTable) origins = find_origins (check->document->groups);
  g_autoptr (GHashTable) reported = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) messages = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) published = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (InlayScene) scene =
      check->options->deep && (check->options->assumes_ball ||
                               inlay_document_get_scene (check->document)->objects != NULL)
          ? inlay_scene_new (check->document, check->assets, INLAY_COMPILE_FINAL, NULL)
          : NULL;
  Materials self = { { check, origins, reported, inlay_decal_tallies_new () },
                     inlay_stencil_tests_new (),
                     messages,
                     published,
                     scene,
                     may_name_encodings (check->document) };

  if (check_each (&self))
    g_hash_table_foreach (messages, report_message, &self);
  inlay_check_stencil_tests (&self.rules, self.stencil_tests);
  inlay_report_decals (&self.rules);
}
