/* Follows a file's connections, and builds what each node comes to in a sketch. */
#pragma once

#include "core/format/materialx/sketch.h"

G_BEGIN_DECLS

typedef struct MxEvaluator MxEvaluator;

MxEvaluator *mx_evaluator_new (MxSketch *sketch);
void mx_evaluator_free (MxEvaluator *self);

/* @element is a node or an output, at the top level or in a graph there. What is wrong is reported,
 * and counts as not connected. */
const MxValue *mx_evaluate (MxEvaluator *self, const xmlNode *element);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MxEvaluator, mx_evaluator_free)

G_END_DECLS
