#include "core/gl/peeler.h"

#include "core/gl/pipeline.h"

static void
attach (GLenum attachment, GLuint texture)
{
  glFramebufferTexture2D (GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
}

void
inlay_gl_peeler_bind_targets (InlayGlPeeler *self, InlayGlTarget first, GLuint second,
                              GLuint depth_stencil)
{
  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  if (first.is_array)
    glFramebufferTextureLayer (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, first.texture, 0,
                               (GLint) first.layer);
  else
    attach (GL_COLOR_ATTACHMENT0, first.texture);
  attach (GL_COLOR_ATTACHMENT1, second);
  attach (GL_DEPTH_STENCIL_ATTACHMENT, depth_stencil);
  inlay_gl_set_draw_buffers (second != 0 ? 2 : 1);
  glViewport (0, 0, (GLsizei) self->width, (GLsizei) self->height);
}

void
inlay_gl_peeler_bind_target (InlayGlPeeler *self, InlayGlTarget target)
{
  inlay_gl_peeler_bind_targets (self, target, 0, 0);
}

static void
allocate (InlayGlPeeler *self)
{
  guint width = self->width;
  guint height = self->height;

  inlay_gl_allocate_texture (&self->depth_stencil, GL_DEPTH32F_STENCIL8, width, height);
  /* Only peeling reads the depths. */
  inlay_gl_allocate_texture (&self->hits[0], self->see_through ? GL_RGBA32UI : GL_RG32UI, width,
                             height);
  if (!self->see_through)
    width = height = 1;
  inlay_gl_allocate_texture (&self->hits[1], GL_RGBA32UI, width, height);
  inlay_gl_allocate_texture (&self->arriving, GL_RGBA32F, width, height);
  inlay_gl_allocate_texture (&self->leaving, GL_RGBA32F, width, height);
}

gboolean
inlay_gl_peeler_prepare (InlayGlPeeler *self, guint width, guint height, gboolean see_through,
                         GError **error)
{
  if (!inlay_gl_shader_ensure (&self->first_hit_shader, INLAY_GL_SHADER_FIRST_HIT, error) ||
      !inlay_gl_shader_ensure (&self->count_shader, INLAY_GL_SHADER_COUNT, error) ||
      (see_through &&
       !inlay_gl_shader_ensure (&self->next_hit_shader, INLAY_GL_SHADER_NEXT_HIT, error)))
    return FALSE;
  if (self->framebuffer == 0) {
    glGenFramebuffers (1, &self->framebuffer);
    glGenQueries (1, &self->query);
  }
  if (width == self->width && height == self->height && see_through == self->see_through)
    return TRUE;

  self->width = width;
  self->height = height;
  self->see_through = see_through;
  allocate (self);
  if (inlay_gl_check (error))
    return TRUE;
  self->width = 0;
  return FALSE;
}

void
inlay_gl_peeler_start (InlayGlPeeler *self, const InlayGlView *view, InlayGlDraws draws)
{
  static const float all[4] = { 1, 1, 1, 1 };

  self->view = view;
  self->draws = draws;
  self->pixels = NULL;
  self->n_found = 0;
  self->left_layers_out = FALSE;
  self->region = (InlayGlRectangle){ 0, 0, (int) self->width, (int) self->height };
  if (self->see_through) {
    inlay_gl_peeler_bind_target (self, (InlayGlTarget){ .texture = self->leaving });
    glClearBufferfv (GL_COLOR, 0, all);
  }
}

/* The stencil sends each pixel to its own draw before any shader runs. Draws that share a mark are
 * told apart in the shader, and 0 is for no surface. */
static GLint
get_mark (guint draw)
{
  return (GLint) (draw % 255 + 1);
}

static gboolean
get_pixels (const InlayGlPeeler *self, guint draw, InlayGlRectangle *pixels)
{
  if (self->pixels != NULL) {
    *pixels = self->pixels[draw];
    return TRUE;
  }

  InlayBox box = inlay_gl_draw_get_box (&self->draws.items[draw], self->view);

  *pixels = self->region;
  return inlay_gl_view_narrow (self->view, &box, pixels);
}

/* Only where a see-through surface may be is there anything behind the first layer. */
static gboolean
narrow_to_see_through (InlayGlPeeler *self)
{
  InlayGlDraws draws = self->draws;

  for (; draws.count > 0 && draws.items->lit->program->opaque; draws.count--)
    draws.items++;

  InlayBox box = inlay_gl_draws_get_box (draws, self->view);
  return draws.count > 0 && inlay_gl_view_narrow (self->view, &box, &self->region);
}

static void
rasterize (InlayGlPeeler *self, GLuint shader)
{
  glUseProgram (shader);
  inlay_gl_view_apply (self->view, shader);
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LEQUAL);
  glEnable (GL_STENCIL_TEST);
  glStencilOp (GL_KEEP, GL_KEEP, GL_REPLACE);
  glStencilMask (0xff);
  glClearBufferfi (GL_DEPTH_STENCIL, 0, 1, 0);

  for (guint i = 0; i < self->draws.count; i++) {
    InlayGlRectangle pixels;
    if (!get_pixels (self, i, &pixels))
      continue;
    glStencilFunc (GL_ALWAYS, get_mark (i), 0xff);
    glUniform1ui (glGetUniformLocation (shader, "draw"), i);
    inlay_gl_draw_rasterize (&self->draws.items[i], self->view, shader);
  }
  inlay_gl_reset_pipeline ();
}

