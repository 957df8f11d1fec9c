#include "core/graph/notes.h"

#include "core/graph/groups.h"

static const InlayEntry *
get_notes (const InlayDocument *self)
{
  return inlay_entry_get_map (
      self->group != NULL ? inlay_document_get_group_entry (self, self->group) : self->root,
      "notes");
}

GArray *
inlay_document_list_notes (const InlayDocument *self)
{
  const InlayEntry *entries = get_notes (self);
  GArray *notes = g_array_new (FALSE, FALSE, sizeof (InlayNote));

  for (guint i = 0; entries != NULL && i < entries->n_children; i++) {
    const InlayEntry *entry = entries->children[i];
    const InlayValue *box = inlay_entry_get_value (entry, "box");
    const InlayValue *text = inlay_entry_get_value (entry, "text");
    InlayNote note = { entry->key,
                       text->kind == INLAY_VALUE_STRING ? text->text : g_intern_static_string (""),
                       .is_frame = inlay_entry_get_value (entry, "frame")->boolean };

    memcpy (note.box, box->numbers, sizeof note.box);
    if (box->n_numbers == 4 && inlay_numbers_fit (note.box, 4))
      g_array_append_val (notes, note);
  }
  return notes;
}

/* A NULL @entry removes the note, and with the last one, the section. */
static void
put_note (InlayDocument *self, const char *name, const InlayEntry *entry)
{
  g_autoptr (InlayEntry) old = inlay_entry_ref (get_notes (self))
                                   ?: inlay_entry_new_group (INLAY_ENTRY_MAP, "notes", NULL, 0);
  g_autoptr (InlayEntry) notes = inlay_entry_put (old, INLAY_KEYS (name), entry);

  if (notes != old)
    inlay_document_edit_root (
        self,
        inlay_entry_put (self->root,
                         self->group != NULL
                             ? INLAY_KEYS ("groups", self->group->entry->key, "notes")
                             : INLAY_KEYS ("notes"),
                         notes->n_children > 0 ? notes : NULL),
        INLAY_CHANGE_LAYOUT);
}

const char *
inlay_document_set_note (InlayDocument *self, InlayNote note)
{
  const char *name = note.name != NULL ? g_intern_string (note.name)
                                       : inlay_make_free_name (note.is_frame ? "frame" : "note",
                                                               inlay_map_has_key, get_notes (self));
  g_autoptr (InlayEntry) entry = inlay_entry_ref (inlay_entry_get_map (get_notes (self), name))
                                     ?: inlay_entry_new_group (INLAY_ENTRY_MAP, name, NULL, 0);

  inlay_entry_assign (&entry, INLAY_KEYS ("box"), inlay_value_numbers (note.box, 4));
  inlay_entry_assign (&entry, INLAY_KEYS ("text"), inlay_value_string (note.text));
  inlay_entry_assign (&entry, INLAY_KEYS ("frame"),
                      note.is_frame ? inlay_value_boolean (TRUE) : (InlayValue){ 0 });
  put_note (self, name, entry);
  return name;
}

void
inlay_document_remove_note (InlayDocument *self, const char *name)
{
  put_note (self, name, NULL);
}
