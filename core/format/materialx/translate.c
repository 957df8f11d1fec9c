#include "core/format/materialx/translate.h"

#include <glib/gi18n-lib.h>

#include "core/compile/fold.h"

/* It bounds the C stack. */
#define MAX_DEPTH 6000

typedef enum {
  /* The operand has the node's type. */
  WHOLE,
  /* That, or it is one float. */
  EITHER,
  SCALAR,
} Width;

typedef struct {
  const char *category;
  const char *ports[4];
  Width widths[4];
  /* Whether MaterialX has it for colours as well as for vectors. */
  gboolean takes_colors;
} Shape;

/* What one channel is, as a node. */
typedef struct {
  const Shape *shape;
  InlayIr operands[4];
} Form;

/* clang-format off */
#define BINARY(category) { category, { "in1", "in2" }, { WHOLE, EITHER }, TRUE }
#define UNARY(category, takes_colors) { category, { "in" }, { WHOLE }, takes_colors }
#define CHOICE(category) { category, { "value1", "value2", "in1", "in2" }, { SCALAR, SCALAR }, TRUE }

/* By the operation that each stands for; a comparison, for a SELECT of it. */
static const Shape shapes[] = {
  [INLAY_OP_ADD] = BINARY ("add"),
  [INLAY_OP_SUBTRACT] = BINARY ("subtract"),
  [INLAY_OP_MULTIPLY] = BINARY ("multiply"),
  [INLAY_OP_MAD] = { "mix", { "bg", "fg", "mix" }, { WHOLE, WHOLE, EITHER }, TRUE },
  [INLAY_OP_DIVIDE] = BINARY ("divide"),
  [INLAY_OP_MIN] = BINARY ("min"),
  [INLAY_OP_MAX] = BINARY ("max"),
  [INLAY_OP_ABS] = UNARY ("absval", TRUE),
  [INLAY_OP_FLOOR] = UNARY ("floor", TRUE),
  [INLAY_OP_SQRT] = UNARY ("sqrt", FALSE),
  [INLAY_OP_SIN] = UNARY ("sin", FALSE),
  [INLAY_OP_COS] = UNARY ("cos", FALSE),
  [INLAY_OP_ATAN2] = { "atan2", { "iny", "inx" }, { WHOLE, WHOLE }, FALSE },
  [INLAY_OP_EXP2] = BINARY ("power"),
  [INLAY_OP_LOG2] = UNARY ("ln", FALSE),
  [INLAY_OP_LESS] = CHOICE ("ifgreater"),
  [INLAY_OP_LESS_EQUAL] = CHOICE ("ifgreatereq"),
  [INLAY_OP_EQUAL] = CHOICE ("ifequal"),
};
static const Shape fraction_shape = UNARY ("fract", TRUE);
static const Shape smoothstep_shape = UNARY ("smoothstep", TRUE);
static const Shape clamp_shape = { "clamp", { "in", "low", "high" }, { WHOLE, SCALAR, SCALAR }, TRUE };
/* clang-format on */

#define IS(shape, name) ((shape) == &shapes[INLAY_OP_##name])

typedef struct {
  MxType type;
  InlayIr channels[3];
} Key;

static guint
hash_key (gconstpointer data)
{
  const Key *key = data;

  return ((key->channels[0] * 31 + key->channels[1]) * 31 + key->channels[2]) * 4 + key->type;
}

static gboolean
equal_keys (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Key)) == 0;
}

void
mx_translator_init (MxTranslator *self, MxPlainCode *code, MxNetwork *network, GPtrArray *losses)
{
  *self = (MxTranslator){ .code = code, .network = network, .losses = losses };
  self->names = g_hash_table_new (NULL, NULL);
  self->translated = g_hash_table_new_full (hash_key, equal_keys, g_free, NULL);
}

void
mx_translator_clear (MxTranslator *self)
{
  g_clear_error (&self->error);
  g_hash_table_unref (self->translated);
  g_hash_table_unref (self->names);
}

static Key
make_key (MxType type, const InlayIr *channels)
{
  Key key = { .type = type };

  memcpy (key.channels, channels, mx_type_get_size (type) * sizeof *channels);
  return key;
}

static Form
describe_choice (InlayBuilder *b, InlayIr condition, InlayIr then, InlayIr otherwise)
{
  const InlayInstruction test = *inlay_builder_get (b, condition);
  const InlayIr *x = test.operands;

  switch (test.op) {
  case INLAY_OP_NOT:
    return describe_choice (b, x[0], otherwise, then);
  case INLAY_OP_AND:
    return describe_choice (b, x[0], inlay_ir_emit (b, SELECT, x[1], then, otherwise), otherwise);
  case INLAY_OP_OR:
    return describe_choice (b, x[0], then, inlay_ir_emit (b, SELECT, x[1], then, otherwise));
  default:
    return (Form){ &shapes[test.op], { x[1], x[0], then, otherwise } };
  }
}

