#include "core/format/materialx/network.h"

#include <math.h>

#include "core/output/json-build.h"

struct MxNetwork {
  const char *name;
  /* Each after those that it reads. */
  GPtrArray *expressions;
  GHashTable *known;
  /* Of its inputs and outputs. */
  GHashTable *names;
  GHashTable *file_names;
  GPtrArray *outputs;
  const char *stem;
};

static const struct {
  const char *name;
  guint size;
} types[] = {
  [MX_FLOAT] = { "float", 1 },     [MX_VECTOR2] = { "vector2", 2 },
  [MX_VECTOR3] = { "vector3", 3 }, [MX_COLOR3] = { "color3", 3 },
  [MX_VECTOR4] = { "vector4", 4 }, [MX_COLOR4] = { "color4", 4 },
  [MX_INTEGER] = { "integer", 1 }, [MX_BOOLEAN] = { "boolean", 1 },
  [MX_STRING] = { "string", 0 },   [MX_FILENAME] = { "filename", 0 },
};

guint
mx_type_get_size (MxType type)
{
  return types[type].size;
}

GHashTable *
mx_names_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

/* Each name keeps the last number that was put after it. */
const char *
mx_names_take (GHashTable *names, const char *wanted)
{
  g_autofree char *ascii = g_str_to_ascii (wanted, "C");
  char *name = g_strconcat (g_ascii_isdigit (*ascii) || *ascii == '\0' ? "n" : "", ascii, NULL);

  g_strcanon (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');

  guint *count = g_hash_table_lookup (names, name);
  g_autofree char *stem = g_strdup (name);

  while (g_hash_table_contains (names, name)) {
    g_free (name);
    name = g_strdup_printf ("%s_%u", stem, ++*count + 1);
  }
  g_hash_table_insert (names, name, g_new0 (guint, 1));
  return name;
}

static guint
hash_expression (gconstpointer key)
{
  const MxExpression *self = key;
  const guint8 *bytes = (const guint8 *) &self->is;
  guint hash = 0;

  for (gsize i = 0; i < sizeof self->is; i++)
    hash = hash * 31 + bytes[i];
  return hash;
}

static gboolean
equal_expressions (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, G_SIZEOF_MEMBER (MxExpression, is)) == 0;
}

MxNetwork *
mx_network_new (const char *name, GHashTable *file_names)
{
  MxNetwork *self = g_new0 (MxNetwork, 1);

  self->name = name;
  self->file_names = file_names;
  self->expressions = g_ptr_array_new_with_free_func (g_free);
  self->known = g_hash_table_new (hash_expression, equal_expressions);
  self->names = mx_names_new ();
  self->outputs = g_ptr_array_new ();
  return self;
}

void
mx_network_free (MxNetwork *self)
{
  g_ptr_array_unref (self->outputs);
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->known);
  g_ptr_array_unref (self->expressions);
  g_free (self);
}

void
mx_network_set_stem (MxNetwork *self, const char *stem)
{
  self->stem = stem;
}

static MxExpression *
intern (MxNetwork *self, const MxExpression *wanted)
{
  MxExpression *expression = g_hash_table_lookup (self->known, wanted);

  if (expression == NULL) {
    expression = g_memdup2 (wanted, sizeof *wanted);
    expression->stem = wanted->is.ports[0].value != NULL ? self->stem : NULL;
    g_ptr_array_add (self->expressions, expression);
    g_hash_table_add (self->known, expression);
  }
  return expression;
}

MxExpression *
mx_literal (MxNetwork *self, MxType type, float x, float y, float z)
{
  const guint size = types[type].size;

  return intern (self,
                 &(MxExpression){ .is = { .type = type,
                                          .numbers = { x, size > 1 ? y : x, size > 2 ? z : x } } });
}

MxExpression *
mx_scalar (MxNetwork *self, MxType type, float number)
{
  return mx_literal (self, type, number, number, number);
}

MxExpression *
mx_string (MxNetwork *self, MxType type, const char *text, const char *color_space)
{
  return intern (self, &(MxExpression){ .is = { .type = type,
                                                .text = g_intern_string (text),
                                                .color_space = g_intern_string (color_space) } });
}

