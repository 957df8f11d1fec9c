/* One row of the inspector: a label, and an editor for whatever the row is told to show.
 *
 * Signals:
 *   edited (const InlayValue *value): the handler puts @value in the document. The field has seen
 *     to it that a drag is one undo step. INLAY_VALUE_UNSET means reset, unlink or empty.
 *   exposed (): the user wants the value to be a parameter of the document.
 */
#pragma once

#include <gtk/gtk.h>

#include "core/graph/document.h"

G_BEGIN_DECLS

#define INLAY_TYPE_FIELD (inlay_field_get_type ())
G_DECLARE_FINAL_TYPE (InlayField, inlay_field, INLAY, FIELD, GtkBox)

typedef struct {
  InlaySourceKind kind;
  /* For a value: which editor it gets. Not INLAY_DATA_NUMERIC. */
  InlayDataType type;
  /* For a link, the link. A colour is three numbers or "#rrggbb"; a choice is its name. */
  InlayValue value;
  /* The document parameter that the value comes from, or NULL. */
  const char *parameter;
  /* Whether there is anything to reset. */
  gboolean is_set;
  /* For a ramp: the choice that its node has made, or INLAY_VALUE_UNSET. */
  InlayValue interpolation;
} InlayFieldState;

/* The state that shows @source, a value that was read for @input from @written. */
InlayFieldState inlay_field_state_for_value (const InlayInput *input, const InlayValue *written,
                                             const InlaySource *source);
/* @parameter must have a type. A value that is not of that type is shown as zero or empty. */
InlayFieldState inlay_field_state_for_parameter (const InlayParameter *parameter);

/* @input must outlive the field, and names the widget. Its label and help may be NULL. A file input
 * with choices is a mesh, and they are the built-in ones. */
InlayField *inlay_field_new (InlayDocument *document, const InlayInput *input);

/* The editor alone, without a label or buttons: for a part of another field. */
InlayField *inlay_field_new_bare (InlayDocument *document, const InlayInput *input);

/* Edits nothing. The editor is replaced only if the kind, type or parameter has changed. */
void inlay_field_show (InlayField *self, const InlayFieldState *state);

/* Gives the field the button that emits "exposed". */
void inlay_field_offer_exposing (InlayField *self);

/* For editors. */

void inlay_field_show_again (InlayField *self);
const InlayInput *inlay_field_get_input (InlayField *self);
InlayDocument *inlay_field_get_document (InlayField *self);
const char *inlay_field_get_label (InlayField *self);
const InlayValue *inlay_field_get_value (InlayField *self);

const InlayValue *inlay_field_get_interpolation (InlayField *self);
/* The type that a parameter needs to hold the value. */
InlayDataType inlay_field_get_parameter_type (InlayField *self);

/* @continues asks to share an undo step with this field's last edit. It is granted only if nothing
 * else has happened to the document since. */
void inlay_field_edit (InlayField *self, InlayValue value, gboolean continues);

G_END_DECLS
