/* Faults come in three kinds. After a slip, such as a missing comma, there is but one way to read
 * the text. A gap, such as a missing value, leaves the meaning in doubt. A break, such as a missing
 * quote, also hides which brackets are open: the rest of its line is passed over, and from then on
 * only what neighbouring tokens show is judged. */
#include "core/format/json-mend.h"

#include <glib/gi18n-lib.h>

#include "core/format/json-text.h"
#include "core/format/json-words.h"
#include "core/graph/value.h"

#define MAX_FINDINGS 1000

static const char *const no_value =
    N_ ("A value belongs here: text in double quotes, a number such as 0.5, true, false, a list or "
        "an object.");
static const char *const cut_short =
    N_ ("It ends too soon: a closing bracket or quote is missing, or it was cut short.");
static const char *const no_quote =
    N_ ("A quote is missing here, or one within the text lacks its backslash.");

typedef enum {
  AFTER_OPENING,
  AFTER_KEY,
  AFTER_COLON,
  AFTER_VALUE,
  AFTER_COMMA,
  AFTER_BREAK,
} Stage;

typedef struct {
  char bracket;
  /* The column where its line starts. */
  guint indent;
} Group;

typedef struct {
  const char *at;
  InlayTextCursor cursor;
  GString *mended;
  GArray *locations;

  Stage stage;
  InlayLocation last_comma;
  Group groups[INLAY_JSON_MAX_DEPTH];
  guint depth;
  gboolean is_in_doubt;
  gboolean is_broken;

  /* The first token of the current line, and the first one that stood too far left for its group.
   */
  InlayLocation line_start;
  InlayLocation outdent;

  GPtrArray *findings;
  guint n_findings;
  /* A habit, such as single quotes, is reported once for each line. */
  const char *last_cause;
  guint last_line;
} Mender;

static InlayLocation
locate (Mender *self)
{
  return inlay_text_cursor_advance (&self->cursor, self->at);
}

static void
report_at (Mender *self, InlayLocation location, const char *cause)
{
  if (self->n_findings > MAX_FINDINGS ||
      (cause == self->last_cause && location.line == self->last_line))
    return;

  self->last_cause = cause;
  self->last_line = location.line;
  if (self->n_findings++ == MAX_FINDINGS)
    cause = N_ ("It has too many faults to list. The rest start here.");
  inlay_findings_add (self->findings, INLAY_FINDING_MALFORMED_JSON,
                      (InlaySite){ .location = location }, _ ("The file is not valid JSON. %s"),
                      _ (cause));
}

static void
report_slip (Mender *self, const char *cause)
{
  report_at (self, locate (self), cause);
}

static void
report_gap (Mender *self, const char *cause)
{
  report_slip (self, cause);
  self->is_in_doubt = TRUE;
}

static void
skip_line (Mender *self)
{
  self->at += strcspn (self->at, "\r\n");
}

static void
report_break (Mender *self, const char *cause)
{
  report_gap (self, cause);
  self->is_broken = TRUE;
  self->stage = AFTER_BREAK;
  skip_line (self);
}

static void
give_up (Mender *self, const char *cause)
{
  report_break (self, cause);
  self->at += strlen (self->at);
}

static void
skip_comment (Mender *self)
{
  const char *end = self->at[1] == '*' ? strstr (self->at + 2, "*/") : NULL;

  if (self->at[1] == '*' && end == NULL) {
    give_up (self, N_ ("JSON has no comments, and this one never ends. Remove it."));
    return;
  }
  report_slip (self, N_ ("JSON has no comments, and saving would drop this one. Remove it."));
  if (end != NULL)
    self->at = end + 2;
  else
    skip_line (self);
}

static void
skip_conflict (Mender *self)
{
  report_break (self, N_ ("It holds a merge conflict. Resolve that first."));
  self->at = strstr (self->at, ">>>>>>>") ?: self->at + strlen (self->at);
  skip_line (self);
}

/* Goes to the next token, and returns its first character. */
static char
find_token (Mender *self)
{
  for (;;) {
    self->at += strspn (self->at, INLAY_JSON_BLANKS);
    if (inlay_json_starts_comment (self->at)) {
      skip_comment (self);
    } else if (strncmp (self->at, "<<<<<<<", 7) == 0) {
      skip_conflict (self);
    } else if (strncmp (self->at, "```", 3) == 0) {
      report_slip (self, N_ ("This is a Markdown code fence. Remove it."));
      while (g_ascii_isalnum (*self->at) || *self->at == '`')
        self->at++;
    } else if (strncmp (self->at, INLAY_JSON_NO_BREAK_SPACE, 2) == 0) {
      report_slip (self, N_ ("This is a no-break space. Replace it with an ordinary one."));
      self->at += 2;
    } else {
      return *self->at;
    }
  }
}

static gboolean
is_known_to_be_in (const Mender *self, char bracket)
{
  return !self->is_broken && self->depth > 0 && self->groups[self->depth - 1].bracket == bracket;
}

