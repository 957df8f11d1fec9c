/* Reads one mesh file for libinlay: see ../reader-protocol.h. */
#include <fcntl.h>
#include <gio/gio.h>
#include <stdio.h>
#include <unistd.h>

#include "core/assets/mesh/reader-protocol.h"
#include "core/assets/mesh/reader/geometry.h"

static GVariant *
pack_bytes (gconstpointer data, gsize size)
{
  return g_variant_new_from_data (G_VARIANT_TYPE_BYTESTRING, data, size, TRUE, NULL, NULL);
}

static GVariant *
pack_parts (const GArray *parts)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a" INLAY_REPLY_PART_TYPE));
  for (guint i = 0; i < parts->len; i++) {
    const Part *part = &g_array_index (parts, Part, i);
    const char *images[G_N_ELEMENTS (part->look.images) + 1] = { NULL };

    if (part->n_triangles == 0)
      continue;
    for (guint j = 0; j < G_N_ELEMENTS (part->look.images); j++)
      images[j] = part->look.images[j] != NULL ? part->look.images[j] : "";
    g_variant_builder_add (&builder, "(su@ay^aay)", part->name, part->n_triangles,
                           pack_bytes (&part->look, INLAY_LOOK_NUMBERS_SIZE), images);
  }
  return g_variant_builder_end (&builder);
}

/* Only the first reply holds any. */
static GVariant *
pack_images (const struct aiScene *scene, gboolean is_first)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE_BYTESTRING_ARRAY);
  for (guint i = 0; is_first && i < scene->mNumTextures; i++) {
    const struct aiTexture *image = scene->mTextures[i];

    /* With no height, it is an image file and its width counts bytes. Our formats hold no other. */
    g_variant_builder_add_value (
        &builder, pack_bytes (image->pcData, image->mHeight == 0 ? image->mWidth : 0));
  }
  return g_variant_builder_end (&builder);
}

static void
send_block (gconstpointer data, gsize size)
{
  if (size > 0 && fwrite (data, size, 1, stdout) != 1)
    _exit (EXIT_FAILURE);
}

static void
reply (InlayReplyStatus status, InlayUpAxis up_axis, GVariant *description,
       const Geometry *geometry, gboolean has_wires)
{
  const InlayReply head = { status,
                            up_axis,
                            geometry->welder.n_vertices,
                            geometry->n_triangles,
                            g_variant_get_size (description),
                            has_wires };

  fcntl (STDOUT_FILENO, F_SETPIPE_SZ, 1 << 20);
  send_block (&head, sizeof head);
  send_block (g_variant_get_data (description), head.description_size);
  send_block (geometry->welder.vertices, sizeof (InlayVertex) * head.n_vertices);
  send_block (geometry->indices, 3 * sizeof (guint32) * head.n_triangles);
}

/* This is much quicker than taking Assimp's scene apart. */
G_GNUC_NORETURN static void
finish (void)
{
  _exit (fflush (stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

G_GNUC_NORETURN static void
fail (InlayReplyStatus status, const char *detail)
{
  reply (status, INLAY_UP_AXIS_FILE,
         g_variant_new (INLAY_REPLY_DESCRIPTION_TYPE, detail, NULL, NULL), &(Geometry){ 0 }, FALSE);
  finish ();
}

/* Returns its parts, packed. */
static GVariant *
flatten (Geometry *geometry, Import *import, double unit, gboolean as_wires)
{
  if (!geometry_flatten (geometry, import, unit > 0 ? unit : import->unit, as_wires))
    fail (INLAY_REPLY_TOO_LARGE, "");
  return pack_parts (import->parts);
}

/* One line, without the path, which whoever shows the message states already. */
static char *
tidy_message (const char *message, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *prefix = g_strconcat (folder, "/", NULL);
  GString *text = g_string_new (message);

  g_string_replace (text, prefix, "", 0);
  g_string_truncate (text, MIN (strcspn (text->str, "\r\n"), 200));
  while (text->len > 0 && strchr (" .", text->str[text->len - 1]) != NULL)
    g_string_truncate (text, text->len - 1);
  return g_utf8_make_valid (text->str, -1);
}

int
main (int argc, char **argv)
{
  GError *error = NULL;
  Geometry faces = { 0 }, wires = { 0 };
  Import import;
  double unit;

  if (argc != 4 || !g_path_is_absolute (argv[1])) {
    g_printerr ("Inlay runs this program itself, to read meshes.\n");
    return 2;
  }
  if (format_for_path (argv[1]) == FORMAT_UNKNOWN)
    fail (INLAY_REPLY_UNKNOWN_FORMAT, "");
  if (!import_file (&import, argv[1], &error))
    fail (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE) ? INLAY_REPLY_TOO_LARGE
                                                                            : INLAY_REPLY_DAMAGED,
          tidy_message (error->message, argv[1]));

  unit = g_ascii_strtod (argv[2], NULL);

  GVariant *wire_parts = flatten (&wires, &import, unit, TRUE);
  GVariant *face_parts = flatten (&faces, &import, unit, FALSE);

  if (faces.n_triangles + wires.n_triangles == 0)
    fail (INLAY_REPLY_NO_TRIANGLES, "");
  if (faces.n_triangles > 0) {
    if (faces.lacks_normals)
      geometry_smooth (&faces, g_ascii_strtod (argv[3], NULL));
    geometry_lift_backs (&faces, import.parts);
    reply (INLAY_REPLY_MESH, import.up_axis,
           g_variant_new ("(s@*@*)", "", face_parts, pack_images (import.scene, TRUE)), &faces,
           wires.n_triangles > 0);
  }
  if (wires.n_triangles > 0)
    reply (INLAY_REPLY_MESH, import.up_axis,
           g_variant_new ("(s@*@*)", "", wire_parts,
                          pack_images (import.scene, faces.n_triangles == 0)),
           &wires, FALSE);
  finish ();
}
