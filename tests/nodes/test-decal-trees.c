/* Random decal trees, against the rules of docs/decals.md written out as a plain recursion from the
 * top down. It shares nothing with the compiler, which sweeps from the bottom up through tables. */
#include <math.h>

#include "tests/support/shading.h"

#define N_TREES 24
#define N_POINTS 48

/* bias + u · gain, where u is the texture space's. A gain and a bias for each channel. */
typedef struct {
  gboolean filled;
  double gain[3];
  double bias[3];
} Ramp;

typedef struct {
  Ramp color;
  Ramp alpha;
  Ramp height;
  double filter[3];
  /* NULL if the reflectance slot is empty. */
  struct Node *reflectance;
} Branch;

typedef struct {
  gboolean filled;
  gboolean planar;
  gboolean clip;
  double low[2];
  double size[2];
} Space;

typedef enum {
  CONSTANT,
  MATTE,
  PBR,
  DECAL
} Type;

typedef struct Node {
  Type type;
  Ramp selector;
  Space space;
  Branch base;
  Branch decal;
  gboolean keep, mix, over;
  double relief;
} Node;

typedef struct {
  GRand *random;
  GString *json;
  GPtrArray *nodes;
  guint n_names;
} Grower;

static gboolean
chance (Grower *self, double probability)
{
  return g_rand_double (self->random) < probability;
}

/* Sixty-fourths, which the JSON holds exactly. */
static double
between (Grower *self, double low, double high)
{
  return round (64 * g_rand_double_range (self->random, low, high)) / 64;
}

G_GNUC_PRINTF (3, 4)
static guint
write_node (Grower *self, const char *type, const char *inputs, ...)
{
  va_list arguments;

  va_start (arguments, inputs);
  g_string_append_printf (self->json, "'n%u': {'type': '%s', 'inputs': {", self->n_names, type);
  g_string_append_vprintf (self->json, inputs, arguments);
  g_string_append (self->json, "}},");
  va_end (arguments);
  return self->n_names++;
}

static void
write_link (GString *inputs, const char *prefix, const char *name, guint node)
{
  g_string_append_printf (inputs, "%s'%s%s': {'from': 'n%u'}", inputs->len > 0 ? ", " : "", prefix,
                          name, node);
}

static guint
grow_ramp (Grower *self, Ramp *ramp, gboolean grey)
{
  ramp->filled = TRUE;
  for (guint i = 0; i < 3; i++) {
    ramp->gain[i] = grey && i > 0 ? ramp->gain[0] : between (self, -0.6, 0.6);
    ramp->bias[i] = grey && i > 0 ? ramp->bias[0] : between (self, 0.1, 1.2);
  }

  const guint scaled =
      write_node (self, "multiply", "'a': {'from': 'at.u'}, 'b': [%.9g, %.9g, %.9g]", ramp->gain[0],
                  ramp->gain[1], ramp->gain[2]);

  return write_node (self, "add", "'a': {'from': 'n%u'}, 'b': [%.9g, %.9g, %.9g]", scaled,
                     ramp->bias[0], ramp->bias[1], ramp->bias[2]);
}

static guint
grow_space (Grower *self, Space *space)
{
  *space = (Space){ .filled = TRUE, .planar = chance (self, 0.5), .clip = chance (self, 0.7) };
  for (guint i = 0; i < 2; i++) {
    space->low[i] = between (self, -0.2, 0.4);
    space->size[i] = 2 * between (self, 0.25, 0.5);
  }

  const char *clip = space->clip ? "true" : "false";

  if (space->planar)
    return write_node (self, "planar_space",
                       "'origin': [%.9g, %.9g, 0], 'size': [%.9g, %.9g], 'clip': %s",
                       space->low[0] + space->size[0] / 2, space->low[1] + space->size[1] / 2,
                       space->size[0], space->size[1], clip);
  return write_node (self, "uv_space", "'offset': [%.9g, %.9g], 'scale': [%.9g, %.9g], 'clip': %s",
                     space->low[0], space->low[1], space->size[0], space->size[1], clip);
}

static guint grow_reflectance (Grower *self, Node **result, int n_decals);

