/* Deep rules on how decals lie on their meshes: see docs/validation.md. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/check/deep-rules.h"
#include "core/compile/decal-measures.h"
#include "core/cpu/cpu-renderer.h"
#include "core/graph/expansion.h"

#define N_POINTS 1024
/* A decal that seems to be absent or hidden is looked at again and again, with up to the first many
 * points. It takes the second to judge it, and the third on the decal itself to call it hidden. */
#define MOST_POINTS 16384
#define FEWEST_POINTS 256
#define FEWEST_HITS 128
/* Every point runs all the decals that have no bounds. This many runs are shared out on a mesh, and
 * the second many are kept for decals that cannot be judged with their share. */
#define SHARED_WORK 5e7
#define SPARE_WORK 3e8
/* Shares of a decal's area. A rim that turns away, or the shade of a rib, is no fault. */
#define HIDDEN_SHARE 0.01
#define BLEEDING_SHARE 0.02
#define FAULTY_SHARE 0.05
/* Bleeding is the same piece of the image on two surfaces. Pieces are the cells of this grid. */
#define GRID 8

/* Areas, weighted by the selector, over every mesh and material that has the decal. */
typedef struct {
  double placed;
  double shown;
  double bleeding;
  double stretched;
  double coarse;
  /* How many points of the last look fell on it. */
  guint n_hits;
  /* Whether it may show where no point, or no point's view, has seen it. */
  gboolean is_uncertain;
  /* Sums over those areas, for their means. */
  double stretch;
  double density;
  double wanted_density;
  const char *cover;
  gboolean is_sticker;
} Tally;

/* What is reported at one node: a decal, or all those of a group's instance. */
typedef struct {
  /* Only its entry outlasts the expansion. */
  InlayNode node;
  /* Of Tally; and from each decal's entry to its own. */
  GPtrArray *tallies;
  GHashTable *decals;
} Site;

struct InlayDecalTallies {
  /* From its entry to a Site. */
  GHashTable *sites;
};

/* One material on one mesh. */
typedef struct {
  const InlayDeepCheck *check;
  const InlayProgram *program;
  const GArray *decals;
  GArray *points;
  /* The runs that one point takes, and how many points each decal may have at a look. */
  double point_work;
  double share;
  double spare_work;
  float most_stretch;
  float least_density;
} Survey;

static void
site_free (gpointer data)
{
  Site *self = data;

  g_ptr_array_unref (self->tallies);
  g_hash_table_unref (self->decals);
  g_free (self);
}

InlayDecalTallies *
inlay_decal_tallies_new (void)
{
  InlayDecalTallies *self = g_new (InlayDecalTallies, 1);

  self->sites = g_hash_table_new_full (NULL, NULL, NULL, site_free);
  return self;
}

/* A decal in a group is placed anew by each instance. */
static const InlayNode *
find_site (const InlayMaterialCheck *material, const InlayNode *decal)
{
  return g_hash_table_contains (material->rules->origins, decal->state.entry)
             ? inlay_expanded_node_get_instance (decal)
             : decal;
}

static const InlayNode *
get_site (const Survey *self, guint index)
{
  return find_site (self->check->material,
                    g_array_index (self->decals, InlayMeasuredDecal, index).node);
}

static Tally *
get_tally (const Survey *self, guint index)
{
  GHashTable *sites = self->check->material->rules->decals->sites;
  InlayEntry *entry = get_site (self, index)->state.entry;
  InlayEntry *decal = g_array_index (self->decals, InlayMeasuredDecal, index).node->state.entry;
  Site *site = g_hash_table_lookup (sites, entry);

  if (site == NULL) {
    site = g_new (Site, 1);
    *site = (Site){ .node.state.entry = entry,
                    .tallies = g_ptr_array_new_with_free_func (g_free),
                    .decals = g_hash_table_new (NULL, NULL) };
    g_hash_table_insert (sites, entry, site);
  }

  Tally *tally = g_hash_table_lookup (site->decals, decal);

  if (tally == NULL) {
    tally = g_new0 (Tally, 1);
    g_ptr_array_add (site->tallies, tally);
    g_hash_table_insert (site->decals, decal, tally);
  }
  return tally;
}

static guint
find_cell (const float *measures)
{
  guint cell = 0;

  for (guint i = INLAY_MEASURE_U; i <= INLAY_MEASURE_V; i++)
    cell = cell * GRID +
           (guint) fmaxf (0, fminf ((measures[i] - floorf (measures[i])) * GRID, GRID - 1));
  return cell;
}

