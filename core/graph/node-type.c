#include "core/graph/node-type.h"

#include <glib/gi18n-lib.h>

#define TO(type) (1U << INLAY_DATA_##type)
#define TO_WIDE (TO (VECTOR2) | TO (VECTOR) | TO (COLOR) | TO (NUMERIC))
#define TO_ANY_NUMBER (TO (FLOAT) | TO_WIDE | TO (TRANSPARENCY) | TO (DISPLACEMENT))

static const struct {
  const char *name;
  const char *label;
  /* The other types that it converts to. */
  guint feeds;
} data_types[] = {
  [INLAY_DATA_FLOAT] = { "float", N_ ("number"), TO_ANY_NUMBER },
  [INLAY_DATA_VECTOR2] = { "vector2", N_ ("2D vector"), TO_WIDE },
  [INLAY_DATA_VECTOR] = { "vector", N_ ("vector"), TO_WIDE },
  [INLAY_DATA_COLOR] = { "color", N_ ("colour"), TO_ANY_NUMBER },
  [INLAY_DATA_NUMERIC] = { "numeric", N_ ("number, vector or colour"), TO_ANY_NUMBER },
  [INLAY_DATA_BOOLEAN] = { "boolean", N_ ("boolean"), 0 },
  [INLAY_DATA_CHOICE] = { "choice", N_ ("choice"), 0 },
  [INLAY_DATA_RAMP] = { "ramp", N_ ("ramp"), 0 },
  [INLAY_DATA_CURVE] = { "curve", N_ ("curve"), TO (RAMP) },
  [INLAY_DATA_TEXT] = { "text", N_ ("text"), 0 },
  [INLAY_DATA_FILE] = { "file", N_ ("file"), 0 },
  [INLAY_DATA_SPACE] = { "space", N_ ("texture space"), 0 },
  [INLAY_DATA_SHAPE] = { "shape", N_ ("shape"), TO_ANY_NUMBER },
  [INLAY_DATA_TRANSPARENCY] = { "transparency", N_ ("transparency"), TO (FLOAT) | TO (NUMERIC) },
  [INLAY_DATA_DISPLACEMENT] = { "displacement", N_ ("displacement"), 0 },
  [INLAY_DATA_REFLECTANCE] = { "reflectance", N_ ("reflectance"), 0 },
  [INLAY_DATA_STATE] = { "state", N_ ("render state"), 0 },
  [INLAY_DATA_PASS] = { "pass", N_ ("pass"), 0 },
};

static const char *const family_labels[] = {
  [INLAY_FAMILY_GROUP] = N_ ("Groups"),
  [INLAY_FAMILY_TREE] = N_ ("Shade Tree"),
  [INLAY_FAMILY_REFLECTANCE] = N_ ("Reflectance"),
  [INLAY_FAMILY_SURFACE] = N_ ("Surface"),
  [INLAY_FAMILY_SPACE] = N_ ("Texture Spaces"),
  [INLAY_FAMILY_PATTERN] = N_ ("Patterns"),
  [INLAY_FAMILY_SHAPE] = N_ ("Shapes and Text"),
  [INLAY_FAMILY_COLOR] = N_ ("Colour"),
  [INLAY_FAMILY_MATHS] = N_ ("Maths"),
  [INLAY_FAMILY_STATE] = N_ ("Passes and State"),
};

/* Most names differ in their first letter, which spares the call. */
static gboolean
is_same_name (const char *a, const char *b)
{
  return *a == *b && strcmp (a, b) == 0;
}

const InlayNodeType *
inlay_registry_find (const InlayRegistry *registry, const char *name)
{
  for (guint i = 0; i < registry->n_types; i++)
    if (is_same_name (registry->types[i]->name, name))
      return registry->types[i];
  return NULL;
}

int
inlay_node_type_find_input (const InlayNodeType *type, const char *name)
{
  for (guint i = 0; i < type->n_inputs; i++)
    if (is_same_name (type->inputs[i].name, name))
      return (int) i;
  return -1;
}

int
inlay_node_type_find_output (const InlayNodeType *type, const char *name)
{
  for (guint i = 0; i < type->n_outputs; i++)
    if (name == NULL || g_str_equal (type->outputs[i].name, name))
      return (int) i;
  return -1;
}

const char *
inlay_data_type_name (InlayDataType type)
{
  return data_types[type].name;
}

const char *
inlay_data_type_label (InlayDataType type)
{
  return _ (data_types[type].label);
}

const char *
inlay_family_label (InlayFamily family)
{
  return _ (family_labels[family]);
}

gboolean
inlay_data_type_converts (InlayDataType from, InlayDataType to)
{
  return from == to || (data_types[from].feeds & (1U << to)) != 0;
}

gboolean
inlay_input_takes_links (const InlayInput *input)
{
  if (input->flags & INLAY_INPUT_SETTING)
    return FALSE;
  return input->type < INLAY_DATA_BOOLEAN || input->type > INLAY_DATA_FILE;
}

/* Where the two do not overlap, @limits win. */
static InlayRange
intersect (InlayRange range, InlayRange limits)
{
  const InlayRange both = { MAX (range.low, limits.low), MIN (range.high, limits.high) };

  return both.low < both.high ? both : limits;
}

static gboolean
has_two_ends (InlayRange range)
{
  return range.low > -G_MAXFLOAT && range.high < G_MAXFLOAT;
}

void
inlay_input_narrow (InlayInput *input, InlayRange limits)
{
  if (limits.low >= limits.high)
    return;

  input->limits = intersect (input->limits, limits);
  input->usual = has_two_ends (limits) ? input->limits : intersect (input->usual, limits);
  if (!has_two_ends (input->usual))
    input->usual = (InlayRange){ 0 };
}
