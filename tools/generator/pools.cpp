// Prints the pools in which a back end's registers are counted, and how many of each a subtarget
// leaves to the allocator. A pool is a register file: the classes whose registers overlap.
#include "generator.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Target/TargetMachine.h"

#include <map>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace {

constexpr size_t MostPools = 6;
constexpr unsigned FewestRegisters = 4; // Fewer are flags or accumulators.

struct Pool {
  BitVector Units;
  std::vector<const TargetRegisterClass *> Classes;
  const TargetRegisterClass *Base = nullptr; // Its members are what is counted.
};

BitVector unitsOf(const TargetRegisterInfo &Info, ArrayRef<MCPhysReg> Registers) {
  BitVector Units(Info.getNumRegUnits());
  for (MCPhysReg Reg : Registers)
    for (auto Unit : Info.regunits(Reg))
      Units.set(static_cast<unsigned>(Unit));
  return Units;
}

// Of the classes whose members do not overlap, the one that covers the most, in the most pieces.
const TargetRegisterClass *chooseBase(const TargetRegisterInfo &Info, const Pool &Of) {
  const TargetRegisterClass *Base = nullptr;
  std::pair<unsigned, unsigned> Best;
  for (const TargetRegisterClass *Class : Of.Classes) {
    unsigned Sum = 0;
    for (MCPhysReg Reg : *Class)
      Sum += unitsOf(Info, Reg).count();
    std::pair Rank(Sum, Class->getNumRegs());
    if (Sum == unitsOf(Info, Class->getRegisters()).count() && Rank > Best)
      Base = Class, Best = Rank;
  }
  return Base;
}

const TargetSubtargetInfo &subtargetOf(const TargetMachine &Machine) {
  auto *Empty = new Module("", *new LLVMContext);
  return *Machine.getSubtargetImpl(
      *Function::Create(FunctionType::get(Type::getVoidTy(Empty->getContext()), false),
                        Function::ExternalLinkage, "f", Empty));
}

// The pool of pointers first, and then the larger before the smaller.
std::vector<Pool> findPools(const TargetMachine &Machine) {
  const TargetRegisterInfo &Info = *subtargetOf(Machine).getRegisterInfo();
  std::vector<Pool> Pools;
  for (const TargetRegisterClass *Class : Info.regclasses()) {
    // x86's control and debug registers count as allocatable, but hold no values.
    if (!Class->isAllocatable() || StringRef(Info.getRegClassName(Class)).ends_with("_REG"))
      continue;
    Pool Joined = {unitsOf(Info, Class->getRegisters()), {Class}};
    erase_if(Pools, [&](const Pool &Other) {
      if (!Other.Units.anyCommon(Joined.Units))
        return false;
      Joined.Units |= Other.Units;
      Joined.Classes.insert(Joined.Classes.begin(), Other.Classes.begin(), Other.Classes.end());
      return true;
    });
    Pools.push_back(Joined);
  }
  for (Pool &Each : Pools)
    Each.Base = chooseBase(Info, Each);
  erase_if(Pools,
           [](const Pool &Of) { return !Of.Base || Of.Base->getNumRegs() < FewestRegisters; });

  const TargetRegisterClass *Pointers = subtargetOf(Machine).getTargetLowering()->getRegClassFor(
      MVT::getIntegerVT(Machine.getPointerSizeInBits(0)));
  auto Rank = [&](const Pool &Of) {
    return std::tuple(is_contained(Of.Classes, Pointers), Of.Base->getNumRegs(),
                      Info.getRegSizeInBits(*Of.Base).getKnownMinValue());
  };
  stable_sort(Pools, [&](const Pool &A, const Pool &B) { return Rank(A) > Rank(B); });
  Pools.resize(std::min(Pools.size(), MostPools));
  return Pools;
}

// A pool goes by its base class, unless that is the name of only one of its forms.
std::string nameOf(const TargetRegisterInfo &Info, const Pool &Of, bool IsFirst) {
  static const std::pair<const char *, const char *> Familiar[] = {
      {"FR", "XMM"}, {"VR64", "MMX"}, {"VK", "K"}, {"RFP", "x87"}, {"ZPR", "FPR"}, {"PNR", "PPR"}};
  StringRef Name = Info.getRegClassName(Of.Base);
  for (auto [Prefix, Word] : Familiar)
    if (!IsFirst && Name.starts_with(Prefix))
      return Word;
  return IsFirst ? "GPR" : Name.take_while(isAlpha).str();
}

std::string describePools(const TargetMachine &Machine) {
  const TargetRegisterInfo &Info = *subtargetOf(Machine).getRegisterInfo();
  std::vector<Pool> Pools = findPools(Machine);
  std::string Text = "pool-classes 0";
  for (const TargetRegisterClass *Class : Info.regclasses())
    if (none_of(Pools, [&](const Pool &Of) {
          return Of.Units.anyCommon(unitsOf(Info, Class->getRegisters()));
        }))
      Text += " " + StringRef(Info.getRegClassName(Class)).lower();
  Text += "\n";
  for (const Pool &Each : Pools) {
    Text += "pool " + nameOf(Info, Each, &Each == &Pools[0]);
    for (MCPhysReg Reg : *Each.Base)
      Text += " " + StringRef(Info.getName(Reg)).lower();
    std::map<unsigned, std::string> ByWeight;
    for (const TargetRegisterClass *Class : Each.Classes) {
      BitVector Member = unitsOf(Info, *Class->begin());
      unsigned Weight =
          count_if(*Each.Base, [&](MCPhysReg Reg) { return unitsOf(Info, Reg).anyCommon(Member); });
      ByWeight[std::max(Weight, 1U)] += " " + StringRef(Info.getRegClassName(Class)).lower();
    }
    for (const auto &[Weight, Names] : ByWeight)
      Text += "\npool-classes " + utostr(Weight) + Names;
    Text += "\n";
  }
  return Text;
}

