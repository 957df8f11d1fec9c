/* A small stack of decals, and ways to look at a document without a display. */
#pragma once

#include "tests/support/shading.h"

#define NAME(text) g_intern_string (text)

/* On red: half of green everywhere, then a blue square in the middle with a white half inside. */
#define STACK                                                                                      \
  "'nodes': {'sign': {'type': 'material', 'inputs': {'reflectance': {'from': 'top'}}},"            \
  "'spot': {'type': 'planar_space', 'inputs': {'size': [0.5, 0.5]}},"                              \
  "'half': {'type': 'add', 'inputs': {'a': 0.5}},"                                                 \
  "'inner': {'type': 'decal', 'inputs': {'selector': 0.5, 'decal_color': [1, 1, 1]}},"             \
  "'top': {'type': 'decal', 'inputs': {'selector': 1, 'decal_color': [0, 0, 1],"                   \
  "  'decal_texture_space': {'from': 'spot'}, 'decal_reflectance': {'from': 'inner'},"             \
  "  'base_color': [1, 1, 0], 'base_reflectance': {'from': 'low'}}},"                              \
  "'low': {'type': 'decal', 'inputs': {'selector': {'from': 'half'}, 'decal_color': [0, 1, 0],"    \
  "  'base_color': [1, 0, 0], 'base_reflectance': {'from': 'glow'}}},"                             \
  "'glow': {'type': 'constant'}}, 'scene': {'objects': [{'mesh': 'plane'}]}"

/* Two instances of a group with a group inside, each with a spot of its own strength, under a decal
 * that has the same name as theirs. Only the origin is an input. */
#define TWO_INSTANCES                                                                              \
  "'groups': {'spot': {'inputs': [{'name': 'base', 'type': 'reflectance'},"                        \
  "  {'name': 'at', 'type': 'vector'}, {'name': 'cover', 'type': 'float'}],"                       \
  " 'nodes': {'place': {'type': 'planar_space', 'inputs': {'origin': {'input': 'at'}}},"           \
  "  'decal': {'type': 'decal', 'inputs': {'selector': {'input': 'cover'},"                        \
  "   'decal_texture_space': {'from': 'place'}, 'base_reflectance': {'input': 'base'}}}},"         \
  " 'outputs': [{'name': 'out', 'type': 'reflectance', 'value': {'from': 'decal'}}]},"             \
  "'mark': {'inputs': [{'name': 'base', 'type': 'reflectance'},"                                   \
  "  {'name': 'where', 'type': 'vector'}, {'name': 'cover', 'type': 'float'}],"                    \
  " 'nodes': {'in': {'type': 'spot', 'inputs': {'base': {'input': 'base'},"                        \
  "  'at': {'input': 'where'}, 'cover': {'input': 'cover'}}}},"                                    \
  " 'outputs': [{'name': 'out', 'type': 'reflectance', 'value': {'from': 'in'}}]}},"               \
  "'nodes': {'a': {'type': 'mark', 'inputs': {'where': [-0.3, 0, 0], 'cover': 0.25}},"             \
  "'b': {'type': 'mark', 'inputs': {'where': [0.3, 0, 0], 'cover': 0.5, 'base': {'from': 'a'}}},"  \
  "'decal': {'type': 'decal', 'inputs': {'selector': 0.05, 'base_reflectance': {'from': 'b'}}},"   \
  "'sign': {'type': 'material', 'inputs': {'reflectance': {'from': 'decal'}}}},"                   \
  "'scene': {'objects': [{'mesh': 'plane'}]}"

/* One for the whole program. */
InlayAssets *layers_get_assets (void);

InlayScene *layers_build_scene (const InlayDocument *document);
InlayProbeResult layers_probe (const InlayScene *scene, float x, float y);
const char *layers_find_decal (const InlayDocument *document, const InlayScene *scene,
                               const float at[3]);
void layers_assert_three (const float *found, float a, float b, float c);
void layers_assert_one_step (InlayDocument *document, const char *before);
const char *layers_find_owner (const InlayDocument *document, const char *node);
