# shellcheck shell=bash
# The set-up that the scripts share: install what is missing, then build.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build=$root/build

say() { printf '==> %s\n' "$*"; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Installs those of the given Debian packages that are missing.
install_packages() {
  if ! has dpkg-query; then
    say "This system has no dpkg. Going on as if it had the equivalents of: $*"
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "Missing, and about to be installed with apt-get: ${missing[*]}"
  if ((EUID != 0)); then
    has sudo || die "sudo is not available; install these as root: ${missing[*]}"
    as_root=(sudo)
  fi
  # One unreachable source fails the update, though the others may have it all.
  "${as_root[@]}" apt-get update -qq || say "Some package lists could not be updated."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" ||
    die "could not install ${missing[*]}; add a package source that has them"
}

# Prints the value of a variable in CMake's cache.
cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

has_cuda() { [[ -x $(cached CUDAToolkit_NVCC_EXECUTABLE) ]]; }

configure() {
  local options=(--log-level=WARNING)
  # A build folder that exists keeps its generator and compilers.
  [[ -f $build/CMakeCache.txt ]] ||
    options+=(-G Ninja -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22)
  [[ ! -d $build/cuda ]] || options+=("-DCUDAToolkit_ROOT=$build/cuda")
  cmake -S "$root" -B "$build" "${options[@]}" >/dev/null
}

install_cuda() {
  say "Missing, and about to be installed from conda-forge into $build/cuda: the CUDA toolkit"
  # Clang's CUDA headers include one of cuRAND's.
  micromamba create -y -q -p "$build/cuda" --override-channels -c conda-forge \
    'cuda-version>=13,<14' cuda-nvcc-impl cuda-cudart-dev cuda-cupti-dev libcurand-dev ||
    die "could not install the CUDA toolkit"
  # Clang looks for ptxas beside the headers, where conda puts only nvcc.
  ln -sfr "$build"/cuda/bin/{fatbinary,nvlink,ptxas} "$build"/cuda/targets/*/bin
}

set_up() {
  # Clang links CUDA programs with a wrapper from clang-tools.
  install_packages clang-22 clang-tools-22 llvm-22-dev llvm-22-tools libclang-rt-22-dev \
    g++ cmake ninja-build libgtest-dev libbenchmark-dev python3
  configure
  if has_cuda; then
    return
  elif has micromamba; then
    install_cuda
    configure
  else
    say "No CUDA toolkit was found. Install CUDA 13 and put nvcc on PATH," \
      "or install micromamba, and this script will fetch one."
  fi
}

build_target() { cmake --build "$build" --target "$@"; }
