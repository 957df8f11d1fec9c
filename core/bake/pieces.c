#include "core/bake/pieces.h"

#include "core/assets/mesh/weld.h"

#define NOT_CHOSEN G_MAXUINT32

static InlayVertex
get_shaded_vertex (const InlayPieces *self, guint32 triangle, guint corner)
{
  return inlay_mesh_get_rest_vertex (self->mesh,
                                     self->mesh->indices[(gsize) 3 * triangle + corner]);
}

/* The weights of the entry's corners at one of the piece's. They are NaN if it has no area. */
static void
find_weights (const InlayPieces *self, const InlayPiece *piece, guint corner, double weights[3])
{
  const InlayVertex vertex = get_shaded_vertex (self, piece->triangle, corner);
  double ee = 0, ef = 0, ff = 0, ep = 0, fp = 0;
  InlayVertex whole[3];

  for (guint i = 0; i < 3; i++) {
    whole[i] = inlay_atlas_get_vertex (self->atlas, (gsize) 3 * piece->entry + i);
    weights[i] = i == corner;
  }
  if (self->mesh == self->atlas->mesh)
    return;

  for (guint axis = 0; axis < 3; axis++) {
    const double origin = whole[0].position[axis], p = vertex.position[axis] - origin;
    const double e = whole[1].position[axis] - origin, f = whole[2].position[axis] - origin;

    ee += e * e;
    ef += e * f;
    ff += f * f;
    ep += e * p;
    fp += f * p;
  }
  weights[1] = (ff * ep - ef * fp) / (ee * ff - ef * ef);
  weights[2] = (ee * fp - ef * ep) / (ee * ff - ef * ef);
  weights[0] = 1 - weights[1] - weights[2];
}

/* Returns FALSE if the piece has no area. */
static gboolean
find_uv (const InlayPieces *self, const InlayPiece *piece, InlayAtlasCorner corners[3])
{
  const InlayAtlasCorner *whole = &self->atlas->corners[(gsize) 3 * piece->entry];

  for (guint i = 0; i < 3; i++) {
    double weights[3];

    find_weights (self, piece, i, weights);
    for (guint j = 0; j < 3; j++)
      if (!(fabs (weights[j]) < 2))
        return FALSE;
    for (guint axis = 0; axis < 2; axis++)
      corners[i].uv[axis] =
          (float) (weights[0] * whole[0].uv[axis] + weights[1] * whole[1].uv[axis] +
                   weights[2] * whole[2].uv[axis]);
  }
  return fabs (inlay_uv_area (corners[0].uv, corners[1].uv, corners[2].uv)) > 1e-18;
}

static void
add_pieces (InlayPieces *self, InlayPiece piece)
{
  InlayAtlasCorner corners[3];
  double low[2], high[2];

  if (!find_uv (self, &piece, corners))
    return;
  inlay_atlas_find_repeats (corners, low, high);

  const gsize across = (gsize) (high[0] - low[0]), count = across * (gsize) (high[1] - low[1]);

  for (gsize i = 0; i < count; i++) {
    const gsize column = i % across, row = i / across;

    for (guint j = 0; j < 3; j++) {
      piece.uv[j][0] = (float) (corners[j].uv[0] - low[0] - (double) column);
      piece.uv[j][1] = (float) (corners[j].uv[1] - low[1] - (double) row);
    }
    if (inlay_uv_area (piece.uv[0], piece.uv[1], piece.uv[2]) != 0)
      g_array_append_val (self->pieces, piece);
  }
}

static gboolean
is_mirrored (const InlayPiece *piece)
{
  return inlay_uv_area (piece->uv[0], piece->uv[1], piece->uv[2]) < 0;
}

/* An edge is open unless another piece lies on its other side. Mirrored pieces are read backwards,
 * so that such a pair always runs along its edge in opposite ways. */
