#include "core/format/materialx/evaluate.h"

#include <glib/gi18n-lib.h>

#include "core/format/materialx/literals.h"
#include "core/output/outputs.h"

/* Of a chain of connections. It bounds the C stack. */
#define MAX_DEPTH 2000
#define MAX_INHERITANCE 16
#define MAX_STEM_LENGTH 100

typedef struct Scope Scope;

/* One use of a graph. */
struct Scope {
  /* NULL for the top level. */
  const xmlNode *graph;
  /* Of a graph that implements a nodedef; either may be NULL. */
  const xmlNode *definition;
  const xmlNode *instance;
  /* Where the instance, or the graph itself, stands. */
  Scope *outer;
  /* The instance's name in the document, or NULL. */
  const char *stem;
  /* From an element to its MxValue, which is NULL while it is being evaluated. */
  GHashTable *values;
};

struct MxEvaluator {
  MxSketch *sketch;
  MxSource *source;
  /* From a graph that is used directly, or NULL, to its Scope. */
  GHashTable *scopes;
  GHashTable *parameter_names;
  guint depth;
  gboolean gave_up;
};

static void
scope_free (gpointer data)
{
  Scope *self = data;

  g_hash_table_unref (self->values);
  g_free (self);
}

MxEvaluator *
mx_evaluator_new (MxSketch *sketch)
{
  MxEvaluator *self = g_new0 (MxEvaluator, 1);

  self->sketch = sketch;
  self->source = sketch->source;
  self->scopes = g_hash_table_new_full (NULL, NULL, NULL, scope_free);
  self->parameter_names = g_hash_table_new (NULL, NULL);
  return self;
}

void
mx_evaluator_free (MxEvaluator *self)
{
  g_hash_table_unref (self->parameter_names);
  g_hash_table_unref (self->scopes);
  g_free (self);
}

static Scope *
get_scope (MxEvaluator *self, const xmlNode *graph)
{
  Scope *scope = g_hash_table_lookup (self->scopes, graph);

  if (scope != NULL)
    return scope;

  scope = g_new0 (Scope, 1);
  scope->graph = graph;
  scope->values = g_hash_table_new (NULL, NULL);
  g_hash_table_insert (self->scopes, (gpointer) graph, scope);
  if (graph != NULL) {
    scope->definition = mx_source_find (self->source, NULL, mx_attribute (graph, "nodedef"));
    scope->outer = get_scope (self, mx_is (graph->parent, "nodegraph") ? graph->parent : NULL);
  }
  return scope;
}

/* The input or output @name of @definition, or of one that it inherits from. */
static const xmlNode *
find_declaration (const MxEvaluator *self, const xmlNode *definition, const char *name)
{
  const xmlNode *found = NULL;

  for (guint i = 0; found == NULL && definition != NULL && i < MAX_INHERITANCE; i++) {
    found = mx_source_find (self->source, definition, name);
    definition = mx_source_find (self->source, NULL, mx_attribute (definition, "inherit"));
  }
  return found;
}

static const MxValue *evaluate (MxEvaluator *self, Scope *scope, const xmlNode *element);

static const MxValue *
report_dangling (MxEvaluator *self, const xmlNode *port, const char *name)
{
  mx_source_report (self->source, port, INLAY_FINDING_DANGLING_LINK,
                    _ ("“%s” is connected to “%s”, which does not exist."), mx_name (port), name);
  return &mx_none;
}

static const MxValue *
report_unknown_output (MxEvaluator *self, const xmlNode *port, const xmlNode *from)
{
  const char *name = mx_attribute (port, "output");

  mx_source_report (self->source, port, INLAY_FINDING_UNKNOWN_OUTPUT,
                    _ ("“%s” has no output “%s”."), mx_name (from), name != NULL ? name : "out");
  return &mx_none;
}

