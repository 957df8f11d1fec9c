#include "core/format/materialx/plain-code.h"

#include "core/compile/body.h"

typedef struct {
  MxPlainCode *code;
  const InlayBuilder *source;
  const InlayCompilation *compilation;
} Rewrite;

void
mx_plain_code_init (MxPlainCode *self, const InlayDocument *document, MxPictures *store)
{
  *self = (MxPlainCode){ .document = document, .store = store, .uv_size = { 1, 1 } };
  self->builder = inlay_builder_new ();
  self->parameters = g_array_new (FALSE, FALSE, sizeof (InlayParameter));
  self->parameter_places = g_hash_table_new (NULL, NULL);
  self->pictures = g_ptr_array_new ();
  self->renamed = g_array_new (FALSE, FALSE, sizeof (InlayIr));
  self->reads = g_byte_array_new ();
}

void
mx_plain_code_clear (MxPlainCode *self)
{
  g_byte_array_unref (self->reads);
  g_array_unref (self->renamed);
  g_ptr_array_unref (self->pictures);
  g_hash_table_unref (self->parameter_places);
  g_array_unref (self->parameters);
  inlay_builder_free (self->builder);
}

static InlayIr
renamed (const Rewrite *self, InlayIr value)
{
  return g_array_index (self->code->renamed, InlayIr, value);
}

static InlayInstruction
with_plain_operands (const Rewrite *self, InlayIr value)
{
  InlayInstruction instruction = *inlay_builder_get (self->source, value);

  for (guint i = 0; i < inlay_op_get_info (instruction.op)->n_operands; i++)
    instruction.operands[i] = renamed (self, instruction.operands[i]);
  return instruction;
}

/* A count or a seed shapes the graph, so it cannot be left open. */
static const char *
find_parameter_name (const InlayDocument *expanded, InlayOrigin origin)
{
  InlaySource source;

  if (origin.input == NULL || !inlay_input_takes_links (origin.input) ||
      (origin.input->flags & INLAY_INPUT_WHOLE))
    return NULL;

  inlay_document_resolve_input (
      expanded, origin.node,
      (guint) (origin.input - inlay_node_get_node_type (origin.node)->inputs), &source);
  return source.parameter;
}

static InlayIr
rewrite_parameter (const Rewrite *self, InlayIr value)
{
  MxPlainCode *code = self->code;
  const InlayOrigin origin = inlay_parameter_get_origin (inlay_builder_get (self->source, value));
  const char *name = find_parameter_name (self->compilation->document, origin);
  InlayParameter parameter;
  InlaySource source;
  float number;

  inlay_builder_is_known (self->source, value, &number);
  if (name == NULL || !inlay_document_find_parameter (code->document, name, &parameter) ||
      !inlay_parameter_resolve (&parameter, &source) ||
      (float) source.numbers[origin.part % 3] != number)
    return inlay_ir_parameter (code->builder, NULL, value, number);

  if (!g_hash_table_contains (code->parameter_places, name)) {
    g_array_append_val (code->parameters, parameter);
    g_hash_table_insert (code->parameter_places, (gpointer) name,
                         GUINT_TO_POINTER (code->parameters->len));
  }

  const guint place = GPOINTER_TO_UINT (g_hash_table_lookup (code->parameter_places, name)) - 1;

  return inlay_ir_input (code->builder,
                         MX_FIRST_PARAMETER + 3 * place +
                             (parameter.type == INLAY_DATA_FLOAT ? 0 : origin.part % 3));
}

static InlayIr
rewrite_input (const MxPlainCode *self, guint input)
{
  InlayBuilder *b = self->builder;

  if (input < INLAY_POINT_UV_SLOPES || (input >= INLAY_POINT_VIEW && input < INLAY_POINT_VIEW + 3))
    return inlay_ir_input (b, input);
  /* MaterialX's tangent follows u, and its bitangent v. */
  if (input == INLAY_POINT_UV_SLOPES || input == INLAY_POINT_UV_SLOPES + 3)
    return inlay_ir_constant (b, 1 / self->uv_size[input != INLAY_POINT_UV_SLOPES]);
  if (input < INLAY_POINT_VIEW || input == INLAY_POINT_BEHIND)
    return inlay_ir_constant (b, 0);
  return INLAY_IR_NONE;
}

