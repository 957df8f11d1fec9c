/* OBJ's material libraries. They become `pbr` surfaces, like the looks that the mesh has alone. */
#include "core/format/obj/obj-import.h"

#include <glib/gi18n-lib.h>

#include "core/assets/mesh/source/conventions.h"
#include "core/assets/mesh/source/mtl.h"
#include "core/format/draft.h"

typedef struct {
  InlayDraft *draft;
  const char *name;
  /* From a keyword to its last ObjStatement. */
  GHashTable *statements;
} Material;

static const ObjStatement *
use (const Material *self, const char *keyword)
{
  ObjStatement *statement = g_hash_table_lookup (self->statements, keyword);

  if (statement != NULL) {
    statement->is_used = TRUE;
    self->draft->location = (InlayLocation){ statement->line, 1 };
  }
  return statement;
}

static InlayValue
read_color (const Material *self, const char *keyword, double otherwise)
{
  const ObjStatement *statement = use (self, keyword);
  InlayValue value = inlay_draft_grey (otherwise);

  if (statement != NULL && !mtl_parse_color (statement->text, value.numbers))
    inlay_draft_report (self->draft, INLAY_FINDING_NOT_IMPORTED,
                        _ ("“%s %s” is left out: it is not plain numbers."), keyword,
                        statement->text);
  return value;
}

static double
read_number (const Material *self, const char *keyword, double otherwise)
{
  return read_color (self, keyword, otherwise).numbers[0];
}

static gboolean
is_black (InlayValue color)
{
  return color.numbers[0] <= 0 && color.numbers[1] <= 0 && color.numbers[2] <= 0;
}

/* @strength, which may be NULL, takes a bump map's. */
static InlayMap
read_map (const Material *self, const char *keyword, double *strength)
{
  const ObjStatement *statement = use (self, keyword);
  const MtlMap given = mtl_parse_map (statement != NULL ? statement->text : "");
  InlayMap map = INLAY_MAP_INIT;

  for (guint i = 0; i < 2; i++) {
    map.scale[i] = given.scale[i];
    map.offset[i] = given.offset[i];
    map.wraps[i] = given.clamps ? INLAY_MAP_CLAMP : INLAY_MAP_REPEAT;
  }
  if (strength != NULL)
    *strength = given.strength;
  inlay_draft_find_image (self->draft, NULL, given.reference, &map);
  return map;
}

/* Exporters write anything beside an image, and mean nothing by it: it only stands in. */
static InlayValue
choose (const Material *self, InlayMap map, const char *role, InlayValue plain)
{
  const gboolean is_color = plain.n_numbers == 3;

  map.fallback = is_color ? plain : inlay_draft_grey (plain.numbers[0]);
  return map.path != NULL ? inlay_draft_read_map (self->draft, &map, role, is_color ? "color" : "g")
                          : plain;
}

static void
set_finish (const Material *self, const char *surface)
{
  const gboolean shines = !is_black (read_color (self, "ks", 0));
  const float exponent = (float) read_number (self, "ns", 0);
  const double roughness =
      read_number (self, "pr", shines ? roughness_from_exponent (exponent) : 1);
  const InlayValue metallic = inlay_value_number (read_number (self, "pm", 0));
  const double ior = read_number (self, "ni", 0);
  const double coat = read_number (self, "pc", 0), fuzz = read_number (self, "ps", 0);
  const double coat_roughness = read_number (self, "pcr", 0);
  InlayDraft *draft = self->draft;

  inlay_draft_set (
      draft, surface, "roughness",
      choose (self, read_map (self, "map_pr", NULL), "roughness", inlay_value_number (roughness)));
  inlay_draft_set (draft, surface, "metallic",
                   choose (self, read_map (self, "map_pm", NULL), "metallic", metallic));
  inlay_draft_set (
      draft, surface, "specular",
      choose (self, read_map (self, "map_ks", NULL), "specular", inlay_value_number (1)));
  /* Most files say 1 or 0, for no refraction. */
  if (ior > 1)
    inlay_draft_set (draft, surface, "ior", inlay_value_number (ior));
  if (fuzz > 0)
    inlay_draft_set (draft, surface, "fuzz", inlay_value_number (fuzz));
  if (coat > 0) {
    inlay_draft_set (draft, surface, "coat", inlay_value_number (coat));
    inlay_draft_set (draft, surface, "coat_roughness", inlay_value_number (coat_roughness));
  }
}

