#include "core/assets/mesh/reader-reply.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/assets/mesh/mesh-private.h"
#include "core/assets/mesh/reader-protocol.h"

/* More than the vertices of the largest mesh, or all the images that a GLB can hold. */
#define MAX_BLOCK_SIZE G_MAXUINT32

static gpointer
read_block (GInputStream *stream, gsize size)
{
  g_autofree void *block = size <= MAX_BLOCK_SIZE ? g_try_malloc (size) : NULL;
  gsize received = 0;

  if (block != NULL)
    g_input_stream_read_all (stream, block, size, &received, NULL, NULL);
  return received == size ? g_steal_pointer (&block) : NULL;
}

static GVariant *
read_description (GInputStream *stream, gsize size)
{
  gpointer data = read_block (stream, size);

  if (data == NULL)
    return NULL;
  return g_variant_ref_sink (g_variant_new_from_data (G_VARIANT_TYPE (INLAY_REPLY_DESCRIPTION_TYPE),
                                                      data, size, FALSE, g_free, data));
}

static gboolean
all_within (const float *numbers, guint count, double low, double high)
{
  gboolean within = TRUE;

  for (guint i = 0; i < count; i++)
    within &= numbers[i] >= low && numbers[i] <= high;
  return within;
}

static gboolean
look_is_sound (const InlayLook *look)
{
  const float shares[] = { look->opacity, look->masked_opacity, look->cutoff, look->roughness,
                           look->metallic };

  return all_within (shares, G_N_ELEMENTS (shares), 0, 1) && all_within (look->color, 3, 0, 1) &&
         all_within (look->emission, 3, 0, G_MAXFLOAT) && isnormal (look->uv_scale[0]) &&
         isnormal (look->uv_scale[1]) && all_within (look->uv_offset, 2, -G_MAXFLOAT, G_MAXFLOAT) &&
         look->wrap <= INLAY_LOOK_WRAP_MIRROR;
}

static gboolean
unpack_part (GVariant *packed, InlayMeshPart *part)
{
  g_autoptr (GVariant) numbers = NULL;
  g_autofree const char **images = NULL;

  g_variant_get (packed, "(su@ay^a&ay)", &part->name, &part->n_triangles, &numbers, &images);
  if (g_variant_get_size (numbers) != INLAY_LOOK_NUMBERS_SIZE)
    return FALSE;
  memcpy (&part->look, g_variant_get_data (numbers), INLAY_LOOK_NUMBERS_SIZE);
  for (guint i = 0; i < G_N_ELEMENTS (part->look.images) && images[i] != NULL; i++)
    part->look.images[i] = g_path_is_absolute (images[i]) ? g_strdup (images[i]) : NULL;
  return part->n_triangles > 0 && look_is_sound (&part->look);
}

static gboolean
unpack_description (GVariant *description, InlayMesh *mesh)
{
  g_autoptr (GVariant) parts = g_variant_get_child_value (description, 1);
  g_autoptr (GVariant) images = g_variant_get_child_value (description, 2);
  guint64 n_triangles = 0;

  mesh->n_parts = g_variant_n_children (parts);
  mesh->parts = g_new0 (InlayMeshPart, mesh->n_parts);
  for (guint i = 0; i < mesh->n_parts; i++) {
    g_autoptr (GVariant) part = g_variant_get_child_value (parts, i);

    if (!unpack_part (part, &mesh->parts[i]))
      return FALSE;
    mesh->parts[i].first_triangle = (guint) n_triangles;
    n_triangles += mesh->parts[i].n_triangles;
  }
  for (gsize i = 0; i < g_variant_n_children (images); i++) {
    g_autoptr (GVariant) image = g_variant_get_child_value (images, i);

    inlay_mesh_add_embedded_image (mesh, g_variant_get_data_as_bytes (image));
  }
  return n_triangles == mesh->n_triangles;
}

