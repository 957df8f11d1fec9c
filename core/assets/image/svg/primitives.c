/* The formulas are those of W3C's Filter Effects. */
#include "core/assets/image/svg/primitives.h"

#include "core/assets/image/svg/path-tree.h"
#include "core/kernels/path-codes.h"

#include <math.h>

static gboolean
read_composite (const xmlNode *primitive, GArray *numbers)
{
  static const struct {
    const char *name;
    InlayPathTexel factors;
  } operators[] = { { "in", { 0, 1, 0, 0 } },
                    { "out", { 1, -1, 0, 0 } },
                    { "atop", { 0, 1, 1, -1 } },
                    { "xor", { 1, -1, 1, -1 } },
                    { "lighter", { 1, 0, 1, 0 } } };

  for (guint i = 0; i < G_N_ELEMENTS (operators); i++) {
    if (inlay_svg_has (primitive, "operator", operators[i].name)) {
      inlay_path_texels_add (numbers, 0, 0, 0, 0);
      g_array_append_val (numbers, operators[i].factors);
      return TRUE;
    }
  }

  const double offset = inlay_svg_get_number (primitive, "k4", 0);

  inlay_path_texels_add (numbers, inlay_svg_get_number (primitive, "k1", 0), offset, 0, 0);
  inlay_path_texels_add (numbers, inlay_svg_get_number (primitive, "k2", 0), 0,
                         inlay_svg_get_number (primitive, "k3", 0), 0);
  return inlay_svg_has (primitive, "operator", "arithmetic") && offset <= 0;
}

/* Keeps grey as it is, and multiplies the rest by @cosine and, turned a right angle, by @sine. */
static void
turn_hues (double matrix[4][5], double cosine, double sine)
{
  static const double grey[3] = { 0.213, 0.715, 0.072 };
  static const double turn[3][3] = { { -0.213, -0.715, 0.928 },
                                     { 0.143, 0.140, -0.283 },
                                     { -0.787, 0.715, 0.072 } };

  for (guint row = 0; row < 3; row++)
    for (guint column = 0; column < 3; column++)
      matrix[row][column] =
          grey[column] + cosine * ((row == column) - grey[column]) + sine * turn[row][column];
}

static gboolean
read_matrix (const xmlNode *primitive, GArray *numbers)
{
  static const double to_alpha[4][5] = { [3] = { 0.2125, 0.7154, 0.0721 } };
  g_autoptr (GArray) values = inlay_svg_get_numbers (primitive, "values");
  const double angle = inlay_svg_get_number (primitive, "values", 0) * G_PI / 180;
  double matrix[4][5] = { { 1 }, { 0, 1 }, { 0, 0, 1 }, { 0, 0, 0, 1 } };

  if (inlay_svg_has (primitive, "type", "saturate"))
    turn_hues (matrix, inlay_svg_get_number (primitive, "values", 1), 0);
  else if (inlay_svg_has (primitive, "type", "hueRotate"))
    turn_hues (matrix, cos (angle), sin (angle));
  else if (inlay_svg_has (primitive, "type", "luminanceToAlpha"))
    memcpy (matrix, to_alpha, sizeof matrix);
  else if (values->len == sizeof matrix / sizeof (double))
    memcpy (matrix, values->data, sizeof matrix);
  else if (values->len > 0)
    return FALSE;
  for (guint i = 0; i < 5; i++)
    inlay_path_texels_add (numbers, matrix[0][i], matrix[1][i], matrix[2][i], matrix[3][i]);
  return matrix[3][4] <= 0;
}

/* @table is the function's tableValues. */
static double
transfer (const xmlNode *function, const GArray *table, double x)
{
  const double *values = (gconstpointer) table->data;

  if (inlay_svg_has (function, "type", "linear"))
    return inlay_svg_get_number (function, "slope", 1) * x +
           inlay_svg_get_number (function, "intercept", 0);
  if (inlay_svg_has (function, "type", "gamma"))
    return inlay_svg_get_number (function, "amplitude", 1) *
               pow (x, inlay_svg_get_number (function, "exponent", 1)) +
           inlay_svg_get_number (function, "offset", 0);
  if (table->len == 0)
    return x;

  const guint last = table->len - 1, before = (guint) (x * last);

  if (inlay_svg_has (function, "type", "discrete"))
    return values[MIN ((guint) (x * table->len), last)];
  if (inlay_svg_has (function, "type", "table"))
    return values[before] + (x * last - before) * (values[MIN (before + 1, last)] - values[before]);
  return x;
}

static gboolean
read_transfer (xmlNode *primitive, GArray *numbers)
{
  static const char *const names[] = { "feFuncR", "feFuncG", "feFuncB", "feFuncA" };
  float texels[(int) PATH_TABLE_SIZE][4];

  for (guint channel = 0; channel < 4; channel++) {
    /* It has no type, which leaves a channel as it is. */
    const xmlNode *function = primitive;

    INLAY_SVG_FOR_EACH_CHILD (each, primitive)
    function = inlay_svg_is (each, names[channel]) ? each : function;

    g_autoptr (GArray) table = inlay_svg_get_numbers (function, "tableValues");

    for (guint i = 0; i < G_N_ELEMENTS (texels); i++)
      texels[i][channel] =
          (float) fmin (fmax (transfer (function, table, i / (PATH_TABLE_SIZE - 1.0)), 0), 1);
  }
  g_array_append_vals (numbers, texels, G_N_ELEMENTS (texels));
  return texels[0][3] == 0;
}

gboolean
inlay_svg_primitive_read (xmlNode *primitive, gboolean is_linear, InlaySvgEffect *effect)
{
  g_autofree char *mode = inlay_svg_get_attribute (primitive, "mode");

  effect->numbers = g_array_new (FALSE, FALSE, sizeof (InlayPathTexel));
  inlay_path_texels_add (effect->numbers, is_linear, 0, 0, 0);
  if (inlay_svg_is (primitive, "feColorMatrix")) {
    effect->operation = PATH_MATRIX;
    return read_matrix (primitive, effect->numbers);
  }
  if (inlay_svg_is (primitive, "feComponentTransfer")) {
    effect->operation = PATH_TABLE;
    return read_transfer (primitive, effect->numbers);
  }
  if (inlay_svg_is (primitive, "feBlend")) {
    effect->operation = mode != NULL ? inlay_svg_find_blend (mode) : PATH_BLEND_NORMAL;
    return effect->operation >= PATH_BLEND_NORMAL;
  }
  effect->operation = PATH_BLEND_NORMAL;
  if (!inlay_svg_is (primitive, "feComposite"))
    return inlay_svg_is (primitive, "feMerge");
  if (inlay_svg_has (primitive, "operator", NULL) || inlay_svg_has (primitive, "operator", "over"))
    return TRUE;
  effect->operation = PATH_COMPOSITE;
  return read_composite (primitive, effect->numbers);
}
