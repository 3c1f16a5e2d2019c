// What the parts of the table generator share. docs/target-table.md describes the output.
#pragma once

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/TargetRegistry.h"

#include <functional>
#include <map>
#include <set>
#include <string>
#include <sys/types.h>
#include <vector>

// Gives the words that follow the counts on an opcode's `form` line, or that follow its name.
using OpcodeText = std::function<std::string(unsigned Opcode)>;

// "0-3,8,10-20/2" for ascending numbers, or "-" for none.
std::string ranges(llvm::ArrayRef<unsigned> Numbers);
// "a,b", or "-" for none.
std::string commaList(const std::vector<std::string> &Words);
// Writes the opcodes from `First` up to `End`, grouped by form.
void writeOpcodes(const llvm::MCInstrInfo &Info, unsigned First, unsigned End,
                  const OpcodeText &FormDetail = {}, const OpcodeText &OpcodeDetail = {});
unsigned firstTargetOpcode();
// The words for an opcode's flags, in the order of MsOpcodeFlags.
std::vector<std::string> flagsOf(const llvm::MCInstrDesc &Desc, llvm::StringRef Name);

// AMDGPU prints encodings, and keeps the facts on the pseudos that they stand for.
struct Encoding {
  std::set<unsigned> Pseudos;
  const llvm::MCSubtargetInfo *Subtarget = nullptr; // One that has it.
};
// Writes how the back end's assembly spells registers and opcodes.
void writeAssembly(const llvm::Target &Info, const llvm::Triple &Machine,
                   const std::map<unsigned, Encoding> &Encodings = {});

// fork(), for a question that LLVM may answer by exiting. What the child complains of is dropped.
pid_t startChild();
// The register units that the allocator may use, given the attribute "frame-pointer".
llvm::BitVector freeUnits(const llvm::TargetMachine &Machine, llvm::StringRef FramePointer);
// Writes the lines that begin with `pool`.
void writePools(const llvm::Target &Info, const std::vector<std::string> &Triples);
// Writes the `reserved` line. The first of `Triples` is the back end's default.
void writeReserved(const llvm::Target &Info, const std::vector<std::string> &Triples);
// Writes everything after the `arch` line of AMDGPU.
void writeAmdgpu(const llvm::Target &Info);
