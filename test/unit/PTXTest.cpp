//===- PTXTest.cpp - Reading PTX and clang's jobs -------------------------===//

#include "gpuopt/Target/PTX.h"
#include "gpuopt/Target/ClangJobs.h"
#include "gtest/gtest.h"

using namespace gpuopt;

TEST(PTX, SplitsStatements) {
  PTXText Parsed("{ .reg .b16 a, b; // one; {\n"
                 "L${:uid}: @!p mov.b32 {a, b}, $1; }\n"
                 "/* note */ ld.shared::cta.u32 $0, [x];");
  ASSERT_EQ(Parsed.Statements.size(), 4U);
  EXPECT_TRUE(Parsed.IsBalanced);
  EXPECT_TRUE(Parsed.Statements[0].isDirective());
  EXPECT_TRUE(Parsed.Statements[1].IsLabel);
  const PTXStatement &Move = Parsed.Statements[2], &Load = Parsed.Statements[3];
  EXPECT_TRUE(Move.IsPredicated);
  EXPECT_EQ(Move.Depth, 1);
  EXPECT_EQ(Move.Operands, (SmallVector<StringRef>{"{a, b}", "$1"}));
  EXPECT_EQ(Load.Opcode, "ld.shared::cta.u32");
  EXPECT_EQ(Load.Comment, "/* note */");
  EXPECT_EQ(Load.Depth, 0);
}

TEST(PTX, NoticesBracesThatOtherAssemblyCloses) {
  EXPECT_FALSE(PTXText("{ .reg .pred p;").IsBalanced);
  EXPECT_FALSE(PTXText("} {").IsBalanced);
}

TEST(PTX, RoundsOnlyWhatCouldFuse) {
  EXPECT_EQ(withExplicitRounding("{add.ftz.f16x2 a,b,c; @p sub.f64 a,b,c;}"
                                 "mul.rz.f32 a,b,c; add.s32 a,b,c;"
                                 "red.add.f32 [a],b; // mul.f32"),
            "{add.rn.ftz.f16x2 a,b,c; @p sub.rn.f64 a,b,c;}"
            "mul.rz.f32 a,b,c; add.s32 a,b,c;"
            "red.add.f32 [a],b; // mul.f32");
}

TEST(ClangJobs, FindsEachArchitecturesAssembler) {
  constexpr StringRef Jobs = R"(clang version 22
 "/a b/ptxas" "-O2" "--gpu-name" "sm_75" "--output-file" "a.o" "a.s" "-maxrregcount=64"
 "/a b/ptxas" "--gpu-name" "sm_90" "--output-file" "b.o" "b.s" "--maxrregcount" "40" "-c"
 "fatbinary" "--image3=kind=elf,sm=90,file=b.o" "--image3=kind=ptx,sm=75,file=a.s"
)";
  AssemblerJob First = *AssemblerJob::parse(Jobs, "sm_75"),
               Second = *AssemblerJob::parse(Jobs, "sm_90");
  EXPECT_EQ(First.Program, "/a b/ptxas");
  EXPECT_EQ(First.Flags, (std::vector<std::string>{"-O2", "-maxrregcount=64"}));
  EXPECT_TRUE(First.IsFirst && First.EmbedsPTX && !First.isRelocatable());
  EXPECT_TRUE(!Second.IsFirst && !Second.EmbedsPTX && Second.isRelocatable());
  EXPECT_EQ(First.valueOf("maxrregcount"), 64U);
  EXPECT_EQ(Second.valueOf("maxrregcount"), 40U);
  EXPECT_FALSE(AssemblerJob::parse(Jobs, "sm_80"));
}

TEST(AssemblerJob, NoticesLimitsThatAreNoPlainNumber) {
  auto With = [](const char *Flag) { return AssemblerJob{"ptxas", {Flag}}; };
  EXPECT_EQ(With("-maxrregcount=0x20").valueOf("maxrregcount"), 32U);
  EXPECT_FALSE(With("-maxrregcount=0x20").hasOtherLimits());
  for (const char *Flag : {"-maxrregcount=archmin", "-optf=flags",
                           "--options-file=flags", "--maxntid=64"})
    EXPECT_TRUE(With(Flag).hasOtherLimits()) << Flag;
}
