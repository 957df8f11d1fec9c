#include "core/assets/mesh/source/mtl.h"

#include "core/assets/mesh/source/conventions.h"

#define BLANKS " \t"

ObjLines
obj_lines_of (GMappedFile *file)
{
  const gsize size = g_mapped_file_get_length (file);
  const char *text = size > 0 ? g_mapped_file_get_contents (file) : "";

  return (ObjLines){ text + measure_byte_order_mark (text, size), .end = text + size };
}

ObjStatement *
obj_lines_take (ObjLines *self, const char *initials)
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
      const ObjStatement statement = { self->line,
                                       .keyword = g_ascii_strdown (text, (gssize) length),
                                       .text = g_strstrip (g_strdup (text + length)) };

      return g_memdup2 (&statement, sizeof statement);
    }
  }
  return NULL;
}

void
obj_statement_free (ObjStatement *self)
{
  g_free (self->keyword);
  g_free (self->text);
  g_free (self);
}

const char *
obj_skip_word (const char *text)
{
  text += strcspn (text, BLANKS);
  return text + strspn (text, BLANKS);
}

static void
material_clear (gpointer data)
{
  MtlMaterial *self = data;

  g_free (self->name);
  g_hash_table_unref (self->statements);
}

GArray *
mtl_materials_new (void)
{
  GArray *materials = g_array_new (FALSE, FALSE, sizeof (MtlMaterial));

  g_array_set_clear_func (materials, material_clear);
  return materials;
}

MtlFault
mtl_read_library (GMappedFile *contents, const char *file, GArray *materials)
{
  ObjLines lines = obj_lines_of (contents);
  GHashTable *statements = NULL;

  if (g_mapped_file_get_length (contents) > (gsize) MTL_MAX_MEBIBYTES << 20)
    return MTL_FAULT_TOO_LARGE;
  while (TRUE) {
    g_autoptr (ObjStatement) statement = obj_lines_take (&lines, NULL);

    if (statement == NULL)
      return statements != NULL ? MTL_FAULT_NONE : MTL_FAULT_EMPTY;
    if (g_str_equal (statement->keyword, "newmtl")) {
      statements = g_hash_table_new_full (g_str_hash, g_str_equal, NULL,
                                          (GDestroyNotify) obj_statement_free);

      const MtlMaterial material = { g_steal_pointer (&statement->text), file, statements };

      g_array_append_val (materials, material);
    } else if (statements != NULL) {
      char *keyword = statement->keyword;

      g_hash_table_replace (statements, keyword, g_steal_pointer (&statement));
    }
  }
}

/* A mesh and its library are often renamed together, so it falls back on the mesh's own name. */
static void
follow_library (const MtlReader *self, const char *reference)
{
  g_autofree char *stem = g_strndup (self->obj_path, strlen (self->obj_path) - strlen (".obj"));
  g_autofree char *name = g_path_get_basename (stem);
  g_autofree char *usual = g_strconcat (name, ".mtl", NULL);
  g_autofree char *path =
      file_search_find (self->search, reference) ?: file_search_find (self->search, usual);
  g_autoptr (GMappedFile) contents = path != NULL ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  MtlFault fault = contents != NULL ? MTL_FAULT_NONE : MTL_FAULT_UNREADABLE;

  if (contents != NULL && g_hash_table_add (self->seen, (gpointer) g_intern_string (path))) {
    file_search_prefer_folder_of (self->search, path);
    fault = mtl_read_library (contents, g_intern_string (path), self->materials);
  }
  if (fault != MTL_FAULT_NONE && self->report != NULL)
    self->report (fault, reference, self->user_data);
}

/* Spaces part the names of several libraries, unless they are all the name of one. */
void
mtl_reader_follow (const MtlReader *self, const char *text)
{
  g_autofree char *whole = file_search_find (self->search, text);
  g_auto (GStrv) names =
      g_regex_split_simple ("(?<=\\.mtl)\\s+", text, G_REGEX_CASELESS | G_REGEX_RAW, 0);

  if (whole != NULL)
    follow_library (self, text);
  for (guint i = 0; whole == NULL && names[i] != NULL; i++)
    follow_library (self, names[i]);
}

gboolean
mtl_parse_color (const char *text, double color[3])
{
  const guint count = parse_numbers (text, color, 3);

  if (count > 0 && count < 3)
    color[1] = color[2] = color[0];
  return count > 0;
}

/* An option takes one word, or up to three numbers. Returns what follows it. */
static const char *
read_option (const char *text, MtlMap *map)
{
  g_autofree char *name = g_strndup (text, strcspn (text, BLANKS));
  double numbers[3];
  const char *rest = obj_skip_word (text);
  const guint count = parse_numbers (rest, numbers, 3);

  for (guint i = 0; i < MIN (count, 2); i++) {
    if (g_str_equal (name, "-s"))
      map->scale[i] = numbers[i];
    else if (g_str_equal (name, "-o"))
      map->offset[i] = numbers[i];
  }
  if (g_str_equal (name, "-bm") && count > 0)
    map->strength = numbers[0];
  map->clamps |= g_str_equal (name, "-clamp") && g_str_has_prefix (rest, "on");
  for (guint i = 0; i < MAX (count, 1); i++)
    rest = obj_skip_word (rest);
  return rest;
}

MtlMap
mtl_parse_map (const char *text)
{
  MtlMap map = { .scale = { 1, 1 }, .strength = 1 };

  while (text[0] == '-' && *obj_skip_word (text) != '\0')
    text = read_option (text, &map);
  map.reference = text;
  return map;
}
