/* Random stacks of rectangles with random passes and state, and what the rules make of them. */
#pragma once

#include "tests/support/shading.h"

#define STACK_SIZE 6
#define N_SHEETS 6
#define MAX_PASSES 3

#define THREE(a) (a)[0], (a)[1], (a)[2]

/* Numbers are in hundredths, so that they are written alike in any locale. */
typedef struct {
  const char *blend, *source, *equation, *destination;
  int constant[4];
  gboolean depth_test, depth_write, stencil_test, double_sided;
  const char *depth_function, *stencil_function, *operations[3], *transparency, *cull;
  int reference, mask, write_mask, threshold, units;
  gboolean writes[4];
} State;

typedef struct {
  int color[3], alpha[3], filter[3];
  gboolean keeps_state;
  State state;
} Pass;

/* A rectangle of whole pixels that faces the camera, or away from it. */
typedef struct {
  int left, top, right, bottom, z;
  gboolean turned, mirrored;
  Pass passes[MAX_PASSES];
  int n_passes;
} Sheet;

typedef struct {
  Sheet sheets[N_SHEETS];
  int background[4];
} Stack;

Stack stack_make (guint32 seed);
/* Its camera makes a picture of STACK_SIZE pixels each way. */
InlayDocument *stack_write (const Stack *stack);

/* Works a pixel out from the rules, with none of the library's code. */
void stack_predict (const Stack *stack, int x, int y, double color[4]);
