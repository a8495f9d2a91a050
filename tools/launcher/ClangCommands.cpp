//===- ClangCommands.cpp - nvcc's flags, for clang ------------------------===//

#include "ClangCommands.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace gpuopt;

static bool startsWithAny(StringRef Flag, ArrayRef<StringRef> Prefixes) {
  return any_of(Prefixes, [&](StringRef P) { return Flag.starts_with(P); });
}

static void append(Command &Words, const Command &More) {
  append_range(Words, More);
}

static void appendEach(Command &Words, StringRef Flag, const Command &Values) {
  for (const std::string &Value : Values)
    append(Words, {Flag.str(), Value});
}

/// nvcc preprocesses device code with the host compiler, so these reach it too.
constexpr StringRef PreprocessorFlags[] = {"-D",       "-U",       "-I",
                                           "-isystem", "-iquote",  "-idirafter",
                                           "-include", "--sysroot"};
constexpr StringRef LanguageFlags[] = {"-std=",           "-fsigned-char",
                                       "-funsigned-char", "-fshort-",
                                       "-fpack-struct",   "-fno-rtti",
                                       "-fno-exceptions", "-fms-extensions",
                                       "-pthread",        "-m"};
/// Their code calls a library of the host compiler's, or they write files that
/// are named after the object.
constexpr StringRef HostCompilerFlags[] = {"-gsplit-dwarf", "-M",
                                           "-Wp,-M",        "-save-temps",
                                           "-fstack-usage", "-fsanitize",
                                           "-fprofile",     "--coverage",
                                           "-coverage",     "-ftest-coverage",
                                           "-fopenacc"};
/// The link is the host compiler's, which cannot read LLVM's IR.
constexpr StringRef LinkTimeFlags[] = {"-flto", "-fno-fat-lto-objects",
                                       "-ffat-lto-objects",
                                       "-fuse-linker-plugin"};

/// What clang rejects, or warns of, and nvcc accepts in silence.
constexpr StringRef Tolerated[] = {
    "register",
    "c++11-narrowing",
    "reserved-user-defined-literal",
    "missing-template-arg-list-after-template-kw",
    "invalid-specialization",
    "vla-cxx-extension",
    "c99-designator",
    "unknown-cuda-version",
    "unknown-pragmas",
    "pass-failed",
    "deprecated-ofast",
    "nan-infinity-disabled",
    "return-type-c-linkage",
    "pessimizing-move",
    "missing-braces",
    "c++98-compat-extra-semi",
    "unknown-warning-option",
    "ignored-optimization-argument",
    "unused-command-line-argument",
    "nvcc-compat",
    "cuda-compat"};

/// The functions that --use_fast_math replaces with approximations.
constexpr StringRef FastFunctions[] = {"sinf",   "cosf",  "tanf",   "sincosf",
                                       "logf",   "log2f", "log10f", "expf",
                                       "exp10f", "powf",  "tanhf"};

Expected<ClangCommands> ClangCommands::create(const CommandLine &Args,
                                              const Recipe &Steps,
                                              Workspace &Work) {
  Expected<Installation> Tools = Installation::find();
  if (!Tools)
    return Tools.takeError();
  ClangCommands C(Args, Steps, std::move(*Tools));

  bool IsValue = false;
  for (const std::string &Flag : Args.hostFlags()) {
    if (startsWithAny(Flag, HostCompilerFlags))
      return createStringError("'" + Flag + "' needs the host compiler");
    if (IsValue || startsWithAny(Flag, PreprocessorFlags) ||
        startsWithAny(Flag, LanguageFlags))
      C.SharedFlags.push_back(Flag);
    else if (!startsWithAny(Flag, LinkTimeFlags))
      C.HostFlags.push_back(Flag);
    IsValue = !IsValue && is_contained(PreprocessorFlags, Flag);
  }

  Expected<Outcome> Library =
      Work.capture({Steps.HostCompiler, "-print-libgcc-file-name"});
  if (!Library)
    return Library.takeError();
  C.GCCFolder = sys::path::parent_path(StringRef(Library->Output).trim());
  // GCC's folders are named after the target.
  StringRef OwnCPU = StringRef(LLVM_HOST_TRIPLE).split('-').first;
  if (Library->Status || !StringRef(C.GCCFolder).contains(OwnCPU))
    return createStringError("the host compiler " + Steps.HostCompiler +
                             " does not use GCC's libraries for " + OwnCPU);
  return C;
}

