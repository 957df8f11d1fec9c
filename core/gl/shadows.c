#include "core/gl/shadows.h"

#include "core/gl/peeler.h"

/* The part of a sun's view space that a map covers. */
typedef struct {
  float corner[3];
  float side;
  float depth;
  /* In the array of maps. */
  float first_layer;
  float n_layers;
  float unused;
} Window;

/* Rows of four floats. */
typedef struct {
  float direction[4];
  float right[4];
  float irradiance[4];
  Window whole;
  Window close;
  Window tint;
} Sun;

/* All that some maps were drawn from. It holds the meshes and images whose addresses it has. */
typedef struct {
  GByteArray *bytes;
  GPtrArray *meshes;
  GPtrArray *programs;
} Cause;

/* An array of maps, which grows as needed. */
typedef struct {
  GLuint texture;
  guint capacity;
  Cause *cause;
} Maps;

struct InlayGlShadows {
  InlayGlStatistics *statistics;
  Sun suns[INLAY_MAX_SUNS];
  InlayGlBuffer buffer;
  Maps depths;
  Maps tints;
  GLuint depth_shader;
  GLuint framebuffer;
  InlayGlPeeler peeler;
};

static void
cause_free (Cause *self)
{
  g_byte_array_unref (self->bytes);
  g_ptr_array_unref (self->meshes);
  g_ptr_array_unref (self->programs);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Cause, cause_free)

static void
cause_add (Cause *self, gconstpointer data, gsize size)
{
  g_byte_array_append (self->bytes, data, (guint) size);
}

static void
cause_add_program (Cause *self, InlayProgram *program)
{
  inlay_program_fingerprint (program, self->bytes);
  g_ptr_array_add (self->programs, inlay_program_ref (program));
}

static Cause *
cause_new (const InlayScene *scene, InlayGlDraws draws)
{
  Cause *self = g_new (Cause, 1);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  self->bytes = g_byte_array_new ();
  self->meshes = g_ptr_array_new_with_free_func ((GDestroyNotify) inlay_mesh_unref);
  self->programs = g_ptr_array_new_with_free_func ((GDestroyNotify) inlay_program_unref);
  cause_add (self, &scene->n_suns, sizeof scene->n_suns);
  for (guint i = 0; i < scene->n_suns; i++)
    cause_add (self, scene->suns[i].direction, sizeof (vec3));

  for (const InlayGlDraw *draw = draws.items; draws.count-- > 0; draw++) {
    g_ptr_array_add (self->meshes, inlay_mesh_ref (draw->object->mesh));
    cause_add (self, &draw->object->mesh, sizeof (gpointer));
    cause_add (self, &draw->part, sizeof draw->part);
    cause_add (self, draw->object->to_world, sizeof draw->object->to_world);
    if (!draw->tint)
      continue;
    cause_add (self, &draw->object->materials[draw->part], sizeof (guint));
    if (g_hash_table_add (seen, draw->tint->program))
      cause_add_program (self, draw->tint->program);
  }
  return self;
}

/* Whether @maps were drawn from anything but @draws and the scene's suns, which they now await. */
static gboolean
take_cause (Maps *maps, const InlayScene *scene, InlayGlDraws draws)
{
  g_autoptr (Cause) old = maps->cause;

  maps->cause = cause_new (scene, draws);
  return !old || old->bytes->len != maps->cause->bytes->len ||
         memcmp (old->bytes->data, maps->cause->bytes->data, old->bytes->len) != 0;
}

InlayGlShadows *
inlay_gl_shadows_new (InlayGlStatistics *statistics)
{
  InlayGlShadows *self = g_new0 (InlayGlShadows, 1);

  self->statistics = statistics;
  glGenFramebuffers (1, &self->framebuffer);
  return self;
}

static void
forget (InlayGlShadows *self)
{
  g_clear_pointer (&self->depths.cause, cause_free);
  g_clear_pointer (&self->tints.cause, cause_free);
}

void
inlay_gl_shadows_free (InlayGlShadows *self)
{
  forget (self);
  g_free (self);
}

/* With no layers, it is a single texel for the sampler's sake. Leaves a new texture bound. */
static gboolean
resize_maps (Maps *maps, GLenum format, guint size, guint n_layers)
{
  if (maps->texture != 0 && maps->capacity == n_layers)
    return FALSE;
  inlay_gl_allocate_layers (&maps->texture, format, n_layers > 0 ? size : 1, MAX (n_layers, 1));
  maps->capacity = n_layers;
  return TRUE;
}

