# shellcheck shell=bash
# Shared by the tests in this folder, which print TAP and work in a folder of their own.

source_dir=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
work_dir=$(mktemp -d)
trap 'rm -rf "$work_dir"' EXIT
cd "$work_dir" || exit
# Meson points this at the build.
unset LD_LIBRARY_PATH

# Runs each named function as a case, which fails with the first command that does.
run_cases() {
  local name number=0

  echo "1..$#"
  for name; do
    (
      set -Eeuo pipefail
      trap 'echo "$name, line $LINENO: $BASH_COMMAND" >&2' ERR
      "$name"
    ) >&2
    (($? == 0)) || printf 'not '
    echo "ok $((++number)) $name"
  done
}

# Prints the manual's block of code in the language $1.
manual_code() {
  sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$source_dir/docs/libinlay.md"
}

# The program $1 must draw what the command line $2 does. The mesh is a file, which takes the reader.
check_manual_program() {
  cp "$source_dir/data/library/meshes/block.ply" .
  cat >block.inlay <<'END'
{"inlay": 1,
 "nodes": {"glow": {"type": "constant", "inputs": {"color": [1, 0, 0]}},
           "red": {"type": "material", "inputs": {"reflectance": {"from": "glow"}}}},
 "scene": {"objects": [{"mesh": "block.ply"}], "background": [0, 0, 1, 1]}}
END
  "$1" block.inlay drawn.png
  "$2" render block.inlay -o expected.png --size 160x120
  cmp drawn.png expected.png

  rm block.ply drawn.png
  "$1" block.inlay drawn.png 2>errors && false
  grep 'block.inlay:4: .*block.ply' errors
}
