#include "core/format/materialx/pictures.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

struct MxPictures {
  const InlayExportJob *job;
  /* From a texture to its MxPicture. */
  GHashTable *pictures;
};

static void
picture_free (gpointer data)
{
  MxPicture *self = data;

  inlay_texture_unref (self->texture);
  g_free (self->files[0]);
  g_free (self->files[1]);
  g_free (self);
}

MxPictures *
mx_pictures_new (const InlayExportJob *job)
{
  MxPictures *self = g_new0 (MxPictures, 1);

  self->job = job;
  self->pictures = g_hash_table_new_full (NULL, NULL, NULL, picture_free);
  return self;
}

void
mx_pictures_free (MxPictures *self)
{
  g_hash_table_unref (self->pictures);
  g_free (self);
}

static MxPicture *
add_picture (MxPictures *self, InlayTexture *texture, const char *name)
{
  const gsize n_texels = (gsize) texture->levels[0].width * texture->levels[0].height;
  MxPicture *picture = g_new0 (MxPicture, 1);

  picture->texture = inlay_texture_ref (texture);
  picture->name = name;
  picture->is_opaque = TRUE;
  for (gsize i = 0; i < n_texels && picture->is_opaque; i++) {
    float texel[4];

    inlay_texture_read (texture, 0, i, 1, texel);
    picture->is_opaque = texel[3] == 1;
  }
  g_hash_table_insert (self->pictures, texture, picture);
  return picture;
}

/* Returns NULL if other programs could not read the file, or would take its name for a pattern. */
static char *
refer_to (const MxPictures *self, const char *path)
{
  g_autofree char *named = g_path_get_dirname (self->job->path);
  g_autofree char *folder = realpath (named, NULL);
  g_autofree char *relative = folder != NULL ? inlay_make_relative_path (folder, path) : NULL;

  if (relative == NULL || !g_utf8_validate (relative, -1, NULL) ||
      !g_regex_match_simple ("^[^<>[\\]{}\\\\[:cntrl:]]*\\.(png|jpe?g|tiff?|exr|hdr)\\z", relative,
                             G_REGEX_CASELESS, 0))
    return NULL;
  return g_steal_pointer (&relative);
}

MxPicture *
mx_pictures_get (MxPictures *self, InlayTexture *texture, InlayOrigin origin,
                 const InlayDocument *document)
{
  MxPicture *picture = g_hash_table_lookup (self->pictures, texture);
  const gboolean is_float = texture->format == INLAY_TEXELS_FLOAT;

  if (picture != NULL)
    return picture;

  picture = add_picture (self, texture, inlay_node_get_name (origin.node));
  if (origin.input->type == INLAY_DATA_FILE && !(origin.input->flags & INLAY_INPUT_FONT)) {
    const InlayInput *inputs = inlay_node_get_node_type (origin.node)->inputs;
    InlaySource source;

    inlay_document_resolve_input (document, origin.node, (guint) (origin.input - inputs), &source);

    g_autofree char *path = inlay_document_resolve_path (document, source.text);

    picture->files[0] = refer_to (self, path);
    picture->is_color = origin.part != INLAY_ENCODING_RAW;
  }

  const gboolean is_linear = picture->files[0] != NULL
                                 ? origin.part == INLAY_ENCODING_LINEAR ||
                                       (origin.part == INLAY_ENCODING_COLOR && is_float)
                                 : is_float;

  picture->is_split = !picture->is_color && picture->files[0] == NULL;
  picture->color_space = !picture->is_color ? NULL : is_linear ? "lin_rec709" : "srgb_texture";
  return picture;
}

void
mx_pictures_add_baked (MxPictures *self, InlayTexture *texture, const char *name)
{
  add_picture (self, texture, name)->is_baked = TRUE;
}

static InlayPicture *
copy_texels (const MxPicture *picture, guint which)
{
  const InlayTextureLevel *level = &picture->texture->levels[0];
  InlayPicture *copy = inlay_picture_new (level->width, level->height);
  const gsize row = (gsize) 4 * level->width;

  for (gsize y = 0; y < level->height; y++) {
    float *pixels = copy->pixels + (level->height - 1 - y) * row;

    inlay_texture_read (picture->texture, 0, y * level->width, level->width, pixels);
    for (gsize i = 0; i < row; i++)
      pixels[i] = picture->is_split && i % 4 == 3 ? 1 : pixels[which == 1 ? i | 3 : i];
  }
  return copy;
}

const char *
mx_pictures_get_file (MxPictures *self, MxPicture *picture, guint which, GError **error)
{
  if (picture->files[which] != NULL)
    return picture->files[which];

  const InlayPngOptions png = { .bits = picture->is_baked ? 16 : 8, .is_data = picture->is_baked };
  const gboolean is_png =
      picture->is_baked || g_strcmp0 (picture->color_space, "srgb_texture") == 0;
  g_autofree char *path =
      inlay_export_job_choose_path (self->job, picture->name, is_png ? ".png" : ".exr");
  const char *staged = inlay_outputs_stage (self->job->outputs, path, error);
  g_autoptr (InlayPicture) copy = copy_texels (picture, which);

  if (staged == NULL || !inlay_picture_save_with (copy, staged, png, error))
    return NULL;
  if (!picture->is_baked)
    inlay_losses_add (self->job->losses, INLAY_LOSS_BAKED, picture->name, "%s",
                      _ ("Lettering, drawings and images that MaterialX cannot name are written as "
                         "textures. Their placement stays editable."));
  picture->files[which] = g_path_get_basename (path);
  return picture->files[which];
}
