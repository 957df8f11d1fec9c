#include <math.h>

#include "tests/core/render/stacks.h"

#define IS(text, name) (strcmp ((text), (name)) == 0)
#define IS_ANY(text, ...) g_strv_contains ((const char *const[]){ __VA_ARGS__, NULL }, text)

typedef struct {
  double color[4];
  double depth;
  int stencil;
} Pixel;

typedef struct {
  const State *state;
  double color[3], opacity[3], through[3], depth;
} Fragment;

static double
lum (const double c[3])
{
  return 0.212671 * c[0] + 0.715160 * c[1] + 0.072169 * c[2];
}

static gboolean
compare (const char *function, double a, double b)
{
  if (a < b)
    return IS_ANY (function, "less", "lequal", "notequal", "always");
  if (a > b)
    return IS_ANY (function, "greater", "gequal", "notequal", "always");
  return IS_ANY (function, "equal", "lequal", "gequal", "always");
}

static int
operate (const char *operation, int held, int reference)
{
  if (IS (operation, "incr") || IS (operation, "decr"))
    return CLAMP (held + (IS (operation, "incr") ? 1 : -1), 0, 255);
  if (IS (operation, "invert"))
    return 255 - held;
  return IS (operation, "zero") ? 0 : IS (operation, "replace") ? reference : held;
}

static double
factor (const char *name, int i, const double source[4], const double held[4],
        const int constant[4])
{
  if (g_str_has_prefix (name, "one_minus_"))
    return 1 - factor (name + strlen ("one_minus_"), i, source, held, constant);
  if (IS (name, "src_alpha_saturate"))
    return i == 3 ? 1 : fmin (source[3], 1 - held[3]);
  if (IS (name, "zero") || IS (name, "one"))
    return IS (name, "one");
  if (g_str_has_suffix (name, "alpha"))
    i = 3;
  return name[0] == 's' ? source[i] : name[0] == 'd' ? held[i] : constant[i] / 100.0;
}

static double
blend (const State *state, int i, const double source[4], const double held[4])
{
  const double s = source[i] * factor (state->source, i, source, held, state->constant);
  const double d = held[i] * factor (state->destination, i, source, held, state->constant);

  if (IS (state->blend, "none"))
    return i < 3 ? source[i] : 1;
  if (IS (state->blend, "additive"))
    return source[i] + held[i];
  if (IS (state->blend, "subtractive"))
    return i < 3 ? held[i] - source[i] : held[i];
  if (IS (state->blend, "multiplicative"))
    return i < 3 ? held[i] * source[i] : held[i];
  if (state->equation[0] == 'm')
    return (IS (state->equation, "min") ? fmin : fmax) (source[i], held[i]);
  return IS (state->equation, "add") ? s + d : IS (state->equation, "subtract") ? s - d : d - s;
}

/* 0 if the stencil test fails, 1 if the depth test does, and 2 if neither does. */
static int
run_tests (const Pixel *pixel, const Fragment *fragment)
{
  const State *s = fragment->state;

  if (s->stencil_test &&
      !compare (s->stencil_function, s->reference & s->mask, pixel->stencil & s->mask))
    return 0;
  return !s->depth_test || compare (s->depth_function, fragment->depth, pixel->depth) ? 2 : 1;
}

static void
draw (Pixel *pixel, const Fragment *fragment)
{
  const State *s = fragment->state;
  const int outcome = run_tests (pixel, fragment);
  const double source[4] = { THREE (fragment->color), lum (fragment->opacity) };
  const Pixel before = *pixel;

  if (s->stencil_test)
    pixel->stencil ^=
        (pixel->stencil ^ operate (s->operations[outcome], pixel->stencil, s->reference)) &
        s->write_mask;
  if (outcome == 2 && s->depth_test && s->depth_write)
    pixel->depth = fragment->depth;
  for (int i = 0; i < 4 && outcome == 2; i++)
    if (s->writes[i])
      pixel->color[i] = blend (s, i, source, before.color);
}

/* Returns FALSE if it is culled or masked out. */
static gboolean
make_fragment (const Sheet *sheet, const Pass *pass, Fragment *fragment)
{
  const State *s = fragment->state = &pass->state;

  fragment->depth = -100 * sheet->z + s->units;
  for (int i = 0; i < 3; i++) {
    const double alpha = pass->alpha[i] / 100.0;

    fragment->color[i] = pass->color[i] / 100.0;
    fragment->opacity[i] = alpha;
    fragment->through[i] = 1 - alpha + alpha * pass->filter[i] / 100.0;
  }
  if (strstr (s->transparency, "masked") != NULL && lum (fragment->opacity) <= s->threshold / 100.0)
    return FALSE;
  for (int i = 0; i < 3 && strstr (s->transparency, "sorted") == NULL; i++) {
    fragment->opacity[i] = 1;
    fragment->through[i] = 0;
  }
  return s->double_sided || !IS (s->cull, sheet->turned ? "back" : "front");
}

static int
farther_first (gconstpointer a, gconstpointer b)
{
  return (int) (((const Fragment *) b)->depth - ((const Fragment *) a)->depth);
}

static void
composite (Pixel *pixel, GArray *sorted)
{
  double open[3] = { 1, 1, 1 };

  /* This sort is stable. */
  g_array_sort (sorted, farther_first);
  for (guint i = 0; i < sorted->len; i++) {
    const Fragment *f = &g_array_index (sorted, Fragment, i);

    for (int j = 0; j < 3 && run_tests (pixel, f) == 2; j++) {
      if (f->state->writes[j])
        pixel->color[j] = f->opacity[j] * f->color[j] + f->through[j] * pixel->color[j];
      if (f->state->writes[3])
        open[j] *= f->through[j];
    }
  }
  pixel->color[3] = CLAMP (1 - lum (open) * (1 - CLAMP (pixel->color[3], 0, 1)), 0, 1);
}

static gboolean
is_sorted (const Fragment *fragment)
{
  return IS (fragment->state->blend, "none") && lum (fragment->through) > 0;
}

void
stack_predict (const Stack *stack, int x, int y, double color[4])
{
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (Fragment));
  Pixel pixel = { .color[3] = stack->background[3] / 100.0, .depth = INFINITY };

  for (int i = 0; i < 3; i++)
    pixel.color[i] = stack->background[i] / 100.0 * pixel.color[3];
  for (const Sheet *sheet = stack->sheets; sheet < stack->sheets + N_SHEETS; sheet++) {
    for (int i = 0; i < sheet->n_passes; i++) {
      Fragment fragment;

      if (x < sheet->left || x >= sheet->right || y < sheet->top || y >= sheet->bottom ||
          !make_fragment (sheet, &sheet->passes[i], &fragment))
        continue;
      if (is_sorted (&fragment))
        g_array_append_val (sorted, fragment);
      else
        draw (&pixel, &fragment);
    }
  }
  composite (&pixel, sorted);
  memcpy (color, pixel.color, sizeof pixel.color);
}
