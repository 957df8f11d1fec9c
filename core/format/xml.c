#include "core/format/xml.h"

#include <glib/gi18n-lib.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

struct InlayXml {
  xmlDoc *document;
  /* The InlayLocations that the elements' `_private` point at. */
  GPtrArray *locations;
  /* How many elements are open. */
  guint depth;
  /* The first fatal one, since the rest follow from it. */
  char *fault;
  InlayLocation fault_location;
};

/* The parser stands at the end of the start tag, all of which is still in its buffer. */
static InlayLocation
find_start_tag (const xmlParserInput *input)
{
  InlayLocation location = { (guint) input->line, (guint) input->col };
  const xmlChar *at = input->cur;

  for (; at > input->base && *at != '<'; at--) {
    location.line -= at[-1] == '\n';
    location.column -= (at[-1] & 0xc0) != 0x80;
  }
  if (location.line != (guint) input->line) {
    for (location.column = 1; at > input->base && at[-1] != '\n'; at--)
      location.column += (at[-1] & 0xc0) != 0x80;
  }
  location.column = (guint) MAX ((int) location.column, 1);
  return location;
}

static void
note_fault (xmlParserCtxt *parser, const char *message)
{
  InlayXml *self = parser->_private;

  if (self->fault == NULL) {
    self->fault = g_strstrip (g_strdup (message));
    self->fault_location = (InlayLocation){ (guint) xmlSAX2GetLineNumber (parser),
                                            (guint) xmlSAX2GetColumnNumber (parser) };
  }
}

static void
note_error (void *parser, xmlError *error)
{
  if (error->level == XML_ERR_FATAL)
    note_fault (parser, error->message);
}

/* XML_PARSE_HUGE, which meshes need, also lifts libxml2's guard against entities that multiply. */
static void
refuse_entity (void *parser, const xmlChar *name, int type, const xmlChar *public_id,
               const xmlChar *system_id, G_GNUC_UNUSED xmlChar *content)
{
  note_fault (parser, _ ("It declares an entity, which Inlay does not expand"));
  xmlStopParser (parser);
}

static void
start_element (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
               int n_namespaces, const xmlChar **namespaces, int n_attributes, int n_defaulted,
               const xmlChar **attributes)
{
  xmlParserCtxt *parser = data;
  InlayXml *self = parser->_private;
  const InlayLocation location = find_start_tag (parser->input);

  if (self->depth++ == INLAY_MAX_XML_DEPTH) {
    note_fault (parser, _ ("Its elements are nested too deeply"));
    xmlStopParser (parser);
    return;
  }
  xmlSAX2StartElementNs (data, name, prefix, uri, n_namespaces, namespaces, n_attributes,
                         n_defaulted, attributes);
  if (parser->node != NULL && parser->node->_private == NULL) {
    parser->node->_private = g_memdup2 (&location, sizeof location);
    g_ptr_array_add (self->locations, parser->node->_private);
  }
}

static void
end_element (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  const xmlParserCtxt *parser = data;

  ((InlayXml *) parser->_private)->depth--;
  xmlSAX2EndElementNs (data, name, prefix, uri);
}

static void
parse (InlayXml *self, const char *text, gsize size)
{
  xmlParserCtxt *parser;

  xmlInitParser ();
  parser = xmlNewParserCtxt ();
  parser->_private = self;
  parser->sax->startElementNs = start_element;
  parser->sax->endElementNs = end_element;
  parser->sax->entityDecl = refuse_entity;
  parser->sax->serror = (xmlStructuredErrorFunc) note_error;
  self->document = xmlCtxtReadMemory (parser, text, (int) size, NULL, NULL,
                                      XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_BIG_LINES |
                                          XML_PARSE_NOCDATA | XML_PARSE_COMPACT);
  xmlFreeParserCtxt (parser);
}

/* Of the tag that starts at @at. No value holds a "<". */
static gsize
count_attributes (const char *at, const char *end)
{
  gsize count = 0;
  char quote = '\0';

  for (at++; at < end && *at != '<' && (quote != '\0' || (*at != '>' && *at != '!')); at++) {
    if (quote != '\0') {
      quote = *at != quote ? quote : '\0';
    } else if (*at == '"' || *at == '\'') {
      quote = *at;
      count++;
    }
  }
  return count;
}

/* libxml2 says nothing of a tag until it has spent the time on it, so these are counted first. */
static gboolean
is_too_large (const char *text, gsize size)
{
  /* An empty file is mapped at NULL, to which nothing may be added. */
  if (size == 0 || size > INLAY_MAX_XML_SIZE)
    return size > 0;

  const char *end = text + size;
  gsize n_parts = 0;

  for (const char *at = text; at < end && (at = memchr (at, '<', end - at)) != NULL; at++) {
    const gsize n_attributes = count_attributes (at, end);

    n_parts += n_attributes + (at + 1 < end && at[1] != '/');
    if (n_parts > INLAY_MAX_XML_PARTS || n_attributes > INLAY_MAX_XML_ATTRIBUTES)
      return TRUE;
  }
  return FALSE;
}

InlayXml *
inlay_xml_load (const char *path, GPtrArray *findings, GError **error)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);

  if (file == NULL)
    return NULL;
  return inlay_xml_parse (g_mapped_file_get_contents (file), g_mapped_file_get_length (file),
                          findings);
}

InlayXml *
inlay_xml_parse (const char *text, gsize size, GPtrArray *findings)
{
  g_autoptr (InlayXml) self = NULL;

  if (is_too_large (text, size)) {
    inlay_findings_add (findings, INLAY_FINDING_FILE_TOO_LARGE, (InlaySite){ 0 },
                        _ ("The file is too large: the limits are %d MiB, %d elements and "
                           "attributes, and %d attributes of one element. Split it into several."),
                        INLAY_MAX_XML_SIZE >> 20, INLAY_MAX_XML_PARTS, INLAY_MAX_XML_ATTRIBUTES);
    return NULL;
  }

  self = g_new0 (InlayXml, 1);
  self->locations = g_ptr_array_new_with_free_func (g_free);
  parse (self, text, size);
  if (self->fault == NULL && xmlDocGetRootElement (self->document) != NULL)
    return g_steal_pointer (&self);

  inlay_findings_add (findings, INLAY_FINDING_MALFORMED_XML,
                      (InlaySite){ .location = self->fault_location },
                      _ ("The XML cannot be read: %s."),
                      self->fault != NULL ? self->fault : _ ("The file is empty"));
  return NULL;
}

void
inlay_xml_free (InlayXml *self)
{
  xmlFreeDoc (self->document);
  g_ptr_array_unref (self->locations);
  g_free (self->fault);
  g_free (self);
}

xmlNode *
inlay_xml_get_root (const InlayXml *self)
{
  return xmlDocGetRootElement (self->document);
}

InlayLocation
inlay_xml_locate (const xmlNode *element)
{
  const InlayLocation *location = element != NULL ? element->_private : NULL;

  return location != NULL ? *location : (InlayLocation){ 0 };
}
