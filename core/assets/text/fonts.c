#include "core/assets/text/fonts.h"

#include <glib/gi18n-lib.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include "core/assets/file-check.h"
#include "core/assets/text/packed-fonts.h"

#define DEFAULT_FAMILY "Sans"
/* A file's faces are renamed, so that an installed font of the same name cannot win. */
#define FILE_FAMILY "Inlay Font File"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FcConfig, FcConfigDestroy)

static gboolean
refuse (GError **error, GIOErrorEnum code, const char *message)
{
  g_set_error_literal (error, G_IO_ERROR, code, message);
  return FALSE;
}

/* Appends the family that it gets to @families. */
static gboolean
add_font_file (FcConfig *config, const char *file, GString *families, GError **error)
{
  if (!inlay_check_asset_file (file, error))
    return FALSE;

  const FcFontSet *faces = config != NULL ? FcConfigGetFonts (config, FcSetApplication) : NULL;
  const int first = faces != NULL ? faces->nfont : 0;
  if (config == NULL || !FcConfigAppFontAddFile (config, (const FcChar8 *) file))
    return refuse (error, G_IO_ERROR_INVALID_DATA,
                   _ ("It is not a TrueType, OpenType or other font, or it is damaged"));

  g_autofree char *family = g_strdup_printf (FILE_FAMILY " %d", first);
  faces = FcConfigGetFonts (config, FcSetApplication);
  for (int i = first; i < faces->nfont; i++) {
    FcPatternDel (faces->fonts[i], FC_FAMILY);
    FcPatternAddString (faces->fonts[i], FC_FAMILY, (const FcChar8 *) family);
  }
  g_string_append_printf (families, "%s%s", families->len > 0 ? "," : "", family);
  return TRUE;
}

char *
inlay_packed_fonts_get_folder (const char *home, const char *description, const char *file)
{
  g_autofree char *name = file != NULL ? g_path_get_basename (file) : NULL;
  g_autofree char *key = g_strjoin ("/", description, name, NULL);
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, key, -1);

  return g_strdup_printf ("%s/%.12s", home, digest);
}

/* Adds nothing unless @folder is one of a pack's. */
static void
add_packed_fonts (FcConfig *config, const char *folder, GString *families)
{
  g_autofree char *home = g_path_get_dirname (folder);
  g_autoptr (GDir) listing =
      g_str_has_suffix (home, "/" INLAY_PACKED_FONTS) ? g_dir_open (folder, 0, NULL) : NULL;
  g_autoptr (GSList) names = NULL;

  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    names = g_slist_prepend (names, (gpointer) g_intern_string (name));
  names = g_slist_sort (names, (GCompareFunc) strcmp);
  for (const GSList *name = names; name != NULL; name = name->next) {
    g_autofree char *path = g_build_filename (folder, name->data, NULL);

    /* File managers leave files of their own in folders. */
    add_font_file (config, path, families, NULL);
  }
}

static gboolean
add_fonts (PangoFontMap *map, const char *file, GString *families, GError **error)
{
  g_autoptr (FcConfig) config = FcInitLoadConfigAndFonts ();

  add_packed_fonts (config, file, families);
  if (families->len == 0 && !add_font_file (config, file, families, error))
    return FALSE;
  pango_fc_font_map_set_config (PANGO_FC_FONT_MAP (map), config);
  return TRUE;
}

/* Returns the length of the longest installed family that starts @description. */
static gsize
measure_family (PangoFontMap *map, const char *description)
{
  g_autofree PangoFontFamily **families = NULL;
  int n_families = 0;
  gsize longest = 0;

  pango_font_map_list_families (map, &families, &n_families);
  for (int i = 0; i < n_families; i++) {
    const char *name = pango_font_family_get_name (families[i]);
    gsize length = strlen (name);
    if (g_ascii_strncasecmp (description, name, length) == 0 &&
        (description[length] == ' ' || description[length] == '\0'))
      longest = MAX (longest, length);
  }
  return longest;
}

/* Left to itself, Pango takes the end of “Times New Roman” or “Arial Black” for a style, and the
 * first word of “Extra Bold” for part of the family. */
static PangoFontDescription *
parse_description (PangoFontMap *map, const char *description)
{
  g_autoptr (GRegex) two_words = g_regex_new (
      "\\b(extra|ultra|semi|demi) (bold|light|condensed|expanded)\\b", G_REGEX_CASELESS, 0, NULL);
  const char *comma = strrchr (description, ',');
  gsize length = comma != NULL ? (gsize) (comma - description) : measure_family (map, description);
  g_autofree char *family = g_strndup (description, length);
  g_autofree char *rest =
      g_regex_replace (two_words, description + length, -1, 0, "\\1-\\2", 0, NULL);
  g_autoptr (PangoFontDescription) style = pango_font_description_from_string (rest);
  gboolean is_whole = comma == NULL && pango_font_description_get_family (style) == NULL;
  g_autofree char *text = g_strconcat (family, is_whole ? "," : "", rest, NULL);

  return pango_font_description_from_string (text);
}

static gboolean
answers_to (FcPattern *font, const char *name)
{
  static const char *const generic[] = { "sans",    "sans-serif", "serif",     "mono", "monospace",
                                         "cursive", "fantasy",    "system-ui", NULL };
  g_autofree char *lower = g_ascii_strdown (name, -1);
  FcChar8 *family = NULL;

  for (int i = 0; FcPatternGetString (font, FC_FAMILY, i, &family) == FcResultMatch; i++)
    if (FcStrCmpIgnoreCase (family, (const FcChar8 *) name) == 0)
      return TRUE;
  return g_strv_contains (generic, lower);
}

/* Returns NULL if @font is of one of the @wanted families. */
static char *
name_stand_in (PangoFont *font, const char *wanted)
{
  g_auto (GStrv) names = g_strsplit (wanted, ",", -1);

  for (guint i = 0; names[i] != NULL; i++)
    if (answers_to (pango_fc_font_get_pattern (PANGO_FC_FONT (font)), g_strstrip (names[i])))
      return NULL;

  g_autoptr (PangoFontDescription) found = pango_font_describe (font);
  return g_strdup (pango_font_description_get_family (found));
}

static void
turn_off_hinting (PangoContext *context)
{
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (context, FALSE);
}

PangoContext *
inlay_font_context_new (const char *description, const char *file, double em, char **stand_in,
                        GError **error)
{
  g_autoptr (PangoFontMap) map = pango_cairo_font_map_new_for_font_type (CAIRO_FONT_TYPE_FT);
  g_autoptr (GString) families = g_string_new (NULL);
  if (file != NULL && !add_fonts (map, file, families, error))
    return NULL;

  g_autoptr (PangoContext) context = pango_font_map_create_context (map);
  g_autoptr (PangoFontDescription) wanted = parse_description (map, description);
  if (file != NULL || pango_font_description_get_family (wanted) == NULL)
    pango_font_description_set_family (wanted, file != NULL ? families->str : DEFAULT_FAMILY);
  pango_font_description_set_absolute_size (wanted, em * PANGO_SCALE);
  pango_context_set_font_description (context, wanted);
  /* A document looks the same whatever the user's language. */
  pango_context_set_language (context, pango_language_from_string ("en"));
  turn_off_hinting (context);

  g_autoptr (PangoFont) font = pango_context_load_font (context, wanted);
  if (font == NULL) {
    refuse (error, G_IO_ERROR_FAILED, _ ("No fonts are installed"));
    return NULL;
  }
  *stand_in = name_stand_in (font, pango_font_description_get_family (wanted));
  return g_steal_pointer (&context);
}
