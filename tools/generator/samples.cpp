#include "samples.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/Support/raw_ostream.h"

#include <csetjmp>
#include <csignal>
#include <optional>

using namespace llvm;

// The linker sends calls of MCInstPrinter::matchAliasPatterns here, which shows the table of the
// printer that is at work.
static std::optional<AliasMatchingData> SeenAliases;
const char *realMatch(MCInstPrinter *, const MCInst *, const MCSubtargetInfo *,
                      const AliasMatchingData &) asm("__real_" MATCH_ALIASES);
const char *seeMatch(MCInstPrinter *, const MCInst *, const MCSubtargetInfo *,
                     const AliasMatchingData &) asm("__wrap_" MATCH_ALIASES);

const char *seeMatch(MCInstPrinter *Printer, const MCInst *Inst, const MCSubtargetInfo *Subtarget,
                     const AliasMatchingData &Aliases) {
  SeenAliases = Aliases;
  return realMatch(Printer, Inst, Subtarget, Aliases);
}

// LLVM keeps it for subclasses.
struct AliasSwitch : MCInstPrinter {
  static constexpr bool MCInstPrinter::*Member = &AliasSwitch::PrintAliases;
};

// A printer may take for granted what a made-up operand does not keep to. That sample is lost.
static sigjmp_buf Recovery;

static bool survives(function_ref<void()> Work) {
  const int Signals[] = {SIGSEGV, SIGABRT, SIGILL, SIGTRAP, SIGBUS};
  for (int Signal : Signals)
    signal(Signal, [](int) { siglongjmp(Recovery, 1); });
  bool Survived = sigsetjmp(Recovery, true) == 0;
  if (Survived)
    Work();
  for (int Signal : Signals)
    signal(Signal, SIG_DFL);
  return Survived;
}

unsigned Sampler::freeRegister(const MCInst &Inst, unsigned Class) const {
  const MCInstrDesc &Desc = Opcodes.get(Inst.getOpcode());
  const MCRegisterClass &Members = Registers.getRegClass(Class);
  for (MCPhysReg Reg : Members) {
    auto Overlaps = [&](MCRegister Other) { return Other && Registers.regsOverlap(Reg, Other); };
    if (!Registers.isConstant(Reg) && none_of(Desc.implicit_defs(), Overlaps) &&
        none_of(Desc.implicit_uses(), Overlaps) && none_of(Inst, [&](const MCOperand &Used) {
          return Used.isReg() && Overlaps(Used.getReg());
        }))
      return Reg;
  }
  return Members.getNumRegs() ? *Members.begin() : 0;
}

Sample Sampler::plain(unsigned Opcode, const MCSubtargetInfo &Subtarget) const {
  const MCInstrDesc &Desc = Opcodes.get(Opcode);
  Sample Made;
  Made.Inst.setOpcode(Opcode);
  for (auto [Index, Operand] : enumerate(Desc.operands())) {
    int Tie = Desc.getOperandConstraint(Index, MCOI::TIED_TO);
    int Class =
        Opcodes.getOpRegClassID(Operand, Subtarget.getHwMode(MCSubtargetInfo::HwMode_RegInfo));
    if (Class >= static_cast<int>(Registers.getNumRegClasses())) // As in SPIR-V.
      Class = -1;
    if (Tie >= 0 && Tie < static_cast<int>(Index))
      Made.Inst.addOperand(MCOperand(Made.Inst.getOperand(Tie)));
    else if (Class >= 0)
      Made.Inst.addOperand(MCOperand::createReg(freeRegister(Made.Inst, Class)));
    else // SystemZ has no condition 0, and its printer would read outside its list.
      Made.Inst.addOperand(MCOperand::createImm(Subtarget.getTargetTriple().isSystemZ()));
    if (Class >= 0 && Registers.getRegClass(Class).getNumRegs() == 1)
      Made.Fixed.insert(Index);
  }
  // An export prints only the registers that its last operand enables.
  if (Subtarget.getTargetTriple().isAMDGCN() && Opcodes.getName(Opcode).starts_with("EXP"))
    Made.Inst.getOperand(Made.Inst.size() - 1) = MCOperand::createImm(0xf);
  if (Subtarget.getTargetTriple().isARM() && Desc.isVariadic() && Made.Inst.size() > 0)
    giveList(Made);
  return Made;
}

// Arm's description has one operand of no class for a list of registers. With the stack pointer as
// its base, the instruction is a `push` or a `pop`.
void Sampler::giveList(Sample &Made) const {
  auto Named = [&](StringRef Name) {
    return MCOperand::createReg(*find_if(seq(1U, Registers.getNumRegs()), [&](unsigned Reg) {
      return Name == Registers.getName(Reg);
    }));
  };
  for (MCOperand &Operand : Made.Inst)
    if (Operand.isReg())
      Operand = Named("SP");
  Made.Inst.getOperand(Made.Inst.size() - 1) = Named("R4");
  Made.Inst.addOperand(Named("R5"));
}

void Sampler::print(Sample Made, const MCSubtargetInfo &Subtarget, bool Aliases) {
  Made.Text.clear();
  raw_string_ostream Out(Made.Text);
  Printer.*AliasSwitch::Member = Aliases;
  if (survives([&] { Printer.printInst(&Made.Inst, 0, "", Subtarget, Out); }))
    Samples.push_back(Made);
}