/* Hues, scales and the like that a graph offers its users stay in the user's hands. */
static const MxValue *
make_parameter (MxEvaluator *self, const xmlNode *input, const MxValue *value)
{
  const char *type = mx_attribute (input, "type");
  g_autofree char *stem = inlay_make_safe_name (mx_name (input));
  MxValue parameter = *value;

  if (value->kind != MX_CONSTANT ||
      !g_strv_contains ((const char *[]){ "float", "color3", "vector3", NULL },
                        type != NULL ? type : ""))
    return value;

  parameter.kind = MX_PARAMETER;
  parameter.text = g_intern_string (stem);
  if (!g_hash_table_add (self->parameter_names, (gpointer) parameter.text)) {
    g_autofree char *name =
        g_strdup_printf ("%s_%u", stem, g_hash_table_size (self->parameter_names) + 1);

    parameter.text = g_intern_string (name);
    g_hash_table_add (self->parameter_names, (gpointer) parameter.text);
  }

  const InlayDataType data_type = value->width == 1                 ? INLAY_DATA_FLOAT
                                  : g_strcmp0 (type, "color3") == 0 ? INLAY_DATA_COLOR
                                                                    : INLAY_DATA_VECTOR;

  return mx_annotate (self->sketch, &parameter,
                      MX_FIELDS ({ "type", mx_number (self->sketch, data_type) }));
}

static const MxValue *
read_interface (MxEvaluator *self, Scope *scope, const xmlNode *port, const char *name)
{
  const xmlNode *given =
      scope->instance != NULL ? mx_source_find (self->source, scope->instance, name) : NULL;
  const MxValue *value = given != NULL ? evaluate (self, scope->outer, given) : &mx_none;
  const xmlNode *declared = find_declaration (self, scope->definition, name);

  if (value->kind != MX_NONE)
    return value;
  if (declared == NULL)
    declared = mx_source_find (self->source, scope->graph, name);
  if (declared == NULL)
    return report_dangling (self, port, name);
  /* A graph's own inputs are connected to what stands beside it. */
  return evaluate (
      self, scope->graph != NULL && scope->instance == NULL ? scope->outer : get_scope (self, NULL),
      declared);
}

static const MxValue *
read_graph_output (MxEvaluator *self, const xmlNode *graph, const xmlNode *port)
{
  const char *name = mx_attribute (port, "output");
  const xmlNode *output = mx_source_find (self->source, graph, name);

  if (name == NULL) {
    MX_FOR_CHILDREN (child, graph)
      if (output == NULL && mx_is (child, "output"))
        output = child;
  }
  return output != NULL ? evaluate (self, get_scope (self, graph), output)
                        : report_unknown_output (self, port, graph);
}

static const MxValue *
read_node_output (MxEvaluator *self, Scope *scope, const xmlNode *node, const xmlNode *port)
{
  const MxValue *value = evaluate (self, scope, node);
  const char *name = mx_attribute (port, "output");

  if (g_strcmp0 (mx_attribute (node, "type"), "multioutput") != 0 || value->kind != MX_RECORD ||
      value->fields.length == 0)
    return value;
  for (guint i = 0; i < value->fields.length; i++)
    if (name == NULL || g_strcmp0 (name, value->fields.at[i].name) == 0)
      return value->fields.at[i].value;
  return report_unknown_output (self, port, node);
}

/* Returns NULL if @port is not connected. */
static const MxValue *
follow (MxEvaluator *self, Scope *scope, const xmlNode *port)
{
  const char *interface = mx_attribute (port, "interfacename");
  const char *name = mx_attribute (port, "nodegraph");

  if (interface != NULL)
    return read_interface (self, scope, port, interface);
  if (name == NULL)
    name = mx_attribute (port, "nodename");
  /* Alone, it names an output at the top level. */
  if (name == NULL)
    name = mx_attribute (port, "output");
  if (name == NULL)
    return NULL;

  const xmlNode *from = mx_source_find (self->source, scope->graph, name);

  if (from == NULL) {
    scope = get_scope (self, NULL);
    from = mx_source_find (self->source, NULL, name);
  }
  if (from == NULL)
    return report_dangling (self, port, name);
  return mx_is (from, "nodegraph") ? read_graph_output (self, from, port)
                                   : read_node_output (self, scope, from, port);
}

