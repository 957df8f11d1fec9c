/* One program tests both directions. */
#pragma once

#include "core/format/interchange.h"
#include "tests/support/shading.h"

/* NULL if the file has an error. */
InlayDocument *import_file (const char *path, GPtrArray *findings);

/* The first material, on the CPU. Free the result with g_free(). */
InlayProbeResult *probe_points (const InlayDocument *document, const InlayProbePoint *points,
                                guint n_points);

void add_import_tests (void);
void add_export_tests (void);
