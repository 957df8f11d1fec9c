#include "core/compile/unseen.h"

#include <math.h>

#include "core/compile/algebra.h"
#include "core/compile/body.h"
#include "core/compile/rewrite.h"

#define MAX_STEPS 16
#define MAX_SOURCES 4
/* How many values are looked at to show that one is linear in another. */
#define MAX_LOOKS 48

/* Where a mixture's whole range is cut into slices. Thin masks lie at its ends. */
static const float cuts[] = { 0, 0.015f, 0.06f, 0.2f, 0.5f, 0.8f, 0.94f, 0.985f, 1 };

/* As core/kernels/steps.h has it. */
typedef struct {
  InlayIr past;
  InlayIr span;
  InlayIr variance;
} Step;

/* A threshold follows the spread of one source, the latest in this order. The rest count as normal.
 */
typedef enum {
  NORMAL,
  STEPPED,
  MIXED,
} Spread;

typedef struct {
  Spread spread;
  InlayIr value;
  InlayIr deviation;
  InlayMixture mixture;
} Source;

typedef struct {
  const InlayLowering *node;
  const Source *sources[MAX_SOURCES];
  guint n_sources;
  /* The value that is being varied, and its stand-in. */
  InlayIr from, to;
} Search;

static void
note (const InlayLowering *self, const Source *source)
{
  if (self->body->unseen == NULL)
    self->body->unseen = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_hash_table_insert (self->body->unseen, GUINT_TO_POINTER (source->value),
                       g_memdup2 (source, sizeof *source));
}

void
inlay_lowering_note_unseen (const InlayLowering *self, InlayIr value, InlayIr deviation)
{
  note (self, &(Source){ .spread = NORMAL, .value = value, .deviation = deviation });
}

static float
measure_deviation (InlayQuantileFunc quantile)
{
  float mean = 0, square = 0;

  for (guint i = 1; i < G_N_ELEMENTS (cuts); i++) {
    const float low = quantile (cuts[i - 1]), high = quantile (cuts[i]);

    mean += (cuts[i] - cuts[i - 1]) * (low + high) / 2;
    square += (cuts[i] - cuts[i - 1]) * (low * low + low * high + high * high) / 3;
  }
  return sqrtf (square - mean * mean);
}

void
inlay_lowering_note_mixture (const InlayLowering *self, InlayIr value, const InlayMixture *mixture)
{
  InlayBuilder *b = self->builder;
  const InlayIr left = inlay_ir_complement (b, mixture->faded);
  const InlayIr lost = inlay_ir_sqrt (b, inlay_ir_complement (b, squared (b, left)));
  const InlayIr deviation = inlay_ir_times (b, lost, measure_deviation (mixture->quantile));

  note (self, &(Source){ MIXED, value, deviation, *mixture });
}

static gboolean
is_kernel (const Search *self, InlayIr value)
{
  return inlay_builder_get (self->node->builder, value)->type == INLAY_IR_QUAD;
}

static const Source *
find_source (const Search *self, InlayIr value)
{
  return g_hash_table_lookup (self->node->body->unseen, GUINT_TO_POINTER (value));
}

static InlayIr
collect (InlayIr value, gpointer user_data)
{
  Search *self = user_data;

  if (self->n_sources == MAX_SOURCES || is_kernel (self, value))
    return value;

  const Source *source = find_source (self, value);

  if (source == NULL)
    return INLAY_IR_NONE;
  self->sources[self->n_sources++] = source;
  return value;
}

static InlayIr
find_stand_in (InlayIr value, gpointer user_data)
{
  const Search *self = user_data;

  if (value == self->from)
    return self->to;
  /* What was emitted before the source cannot depend on it. */
  return value < self->from || is_kernel (self, value) || find_source (self, value) != NULL
             ? value
             : INLAY_IR_NONE;
}

/* What @x would be if @source were @value. */
static InlayIr
vary (Search *self, InlayIr x, const Source *source, InlayIr value)
{
  self->from = source->value;
  self->to = value;
  return inlay_ir_rewrite (self->node->builder, x, MAX_STEPS, find_stand_in, self);
}

