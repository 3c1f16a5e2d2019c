// Prints which register units a back end keeps from the allocator.
#include "generator.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Target/TargetMachine.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

BitVector freeUnits(const TargetMachine &Machine, StringRef FramePointer) {
  LLVMContext Context;
  Module Empty("", Context);
  Empty.setDataLayout(Machine.createDataLayout());
  Function *Source = Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                                      Function::ExternalLinkage, "f", Empty);
  Source->addFnAttr("frame-pointer", FramePointer);
  BasicBlock::Create(Context, "", Source);
  MachineModuleInfo Info(&Machine);
  MachineFunction &Code = Info.getOrCreateMachineFunction(*Source);
  Code.getFrameInfo().setMaxCallFrameSize(0); // While it is unknown, AArch64 keeps its frame.
  const TargetRegisterInfo &Registers = *Code.getSubtarget().getRegisterInfo();
  BitVector Reserved = Registers.getReservedRegs(Code), Free(Registers.getNumRegUnits());
  for (unsigned Reg = 1; Reg < Registers.getNumRegs(); Reg++)
    if (Registers.isInAllocatableClass(Reg))
      for (auto Part : Registers.regunits(Reg))
        Free.set(static_cast<unsigned>(Part));
  // A tuple is reserved for the sake of one member, so only the smallest registers tell. A part
  // with the same units is only a narrower name.
  auto IsWhollyReserved = [&](unsigned Reg) {
    return all_of(Registers.subregs(Reg), [&](MCPhysReg Part) {
      return Reserved[Part] || equal(Registers.regunits(Part), Registers.regunits(Reg));
    });
  };
  for (unsigned Reg : Reserved.set_bits())
    if (Reg > 0 && IsWhollyReserved(Reg))
      for (auto Part : Registers.regunits(Reg))
        Free.reset(static_cast<unsigned>(Part));
  return Free;
}

pid_t startChild() {
  outs().flush();
  pid_t Child = fork();
  if (Child < 0)
    report_fatal_error("cannot start a process");
  if (Child == 0)
    close(STDERR_FILENO);
  return Child;
}

namespace {

// What any subtarget has shown of a unit.
struct Unit {
  bool IsFree;
  bool IsOfFrame; // A function loses it by having a frame pointer.
};

// LLVM exits if the processor does not suit the triple, so this asks in a process of its own.
void survey(StringRef Name, StringRef Processor, Unit *Units) {
  if (pid_t Child = startChild()) {
    waitpid(Child, nullptr, 0);
    return;
  }
  std::string Error;
  const Target &Variant = *TargetRegistry::lookupTarget(Triple(Name), Error);
  const TargetMachine *Machine = Variant.createTargetMachine(Triple(Name), Processor, "", {}, {});
  BitVector Free = freeUnits(*Machine, "none"), WithFrame = freeUnits(*Machine, "all");
  for (unsigned Index : Free.set_bits())
    Units[Index] = {true, Units[Index].IsOfFrame || !WithFrame[Index]};
  _exit(0);
}

} // namespace

void writeReserved(const Target &Info, const std::vector<std::string> &Triples) {
  unsigned Count = Info.createMCRegInfo(Triple(Triples[0]))->getNumRegUnits();
  auto *Units = static_cast<Unit *>(mmap(nullptr, Count * sizeof(Unit), PROT_READ | PROT_WRITE,
                                         MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  for (const std::string &Name : Triples)
    survey(Name, "", Units);
  const MCSubtargetInfo *Default = Info.createMCSubtargetInfo(Triple(Triples[0]), "", "");
  for (const SubtargetSubTypeKV &Processor : Default->getAllProcessorDescriptions())
    survey(Triples[0], Processor.Key, Units);

  std::vector<unsigned> Always, OfFrame;
  for (unsigned Index = 0; Index < Count; Index++)
    if (!Units[Index].IsFree || Units[Index].IsOfFrame)
      (Units[Index].IsFree ? OfFrame : Always).push_back(Index);
  outs() << "reserved " << ranges(Always) << " " << ranges(OfFrame) << "\n";
}
