#include "core/gl/mesh-buffers.h"

static InlayBox
measure_part (const InlayMesh *mesh, const InlayMeshPart *part)
{
  const guint32 *indices = mesh->indices + (gsize) 3 * part->first_triangle;
  InlayBox box = INLAY_EMPTY_BOX;

  for (gsize i = 0; i < (gsize) 3 * part->n_triangles; i++)
    inlay_box_extend (&box, mesh->vertices[indices[i]].position);
  return box;
}

InlayGlMesh *
inlay_gl_mesh_new (InlayMesh *mesh, GError **error)
{
  g_autoptr (InlayGlMesh) self = g_new0 (InlayGlMesh, 1);

  self->mesh = inlay_mesh_ref (mesh);
  if (!inlay_gl_buffer_set (&self->vertices, GL_RGBA32F, mesh->vertices,
                            (gsize) 2 * mesh->n_vertices, error) ||
      !inlay_gl_buffer_set (&self->indices, GL_R32UI, mesh->indices,
                            (gsize) (mesh->source ? 4 : 3) * mesh->n_triangles, error))
    return NULL;
  if (mesh->rest && !inlay_gl_buffer_set (&self->rest, GL_RGBA32F, mesh->rest,
                                          (gsize) 2 * mesh->n_vertices, error))
    return NULL;
  if (mesh->surveys && !inlay_gl_buffer_set (&self->surveys, GL_RGBA32F, mesh->surveys,
                                             (gsize) 4 * mesh->n_vertices, error))
    return NULL;

  self->part_boxes = g_new (InlayBox, mesh->n_parts);
  for (guint i = 0; i < mesh->n_parts; i++)
    self->part_boxes[i] = measure_part (mesh, &mesh->parts[i]);
  return g_steal_pointer (&self);
}

void
inlay_gl_mesh_free (InlayGlMesh *self)
{
  inlay_gl_buffer_clear (&self->vertices);
  inlay_gl_buffer_clear (&self->indices);
  inlay_gl_buffer_clear (&self->rest);
  inlay_gl_buffer_clear (&self->surveys);
  inlay_mesh_unref (self->mesh);
  g_free (self->part_boxes);
  g_free (self);
}

void
inlay_gl_mesh_draw (const InlayGlMesh *self, guint part)
{
  const InlayMeshPart *range = &self->mesh->parts[part];

  glBindBuffer (GL_ARRAY_BUFFER, self->vertices.buffer);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, self->indices.buffer);
  glVertexAttribPointer (0, 3, GL_FLOAT, GL_FALSE, sizeof (InlayVertex), NULL);
  glEnableVertexAttribArray (0);
  glDrawElements (GL_TRIANGLES, (GLsizei) (3 * range->n_triangles), GL_UNSIGNED_INT,
                  GSIZE_TO_POINTER (3 * sizeof (guint32) * range->first_triangle));
  glDisableVertexAttribArray (0);
}

void
inlay_gl_mesh_apply (const InlayGlMesh *self, GLuint shader)
{
  const InlayMesh *mesh = self->mesh;

  inlay_gl_buffer_bind (&self->vertices, INLAY_GL_UNIT_VERTICES);
  inlay_gl_buffer_bind (&self->indices, INLAY_GL_UNIT_INDICES);
  /* A scene may be drawn without its detail. The vertices then stand in, and the uniforms void
   * what is not theirs to say. */
  inlay_gl_buffer_bind (mesh->rest ? &self->rest : &self->vertices, INLAY_GL_UNIT_REST);
  inlay_gl_buffer_bind (mesh->surveys ? &self->surveys : &self->vertices, INLAY_GL_UNIT_SURVEYS);
  glUniform1i (glGetUniformLocation (shader, "mesh_has_rest"), mesh->rest != NULL);
  glUniform1f (glGetUniformLocation (shader, "survey_reach"), mesh->survey_reach);
}
