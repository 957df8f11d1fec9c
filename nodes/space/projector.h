/* What the spaces that project an image share: their frame, and the limits of what they cover. */
#pragma once

#include "nodes/node.h"
#include "nodes/space/plane.h"

#define INLAY_ORIGIN_INPUT(help)                                                                   \
  {                                                                                                \
    "origin", N_ ("Origin"), help, .type = INLAY_DATA_VECTOR, .usual = { -2, 2 },                  \
                                   .unit = INLAY_UNIT_METRES                                       \
  }
#define INLAY_NORMAL_INPUT(help)                                                                   \
  {                                                                                                \
    "normal", N_ ("Normal"), help, .type = INLAY_DATA_VECTOR, .initial = { 0, 0, 1 }, .usual = {   \
      -1,                                                                                          \
      1                                                                                            \
    }                                                                                              \
  }
#define INLAY_UP_INPUT(help)                                                                       \
  {                                                                                                \
    "up", N_ ("Up"), help, .type = INLAY_DATA_VECTOR, .initial = { 0, 1, 0 }, .usual = { -1, 1 }   \
  }
#define INLAY_SIZE_INPUT(help)                                                                     \
  {                                                                                                \
    "size", N_ ("Size"), help, .type = INLAY_DATA_VECTOR2, .initial = { 1, 1 }, .usual = { 0, 2 }, \
                               .unit = INLAY_UNIT_METRES                                           \
  }

/* A projector's last inputs, counted from the first of them. */
enum {
  INLAY_LIMIT_CLIP,
  INLAY_LIMIT_DEPTH,
  INLAY_LIMIT_DEPTH_FADE,
  INLAY_LIMIT_MAX_ANGLE,
  INLAY_LIMIT_ANGLE_FADE,
  INLAY_LIMIT_FIRST_SURFACE,
  /* A node may end before this one. */
  INLAY_LIMIT_SIDES,
};

extern const char *const inlay_projector_sides[];

/* clang-format off */
#define INLAY_CLIP_INPUT(clips)                                                                    \
  { "clip", N_ ("Clip"), N_ ("Limits a decal to the image’s rectangle."), N_ ("Limits"),           \
    INLAY_DATA_BOOLEAN, .initial = { clips } }

#define INLAY_LIMIT_INPUTS(clips, depth_help, max_angle)                                           \
  INLAY_CLIP_INPUT (clips),                                                                        \
  { "depth", N_ ("Depth"), depth_help, N_ ("Limits"), INLAY_DATA_FLOAT, INLAY_INPUT_SLOT,          \
    .initial = { 1 }, .limits = { 0, G_MAXFLOAT }, .usual = { 0, 2 }, .unit = INLAY_UNIT_METRES }, \
  { "depth_fade", N_ ("Depth fade"),                                                               \
    N_ ("A decal fades out over this last stretch of its depth. Empty: it ends sharply."),         \
    N_ ("Limits"), INLAY_DATA_FLOAT, INLAY_INPUT_SLOT, .initial = { 0.1 },                         \
    .limits = { 0, G_MAXFLOAT }, .usual = { 0, 1 }, .unit = INLAY_UNIT_METRES },                   \
  { "max_angle", N_ ("Largest angle"),                                                             \
    N_ ("A decal stops where the surface turns this far from the projector. Above 180 it never "   \
        "does."),                                                                                  \
    N_ ("Limits"), INLAY_DATA_FLOAT, .initial = { max_angle }, .limits = { 0, 360 },               \
    .usual = { 0, 180 }, .unit = INLAY_UNIT_DEGREES },                                             \
  { "angle_fade", N_ ("Angle fade"),                                                               \
    N_ ("A decal fades out over these last degrees. Empty: it ends sharply."), N_ ("Limits"),      \
    INLAY_DATA_FLOAT, INLAY_INPUT_SLOT, .initial = { 20 }, .limits = { 0, 360 },                   \
    .usual = { 0, 90 }, .unit = INLAY_UNIT_DEGREES },                                              \
  { "first_surface", N_ ("First surface only"),                                                    \
    N_ ("A decal lands on the first surface that it meets, whichever way its normals point, and "  \
        "on none behind that."),                                                                   \
    N_ ("Limits"), .type = INLAY_DATA_BOOLEAN }

#define INLAY_SIDES_INPUT                                                                          \
  { "sides", N_ ("Sides"),                                                                         \
    N_ ("Whether a decal lands on what faces the projector, on what faces away, or on both."),     \
    N_ ("Limits"), INLAY_DATA_CHOICE, .choices = inlay_projector_sides }
/* clang-format on */

/* The directions of right, up and the normal, as inlay_frame_facing() and inlay_frame_around()
 * have them. */
void inlay_axes_facing (InlayBuilder *b, InlayIr3 normal, InlayIr3 up, InlayIr3 axes[3]);
void inlay_axes_around (InlayBuilder *b, InlayIr3 axis, InlayIr3 normal, InlayIr3 axes[3]);

/* The shading point's offset from @origin. */
InlayIr3 inlay_offset_from (InlayBuilder *b, InlayIr3 origin);

/* The uv of @place, which is in metres from the centre of an image of @size. */
InlayPlanar inlay_uv_from_place (InlayBuilder *b, InlayPlanar place, InlayPlanar size);
/* Unsigned. */
InlayIr inlay_longer_side (InlayBuilder *b, InlayPlanar size);

/* Where the shading point lies against a projector. */
typedef struct {
  InlayPlanar uv;
  InlayPlanar size;
  /* How far it is in front of the image's own surface, and how far that may be either way. */
  InlayIr height;
  InlayIr depth;
  /* The way to the projector: of unit length, and as long as adds 1 to the height. */
  InlayIr3 towards;
  InlayIr3 rise;
  /* How much height its line has left in front and behind, before it ends at an eye or an axis; or
   * INLAY_IR_NONE. */
  InlayIr room[2];
} InlayProjection;

/* The `depth` among the inputs from @limits on, or @otherwise if that is empty. */
InlayIr inlay_projector_get_depth (InlayLowering *node, guint limits, InlayIr otherwise);

/* The space, covering what those inputs allow. @center, @axes and @reach describe a box that holds
 * all of that if it is clipped. */
InlayTerm inlay_project (InlayLowering *node, guint limits, const InlayProjection *projection,
                         InlayIr3 center, const InlayIr3 axes[3], InlayIr3 reach);

/* A space of that uv and size, with no bounds, which covers everything. */
InlayTerm inlay_sized_space (InlayBuilder *b, InlayPlanar uv, InlayPlanar size);
/* The boolean that an image of @size has an area. */
InlayIr inlay_size_has_area (InlayBuilder *b, InlayPlanar size);
