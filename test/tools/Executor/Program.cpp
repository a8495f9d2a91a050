//===- Program.cpp - An NVPTX module compiled for the host ----------------===//

#include "Executor/Program.h"
#include "Executor/Lowering.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace gpuopt::test;

static constexpr StringLiteral EntryPrefix = "gpuopt.entry.";
static constexpr StringLiteral InitialPrefix = "gpuopt.initial.";

namespace {

class JITProgram : public Program {
public:
  explicit JITProgram(Memory &Mem) : Mem(Mem) {}

  Error read(StringRef Path);
  Error compile(bool Contract);

  Expected<Outcome> run(const Launch &L, AccessObserver Observer,
                        uint64_t MaxSteps) override;
  bool hasVariable(StringRef Name) const override {
    return Original->getNamedGlobal(Name);
  }
  Expected<EncodedArguments> encodeArguments(const Launch &L) const override;
  std::vector<StringRef> functionNames() const override;

private:
  void placeVariable(GlobalVariable &Global);
  void lower(Module &M, bool Contract);
  Error initializeVariables();

  Memory &Mem;
  LLVMContext Context;
  /// Kept unlowered for diagnostics and signatures.
  std::unique_ptr<Module> Original;
  std::unique_ptr<orc::LLJIT> JIT;
  /// Compiled code points at these.
  std::deque<Variable> Variables;
};

/// A scalar inside a parameter.
struct Field {
  uint64_t Offset;
  const ElementType *Type;
};

} // namespace

/// Returns null for a type that launch descriptions have no name for.
static const ElementType *elementTypeOf(Type *Ty) {
  if (Ty->isPointerTy())
    return ElementType::find("ptr");
  StringRef Prefix = Ty->isBFloatTy() ? "bf" : Ty->isIntegerTy() ? "i" : "f";
  return ElementType::find(
      (Prefix + Twine(alignTo(Ty->getScalarSizeInBits(), 8))).str());
}

static void collectFields(Type *Ty, uint64_t Offset, const DataLayout &DL,
                          SmallVectorImpl<Field> &Fields) {
  auto CollectElements = [&](Type *Element, uint64_t Count) {
    for (uint64_t I = 0; I < Count; ++I)
      collectFields(Element, Offset + I * DL.getTypeAllocSize(Element), DL,
                    Fields);
  };
  if (auto *Struct = dyn_cast<StructType>(Ty))
    for (auto [Member, At] :
         zip_equal(Struct->elements(),
                   DL.getStructLayout(Struct)->getMemberOffsets()))
      collectFields(Member, Offset + At, DL, Fields);
  else if (auto *Array = dyn_cast<ArrayType>(Ty))
    CollectElements(Array->getElementType(), Array->getNumElements());
  else if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    CollectElements(Vector->getElementType(), Vector->getNumElements());
  else
    Fields.push_back({Offset, elementTypeOf(Ty)});
}

static Expected<std::vector<uint8_t>>
encodeArgument(const llvm::Argument &Parameter, ArrayRef<Literal> Values,
               const AddressMap &Addresses) {
  Type *Ty = Parameter.hasByValAttr() ? Parameter.getParamByValType()
                                      : Parameter.getType();
  const DataLayout &DL = Parameter.getParent()->getDataLayout();
  SmallVector<Field> Fields;
  collectFields(Ty, 0, DL, Fields);
  if (Fields.size() != Values.size())
    return createStringError("it has " + Twine(Fields.size()) + " fields");
  std::vector<uint8_t> Bytes(DL.getTypeAllocSize(Ty));
  for (auto [F, Value] : zip_equal(Fields, Values)) {
    if (!F.Type)
      return createStringError("its type is unsupported");
    if (Error E = encode(Value, *F.Type, Addresses, &Bytes[F.Offset]))
      return std::move(E);
  }
  return Bytes;
}

