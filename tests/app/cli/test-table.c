/* --table and --shard */
#include "tests/app/cli/program.h"

#define PROBE "inlay probe a.inlay --uv 0,0 --table t.csv"
#define RENDER "inlay render a.inlay --size 2x2 --samples 1 --table t.csv"

static void
write_material (void)
{
  write_document (
      "a.inlay",
      "{'inlay': 1, 'parameters': {'wear': {'type': 'float', 'value': 0.125},"
      " 'tint': {'type': 'color', 'value': [0, 0, 0]}, 'lot': {'type': 'text', 'value': 'x'},"
      " 'clip': {'type': 'boolean', 'value': false}, 'art': {'type': 'file', 'value': ''}},"
      " 'nodes': {'m': {'type': 'material', 'inputs': {'color': {'parameter': 'tint'},"
      "   'displacement': {'parameter': 'wear'}}},"
      "  'i': {'type': 'image', 'inputs': {'file': {'parameter': 'art'}}}}}");
}

static void
write_table (const char *text)
{
  g_free (test_write_file ("t.csv", text, -1));
}

static int
run_status (const char *line)
{
  g_autoptr (Outcome) outcome = run (line);

  return outcome->status;
}

static char *
probe (const char *table)
{
  g_autoptr (Outcome) outcome = NULL;

  write_table (table);
  outcome = run (PROBE);
  g_assert_cmpint (outcome->status, ==, 0);
  return g_steal_pointer (&outcome->out);
}

static void
test_spreadsheets (void)
{
  const char *const saved[] = {
    "\xef\xbb\xbfwear;tint;clip\r\n0,5;0,25 0,5 "
    "1;WAHR\r\n;;\r\n\r\n-1,5E+00;#ffffff;FALSCH\r\n;;\r\n",
    "sep=;\n Wear ;Tint;notes;\n50%;\"0,25;0,5;1\";\"12\"\" can\";\n\xe2\x88\x92"
    "1.5;1,0;a, b;",
    "\n\"wear\"\t\"tint\"\r0.5\t[0.25, 0.5, 1]\r-1,5\t1\r",
    "Spring range;;\n;;\n;Draft;\nsku;wear;tint\na;0,5;0,25 0,5 1\nb;-1,5;1\nTotal;-1;\n",
    "# Exported today\n# By hand\n# of coats,wear,tint\n1,0.5,0.25 0.5 1\n2,-1.5,1\n",
  };

  write_material ();

  g_autofree char *clean = probe ("wear,tint\n0.5,\"0.25,0.5,1\"\n-1.5,#ffffff\n");
  g_autofree char *one_column = probe ("wear\n0,5\n\n");
  g_autofree char *empty_cell = probe ("wear,tint\n,1\n");

  assert_contains (clean, "\"emission\":[0.25,0.5,1],");
  assert_contains (clean, "\"height\":0.5,\"row\":1}\n");
  assert_contains (clean, "\"height\":-1.5,\"row\":2}\n");
  assert_contains (one_column, "\"height\":0.5,");
  assert_contains (empty_cell, "\"height\":0.125,");
  for (guint i = 0; i < G_N_ELEMENTS (saved); i++) {
    g_autofree char *result = probe (saved[i]);

    g_assert_cmpstr (result, ==, clean);
  }
}

static void
test_thousands (void)
{
  const char *const cells[] = { "1,250.5", "1.250,5", "1 250,5", "1'250.5", "1\u202f250,5" };

  write_material ();
  for (guint i = 0; i < G_N_ELEMENTS (cells); i++) {
    g_autofree char *table = g_strdup_printf ("wear,lot\n\"%s\",a\n", cells[i]);
    g_autofree char *result = probe (table);

    assert_contains (result, "\"height\":1250.5,");
  }

  g_autofree char *no_sum = probe ("lot,wear\nFresh,1\nMint,2\nTotal,4\n");

  assert_contains (no_sum, "\"height\":4,\"row\":3}");
}

static void
test_refusals (void)
{
  const char *const cases[][2] = {
    { "wear\n", "a row of headings" },
    { "wear,wear\n1,2\n", "t.csv:1: Two columns" },
    { "wear,lot\n1,a\n\n0,5,b\n", "t.csv:4: This row has more cells" },
    { "wear,lot\n1,\"a\n2,b\n", "t.csv:2: A quotation mark" },
    { "wear,lot\n1,a\n2,Ma\xdf\n", "t.csv:3: The file is not UTF-8" },
    { "wear,lot\n1,a\nlots,b\n", "t.csv:3: The parameter “wear” takes" },
    { "wear,lot\n\"1,000\",a\n", "may be a fraction or thousands" },
    { "wear,lot\n\"1,000\",a\n\"1,250.5\",b\n", "may be a fraction or thousands" },
    { "Cans,,Values\nlot,,wear,tint\na,,1,1\n", "keep the headings to one row" },
    { "waer,lot\n1,a\n", "Did you mean “wear”?" },
    { "name\nx\n", "No column" },
  };

  write_material ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    write_table (cases[i][0]);
    assert_refused (PROBE, 1, cases[i][1]);
  }
  assert_refused (PROBE "x", 2, "t.csvx");
  assert_refused (PROBE " --shard 0/2", 2, "from 1 to N");
  assert_refused ("inlay ir a.inlay --shard 1/2", 2, "needs a --table");
}

static void
test_names (void)
{
  write_material ();
  write_table ("lot;kind;wear\n007;can;1\n7;can;2\n../x;..;3\n");

  assert_refused (RENDER " -o '{kind}.png' --shard 3/3", 2, "lines 2 and 3");
  assert_refused (RENDER " -o '{lto}.png'", 2, "“lot”");
  g_assert_false (file_exists ("can.png"));

  g_assert_cmpint (run_status (RENDER " -o 'out/{kind}/{lot}-{row}.png' --shard 1/2"), ==, 0);
  g_assert_true (file_exists ("out/can/007-1.png"));
  g_assert_false (file_exists ("out/can/7-2.png"));
  g_assert_true (file_exists ("out/_./_._x-3.png"));
  g_assert_cmpint (run_status (RENDER " -o 'out/{kind}/{lot}-{row}.png' --shard 2/2"), ==, 0);
  g_assert_true (file_exists ("out/can/7-2.png"));
}

static void
test_failing_row (void)
{
  write_material ();
  g_assert_cmpint (run_status ("mkdir lists && inlay render a.inlay --size 2x2 -o lists/b.png"), ==,
                   0);
  g_free (test_write_file ("lists/t.csv", "art\ngone.png\nb.png\n", -1));

  assert_refused ("inlay render a.inlay --size 2x2 --table lists/t.csv -o '{row}.png'", 1,
                  "t.csv:2: This row failed");
  g_assert_false (file_exists ("1.png"));
  g_assert_true (file_exists ("2.png"));

  g_autoptr (Outcome) outcome = run ("inlay validate a.inlay --table lists/t.csv");

  g_assert_cmpint (outcome->status, ==, 1);
  assert_contains (outcome->out, "(lists/t.csv:2) [missing-image]");
  assert_contains (outcome->out, "1 error");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/table/spreadsheets", test_spreadsheets);
  g_test_add_func ("/table/thousands", test_thousands);
  g_test_add_func ("/table/refusals", test_refusals);
  g_test_add_func ("/table/names", test_names);
  g_test_add_func ("/table/failing-row", test_failing_row);
  return g_test_run ();
}
