/* A space on a mesh, read back on both back ends. */
#pragma once

#include <math.h>

#include "core/assets/surface/vec.h"
#include "tests/core/render/shots.h"

#define DEGREES(angle) ((angle) * (G_PI / 180))

/* A document whose node "space" is of @type, with the JSON members @inputs. Its material glows with
 * (u, v, 1) times the space's coverage. @objects are the scene's. */
InlayDocument *space_document (const char *type, const char *inputs, const char *objects);

/* What should be found on the surface nearest to a point of the world. */
typedef struct {
  double at[3];
  double coverage;
  /* Not looked at if they are both zero. */
  double u;
  double v;
} Expected;

/* The editable program on the CPU and on GL, and the final and unrolled ones on the CPU. */
void check_document (const InlayDocument *document, const Expected *expected, guint count,
                     double tolerance);

#define CHECK_SPACE(type, inputs, objects, tolerance, ...)                                         \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const Expected expected_[] = { __VA_ARGS__ };                                                  \
    g_autoptr (InlayDocument) document_ = space_document (type, inputs, objects);                  \
                                                                                                   \
    g_test_message ("%s", G_STRLOC);                                                               \
    check_document (document_, expected_, G_N_ELEMENTS (expected_), tolerance);                    \
  }                                                                                                \
  G_STMT_END

/* Saves "tube.obj": an open cone about Y in millimetres, of single triangles from end to end, with
 * no uv. Its normals point inwards if @inwards. */
void write_tube (double low_radius, double high_radius, double height, guint n_sides,
                 gboolean inwards);
#define TUBE "{'mesh': 'tube.obj', 'unit': 'mm'}"

void add_projection_tests (void);
void add_sticker_tests (void);
void add_handle_tests (void);
