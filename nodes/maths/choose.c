#include "nodes/node.h"

enum {
  A,
  B,
  TEST,
  THEN,
  OTHERWISE
};

static const char *const tests[] = { "greater", "greater_or_equal", "equal", NULL };
/* With the operands exchanged. */
static const InlayOp operations[] = { INLAY_OP_LESS, INLAY_OP_LESS_EQUAL, INLAY_OP_EQUAL };

static const InlayInput inputs[] = {
  [A] = { "a", N_ ("A"), N_ ("The number to test."), .type = INLAY_DATA_FLOAT, .usual = { 0, 1 } },
  [B] = { "b", N_ ("B"), N_ ("What it is compared with."), .type = INLAY_DATA_FLOAT,
          .usual = { 0, 1 } },
  [TEST] = { "test", N_ ("Test"), N_ ("What A must be, beside B."), .type = INLAY_DATA_CHOICE,
             .choices = tests },
  [THEN] = { "then", N_ ("Then"), N_ ("The result where the test holds."),
             .type = INLAY_DATA_NUMERIC, .initial = { 1, 1, 1 }, .usual = { 0, 1 } },
  [OTHERWISE] = { "otherwise", N_ ("Otherwise"), N_ ("The result elsewhere."),
                  .type = INLAY_DATA_NUMERIC, .usual = { 0, 1 } },
};

static const InlayOutput outputs[] = { { "value", N_ ("Value"), INLAY_DATA_NUMERIC } };

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayInstruction test = { .op = operations[inlay_input_setting (node, TEST)] };

  test.operands[1] = inlay_input_float (node, A);
  test.operands[0] = inlay_input_float (node, B);

  const InlayIr holds = inlay_builder_emit (node->builder, test);
  const InlayTerm then = inlay_input (node, THEN);
  const InlayTerm otherwise = inlay_input (node, OTHERWISE);

  *result =
      inlay_term_numbers (MAX (then.type, otherwise.type),
                          inlay_ir3_select (node->builder, holds, then.numbers, otherwise.numbers));
}

const InlayNodeType inlay_choose_node = {
  .name = "choose",
  .label = N_ ("Choose"),
  .help = N_ ("One of two values, by a comparison. Nothing of the other is mixed in."),
  .keywords = N_ ("if else switch select branch condition"),
  .family = INLAY_FAMILY_MATHS,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
