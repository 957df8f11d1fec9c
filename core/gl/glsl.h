/* From a program to GLSL. The entry point is inlay_gl_describe_program(), whose function calls
 * what shaders/program.glsl defines. */
#pragma once

#include "core/compile/program.h"

G_BEGIN_DECLS

/* How many of the table's first rows the function reads from the uniform array `values`. */
guint inlay_gl_count_uniform_rows (const InlayProgram *program);

G_END_DECLS
