/* OBJ's material libraries. They become `pbr` surfaces, like the looks that the mesh has alone. */
#include "core/format/obj/obj-import.h"

#include <glib/gi18n-lib.h>

#include "core/assets/mesh/source/conventions.h"
#include "core/format/draft.h"

#define BLANKS " \t"
#define MAX_LIBRARY_MEBIBYTES 16

typedef struct {
  guint line;
  gboolean is_used;
  char *keyword;
  /* The rest of the line. */
  char *text;
} Statement;

typedef struct {
  InlayDraft *draft;
  const char *name;
  /* Interned: the library's path, or NULL if it is the job's file. */
  const char *file;
  /* From a keyword in lower case to its last Statement. */
  GHashTable *statements;
} Material;

/* Text that is read a line at a time. */
typedef struct {
  const char *at;
  const char *end;
  guint line;
} Lines;

static Lines
lines_of (GMappedFile *file)
{
  const gsize size = g_mapped_file_get_length (file);
  const char *text = size > 0 ? g_mapped_file_get_contents (file) : "";

  return (Lines){ text + (size >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0),
                  .end = text + size };
}

/* Returns the next line that starts with one of @initials, or with anything if that is NULL. */
static Statement *
take_statement (Lines *self, const char *initials)
{
  while (self->at < self->end) {
    const char *start = self->at, *end;

    while (start < self->end && (*start == ' ' || *start == '\t'))
      start++;
    for (end = start; end < self->end && *end != '\n' && *end != '\r'; end++)
      continue;
    self->at = MIN (end + 1 + (end + 1 < self->end && end[0] == '\r' && end[1] == '\n'), self->end);
    self->line++;
    if (start < end && *start != '#' && (initials == NULL || strchr (initials, *start) != NULL)) {
      g_autofree char *text = g_strndup (start, end - start);
      const gsize length = strcspn (text, BLANKS);
      const Statement statement = { self->line, .keyword = g_ascii_strdown (text, (gssize) length),
                                    .text = g_strstrip (g_strdup (text + length)) };

      return g_memdup2 (&statement, sizeof statement);
    }
  }
  return NULL;
}

static void
statement_free (gpointer data)
{
  Statement *self = data;

  g_free (self->keyword);
  g_free (self->text);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Statement, statement_free)

static void
material_clear (gpointer self)
{
  g_hash_table_unref (((Material *) self)->statements);
}

static const Statement *
use (const Material *self, const char *keyword)
{
  Statement *statement = g_hash_table_lookup (self->statements, keyword);

  if (statement != NULL) {
    statement->is_used = TRUE;
    self->draft->location = (InlayLocation){ statement->line, 1 };
  }
  return statement;
}

