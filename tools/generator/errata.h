// Where LLVM's description of an opcode is not what the instruction does. Its code generator never
// makes these, or makes up for it in code of its own.
#pragma once

#include "llvm/TargetParser/Triple.h"

#include <set>
#include <string>

// Mends the words for where control goes.
void correctFlags(const llvm::Triple &Machine, llvm::StringRef Opcode,
                  std::set<std::string> &Flags);
// Whether it also reads what it writes, though no operand is tied to that.
bool readsItsResults(llvm::StringRef Opcode);
// Whether it touches registers that LLVM does not list.
bool hidesRegisters(llvm::StringRef Text);
