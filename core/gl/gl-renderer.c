#include "core/gl/gl-renderer.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/gl/painter.h"
#include "core/gl/prober.h"
#include "core/gl/shadows.h"

struct InlayGlRenderer {
  InlayGlContext *context;
  InlayGlStatistics statistics;
  InlayGlShaderCache *shaders;
  InlayGlStage *stage;
  InlayGlShadows *shadows;
  /* NULL until the first probe. */
  InlayGlProber *prober;
  InlayGlPeeler peeler;
  InlayGlPainter *painter;
  GLuint background_shader;
  GLuint environment_shader;
  GLuint backplate_shader;
  /* Whichever of those the scene needs. */
  GLuint backdrop_shader;

  /* The samples' sum. Its alpha adds up what is not covered, so an opaque pixel comes out exact. */
  InlayGlTarget sum;
  guint sum_width;
  guint sum_height;

  /* The picture in progress. The scene is NULL if there is none. */
  InlayScene *scene;
  InlayGlView view;
  guint n_planned;
  guint n_drawn;
  /* Why a sample could not be drawn, if one could not. */
  GError *failure;
  gboolean left_layers_out;
};

InlayGlRenderer *
inlay_gl_renderer_new (GError **error)
{
  InlayGlContext *context = inlay_gl_context_new (error);
  if (!context)
    return NULL;

  InlayGlRenderer *self = g_new0 (InlayGlRenderer, 1);
  self->context = context;
  self->shaders = inlay_gl_shader_cache_new ();
  self->stage = inlay_gl_stage_new (self->shaders, &self->statistics);
  self->shadows = inlay_gl_shadows_new (&self->statistics);
  self->painter = inlay_gl_painter_new (&self->peeler);
  return self;
}

void
inlay_gl_renderer_free (InlayGlRenderer *self)
{
  inlay_gl_context_make_current (self->context);
  g_clear_pointer (&self->scene, inlay_scene_unref);
  g_clear_error (&self->failure);
  g_clear_pointer (&self->prober, inlay_gl_prober_free);
  inlay_gl_painter_free (self->painter);
  inlay_gl_shadows_free (self->shadows);
  inlay_gl_stage_free (self->stage);
  inlay_gl_shader_cache_free (self->shaders);
  inlay_gl_context_free (self->context);
  g_free (self);
}

static gboolean
check_size (const InlayShot *shot, GError **error)
{
  GLint viewport[2] = { 0 };

  glGetIntegerv (GL_MAX_VIEWPORT_DIMS, viewport);
  guint limit =
      MIN (inlay_gl_get_limit (GL_MAX_TEXTURE_SIZE), (guint) MIN (viewport[0], viewport[1]));
  if (shot->width <= limit && shot->height <= limit)
    return TRUE;

  g_set_error (error, INLAY_GL_ERROR, INLAY_GL_ERROR_TOO_LARGE,
               _ ("A picture of %u × %u is too large: the OpenGL driver allows %u on each side"),
               shot->width, shot->height, limit);
  return FALSE;
}

static gboolean
prepare_targets (InlayGlRenderer *self, const InlayShot *shot, GError **error)
{
  gboolean see_through = inlay_gl_stage_get_see_through_draws (self->stage).count > 0 ||
                         inlay_gl_stage_get_painted_draws (self->stage) != NULL;

  if (shot->width != self->sum_width || shot->height != self->sum_height) {
    self->sum_width = 0;
    inlay_gl_allocate_texture (&self->sum.texture, GL_RGBA32F, shot->width, shot->height);
    if (!inlay_gl_check (error))
      return FALSE;
    self->sum_width = shot->width;
    self->sum_height = shot->height;
  }
  if (!inlay_gl_peeler_prepare (&self->peeler, shot->width, shot->height, see_through, error))
    return FALSE;

  inlay_gl_peeler_bind_target (&self->peeler, self->sum);
  glClear (GL_COLOR_BUFFER_BIT);
  return inlay_gl_check (error);
}

static gboolean
prepare_background (InlayGlRenderer *self, const InlayScene *scene, GError **error)
{
  GLuint *shader = &self->environment_shader;
  InlayGlShaderKind kind = INLAY_GL_SHADER_ENVIRONMENT;

  if (scene->has_background) {
    shader = scene->backplate ? &self->backplate_shader : &self->background_shader;
    kind = scene->backplate ? INLAY_GL_SHADER_BACKPLATE : INLAY_GL_SHADER_BACKGROUND;
  }
  if (!inlay_gl_shader_ensure (shader, kind, error))
    return FALSE;
  self->backdrop_shader = *shader;
  return TRUE;
}

