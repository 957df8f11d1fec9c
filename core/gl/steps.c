#include "core/gl/steps.h"

#include "core/scene/placement.h"

G_STATIC_ASSERT (sizeof (Stroke) == 3 * sizeof (guint32[4]));

gboolean
inlay_gl_paint_shader_ensure (GLuint *shader, InlayGlShaderKind kind, GError **error)
{
  static const char *const names[] = { "paint_strokes", "paint_records", "paint_depth",
                                       "paint_light",   "paint_through", "paint_weight" };

  if (!inlay_gl_shader_ensure (shader, kind, error))
    return FALSE;
  glUseProgram (*shader);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    glUniform1i (glGetUniformLocation (*shader, names[i]), (GLint) (INLAY_GL_PAINT_STROKES + i));
  return TRUE;
}

/* The pixels that the step's strokes may touch, with any jitter. Returns FALSE if there are none.
 */
static gboolean
enclose_strokes (const InlayGlStep *step, const GArray *strokes, InlayGlRectangle *pixels)
{
  const float reach = inlay_brush_get_reach (&step->brush) + 1;
  float low[2] = { (float) pixels->width, (float) pixels->height };
  float high[2] = { 0, 0 };

  for (guint i = step->first_stroke; i < strokes->len; i++) {
    const Stroke *stroke = &g_array_index (strokes, Stroke, i);

    low[0] = MIN (low[0], MIN (stroke->x0, stroke->x1) - reach);
    low[1] = MIN (low[1], MIN (stroke->y0, stroke->y1) - reach);
    high[0] = MAX (high[0], MAX (stroke->x0, stroke->x1) + reach);
    high[1] = MAX (high[1], MAX (stroke->y0, stroke->y1) + reach);
  }
  pixels->x = MAX ((int) low[0], 0);
  pixels->y = MAX ((int) low[1], 0);
  pixels->width = MIN ((int) high[0] + 1, pixels->width) - pixels->x;
  pixels->height = MIN ((int) high[1] + 1, pixels->height) - pixels->y;
  return step->n_strokes > 0 && pixels->width > 0 && pixels->height > 0;
}

static void
add_step (InlayGlSteps *self, const InlayGlStage *stage, const InlayScene *scene,
          const InlayShot *shot, const InlayDraw *draw, GArray *strokes)
{
  InlayGlStep *step = &self->steps[self->count];
  InlayGlRectangle *pixels = &self->pixels[self->count];
  const InlayGlDraw staged = inlay_gl_stage_describe (stage, draw);
  const InlayBox box = inlay_gl_draw_get_box (&staged, self->view);

  *step = (InlayGlStep){ draw, inlay_draw_get_brush (draw, shot), .first_stroke = strokes->len };
  inlay_stroker_project (self->stroker, scene, draw, shot, strokes);
  step->n_strokes = strokes->len - step->first_stroke;
  *pixels = (InlayGlRectangle){ 0, 0, (int) shot->width, (int) shot->height };
  if (draw->primitive == INLAY_PRIMITIVE_TRIANGLES ? inlay_gl_view_narrow (self->view, &box, pixels)
                                                   : enclose_strokes (step, strokes, pixels))
    self->draws[self->count++] = staged;
}

static void
fit_depth (const InlayGlStage *stage, const GArray *draws, InlayGlView *view)
{
  InlayBox whole = INLAY_EMPTY_BOX;

  for (guint i = 0; i < draws->len; i++) {
    const InlayGlDraw staged =
        inlay_gl_stage_describe (stage, &g_array_index (draws, InlayDraw, i));
    const InlayBox box = inlay_gl_draw_get_box (&staged, view);

    inlay_box_join (&whole, &box);
  }
  inlay_gl_view_fit_depth (view, &whole);
}

gboolean
inlay_gl_steps_set (InlayGlSteps *self, const InlayGlStage *stage, const InlayScene *scene,
                    const InlayShot *shot, InlayGlView *view, GError **error)
{
  const GArray *draws = inlay_gl_stage_get_painted_draws (stage);
  g_autoptr (GArray) strokes = g_array_new (FALSE, FALSE, sizeof (Stroke));

  if (self->stroker == NULL)
    self->stroker = inlay_stroker_new ();
  inlay_stroker_prune (self->stroker, scene);
  fit_depth (stage, draws, view);
  self->view = view;
  self->steps = g_renew (InlayGlStep, self->steps, draws->len);
  self->draws = g_renew (InlayGlDraw, self->draws, draws->len);
  self->pixels = g_renew (InlayGlRectangle, self->pixels, draws->len);
  self->count = 0;

  for (gboolean sorted = FALSE; sorted <= TRUE; sorted++) {
    self->first_sorted = self->count;
    for (guint i = 0; i < draws->len; i++)
      if ((g_array_index (draws, InlayDraw, i).method == INLAY_DRAW_SORTED) == sorted)
        add_step (self, stage, scene, shot, &g_array_index (draws, InlayDraw, i), strokes);
  }
  return inlay_gl_paint_shader_ensure (&self->face_shader, INLAY_GL_SHADER_FACE_FRAGMENT, error) &&
         (strokes->len == 0 || (inlay_gl_paint_shader_ensure (
                                    &self->stroke_shader, INLAY_GL_SHADER_STROKE_FRAGMENT, error) &&
                                inlay_gl_buffer_set (&self->strokes, GL_RGBA32UI, strokes->data,
                                                     (gsize) 3 * strokes->len, error)));
}