static InlayValue
add_opacity (const Material *self, const InlayMap *mask)
{
  double opacity = read_number (self, "d", 1 - read_number (self, "tr", 0));

  /* Exporters disagree on which way `d` and `Tr` run, and none means to hide a thing. */
  if (opacity <= 0) {
    inlay_draft_note (self->draft, _ ("A material that would be invisible is made opaque."));
    opacity = 1;
  }
  if (opacity >= 1 && mask->path == NULL)
    return INLAY_NO_VALUE;
  return inlay_draft_scale (
      self->draft, "opacity",
      inlay_draft_read_map (self->draft, mask, "opacity", mask->keeps_alpha ? "alpha" : "g"),
      inlay_value_number (opacity));
}

static void
add_bump (const Material *self)
{
  static const char *const keywords[] = { "norm", "map_kn", "map_bump", "bump" };
  InlayMap map = INLAY_MAP_INIT;
  double strength = 1;
  guint i = 0;

  while (i < G_N_ELEMENTS (keywords) && map.path == NULL)
    map = read_map (self, keywords[i++], &strength);
  inlay_draft_add_bump (self->draft, map, i <= 2 ? INLAY_BUMP_NORMALS : INLAY_BUMP_UNKNOWN,
                        strength);
  /* 3ds Max writes it under both names. */
  use (self, "bump");
}

/* Whether @keyword says other than @twin, which is read in its place. */
static gboolean
differs (const Material *self, const char *keyword, const char *twin)
{
  const ObjStatement *statement = use (self, keyword);
  const ObjStatement *other = g_hash_table_lookup (self->statements, twin);

  return statement != NULL && (other == NULL || !g_str_equal (statement->text, other->text));
}

/* Nearly every exporter writes these, so they are named only where they say something. */
static void
report_lighting (const Material *self)
{
  const InlayValue white = inlay_draft_grey (1), filter = read_color (self, "tf", 1);

  if (!is_black (filter) && !inlay_value_equal (&filter, &white))
    inlay_draft_report (self->draft, INLAY_FINDING_NOT_IMPORTED, _ ("“%s” is left out."), "Tf");
  if (!is_black (read_color (self, "ka", 0)) && differs (self, "ka", "kd"))
    inlay_draft_note_ambient (self->draft);
  if (differs (self, "map_ka", "map_kd"))
    inlay_draft_note_ambient (self->draft);

  const double model = read_number (self, "illum", 2);

  if (model != 1 && model != 2)
    inlay_draft_note (self->draft, _ ("“illum” is left out: every surface is lit and reflects its "
                                      "surroundings, and none refracts."));
}

static void
report_unused (gpointer keyword, gpointer value, gpointer data)
{
  const ObjStatement *statement = value;
  InlayDraft *draft = data;
  double amount = 1;

  parse_numbers (statement->text, &amount, 1);
  draft->location = (InlayLocation){ statement->line, 1 };
  if (!statement->is_used && amount != 0)
    inlay_draft_report (draft, INLAY_FINDING_NOT_IMPORTED, _ ("“%s” is left out."),
                        statement->keyword);
}

static void
build (const Material *self)
{
  InlayDraft *draft = self->draft;
  InlayMap image = read_map (self, "map_kd", NULL), mask = read_map (self, "map_d", NULL);
  InlayValue color = read_color (self, "kd", INLAY_DRAFT_GREY);
  const InlayValue glow = read_color (self, "ke", 0);
  InlayValue surface;

  image.keeps_alpha = mask.keeps_alpha = mask.path != NULL && mask.path == image.path;
  if (image.is_missing && is_black (color))
    color = inlay_draft_grey (INLAY_DRAFT_GREY);
  color = choose (self, image, "color", color);
  surface = INLAY_DRAFT_ADD (
      draft, "pbr", "surface", { "color", color },
      { "emission", choose (self, read_map (self, "map_ke", NULL), "emission", glow) });
  set_finish (self, surface.text);
  inlay_draft_set (draft, self->name, "reflectance", surface);
  inlay_draft_set (draft, self->name, "transparency", add_opacity (self, &mask));
  add_bump (self);
  report_lighting (self);
  g_hash_table_foreach (self->statements, report_unused, draft);
}

/* Without a @reference, the library is the job's own file. A mesh is still of use without one. */
static void
report_fault (MtlFault fault, const char *reference, gpointer draft)
{
  switch (fault) {
  case MTL_FAULT_NONE:
    break;
  case MTL_FAULT_UNREADABLE:
    inlay_draft_report (
        draft, INLAY_FINDING_NOT_IMPORTED,
        _ ("Cannot read the material library “%s”, so its materials are plain grey."), reference);
    break;
  case MTL_FAULT_EMPTY:
    inlay_draft_report (
        draft, reference != NULL ? INLAY_FINDING_NOT_IMPORTED : INLAY_FINDING_NOT_A_DOCUMENT, "%s",
        _ ("The material library has no “newmtl” line. If it is in UTF-16, save it as UTF-8."));
    break;
  case MTL_FAULT_TOO_LARGE:
    inlay_draft_report (
        draft, INLAY_FINDING_FILE_TOO_LARGE,
        _ ("The material library is larger than the limit of %d MiB. Split it into several."),
        MTL_MAX_MEBIBYTES);
    break;
  }
}

