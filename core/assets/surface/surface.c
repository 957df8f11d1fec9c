#include "core/assets/surface/surface.h"

#include "core/assets/image/texture-private.h"
#include "core/assets/mesh/mesh-private.h"
#include "core/assets/surface/chart.h"
#include "core/assets/surface/unfolding.h"

/* The charts that are kept have this many texels, and for each triangle of the mesh, enough more to
 * cover it three times over. */
#define SPARE_TEXELS (1 << 21)
#define TEXELS_PER_TRIANGLE 12

typedef struct {
  InlaySticker sticker;
  InlayChart chart;
  /* In the queue. */
  GList link;
} Entry;

typedef struct {
  InlayMeshTree *tree;
  InlayTexture *tree_texture;
  InlayTopology *topology;
  GArray *proxies;
  GArray *wraps;
  GArray *shells;

  GMutex unfolding_lock;
  InlayUnfolding *unfolding;
  InlaySticker unfolded;

  GMutex lock;
  /* Of Entry, by its sticker; and the same, the least recently used first. */
  GHashTable *charts;
  GQueue queue;
  gsize n_texels;
} Cache;

static guint
sticker_hash (gconstpointer key)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (key, sizeof (InlaySticker));

  return g_bytes_hash (bytes);
}

static gboolean
sticker_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (InlaySticker)) == 0;
}

static void
entry_free (gpointer data)
{
  inlay_texture_unref (((Entry *) data)->chart.table);
  g_free (data);
}

static gpointer
cache_new (InlayMesh *mesh)
{
  Cache *self = g_new0 (Cache, 1);

  g_mutex_init (&self->lock);
  g_mutex_init (&self->unfolding_lock);
  self->charts = g_hash_table_new_full (sticker_hash, sticker_equal, entry_free, NULL);
  return self;
}

static void
cache_free (gpointer data)
{
  Cache *self = data;

  g_clear_pointer (&self->tree, inlay_mesh_tree_free);
  g_clear_pointer (&self->tree_texture, inlay_texture_unref);
  g_clear_pointer (&self->topology, inlay_topology_free);
  g_clear_pointer (&self->proxies, g_array_unref);
  g_clear_pointer (&self->wraps, g_array_unref);
  g_clear_pointer (&self->shells, g_array_unref);
  g_clear_pointer (&self->unfolding, inlay_unfolding_unref);
  g_hash_table_unref (self->charts);
  g_mutex_clear (&self->lock);
  g_mutex_clear (&self->unfolding_lock);
  g_free (self);
}

InlayMesh *
inlay_mesh_get_undivided (InlayMesh *mesh)
{
  return mesh->source != NULL ? mesh->source : mesh;
}

static Cache *
get_own_cache (InlayMesh *mesh)
{
  return inlay_mesh_get_cache (mesh, INLAY_MESH_CACHE_SURFACE, cache_new, cache_free);
}

static Cache *
get_cache (InlayMesh *mesh)
{
  return get_own_cache (inlay_mesh_get_undivided (mesh));
}

const InlayMeshTree *
inlay_mesh_get_drawn_tree (InlayMesh *mesh)
{
  Cache *self = get_own_cache (mesh);

  if (g_once_init_enter (&self->tree))
    g_once_init_leave (&self->tree, inlay_mesh_tree_new (mesh));
  return self->tree;
}

const InlayMeshTree *
inlay_mesh_get_tree (InlayMesh *mesh)
{
  return inlay_mesh_get_drawn_tree (inlay_mesh_get_undivided (mesh));
}

InlayTexture *
inlay_mesh_get_tree_texture (InlayMesh *mesh)
{
  Cache *self = get_cache (mesh);

  if (g_once_init_enter (&self->tree_texture))
    g_once_init_leave (&self->tree_texture,
                       inlay_mesh_tree_to_texture (inlay_mesh_get_tree (mesh)));
  return self->tree_texture;
}

const InlayTopology *
inlay_mesh_get_topology (InlayMesh *mesh)
{
  Cache *self = get_cache (mesh);

  if (g_once_init_enter (&self->topology))
    g_once_init_leave (&self->topology, inlay_topology_new (inlay_mesh_get_undivided (mesh)));
  return self->topology;
}

const GArray *
inlay_mesh_get_proxies (InlayMesh *mesh)
{
  Cache *self = get_cache (mesh);

  if (g_once_init_enter (&self->proxies))
    g_once_init_leave (&self->proxies, inlay_proxies_new (inlay_mesh_get_undivided (mesh)));
  return self->proxies;
}

const GArray *
inlay_mesh_get_wraps (InlayMesh *mesh)
{
  Cache *self = get_cache (mesh);

  if (g_once_init_enter (&self->wraps))
    g_once_init_leave (&self->wraps, inlay_wraps_new (inlay_mesh_get_undivided (mesh)));
  return self->wraps;
}

const GArray *
inlay_mesh_get_shells (InlayMesh *mesh)
{
  Cache *self = get_cache (mesh);

  if (g_once_init_enter (&self->shells))
    g_once_init_leave (&self->shells, inlay_shells_new (inlay_mesh_get_undivided (mesh),
                                                        inlay_mesh_get_topology (mesh)));
  return self->shells;
}

InlayUnfolding *
inlay_mesh_get_unfolding (InlayMesh *mesh, const InlaySticker *sticker)
{
  Cache *self = get_cache (mesh);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->unfolding_lock);

  if (self->unfolding == NULL || !sticker_equal (&self->unfolded, sticker)) {
    g_clear_pointer (&self->unfolding, inlay_unfolding_unref);
    self->unfolding = inlay_unfold (inlay_mesh_get_undivided (mesh), sticker);
    self->unfolded = *sticker;
  }
  return inlay_unfolding_ref (self->unfolding);
}

static gsize
count_texels (const Entry *entry)
{
  return inlay_texture_level_count_texels (&entry->chart.table->levels[0]);
}

static void
forget_oldest (Cache *self, gsize most_texels)
{
  while (self->n_texels > most_texels) {
    const Entry *oldest = g_queue_pop_head_link (&self->queue)->data;

    self->n_texels -= count_texels (oldest);
    g_hash_table_remove (self->charts, oldest);
  }
}

InlayChart
inlay_mesh_get_chart (InlayMesh *mesh, const InlaySticker *sticker)
{
  InlayMesh *whole = inlay_mesh_get_undivided (mesh);
  Cache *self = get_cache (mesh);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Entry *entry = g_hash_table_lookup (self->charts, sticker);

  if (entry != NULL) {
    g_queue_unlink (&self->queue, &entry->link);
  } else {
    forget_oldest (self, SPARE_TEXELS + (gsize) TEXELS_PER_TRIANGLE * whole->n_triangles);
    entry = g_new (Entry, 1);
    *entry = (Entry){ *sticker, inlay_chart_make (whole, sticker), { .data = entry } };
    g_hash_table_add (self->charts, entry);
    self->n_texels += count_texels (entry);
  }
  g_queue_push_tail_link (&self->queue, &entry->link);
  inlay_texture_ref (entry->chart.table);
  return entry->chart;
}
