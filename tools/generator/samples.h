// Has a back end's own printer spell instructions, to learn how its assembly looks.
#pragma once

#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"

#include <set>
#include <string>
#include <vector>

constexpr int ArmAlways = 14; // The condition of an instruction that has none.

struct Sample {
  llvm::MCInst Inst;
  std::set<unsigned> Fixed; // The operands whose register no other could replace.
  std::string Text;
};

class Sampler {
public:
  Sampler(llvm::MCInstPrinter &Printer, const llvm::MCInstrInfo &Opcodes, llvm::MCContext &Context)
      : Printer(Printer), Opcodes(Opcodes), Context(Context),
        Registers(*Context.getRegisterInfo()) {
  }

  // An instruction for each way that the opcode is printed: plainly, as each of its aliases, and
  // with each condition. Its registers differ wherever they may.
  std::vector<Sample> sample(unsigned Opcode, const llvm::MCSubtargetInfo &Subtarget);
  // The opcodes so far of which the printer took no sample.
  const std::vector<llvm::StringRef> &unprinted() const {
    return Unprinted;
  }

private:
  llvm::MCInstPrinter &Printer;
  const llvm::MCInstrInfo &Opcodes;
  llvm::MCContext &Context;
  const llvm::MCRegisterInfo &Registers;
  std::vector<Sample> Samples;
  std::vector<llvm::StringRef> Unprinted;

  unsigned freeRegister(const llvm::MCInst &Inst, unsigned Class) const;
  Sample plain(unsigned Opcode, const llvm::MCSubtargetInfo &Subtarget) const;
  void giveList(Sample &Made) const;
  void print(Sample Made, const llvm::MCSubtargetInfo &Subtarget, bool Aliases = true);
  void printAliases(const Sample &Plain, const llvm::MCSubtargetInfo &Subtarget);
  void printWithSymbols(const Sample &Plain, const llvm::MCSubtargetInfo &Subtarget);
  void printNumbers(const Sample &Plain, const llvm::MCSubtargetInfo &Subtarget);
};
