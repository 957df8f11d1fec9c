#include "core/gl/shader-cache.h"

#include <glib/gi18n-lib.h>

#include "core/gl/gl-renderer.h"

/* Mesa takes seconds to compile a chain of 2,000 operations, and minutes for one of 50,000. */
#define MAX_CHAIN 8192

typedef struct {
  GBytes *structure;
  GLuint shader;
  guint n_users;
} Entry;

struct InlayGlShaderCache {
  /* Owns the entries. */
  GHashTable *by_structure;
  GHashTable *by_shader;
  /* The entries without users, the longest idle first. */
  GQueue idle;
  guint n_compiles;
};

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  glDeleteProgram (entry->shader);
  g_bytes_unref (entry->structure);
  g_free (entry);
}

InlayGlShaderCache *
inlay_gl_shader_cache_new (void)
{
  InlayGlShaderCache *self = g_new0 (InlayGlShaderCache, 1);

  self->by_structure = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, NULL, entry_free);
  self->by_shader = g_hash_table_new (NULL, NULL);
  return self;
}

void
inlay_gl_shader_cache_free (InlayGlShaderCache *self)
{
  g_queue_clear (&self->idle);
  g_hash_table_unref (self->by_shader);
  g_hash_table_unref (self->by_structure);
  g_free (self);
}

static GBytes *
get_structure (InlayGlShaderKind kind, const InlayProgram *program)
{
  GByteArray *bytes = g_byte_array_new ();

  g_byte_array_append (bytes, (const guint8 *) &kind, sizeof kind);
  g_byte_array_append (bytes, (const guint8 *) program->instructions,
                       program->n_instructions * sizeof (InlayInstruction));
  return g_byte_array_free_to_bytes (bytes);
}

static gboolean
check_chains (const InlayProgram *program, GError **error)
{
  g_autofree guint *lengths = g_new0 (guint, program->n_instructions);

  for (guint i = 0; i < program->n_instructions; i++) {
    const InlayInstruction *instruction = &program->instructions[i];

    for (guint j = 0; j < inlay_op_get_info (instruction->op)->n_operands; j++)
      lengths[i] = MAX (lengths[i], lengths[instruction->operands[j]] + 1);
    if (lengths[i] > MAX_CHAIN) {
      g_set_error (error, INLAY_GL_ERROR, INLAY_GL_ERROR_TOO_LARGE,
                   _ ("The material has a chain of more than %d operations, which is too long for "
                      "OpenGL. Shorten it, or use the CPU"),
                   MAX_CHAIN);
      return FALSE;
    }
  }
  return TRUE;
}

GLuint
inlay_gl_shader_cache_acquire (InlayGlShaderCache *self, InlayGlShaderKind kind,
                               const InlayProgram *program, GError **error)
{
  g_autoptr (GBytes) structure = get_structure (kind, program);
  Entry *entry = g_hash_table_lookup (self->by_structure, structure);

  if (!entry) {
    GLuint shader =
        check_chains (program, error) ? inlay_gl_shader_compile (kind, program, error) : 0;
    if (shader == 0)
      return 0;

    entry = g_new (Entry, 1);
    *entry = (Entry){ g_bytes_ref (structure), shader, 0 };
    g_hash_table_insert (self->by_structure, entry->structure, entry);
    g_hash_table_insert (self->by_shader, GUINT_TO_POINTER (shader), entry);
    self->n_compiles++;
  }
  if (entry->n_users++ == 0)
    g_queue_remove (&self->idle, entry);
  return entry->shader;
}

void
inlay_gl_shader_cache_release (InlayGlShaderCache *self, GLuint shader)
{
  Entry *entry = g_hash_table_lookup (self->by_shader, GUINT_TO_POINTER (shader));

  if (--entry->n_users == 0)
    g_queue_push_tail (&self->idle, entry);
  if (self->idle.length > INLAY_GL_MAX_IDLE_SHADERS) {
    Entry *oldest = g_queue_pop_head (&self->idle);
    g_hash_table_remove (self->by_shader, GUINT_TO_POINTER (oldest->shader));
    g_hash_table_remove (self->by_structure, oldest->structure);
  }
}

guint
inlay_gl_shader_cache_get_n_compiles (const InlayGlShaderCache *self)
{
  return self->n_compiles;
}
