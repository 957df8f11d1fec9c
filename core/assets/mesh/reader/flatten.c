#include <assimp/cimport.h>
#include <cglm/vec3.h>

#include "core/assets/mesh/reader-protocol.h"
#include "core/assets/mesh/reader/geometry.h"

#define NOT_YET G_MAXUINT32

/* The top three rows of an affine matrix. */
typedef struct {
  double rows[3][4];
} Transform;

typedef struct {
  const struct aiMesh *mesh;
  guint part;
  Transform transform;
} Instance;

static Transform
compose (const Transform *outer, const struct aiMatrix4x4 *m)
{
  const double inner[4][4] = { { m->a1, m->a2, m->a3, m->a4 },
                               { m->b1, m->b2, m->b3, m->b4 },
                               { m->c1, m->c2, m->c3, m->c4 },
                               { 0, 0, 0, 1 } };
  Transform result = { 0 };

  for (guint i = 0; i < 3; i++) {
    for (guint j = 0; j < 4; j++) {
      for (guint k = 0; k < 4; k++)
        result.rows[i][j] += outer->rows[i][k] * inner[k][j];
    }
  }
  return result;
}

static void
gather_instances (const Import *import, const struct aiNode *node, const Transform *parent,
                  GArray *instances)
{
  const Transform transform = compose (parent, &node->mTransformation);

  for (guint i = 0; i < node->mNumMeshes; i++) {
    const struct aiMesh *mesh = import->scene->mMeshes[node->mMeshes[i]];
    const Instance instance = { mesh, import->part_of_material[mesh->mMaterialIndex], transform };

    g_array_append_val (instances, instance);
  }
  for (guint i = 0; i < node->mNumChildren; i++)
    gather_instances (import, node->mChildren[i], &transform, instances);
}

static int
compare_parts (gconstpointer a, gconstpointer b)
{
  return (int) ((const Instance *) a)->part - (int) ((const Instance *) b)->part;
}

static gboolean
normalize (const double vector[3], float result[3])
{
  const double length =
      sqrt (vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);

  if (!isnormal (length))
    return FALSE;
  for (guint i = 0; i < 3; i++)
    result[i] = (float) (vector[i] * (1 / length));
  return TRUE;
}

static void
cross (const double a[3], const double b[3], double result[3])
{
  result[0] = a[1] * b[2] - a[2] * b[1];
  result[1] = a[2] * b[0] - a[0] * b[2];
  result[2] = a[0] * b[1] - a[1] * b[0];
}

gboolean
triangle_get_normal (const float a[3], const float b[3], const float c[3], float normal[3])
{
  double ab[3], ac[3], area[3];

  for (guint i = 0; i < 3; i++) {
    ab[i] = (double) b[i] - a[i];
    ac[i] = (double) c[i] - a[i];
  }
  cross (ab, ac, area);
  return normalize (area, normal);
}

/* An instance's vertices, and how they move. */
typedef struct {
  const struct aiVector3D *positions;
  /* Either may be NULL. */
  const struct aiVector3D *normals;
  const struct aiVector3D *uvs;
  Transform transform;
  /* The cofactors, which turn a normal as they turn the cross product of two edges. */
  double normal_rows[3][3];
  gboolean mirrors;
} Source;

static void
source_set_transform (Source *self, const Transform *transform)
{
  double determinant = 0;

  self->transform = *transform;
  for (guint i = 0; i < 3; i++)
    cross (transform->rows[(i + 1) % 3], transform->rows[(i + 2) % 3], self->normal_rows[i]);
  for (guint i = 0; i < 3; i++)
    determinant += transform->rows[0][i] * self->normal_rows[0][i];
  self->mirrors = determinant < 0;
}

static double
dot (const double row[3], const struct aiVector3D *vector)
{
  return row[0] * vector->x + row[1] * vector->y + row[2] * vector->z;
}

static gboolean
source_get_vertex (const Source *self, guint index, InlayVertex *vertex)
{
  *vertex = (InlayVertex){ 0 };
  for (guint i = 0; i < 3; i++) {
    const double *row = self->transform.rows[i];
    const double coordinate = dot (row, &self->positions[index]) + row[3];

    if (!(fabs (coordinate) <= INLAY_MESH_MAX_COORDINATE))
      return FALSE;
    vertex->position[i] = (float) coordinate;
  }
  if (self->normals != NULL) {
    double normal[3];

    for (guint i = 0; i < 3; i++)
      normal[i] = dot (self->normal_rows[i], &self->normals[index]) * (self->mirrors ? -1 : 1);
    normalize (normal, vertex->normal);
  }
  if (self->uvs != NULL && isfinite (self->uvs[index].x) && isfinite (self->uvs[index].y)) {
    vertex->u = self->uvs[index].x;
    vertex->v = self->uvs[index].y;
  }
  return TRUE;
}