/* How many pixels the last query's draws wrote. This waits for them. Every query must be read: on
 * llvmpipe, one that is still running adds its count to the next. */
static GLuint64
get_count (const InlayGlPeeler *self)
{
  GLuint64 count = 0;

  glGetQueryObjectui64v (self->query, GL_QUERY_RESULT, &count);
  return count;
}

gboolean
inlay_gl_peeler_next (InlayGlPeeler *self)
{
  static const GLuint nothing[4] = { G_MAXUINT32 };
  guint layer = self->n_found;
  InlayGlTarget hits = { .texture = self->hits[layer % 2] };

  if (layer == 1 && !narrow_to_see_through (self))
    return FALSE;

  self->n_found++;
  inlay_gl_peeler_bind_targets (self, hits, layer > 0 ? self->arriving : 0, self->depth_stencil);
  inlay_gl_scissor (&self->region);
  if (self->see_through)
    glClearBufferuiv (GL_COLOR, 0, nothing);
  if (layer == 0) {
    rasterize (self, self->first_hit_shader);
    return TRUE;
  }

  inlay_gl_bind (INLAY_GL_UNIT_HITS, GL_TEXTURE_2D, self->hits[(layer - 1) % 2]);
  inlay_gl_bind (INLAY_GL_UNIT_THROUGH, GL_TEXTURE_2D, self->leaving);
  glBeginQuery (GL_SAMPLES_PASSED, self->query);
  rasterize (self, self->next_hit_shader);
  glEndQuery (GL_SAMPLES_PASSED);

  gboolean found = get_count (self) > 0;

  self->left_layers_out = found && layer == INLAY_MAX_SEE_THROUGH;
  return found && !self->left_layers_out;
}

gboolean
inlay_gl_peeler_adopt (InlayGlPeeler *self, const InlayGlView *view, InlayGlDraws draws,
                       const InlayGlRectangle *pixels, InlayGlRectangle region)
{
  self->view = view;
  self->draws = draws;
  self->pixels = pixels;
  self->region = region;
  self->n_found = 1;

  inlay_gl_peeler_bind_targets (self, (InlayGlTarget){ 0 }, 0, self->depth_stencil);
  inlay_gl_set_draw_buffers (0);
  inlay_gl_scissor (&region);
  glClearBufferfi (GL_DEPTH_STENCIL, 0, 1, 0);
  inlay_gl_bind (INLAY_GL_UNIT_HITS, GL_TEXTURE_2D, self->hits[0]);
  glEnable (GL_STENCIL_TEST);
  glStencilOp (GL_KEEP, GL_KEEP, GL_REPLACE);
  glUseProgram (self->mark_shader);
  glBeginQuery (GL_SAMPLES_PASSED, self->query);
  for (guint i = 0; i < draws.count; i++) {
    inlay_gl_scissor (&pixels[i]);
    glStencilFunc (GL_ALWAYS, get_mark (i), 0xff);
    glUniform1ui (glGetUniformLocation (self->mark_shader, "draw"), i);
    inlay_gl_cover ();
  }
  glEndQuery (GL_SAMPLES_PASSED);
  inlay_gl_reset_pipeline ();
  return get_count (self) > 0;
}

static void
begin_covering (InlayGlPeeler *self, InlayGlTarget target, GLuint second, GLuint through)
{
  inlay_gl_peeler_bind_targets (self, target, second, self->depth_stencil);
  inlay_gl_bind (INLAY_GL_UNIT_THROUGH, GL_TEXTURE_2D, through);
  glEnable (GL_STENCIL_TEST);
  glStencilOp (GL_KEEP, GL_KEEP, GL_KEEP);
  glStencilMask (0);
  glBlendFunc (GL_ONE, GL_ONE);
}

/* Sets the uniforms of shaders/layer.glsl. */
static void
apply_layer (const InlayGlPeeler *self, GLuint shader)
{
  inlay_gl_view_apply (self->view, shader);
  glUniform1i (glGetUniformLocation (shader, "layer_is_first"), self->n_found == 1);
}

