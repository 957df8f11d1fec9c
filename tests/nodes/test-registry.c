/* What holds for every node. A new node is checked by being in the registry. */
#include "core/graph/commands.h"
#include "nodes/nodes.h"
#include "tests/support/shading.h"

/* More than one block, and no whole number of vectors. */
#define N_POINTS 301
/* Slopes of noise and images multiply the rounding of their coordinates. */
#define AGREEMENT 1e-3

#define SOURCES                                                                                    \
  "'nodes': {'at': {'type': 'coordinates'},"                                                       \
  "'float': {'type': 'noise', 'inputs': {'frequency': 1.5}},"                                      \
  "'numbers': {'type': 'add', 'inputs': {'a': {'from': 'at.position'}, 'b': [0.3, 0.2, 0.6]}},"    \
  "'space': {'type': 'planar_space', 'inputs': {'size': [1.7, 1.3], 'up': [1, 3, 0]}},"            \
  "'shape': {'type': 'circle', 'inputs': {'radius': 1.1}},"                                        \
  "'reflectance': {'type': 'pbr'}}"

typedef enum {
  DEFAULTS,
  VALUES,
  LINKS,
  ZEROS,
  EXTREMES,
  N_FILLINGS
} Filling;

static void
write_pattern (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  float rgba[12 * 7][4];

  for (guint i = 0; i < G_N_ELEMENTS (rgba); i++) {
    rgba[i][3] = (float) g_rand_double_range (random, 0.3, 1);
    for (guint j = 0; j < 3; j++)
      rgba[i][j] = rgba[i][3] * (float) g_rand_double (random);
  }
  test_write_image ("pattern.png", 12, 7, rgba[0]);
}

static InlayValue
choose_numbers (const InlayInput *input, Filling filling, GRand *random)
{
  const gboolean limited = input->limits.low < input->limits.high;
  const InlayRange usual =
      input->usual.low < input->usual.high ? input->usual : (InlayRange){ 0, 1 };
  const guint count = input->type == INLAY_DATA_VECTOR2                                       ? 2
                      : input->type >= INLAY_DATA_VECTOR && input->type <= INLAY_DATA_NUMERIC ? 3
                                                                                              : 1;
  double numbers[3];

  for (guint i = 0; i < count; i++) {
    if (filling == VALUES)
      numbers[i] = g_rand_double_range (random, usual.low, MIN (usual.high, usual.low + 3));
    else
      numbers[i] = filling == ZEROS ? 0 : g_rand_boolean (random) ? 1e6 : -1e6;
    if (limited)
      numbers[i] = CLAMP (numbers[i], input->limits.low, input->limits.high);
  }
  return inlay_value_numbers (numbers, count);
}

/* Out of order, and with two at one position. */
static InlayValue
choose_stops (const InlayInput *input, Filling filling, GRand *random)
{
  const InlayInput part = { .type = input->type == INLAY_DATA_RAMP ? INLAY_DATA_COLOR
                                                                   : INLAY_DATA_FLOAT };
  static const double positions[] = { 0.6, -0.2, 0.3, 1, 0.3 };
  InlayStop stops[G_N_ELEMENTS (positions)];

  for (guint i = 0; i < G_N_ELEMENTS (stops); i++) {
    const InlayValue value = choose_numbers (&part, filling == LINKS ? VALUES : filling, random);

    stops[i].position = filling == VALUES || filling == LINKS ? positions[i] : value.numbers[0];
    g_assert_true (inlay_stop_set_value (&stops[i], &value));
  }
  return inlay_value_stops (inlay_stops_intern (stops, G_N_ELEMENTS (stops)));
}

static InlayValue
choose_value (const InlayInput *input, Filling filling, GRand *random)
{
  switch (input->type) {
  case INLAY_DATA_FILE:
    return inlay_value_string (input->flags & INLAY_INPUT_FONT ? "" : "pattern.png");
  case INLAY_DATA_TEXT:
    return inlay_value_string ("Text");
  case INLAY_DATA_BOOLEAN:
    return inlay_value_boolean ((filling + (guint) input->initial[0]) % 2);
  case INLAY_DATA_CHOICE:
    return inlay_value_string (input->choices[filling % g_strv_length ((char **) input->choices)]);
  default:
    break;
  }
  if (filling == DEFAULTS || input->type == INLAY_DATA_STATE || input->type == INLAY_DATA_PASS)
    return (InlayValue){ .kind = INLAY_VALUE_UNSET };
  if (input->type == INLAY_DATA_RAMP || input->type == INLAY_DATA_CURVE)
    return choose_stops (input, filling, random);
  if (input->type == INLAY_DATA_SPACE || input->type == INLAY_DATA_REFLECTANCE)
    return inlay_value_link (input->type == INLAY_DATA_SPACE ? "space" : "reflectance", NULL);
  if (input->type == INLAY_DATA_SHAPE)
    return inlay_value_link ("shape", NULL);
  if (filling == LINKS)
    return inlay_value_link (input->type == INLAY_DATA_FLOAT ? "float" : "numbers", NULL);
  return choose_numbers (input, filling, random);
}

