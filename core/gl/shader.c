#include "core/gl/shader.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/gl/gl-renderer.h"
#include "core/gl/gl-resources.h"
#include "core/gl/painter.h"
#include "core/gl/shadows.h"
#include "core/gl/texel-store.h"

#define INCLUDE "#include \""
#define PRAGMA "#pragma once"
/* In bytes; enough for most. */
#define USUAL_SIZE 120000

typedef struct {
  const char *vertex;
  const char *fragment;
  const char *defines;
} Recipe;

static const Recipe recipes[] = {
  [INLAY_GL_SHADER_DEPTH] = { "mesh.vert", "empty.frag", "" },
  [INLAY_GL_SHADER_FIRST_HIT] = { "mesh.vert", "hit.frag", "" },
  [INLAY_GL_SHADER_NEXT_HIT] = { "mesh.vert", "hit.frag", "#define PEEL\n" },
  [INLAY_GL_SHADER_FACE_FRAGMENT] = { "mesh.vert", "fragment.frag", "" },
  [INLAY_GL_SHADER_STROKE_FRAGMENT] = { "stroke.vert", "fragment.frag", "#define STROKES\n" },
  [INLAY_GL_SHADER_MARK] = { "cover.vert", "mark.frag", "" },
  [INLAY_GL_SHADER_COMPOSE] = { "cover.vert", "compose.frag", "" },
  [INLAY_GL_SHADER_COUNT] = { "cover.vert", "empty.frag", "" },
  [INLAY_GL_SHADER_BACKGROUND] = { "cover.vert", "background.frag", "" },
  [INLAY_GL_SHADER_ENVIRONMENT] = { "cover.vert", "background.frag", "#define ENVIRONMENT\n" },
  [INLAY_GL_SHADER_BACKPLATE] = { "cover.vert", "background.frag", "#define BACKPLATE\n" },
  [INLAY_GL_SHADER_LIT] = { "cover.vert", "lit.frag", "" },
  [INLAY_GL_SHADER_MATTE] = { "cover.vert", "matte.frag", "" },
  [INLAY_GL_SHADER_TINT] = { "cover.vert", "tint.frag", "" },
  [INLAY_GL_SHADER_MOVED_TINT] = { "cover.vert", "tint.frag", "#define MOVES\n" },
  [INLAY_GL_SHADER_PROBE] = { "cover.vert", "probe.frag", "" },
};

static const char *const sampler_names[INLAY_GL_N_UNITS] = {
  [INLAY_GL_UNIT_TABLE] = "table",
  [INLAY_GL_UNIT_DIRECTORY] = "store_directory",
  [INLAY_GL_UNIT_TEXELS] = "store_texels",
  [INLAY_GL_UNIT_VERTICES] = "mesh_vertices",
  [INLAY_GL_UNIT_INDICES] = "mesh_indices",
  [INLAY_GL_UNIT_REST] = "mesh_rest",
  [INLAY_GL_UNIT_SURVEYS] = "mesh_surveys",
  [INLAY_GL_UNIT_HITS] = "layer_hits",
  [INLAY_GL_UNIT_THROUGH] = "layer_through",
  [INLAY_GL_UNIT_LIGHTS] = "lights",
  [INLAY_GL_UNIT_SHADOW_DEPTHS] = "shadow_depths",
  [INLAY_GL_UNIT_SHADOW_TINTS] = "shadow_tints",
  [INLAY_GL_UNIT_POINTS] = "points",
};

/* clang-format off */
#define SHARE(name) { #name, name }
/* clang-format on */

