#include "core/gl/shadows.h"

#include "core/gl/cause.h"
#include "core/gl/peeler.h"

#define SMALL_MAP_SIZE (INLAY_GL_SHADOW_SIZE / 2)

/* What a map covers, in rows of four floats. With no layers, nothing casts a shadow in it. */
typedef struct {
  vec3 right;
  float side;
  vec3 forward;
  float depth;
  /* In view space; a lamp's x and y are at a distance of one. */
  vec3 corner;
  /* In texels. */
  float size;
  /* In the array of maps. */
  float first_layer;
  float n_layers;
  float offset[2];
} Window;

/* The rows of a light. */
typedef struct {
  InlayGlLight light;
  Window close;
  Window whole[INLAY_GL_N_FACES];
  Window tint[INLAY_GL_N_FACES];
} Rows;

static const Window no_window = { .right = { 1, 0, 0 },
                                  .side = 1,
                                  .forward = { 0, 0, 1 },
                                  .depth = 1,
                                  .corner = { 0, 0, 1 },
                                  .size = 1 };

/* A depth map that is to be drawn. */
typedef struct {
  InlayGlView view;
  Window window;
  /* Of InlayGlDraw. */
  GArray *casters;
} Plan;

/* An array of maps, which grows as needed. */
typedef struct {
  GLuint texture;
  guint capacity;
  InlayGlCause *cause;
} Maps;

struct InlayGlShadows {
  InlayGlStatistics *statistics;
  Rows rows[INLAY_GL_MAX_LIGHTS];
  guint n_lights;
  /* The last of those that are the sky's poses, which only matte surfaces heed. */
  guint n_of_sky;
  InlaySun *sky_poses;
  /* Each depth map is repeated this many layers on, with the matte surfaces alone; or 0. */
  guint matte_layers;
  InlayGlBuffer buffer;
  Maps depths;
  Maps tints;
  GLuint depth_shader;
  GLuint framebuffer;
  InlayGlPeeler peeler;
};

/* Whether @maps were drawn from anything but @draws and the lights, which they now await. */
static gboolean
take_cause (Maps *maps, const InlayGlShadows *self, InlayGlDraws draws)
{
  g_autoptr (InlayGlCause) old = maps->cause;

  maps->cause = inlay_gl_cause_new (draws);
  for (guint i = 0; i < self->n_lights; i++)
    inlay_gl_cause_add_light (maps->cause, self->rows[i].light);
  return old == NULL || !inlay_gl_cause_equal (old, maps->cause);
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
  g_clear_pointer (&self->depths.cause, inlay_gl_cause_free);
  g_clear_pointer (&self->tints.cause, inlay_gl_cause_free);
}