static void
grow_branch (Grower *self, Branch *branch, const char *prefix, int n_decals, GString *inputs)
{
  if (chance (self, 0.6))
    write_link (inputs, prefix, "color", grow_ramp (self, &branch->color, FALSE));
  if (chance (self, 0.4))
    write_link (inputs, prefix, "displacement", grow_ramp (self, &branch->height, TRUE));
  if (chance (self, 0.4)) {
    const guint alpha = grow_ramp (self, &branch->alpha, FALSE);

    for (guint i = 0; i < 3; i++)
      branch->filter[i] = between (self, 0, 1);
    write_link (inputs, prefix, "transparency",
                write_node (self, "transparency",
                            "'alpha': {'from': 'n%u'}, 'filter': [%.9g, %.9g, %.9g]", alpha,
                            branch->filter[0], branch->filter[1], branch->filter[2]));
  }
  if (n_decals > 0 || chance (self, 0.8))
    write_link (inputs, prefix, "reflectance",
                grow_reflectance (self, &branch->reflectance, n_decals));
}

static guint
grow_reflectance (Grower *self, Node **result, int n_decals)
{
  static const char *const types[] = { "constant", "matte", "pbr", "decal" };
  g_autoptr (GString) inputs = g_string_new (NULL);
  Node *node = *result = g_new0 (Node, 1);

  g_ptr_array_add (self->nodes, node);
  node->type = n_decals > 0 ? DECAL : (Type) g_rand_int_range (self->random, CONSTANT, DECAL);
  if (node->type == DECAL) {
    const int n_nested = chance (self, 0.5) ? g_rand_int_range (self->random, 0, n_decals) : 0;

    node->keep = chance (self, 0.5);
    node->mix = chance (self, 0.4);
    node->over = chance (self, 0.4);
    node->relief = between (self, 0, 1);
    g_string_printf (
        inputs,
        "'keep_base_texture_space': %s, 'transparency_mode': '%s', 'color_mode': '%s', "
        "'base_relief': %.9g",
        node->keep ? "true" : "false", node->mix ? "mix" : "attenuate",
        node->over ? "over" : "linear", node->relief);
    if (chance (self, 0.85))
      write_link (inputs, "", "selector", grow_ramp (self, &node->selector, TRUE));
    if (chance (self, 0.7))
      write_link (inputs, "decal_", "texture_space", grow_space (self, &node->space));
    grow_branch (self, &node->decal, "decal_", n_nested, inputs);
    grow_branch (self, &node->base, "base_", n_decals - 1 - n_nested, inputs);
  }
  return write_node (self, types[node->type], "%s", inputs->str);
}

/* The model. Every ramp runs along x, so a slope is one number. */

typedef struct {
  double u;
  double u_slope;
  double coverage;
} Mapping;

typedef struct {
  Mapping mapping;
  double color[3];
  double opacity[3];
  double through[3];
  double height;
  double slope;
  /* Of a result, not of a context. */
  double emission[3];
  double albedo[3];
} State;

typedef struct {
  double place[2];
  Mapping own;
} Point;

static double
lum (const double color[3])
{
  return 0.212671 * color[0] + 0.715160 * color[1] + 0.072169 * color[2];
}

static double
ramp_at (const Ramp *ramp, guint channel, Mapping mapping)
{
  return ramp->bias[channel] + ramp->gain[channel] * mapping.u;
}

static Mapping
map (const Space *space, const Point *point)
{
  const double u = (point->place[0] - space->low[0]) / space->size[0];
  const double v = (point->place[1] - space->low[1]) / space->size[1];

  return (Mapping){ u, 1 / space->size[0], !space->clip || (u >= 0 && u <= 1 && v >= 0 && v <= 1) };
}

static State shade (const Node *node, State context, const Point *point);

static State
fill_slots (const Branch *branch, State context)
{
  for (guint i = 0; i < 3; i++) {
    if (branch->color.filled)
      context.color[i] = ramp_at (&branch->color, i, context.mapping);
    if (branch->alpha.filled) {
      context.opacity[i] = CLAMP (ramp_at (&branch->alpha, i, context.mapping), 0, 1);
      context.through[i] = 1 - context.opacity[i] + context.opacity[i] * branch->filter[i];
    }
  }
  if (branch->height.filled) {
    context.height = ramp_at (&branch->height, 0, context.mapping);
    context.slope = branch->height.gain[0] * context.mapping.u_slope;
  }
  return context;
}

