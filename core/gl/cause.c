#include "core/gl/cause.h"

/* It holds the meshes and images whose addresses it has. */
struct InlayGlCause {
  GByteArray *bytes;
  GPtrArray *meshes;
  GPtrArray *programs;
  guint n_lights;
};

static void
add_bytes (InlayGlCause *self, gconstpointer data, gsize size)
{
  g_byte_array_append (self->bytes, data, (guint) size);
}

InlayGlCause *
inlay_gl_cause_new (InlayGlDraws draws)
{
  InlayGlCause *self = g_new0 (InlayGlCause, 1);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  self->bytes = g_byte_array_new ();
  self->meshes = g_ptr_array_new_with_free_func ((GDestroyNotify) inlay_mesh_unref);
  self->programs = g_ptr_array_new_with_free_func ((GDestroyNotify) inlay_program_unref);
  for (const InlayGlDraw *draw = draws.items; draws.count-- > 0; draw++) {
    g_ptr_array_add (self->meshes, inlay_mesh_ref (draw->object->mesh));
    add_bytes (self, &draw->object->mesh, sizeof (gpointer));
    add_bytes (self, &draw->part, sizeof draw->part);
    add_bytes (self, draw->object->to_world, sizeof draw->object->to_world);
    add_bytes (self, &draw->lit->kind, sizeof draw->lit->kind);
    if (!draw->tint)
      continue;
    add_bytes (self, &draw->object->materials[draw->part], sizeof (guint));
    if (g_hash_table_add (seen, draw->tint->program)) {
      inlay_program_fingerprint (draw->tint->program, self->bytes);
      g_ptr_array_add (self->programs, inlay_program_ref (draw->tint->program));
    }
  }
  return self;
}

void
inlay_gl_cause_free (InlayGlCause *self)
{
  g_byte_array_unref (self->bytes);
  g_ptr_array_unref (self->meshes);
  g_ptr_array_unref (self->programs);
  g_free (self);
}

void
inlay_gl_cause_add_light (InlayGlCause *self, InlayGlLight light)
{
  memset (light.intensity, 0, sizeof light.intensity);
  light.spacing = 0;
  add_bytes (self, &light, sizeof light);
  self->n_lights++;
}

gboolean
inlay_gl_cause_equal (const InlayGlCause *a, const InlayGlCause *b)
{
  return a->n_lights == b->n_lights && a->bytes->len == b->bytes->len &&
         (a->bytes->len == 0 || memcmp (a->bytes->data, b->bytes->data, a->bytes->len) == 0);
}
