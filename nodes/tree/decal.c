#include "nodes/tree/decal.h"

static const char *const transparency_modes[] = { [ATTENUATE] = "attenuate", [MIX] = "mix", NULL };
static const char *const channel_modes[] = { [ALL] = "all", [FILLED] = "filled", NULL };
static const char *const color_modes[] = { [LINEAR] = "linear", [OVER] = "over", NULL };

#define WHERE N_ ("Where")
#define DECAL N_ ("Decal")
#define FINISH N_ ("Finish")
#define BASE N_ ("Base")
#define BLENDING N_ ("Blending")

static const InlayInput inputs[] = {
  [SELECTOR] = { "selector", N_ ("Selector"),
                 N_ ("1 where the decal shows, 0 where the base does. Empty: the inherited "
                     "opacity."),
                 WHERE, INLAY_DATA_FLOAT, INLAY_INPUT_SLOT, .initial = { 1 }, .usual = { 0, 1 } },
  [DECAL_TEXTURE_SPACE] = { "decal_texture_space", N_ ("Decal space"),
                            N_ ("Places the selector and the decal branch, and limits the decal to "
                                "what it covers. Empty: the inherited space."),
                            WHERE, INLAY_DATA_SPACE, .flags = INLAY_INPUT_SLOT },
  [STRENGTH] = { "strength", N_ ("Strength"), N_ ("Fades the whole decal: 0 leaves only the base."),
                 WHERE, INLAY_DATA_FLOAT, .initial = { 1 }, .limits = { 0, 1 }, .usual = { 0, 1 } },
  [DECAL_COLOR] = { "decal_color", N_ ("Decal colour"),
                    N_ ("The decal’s colour, unless its reflectance has one. Empty: inherited."),
                    DECAL, INLAY_DATA_COLOR, INLAY_INPUT_SLOT, .initial = { 1, 1, 1 } },
  [DECAL_REFLECTANCE] = { "decal_reflectance", N_ ("Decal reflectance"),
                          N_ ("How the decal is lit, or a decal on it. Empty: its colour, unlit."),
                          DECAL, INLAY_DATA_REFLECTANCE, .flags = INLAY_INPUT_SLOT },
  [DECAL_TRANSPARENCY] = { "decal_transparency", N_ ("Decal transparency"),
                           N_ ("As a number, 1 is opaque and 0 is clear; the base shows through "
                               "the rest. Empty: inherited, and the decal hides the base."),
                           DECAL, INLAY_DATA_TRANSPARENCY, INLAY_INPUT_SLOT, .initial = { 1, 1, 1 },
                           .usual = { 0, 1 } },
  [DECAL_DISPLACEMENT] = { "decal_displacement", N_ ("Decal displacement"),
                           N_ ("Relief that the decal adds to the base’s. Empty: none."), DECAL,
                           INLAY_DATA_DISPLACEMENT, INLAY_INPUT_SLOT, .usual = { -0.1, 0.1 },
                           .unit = INLAY_UNIT_METRES },
  [DECAL_ROUGHNESS] = { "decal_roughness", N_ ("Decal roughness"),
                        N_ ("Replaces the roughness of what the decal shows, as a spot varnish "
                            "does. Empty: that keeps its own."),
                        FINISH, INLAY_DATA_FLOAT, INLAY_INPUT_SLOT, .initial = { 0.1 },
                        .limits = { 0, 1 }, .usual = { 0, 1 } },
  [DECAL_METALLIC] = { "decal_metallic", N_ ("Decal metalness"),
                       N_ ("Replaces the metalness of what the decal shows. Empty: that keeps its "
                           "own."),
                       FINISH, INLAY_DATA_FLOAT, INLAY_INPUT_SLOT, .initial = { 1 },
                       .limits = { 0, 1 }, .usual = { 0, 1 } },
  [BACK_COLOR] = { "back_color", N_ ("Back colour"),
                   N_ ("Seen from behind, as through glass, the decal is matte and of this colour. "
                       "Empty: it looks the same from both sides."),
                   FINISH, INLAY_DATA_COLOR, INLAY_INPUT_SLOT, .initial = { 0.8, 0.8, 0.8 } },
  [BASE_COLOR] = { "base_color", N_ ("Base colour"),
                   N_ ("The base’s colour, unless its reflectance has one. Empty: inherited."),
                   BASE, INLAY_DATA_COLOR, INLAY_INPUT_SLOT, .initial = { 1, 1, 1 } },
  [BASE_REFLECTANCE] = { "base_reflectance", N_ ("Base reflectance"),
                         N_ ("How the base is lit, or the decal under this one. Empty: its colour, "
                             "unlit."),
                         BASE, INLAY_DATA_REFLECTANCE, .flags = INLAY_INPUT_SLOT },
  [BASE_TRANSPARENCY] = { "base_transparency", N_ ("Base transparency"),
                          N_ ("As a number, 1 is opaque and 0 is clear. Empty: inherited."), BASE,
                          INLAY_DATA_TRANSPARENCY, INLAY_INPUT_SLOT, .initial = { 1, 1, 1 },
                          .usual = { 0, 1 } },
  [BASE_DISPLACEMENT] = { "base_displacement", N_ ("Base displacement"),
                          N_ ("The base’s relief. Empty: inherited."), BASE,
                          INLAY_DATA_DISPLACEMENT, INLAY_INPUT_SLOT, .usual = { -0.1, 0.1 },
                          .unit = INLAY_UNIT_METRES },
  [CHANNELS] = { "channels", N_ ("Acts on"),
                 N_ ("“all” lays a whole surface on the base. “filled” changes only the channels "
                     "whose slots are filled (colour, roughness, metalness, displacement and "
                     "transparency), and takes the rest from beneath."),
                 BLENDING, INLAY_DATA_CHOICE, .choices = channel_modes },
  [KEEP_BASE_TEXTURE_SPACE] = { "keep_base_texture_space", N_ ("Keep base space"),
                                N_ ("On, the base uses the material’s texture space. Off, it uses "
                                    "the space that reached this decal from above."),
                                BLENDING, INLAY_DATA_BOOLEAN, .initial = { 1 } },
  [TRANSPARENCY_MODE] = { "transparency_mode", N_ ("Transparency mode"),
                          N_ ("“attenuate” stacks the decal on the base, like a label. “mix” "
                              "replaces the base’s transparency, and so can cut holes."),
                          BLENDING, INLAY_DATA_CHOICE, .choices = transparency_modes },
  [COLOR_MODE] = { "color_mode", N_ ("Colour mode"),
                   N_ ("“linear” blends the two colours as they are. “over” weights the base by "
                       "its opacity, so a see-through base does not tint the decal’s edge."),
                   BLENDING, INLAY_DATA_CHOICE, .choices = color_modes },
  [BASE_RELIEF] = { "base_relief", N_ ("Base relief"),
                    N_ ("How much of the base’s displacement shows through the decal."), BLENDING,
                    INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 1 } },
};

static const InlayOutput outputs[] = {
  { "reflectance", N_ ("Reflectance"), INLAY_DATA_REFLECTANCE },
};

const InlayNodeType inlay_decal_node = {
  .name = "decal",
  .label = N_ ("Decal"),
  .help = N_ ("Lays one surface on another, where a selector says. Each has its own colour, "
              "reflectance, transparency and displacement, and either may be a decal itself."),
  .keywords = N_ ("label sticker layer logo mask"),
  .family = INLAY_FAMILY_TREE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = inlay_decal_lower,
};
