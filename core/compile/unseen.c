#include "core/compile/unseen.h"

#include "core/compile/body.h"
#include "core/compile/rewrite.h"

#define MAX_STEPS 16
#define MAX_NOISES 4

typedef struct {
  const InlayLowering *node;
  InlayIr noises[MAX_NOISES];
  guint n_noises;
  /* The one that is being varied, and its stand-in. */
  InlayIr from, to;
} Search;

void
inlay_lowering_note_unseen (const InlayLowering *self, InlayIr value, InlayIr deviation)
{
  if (self->body->unseen == NULL)
    self->body->unseen = g_hash_table_new (NULL, NULL);
  g_hash_table_insert (self->body->unseen, GUINT_TO_POINTER (value), GUINT_TO_POINTER (deviation));
}

/* Zero unless @value is a noise. */
static InlayIr
get_deviation (const Search *self, InlayIr value)
{
  return GPOINTER_TO_UINT (
      g_hash_table_lookup (self->node->body->unseen, GUINT_TO_POINTER (value)));
}

static gboolean
ends_search (const Search *self, InlayIr value)
{
  return g_hash_table_contains (self->node->body->unseen, GUINT_TO_POINTER (value)) ||
         inlay_builder_get (self->node->builder, value)->type == INLAY_IR_QUAD;
}

static InlayIr
vary (InlayIr value, gpointer user_data)
{
  const Search *self = user_data;

  if (value == self->from)
    return self->to;
  /* What was emitted before the noise cannot depend on it. */
  return value < self->from || ends_search (self, value) ? value : INLAY_IR_NONE;
}

static InlayIr
collect (InlayIr value, gpointer user_data)
{
  Search *self = user_data;

  if (self->n_noises == MAX_NOISES)
    return value;
  if (get_deviation (self, value) != INLAY_IR_ZERO)
    self->noises[self->n_noises++] = value;
  return ends_search (self, value) ? value : INLAY_IR_NONE;
}

/* A difference, since a derivative would jump where a value is clamped. */
static InlayIr
follow_deviation (Search *self, InlayIr x, InlayIr noise)
{
  InlayBuilder *b = self->node->builder;
  const InlayIr deviation = get_deviation (self, noise);
  InlayIr ends[2];

  self->from = noise;
  for (guint i = 0; i < 2; i++) {
    self->to = (i == 0 ? inlay_ir_subtract : inlay_ir_add) (b, noise, deviation);
    ends[i] = inlay_ir_rewrite (b, x, MAX_STEPS, vary, self);
  }
  return inlay_ir_times (b, inlay_ir_subtract (b, ends[1], ends[0]), 0.5f);
}

InlayIr
inlay_lowering_find_unseen (const InlayLowering *self, InlayIr x)
{
  const InlayCompilation *compilation = self->body->compilation;
  Search search = { .node = self };
  InlayIr variance = INLAY_IR_ZERO;

  /* A bevel blurs on purpose, and an exporter's target has filters of its own. */
  if (self->body->unseen == NULL || compilation->reads_nearby || compilation->observer != NULL)
    return INLAY_IR_NONE;

  inlay_ir_rewrite (self->builder, x, MAX_STEPS, collect, &search);
  if (search.n_noises == 0)
    return INLAY_IR_NONE;

  for (guint i = 0; i < search.n_noises; i++) {
    const InlayIr deviation = follow_deviation (&search, x, search.noises[i]);

    variance = inlay_ir_mad (self->builder, deviation, deviation, variance);
  }
  /* It is the same all over the sample, so a later threshold need not work it out again. */
  inlay_lowering_note_unseen (self, variance, INLAY_IR_ZERO);
  return inlay_ir_without_slope (self->builder, variance);
}

/* Page's logistic approximation, of 1977. Its exponent is in base two here. */
InlayIr
inlay_ir_normal_share (InlayBuilder *b, InlayIr z)
{
  const InlayIr near = inlay_ir_clamp (b, z, -6, 6);
  const InlayIr square = inlay_ir_multiply (b, near, near);
  const InlayIr factor = inlay_ir_plus (b, inlay_ir_times (b, square, -0.101805f), -2.304850f);
  const InlayIr odds = inlay_ir_emit (b, EXP2, inlay_ir_multiply (b, near, factor));

  return inlay_ir_emit (b, DIVIDE, INLAY_IR_ONE, inlay_ir_plus (b, odds, 1));
}