static State
blend (const Node *node, State base, const State *top, double m, double c)
{
  const double r = 1 - c * (1 - node->relief);

  for (guint i = 0; i < 3; i++) {
    const double under = (1 - c) * (node->over ? base.opacity[i] : 1);
    const double share = c > 0 ? c / (under + c) : 0;
    const double opacity =
        node->mix ? top->opacity[i] : 1 - (1 - base.opacity[i]) * (1 - top->opacity[i]);
    const double through = node->mix ? top->through[i] : base.through[i] * top->through[i];

    base.emission[i] = (1 - share) * base.emission[i] + share * top->emission[i];
    base.albedo[i] = (1 - share) * base.albedo[i] + share * top->albedo[i];
    base.opacity[i] = (1 - m) * base.opacity[i] + m * opacity;
    base.through[i] = (1 - m) * base.through[i] + m * through;
  }
  base.height = r * base.height + c * top->height;
  base.slope = r * base.slope + c * top->slope;
  return base;
}

static State
shade_decal (const Node *node, State context, const Point *point)
{
  State under = context;
  State over = context;

  if (node->keep)
    under.mapping = point->own;
  if (node->space.filled)
    over.mapping = map (&node->space, point);
  over.height = over.slope = 0;
  over = fill_slots (&node->decal, over);

  const double selector =
      node->selector.filled ? ramp_at (&node->selector, 0, over.mapping) : lum (context.opacity);
  const double m = CLAMP (selector, 0, 1) * (node->space.filled ? over.mapping.coverage : 1);
  const State top = shade (node->decal.reflectance, over, point);

  return blend (node, shade (node->base.reflectance, fill_slots (&node->base, under), point), &top,
                m, m * (node->decal.alpha.filled ? lum (over.opacity) : 1));
}

static State
shade (const Node *node, State context, const Point *point)
{
  const Type type = node != NULL ? node->type : CONSTANT;

  if (type == DECAL)
    return shade_decal (node, context, point);
  for (guint i = 0; i < 3; i++) {
    context.emission[i] = type == CONSTANT ? context.color[i] : 0;
    context.albedo[i] =
        type == CONSTANT ? 0 : CLAMP (context.color[i], 0, type == PBR ? 1 : INFINITY);
  }
  return context;
}

static InlayProbeResult
work_out (const Branch *material, const Space *space, const InlayProbePoint *where)
{
  Point point = { .place = { where->inputs[INLAY_POINT_UV], where->inputs[INLAY_POINT_UV + 1] } };

  point.own = space->filled ? map (space, &point) : (Mapping){ point.place[0], 1, 1 };

  const State root = { .mapping = point.own, .color = { 1, 1, 1 }, .opacity = { 1, 1, 1 } };
  const State state = shade (material->reflectance, fill_slots (material, root), &point);
  const double length = hypot (state.slope, 1);
  InlayProbeResult result = { .normal = { (float) (-state.slope / length), 0,
                                          (float) (1 / length) },
                              .height = (float) state.height };

  for (guint i = 0; i < 3; i++) {
    result.emission[i] = (float) state.emission[i];
    result.albedo[i] = (float) state.albedo[i];
    result.opacity[i] = (float) state.opacity[i];
    result.through[i] = (float) state.through[i];
  }
  return result;
}

static void
test_tree (gconstpointer data)
{
  const guint seed = GPOINTER_TO_UINT (data);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) json = g_string_new (NULL);
  g_autoptr (GString) inputs = g_string_new (NULL);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func (g_free);
  Grower grower = { random, json, nodes, 0 };
  InlayProbePoint points[N_POINTS];
  Branch material = { 0 };
  Space space = { 0 };

  if (chance (&grower, 0.5))
    write_link (inputs, "", "texture_space", grow_space (&grower, &space));
  grow_branch (&grower, &material, "", 1 + (int) seed / 2, inputs);
  write_node (&grower, "material", "%s", inputs->str);

  /* Between the sixty-fourths, so that no point lies on an edge. */
  for (guint i = 0; i < N_POINTS; i++)
    points[i] = inlay_probe_point_on_patch ((float) (between (&grower, 0, 1) + 0.003),
                                            (float) (between (&grower, 0, 1) + 0.003));

  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {%s 'at': {'type': 'coordinates'}}", json->str);
  /* Of the two trees of each size, GL also gets one with its values folded in. */
  g_autoptr (GArray) ways =
      (seed % 2 == 0 ? test_probe : test_probe_quickly) (document, NULL, 0, points, N_POINTS);

  for (guint i = 0; i < N_POINTS; i++) {
    const InlayProbeResult expected = work_out (&material, &space, &points[i]);

    test_assert_result (ways, i, &expected, TEST_TOLERANCE);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (guint seed = 0; seed < N_TREES; seed++) {
    g_autofree char *path = g_strdup_printf ("/decal-trees/%u", seed);

    g_test_add_data_func (path, GUINT_TO_POINTER (seed), test_tree);
  }
  return test_run ();
}