void
inlay_gl_shadows_free (InlayGlShadows *self)
{
  forget (self);
  g_free (self->sky_poses);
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

static Window
describe_view (const InlayGlView *view)
{
  Window window = { .side = 2 * view->reach[0],
                    .depth = view->far - view->near,
                    .corner = { -view->reach[0], -view->reach[1], view->near },
                    .size = (float) view->width };

  memcpy (window.right, view->axes[0], sizeof (vec3));
  memcpy (window.forward, view->axes[2], sizeof (vec3));
  for (guint axis = 0; axis < 2 && !view->perspective; axis++)
    for (guint i = 0; i < 3; i++)
      window.corner[axis] += view->origin[i] * view->axes[axis][i];
  return window;
}

static gboolean
may_see (const InlayGlView *view, const InlayGlDraw *draw)
{
  const InlayBox box = inlay_gl_draw_get_box (draw, view);
  InlayGlRectangle pixels = { 0, 0, (int) view->width, (int) view->height };

  return inlay_gl_view_narrow (view, &box, &pixels);
}

static gboolean
may_see_any (const InlayGlView *view, InlayGlDraws draws)
{
  for (guint i = 0; i < draws.count; i++)
    if (may_see (view, &draws.items[i]))
      return TRUE;
  return FALSE;
}

static InlayGlDraws
as_draws (const GArray *items)
{
  return (InlayGlDraws){ (gconstpointer) items->data, items->len };
}

static void
plan_clear (gpointer plan)
{
  g_array_unref (((Plan *) plan)->casters);
}

/* Gives the view the next of the layers' quarters, or the next four. Suns come first, so theirs are
 * whole layers. */
static Window
plan_map (GArray *plans, const InlayGlView *view, GArray *casters, guint *n_quarters)
{
  const guint layer = *n_quarters / 4;
  Plan plan = { *view, describe_view (view), NULL };

  if (!may_see_any (view, as_draws (casters)))
    return no_window;
  plan.casters = g_array_ref (casters);
  plan.window.first_layer = (float) layer;
  plan.window.n_layers = 1;
  plan.window.offset[0] = *n_quarters & 1 ? plan.window.size : 0;
  plan.window.offset[1] = *n_quarters & 2 ? plan.window.size : 0;
  *n_quarters += view->width == SMALL_MAP_SIZE ? 1 : 4;
  g_array_append_val (plans, plan);
  return plan.window;
}

/* What the close map holds stays out of the others, whose coarser shadow of it would reach past the
 * close one's edge. */
static void
plan_depths (Rows *rows, guint size, GArray *all, GArray *plans, guint *n_quarters)
{
  g_autoptr (GArray) large = g_array_new (FALSE, FALSE, sizeof (InlayGlDraw));
  InlayGlView views[INLAY_GL_N_FACES], close;
  const guint count =
      all->len > 0 ? inlay_gl_light_get_views (&rows->light, as_draws (all), size, views) : 0;
  const gboolean has_close = count > 0 && inlay_gl_light_get_close_view (
                                              &rows->light, as_draws (all), size, &close, large);

  rows->whole[0] = no_window;
  for (guint face = 0; face < INLAY_GL_N_FACES; face++)
    rows->whole[face] = face < count
                            ? plan_map (plans, &views[face], has_close ? large : all, n_quarters)
                            : rows->whole[0];
  rows->close = has_close ? plan_map (plans, &close, all, n_quarters) : no_window;
}

static void
draw_depth_map (InlayGlShadows *self, const Plan *plan, guint layers_on, InlayGlDraws draws)
{
  const Window *window = &plan->window;

  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  glFramebufferTextureLayer (GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, self->depths.texture, 0,
                             (GLint) window->first_layer + (GLint) layers_on);
  glDrawBuffer (GL_NONE);
  glReadBuffer (GL_NONE);
  glViewport ((GLint) window->offset[0], (GLint) window->offset[1], (GLsizei) window->size,
              (GLsizei) window->size);
  if (window->offset[0] == 0 && window->offset[1] == 0)
    glClear (GL_DEPTH_BUFFER_BIT);

  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LEQUAL);
  glUseProgram (self->depth_shader);
  inlay_gl_view_apply (&plan->view, self->depth_shader);
  for (guint i = 0; i < draws.count; i++)
    if (may_see (&plan->view, &draws.items[i]))
      inlay_gl_draw_rasterize (&draws.items[i], &plan->view, self->depth_shader);
  glDisable (GL_DEPTH_TEST);
  self->statistics->n_shadow_maps_drawn++;
}

static gboolean
is_flat (const InlayGlDraw *draw)
{
  const InlayBox *box = &draw->mesh->part_boxes[draw->part];

  return box->low[0] == box->high[0] || box->low[1] == box->high[1] || box->low[2] == box->high[2];
}

/* The matte surfaces, if they can shadow each other. */
static GArray *
find_mattes (InlayGlDraws draws)
{
  GArray *mattes = g_array_new (FALSE, FALSE, sizeof (InlayGlDraw));

  for (guint i = 0; i < draws.count; i++)
    if (draws.items[i].lit->kind == INLAY_GL_SHADER_MATTE)
      g_array_append_val (mattes, draws.items[i]);
  if (mattes->len == 1 && is_flat (&g_array_index (mattes, InlayGlDraw, 0)))
    g_array_set_size (mattes, 0);
  return mattes;
}

