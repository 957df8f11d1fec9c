/* What the files of patterns, reliefs and selectors include. */
#pragma once

#include "nodes/node.h"
#include "nodes/pattern/random.h"

/* clang-format off */
#define INLAY_UV_INPUT                                                                             \
  { "uv", N_ ("UV"), N_ ("Where to look. Empty: the inherited texture space."),                    \
    .type = INLAY_DATA_VECTOR2, .flags = INLAY_INPUT_SLOT, .usual = { 0, 1 } }

#define INLAY_POSITION_INPUT                                                                       \
  { "position", N_ ("Position"), N_ ("Where to look. Empty: the surface’s position."),             \
    .type = INLAY_DATA_VECTOR, .flags = INLAY_INPUT_SLOT, .usual = { -2, 2 } }

#define INLAY_SEED_INPUT(value)                                                                    \
  { "seed", N_ ("Seed"), N_ ("Each whole number gives another pattern."),                          \
    .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_WHOLE, .initial = { value },                    \
    .limits = { -16777216, 16777216 }, .usual = { 0, 100 } }

/* Each of these takes a name, a label, help and a default. */

/* A number whose slider runs from @low to @high. */
#define INLAY_NUMBER_INPUT(name, label, help, value, low, high)                                    \
  { name, label, help, .type = INLAY_DATA_FLOAT, .initial = { value }, .usual = { low, high } }

#define INLAY_LENGTH_INPUT(name, label, help, value, low, high) \
  { name, label, help, .type = INLAY_DATA_FLOAT, .initial = { value }, .usual = { low, high }, .unit = INLAY_UNIT_METRES }

#define INLAY_SHARE_INPUT(name, label, help, value)                                                \
  { name, label, help, .type = INLAY_DATA_FLOAT, .initial = { value }, .limits = { 0, 1 },         \
    .usual = { 0, 1 } }

#define INLAY_OCTAVES_INPUT(name, label, help, value)                                              \
  { name, label, help, .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_WHOLE, .initial = { value }, \
    .limits = { 0, 16 }, .usual = { 1, 8 } }

#define INLAY_ANGLE_INPUT(name, label, help, value)                                                \
  { name, label, help, .type = INLAY_DATA_FLOAT, .initial = { value }, .usual = { -180, 180 },     \
    .unit = INLAY_UNIT_DEGREES }

#define INLAY_COLOR_INPUT(name, label, help, ...)                                                  \
  { name, label, help, .type = INLAY_DATA_COLOR, .flags = INLAY_INPUT_PASSES_USE,                  \
    .initial = { __VA_ARGS__ } }
/* clang-format on */

/* The coordinates @input, times @factor. They are flat if it is a vector2. */
InlayPlace inlay_input_place (InlayLowering *node, guint input, InlayIr factor);

/* 1 over the number @input: the factor for a pattern of that size. */
InlayIr inlay_input_reciprocal (InlayLowering *node, guint input);

/* The flat @place, for a pattern that is turned anticlockwise by @degrees. */
InlayPlace inlay_place_turn (InlayBuilder *b, InlayPlace place, InlayIr degrees);

/* The colour input @from, giving way to the colour input @to as @t goes from 0 to 1. */
InlayTerm inlay_inputs_blend (InlayLowering *node, guint from, guint to, InlayIr t);