static void
add_point (const Survey *self, const float *measures, double area, Tally *tally)
{
  const double placed = area * measures[INLAY_MEASURE_PLACED];

  tally->n_hits++;
  tally->placed += placed;
  tally->shown += area * MAX (measures[INLAY_MEASURE_SHOWN], measures[INLAY_MEASURE_RELIEF]);
  if (measures[INLAY_MEASURE_COVER] >= 0 && tally->cover == NULL)
    tally->cover = get_site (self, (guint) measures[INLAY_MEASURE_COVER])->state.entry->key;
  if (measures[INLAY_MEASURE_STRETCH] > self->most_stretch) {
    tally->stretched += placed;
    tally->stretch += placed * log (measures[INLAY_MEASURE_STRETCH]);
  }
  if (measures[INLAY_MEASURE_DENSITY] < self->least_density) {
    tally->coarse += placed;
    tally->density += placed * measures[INLAY_MEASURE_DENSITY];
    tally->wanted_density += placed * self->least_density;
  }
}

static Tally
tally_points (const Survey *self, double area)
{
  g_autofree InlayProbeOutputs *outputs = g_new (InlayProbeOutputs, self->points->len);
  double cells[GRID * GRID][2] = { 0 };
  Tally tally = { 0 };

  inlay_cpu_probe (self->program, inlay_cpu_get_isa (), (gconstpointer) self->points->data,
                   self->points->len, outputs);
  for (guint i = 0; i < self->points->len; i++) {
    const float *measures = &outputs[i].outputs[INLAY_SURFACE_GLOW];

    if (!(measures[INLAY_MEASURE_PLACED] > 0))
      continue;
    add_point (self, measures, area, &tally);
    cells[find_cell (measures)][measures[INLAY_MEASURE_SHADED] > 0] +=
        area * measures[INLAY_MEASURE_PLACED];
  }
  for (guint i = 0; i < GRID * GRID; i++)
    tally.bleeding += cells[i][FALSE] > 0 ? cells[i][TRUE] : 0;
  return tally;
}

/* With @blurs, each point stands for all around it, and every other one looks from behind: nothing
 * then slips between them. */
static Tally
look (const Survey *self, guint index, const InlayBounds *bounds, guint count, gboolean blurs)
{
  const double area =
      inlay_surface_points_spread (self->check->surface, bounds, count, self->points);

  for (guint i = 0; i < self->points->len; i++) {
    float *inputs = g_array_index (self->points, InlayProbePoint, i).inputs;

    inputs[INLAY_POINT_DECAL] = (float) index;
    if (blurs) {
      inputs[INLAY_POINT_FOOTPRINT] = inputs[INLAY_POINT_FOOTPRINT + 3] = 3 * sqrtf ((float) area);
      inputs[INLAY_POINT_BEHIND] = (float) (i % 2);
    }
  }
  return area > 0 ? tally_points (self, area) : (Tally){ 0 };
}

static gboolean
seems_lost (const Tally *tally)
{
  return tally->shown <= HIDDEN_SHARE * tally->placed;
}

static gboolean
depends_on_more_than_place (const InlayProgram *program)
{
  return inlay_program_reads (program, INLAY_POINT_VIEW, INLAY_POINT_TRIANGLE - INLAY_POINT_VIEW);
}

/* With @must_judge, it goes beyond its share of the points rather than leave a doubt. */
static Tally
survey_within (Survey *self, guint index, const InlayBounds *bounds, gboolean must_judge)
{
  for (guint count = (guint) CLAMP (self->share, 16, N_POINTS);;) {
    Tally tally = look (self, index, bounds, count, FALSE);
    const guint next = CLAMP (4 * count, FEWEST_POINTS, MOST_POINTS);

    if (!seems_lost (&tally) || self->points->len == 0)
      return tally;
    tally.is_uncertain = depends_on_more_than_place (self->program);
    if (tally.is_uncertain)
      return tally;
    if (count == MOST_POINTS || next > self->share) {
      if (count < FEWEST_POINTS)
        tally.is_uncertain = TRUE;
      else if (tally.n_hits == 0)
        tally.is_uncertain = look (self, index, bounds, MIN (count, N_POINTS), TRUE).n_hits > 0;
      else
        tally.is_uncertain = tally.n_hits < FEWEST_HITS && count < MOST_POINTS;
      if (!tally.is_uncertain || !must_judge || count == MOST_POINTS ||
          next * self->point_work > self->spare_work)
        return tally;
      self->spare_work -= next * self->point_work;
    }
    count = next;
  }
}

