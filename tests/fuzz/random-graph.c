#include "tests/fuzz/random-graph.h"

#include <math.h>

#include "core/graph/commands.h"
#include "core/graph/group-commands.h"
#include "core/graph/passing.h"
#include "nodes/nodes.h"

#define MOST_NODES 24
#define DEEPEST 6
#define NUDGE 1e-5

typedef struct {
  InlayDocument *document;
  const char *image;
  GRand *random;
  /* NULL unless this is a twin. */
  GRand *nudges;
  /* The chance that a number is an extreme one. */
  double wildness;
  /* The names of the nodes whose inputs are all chosen, each after those that feed it. */
  GPtrArray *finished;
} Grower;

static const char *grow_node (Grower *self, const InlayNodeType *type, guint depth);

static gboolean
happens (Grower *self, double chance)
{
  return g_rand_double (self->random) < chance;
}

static guint
pick (Grower *self, guint count)
{
  return g_rand_int_range (self->random, 0, (gint32) count);
}

double
random_graph_nudge (double number, GRand *random)
{
  return number * (1 + g_rand_double_range (random, -NUDGE, NUDGE));
}

static double
choose_number (Grower *self, const InlayInput *input)
{
  /* Their squares still fit a float. GLSL leaves open what comes of an overflow. */
  static const double extremes[] = { 0, 0, 1, -1, 1e-6, -1e-6, 1e-30, 1e6, -1e6, 1e10 };
  const InlayRange usual =
      input->usual.low < input->usual.high ? input->usual : (InlayRange){ 0, 1 };
  double number = happens (self, self->wildness)
                      ? extremes[pick (self, G_N_ELEMENTS (extremes))]
                      : g_rand_double_range (self->random, usual.low, usual.high);

  if (input->flags & INLAY_INPUT_WHOLE)
    number = round (number);
  else if (self->nudges != NULL)
    number = random_graph_nudge (number, self->nudges);
  return input->limits.low < input->limits.high
             ? CLAMP (number, input->limits.low, input->limits.high)
             : number;
}

static InlayValue
choose_numbers (Grower *self, const InlayInput *input)
{
  const gboolean is_triple = input->type == INLAY_DATA_VECTOR || input->type == INLAY_DATA_COLOR;
  const guint count = is_triple ? 3 : input->type == INLAY_DATA_VECTOR2 ? 2 : 1;
  double numbers[3];

  for (guint i = 0; i < count; i++)
    numbers[i] = choose_number (self, input);
  return inlay_value_numbers (numbers, count);
}

static InlayValue
choose_stops (Grower *self, InlayDataType type)
{
  InlayStop stops[5];
  const guint count = 1 + pick (self, G_N_ELEMENTS (stops));

  for (guint i = 0; i < count; i++) {
    const InlayValue value = choose_numbers (self, &(InlayInput){ .type = type });

    stops[i].position = choose_number (self, &(InlayInput){ 0 });
    inlay_stop_set_value (&stops[i], &value);
  }
  return inlay_value_stops (inlay_stops_intern (stops, count));
}

static InlayValue
choose_value (Grower *self, const InlayInput *input)
{
  switch (input->type) {
  case INLAY_DATA_FILE:
    return inlay_value_string (input->flags & INLAY_INPUT_FONT ? "" : self->image);
  case INLAY_DATA_BOOLEAN:
    return inlay_value_boolean (happens (self, 0.5));
  case INLAY_DATA_CHOICE:
    return inlay_value_string (
        input->choices[pick (self, g_strv_length ((char **) input->choices))]);
  case INLAY_DATA_RAMP:
    return choose_stops (self, INLAY_DATA_COLOR);
  case INLAY_DATA_CURVE:
    return choose_stops (self, INLAY_DATA_FLOAT);
  default:
    return inlay_data_type_converts (INLAY_DATA_FLOAT, input->type)
               ? choose_numbers (self, input)
               : (InlayValue){ .kind = INLAY_VALUE_UNSET };
  }
}

static gboolean
may_feed (const InlayNodeType *type, guint output, InlayDataType wanted)
{
  const InlayDataType given = type->outputs[output].type;

  return inlay_data_type_converts (given == INLAY_DATA_NUMERIC ? INLAY_DATA_FLOAT : given, wanted);
}

/* Returns NULL, rarely, if no type turns up. Half of all reflectances are decals, so that they
 * stack and nest. */
static const InlayNodeType *
choose_type (Grower *self, InlayDataType wanted, guint *output)
{
  const InlayRegistry *registry = inlay_nodes_get_registry ();

  *output = 0;
  if (wanted == INLAY_DATA_REFLECTANCE && happens (self, 0.5))
    return inlay_registry_find (registry, "decal");
  for (guint i = 0; i < 4 * registry->n_types; i++) {
    const InlayNodeType *type = registry->types[pick (self, registry->n_types)];

    *output = pick (self, MAX (type->n_outputs, 1));
    if (type->n_outputs > 0 && may_feed (type, *output, wanted))
      return type;
  }
  return NULL;
}