/* Sets the uniforms of shaders/surface.glsl. */
static void
apply_draw (const InlayGlPeeler *self, guint index, GLuint shader)
{
  const InlayGlDraw *draw = &self->draws.items[index];
  const InlayObject *object = draw->object;
  float eye[3];

  for (int row = 0; row < 3; row++) {
    double sum = 0;
    for (int i = 0; i < 3; i++)
      sum += object->to_object[i][row] * ((double) self->view->origin[i] - object->to_world[3][i]);
    eye[row] = (float) sum;
  }

  glUniform1ui (glGetUniformLocation (shader, "draw"), index);
  glUniform1ui (glGetUniformLocation (shader, "first_triangle"),
                object->mesh->parts[draw->part].first_triangle);
  glUniform3fv (glGetUniformLocation (shader, "eye_in_object"), 1, eye);
  glUniformMatrix4fv (glGetUniformLocation (shader, "object_to_world"), 1, GL_FALSE,
                      (const float *) object->to_world);
  glUniformMatrix4fv (glGetUniformLocation (shader, "world_to_object"), 1, GL_FALSE,
                      (const float *) object->to_object);
  inlay_gl_mesh_apply (draw->mesh, shader);
}

static void
begin_shading (InlayGlPeeler *self, InlayGlTarget target)
{
  begin_covering (self, target, self->see_through ? self->leaving : 0, self->arriving);
  inlay_gl_bind (INLAY_GL_UNIT_HITS, GL_TEXTURE_2D, self->hits[(self->n_found - 1) % 2]);
}

/* Gets all ready to cover the pixels of one draw. Returns FALSE if it has none. */
static gboolean
select_draw (InlayGlPeeler *self, guint draw, const InlayGlMaterial *material)
{
  InlayGlRectangle pixels;

  if (!get_pixels (self, draw, &pixels))
    return FALSE;
  inlay_gl_scissor (&pixels);
  glStencilFunc (GL_EQUAL, get_mark (draw), 0xff);
  inlay_gl_material_use (material);
  apply_layer (self, material->shader);
  apply_draw (self, draw, material->shader);
  return TRUE;
}

static GLuint64
count_surface_pixels (InlayGlPeeler *self)
{
  InlayBox box = inlay_gl_draws_get_box (self->draws, self->view);
  InlayGlRectangle pixels = self->region;

  if (self->pixels == NULL && !inlay_gl_view_narrow (self->view, &box, &pixels))
    return 0;
  inlay_gl_scissor (&pixels);
  glStencilFunc (GL_NOTEQUAL, 0, 0xff);
  glUseProgram (self->count_shader);
  glColorMask (GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glBeginQuery (GL_SAMPLES_PASSED, self->query);
  inlay_gl_cover ();
  glEndQuery (GL_SAMPLES_PASSED);
  glColorMask (GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  return get_count (self);
}

static void
light_round (InlayGlPeeler *self, GLint round, InlayGlUniformsFunc uniforms, gpointer user_data)
{
  for (guint i = 0; i < self->draws.count; i++) {
    const InlayGlMaterial *material = self->draws.items[i].lit;

    if ((round > 0 && !material->leafy) || !select_draw (self, i, material))
      continue;
    glUniform1i (glGetUniformLocation (material->shader, "leaf_round"), round);
    uniforms (material->shader, user_data);
    inlay_gl_cover ();
  }
}

/* Returns how many pixels were lit. */
static GLuint64
count_round (InlayGlPeeler *self, GLint round, InlayGlUniformsFunc uniforms, gpointer user_data)
{
  glBeginQuery (GL_SAMPLES_PASSED, self->query);
  light_round (self, round, uniforms, user_data);
  glEndQuery (GL_SAMPLES_PASSED);
  return get_count (self);
}

void
inlay_gl_peeler_light (InlayGlPeeler *self, InlayGlTarget target, InlayGlUniformsFunc uniforms,
                       gpointer user_data)
{
  gboolean leafy = FALSE;

  for (guint i = 0; i < self->draws.count; i++)
    leafy |= self->draws.items[i].lit->leafy;

  begin_shading (self, target);
  glEnablei (GL_BLEND, 0);
  if (leafy) {
    const GLuint64 n_lit = count_round (self, 0, uniforms, user_data);

    if (n_lit < count_surface_pixels (self))
      for (GLint round = 1; count_round (self, round, uniforms, user_data) > 0;)
        round++;
  } else {
    light_round (self, 0, uniforms, user_data);
  }
  inlay_gl_reset_pipeline ();
}

void
inlay_gl_peeler_tint (InlayGlPeeler *self, InlayGlTarget target)
{
  begin_shading (self, target);
  for (guint i = 0; i < self->draws.count; i++)
    if (select_draw (self, i, self->draws.items[i].tint))
      inlay_gl_cover ();
  inlay_gl_reset_pipeline ();
}

void
inlay_gl_peeler_finish (InlayGlPeeler *self, InlayGlTarget target, GLuint shader)
{
  begin_covering (self, target, 0, self->leaving);
  glEnablei (GL_BLEND, 0);
  glStencilFunc (GL_EQUAL, 0, 0xff);
  apply_layer (self, shader);
  inlay_gl_cover ();
  inlay_gl_reset_pipeline ();
}
