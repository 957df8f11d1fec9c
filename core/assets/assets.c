#include "core/assets/assets.h"

#include "core/assets/image/texture-load.h"
#include "core/assets/mesh/mesh-load.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>

/* What tells one version of a file from the next. All zero if there is no file. */
typedef struct {
  guint64 inode;
  gint64 size;
  gint64 modified;
  /* Catches a change of permissions, and a copy that keeps the modification time. */
  gint64 changed;
} Stamp;

/* The outcome of one request for one version of a file. */
typedef struct {
  Stamp stamp;
  /* Guarded by the cache's lock. */
  gboolean wanted;
  /* Held while loading, so that only those who want this very asset wait for it. */
  GMutex lock;
  /* At most one of these is set, once. */
  InlayTexture *texture;
  InlayMesh *mesh;
  InlayLettering *lettering;
  GError *error;
  /* Atomic. It says only that an image can be read, and so is too small to be worth trimming. */
  gboolean is_sound;
} Entry;

struct InlayAssets {
  GMutex lock;
  /* From a request, as text, to its Entry. */
  GHashTable *entries;
};

static void
clear_entry (gpointer data)
{
  Entry *entry = data;
  g_mutex_clear (&entry->lock);
  g_clear_pointer (&entry->texture, inlay_texture_unref);
  g_clear_pointer (&entry->mesh, inlay_mesh_unref);
  g_clear_pointer (&entry->lettering, inlay_lettering_unref);
  g_clear_error (&entry->error);
}

static void
entry_unref (gpointer entry)
{
  g_atomic_rc_box_release_full (entry, clear_entry);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Entry, entry_unref)

InlayAssets *
inlay_assets_new (void)
{
  InlayAssets *self = g_atomic_rc_box_new0 (InlayAssets);
  g_mutex_init (&self->lock);
  self->entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, entry_unref);
  return self;
}

InlayAssets *
inlay_assets_ref (InlayAssets *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_assets (gpointer data)
{
  InlayAssets *self = data;
  g_hash_table_unref (self->entries);
  g_mutex_clear (&self->lock);
}

void
inlay_assets_unref (InlayAssets *self)
{
  g_atomic_rc_box_release_full (self, clear_assets);
}

static gint64
to_nanoseconds (struct timespec time)
{
  return (gint64) ((guint64) time.tv_sec * 1000000000 + time.tv_nsec);
}

static Stamp
get_stamp (const char *path)
{
  struct stat status;
  if (!g_path_is_absolute (path) || stat (path, &status) != 0)
    return (Stamp){ 0 };
  return (Stamp){ status.st_ino, status.st_size, to_nanoseconds (status.st_mtim),
                  to_nanoseconds (status.st_ctim) };
}

/* Returns a new reference to the entry for @request, which is empty if @file has changed. */
static Entry *
get_entry (InlayAssets *self, const char *request, const char *file)
{
  Stamp stamp = get_stamp (file);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Entry *entry = g_hash_table_lookup (self->entries, request);
  if (entry == NULL || memcmp (&entry->stamp, &stamp, sizeof stamp) != 0) {
    entry = g_atomic_rc_box_new0 (Entry);
    entry->stamp = stamp;
    g_mutex_init (&entry->lock);
    g_hash_table_insert (self->entries, g_strdup (request), entry);
  }
  entry->wanted = TRUE;
  return g_atomic_rc_box_acquire (entry);
}

static gboolean
check_entry (const Entry *entry, GError **error)
{
  if (entry->error != NULL)
    g_propagate_error (error, g_error_copy (entry->error));
  return entry->error == NULL;
}

InlayMesh *
inlay_assets_get_mesh (InlayAssets *self, const char *mesh, const InlayMeshOptions *options,
                       GError **error)
{
  g_autofree char *request =
      g_strdup_printf ("mesh %a %d %a %d %s", options->unit, options->up_axis,
                       options->smooth_angle, !!options->flip_normals, mesh);
  g_autoptr (Entry) entry = get_entry (self, request, mesh);

  g_mutex_lock (&entry->lock);
  if (entry->mesh == NULL && entry->error == NULL)
    entry->mesh = inlay_mesh_load (mesh, options, &entry->error);
  g_mutex_unlock (&entry->lock);
  return check_entry (entry, error) ? inlay_mesh_ref (entry->mesh) : NULL;
}

/* Returns MESH if @path is "MESH#INDEX", where that file exists and @path itself does not. */
static char *
split_embedded_path (const char *path, guint *index)
{
  const char *mark = strrchr (path, '#');
  guint64 number = 0;
  if (mark == NULL || !g_ascii_string_to_unsigned (mark + 1, 10, 0, G_MAXUINT, &number, NULL) ||
      g_file_test (path, G_FILE_TEST_EXISTS))
    return NULL;

  *index = number;
  g_autofree char *mesh = g_strndup (path, mark - path);
  return g_file_test (mesh, G_FILE_TEST_EXISTS) ? g_steal_pointer (&mesh) : NULL;
}

static InlayTexture *
load_embedded (InlayAssets *self, const char *mesh_path, guint index, InlayImageOptions options,
               GError **error)
{
  g_autoptr (InlayMesh) mesh =
      inlay_assets_get_mesh (self, mesh_path, &INLAY_MESH_OPTIONS_DEFAULT, error);
  if (mesh == NULL)
    return NULL;

  g_autoptr (GBytes) contents = inlay_mesh_get_embedded_image (mesh, index);
  if (contents == NULL) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("The mesh has no image number %u"),
                 index);
    return NULL;
  }
  return inlay_texture_load_bytes (contents, options, error);
}