std::string ClangCommands::virtualHeader() const {
  return Tools.clangHeaders() + "/cuda.h";
}

StringRef ClangCommands::targetOf(const DeviceStep &Step) {
  return StringRef(Step.Architecture).rtrim('f');
}

Command ClangCommands::common() const {
  Command Words = {Tools.Clang, "--no-offload-new-driver",
                   "--cuda-path=" + Steps->Toolkit,
                   "--gcc-install-dir=" + GCCFolder, "-fno-crash-diagnostics",
                   "-ferror-limit=0", "-fno-strict-return",
                   // Later versions mangle templates differently from GCC.
                   "-fclang-abi-compat=17", "-std=gnu++17", "-D__GPUOPT__",
                   // Clang's names only the architecture that it compiles for.
                   "-U__CUDA_ARCH_LIST__", "-fplugin=" + Tools.DialectPlugin,
                   "-fpass-plugin=" + Tools.DialectPlugin};
  // Clang's own headers include "cuda.h", which a project may have too. The
  // folder of the including file is searched first.
  appendEach(Words, "-Xclang",
             {"-remap-file",
              virtualHeader() + ";" + Tools.Headers + "/gpuopt_version.h"});
  append(Words, SharedFlags);
  if (const Arg *Standard = Args->getLastArg(OPT_std))
    Words.push_back(std::string("-std=") + Standard->getValue());
  appendEach(Words, "-I", Args->listOf(OPT_include_path));
  appendEach(Words, "-isystem", Steps->IncludeFolders);
  appendEach(Words, "-isystem", Args->listOf(OPT_system_include));
  append(Words, {"-isystem", Tools.Headers, "-idirafter",
                 GCCFolder + "/include", "-include", "gpuopt_nvcc.h"});
  append(Words, Args->macroFlags());
  appendEach(Words, "-include", Args->listOf(OPT_pre_include));

  for (const Arg *A :
       Args->filtered(OPT_ftemplate_depth, OPT_ftemplate_backtrace_limit))
    Words.push_back(
        ("-" + A->getOption().getName() + "=" + A->getValue()).str());
  if (Args->hasArg(OPT_no_exceptions))
    Words.emplace_back("-fno-exceptions");
  if (Steps->Relocatable)
    Words.emplace_back("-fgpu-rdc");
  if (Args->getLastArgValue(OPT_default_stream) == "per-thread" ||
      any_of(Words, [](StringRef Word) {
        Word.consume_front("-D");
        return Word.split('=').first == "CUDA_API_PER_THREAD_DEFAULT_STREAM";
      }))
    append(Words, {"-Xclang", "-fgpu-default-stream=per-thread"});
  return Words;
}

void ClangCommands::addPlugin(Command &Words, const Command &Options) const {
  bool Loads = sys::Process::GetEnv("GPUOPT_PLUGIN") != "off" &&
               !Args->hasArg(OPT_device_debug);
  if (Loads) {
    append(Words,
           {"-fplugin=" + Tools.Plugin, "-fpass-plugin=" + Tools.Plugin});
    appendEach(Words, "-mllvm", Options);
  }
  for (const std::string &Flag :
       splitWords(sys::Process::GetEnv("GPUOPT_FLAGS").value_or(""))) {
    if (!StringRef(Flag).starts_with("-gpuopt-")) {
      Words.push_back(Flag);
      continue;
    }
    // They may be written with -mllvm or without.
    if (Words.back() == "-mllvm")
      Words.pop_back();
    if (Loads)
      append(Words, {"-mllvm", Flag});
  }
}

void ClangCommands::addNumerics(Command &Words) const {
  Words.emplace_back(Steps->Fuses ? "-ffp-contract=fast" : "-ffp-contract=off");
  if (Steps->FlushesSubnormals)
    Words.emplace_back("-fgpu-flush-denormals-to-zero");
  if (Steps->ExactRoots)
    append(Words, {"-mllvm", "-nvvm-reflect-add=__CUDA_PREC_SQRT=1"});
  else
    append(Words, {"-mllvm", "-nvptx-prec-sqrtf32=0"});
  if (Steps->ExactDivision)
    append(Words, {"-mllvm", "-nvvm-reflect-add=__CUDA_PREC_DIV=1"});
  else if (Steps->FastMath && Steps->FlushesSubnormals)
    append(Words, {"-mllvm", "-nvcc-reciprocal-division"});
  else
    append(Words, {"-mllvm", "-nvcc-approximate-division"});
  // Clang's -ffast-math would also assume that there are no infinities.
  if (Steps->FastMath)
    for (StringRef Name : FastFunctions)
      Words.push_back(("-D__nv_" + Name + "=__nv_fast_" + Name).str());
}