/* Whether a sticker lays @decal on, directly or through spaces that are derived from it. */
static gboolean
is_sticker (const InlayMaterialCheck *material, const InlayNode *decal)
{
  InlaySource space = inlay_material_check_get_input (material, decal, "decal_texture_space");

  while (space.kind == INLAY_SOURCE_LINK &&
         inlay_node_type_find_input (space.node->type, "space") >= 0)
    space = inlay_material_check_get_input (material, space.node, "space");
  return space.kind == INLAY_SOURCE_LINK && space.node->type->form == INLAY_FORM_STICKER;
}

/* Hidden or faded out on purpose, and so not lost. */
static gboolean
is_turned_off (const InlayMaterialCheck *material, const InlayNode *decal)
{
  const InlaySource strength = inlay_material_check_get_input (material, decal, "strength");

  return inlay_node_is_bypassed (decal) ||
         (strength.kind == INLAY_SOURCE_VALUE && strength.numbers[0] == 0);
}

/* For each decal, whether it is turned off or lies in one that is. */
static gboolean *
find_turned_off (const InlayMaterialCheck *material, const GArray *decals)
{
  gboolean *is_off = g_new0 (gboolean, decals->len);

  for (guint i = 0; i < decals->len; i++) {
    const InlayMeasuredDecal *decal = &g_array_index (decals, InlayMeasuredDecal, i);

    if (is_turned_off (material, decal->node))
      for (guint inner = decal->first_inner; inner <= i; inner++)
        is_off[inner] = TRUE;
  }
  return is_off;
}

static void
survey_decal (Survey *self, guint index)
{
  const InlayMeasuredDecal *decal = &g_array_index (self->decals, InlayMeasuredDecal, index);
  Tally found = survey_within (self, index, &decal->bounds, TRUE);
  Tally *tally = get_tally (self, index);

  /* It may show beyond its rectangle. If it lies within that too, a glance will do. */
  if (seems_lost (&found) && !decal->is_confined && decal->bounds.domain != INLAY_BOUNDS_NONE) {
    const gboolean is_absent = found.placed == 0;
    const Tally everywhere =
        survey_within (self, index, &(InlayBounds){ .domain = INLAY_BOUNDS_NONE }, is_absent);

    if (is_absent ? everywhere.placed > 0 || everywhere.is_uncertain : !seems_lost (&everywhere))
      found = everywhere;
  }
  tally->placed += found.placed;
  tally->shown += found.shown;
  tally->bleeding += found.bleeding;
  tally->stretched += found.stretched;
  tally->coarse += found.coarse;
  tally->is_uncertain |= found.is_uncertain;
  tally->stretch += found.stretch;
  tally->density += found.density;
  tally->wanted_density += found.wanted_density;
  tally->cover = tally->cover ?: found.cover;
  tally->is_sticker = is_sticker (self->check->material, decal->node);
}

static double
measure_point_work (const GArray *decals)
{
  double work = 1;

  for (guint i = 0; i < decals->len; i++)
    work += !g_array_index (decals, InlayMeasuredDecal, i).is_confined;
  return work;
}

void
inlay_check_decals (const InlayDeepCheck *self)
{
  const InlayCheck *check = self->material->rules->check;
  const InlayDecalLimits limits = inlay_project_get_decal_limits (check->options->project);
  g_autoptr (GArray) decals = g_array_new (FALSE, FALSE, sizeof (InlayMeasuredDecal));
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (InlayProbePoint));
  g_autoptr (InlayProgram) program =
      inlay_compile_decal_measures (self->material->document, self->material->material,
                                    self->object->mesh, check->assets, decals);

  if (program == NULL || decals->len == 0)
    return;

  const double point_work = measure_point_work (decals);
  Survey survey = {
    self,
    program,
    decals,
    points,
    point_work,
    SHARED_WORK / (point_work * decals->len),
    SPARE_WORK,
    inlay_decal_limits_get_stretch (&limits),
    inlay_decal_limits_get_density (&limits, inlay_mesh_get_size (self->object->mesh)),
  };

  g_autofree gboolean *is_off = find_turned_off (self->material, decals);

  for (guint i = 0; i < decals->len && !inlay_deep_check_is_cancelled (self); i++)
    if (!is_off[i])
      survey_decal (&survey, i);
}