void
inlay_gl_steps_clear (InlayGlSteps *self)
{
  g_clear_pointer (&self->stroker, inlay_stroker_free);
  g_clear_pointer (&self->steps, g_free);
  g_clear_pointer (&self->draws, g_free);
  g_clear_pointer (&self->pixels, g_free);
  inlay_gl_buffer_clear (&self->strokes);
}

static void
rasterize_faces (const InlayGlSteps *self, guint index)
{
  const InlayDraw *draw = self->steps[index].draw;
  const InlayGlDraw *staged = &self->draws[index];
  const GLuint shader = self->face_shader;
  /* Along the ray, a front face's normal is negative. */
  const float front = inlay_object_is_mirrored (staged->object) ? 1 : -1;

  glUniform1i (glGetUniformLocation (shader, "first_triangle"),
               (GLint) staged->object->mesh->parts[draw->part].first_triangle);
  glUniform1f (glGetUniformLocation (shader, "culled_side"), draw->cull == INLAY_CULL_NONE ? 0
                                                             : draw->cull == INLAY_CULL_FRONT
                                                                 ? front
                                                                 : -front);
  glUniform2f (glGetUniformLocation (shader, "polygon_offset"), draw->state->offset_factor,
               draw->state->offset_units);
  inlay_gl_mesh_apply (staged->mesh, shader);
  inlay_gl_draw_rasterize (staged, self->view, shader);
}

static void
rasterize_strokes (const InlayGlSteps *self, const InlayGlStep *step)
{
  const GLuint shader = self->stroke_shader;
  const Brush *brush = &step->brush;

  glUniform1f (glGetUniformLocation (shader, "brush.width"), brush->width);
  glUniform1i (glGetUniformLocation (shader, "brush.soft"), brush->soft);
  glUniform1i (glGetUniformLocation (shader, "brush.square"), brush->square);
  glUniform1i (glGetUniformLocation (shader, "brush.pattern"), brush->pattern);
  glUniform1f (glGetUniformLocation (shader, "brush.pattern_step"), brush->pattern_step);
  glUniform1i (glGetUniformLocation (shader, "brush.perspective"), brush->perspective);
  glUniform1f (glGetUniformLocation (shader, "stroke_reach"), inlay_brush_get_reach (brush));
  glUniform1i (glGetUniformLocation (shader, "first_stroke"), (GLint) step->first_stroke);
  inlay_gl_buffer_bind (&self->strokes, (InlayGlUnit) INLAY_GL_PAINT_STROKES);
  glDrawArrays (GL_TRIANGLES, 0, (GLsizei) (6 * step->n_strokes));
}

void
inlay_gl_steps_rasterize (const InlayGlSteps *self, guint index, InlayGlSweep sweep)
{
  const InlayDraw *draw = self->steps[index].draw;
  const InlayDepthState *depth = &draw->state->depth;
  const gboolean has_faces = draw->primitive == INLAY_PRIMITIVE_TRIANGLES;
  const GLuint shader = has_faces ? self->face_shader : self->stroke_shader;

  glUseProgram (shader);
  inlay_gl_view_apply (self->view, shader);
  glUniform1ui (glGetUniformLocation (shader, "draw"), sweep.number);
  glUniform1i (glGetUniformLocation (shader, "is_first_layer"), sweep.is_first_layer);
  glUniform1i (glGetUniformLocation (shader, "settles_ties"), sweep.settles_ties);
  glUniform1i (glGetUniformLocation (shader, "method"), (GLint) draw->method);
  glUniform1i (glGetUniformLocation (shader, "depth_function"),
               (GLint) (depth->test ? depth->function : INLAY_COMPARE_ALWAYS));
  /* Where the driver tests the fragments as they come, it must see them all. */
  glUniform1i (glGetUniformLocation (shader, "drops_hidden"),
               draw->method != INLAY_DRAW_REPLACES && !inlay_draw_marks_failures (draw));
  /* Floats lose nothing by the room that this leaves for offsets. */
  glUniform1f (glGetUniformLocation (shader, "depth_scale"),
               ldexpf (1, -ilogbf (self->view->far) - 3));
  if (has_faces)
    rasterize_faces (self, index);
  else
    rasterize_strokes (self, &self->steps[index]);
}