static void
scatter_points (InlayProbePoint points[N_POINTS], GRand *random)
{
  for (guint i = 0; i < N_POINTS; i++) {
    const double footprint = i % 3 == 0 ? 0 : g_rand_double_range (random, 0, 0.5);

    points[i] = inlay_probe_point_on_patch ((float) g_rand_double_range (random, -1.5, 1.5),
                                            (float) g_rand_double_range (random, -1.5, 1.5));
    points[i].inputs[INLAY_POINT_POSITION + 2] = (float) g_rand_double_range (random, -0.5, 0.5);
    for (guint j = INLAY_POINT_FOOTPRINT; j < INLAY_N_POINT_INPUTS; j++)
      points[i].inputs[j] = (float) (footprint * g_rand_double_range (random, -1, 1));
  }
}

static void
check_output (const InlayDocument *document, const char *node, guint output,
              const InlayProbePoint *points, Filling filling)
{
  g_autoptr (GArray) ways = filling == DEFAULTS && output == 0
                                ? test_probe (document, node, output, points, N_POINTS)
                                : test_probe_quickly (document, node, output, points, N_POINTS);
  const TestWay *baseline = &g_array_index (ways, TestWay, 0);

  /* With millions going in, rounding decides the digits: then the numbers need only be finite. */
  for (guint i = 0; i < N_POINTS; i++)
    test_assert_result (ways, i, &baseline->results[i],
                        filling == EXTREMES ? G_MAXFLOAT : AGREEMENT);
}

static void
test_back_ends_agree (gconstpointer data)
{
  const InlayNodeType *type = data;
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (type->name));
  InlayProbePoint points[N_POINTS];

  write_pattern ();
  scatter_points (points, random);
  for (Filling filling = DEFAULTS; filling < N_FILLINGS; filling++) {
    g_autoptr (InlayDocument) document = test_document (SOURCES);
    const char *node = inlay_document_add_node (document, type, "tested");
    const char *bump = inlay_document_add_node (
        document, inlay_registry_find (inlay_nodes_get_registry (), "material"), "bump");

    /* A sticker is laid before any point is shaded, and so refuses inputs that vary. */
    if (filling == LINKS && type->form == INLAY_FORM_STICKER)
      continue;

    g_test_message ("filling %d", filling);
    for (guint i = 0; i < type->n_inputs; i++)
      inlay_document_set_input (document, node, type->inputs[i].name,
                                choose_value (&type->inputs[i], filling, random));
    for (guint i = 0; i < MAX (type->n_outputs, 1); i++)
      check_output (document, node, i, points, filling);

    /* Its derivative too, if it can be a height. */
    if (type->n_outputs > 0 &&
        inlay_document_link (document, node, NULL, bump, "displacement", NULL))
      check_output (document, bump, 0, points, filling);
  }
}

static void
test_descriptor (gconstpointer data)
{
  const InlayNodeType *type = data;

  g_assert_true (inlay_registry_find (inlay_nodes_get_registry (), type->name) == type);
  g_assert_true (type->label != NULL && g_str_has_suffix (type->help, "."));
  for (guint i = 0; i < type->n_outputs; i++) {
    g_assert_cmpint (inlay_node_type_find_output (type, type->outputs[i].name), ==, i);
    g_assert_nonnull (type->outputs[i].label);
  }
  for (guint i = 0; i < type->n_inputs; i++) {
    const InlayInput *input = &type->inputs[i];

    g_assert_cmpint (inlay_node_type_find_input (type, input->name), ==, i);
    g_assert_true (input->label != NULL && g_str_has_suffix (input->help, "."));
    g_assert_true ((input->type == INLAY_DATA_CHOICE) == (input->choices != NULL));
    if (input->limits.low < input->limits.high) {
      g_assert_cmpfloat (MIN (input->initial[0], input->usual.low), >=, input->limits.low);
      g_assert_cmpfloat (MAX (input->initial[0], input->usual.high), <=, input->limits.high);
    }
  }
}

int
main (int argc, char **argv)
{
  const InlayRegistry *registry = inlay_nodes_get_registry ();

  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (guint i = 0; i < registry->n_types; i++) {
    g_autofree char *descriptor =
        g_strdup_printf ("/registry/%s/descriptor", registry->types[i]->name);
    g_autofree char *agree =
        g_strdup_printf ("/registry/%s/back-ends-agree", registry->types[i]->name);

    g_test_add_data_func (descriptor, registry->types[i], test_descriptor);
    /* A state emits no instructions. */
    if (registry->types[i]->n_outputs == 0 ||
        registry->types[i]->outputs[0].type != INLAY_DATA_STATE)
      g_test_add_data_func (agree, registry->types[i], test_back_ends_agree);
  }
  return test_run ();
}
