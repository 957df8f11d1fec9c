# shellcheck shell=bash
# Shared by the scripts here and by .ci/run. Nothing here changes the caller's folder.

source_dir=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build_dir=${INLAY_BUILD_DIR:-$source_dir/build}

listed_packages() {
  grep '^[a-z0-9]' "$source_dir/build-aux/debian-packages"
}

# Prints those of the named packages that are not installed.
missing_packages() {
  comm -23 <(printf '%s\n' "$@" | sort -u) \
    <(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null |
      sed -n 's/^installed //p' | sort -u)
}

# Installs what is missing of debian-packages, and of any packages given as arguments. Where there
# is no APT, Meson names whatever it cannot find.
install_packages() {
  local listed missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120)

  command -v apt-get >/dev/null || return 0
  mapfile -t listed < <(listed_packages)
  mapfile -t missing < <(missing_packages "${listed[@]}" "$@")
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}"
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi
  # One unreachable repository fails the update, though the rest may have all that is needed.
  "${apt[@]}" update || true
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
}

# Brings a Ninja target up to date, in silence if it already is.
build() (
  # Two runs at once would write the same files.
  exec {lock}<"$source_dir/meson.build"
  flock "$lock"

  [[ -f $build_dir/build.ninja ]] || meson setup "$build_dir" "$source_dir" || exit
  [[ $(ninja -C "$build_dir" -n "$1") == *'no work to do.' ]] || ninja -C "$build_dir" "$1"
)
