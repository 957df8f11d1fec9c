/* The strings, numbers and other words of JSON as people mistype it. All text is UTF-8. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define INLAY_JSON_BLANKS " \t\n\r"
#define INLAY_JSON_NO_BREAK_SPACE "\xc2\xa0"

/* Whether the first character from @at on that is not blank is in @set. */
gboolean inlay_json_leads_to (const char *at, const char *set);
gboolean inlay_json_starts_comment (const char *at);
/* Single or double, straight or curly. */
gboolean inlay_json_starts_quote (const char *at);
gboolean inlay_json_starts_number (const char *at);

/* The quote that closes the one at @start, or NULL if that seems to be missing. */
const char *inlay_json_find_closing_quote (const char *start);
/* The end of what stands at @start without quotes. */
const char *inlay_json_find_end_of_word (const char *start);

/* Appends the text from @start to @end as a string. @quote is the first byte of the one that opened
 * it, or 0. Returns the first backslash that starts no escape, or NULL. */
const char *inlay_json_append_text (GString *json, const char *start, const char *end, char quote);

/* Whether json-c takes it as it is. */
gboolean inlay_json_word_is_number (const char *word);
/* The right spelling of true, false, null or a number that is not finite; else NULL. */
const char *inlay_json_word_get_literal (const char *word);

G_END_DECLS
