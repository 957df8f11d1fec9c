/* Every sampler; core/gl/context.h gives their units.
 *
 * The buffers come last. Mesa 22 leaves a buffer's slot with whatever filter an earlier shader had
 * there, and llvmpipe compiles a shader again when that changes. */

uniform sampler2DArrayShadow shadow_depths;
uniform sampler2DArray shadow_tints;
uniform usampler2D layer_hits;
uniform sampler2D layer_through;

uniform samplerBuffer mesh_vertices;
uniform usamplerBuffer mesh_indices;
uniform samplerBuffer mesh_rest;
uniform samplerBuffer mesh_surveys;
uniform samplerBuffer table;
uniform usamplerBuffer store_directory;
uniform usamplerBuffer store_texels;
uniform samplerBuffer lights;
uniform samplerBuffer points;
