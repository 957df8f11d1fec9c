#include "core/format/materialx/sketch.h"

#include <math.h>

#define MAX_ALLOCATIONS 3000000

const MxValue mx_none = { .kind = MX_NONE };

static const char *const component_names[] = { "x", "y", "z", "w" };

void
mx_sketch_init (MxSketch *self, const InlayRegistry *registry, MxSource *source)
{
  *self = (MxSketch){ .registry = registry, .source = source };
  self->nodes = g_ptr_array_new_with_free_func (g_free);
  self->memory = g_ptr_array_new_with_free_func (g_free);
  self->shared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

void
mx_sketch_clear (MxSketch *self)
{
  g_hash_table_unref (self->shared);
  g_ptr_array_unref (self->memory);
  g_ptr_array_unref (self->nodes);
}

gboolean
mx_sketch_is_full (const MxSketch *self)
{
  return self->memory->len > MAX_ALLOCATIONS;
}

static gpointer
keep (MxSketch *self, gconstpointer data, gsize size)
{
  gpointer kept = g_memdup2 (data, size);

  g_ptr_array_add (self->memory, kept);
  return kept;
}

static MxFields
keep_fields (MxSketch *self, MxFields fields)
{
  return (MxFields){ keep (self, fields.at, fields.length * sizeof (MxField)), fields.length };
}

const MxValue *
mx_keep (MxSketch *self, MxValue value)
{
  return keep (self, &value, sizeof value);
}

const MxValue *
mx_number (MxSketch *self, double number)
{
  return mx_keep (self, (MxValue){ MX_CONSTANT, 1, .numbers = { number, number, number } });
}

const MxValue *
mx_text (MxSketch *self, const char *text)
{
  return mx_keep (self, (MxValue){ MX_TEXT, .text = g_intern_string (text) });
}

const MxValue *
mx_annotate (MxSketch *self, const MxValue *value, MxFields fields)
{
  MxValue copy = *value;

  copy.fields = keep_fields (self, fields);
  return mx_keep (self, copy);
}

const MxValue *
mx_record (MxSketch *self, MxFields fields)
{
  return mx_annotate (self, &(MxValue){ .kind = MX_RECORD }, fields);
}

static const MxValue *
with_alpha (MxSketch *self, const MxValue *rgb, const MxValue *alpha)
{
  const MxValue *first = mx_convert (self, rgb, 3);

  return mx_annotate (self, &(MxValue){ .kind = MX_RECORD, .width = 4 },
                      MX_FIELDS ({ "rgb", first }, { "w", mx_convert (self, alpha, 1) }));
}

const MxValue *
mx_fields_get (MxFields fields, const char *name)
{
  for (guint i = fields.length; i-- > 0;)
    if (g_strcmp0 (fields.at[i].name, name) == 0)
      return fields.at[i].value;
  return &mx_none;
}

gboolean
mx_is_number (const MxValue *value, double number)
{
  gboolean equal = value->kind == MX_CONSTANT;

  for (guint i = 0; equal && i < value->width; i++)
    equal = value->numbers[i] == number;
  return equal;
}

gboolean
mx_is_node (const MxValue *value, const char *type)
{
  return value->kind == MX_LINK && g_str_equal (value->node->type->name, type);
}

gboolean
mx_same (const MxValue *a, const MxValue *b)
{
  gboolean same = a->kind == b->kind && a->text == b->text && a->node == b->node &&
                  a->output == b->output && a->fields.length == b->fields.length;

  for (guint i = 0; same && i < MIN (3, MAX (a->width, b->width)); i++)
    same = a->numbers[i] == b->numbers[i];
  for (guint i = 0; same && a != b && a->kind == MX_RECORD && i < a->fields.length; i++)
    same = mx_same (a->fields.at[i].value, b->fields.at[i].value);
  return same;
}

static const MxValue *
with_width (MxSketch *self, const MxValue *value, guint width)
{
  MxValue copy = *value;

  copy.width = width;
  return value->width == width ? value : mx_keep (self, copy);
}

static const MxValue *
link_to (MxSketch *self, MxNode *node, guint output)
{
  static const guint widths[INLAY_N_DATA_TYPES] = { 1, 2, 3, 3, 1 };
  const InlayNodeType *type = node->type;
  MxValue link = { MX_LINK, .node = node, .output = output };

  if (type->n_outputs == 0)
    return mx_keep (self, link);

  link.width = widths[type->outputs[output].type];
  for (guint i = 0; i < type->n_inputs; i++)
    if (type->outputs[output].type == INLAY_DATA_NUMERIC &&
        type->inputs[i].type == INLAY_DATA_NUMERIC)
      link.width = MAX (link.width, mx_fields_get (node->inputs, type->inputs[i].name)->width);
  return mx_keep (self, link);
}

static const MxValue *
call (MxSketch *self, const char *type, MxFields inputs)
{
  return mx_node (self, inlay_registry_find (self->registry, type), inputs);
}

const MxValue *
mx_binary (MxSketch *self, const char *type, const MxValue *a, const MxValue *b)
{
  return call (self, type, MX_FIELDS ({ "a", a }, { "b", b }));
}

const MxValue *
mx_component (MxSketch *self, const MxValue *value, guint index)
{
  if (value->width == 1)
    return value;
  if (index >= value->width)
    return mx_number (self, index == 3);
  if (value->width == 4)
    return index == 3 ? mx_fields_get (value->fields, "w")
                      : mx_component (self, mx_fields_get (value->fields, "rgb"), index);
  if (value->kind == MX_CONSTANT)
    return mx_number (self, value->numbers[index]);
  if (mx_is_node (value, "combine"))
    return mx_fields_get (value->node->inputs, component_names[index]);
  if (mx_is_node (value, "image"))
    return mx_member (self, value, (const char *[]){ "r", "g", "b" }[index]);
  value = call (self, "separate", MX_FIELDS ({ "vector", with_width (self, value, 3) }));
  return link_to (self, value->node, index);
}

const MxValue *
mx_member (MxSketch *self, const MxValue *value, const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (component_names); i++)
    if (g_str_equal (name, component_names[i]))
      return mx_component (self, value, i);
  if (value->width != 4 && g_str_equal (name, "rgb"))
    return mx_convert (self, value, 3);
  if (value->kind != MX_LINK || mx_fields_get (value->fields, name) != &mx_none)
    return mx_fields_get (value->fields, name);

  const int output = inlay_node_type_find_output (value->node->type, name);

  return output >= 0 ? link_to (self, value->node, (guint) output)
                     : mx_fields_get (value->node->inputs, name);
}

