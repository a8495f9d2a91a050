# ruff: noqa: F821
import os
import shutil
import subprocess
from pathlib import Path

import lit.formats

tests = Path(__file__).parent
build = Path(config.build_dir)
plugin = build / "lib" / "libgpuopt.so"

config.name = "gpuopt"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".cu", ".test"]
config.excludes = ["Inputs", "tools", "unit"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")

# conda-forge keeps FileCheck and its like apart from the other tools.
utilities = Path(config.llvm_tools_dir).parent / "libexec" / "llvm"
# scripts/test puts a CMake here where the build's own is too old to drive clang for CUDA.
new_cmake = build / "cmake" / "bin" / "cmake"
cmake = new_cmake if new_cmake.exists() else Path(config.cmake)
if cmake == new_cmake or config.cmake_major >= 4:
    config.available_features.add("cmake-4")
config.available_features.add(f"llvm-{config.llvm_major}")

path = [config.llvm_tools_dir, str(utilities), str(build / "bin"), config.cuda_bin_dir]
config.environment["PATH"] = os.pathsep.join([*filter(None, path), os.environ["PATH"]])

if config.cuda_bin_dir:
    config.available_features.add("cuda")
if shutil.which("dpkg-deb"):
    config.available_features.add("dpkg")
if shutil.which("nvidia-smi"):
    listing = subprocess.run(["nvidia-smi", "-L"], capture_output=True, check=False)
    if listing.stdout.startswith(b"GPU"):
        config.available_features.add("gpu")

# opt and clang are not instrumented, so the plugin's runtime must come first.
if config.sanitize:
    runtime = ["clang++", "-print-file-name=libclang_rt.asan-x86_64.so"]
    runtime[0] = str(Path(config.llvm_tools_dir) / runtime[0])
    config.environment["LD_PRELOAD"] = subprocess.check_output(runtime, text=True).strip()
    config.environment["ASAN_OPTIONS"] = "detect_leaks=0:allow_user_poisoning=0"

cuda_root = Path(config.cuda_bin_dir).parent
remarks = "-Rpass=gpuopt -Rpass-missed=gpuopt -Rpass-analysis=gpuopt -fno-caret-diagnostics"
# Clang 21 knows a plugin's options only with -fplugin.
load_plugin = "-fpass-plugin=%plugin" + (" -fplugin=%plugin" if config.llvm_major < 22 else "")
config.substitutions += [
    # The test's IR as gpuopt meets it in clang's pipeline.
    (
        "%simplified",
        "%device -O3 -S -emit-llvm -fno-discard-value-names -Xclang -disable-llvm-passes %s -o -"
        " | opt -S -passes='thinlto-pre-link<O3>'",
    ),
    # Compiles the test without and with the plugin; more options for the latter may follow.
    (
        "%both",
        "%device -O3 -S -emit-llvm %s -o %t.plain.ll && "
        "%device -O3 -S -emit-llvm %s -o %t.ll %remarks 2> %t.remarks"
        # The remainders of LLVM's own unrolling lose the marks that tests look for.
        " -mllvm -unroll-runtime=false -mllvm -gpuopt-disable=variants",
    ),
    # The same with forced variants, whose plans follow as in "%variants=plain.split".
    (
        "%variants",
        "%device -O3 -S -emit-llvm %s -o %t.plain.ll && "
        "%device -O3 -S -emit-llvm %s -o %t.ll %remarks 2> %t.remarks"
        " -mllvm -unroll-runtime=false -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-variants",
    ),
    ("%exec", "gpuopt-exec %t.plain.ll %t.ll"),
    ("%remarks", f"-fpass-plugin=%plugin -mllvm -gpuopt-verify {remarks}"),
    ("%opt", f"opt -load-pass-plugin={plugin} -verify-each"),
    # Device code alone, with a small prelude in place of the CUDA headers.
    (
        "%device",
        "clang++ -x cuda --cuda-device-only --offload-arch=sm_90 -nocudainc -nocudalib"
        f" -Wno-unknown-cuda-version --cuda-feature=+ptx80 -include {tests}/Inputs/prelude.h",
    ),
    ("%toolkit", str(cuda_root)),
    ("%cudart", str(Path(config.cudart).parent)),
    (
        "%cuda",
        f"clang++ --cuda-path={cuda_root} -isystem {cuda_root}/include/cccl"
        " -Wno-unknown-cuda-version",
    ),
    ("-fpass-plugin=%plugin", load_plugin),
    ("%plugin", str(plugin)),
    ("%cmake", str(cmake)),
    ("%cpack", str(cmake.with_name("cpack"))),
    ("%llvm", str(config.llvm_major)),
    ("%build", str(build)),
]