static gboolean
geometry_is_sound (const InlayMesh *mesh)
{
  gboolean sound = TRUE;

  for (guint i = 0; i < mesh->n_vertices; i++) {
    const InlayVertex *vertex = &mesh->vertices[i];
    const float *n = vertex->normal;

    sound &=
        all_within (vertex->position, 3, -INLAY_MESH_MAX_COORDINATE, INLAY_MESH_MAX_COORDINATE);
    sound &= isfinite (vertex->u) && isfinite (vertex->v);
    sound &= fabsf (n[0] * n[0] + n[1] * n[1] + n[2] * n[2] - 1) < 1e-3f;
  }
  for (guint i = 0; i < 3 * mesh->n_triangles; i++)
    sound &= mesh->indices[i] < mesh->n_vertices;
  return sound;
}

static InlayMesh *
read_mesh (GInputStream *stream, const InlayReply *reply, GVariant *description)
{
  g_autoptr (InlayMesh) mesh = inlay_mesh_new ();

  if (reply->n_triangles > INLAY_MESH_MAX_TRIANGLES || reply->n_vertices > 3 * reply->n_triangles ||
      reply->up_axis > INLAY_UP_AXIS_Z)
    return NULL;

  mesh->n_vertices = reply->n_vertices;
  mesh->n_triangles = reply->n_triangles;
  mesh->vertices = read_block (stream, sizeof (InlayVertex) * mesh->n_vertices);
  mesh->indices = read_block (stream, 3 * sizeof (guint32) * mesh->n_triangles);
  if (mesh->vertices == NULL || mesh->indices == NULL || !geometry_is_sound (mesh) ||
      !unpack_description (description, mesh))
    return NULL;
  return g_steal_pointer (&mesh);
}

static void
set_failure (GError **error, guint32 status, const char *detail)
{
  switch (status) {
  case INLAY_REPLY_UNKNOWN_FORMAT:
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("Its name does not end in .obj, .gltf, .glb, .stl, .ply or .dae"));
    break;
  case INLAY_REPLY_DAMAGED:
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("It is damaged, or is not what its name says (%s)"), detail);
    break;
  case INLAY_REPLY_NO_TRIANGLES:
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("It holds no triangles, lines or points"));
    break;
  case INLAY_REPLY_TOO_LARGE:
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("It holds more than the limit of %d million triangles"),
                 INLAY_MESH_MAX_TRIANGLES / 1000000);
    break;
  default:
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT,
                         _ ("The mesh reader crashed on it, so it is probably damaged; try "
                            "exporting it again, or in another format"));
  }
}

static InlayMesh *
read_reply (GInputStream *stream, InlayUpAxis *up_axis, gboolean *has_wires, GError **error)
{
  g_autofree InlayReply *reply = read_block (stream, sizeof (InlayReply));
  g_autoptr (GVariant) description =
      reply != NULL ? read_description (stream, reply->description_size) : NULL;
  InlayMesh *mesh = NULL;
  const char *detail;

  if (description == NULL) {
    set_failure (error, INLAY_REPLY_MESH, NULL);
    return NULL;
  }

  g_variant_get_child (description, 0, "&s", &detail);
  if (reply->status == INLAY_REPLY_MESH)
    mesh = read_mesh (stream, reply, description);
  if (mesh == NULL) {
    set_failure (error, reply->status, detail);
    return NULL;
  }
  *up_axis = reply->up_axis;
  *has_wires = reply->has_wires != 0;
  return mesh;
}

InlayMesh *
inlay_mesh_read_reply (GInputStream *stream, InlayUpAxis *up_axis, GError **error)
{
  gboolean has_wires = FALSE;
  g_autoptr (InlayMesh) mesh = read_reply (stream, up_axis, &has_wires, error);

  if (has_wires && (mesh->wires = read_reply (stream, up_axis, &has_wires, error)) == NULL)
    return NULL;
  return g_steal_pointer (&mesh);
}
