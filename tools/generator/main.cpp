// Prints the opcodes and registers of every back end of the LLVM that it is linked with.
#include "generator.h"

#include "llvm/CodeGen/TargetOpcodes.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/raw_ostream.h"

#include <map>
#include <set>

using namespace llvm;

std::string ranges(ArrayRef<unsigned> Numbers) {
  std::vector<std::string> Parts;
  for (size_t First = 0, Last; First < Numbers.size(); First = Last + 1) {
    Last = std::min(First + 1, Numbers.size() - 1);
    unsigned Step = Numbers[Last] - Numbers[First];
    while (Last + 1 < Numbers.size() && Numbers[Last + 1] - Numbers[Last] == Step)
      Last++;
    if (Step > 1 && Last == First + 1)
      Last = First;
    Parts.push_back(utostr(Numbers[First]));
    if (Last > First)
      Parts.back() += "-" + utostr(Numbers[Last]) + (Step > 1 ? "/" + utostr(Step) : "");
  }
  return Parts.empty() ? "-" : join(Parts, ",");
}

std::vector<std::string> flagsOf(const MCInstrDesc &Desc, StringRef Name) {
  const std::pair<const char *, bool> Flags[] = {
      {"branch", Desc.isBranch()},
      {"indirect", Desc.isIndirectBranch()},
      {"barrier", Desc.isBarrier()},
      {"terminator", Desc.isTerminator()},
      {"return", Desc.isReturn()},
      {"call", Desc.isCall()},
      {"load", Desc.mayLoad()},
      {"store", Desc.mayStore()},
      {"effects", Desc.hasUnmodeledSideEffects()},
      {"commutable", Desc.isCommutable()},
      {"variadic", Desc.isVariadic()},
      {"move-reg", Desc.isMoveReg()},
      {"move-imm", Desc.isMoveImmediate()},
      {"compare", Desc.isCompare()},
      {"convergent", Desc.isConvergent()},
      {"meta", Desc.isMetaInstruction()},
      {"debug", Name.starts_with("DBG_") && Desc.getOpcode() < firstTargetOpcode()},
      {"phi", Name == "PHI" || Name == "G_PHI"},
  };
  std::vector<std::string> Set;
  for (auto [Word, IsSet] : Flags)
    if (IsSet)
      Set.push_back(Word);
  return Set;
}

std::string commaList(const std::vector<std::string> &Words) {
  return Words.empty() ? "-" : join(Words, ",");
}

unsigned firstTargetOpcode() {
  return TargetOpcode::GENERIC_OP_END + 1;
}

void writeOpcodes(const MCInstrInfo &Info, unsigned First, unsigned End,
                  const OpcodeText &FormDetail, const OpcodeText &OpcodeDetail) {
  std::map<std::string, std::set<std::string>> Forms;
  for (unsigned Opcode = First; Opcode < End; Opcode++) {
    const MCInstrDesc &Desc = Info.get(Opcode);
    std::string Form = commaList(flagsOf(Desc, Info.getName(Opcode))) + " " +
                       utostr(Desc.getNumDefs()) + " " + utostr(Desc.getNumOperands()) +
                       (FormDetail ? FormDetail(Opcode) : "");
    Forms[Form].insert(Info.getName(Opcode).str() + (OpcodeDetail ? OpcodeDetail(Opcode) : ""));
  }
  for (const auto &[Form, Names] : Forms) {
    outs() << "form " << Form << "\n";
    for (const std::string &Name : Names)
      outs() << " " << Name << "\n";
  }
}

static void writeRegisters(const MCRegisterInfo &Info) {
  for (unsigned Reg = 1; Reg < Info.getNumRegs(); Reg++) {
    std::vector<unsigned> Units;
    for (auto Unit : Info.regunits(Reg))
      Units.push_back(static_cast<unsigned>(Unit));
    sort(Units);
    outs() << "reg " << StringRef(Info.getName(Reg)).lower() << " " << ranges(Units) << "\n";
  }
}

struct BackEnd {
  const Target *Info = nullptr;
  std::set<std::string> Prefixes;
  std::vector<std::string> Triples;
};

// R600 lives in the AMDGPU back end but shares no opcode with it.
static std::string backEndName(const Target &Info) {
  return StringRef(Info.getName()) == "r600" ? "R600" : Info.getBackendName();
}

// The first spelling that a back end takes becomes its default triple.
static std::vector<std::string> tripleSpellings() {
  std::vector<std::string> Names = {"x86_64",      "riscv64", "powerpc64le", "sparcv9", "nvptx64",
                                    "loongarch64", "spirv64", "mips",        "aarch64", "arm"};
  for (int Arch = Triple::UnknownArch + 1; Arch <= Triple::LastArchType; Arch++)
    Names.push_back(Triple::getArchTypeName(static_cast<Triple::ArchType>(Arch)).str());
  Names.insert(Names.end(), {"amd64", "i486", "i586", "i686", "i786", "ppc", "ppu", "xscale"});
  return Names;
}

static std::map<std::string, BackEnd> findBackEnds() {
  std::map<std::string, BackEnd> BackEnds;
  for (const Target &Info : TargetRegistry::targets())
    BackEnds[backEndName(Info)].Prefixes.insert(Info.getName());
  for (const std::string &Name : tripleSpellings()) {
    std::string Error;
    const Target *Info = TargetRegistry::lookupTarget(Triple(Name), Error);
    if (!Info)
      continue;
    BackEnd &Found = BackEnds[backEndName(*Info)];
    Found.Prefixes.insert(Name);
    Found.Triples.push_back(Name);
    if (!Found.Info)
      Found.Info = Info;
  }
  return BackEnds;
}

int main() {
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  InitializeAllTargets();
  std::map<std::string, BackEnd> BackEnds = findBackEnds();

  outs() << "mirscope-table 1 " << LLVM_VERSION_STRING
         << " # Generated by tools/target-table. Do not edit.\n";
  outs() << "arch Generic unknown\n";
  writeOpcodes(*BackEnds.at("AMDGPU").Info->createMCInstrInfo(), 0, firstTargetOpcode());

  for (const auto &[Name, Found] : BackEnds) {
    if (!Found.Info)
      continue;
    outs() << "arch " << Name << " " << Found.Triples[0] << " " << join(Found.Prefixes, " ")
           << "\n";
    if (Name == "AMDGPU") {
      writeAmdgpu(*Found.Info);
      continue;
    }
    const MCInstrInfo *Opcodes = Found.Info->createMCInstrInfo();
    writeRegisters(*Found.Info->createMCRegInfo(Triple(Found.Triples[0])));
    writeReserved(*Found.Info, Found.Triples);
    writePools(*Found.Info, Found.Triples);
    writeOpcodes(*Opcodes, firstTargetOpcode(), Opcodes->getNumOpcodes());
    writeAssembly(*Found.Info, Triple(Found.Triples[0]));
  }
  outs() << "end\n";
}