/* How many times the change in the source @x changes, or INLAY_IR_NONE unless that is linear. */
static InlayIr
follow_rate (Search *self, InlayIr x, guint *looks_left)
{
  InlayBuilder *b = self->node->builder;

  if (x == self->from)
    return INLAY_IR_ONE;
  if (inlay_builder_is_known (b, x, NULL) || find_stand_in (x, self) == x)
    return INLAY_IR_ZERO;
  if (*looks_left == 0)
    return INLAY_IR_NONE;

  const InlayInstruction made = *inlay_builder_get (b, x);
  InlayIr rates[3] = { INLAY_IR_ZERO, INLAY_IR_ZERO, INLAY_IR_ZERO };

  --*looks_left;
  for (guint i = 0; i < MIN (inlay_op_get_info (made.op)->n_operands, 3); i++)
    if ((rates[i] = follow_rate (self, made.operands[i], looks_left)) == INLAY_IR_NONE)
      return INLAY_IR_NONE;
  if (rates[0] == INLAY_IR_ZERO && rates[1] == INLAY_IR_ZERO && rates[2] == INLAY_IR_ZERO)
    return INLAY_IR_ZERO;
  if (made.op == INLAY_OP_ADD || made.op == INLAY_OP_SUBTRACT)
    return inlay_builder_calculate (b, made.op, rates[0], rates[1], 0);
  if ((made.op != INLAY_OP_MULTIPLY && made.op != INLAY_OP_MAD) ||
      (rates[0] != INLAY_IR_ZERO && rates[1] != INLAY_IR_ZERO))
    return INLAY_IR_NONE;

  const guint varying = rates[1] != INLAY_IR_ZERO;

  return inlay_ir_mad (b, rates[varying], made.operands[1 - varying], rates[2]);
}

/* Most graphs only scale and add, and the rate is then one parameter where vary() would repeat
 * every step. */
static InlayIr
find_rate (Search *self, InlayIr x, const Source *source)
{
  self->from = source->value;
  self->to = INLAY_IR_NONE;
  return follow_rate (self, x, &(guint){ MAX_LOOKS });
}

/* What @source gives @x. It takes a difference, since a derivative would jump where a value is
 * clamped. */
static InlayIr
find_deviation (Search *self, InlayIr x, const Source *source)
{
  InlayBuilder *b = self->node->builder;
  const InlayIr rate = find_rate (self, x, source);

  if (rate != INLAY_IR_NONE)
    return inlay_ir_multiply (b, rate, source->deviation);

  const InlayIr low =
      vary (self, x, source, inlay_ir_subtract (b, source->value, source->deviation));
  const InlayIr high = vary (self, x, source, inlay_ir_add (b, source->value, source->deviation));

  return inlay_ir_times (b, inlay_ir_subtract (b, high, low), 0.5f);
}

static Step
blur_by (Search *self, Step step, const Source *source)
{
  const InlayIr deviation = find_deviation (self, step.past, source);

  step.variance = inlay_ir_mad (self->node->builder, deviation, deviation, step.variance);
  return step;
}

/* The result of a step's kernel, as a source for a later one. */
static Source
read_step (InlayBuilder *b, InlayIr quad)
{
  const InlayIr mean = inlay_ir_extract (b, quad, 0);

  return (Source){ STEPPED, mean, .deviation = inlay_ir_extract (b, quad, 1) };
}

static Source
take_step (InlayBuilder *b, Step step)
{
  return read_step (b, inlay_ir_emit (b, BLURRED_STEP, step.past, step.span, step.variance));
}

static Source
step_on_step (Search *self, Step step, const Source *source)
{
  InlayBuilder *b = self->node->builder;
  const InlayIr rate = find_rate (self, step.past, source);
  const InlayIr at_zero =
      rate != INLAY_IR_NONE ? inlay_ir_mad (b, inlay_ir_negate (b, rate), source->value, step.past)
                            : vary (self, step.past, source, INLAY_IR_ZERO);
  const InlayIr at_one = rate != INLAY_IR_NONE ? inlay_ir_add (b, at_zero, rate)
                                               : vary (self, step.past, source, INLAY_IR_ONE);

  return read_step (b, inlay_ir_emit (b, SECOND_STEP, step.past, step.span, step.variance,
                                      source->value, source->deviation, at_zero, at_one));
}