/* @welded remembers where each of the instance's vertices went. */
static void
add_face (Geometry *self, const Source *source, const guint indices[3], guint32 *welded)
{
  InlayVertex corners[3];
  guint32 *triangle = &self->indices[3 * self->n_triangles];
  gboolean reverse = source->mirrors;
  guint n_opposed = 0;
  vec3 facing;

  for (guint i = 0; i < 3; i++) {
    if (!source_get_vertex (source, indices[i], &corners[i]))
      return;
  }
  if (!triangle_get_normal (corners[0].position, corners[1 + reverse].position,
                            corners[2 - reverse].position, facing))
    return;

  /* Where the normals and the winding disagree, the normals say which side is outside. */
  for (guint i = 0; i < 3; i++) {
    n_opposed += glm_vec3_dot (facing, corners[i].normal) < -0.5f;
    self->lacks_normals |= glm_vec3_norm2 (corners[i].normal) == 0;
  }
  if (n_opposed == 3)
    reverse = !reverse;

  for (guint i = 0; i < 3; i++) {
    if (welded[indices[i]] == NOT_YET)
      welded[indices[i]] = welder_add (&self->welder, &corners[i]);
    triangle[reverse ? (3 - i) % 3 : i] = welded[indices[i]];
  }
  self->n_triangles++;
}

/* A line or, if @from is @to, a point: see inlay_mesh_has_faces(). */
static void
add_wire (Geometry *self, const Source *source, guint from, guint to)
{
  guint32 *triangle = &self->indices[3 * self->n_triangles];
  InlayVertex ends[2];

  if (!source_get_vertex (source, from, &ends[0]) || !source_get_vertex (source, to, &ends[1]))
    return;
  for (guint i = 0; i < 2; i++) {
    if (glm_vec3_norm2 (ends[i].normal) == 0)
      ends[i].normal[1] = 1;
    triangle[i] = welder_add (&self->welder, &ends[i]);
  }
  triangle[2] = triangle[1];
  self->n_triangles++;
}

static void
add_wires (Geometry *self, const Source *source, const struct aiMesh *mesh)
{
  for (guint i = 0; i < mesh->mNumVertices && mesh->mNumFaces == 0; i++)
    add_wire (self, source, i, i);
  for (guint i = 0; i < mesh->mNumFaces; i++) {
    const guint count = mesh->mFaces[i].mNumIndices;
    const guint *indices = mesh->mFaces[i].mIndices;

    if ((count == 1 || count == 2) && MAX (indices[0], indices[count - 1]) < mesh->mNumVertices)
      add_wire (self, source, indices[0], indices[count - 1]);
  }
}

static void
add_faces (Geometry *self, const Source *source, const struct aiMesh *mesh)
{
  g_autofree guint32 *welded = g_new (guint32, mesh->mNumVertices + 1);

  memset (welded, 0xff, mesh->mNumVertices * sizeof (guint32));
  for (guint i = 0; i < mesh->mNumFaces; i++) {
    const guint *indices = mesh->mFaces[i].mIndices;

    if (mesh->mFaces[i].mNumIndices == 3 &&
        MAX (indices[0], MAX (indices[1], indices[2])) < mesh->mNumVertices)
      add_face (self, source, indices, welded);
  }
}

static void
add_instance (Geometry *self, const Instance *instance, Format format, gboolean as_wires,
              Part *part)
{
  const struct aiMesh *mesh = instance->mesh;
  const guint first = self->n_triangles;
  Source source = {
    .positions = mesh->mVertices,
    /* STL has one normal to a facet, which adds nothing to its winding. */
    .normals = format != FORMAT_STL ? mesh->mNormals : NULL,
    .uvs = mesh->mTextureCoords[mesh->mTextureCoords[part->uv_set] != NULL ? part->uv_set : 0],
  };

  source_set_transform (&source, &instance->transform);
  (as_wires ? add_wires : add_faces) (self, &source, mesh);
  part->n_triangles += self->n_triangles - first;
}

gboolean
geometry_flatten (Geometry *self, Import *import, double unit, gboolean as_wires)
{
  const Transform root = { { { unit, 0, 0, 0 }, { 0, unit, 0, 0 }, { 0, 0, unit, 0 } } };
  g_autoptr (GArray) instances = g_array_new (FALSE, FALSE, sizeof (Instance));
  guint64 n_faces = 0;

  gather_instances (import, import->scene->mRootNode, &root, instances);
  g_array_sort (instances, compare_parts);
  for (guint i = 0; i < instances->len; i++) {
    const struct aiMesh *mesh = g_array_index (instances, Instance, i).mesh;

    n_faces += mesh->mNumFaces > 0 ? mesh->mNumFaces : mesh->mNumVertices;
  }
  if (n_faces > INLAY_MESH_MAX_TRIANGLES)
    return FALSE;

  self->indices = g_new (guint32, 3 * n_faces);
  for (guint i = 0; i < import->parts->len; i++)
    g_array_index (import->parts, Part, i).n_triangles = 0;
  for (guint i = 0; i < instances->len; i++) {
    const Instance *instance = &g_array_index (instances, Instance, i);

    add_instance (self, instance, import->format, as_wires,
                  &g_array_index (import->parts, Part, instance->part));
  }
  return TRUE;
}
