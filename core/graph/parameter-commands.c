#include "core/graph/parameter-commands.h"

#include <glib/gi18n-lib.h>

#include "core/graph/document-private.h"

typedef struct {
  /* Interned. */
  const char *name;
  InlayValue replacement;
} Substitution;

static gboolean
is_declared (const char *name, gconstpointer document)
{
  return inlay_document_find_parameter (document, name, NULL);
}

const char *
inlay_document_add_parameter (InlayDocument *self, const char *stem, InlayDataType type,
                              InlayValue value)
{
  const char *name = inlay_make_free_name (stem, is_declared, self);

  inlay_document_declare_parameter (self, name, type, value);
  return name;
}

void
inlay_document_annotate_parameter (InlayDocument *self, const char *name, const char *key,
                                   InlayValue value)
{
  g_return_if_fail (is_declared (name, self));

  inlay_document_edit_root (
      self, inlay_entry_set (self->root, INLAY_KEYS ("parameters", name, key), value),
      INLAY_CHANGE_VALUES);
}

static InlayValue
substitute (const InlayEntry *parent, const InlayEntry *entry, gconstpointer data)
{
  const Substitution *substitution = data;

  return entry->value.kind == INLAY_VALUE_PARAMETER && entry->value.text == substitution->name
             ? substitution->replacement
             : entry->value;
}

/* Takes a parameter out of @root, which it takes over, and replaces every use of it. */
static void
retire (InlayDocument *self, InlayEntry *root, const Substitution *substitution)
{
  const char *const *const places[] = { INLAY_KEYS ("groups", "*", "nodes", "*", "inputs", "*"),
                                        INLAY_KEYS ("groups", "*", "outputs", "*", "value") };

  inlay_entry_assign (&root, INLAY_KEYS ("parameters", substitution->name), (InlayValue){ 0 });
  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    inlay_entry_replace (&root, inlay_entry_rewrite (root, places[i], substitute, substitution));

  inlay_document_begin_edit (self);
  inlay_document_change_root (self, root, INLAY_CHANGE_VALUES);
  for (guint i = 0; i < inlay_document_get_n_nodes (self); i++) {
    const InlayNode *node = inlay_document_get_node (self, i);

    inlay_document_change_entry (self, node,
                                 inlay_entry_rewrite (node->state.entry, INLAY_KEYS ("inputs", "*"),
                                                      substitute, substitution),
                                 INLAY_CHANGE_VALUES);
  }
  inlay_document_end_edit (self);
}

gboolean
inlay_document_rename_parameter (InlayDocument *self, const char *name, const char *new_name,
                                 GError **error)
{
  const InlayEntry *entry = inlay_entry_get (inlay_entry_get_map (self->root, "parameters"), name);

  g_return_val_if_fail (entry != NULL, FALSE);

  if (g_str_equal (name, new_name))
    return TRUE;
  if (*new_name == '\0' || strchr (new_name, '=') != NULL) {
    g_set_error_literal (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                         _ ("A parameter needs a name, without “=” in it"));
    return FALSE;
  }
  if (is_declared (new_name, self)) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                 _ ("There is already a parameter called “%s”"), new_name);
    return FALSE;
  }
  retire (self, inlay_entry_put (self->root, INLAY_KEYS ("parameters", new_name), entry),
          &(Substitution){ entry->key, inlay_value_parameter (new_name) });
  return TRUE;
}

void
inlay_document_remove_parameter (InlayDocument *self, const char *name)
{
  InlayParameter parameter;

  if (inlay_document_find_parameter (self, name, &parameter))
    retire (self, inlay_entry_ref (self->root), &(Substitution){ parameter.name, parameter.value });
}
