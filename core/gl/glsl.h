/* From a program to GLSL. The entry point is inlay_gl_describe_program(), whose function calls
 * what shaders/program.glsl defines. */
#pragma once

#include "core/compile/program.h"

G_BEGIN_DECLS

/* How many of the table's first rows the function reads from the uniform array `values`. */
guint inlay_gl_count_uniform_rows (const InlayProgram *program);

typedef struct {
  /* An expression for each of the program's inputs, and for each of its outputs. */
  const char *const *inputs;
  const char *const *outputs;
  /* An output from INLAY_N_SURFACE_OUTPUTS on is no statement, but ends what one node emitted.
   * These are the comments that head those stretches. */
  const char *const *headings;
  /* Appends the digits of a finite number. */
  void (*append_number) (GString *text, float number);
} InlayGlSpelling;

/* The statements of that function for people to read: with fewer temporaries, and no `values`. */
char *inlay_gl_spell_out_program (const InlayProgram *program, const InlayGlSpelling *spelling);

G_END_DECLS