static const MxValue *
read_geometry (MxEvaluator *self, const xmlNode *port, const char *property)
{
  static const char *const nodes[][2] = { { "UV", "texcoord" }, { "P", "position" },
                                          { "N", "normal" },    { "T", "tangent" },
                                          { "B", "bitangent" }, { "V", "viewdirection" } };

  for (guint i = 0; i < G_N_ELEMENTS (nodes); i++)
    if (g_str_has_prefix (property, nodes[i][0]))
      return mx_library_call (self->sketch, nodes[i][1], (MxFields){ 0 });
  mx_source_report (self->source, port, INLAY_FINDING_NOT_IMPORTED,
                    _ ("Inlay has no geometric property “%s”, so “%s” is left unset."), property,
                    mx_name (port));
  return &mx_none;
}

static const MxValue *
check_type (MxEvaluator *self, const xmlNode *port, const MxValue *value)
{
  const char *type = mx_attribute (port, "type");
  const guint width = mx_type_get_width (type);

  /* An EDF is a colour here, and a number stands for any. */
  if (type == NULL || value->kind == MX_NONE || value->width == width || g_str_equal (type, "EDF"))
    return value;
  if (value->width == 1 && width > 1)
    return mx_convert (self->sketch, value, width);
  mx_source_report (self->source, port, INLAY_FINDING_WRONG_TYPE,
                    _ ("“%s” is of type %s, but what is connected to it is not."), mx_name (port),
                    type);
  return &mx_none;
}

static const MxValue *
evaluate_port (MxEvaluator *self, Scope *scope, const xmlNode *port)
{
  const MxValue *value = follow (self, scope, port);
  const char *channels = mx_attribute (port, "channels");
  const char *property = mx_attribute (port, "defaultgeomprop");

  if (value != NULL && value->kind != MX_NONE && channels != NULL)
    value =
        mx_library_call (self->sketch, "swizzle",
                         MX_FIELDS ({ NULL, value }, { NULL, mx_text (self->sketch, channels) }));
  if (value != NULL && value->kind != MX_NONE)
    return check_type (self, port, value);
  if (property != NULL)
    return read_geometry (self, port, property);

  value = mx_read_literal (self->sketch, port, "value");
  return mx_is (port->parent, "nodegraph") || mx_is (port->parent, "materialx")
             ? make_parameter (self, port, value)
             : value;
}

static const char *
make_stem (const Scope *scope, const xmlNode *node)
{
  const gboolean is_nested = scope->stem != NULL && strlen (scope->stem) < MAX_STEM_LENGTH;
  g_autofree char *stem = is_nested ? g_strjoin ("_", scope->stem, mx_name (node), NULL) : NULL;

  return g_intern_string (is_nested ? stem : mx_name (node));
}

/* The node that gives an element's value takes its name. */
static void
name_result (const xmlNode *element, const MxValue *value)
{
  while (value->kind == MX_RECORD && value->fields.length > 0)
    value = value->fields.at[0].value;
  if (value->kind == MX_LINK && value->node->element == element)
    value->node->is_result = TRUE;
}

static void
report_fate (const MxEvaluator *self, const xmlNode *input, MxInputFate fate)
{
  if (fate == MX_INPUT_UNKNOWN)
    mx_source_report (self->source, input, INLAY_FINDING_NOT_IMPORTED,
                      _ ("Inlay knows no input “%s” of %s, so it is ignored."), mx_name (input),
                      mx_category (input->parent));
  else if (fate == MX_INPUT_LOST)
    mx_source_report (
        self->source, input, INLAY_FINDING_NOT_IMPORTED,
        _ ("Inlay has nothing like the %s of %s, so “%s” is approximated without it."),
        mx_name (input), mx_category (input->parent), mx_name (input->parent));
}

