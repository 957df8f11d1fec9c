#include "ui/viewport/readings.h"

#include "core/graph/assembly.h"
#include "core/graph/commands.h"
#include "core/graph/expansion.h"
#include "core/graph/fragment.h"
#include "core/render/render.h"
#include "ui/placing/stack.h"
#include "ui/placing/stand-in.h"

#define FAINTEST_CLICKED 0.1f

typedef struct {
  const InlayNode *node;
  guint depth;
} Step;

/* A walk down the decals of the material at one point, with groups opened up. */
typedef struct {
  const InlayReadingPlace *place;
  const InlayNode *material;
  InlayMesh *mesh;
  InlayProbePoint point;
  InlayDocument *expanded;
  /* Of Step, the next one last. */
  GArray *steps;
  GHashTable *seen;
} Spot;

/* Takes over @program, and gives zeros if that is NULL. */
static InlayProbeResult
run (InlayProgram *program, const InlayProbePoint *point)
{
  InlayProbeResult result = { 0 };

  if (program != NULL) {
    inlay_probe (program, INLAY_BACKEND_CPU, point, 1, &result, NULL);
    inlay_program_unref (program);
  }
  return result;
}

gboolean
inlay_space_covers (const InlayDocument *document, const char *space, InlayMesh *mesh,
                    const InlayProbePoint *point, InlayAssets *assets)
{
  g_autoptr (InlayDocument) alone =
      inlay_document_extract (document, (const char *[]){ space, NULL });
  /* White on black. */
  const char *decal = INLAY_ASSEMBLE (alone, "decal", NULL,
                                      { "decal_texture_space", inlay_value_link (space, NULL) },
                                      { "base_color", inlay_value_number (0) })
                          .text;

  return run (inlay_compile_on_mesh (alone, inlay_document_find_node (alone, decal), 0, mesh,
                                     assets, INLAY_COMPILE_UNROLLED, NULL),
              point)
             .emission[0] > 0;
}

static void
follow_input (Spot *spot, const InlayNode *node, guint input, guint depth)
{
  InlaySource source;

  inlay_document_resolve_input (spot->expanded, node, input, &source);

  const Step step = { source.node, depth };

  if (source.node != NULL && g_hash_table_add (spot->seen, (gpointer) source.node))
    g_array_append_val (spot->steps, step);
}

static guint
find_input (const InlayNode *node, const char *name)
{
  return (guint) inlay_node_type_find_input (inlay_node_get_node_type (node), name);
}

static Spot
spot_begin (const InlayReadingPlace *place)
{
  Spot spot = { place, .steps = g_array_new (FALSE, FALSE, sizeof (Step)),
                .seen = g_hash_table_new (NULL, NULL) };
  guint index, output = 0;
  const InlayObject *object =
      inlay_probe_point_on_nearest (place->scene, place->position, &spot.point, &index);
  const InlayNode *root =
      object != NULL
          ? inlay_document_find_node (place->document, place->scene->materials[index].name)
          : NULL;

  if (object == NULL || !inlay_node_is_material (root))
    return spot;
  spot.material = root;
  spot.mesh = object->mesh;
  spot.expanded = inlay_document_expand (place->document, &root, &output, NULL, NULL);
  if (spot.expanded != NULL)
    follow_input (&spot, root, find_input (root, "reflectance"), 0);
  return spot;
}

static void
spot_clear (Spot *spot)
{
  g_clear_object (&spot->expanded);
  g_array_unref (spot->steps);
  g_hash_table_unref (spot->seen);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Spot, spot_clear)

/* The decal's own space, if that stands by itself. */
static const InlayNode *
find_plain_space (const Spot *spot, const InlayNode *decal)
{
  InlaySource space, source;

  inlay_document_resolve_input (spot->expanded, decal, find_input (decal, "decal_texture_space"),
                                &space);
  if (space.node == NULL || inlay_node_get_node_type (space.node)->form == INLAY_FORM_NONE)
    return NULL;
  for (guint i = 0; i < inlay_node_get_node_type (space.node)->n_inputs; i++) {
    inlay_document_resolve_input (spot->expanded, space.node, i, &source);
    if (source.kind == INLAY_SOURCE_LINK)
      return NULL;
  }
  return space.node;
}

/* A bypassed decal has no space, and a selector of zero. */
static gboolean
may_reach (const Spot *spot, const InlayNode *decal)
{
  const InlayNode *space = find_plain_space (spot, decal);
  InlaySource selector;

  inlay_document_resolve_input (spot->expanded, decal, find_input (decal, "selector"), &selector);
  if (space == NULL)
    return selector.kind != INLAY_SOURCE_VALUE || selector.numbers[0] != 0;

  g_autoptr (InlayDocument) alone = inlay_copy_space (spot->expanded, space);

  return inlay_space_covers (alone, inlay_node_get_name (inlay_document_get_node (alone, 0)),
                             spot->mesh, &spot->point, spot->place->assets);
}