/* NULL unless it is known which texture the image operation @quad reads. */
static const MxPicture *
find_picture (const Rewrite *self, InlayIr quad)
{
  GPtrArray *pictures = self->code->pictures;
  const InlayIr operand = inlay_builder_get (self->source, quad)->operands[0];
  const InlayInstruction *named = inlay_builder_get (self->source, operand);
  float number;

  if (!inlay_builder_is_known (self->source, operand, &number))
    return NULL;

  const guint index = (guint) number;

  if (index >= pictures->len)
    g_ptr_array_set_size (pictures, (int) index + 1);
  pictures->pdata[index] = mx_pictures_get (
      self->code->store, self->compilation->textures->pdata[index],
      named->op == INLAY_OP_PARAMETER ? inlay_parameter_get_origin (named) : (InlayOrigin){ 0 },
      self->compilation->document);
  return pictures->pdata[index];
}

static InlayIr
sample_straight (InlayBuilder *b, const InlayInstruction *call, guint part)
{
  const InlayIr *x = call->operands;
  const InlayIr zero = inlay_ir_constant (b, 0);

  return inlay_ir_extract (
      b, inlay_ir_emit (b, IMAGE, x[0], x[1], x[2], x[3], zero, zero, zero, zero), part);
}

static InlayIr
sample (InlayBuilder *b, const MxPicture *picture, const InlayInstruction *call, guint part)
{
  if (part == 3 && picture->is_opaque)
    return inlay_ir_constant (b, 1);

  const InlayIr value = sample_straight (b, call, part);

  return part < 3 && picture->is_color ? inlay_ir_multiply (b, value, sample (b, picture, call, 3))
                                       : value;
}

/* The difference across one texel. */
static InlayIr
sample_slope (InlayBuilder *b, const MxPicture *picture, InlayInstruction call, guint part)
{
  const InlayTextureLevel *level = &picture->texture->levels[0];
  const guint axis = call.op == INLAY_OP_IMAGE_SLOPE
                         ? inlay_builder_get (b, call.operands[8])->number != 0
                         : call.op == INLAY_OP_DRAWING_BY_V;
  const float texels = (float) (axis == 0 ? level->width : level->height);
  const InlayIr middle = call.operands[1 + axis];
  InlayIr sides[2];

  for (guint i = 0; i < 2; i++) {
    call.operands[1 + axis] = inlay_ir_plus (b, middle, ((float) i - 0.5f) / texels);
    sides[i] = sample (b, picture, &call, part);
  }
  return inlay_ir_times (b, inlay_ir_subtract (b, sides[1], sides[0]), texels);
}

static gboolean
reads_image (InlayOp op)
{
  return op == INLAY_OP_IMAGE || op == INLAY_OP_DRAWING;
}

static InlayIr
rewrite_extract (const Rewrite *self, InlayIr quad, guint part)
{
  InlayBuilder *b = self->code->builder;
  const InlayInstruction call = with_plain_operands (self, quad);

  if (!reads_image (call.op) && call.op != INLAY_OP_IMAGE_SLOPE &&
      call.op != INLAY_OP_DRAWING_BY_U && call.op != INLAY_OP_DRAWING_BY_V)
    return mx_expand_kernel (b, &call, part);

  const MxPicture *picture = find_picture (self, quad);

  if (picture == NULL)
    return INLAY_IR_NONE;
  return reads_image (call.op) ? sample (b, picture, &call, part)
                               : sample_slope (b, picture, call, part);
}

/* The EXTRACT that @value is, perhaps under a clip; or NULL. */
static const InlayInstruction *
match_channel (const InlayBuilder *b, InlayIr value)
{
  const InlayInstruction *instruction = inlay_builder_get (b, value);

  if (instruction->op == INLAY_OP_SELECT)
    instruction = inlay_builder_get (b, instruction->operands[1]);
  return instruction->op == INLAY_OP_EXTRACT &&
                 reads_image (inlay_builder_get (b, instruction->operands[0])->op)
             ? instruction
             : NULL;
}

