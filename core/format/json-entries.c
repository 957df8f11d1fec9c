#include "core/format/json-entries.h"

#include <glib/gi18n-lib.h>

#include "core/format/json-text.h"
#include "core/graph/schema.h"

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

/* @key is NULL in a list. */
static Level
get_level (Level outer, const char *key)
{
  if (key == NULL && outer != AT_PORTS)
    return ELSEWHERE;

  switch (outer) {
  case AT_ROOT:
    return g_str_equal (key, "nodes")    ? AT_NODES
           : g_str_equal (key, "groups") ? AT_GROUPS
                                         : ELSEWHERE;
  case AT_GROUPS:
    return AT_GROUP;
  case AT_GROUP:
    if (g_str_equal (key, "nodes"))
      return AT_NODES;
    return g_str_equal (key, "inputs") || g_str_equal (key, "outputs") ? AT_PORTS : ELSEWHERE;
  case AT_PORTS:
    return AT_PORT;
  case AT_PORT:
    return g_str_equal (key, "default") || g_str_equal (key, "value") ? AT_INPUT : ELSEWHERE;
  case AT_NODES:
    return AT_NODE;
  case AT_NODE:
    return g_str_equal (key, "inputs") ? AT_INPUTS : ELSEWHERE;
  case AT_INPUTS:
    return AT_INPUT;
  case AT_INPUT:
  case ELSEWHERE:
    break;
  }
  return ELSEWHERE;
}

static inline Reader
descend (const Reader *outer, const char *key)
{
  const Level level = get_level (outer->level, key);
  const gboolean in_group = outer->in_group || level == AT_GROUP;

  return (Reader){ .nodes = outer->nodes,
                   .reporter = { outer->reporter.findings,
                                 level == AT_NODE && !in_group ? key : outer->reporter.node,
                                 level == AT_INPUT && !in_group ? key : outer->reporter.input },
                   .level = level,
                   .in_group = in_group };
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
  /* The extent counts repeated keys too, so that read_map() gets to report them. */
  const guint n_members = mark->extent - 1;
  struct json_object_iterator next = json_object_iter_begin (json);
  const char *texts[2];

  if (n_members < 1 || n_members > G_N_ELEMENTS (texts) ||
      n_members != (guint) json_object_object_length (json))
    return (InlayValue){ 0 };
  for (guint i = 0; i < n_members; i++, json_object_iter_next (&next)) {
    if (*mark[1 + i].text != '"')
      return (InlayValue){ 0 };
    texts[i] = json_object_get_string (json_object_iter_peek_value (&next));
  }

  if (n_members == 1 && g_str_equal (mark[1].key, "from"))
    return split_link (reader, texts[0]);
  if (n_members == 1 && g_str_equal (mark[1].key, "parameter"))
    return inlay_value_parameter (texts[0]);
  if (n_members == 1 && g_str_equal (mark[1].key, "input"))
    return inlay_value_group_input (texts[0]);
  for (guint i = 0; n_members == 2 && i < 2; i++)
    if (g_str_equal (mark[1 + i].key, "from") && g_str_equal (mark[2 - i].key, "output"))
      return inlay_value_link (texts[i], texts[1 - i]);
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

InlayEntry *
inlay_json_read_entries (GBytes *bytes, GPtrArray *findings)
{
  g_autofree char *text = inlay_json_decode (bytes, findings);
  g_auto (InlayJson) json = { 0 };

  if (text == NULL || !inlay_json_read (&json, text, findings))
    return NULL;
  return read_entry (&(Reader){ .reporter.findings = findings, .level = AT_ROOT }, json.root,
                     &g_array_index (json.marks, InlayJsonMark, 0));
}