/* The sample, as parts that each take a step by themselves. */
typedef struct {
  Source results[INLAY_MAX_MIXED + G_N_ELEMENTS (cuts)];
  InlayIr shares[INLAY_MAX_MIXED + G_N_ELEMENTS (cuts)];
  guint count;
} Parts;

static void
add_part (InlayBuilder *b, Parts *parts, Step step, InlayIr share)
{
  parts->results[parts->count] = take_step (b, step);
  parts->shares[parts->count++] = share;
}

static Source
join_parts (InlayBuilder *b, const Parts *parts)
{
  InlayIr mean = INLAY_IR_ZERO, variance = INLAY_IR_ZERO;

  for (guint i = 0; i < parts->count; i++)
    mean = inlay_ir_mad (b, parts->results[i].value, parts->shares[i], mean);
  for (guint i = 0; i < parts->count; i++) {
    const Source *result = &parts->results[i];
    const InlayIr apart = inlay_ir_subtract (b, result->value, mean);
    const InlayIr own = inlay_ir_mad (b, apart, apart, squared (b, result->deviation));

    variance = inlay_ir_mad (b, own, parts->shares[i], variance);
  }
  return (Source){ STEPPED, mean, .deviation = inlay_ir_sqrt (b, variance) };
}

/* A slice of the whole range is nearly even, and counts as normal with the same variance. */
static Source
step_on_mixture (Search *self, Step step, const Source *source)
{
  InlayBuilder *b = self->node->builder;
  const InlayMixture *mixture = &source->mixture;
  const InlayIr left = inlay_ir_complement (b, mixture->faded);
  InlayIr ends[G_N_ELEMENTS (cuts)];
  Parts parts = { 0 };

  for (guint i = 0; i < mixture->n_values; i++) {
    const InlayIr past = vary (self, step.past, source, mixture->values[i]);

    add_part (b, &parts, (Step){ past, step.span, step.variance },
              inlay_ir_multiply (b, left, mixture->shares[i]));
  }
  for (guint i = 0; i < G_N_ELEMENTS (cuts); i++)
    ends[i] = vary (self, step.past, source, inlay_ir_constant (b, mixture->quantile (cuts[i])));
  for (guint i = 1; i < G_N_ELEMENTS (cuts); i++) {
    const InlayIr width = inlay_ir_subtract (b, ends[i], ends[i - 1]);
    const Step slice = { scaled_plus (b, width, 0.5f, ends[i - 1]), step.span,
                         scaled_plus (b, squared (b, width), 1.0f / 12, step.variance) };

    add_part (b, &parts, slice, inlay_ir_times (b, mixture->faded, cuts[i] - cuts[i - 1]));
  }
  return join_parts (b, &parts);
}

static const Source *
choose_leader (const Search *self)
{
  const Source *leader = self->sources[0];

  for (guint i = 1; i < self->n_sources; i++)
    if (self->sources[i]->spread > leader->spread)
      leader = self->sources[i];
  return leader;
}

InlayIr
inlay_lowering_step_unseen (const InlayLowering *self, InlayIr past, InlayIr span)
{
  InlayBuilder *b = self->builder;
  const InlayCompilation *compilation = self->body->compilation;
  Search search = { .node = self };
  Step step = { past, span, INLAY_IR_ZERO };

  /* A bevel blurs on purpose, and an exporter's target has filters of its own. */
  if (self->body->unseen == NULL || compilation->reads_nearby || compilation->observer != NULL)
    return INLAY_IR_NONE;

  inlay_ir_rewrite (b, past, MAX_STEPS, collect, &search);
  if (search.n_sources == 0)
    return INLAY_IR_NONE;

  const Source *leader = choose_leader (&search);

  for (guint i = 0; i < search.n_sources; i++)
    if (search.sources[i] != leader)
      step = blur_by (&search, step, search.sources[i]);

  const Source result = leader->spread == MIXED ? step_on_mixture (&search, step, leader)
                        : leader->spread == STEPPED
                            ? step_on_step (&search, step, leader)
                            : take_step (b, blur_by (&search, step, leader));

  note (self, &result);
  return result.value;
}
