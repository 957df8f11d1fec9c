/* The GL back end. A renderer has its own EGL context, needs no display, and belongs to the thread
 * that made it. It keeps shaders, meshes and images from one scene to the next. */
#pragma once

#include "core/assets/image/picture.h"
#include "core/scene/probe-point.h"
#include "core/scene/shot.h"

G_BEGIN_DECLS

#define INLAY_GL_ERROR (inlay_gl_error_quark ())
GQuark inlay_gl_error_quark (void);

typedef enum {
  INLAY_GL_ERROR_UNAVAILABLE,
  /* A picture, mesh or material is past the driver's limits. */
  INLAY_GL_ERROR_TOO_LARGE,
  INLAY_GL_ERROR_DRIVER,
} InlayGlError;

typedef struct InlayGlRenderer InlayGlRenderer;

/* The work that a renderer's caches have not been able to save it. */
typedef struct {
  guint n_image_uploads;
  guint n_mesh_uploads;
  guint n_table_uploads;
  guint n_shadow_maps_drawn;
  /* Of the latest scene or probe: the images that lost their finest levels, to fit the driver. */
  guint n_downscaled_images;
} InlayGlStatistics;

/* Lamps take turns, so a shot with fewer samples than this would leave some out. */
guint inlay_gl_count_lamp_turns (const InlayScene *scene);
gboolean inlay_gl_lights_have_size (const InlayScene *scene);
/* Whether the lights differ from one sample to the next: if any has a size, if lamps take turns, or
 * if a matte surface catches the environment's shadow. */
gboolean inlay_gl_lights_vary (const InlayScene *scene);

InlayGlRenderer *inlay_gl_renderer_new (GError **error);
void inlay_gl_renderer_free (InlayGlRenderer *self);

/* Starts a picture with no samples in it, compiling any program whose structure is new. After a
 * failure there is no picture until the next call. */
gboolean inlay_gl_renderer_begin (InlayGlRenderer *self, InlayScene *scene, const InlayShot *shot,
                                  GError **error);
/* Draws the next of the shot's samples. The first lies at the pixel's centre. */
void inlay_gl_renderer_add_sample (InlayGlRenderer *self);
/* Whether a pixel of those samples had more layers than INLAY_MAX_SEE_THROUGH, and so is wrong. */
gboolean inlay_gl_renderer_reached_layer_limit (const InlayGlRenderer *self);
/* The mean of the samples so far. Fails if the driver cut a material short. */
InlayPicture *inlay_gl_renderer_read (InlayGlRenderer *self, GError **error);

/* Leaves a picture in progress alone. */
gboolean inlay_gl_renderer_probe (InlayGlRenderer *self, InlayProgram *program,
                                  const InlayProbePoint *points, guint n_points,
                                  InlayProbeOutputs *outputs, GError **error);

/* How many shaders it has compiled for materials. */
guint inlay_gl_renderer_get_n_compiles (const InlayGlRenderer *self);
InlayGlStatistics inlay_gl_renderer_get_statistics (const InlayGlRenderer *self);

/* The GLSL function that is generated for @program. */
char *inlay_gl_describe_program (const InlayProgram *program);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayGlRenderer, inlay_gl_renderer_free)

G_END_DECLS