static gboolean
match_clamp (const InlayBuilder *b, InlayIr value, Form *form)
{
  const InlayInstruction *least = inlay_builder_get (b, value);

  if (least->op != INLAY_OP_MIN)
    return FALSE;

  const InlayInstruction *most = inlay_builder_get (b, least->operands[0]);

  *form = (Form){ &clamp_shape, { most->operands[0], most->operands[1], least->operands[1] } };
  /* Only constants are sure to be in order. */
  return most->op == INLAY_OP_MAX &&
         inlay_builder_get (b, form->operands[1])->op == INLAY_OP_CONSTANT &&
         inlay_builder_get (b, form->operands[2])->op == INLAY_OP_CONSTANT;
}

/* t · t · (3 - 2 t), where t is clamped. */
static gboolean
match_smoothstep (InlayBuilder *b, InlayInstruction product, Form *form)
{
  for (guint i = 0; product.op == INLAY_OP_MULTIPLY && i < 2; i++) {
    const InlayInstruction square = *inlay_builder_get (b, product.operands[i]);
    const InlayIr t = square.operands[0];

    if (square.op == INLAY_OP_MULTIPLY && square.operands[1] == t && match_clamp (b, t, form) &&
        t == inlay_ir_clamp (b, form->operands[0], 0, 1) &&
        product.operands[1 - i] ==
            inlay_ir_mad (b, t, inlay_ir_constant (b, -2), inlay_ir_constant (b, 3))) {
      form->shape = &smoothstep_shape;
      return TRUE;
    }
  }
  return FALSE;
}

/* Its shape is NULL if it is no arithmetic. */
static Form
describe (InlayBuilder *b, InlayIr value)
{
  const InlayInstruction instruction = *inlay_builder_get (b, value);
  const InlayIr *x = instruction.operands;
  Form form = { 0 };

  if (inlay_builder_is_known (b, value, NULL) || !inlay_op_is_arithmetic (instruction.op))
    return form;
  if (match_clamp (b, value, &form) || match_smoothstep (b, instruction, &form))
    return form;
  if (mx_match_mix (b, value, form.operands)) {
    form.shape = &shapes[INLAY_OP_MAD];
    return form;
  }
  if (instruction.op == INLAY_OP_MAD)
    return (Form){ &shapes[INLAY_OP_ADD], { inlay_ir_multiply (b, x[0], x[1]), x[2] } };
  if (instruction.op == INLAY_OP_SELECT)
    return describe_choice (b, x[0], x[1], x[2]);
  if (instruction.op == INLAY_OP_EXP2)
    return (Form){ &shapes[INLAY_OP_EXP2], { inlay_ir_constant (b, 2), x[0] } };
  if (instruction.op == INLAY_OP_SUBTRACT && inlay_builder_get (b, x[1])->op == INLAY_OP_FLOOR &&
      inlay_builder_get (b, x[1])->operands[0] == x[0])
    return (Form){ &fraction_shape, { x[0] } };
  return (Form){ &shapes[instruction.op], { x[0], x[1] } };
}

static guint
likeness (const InlayBuilder *b, InlayIr x, InlayIr y)
{
  const gboolean known = inlay_builder_is_known (b, x, NULL);

  if (x == y)
    return 3;
  if (known || inlay_builder_is_known (b, y, NULL))
    return known && inlay_builder_is_known (b, y, NULL) ? 2 : 0;
  return inlay_builder_get (b, x)->op == inlay_builder_get (b, y)->op;
}

/* The builder orders what commutes by age, which need not be the same in each channel. */
static void
align (const InlayBuilder *b, const InlayIr *model, InlayIr *pair)
{
  const InlayIr first = pair[0];

  if (likeness (b, model[0], pair[1]) + likeness (b, model[1], first) >
      likeness (b, model[0], first) + likeness (b, model[1], pair[1])) {
    pair[0] = pair[1];
    pair[1] = first;
  }
}

static gboolean
is_uniform (const InlayBuilder *b, const InlayIr *channels, guint size)
{
  gboolean uniform = TRUE;
  float first;
  float other;

  for (guint i = 1; i < size; i++)
    uniform &= channels[i] == channels[0] ||
               (inlay_builder_is_known (b, channels[0], &first) &&
                inlay_builder_is_known (b, channels[i], &other) && first == other);
  return uniform;
}

