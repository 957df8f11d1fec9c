/* Render state that is legal, but does not do what it seems to. */
#include <glib/gi18n-lib.h>

#include "core/check/material-rules.h"
#include "core/kernels/fragment.h"

#define N_STENCIL_VALUES 256

typedef struct {
  InlayStencilState state;
  /* Where to report it. Only its entry outlasts the expansion. */
  InlayNode node;
} StencilTest;

struct InlayStencilTests {
  GArray *tests;
};

InlayStencilTests *
inlay_stencil_tests_new (void)
{
  InlayStencilTests *self = g_new (InlayStencilTests, 1);

  self->tests = g_array_new (FALSE, FALSE, sizeof (StencilTest));
  return self;
}

/* The node of @type whose settings hold in the pass @index: the nearest in the chain of that pass,
 * or of the last before it that has one. Only asked for where there must be one. */
static const InlayNode *
find_state_node (const InlayMaterialCheck *self, guint index, const char *type)
{
  const InlayNode *node = NULL;

  for (guint i = index + 1; node == NULL && i-- > 0;) {
    node = self->pass_nodes->pdata[i];
    while (node != NULL && !g_str_equal (node->type_name, type))
      node = inlay_material_check_get_input (self, node, "state").node;
  }
  return node ?: self->pass_nodes->pdata[index];
}

static gboolean
mixes_with_frame (const InlayBlendState *blend)
{
  return blend->enabled &&
         (blend->source != INLAY_FACTOR_ONE || blend->destination != INLAY_FACTOR_ZERO ||
          blend->equation != INLAY_EQUATION_ADD);
}

static void
check_factors (const InlayMaterialCheck *self, const InlayNode *node)
{
  static const char *const factors[] = { "source", "destination" };
  const InlayEntry *inputs = inlay_entry_get (node->state.entry, "inputs");

  for (guint i = 0; i < G_N_ELEMENTS (factors); i++) {
    if (inlay_entry_get (inputs, factors[i]) != NULL &&
        inlay_material_check_get_input (self, node, factors[i]).numbers[0] != INLAY_FACTOR_ONE) {
      inlay_report_node (
          self->rules, INLAY_FINDING_IGNORED_BLEND_FACTORS, node, factors[i],
          _ ("The equations “min” and “max” ignore the factors, and compare the colours as they "
             "are. Remove “source” and “destination”, or scale the colour in the shade tree."));
      return;
    }
  }
}

void
inlay_check_state (const InlayMaterialCheck *self, InlayStencilTests *tests)
{
  /* Once the material has a solid surface, writing the same depth again hides nothing more. */
  gboolean is_solid = FALSE;

  for (guint i = 0; i < self->passes->len; i++) {
    const InlayState *state = &g_array_index (self->passes, InlayPass, i).state;
    const gboolean writes_depth = state->depth.test && state->depth.write;

    if (writes_depth && !is_solid && mixes_with_frame (&state->blend))
      inlay_report_node (self->rules, INLAY_FINDING_BLENDING_WRITES_DEPTH,
                         find_state_node (self, i, "blend_state"), "mode",
                         _ ("“%s” blends, yet writes depth, so whatever is drawn behind it "
                            "afterwards is lost. Add a “depth_state” with “write” off."),
                         inlay_node_get_name (self->pass_nodes->pdata[i]));
    is_solid |= writes_depth;

    if (state->blend.enabled && (state->blend.equation == INLAY_EQUATION_MIN ||
                                 state->blend.equation == INLAY_EQUATION_MAX))
      check_factors (self, find_state_node (self, i, "blend_state"));
    if (state->stencil.test) {
      const StencilTest test = { state->stencil,
                                 .node.state.entry =
                                     find_state_node (self, i, "stencil_state")->state.entry };

      g_array_append_val (tests->tests, test);
    }
  }
}

static gboolean
passes (const InlayStencilState *state, guint value)
{
  return comparison_holds ((int) state->function, (float) (state->reference & state->mask),
                           (float) (value & state->mask));
}

/* Marks the values that the tests can leave in the frame, in any order and any number of times. */
static void
find_reachable (const GArray *tests, gboolean reachable[N_STENCIL_VALUES])
{
  guint queue[N_STENCIL_VALUES] = { 0 };
  guint length = 1;

  reachable[0] = TRUE;
  for (guint next = 0; next < length; next++) {
    for (guint i = 0; i < tests->len; i++) {
      const InlayStencilState *state = &g_array_index (tests, StencilTest, i).state;
      const gboolean passed = passes (state, queue[next]);
      const InlayStencilOperation operations[] = { passed ? state->on_pass : state->on_fail,
                                                   passed ? state->on_depth_fail : state->on_fail };

      for (guint j = 0; j < G_N_ELEMENTS (operations); j++) {
        const guint value = inlay_stencil_write (state, operations[j], queue[next]);

        if (!reachable[value])
          queue[length++] = value;
        reachable[value] = TRUE;
      }
    }
  }
}

static void
check_stencil_test (const InlayMaterialRules *rules, const StencilTest *test,
                    const gboolean reachable[N_STENCIL_VALUES])
{
  gboolean is_possible = FALSE;

  /* Failing on purpose is a way to write the stencil and nothing else. */
  if (test->state.on_fail != INLAY_STENCIL_KEEP && test->state.write_mask != 0)
    return;
  for (guint value = 0; value < N_STENCIL_VALUES; value++) {
    if (passes (&test->state, value) && reachable[value])
      return;
    is_possible |= passes (&test->state, value);
  }
  inlay_report_node (
      rules, INLAY_FINDING_STENCIL_NEVER_PASSES, &test->node, "function",
      is_possible ? _ ("Nothing is drawn: the stencil starts at 0, and no material in the file "
                       "writes a value that passes against the reference %u with the mask %u. "
                       "Write one with “on_pass”, or change the test.")
                  : _ ("Nothing is drawn: no stencil value can pass against the reference %u with "
                       "the mask %u. Change the “function”, the “reference” or the “mask”."),
      test->state.reference, test->state.mask);
}

void
inlay_check_stencil_tests (const InlayMaterialRules *rules, InlayStencilTests *tests)
{
  gboolean reachable[N_STENCIL_VALUES] = { FALSE };

  find_reachable (tests->tests, reachable);
  for (guint i = 0; i < tests->tests->len; i++)
    check_stencil_test (rules, &g_array_index (tests->tests, StencilTest, i), reachable);
  g_array_unref (tests->tests);
  g_free (tests);
}