// "15,16 14,16": how many of each pool are free, without a frame pointer and with one.
std::string describeLimits(const TargetMachine &Machine, ArrayRef<std::vector<BitVector>> Pools) {
  std::vector<std::string> Lists;
  for (StringRef FramePointer : {"none", "all"}) {
    BitVector Free = freeUnits(Machine, FramePointer);
    std::vector<std::string> Counts;
    for (const std::vector<BitVector> &Members : Pools)
      Counts.push_back(
          utostr(count_if(Members, [&](const BitVector &Units) { return Units.anyCommon(Free); })));
    Lists.push_back(join(Counts, ","));
  }
  return join(Lists, " ");
}

using Question = std::function<std::string()>;

// LLVM exits where a processor or a feature does not suit the triple, so a child process answers.
// The question that ends it gets an empty answer, and a new child takes the rest.
std::vector<std::string> askChild(ArrayRef<Question> Questions) {
  std::vector<std::string> Answers;
  while (Answers.size() < Questions.size()) {
    int Pipe[2];
    if (pipe(Pipe) != 0)
      report_fatal_error("cannot make a pipe");
    pid_t Child = startChild();
    if (Child == 0) {
      for (const Question &Each : Questions.drop_front(Answers.size()))
        dprintf(Pipe[1], "%s\n", Each().c_str());
      _exit(0);
    }
    close(Pipe[1]);
    FILE *Stream = fdopen(Pipe[0], "r");
    for (char Line[256]; fgets(Line, sizeof Line, Stream);)
      Answers.push_back(StringRef(Line).rtrim().str());
    fclose(Stream);
    waitpid(Child, nullptr, 0);
    Answers.emplace_back();
  }
  Answers.resize(Questions.size());
  return Answers;
}

const TargetMachine &machineFor(StringRef Name, StringRef Processor = "", StringRef Features = "") {
  std::string Error;
  return *TargetRegistry::lookupTarget(Triple(Name), Error)
              ->createTargetMachine(Triple(Name), Processor, Features, {}, {});
}

// What may change the limits: its name in the table, and what llc would be given.
struct Condition {
  std::string Name, Triple, Processor, Feature;
};

std::vector<Condition> variantsOf(const Target &Info, const std::string &Name) {
  std::vector<Condition> Variants = {{"-apple", Name + "-apple-macosx"}};
  for (std::string System : {"-windows", "-android", "-fuchsia"})
    Variants.push_back(
        {System, Name + "-unknown-" + (System == "-android" ? "linux-" : "") + System.substr(1)});
  const MCSubtargetInfo *Default = Info.createMCSubtargetInfo(Triple(Name), "", "");
  for (const SubtargetSubTypeKV &Processor : Default->getAllProcessorDescriptions())
    Variants.push_back({Processor.Key, Name, Processor.Key});
  for (const SubtargetFeatureKV &Feature : Default->getAllProcessorFeatures())
    Variants.push_back({"+" + std::string(Feature.Key), Name, "", "+" + std::string(Feature.Key)});
  return Variants;
}

// The names of the conditions, by the limits that they give.
std::map<std::string, std::vector<std::string>> survey(ArrayRef<Condition> Conditions,
                                                       ArrayRef<std::vector<BitVector>> Pools) {
  std::vector<Question> Questions;
  for (const Condition &Each : Conditions)
    Questions.push_back([&] {
      return describeLimits(machineFor(Each.Triple, Each.Processor, Each.Feature), Pools);
    });
  std::map<std::string, std::vector<std::string>> Names;
  for (auto [Each, Limits] : zip(Conditions, askChild(Questions)))
    if (!Limits.empty() && !is_contained(Names[Limits], Each.Name))
      Names[Limits].push_back(Each.Name);
  return Names;
}

} // namespace

void writePools(const Target &Info, const std::vector<std::string> &Triples) {
  // The classes of other back ends overlap in ways that this would miscount.
  if (!is_contained({"AArch64", "ARM", "LoongArch", "RISCV", "X86"},
                    StringRef(Info.getBackendName())))
    return;
  const TargetMachine &Default = machineFor(Triples[0]);
  outs() << describePools(Default);

  std::vector<std::vector<BitVector>> Pools;
  for (const Pool &Each : findPools(Default)) {
    Pools.emplace_back();
    for (MCPhysReg Reg : *Each.Base)
      Pools.back().push_back(unitsOf(*subtargetOf(Default).getRegisterInfo(), Reg));
  }
  std::vector<Condition> Plain;
  Plain.reserve(Triples.size());
  for (const std::string &Name : Triples)
    Plain.push_back({Name, Name});
  if (is_contained(Triples, "aarch64"))
    Plain.push_back({"arm64", "arm64"});
  // Arm's version implies features. The reader takes the longest name that a triple begins with.
  if (is_contained(Triples, "arm"))
    for (const char *Set : {"arm", "armeb", "thumb", "thumbeb"})
      for (const char *Version :
           {"v7", "v7r", "v7m", "v7em", "v8", "v8r", "v8m.base", "v8m.main", "v8.1m.main", "v9"})
        Plain.push_back({std::string(Set) + Version, std::string(Set) + Version});
  for (const auto &[Limits, Names] : survey(Plain, Pools)) {
    outs() << "pool-limits " << Limits << " " << join(Names, " ") << "\n";
    for (const auto &[Changed, Conditions] : survey(variantsOf(Info, Names[0]), Pools))
      if (Changed != Limits)
        outs() << "pool-variant " << Changed << " " << join(Conditions, " ") << "\n";
  }
}
