/* Installed fonts, which another computer may lack. */
#include <fontconfig/fontconfig.h>
#include <pango/pangofc-font.h>

#include "core/assets/text/fonts.h"
#include "core/assets/text/lettering.h"
#include "core/assets/text/packed-fonts.h"
#include "core/format/pack/packer.h"
#include "core/graph/commands.h"
#include "core/graph/document-private.h"
#include "core/graph/groups.h"

/* Any will do. */
#define EM 64

#if !PANGO_VERSION_CHECK(1, 52, 0)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PangoFontset, g_object_unref)
#endif

typedef struct {
  InlayPacker *packer;
  const InlayDocument *document;
  const InlayNodeType *type;
} Pinning;

/* Interned. */
static const char *
get_file (PangoFont *font)
{
  FcChar8 *file = NULL;

  if (font != NULL)
    FcPatternGetString (pango_fc_font_get_pattern (PANGO_FC_FONT (font)), FC_FILE, 0, &file);
  return g_intern_string ((const char *) file);
}

/* The file of the face that is drawn here, which may be a stand-in's. */
static const char *
find_font_file (const char *description)
{
  g_autofree char *stand_in = NULL;
  g_autoptr (PangoContext) context =
      inlay_font_context_new (description, NULL, EM, &stand_in, NULL);
  g_autoptr (PangoFont) font =
      context != NULL
          ? pango_context_load_font (context, pango_context_get_font_description (context))
          : NULL;

  return get_file (font);
}

/* Returns NULL if it is not the same for every use of the node. */
static const char *
get_text (const Pinning *self, const InlayValue *value)
{
  InlayParameter parameter;

  if (value->kind == INLAY_VALUE_UNSET)
    return "";
  if (value->kind == INLAY_VALUE_PARAMETER &&
      inlay_document_find_parameter (self->document, value->text, &parameter))
    return parameter.value.kind == INLAY_VALUE_STRING ? parameter.value.text : NULL;
  return value->kind == INLAY_VALUE_STRING ? value->text : NULL;
}

static gboolean
is_empty (const InlayValue *value)
{
  return value->kind == INLAY_VALUE_UNSET || g_strcmp0 (value->text, "") == 0;
}

/* Returns what the node's "font_file" should become, or NULL to leave it. */
static const char *
choose_file (const Pinning *self, const InlayEntry *node)
{
  const InlayEntry *inputs = inlay_entry_get_map (node, "inputs");
  const InlayValue *file = inlay_entry_get_value (inputs, "font_file");
  GHashTable *fonts = self->packer->fonts;
  const char *description;

  if (g_strcmp0 (inlay_entry_get_value (node, "type")->text, self->type->name) != 0 ||
      !is_empty (file))
    return NULL;
  description = get_text (self, inlay_entry_get_value (inputs, "font"));
  if (description == NULL)
    return NULL;
  if (!g_hash_table_contains (fonts, description))
    g_hash_table_insert (fonts, (gpointer) description, (gpointer) find_font_file (description));
  return g_hash_table_lookup (fonts, description);
}

static InlayEntry *
pin_in_group (const InlayEntry *node, gconstpointer self)
{
  const char *file = choose_file (self, node);

  if (file == NULL)
    return inlay_entry_ref (node);
  return inlay_entry_set (node, INLAY_KEYS ("inputs", "font_file"), inlay_value_string (file));
}

void
inlay_packer_pin_fonts (InlayPacker *packer, InlayDocument *document)
{
  const Pinning self = { packer, document,
                         inlay_registry_find (inlay_document_get_registry (document), "text") };

  if (self.type == NULL)
    return;
  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const InlayNode *node = inlay_document_get_node (document, i);
    const char *file = node->type == self.type ? choose_file (&self, node->state.entry) : NULL;

    if (file != NULL)
      inlay_document_set_input (document, inlay_node_get_name (node), "font_file",
                                inlay_value_string (file));
  }
  inlay_document_edit_root (document,
                            inlay_entry_filter (document->root,
                                                INLAY_KEYS ("groups", "*", "nodes", "*"),
                                                pin_in_group, &self),
                            INLAY_CHANGE_VALUES);
}

typedef struct {
  InlayPacker *packer;
  char *folder;
  /* The interned paths of the fonts that draw the text and have yet to be copied. */
  GHashTable *wanted;
  guint rank;
} Copying;

static void
want_fonts_of_text (const Copying *self, PangoContext *context, const char *text)
{
  g_autoptr (PangoLayout) layout = pango_layout_new (context);

  pango_layout_set_text (layout, text, -1);
  for (const GSList *line = pango_layout_get_lines_readonly (layout); line; line = line->next)
    for (const GSList *run = ((PangoLayoutLine *) line->data)->runs; run; run = run->next)
      g_hash_table_add (self->wanted,
                        (gpointer) get_file (((PangoLayoutRun *) run->data)->item->analysis.font));
  g_hash_table_remove (self->wanted, NULL);
}