gboolean
inlay_gl_renderer_begin (InlayGlRenderer *self, InlayScene *scene, const InlayShot *shot,
                         GError **error)
{
  g_return_val_if_fail (shot->width > 0 && shot->height > 0, FALSE);

  g_autoptr (InlayScene) previous = g_steal_pointer (&self->scene);

  inlay_gl_context_make_current (self->context);
  if (!check_size (shot, error) || !inlay_gl_stage_set_scene (self->stage, scene, error) ||
      !prepare_targets (self, shot, error) || !prepare_background (self, scene, error) ||
      ((scene != previous || inlay_gl_lights_vary (scene)) &&
       !inlay_gl_shadows_update (self->shadows, scene, self->stage, 0, shot->samples, error)))
    return FALSE;

  self->view = inlay_gl_view_for_shot (shot);
  InlayBox box = inlay_gl_draws_get_box (inlay_gl_stage_get_draws (self->stage), &self->view);
  inlay_gl_view_fit_depth (&self->view, &box);
  if (inlay_gl_stage_get_painted_draws (self->stage) != NULL &&
      !inlay_gl_painter_prepare (self->painter, self->stage, scene, shot, &self->view, error))
    return FALSE;

  self->scene = inlay_scene_ref (scene);
  self->n_planned = MAX (shot->samples, 1);
  self->n_drawn = 0;
  g_clear_error (&self->failure);
  self->left_layers_out = FALSE;
  return TRUE;
}

static void
apply_lights (GLuint shader, gpointer user_data)
{
  const InlayScene *scene = user_data;

  glUniform1i (glGetUniformLocation (shader, "has_background"), scene->has_background);
  glUniform1i (glGetUniformLocation (shader, "has_backplate"),
               scene->has_background && scene->backplate);
  glUniform3fv (glGetUniformLocation (shader, "environment_color"), 1, scene->environment_color);
  glUniform4fv (glGetUniformLocation (shader, "background"), 1, scene->background);
}

/* Returns FALSE if it left layers out. */
static gboolean
peel (InlayGlRenderer *self, GLuint behind)
{
  inlay_gl_peeler_start (&self->peeler, &self->view, inlay_gl_stage_get_draws (self->stage));
  while (inlay_gl_peeler_next (&self->peeler))
    inlay_gl_peeler_light (&self->peeler, self->sum, apply_lights, self->scene);

  glUseProgram (behind);
  inlay_gl_peeler_finish (&self->peeler, self->sum, behind);
  return !self->peeler.left_layers_out;
}

void
inlay_gl_renderer_add_sample (InlayGlRenderer *self)
{
  g_return_if_fail (self->scene);

  GLuint behind = self->backdrop_shader;

  inlay_gl_context_make_current (self->context);
  if (self->failure || (self->n_drawn > 0 && inlay_gl_lights_vary (self->scene) &&
                        !inlay_gl_shadows_update (self->shadows, self->scene, self->stage,
                                                  self->n_drawn, self->n_planned, &self->failure)))
    return;
  inlay_gl_stage_bind (self->stage);
  inlay_gl_shadows_bind (self->shadows);
  inlay_place_sample (self->n_drawn++, self->n_planned, self->view.jitter);

  glUseProgram (behind);
  apply_lights (behind, self->scene);
  if (inlay_gl_stage_get_painted_draws (self->stage) == NULL)
    self->left_layers_out |= !peel (self, behind);
  else
    self->left_layers_out |=
        !inlay_gl_painter_paint (self->painter, self->sum, behind, apply_lights, self->scene);
  /* Otherwise the driver queues samples, and progress and cancelling would lag behind them. */
  glFinish ();
}

gboolean
inlay_gl_renderer_reached_layer_limit (const InlayGlRenderer *self)
{
  return self->left_layers_out;
}

InlayPicture *
inlay_gl_renderer_read (InlayGlRenderer *self, GError **error)
{
  g_return_val_if_fail (self->scene, NULL);

  g_autoptr (InlayPicture) picture = inlay_picture_new (self->view.width, self->view.height);
  float *end = picture->pixels + (gsize) 4 * picture->width * picture->height;
  float count = (float) self->n_drawn;

  if (self->failure) {
    g_propagate_error (error, g_error_copy (self->failure));
    return NULL;
  }
  if (self->n_drawn == 0)
    return g_steal_pointer (&picture);

  inlay_gl_context_make_current (self->context);
  inlay_gl_peeler_bind_target (&self->peeler, self->sum);
  glReadPixels (0, 0, (GLsizei) picture->width, (GLsizei) picture->height, GL_RGBA, GL_FLOAT,
                picture->pixels);
  for (float *pixel = picture->pixels; pixel < end; pixel += 4) {
    if (pixel[3] < -1e10f) {
      inlay_gl_refuse_long_loops (error);
      return NULL;
    }
    for (int i = 0; i < 4; i++)
      pixel[i] /= count;
    pixel[3] = CLAMP (1 - pixel[3], 0, 1);
  }
  return g_steal_pointer (&picture);
}

gboolean
inlay_gl_renderer_probe (InlayGlRenderer *self, InlayProgram *program,
                         const InlayProbePoint *points, guint n_points, InlayProbeOutputs *outputs,
                         GError **error)
{
  inlay_gl_context_make_current (self->context);
  if (!self->prober)
    self->prober = inlay_gl_prober_new (self->shaders, &self->statistics);
  return inlay_gl_prober_run (self->prober, program, points, n_points, outputs, error);
}

guint
inlay_gl_renderer_get_n_compiles (const InlayGlRenderer *self)
{
  return inlay_gl_shader_cache_get_n_compiles (self->shaders);
}

InlayGlStatistics
inlay_gl_renderer_get_statistics (const InlayGlRenderer *self)
{
  return self->statistics;
}