/* The shape that all of @key's channels have, and their operands; or NULL. */
static const Shape *
gather (InlayBuilder *b, const Key *key, InlayIr operands[4][3])
{
  const guint size = mx_type_get_size (key->type);
  const Form first = describe (b, key->channels[0]);
  const Shape *shape = first.shape;
  const gboolean commutes = IS (shape, ADD) || IS (shape, MULTIPLY);

  for (guint i = 0; shape != NULL && i < size; i++) {
    Form form = describe (b, key->channels[i]);

    if (form.shape != shape)
      return NULL;
    if (commutes)
      align (b, first.operands, form.operands);
    for (guint j = 0; j < 4; j++)
      operands[j][i] = form.operands[j];
  }
  for (guint j = 0; shape != NULL && j < 4; j++)
    if (shape->widths[j] == SCALAR && !is_uniform (b, operands[j], size))
      return NULL;

  /* Only the second may be a float, and a value reads best there. */
  if (commutes && (size > 1 ? is_uniform (b, operands[0], size)
                            : inlay_builder_is_known (b, operands[0][0], NULL))) {
    InlayIr second[3];

    memcpy (second, operands[0], size * sizeof (InlayIr));
    memcpy (operands[0], operands[1], size * sizeof (InlayIr));
    memcpy (operands[1], second, size * sizeof (InlayIr));
  }
  return shape;
}

/* What the node comes to, given that some of its operands are literals; or NULL. */
static MxExpression *
simplify (MxNetwork *network, const Shape *shape, MxType type, MxExpression *const *x)
{
  const gboolean is_binary = shape->widths[1] == EITHER && !IS (shape, EXP2);
  const gboolean is_sum = IS (shape, ADD) || IS (shape, SUBTRACT);
  float folded[3];

  if (is_binary && mx_is_literal (x[0]) && mx_is_literal (x[1])) {
    for (guint i = 0; i < 3; i++)
      folded[i] = inlay_op_fold ((InlayOp) (shape - shapes),
                                 (float[3]){ x[0]->is.numbers[i], x[1]->is.numbers[i] });
    return mx_literal (network, type, folded[0], folded[1], folded[2]);
  }
  if ((IS (shape, MULTIPLY) && (mx_equals (x[0], 0) || mx_equals (x[1], 1))) ||
      (is_sum && mx_equals (x[1], 0)) || (IS (shape, MAD) && (mx_equals (x[2], 0) || x[0] == x[1])))
    return x[0];
  if ((IS (shape, MULTIPLY) && (mx_equals (x[1], 0) || mx_equals (x[0], 1))) ||
      (IS (shape, ADD) && mx_equals (x[0], 0)) || (IS (shape, MAD) && mx_equals (x[2], 1)))
    return x[1];
  if (shape == &clamp_shape && x[2]->is.numbers[0] > 1e37f)
    return mx_emit (network, "max", type, { "in1", x[0] }, { "in2", x[1] });
  return shape->ports[3] != NULL && x[2] == x[3] ? x[2] : NULL;
}

static MxExpression *
translate_shape (MxTranslator *self, const Shape *shape, MxType type, InlayIr operands[4][3])
{
  MxNetwork *network = self->network;
  MxExpression *values[4] = { 0 };
  MxPort ports[MX_MAX_PORTS] = { 0 };

  if (type == MX_COLOR3 && !shape->takes_colors)
    type = MX_VECTOR3;
  for (guint i = 0; i < 4 && shape->ports[i] != NULL; i++) {
    const gboolean is_scalar =
        shape->widths[i] != WHOLE &&
        is_uniform (self->code->builder, operands[i], mx_type_get_size (type));

    values[i] = mx_translate (self, is_scalar ? MX_FLOAT : type, operands[i]);
    ports[i] = (MxPort){ shape->ports[i], values[i] };
  }

  MxExpression *node = simplify (network, shape, type, values);

  if (node != NULL)
    return node;
  node = mx_network_add (network, shape->category, type, ports);
  if (IS (shape, LOG2))
    node = mx_emit (network, "multiply", type, { "in1", node },
                    { "in2", mx_scalar (network, MX_FLOAT, (float) (1 / G_LN2)) });
  return node;
}

/* Whether @value is a sum of three products, and if so their factors. */
static gboolean
match_dot (const InlayBuilder *b, InlayIr value, InlayIr pairs[3][2])
{
  InlayIr mixed[3];

  for (guint i = 3; i-- > 0;) {
    const InlayInstruction *sum = inlay_builder_get (b, value);

    if (sum->op != (i > 0 ? INLAY_OP_MAD : INLAY_OP_MULTIPLY) || mx_match_mix (b, value, mixed))
      return FALSE;
    memcpy (pairs[i], sum->operands, sizeof pairs[i]);
    align (b, pairs[2], pairs[i]);
    value = sum->operands[2];
  }
  return TRUE;
}