/// Tells the plugin how \p Step will be assembled.
static Command assemblerOptions(const DeviceStep &Step) {
  if (Step.Assemblers.empty())
    return {};
  const Command &Run = Step.Assemblers.front();
  Command Options = {"-gpuopt-ptxas=" + Run.front(),
                     Step.Travels ? "-gpuopt-embeds-ptx=true"
                                  : "-gpuopt-embeds-ptx=false"};
  for (auto Flag = Run.begin() + 1; *Flag != Step.PTX; ++Flag)
    if (!StringRef(*Flag).starts_with("-arch="))
      Options.push_back("-gpuopt-ptxas-flag=" + *Flag);
  return Options;
}

Command ClangCommands::device(const DeviceStep &Step) const {
  Command Words = common();
  append(Words, Step.Macros);
  // The host's compilation sees the same code, and gives the warnings.
  append(Words, {"--cuda-device-only", "--offload-arch=" + targetOf(Step).str(),
                 "-S", "-Wno-everything", "-fno-strict-aliasing",
                 "-fno-strict-float-cast-overflow", "-Xclang",
                 "-no-enable-noundef-analysis"});
  if (LLVM_VERSION_MAJOR >= 22 &&
      !is_contained(Step.Macros, "-D__CUDACC_VER_MAJOR__=12"))
    Words.emplace_back("--cuda-feature=+ptx90");
  if (is_contained(HostFlags, "-fopenmp"))
    Words.emplace_back("-D_OPENMP=201511");
  if (!Steps->Relocatable)
    append(Words, {"-mllvm", "-nvcc-whole-program"});
  addNumerics(Words);

  if (Args->hasArg(OPT_device_debug))
    append(Words, {Args->hasArg(OPT_dopt) ? "-O3" : "-O0", "-g",
                   "--cuda-noopt-device-debug"});
  else if (Args->hasArg(OPT_generate_line_info))
    append(Words, {"-O3", "-gline-tables-only"});
  else
    Words.emplace_back("-O3");

  Command Options = assemblerOptions(Step);
  if (devicePhaseOf(*Args))
    append(Options, {"-gpuopt-disable=variants"});
  addPlugin(Words, Options);
  return Words;
}

Command ClangCommands::host() const {
  Command Words = common();
  append(Words, Steps->HostMacros);
  append(Words,
         {"--cuda-host-only",
          "--offload-arch=" + targetOf(Steps->DeviceSteps.back()).str(), "-c",
          "-Xclang", "-fcuda-include-gpubinary", "-Xclang", Steps->Product});
  // Programs that were tested with GCC rely on overflows that it lets pass.
  Words.emplace_back("-fwrapv");
  append(Words, HostFlags);
  if (is_contained(HostFlags, "-fopenmp"))
    append(Words, {"-fopenmp=libomp", "-include", "gpuopt_openmp.h"});
  if (const Arg *Level = Args->getLastArg(OPT_optimize))
    Words.push_back(std::string("-O") + Level->getValue());
  for (auto [ID, Flag] :
       {std::pair(OPT_debug, "-g"),
        {OPT_disable_warnings, "-w"},
        {OPT_Wreorder, "-Wreorder"},
        {OPT_Wno_deprecated_declarations, "-Wno-deprecated-declarations"}})
    if (Args->hasArg(ID))
      Words.emplace_back(Flag);
  for (const std::string &Kind : Args->listOf(OPT_Werror))
    Words.push_back(Kind == "all-warnings" ? "-Werror" : "-Werror=" + Kind);
  for (StringRef Warning : Tolerated)
    Words.push_back(("-Wno-" + Warning).str());
  if (Steps->StaticTemplateStubs)
    append(Words, {"-mllvm", "-nvcc-static-template-stubs"});
  if (Steps->HidesKernels)
    append(Words, {"-mllvm", "-nvcc-hidden-kernels"});
  for (const DeviceStep &Step : Steps->DeviceSteps)
    append(Words, {"-mllvm", "-nvcc-device-code=" + Step.PTX});
  addPlugin(Words, {"-gpuopt-any-host-level"});
  return Words;
}
