/* compare, diff, format, parity and uses */
#include "core/review/perception.h"
#include "tests/app/cli/program.h"

/* An unlit square on grey, which fill the picture. */
#define SQUARE                                                                                     \
  "{'inlay': 1, 'parameters': {'size': {'type': 'vector', 'value': [0.5, 0.5]},"                   \
  "  'ground': {'type': 'color', 'value': '#808080'}},"                                            \
  " 'nodes': {'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'd'}}},"                \
  "  's': {'type': 'planar_space', 'inputs': {'size': {'parameter': 'size'}}},"                    \
  "  'd': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 's'},"                      \
  "    'base_color': {'parameter': 'ground'}}}},"                                                  \
  " 'scene': {'objects': [{'mesh': 'plane'}],"                                                     \
  "   'camera': {'position': [0, 0, 4], 'target': [0, 0, 0], 'height': 2}}}"

static void
assert_says (const char *line, int status, const char *part)
{
  g_autoptr (Outcome) outcome = run (line);

  assert_contains (outcome->out, part);
  g_assert_cmpint (outcome->status, ==, status);
}

static InlayPicture *
make_swatch (float r, float g, float b, float alpha)
{
  InlayPicture *swatch = inlay_picture_new (1, 1);

  memcpy (swatch->pixels, (float[]){ r, g, b, alpha }, sizeof (float[4]));
  return swatch;
}

