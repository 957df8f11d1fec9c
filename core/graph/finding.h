/* Something to tell a document's author. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum {
  INLAY_SEVERITY_INFO,
  INLAY_SEVERITY_WARNING,
  INLAY_SEVERITY_ERROR,
} InlaySeverity;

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
  INLAY_FINDING_MALFORMED_JSON,
  INLAY_FINDING_WRONG_ENCODING,
  INLAY_FINDING_FILE_TOO_LARGE,
  INLAY_FINDING_NOT_A_DOCUMENT,
  INLAY_FINDING_UNSUPPORTED_VERSION,
  INLAY_FINDING_DUPLICATE_KEY,
  INLAY_FINDING_MISSING_KEY,
  INLAY_FINDING_UNKNOWN_KEY,
  INLAY_FINDING_UNKNOWN_NODE_TYPE,
  INLAY_FINDING_UNKNOWN_INPUT,
  INLAY_FINDING_UNKNOWN_OUTPUT,
  INLAY_FINDING_UNKNOWN_CHOICE,
  INLAY_FINDING_UNKNOWN_PARAMETER,
  INLAY_FINDING_WRONG_TYPE,
  INLAY_FINDING_OUT_OF_RANGE,
  INLAY_FINDING_NOT_FINITE,
  INLAY_FINDING_IMPLAUSIBLE_VALUES,
  INLAY_FINDING_DANGLING_LINK,
  INLAY_FINDING_CYCLE,
  INLAY_FINDING_MATERIAL_TOO_LARGE,
  INLAY_FINDING_UNKNOWN_GROUP,
  INLAY_FINDING_UNKNOWN_GROUP_INPUT,
  INLAY_FINDING_MISSING_GROUP_FILE,
  INLAY_FINDING_GROUP_LOOP,
  INLAY_FINDING_GROUPS_TOO_LARGE,
  INLAY_FINDING_UNKNOWN_MATERIAL,
  INLAY_FINDING_UNKNOWN_MESH_PART,
  INLAY_FINDING_DEGENERATE_SCENE,
  INLAY_FINDING_UNSUPPORTED,
  INLAY_FINDING_MISSING_IMAGE,
  INLAY_FINDING_MISSING_OPTIONAL_IMAGE,
  INLAY_FINDING_NO_IMAGE_FILE,
  INLAY_FINDING_MISSING_FONT,
  INLAY_FINDING_SUBSTITUTED_FONT,
  INLAY_FINDING_MISSING_CHARACTERS,
  INLAY_FINDING_UNUSABLE_TEXT,
  INLAY_FINDING_MISSING_MESH,
  INLAY_FINDING_MISSING_MESH_IMAGE,
  INLAY_FINDING_MISSING_ENVIRONMENT,
  INLAY_FINDING_WRONG_LAYOUT,
  INLAY_N_FINDING_KINDS,
} InlayFindingKind;

const char *inlay_finding_kind_get_code (InlayFindingKind kind);
InlaySeverity inlay_finding_kind_get_severity (InlayFindingKind kind);

/* Does nothing if @findings is NULL. A site with no location is put at line 1, column 1. */
void inlay_findings_add (GPtrArray *findings, InlayFindingKind kind, InlaySite site,
                         const char *format, ...) G_GNUC_PRINTF (4, 5);
void inlay_findings_add_copies (GPtrArray *findings, const GPtrArray *others);
/* Says of the findings from @first on that they are in @file, unless they have one, and that their
 * nodes are in @group, by naming them "GROUP/NODE". Either may be NULL. */
void inlay_findings_attribute (GPtrArray *findings, guint first, const char *file,
                               const char *group);
/* By file, the document's own first, then line, then column. Those at one place keep their order.
 */
void inlay_findings_sort (GPtrArray *findings);

G_END_DECLS
