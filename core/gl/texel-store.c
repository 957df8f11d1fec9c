#include "core/gl/texel-store.h"

#include "core/assets/image/texture-private.h"
#include "core/gl/buffer.h"

#define CELL_SIZE 16
/* Drivers address a buffer's bytes with signed 32-bit integers. */
#define MAX_CELLS (G_MAXINT32 / CELL_SIZE)
/* The room that is kept for images yet to come: 64 MiB. */
#define MAX_SPARE_CELLS ((gsize) 1 << 22)
#define UPLOAD_TEXELS ((gsize) 1 << 16)
#define CELLS_PER_MEBIBYTE ((1 << 20) / CELL_SIZE)

typedef struct {
  InlayTexture *image;
  guint first_level;
  /* In cells, once it is stored. */
  gsize start;
  gboolean stored;
} Entry;

typedef struct {
  guint32 numbers[4];
} Row;

struct InlayGlTexelStore {
  InlayGlStatistics *statistics;
  /* From image to Entry. */
  GHashTable *entries;
  InlayGlBuffer texels;
  InlayGlBuffer directory;
  /* In cells. New images go at the end, and gaps close when the buffer is replaced. */
  gsize end;
  gsize capacity;
  gsize max_cells;
};

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  inlay_texture_unref (entry->image);
  g_free (entry);
}

static GHashTable *
entries_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, entry_free);
}

/* OpenGL does not tell how much memory a card has. */
static gsize
find_allowed_cells (void)
{
  guint64 mebibytes = MAX_CELLS / CELLS_PER_MEBIBYTE;

  return g_ascii_string_to_unsigned (g_getenv ("INLAY_GL_IMAGE_MEMORY") ?: "", 10, 1, mebibytes,
                                     &mebibytes, NULL)
             ? mebibytes * CELLS_PER_MEBIBYTE
             : MAX_CELLS;
}

InlayGlTexelStore *
inlay_gl_texel_store_new (gsize max_cells, InlayGlStatistics *statistics)
{
  InlayGlTexelStore *self = g_new0 (InlayGlTexelStore, 1);
  gsize addressable = inlay_gl_get_limit (GL_MAX_TEXTURE_BUFFER_SIZE);

  self->statistics = statistics;
  self->entries = entries_new ();
  self->max_cells = MIN (max_cells, MIN (addressable, find_allowed_cells ()));
  return self;
}

void
inlay_gl_texel_store_free (InlayGlTexelStore *self)
{
  inlay_gl_buffer_clear (&self->texels);
  inlay_gl_buffer_clear (&self->directory);
  g_hash_table_unref (self->entries);
  g_free (self);
}

static gsize
level_cells (const InlayTexture *image, guint level)
{
  const gsize bytes = inlay_texel_format_get_size (image->format) *
                      inlay_texture_level_count_texels (&image->levels[level]);

  return (bytes + CELL_SIZE - 1) / CELL_SIZE;
}

static gsize
entry_cells (const Entry *entry)
{
  gsize cells = 0;

  for (guint level = entry->first_level; level < entry->image->n_levels; level++)
    cells += level_cells (entry->image, level);
  return cells;
}

/* Chooses each entry's first level, and returns the cells that they then take. */
static gsize
choose_levels (GList *entries, gsize max_cells)
{
  for (guint n_levels = INLAY_TEXTURE_MAX_LEVELS;; n_levels--) {
    gsize cells = 0;

    for (GList *link = entries; link; link = link->next) {
      Entry *entry = link->data;
      entry->first_level = entry->image->n_levels - MIN (entry->image->n_levels, n_levels);
      cells += entry_cells (entry);
    }
    if (cells <= max_cells || n_levels == 1)
      return cells;
  }
}

/* Takes over what is stored already, and returns the cells that the rest need. */
static gsize
find_stored (GList *entries, GHashTable *old_entries)
{
  gsize missing = 0;

  for (GList *link = entries; link; link = link->next) {
    Entry *entry = link->data;
    const Entry *old = g_hash_table_lookup (old_entries, entry->image);

    if (old && old->stored && old->first_level == entry->first_level)
      *entry = *old;
    else
      missing += entry_cells (entry);
  }
  return missing;
}

static gboolean
move_to_new_buffer (InlayGlTexelStore *self, GList *entries, gsize capacity, GError **error)
{
  g_auto (InlayGlBuffer) old = self->texels;

  self->texels = (InlayGlBuffer){ 0 };
  self->end = self->capacity = 0;
  if (!inlay_gl_buffer_set (&self->texels, GL_RGBA32UI, NULL, capacity, error))
    return FALSE;

  self->capacity = capacity;
  glBindBuffer (GL_COPY_READ_BUFFER, old.buffer);
  glBindBuffer (GL_COPY_WRITE_BUFFER, self->texels.buffer);
  for (GList *link = entries; link; link = link->next) {
    Entry *entry = link->data;
    if (!entry->stored)
      continue;
    glCopyBufferSubData (GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER,
                         (GLintptr) (entry->start * CELL_SIZE), (GLintptr) (self->end * CELL_SIZE),
                         (GLsizeiptr) (entry_cells (entry) * CELL_SIZE));
    entry->start = self->end;
    self->end += entry_cells (entry);
  }
  return TRUE;
}

