/* Formulas are Inlay's own text, so a mistake in one is an assertion. */
#include "core/format/materialx/formula.h"

#define MAX_VARIABLES 96

typedef struct {
  MxRequest request;
  const char *at;
  MxField variables[MAX_VARIABLES];
  gboolean is_read[MAX_VARIABLES];
  guint n_variables;
} Reader;

const MxEntry *
mx_library_find (const char *category, const char *type)
{
  static GHashTable *entries;
  g_autofree char *typed = g_strjoin (":", category, type, NULL);

  if (g_once_init_enter (&entries)) {
    const MxEntry *tables[] = { mx_library_maths, mx_library_patterns, mx_library_shaders };
    GHashTable *table = g_hash_table_new (g_str_hash, g_str_equal);

    for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
      for (const MxEntry *entry = tables[i]; entry->name != NULL; entry++)
        g_hash_table_insert (table, (gpointer) entry->name, (gpointer) entry);
    g_once_init_leave (&entries, table);
  }

  const MxEntry *entry = g_hash_table_lookup (entries, typed);

  return entry != NULL ? entry : g_hash_table_lookup (entries, category);
}

static gboolean
take (Reader *self, const char *symbol)
{
  const char *start = self->at + strspn (self->at, " ");

  if (strncmp (start, symbol, strlen (symbol)) != 0)
    return FALSE;
  self->at = start + strlen (symbol);
  return TRUE;
}

static void
expect (Reader *self, const char *symbol)
{
  if (!take (self, symbol))
    g_error ("Expected %s before: %s", symbol, self->at);
}

/* Interned. */
static const char *
read_name (Reader *self)
{
  char name[64];
  gsize length = 0;

  self->at += strspn (self->at, " ");
  while (g_ascii_isalnum (*self->at) || *self->at == '_')
    name[length++] = *self->at++;
  name[length] = '\0';
  return g_intern_string (name);
}

/* Reads a name only if @symbol follows it; else returns NULL. */
static const char *
read_label (Reader *self, const char *symbol)
{
  const char *start = self->at;
  const char *name = read_name (self);

  if (*name != '\0' && take (self, symbol) && *self->at != '=')
    return name;
  self->at = start;
  return NULL;
}

static void
define (Reader *self, const char *name, const MxValue *value)
{
  g_assert (self->n_variables < MAX_VARIABLES);
  self->variables[self->n_variables++] = (MxField){ name, value };
}

static const MxValue *
look_up (Reader *self, const char *name)
{
  for (guint i = self->n_variables; i-- > 0;) {
    if (self->variables[i].name == name) {
      self->is_read[i] = TRUE;
      return self->variables[i].value;
    }
  }
  if (g_str_equal (name, "none"))
    return &mx_none;
  if (g_str_equal (name, "width"))
    return mx_number (self->request.sketch, self->request.width);
  if (g_str_equal (name, "is_color"))
    return mx_number (self->request.sketch, self->request.is_color);
  for (const MxEntry *entry = mx_library_globals; entry->name != NULL; entry++)
    if (g_str_equal (name, entry->name))
      return mx_entry_call (entry, self->request, (MxFields){ 0 });
  g_error ("Unknown name %s before: %s", name, self->at);
}

static const MxValue *read_expression (Reader *self);

static const MxValue *
read_call (Reader *self, const char *name, gboolean is_entry)
{
  MxSketch *sketch = self->request.sketch;
  MxField fields[MX_MAX_FIELDS];
  MxFields arguments = { fields, 0 };

  while (!take (self, ")")) {
    fields[arguments.length].name = read_label (self, ":");
    fields[arguments.length++].value = read_expression (self);
    take (self, ",");
  }
  if (is_entry)
    return mx_entry_call (mx_library_find (name, NULL), self->request, arguments);

  const MxFunction function = mx_function_find (name);

  return function != NULL
             ? function (sketch, arguments)
             : mx_node (sketch, inlay_registry_find (sketch->registry, name), arguments);
}

static const MxValue *
read_vector (Reader *self)
{
  const MxValue *parts[4];
  guint width = 0;

  do
    parts[width++] = read_expression (self);
  while (width < 4 && take (self, ","));
  expect (self, "]");
  return mx_vector (self->request.sketch, parts, width);
}

static const MxValue *
read_atom (Reader *self)
{
  MxSketch *sketch = self->request.sketch;
  const MxValue *value;

  if (take (self, "["))
    return read_vector (self);
  if (take (self, "(")) {
    value = read_expression (self);
    expect (self, ")");
    return value;
  }
  if (take (self, "'")) {
    value = mx_text (sketch, read_name (self));
    expect (self, "'");
    return value;
  }
  if (g_ascii_isdigit (self->at[strspn (self->at, " ")]))
    return mx_number (sketch, g_ascii_strtod (self->at, (char **) &self->at));

  const gboolean is_entry = take (self, "$");
  const char *name = read_name (self);

  return take (self, "(") ? read_call (self, name, is_entry) : look_up (self, name);
}

static const MxValue *
read_factor (Reader *self)
{
  MxSketch *sketch = self->request.sketch;

  if (take (self, "-"))
    return mx_binary (sketch, "subtract", mx_number (sketch, 0), read_factor (self));

  const MxValue *value = read_atom (self);

  while (take (self, "."))
    value = mx_member (sketch, value, read_name (self));
  return value;
}