/* Shares a node that is there, or else grows one. */
static gboolean
link_input (Grower *self, const char *node, const InlayInput *input, guint depth)
{
  const char *other =
      self->finished->len > 0 ? self->finished->pdata[pick (self, self->finished->len)] : NULL;
  guint output;

  if (other != NULL && happens (self, 0.3) &&
      inlay_document_link (self->document, other, NULL, node, input->name, NULL))
    return TRUE;
  if (depth >= DEEPEST || inlay_document_get_n_nodes (self->document) >= MOST_NODES)
    return FALSE;

  const InlayNodeType *type = choose_type (self, input->type, &output);

  return type != NULL && inlay_document_link (self->document, grow_node (self, type, depth + 1),
                                              type->outputs[output].name, node, input->name, NULL);
}

static double
get_chance_of_link (const InlayNodeType *type, const InlayInput *input)
{
  if (!inlay_input_takes_links (input))
    return 0;
  if (input->type == INLAY_DATA_REFLECTANCE || input->type == INLAY_DATA_SHAPE ||
      g_str_equal (input->name, "selector"))
    return 0.95;
  return input->type == INLAY_DATA_SPACE ? 0.4 : MIN (0.6, 1.5 / type->n_inputs);
}

static void
fill_input (Grower *self, const char *node, const InlayInput *input)
{
  InlayValue value = choose_value (self, input);

  if (input->type == INLAY_DATA_FLOAT && happens (self, 0.1)) {
    g_autofree char *name = g_strjoin ("_", node, input->name, NULL);

    inlay_document_declare_parameter (self->document, name, INLAY_DATA_FLOAT, value);
    value = inlay_value_parameter (name);
  }
  inlay_document_set_input (self->document, node, input->name, value);
}

static const char *
grow_node (Grower *self, const InlayNodeType *type, guint depth)
{
  const char *node = inlay_document_add_node (self->document, type, NULL);
  /* Whichever input comes first may use up the nodes. */
  const guint first = pick (self, MAX (type->n_inputs, 1));

  for (guint i = 0; i < type->n_inputs; i++) {
    const InlayInput *input = &type->inputs[(first + i) % type->n_inputs];

    if (happens (self, get_chance_of_link (type, input)) && link_input (self, node, input, depth)) {
      if (happens (self, 0.05))
        inlay_document_add_reroute (self->document, &(InlayInputRef){ node, input->name }, 1);
    } else if (input->type == INLAY_DATA_FILE || happens (self, 0.4)) {
      fill_input (self, node, input);
    }
  }
  if (type->n_outputs > 0 && happens (self, 0.04))
    inlay_document_set_bypassed (self->document, node, TRUE);
  g_ptr_array_add (self->finished, (gpointer) node);
  return node;
}

/* Neighbours in order of finishing. The instance takes their place, so groups may nest. */
static void
group_some (Grower *self)
{
  const guint first = pick (self, self->finished->len);
  const guint most = 1 + pick (self, 5), count = MIN (most, self->finished->len - 1 - first);
  const char *members[6] = { NULL };

  memcpy (members, self->finished->pdata + first, count * sizeof *members);

  const char *instance =
      count > 0 ? inlay_document_make_group (self->document, members, NULL) : NULL;

  if (instance != NULL) {
    g_ptr_array_remove_range (self->finished, first, count);
    g_ptr_array_insert (self->finished, (int) first, (gpointer) instance);
  }
}

/* One sun on a flat square that fills the view, since GL only approximates shadows and the sky. */
static void
set_scene (InlayDocument *document)
{
  const struct {
    const char *place;
    InlayValue value;
  } values[] = {
    { "objects/0/mesh", inlay_value_string ("plane") },
    { "camera/position", inlay_value_numbers ((double[]){ 0.013, 0.007, 5 }, 3) },
    { "camera/target", inlay_value_numbers ((double[]){ 0.013, 0.007, 0 }, 3) },
    { "camera/height", inlay_value_number (0.9) },
    { "lights/0/direction", inlay_value_numbers ((double[]){ 0.2, 0.3, 1 }, 3) },
    { "environment/color", inlay_value_number (0) },
    { "background", inlay_value_number (0.25) },
  };

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    inlay_document_set_scene_value (document, values[i].place, values[i].value);
}

InlayDocument *
random_graph_new (guint32 seed, guint32 twin, const char *image)
{
  const InlayRegistry *registry = inlay_nodes_get_registry ();
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GRand) nudges = twin != 0 ? g_rand_new_with_seed (twin) : NULL;
  g_autoptr (GPtrArray) finished = g_ptr_array_new ();
  Grower self = { inlay_document_new (registry), image,   random, nudges,
                  seed % 3 == 0 ? 0.25 : 0,      finished };

  grow_node (&self, inlay_registry_find (registry, "material"), 0);
  while (happens (&self, 0.4))
    group_some (&self);
  set_scene (self.document);
  return self.document;
}