/* The numbers that the shaders and the C code agree on. */
static const struct {
  const char *name;
  int value;
} shared_numbers[] = {
  SHARE (INLAY_DRAW_IN_TURN),      SHARE (INLAY_DRAW_STRONGEST),
  SHARE (INLAY_GL_COMPOSE_SOURCE), SHARE (INLAY_GL_COMPOSE_LIGHT),
  SHARE (INLAY_GL_COMPOSE_FRAME),  SHARE (INLAY_N_POINT_INPUTS),
  SHARE (INLAY_N_SURFACE_OUTPUTS), SHARE (INLAY_SURFACE_OPACITY),
  SHARE (INLAY_SURFACE_THROUGH),   SHARE (INLAY_SURFACE_GLOW),
  SHARE (INLAY_SURFACE_EMISSION),  SHARE (INLAY_SURFACE_DIFFUSE),
  SHARE (INLAY_SURFACE_NORMAL),    SHARE (INLAY_GL_DIRECTORY_ROWS),
  SHARE (INLAY_GL_SHADOW_SIZE),    SHARE (INLAY_N_ENVIRONMENT_MAPS),
  SHARE (INLAY_GL_LEAVES_AT_ONCE),
};

typedef struct {
  GString *text;
  /* The paths that are in it already. */
  GHashTable *included;
  const InlayProgram *program;
} Source;

static void include (Source *source, const char *path);

/* How many of the first @length bytes are ASCII. */
static gsize
measure_ascii (const char *text, gsize length)
{
  gsize count = 0;

  for (guint64 word; count + sizeof word <= length; count += sizeof word) {
    memcpy (&word, text + count, sizeof word);
    if (word & 0x8080808080808080)
      break;
  }
  while (count < length && (guchar) text[count] < 128)
    count++;
  return count;
}

/* Drivers may refuse anything but ASCII, even in comments, which is where the kernels have it. */
static void
append_ascii (GString *text, const char *start, const char *end)
{
  for (gsize length; start < end; start += length + 1) {
    length = measure_ascii (start, end - start);
    g_string_append_len (text, start, (gssize) length);
  }
}

static void
append_file (Source *source, const char *text)
{
  for (const char *mark = text; (mark = strchr (mark, '#')) != NULL; mark++) {
    const gboolean includes = strncmp (mark, INCLUDE, strlen (INCLUDE)) == 0;

    if (!includes && strncmp (mark, PRAGMA, strlen (PRAGMA)) != 0)
      continue;
    append_ascii (source->text, text, mark);
    text = strchr (mark, '\n') + 1;
    if (includes) {
      g_autofree char *path = g_strndup (mark + strlen (INCLUDE), text - mark - sizeof INCLUDE - 1);

      include (source, path);
    }
  }
  append_ascii (source->text, text, text + strlen (text));
}

#define IS_OP(name, ...) op == INLAY_OP_##name ||

/* The kernels that a shader has only if it calls one; or NULL. */
static const char *
find_optional_kernels (InlayOp op)
{
  if (INLAY_CELL_OPS (IS_OP) FALSE)
    return "core/kernels/cells.h";
  if (INLAY_MESH_OPS (IS_OP) FALSE)
    return "core/kernels/mesh.h";
  if (op == INLAY_OP_BLURRED_STEP || op == INLAY_OP_SECOND_STEP)
    return "core/kernels/steps.h";
  return op == INLAY_OP_DRAWING || op == INLAY_OP_DRAWING_BY_U || op == INLAY_OP_DRAWING_BY_V
             ? "core/kernels/drawing.h"
             : NULL;
}

/* GLSL has no #include. Here each file comes once, and "program" is the generated code. */
static void
include (Source *source, const char *path)
{
  if (!g_hash_table_add (source->included, g_strdup (path)))
    return;
  if (g_str_equal (path, "program")) {
    g_autofree char *function = inlay_gl_describe_program (source->program);
    for (guint i = 0; i < source->program->n_instructions; i++) {
      const char *kernels = find_optional_kernels (source->program->instructions[i].op);
      if (kernels != NULL)
        include (source, kernels);
    }
    g_string_append (source->text, function);
    return;
  }

  g_autofree char *name = g_strconcat ("/inlay/", path, NULL);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (inlay_gl_get_resource (), name, 0, NULL);
  g_assert (bytes);
  append_file (source, g_bytes_get_data (bytes, NULL));
}

/* What HAS and WITH in core/kernels/leaf.h stand on. */
static void
define_leaf_part (GString *text, const char *name, gboolean used)
{
  g_string_append_printf (text, "#define HAS_%s %d\n#define WITH_%s(statement) %s\n", name, used,
                          name, used ? "statement;" : "");
}

