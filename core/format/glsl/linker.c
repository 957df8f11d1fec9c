/* This reads only our own shaders, and relies on their layout: a function's name starts a line, and
 * a closing brace in the first column ends it. */
#include "core/format/glsl/linker.h"

#include <string.h>

#define WORD G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"
/* Whatever lies between two parentheses that match. */
#define BALANCED "((?:[^()]++|\\((?-1)\\))*)"
#define OWN_MARK "#own"

typedef enum {
  SECTION_MACROS,
  SECTION_INTERFACE,
  SECTION_TYPES,
  SECTION_FUNCTIONS,
  N_SECTIONS,
} Section;

typedef struct {
  /* From a name to its definition, with the comment before it. */
  GHashTable *definitions;
  GString *sections[N_SECTIONS];
} Linker;

/* @condition is what follows "#if" or "#ifdef": a name, or "defined" ones joined by "||". */
static gboolean
holds (GHashTable *macros, const char *condition)
{
  g_auto (GStrv) names = g_strsplit_set (condition, " ()|", -1);

  for (char **name = names; *name != NULL; name++)
    if (g_hash_table_contains (macros, *name))
      return TRUE;
  return FALSE;
}

/* A macro counts as not defined if it is 0, or joins by "||" others of which none is defined. */
static void
note_macro (GHashTable *macros, const char *line)
{
  if (g_str_has_prefix (line, "#define ") && !g_str_has_suffix (line, " 0")) {
    const char *name = line + strlen ("#define ");
    const gsize length = strspn (name, WORD);

    if (strstr (name, "||") == NULL || holds (macros, name + length))
      g_hash_table_add (macros, g_strndup (name, length));
  }
}

char *
inlay_glsl_resolve_conditions (const char *source)
{
  g_autoptr (GHashTable) macros = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) lines = g_strsplit (source, "\n", -1);
  GString *text = g_string_new (NULL);
  /* A bit for each open conditional that is false, the innermost lowest. */
  guint failed = 0;

  for (char **line = lines; *line != NULL; line++) {
    if (g_str_has_prefix (*line, "#if")) {
      failed = failed << 1 | !holds (macros, strchr (*line, ' '));
    } else if (g_str_has_prefix (*line, "#else")) {
      failed ^= 1;
    } else if (g_str_has_prefix (*line, "#endif")) {
      failed >>= 1;
    } else if (failed == 0) {
      note_macro (macros, *line);
      g_string_append_printf (text, "%s\n", *line);
    }
  }
  return g_string_free (text, FALSE);
}

static void
replace (char **text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autofree char *old = *text;

  *text = g_regex_replace (regex, old, -1, 0, replacement, 0, NULL);
}

