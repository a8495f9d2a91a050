//===- ProfileFile.cpp - Add to a profile on disk -------------------------===//

#include "gpuopt/Runtime/ProfileFile.h"
#include "gpuopt/Plan/ProfileFormat.h"
#include <cctype>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <libgen.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace gpuopt::runtime;
using namespace gpuopt;

const char *runtime::profilePath() {
  const char *Path = std::getenv("GPUOPT_PROFILE_FILE");
  return Path && *Path ? Path : "gpuopt-profile.json";
}

Owned<char> runtime::readFile(const char *Path) {
  std::FILE *File = std::fopen(Path, "re");
  if (!File)
    return nullptr;
  struct stat Status = {};
  Owned<char> Text = fstat(fileno(File), &Status)
                         ? nullptr
                         : allocate<char>(Status.st_size + 1);
  if (Text && std::fread(Text.get(), 1, Status.st_size, File) !=
                  static_cast<size_t>(Status.st_size))
    Text = nullptr;
  std::fclose(File);
  return Text;
}

/// Just after the last entry, or the bracket, of a profile's only top-level
/// array.
static const char *findEndOfEntries(const char *Text) {
  const char *Version = std::strstr(Text, "\"version\""),
             *List = std::strstr(Text, "\"measurements\"");
  const char *Colon = Version ? std::strchr(Version, ':') : nullptr;
  const char *End = List ? std::strrchr(List, ']') : nullptr;
  if (!Colon || std::strtol(Colon + 1, nullptr, 10) != ProfileVersion || !End)
    return nullptr;
  while (std::isspace(static_cast<unsigned char>(End[-1])))
    --End;
  return End[-1] == '[' || End[-1] == '}' ? End : nullptr;
}

/// \p Old, with \p Entries inserted at \p End, or a new profile if it is null.
static bool writeProfile(const char *Path, const char *Old, const char *End,
                         const char *Entries) {
  std::FILE *File = std::fopen(Path, "we");
  if (!File)
    return false;
  if (End) {
    std::fwrite(Old, 1, End - Old, File);
    std::fprintf(File, "%s\n%s%s", End[-1] == '[' ? "" : ",", Entries, End);
  } else {
    std::fprintf(File, "{\"version\": %d, \"measurements\": [\n%s\n]}\n",
                 ProfileVersion, Entries);
  }
  bool Written =
      !std::fflush(File) && !std::ferror(File) && !fsync(fileno(File));
  return !std::fclose(File) && Written;
}

static bool addWhileLocked(const char *Path, const char *Entries) {
  char Beside[PATH_MAX + 32];
  std::snprintf(Beside, sizeof(Beside), "%s.%d", Path, getpid());
  Owned<char> Old = readFile(Path);
  bool IsNew = Old ? !Old[0] : errno == ENOENT;
  const char *End = Old ? findEndOfEntries(Old.get()) : nullptr;
  if (!writeProfile(Beside, Old.get(), End, Entries))
    return false;
  if (IsNew || End)
    return !std::rename(Beside, Path);
  std::fprintf(stderr,
               "gpuopt: error: '%s' is not a profile of version %d; this run's "
               "is in '%s'\n",
               Path, ProfileVersion, Beside);
  return true;
}

void runtime::addToProfile(const char *Path, const char *Entries) {
  Owned<char> Resolved(realpath(Path, nullptr));
  if (Resolved)
    Path = Resolved.get();
  // The file itself is replaced, so its folder holds the lock.
  Owned<char> Copy(strdup(Path));
  int Folder =
      Copy ? open(dirname(Copy.get()), O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
  if (Folder < 0 || flock(Folder, LOCK_EX) || !addWhileLocked(Path, Entries))
    std::fprintf(stderr, "gpuopt: error: cannot write the profile '%s': %s\n",
                 Path, std::strerror(errno));
  if (Folder >= 0)
    close(Folder);
}