#define DEFINE_LEAF_PART(name, ...)                                                                \
  define_leaf_part (source.text, #name,                                                            \
                    program && (program->leaf_parts & INLAY_LEAF_PART (INLAY_OP_LEAF_##name)));

static char *
assemble (const char *file, const char *defines, const InlayProgram *program)
{
  g_autoptr (GHashTable) included = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *path = g_strconcat ("core/gl/shaders/", file, NULL);
  Source source = { g_string_sized_new (USUAL_SIZE), included, program };

  g_string_append (source.text, "#version 330 core\n");
  g_string_append (source.text, defines);
  for (gsize i = 0; i < G_N_ELEMENTS (shared_numbers); i++)
    g_string_append_printf (source.text, "#define %s %d\n", shared_numbers[i].name,
                            shared_numbers[i].value);
  if (program && program->has_leaves)
    g_string_append (source.text, "#define HAS_LEAVES\n");
  INLAY_LEAF_OPS (DEFINE_LEAF_PART)
  if (program && program->moves)
    g_string_append (source.text, "#define MOVES\n");
  if (program && inlay_program_reads (program, INLAY_POINT_SURVEY_REACH, 1))
    g_string_append (source.text, "#define SURVEYED\n");
  include (&source, path);
  return g_string_free (source.text, FALSE);
}

char *
inlay_gl_shader_get_fragment_source (InlayGlShaderKind kind, const InlayProgram *program)
{
  return assemble (recipes[kind].fragment, recipes[kind].defines, program);
}

char *
inlay_gl_shader_get_vertex_source (InlayGlShaderKind kind)
{
  return assemble (recipes[kind].vertex, "", NULL);
}

static void
set_refusal (GError **error, const char *log)
{
  g_set_error (error, INLAY_GL_ERROR, INLAY_GL_ERROR_DRIVER,
               _ ("The OpenGL driver refused a shader: %s"), log);
}

static gboolean
attach_stage (GLuint shader, GLenum type, const char *source, GError **error)
{
  GLuint stage = glCreateShader (type);
  GLint compiled = GL_FALSE;
  char log[1024] = "";

  glShaderSource (stage, 1, &source, NULL);
  glCompileShader (stage);
  glGetShaderiv (stage, GL_COMPILE_STATUS, &compiled);
  if (compiled) {
    glAttachShader (shader, stage);
  } else {
    glGetShaderInfoLog (stage, sizeof log, NULL, log);
    set_refusal (error, log);
  }
  glDeleteShader (stage);
  return compiled;
}

static gboolean
link_stages (GLuint shader, GError **error)
{
  GLint linked = GL_FALSE;
  char log[1024] = "";

  glLinkProgram (shader);
  glGetProgramiv (shader, GL_LINK_STATUS, &linked);
  if (!linked) {
    glGetProgramInfoLog (shader, sizeof log, NULL, log);
    set_refusal (error, log);
  }
  return linked;
}

GLuint
inlay_gl_shader_compile (InlayGlShaderKind kind, const InlayProgram *program, GError **error)
{
  g_autofree char *vertex = inlay_gl_shader_get_vertex_source (kind);
  g_autofree char *fragment = inlay_gl_shader_get_fragment_source (kind, program);
  GLuint shader = glCreateProgram ();

  if (!attach_stage (shader, GL_VERTEX_SHADER, vertex, error) ||
      !attach_stage (shader, GL_FRAGMENT_SHADER, fragment, error) || !link_stages (shader, error)) {
    glDeleteProgram (shader);
    return 0;
  }

  glUseProgram (shader);
  for (GLint unit = 0; unit < INLAY_GL_N_UNITS; unit++)
    if (sampler_names[unit])
      glUniform1i (glGetUniformLocation (shader, sampler_names[unit]), unit);
  return shader;
}

gboolean
inlay_gl_shader_ensure (GLuint *shader, InlayGlShaderKind kind, GError **error)
{
  if (*shader == 0)
    *shader = inlay_gl_shader_compile (kind, NULL, error);
  return *shader != 0;
}
