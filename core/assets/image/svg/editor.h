/* The state and the tools that the files behind effects.h share. */
#pragma once

#include "core/assets/image/svg/effects.h"
#include "core/assets/image/svg/style.h"

G_BEGIN_DECLS

typedef struct {
  InlaySvgStyle *style;
  GHashTable *by_id;
  /* The ids of what <use> draws again. */
  GHashTable *reused;
  /* From such an element to the address of a copy of it whose effects are unfolded. */
  GHashTable *twins;
  /* From an element to whether it draws anything with an effect. */
  GHashTable *verdicts;
  /* Where new filters and clip paths go. */
  xmlNode *definitions;
  InlaySvgUnfolded *result;
  guint n_names;
  guint n_copied;
  gboolean has_changed;
  /* A filter that stays pixels would look different with more of them. */
  gboolean keeps_resolution;
} InlaySvgEditor;

/* Past this many, a drawing is not rewritten. */
#define INLAY_SVG_MAX_EFFECTS 1000

/* Adds a copy of @element to @parent, and returns it. */
xmlNode *inlay_svg_editor_copy (InlaySvgEditor *self, xmlNode *parent, xmlNode *element);
/* Gives @element a new id, and returns its address. */
char *inlay_svg_editor_name (InlaySvgEditor *self, xmlNode *element);
/* Names @definition, and makes it the @property of @user. */
void inlay_svg_editor_refer (InlaySvgEditor *self, xmlNode *user, const char *property,
                             xmlNode *definition);
/* Announces that @group has @effect, whose numbers stay the caller's. */
void inlay_svg_editor_mark (InlaySvgEditor *self, xmlNode *group, InlaySvgEffect effect);
/* Adds a group to a marked @step, for the top one of its two inputs. */
xmlNode *inlay_svg_editor_add_operand (InlaySvgEditor *self, xmlNode *step);
/* Clips @group to the region of a <mask> or a <filter>. */
void inlay_svg_editor_clip_to_region (InlaySvgEditor *self, xmlNode *group, const xmlNode *owner);
/* The element that @value names, if it is one url() and nothing else; or NULL. */
xmlNode *inlay_svg_editor_follow (const InlaySvgEditor *self, const char *value);
/* What @element, or else the nearest of its ancestors, sets @property to; or NULL. */
char *inlay_svg_editor_get_inherited (const InlaySvgEditor *self, const xmlNode *element,
                                      const char *property);

G_END_DECLS
