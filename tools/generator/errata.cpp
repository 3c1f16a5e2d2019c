#include "errata.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

void correctFlags(const Triple &Machine, StringRef Opcode, std::set<std::string> &Flags) {
  struct Erratum {
    Triple::ArchType Arch;
    Regex Opcodes;
    std::set<std::string> Added, Removed;
  };
  static const Erratum Errata[] = {
      {Triple::avr, Regex("^(SB[IR][CS]|CPSE)"), {}, {"barrier"}},
      {Triple::m68k, Regex("^BSR"), {"call"}, {"branch", "terminator"}},
      {Triple::ppc, Regex("^BCC+TR8?n?$"), {}, {"barrier"}},
      {Triple::xtensa, Regex("^B(ALL|ANY|B[CS]I?|NALL|NONE)$"), {"branch", "terminator"}, {}}};
  for (const Erratum &Each : Errata) {
    if (Triple::getArchTypePrefix(Machine.getArch()) != Triple::getArchTypePrefix(Each.Arch) ||
        !Each.Opcodes.match(Opcode))
      continue;
    Flags.insert(Each.Added.begin(), Each.Added.end());
    for (const std::string &Flag : Each.Removed)
      Flags.erase(Flag);
  }
  // Only a tail call does not come back.
  if (Flags.count("call") && Flags.count("barrier") && !Flags.count("return"))
    for (const char *Flag : {"barrier", "branch", "terminator"})
      Flags.erase(Flag);
}

bool readsItsResults(StringRef Opcode) {
  static const Regex Opcodes("^(VZEROUPPER|CMPXCHG[0-9]+rr|V_PK_FMAC_F16|V_CVT_PKACCUM_)");
  static const Regex KeepSomeFlags(
      "^((BT[CRS]?|INC|DEC|RO[LR])[0-9]+[mr]|(SH[LR]|SAR)[0-9]+[mr]CL$)");
  return Opcodes.match(Opcode) || (KeepSomeFlags.match(Opcode) && !Opcode.contains("_N"));
}

bool hidesRegisters(StringRef Text) {
  const char *const Parts[] = {"\tloop", "movrel", "gpr_idx", "vgpr_msb", "amocas.q", "cm.p"};
  return any_of(Parts, [&](const char *Part) { return Text.contains(Part); });
}