static void
find_open_edges (GArray *array)
{
  InlayPiece *pieces = (InlayPiece *) array->data;
  const gsize n_corners = (gsize) 3 * array->len;
  g_autofree float (*keys)[2] = g_malloc_n (n_corners, sizeof *keys);

  for (gsize i = 0; i < n_corners; i++)
    memcpy (keys[i], pieces[i / 3].uv[is_mirrored (&pieces[i / 3]) ? 2 - i % 3 : i % 3],
            sizeof *keys);

  g_autofree guint32 *numbers = inlay_weld ((const float *) keys, 2, n_corners);
  g_autofree guint32 *twins = inlay_find_twins (numbers, n_corners);

  for (gsize i = 0; i < n_corners; i++)
    if (twins[i] == INLAY_NO_SIDE)
      pieces[i / 3].open_edges |= 1u << (is_mirrored (&pieces[i / 3]) ? (4 - i % 3) % 3 : i % 3);
}

InlayPieces *
inlay_pieces_new (const InlayAtlas *atlas, InlayMesh *mesh)
{
  InlayPieces *self = g_new (InlayPieces, 1);
  g_autofree guint32 *entries = g_new (guint32, atlas->mesh->n_triangles);

  *self = (InlayPieces){ atlas, inlay_mesh_ref (mesh),
                         g_array_new (FALSE, FALSE, sizeof (InlayPiece)) };
  memset (entries, 0xff, atlas->mesh->n_triangles * sizeof *entries);
  for (guint i = 0; i < atlas->n_triangles; i++)
    entries[atlas->triangles[i]] = i;
  for (guint i = 0; i < mesh->n_triangles; i++) {
    const guint32 entry =
        entries[mesh == atlas->mesh ? i : inlay_mesh_get_source_triangle (mesh, i)];

    if (entry != NOT_CHOSEN)
      add_pieces (self, (InlayPiece){ .triangle = i, .entry = entry });
  }
  find_open_edges (self->pieces);
  return self;
}

void
inlay_pieces_free (InlayPieces *self)
{
  inlay_mesh_unref (self->mesh);
  g_array_unref (self->pieces);
  g_free (self);
}

InlayGridTriangle
inlay_piece_on_grid (const InlayPiece *self, guint width, guint height, const double origin[2])
{
  InlayGridTriangle triangle;

  for (guint i = 0; i < 3; i++) {
    triangle.x[i] = (double) self->uv[i][0] * width - origin[0];
    triangle.y[i] = (1.0 - self->uv[i][1]) * height - origin[1];
  }
  return triangle;
}

/* As a shader interpolates it across the atlas's triangle: with no normalising. */
static InlayFacetFrame
find_frame (const InlayPieces *self, const InlayPiece *piece, guint corner)
{
  const gsize first = (gsize) 3 * piece->entry;
  InlayFacetFrame frame = { .sign = self->atlas->corners[first].sign,
                            .survey_reach = self->mesh->survey_reach };
  double weights[3];

  find_weights (self, piece, corner, weights);
  for (guint i = 0; i < 3; i++) {
    const InlayVertex vertex = inlay_atlas_get_vertex (self->atlas, first + i);

    for (guint axis = 0; axis < 3; axis++) {
      frame.tangent[axis] += (float) weights[i] * self->atlas->corners[first + i].tangent[axis];
      frame.normal[axis] += (float) weights[i] * vertex.normal[axis];
    }
  }
  return frame;
}

void
inlay_pieces_describe (const InlayPieces *self, const InlayPiece *piece, gboolean with_extras,
                       InlayFacet *facet)
{
  for (guint i = 0; i < 3; i++) {
    facet->vertices[i] = get_shaded_vertex (self, piece->triangle, i);
    facet->frames[i] = find_frame (self, piece, i);
    if (with_extras) {
      const InlayProbePoint point = inlay_probe_point_on_mesh (
          self->mesh, piece->triangle, (double[]){ i == 0, i == 1, i == 2 });

      memcpy (facet->extras[i], point.inputs + INLAY_FIRST_EXTRA, sizeof facet->extras[i]);
    }
  }
}