/* GLSL ES cannot paste tokens, as WITH does. The rest is for the reader. */
static void
expand_notation (char **text)
{
  static const char *const rules[][2] = {
    { "^#define (WITH\\w*|F|U|B|K|KU|KERNEL|SCALAR|\\w*RECORD|READS|WRITES|THE|some)\\b.*", "" },
    { "^ *WITH \\(\\w+,\\s*" BALANCED "\\) *\n", "" },
    { "^(KERNEL|SCALAR) ", "" },
    { "^\\w*RECORD \\((\\w+)\\)\\s*", "struct \\1 " },
    { "\\b(?:K|KU|READS|THE) \\(([\\w.-]+)\\)", "\\1" },
    { "\\b(?:K|KU|some) \\(", "(" },
    { "\\bWRITES \\((\\w+)\\)", "inout \\1" },
    { "\\bF\\b", "float" },
    { "\\bU\\b", "uint" },
    { "\\bB\\b", "bool" },
  };
  g_autoptr (GRegex) used = g_regex_new ("^#define HAS_(\\w+) 1$", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *original = g_strdup (*text);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (used, original, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *part = g_match_info_fetch (match, 1);
    g_autofree char *pattern = g_strconcat ("\\bWITH \\(", part, ",\\s*" BALANCED "\\)", NULL);

    replace (text, pattern, "\\1;");
  }
  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    replace (text, rules[i][0], rules[i][1]);
}

static gboolean
is_interface (const char *line)
{
  return g_str_has_prefix (line, "uniform ") || g_str_has_prefix (line, "layout ") ||
         g_str_has_prefix (line, "in ") || g_str_has_prefix (line, "flat ");
}

/* The name that starts on @line is @next's first word for a function, and else its last word before
 * a bracket, a value or its end. */
static char *
get_defined_name (const char *line, const char *next)
{
  const char *end = line + strcspn (line, "({=;");
  const char *start;

  if (g_str_has_prefix (line, "#define "))
    next = line + strlen ("#define ");
  if (*line == '#' || *end == '\0')
    return g_strndup (next, strspn (next, WORD));
  while (end[-1] == ' ')
    end--;
  for (start = end; start > line && start[-1] != ' ';)
    start--;
  return g_strndup (start, (gsize) (end - start));
}

/* Moves *@line past the comment or definition that starts there, and appends it to @text. */
static void
take (char ***line, GString *text)
{
  const gboolean comment = g_str_has_prefix (**line, "/*");
  gboolean ended = ***line == '#' || (!comment && g_str_has_suffix (**line, ";"));

  do {
    ended |= comment ? strstr (**line, "*/") != NULL : ***line == '}';
    g_string_append_printf (text, "%s\n", *(*line)++);
  } while (!ended && **line != NULL);
}

static void
read_definitions (Linker *self, const char *source)
{
  g_auto (GStrv) lines = g_strsplit (source, "\n", -1);
  g_autoptr (GString) text = g_string_new (NULL);
  GString *interface = self->sections[SECTION_INTERFACE];
  gboolean is_own = FALSE;

  for (char **line = lines; *line != NULL;) {
    char **first = line;

    if (**line == '\0' || g_str_equal (*line, OWN_MARK) || g_str_has_prefix (*line, "#version")) {
      is_own |= g_str_equal (*line++, OWN_MARK);
      if (interface->len > 0 && !g_str_has_suffix (interface->str, "\n\n"))
        g_string_append_c (interface, '\n');
      g_string_truncate (text, 0);
      continue;
    }
    take (&line, text);
    if (g_str_has_prefix (*first, "/*"))
      continue;
    if (!is_interface (*first))
      g_hash_table_insert (self->definitions, get_defined_name (first[0], first[1]),
                           g_strdup (text->str));
    else if (is_own)
      g_string_append (interface, text->str);
    g_string_truncate (text, 0);
  }
}

static const char *
skip_comment (const char *text)
{
  return g_str_has_prefix (text, "/*") ? strstr (text, "*/") + 2 : text;
}

static Section
choose_section (const char *definition)
{
  const char *code = skip_comment (definition);

  if (code[*code == '\n'] == '#')
    return SECTION_MACROS;
  return g_str_has_suffix (code, ";\n") ? SECTION_TYPES : SECTION_FUNCTIONS;
}

static void emit (Linker *self, const char *name);

static void
emit_used (Linker *self, const char *text)
{
  for (const char *c = skip_comment (text); *c != '\0'; c = skip_comment (c)) {
    const gsize length = strspn (c, WORD);

    /* What follows a dot is a field. */
    if (length > 0 && (c == text || c[-1] != '.')) {
      g_autofree char *word = g_strndup (c, length);

      emit (self, word);
    }
    c += MAX (length, 1);
  }
}

static void
emit (Linker *self, const char *name)
{
  g_autofree char *key = NULL;
  g_autofree char *definition = NULL;

  if (!g_hash_table_steal_extended (self->definitions, name, (gpointer *) &key,
                                    (gpointer *) &definition))
    return;
  emit_used (self, definition);

  const Section section = choose_section (definition);

  g_string_append_printf (self->sections[section], section == SECTION_MACROS ? "%s" : "%s\n",
                          definition);
}

char *
inlay_glsl_link (const char *library, const char *own)
{
  g_autoptr (GHashTable) definitions =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *joined = g_strjoin ("\n" OWN_MARK "\n", library, own, NULL);
  g_autofree char *source = inlay_glsl_resolve_conditions (joined);
  Linker self = { .definitions = definitions };

  for (guint i = 0; i < N_SECTIONS; i++)
    self.sections[i] = g_string_new (NULL);
  expand_notation (&source);
  read_definitions (&self, source);
  emit_used (&self, self.sections[SECTION_INTERFACE]->str);
  emit (&self, "main");

  GString *text = g_string_append_c (self.sections[0], '\n');

  for (guint i = 1; i < N_SECTIONS; i++) {
    g_string_append (text, self.sections[i]->str);
    g_string_free (self.sections[i], TRUE);
  }
  return g_string_free (text, FALSE);
}