static gboolean
wants_value (const Mender *self)
{
  return self->stage == AFTER_KEY || self->stage == AFTER_COLON;
}

static void
begin_member (Mender *self)
{
  const InlayLocation location = locate (self);

  if (self->stage == AFTER_VALUE)
    report_slip (self, self->is_broken ? N_ ("A comma or a colon is missing before this.")
                                       : N_ ("A comma is missing before this."));
  if (self->stage == AFTER_VALUE || self->stage == AFTER_COMMA)
    g_string_append_c (self->mended, ',');
  g_array_append_val (self->locations, location);
}

/* Returns FALSE if no value can stand here. */
static gboolean
begin_value (Mender *self)
{
  if (self->depth == INLAY_JSON_MAX_DEPTH && !self->is_broken) {
    give_up (self, N_ ("Its lists and objects are nested too deeply."));
    return FALSE;
  }
  if (!wants_value (self) && is_known_to_be_in (self, '{')) {
    report_break (self, N_ ("A key in double quotes, a colon and a value belong here."));
    return FALSE;
  }
  if (self->stage == AFTER_KEY)
    report_slip (self, N_ ("A colon is missing after the key."));
  if (!wants_value (self))
    begin_member (self);
  return TRUE;
}

/* @end is past the closing quote. */
static void
copy_string (Mender *self, const char *end)
{
  const char *false_escape = inlay_json_append_text (self->mended, g_utf8_next_char (self->at),
                                                     g_utf8_prev_char (end), *self->at);

  if (*self->at != '"')
    report_slip (self, N_ ("Use straight double quotes."));
  if (false_escape != NULL) {
    self->at = false_escape;
    report_slip (self, N_ ("A backslash starts an escape. In a path, write “/” or “\\\\”."));
  }
  self->at = end;
}

static void
copy_number (Mender *self, const char *word)
{
  g_autofree char *pointed = g_strdelimit (g_strdup (word), ",", '.');
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  char *rest;
  const double number = g_ascii_strtod (pointed, &rest);

  report_slip (self, N_ ("Write a number like 0.5, -2 or 1e-3."));
  g_string_append (self->mended, inlay_format_number (number, buffer));
  self->is_in_doubt |= *rest != '\0';
}

static void
copy_word (Mender *self, const char *end)
{
  g_autofree char *word = g_strndup (self->at, end - self->at);
  const char *literal =
      inlay_json_word_is_number (word) ? word : inlay_json_word_get_literal (word);

  if (literal != NULL) {
    if (!g_str_equal (word, literal))
      report_slip (self, N_ ("Write true, false and null in lower case."));
    g_string_append (self->mended, literal);
  } else if (inlay_json_starts_number (word)) {
    copy_number (self, word);
  } else if (inlay_json_leads_to (end, ",;]}\"")) {
    report_slip (self, no_value);
    inlay_json_append_text (self->mended, self->at, end, '\0');
  } else {
    /* It may be text of several words. */
    report_break (self, no_value);
    return;
  }
  self->at = end;
}

static void
read_key (Mender *self, const char *end)
{
  if (wants_value (self)) {
    report_break (self, N_ ("A value, or a “{”, is missing before this key."));
    return;
  }
  if (is_known_to_be_in (self, '[')) {
    report_break (self, N_ ("A list has no keys. A “]” or a “{” is missing before this."));
    return;
  }
  begin_member (self);
  if (inlay_json_starts_quote (self->at)) {
    copy_string (self, end);
  } else {
    report_slip (self, N_ ("Put keys in double quotes."));
    inlay_json_append_text (self->mended, self->at, end, '\0');
    self->at = end;
  }
  g_string_append_c (self->mended, ':');
  self->stage = AFTER_KEY;
}

static void
read_string (Mender *self)
{
  const char *closing = inlay_json_find_closing_quote (self->at);

  if (closing == NULL) {
    report_break (self, self->at[strcspn (self->at, "\n}")] == '\0' ? cut_short : no_quote);
    return;
  }

  const char *end = g_utf8_next_char (closing);
  const gboolean lacks_colon =
      is_known_to_be_in (self, '{') && !wants_value (self) && !inlay_json_leads_to (end, ",;]}");

  if (lacks_colon || inlay_json_leads_to (end, ":=")) {
    read_key (self, end);
  } else if (begin_value (self)) {
    self->stage = AFTER_VALUE;
    copy_string (self, end);
  }
}

/* After a key, where a comma cannot lead to another number, "0,5" is one word. */
static const char *
find_end_of_word (const Mender *self)
{
  const char *end = inlay_json_find_end_of_word (self->at);

  if (!wants_value (self) || !inlay_json_starts_number (self->at) || end[0] != ',' ||
      !g_ascii_isdigit (end[1]))
    return end;

  const char *longer = inlay_json_find_end_of_word (end + 1);

  return inlay_json_leads_to (longer, ":") ? end : longer;
}

