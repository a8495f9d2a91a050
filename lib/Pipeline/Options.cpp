//===- Options.cpp - The command line -------------------------------------===//

#include "gpuopt/Pipeline/Options.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace gpuopt;

namespace {
/// Rejects a number outside [Min, Max] with a message that names the option.
template <unsigned Min, unsigned Max>
struct RangeParser : cl::parser<unsigned> {
  using parser::parser;

  // cl::opt calls this on its parser's own type.
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  bool parse(cl::Option &O, StringRef, StringRef Text, unsigned &Value) {
    if (Text.getAsInteger(10, Value) || Value < Min || Value > Max)
      return O.error("'" + Text + "' is not a number from " + Twine(Min) +
                     " to " + Twine(Max));
    return false;
  }
};

template <unsigned Min, unsigned Max>
using RangeOption = cl::opt<unsigned, false, RangeParser<Min, Max>>;

using RegisterOption = RangeOption<MinRegisterCap, MaxThreadRegisters>;

struct PlanParser : cl::basic_parser<VariantPlan> {
  using basic_parser::basic_parser;

  static bool parse(cl::Option &O, StringRef, StringRef Text,
                    VariantPlan &Plan) {
    if (Error E = VariantPlan::parse(Text).moveInto(Plan))
      return O.error(toString(std::move(E)));
    return false;
  }
  StringRef getValueName() const override { return "plan"; }
};
} // namespace

static cl::OptionCategory Category("gpuopt options");

static RegisterOption
    MaxRegisters("gpuopt-max-registers", cl::cat(Category),
                 cl::desc("Never give a kernel more registers"));

static cl::opt<bool> LongLoops(
    "gpuopt-long-loops", cl::cat(Category),
    cl::desc(
        "Assume that loops run long, and trade occupancy for loads in flight"));

static cl::list<Feature> Disabled(
    "gpuopt-disable", cl::cat(Category), cl::CommaSeparated,
    cl::desc("Transforms to turn off"),
    cl::values(
        clEnumValN(Feature::Inline, "inline", "inlining"),
        clEnumValN(Feature::Specialize, "specialize",
                   "copies of callees for their arguments"),
        clEnumValN(Feature::Hoist, "hoist", "moving pure calls out of loops"),
        clEnumValN(Feature::Forward, "forward",
                   "reading by-value parameters in place"),
        clEnumValN(Feature::Tables, "tables",
                   "moving constant tables off the stack"),
        clEnumValN(Feature::Copies, "copies",
                   "copies and fills as wide accesses"),
        clEnumValN(Feature::Arrays, "arrays", "private arrays in registers"),
        clEnumValN(Feature::Spaces, "spaces",
                   "one access for each memory space"),
        clEnumValN(Feature::Divide, "divide", "division by reciprocals"),
        clEnumValN(Feature::Math, "math", "simplifying inlined math functions"),
        clEnumValN(Feature::Flush, "flush", "flush-to-zero square roots"),
        clEnumValN(Feature::Speculate, "speculate",
                   "guarded alias-free copies of nests"),
        clEnumValN(Feature::Jam, "jam", "unroll-and-jam"),
        clEnumValN(Feature::Unroll, "unroll", "unrolling into batches"),
        clEnumValN(Feature::Wide, "wide", "16-byte accesses"),
        clEnumValN(Feature::Optimistic, "optimistic",
                   "batches that check for conflicts"),
        clEnumValN(Feature::Pipeline, "pipeline", "loading a batch ahead"),
        clEnumValN(Feature::Variants, "variants",
                   "all variants, and the choice at launch"),
        clEnumValN(Feature::Budget, "budget",
                   "variants with a budget of their own"),
        clEnumValN(Feature::Merge, "merge", "variants with merged threads"),
        clEnumValN(Feature::Split, "split", "variants with smaller blocks"),
        clEnumValN(Feature::Spread, "spread",
                   "variants with a loop spread over blocks"),
        clEnumValN(Feature::Prove, "prove",
                   "variants that rely on the host's proof")));

static RangeOption<1, MaxUnrollFactor>
    ForcedUnroll("gpuopt-force-unroll", cl::cat(Category),
                 cl::desc("Unroll by this factor wherever that is legal"));