/* An image's channel times the reciprocal of its alpha is just what MaterialX reads. */
static InlayIr
rewrite_unpremultiplied (const Rewrite *self, InlayIr value, InlayIr reciprocal)
{
  InlayBuilder *b = self->code->builder;
  const InlayInstruction *channel = match_channel (self->source, value);
  const InlayInstruction *guard = inlay_builder_get (self->source, reciprocal);

  if (channel == NULL || channel->index == 3 || guard->op != INLAY_OP_SELECT)
    return INLAY_IR_NONE;

  const InlayInstruction *quotient = inlay_builder_get (self->source, guard->operands[2]);
  const InlayInstruction *alpha =
      quotient->op == INLAY_OP_DIVIDE ? match_channel (self->source, quotient->operands[1]) : NULL;

  if (alpha == NULL || alpha->index != 3 || alpha->operands[0] != channel->operands[0] ||
      renamed (self, quotient->operands[0]) != inlay_ir_constant (b, 1) ||
      !find_picture (self, channel->operands[0])->is_color)
    return INLAY_IR_NONE;

  const InlayInstruction call = with_plain_operands (self, channel->operands[0]);
  InlayInstruction clip = with_plain_operands (self, value);

  clip.operands[1] = sample_straight (b, &call, channel->index);
  return clip.op == INLAY_OP_SELECT ? inlay_builder_emit (b, clip) : clip.operands[1];
}

/* The length of the offset to a site is what MaterialX's Worley noise gives. */
static InlayIr
rewrite_site_distance (const Rewrite *self, InlayIr square)
{
  InlayBuilder *b = self->code->builder;
  InlayIr quad = INLAY_IR_NONE;

  for (guint part = 3; part-- > 0;) {
    const InlayInstruction *sum = inlay_builder_get (self->source, square);

    if (sum->op != (part > 0 ? INLAY_OP_MAD : INLAY_OP_MULTIPLY))
      return INLAY_IR_NONE;

    const InlayInstruction *offset = inlay_builder_get (self->source, sum->operands[0]);

    if (sum->operands[0] != sum->operands[1] || offset->op != INLAY_OP_EXTRACT ||
        offset->index != part || (part < 2 && offset->operands[0] != quad))
      return INLAY_IR_NONE;
    quad = offset->operands[0];
    square = sum->operands[2];
  }

  const InlayInstruction call = with_plain_operands (self, quad);
  const InlayIr *x = call.operands;

  if ((call.op != INLAY_OP_WORLEY && call.op != INLAY_OP_WORLEY_SECOND) ||
      x[5] != inlay_ir_constant (b, 1))
    return INLAY_IR_NONE;
  return inlay_ir_extract (b, inlay_ir_emit (b, WORLEY, x[0], x[1], x[2], x[3], x[4], x[5]),
                           call.op == INLAY_OP_WORLEY_SECOND);
}

gboolean
mx_match_mix (const InlayBuilder *b, InlayIr value, InlayIr operands[3])
{
  const InlayInstruction *mad = inlay_builder_get (b, value);

  for (guint i = 0; mad->op == INLAY_OP_MAD && i < 2; i++) {
    const InlayInstruction *span = inlay_builder_get (b, mad->operands[i]);

    if (span->op == INLAY_OP_SUBTRACT && span->operands[1] == mad->operands[2]) {
      operands[0] = span->operands[1];
      operands[1] = span->operands[0];
      operands[2] = mad->operands[1 - i];
      return TRUE;
    }
  }
  return FALSE;
}