/* Here a surface has one normal. A coat with none of its own is smooth over a bumpy base. */
static void
check_coat_normal (const MxEvaluator *self, const xmlNode *node, MxFields arguments)
{
  static const struct {
    const char *weight, *normal, *base_normal;
  } coats[] = {
    { "coat_weight", "geometry_coat_normal", "geometry_normal" },
    { "coat", "coat_normal", "normal" },
    { "clearcoat", "clearcoat_normal", "normal" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (coats); i++) {
    const MxValue *weight = mx_fields_get (arguments, coats[i].weight);

    /* UsdPreviewSurface has one normal too. */
    if (weight->kind != MX_NONE && !mx_is_number (weight, 0) &&
        !g_str_equal (mx_category (node), "UsdPreviewSurface") &&
        mx_fields_get (arguments, coats[i].normal)->kind == MX_NONE &&
        mx_fields_get (arguments, coats[i].base_normal)->kind != MX_NONE)
      mx_source_report (self->source, node, INLAY_FINDING_NOT_IMPORTED, "%s",
                        _ ("A coat follows the normal of its base, and not its own."));
  }
}

static const MxValue *
call_library (MxEvaluator *self, Scope *scope, const xmlNode *node, const MxEntry *entry)
{
  const char *type = mx_attribute (node, "type");
  const gboolean is_multiple = g_strcmp0 (type, "multioutput") == 0;
  /* The nodes with several outputs that read images read all four channels. */
  const MxRequest request = { self->sketch, is_multiple ? 4 : mx_type_get_width (type),
                              is_multiple || (type != NULL && g_str_has_prefix (type, "color")) };
  g_autoptr (GArray) arguments = g_array_new (FALSE, FALSE, sizeof (MxField));

  /* This finds repeated names. */
  mx_source_find (self->source, node, NULL);
  MX_FOR_CHILDREN (input, node) {
    if (!mx_is_input (input))
      continue;

    const MxField field = { mx_name (input), evaluate (self, scope, input) };

    g_array_append_val (arguments, field);
  }
  self->sketch->element = node;
  self->sketch->stem = make_stem (scope, node);

  const MxFields fields = { (MxField *) arguments->data, arguments->len };
  g_autofree MxInputFate *fates = g_new (MxInputFate, fields.length);
  const MxValue *value = mx_entry_call_judging (entry, request, fields, fates);
  guint n_reported = 0;

  MX_FOR_CHILDREN (input, node)
    if (mx_is_input (input))
      report_fate (self, input, fates[n_reported++]);
  check_coat_normal (self, node, fields);
  value = mx_convert (self->sketch, value, is_multiple ? 0 : request.width);
  name_result (node, value);
  return value;
}

static const MxValue *
call_graph (MxEvaluator *self, Scope scope)
{
  g_autoptr (GHashTable) values = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) outputs = g_array_new (FALSE, FALSE, sizeof (MxField));

  scope.values = values;
  MX_FOR_CHILDREN (input, scope.instance)
    if (mx_is_input (input) && find_declaration (self, scope.definition, mx_name (input)) == NULL)
      report_fate (self, input, MX_INPUT_UNKNOWN);
  MX_FOR_CHILDREN (child, scope.graph) {
    if (mx_is (child, "output")) {
      const MxField output = { mx_name (child), evaluate (self, &scope, child) };

      g_array_append_val (outputs, output);
    }
  }
  if (g_strcmp0 (mx_attribute (scope.instance, "type"), "multioutput") == 0)
    return mx_record (self->sketch, (MxFields){ (MxField *) outputs->data, outputs->len });
  return outputs->len > 0 ? g_array_index (outputs, MxField, 0).value : &mx_none;
}