/* One number is a grey. */
static InlayValue
read_color (const Material *self, const char *keyword, double otherwise)
{
  const Statement *statement = use (self, keyword);
  InlayValue value = inlay_draft_grey (otherwise);
  const guint count = statement != NULL ? parse_numbers (statement->text, value.numbers, 3) : 3;

  if (count == 0)
    inlay_draft_report (self->draft, INLAY_FINDING_NOT_IMPORTED,
                        _ ("“%s %s” is left out: it is not plain numbers."), keyword,
                        statement->text);
  return count < 3 ? inlay_draft_grey (value.numbers[0]) : value;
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

static const char *
skip_word (const char *text)
{
  text += strcspn (text, BLANKS);
  return text + strspn (text, BLANKS);
}

/* An option takes one word, or up to three numbers. Returns what follows it. */
static const char *
read_option (const char *text, InlayMap *map, double *strength)
{
  g_autofree char *name = g_strndup (text, strcspn (text, BLANKS));
  double numbers[3];
  const char *rest = skip_word (text);
  const guint count = parse_numbers (rest, numbers, 3);

  for (guint i = 0; i < MIN (count, 2); i++) {
    if (g_str_equal (name, "-s"))
      map->scale[i] = numbers[i];
    else if (g_str_equal (name, "-o"))
      map->offset[i] = numbers[i];
  }
  if (g_str_equal (name, "-bm") && count > 0 && strength != NULL)
    *strength = numbers[0];
  if (g_str_equal (name, "-clamp") && g_str_has_prefix (rest, "on"))
    map->wraps[0] = map->wraps[1] = INLAY_MAP_CLAMP;
  for (guint i = 0; i < MAX (count, 1); i++)
    rest = skip_word (rest);
  return rest;
}

/* @strength, which may be NULL, takes a bump map's. */
static InlayMap
read_map (const Material *self, const char *keyword, double *strength)
{
  const Statement *statement = use (self, keyword);
  const char *text = statement != NULL ? statement->text : "";
  InlayMap map = INLAY_MAP_INIT;

  while (text[0] == '-' && *skip_word (text) != '\0')
    text = read_option (text, &map, strength);
  inlay_draft_find_image (self->draft, NULL, text, &map);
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
  const Statement *statement = use (self, keyword);
  const Statement *other = g_hash_table_lookup (self->statements, twin);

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
  const Statement *statement = value;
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

static void
read_library (InlayDraft *draft, GMappedFile *contents, const char *file, GArray *materials)
{
  Lines lines = lines_of (contents);
  GHashTable *statements = NULL;
  Statement *statement;

  if (g_mapped_file_get_length (contents) > (gsize) MAX_LIBRARY_MEBIBYTES << 20) {
    inlay_draft_report (
        draft, INLAY_FINDING_FILE_TOO_LARGE,
        _ ("The material library is larger than the limit of %d MiB. Split it into several."),
        MAX_LIBRARY_MEBIBYTES);
    return;
  }
  while (!inlay_draft_is_too_large (draft) && (statement = take_statement (&lines, NULL)) != NULL) {
    if (g_str_equal (statement->keyword, "newmtl")) {
      statements = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, statement_free);

      const Material material = { draft, inlay_draft_add_material (draft, statement->text), file,
                                  statements };

      g_array_append_val (materials, material);
      inlay_draft_bind (draft, statement->text, material.name);
      statement->is_used = TRUE;
    }
    if (statements != NULL)
      g_hash_table_replace (statements, statement->keyword, statement);
    else
      statement_free (statement);
  }
  /* A mesh is still of use without its library. */
  if (statements == NULL)
    inlay_draft_report (
        draft, file != NULL ? INLAY_FINDING_NOT_IMPORTED : INLAY_FINDING_NOT_A_DOCUMENT, "%s",
        _ ("The material library has no “newmtl” line. If it is in UTF-16, save it as UTF-8."));
}

/* As the mesh reader does, it falls back on the library that is named after the mesh. */
static void
follow_library (InlayDraft *draft, const char *reference, GHashTable *seen, GArray *materials)
{
  g_autofree char *stem = g_strndup (draft->path, strlen (draft->path) - strlen (".obj"));
  g_autofree char *name = g_path_get_basename (stem);
  g_autofree char *usual = g_strconcat (name, ".mtl", NULL);
  g_autofree char *path =
      file_search_find (draft->search, reference) ?: file_search_find (draft->search, usual);
  g_autoptr (GMappedFile) contents = path != NULL ? g_mapped_file_new (path, FALSE, NULL) : NULL;

  if (contents == NULL) {
    inlay_draft_report (
        draft, INLAY_FINDING_NOT_IMPORTED,
        _ ("Cannot read the material library “%s”, so its materials are plain grey."), reference);
  } else if (g_hash_table_add (seen, (gpointer) g_intern_string (path))) {
    file_search_prefer_folder_of (draft->search, path);
    read_library (draft, contents, g_intern_string (path), materials);
  }
}

/* Spaces part the names of several libraries, unless they are all the name of one. */
static void
follow_names (InlayDraft *draft, const char *text, GHashTable *seen, GArray *materials)
{
  g_autofree char *whole = file_search_find (draft->search, text);
  g_auto (GStrv) names =
      g_regex_split_simple ("(?<=\\.mtl)\\s+", text, G_REGEX_CASELESS | G_REGEX_RAW, 0);

  if (whole != NULL)
    follow_library (draft, text, seen, materials);
  for (guint i = 0; whole == NULL && names[i] != NULL; i++)
    follow_library (draft, names[i], seen, materials);
}

static void
follow_libraries (InlayDraft *draft, GMappedFile *contents, GArray *materials)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  Lines lines = lines_of (contents);

  while (TRUE) {
    g_autoptr (Statement) statement = take_statement (&lines, "m");

    if (statement == NULL)
      return;
    draft->location = (InlayLocation){ statement->line, 1 };
    if (g_str_equal (statement->keyword, "mtllib"))
      follow_names (draft, statement->text, seen, materials);
  }
}

/* Whether each corner of a face names a position, uv and normal among the @counts so far. */
static gboolean
are_corners_known (const char *text, const gint64 counts[3])
{
  for (; *text != '\0' && *text != '#'; text = skip_word (text)) {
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
  Lines lines = contents != NULL ? lines_of (contents) : (Lines){ 0 };
  gint64 counts[G_N_ELEMENTS (keywords)] = { 0 };
  double numbers[3];

  while (TRUE) {
    g_autoptr (Statement) statement = take_statement (&lines, "vf");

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
  g_autoptr (GArray) materials = g_array_new (FALSE, FALSE, sizeof (Material));

  if (contents == NULL)
    return NULL;

  g_auto (InlayDraft) draft;

  inlay_draft_init (&draft, job);
  g_array_set_clear_func (materials, material_clear);
  if (is_mesh)
    follow_libraries (&draft, contents, materials);
  else
    read_library (&draft, contents, NULL, materials);
  for (guint i = 0; i < materials->len && !inlay_draft_is_too_large (&draft); i++) {
    const Material *material = &g_array_index (materials, Material, i);

    draft.file = material->file;
    draft.location = (InlayLocation){ 0 };
    inlay_draft_begin (&draft, material->name);
    build (material);
  }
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