/* Shaders read no packed texels, so a level goes in parts that are unpacked on the way. */
static void
upload_level (const InlayTexture *image, guint level, gsize cell)
{
  const gsize count = inlay_texture_level_count_texels (&image->levels[level]);
  const gsize texel_size = inlay_texel_format_get_size (image->format);
  g_autofree guint8 *part = g_malloc_n (MIN (count, UPLOAD_TEXELS), texel_size);

  for (gsize first = 0; first < count; first += UPLOAD_TEXELS) {
    const gsize n_texels = MIN (count - first, UPLOAD_TEXELS);

    inlay_texture_copy (image, level, first, n_texels, part);
    glBufferSubData (GL_TEXTURE_BUFFER, (GLintptr) (cell * CELL_SIZE + first * texel_size),
                     (GLsizeiptr) (n_texels * texel_size), part);
  }
}

static void
upload (InlayGlTexelStore *self, Entry *entry)
{
  const InlayTexture *image = entry->image;

  entry->start = self->end;
  entry->stored = TRUE;
  glBindBuffer (GL_TEXTURE_BUFFER, self->texels.buffer);
  for (guint level = entry->first_level; level < image->n_levels; level++) {
    upload_level (image, level, self->end);
    self->end += level_cells (image, level);
  }
  self->statistics->n_image_uploads++;
}

static void
describe (const Entry *entry, Row rows[INLAY_GL_DIRECTORY_ROWS])
{
  const InlayTexture *image = entry->image;
  const InlayTextureLevel *finest = &image->levels[entry->first_level];
  guint n_levels = image->n_levels - entry->first_level;
  gsize start = entry->start;

  for (guint i = 0; i < n_levels; i++) {
    rows[i] = (Row){ { (guint32) start, image->format == INLAY_TEXELS_UNORM16 } };
    start += level_cells (image, entry->first_level + i);
  }
  rows[INLAY_GL_DIRECTORY_ROWS - 1] = (Row){ { finest->width, finest->height, n_levels } };
}

static gboolean
write_directory (InlayGlTexelStore *self, InlayTexture *const *images, guint n_images,
                 GError **error)
{
  gsize n_rows = (gsize) n_images * INLAY_GL_DIRECTORY_ROWS;
  g_autofree Row *rows = g_new0 (Row, n_rows);

  for (gsize i = 0; i < n_images; i++)
    describe (g_hash_table_lookup (self->entries, images[i]), rows + i * INLAY_GL_DIRECTORY_ROWS);
  return inlay_gl_buffer_set (&self->directory, GL_RGBA32UI, rows, n_rows, error);
}

gboolean
inlay_gl_texel_store_hold (InlayGlTexelStore *self, InlayTexture *const *images, guint n_images,
                           GError **error)
{
  g_autoptr (GHashTable) old_entries = self->entries;

  self->entries = entries_new ();
  for (guint i = 0; i < n_images; i++) {
    Entry *entry = g_new0 (Entry, 1);
    entry->image = inlay_texture_ref (images[i]);
    g_hash_table_insert (self->entries, images[i], entry);
  }

  g_autoptr (GList) entries = g_hash_table_get_values (self->entries);
  gsize needed = choose_levels (entries, self->max_cells);
  gsize missing = find_stored (entries, old_entries);
  gboolean suits = self->end + missing <= self->capacity && needed > self->capacity / 4;

  if (!suits &&
      !move_to_new_buffer (
          self, entries,
          MAX (needed, MIN (needed + MIN (needed / 2, MAX_SPARE_CELLS), self->max_cells)), error)) {
    g_hash_table_remove_all (self->entries);
    return FALSE;
  }
  self->statistics->n_downscaled_images = 0;
  for (GList *link = entries; link; link = link->next) {
    Entry *entry = link->data;

    self->statistics->n_downscaled_images += entry->first_level > 0;
    if (!entry->stored)
      upload (self, entry);
  }
  return write_directory (self, images, n_images, error);
}

void
inlay_gl_texel_store_bind (const InlayGlTexelStore *self)
{
  inlay_gl_buffer_bind (&self->texels, INLAY_GL_UNIT_TEXELS);
  inlay_gl_buffer_bind (&self->directory, INLAY_GL_UNIT_DIRECTORY);
}