/* What falls away once the footprint is zero and the values are known; or INLAY_IR_NONE. */
static InlayIr
simplify (const Rewrite *self, InlayIr value, const InlayInstruction *plain)
{
  InlayBuilder *b = self->code->builder;
  const InlayIr *original = inlay_builder_get (self->source, value)->operands;
  const InlayIr *x = plain->operands;
  const InlayIr zero = inlay_ir_constant (b, 0);
  InlayIr found[3];
  float number;

  switch (plain->op) {
  case INLAY_OP_SELECT:
    return inlay_builder_is_known (b, x[0], &number) ? x[number != 0 ? 1 : 2] : INLAY_IR_NONE;
  case INLAY_OP_AND:
  case INLAY_OP_OR:
    for (guint i = 0; i < 2; i++)
      if (inlay_builder_is_known (b, x[i], &number))
        return x[(number != 0) == (plain->op == INLAY_OP_OR) ? i : 1 - i];
    return INLAY_IR_NONE;
  case INLAY_OP_LESS_EQUAL:
    return x[0] == zero && inlay_builder_get (b, x[1])->op == INLAY_OP_MAX &&
                   inlay_builder_get (b, x[1])->operands[1] == zero
               ? inlay_ir_emit (b, EQUAL, zero, zero)
               : INLAY_IR_NONE;
  case INLAY_OP_MAD:
    return mx_match_mix (self->source, value, found) &&
                   renamed (self, found[2]) == inlay_ir_constant (b, 1)
               ? renamed (self, found[1])
               : INLAY_IR_NONE;
  case INLAY_OP_MULTIPLY:
    return rewrite_unpremultiplied (self, original[0], original[1]);
  case INLAY_OP_SQRT:
    return rewrite_site_distance (self, original[0]);
  default:
    return INLAY_IR_NONE;
  }
}

/* INLAY_IR_NONE for what has no counterpart. */
static InlayIr
rewrite (const Rewrite *self, InlayIr value)
{
  MxPlainCode *code = self->code;
  const InlayInstruction *original = inlay_builder_get (self->source, value);

  code->open_blocks += original->op == INLAY_OP_IF || original->op == INLAY_OP_LOOP;
  code->open_blocks -= original->op == INLAY_OP_END_IF || original->op == INLAY_OP_END_LOOP;
  if (original->op == INLAY_OP_CONSTANT)
    return inlay_builder_emit (code->builder, *original);
  if (original->op == INLAY_OP_PARAMETER)
    return rewrite_parameter (self, value);
  if (original->op == INLAY_OP_INPUT)
    return rewrite_input (code, original->index);
  if (original->op == INLAY_OP_EXTRACT)
    return rewrite_extract (self, original->operands[0], original->index);
  if (!inlay_op_is_arithmetic (original->op))
    return INLAY_IR_NONE;

  const InlayInstruction plain = with_plain_operands (self, value);
  const InlayIr simpler = simplify (self, value, &plain);

  return simpler != INLAY_IR_NONE ? simpler : inlay_builder_emit (code->builder, plain);
}

InlayIr
mx_plain_code_get (MxPlainCode *self, const InlayLowering *lowering, InlayIr value)
{
  const Rewrite pass = { self, lowering->builder, lowering->body->compilation };

  for (InlayIr i = self->renamed->len; i < inlay_builder_get_length (pass.source); i++) {
    InlayIr plain = rewrite (&pass, i);

    if (plain == INLAY_IR_NONE)
      plain = inlay_ir_input (self->builder, MX_FIRST_FOREIGN + i);
    g_array_append_val (self->renamed, plain);
  }
  return renamed (&pass, value);
}

MxReads
mx_plain_code_get_reads (MxPlainCode *self, InlayIr plain)
{
  for (InlayIr i = self->reads->len; i <= plain; i++) {
    const InlayInstruction *instruction = inlay_builder_get (self->builder, i);
    const guint input = instruction->op == INLAY_OP_INPUT ? instruction->index : 0;
    guint8 reads = input >= MX_FIRST_FOREIGN                                ? MX_READS_FOREIGN
                   : input == INLAY_POINT_UV || input == INLAY_POINT_UV + 1 ? MX_READS_UV
                                                                            : 0;

    for (guint j = 0; j < inlay_op_get_info (instruction->op)->n_operands; j++)
      reads |= self->reads->data[instruction->operands[j]];
    g_byte_array_append (self->reads, &reads, 1);
  }
  return self->reads->data[plain];
}