const MxValue *
mx_vector (MxSketch *self, const MxValue *const *parts, guint width)
{
  MxValue constant = { .kind = MX_CONSTANT, .width = width };
  gboolean known = TRUE;
  MxField inputs[3];

  if (width == 4)
    return with_alpha (self, mx_vector (self, parts, 3), parts[3]);
  for (guint i = 0; i < 3; i++) {
    inputs[i].name = component_names[i];
    inputs[i].value = i < width ? mx_component (self, parts[i], 0) : mx_number (self, 0);
    constant.numbers[i] = inputs[i].value->numbers[0];
    known &= inputs[i].value->kind == MX_CONSTANT;
  }
  if (width == 1)
    return inputs[0].value;
  return known ? mx_keep (self, constant)
               : with_width (self, call (self, "combine", (MxFields){ inputs, 3 }), width);
}

const MxValue *
mx_convert (MxSketch *self, const MxValue *value, guint width)
{
  if (value->width == 0 || width == 0 || value->width == width)
    return value;
  if (width == 1)
    return mx_component (self, value, 0);
  if (width == 4)
    return with_alpha (self, value, mx_component (self, value, 3));
  if (value->width == 4)
    return mx_convert (self, mx_fields_get (value->fields, "rgb"), width);
  if (value->width == 2 && !mx_is_node (value, "coordinates")) {
    const MxValue *x = mx_component (self, value, 0);

    return mx_vector (self, (const MxValue *[]){ x, mx_component (self, value, 1), &mx_none }, 3);
  }
  return with_width (self, value, width);
}