static const MxValue *
read_product (Reader *self)
{
  const MxValue *value = read_factor (self);

  while (take (self, "*") || take (self, "/")) {
    const char *type = self->at[-1] == '*' ? "multiply" : "divide";

    value = mx_binary (self->request.sketch, type, value, read_factor (self));
  }
  return value;
}

static const MxValue *
read_sum (Reader *self)
{
  const MxValue *value = read_product (self);

  while (take (self, "+") || take (self, "-")) {
    const char *type = self->at[-1] == '+' ? "add" : "subtract";

    value = mx_binary (self->request.sketch, type, value, read_product (self));
  }
  return value;
}

static const MxValue *
choose (MxSketch *sketch, const MxValue *a, const char *test, const MxValue *b, const MxValue *then,
        const MxValue *otherwise)
{
  if (mx_same (then, otherwise))
    return then;
  if (a->width == 0 || b->width == 0)
    return mx_same (a, b) ? then : otherwise;
  if (a->kind == MX_CONSTANT && b->kind == MX_CONSTANT) {
    const gboolean holds = a->numbers[0] == b->numbers[0] ? g_str_has_suffix (test, "equal")
                                                          : a->numbers[0] > b->numbers[0] &&
                                                                g_str_has_prefix (test, "greater");

    return holds ? then : otherwise;
  }
  return mx_node (sketch, inlay_registry_find (sketch->registry, "choose"),
                  MX_FIELDS ({ "a", a }, { "b", b }, { "test", mx_text (sketch, test) },
                             { "then", then }, { "otherwise", otherwise }));
}

static const MxValue *
read_expression (Reader *self)
{
  MxSketch *sketch = self->request.sketch;
  const MxValue *a = read_sum (self);
  const char *test = take (self, ">=")   ? "greater_or_equal"
                     : take (self, ">")  ? "greater"
                     : take (self, "==") ? "equal"
                                         : NULL;
  const MxValue *b = test != NULL ? read_sum (self) : NULL;

  if (!take (self, "?"))
    return a;

  const MxValue *then = read_expression (self);

  expect (self, ":");

  const MxValue *otherwise = read_expression (self);

  return test != NULL ? choose (sketch, a, test, b, then, otherwise)
                      : choose (sketch, a, "equal", mx_number (sketch, 0), otherwise, then);
}

static void
bind_inputs (Reader *self, const MxEntry *entry, MxFields arguments)
{
  self->at = entry->inputs;
  for (guint i = 0; *self->at != '\0'; i++) {
    take (self, "!");

    const char *name = read_label (self, "=");
    const gboolean by_position = i < arguments.length && arguments.at[i].name == NULL;
    const MxValue *value = by_position ? arguments.at[i].value : mx_fields_get (arguments, name);

    if (value->kind == MX_NONE)
      value = read_factor (self);
    else
      self->at += strcspn (self->at, " ");
    define (self, name, value);
  }
}

static const MxValue *
read_entry (Reader *self, const MxEntry *entry, MxFields arguments)
{
  const char *name;

  bind_inputs (self, entry, arguments);
  self->at = entry->formula;
  while ((name = read_label (self, "=")) != NULL) {
    define (self, name, read_expression (self));
    expect (self, ";");
  }

  const MxValue *result = read_expression (self);

  g_assert_cmpstr (self->at, ==, "");
  return result;
}

const MxValue *
mx_entry_call (const MxEntry *entry, MxRequest request, MxFields arguments)
{
  return read_entry (&(Reader){ .request = request }, entry, arguments);
}

/* A literal may carry notes, such as that it is whole, which no default has. */
static gboolean
is_default (const MxValue *value, const MxValue *usual)
{
  MxValue bare = *value;

  if (bare.kind == MX_CONSTANT)
    bare.fields.length = 0;
  return mx_same (&bare, usual);
}

/* @self has read the entry, whose inputs are its first variables. */
static MxInputFate
judge_input (Reader *self, const MxEntry *entry, MxField input)
{
  self->at = entry->inputs;
  for (guint i = 0; *self->at != '\0'; i++) {
    const gboolean is_approximated = take (self, "!");

    if (g_str_equal (read_label (self, "="), input.name)) {
      const gboolean is_kept = (self->is_read[i] && !is_approximated) ||
                               input.value->kind == MX_NONE ||
                               is_default (input.value, read_factor (self));

      return is_kept ? MX_INPUT_KEPT : MX_INPUT_LOST;
    }
    self->at += strcspn (self->at, " ");
  }
  return MX_INPUT_UNKNOWN;
}

const MxValue *
mx_entry_call_judging (const MxEntry *entry, MxRequest request, MxFields arguments,
                       MxInputFate *fates)
{
  Reader reader = { .request = request };
  const MxValue *result = read_entry (&reader, entry, arguments);

  for (guint i = 0; i < arguments.length; i++)
    fates[i] = judge_input (&reader, entry, arguments.at[i]);
  return result;
}

const MxValue *
mx_library_call (MxSketch *sketch, const char *name, MxFields arguments)
{
  return mx_entry_call (mx_library_find (name, NULL), (MxRequest){ .sketch = sketch }, arguments);
}