void Sampler::printAliases(const Sample &Plain, const MCSubtargetInfo &Subtarget) {
  if (!SeenAliases)
    return;
  AliasMatchingData Table = *SeenAliases;
  auto *Found = partition_point(Table.OpToPatterns, [&](const PatternsForOpcode &Entry) {
    return Entry.Opcode < Plain.Inst.getOpcode();
  });
  if (Found == Table.OpToPatterns.end() || Found->Opcode != Plain.Inst.getOpcode())
    return;
  for (const AliasPattern &Alias : Table.Patterns.slice(Found->PatternStart, Found->NumPatterns)) {
    Sample Made = Plain;
    MCSubtargetInfo Able = Subtarget;
    FeatureBitset Features = Able.getFeatureBits();
    unsigned Index = 0;
    for (auto [Kind, Value] : Table.PatternConds.slice(Alias.AliasCondStart, Alias.NumConds)) {
      if (Kind == AliasPatternCond::K_Feature || Kind == AliasPatternCond::K_OrFeature)
        Features.set(Value);
      else if (Kind == AliasPatternCond::K_NegFeature || Kind == AliasPatternCond::K_OrNegFeature)
        Features.reset(Value);
      if (Kind < AliasPatternCond::K_Ignore || Index >= Made.Inst.size())
        continue;
      MCOperand &Operand = Made.Inst.getOperand(Index);
      if (Kind == AliasPatternCond::K_Reg) {
        Operand = MCOperand::createReg(Value);
        Made.Fixed.insert(Index);
      } else if (Kind == AliasPatternCond::K_TiedReg) {
        Operand = Made.Inst.getOperand(Value);
      } else if (Kind == AliasPatternCond::K_Imm) {
        Operand = MCOperand::createImm(static_cast<int32_t>(Value));
      } else if (Kind == AliasPatternCond::K_RegClass &&
                 !(Operand.isReg() && Registers.getRegClass(Value).contains(Operand.getReg()))) {
        Operand = MCOperand::createReg(freeRegister(Made.Inst, Value));
      }
      Index++;
    }
    Able.setFeatureBits(Features);
    print(Made, Able);
  }
}

// Some printers take only an expression for a target, or for any number.
void Sampler::printWithSymbols(const Sample &Plain, const MCSubtargetInfo &Subtarget) {
  Sample Made = Plain;
  for (MCOperand &Operand : Made.Inst)
    if (Operand.isImm())
      Operand =
          MCOperand::createExpr(MCSymbolRefExpr::create(Context.getOrCreateSymbol(".L0"), Context));
  print(Made, Subtarget);
}

// Printers turn some numbers into a part of the mnemonic by hand: conditions, and bit fields.
void Sampler::printNumbers(const Sample &Plain, const MCSubtargetInfo &Subtarget) {
  const MCInstrDesc &Desc = Opcodes.get(Plain.Inst.getOpcode());
  StringRef Name = Opcodes.getName(Desc.getOpcode());
  const Triple &Machine = Subtarget.getTargetTriple();
  auto Sweep = [&](const Sample &From, unsigned Index, unsigned Count) {
    for (unsigned Value = 0; Value < Count && From.Inst.getOperand(Index).isImm(); Value++) {
      Sample Made = From;
      Made.Inst.getOperand(Index).setImm(Value);
      print(Made, Subtarget);
    }
  };
  unsigned Last = Plain.Inst.size() - 1;
  if (Plain.Inst.size() == 0)
    return;
  if (Machine.isX86()) {
    bool Rounds = StringRef(Plain.Text).contains("-sae}");
    Sweep(Plain, Last, Rounds ? 4 : Name.starts_with("VCMP") ? 32 : 16);
  } else if (Machine.isARM() && Desc.findFirstPredOperandIdx() >= 0) {
    Sample Made = Plain;
    if (Desc.isTerminator() || Desc.isCall())
      Sweep(Plain, Desc.findFirstPredOperandIdx(), ArmAlways);
    Made.Inst.getOperand(Desc.findFirstPredOperandIdx()) = MCOperand::createImm(ArmAlways);
    print(Made, Subtarget);
    if (Desc.hasOptionalDef()) { // Without the `s` that sets the flags.
      for (auto [Index, Operand] : enumerate(Desc.operands()))
        if (Operand.isOptionalDef())
          Made.Inst.getOperand(Index) = MCOperand::createReg(0);
      print(Made, Subtarget);
    }
  } else if (Machine.isAArch64() && Name.ends_with("cc") && Desc.isBranch()) {
    Sweep(Plain, 0, 16);
  } else if (Machine.isAArch64() && Name.contains("BFM") && Name.ends_with("ri")) {
    Sample Made = Plain;
    for (unsigned Rotation : {0, 8}) {
      Made.Inst.getOperand(Last - 1).setImm(Rotation);
      Sweep(Made, Last, Name.ends_with("Wri") ? 32 : 64);
    }
  } else if (Machine.isRISCV() && Plain.Fixed.count(Last)) { // The mask, which may be left out.
    Sample Made = Plain;
    Made.Inst.getOperand(Last).setReg(0);
    print(Made, Subtarget);
  }
}

std::vector<Sample> Sampler::sample(unsigned Opcode, const MCSubtargetInfo &Subtarget) {
  Sample Plain = plain(Opcode, Subtarget);
  auto [Mnemonic, Bits] = Printer.getMnemonic(Plain.Inst);
  if (!Mnemonic || !Bits)
    return {};
  SeenAliases.reset();
  print(Plain, Subtarget, false);
  print(Plain, Subtarget);
  printAliases(Plain, Subtarget);
  printNumbers(Samples.empty() ? Plain : Sample(Samples[0]), Subtarget);
  if (Samples.empty())
    printWithSymbols(Plain, Subtarget);
  if (Samples.empty())
    Unprinted.push_back(Opcodes.getName(Opcode));
  return std::move(Samples);
}
