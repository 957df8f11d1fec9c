/* Edits as the user means them, made of the document's commands. Each is one undo step. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

/* How @document should store the absolute @path. Fails if a file cannot hold that name. */
gboolean inlay_path_to_value (const InlayDocument *document, const char *path, InlayValue *value,
                              GError **error);

/* How many a plain value of @type has. */
guint inlay_count_numbers (InlayDataType type);
/* The plain value in @source, as one of @type. A choice is one of @input's. */
InlayValue inlay_source_to_value (const InlaySource *source, const InlayInput *input,
                                  InlayDataType type);

/* Whether an input that holds @written takes its value from a parameter that can be edited. */
gboolean inlay_find_bound_parameter (const InlayDocument *document, const InlayValue *written,
                                     InlayParameter *parameter);

/* Sets the input, or the parameter that it is bound to. Unsetting a bound input detaches it and
 * leaves it the parameter's value. */
void inlay_edit_input (InlayDocument *document, const char *node, const char *input,
                       InlayValue value);

/* Binds the input to a new parameter of @type, which has @value and the input's name and help. */
void inlay_expose_input (InlayDocument *document, const char *node, const InlayInput *input,
                         InlayDataType type, InlayValue value);

/* As inlay_document_set_scene_value(). But a new mesh does not inherit the last one's unit or axis,
 * and an environment with nothing left in it gives way to the studio's. */
void inlay_edit_scene (InlayDocument *document, const char *place, InlayValue value);

/* Whether @node, which may be NULL, has an "origin" to put on a surface. */
gboolean inlay_node_can_be_placed (const InlayNode *node);

/* The name of the node that a click on the object should move: @selected, a node linked straight
 * into it, or the only one that can be placed. @selected and the result may be NULL. */
const char *inlay_find_node_to_place (const InlayDocument *document, const char *selected);

/* Sets the node's "origin" and "normal", where it has them and they are not linked. The origin is
 * rounded to a ten-thousandth of @object_size. */
void inlay_put_on_surface (InlayDocument *document, const char *node, const float origin[3],
                           const float normal[3], float object_size);

G_END_DECLS