static RangeOption<2, MaxJamFactor>
    ForcedJam("gpuopt-force-jam", cl::cat(Category),
              cl::desc("Unroll and jam by this factor wherever that is legal"));

static RegisterOption ForcedRegisters(
    "gpuopt-force-registers", cl::cat(Category),
    cl::desc("Use this register budget, as far as launches stay valid"));

static cl::opt<bool>
    ForcedPipeline("gpuopt-force-pipeline", cl::cat(Category),
                   cl::desc("With -gpuopt-force-unroll, load a batch ahead "
                            "wherever that is legal"));

static cl::list<VariantPlan, bool, PlanParser>
    ForcedVariants("gpuopt-force-variants", cl::cat(Category),
                   cl::CommaSeparated,
                   cl::desc("Emit these variants wherever they are legal, and "
                            "launch the first that fits"));

static cl::opt<bool> ProfileGenerate(
    "gpuopt-profile-generate", cl::cat(Category),
    cl::desc("Make the program time each kernel's plans and write a profile"));

static cl::opt<std::string>
    ProfileUse("gpuopt-profile-use", cl::cat(Category), cl::value_desc("file"),
               cl::desc("Launch the plans that were fastest in this profile"));

static cl::opt<std::string>
    PtxasPath("gpuopt-ptxas", cl::cat(Category), cl::value_desc("path"),
              cl::desc("The ptxas that checks results, or 'none'"));

static cl::opt<bool> EmbedsPTX(
    "gpuopt-embeds-ptx", cl::cat(Category),
    cl::desc("For PTX that clang does not assemble: whether it also runs on "
             "newer GPUs. This says that -gpuopt-ptxas-flag lists all flags"));

static cl::list<std::string> PtxasFlags("gpuopt-ptxas-flag", cl::cat(Category),
                                        cl::value_desc("flag"),
                                        cl::desc("A flag that ptxas will get"));

static cl::opt<bool> AnyHostLevel(
    "gpuopt-any-host-level", cl::cat(Category),
    cl::desc("Let host code choose among variants even below -O2"));

static RangeOption<1, 3600>
    PtxasTimeout("gpuopt-ptxas-timeout", cl::cat(Category), cl::init(20),
                 cl::desc("Seconds after which ptxas is given up on"));

static cl::opt<bool> Verify("gpuopt-verify", cl::cat(Category),
                            cl::desc("Run the IR verifier after each stage"));

Settings gpuopt::settingsFromOptions() {
  Settings Asked;
  Asked.MaxRegisters = MaxRegisters;
  Asked.ForcedRegisters = ForcedRegisters;
  Asked.ForcedUnroll = ForcedUnroll;
  Asked.ForcedJam = ForcedJam;
  Asked.LongLoops = LongLoops;
  Asked.ForcedPipeline = ForcedPipeline;
  Asked.Disabled.assign(Disabled.begin(), Disabled.end());
  return Asked;
}

ArrayRef<VariantPlan> gpuopt::forcedVariants() { return ForcedVariants; }

Expected<Ptxas>
gpuopt::ptxasFromOptions(const std::optional<AssemblerJob> &Job) {
  if (PtxasPath == "none")
    return createStringError("-gpuopt-ptxas is 'none'");
  if (!Job)
    return Ptxas::find(PtxasPath, {"-m64", "-O3"}, PtxasTimeout);
  return Ptxas::find(PtxasPath.empty() ? Job->Program : PtxasPath.getValue(),
                     Job->Flags, PtxasTimeout);
}

std::optional<AssemblerJob> gpuopt::assemblerJobFromOptions() {
  if (!EmbedsPTX.getNumOccurrences())
    return std::nullopt;
  return AssemblerJob{PtxasPath, PtxasFlags, EmbedsPTX};
}

bool gpuopt::rewritesHostAtAnyLevel() { return AnyHostLevel; }

bool gpuopt::shouldVerifyStages() { return Verify; }

bool gpuopt::shouldGenerateProfile() { return ProfileGenerate; }

Expected<Profile> gpuopt::profileFromOptions() {
  return ProfileUse.getNumOccurrences() ? Profile::read(ProfileUse) : Profile();
}
