/* The text of the shaders. The material and its lighting are the preview's own. */
#include "core/format/glsl/glsl-resources.h"
#include "core/format/glsl/linker.h"
#include "core/format/glsl/parts.h"
#include "core/gl/glsl.h"
#include "core/gl/lights.h"
#include "core/gl/shader.h"

#define MAX_NAME_LENGTH 80
#define MAX_LISTED_DECALS 40

#define XYZ(name) name ".x", name ".y", name ".z"
#define XYZW(name) XYZ (name), name ".w"
#define RGB(name) name ".r", name ".g", name ".b"

/* clang-format off */
static const char *const point_names[INLAY_N_POINT_INPUTS] = {
  XYZ ("point.position"), XYZ ("point.normal"), XYZ ("point.tangent"), XYZ ("point.bitangent"),
  "point.u", "point.v", XYZW ("point.uv_slopes"),
  XYZ ("point.normal_along_tangent"), XYZ ("point.normal_along_bitangent"),
  XYZW ("point.footprint"), XYZ ("point.view"), "survey_reach",
  XYZW ("mesh_survey[0]"), XYZW ("mesh_survey[1]"), XYZW ("mesh_survey[2]"), XYZW ("mesh_survey[3]"),
  "mesh_triangle", "surface.behind",
};

static const char *const output_names[INLAY_N_SURFACE_OUTPUTS] = {
  RGB ("material.opacity"), RGB ("material.through"), RGB ("material.glow"),
  RGB ("material.emission"), RGB ("material.diffuse"), XYZ ("material.normal"), "material.height",
  XYZ ("material.shift"),
};
/* clang-format on */

char *
inlay_glsl_clean_text (const char *text, const char *kept)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *ascii = g_str_to_ascii (valid, "C");
  GString *clean = g_string_new (NULL);

  for (const char *c = ascii; *c != '\0' && clean->len < MAX_NAME_LENGTH; c++) {
    if (g_ascii_isalnum (*c) || strchr (kept, *c) != NULL)
      g_string_append_c (clean, *c);
    else if (!g_str_has_suffix (clean->str, "_"))
      g_string_append_c (clean, '_');
  }
  return g_string_free (clean, FALSE);
}

static void
append_name (GString *text, const char *before, const char *name)
{
  g_autofree char *clean = inlay_glsl_clean_text (name, INLAY_GLSL_COMMENT_CHARACTERS);

  g_string_append_printf (text, "%s\"%s\"", before, clean);
}

static void
append_template (GString *text, const char *name)
{
  g_autofree char *path = g_strconcat ("/inlay/core/format/glsl/", name, NULL);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (inlay_glsl_get_resource (), path, 0, NULL);

  g_string_append_printf (text, "\n%s\n", (const char *) g_bytes_get_data (bytes, NULL));
}

static void
define_if (GString *text, const char *name, gboolean holds)
{
  if (holds)
    g_string_append_printf (text, "#define %s\n", name);
}

static GString *
start_source (const InlayGlslExport *self)
{
  GString *text = g_string_new (NULL);

  define_if (text, "RESTS", self->rests);
  define_if (text, "FOLLOWS_MESH", self->follows_mesh);
  define_if (text, "SURVEYED", self->surveyed);
  return text;
}

char *
inlay_glsl_get_vertex_source (const InlayGlslExport *self)
{
  g_autoptr (GString) text = start_source (self);
  const gsize defines = text->len;

  append_template (text, "forward.vert");

  g_autofree char *resolved = inlay_glsl_resolve_conditions (text->str);

  return g_strconcat (g_strstrip (resolved + defines), "\n", NULL);
}

