/* What the GL tests share: one renderer, scenes from text, and checks on pixels. Text is JSON with
 * ' for ". */
#pragma once

#include "core/gl/gl-renderer.h"

/* Sees from -1 to 1 in x and y, so the built-in plane fills the picture. */
#define FRONT_CAMERA "'camera': {'position': [0, 0, 10], 'target': [0, 0, 0], 'height': 2}"
#define DARK_SKY "'environment': {'color': [0, 0, 0]}"
/* A white matte that faces it shows 1. */
#define UNIT_SUN(direction) "{'type': 'sun', 'direction': " direction ", 'intensity': 3.14159265}"

/* Nodes that make a material called @name. */
#define MATERIAL(name, type, inputs, slots)                                                        \
  "'" name "_is': {'type': '" type "', 'inputs': {" inputs "}}, '" name                            \
  "': {'type': 'material', 'inputs': {" slots "'reflectance': {'from': '" name "_is'}}}"
#define GLOW(name, color) MATERIAL (name, "constant", "'color': " color, "")
#define WHITE_MATTE MATERIAL ("white", "matte", "", "")
#define FILM(name, color, alpha, filter)                                                           \
  "'" name "_lets': {'type': 'transparency', 'inputs': {'alpha': " alpha ", 'filter': " filter     \
  "}}, " MATERIAL (name, "constant", "'color': " color,                                            \
                   "'transparency': {'from': '" name "_lets'}, ")

/* In place of g_test_init() and g_test_run(). Having no GL context is a failure. */
void fixture_init (int *argc, char ***argv);
int fixture_run (void);

InlayGlRenderer *fixture_renderer (void);

/* @nodes and the formatted text are the members of the document's "nodes" and "scene". */
InlayScene *fixture_scene (const char *nodes, const char *format, ...) G_GNUC_PRINTF (2, 3);

InlayShot fixture_shot (const InlayScene *scene, guint size, guint samples);
InlayPicture *fixture_draw_shot (InlayGlRenderer *renderer, InlayScene *scene,
                                 const InlayShot *shot);
InlayPicture *fixture_draw (InlayScene *scene, guint size, guint samples);

const float *fixture_pixel (const InlayPicture *picture, guint x, guint y);
/* Where FRONT_CAMERA sees the middle of a column; a row's is the negative. */
double fixture_place (const InlayPicture *picture, guint column);

void fixture_assert_pixel (const char *where, const InlayPicture *picture, guint x, guint y,
                           const double rgba[4], double tolerance);

#define assert_pixel_within(tolerance, picture, x, y, ...)                                         \
  fixture_assert_pixel (G_STRLOC, picture, x, y, (const double[4]){ __VA_ARGS__ }, tolerance)
#define assert_pixel(...) assert_pixel_within (1e-5, __VA_ARGS__)
