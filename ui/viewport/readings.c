#include "ui/viewport/readings.h"

#include <math.h>

#include "core/graph/commands.h"
#include "core/graph/fragment.h"
#include "core/render/render.h"
#include "ui/layers/stack.h"

/* Each costs a compilation of the whole material. */
#define MAX_CANDIDATES 64
#define FAINTEST_CLICKED 0.1f
#define FAINTEST_CHANGE 0.01f

typedef struct {
  const InlayDocument *document;
  InlayAssets *assets;
  const InlayNode *material;
  InlayMesh *mesh;
  InlayProbePoint point;
  /* Whether groups that are layers count as decals. */
  gboolean takes_groups;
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
  const char *decal = inlay_document_add_node (
      alone, inlay_registry_find (inlay_document_get_registry (alone), "decal"), NULL);

  /* White on black. */
  inlay_document_set_input (alone, decal, "decal_texture_space", inlay_value_link (space, NULL));
  inlay_document_set_input (alone, decal, "base_color", inlay_value_number (0));
  return run (inlay_compile_on_mesh (alone, inlay_document_find_node (alone, decal), 0, mesh,
                                     assets, INLAY_COMPILE_UNROLLED, NULL),
              point)
             .emission[0] > 0;
}

static gboolean
has_links (const InlayNode *node)
{
  for (guint i = 0; i < inlay_node_get_n_set_inputs (node); i++)
    if (inlay_node_get_set_input (node, i, NULL)->kind == INLAY_VALUE_LINK)
      return TRUE;
  return FALSE;
}

/* The decal's own space, if that stands by itself. */
static const InlayNode *
find_plain_space (const Spot *spot, const char *decal)
{
  const InlayNode *space = inlay_node_get_feeder (
      spot->document, inlay_document_find_node (spot->document, decal), "decal_texture_space");
  const InlayNodeType *type = space != NULL ? inlay_node_get_node_type (space) : NULL;

  return type != NULL && type->form != INLAY_FORM_NONE && !has_links (space) ? space : NULL;
}

static gboolean
is_group (const InlayNode *node)
{
  const InlayNodeType *type = inlay_node_get_node_type (node);

  return type != NULL && type->group != NULL;
}

static gboolean
may_reach (const Spot *spot, const char *decal)
{
  const InlayNode *node = inlay_document_find_node (spot->document, decal);

  if (inlay_node_is_bypassed (node))
    return FALSE;
  if (!inlay_node_is_decal (node))
    return spot->takes_groups && is_group (node);

  const InlayNode *space = find_plain_space (spot, decal);

  return space == NULL || inlay_space_covers (spot->document, inlay_node_get_name (space),
                                              spot->mesh, &spot->point, spot->assets);
}

/* Completes @spot, and lists readings that have only their names and depths. */
static GArray *
list_candidates (Spot *spot, const InlayScene *scene, const float position[3], guint limit)
{
  g_autoptr (GArray) rows = inlay_stack_list (spot->document);
  GArray *readings = g_array_new (FALSE, FALSE, sizeof (InlayReading));
  guint index, deepest = 0;
  const InlayObject *object = inlay_probe_point_on_nearest (scene, position, &spot->point, &index);
  const char *material = object != NULL ? scene->materials[index].name : NULL;

  for (guint i = 0; i < rows->len && readings->len < limit; i++) {
    const InlayStackRow *row = inlay_stack_get_row (rows, i);
    const InlayReading reading = { .decal = row->node, .depth = row->depth };

    if (material == NULL || row->material != material || row->depth > deepest)
      continue;
    spot->material = inlay_document_find_node (spot->document, material);
    spot->mesh = object->mesh;
    deepest = row->depth;
    if (row->kind == INLAY_STACK_LAYER && may_reach (spot, row->node)) {
      g_array_append_val (readings, reading);
      deepest++;
    }
  }
  return readings;
}

static InlayProbeResult
read_channel (const Spot *spot, const char *decal, InlayBranch branch, InlayChannelKind kind)
{
  const InlayChannel channel = { .kind = kind, .decal = decal, .branch = branch };

  return run (inlay_compile_channel (spot->document, spot->material, spot->mesh, &channel,
                                     spot->assets, INLAY_COMPILE_EDITABLE, NULL),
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

GArray *
inlay_read_decals (const InlayDocument *document, const InlayScene *scene, InlayAssets *assets,
                   const float position[3])
{
  Spot spot = { .document = document, .assets = assets };
  GArray *readings = list_candidates (&spot, scene, position, INLAY_MAX_READINGS);

  for (guint i = 0; i < readings->len; i++) {
    InlayReading *reading = &g_array_index (readings, InlayReading, i);
    const char *decal = reading->decal;

    reading->selector = read_number (&spot, decal, INLAY_BRANCH_WHOLE, INLAY_CHANNEL_SELECTOR);
    if (reading->selector == 0)
      continue;
    reading->weight = read_number (&spot, decal, INLAY_BRANCH_WHOLE, INLAY_CHANNEL_WEIGHT);
    reading->mask = read_number (&spot, decal, INLAY_BRANCH_WHOLE, INLAY_CHANNEL_MASK);
    reading->base = read_branch (&spot, decal, INLAY_BRANCH_BASE);
    reading->top = read_branch (&spot, decal, INLAY_BRANCH_DECAL);
  }
  return readings;
}

/* A group has no mask to read, so it shows where the surface would be different without it. */
static gboolean
group_shows (const Spot *spot, const char *group)
{
  g_autoptr (InlayDocument) copy = inlay_document_copy (spot->document);
  Spot without = *spot;

  inlay_document_set_bypassed (copy, group, TRUE);
  without.document = copy;
  without.material = inlay_document_find_node (copy, inlay_node_get_name (spot->material));

  const InlayBranchReading a = read_branch (spot, NULL, INLAY_BRANCH_WHOLE);
  const InlayBranchReading b = read_branch (&without, NULL, INLAY_BRANCH_WHOLE);
  double change = fabsf (a.roughness - b.roughness) + fabsf (a.metalness - b.metalness) +
                  fabsf (a.opacity - b.opacity);

  for (guint i = 0; i < 3; i++)
    change += fabsf (a.color[i] - b.color[i]);
  return change > FAINTEST_CHANGE ||
         fabsf (a.height - b.height) > FAINTEST_CHANGE * fabsf (a.height);
}

static gboolean
layer_shows (const Spot *spot, const char *layer)
{
  if (is_group (inlay_document_find_node (spot->document, layer)))
    return group_shows (spot, layer);
  return read_number (spot, layer, INLAY_BRANCH_WHOLE, INLAY_CHANNEL_MASK) >= FAINTEST_CLICKED;
}

const char *
inlay_find_decal_at (const InlayDocument *document, const InlayScene *scene, InlayAssets *assets,
                     const float position[3])
{
  Spot spot = { .document = document, .assets = assets, .takes_groups = TRUE };
  g_autoptr (GArray) candidates = list_candidates (&spot, scene, position, MAX_CANDIDATES);
  const InlayReading *shown = NULL;
  const char *placed = NULL;

  for (guint i = 0; i < candidates->len; i++) {
    const InlayReading *next = &g_array_index (candidates, InlayReading, i);

    /* Only a decal inside the one that shows can still be preferred. */
    if (shown != NULL && next->depth <= shown->depth)
      break;
    if (layer_shows (&spot, next->decal))
      shown = next;
    if (placed == NULL && find_plain_space (&spot, next->decal) != NULL)
      placed = next->decal;
  }
  return shown != NULL ? shown->decal : placed;
}
