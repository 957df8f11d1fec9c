/* Nodes that hand an input straight on: reroutes, and nodes that are bypassed. Whatever resolves an
 * input sees past them, so the compiler never meets one. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

/* A bend in a wire, of whatever type feeds it. Every document has it, whatever its registry. */
extern const InlayNodeType inlay_reroute_node;

gboolean inlay_node_is_reroute (const InlayNode *node);
gboolean inlay_node_is_bypassed (const InlayNode *node);
/* FALSE for materials, reroutes and unknown types. */
gboolean inlay_node_can_be_bypassed (const InlayNode *node);

/* The input that takes the node's place when it is bypassed or dissolved: its base, or else the
 * first linked one that is like its first output. NULL if there is none. */
const InlayInput *inlay_node_get_through_input (const InlayNode *node);

/* @value, or if it is a link to a node that hands on, what stands at the far end. That is
 * INLAY_VALUE_UNSET if nothing does. A bypassed decal stays, with its base branch alone. */
const InlayValue *inlay_document_see_through (const InlayDocument *self, const InlayValue *value);

/* As inlay_document_resolve_input(), but as if @node itself were not bypassed: for showing it. */
void inlay_document_resolve_own_input (const InlayDocument *self, const InlayNode *node,
                                       guint input, InlaySource *source);

typedef struct {
  const char *node;
  const char *input;
} InlayInputRef;

/* The InlayInputRefs that link to the interned @name, in order of node and input. */
GArray *inlay_document_list_uses (const InlayDocument *self, const char *name);

/* Commands, as in commands.h. */

void inlay_document_set_bypassed (InlayDocument *self, const char *node, gboolean bypassed);
/* Removes a node, and links its users to what fed its through input. */
void inlay_document_dissolve_node (InlayDocument *self, const char *node);

/* Leads @inputs, which one output feeds, through a new reroute, and returns its name. The meaning
 * stays, so it is announced as a change of layout. */
const char *inlay_document_add_reroute (InlayDocument *self, const InlayInputRef *inputs,
                                        guint n_inputs);

G_END_DECLS
