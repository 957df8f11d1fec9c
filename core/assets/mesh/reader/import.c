#include "core/assets/mesh/reader/import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <gio/gio.h>
#include <sys/resource.h>

#include "core/assets/mesh/mesh.h"
#include "core/assets/mesh/reader/collada.h"
#include "core/assets/mesh/reader/gltf.h"
#include "core/assets/mesh/reader/materials.h"
#include "core/assets/mesh/reader/obj-look.h"
#include "core/assets/mesh/reader/tidy.h"

/* Real files take a tenth of this. A few bytes can claim billions of vertices, or loop for ever. */
#define BASE_SECONDS 4
#define BYTES_PER_SECOND (1 << 20)
#define BASE_MEMORY (1536u << 20)
#define MEMORY_PER_BYTE 100

typedef struct {
  Import *import;
  /* What Assimp is given in the mesh file's place. */
  GBytes *contents;
  guint64 bytes_opened;
} Files;

typedef struct {
  struct aiFile file;
  GBytes *contents;
  gsize position;
} OpenFile;

Format
format_for_path (const char *path)
{
  static const struct {
    const char *ending;
    Format format;
  } formats[] = {
    { ".obj", FORMAT_OBJ }, { ".gltf", FORMAT_GLTF }, { ".glb", FORMAT_GLTF },
    { ".stl", FORMAT_STL }, { ".ply", FORMAT_PLY },   { ".dae", FORMAT_COLLADA },
  };
  const char *ending = strrchr (path, '.');

  for (guint i = 0; ending != NULL && i < G_N_ELEMENTS (formats); i++) {
    if (g_ascii_strcasecmp (ending, formats[i].ending) == 0)
      return formats[i].format;
  }
  return FORMAT_UNKNOWN;
}

static void
set_limit (int resource, rlim_t value)
{
  struct rlimit limit;

  if (getrlimit (resource, &limit) == 0) {
    limit.rlim_cur = MIN (value, limit.rlim_max);
    setrlimit (resource, &limit);
  }
}

static void
set_budget (rlim_t seconds, rlim_t memory)
{
  set_limit (RLIMIT_CORE, 0);
  set_limit (RLIMIT_CPU, seconds);
  /* A sanitizer has already reserved far more than any budget. */
  if (!INLAY_SANITIZED)
    set_limit (RLIMIT_DATA, memory);
}

static GBytes *
load (Files *files, const char *path, GError **error)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);

  if (file == NULL)
    return NULL;
  files->bytes_opened += g_mapped_file_get_length (file);
  set_budget (BASE_SECONDS + files->bytes_opened / BYTES_PER_SECOND,
              BASE_MEMORY + files->bytes_opened * MEMORY_PER_BYTE);
  return g_mapped_file_get_bytes (file);
}

static GBytes *
prepare_obj (Import *import, GBytes *contents)
{
  g_autoptr (GPtrArray) libraries = g_ptr_array_new_with_free_func (g_free);
  GBytes *tidied = tidy_obj (contents, libraries);

  import->looks = obj_read_looks (import, libraries);
  return tidied;
}

static gboolean
is_past_limit (Format format, GBytes *contents)
{
  switch (format) {
  case FORMAT_OBJ:
    /* “f 1 2 3” takes 8 bytes, which spares most files the count. */
    return g_bytes_get_size (contents) / 8 > INLAY_MESH_MAX_TRIANGLES &&
           count_obj_triangles (contents) > INLAY_MESH_MAX_TRIANGLES;
  case FORMAT_STL:
    return count_stl_triangles (contents) > INLAY_MESH_MAX_TRIANGLES;
  case FORMAT_PLY:
    return count_ply_triangles (contents) > INLAY_MESH_MAX_TRIANGLES;
  default:
    return FALSE;
  }
}

static gboolean
is_worth_parsing (Format format, GBytes *contents, GError **error)
{
  static const char pointer[] = "version https://git-lfs";

  if (g_bytes_get_size (contents) > sizeof pointer &&
      memcmp (g_bytes_get_data (contents, NULL), pointer, sizeof pointer - 1) == 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         "a Git LFS pointer; “git lfs pull” fetches the mesh");
  else if (is_past_limit (format, contents))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE, "too many triangles");
  else
    return TRUE;
  return FALSE;
}

