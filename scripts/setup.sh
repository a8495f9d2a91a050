# shellcheck shell=bash
# The set-up that the scripts share: install what is missing, then build.

say() { printf '==> %s\n' "$*"; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
llvm=${GPUOPT_LLVM:-22}
# With each, a CUDA toolkit whose headers that clang can compile.
case $llvm in
22) build=$root/build cuda_version=13.1 ;;
21) build=$root/build-21 cuda_version=12.9 ;;
*) die "GPUOPT_LLVM is '$llvm', not 21 or 22" ;;
esac
[[ ${GPUOPT_PACKAGES-} =~ ^(apt|conda-forge|)$ ]] ||
  die "GPUOPT_PACKAGES is '$GPUOPT_PACKAGES', not apt or conda-forge"
# Where conda-forge's packages go. Once it exists, it is used in place of apt.
tools=$build/tools

# The part of --help that the scripts share.
describe_set_up() {
  cat <<END

GPUOPT_LLVM=21 uses LLVM 21 and build-21/ in place of LLVM 22 and build/.
GPUOPT_PACKAGES=apt or conda-forge says where missing tools come from. The
default is apt, or conda-forge with micromamba where apt cannot install them.
GPUOPT_CMAKE_FLAGS holds more options for CMake.
END
}

# Installs those of the given Debian packages that are missing, or fails.
install_from_apt() {
  if ! has dpkg-query; then
    has "clang++-$llvm" || return
    say "This system has no dpkg. Going on as if it had the equivalents of: $*"
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    has sudo || { say "Missing, and only root could install them: ${missing[*]}" && return 1; }
    as_root=(sudo)
  fi
  say "Missing, and about to be installed with apt-get: ${missing[*]}"
  # One unreachable source fails the update, though the others may have it all.
  "${as_root[@]}" apt-get update -qq || say "Some package lists could not be updated."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# usage: install_from_conda FOLDER PACKAGE...
install_from_conda() {
  local folder=$1 package missing=() action=create
  for package in "${@:2}"; do
    grep -qsxF "$package" "$folder/requested" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "Missing, and about to be installed from conda-forge into $folder: ${missing[*]}"
  has micromamba || die "that needs micromamba on PATH"
  [[ ! -d $folder/conda-meta ]] || action=install
  micromamba "$action" -y -q -p "$folder" --override-channels -c conda-forge "${missing[@]}" ||
    die "could not install ${missing[*]}"
  printf '%s\n' "${missing[@]}" >>"$folder/requested"
}

# usage: install_tools "DEBIAN PACKAGE..." "CONDA-FORGE PACKAGE..."
install_tools() {
  local debian conda
  read -ra debian <<<"$1"
  read -ra conda <<<"$2"
  if [[ ! -d $tools ]]; then
    if [[ ${GPUOPT_PACKAGES-} != conda-forge ]]; then
      install_from_apt "${debian[@]}" && return
      if [[ ${GPUOPT_PACKAGES-} == apt ]] || ! has micromamba; then
        die "could not install all of: ${debian[*]}." \
          "Do that as root, or put micromamba on PATH to use conda-forge without root."
      fi
    fi
    # It would name the system's compiler and libraries.
    rm -f "$build/CMakeCache.txt"
  fi
  install_from_conda "$tools" "${conda[@]}"
}

# Prints the value of a variable in CMake's cache.
cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

# Whether CMake found a toolkit that this clang can use.
has_cuda() { [[ -x $(cached CUDAToolkit_NVCC_EXECUTABLE) && $(cached GPUOPT_HAS_CUDA) == TRUE ]]; }

configure() {
  local options
  read -ra options <<<"--log-level=WARNING ${GPUOPT_CMAKE_FLAGS-}"
  # A build folder that exists keeps its generator and compilers.
  [[ -f $build/CMakeCache.txt ]] ||
    options+=(-G Ninja "-DCMAKE_C_COMPILER=clang-$llvm" "-DCMAKE_CXX_COMPILER=clang++-$llvm")
  [[ ! -d $build/cuda ]] || options+=("-DCUDAToolkit_ROOT=$build/cuda")
  # CMake does not look in the system root of conda-forge's compiler.
  [[ ! -d $tools ]] || options+=("-DCMAKE_LIBRARY_PATH=$tools/$(uname -m)-conda-linux-gnu/sysroot/usr/lib64")
  cmake -S "$root" -B "$build" "$@" "${options[@]}" >/dev/null
}

install_cuda() {
  # Clang's CUDA headers include one of cuRAND's.
  install_from_conda "$build/cuda" \
    "cuda-version=$cuda_version" cuda-nvcc-impl cuda-cudart-dev cuda-cupti-dev libcurand-dev
  # Clang looks for ptxas beside the headers, where conda puts only nvcc.
  ln -sfr "$build"/cuda/bin/{fatbinary,nvlink,ptxas} "$build"/cuda/targets/*/bin
  # Make CMake forget a toolkit that is too new.
  configure -U 'CUDA*' -U '_cmake_CUDAToolkit*'
}

# usage: set_up ["MORE DEBIAN PACKAGES" "MORE CONDA-FORGE PACKAGES"]
# shellcheck disable=SC2120
set_up() {
  # Clang links CUDA programs with a wrapper from clang-tools.
  install_tools "clang-$llvm clang-tools-$llvm llvm-$llvm-dev llvm-$llvm-tools \
    libclang-rt-$llvm-dev g++ cmake ninja-build make git libgtest-dev libbenchmark-dev \
    python3 python3-yaml ${1-}" \
    "clangxx=$llvm clang-tools=$llvm llvmdev=$llvm lit cmake ninja make gtest benchmark zlib \
    pyyaml ${2-}"
  PATH=$tools/bin:$PATH
  configure
  if has_cuda; then
    return
  elif has micromamba; then
    install_cuda
  else
    say "No CUDA toolkit for clang $llvm was found. Install CUDA $cuda_version and put nvcc on PATH," \
      "or install micromamba, and this script will fetch one."
  fi
}

build_target() { cmake --build "$build" --target "$@"; }