static void
read_word (Mender *self)
{
  const char *end = find_end_of_word (self);

  if (inlay_json_starts_quote (end) && !inlay_json_starts_number (self->at)) {
    report_break (self, no_quote);
  } else if (inlay_json_leads_to (end, ":=") && !wants_value (self)) {
    read_key (self, end);
  } else if (begin_value (self)) {
    self->stage = AFTER_VALUE;
    copy_word (self, end);
  }
}

static void
read_colon (Mender *self)
{
  if (self->stage != AFTER_KEY && self->stage != AFTER_BREAK) {
    report_break (self, N_ ("A key in double quotes belongs before a colon."));
    return;
  }
  if (*self->at != ':')
    report_slip (self, N_ ("A colon belongs here."));
  self->stage = AFTER_COLON;
  self->at++;
}

static void
read_comma (Mender *self)
{
  const gboolean is_spare = self->stage == AFTER_OPENING || self->stage == AFTER_COMMA;

  if (wants_value (self) || (is_spare && is_known_to_be_in (self, '[')))
    report_gap (self, no_value);
  else if (is_spare)
    report_slip (self, N_ ("Remove this comma."));
  else if (*self->at != ',')
    report_slip (self, N_ ("A comma belongs here."));

  if (!is_spare) {
    self->stage = AFTER_COMMA;
    self->last_comma = locate (self);
  }
  self->at++;
}

static void
open_group (Mender *self)
{
  if (!begin_value (self))
    return;
  if (!self->is_broken)
    self->groups[self->depth++] = (Group){ *self->at, self->line_start.column };
  g_string_append_c (self->mended, *self->at++);
  self->stage = AFTER_OPENING;
}

static void
close_group (Mender *self)
{
  if (is_known_to_be_in (self, *self->at == '}' ? '[' : '{')) {
    report_break (self, wants_value (self) ? no_value
                        : *self->at == '}' ? N_ ("A “]” is missing before this, or a “{”.")
                                           : N_ ("A “}” is missing before this, or a “[”."));
    return;
  }
  if (wants_value (self))
    report_gap (self, no_value);
  else if (self->stage == AFTER_COMMA)
    report_at (self, self->last_comma, N_ ("Remove this trailing comma."));

  self->depth -= !self->is_broken;
  g_string_append_c (self->mended, *self->at++);
  self->stage = AFTER_VALUE;
}

/* A missing bracket shows only at the end, but the indentation tells where it belongs. */
static void
note_indent (Mender *self)
{
  const InlayLocation location = locate (self);
  const guint outer = self->depth > 0 ? self->groups[self->depth - 1].indent : 0;
  const gboolean closes = *self->at == '}' || *self->at == ']';

  if (location.line == self->line_start.line)
    return;
  self->line_start = location;
  if (self->outdent.line == 0 && outer > 1 && location.column + closes <= outer)
    self->outdent = location;
}

static void
read_token (Mender *self)
{
  note_indent (self);
  if (*self->at == '{' || *self->at == '[')
    open_group (self);
  else if (*self->at == '}' || *self->at == ']')
    close_group (self);
  else if (*self->at == ',' || *self->at == ';')
    read_comma (self);
  else if (*self->at == ':' || *self->at == '=')
    read_colon (self);
  else if (inlay_json_starts_quote (self->at))
    read_string (self);
  else
    read_word (self);
}

/* With no bracket or quote in it, the rest cannot be a part that a stray "}" has cut off. */
static void
read_past_end (Mender *self)
{
  const char *cause =
      N_ ("There is text after the end. Remove it, or look for a “}” too many before it.");

  if (strpbrk (self->at, "]}\"") != NULL) {
    report_break (self, cause);
  } else {
    report_slip (self, cause);
    self->at += strlen (self->at);
  }
}

static void
read_all (Mender *self)
{
  InlayTextCursor last;
  const char *end;

  do {
    if (self->depth == 0 && self->stage == AFTER_VALUE && !self->is_broken)
      read_past_end (self);
    else
      read_token (self);
    last = self->cursor;
    end = g_utf8_prev_char (self->at);
  } while (find_token (self) != '\0');

  if (self->is_broken || self->depth == 0)
    return;
  self->is_in_doubt = TRUE;
  if (*end == '}' && self->outdent.line > 0)
    report_at (self, self->outdent,
               N_ ("A closing bracket is missing: by the indentation, before this."));
  else
    report_at (self, inlay_text_cursor_advance (&last, end), cut_short);
}

char *
inlay_json_mend (const char *text, GArray *locations, GPtrArray *findings)
{
  g_autoptr (GString) mended = g_string_new (NULL);
  Mender self = { .at = text,
                  .cursor = inlay_text_cursor_start (text),
                  .mended = mended,
                  .locations = locations,
                  .findings = findings };
  const char first = find_token (&self);

  if (first == '\0' && !self.is_broken)
    report_at (&self, (InlayLocation){ 1, 1 }, N_ ("It is empty."));
  else if (first == '{' || first == '[')
    read_all (&self);
  else if (!self.is_broken)
    give_up (&self, N_ ("It must start with “{”."));
  return mended->len > 0 && !self.is_in_doubt ? g_strdup (mended->str) : NULL;
}
