/* From plain code to standard nodes. The code is scalar, so channels that are worked out alike are
 * gathered into one node of a colour or a vector again. */
#pragma once

#include "core/format/materialx/network.h"
#include "core/format/materialx/plain-code.h"

G_BEGIN_DECLS

typedef struct {
  MxPlainCode *code;
  MxNetwork *network;
  GPtrArray *losses;
  /* From a plain value to the name of the node whose result it is. */
  GHashTable *names;
  /* From a type and its channels to an MxExpression. */
  GHashTable *translated;
  /* The name that is nearest on the way to the value in hand. */
  const char *name;
  guint depth;
  /* Once set, everything comes out as zero. */
  GError *error;
} MxTranslator;

void mx_translator_init (MxTranslator *self, MxPlainCode *code, MxNetwork *network,
                         GPtrArray *losses);
void mx_translator_clear (MxTranslator *self);

/* @channels has a plain value for each of @type's, which is a float, a vector2, a vector3 or a
 * color3. */
MxExpression *mx_translate (MxTranslator *self, MxType type, const InlayIr *channels);

/* For an INPUT or an EXTRACT. */
MxExpression *mx_translate_source (MxTranslator *self, InlayIr value);

G_END_DECLS