MxExpression *
mx_interface (MxNetwork *self, const char *name, MxType type, const double *numbers)
{
  MxExpression input = { .is = { .type = type, .text = g_intern_string (name) } };

  for (guint i = 0; i < 3; i++)
    input.is.numbers[i] = (float) numbers[i];
  return intern (self, &input);
}

MxExpression *
mx_network_add (MxNetwork *self, const char *category, MxType type,
                const MxPort ports[MX_MAX_PORTS])
{
  MxExpression node = { .is = { .category = g_intern_string (category), .type = type } };

  for (guint i = 0, n = 0; i < MX_MAX_PORTS; i++)
    if (ports[i].value != NULL)
      node.is.ports[n++] = (MxPort){ g_intern_string (ports[i].name), ports[i].value };
  return intern (self, &node);
}

static gboolean
is_interface (const MxExpression *value)
{
  return value->is.text != NULL && types[value->is.type].size > 0;
}

gboolean
mx_is_literal (const MxExpression *value)
{
  return value->is.category == NULL && !is_interface (value);
}

gboolean
mx_equals (const MxExpression *value, float number)
{
  const float *numbers = value->is.numbers;

  return mx_is_literal (value) && numbers[0] == number && numbers[1] == number &&
         numbers[2] == number;
}

static gboolean
is_node (const MxExpression *value, const char *category)
{
  return g_strcmp0 (value->is.category, category) == 0;
}

MxExpression *
mx_cast (MxNetwork *self, MxExpression *value, MxType type)
{
  const float *numbers = value->is.numbers;

  if (is_node (value, "convert") && value->is.type != type)
    value = value->is.ports[0].value;
  if (value->is.type == type)
    return value;
  if (mx_is_literal (value))
    return mx_literal (self, type, numbers[0], numbers[1], numbers[2]);
  return mx_emit (self, "convert", type, { "in", value });
}

MxExpression *
mx_extract (MxNetwork *self, MxExpression *value, guint index)
{
  if (is_node (value, "convert"))
    value = value->is.ports[0].value;
  if (value->is.type == MX_FLOAT)
    return value;
  if (mx_is_literal (value))
    return mx_scalar (self, MX_FLOAT, value->is.numbers[index]);
  if (is_node (value, "combine2") || is_node (value, "combine3"))
    return value->is.ports[index].value;
  return mx_emit (self, "extract", MX_FLOAT, { "in", value },
                  { "index", mx_scalar (self, MX_INTEGER, (float) index) });
}

MxExpression *
mx_combine (MxNetwork *self, MxType type, MxExpression *const *parts)
{
  const guint size = types[type].size;
  MxExpression *whole = is_node (parts[0], "extract") ? parts[0]->is.ports[0].value : NULL;
  gboolean is_whole = whole != NULL;
  gboolean is_uniform = TRUE;
  gboolean is_literal = TRUE;

  for (guint i = 0; i < size; i++) {
    is_whole = is_whole && is_node (parts[i], "extract") && parts[i]->is.ports[0].value == whole &&
               mx_equals (parts[i]->is.ports[1].value, (float) i);
    is_uniform &= parts[i] == parts[0];
    is_literal &= mx_is_literal (parts[i]);
  }
  if (is_whole || is_uniform)
    return mx_cast (self, is_whole ? whole : parts[0], type);
  if (is_literal)
    return mx_literal (self, type, parts[0]->is.numbers[0], parts[1]->is.numbers[0],
                       parts[size - 1]->is.numbers[0]);
  return mx_emit (self, size == 2 ? "combine2" : "combine3", type, { "in1", parts[0] },
                  { "in2", parts[1] }, { "in3", size == 3 ? parts[2] : NULL });
}

/* MaterialX refuses what is denormal, or rounds up to infinity. */
static void
write_number (GString *text, float number)
{
  inlay_append_float (text, fabsf (number) < 1e-37f ? 0 : CLAMP (number, -1e38f, 1e38f));
}

