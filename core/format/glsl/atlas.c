/* Textures as KTX 1.1 files. A run of decals picks its image by a number, which GLSL 3.3 cannot do
 * among samplers, so a pass's images and their mipmaps lie side by side in one texture. */
#include <epoxy/gl.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/format/glsl/parts.h"

/* OpenGL ES 3 promises textures of this size. */
#define TABLE_COLUMNS 2048
#define KTX_HEADER_SIZE 68

typedef struct {
  const InlayTexture *texture;
  const InlayTextureLevel *level;
  /* Takes its x and y. */
  float *place;
} Tile;

typedef struct {
  /* Of its sampler. */
  const char *name;
  InlayTexelFormat format;
  GArray *tiles;
  guint width;
  guint height;
} Atlas;

static void
atlas_clear (Atlas *self)
{
  g_array_unref (self->tiles);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Atlas, atlas_clear)

static Atlas
atlas_new (const char *name, InlayTexelFormat format)
{
  return (Atlas){ name, format, g_array_new (FALSE, FALSE, sizeof (Tile)), 0, 0 };
}

static void
add_tile (Atlas *self, const InlayTexture *texture, guint level, float *place)
{
  const Tile tile = { texture, &texture->levels[level], place };

  g_array_append_val (self->tiles, tile);
}

static int
compare_heights (gconstpointer a, gconstpointer b)
{
  return (int) ((const Tile *) b)->level->height - (int) ((const Tile *) a)->level->height;
}

/* In shelves, the tallest first. */
static void
arrange (Atlas *self)
{
  double area = 0;
  guint widest = 0, x = 0, y = 0;

  g_array_sort (self->tiles, compare_heights);
  for (guint i = 0; i < self->tiles->len; i++) {
    const InlayTextureLevel *level = g_array_index (self->tiles, Tile, i).level;

    area += (double) level->width * level->height;
    widest = MAX (widest, level->width);
  }

  const guint limit = MAX (widest, (guint) MIN (sqrt (area) * 1.1, INLAY_TEXTURE_MAX_SIZE));

  for (guint i = 0; i < self->tiles->len; i++) {
    const Tile *tile = &g_array_index (self->tiles, Tile, i);

    if (x + tile->level->width > limit) {
      x = 0;
      y = self->height;
    }
    tile->place[0] = (float) x;
    tile->place[1] = (float) y;
    x += tile->level->width;
    self->width = MAX (self->width, x);
    self->height = MAX (self->height, y + tile->level->height);
  }
}

/* KTX takes either byte order, and its rows are in OpenGL's order, as ours are. */
static void
fill_file (const Atlas *self, gsize texel_size, guint8 *file)
{
  const gboolean floats = self->format == INLAY_TEXELS_FLOAT;
  const guint32 header[] = {
    0x04030201,
    floats ? GL_FLOAT : GL_UNSIGNED_SHORT,
    texel_size / 4,
    floats ? GL_RGBA : GL_RGBA_INTEGER,
    floats ? GL_RGBA32F : GL_RGBA16UI,
    GL_RGBA,
    self->width,
    self->height,
    /* No depth or layers, one face, one level, and no keys. */
    [10] = 1,
    [11] = 1,
    [13] = texel_size * self->width * self->height,
  };
  static const guint8 magic[] = {
    0xab, 'K', 'T', 'X', ' ', '1', '1', 0xbb, '\r', '\n', 0x1a, '\n'
  };

  memcpy (file, magic, sizeof magic);
  memcpy (file + sizeof magic, header, sizeof header);
  for (guint i = 0; i < self->tiles->len; i++) {
    const Tile *tile = &g_array_index (self->tiles, Tile, i);
    const gsize width = tile->level->width;

    for (gsize row = 0; row < tile->level->height; row++) {
      const gsize first = ((gsize) tile->place[1] + row) * self->width + (gsize) tile->place[0];

      inlay_texture_copy (tile->texture, tile->level - tile->texture->levels, row * width, width,
                          file + KTX_HEADER_SIZE + first * texel_size);
    }
  }
}

