/* Dragging any number that the inspector shows leaves the instructions as they are. */
#include "core/graph/commands.h"
#include "nodes/nodes.h"
#include "tests/support/shading.h"
#include "ui/session/edits.h"

static InlayProgram *
compile_with (InlayDocument *document, const char *node, guint output, const InlayInput *input,
              InlayValue value)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();

  inlay_document_set_input (document, node, input->name, value);

  InlayProgram *program =
      inlay_compile_output (document, inlay_document_find_node (document, node), output, assets,
                            INLAY_COMPILE_EDITABLE | INLAY_COMPILE_WITHOUT_IMAGES, NULL);

  g_assert_nonnull (program);
  return program;
}

/* From the default, or from one number that stands for several, to each end of the slider. */
static gboolean
scrubbing_recompiles (const InlayNodeType *type, guint output, const InlayInput *input)
{
  g_autoptr (InlayDocument) document = inlay_document_new (inlay_nodes_get_registry ());
  const char *node = inlay_document_add_node (document, type, NULL);
  const guint count = inlay_count_numbers (input->type);
  const double low = input->usual.low, high = input->usual.high;
  const InlayValue start = input->flags & INLAY_INPUT_SLOT
                               ? inlay_value_numbers (input->initial, count)
                               : (InlayValue){ .kind = INLAY_VALUE_UNSET };
  const InlayValue values[] = {
    inlay_value_number (input->initial[0]),
    inlay_value_numbers ((double[]){ low, low, low }, count),
    inlay_value_numbers ((double[]){ high, low, high }, count),
  };
  g_autoptr (InlayProgram) first = compile_with (document, node, output, input, start);

  for (guint i = 0; i < G_N_ELEMENTS (values); i++) {
    g_autoptr (InlayProgram) next = compile_with (document, node, output, input, values[i]);

    if (inlay_program_compare (first, next) == INLAY_DIFFERENT)
      return TRUE;
  }
  return FALSE;
}

static void
test_every_number (void)
{
  const InlayRegistry *registry = inlay_nodes_get_registry ();
  g_autoptr (GString) recompiling = g_string_new (NULL);

  for (guint i = 0; i < registry->n_types; i++) {
    const InlayNodeType *type = registry->types[i];

    for (guint j = 0; j < type->n_inputs * type->n_outputs; j++) {
      const InlayInput *input = &type->inputs[j % type->n_inputs];
      const guint output = j / type->n_inputs;

      if (type->outputs[output].type < INLAY_DATA_STATE &&
          inlay_data_type_converts (INLAY_DATA_FLOAT, input->type) &&
          scrubbing_recompiles (type, output, input))
        g_string_append_printf (recompiling, "%s.%s:%u ", type->name, input->name, output);
    }
  }
  g_assert_cmpstr (recompiling->str, ==, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/scrubbing/every-number", test_every_number);
  return test_run ();
}