static const MxValue *
find_default (MxEvaluator *self, Scope scope)
{
  const xmlNode *own = mx_source_find (self->source, scope.instance, "default");

  if (own != NULL)
    return evaluate (self, scope.outer, own);
  MX_FOR_CHILDREN (output, scope.definition) {
    const char *input = mx_attribute (output, "defaultinput");

    if (mx_is (output, "output"))
      return input != NULL ? read_interface (self, &scope, output, input)
                           : mx_read_literal (self->sketch, output, "default");
  }
  return &mx_none;
}

static const MxValue *
evaluate_node (MxEvaluator *self, Scope *scope, const xmlNode *node)
{
  const char *category = mx_category (node);
  const char *type = mx_attribute (node, "type");
  const MxEntry *entry = *category != '_' ? mx_library_find (category, type) : NULL;
  Scope inner = { .definition = mx_source_find_definition (self->source, node),
                  .instance = node,
                  .outer = scope,
                  .stem = make_stem (scope, node) };

  /* A file may carry a copy of a standard surface's graph, which would be far harder to edit. */
  if (inner.definition != NULL && (entry == NULL || mx_type_get_width (type) > 0))
    inner.graph = mx_source_find_graph (self->source, inner.definition);
  if (inner.graph != NULL)
    return call_graph (self, inner);

  const MxValue *value = entry != NULL ? call_library (self, scope, node, entry) : NULL;

  /* The general formulas make numbers, which will not do for a matrix or a volume. */
  if (value != NULL &&
      (value->width == 0 || mx_type_get_width (type) > 0 || g_strcmp0 (type, "EDF") == 0))
    return value;
  mx_source_report (self->source, node, INLAY_FINDING_UNSUPPORTED_NODE,
                    _ ("Inlay has no %s node of type %s, so “%s” gives its default value."),
                    category, type != NULL ? type : "?", mx_name (node));
  return find_default (self, inner);
}

static gboolean
is_within_limits (MxEvaluator *self, const xmlNode *element)
{
  if (self->gave_up)
    return FALSE;

  if (self->depth > 2 * MAX_DEPTH)
    mx_source_report (self->source, element, INLAY_FINDING_MATERIAL_TOO_LARGE,
                      _ ("The graph is too large here: a chain may have %d connections, and "
                         "definitions must not use themselves."),
                      MAX_DEPTH);
  else if (mx_sketch_is_full (self->sketch))
    mx_source_report (self->source, element, INLAY_FINDING_FILE_TOO_LARGE,
                      _ ("From here on the file has too many nodes, once its definitions are "
                         "expanded. Split it into several."));
  else
    return TRUE;
  self->gave_up = TRUE;
  return FALSE;
}

static const MxValue *
evaluate (MxEvaluator *self, Scope *scope, const xmlNode *element)
{
  const MxValue *value;

  if (g_hash_table_lookup_extended (scope->values, element, NULL, (gpointer *) &value)) {
    if (value == NULL)
      mx_source_report (self->source, element, INLAY_FINDING_CYCLE,
                        _ ("“%s” depends on itself. Break one of the connections."),
                        mx_name (element));
    return value != NULL ? value : &mx_none;
  }
  if (!is_within_limits (self, element))
    return &mx_none;

  g_hash_table_insert (scope->values, (gpointer) element, NULL);
  self->depth++;
  self->sketch->element = element;
  /* Even where nothing comes of it, a visit counts towards the sketch's limit. */
  value = mx_keep (self->sketch, *(mx_is_input (element) || mx_is (element, "output")
                                       ? evaluate_port (self, scope, element)
                                       : evaluate_node (self, scope, element)));
  self->depth--;
  g_hash_table_insert (scope->values, (gpointer) element, (gpointer) value);
  return value;
}

const MxValue *
mx_evaluate (MxEvaluator *self, const xmlNode *element)
{
  return evaluate (self,
                   get_scope (self, mx_is (element->parent, "nodegraph") ? element->parent : NULL),
                   element);
}