/* Returns NAN for a node that is not folded. */
static double
fold_numbers (const char *type, double a, double b)
{
  static const char *const types[] = { "add",     "subtract", "multiply", "divide",
                                       "minimum", "maximum",  "power" };
  const double results[] = { a + b,       a - b,       a * b,     b != 0 ? a / b : 0,
                             fmin (a, b), fmax (a, b), pow (a, b) };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_str_equal (type, types[i]))
      return results[i];
  return NAN;
}

static const MxValue *
fold_binary (MxSketch *self, const char *type, const MxValue *a, const MxValue *b)
{
  const gboolean adds = g_str_equal (type, "add");
  const gboolean multiplies = g_str_equal (type, "multiply");
  MxValue folded = { .kind = MX_CONSTANT, .width = MAX (a->width, b->width) };

  if (a->kind == MX_CONSTANT && b->kind == MX_CONSTANT) {
    for (guint i = 0; i < 3; i++)
      folded.numbers[i] = fold_numbers (type, a->numbers[i], b->numbers[i]);
    if (inlay_numbers_fit (folded.numbers, 3))
      return mx_keep (self, folded);
  }
  if (multiplies && (mx_is_number (a, 0) || mx_is_number (b, 0)))
    return mx_convert (self, mx_number (self, 0), folded.width);
  if ((adds && mx_is_number (a, 0)) || (multiplies && mx_is_number (a, 1)))
    return mx_convert (self, b, folded.width);
  if (((adds || g_str_equal (type, "subtract")) && mx_is_number (b, 0)) ||
      ((multiplies || g_str_equal (type, "divide") || g_str_equal (type, "power")) &&
       mx_is_number (b, 1)))
    return mx_convert (self, a, folded.width);
  return NULL;
}

static const MxValue *
fold_mix (MxSketch *self, const MxValue *a, const MxValue *b, const MxValue *t)
{
  if (mx_is_number (t, 0) || mx_is_number (t, 1) || mx_same (a, b))
    return mx_convert (self, mx_is_number (t, 1) ? b : a, MAX (a->width, b->width));
  if (a->kind != MX_CONSTANT || b->kind != MX_CONSTANT || t->kind != MX_CONSTANT)
    return NULL;
  return mx_binary (self, "add", a,
                    mx_binary (self, "multiply", mx_binary (self, "subtract", b, a), t));
}

/* Returns NULL if it does not fold. */
static const MxValue *
fold (MxSketch *self, const InlayNodeType *type, MxFields inputs)
{
  const MxValue *a = mx_fields_get (inputs, "a");
  const MxValue *b = mx_fields_get (inputs, "b");

  if (type->family != INLAY_FAMILY_MATHS || a->width == 0 || b->width == 0)
    return NULL;
  if (g_str_equal (type->name, "mix"))
    return fold_mix (self, a, b, mx_fields_get (inputs, "t"));
  if (g_str_equal (type->name, "dot") && a->kind == MX_CONSTANT && b->kind == MX_CONSTANT)
    return mx_number (self, a->numbers[0] * b->numbers[0] + a->numbers[1] * b->numbers[1] +
                                a->numbers[2] * b->numbers[2]);
  return fold_binary (self, type->name, a, b);
}

/* Whatever a file has connected, the document's links must be of the right types. */
static const MxValue *
suit_input (MxSketch *self, const InlayInput *input, const MxValue *value)
{
  if (input->type > INLAY_DATA_BOOLEAN) {
    const gboolean suits = value->kind == MX_LINK
                               ? value->node->type->n_outputs > 0 &&
                                     value->node->type->outputs[value->output].type == input->type
                               : value->kind == MX_TEXT && !inlay_input_takes_links (input);

    return suits || (input->type == INLAY_DATA_TRANSPARENCY && value->width == 1) ? value
                                                                                  : &mx_none;
  }
  if (value->width == 0)
    return input->flags & INLAY_INPUT_SLOT ? &mx_none : mx_number (self, 0);
  if (input->type == INLAY_DATA_FLOAT || input->type == INLAY_DATA_BOOLEAN)
    return mx_convert (self, value, 1);
  if (input->type == INLAY_DATA_NUMERIC || value->width == 1)
    return value;
  return mx_convert (self, value, input->type == INLAY_DATA_VECTOR2 ? 2 : 3);
}