static gboolean
write_atlas (InlayGlslExport *self, Atlas *atlas, const char *suffix, json_object *owner,
             GError **error)
{
  const gboolean floats = atlas->format == INLAY_TEXELS_FLOAT;
  const gsize texel_size = floats ? sizeof (float[4]) : sizeof (guint16[4]);

  if (atlas->tiles->len == 0)
    return TRUE;
  arrange (atlas);

  const guint64 size = KTX_HEADER_SIZE + (guint64) texel_size * atlas->width * atlas->height;
  g_autofree guint8 *file =
      atlas->height <= INLAY_TEXTURE_MAX_SIZE && size <= G_MAXINT32 ? g_try_malloc0 (size) : NULL;

  if (file == NULL) {
    g_set_error (error, INLAY_INTERCHANGE_ERROR, INLAY_INTERCHANGE_ERROR_UNFIT,
                 _ ("The images do not fit in one texture of %d pixels a side and 2 GiB. Make them "
                    "smaller, or bake the material"),
                 INLAY_TEXTURE_MAX_SIZE);
    return FALSE;
  }

  g_autofree char *name = g_strconcat (atlas->name, suffix, NULL);
  json_object *entry = inlay_json_append_object (owner, "textures");

  fill_file (atlas, texel_size, file);
  inlay_json_set_string (entry, "name", atlas->name);
  inlay_json_set_string (entry, "type", floats ? "sampler2D" : "usampler2D");
  inlay_json_set_string (entry, "format", floats ? "GL_RGBA32F" : "GL_RGBA16UI");
  inlay_json_set_string (entry, "filter", "GL_NEAREST");
  inlay_json_set_integer (entry, "width", atlas->width);
  inlay_json_set_integer (entry, "height", atlas->height);
  return inlay_glsl_add_file (self, entry, "file", name, ".ktx", file, size, error);
}

gboolean
inlay_glsl_write_environment (InlayGlslExport *self, GError **error)
{
  InlayTexture *const *maps = inlay_environment_get_maps (self->scene->environment);
  g_auto (Atlas) atlas = atlas_new ("environment", INLAY_TEXELS_FLOAT);
  float places[INLAY_N_ENVIRONMENT_MAPS][4];

  for (guint i = 0; i < INLAY_N_ENVIRONMENT_MAPS; i++) {
    places[i][2] = (float) maps[i]->levels[0].width;
    places[i][3] = (float) maps[i]->levels[0].height;
    add_tile (&atlas, maps[i], 0, places[i]);
  }
  if (!write_atlas (self, &atlas, "", self->root, error))
    return FALSE;
  inlay_glsl_add_uniform (self->root, "environment_color", "vec3", self->scene->environment_color,
                          3);
  inlay_glsl_add_uniform (self->root, "environment_places", "ivec4", (const float *) places,
                          4 * INLAY_N_ENVIRONMENT_MAPS);
  return TRUE;
}

static void
list_image (const InlayTexture *image, Atlas *atlas, float (*rows)[4])
{
  rows[0][0] = (float) image->levels[0].width;
  rows[0][1] = (float) image->levels[0].height;
  rows[0][2] = (float) image->n_levels;
  for (guint i = 0; i < image->n_levels; i++) {
    rows[i + 1][2] = image->format == INLAY_TEXELS_FLOAT;
    add_tile (atlas, image, i, rows[i + 1]);
  }
}

static gboolean
reads_table (const InlayProgram *program)
{
  for (guint i = 0; i < program->n_instructions; i++)
    if (program->instructions[i].op == INLAY_OP_TABLE)
      return TRUE;
  return program->n_textures > 0;
}

gboolean
inlay_glsl_write_textures (InlayGlslExport *self, InlayGlslStage *stage, const char *suffix,
                           json_object *entry, GError **error)
{
  const InlayProgram *program = stage->pass->source;
  const guint n_rows = MAX (1, program->n_rows + program->n_textures * INLAY_GLSL_DIRECTORY_ROWS);
  const guint width = MIN (n_rows, TABLE_COLUMNS), height = (n_rows - 1) / TABLE_COLUMNS + 1;
  g_autofree gpointer memory = g_malloc0_n ((gsize) width * height, sizeof (float[4]));
  const InlayTexture texture = { INLAY_TEXELS_FLOAT, 1, { { width, height, .texels = memory } } };
  float (*rows)[4] = memory;
  g_auto (Atlas) table = atlas_new ("table", INLAY_TEXELS_FLOAT);
  g_auto (Atlas) images = atlas_new ("images", INLAY_TEXELS_UNORM16);
  g_auto (Atlas) floats = atlas_new ("float_images", INLAY_TEXELS_FLOAT);
  float corner[2];

  if (program->n_rows > 0)
    memcpy (memory, (gconstpointer) program->table, program->n_rows * sizeof *rows);
  for (gsize i = 0; i < program->n_textures; i++)
    list_image (program->textures[i],
                program->textures[i]->format == INLAY_TEXELS_FLOAT ? &floats : &images,
                rows + program->n_rows + i * INLAY_GLSL_DIRECTORY_ROWS);
  stage->has_table = reads_table (program);
  stage->has_images = images.tiles->len > 0;
  stage->has_float_images = floats.tiles->len > 0;
  if (stage->has_table)
    add_tile (&table, &texture, 0, corner);
  inlay_json_get_array (entry, "textures");
  return write_atlas (self, &images, suffix, entry, error) &&
         write_atlas (self, &floats, suffix, entry, error) &&
         write_atlas (self, &table, suffix, entry, error);
}
