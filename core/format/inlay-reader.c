#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

#include "core/format/inlay-file.h"
#include "core/format/json-text.h"
#include "core/graph/groups.h"
#include "core/graph/schema.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FILE, fclose)

/* A double holds every integer below this. */
#define EXACT_INTEGERS 9007199254740992.0

/* How far down the way to an input a value is. */
typedef enum {
  AT_ROOT,
  AT_GROUPS,
  AT_GROUP,
  /* A group's own inputs or outputs, and one of them. */
  AT_PORTS,
  AT_PORT,
  AT_NODES,
  AT_NODE,
  AT_INPUTS,
  AT_INPUT,
  ELSEWHERE,
} Level;

typedef struct {
  /* The "nodes" of the file, or of the group. */
  json_object *nodes;
  InlayReporter reporter;
  Level level;
  /* A finding there names no node, lest it be taken for one of that name outside. */
  gboolean in_group;
} Reader;

static InlayEntry *read_entry (const Reader *reader, json_object *json, const InlayJsonMark *mark);

static Level
get_level (Level outer, const char *key)
{
  /* A NULL key stands for any. */
  static const struct {
    Level outer;
    Level inner;
    const char *key;
  } ways[] = {
    { AT_INPUTS, AT_INPUT, NULL },     { AT_NODE, AT_INPUTS, "inputs" },
    { AT_NODES, AT_NODE, NULL },       { AT_ROOT, AT_NODES, "nodes" },
    { AT_ROOT, AT_GROUPS, "groups" },  { AT_GROUPS, AT_GROUP, NULL },
    { AT_GROUP, AT_NODES, "nodes" },   { AT_GROUP, AT_PORTS, "inputs" },
    { AT_GROUP, AT_PORTS, "outputs" }, { AT_PORTS, AT_PORT, NULL },
    { AT_PORT, AT_INPUT, "default" },  { AT_PORT, AT_INPUT, "value" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (ways) && (key != NULL || outer == AT_PORTS); i++)
    if (ways[i].outer == outer && (ways[i].key == NULL || g_strcmp0 (ways[i].key, key) == 0))
      return ways[i].inner;
  return ELSEWHERE;
}

static Reader
descend (const Reader *outer, const char *key)
{
  Reader reader = *outer;

  reader.level = get_level (reader.level, key);
  reader.in_group |= reader.level == AT_GROUP;
  if (reader.level == AT_NODE && !reader.in_group)
    reader.reporter.node = key;
  else if (reader.level == AT_INPUT && !reader.in_group)
    reader.reporter.input = key;
  return reader;
}

static void
report_null_character (const Reader *reader, const InlayJsonMark *mark)
{
  inlay_report (&reader->reporter, INLAY_FINDING_UNSUPPORTED, mark,
                _ ("Text cannot hold \\u0000, and saving would drop all that follows it. Remove "
                   "it."));
}

static InlayValue
read_string (const Reader *reader, json_object *json, const InlayJsonMark *mark)
{
  InlayValue value = inlay_value_string (json_object_get_string (json));

  if (strlen (value.text) < (gsize) json_object_get_string_len (json))
    report_null_character (reader, mark);
  return value;
}

static InlayValue
read_number (json_object *json, const InlayJsonMark *mark)
{
  InlayValue value = inlay_value_number (json_object_get_double (json));

  /* json-c clamps integers to 64 bits, and a double would round them. */
  if (json_object_is_type (json, json_type_int) && ABS (value.numbers[0]) >= EXACT_INTEGERS) {
    g_autofree char *digits = g_strndup (mark->text, strspn (mark->text, "-0123456789"));

    value.numbers[0] = g_ascii_strtod (digits, NULL);
    value.text = g_intern_string (digits);
  }
  return value;
}

static gboolean
is_number (const json_object *json)
{
  return json_object_is_type (json, json_type_int) || json_object_is_type (json, json_type_double);
}

/* These return INLAY_VALUE_UNSET if @json is not what they read. */

static InlayValue
read_short_list (json_object *json, const InlayJsonMark *mark)
{
  gsize length = json_object_array_length (json);
  double numbers[4];

  if (length < 2 || length > G_N_ELEMENTS (numbers) || mark->extent != length + 1)
    return (InlayValue){ 0 };

  for (gsize i = 0; i < length; i++) {
    json_object *item = json_object_array_get_idx (json, i);

    if (!is_number (item))
      return (InlayValue){ 0 };
    numbers[i] = read_number (item, &mark[1 + i]).numbers[0];
  }
  return inlay_value_numbers (numbers, length);
}

/* NULL unless the member that @mark stands for is called @key, and is a string. */
static const char *
get_string (json_object *object, const InlayJsonMark *mark, const char *key)
{
  return *mark->text == '"' && g_str_equal (mark->key, key)
             ? json_object_get_string (json_object_object_get (object, key))
             : NULL;
}

static InlayValue
split_link (const Reader *reader, const char *text)
{
  const char *dot = strrchr (text, '.');
  g_autofree char *node = NULL;

  if (dot == NULL || json_object_object_get_ex (reader->nodes, text, NULL))
    return inlay_value_link (text, NULL);

  node = g_strndup (text, dot - text);
  return inlay_value_link (node, dot + 1);
}

static InlayValue
read_reference (const Reader *reader, json_object *json, const InlayJsonMark *mark)
{
  const char *name;

  /* The extent counts repeated keys too, so that read_map() gets to report them. */
  if (mark->extent == 2 && (name = get_string (json, &mark[1], "from")) != NULL)
    return split_link (reader, name);
  if (mark->extent == 2 && (name = get_string (json, &mark[1], "parameter")) != NULL)
    return inlay_value_parameter (name);
  if (mark->extent == 2 && (name = get_string (json, &mark[1], "input")) != NULL)
    return inlay_value_group_input (name);

  for (guint i = 1; mark->extent == 3 && mark[1].extent == 1 && i <= 2; i++) {
    const char *output = get_string (json, &mark[3 - i], "output");

    if (output != NULL && (name = get_string (json, &mark[i], "from")) != NULL)
      return inlay_value_link (name, output);
  }
  return (InlayValue){ 0 };
}

static InlayValue
read_value (const Reader *reader, json_object *json, const InlayJsonMark *mark)
{
  switch (json_object_get_type (json)) {
  case json_type_boolean:
    return inlay_value_boolean (json_object_get_boolean (json));
  case json_type_double:
  case json_type_int:
    return read_number (json, mark);
  case json_type_string:
    return read_string (reader, json, mark);
  case json_type_array:
    return read_short_list (json, mark);
  case json_type_object:
    return reader->level == AT_INPUT ? read_reference (reader, json, mark) : (InlayValue){ 0 };
  case json_type_null:
    break;
  }
  return (InlayValue){ .kind = INLAY_VALUE_FOREIGN, .text = g_intern_static_string ("null") };
}

static InlayValue
read_stops (const InlayEntry *list)
{
  g_autofree InlayStop *stops = g_new0 (InlayStop, list->n_children);

  for (guint i = 0; i < list->n_children; i++)
    if (!inlay_entry_get_stop (list->children[i], &stops[i]))
      return (InlayValue){ 0 };
  return inlay_value_stops (inlay_stops_intern (stops, list->n_children));
}

static InlayEntry *
read_list (const Reader *reader, json_object *json, const InlayJsonMark *mark)
{
  g_autoptr (InlayEntry) list =
      inlay_entry_new_group (INLAY_ENTRY_LIST, NULL, NULL, json_object_array_length (json));
  const Reader inner = descend (reader, NULL);
  guint i = 0;

  INLAY_JSON_FOR_MEMBERS (member, mark) {
    list->children[i] = read_entry (&inner, json_object_array_get_idx (json, i), member);
    i++;
  }

  const InlayValue stops =
      reader->level == AT_INPUT && list->n_children > 0 ? read_stops (list) : (InlayValue){ 0 };

  return stops.kind != INLAY_VALUE_UNSET ? inlay_entry_new_value (NULL, stops)
                                         : g_steal_pointer (&list);
}

/* From each key to its last mark, whose value json-c has kept. NULL if no key is repeated. */
static GHashTable *
report_duplicates (const Reader *reader, const InlayJsonMark *map, guint n_keys)
{
  guint n_members = 0;

  INLAY_JSON_FOR_MEMBERS (member, map)
    n_members++;
  if (n_members == n_keys)
    return NULL;

  GHashTable *lasts = g_hash_table_new (NULL, NULL);

  INLAY_JSON_FOR_MEMBERS (member, map) {
    const InlayJsonMark *earlier = g_hash_table_lookup (lasts, member->key);
    const Reader inner = descend (reader, member->key);

    if (earlier != NULL)
      inlay_report (&inner.reporter, INLAY_FINDING_DUPLICATE_KEY, member,
                    _ ("“%s” is also given on line %u. That one is ignored, and saving would drop "
                       "it. Rename or remove one of them."),
                    member->key, earlier->location.line);
    g_hash_table_insert (lasts, (gpointer) member->key, (gpointer) member);
  }
  return lasts;
}

/* json-c keeps its members in the order in which their keys first come. */
static InlayEntry *
read_map (const Reader *reader, json_object *json, const InlayJsonMark *mark)
{
  InlayEntry *map =
      inlay_entry_new_group (INLAY_ENTRY_MAP, NULL, NULL, json_object_object_length (json));
  g_autoptr (GHashTable) lasts = report_duplicates (reader, mark, map->n_children);
  struct json_object_iterator next = json_object_iter_begin (json);
  const gboolean has_nodes = reader->level == AT_ROOT || reader->level == AT_GROUP;
  guint n_read = 0;

  INLAY_JSON_FOR_MEMBERS (first, mark) {
    const InlayJsonMark *member = lasts != NULL ? g_hash_table_lookup (lasts, first->key) : first;
    Reader inner = descend (reader, first->key);

    if (first->key_is_cut)
      report_null_character (&inner, first);
    if (member == NULL)
      continue;
    if (lasts != NULL)
      g_hash_table_remove (lasts, first->key);
    if (has_nodes)
      inner.nodes = json_object_object_get (json, "nodes");
    map->children[n_read++] = read_entry (&inner, json_object_iter_peek_value (&next), member);
    json_object_iter_next (&next);
  }
  inlay_entries_sort (map->children, map->n_children);
  return map;
}

static InlayEntry *
read_entry (const Reader *reader, json_object *json, const InlayJsonMark *mark)
{
  const InlayValue value = read_value (reader, json, mark);
  InlayEntry *entry;

  if (value.kind != INLAY_VALUE_UNSET)
    entry = inlay_entry_new_value (NULL, value);
  else if (*mark->text == '[')
    entry = read_list (reader, json, mark);
  else
    entry = read_map (reader, json, mark);
  entry->key = mark->key;
  entry->location = mark->location;
  return entry;
}

static InlayEntry *
read_tree (GBytes *bytes, GPtrArray *findings)
{
  g_autofree char *text = inlay_json_decode (bytes, findings);
  g_auto (InlayJson) json = { 0 };

  if (text == NULL || !inlay_json_read (&json, text, findings))
    return NULL;
  return read_entry (&(Reader){ .reporter.findings = findings, .level = AT_ROOT }, json.root,
                     &g_array_index (json.marks, InlayJsonMark, 0));
}

/* Reports the top-level faults that do not stay in the document, because saving mends them. */
static gboolean
check_outline (const InlayReporter *reporter, const InlayEntry *tree)
{
  const InlayEntry *version = inlay_entry_get (tree, "inlay");
  const InlayEntry *nodes = inlay_entry_get (tree, "nodes");
  const InlayEntry *layout = inlay_entry_get (tree, "layout");
  const gboolean has_groups = inlay_entry_get_map (tree, "groups") != NULL;

  if (version == NULL && inlay_entry_get_map (tree, "nodes") == NULL && !has_groups) {
    inlay_report (reporter, INLAY_FINDING_NOT_A_DOCUMENT, tree,
                  _ ("This JSON is not an Inlay document, which is an object with the keys “inlay” "
                     "and “nodes”."));
    return FALSE;
  }
  if (version == NULL)
    inlay_report (reporter, INLAY_FINDING_MISSING_KEY, tree,
                  _ ("The format’s version is missing. Add \"inlay\": %d."), INLAY_FORMAT_VERSION);
  if (nodes == NULL && !has_groups)
    inlay_report (reporter, INLAY_FINDING_MISSING_KEY, tree,
                  _ ("The nodes are missing. Add \"nodes\": {}."));
  if (layout != NULL && layout->kind != INLAY_ENTRY_MAP)
    inlay_report (reporter, INLAY_FINDING_WRONG_LAYOUT, layout,
                  _ ("“layout” must be an object that gives nodes an [x, y]. It is ignored, and "
                     "saving would drop it."));
  return nodes == NULL || inlay_expect_group (reporter, nodes, INLAY_ENTRY_MAP);
}

static void
add_nodes (InlayDocument *document, const InlayEntry *tree)
{
  const InlayEntry *nodes = inlay_entry_get (tree, "nodes");
  const InlayEntry *layout = inlay_entry_get_map (tree, "layout");

  for (guint i = 0; nodes != NULL && i < nodes->n_children; i++) {
    InlayNodeState state = inlay_node_state_read (nodes->children[i], layout);

    inlay_document_swap_node (document, state.entry->key, &state);
  }
}

static InlayValue
drop_node_position (const InlayEntry *layout, const InlayEntry *entry, gconstpointer document)
{
  const InlayNode *node = inlay_document_find_node (document, entry->key);

  return node != NULL && node->state.has_position ? (InlayValue){ 0 } : entry->value;
}

/* Gives the document all of @tree that its nodes have not taken. */
static void
add_root (InlayDocument *document, const InlayEntry *tree)
{
  g_autoptr (InlayEntry) root =
      inlay_entry_rewrite (tree, INLAY_KEYS ("layout", "*"), drop_node_position, document);

  inlay_entry_assign (&root, INLAY_KEYS ("nodes"), (InlayValue){ 0 });
  if (inlay_entry_get_map (root, "layout") == NULL)
    inlay_entry_assign (&root, INLAY_KEYS ("layout"), (InlayValue){ 0 });
  if (inlay_entry_get (root, "inlay") == NULL)
    inlay_entry_assign (&root, INLAY_KEYS ("inlay"), inlay_value_number (INLAY_FORMAT_VERSION));
  inlay_document_swap_root (document, &root);
}

InlayDocument *
inlay_file_from_entries (const InlayRegistry *registry, const InlayEntry *tree, const char *path,
                         GPtrArray *findings)
{
  InlayDocument *document;

  if (!check_outline (&(InlayReporter){ .findings = findings }, tree))
    return NULL;

  document = inlay_document_new (registry);
  if (path != NULL)
    inlay_document_set_path (document, path);
  add_nodes (document, tree);
  add_root (document, tree);
  inlay_file_read_groups (document);
  return document;
}

InlayDocument *
inlay_file_parse (const InlayRegistry *registry, GBytes *text, const char *path,
                  GPtrArray *findings)
{
  g_autoptr (InlayEntry) tree = read_tree (text, findings);

  return tree != NULL ? inlay_file_from_entries (registry, tree, path, findings) : NULL;
}

GBytes *
inlay_file_read_text (const char *path, GError **error)
{
  g_autoptr (FILE) file = fopen (path, "re");
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  guint8 block[16384];

  while (file != NULL && !feof (file) && !ferror (file) && bytes->len <= INLAY_JSON_MAX_BYTES)
    g_byte_array_append (bytes, block, fread (block, 1, sizeof block, file));

  if (file == NULL || ferror (file)) {
    int code = errno;
    g_autofree char *name = g_filename_display_name (path);

    g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code), _ ("Cannot read “%s”: %s"),
                 name, g_strerror (code));
    return NULL;
  }
  return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
}