/* A node of four numbers is two: one for the first three, and one for the last. */
static const MxValue *
split_node (MxSketch *self, const InlayNodeType *type, MxFields inputs)
{
  const MxValue *halves[2];
  MxField fields[MX_MAX_FIELDS];

  for (guint half = 0; half < 2; half++) {
    for (guint i = 0; i < inputs.length; i++) {
      fields[i] = inputs.at[i];
      if (fields[i].value->width == 4)
        fields[i].value = mx_fields_get (fields[i].value->fields, half == 0 ? "rgb" : "w");
    }
    halves[half] = mx_node (self, type, (MxFields){ fields, inputs.length });
  }
  return with_alpha (self, halves[0], halves[1]);
}

/* Nodes that nobody would edit are shared. Returns NULL for the others. */
static char *
make_sharing_key (const InlayNodeType *type, MxFields inputs)
{
  if (type->n_inputs == 0)
    return g_strdup (type->name);
  if (!g_str_equal (type->name, "separate") && !g_str_equal (type->name, "bend_normal"))
    return NULL;

  const MxValue *input = mx_fields_get (inputs, type->inputs[0].name);

  return input->kind == MX_CONSTANT
             ? NULL
             : g_strdup_printf ("%s %p %u %p", type->name, (void *) input->node, input->output,
                                (void *) input->text);
}

static MxNode *
add_node (MxSketch *self, const InlayNodeType *type, MxFields inputs)
{
  g_autofree char *key = make_sharing_key (type, inputs);
  MxNode *node = key != NULL ? g_hash_table_lookup (self->shared, key) : NULL;

  if (node != NULL)
    return node;

  node = g_new0 (MxNode, 1);
  node->type = type;
  node->inputs = keep_fields (self, inputs);
  node->element = self->element;
  node->stem = type->n_inputs > 0 ? self->stem : NULL;
  g_ptr_array_add (self->nodes, node);
  if (key != NULL)
    g_hash_table_insert (self->shared, g_steal_pointer (&key), node);
  return node;
}

const MxValue *
mx_node (MxSketch *self, const InlayNodeType *type, MxFields inputs)
{
  MxField fields[MX_MAX_FIELDS];
  const MxFields suited = { fields, inputs.length };
  gboolean splits = FALSE;

  for (guint i = 0; i < inputs.length; i++) {
    const char *name = inputs.at[i].name;
    const int index = name != NULL ? inlay_node_type_find_input (type, name) : (int) i;

    g_assert (index >= 0);
    fields[i].name = type->inputs[index].name;
    fields[i].value = suit_input (self, &type->inputs[index], inputs.at[i].value);
    splits |= fields[i].value->width == 4;
  }
  if (splits)
    return split_node (self, type, suited);

  const MxValue *folded = fold (self, type, suited);

  return folded != NULL ? folded : link_to (self, add_node (self, type, suited), 0);
}

const MxValue *
mx_amend (MxSketch *self, const MxValue *value, MxFields inputs)
{
  const InlayNodeType *type = value->node->type;
  MxField fields[MX_MAX_FIELDS];
  guint length = 0;

  for (guint i = 0; i < type->n_inputs; i++) {
    const char *name = type->inputs[i].name;
    const MxValue *input = mx_fields_get (inputs, name);

    if (input->kind == MX_NONE)
      input = mx_fields_get (value->node->inputs, name);
    if (input->kind != MX_NONE)
      fields[length++] = (MxField){ name, input };
  }

  MxNode *node = mx_node (self, type, (MxFields){ fields, length })->node;

  node->element = value->node->element;
  node->stem = value->node->stem;
  node->is_result = value->node->is_result;
  return link_to (self, node, 0);
}
