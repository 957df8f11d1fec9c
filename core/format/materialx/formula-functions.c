/* What formulas cannot say with nodes alone. */
#include <math.h>

#include "core/format/materialx/formula.h"
#include "core/format/materialx/seeds.h"

#define ARGUMENT(index) (arguments.at[index].value)

static MxFields
rest (MxFields arguments)
{
  return (MxFields){ arguments.at + 1, arguments.length - 1 };
}

/* same (a, b): 1 if they are known to be equal, else 0. */
static const MxValue *
same (MxSketch *sketch, MxFields arguments)
{
  return mx_number (sketch, mx_same (ARGUMENT (0), ARGUMENT (1)));
}

static const MxValue *
width_of (MxSketch *sketch, MxFields arguments)
{
  return mx_number (sketch, ARGUMENT (0)->width);
}

/* convert (value, width) */
static const MxValue *
convert (MxSketch *sketch, MxFields arguments)
{
  return mx_convert (sketch, ARGUMENT (0), (guint) ARGUMENT (1)->numbers[0]);
}

/* rgba (rgb, alpha) */
static const MxValue *
rgba (MxSketch *sketch, MxFields arguments)
{
  const MxValue *wide =
      mx_convert (sketch, ARGUMENT (0)->width > 0 ? ARGUMENT (0) : mx_number (sketch, 0), 4);

  return mx_annotate (sketch, wide,
                      MX_FIELDS ({ "rgb", mx_member (sketch, wide, "rgb") },
                                 { "w", mx_component (sketch, ARGUMENT (1), 0) }));
}

/* annotate (value, name: note, ...) */
static const MxValue *
annotate (MxSketch *sketch, MxFields arguments)
{
  return mx_annotate (sketch, ARGUMENT (0), rest (arguments));
}

/* note (value, 'name') */
static const MxValue *
note (MxSketch *sketch, MxFields arguments)
{
  return mx_fields_get (ARGUMENT (0)->fields, ARGUMENT (1)->text);
}

/* amend (link, input: value, ...) */
static const MxValue *
amend (MxSketch *sketch, MxFields arguments)
{
  return ARGUMENT (0)->kind == MX_LINK ? mx_amend (sketch, ARGUMENT (0), rest (arguments))
                                       : &mx_none;
}

/* swizzle (value, channels) */
static const MxValue *
swizzle (MxSketch *sketch, MxFields arguments)
{
  static const char letters[] = "xyzwrgba";
  const char *channels = ARGUMENT (1)->text;
  const MxValue *parts[4];
  guint width = 0;

  if (channels == NULL)
    return ARGUMENT (0);
  if (g_str_equal (channels, "rgb") || g_str_equal (channels, "xyz"))
    return mx_convert (sketch, ARGUMENT (0), 3);
  for (; width < 4 && channels[width] != '\0'; width++) {
    const char *letter = strchr (letters, channels[width]);

    parts[width] = letter != NULL
                       ? mx_component (sketch, ARGUMENT (0), (guint) (letter - letters) % 4)
                       : mx_number (sketch, channels[width] == '1');
  }
  return width > 0 ? mx_vector (sketch, parts, width) : ARGUMENT (0);
}

static gboolean
is_seed_stride (const MxValue *value, double seed)
{
  gboolean equal = value->kind == MX_CONSTANT && seed == floor (seed);

  for (guint i = 0; i < 3; i++)
    equal &= value->numbers[i] == seed * mx_seed_stride[i];
  return equal;
}

static gboolean
is_whole_number (const MxValue *value)
{
  return mx_is_node (value, "round") && mx_fields_get (value->node->inputs, "x")->width == 1;
}

/* unseed (position): its `position` and `seed`. A seed means the same as its offset, but loses no
 * digits. */
static const MxValue *
unseed (MxSketch *sketch, MxFields arguments)
{
  const MxValue *position = ARGUMENT (0);
  const MxValue *seed = NULL;

  if (mx_is_node (position, "add")) {
    const MxValue *offset = mx_member (sketch, position, "b");
    const double count = offset->numbers[0] / mx_seed_stride[0];

    if (is_seed_stride (offset, count) && fabs (count) <= MX_MAX_SEED)
      seed = mx_number (sketch, count);
    else if (mx_is_node (offset, "multiply") &&
             is_seed_stride (mx_member (sketch, offset, "b"), 1) &&
             is_whole_number (mx_member (sketch, offset, "a")))
      seed = mx_member (sketch, offset, "a");
  }
  if (seed == NULL)
    return mx_record (sketch, MX_FIELDS ({ "position", position }));
  return mx_record (
      sketch, MX_FIELDS ({ "position", mx_member (sketch, position, "a") }, { "seed", seed }));
}

static const MxValue *
visit_leaves (MxSketch *sketch, const MxValue *tree, const char *entry, const MxValue *extra,
              guint depth)
{
  if (tree->kind != MX_LINK || mx_sketch_is_full (sketch) || depth > 512)
    return tree;
  if (!mx_is_node (tree, "decal"))
    return mx_library_call (sketch, entry, MX_FIELDS ({ NULL, tree }, { NULL, extra }));

  const MxValue *base =
      visit_leaves (sketch, mx_member (sketch, tree, "base_reflectance"), entry, extra, depth + 1);
  const MxValue *top =
      visit_leaves (sketch, mx_member (sketch, tree, "decal_reflectance"), entry, extra, depth + 1);

  return mx_amend (sketch, tree,
                   MX_FIELDS ({ "base_reflectance", base }, { "decal_reflectance", top }));
}

/* each_leaf (tree, 'entry', extra): the tree of decals with $entry (leaf, extra) for each leaf. */
static const MxValue *
each_leaf (MxSketch *sketch, MxFields arguments)
{
  return visit_leaves (sketch, ARGUMENT (0), ARGUMENT (1)->text, ARGUMENT (2), 0);
}

MxFunction
mx_function_find (const char *name)
{
  static const struct {
    const char *name;
    MxFunction function;
  } functions[] = {
    { "same", same },     { "width_of", width_of },   { "convert", convert },
    { "rgba", rgba },     { "record", mx_record },    { "annotate", annotate },
    { "note", note },     { "amend", amend },         { "swizzle", swizzle },
    { "unseed", unseed }, { "each_leaf", each_leaf },
  };

  for (guint i = 0; i < G_N_ELEMENTS (functions); i++)
    if (g_str_equal (name, functions[i].name))
      return functions[i].function;
  return NULL;
}
