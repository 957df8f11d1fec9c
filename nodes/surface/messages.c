/* A message is found while compiling, and its value is lowered where it is read. Nothing is stored
 * at a shading point, so a message that nobody reads costs nothing. */
#include "nodes/node.h"

enum {
  DISPLACEMENT,
  PUBLISHED_NAME,
  PUBLISHED_VALUE
};
enum {
  NAME,
  FALLBACK
};
enum {
  VALUE,
  FOUND
};

static const InlayInput publish_inputs[] = {
  [DISPLACEMENT] = { "displacement", N_ ("Displacement"),
                     N_ ("The displacement that carries the value. It passes through unchanged."),
                     .type = INLAY_DATA_DISPLACEMENT, .usual = { -0.1, 0.1 },
                     .unit = INLAY_UNIT_METRES },
  [PUBLISHED_NAME] = { "name", N_ ("Name"), N_ ("What a Message node asks for."),
                       .type = INLAY_DATA_TEXT },
  [PUBLISHED_VALUE] = { "value", N_ ("Value"),
                        N_ ("A number, vector or colour, worked out in the displacement’s own "
                            "texture space."),
                        .type = INLAY_DATA_NUMERIC, .usual = { 0, 1 } },
};

static const InlayOutput publish_outputs[] = {
  { "displacement", N_ ("Displacement"), INLAY_DATA_DISPLACEMENT },
};

static const InlayInput message_inputs[] = {
  [NAME] = { "name", N_ ("Name"), N_ ("The name that it was published under."),
             .type = INLAY_DATA_TEXT },
  [FALLBACK] = { "fallback", N_ ("Fallback"), N_ ("The value if no displacement publishes it."),
                 .type = INLAY_DATA_NUMERIC, .usual = { 0, 1 } },
};

static const InlayOutput message_outputs[] = {
  [VALUE] = { "value", N_ ("Value"), INLAY_DATA_NUMERIC },
  [FOUND] = { "found", N_ ("Found"), INLAY_DATA_FLOAT },
};

static void
lower_publish (InlayLowering *node, guint output, InlayTerm *result)
{
  *result = inlay_input (node, DISPLACEMENT);
}

static gboolean
is_named (const InlayLowering *node, guint input, const char *name)
{
  const char *own = inlay_input_text (node, input);

  return g_str_equal (own != NULL ? own : "", name != NULL ? name : "");
}

/* Moves @visit upstream from its displacement @input, to the nearest node that publishes @name. */
static gboolean
find_in_displacement (InlayLowering *visit, guint input, const char *name)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  g_ptr_array_add (queue, (gpointer) inlay_input_get_link (visit, input));
  for (guint next = 0; next < queue->len; next++) {
    visit->node = queue->pdata[next];
    if (visit->node == NULL || !g_hash_table_add (seen, queue->pdata[next]))
      continue;

    const InlayNodeType *type = inlay_node_get_node_type (visit->node);

    if (type == &inlay_publish_node && is_named (visit, PUBLISHED_NAME, name))
      return TRUE;
    for (guint i = 0; i < type->n_inputs; i++)
      if (type->inputs[i].type == INLAY_DATA_DISPLACEMENT)
        g_ptr_array_add (queue, (gpointer) inlay_input_get_link (visit, i));
  }
  return FALSE;
}

static void
lower_message (InlayLowering *node, guint output, InlayTerm *result)
{
  const char *name = inlay_input_text (node, NAME);
  InlayLowering publisher = *node;
  gboolean found = FALSE;

  while (!found && publisher.context.messages != NULL) {
    guint input;

    publisher = inlay_slot_visit (node, publisher.context.messages, &input);
    found = find_in_displacement (&publisher, input, name);
  }

  inlay_lowering_note_message (node, name, found, output == FOUND);
  if (output == FOUND)
    *result = inlay_term_float (inlay_ir_constant (node->builder, found ? 1.0f : 0.0f));
  else
    *result = found ? inlay_input (&publisher, PUBLISHED_VALUE) : inlay_input (node, FALLBACK);
}

const InlayNodeType inlay_publish_node = {
  .name = "publish",
  .label = N_ ("Publish"),
  .help = N_ ("Attaches a named value to a displacement, for the colours, selectors and "
              "reflectances under it to read."),
  .keywords = N_ ("message send output"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (publish_inputs),
  INLAY_OUTPUTS (publish_outputs),
  .lower = lower_publish,
};

const InlayNodeType inlay_message_node = {
  .name = "message",
  .label = N_ ("Message"),
  .help =
      N_ ("Reads a value from the nearest displacement that publishes it: snow where the ground "
          "is flat, say."),
  .keywords = N_ ("publish receive read"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (message_inputs),
  INLAY_OUTPUTS (message_outputs),
  .lower = lower_message,
};
