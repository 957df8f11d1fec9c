/* What the tests of the document, its file and its checks share. */
#pragma once

#include "core/format/inlay-file.h"
#include "core/graph/commands.h"

/* A few node types with no maths, which between them have every kind of input. */
const InlayRegistry *fixture_get_registry (void);

/* Turns ' into ", so that JSON can be written in a C string. */
char *fixture_json (const char *text);

/* Parses fixture_json (@text). If @findings is NULL, there must be none. */
InlayDocument *fixture_parse (const char *text, GPtrArray *findings);

const char *fixture_add (InlayDocument *document, const char *type, const char *name);
/* From the first output. The link must be allowed. */
void fixture_link (InlayDocument *document, const char *from, const char *to, const char *input);
const InlayValue *fixture_get_input (const InlayDocument *document, const char *node,
                                     const char *input);
InlaySource fixture_resolve (const InlayDocument *document, const char *node, const char *input);

/* "CODE LINE:COLUMN NODE.INPUT" for each finding, separated by "; ". */
char *fixture_summarize (const GPtrArray *findings);

#define assert_contains(text, part)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (strstr ((text), (part)) == NULL)                                                           \
      g_error ("%s: “%s” is not in: %s", G_STRLOC, (part), (text));                                \
  }                                                                                                \
  G_STMT_END