static GBytes *
load_mesh_file (Files *files, GError **error)
{
  g_autoptr (GBytes) contents = load (files, files->import->path, error);

  if (contents == NULL || !is_worth_parsing (files->import->format, contents, error))
    return NULL;

  switch (files->import->format) {
  case FORMAT_OBJ:
    return prepare_obj (files->import, contents);
  case FORMAT_STL:
    return tidy_stl (contents, error);
  case FORMAT_PLY:
    return tidy_ply (contents, error);
  case FORMAT_COLLADA:
    return collada_prepare (files->import, contents, error);
  case FORMAT_GLTF:
    return gltf_prepare (contents);
  case FORMAT_UNKNOWN:
    break;
  }
  return g_steal_pointer (&contents);
}

/* A glTF's buffer. */
static GBytes *
load_side_file (Files *files, const char *path)
{
  g_autofree char *found = file_search_find (files->import->search, path);

  return found != NULL ? load (files, found, NULL) : NULL;
}

static size_t
get_size (struct aiFile *file)
{
  return g_bytes_get_size (((OpenFile *) file)->contents);
}

static size_t
get_position (struct aiFile *file)
{
  return ((OpenFile *) file)->position;
}

static size_t
read_items (struct aiFile *file, char *buffer, size_t size, size_t count)
{
  OpenFile *self = (OpenFile *) file;
  const char *data = g_bytes_get_data (self->contents, NULL);
  const size_t n_read = size > 0 ? MIN (count, (get_size (file) - self->position) / size) : 0;

  if (n_read > 0)
    memcpy (buffer, data + self->position, n_read * size);
  self->position += n_read * size;
  return n_read;
}

static enum aiReturn
seek (struct aiFile *file, size_t offset, enum aiOrigin origin)
{
  const size_t start = origin == aiOrigin_SET   ? 0
                       : origin == aiOrigin_CUR ? get_position (file)
                                                : get_size (file);

  if (start + offset > get_size (file))
    return aiReturn_FAILURE;
  ((OpenFile *) file)->position = start + offset;
  return aiReturn_SUCCESS;
}

static struct aiFile *
open_file (struct aiFileIO *io, const char *path, const char *mode)
{
  Files *files = (Files *) io->UserData;
  GBytes *contents = g_str_equal (path, files->import->path) ? g_bytes_ref (files->contents)
                                                             : load_side_file (files, path);
  OpenFile *self;

  if (contents == NULL)
    return NULL;
  self = g_new0 (OpenFile, 1);
  self->file = (struct aiFile){
    .ReadProc = read_items, .TellProc = get_position, .FileSizeProc = get_size, .SeekProc = seek
  };
  self->contents = contents;
  return &self->file;
}

static void
close_file (struct aiFileIO *io, struct aiFile *file)
{
  g_bytes_unref (((OpenFile *) file)->contents);
  g_free (file);
}

static const struct aiScene *
run_assimp (Files *files, GError **error)
{
  struct aiFileIO io = { open_file, close_file, (aiUserData) files };
  struct aiPropertyStore *settings = aiCreatePropertyStore ();
  const struct aiScene *scene;

  /* Else it draws a file that has no geometry as a skeleton. */
  aiSetImportPropertyInteger (settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, TRUE);
  scene = aiImportFileExWithProperties (files->import->path, aiProcess_Triangulate, &io, settings);
  aiReleasePropertyStore (settings);
  if (scene == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, aiGetErrorString ());
  return scene;
}

gboolean
import_file (Import *self, const char *path, GError **error)
{
  Files files = { .import = self };

  *self = (Import){ path, format_for_path (path), file_search_new (path), .unit = 1 };
  files.contents = load_mesh_file (&files, error);
  if (files.contents == NULL)
    return FALSE;

  self->scene = run_assimp (&files, error);
  g_bytes_unref (files.contents);
  if (self->scene == NULL)
    return FALSE;

  materials_read (self);
  /* What follows is bounded by the limit on triangles. */
  set_budget (RLIM_INFINITY, RLIM_INFINITY);
  return TRUE;
}
