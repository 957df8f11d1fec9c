/* What importers and exporters share: staged files, the report, and XML. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/format/xml.h"
#include "core/output/losses.h"
#include "core/output/outputs.h"
#include "tests/support/files.h"

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_file_get_contents (path, &text, NULL, NULL);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_all_or_nothing (void)
{
  g_autofree char *old = test_write_file ("old.txt", "old", -1);
  g_autofree char *top = test_scratch_path ("a");
  g_autofree char *folder = g_build_filename (top, "b", NULL);
  g_autofree char *new = g_build_filename (folder, "new.txt", NULL);

  for (int commit = 0; commit < 2; commit++) {
    InlayOutputs *outputs = inlay_outputs_new ();

    g_assert_true (inlay_outputs_make_folder (outputs, folder, NULL));
    g_assert_true (inlay_outputs_add (outputs, old, "one", 3, NULL));
    g_assert_true (inlay_outputs_add (outputs, new, "two", 3, NULL));
    assert_holds (old, "old");
    if (commit)
      g_assert_true (inlay_outputs_commit (outputs, NULL));
    inlay_outputs_free (outputs);

    assert_holds (old, commit ? "one" : "old");
    assert_holds (new, commit ? "two" : NULL);
    g_assert_cmpint (g_file_test (top, G_FILE_TEST_EXISTS), ==, commit);
  }
}

static void
test_inputs_are_safe (void)
{
  g_autofree char *input = test_write_file ("art.png", "art", -1);
  g_autofree char *link = test_scratch_path ("link.png");
  g_autofree char *folder = g_path_get_dirname (input);
  g_autoptr (InlayOutputs) outputs = inlay_outputs_new ();
  g_autoptr (GError) error = NULL;
  const char *const names[][2] = {
    { "art", "art-2.png" }, { "../Maß/x", "___Maß_x.png" },
    { "Foil", "Foil.png" }, { "foil", "foil-2.png" },
    { "", "_.png" },        { "Cafe\u0301", "Café.png" },
    { "नीला", "नीला.png" },
  };

  g_assert_no_errno (symlink (input, link));
  inlay_outputs_protect (outputs, input);
  g_assert_null (inlay_outputs_stage (outputs, link, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_EXIST);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *path = inlay_outputs_choose_path (outputs, folder, names[i][0], ".png");
    g_autofree char *expected = g_build_filename (folder, names[i][1], NULL);

    g_assert_cmpstr (path, ==, expected);
  }
}

static void
test_losses_merge (void)
{
  g_autoptr (GPtrArray) losses = inlay_losses_new ();
  g_autofree char *text = NULL;

  for (const char *node = "abcdeff"; *node != '\0'; node++)
    inlay_losses_add (losses, INLAY_LOSS_BAKED, (char[]){ *node, '\0' }, "Text is a picture.");
  g_assert_cmpuint (losses->len, ==, 1);
  text = inlay_loss_describe (losses->pdata[0]);
  g_assert_cmpstr (text, ==, "Text is a picture. (a, b, c, d and 2 more nodes)");
}

static void
test_xml_places (void)
{
  g_autofree char *path =
      test_write_file ("a.xml", "<a>\r\n  <b x='é'/><c\r\n y='1'/>\r\n</a>", -1);
  g_autoptr (InlayXml) xml = inlay_xml_load (path, NULL, NULL);
  xmlNode *b = xmlFirstElementChild (inlay_xml_get_root (xml));
  xmlNode *c = xmlNextElementSibling (b);

  g_assert_cmpuint (inlay_xml_locate (b).line, ==, 2);
  g_assert_cmpuint (inlay_xml_locate (b).column, ==, 3);
  g_assert_cmpuint (inlay_xml_locate (c).line, ==, 2);
  g_assert_cmpuint (inlay_xml_locate (c).column, ==, 13);
}

static void
test_xml_refusals (void)
{
  const struct {
    const char *text;
    guint line;
    const char *cause;
  } cases[] = {
    { "", 1, "empty" },
    { "<a>\n<b>\n</a>", 3, "mismatch" },
    { "\n<!DOCTYPE a [<!ENTITY e SYSTEM 'other.txt'>]><a>&e;</a>", 2, "entity" },
    { "<!DOCTYPE a [<!ENTITY e 'x'><!ENTITY f '&e;&e;'>]><a b='&f;'/>", 1, "entity" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = test_write_file ("a.xml", cases[i].text, -1);
    g_autoptr (GPtrArray) findings = inlay_findings_new ();
    const InlayFinding *finding;

    g_assert_null (inlay_xml_load (path, findings, NULL));
    g_assert_cmpuint (findings->len, ==, 1);
    finding = findings->pdata[0];
    g_assert_cmpstr (finding->code, ==, "malformed-xml");
    g_assert_cmpuint (finding->line, ==, cases[i].line);
    g_assert_nonnull (strstr (finding->message, cases[i].cause));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/outputs/all-or-nothing", test_all_or_nothing);
  g_test_add_func ("/outputs/inputs-are-safe", test_inputs_are_safe);
  g_test_add_func ("/losses/merge", test_losses_merge);
  g_test_add_func ("/xml/places", test_xml_places);
  g_test_add_func ("/xml/refusals", test_xml_refusals);
  return g_test_run ();
}