static void
report_lost (const InlayMaterialRules *rules, const InlayNode *node, const Tally *tally)
{
  const char *name = node->state.entry->key;

  if (tally->placed == 0)
    inlay_report_node (rules, INLAY_FINDING_DECAL_COVERS_NOTHING, node, NULL,
                       _ ("“%s” covers nothing. Move its space onto the surface, turn it to face "
                          "that, deepen it, or correct its selector."),
                       name);
  else if (tally->cover != NULL)
    inlay_report_node (rules, INLAY_FINDING_DECAL_HIDDEN, node, NULL,
                       _ ("“%s” is wholly hidden under “%s”. Move one of them, or change their "
                          "order."),
                       name, tally->cover);
}

static void
report_faults (const InlayMaterialRules *rules, const InlayNode *node, const Tally *tally)
{
  const char *name = node->state.entry->key;

  if (tally->bleeding > BLEEDING_SHARE * tally->placed)
    inlay_report_node (rules, INLAY_FINDING_DECAL_BLEEDS, node, NULL,
                       _ ("%.0f%% of “%s” is on a second surface, behind the first. Turn on its "
                          "space’s “first_surface”, or lessen its “depth”."),
                       100 * tally->bleeding / tally->placed, name);
  if (tally->stretched > FAULTY_SHARE * tally->placed)
    inlay_report_node (
        rules, INLAY_FINDING_DECAL_STRETCHED, node, NULL,
        tally->is_sticker
            ? _ ("%.0f%% of “%s” is stretched, by about %.1f times. Give its space the "
                 "artwork’s proportions, make it smaller, or move it to where the surface is "
                 "flatter.")
            : _ ("%.0f%% of “%s” is stretched, by about %.1f times. Give its space the "
                 "artwork’s proportions, or use one that follows the surface, such as "
                 "“sticker_space”."),
        100 * tally->stretched / tally->placed, name, exp (tally->stretch / tally->stretched));
  if (tally->coarse > FAULTY_SHARE * tally->placed)
    inlay_report_node (rules, INLAY_FINDING_DECAL_TOO_COARSE, node, NULL,
                       _ ("The image of “%s” has %.0f pixels to the metre, and needs %.0f to look "
                          "sharp. Use a larger image or a drawing, or make the decal smaller."),
                       name, tally->density / tally->coarse, tally->wanted_density / tally->coarse);
}

static gboolean
is_placed_twin (gpointer entry, gpointer value, gpointer other)
{
  static const char *const shared[] = { "decal_texture_space", "selector", "decal_color",
                                        "decal_reflectance" };
  const InlayEntry *inputs = inlay_entry_get_map (entry, "inputs");
  const InlayEntry *others = inlay_entry_get_map (other, "inputs");
  const Tally *tally = ((const Site *) value)->tallies->pdata[0];
  gboolean is_twin = inlay_entry_get_value (inputs, shared[0])->kind == INLAY_VALUE_LINK;

  for (guint i = 0; is_twin && i < G_N_ELEMENTS (shared); i++)
    is_twin = inlay_value_equal (inlay_entry_get_value (inputs, shared[i]),
                                 inlay_entry_get_value (others, shared[i]));
  return is_twin && (tally->placed > 0 || tally->is_uncertain);
}

/* A group may have decals that only some of its settings use, so it is lost only if they all are.
 */
static void
report_site (gpointer entry, gpointer value, gpointer user_data)
{
  const InlayMaterialRules *rules = user_data;
  const Site *site = value;
  const Tally *largest = site->tallies->pdata[0];
  gboolean is_lost = TRUE;

  for (guint i = 0; i < site->tallies->len; i++) {
    const Tally *tally = site->tallies->pdata[i];

    is_lost &= seems_lost (tally) && !tally->is_uncertain;
    if (!seems_lost (tally))
      report_faults (rules, &site->node, tally);
    if (tally->placed > largest->placed)
      largest = tally;
  }
  /* Artwork that may cross materials has a decal in each, and need not reach them all. */
  if (is_lost && (largest->placed > 0 ||
                  g_hash_table_find (rules->decals->sites, is_placed_twin, entry) == NULL))
    report_lost (rules, &site->node, largest);
}

void
inlay_report_decals (const InlayMaterialRules *rules)
{
  g_hash_table_foreach (rules->decals->sites, report_site, (gpointer) rules);
  g_hash_table_unref (rules->decals->sites);
  g_free (rules->decals);
}
