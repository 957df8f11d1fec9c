#include "core/assets/mesh/box.h"
#include "core/assets/mesh/mesh-load.h"
#include "core/assets/mesh/mesh-private.h"

#include <math.h>

typedef struct {
  InlayMesh mesh;
  /* Of GBytes. */
  GPtrArray *embedded_images;
  struct {
    gpointer data;
    GDestroyNotify destroy;
  } caches[INLAY_N_MESH_CACHES];
} WholeMesh;

InlayMesh *
inlay_mesh_new (void)
{
  WholeMesh *whole = g_atomic_rc_box_new0 (WholeMesh);

  whole->embedded_images = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  return &whole->mesh;
}

gpointer
inlay_mesh_get_cache (InlayMesh *self, InlayMeshCache which, gpointer (*make) (InlayMesh *),
                      GDestroyNotify destroy)
{
  WholeMesh *whole = (WholeMesh *) self;

  if (g_once_init_enter (&whole->caches[which].data)) {
    whole->caches[which].destroy = destroy;
    g_once_init_leave (&whole->caches[which].data, make (self));
  }
  return whole->caches[which].data;
}

InlayMesh *
inlay_mesh_new_with_parts_of (const InlayMesh *other)
{
  InlayMesh *self = inlay_mesh_new ();

  self->n_parts = other->n_parts;
  self->parts = g_new (InlayMeshPart, other->n_parts);
  for (guint i = 0; i < other->n_parts; i++) {
    InlayMeshPart *part = &self->parts[i];

    *part =
        (InlayMeshPart){ .name = g_strdup (other->parts[i].name), .look = other->parts[i].look };
    for (guint image = 0; image < G_N_ELEMENTS (part->look.images); image++)
      part->look.images[image] = g_strdup (part->look.images[image]);
  }
  return self;
}

InlayVertex
inlay_mesh_get_rest_vertex (const InlayMesh *self, guint32 index)
{
  InlayVertex vertex = self->vertices[index];

  if (self->rest != NULL) {
    memcpy (vertex.position, self->rest[index].position, sizeof vertex.position);
    memcpy (vertex.normal, self->rest[index].normal, sizeof vertex.normal);
  }
  return vertex;
}

guint32
inlay_mesh_get_source_triangle (const InlayMesh *self, guint32 triangle)
{
  return self->source != NULL ? self->indices[(gsize) 3 * self->n_triangles + triangle] : triangle;
}

float
inlay_mesh_get_size (const InlayMesh *self)
{
  const float *low = self->low, *high = self->high;

  return fmaxf (hypotf (hypotf (high[0] - low[0], high[1] - low[1]), high[2] - low[2]), 1e-18f);
}

static void
clear_mesh (gpointer data)
{
  WholeMesh *whole = data;

  for (guint i = 0; i < whole->mesh.n_parts; i++) {
    InlayMeshPart *part = &whole->mesh.parts[i];

    g_free (part->name);
    for (guint image = 0; image < G_N_ELEMENTS (part->look.images); image++)
      g_free (part->look.images[image]);
  }
  g_free (whole->mesh.parts);
  g_free (whole->mesh.vertices);
  g_free (whole->mesh.rest);
  g_free (whole->mesh.surveys);
  g_free (whole->mesh.indices);
  g_clear_pointer (&whole->mesh.source, inlay_mesh_unref);
  g_clear_pointer (&whole->mesh.wires, inlay_mesh_unref);
  for (guint i = 0; i < INLAY_N_MESH_CACHES; i++)
    if (whole->caches[i].data != NULL)
      whole->caches[i].destroy (whole->caches[i].data);
  g_ptr_array_unref (whole->embedded_images);
}

