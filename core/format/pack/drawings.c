/* SVG drawings. librsvg reads only files in a drawing's folder or below, so no others are packed:
 * a drawing cannot draw the user's other files into a pack. */
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/format/pack/packer.h"

/* The image reader takes no more. */
#define MAX_TEXT_SIZE (256 << 20)

/* An attribute or an instruction's href, and CSS's url() and @import. */
#define REFERENCE                                                                                  \
  "(?|href\\s*=\\s*\"([^\"#]++)|href\\s*=\\s*'([^'#]++)|url\\(\\s*(?:[\"']|&quot;)?([^\"')#&]++)|" \
  "@import\\s+[\"']([^\"']++))"

typedef struct {
  InlayPacker *packer;
  /* Where the outermost drawing is, with links followed, and where its copy goes. */
  GFile *home;
  GFile *new_home;
  /* The folder of the file that is being read. */
  GFile *folder;
} Drawing;

gboolean
inlay_pack_is_drawing (const char *path)
{
  return g_regex_match_simple ("\\.svgz?$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Returns NULL for what is not a file of the drawing's. */
static GFile *
resolve (const Drawing *self, const char *reference)
{
  g_autoptr (GString) text = g_string_new (reference);
  g_autofree char *unescaped = NULL;
  g_autofree char *real = NULL;
  g_autoptr (GFile) file = NULL;
  g_autoptr (GFile) real_file = NULL;

  if (g_str_has_prefix (reference, "data:"))
    return NULL;
  g_string_replace (text, "&amp;", "&", 0);
  if (g_str_has_prefix (reference, "file://"))
    g_string_erase (text, 0, (gssize) strlen ("file://"));
  unescaped = g_uri_unescape_string (g_strstrip (text->str), NULL);
  file = g_file_resolve_relative_path (self->folder, unescaped ?: text->str);
  real = realpath (g_file_peek_path (file), NULL);
  if (real == NULL || !g_file_test (real, G_FILE_TEST_IS_REGULAR))
    return NULL;
  real_file = g_file_new_for_path (real);
  return g_file_has_prefix (real_file, self->home) ? g_steal_pointer (&real_file) : NULL;
}

static void copy_text (const Drawing *outer, const char *path, const char *target);

static void
copy_part (const Drawing *self, GFile *file)
{
  g_autofree char *inside = g_file_get_relative_path (self->home, file);
  g_autofree char *target = g_build_filename (g_file_peek_path (self->new_home), inside, NULL);
  const char *path = g_file_peek_path (file);

  if (inlay_pack_is_drawing (path) || g_str_has_suffix (path, ".css"))
    copy_text (self, path, target);
  else
    inlay_packer_copy (self->packer, path, target);
}

/* Every reference becomes a relative one. */
static gboolean
follow_reference (const GMatchInfo *match, GString *result, gpointer data)
{
  const Drawing *self = data;
  g_autofree char *whole = g_match_info_fetch (match, 0);
  g_autofree char *reference = g_match_info_fetch (match, 1);
  g_autoptr (GFile) file = resolve (self, reference);
  g_autofree char *relative = NULL;

  g_string_append (result, whole);
  if (file == NULL)
    return FALSE;
  copy_part (self, file);
  relative = inlay_make_relative_path (g_file_peek_path (self->folder), g_file_peek_path (file));
  g_string_truncate (result, result->len - strlen (reference));
  g_string_append_uri_escaped (result, relative, "/", FALSE);
  return FALSE;
}

/* Unzips an SVGZ. Returns NULL if it cannot be read, or is not text that can be searched. */
static char *
read_text (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GInputStream) stream = G_INPUT_STREAM (g_file_read (file, NULL, NULL));
  g_autoptr (GConverter) unzipper =
      G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  g_autoptr (GInputStream) plain = NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  char block[BUFSIZ];
  gssize count;

  if (stream == NULL)
    return NULL;
  plain = g_ascii_tolower (path[strlen (path) - 1]) == 'z'
              ? g_converter_input_stream_new (stream, unzipper)
              : g_object_ref (stream);
  while ((count = g_input_stream_read (plain, block, sizeof block, NULL, NULL)) > 0 &&
         text->len <= MAX_TEXT_SIZE)
    g_string_append_len (text, block, count);
  return count == 0 && strlen (text->str) == text->len ? g_strdup (text->str) : NULL;
}

static void
report_fonts (const InlayPacker *packer, const char *path, const char *text)
{
  g_autofree char *name = g_filename_display_basename (path);

  if (g_regex_match_simple ("<(\\w+:)?text[\\s>]", text, G_REGEX_RAW, 0))
    inlay_losses_add (packer->job->losses, INLAY_LOSS_DROPPED, NULL,
                      _ ("The fonts of the text in “%s” are not in the pack. Turn that text into "
                         "paths"),
                      name);
}

static void
copy_text (const Drawing *outer, const char *path, const char *target)
{
  g_autoptr (GRegex) pattern = g_regex_new (REFERENCE, G_REGEX_RAW, 0, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  Drawing self = { outer->packer, outer->home, outer->new_home, folder };
  g_autofree char *text = NULL;
  g_autofree char *rewritten = NULL;

  /* Drawings may show each other. */
  if (!g_hash_table_add (self.packer->drawings, g_strdup (target)))
    return;
  text = read_text (path);
  if (text != NULL) {
    report_fonts (self.packer, path, text);
    rewritten = g_regex_replace_eval (pattern, text, -1, 0, 0, follow_reference, &self, NULL);
  }
  inlay_outputs_protect (self.packer->job->outputs, path);
  if (rewritten != NULL && !g_str_equal (rewritten, text))
    inlay_packer_add (self.packer, target, rewritten, strlen (rewritten));
  else
    inlay_packer_copy (self.packer, path, target);
}

void
inlay_packer_copy_with_parts (InlayPacker *self, const char *path, const char *target)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *real_folder = realpath (folder, NULL);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *real = g_build_filename (real_folder ?: folder, name, NULL);
  g_autofree char *new_folder = g_path_get_dirname (target);
  g_autoptr (GFile) home = g_file_new_for_path (real_folder ?: folder);
  g_autoptr (GFile) new_home = g_file_new_for_path (new_folder);

  if (inlay_pack_is_drawing (path))
    copy_text (&(Drawing){ self, home, new_home, home }, real, target);
  else
    inlay_packer_copy (self, path, target);
}