static void
follow_libraries (InlayDraft *draft, GMappedFile *contents, GArray *materials)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  const MtlReader reader = { draft->path, draft->search, materials, seen, report_fault, draft };
  ObjLines lines = obj_lines_of (contents);

  while (TRUE) {
    g_autoptr (ObjStatement) statement = obj_lines_take (&lines, "m");

    if (statement == NULL || inlay_draft_is_too_large (draft))
      return;
    draft->location = (InlayLocation){ statement->line, 1 };
    if (g_str_equal (statement->keyword, "mtllib"))
      mtl_reader_follow (&reader, statement->text);
  }
}

/* All are named first, so that none loses its name to a node of another. */
static void
build_all (InlayDraft *draft, const GArray *materials)
{
  g_autofree Material *named = g_new0 (Material, materials->len);

  for (guint i = 0; i < materials->len && !inlay_draft_is_too_large (draft); i++) {
    const MtlMaterial *source = &g_array_index (materials, MtlMaterial, i);

    named[i] =
        (Material){ draft, inlay_draft_add_material (draft, source->name), source->statements };
    inlay_draft_bind (draft, source->name, named[i].name);
  }
  for (guint i = 0; i < materials->len && !inlay_draft_is_too_large (draft); i++) {
    draft->file = g_array_index (materials, MtlMaterial, i).file;
    draft->location = (InlayLocation){ 0 };
    inlay_draft_begin (draft, named[i].name);
    build (&named[i]);
  }
}

/* Whether each corner of a face names a position, uv and normal among the @counts so far. */
static gboolean
are_corners_known (const char *text, const gint64 counts[3])
{
  for (; *text != '\0' && *text != '#'; text = obj_skip_word (text)) {
    for (guint i = 0; i < 3; i++) {
      char *end;
      const gint64 index = g_ascii_strtoll (text, &end, 10);

      if (index > counts[i] || index < -counts[i] || (index == 0 && end > text))
        return FALSE;
      if (*end != '/')
        break;
      text = end + 1;
    }
  }
  return TRUE;
}

/* The mesh reader says what is wrong, but not where. */
static InlayLocation
locate_geometry_fault (const char *path)
{
  static const char *const keywords[] = { "v", "vt", "vn" };
  g_autoptr (GMappedFile) contents = g_mapped_file_new (path, FALSE, NULL);
  ObjLines lines = contents != NULL ? obj_lines_of (contents) : (ObjLines){ 0 };
  gint64 counts[G_N_ELEMENTS (keywords)] = { 0 };
  double numbers[3];

  while (TRUE) {
    g_autoptr (ObjStatement) statement = obj_lines_take (&lines, "vf");

    if (statement == NULL)
      return (InlayLocation){ 0 };
    for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
      counts[i] += g_str_equal (statement->keyword, keywords[i]);
    if ((g_str_equal (statement->keyword, "f") && !are_corners_known (statement->text, counts)) ||
        (g_str_equal (statement->keyword, "v") && parse_numbers (statement->text, numbers, 3) < 3))
      return (InlayLocation){ statement->line, 1 };
  }
}

static InlayDocument *
import (const InlayImportJob *job, gboolean is_mesh, GError **error)
{
  g_autoptr (GMappedFile) contents = g_mapped_file_new (job->path, FALSE, error);
  g_autoptr (GArray) materials = mtl_materials_new ();

  if (contents == NULL)
    return NULL;

  g_auto (InlayDraft) draft;

  inlay_draft_init (&draft, job);
  if (is_mesh)
    follow_libraries (&draft, contents, materials);
  else
    report_fault (mtl_read_library (contents, NULL, materials), NULL, &draft);
  build_all (&draft, materials);
  draft.location = (InlayLocation){ 0 };
  draft.locate_geometry_fault = locate_geometry_fault;
  return inlay_draft_finish (&draft, is_mesh, error);
}

InlayDocument *
inlay_obj_import (const InlayImportJob *job, GError **error)
{
  return import (job, TRUE, error);
}

InlayDocument *
inlay_mtl_import (const InlayImportJob *job, GError **error)
{
  return import (job, FALSE, error);
}