/// Adds a function that takes an array of pointers to \p Kernel's arguments.
static void addEntry(Function &Kernel) {
  IRBuilder<> B(Kernel.getContext());
  Function *Entry = Function::Create(
      FunctionType::get(B.getVoidTy(), B.getPtrTy(), /*isVarArg=*/false),
      Function::ExternalLinkage, EntryPrefix + Kernel.getName(),
      Kernel.getParent());
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Entry));
  SmallVector<Value *> Arguments;
  for (llvm::Argument &Parameter : Kernel.args()) {
    Value *Slot = B.CreateConstGEP1_32(B.getPtrTy(), Entry->getArg(0),
                                       Parameter.getArgNo());
    Value *Address = B.CreateLoad(B.getPtrTy(), Slot);
    Arguments.push_back(
        Parameter.hasByValAttr()
            ? B.CreateAddrSpaceCast(Address, Parameter.getType())
            : B.CreateAlignedLoad(Parameter.getType(), Address, Align(1)));
  }
  B.CreateCall(&Kernel, Arguments)->setAttributes(Kernel.getAttributes());
  B.CreateRetVoid();
}

static bool isShared(const GlobalVariable &Global) {
  return Global.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED;
}

/// Shared variables have an address for each block, which a hook looks up.
static void replaceShared(GlobalVariable &Global, const Variable *V) {
  convertUsersOfConstantsToInstructions(&Global);
  DenseMap<Function *, Value *> Addresses;
  for (Use &U : make_early_inc_range(Global.uses())) {
    auto *User = dyn_cast<Instruction>(U.getUser());
    if (!User)
      continue;
    Value *&Address = Addresses[User->getFunction()];
    if (!Address) {
      HookBuilder B(&User->getFunction()->front().front(), nullptr);
      Address = B.fromWord(B.call(hooks::sharedAddress, V), Global.getType());
    }
    U = Address;
  }
}

/// Moves \p Global into Memory. The module keeps only its initial value.
void JITProgram::placeVariable(GlobalVariable &Global) {
  Type *Scalar = Global.getValueType();
  while (Scalar->isArrayTy())
    Scalar = Scalar->getArrayElementType();
  const ElementType *Element = elementTypeOf(Scalar);
  const Variable &V = Variables.emplace_back(Variable{
      Global.getName().str(), Element ? Element : ElementType::find("u8"),
      Global.getDataLayout().getTypeAllocSize(Global.getValueType()),
      std::max<unsigned>(Global.getAddressSpace(),
                         NVPTXAS::ADDRESS_SPACE_GLOBAL)});
  if (isShared(Global))
    return replaceShared(Global, Global.isDeclaration() ? nullptr : &V);

  Global.replaceAllUsesWith(ConstantExpr::getIntToPtr(
      ConstantInt::get(Type::getInt64Ty(Context), Mem.storage(V).address()),
      Global.getType()));
  if (Global.isDeclaration())
    Global.setInitializer(Constant::getNullValue(Global.getValueType()));
  Global.setName(InitialPrefix + V.Name);
  Global.setLinkage(GlobalValue::ExternalLinkage);
  Global.setVisibility(GlobalValue::DefaultVisibility);
}

void JITProgram::lower(Module &M, bool Contract) {
  for (const Function &Source : *Original) {
    if (Source.isDeclaration())
      continue;
    Function &F = *M.getFunction(Source.getName());
    instrument(F, Source, Contract);
    F.setCallingConv(CallingConv::C);
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallBase>(U);
          Call && Call->getCalledOperand() == &F)
        Call->setCallingConv(CallingConv::C);
    F.setAttributes(F.getAttributes().removeFnAttributes(Context));
    addEntry(F);
  }
  for (GlobalVariable &Global : make_early_inc_range(M.globals()))
    if (Global.getName().starts_with("llvm."))
      Global.eraseFromParent();
    else
      placeVariable(Global);
}

Error JITProgram::read(StringRef Path) {
  SMDiagnostic Diagnostic;
  std::string Problem;
  raw_string_ostream OS(Problem);
  Original = parseIRFile(Path, Diagnostic, Context);
  if (!Original)
    Diagnostic.print(nullptr, OS, /*ShowColors=*/false,
                     /*ShowKindLabel=*/false);
  if (!Original || verifyModule(*Original, &OS))
    return createStringError(StringRef(Problem).rtrim());
  if (Original->getDataLayout().getPointerSize(NVPTXAS::ADDRESS_SPACE_SHARED) !=
      8)
    return createStringError("32-bit pointers are unsupported");
  StripDebugInfo(*Original);
  // Functions and variables are matched by name.
  for (GlobalValue &Global : Original->global_values())
    if (!Global.hasName())
      Global.setName("unnamed");
  return Error::success();
}

