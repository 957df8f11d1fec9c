#pragma once

#include "core/format/interchange.h"
#include "tests/support/shading.h"

typedef struct {
  /* NULL if the file has an error. */
  InlayDocument *document;
  GPtrArray *findings;
} Imported;

/* Embedded images go in the case's "images" folder. Asserts that the result is valid. */
Imported import_file (const char *path, InlayInversion inversion);
/* Writes @text, with ' for ", as @name in the case's folder, and imports that. */
Imported import_text (const char *name, const char *text);
void imported_clear (Imported *self);

/* Asserts that a finding at @line has this @code, and @words in its message. */
void assert_found (const Imported *self, guint line, const char *code, const char *words);
const InlayValue *get_input (const Imported *self, const char *node, const char *input);
const char *get_scene_text (const Imported *self, const char *place);

InlayProbeResult probe (const InlayDocument *document, const char *material, float u, float v);

/* Squares of 4 texels: red and green above, blue and half-clear white below. */
void write_quarters (const char *name);

#define assert_near(actual, r, g, b)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_cmpfloat_with_epsilon ((actual)[0], r, 0.005);                                        \
    g_assert_cmpfloat_with_epsilon ((actual)[1], g, 0.005);                                        \
    g_assert_cmpfloat_with_epsilon ((actual)[2], b, 0.005);                                        \
  }                                                                                                \
  G_STMT_END

void add_collada_tests (void);
void add_gltf_tests (void);
void add_obj_tests (void);
void add_pack_tests (void);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Imported, imported_clear)
