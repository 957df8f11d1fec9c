#include "tests/core/render/stacks.h"

static const char *const comparisons[] = { "never",   "less",     "equal",  "lequal",
                                           "greater", "notequal", "gequal", "always" };
static const char *const operations[] = { "keep", "zero", "replace", "incr", "decr", "invert" };
static const char *const equations[] = { "add", "subtract", "reverse_subtract", "min", "max" };
static const char *const blend_modes[] = { "additive", "subtractive", "multiplicative", "custom" };
static const char *const transparencies[] = { "sorted", "none", "masked", "sorted_and_masked" };
static const char *const culls[] = { "none", "back", "front" };
static const char *const factors[] = { "zero",
                                       "one",
                                       "src_color",
                                       "one_minus_src_color",
                                       "dst_color",
                                       "one_minus_dst_color",
                                       "src_alpha",
                                       "one_minus_src_alpha",
                                       "dst_alpha",
                                       "one_minus_dst_alpha",
                                       "constant_color",
                                       "one_minus_constant_color",
                                       "constant_alpha",
                                       "one_minus_constant_alpha",
                                       "src_alpha_saturate" };

static GRand *dice;

#define ROLL(n) g_rand_int_range (dice, 0, (n))
#define ANY(names) (names)[ROLL (G_N_ELEMENTS (names))]

static State
make_state (void)
{
  static const int bytes[] = { 255, 255, 0, 1, 1, 2, 3, 254 };
  State state = { .blend = "none" };

  if (ROLL (2))
    state.blend = ROLL (2) ? "custom" : ANY (blend_modes);
  state.source = ANY (factors);
  state.destination = ANY (factors);
  state.equation = ROLL (2) ? "add" : ANY (equations);
  for (int i = 0; i < 4; i++) {
    state.constant[i] = ROLL (150);
    state.writes[i] = ROLL (6) > 0;
  }
  state.depth_test = ROLL (5) > 0;
  state.depth_write = ROLL (3) > 0;
  state.depth_function = ROLL (2) ? "lequal" : ANY (comparisons);
  state.stencil_test = ROLL (2);
  state.stencil_function = ROLL (3) ? ANY (comparisons) : "always";
  for (int i = 0; i < 3; i++)
    state.operations[i] = ANY (operations);
  state.reference = ANY (bytes);
  state.mask = ROLL (2) ? 255 : ANY (bytes);
  state.write_mask = ROLL (2) ? 255 : ANY (bytes);
  state.transparency = ROLL (2) ? "sorted" : ANY (transparencies);
  state.threshold = ROLL (100);
  state.cull = ROLL (2) ? "none" : ANY (culls);
  state.double_sided = ROLL (5) == 0;
  state.units = ROLL (3) ? 0 : ROLL (5) - 2;
  return state;
}

static void
make_pass (Pass *pass, const Pass *previous)
{
  const gboolean opaque = ROLL (3) == 0;

  for (int i = 0; i < 3; i++) {
    pass->color[i] = ROLL (120);
    pass->alpha[i] = opaque ? 100 : ROLL (100);
    pass->filter[i] = opaque ? 0 : ROLL (60);
  }
  pass->keeps_state = previous != NULL && ROLL (4) == 0;
  pass->state = pass->keeps_state ? previous->state : make_state ();
}

Stack
stack_make (guint32 seed)
{
  Stack stack;

  dice = g_rand_new_with_seed (seed);
  for (Sheet *sheet = stack.sheets; sheet < stack.sheets + N_SHEETS; sheet++) {
    sheet->left = ROLL (STACK_SIZE / 2);
    sheet->top = ROLL (STACK_SIZE / 2);
    sheet->right = STACK_SIZE - ROLL (STACK_SIZE / 2);
    sheet->bottom = STACK_SIZE - ROLL (STACK_SIZE / 2);
    sheet->z = ROLL (3);
    sheet->turned = ROLL (3) == 0;
    sheet->mirrored = ROLL (4) == 0;
    sheet->n_passes = 1 + ROLL (MAX_PASSES);
    for (int i = 0; i < sheet->n_passes; i++)
      make_pass (&sheet->passes[i], i > 0 ? &sheet->passes[i - 1] : NULL);
  }
  for (int i = 0; i < 4; i++)
    stack.background[i] = ROLL (101);
  g_rand_free (dice);
  return stack;
}

#define TRIPLE "[%de-2, %de-2, %de-2]"
#define TRUTH(x) ((x) ? "true" : "false")