Error JITProgram::compile(bool Contract) {
  auto Host = orc::JITTargetMachineBuilder::detectHost();
  if (!Host)
    return Host.takeError();
  Host->setCodeGenOptLevel(CodeGenOptLevel::None);
  Host->setRelocationModel(Reloc::PIC_);
  Host->setCodeModel(CodeModel::Small);
  Host->getOptions().AllowFPOpFusion = FPOpFusion::Strict;
  auto Machine = Host->createTargetMachine();
  if (!Machine)
    return Machine.takeError();

  std::unique_ptr<Module> M = CloneModule(*Original);
  lower(*M, Contract);
  M->setModuleInlineAsm("");
  M->setTargetTriple(Host->getTargetTriple());
  M->setDataLayout((*Machine)->createDataLayout());
  auto Object = orc::SimpleCompiler(**Machine)(*M);
  if (!Object)
    return Object.takeError();
  if (Error E = orc::LLJITBuilder()
                    .setPlatformSetUp(orc::setUpInactivePlatform)
                    .create()
                    .moveInto(JIT))
    return E;
  return JIT->addObjectFile(std::move(*Object));
}

Error JITProgram::initializeVariables() {
  for (const Variable &V : Variables) {
    if (V.Space == NVPTXAS::ADDRESS_SPACE_SHARED)
      continue;
    auto Initial = JIT->lookup((InitialPrefix + V.Name).str());
    if (!Initial)
      return Initial.takeError();
    std::memcpy(Mem.storage(V).Data, Initial->toPtr<const void *>(), V.Size);
  }
  return Error::success();
}

std::vector<StringRef> JITProgram::functionNames() const {
  std::vector<StringRef> Names;
  for (const Function &F : *Original)
    Names.push_back(F.getName());
  return Names;
}

std::vector<void *> EncodedArguments::pointers() {
  std::vector<void *> Pointers(Bytes.size());
  for (auto [Pointer, Argument] : zip_equal(Pointers, Bytes))
    Pointer = Argument.data();
  return Pointers;
}

Expected<EncodedArguments> JITProgram::encodeArguments(const Launch &L) const {
  const Function *Kernel = Original->getFunction(L.Kernel);
  if (!Kernel || Kernel->isDeclaration())
    return createStringError("there is no kernel " + L.Kernel);
  if (Kernel->arg_size() != L.Arguments.size())
    return createStringError(L.Kernel + " takes " + Twine(Kernel->arg_size()) +
                             " arguments");
  EncodedArguments Arguments;
  Arguments.Bytes.resize(Kernel->arg_size());
  for (auto [Number, Parameter, Values, Bytes] :
       enumerate(Kernel->args(), L.Arguments, Arguments.Bytes))
    if (Error E =
            encodeArgument(Parameter, Values, Mem.addresses()).moveInto(Bytes))
      return createStringError("argument " + Twine(Number + 1) + ": " +
                               toString(std::move(E)));
  return Arguments;
}

Expected<Outcome> JITProgram::run(const Launch &L, AccessObserver Observer,
                                  uint64_t MaxSteps) {
  Expected<EncodedArguments> Arguments = encodeArguments(L);
  if (!Arguments)
    return Arguments.takeError();
  std::vector<void *> Pointers = Arguments->pointers();
  auto Entry = JIT->lookup((EntryPrefix + L.Kernel).str());
  if (!Entry)
    return Entry.takeError();
  if (Error E = joinErrors(Mem.initialize(L), initializeVariables()))
    return std::move(E);
  auto *Call = Entry->toPtr<void(void **)>();
  return runGrid(L, Mem, [&] { Call(Pointers.data()); }, Observer, MaxSteps);
}

Expected<std::unique_ptr<Program>> Program::load(StringRef Path, Memory &Mem,
                                                 bool Contract) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  auto Result = std::make_unique<JITProgram>(Mem);
  if (Error E = Result->read(Path))
    return std::move(E);
  if (Error E = Result->compile(Contract))
    return std::move(E);
  return Result;
}
