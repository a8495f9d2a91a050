//===- Ptxas.cpp - Ask ptxas what a kernel needs --------------------------===//

#include "gpuopt/Target/Ptxas.h"
#include "gpuopt/Compat.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"
#include <chrono>
#include <csignal>
#include <thread>

using namespace llvm;
using namespace gpuopt;

/// Adds up the numbers that precede \p Label in \p Report.
static unsigned sumOf(StringRef Report, StringRef Label) {
  Regex Pattern(("([0-9]+) " + Label).str());
  unsigned Sum = 0;
  SmallVector<StringRef, 2> Match;
  for (StringRef Line : split(Report, '\n'))
    if (unsigned N = 0; Pattern.match(Line, &Match) && to_integer(Match[1], N))
      Sum += N;
  return Sum;
}

Expected<Resources> gpuopt::parsePtxasReport(StringRef Report) {
  Resources Used{sumOf(Report, "registers(,|$)"),
                 sumOf(Report, "bytes stack frame"),
                 sumOf(Report, "bytes spill stores")};
  if (!Used.Registers)
    return createStringError("ptxas reported no register count");
  return Used;
}

Expected<Ptxas> Ptxas::find(StringRef Program, std::vector<std::string> Flags,
                            unsigned TimeoutSeconds) {
  SmallVector<std::string> Candidates;
  if (!Program.empty()) {
    Candidates.push_back(Program.str());
  } else {
    if (std::optional<std::string> Root = sys::Process::GetEnv("CUDA_PATH"))
      Candidates.push_back(*Root + "/bin/ptxas");
    Candidates.append({"ptxas", "/usr/local/cuda/bin/ptxas"});
  }
  for (const std::string &Name : Candidates)
    if (ErrorOr<std::string> Path = sys::findProgramByName(Name);
        Path && sys::fs::can_execute(*Path))
      return Ptxas(*Path, std::move(Flags), TimeoutSeconds);
  return createStringError(Program.empty()
                               ? Twine("ptxas was not found")
                               : "ptxas was not found at '" + Program + "'");
}

/// Returns the exit status, or nothing if \p Child had to be killed. This polls
/// because a timed sys::Wait uses SIGALRM, which is unsafe in a threaded host.
static std::optional<int> waitFor(const sys::ProcessInfo &Child,
                                  unsigned Seconds) {
  using namespace std::chrono;
  auto Deadline = steady_clock::now() + seconds(Seconds);
  while (steady_clock::now() < Deadline) {
    sys::ProcessInfo Status = sys::Wait(Child, /*SecondsToWait=*/0);
    if (Status.Pid != sys::ProcessInfo::InvalidPid)
      return Status.ReturnCode;
    std::this_thread::sleep_for(milliseconds(1));
  }
  kill(Child.Pid, SIGKILL);
  sys::Wait(Child, std::nullopt);
  return std::nullopt;
}

Expected<Ptxas::Result> Ptxas::assemble(const PTXModule &Code) const {
  uint64_t Key = xxh3_64bits(Code.ArchName + Code.Text);
  if (auto Found = Results.find(Key); Found != Results.end())
    return Found->second;
  if (Hung)
    return createStringError("ptxas did not finish on an earlier kernel");

  SmallString<128> Folder;
  if (std::error_code EC = sys::fs::createUniqueDirectory("gpuopt", Folder))
    return createStringError("no folder for ptxas's files: " + EC.message());
  auto Cleanup =
      onScopeExit([&] { std::ignore = sys::fs::remove_directories(Folder); });
  std::string Input = (Folder + "/kernel.ptx").str();
  std::string Output = (Folder + "/kernel.cubin").str();
  std::string Log = (Folder + "/log").str();
  if (Error E = writeToOutput(Input, [&](raw_ostream &OS) {
        OS << Code.Text;
        return Error::success();
      }))
    return E;

  SmallVector<StringRef> Args = {Path,  "-v", "--gpu-name", Code.ArchName,
                                 Input, "-o", Output};
  append_range(Args, Flags);
  if (Code.NeedsLink && !is_contained(Flags, "-c"))
    Args.push_back("-c");
  std::string Message;
  bool Failed = false;
  sys::ProcessInfo Child =
      sys::ExecuteNoWait(Path, Args, std::nullopt, {StringRef(), Log, Log},
                         /*MemoryLimit=*/0, &Message, &Failed);
  if (Failed)
    return createStringError("ptxas did not start: " + Message);

  std::optional<int> Status = waitFor(Child, TimeoutSeconds);
  if (!Status) {
    Hung = true;
    return createStringError("ptxas did not finish in " +
                             Twine(TimeoutSeconds) + " s");
  }
  ErrorOr<std::unique_ptr<MemoryBuffer>> Report = MemoryBuffer::getFile(Log);
  if (!Report)
    return errorCodeToError(Report.getError());
  if (*Status != 0)
    return createStringError("ptxas failed with status " + Twine(*Status));
  Expected<Resources> Needed = parsePtxasReport((*Report)->getBuffer());
  if (!Needed)
    return Needed.takeError();
  return Results[Key] = {*Needed, MachineCode::read(Output, Code.ArchName)};
}

Expected<Resources> Ptxas::measure(const PTXModule &Code) const {
  Expected<Result> Assembled = assemble(Code);
  if (!Assembled)
    return Assembled.takeError();
  return Assembled->Needed;
}

Expected<MachineCode> Ptxas::machineCodeOf(const PTXModule &Code) const {
  Expected<Result> Assembled = assemble(Code);
  if (!Assembled)
    return Assembled.takeError();
  if (!Assembled->Code)
    return createStringError("ptxas wrote no machine code");
  return *Assembled->Code;
}
