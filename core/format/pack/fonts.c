/* Installed fonts, which another computer may lack. */
#include <fontconfig/fontconfig.h>
#include <glib/gi18n-lib.h>
#include <pango/pangofc-font.h>

#include "core/assets/text/fonts.h"
#include "core/format/pack/packer.h"
#include "core/graph/commands.h"
#include "core/graph/document-private.h"

/* Any will do. */
#define EM 64

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FcPattern, FcPatternDestroy)

typedef struct {
  InlayPacker *packer;
  const InlayDocument *document;
  const InlayNodeType *type;
} Pinning;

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
  FcChar8 *file = NULL;

  if (font != NULL)
    FcPatternGetString (pango_fc_font_get_pattern (PANGO_FC_FONT (font)), FC_FILE, 0, &file);
  return g_intern_string ((const char *) file);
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
has_characters (const char *file, const char *text)
{
  int n_faces;
  g_autoptr (FcPattern) face = FcFreeTypeQuery ((const FcChar8 *) file, 0, NULL, &n_faces);
  FcCharSet *characters;

  if (face == NULL || FcPatternGetCharSet (face, FC_CHARSET, 0, &characters) != FcResultMatch)
    return TRUE;
  for (; *text != '\0'; text = g_utf8_next_char (text)) {
    const gunichar character = g_utf8_get_char (text);

    if (g_unichar_isgraph (character) && !FcCharSetHasChar (characters, character))
      return FALSE;
  }
  return TRUE;
}

/* Reading a face is slow, and those for text have all of ASCII. */
static void
report_fallback (const Pinning *self, const InlayEntry *node, const char *file)
{
  const char *text =
      get_text (self, inlay_entry_get_value (inlay_entry_get_map (node, "inputs"), "text"));

  if (file != NULL && text != NULL && !g_str_is_ascii (text) && !has_characters (file, text))
    inlay_losses_add (
        self->packer->job->losses, INLAY_LOSS_DROPPED, node->key, "%s",
        _ ("The fonts that fill in characters that a text’s own lacks are not in the pack"));
}

/* Returns what the node's "font_file" should become, or NULL to leave it. */
static const char *
choose_file (const Pinning *self, const InlayEntry *node)
{
  const InlayEntry *inputs = inlay_entry_get_map (node, "inputs");
  const InlayValue *file = inlay_entry_get_value (inputs, "font_file");
  GHashTable *fonts = self->packer->fonts;
  const char *description;

  if (g_strcmp0 (inlay_entry_get_value (node, "type")->text, self->type->name) != 0)
    return NULL;
  if (file->kind != INLAY_VALUE_UNSET && g_strcmp0 (file->text, "") != 0) {
    const char *own = get_text (self, file);
    g_autofree char *path = own != NULL ? inlay_document_resolve_path (self->document, own) : NULL;

    report_fallback (self, node, path);
    return NULL;
  }
  description = get_text (self, inlay_entry_get_value (inputs, "font"));
  if (description == NULL) {
    inlay_losses_add (self->packer->job->losses, INLAY_LOSS_DROPPED, node->key, "%s",
                      _ ("A font that a group’s input chooses is not in the pack"));
    return NULL;
  }
  if (!g_hash_table_contains (fonts, description))
    g_hash_table_insert (fonts, (gpointer) description, (gpointer) find_font_file (description));
  report_fallback (self, node, g_hash_table_lookup (fonts, description));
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
