// Has a back end's own printer spell instructions, to learn how its assembly looks.
#pragma once

#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"

#include <set>
#include <string>
#include <vector>

struct Sample {
  llvm::MCInst Inst;
  std::set<unsigned> Fixed; // The operands whose register no other could replace.
  std::string Text;
};

class Sampler {
public:
  Sampler(llvm::MCInstPrinter &Printer, const llvm::MCInstrInfo &Opcodes,
          const llvm::MCRegisterInfo &Registers)
      : Printer(Printer), Opcodes(Opcodes), Registers(Registers) {
  }

  // An instruction for each way that the opcode is printed: plainly, as each of its aliases, and
  // with each condition. Its registers differ wherever they may.
  std::vector<Sample> sample(unsigned Opcode, const llvm::MCSubtargetInfo &Subtarget);

private:
  llvm::MCInstPrinter &Printer;
  const llvm::MCInstrInfo &Opcodes;
  const llvm::MCRegisterInfo &Registers;
  std::vector<Sample> Samples;

  unsigned freeRegister(const llvm::MCInst &Inst, unsigned Class) const;
  Sample plain(unsigned Opcode, const llvm::MCSubtargetInfo &Subtarget) const;
  void print(Sample Made, const llvm::MCSubtargetInfo &Subtarget, bool Aliases = true);
  void printAliases(const Sample &Plain, const llvm::MCSubtargetInfo &Subtarget);
  void printNumbers(const Sample &Plain, const llvm::MCSubtargetInfo &Subtarget);
};
