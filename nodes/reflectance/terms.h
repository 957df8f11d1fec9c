/* The classic equations, which are sums of terms. Each model chooses the terms' colours. */
#pragma once

#include "nodes/reflectance/reflectance.h"

typedef struct {
  /* Times the suns' light and N·L. */
  InlayIr3 diffuse;
  /* Times the environment, as a matte sees it. */
  InlayIr3 ambient;
  /* Whether direct lighting takes that from straight above and below alone. */
  gboolean hemispherical;
  /* Times the suns' light and N·H to the exponent; with @phong, R·V. */
  InlayIr3 specular;
  InlayIr3 exponent;
  gboolean phong;
  /* Times the environment in the mirror direction: head on, and at grazing. */
  InlayIr3 mirror;
  InlayIr3 mirror_edge;
} InlayClassicTerms;

InlayClassicTerms inlay_classic_terms_black (InlayBuilder *b);
/* Pushes them as a leaf. */
void inlay_classic_terms_emit (InlayLowering *node, const InlayClassicTerms *self);

/* A colour that is not negative. If inlay_lowering_drops() it, it is a constant. */
InlayIr3 inlay_input_term (InlayLowering *node, guint input);

#define INLAY_EXPONENT(value)                                                                      \
  .initial = { value, value, value }, .limits = { 0, 1e6 }, .usual = { 1, 256 }