/* Each node follows the one before it; the last is "s<id>_6". */
static G_GNUC_PRINTF (5, 6) void write_node (GString *text, int id, int place, const char *type,
                                             const char *format, ...)
{
  va_list arguments;

  g_string_append_printf (text, "'s%d_%d': {'type': '%s_state', 'inputs': {", id, place, type);
  if (place > 0)
    g_string_append_printf (text, "'state': {'from': 's%d_%d'},", id, place - 1);
  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
  g_string_append (text, "}},");
}

static void
write_state (GString *text, int id, const State *s)
{
  write_node (text, id, 0, "blend",
              "'mode': '%s', 'source': '%s', 'equation': '%s', 'destination': '%s',"
              "'constant_color': " TRIPLE ", 'constant_alpha': %de-2",
              s->blend, s->source, s->equation, s->destination, THREE (s->constant),
              s->constant[3]);
  write_node (text, id, 1, "depth", "'test': %s, 'function': '%s', 'write': %s",
              TRUTH (s->depth_test), s->depth_function, TRUTH (s->depth_write));
  write_node (text, id, 2, "stencil",
              "'test': %s, 'function': '%s', 'reference': %d, 'mask': %d, 'write_mask': %d,"
              "'on_fail': '%s', 'on_depth_fail': '%s', 'on_pass': '%s'",
              TRUTH (s->stencil_test), s->stencil_function, s->reference, s->mask, s->write_mask,
              THREE (s->operations));
  write_node (text, id, 3, "color_mask", "'red': %s, 'green': %s, 'blue': %s, 'alpha': %s",
              TRUTH (s->writes[0]), TRUTH (s->writes[1]), TRUTH (s->writes[2]),
              TRUTH (s->writes[3]));
  write_node (text, id, 4, "transparency", "'mode': '%s', 'threshold': %de-2", s->transparency,
              s->threshold);
  write_node (text, id, 5, "face", "'cull': '%s', 'double_sided': %s", s->cull,
              TRUTH (s->double_sided));
  write_node (text, id, 6, "offset", "'units': %d", s->units);
}

static void
write_pass (GString *text, const Sheet *sheet, int first, int index)
{
  const Pass *pass = &sheet->passes[index];
  const int id = first + index;

  if (!pass->keeps_state)
    write_state (text, id, &pass->state);
  g_string_append_printf (
      text,
      "'t%d': {'type': 'transparency', 'inputs': {'alpha': " TRIPLE ", 'filter': " TRIPLE "}},"
      "'p%d': {'type': '%s', 'inputs': {'color': " TRIPLE ", 'transparency': {'from': 't%d'}",
      id, THREE (pass->alpha), THREE (pass->filter), id, index == 0 ? "material" : "pass",
      THREE (pass->color), id);
  if (!pass->keeps_state)
    g_string_append_printf (text, ", 'state': {'from': 's%d_6'}", id);
  if (index == 0 && sheet->n_passes > 1)
    g_string_append_printf (text, ", 'passes': {'from': 'p%d'}", first + sheet->n_passes - 1);
  if (index > 1)
    g_string_append_printf (text, ", 'previous': {'from': 'p%d'}", id - 1);
  g_string_append (text, "}},");
}

/* A pixel is two metres wide. */
InlayDocument *
stack_write (const Stack *stack)
{
  g_autoptr (GString) nodes = g_string_new (NULL);
  g_autoptr (GString) objects = g_string_new (NULL);

  for (int i = 0; i < N_SHEETS; i++) {
    const Sheet *s = &stack->sheets[i];

    for (int pass = 0; pass < s->n_passes; pass++)
      write_pass (nodes, s, i * MAX_PASSES, pass);
    g_string_append_printf (objects,
                            "%s{'mesh': 'plane', 'material': 'p%d', 'position': [%d, %d, %d],"
                            "'scale': [%d, %d, 1], 'rotation': [0, %d, 0]}",
                            i > 0 ? "," : "", i * MAX_PASSES, s->left + s->right - STACK_SIZE,
                            STACK_SIZE - s->top - s->bottom, s->z,
                            (s->right - s->left) * (s->mirrored ? -1 : 1), s->bottom - s->top,
                            s->turned ? 180 : 0);
  }
  g_string_truncate (nodes, nodes->len - 1);
  return test_document (
      "'nodes': {%s}, 'scene': {'objects': [%s], 'lights': [], 'environment': {'color': [0, 0, 0]},"
      "'background': [%de-2, %de-2, %de-2, %de-2],"
      "'camera': {'position': [0, 0, 9], 'target': [0, 0, 0], 'height': %d}}",
      nodes->str, objects->str, THREE (stack->background), stack->background[3], 2 * STACK_SIZE);
}