static void
write_value (GString *text, const MxExpression *value)
{
  const guint size = types[value->is.type].size;
  g_autofree char *escaped = size == 0 ? g_markup_escape_text (value->is.text, -1) : NULL;

  g_string_append (text, " value=\"");
  if (size == 0)
    g_string_append (text, escaped);
  else if (value->is.type == MX_BOOLEAN)
    g_string_append (text, value->is.numbers[0] != 0 ? "true" : "false");
  for (guint i = 0; value->is.type != MX_BOOLEAN && i < MIN (size, 3); i++) {
    g_string_append (text, i > 0 ? ", " : "");
    write_number (text, value->is.numbers[i]);
  }
  g_string_append_c (text, '"');
  if (value->is.color_space != NULL)
    g_string_append_printf (text, " colorspace=\"%s\"", value->is.color_space);
}

static void
open_element (GString *text, int depth, const char *tag, const char *name,
              const MxExpression *value)
{
  g_string_append_printf (text, "%*s<%s name=\"%s\" type=\"%s\"", 2 * depth, "", tag, name,
                          types[value->is.type].name);
}

void
mx_network_write_input (MxNetwork *self, GString *text, const char *stem, const char *name,
                        MxExpression *value)
{
  open_element (text, 2, "input", name, value);
  /* An output must come from a node. */
  if (is_interface (value))
    value = mx_emit (self, "dot", value->is.type, { "in", value });

  if (mx_is_literal (value)) {
    write_value (text, value);
  } else {
    if (value->output == NULL) {
      g_autofree char *wanted = g_strjoin ("_", "out", stem, name, NULL);

      value->output = mx_names_take (self->names, wanted);
      value->is_used = TRUE;
      g_ptr_array_add (self->outputs, value);
    }
    g_string_append_printf (text, " nodegraph=\"%s\" output=\"%s\"", self->name, value->output);
  }
  g_string_append (text, " />\n");
}

static void
write_node (MxNetwork *self, GString *text, MxExpression *node)
{
  const MxPort *ports = node->is.ports;
  g_autofree char *wanted = node->stem == NULL || node->is_result
                                ? g_strdup (node->is_result ? node->stem : node->is.category)
                                : g_strjoin ("_", node->stem, node->is.category, NULL);

  do
    node->name = mx_names_take (self->file_names, wanted);
  while (g_hash_table_contains (self->names, node->name));
  open_element (text, 2, node->is.category, node->name, node);
  g_string_append (text, ports[0].value != NULL ? ">\n" : " />\n");
  for (guint i = 0; i < MX_MAX_PORTS && ports[i].value != NULL; i++) {
    const MxExpression *value = ports[i].value;

    open_element (text, 3, "input", ports[i].name, value);
    if (mx_is_literal (value))
      write_value (text, value);
    else
      g_string_append_printf (text, " %s=\"%s\"",
                              is_interface (value) ? "interfacename" : "nodename", value->name);
    g_string_append (text, " />\n");
  }
  if (ports[0].value != NULL)
    g_string_append_printf (text, "    </%s>\n", node->is.category);
}

static void
mark_used (const MxNetwork *self)
{
  for (guint i = self->expressions->len; i-- > 0;) {
    const MxExpression *node = self->expressions->pdata[i];

    for (guint j = 0; node->is_used && j < MX_MAX_PORTS && node->is.ports[j].value != NULL; j++)
      node->is.ports[j].value->is_used = TRUE;
  }
}

void
mx_network_write (MxNetwork *self, GString *text, GHashTable *inputs)
{
  if (self->outputs->len == 0)
    return;

  mark_used (self);
  g_string_append_printf (text, "  <nodegraph name=\"%s\">\n", self->name);
  for (guint i = 0; i < self->expressions->len; i++) {
    MxExpression *input = self->expressions->pdata[i];

    if (input->is_used && is_interface (input)) {
      input->name = mx_names_take (self->names, input->is.text);
      g_hash_table_add (inputs, (gpointer) input->is.text);
      open_element (text, 2, "input", input->name, input);
      write_value (text, input);
      g_string_append (text, " />\n");
    }
  }
  for (guint i = 0; i < self->expressions->len; i++) {
    MxExpression *node = self->expressions->pdata[i];

    if (node->is_used && node->is.category != NULL)
      write_node (self, text, node);
  }
  for (guint i = 0; i < self->outputs->len; i++) {
    const MxExpression *node = self->outputs->pdata[i];

    open_element (text, 2, "output", node->output, node);
    g_string_append_printf (text, " nodename=\"%s\" />\n", node->name);
  }
  g_string_append (text, "  </nodegraph>\n");
}