static MxExpression *
translate_dot (MxTranslator *self, InlayIr pairs[3][2])
{
  MxExpression *sides[2];

  for (guint i = 0; i < 2; i++)
    sides[i] =
        mx_translate (self, MX_VECTOR3, (InlayIr[]){ pairs[0][i], pairs[1][i], pairs[2][i] });
  if (mx_equals (sides[0], 0) || mx_equals (sides[1], 0))
    return mx_scalar (self->network, MX_FLOAT, 0);
  return mx_emit (self->network, "dotproduct", MX_FLOAT, { "in1", sides[0] }, { "in2", sides[1] });
}

/* Whether @key's channels are best worked out one by one: they are all one, or each is there
 * already. */
static gboolean
has_parts (const MxTranslator *self, const Key *key)
{
  const guint size = mx_type_get_size (key->type);
  gboolean found = TRUE;

  for (guint i = 0; i < size; i++) {
    const Key part = make_key (MX_FLOAT, &key->channels[i]);

    found &= g_hash_table_contains (self->translated, &part);
  }
  return size > 1 && (found || is_uniform (self->code->builder, key->channels, size));
}

static MxExpression *
translate_anew (MxTranslator *self, const Key *key)
{
  InlayBuilder *b = self->code->builder;
  const guint size = mx_type_get_size (key->type);
  MxExpression *parts[3];
  InlayIr operands[4][3];
  InlayIr pairs[3][2];
  float number;

  if (size == 1 && inlay_builder_is_known (b, key->channels[0], &number))
    return mx_scalar (self->network, MX_FLOAT, number);

  /* A projection's u and v read best as two dot products. */
  const gboolean is_dot = size < 3 && match_dot (b, key->channels[0], pairs);
  const Shape *shape = is_dot || has_parts (self, key) ? NULL : gather (b, key, operands);

  if (is_dot && size == 1)
    return translate_dot (self, pairs);
  if (shape != NULL)
    return translate_shape (self, shape, key->type, operands);
  if (size == 1)
    return mx_translate_source (self, key->channels[0]);
  for (guint i = 0; i < size; i++)
    parts[i] = mx_translate (self, MX_FLOAT, &key->channels[i]);
  return mx_combine (self->network, key->type, parts);
}

static void
remember (MxTranslator *self, Key key, MxExpression *value)
{
  if (!g_hash_table_contains (self->translated, &key))
    g_hash_table_insert (self->translated, g_memdup2 (&key, sizeof key), value);
}

/* A colour may have been worked out as a vector, or the reverse, and a float as part of either. */
static void
remember_all (MxTranslator *self, Key key, MxExpression *value)
{
  const guint size = mx_type_get_size (key.type);

  remember (self, key, value);
  for (guint i = 0; size > 1 && i < size; i++)
    remember (self, make_key (MX_FLOAT, &key.channels[i]), mx_extract (self->network, value, i));
  if (size == 3) {
    key.type = key.type == MX_COLOR3 ? MX_VECTOR3 : MX_COLOR3;
    remember (self, key, mx_cast (self->network, value, key.type));
  }
}

MxExpression *
mx_translate (MxTranslator *self, MxType type, const InlayIr *channels)
{
  const Key key = make_key (type, channels);
  MxExpression *value = g_hash_table_lookup (self->translated, &key);
  const char *own_name = g_hash_table_lookup (self->names, GUINT_TO_POINTER (channels[0]));
  const char *outer_name = self->name;

  if (self->depth == MAX_DEPTH && self->error == NULL)
    g_set_error (&self->error, INLAY_INTERCHANGE_ERROR, INLAY_INTERCHANGE_ERROR_UNFIT,
                 _ ("The material is too deep for MaterialX: a chain may have %d nodes"),
                 MAX_DEPTH);
  if (value != NULL || self->error != NULL)
    return value != NULL ? value : mx_scalar (self->network, type, 0);

  self->name = own_name != NULL ? own_name : outer_name;
  self->depth++;
  mx_network_set_stem (self->network, self->name);
  value = translate_anew (self, &key);
  value->is_result |= own_name != NULL && value->stem == own_name;
  value = mx_cast (self->network, value, type);
  remember_all (self, key, value);
  mx_network_set_stem (self->network, outer_name);
  self->depth--;
  self->name = outer_name;
  return value;
}
