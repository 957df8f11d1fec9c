/* Reading a user's XML. Nothing is fetched, and no entity or DTD outside the file is read. */
#pragma once

#include <libxml/tree.h>

#include "core/graph/finding.h"

G_BEGIN_DECLS

#define INLAY_MAX_XML_SIZE (512 << 20)
#define INLAY_MAX_XML_DEPTH 1024
/* Elements, comments and attributes. libxml2 takes up to 400 bytes for each. */
#define INLAY_MAX_XML_PARTS 3000000
/* Of one element. libxml2 compares each with all before it. */
#define INLAY_MAX_XML_ATTRIBUTES 256

typedef struct InlayXml InlayXml;

/* Sets @error only if the file cannot be read. If it is not well formed, or is too large, this
 * returns NULL with an error among @findings. */
InlayXml *inlay_xml_load (const char *path, GPtrArray *findings, GError **error);
/* The same for a file that has been read already. */
InlayXml *inlay_xml_parse (const char *text, gsize size, GPtrArray *findings);
void inlay_xml_free (InlayXml *self);

xmlNode *inlay_xml_get_root (const InlayXml *self);
/* Where an element of a loaded file starts. */
InlayLocation inlay_xml_locate (const xmlNode *element);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayXml, inlay_xml_free)

G_END_DECLS