static InlayReading
name_reading (Step step)
{
  g_autofree char *path = inlay_expanded_node_get_path (step.node);
  const InlayNode *outermost = inlay_expanded_node_get_group_name (step.node) != NULL
                                   ? inlay_expanded_node_get_instance (step.node)
                                   : step.node;

  return (InlayReading){ g_intern_string (path), inlay_node_get_name (outermost),
                         .depth = step.depth };
}

/* The next decal that may reach the point: after one come those inside it, and then those under it.
 */
static gboolean
spot_next (Spot *spot, Step *step)
{
  while (spot->steps->len > 0 && !g_cancellable_is_cancelled (spot->place->cancellable)) {
    *step = g_array_index (spot->steps, Step, spot->steps->len - 1);
    g_array_set_size (spot->steps, spot->steps->len - 1);

    const InlayNodeType *type = inlay_node_get_node_type (step->node);
    const gboolean is_decal = inlay_node_is_decal (step->node);

    for (guint i = type->n_inputs; i-- > 0;)
      if (type->inputs[i].type == INLAY_DATA_REFLECTANCE &&
          !(is_decal && g_str_equal (type->inputs[i].name, "decal_reflectance")))
        follow_input (spot, step->node, i, step->depth);
    if (is_decal && may_reach (spot, step->node)) {
      follow_input (spot, step->node, find_input (step->node, "decal_reflectance"),
                    step->depth + 1);
      return TRUE;
    }
  }
  return FALSE;
}

/* Each costs a compilation of the whole material. */
static InlayProbeResult
read_channel (const Spot *spot, const char *decal, InlayBranch branch, InlayChannelKind kind)
{
  const InlayChannel channel = { .kind = kind, .decal = decal, .by_path = TRUE, .branch = branch };

  return run (inlay_compile_channel (spot->place->document, spot->material, spot->mesh, &channel,
                                     spot->place->assets, INLAY_COMPILE_EDITABLE, NULL),
              &spot->point);
}

static float
read_number (const Spot *spot, const char *decal, InlayBranch branch, InlayChannelKind kind)
{
  const InlayProbeResult result = read_channel (spot, decal, branch, kind);

  return (result.emission[0] + result.emission[1] + result.emission[2]) / 3;
}

static InlayBranchReading
read_branch (const Spot *spot, const char *decal, InlayBranch branch)
{
  const InlayProbeResult albedo = read_channel (spot, decal, branch, INLAY_CHANNEL_ALBEDO);
  const InlayProbeResult emission = read_channel (spot, decal, branch, INLAY_CHANNEL_EMISSION);
  InlayBranchReading reading = {
    .roughness = read_number (spot, decal, branch, INLAY_CHANNEL_ROUGHNESS),
    .metalness = read_number (spot, decal, branch, INLAY_CHANNEL_METALNESS),
    .opacity = read_number (spot, decal, branch, INLAY_CHANNEL_OPACITY),
    .height = read_number (spot, decal, branch, INLAY_CHANNEL_HEIGHT),
  };

  for (guint i = 0; i < 3; i++)
    reading.color[i] = albedo.emission[i] + emission.emission[i];
  return reading;
}

static InlayReading
read_decal (const Spot *spot, Step step)
{
  InlayReading reading = name_reading (step);

  reading.selector = read_number (spot, reading.path, INLAY_BRANCH_WHOLE, INLAY_CHANNEL_SELECTOR);
  if (reading.selector == 0)
    return reading;
  reading.weight = read_number (spot, reading.path, INLAY_BRANCH_WHOLE, INLAY_CHANNEL_WEIGHT);
  reading.mask = read_number (spot, reading.path, INLAY_BRANCH_WHOLE, INLAY_CHANNEL_MASK);
  reading.base = read_branch (spot, reading.path, INLAY_BRANCH_BASE);
  reading.top = read_branch (spot, reading.path, INLAY_BRANCH_DECAL);
  return reading;
}

GArray *
inlay_read_decals (const InlayReadingPlace *place, guint limit)
{
  g_auto (Spot) spot = spot_begin (place);
  GArray *readings = g_array_new (FALSE, FALSE, sizeof (InlayReading));
  Step step;

  while (readings->len < limit && spot_next (&spot, &step)) {
    const InlayReading reading = read_decal (&spot, step);

    g_array_append_val (readings, reading);
  }
  return readings;
}

InlayReading
inlay_find_decal_at (const InlayReadingPlace *place)
{
  g_auto (Spot) spot = spot_begin (place);
  InlayReading shown = { 0 }, placed = { 0 };
  Step step;

  /* Only a decal inside the one that shows can still be preferred. */
  while (spot_next (&spot, &step) && (shown.path == NULL || step.depth > shown.depth)) {
    const InlayReading next = name_reading (step);

    if (read_number (&spot, next.path, INLAY_BRANCH_WHOLE, INLAY_CHANNEL_MASK) >= FAINTEST_CLICKED)
      shown = next;
    if (placed.path == NULL && find_plain_space (&spot, step.node) != NULL)
      placed = next;
  }
  return shown.path != NULL ? shown : placed;
}