static gboolean
draw_depths (InlayGlShadows *self, InlayGlDraws draws, GError **error)
{
  g_autoptr (GArray) plans = g_array_new (FALSE, FALSE, sizeof (Plan));
  g_autoptr (GArray) mattes = find_mattes (draws);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (InlayGlDraw));
  guint n_quarters = 0;

  g_array_set_clear_func (plans, plan_clear);
  g_array_append_vals (all, draws.items, draws.count);
  for (guint i = 0; i < self->n_lights; i++) {
    const gboolean is_sun = self->rows[i].light.is_lamp == 0 && i + self->n_of_sky < self->n_lights;

    plan_depths (&self->rows[i], is_sun ? INLAY_GL_SHADOW_SIZE : SMALL_MAP_SIZE, all, plans,
                 &n_quarters);
  }

  const guint n_layers = (n_quarters + 3) / 4;

  self->matte_layers = mattes->len > 0 ? n_layers : 0;
  if (resize_maps (&self->depths, GL_DEPTH_COMPONENT32F, INLAY_GL_SHADOW_SIZE,
                   n_layers + self->matte_layers)) {
    glTexParameteri (GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri (GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri (GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  }
  if (!inlay_gl_check (error) ||
      (plans->len > 0 &&
       !inlay_gl_shader_ensure (&self->depth_shader, INLAY_GL_SHADER_DEPTH, error)))
    return FALSE;
  for (guint i = 0; i < plans->len; i++)
    draw_depth_map (self, &g_array_index (plans, Plan, i), 0,
                    as_draws (g_array_index (plans, Plan, i).casters));
  for (guint i = 0; mattes->len > 0 && i < plans->len; i++)
    draw_depth_map (self, &g_array_index (plans, Plan, i), n_layers, as_draws (mattes));
  return TRUE;
}

static InlayGlTarget
get_tint_map (const InlayGlShadows *self, guint layer)
{
  return (InlayGlTarget){ self->tints.texture, TRUE, layer };
}

/* How many layers a view has is known only once they are drawn, so this keeps those drawn so far.
 */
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

/* Peels what one view sees into the maps from *@n_used on. */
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
draw_tints_of_light (InlayGlShadows *self, Rows *rows, InlayGlDraws draws, guint *n_used,
                     GError **error)
{
  InlayGlView views[INLAY_GL_N_FACES];
  const guint count = inlay_gl_light_get_views (&rows->light, draws, INLAY_GL_TINT_SIZE, views);

  for (guint face = 0; face < INLAY_GL_N_FACES; face++) {
    Window *window = &rows->tint[face];

    if (face >= count) {
      *window = rows->tint[0];
    } else if (may_see_any (&views[face], draws)) {
      *window = describe_view (&views[face]);
      window->first_layer = (float) *n_used;
      if (!draw_tint_stack (self, &views[face], draws, n_used, error))
        return FALSE;
      window->n_layers = (float) *n_used - window->first_layer;
    }
  }
  return TRUE;
}

static gboolean
draw_tints (InlayGlShadows *self, InlayGlDraws draws, GError **error)
{
  guint n_used = 0;

  for (guint i = 0; i < self->n_lights; i++)
    for (guint face = 0; face < INLAY_GL_N_FACES; face++)
      self->rows[i].tint[face] = no_window;
  if (draws.count == 0 || self->n_lights == 0) {
    resize_maps (&self->tints, GL_RGBA16, INLAY_GL_TINT_SIZE, 0);
    return TRUE;
  }
  if (!inlay_gl_peeler_prepare (&self->peeler, INLAY_GL_TINT_SIZE, INLAY_GL_TINT_SIZE, TRUE, error))
    return FALSE;

  for (guint i = 0; i < self->n_lights; i++)
    if (!draw_tints_of_light (self, &self->rows[i], draws, &n_used, error))
      return FALSE;
  return TRUE;
}

static void
pose_lights (InlayGlShadows *self, const InlayScene *scene, guint sample, guint n_planned)
{
  InlayGlLight lights[INLAY_GL_MAX_LIGHTS];

  self->n_lights = inlay_gl_lights_pose (scene, sample, n_planned, lights);
  for (guint i = 0; i < self->n_lights; i++)
    self->rows[i].light = lights[i];
  if (sample == 0) {
    g_free (self->sky_poses);
    self->sky_poses = inlay_pose_sky (scene);
  }
  self->n_of_sky = self->sky_poses != NULL ? INLAY_SKY_POSES_AT_ONCE : 0;
  for (guint i = 0; i < self->n_of_sky; i++)
    self->rows[self->n_lights++].light =
        inlay_gl_light_for_sky_pose (&inlay_sky_poses_of_sample (self->sky_poses, sample)[i]);
}

/* The first row has the number of suns and lamps, `matte_layers`, and the number of the sky's
 * poses. */
static gboolean
upload_lights (InlayGlShadows *self, GError **error)
{
  struct {
    float count[4];
    Rows rows[INLAY_GL_MAX_LIGHTS];
  } all = { .count = { (float) (self->n_lights - self->n_of_sky), (float) self->matte_layers,
                       (float) self->n_of_sky } };

  memcpy (all.rows, self->rows, sizeof all.rows);
  return inlay_gl_buffer_set (&self->buffer, GL_RGBA32F, &all, sizeof all / sizeof all.count,
                              error);
}

gboolean
inlay_gl_shadows_update (InlayGlShadows *self, const InlayScene *scene, const InlayGlStage *stage,
                         guint sample, guint n_planned, GError **error)
{
  InlayGlDraws opaque = inlay_gl_stage_get_opaque_draws (stage);
  InlayGlDraws see_through = inlay_gl_stage_get_see_through_draws (stage);

  inlay_gl_stage_bind (stage);
  pose_lights (self, scene, sample, n_planned);
  if ((take_cause (&self->depths, self, opaque) && !draw_depths (self, opaque, error)) ||
      (take_cause (&self->tints, self, see_through) && !draw_tints (self, see_through, error)) ||
      !upload_lights (self, error)) {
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
  inlay_gl_buffer_bind (&self->buffer, INLAY_GL_UNIT_LIGHTS);
  inlay_gl_bind (INLAY_GL_UNIT_SHADOW_DEPTHS, GL_TEXTURE_2D_ARRAY, self->depths.texture);
  inlay_gl_bind (INLAY_GL_UNIT_SHADOW_TINTS, GL_TEXTURE_2D_ARRAY, self->tints.texture);
}
