#include "core/cpu/photon-map.h"

#include <cglm/vec3.h>

/* A splat's radius, in cells of its grid. At the first, the splats' spectrum is zero at the grid's
 * frequency, so even light shows no ripple. Bounced rays average the ripple of the second. */
#define SHARP_RADIUS 2.07f
#define BLURRED_RADIUS 1.2f
/* Light stays on a grid as the photons under a splat go from the first number to the second. */
#define TOO_FEW 120.0f
#define ENOUGH 360.0f
/* A cell with fewer than this is not worth counting towards its neighbours. */
#define CROWD 2.0f

/* A hash table of cells that grows. */
typedef struct {
  InlayCell *cells;
  guint32 mask;
  guint32 n_used;
} Cells;

static Cells
cells_new (guint32 capacity)
{
  return (Cells){ .cells = g_new0 (InlayCell, capacity), .mask = capacity - 1 };
}

static InlayCell *
cells_get (Cells *self, guint64 key)
{
  if (self->n_used > self->mask / 2) {
    g_autofree InlayCell *old = self->cells;
    const guint32 n_old = self->mask + 1;

    self->cells = g_new0 (InlayCell, (gsize) 2 * n_old);
    self->mask = 2 * n_old - 1;
    for (guint32 i = 0; i < n_old; i++)
      if (old[i].key != 0)
        *inlay_cells_find (self->cells, self->mask, old[i].key) = old[i];
  }

  InlayCell *cell = inlay_cells_find (self->cells, self->mask, key);

  self->n_used += cell->key == 0;
  cell->key = key;
  return cell;
}

static gint32
find_index (float x, float side)
{
  const float coordinate = INLAY_CELL_COORDINATE (x, side);

  return (gint32) floorf (CLAMP (coordinate, -INLAY_FARTHEST_CELL, INLAY_FARTHEST_CELL));
}

static guint64
find_key (const vec3 position, float side)
{
  return inlay_cell_key (find_index (position[0], side), find_index (position[1], side),
                         find_index (position[2], side));
}

static float
get_strength (const InlayPhoton *photon)
{
  return (photon->power[0] + photon->power[1] + photon->power[2]) / 3;
}

static GArray *
photons_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (InlayPhoton));
}

/* Tells apart the two sides of a sheet, and the walls of a corner. */
static guint
get_heading (const vec3 normal)
{
  guint axis = fabsf (normal[1]) > fabsf (normal[0]);

  axis = fabsf (normal[2]) > fabsf (normal[axis]) ? 2 : axis;
  return 2 * axis + (normal[axis] < 0);
}

static void
absorb (InlayPhoton *self, const InlayPhoton *photon)
{
  const float share = get_strength (photon) / (get_strength (self) + get_strength (photon));

  for (guint i = 0; i < 3; i++) {
    self->position[i] += (photon->position[i] - self->position[i]) * share;
    self->normal[i] += (photon->normal[i] - self->normal[i]) * share;
    self->whence[i] += (photon->whence[i] - self->whence[i]) * share;
    self->power[i] += photon->power[i];
  }
  self->variance += photon->variance;
}

/* Returns one photon for each cell and heading, at the centre of its power. */
static GArray *
merge (GArray *const *batches, guint n_batches, float side)
{
  GArray *merged = photons_new ();
  Cells cells = cells_new (1024);

  for (guint batch = 0; batch < n_batches; batch++) {
    for (guint i = 0; i < batches[batch]->len; i++) {
      const InlayPhoton *photon = &g_array_index (batches[batch], InlayPhoton, i);
      InlayCell *cell =
          cells_get (&cells, find_key (photon->position, side) + get_heading (photon->normal));

      if (cell->count++ > 0) {
        absorb (&g_array_index (merged, InlayPhoton, cell->first), photon);
      } else {
        cell->first = merged->len;
        g_array_append_val (merged, *photon);
      }
    }
  }
  for (guint i = 0; i < merged->len; i++)
    glm_vec3_normalize (g_array_index (merged, InlayPhoton, i).normal);
  g_free (cells.cells);
  return merged;
}

/* Gives the keys of the cubes that a splat may reach into, and returns how many there are. */
static guint
list_reached (const InlayPhoton *splat, float radius, guint64 keys[27])
{
  const float *normal = splat->normal;
  const float slab =
      (fabsf (normal[0]) + fabsf (normal[1]) + fabsf (normal[2])) / 2 + INLAY_SPLAT_THICKNESS;
  gint32 home[3];
  vec3 to_middle;
  guint count = 0;

  for (guint i = 0; i < 3; i++) {
    home[i] = find_index (splat->position[i], radius);
    to_middle[i] = (float) home[i] + 0.5f - INLAY_CELL_COORDINATE (splat->position[i], radius);
  }
  for (int x = -1; x <= 1; x++)
    for (int y = -1; y <= 1; y++)
      for (int z = -1; z <= 1; z++)
        if (fabsf ((to_middle[0] + (float) x) * normal[0] + (to_middle[1] + (float) y) * normal[1] +
                   (to_middle[2] + (float) z) * normal[2]) <= slab)
          keys[count++] = inlay_cell_key (home[0] + x, home[1] + y, home[2] + z);
  return count;
}