/* Declares the uniforms, and returns what each of the program's inputs is called. */
static GPtrArray *
declare_inputs (const InlayGlslExport *self, GString *text)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < INLAY_N_POINT_INPUTS; i++)
    g_ptr_array_add (names, g_strdup (point_names[i]));
  if (self->surveyed)
    g_string_append (text, "uniform float survey_reach;\n\n");
  for (guint i = 0; i < self->uniforms->len; i++) {
    const InlayParameter parameter = inlay_document_get_parameter (self->document, i);
    const char *name = self->uniforms->pdata[i];
    const gboolean single = parameter.type == INLAY_DATA_FLOAT;

    for (guint j = 0; j < 3; j++)
      g_ptr_array_add (names, name == NULL || single ? g_strdup (name)
                                                     : g_strdup_printf ("%s.%c", name, "xyz"[j]));
    if (name != NULL)
      g_string_append_printf (text, "uniform %s %s;\n", single ? "float" : "vec3", name);
  }
  return names;
}

static void
append_heading (const InlayGlslExport *self, const InlayPass *pass, GString *text)
{
  const gboolean is_first = pass == &g_array_index (self->passes, InlayPass, 0);
  g_autoptr (GPtrArray) decals =
      is_first ? inlay_material_list_decals (self->document, self->material) : g_ptr_array_new ();

  append_name (text, is_first ? "\n/* The material " : "\n/* The pass ", pass->name);
  g_string_append_c (text, '.');
  if (decals->len > 0)
    g_string_append (text,
                     "\n *\n * Its loop takes the decals over the point from the bottom up, each "
                     "as a row of the table,\n * and the variables hold what lies beneath:");
  for (guint i = 0; i < MIN (decals->len, MAX_LISTED_DECALS); i++)
    append_name (text, "\n *   ", decals->pdata[i]);
  g_string_append (text, decals->len > MAX_LISTED_DECALS ? "\n *   and more */\n" : " */\n");
}

static void
define_features (const InlayGlslStage *stage, GString *text)
{
  const InlayState *state = &stage->pass->state;

  define_if (text, "HAS_TABLE", stage->has_table);
  define_if (text, "HAS_IMAGES", stage->has_images);
  define_if (text, "HAS_FLOAT_IMAGES", stage->has_float_images);
  define_if (text, "HAS_DIRECTORY", stage->has_images || stage->has_float_images);
  define_if (text, "SORTED", stage->sorted);
  define_if (text, "TINTS", stage->tints);
  define_if (text, "MASKED", inlay_state_is_masked (state));
  define_if (text, "BLENDED", state->blend.enabled);
  g_string_append_printf (text,
                          "#define DIRECTORY_START %u\n#define DIRECTORY_ROWS %d\n"
                          "#define MAX_LIGHTS %d\nconst bool pass_blends = %s;\n",
                          stage->pass->source->n_rows, INLAY_GLSL_DIRECTORY_ROWS,
                          INLAY_GL_MAX_LIGHTS, state->blend.enabled ? "true" : "false");
}

char *
inlay_glsl_get_fragment_source (const InlayGlslExport *self, const InlayGlslStage *stage)
{
  const InlayProgram *program = stage->pass->source;
  g_autofree char *lit = inlay_gl_shader_get_fragment_source (INLAY_GL_SHADER_LIT, program);
  g_autofree char *compose = inlay_gl_shader_get_fragment_source (INLAY_GL_SHADER_COMPOSE, NULL);
  g_autofree char *library = g_strconcat (compose, lit, NULL);
  g_autoptr (GString) own = start_source (self);

  define_features (stage, own);
  append_template (own, "forward.frag");

  g_autoptr (GPtrArray) inputs = declare_inputs (self, own);
  const InlayGlSpelling spelling = { (const char *const *) inputs->pdata, output_names,
                                     (const char *const *) self->headings->pdata,
                                     inlay_append_float };
  g_autofree char *body = inlay_gl_spell_out_program (program, &spelling);

  append_heading (self, stage->pass, own);
  g_string_append_printf (
      own,
      "void\n"
      "run_material (Surface surface, out Material material, inout Leaves leaves)\n"
      "{\n  ShadingPoint point = surface.point;\n%s}\n",
      body);

  g_autofree char *linked = inlay_glsl_link (library, own->str);

  return g_strconcat (self->job->embedded ? "precision highp float;\nprecision highp int;\n"
                                            "precision highp sampler2D;\n"
                                            "precision highp usampler2D;\n\n"
                                          : "",
                      g_strchomp (linked), "\n", NULL);
}
