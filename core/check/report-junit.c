/* JUnit's XML, with a test case for each file. */
#include "core/check/report.h"

static char *
quote (const char *text)
{
  g_autofree char *printable = inlay_make_printable (text);

  return g_markup_escape_text (printable, -1);
}

/* The first of the most severe. */
static const InlayFinding *
find_worst (const GPtrArray *findings)
{
  const InlayFinding *worst = findings->pdata[0];

  for (guint i = 1; i < findings->len; i++)
    if (((const InlayFinding *) findings->pdata[i])->severity > worst->severity)
      worst = findings->pdata[i];
  return worst;
}

static void
append_findings (GString *xml, const InlayVerdict *verdict, gboolean strict)
{
  const InlayFinding *worst = find_worst (verdict->findings);
  g_autofree char *sentence = inlay_finding_to_sentence (worst);
  g_autofree char *message = quote (sentence);
  g_autofree char *text =
      inlay_findings_to_text (verdict->path, verdict->findings, INLAY_SEVERITY_INFO);
  g_autofree char *details = g_markup_escape_text (text, -1);

  if (inlay_verdict_fails (verdict, strict))
    g_string_append_printf (xml, "      <failure type=\"%s\" message=\"%s\">%s</failure>\n",
                            worst->code, message, details);
  else
    g_string_append_printf (xml, "      <system-out>%s</system-out>\n", details);
}

static void
append_case (GString *xml, const InlayVerdict *verdict, gboolean strict)
{
  g_autofree char *path = quote (verdict->path);
  g_autofree char *failure = verdict->failure != NULL ? quote (verdict->failure) : NULL;

  g_string_append_printf (
      xml, "    <testcase classname=\"inlay.validate\" name=\"%s\" file=\"%s\">\n", path, path);
  if (failure != NULL)
    g_string_append_printf (xml, "      <error message=\"%s\"/>\n", failure);
  else if (verdict->findings->len > 0)
    append_findings (xml, verdict, strict);
  g_string_append (xml, "    </testcase>\n");
}

char *
inlay_verdicts_to_junit (const InlayVerdict *verdicts, guint n_verdicts, gboolean strict)
{
  GString *xml = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  guint n_failures = 0;
  guint n_errors = 0;

  for (guint i = 0; i < n_verdicts; i++) {
    n_errors += verdicts[i].failure != NULL;
    n_failures += verdicts[i].failure == NULL && inlay_verdict_fails (&verdicts[i], strict);
  }

  g_autofree char *totals =
      g_strdup_printf ("name=\"inlay validate\" tests=\"%u\" failures=\"%u\" errors=\"%u\"",
                       n_verdicts, n_failures, n_errors);

  g_string_append_printf (xml, "<testsuites %s>\n  <testsuite %s>\n", totals, totals);
  for (guint i = 0; i < n_verdicts; i++)
    append_case (xml, &verdicts[i], strict);
  g_string_append (xml, "  </testsuite>\n</testsuites>\n");
  return g_string_free (xml, FALSE);
}