InlayMesh *
inlay_mesh_ref (InlayMesh *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
inlay_mesh_unref (InlayMesh *self)
{
  g_atomic_rc_box_release_full (self, clear_mesh);
}

void
inlay_mesh_add_embedded_image (InlayMesh *self, GBytes *image)
{
  g_ptr_array_add (((WholeMesh *) self)->embedded_images, image);
}

GBytes *
inlay_mesh_get_embedded_image (const InlayMesh *mesh, guint index)
{
  const GPtrArray *images = ((const WholeMesh *) mesh)->embedded_images;

  return index < images->len ? g_bytes_ref (g_ptr_array_index (images, index)) : NULL;
}

/* COLLADA's conventions: with Z up, X still points right; with X up, -Y does. */
static void
turn_upright (float vector[3], InlayUpAxis up_axis)
{
  const float x = vector[0], y = vector[1], z = vector[2];

  if (up_axis == INLAY_UP_AXIS_X) {
    vector[0] = -y;
    vector[1] = x;
  } else if (up_axis == INLAY_UP_AXIS_Z) {
    vector[1] = z;
    vector[2] = -y;
  }
}

static void
reverse_triangles (InlayMesh *self)
{
  for (gsize i = 0; i < self->n_triangles; i++) {
    guint32 *corners = &self->indices[3 * i];
    const guint32 second = corners[1];

    corners[1] = corners[2];
    corners[2] = second;
  }
}

static void
find_radii (InlayMesh *self)
{
  double farthest = 0, widest = 0;
  double centre[3];

  for (guint axis = 0; axis < 3; axis++)
    centre[axis] = 0.5 * self->low[axis] + 0.5 * self->high[axis];
  for (guint i = 0; i < self->n_vertices; i++) {
    const float *position = self->vertices[i].position;
    const double x = position[0] - centre[0], y = position[1] - centre[1];
    const double z = position[2] - centre[2];

    widest = MAX (widest, x * x + z * z);
    farthest = MAX (farthest, x * x + y * y + z * z);
  }
  self->radius = (float) sqrt (farthest);
  self->upright_radius = (float) sqrt (widest);
}

static void
find_cells (InlayMesh *self)
{
  const guint side = INLAY_MESH_CELLS_PER_SIDE;
  double density[3];

  for (guint axis = 0; axis < 3; axis++)
    density[axis] = side / MAX ((double) self->high[axis] - self->low[axis], G_MINFLOAT);
  for (guint i = 0; i < G_N_ELEMENTS (self->cells); i++)
    self->cells[i] = INLAY_EMPTY_BOX;

  for (guint i = 0; i < self->n_vertices; i++) {
    const float *position = self->vertices[i].position;
    guint cell = 0;

    for (guint axis = 0; axis < 3; axis++)
      cell =
          cell * side + (guint) MIN ((position[axis] - self->low[axis]) * density[axis], side - 1);
    inlay_box_extend (&self->cells[cell], position);
  }
  for (guint i = 0; i < G_N_ELEMENTS (self->cells); i++) {
    if (self->cells[i].low[0] <= self->cells[i].high[0])
      self->cells[self->n_cells++] = self->cells[i];
  }
}

void
inlay_mesh_finish (InlayMesh *self, double unit, InlayUpAxis up_axis, gboolean flip)
{
  const float side = flip ? -1.0f : 1.0f;
  InlayBox box = INLAY_EMPTY_BOX;

  for (guint i = 0; i < self->n_vertices; i++) {
    InlayVertex *vertex = &self->vertices[i];

    turn_upright (vertex->position, up_axis);
    turn_upright (vertex->normal, up_axis);
    for (guint axis = 0; axis < 3; axis++) {
      vertex->position[axis] = (float) (vertex->position[axis] * unit);
      vertex->normal[axis] *= side;
    }
    inlay_box_extend (&box, vertex->position);
  }
  memcpy (self->low, box.low, sizeof box.low);
  memcpy (self->high, box.high, sizeof box.high);
  find_radii (self);
  find_cells (self);
  if (flip)
    reverse_triangles (self);
  if (self->wires != NULL)
    inlay_mesh_finish (self->wires, unit, up_axis, flip);
}
