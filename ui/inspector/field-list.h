/* A page of fields that a function describes afresh whenever the document changes. Its widgets are
 * kept while the rows stay the same, so that a drag or the focus is not disturbed. */
#pragma once

#include "ui/inspector/field.h"

G_BEGIN_DECLS

#define INLAY_TYPE_FIELD_LIST (inlay_field_list_get_type ())
G_DECLARE_FINAL_TYPE (InlayFieldList, inlay_field_list, INLAY, FIELD_LIST, GtkBox)

typedef void (*InlayFieldListFunc) (InlayFieldList *form, gpointer page);
/* @input is the form's copy of what the field was described by. */
typedef void (*InlayFieldListEditFunc) (InlayFieldList *form, const InlayInput *input,
                                        InlayValue value, gpointer page);

/* Takes over @page, which is passed to every callback. */
InlayFieldList *inlay_field_list_new (InlayDocument *document, InlayFieldListFunc describe,
                                      gpointer page, GDestroyNotify free_page);
gpointer inlay_field_list_get_page (InlayFieldList *self);
/* For when the description depends on something other than the document. */
void inlay_field_list_refresh (InlayFieldList *self);

/* For @describe. Strings must last as long as the form; a list of choices is copied. */

void inlay_field_list_add_section (InlayFieldList *self, const char *title);
/* Goes on the last section's rule, from the right. It shows @label if @icon is NULL. */
void inlay_field_list_add_button (InlayFieldList *self, const char *name, const char *icon,
                                  const char *label, InlayFieldListFunc clicked);
void inlay_field_list_add_note (InlayFieldList *self, const char *text);
void inlay_field_list_add_field (InlayFieldList *self, const InlayInput *input,
                                 InlayFieldState state, InlayFieldListEditFunc edited);

/* A choice if @input has choices. @text may be NULL. */
void inlay_field_list_add_text (InlayFieldList *self, InlayInput input, const char *text,
                                InlayFieldListEditFunc edited);
/* The fields "min" and "max". An end at G_MAXFLOAT is shown as not set. */
void inlay_field_list_add_limits (InlayFieldList *self, InlayRange limits,
                                  InlayFieldListEditFunc edited);

G_END_DECLS
