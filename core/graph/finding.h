/* Something to tell a document's author. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum {
  INLAY_SEVERITY_INFO,
  INLAY_SEVERITY_WARNING,
  INLAY_SEVERITY_ERROR,
} InlaySeverity;

/* "info", "warning" or "error". Editors and CI systems match these, so they are not translated. */
const char *inlay_severity_get_name (InlaySeverity severity);

typedef struct {
  /* Stable and never translated, such as "unknown-input". */
  const char *code;
  InlaySeverity severity;
  /* The cause, and what to do about it. */
  char *message;
  /* Interned; NULL if it concerns no node, or no one input. */
  const char *node;
  const char *input;
  /* Interned: the absolute path of the linked file that it is in, or NULL for the document's. */
  const char *file;
  /* From 1. Columns count characters. */
  guint line;
  guint column;
} InlayFinding;

/* An empty array of InlayFinding pointers that owns them. */
GPtrArray *inlay_findings_new (void);
guint inlay_findings_count (const GPtrArray *findings, InlaySeverity severity);

/* Where something stands in its file. Zeros if it was not read from one. */
typedef struct {
  guint line;
  guint column;
} InlayLocation;

/* What a finding is about. */
typedef struct {
  InlayLocation location;
  const char *node;
  const char *input;
} InlaySite;

typedef enum {
#define CODE(kind, ...) INLAY_FINDING_##kind,
#include "core/graph/finding-codes.h"
#undef CODE
  INLAY_N_FINDING_KINDS,
} InlayFindingKind;

/* The headings that codes are listed under. */
typedef enum {
  INLAY_TOPIC_TEXT,
  INLAY_TOPIC_STRUCTURE,
  INLAY_TOPIC_GROUPS,
  INLAY_TOPIC_SCENE,
  INLAY_TOPIC_ASSETS,
  INLAY_TOPIC_MEANING,
  /* Raised only by deep validation. */
  INLAY_TOPIC_DEEP,
  INLAY_TOPIC_PROJECT,
  INLAY_TOPIC_INTERCHANGE,
  INLAY_N_TOPICS,
} InlayTopic;

typedef struct {
  const char *code;
  InlaySeverity severity;
  InlayTopic topic;
  /* Sentences, marked with N_(), in which `backticks` quote what is typed. */
  const char *cause;
  const char *cure;
} InlayFindingCode;

const InlayFindingCode *inlay_finding_kind_describe (InlayFindingKind kind);
/* Returns FALSE if there is no such code. */
gboolean inlay_finding_kind_from_code (const char *code, InlayFindingKind *kind);
/* "Did you mean …?", for a @code that does not exist. */
char *inlay_finding_suggest_code (const char *code);
const char *inlay_finding_kind_get_code (InlayFindingKind kind);

/* Does nothing if @findings is NULL. A site with no location is put at line 1, column 1. */
void inlay_findings_add (GPtrArray *findings, InlayFindingKind kind, InlaySite site,
                         const char *format, ...) G_GNUC_PRINTF (4, 5);
/* For a finding that matters less than its code usually does. */
void inlay_findings_lower_last (GPtrArray *findings, InlaySeverity severity);
void inlay_findings_add_copies (GPtrArray *findings, const GPtrArray *others);
/* Says of the findings from @first on that they are in @file, unless they have one, and that their
 * nodes are in @group, by naming them "GROUP/NODE". Either may be NULL. */
void inlay_findings_attribute (GPtrArray *findings, guint first, const char *file,
                               const char *group);
/* By file, the document's own first, then line, then column. Those at one place keep their order.
 */
void inlay_findings_sort (GPtrArray *findings);

G_END_DECLS
