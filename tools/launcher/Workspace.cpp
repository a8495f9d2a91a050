//===- Workspace.cpp - A temporary folder and its processes ---------------===//

#include "Workspace.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <sys/wait.h>

using namespace llvm;
using namespace gpuopt;

constexpr int Interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};

static volatile std::sig_atomic_t Child, Received;

static void passOn(int Signal) {
  Received = Signal;
  if (Child)
    kill(Child, Signal);
}

Expected<std::unique_ptr<Workspace>> Workspace::create() {
  // One that the build ignores, as under nohup, stays ignored.
  for (int Signal : Interrupts)
    if (std::signal(Signal, passOn) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
  SmallString<128> Folder;
  std::error_code EC = sys::fs::createUniqueDirectory("gpuopt", Folder);
  if (!EC)
    EC = sys::fs::make_absolute(Folder);
  if (EC)
    return createStringError("there is no temporary folder: " + EC.message());
  return std::unique_ptr<Workspace>(new Workspace(Folder));
}

Workspace::Workspace(StringRef Folder) : Folder(Folder) {
  // So whatever a killed child leaves goes with the folder.
  setenv("TMPDIR", this->Folder.c_str(), /*replace=*/true);
}

void Workspace::leave() {
  std::ignore = sys::fs::remove_directories(Folder);
  if (!Received)
    return;
  std::signal(Received, SIG_DFL);
  std::raise(Received);
}

Workspace::~Workspace() { leave(); }

std::string Workspace::pathOf(const Twine &Name) const {
  return (Folder + "/" + Name).str();
}

Expected<Outcome> Workspace::execute(const Command &Words, StringRef Log) {
  if (isSet("GPUOPT_VERBOSE")) {
    errs() << "gpuopt:";
    for (StringRef Word : Words)
      sys::printArg(errs() << ' ', Word, /*Quote=*/false);
    errs() << '\n';
  }
  SmallVector<std::optional<StringRef>> Redirects;
  if (!Log.empty()) {
    std::ignore = sys::fs::remove(Log);
    Redirects = {StringRef(), Log, Log};
  }
  std::string Problem;
  Child = sys::ExecuteNoWait(Words.front(), to_vector_of<StringRef>(Words),
                             std::nullopt, Redirects, 0, &Problem)
              .Pid;
  if (!Child)
    return createStringError("cannot run " + Words.front() + ": " + Problem);
  if (Received)
    kill(Child, Received);
  // sys::Wait does not tell which signal ended a process.
  int Status = 0;
  while (waitpid(Child, &Status, 0) < 0 && errno == EINTR)
    ;
  Child = 0;
  if (Received)
    leave();

  constexpr int SignalStatus = 128;
  Outcome Result = {WIFEXITED(Status) ? WEXITSTATUS(Status)
                                      : SignalStatus + WTERMSIG(Status),
                    ""};
  if (!Log.empty())
    if (Error E = readFile(Log).moveInto(Result.Output))
      return E;
  return Result;
}

bool gpuopt::isSet(StringRef Name) {
  return !is_contained({"", "0"}, sys::Process::GetEnv(Name).value_or(""));
}

Expected<std::string> gpuopt::readFile(const Twine &Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  return (*File)->getBuffer().str();
}

Error gpuopt::writeFile(StringRef Path, StringRef Contents) {
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Contents;
    return Error::success();
  });
}