static Entry *
get_verdict (InlayAssets *self, const char *path, const char *mesh)
{
  g_autofree char *request = g_strconcat ("verdict ", path, NULL);

  return get_entry (self, request, mesh != NULL ? mesh : path);
}

gboolean
inlay_assets_verify_image (InlayAssets *self, const char *path, GError **error)
{
  guint index = 0;
  g_autofree char *mesh = split_embedded_path (path, &index);
  g_autoptr (Entry) entry = get_verdict (self, path, mesh);

  g_mutex_lock (&entry->lock);
  if (!g_atomic_int_get (&entry->is_sound) && entry->error == NULL) {
    const InlayImageOptions raw = { .encoding = INLAY_ENCODING_RAW };
    g_autoptr (InlayTexture) embedded =
        mesh != NULL ? load_embedded (self, mesh, index, raw, &entry->error) : NULL;

    if (embedded != NULL || (mesh == NULL && inlay_texture_verify (path, &entry->error)))
      g_atomic_int_set (&entry->is_sound, TRUE);
  }
  g_mutex_unlock (&entry->lock);
  return check_entry (entry, error);
}

InlayTexture *
inlay_assets_get_texture (InlayAssets *self, const char *path, InlayEncoding encoding,
                          GError **error)
{
  return inlay_assets_get_texture_with (self, path, (InlayImageOptions){ .encoding = encoding },
                                        error);
}

InlayTexture *
inlay_assets_get_texture_with (InlayAssets *self, const char *path, InlayImageOptions options,
                               GError **error)
{
  guint index = 0;
  g_autofree char *mesh = split_embedded_path (path, &index);
  g_autofree char *request =
      g_strdup_printf ("image %d %d %d %d %s", options.encoding, !!options.ignores_alpha,
                       !!options.is_fine, !!options.prefers_paths, path);
  g_autoptr (Entry) entry = get_entry (self, request, mesh != NULL ? mesh : path);

  g_mutex_lock (&entry->lock);
  if (entry->texture == NULL && entry->error == NULL)
    entry->texture = mesh != NULL ? load_embedded (self, mesh, index, options, &entry->error)
                                  : inlay_texture_load_with (path, options, &entry->error);
  g_mutex_unlock (&entry->lock);
  if (!check_entry (entry, error))
    return NULL;

  g_autoptr (Entry) verdict = get_verdict (self, path, mesh);

  g_atomic_int_set (&verdict->is_sound, TRUE);
  return inlay_texture_ref (entry->texture);
}

InlayLettering *
inlay_assets_get_lettering (InlayAssets *self, const InlayTypesetting *setting, GError **error)
{
  const char *file = setting->font_file != NULL ? setting->font_file : "";
  g_autofree char *request =
      g_strdup_printf ("text %a %a %a %zu %zu %s%s%s", setting->align, setting->letter_spacing,
                       setting->line_spacing, strlen (file), strlen (setting->font), file,
                       setting->font, setting->text);
  g_autoptr (Entry) entry = get_entry (self, request, file);

  g_mutex_lock (&entry->lock);
  if (entry->lettering == NULL && entry->error == NULL)
    entry->lettering = inlay_lettering_new (setting, &entry->error);
  g_mutex_unlock (&entry->lock);
  return check_entry (entry, error) ? inlay_lettering_ref (entry->lettering) : NULL;
}

static gboolean
take_if_unwanted (gpointer request, gpointer value, gpointer data)
{
  Entry *entry = value;
  gboolean wanted = entry->wanted;
  entry->wanted = FALSE;
  return !wanted && !g_atomic_int_get (&entry->is_sound);
}

void
inlay_assets_trim (InlayAssets *self)
{
  g_mutex_lock (&self->lock);
  g_hash_table_foreach_remove (self->entries, take_if_unwanted, NULL);
  g_mutex_unlock (&self->lock);
}
