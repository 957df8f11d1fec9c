/* Small renders of documents written inline. */
#pragma once

#include "tests/support/shading.h"

typedef enum {
  CPU_GLOBAL,
  CPU_DIRECT,
  GL_DIRECT,
  N_METHODS
} Method;

#define GREY(x) x, x, x

/* Looks down -Z at the built-in plane, which fills the picture. */
#define FRONT_CAMERA "'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'height': 2}"

InlayScene *test_scene (const InlayDocument *document);
InlayShot test_shot (InlayScene *scene, Method method, guint size, guint samples);
/* Compiled as `inlay render` would. GL draws with test_gl_renderer(). */
InlayPicture *test_render (const InlayDocument *document, Method method, guint size, guint samples);
InlayPicture *test_render_on_gl (const InlayDocument *document, InlayCompileFlags flags, guint size,
                                 guint samples);

const float *test_pixel (const InlayPicture *picture, guint x, guint y);

/* The mean colour of a square whose top left is (x, y). */
void test_assert_mean (const char *where, const InlayPicture *picture, guint x, guint y, guint side,
                       const double expected[3], double tolerance);

#define assert_mean(picture, x, y, side, tolerance, ...)                                           \
  test_assert_mean (G_STRLOC, picture, x, y, side, (const double[]){ __VA_ARGS__ }, tolerance)

/* The mean absolute difference of their channels. */
double test_difference (const InlayPicture *a, const InlayPicture *b);

/* One reflectance under one light. The text is JSON, with ' in place of ". */
typedef struct {
  const char *type;
  const char *inputs;
  /* The rest are optional: more nodes, the material's other slots, and more objects. */
  const char *nodes;
  const char *slots;
  const char *others;
  /* The keys of the object that wears it. Without them, it is the plane. */
  const char *object;
  /* The direction of a sun of π, in the dark. Without one, a uniform environment of 1. */
  const char *sun;
  /* In place of that environment. */
  const char *surroundings;
} Exhibit;

/* Seen by the front camera. */
InlayDocument *test_exhibit_document (const Exhibit *exhibit);
#define test_exhibit(kind, ...) test_exhibit_document (&(Exhibit){ kind, .inputs = __VA_ARGS__ })

/* The mean of the whole picture, by every method from @first on. */
void test_assert_shows (const char *where, const Exhibit *exhibit, Method first,
                        const double expected[3], double tolerance);

#define assert_shows(exhibit, first, tolerance, ...)                                               \
  test_assert_shows (G_STRLOC, exhibit, first, (const double[]){ __VA_ARGS__ }, tolerance)