/* Frames @box with a view from the sun, and returns the window that it then has. */
static Window
frame (InlayGlView *view, const InlayGlBox *box, guint first_layer)
{
  inlay_gl_view_frame (view, box);
  return (Window){
    .corner = { (box->low[0] + box->high[0]) / 2 - view->reach[0],
                (box->low[1] + box->high[1]) / 2 - view->reach[1], view->near },
    .side = 2 * view->reach[0],
    .depth = view->far - view->near,
    .first_layer = (float) first_layer,
    .n_layers = 1,
  };
}

static float
get_breadth (const InlayGlBox *box)
{
  return MAX (box->high[0] - box->low[0], box->high[1] - box->low[1]);
}

/* Finds the box around the small objects, as deep as @whole, if it is worth a map of its own. */
static gboolean
find_close_box (InlayGlDraws draws, const InlayGlView *view, const InlayGlBox *whole,
                InlayGlBox *close)
{
  float worthwhile = get_breadth (whole) / 2;

  *close = inlay_gl_box_empty ();
  for (guint i = 0; i < draws.count; i++) {
    InlayGlBox box = inlay_gl_draw_get_box (&draws.items[i], view);
    if (get_breadth (&box) < worthwhile)
      inlay_gl_box_add_box (close, &box);
  }
  close->low[2] = whole->low[2];
  close->high[2] = whole->high[2];
  return !inlay_gl_box_is_empty (close) && get_breadth (close) < worthwhile;
}

/* Sets the suns' windows and a view for each, and returns how many there are. */
static guint
plan_depths (InlayGlShadows *self, const InlayScene *scene, InlayGlDraws draws, InlayGlView *views)
{
  guint count = 0;

  for (guint i = 0; i < scene->n_suns; i++) {
    Sun *sun = &self->suns[i];
    InlayGlView view = inlay_gl_view_for_sun (scene->suns[i].direction, INLAY_GL_SHADOW_SIZE);
    InlayGlBox whole = inlay_gl_draws_get_box (draws, &view);
    InlayGlBox close;

    sun->whole = sun->close = (Window){ .side = 1, .depth = 1 };
    if (draws.count == 0)
      continue;
    views[count] = view;
    sun->whole = sun->close = frame (&views[count], &whole, count);
    count++;
    if (find_close_box (draws, &view, &whole, &close)) {
      views[count] = view;
      sun->close = frame (&views[count], &close, count);
      count++;
    }
  }
  return count;
}

static void
draw_depth_map (InlayGlShadows *self, guint layer, const InlayGlView *view, InlayGlDraws draws)
{
  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  glFramebufferTextureLayer (GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, self->depths.texture, 0,
                             (GLint) layer);
  glDrawBuffer (GL_NONE);
  glReadBuffer (GL_NONE);
  glViewport (0, 0, INLAY_GL_SHADOW_SIZE, INLAY_GL_SHADOW_SIZE);
  glClear (GL_DEPTH_BUFFER_BIT);

  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LEQUAL);
  glUseProgram (self->depth_shader);
  inlay_gl_view_apply (view, self->depth_shader);
  for (guint i = 0; i < draws.count; i++)
    inlay_gl_draw_rasterize (&draws.items[i], view, self->depth_shader);
  glDisable (GL_DEPTH_TEST);
  self->statistics->n_shadow_maps_drawn++;
}