InlayDocument *
inlay_file_load (const InlayRegistry *registry, const char *path, GPtrArray *findings,
                 GError **error)
{
  g_autoptr (GBytes) text = inlay_file_read_text (path, error);

  return text != NULL ? inlay_file_parse (registry, text, path, findings) : NULL;
}

InlayEntry *
inlay_file_read_entries (const char *path, GPtrArray *findings, GError **error)
{
  /* A pipe that a document names would be waited on for ever. */
  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR)) {
    g_autofree char *name = g_filename_display_name (path);

    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _ ("Cannot read “%s”: %s"), name,
                 _ ("It is not an ordinary file"));
    return NULL;
  }

  g_autoptr (GBytes) text = inlay_file_read_text (path, error);

  return text != NULL ? read_tree (text, findings) : NULL;
}

static InlayEntry *
read_linked_file (const char *path, GPtrArray *findings, GError **error)
{
  g_autoptr (InlayEntry) tree = inlay_file_read_entries (path, findings, error);

  if (tree == NULL || !check_outline (&(InlayReporter){ .findings = findings }, tree))
    return NULL;
  return g_steal_pointer (&tree);
}

void
inlay_file_read_groups (InlayDocument *document)
{
  if (inlay_entry_get_map (document->root, "groups") == NULL)
    return;

  document->read_file = read_linked_file;
  inlay_document_set_groups (document, inlay_groups_read (document));
  inlay_document_announce (document, INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_VALUES);
}

gboolean
inlay_file_groups_are_stale (const InlayDocument *document)
{
  return document->groups != NULL && inlay_groups_are_stale (document->groups);
}
