#include "core/gl/prober.h"

#include <glib/gi18n-lib.h>

/* Each point is a pixel of a square this wide. */
#define SIDE 64
#define BATCH (SIDE * SIDE)
#define ROWS_IN (INLAY_N_POINT_INPUTS / 4)
#define FLOATS_OUT (sizeof (InlayProbeOutputs) / sizeof (float))
/* With at least one float to spare. */
#define N_TARGETS (FLOATS_OUT / 4 + 1)

G_STATIC_ASSERT (INLAY_N_POINT_INPUTS % 4 == 0);
/* shaders/probe.frag writes this many. */
G_STATIC_ASSERT (N_TARGETS == 7);

struct InlayGlProber {
  InlayGlShaderCache *shaders;
  InlayGlStatistics *statistics;
  InlayGlMaterial material;
  InlayGlTexelStore *store;
  InlayGlBuffer points;
  GLuint framebuffer;
  GLuint targets;
};

InlayGlProber *
inlay_gl_prober_new (InlayGlShaderCache *shaders, InlayGlStatistics *statistics)
{
  InlayGlProber *self = g_new0 (InlayGlProber, 1);

  self->shaders = shaders;
  self->statistics = statistics;
  self->store = inlay_gl_texel_store_new (G_MAXSIZE, statistics);
  inlay_gl_allocate_layers (&self->targets, GL_RGBA32F, SIDE, N_TARGETS);
  glGenFramebuffers (1, &self->framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  for (guint i = 0; i < N_TARGETS; i++)
    glFramebufferTextureLayer (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, self->targets, 0,
                               (GLint) i);
  inlay_gl_set_draw_buffers (N_TARGETS);
  return self;
}

void
inlay_gl_prober_free (InlayGlProber *self)
{
  inlay_gl_material_clear (&self->material, self->shaders);
  inlay_gl_texel_store_free (self->store);
  g_free (self);
}

static gboolean
read_outputs (InlayGlProber *self, InlayProbeOutputs *outputs, guint count, GError **error)
{
  g_autofree float (*targets)[BATCH][4] = g_malloc_n (N_TARGETS, sizeof *targets);

  inlay_gl_bind (INLAY_GL_UNIT_SCRATCH, GL_TEXTURE_2D_ARRAY, self->targets);
  glGetTexImage (GL_TEXTURE_2D_ARRAY, 0, GL_RGBA, GL_FLOAT, targets);
  for (guint point = 0; point < count; point++) {
    float numbers[N_TARGETS][4];
    for (guint i = 0; i < N_TARGETS; i++)
      memcpy (numbers[i], targets[i][point], sizeof numbers[i]);
    if (numbers[N_TARGETS - 1][3] != 0)
      return inlay_gl_refuse_long_loops (error);
    memcpy (&outputs[point], numbers, sizeof *outputs);
  }
  return TRUE;
}

static gboolean
run_batch (InlayGlProber *self, const InlayProbePoint *points, guint count,
           InlayProbeOutputs *outputs, GError **error)
{
  if (!inlay_gl_buffer_set (&self->points, GL_RGBA32F, points, (gsize) count * ROWS_IN, error))
    return FALSE;

  inlay_gl_buffer_bind (&self->points, INLAY_GL_UNIT_POINTS);
  glUniform2i (glGetUniformLocation (self->material.shader, "batch"), SIDE, (GLint) count);
  glViewport (0, 0, (GLsizei) MIN (count, SIDE), (GLsizei) (count + SIDE - 1) / SIDE);
  inlay_gl_cover ();
  return read_outputs (self, outputs, count, error) && inlay_gl_check (error);
}

gboolean
inlay_gl_prober_run (InlayGlProber *self, InlayProgram *program, const InlayProbePoint *points,
                     guint n_points, InlayProbeOutputs *outputs, GError **error)
{
  if (!inlay_gl_material_set (&self->material, program, INLAY_GL_SHADER_PROBE, self->shaders,
                              self->statistics, error) ||
      !inlay_gl_texel_store_hold (self->store, program->textures, program->n_textures, error))
    return FALSE;
  /* A preview can make do with coarser images, but a measurement or a bake would be wrong. */
  if (self->statistics->n_downscaled_images > 0) {
    g_set_error_literal (
        error, INLAY_GL_ERROR, INLAY_GL_ERROR_TOO_LARGE,
        _ ("GL would have to scale the images down to fit the driver. The CPU reads them whole"));
    return FALSE;
  }

  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  inlay_gl_material_use (&self->material);
  inlay_gl_texel_store_bind (self->store);
  for (gsize done = 0; done < n_points; done += BATCH)
    if (!run_batch (self, points + done, MIN (n_points - done, BATCH), outputs + done, error))
      return FALSE;
  return TRUE;
}
