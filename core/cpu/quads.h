/* Triangles in pairs. Embree tests a quad's two triangles at once, so a mesh of them has half the
 * leaves: it is built sooner, and more of it stays in the processor's cache. */
#pragma once

#include <glib.h>
#include <math.h>

G_BEGIN_DECLS

typedef struct {
  /* The second triangle, if there is one, is the next in the mesh. */
  guint32 first_triangle : 27;
  guint32 is_pair : 1;
  /* For each triangle, which of its corners is off the diagonal. */
  guint32 first_apex : 2;
  guint32 second_apex : 2;
} InlayQuadSource;

/* A quad is the triangles (0, 1, 3) and (2, 3, 1). A lone triangle repeats its last corner. */
typedef struct {
  guint count;
  guint32 (*corners)[4];
  InlayQuadSource *sources;
} InlayQuads;

InlayQuads inlay_quads_pair (const guint32 *indices, guint n_triangles);
void inlay_quads_clear (InlayQuads *self);

/* Returns the triangle at Embree's @u and @v on @quad, and changes them to the weights of that
 * triangle's second and third corners. Half of all hits go each way, so it does not branch. */
static inline guint
inlay_quads_find_triangle (const InlayQuads *self, guint quad, float *u, float *v)
{
  const InlayQuadSource source = self->sources[quad];
  const guint is_second = source.is_pair & (*u + *v > 1.0f);
  const guint apex = source.first_apex + is_second * (source.second_apex - source.first_apex);
  const float next = fabsf ((float) is_second - *u);
  const float last = fabsf ((float) is_second - *v);
  const float weights[] = { next, last, fabsf (1.0f - next - last), next, last };

  *u = weights[3 - apex];
  *v = weights[4 - apex];
  return source.first_triangle + is_second;
}

G_END_DECLS