/* sRGB's red is L*a*b* (53.24, 80.09, 67.20), and a grey of 0.1842 has L* 50. */
static void
test_perception (void)
{
  const float cases[][9] = {
    { 1, 0, 0, 1, 0, 0, 0, 1, 117.33f },
    { 0.1842f, 0.1842f, 0.1842f, 1, 1, 1, 1, 1, 50 },
    { 0, 0, 0, 1, 0, 0, 0, 0, 100 },
    { 1, 1, 1, 1, 9, 9, 9, 1, 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    const float *c = cases[i];
    g_autoptr (InlayPicture) a = make_swatch (c[0], c[1], c[2], c[3]);
    g_autoptr (InlayPicture) b = make_swatch (c[4], c[5], c[6], c[7]);
    g_auto (InlayPerception) seen = inlay_perceive (a, b, 3);

    g_assert_cmpfloat_with_epsilon (seen.largest, c[8], 0.02);
    g_assert_cmpuint (seen.n_different, ==, c[8] > 0);
  }
}

static void
test_compare (void)
{
  write_document ("lib/sub/a.inlay", SQUARE);
  assert_says ("inlay compare lib --approved ok", 1, "has no approved picture");
  assert_says ("inlay compare lib --approved ok --update --size 64x64", 0, "ok/sub/a.approved.png");
  assert_says ("inlay compare lib --approved ok --set 'ground=#828282'", 0, "matches");
  assert_says ("inlay compare lib --approved ok --set 'ground=#828282' --tolerance 0.5", 1,
               "differs");
  g_assert_true (file_exists ("ok/sub/a.difference.png"));

  /* The square grows by a pixel on its left and its right, which the blur spreads by two. */
  assert_says ("inlay compare lib --approved ok --differences out --set size=0.5625,0.5", 1,
               "within 22x18+21+23: see out/sub/a.difference.png");
  assert_says ("inlay compare lib --approved ok --size 32x32", 1, "another size, 64x64");
  assert_says ("inlay compare lib --approved ok --set size=1,1 --update", 0, "approved as");
  assert_says ("inlay compare lib --approved ok --set size=1,1", 0, "matches");
  g_assert_false (file_exists ("ok/sub/a.difference.png"));

  write_document ("a.inlay", SQUARE);
  write_document ("t.csv", "ground\n0\n1\n");
  assert_says ("inlay compare a.inlay --table t.csv --update --size 4x4", 0, "a.2.approved.png");

  /* The one that matches leaves its namesake's difference alone. */
  assert_says ("inlay compare a.inlay --update --size 4x4 --set ground=1 && "
               "inlay compare lib --update --size 4x4 && "
               "inlay compare a.inlay lib/sub/a.inlay --differences both",
               1, "see both/a.difference.png");
  g_assert_true (file_exists ("both/a.difference.png"));
}

#define GROUP "{'nodes': {}, 'outputs': [{'name': 'out', 'type': 'float', 'value': 1}]}"

static void
test_variants_of_a_folder (void)
{
  write_document ("lib/a.inlay", SQUARE);
  write_document ("lib/b.inlay", SQUARE);
  write_document ("lib/groups.inlay", "{'inlay': 1, 'groups': {'wear': " GROUP "}}");
  write_document ("t.csv", "ground\n0\n1\n");
  assert_says ("inlay compare lib --table t.csv --update --size 4x4", 0, "lib/b.2.approved.png");
  g_assert_false (file_exists ("lib/groups.1.approved.png"));
  assert_says ("inlay validate lib --table t.csv --set size=1,1", 0, "3 files checked: 0 errors");

  /* Each document is checked against the table before anything runs. */
  write_document ("c.inlay", "{'inlay': 1, 'nodes': {}}");
  assert_refused ("inlay compare lib c.inlay --table t.csv", 1, "c.inlay: No column");
}

static void
write_versions (void)
{
  write_document (
      "old.inlay",
      "{'inlay': 1, 'layout': {'m': [0, 0]}, 'scene': {'camera': {'fov': 30}}, 'nodes': {"
      " 'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'p'}}},"
      " 'p': {'type': 'pbr', 'inputs': {'color': '#ff0000', 'metallic': {'from': 'n'}}},"
      " 'n': {'type': 'noise', 'inputs': {'octaves': 2}}, 'x': {'type': 'matte'}}}");
  write_document (
      "new.inlay",
      "{'inlay': 1, 'layout': {'m': [9, 9]}, 'scene': {'camera': {'fov': 40}}, 'nodes': {"
      " 'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'p.reflectance'}}},"
      " 'p': {'type': 'pbr', 'inputs': {'color': [1, 0, 0], 'roughness': 0.3,"
      "   'coat': {'from': 'y'}, 'metallic': {'from': 'wear'}}},"
      " 'wear': {'type': 'noise', 'inputs': {'octaves': 2}},"
      " 'y': {'type': 'add', 'inputs': {'a': 1}}}}");
}

static void
test_diff (void)
{
  write_versions ();

  g_autoptr (Outcome) text = run ("inlay diff old.inlay new.inlay");
  g_autoptr (Outcome) listed =
      run ("inlay diff old.inlay new.inlay --format json --pictures shots --size 8x8");
  g_autoptr (json_object) json = parse_json (listed->out);
  g_autofree char *same =
      run_quietly ("inlay diff old.inlay old.inlay --pictures shots --size 8x8");

  g_assert_cmpint (text->status, ==, 1);
  g_assert_cmpstr (text->out, ==,
                   "--- old.inlay\n+++ new.inlay\n~ wear: renamed from n\n+ p.coat: from y\n"
                   "- x: matte\n+ y: add\n+ y.a: 1\n~ scene/camera/fov: 30 → 40\n");
  assert_json (json, "/changes/1",
               "{'kind':'added','place':'nodes/p/inputs/coat','node':'p','input':'coat',"
               "'before':null,'after':'from y'}");
  assert_json (json, "/picture", "'shots/new.png'");
  g_assert_true (file_exists ("shots/new.png"));
  g_assert_cmpstr (same, ==, "");
}

static void
test_diff_driver (void)
{
  write_versions ();
  assert_says ("git init -q && git config diff.inlay.command \"'$INLAY_PROGRAM' diff --\" &&"
               "echo '*.inlay diff=inlay' >.gitattributes && git add old.inlay &&"
               "cp new.inlay old.inlay && git add -N new.inlay && git diff",
               0,
               "+ y.a: 1\n+ scene/camera/fov: 40\n--- old.inlay\n+++ old.inlay\n~ wear: renamed");

  /* Against the first version's tree: a move alone, to a name like an option; then a conflict. */
  assert_says ("git rm -qf new.inlay && git add old.inlay && tree=$(git write-tree) &&"
               "git mv -- old.inlay -new.inlay && git diff --cached -M $tree",
               0, "--- old.inlay\n+++ -new.inlay\n");
  assert_says ("blob=$(git hash-object -w -- -new.inlay) && tree=$(git write-tree) &&"
               "printf '100644 %s %d\\tboth.inlay\\n' $blob 2 $blob 3 |"
               "git update-index --index-info && git diff --cached $tree",
               0, "both.inlay: is not merged yet");
}

static void
test_format (void)
{
  write_versions ();
  write_document ("noted.inlay", "{'inlay': 1, /* keep me */ 'nodes': {}}");
  assert_says (
      "cp old.inlay copy && inlay format --check old.inlay; s=$?; cmp copy old.inlay && exit $s", 1,
      "old.inlay: is not formatted");
  assert_says (
      "inlay format old.inlay && sed -i 's/$/\\r/' old.inlay && inlay format --check old.inlay"
      " && inlay diff copy old.inlay",
      0, "old.inlay: formatted");
  assert_refused ("inlay format noted.inlay; s=$?; grep -q 'keep me' noted.inlay && exit $s", 1,
                  "comment");

  write_document ("a.inlay", SQUARE);
  assert_says ("inlay format a.inlay --set ground=0 && grep '#808080' a.inlay", 0, "formatted");
  assert_refused ("inlay format a.inlay --set grund=0", 2, "ground");
}

/* Merges three versions, given their nodes and what follows, and compares with a fourth. */
static void
assert_merge (const char *const versions[4], int status, const char *said)
{
  for (guint i = 0; i < 4; i++) {
    g_autofree char *text = g_strdup_printf ("{'inlay': 1, 'nodes': {%s}}", versions[i]);

    write_document ((const char *[]){ "base", "ours", "theirs", "wanted" }[i], text);
  }
  assert_says ("inlay merge base ours theirs", status, said);
  assert_says ("inlay format wanted && diff ours wanted", 0, "");
}

#define ADD(name, inputs) "'" name "': {'type': 'add', 'inputs': {" inputs "}}"
#define BARE(name) "'" name "': {'type': 'add'}"

static void
test_merge (void)
{
  /* Neighbours, which a merge of lines cannot join; and a node that both have moved. */
  assert_merge (
      (const char *[]){
          ADD ("n", "'a': 1") "}, 'layout': {'n': [0, 0]",
          BARE ("n") "," BARE ("x") "}, 'layout': {'n': [1, 1]",
          ADD ("n", "'a': 1, 'b': 2") "," BARE ("y") "}, 'layout': {'n': [2, 2]",
          ADD ("n", "'b': 2") "," BARE ("x") "," BARE ("y") "}, 'layout': {'n': [1, 1]" },
      0, "");
  assert_merge ((const char *[]){ ADD ("n", "'a': 1"), ADD ("n", "'a': 2"),
                                  ADD ("n", "'a': 3, 'b': 4"), ADD ("n", "'a': 2, 'b': 4") },
                1, "nodes/n/inputs/a: both sides changed it");
  assert_merge (
      (const char *[]){ "", ADD ("n", "'a': 2"), ADD ("n", "'b': 4"), ADD ("n", "'a': 2") }, 1,
      "nodes/n: both");
  assert_merge ((const char *[]){ BARE ("n"), "", ADD ("n", "'b': 4"), "" }, 1, "nodes/n: both");
  assert_merge ((const char *[]){ BARE ("n"), "", BARE ("n") "," ADD ("x", "'a': {'from': 'n'}"),
                                  ADD ("x", "'a': {'from': 'n'}") },
                1, "x: ");
  /* A link that a change of type broke, and an instance of a group that has gone. */
  assert_merge ((const char *[]){ BARE ("n"), "'n': {'type': 'matte'}",
                                  BARE ("n") "," ADD ("x", "'a': {'from': 'n'}"),
                                  "'n': {'type': 'matte'}," ADD ("x", "'a': {'from': 'n'}") },
                1, "x: ");
  assert_merge ((const char *[]){ "}, 'groups': {'g': " GROUP, "",
                                  "'x': {'type': 'g'}}, 'groups': {'g': " GROUP,
                                  "'x': {'type': 'g'}" },
                1, "x: There is no node type called “g”");
  /* A fault that one side already had is no conflict. */
  assert_merge ((const char *[]){ "", BARE ("n"), ADD ("x", "'a': {'from': 'gone'}"),
                                  BARE ("n") "," ADD ("x", "'a': {'from': 'gone'}") },
                0, "");

  /* Both sides have added the file. */
  write_document ("ours", "{'inlay': 1, 'nodes': {" BARE ("n") "}}");
  assert_says (": >empty && inlay merge empty ours theirs && cmp ours wanted", 0, "");

  write_document ("theirs", "{'inlay': 1, /* keep me */ 'nodes': {}}");
  assert_refused ("inlay merge base ours theirs; s=$?; cmp ours wanted && exit $s", 1, "comment");
  assert_refused ("inlay merge base ours absent", 2, "absent");
}

static void
test_uses (void)
{
  write_document ("lib/groups.inlay",
                  "{'inlay': 1, 'nodes': {}, 'groups': {'wear': " GROUP ", 'dust': " GROUP "}}");
  write_document ("lib/a.inlay", "{'inlay': 1, 'nodes': {'w': {'type': 'wear'}},"
                                 " 'groups': {'wear': {'file': 'groups.inlay'}}}");
  write_document ("lib/far/b.inlay", "{'inlay': 1, 'nodes': {'w': {'type': 'wear'}},"
                                     " 'groups': {'wear': {'file': '../a.inlay'}}}");
  write_document ("lib/c.inlay", "{'inlay': 1, 'nodes': {'d': {'type': 'dust'},"
                                 "  'i': {'type': 'image', 'inputs': {'file': '../art.png'}}},"
                                 " 'groups': {'dust': {'file': 'groups.inlay'}}}");
  write_document ("art.png", "");

  g_autofree char *all = run_quietly ("inlay uses lib/groups.inlay lib");
  g_autofree char *some = run_quietly ("inlay uses lib/groups.inlay --group wear lib");
  g_autofree char *of_image = run_quietly ("inlay uses art.png");

  g_assert_cmpstr (all, ==, "lib/a.inlay\nlib/c.inlay\nlib/far/b.inlay\n");
  g_assert_cmpstr (some, ==, "lib/a.inlay\nlib/far/b.inlay\n");
  g_assert_cmpstr (of_image, ==, "./lib/c.inlay\n");
  assert_refused ("inlay uses lib/groups.inlay --group waer", 2, "no group “waer”");
  assert_refused ("inlay uses atr.png", 2, "does not exist");
  assert_says ("rm art.png && inlay uses art.png", 0, "lib/c.inlay");

  write_document ("d.inlay",
                  "{'inlay': 1, 'parameters': {'art': {'type': 'file', 'value': 'a.png'}},"
                  " 'nodes': {'i': {'type': 'image', 'inputs': {'file': {'parameter': 'art'}}}}}");
  assert_says ("inlay uses art.png d.inlay --set art=art.png", 0, "d.inlay");
}

/* The usual hash from a sine magnifies its last bit, and the back ends' sines differ in that. */
static void
test_parity (void)
{
  write_document ("a.inlay", SQUARE);
  assert_says ("inlay parity a.inlay", 0, "the lit picture agrees");
  write_document ("hash.inlay",
                  "{'inlay': 1, 'nodes': {'here': {'type': 'coordinates'},"
                  " 'angle': {'type': 'multiply', 'inputs': {'a': {'from': 'here.u'}, 'b': 5000}},"
                  " 'wave': {'type': 'sine', 'inputs': {'x': {'from': 'angle'}}},"
                  " 'large': {'type': 'multiply', 'inputs': {'a': {'from': 'wave'}, 'b': 400000}},"
                  " 'hash': {'type': 'fraction', 'inputs': {'x': {'from': 'large'}}},"
                  " 'p': {'type': 'pbr', 'inputs': {'roughness': {'from': 'hash'}}},"
                  " 'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'p'}}}}}");
  assert_says ("inlay parity hash.inlay --material m", 1, "the first node to diverge is “hash”");

  /* In a group, and only in the decal's space: under the root context the angle is 0. */
  write_document ("far.inlay",
                  "{'inlay': 1, 'groups': {'speckle': {'nodes': {'here': {'type': 'coordinates'},"
                  "  'past': {'type': 'subtract', 'inputs': {'a': {'from': 'here.u'}, 'b': 2}},"
                  "  'angle': {'type': 'maximum', 'inputs': {'a': {'from': 'past'}, 'b': 0}},"
                  "  'wave': {'type': 'sine', 'inputs': {'x': {'from': 'angle'}}},"
                  "  'large': {'type': 'multiply', 'inputs': {'a': {'from': 'wave'}, 'b': 400000}},"
                  "  'hash': {'type': 'fraction', 'inputs': {'x': {'from': 'large'}}}},"
                  " 'outputs': [{'name': 'out', 'type': 'color', 'value': {'from': 'hash'}}]}},"
                  " 'nodes': {'g': {'type': 'speckle'},"
                  "  's': {'type': 'uv_space', 'inputs': {'scale': [0.0002, 1]}},"
                  "  'd': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 's'},"
                  "    'decal_color': {'from': 'g'}}},"
                  "  'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'd'}}}}}");
  assert_says ("inlay parity far.inlay --material m", 1, "to diverge is “speckle/hash” (fraction)");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/review/perception", test_perception);
  g_test_add_func ("/review/compare", test_compare);
  g_test_add_func ("/review/variants-of-a-folder", test_variants_of_a_folder);
  g_test_add_func ("/review/diff", test_diff);
  g_test_add_func ("/review/diff-driver", test_diff_driver);
  g_test_add_func ("/review/format", test_format);
  g_test_add_func ("/review/merge", test_merge);
  g_test_add_func ("/review/uses", test_uses);
  g_test_add_func ("/review/parity", test_parity);
  return g_test_run ();
}