/* Takes over @splats. */
static InlaySplatGrid
grid_new (GArray *splats, float radius)
{
  const InlayPhoton *items = (gconstpointer) splats->data;
  Cells cells = cells_new (16);
  guint32 n_members = 0;
  guint64 keys[27];

  for (guint i = 0; i < splats->len; i++)
    for (guint n = list_reached (&items[i], radius, keys); n > 0; n--)
      cells_get (&cells, keys[n - 1])->count++;
  for (guint32 i = 0; i <= cells.mask; i++) {
    n_members += cells.cells[i].count;
    cells.cells[i].first = n_members;
  }

  guint32 *members = g_new (guint32, n_members + 1);

  for (guint i = 0; i < splats->len; i++)
    for (guint n = list_reached (&items[i], radius, keys); n > 0; n--)
      members[--inlay_cells_find (cells.cells, cells.mask, keys[n - 1])->first] = i;
  return (InlaySplatGrid){ radius, splats, cells.cells, cells.mask, members };
}

static void
grid_clear (InlaySplatGrid *self)
{
  g_array_unref (self->splats);
  g_free (self->cells);
  g_free (self->members);
}

static gboolean
is_crowd (const InlayPhoton *photon)
{
  return get_strength (photon) * get_strength (photon) >= CROWD * photon->variance;
}

/* How many equal photons would be as smooth as those about @splat. */
static float
count_around (const InlaySplatGrid *crowds, InlayPhoton *splat)
{
  const InlayCell *cell =
      inlay_cells_find (crowds->cells, crowds->mask, find_key (splat->position, crowds->radius));
  float sum = is_crowd (splat) ? 0 : get_strength (splat);
  float variance = is_crowd (splat) ? 0 : splat->variance;

  for (guint32 i = cell->first; i < cell->first + cell->count; i++) {
    InlayPhoton *other = &g_array_index (crowds->splats, InlayPhoton, crowds->members[i]);
    const float nearness = fmaxf (0, 1 - glm_vec3_distance2 (other->position, splat->position) /
                                             (crowds->radius * crowds->radius));
    const float weight =
        glm_vec3_dot (other->normal, splat->normal) > INLAY_SPLAT_COSINE ? nearness * nearness : 0;

    sum += weight * get_strength (other);
    variance += weight * weight * other->variance;
  }
  return sum * sum / fmaxf (variance, FLT_MIN);
}

static void
append_share (GArray *photons, InlayPhoton photon, float share)
{
  glm_vec3_scale (photon.power, share, photon.power);
  photon.variance *= share * share;
  if (get_strength (&photon) > 0)
    g_array_append_val (photons, photon);
}

/* Returns what of @merged is smooth as splats of @radius, and appends the remainder to @rest. */
static GArray *
take_smooth (GArray *merged, float radius, GArray *rest)
{
  InlayPhoton *items = (gpointer) merged->data;
  GArray *smooth = photons_new ();
  GArray *crowded = photons_new ();

  for (guint i = 0; i < merged->len; i++)
    if (is_crowd (&items[i]))
      g_array_append_val (crowded, items[i]);

  InlaySplatGrid crowds = grid_new (crowded, radius);

  for (guint i = 0; i < merged->len; i++) {
    const float share = glm_smoothstep (TOO_FEW, ENOUGH, count_around (&crowds, &items[i]));

    append_share (smooth, items[i], share);
    append_share (rest, items[i], 1 - share);
  }
  grid_clear (&crowds);
  return smooth;
}

static void
add_sharp_grid (InlayPhotonMap *self, GArray *splats, float side)
{
  if (splats->len > 0)
    self->sharp[self->n_sharp++] = grid_new (splats, SHARP_RADIUS * side);
  else
    g_array_unref (splats);
}

InlayPhotonMap *
inlay_photon_map_new (const GPtrArray *batches, InlayPhotonScales scales)
{
  InlayPhotonMap *self = g_new0 (InlayPhotonMap, 1);
  float side = scales.finest;
  GArray *merged = merge ((GArray *const *) batches->pdata, batches->len, side);

  self->blurred = grid_new (merge (&merged, 1, scales.blurred), BLURRED_RADIUS * scales.blurred);
  for (guint level = 1; level < INLAY_MAX_SPLAT_GRIDS && 2 * side <= scales.coarsest; level++) {
    g_autoptr (GArray) rest = photons_new ();

    add_sharp_grid (self, take_smooth (merged, SHARP_RADIUS * side, rest), side);
    g_array_unref (merged);
    side *= 2;
    merged = merge (&rest, 1, side);
  }
  add_sharp_grid (self, merged, side);
  return self;
}

void
inlay_photon_map_free (InlayPhotonMap *self)
{
  for (guint i = 0; i < self->n_sharp; i++)
    grid_clear (&self->sharp[i]);
  grid_clear (&self->blurred);
  g_free (self);
}