static gboolean
draw_depths (InlayGlShadows *self, const InlayScene *scene, InlayGlDraws draws, GError **error)
{
  InlayGlView views[2 * INLAY_MAX_SUNS];
  guint count = plan_depths (self, scene, draws, views);

  if (resize_maps (&self->depths, GL_DEPTH_COMPONENT32F, INLAY_GL_SHADOW_SIZE, count)) {
    glTexParameteri (GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri (GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri (GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  }
  if (!inlay_gl_check (error) ||
      (count > 0 && !inlay_gl_shader_ensure (&self->depth_shader, INLAY_GL_SHADER_DEPTH, error)))
    return FALSE;
  for (guint i = 0; i < count; i++)
    draw_depth_map (self, i, &views[i], draws);
  return TRUE;
}

static InlayGlTarget
get_tint_map (const InlayGlShadows *self, guint layer)
{
  return (InlayGlTarget){ self->tints.texture, TRUE, layer };
}

/* How many layers a sun has is known only once they are drawn, so this keeps those drawn so far. */
static gboolean
grow_tints (InlayGlShadows *self, GError **error)
{
  Maps old = self->tints;

  self->tints.texture = 0;
  resize_maps (&self->tints, GL_RGBA16, INLAY_GL_TINT_SIZE, MAX (2, 2 * old.capacity));
  for (guint i = 0; i < old.capacity; i++) {
    inlay_gl_peeler_bind_target (&self->peeler, (InlayGlTarget){ old.texture, TRUE, i });
    glCopyTexSubImage3D (GL_TEXTURE_2D_ARRAY, 0, 0, 0, (GLint) i, 0, 0, INLAY_GL_TINT_SIZE,
                         INLAY_GL_TINT_SIZE);
  }
  glDeleteTextures (1, &old.texture);
  return inlay_gl_check (error);
}

/* Peels what one sun sees into the maps from *@n_used on. */
static gboolean
draw_tint_stack (InlayGlShadows *self, const InlayGlView *view, InlayGlDraws draws, guint *n_used,
                 GError **error)
{
  static const float clear_and_far[4] = { 1, 1, 1, 1 };
  guint first = *n_used;

  inlay_gl_peeler_start (&self->peeler, view, draws);
  for (guint layer = 0; inlay_gl_peeler_next (&self->peeler); layer++) {
    guint map = first + MIN (layer, INLAY_GL_MAX_TINTS - 2 + layer % 2);

    if (map == *n_used) {
      if (*n_used == self->tints.capacity && !grow_tints (self, error))
        return FALSE;
      inlay_gl_peeler_bind_target (&self->peeler, get_tint_map (self, (*n_used)++));
      glClearBufferfv (GL_COLOR, 0, clear_and_far);
      self->statistics->n_shadow_maps_drawn++;
    }
    inlay_gl_peeler_tint (&self->peeler, get_tint_map (self, map));
  }
  return TRUE;
}

static gboolean
draw_tints (InlayGlShadows *self, const InlayScene *scene, InlayGlDraws draws, GError **error)
{
  guint n_used = 0;

  for (guint i = 0; i < INLAY_MAX_SUNS; i++)
    self->suns[i].tint = (Window){ .side = 1, .depth = 1 };
  if (draws.count == 0 || scene->n_suns == 0) {
    resize_maps (&self->tints, GL_RGBA16, INLAY_GL_TINT_SIZE, 0);
    return TRUE;
  }
  if (!inlay_gl_peeler_prepare (&self->peeler, INLAY_GL_TINT_SIZE, INLAY_GL_TINT_SIZE, TRUE, error))
    return FALSE;

  for (guint i = 0; i < scene->n_suns; i++) {
    InlayGlView view = inlay_gl_view_for_sun (scene->suns[i].direction, INLAY_GL_TINT_SIZE);
    InlayGlBox box = inlay_gl_draws_get_box (draws, &view);
    Window *window = &self->suns[i].tint;

    *window = frame (&view, &box, n_used);
    if (!draw_tint_stack (self, &view, draws, &n_used, error))
      return FALSE;
    window->n_layers = (float) n_used - window->first_layer;
  }
  return TRUE;
}

static gboolean
upload_suns (InlayGlShadows *self, const InlayScene *scene, GError **error)
{
  for (guint i = 0; i < scene->n_suns; i++) {
    InlayGlView view = inlay_gl_view_for_sun (scene->suns[i].direction, 1);

    memcpy (self->suns[i].direction, scene->suns[i].direction, sizeof (vec3));
    memcpy (self->suns[i].right, view.axes[0], sizeof (vec3));
    memcpy (self->suns[i].irradiance, scene->suns[i].irradiance, sizeof (vec3));
  }
  return inlay_gl_buffer_set (&self->buffer, GL_RGBA32F, self->suns,
                              sizeof self->suns / (4 * sizeof (float)), error);
}

gboolean
inlay_gl_shadows_update (InlayGlShadows *self, const InlayScene *scene, const InlayGlStage *stage,
                         GError **error)
{
  InlayGlDraws opaque = inlay_gl_stage_get_opaque_draws (stage);
  InlayGlDraws see_through = inlay_gl_stage_get_see_through_draws (stage);

  inlay_gl_stage_bind (stage);
  if ((take_cause (&self->depths, scene, opaque) && !draw_depths (self, scene, opaque, error)) ||
      (take_cause (&self->tints, scene, see_through) &&
       !draw_tints (self, scene, see_through, error)) ||
      !upload_suns (self, scene, error)) {
    forget (self);
    glDeleteTextures (1, &self->depths.texture);
    glDeleteTextures (1, &self->tints.texture);
    self->depths = self->tints = (Maps){ 0 };
    return FALSE;
  }
  return TRUE;
}

void
inlay_gl_shadows_bind (const InlayGlShadows *self)
{
  inlay_gl_buffer_bind (&self->buffer, INLAY_GL_UNIT_SUNS);
  inlay_gl_bind (INLAY_GL_UNIT_SHADOW_DEPTHS, GL_TEXTURE_2D_ARRAY, self->depths.texture);
  inlay_gl_bind (INLAY_GL_UNIT_SHADOW_TINTS, GL_TEXTURE_2D_ARRAY, self->tints.texture);
}
