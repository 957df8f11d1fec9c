/* Holds entries against the shape that they should have, and words what is wrong with them. */
#pragma once

#include "core/graph/document-private.h"

G_BEGIN_DECLS

typedef struct {
  /* NULL to test without reporting. */
  GPtrArray *findings;
  /* What the findings are about; either may be NULL. */
  const char *node;
  const char *input;
} InlayReporter;

#define inlay_report(reporter, kind, entry, ...)                                                   \
  inlay_findings_add ((reporter)->findings, (kind),                                                \
                      (InlaySite){ (entry)->location, (reporter)->node, (reporter)->input },       \
                      __VA_ARGS__)

/* How plain values of @type are written, to go in a sentence: "true or false". */
const char *inlay_describe_values_of (InlayDataType type);

/* "from 0 to 1", "at least 0" or "at most 1". */
char *inlay_describe_limits (InlayRange limits);

/* Says that @entry should be @wanted, which is a translated phrase. */
void inlay_report_wrong_type (const InlayReporter *reporter, const InlayEntry *entry,
                              const char *wanted);
/* Says why @input does not take the plain value in @source, which came from @entry. */
void inlay_report_value_fault (const InlayReporter *reporter, const InlayEntry *entry,
                               const InlayInput *input, const InlaySource *source,
                               InlayFault fault);

/* These return whether @entry is as it should be, and report it if not. A NULL @entry is not, but
 * is no finding. */
gboolean inlay_expect_group (const InlayReporter *reporter, const InlayEntry *entry,
                             InlayEntryKind kind);
/* A map. Keys other than @keys are reported, but leave it usable. */
gboolean inlay_expect_keys (const InlayReporter *reporter, const InlayEntry *entry,
                            const char *const *keys);
/* A plain value that @input takes. */
gboolean inlay_expect_value (const InlayReporter *reporter, const InlayEntry *entry,
                             const InlayInput *input, InlaySource *source);

/* Returns whether @map has a number within @limits under @key, and else leaves @number alone. */
gboolean inlay_read_number (const InlayReporter *reporter, const InlayEntry *map, const char *key,
                            InlayRange limits, double *number);
/* Whether @map has `true` under @key. */
gboolean inlay_read_flag (const InlayReporter *reporter, const InlayEntry *map, const char *key);
/* Reads the "min" and "max" in @declaration, which declares something of @type. What is wrong
 * counts as not given. */
InlayRange inlay_read_limits (const InlayReporter *reporter, const InlayEntry *declaration,
                              InlayDataType type);
/* The text under @key in @map, or NULL if there is none. */
const char *inlay_read_text (const InlayReporter *reporter, const InlayEntry *map, const char *key);

G_END_DECLS