/* Its place in the order that fonts are tried in here goes into its name. */
static void
copy_font (const char *file, gpointer unused, const Copying *self)
{
  g_autofree char *name = g_filename_display_basename (file);
  g_autofree char *target = g_strdup_printf ("%s/%04u-%s", self->folder, self->rank, name);

  inlay_packer_copy (self->packer, file, target);
}

static gboolean
copy_if_wanted (PangoFontset *fonts, PangoFont *font, gpointer data)
{
  Copying *self = data;

  if (g_hash_table_remove (self->wanted, get_file (font)))
    copy_font (get_file (font), NULL, self);
  self->rank++;
  return g_hash_table_size (self->wanted) == 0;
}

/* @is_pinned says whether the packed node names the first of its fonts as its "font_file". */
static void
copy_fonts (InlayPacker *packer, const InlayTypesetting *setting, gboolean is_pinned)
{
  g_autofree char *old_home =
      inlay_document_resolve_path (packer->job->document, INLAY_PACKED_FONTS);
  g_autofree char *old =
      inlay_packed_fonts_get_folder (old_home, setting->font, setting->font_file);
  g_autofree char *stand_in = NULL;
  /* The document may be in a pack already. */
  g_autoptr (PangoContext) context = inlay_font_context_new (
      setting->font, g_file_test (old, G_FILE_TEST_IS_DIR) ? old : setting->font_file, EM,
      &stand_in, NULL);

  if (context == NULL)
    return;

  const PangoFontDescription *description = pango_context_get_font_description (context);
  g_autoptr (PangoFont) first = pango_context_load_font (context, description);
  g_autoptr (PangoFontset) fonts =
      pango_context_load_fontset (context, description, pango_context_get_language (context));
  const char *named = setting->font_file ?: is_pinned ? get_file (first) : NULL;
  g_autofree char *home = g_build_filename (packer->folder, INLAY_PACKED_FONTS, NULL);
  g_autofree char *folder = inlay_packed_fonts_get_folder (
      home, setting->font, named != NULL ? g_hash_table_lookup (packer->copies, named) : NULL);
  g_autoptr (GHashTable) wanted = g_hash_table_new (NULL, NULL);
  Copying self = { packer, folder, wanted, 0 };

  g_hash_table_add (wanted, (gpointer) get_file (first));
  want_fonts_of_text (&self, context, setting->text);
  if (named != NULL && g_hash_table_size (wanted) == 1)
    return;
  pango_fontset_foreach (fonts, copy_if_wanted, &self);
  /* Emoji, and some scripts, have an order of their own. */
  g_hash_table_foreach (wanted, (GHFunc) copy_font, &self);
}

static const char *
resolve_text (const InlayDocument *document, const InlayNode *node, const char *input)
{
  InlaySource source;

  inlay_document_resolve_input (document, node,
                                (guint) inlay_node_type_find_input (node->type, input), &source);
  return source.text != NULL ? source.text : "";
}

static void
copy_fonts_of_node (InlayPacker *packer, const InlayDocument *expanded, const InlayNode *node,
                    GHashTable *seen)
{
  const InlayEntry *inputs = inlay_entry_get_map (node->state.entry, "inputs");
  const char *file = resolve_text (expanded, node, "font_file");
  g_autofree char *path = *file != '\0' ? inlay_document_resolve_path (expanded, file) : NULL;
  const InlayTypesetting setting = { resolve_text (expanded, node, "text"),
                                     resolve_text (expanded, node, "font"), .font_file = path };
  const gboolean is_pinned =
      is_empty (inlay_entry_get_value (inputs, "font_file")) &&
      inlay_entry_get_value (inputs, "font")->kind != INLAY_VALUE_GROUP_INPUT;

  if (g_utf8_strlen (setting.text, -1) <= INLAY_LETTERING_MAX_CHARACTERS &&
      g_hash_table_add (
          seen, g_strdup_printf ("%d\n%s\n%s\n%s", is_pinned, file, setting.font, setting.text)))
    copy_fonts (packer, &setting, is_pinned);
}

void
inlay_packer_copy_other_fonts (InlayPacker *packer)
{
  g_autoptr (InlayDocument) expanded =
      inlay_document_expand_all (packer->job->document, NULL, NULL);
  const InlayNodeType *type =
      inlay_registry_find (inlay_document_get_registry (packer->job->document), "text");
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; expanded != NULL && i < inlay_document_get_n_nodes (expanded); i++) {
    const InlayNode *node = inlay_document_get_node (expanded, i);

    if (node->type == type)
      copy_fonts_of_node (packer, expanded, node, seen);
  }
}
