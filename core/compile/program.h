/* A compiled material: all that a back end knows of a shade tree. Immutable, so any thread may hold
 * a reference. */
#pragma once

#include "core/assets/image/texture.h"
#include "core/compile/ops.h"

G_BEGIN_DECLS

/* A value: the index of the instruction that defines it. */
typedef guint32 InlayIr;

#define INLAY_MAX_OPERANDS 9

typedef struct {
  InlayOp op;
  InlayIrType type;
  union {
    /* Of a CONSTANT; a boolean is 0 or 1. */
    float number;
    /* Of an input, output, part or variable. For a quad, the bits of its parts that are used. */
    guint32 index;
  };
  InlayIr operands[INLAY_MAX_OPERANDS];
} InlayInstruction;

/* What a program reads of the shading point, in object space. Up to the survey, these are the
 * floats of ShadingPoint in core/kernels/point.h, in order. */
typedef enum {
  INLAY_POINT_POSITION = 0,
  INLAY_POINT_NORMAL = 3,
  /* With the normal, an orthonormal frame. Derivatives are taken along these two. */
  INLAY_POINT_TANGENT = 6,
  INLAY_POINT_BITANGENT = 9,
  INLAY_POINT_UV = 12,
  /* The derivatives of u and v along the tangent, then along the bitangent. */
  INLAY_POINT_UV_SLOPES = 14,
  /* Likewise of the normal. */
  INLAY_POINT_NORMAL_SLOPES = 18,
  /* The two axes of the area that the sample stands for, each as (tangent, bitangent). */
  INLAY_POINT_FOOTPRINT = 24,
  /* The unit vector to the viewer, or back along any other ray. For a probe it is the normal. */
  INLAY_POINT_VIEW = 28,
  /* The mesh's survey_reach, and then an InlaySurvey. All are zero where there is none. */
  INLAY_POINT_SURVEY_REACH = 31,
  INLAY_POINT_OCCLUSION = 32,
  INLAY_POINT_CURVATURE = 40,
  /* The triangle's index in the mesh as it was before it was divided. */
  INLAY_POINT_TRIANGLE = 48,
  /* 1 where the triangle is seen from the side that the normal points away from; else 0. */
  INLAY_POINT_BEHIND = 49,
  /* In whole rows of four. */
  INLAY_N_POINT_INPUTS = 52,
} InlayPointInput;

/* What a program yields, besides its stack of leaves. Each is three floats, but for the height. */
typedef enum {
  INLAY_SURFACE_OPACITY = 0,
  INLAY_SURFACE_THROUGH = 3,
  /* Light that is seen but lights nothing else. inlay_compile_output() leaves its value here. */
  INLAY_SURFACE_GLOW = 6,
  INLAY_SURFACE_EMISSION = 9,
  /* The albedo of all the matte reflectances, which blend exactly and so need no leaves. */
  INLAY_SURFACE_DIFFUSE = 12,
  /* In object space, on the side of the mesh's normal, and not normalised. */
  INLAY_SURFACE_NORMAL = 15,
  INLAY_SURFACE_HEIGHT = 18,
  /* How far the geometry itself moves, in object space. */
  INLAY_SURFACE_SHIFT = 19,
  INLAY_N_SURFACE_OUTPUTS = 22,
} InlaySurfaceOutput;

typedef struct {
  /* It sets every output once, outside any block. Programs of the same structure have the same
   * bytes here, whatever their values and images, so this is the key to a cache of shaders. */
  InlayInstruction *instructions;
  guint n_instructions;
  guint n_variables;

  /* Rows of four floats: the values, the decal layers and their spatial index. Rows that are read
   * at a constant address come first. */
  float (*table)[4];
  guint n_rows;

  /* An image operation's first operand indexes these. */
  InlayTexture **textures;
  guint n_textures;

  /* Whether `through` is zero everywhere, and no leaf is glass. */
  gboolean opaque;
  /* Whether the shift may be other than zero. */
  gboolean moves;
  gboolean has_leaves;
  /* Whether it is right only on the mesh that it was compiled for; see inlay_compile_on_mesh(). */
  gboolean follows_mesh;
  /* The INLAY_LEAF_PART() of each part that some leaf has. */
  guint leaf_parts;
} InlayProgram;

InlayProgram *inlay_program_ref (InlayProgram *self);
void inlay_program_unref (InlayProgram *self);

/* Returns a program for shadow rays: the same opacity, through and glass, and no work for anything
 * else. */
InlayProgram *inlay_program_keep_transparency (const InlayProgram *self);
/* Likewise for the shift. */
InlayProgram *inlay_program_keep_shift (const InlayProgram *self);

/* Likewise for any @outputs, a set of INLAY_OUTPUT_BITS(). The rest are zero. */
InlayProgram *inlay_program_keep_outputs (const InlayProgram *self, guint32 outputs);
#define INLAY_OUTPUT_BITS(first, count) (((1u << (count)) - 1) << (first))

/* Whether it reads any of @count inputs from @first on. */
gboolean inlay_program_reads (const InlayProgram *self, InlayPointInput first, guint count);

/* Appends bytes that are equal only for programs that yield the same. They hold the addresses of
 * its images, and so mean nothing once it is freed. */
void inlay_program_fingerprint (const InlayProgram *self, GByteArray *bytes);

/* The text form that `inlay ir` prints. */
char *inlay_program_to_string (const InlayProgram *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayProgram, inlay_program_unref)

G_END_DECLS
