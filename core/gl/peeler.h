/* Finds the surfaces that each pixel of a view sees, nearest first, and shades them a layer at a
 * time.
 *
 * The rasteriser only records which triangle a pixel hits. Materials run afterwards, once for each
 * pixel, so hidden surfaces and tiny triangles cost them nothing. */
#pragma once

#include "core/gl/stage.h"

G_BEGIN_DECLS

/* Where colours go: a 2D texture, or a layer of an array. */
typedef struct {
  GLuint texture;
  gboolean is_array;
  guint layer;
} InlayGlTarget;

/* Zeroed, it is ready to be prepared. Its GL objects go with the context. */
typedef struct {
  guint width;
  guint height;
  gboolean see_through;
  GLuint first_hit_shader;
  GLuint next_hit_shader;
  GLuint count_shader;
  /* Whoever has layers adopted makes this. */
  GLuint mark_shader;
  GLuint framebuffer;
  GLuint query;
  GLuint depth_stencil;
  /* The draw, triangle and depth at each pixel. Layers take these in turn. */
  GLuint hits[2];
  /* The product of `through` over the layers before the current one, and up to it. */
  GLuint arriving;
  GLuint leaving;

  const InlayGlView *view;
  InlayGlDraws draws;
  /* For an adopted layer, where each draw may be; else NULL. */
  const InlayGlRectangle *pixels;
  guint n_found;
  /* Whether the last layer was the limit, with more behind it. */
  gboolean left_layers_out;
  /* Outside this, the current layer has nothing. */
  InlayGlRectangle region;
} InlayGlPeeler;

/* Without @see_through there is only ever one layer. */
gboolean inlay_gl_peeler_prepare (InlayGlPeeler *self, guint width, guint height,
                                  gboolean see_through, GError **error);

/* @view has the prepared size. It and @draws, of which the opaque ones come first, must last while
 * layers are taken. */
void inlay_gl_peeler_start (InlayGlPeeler *self, const InlayGlView *view, InlayGlDraws draws);

/* Moves to the next layer. Returns FALSE when there is none to shade. */
gboolean inlay_gl_peeler_next (InlayGlPeeler *self);

/* Takes as the one layer what another has written to hits[0] within @region, as shaders/hit.frag
 * would. Returns FALSE if that is nothing. */
gboolean inlay_gl_peeler_adopt (InlayGlPeeler *self, const InlayGlView *view, InlayGlDraws draws,
                                const InlayGlRectangle *pixels, InlayGlRectangle region);

/* Is called with @shader current, to set the uniforms that the peeler does not know. */
typedef void (*InlayGlUniformsFunc) (GLuint shader, gpointer user_data);

/* Adds the layer's light to @target. Pixels with very many leaves take several rounds: llvmpipe
 * cuts a shader's loops short after 65,535 turns in all, and a GPU resets if one runs too long. */
void inlay_gl_peeler_light (InlayGlPeeler *self, InlayGlTarget target, InlayGlUniformsFunc uniforms,
                            gpointer user_data);
/* Writes what passes the layer, and its depth, to @target where the layer has a surface. */
void inlay_gl_peeler_tint (InlayGlPeeler *self, InlayGlTarget target);
/* After the last layer, adds what the current @shader yields wherever no surface is left. */
void inlay_gl_peeler_finish (InlayGlPeeler *self, InlayGlTarget target, GLuint shader);

/* Binds a framebuffer with @target alone, to clear or to read. */
void inlay_gl_peeler_bind_target (InlayGlPeeler *self, InlayGlTarget target);
/* Likewise with more. @second and @depth_stencil may be 0. */
void inlay_gl_peeler_bind_targets (InlayGlPeeler *self, InlayGlTarget first, GLuint second,
                                   GLuint depth_stencil);

G_END_DECLS
