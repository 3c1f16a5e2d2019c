// Prints how a back end's assembly spells registers and opcodes, and what each field's registers
// are for. It is all read off samples that LLVM prints, by which register turns up where.
#include "errata.h"
#include "generator.h"
#include "samples.h"

#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/Support/raw_ostream.h"

extern "C" {
#include "target/assembly/ms-asm-syntax.h"
}

// LLVM installs no header for this. Its printRegName gives only a number.
namespace llvm {
struct AMDGPUInstPrinter {
  static const char *getRegisterName(MCRegister Reg);
};
} // namespace llvm

using namespace llvm;

namespace {

const char *const Controls[] = {"branch", "indirect", "barrier", "terminator", "return"};

enum Role : unsigned {
  Read = 1,
  Written = 2
};

// A register that only one of two opcodes writes keeps its value in the other, as if read.
unsigned mergeRoles(unsigned A, unsigned B) {
  return A | B | ((A ^ B) & Written ? Read : 0);
}

// What is known of all the opcodes that are printed alike.
struct Spelling {
  std::string Opcode;
  std::vector<unsigned> Roles; // For each field, of its first register and of the others.
  std::map<unsigned, unsigned> Implicit;
  std::set<std::string> Flags;
  bool IsInexact = false; // It touches registers that neither the text nor the opcode names.
  int Votes = 0;          // How many more of the opcodes end a block than do not.
  bool IsPaired = false;  // It does where registers have 32 bits.

  void merge(const Spelling &Other, bool IsHalf, bool IsOneInstruction) {
    if (Other.Opcode.size() < Opcode.size())
      Opcode = Other.Opcode;
    for (auto [Mine, Theirs] : zip(Roles, Other.Roles))
      Mine = Mine && Theirs ? mergeRoles(Mine, Theirs) : Mine | Theirs;
    for (auto [Reg, Role] : Other.Implicit)
      Implicit.emplace(Reg, 0);
    // Half of a VOPD pair has only what it has beside every partner.
    for (auto &[Reg, Role] : Implicit) {
      unsigned Theirs = Other.Implicit.count(Reg) ? Other.Implicit.at(Reg) : 0;
      Role = IsHalf ? Role & Theirs : mergeRoles(Role, Theirs);
    }
    std::set<std::string> Before = Flags;
    Flags.insert(Other.Flags.begin(), Other.Flags.end());
    for (const char *Promise : {"commutable", "move-reg", "move-imm", "compare", "meta"})
      if (!Before.count(Promise) || !Other.Flags.count(Promise))
        Flags.erase(Promise);
    Votes += Other.Votes;
    // LLVM assumes side effects of an opcode that it never selects.
    if (IsOneInstruction && Before.count("effects") != Other.Flags.count("effects"))
      Flags.erase("effects");
    IsInexact |= Other.IsInexact;
    IsPaired |= Other.IsPaired;
  }
};

class Writer {
public:
  Writer(const Target &Info, const Triple &Machine, const std::map<unsigned, Encoding> &Encodings)
      : Info(Info), Machine(Machine), Encodings(Encodings) {
  }

  void write() {
    std::unique_ptr<MCInstPrinter> First = printer(0);
    if (!First)
      return;
    learnNames(*First);
    for (const auto &[Name, Reg] : Names)
      outs() << "name " << Name << " " << Reg.number << " " << Reg.family << "\n";
    writeSyntax(*First, Machine.isX86()      ? MS_ASM_SYNTAX_ATT
                        : Machine.isAMDGCN() ? MS_ASM_SYNTAX_AMDGPU
                                             : MS_ASM_SYNTAX_PLAIN);
    if (Machine.isX86()) {
      outs() << "intel\n";
      writeSyntax(*printer(1), MS_ASM_SYNTAX_INTEL);
    }
  }

private:
  const Target &Info;
  const Triple &Machine;
  const std::map<unsigned, Encoding> &Encodings;
  const MCInstrInfo &Opcodes = *Info.createMCInstrInfo();
  const MCRegisterInfo &Registers = *Info.createMCRegInfo(Machine);
  const MCAsmInfo &AsmInfo = *Info.createMCAsmInfo(Registers, Machine, *new MCTargetOptions);
  // In 64-bit mode, x86 prints `calll` as `callq`.
  const MCSubtargetInfo &Default = *Info.createMCSubtargetInfo(
      Machine.isX86() ? Triple("i386") : Machine, Machine.isAMDGCN() ? "gfx1200" : "", "");
  const MCInstrAnalysis *Analysis = Info.createMCInstrAnalysis(&Opcodes);
  // Of the other back ends, the table has only the mnemonics and their flags.
  bool HasRoles = Machine.isAMDGCN() || Machine.isX86() || Machine.isAArch64() || Machine.isRISCV();
  std::map<std::string, MsAsmRegister, std::less<>> Names;
  std::set<unsigned> Named;
  std::set<std::string> PseudoNames;
  // By kinds and marks, then by mnemonic.
  std::map<std::pair<std::string, std::string>, Spelling> Spellings;

  std::unique_ptr<MCInstPrinter> printer(unsigned Variant) {
    return std::unique_ptr<MCInstPrinter>(
        Info.createMCInstPrinter(Machine, Variant, AsmInfo, Opcodes, Registers));
  }

  std::string tableName(unsigned Reg) {
    return StringRef(Registers.getName(Reg)).lower();
  }

  // Of registers that are spelt alike, the name goes to the plainest.
  void addName(StringRef Name, unsigned Reg) {
    auto Rank = [&](unsigned Which) {
      return std::pair(range_size(Registers.regunits(Which)), tableName(Which).size());
    };
    if (Name.empty() || !isAlpha(Name[0]) || Name.contains(' '))
      return;
    MsAsmRegister &Known = Names[Name.lower()];
    if (!Known.number || Rank(Reg) < Rank(Known.number))
      Known.number = Reg;
  }

  // Names that assemblers take, or that are printed only within an operand.
  void addOtherNames(unsigned Reg) {
    std::string Name = tableName(Reg);
    StringRef Number = StringRef(Name).drop_front();
    if (Machine.isAArch64() && Name[0] == 'q' && all_of(Number, isDigit))
      addName("v" + Number.str(), Reg);
    else if ((Machine.isAArch64() && (Name == "fp" || Name == "lr")) ||
             (Machine.isRISCV() && Name[0] == 'x' && all_of(Number, isDigit)))
      addName(Name, Reg);
    else if (Machine.isRISCV() && Number.consume_back("_d"))
      addName("f" + Number.str(), Reg);
    if (Machine.isRISCV() && Name == "x8")
      addName("fp", Reg);
    if (Machine.isX86() && Name == "st0")
      addName("st(0)", Reg);
  }

  void learnNames(MCInstPrinter &Printer) {
    for (unsigned Reg = 1; Reg < Registers.getNumRegs(); Reg++) {
      // Only registers of some class are sure to have a name, and not all printers give names.
      bool IsTuple = !Machine.isAMDGCN() && StringRef(Registers.getName(Reg)).count('_') > 0 &&
                     !Machine.isRISCV();
      if (IsTuple || Registers.isArtificial(Reg))
        continue;
      std::string Name;
      raw_string_ostream Out(Name);
      if (Machine.isAMDGCN())
        Out << AMDGPUInstPrinter::getRegisterName(Reg);
      else if (HasRoles || Machine.isARM() || Machine.isMIPS() || Machine.isLoongArch())
        Printer.printRegName(Out, Reg);
      addName(StringRef(Name).ltrim("%$"), Reg);
      addOtherNames(Reg);
    }
    EquivalenceClasses<unsigned> Families;
    for (const MCRegisterClass &Class : Registers.regclasses())
      for (MCPhysReg Reg : Class)
        Families.unionSets(Reg, *Class.begin());
    std::map<unsigned, char> Letters;
    for (auto &[Name, Reg] : Names) {
      // AMDGPU's operands take registers of several banks and, by the wave's size, widths.
      unsigned Family = Machine.isAMDGCN() || !Families.contains(Reg.number)
                            ? 0
                            : Families.getLeaderValue(Reg.number);
      char Next = 'A' + std::min<size_t>(Letters.size(), MS_ASM_MAX_FAMILIES - 1);
      Reg.family = Letters.emplace(Family, Next).first->second;
      Named.insert(Reg.number);
    }
  }

  static MsAsmRegister findRegister(const void *Self, const char *Name, size_t Length) {
    const auto &Names = static_cast<const Writer *>(Self)->Names;
    auto Found = Names.find(std::string_view(Name, Length));
    return Found == Names.end() ? MsAsmRegister{} : Found->second;
  }

  // On RISC-V and LoongArch, only its registers tell a jump from a call or a return.
  std::set<std::string> flags(const Sample &Made, unsigned Facts) {
    std::vector<std::string> Words = flagsOf(Opcodes.get(Facts), Opcodes.getName(Facts));
    std::set<std::string> Flags(Words.begin(), Words.end());
    correctFlags(Machine, Opcodes.getName(Facts), Flags);
    if (!(Machine.isRISCV() || Machine.isLoongArch()) || Opcodes.get(Facts).isPseudo())
      return Flags;
    if (Analysis->isReturn(Made.Inst))
      return {"return", "barrier", "terminator"};
    if (Analysis->isIndirectBranch(Made.Inst))
      return {"branch", "indirect", "barrier", "terminator"};
    if (Analysis->isUnconditionalBranch(Made.Inst))
      return {"branch", "barrier", "terminator"};
    if (Analysis->isCall(Made.Inst))
      Flags.insert("call");
    return Flags;
  }

  struct Access {
    unsigned Reg, Role;
    bool IsFixed;
  };

  std::vector<Access> accesses(const Sample &Made, unsigned Facts) {
    std::vector<Access> All;
    unsigned Result = Written | (readsItsResults(Opcodes.getName(Facts)) ? Read : 0);
    const MCInstrDesc &Desc = Opcodes.get(Made.Inst.getOpcode());
    for (auto [Index, Operand] : enumerate(Made.Inst)) {
      if (!Operand.isReg() || !Operand.getReg())
        continue;
      // An encoding may lack its pseudo's tie.
      int Tie = Facts == Desc.getOpcode() || Opcodes.get(Facts).getNumOperands() != Made.Inst.size()
                    ? -1
                    : Opcodes.get(Facts).getOperandConstraint(Index, MCOI::TIED_TO);
      All.push_back({(Tie < 0 ? Operand : Made.Inst.getOperand(Tie)).getReg().id(),
                     Index < Desc.getNumDefs() ? Result : Read, Made.Fixed.count(Index) > 0});
    }
    // Selection adds this where the rounding mode is the dynamic one.
    if (Machine.isRISCV() && Desc.mayRaiseFPException() && Names.count("frm"))
      All.push_back({Names["frm"].number, Read, true});
    for (const MCInstrDesc *Source : {&Desc, &Opcodes.get(Facts)}) {
      for (MCPhysReg Reg : Source->implicit_defs())
        All.push_back({Reg, Result, true});
      for (MCPhysReg Reg : Source->implicit_uses())
        All.push_back({Reg, Read, true});
    }
    return All;
  }

  // A register that is printed twice is written in the first place, and read in the second.
  void learnFields(Spelling &Learnt, ArrayRef<MsAsmWord> Words, ArrayRef<Access> All) {
    for (const MsAsmWord &Word : Words) {
      unsigned Role = 0;
      for (const Access &Known : All)
        if (Word.reg && Registers.regsOverlap(Word.reg, Known.Reg))
          Role |= Known.Role;
      auto IsSame = [&](const MsAsmWord &Other) { return Other.reg == Word.reg; };
      if (Role == (Read | Written) && count_if(Words, IsSame) > 1)
        Role = &Word == find_if(Words, IsSame) ? Written : Read;
      Learnt.Roles[2 * Word.field + !Word.leads] |= Role;
    }
  }

  // As with `ld64b x8`. The reader fills in ranges, and knows of RISC-V's pairs and of wave32.
  bool leavesOutMember(const Sample &Made, ArrayRef<MsAsmWord> Words, unsigned Tuple) {
    if (Machine.isRISCV() || Machine.isAMDGCN() ||
        (Machine.isAArch64() && StringRef(Made.Text).contains(" - ")))
      return false;
    return any_of(Registers.subregs(Tuple), [&](MCPhysReg Member) {
      return Named.count(Member) && none_of(Words, [&](const MsAsmWord &Word) {
               return Word.reg && Registers.regsOverlap(Word.reg, Member);
             });
    });
  }

  void learnUnprinted(Spelling &Learnt, const Sample &Made, ArrayRef<MsAsmWord> Words,
                      ArrayRef<Access> All, bool IsHalf) {
    for (const Access &Known : All) {
      auto Prints = [&](const MsAsmWord &Word) {
        return Word.reg && Registers.regsOverlap(Word.reg, Known.Reg);
      };
      if (Registers.isConstant(Known.Reg))
        continue;
      if (Known.IsFixed && none_of(Words, Prints))
        Learnt.Implicit[Known.Reg] |= Known.Role;
      else if (!IsHalf && (none_of(Words, Prints) || leavesOutMember(Made, Words, Known.Reg)))
        Learnt.IsInexact = true;
      // RISC-V names a pair by its first register, and x87 renumbers its stack.
      Learnt.IsPaired |= Machine.isRISCV() && range_size(Registers.regunits(Known.Reg)) > 1;
      Learnt.IsInexact |= Machine.isX86() && tableName(Known.Reg) == "fpsw";
    }
    Learnt.IsInexact |= hidesRegisters(Made.Text);
  }

  void learn(const Sample &Made, StringRef Text, unsigned Facts, MsAsmSyntax Syntax, bool IsHalf) {
    MsAsmLexer Lexer = {Syntax, findRegister, this};
    MsAsmStatement Statement;
    ms_asm_split(&Lexer, Text.begin(), Text.end(), &Statement);
    StringRef Mnemonic(Statement.mnemonic, Statement.mnemonic_length), Kinds = Statement.kinds;
    if (Mnemonic.empty() || !isLower(Mnemonic[0]) ||
        !all_of(Text, [](char C) { return isPrint(C) || C == '\t'; }))
      return;
    // Most of Hexagon's rows begin with a condition or a destination, which tells nothing.
    if (Machine.getArch() == Triple::hexagon && (Mnemonic == "if" || any_of(Mnemonic, isDigit)))
      return;
    if (!HasRoles) // The mnemonic alone will do.
      Kinds = "", Statement.marks = {};
    Spelling Learnt = {Opcodes.getName(Facts).str(), std::vector<unsigned>(2 * Kinds.size())};
    Learnt.Flags = flags(Made, Facts);
    Learnt.IsInexact = !HasRoles;
    Learnt.Votes =
        any_of(Controls, [&](const char *Flag) { return Learnt.Flags.count(Flag); }) ? 1 : -1;
    int Predicate = Machine.isARM() ? Opcodes.get(Facts).findFirstPredOperandIdx() : -1;
    if (Predicate >= 0 && Made.Inst.getOperand(Predicate).getImm() != ArmAlways)
      Learnt.Flags.erase("barrier");
    else if (Predicate >= 0 && Learnt.Flags.count("branch"))
      Learnt.Flags.insert("barrier");
    ArrayRef Words(Statement.words, Statement.n_words);
    if (HasRoles) {
      learnFields(Learnt, Words, accesses(Made, Facts));
      learnUnprinted(Learnt, Made, Words, accesses(Made, Facts), IsHalf);
    }

    std::string Key = (Kinds.empty() ? "-" : Kinds.str()) + " " + utostr(Statement.marks);
    auto [Known, IsNew] = Spellings.emplace(std::pair(Key, Mnemonic.str()), Learnt);
    // On x86, opcodes that are printed alike are encodings of one instruction.
    if (!IsNew)
      Known->second.merge(Learnt, IsHalf, /*IsOneInstruction=*/Machine.isX86());
    if (Facts != Made.Inst.getOpcode() && !PseudoNames.count(Known->second.Opcode))
      Known->second.Opcode = Learnt.Opcode;
  }

  void learnOpcode(Sampler &Maker, unsigned Opcode, MsAsmSyntax Syntax) {
    const MCInstrDesc &Desc = Opcodes.get(Opcode);
    if (Desc.isPseudo() && !Machine.isRISCV())
      return;
    auto Found = Encodings.find(Opcode);
    Encoding Real = Found == Encodings.end() ? Encoding{{Opcode}, &Default} : Found->second;
    for (const Sample &Made : Maker.sample(Opcode, *Real.Subtarget)) {
      std::string Text = Made.Text;
      std::replace(Text.begin(), Text.end(), '\n', ' ');
      auto [First, Second] = StringRef(Text).split(" :: ");
      for (unsigned Facts : Real.Pseudos) {
        if (Opcodes.getName(Facts).ends_with("_sideeffects")) // Only to keep it in its place.
          continue;
        if (Facts != Opcode)
          PseudoNames.insert(Opcodes.getName(Facts).str());
        for (StringRef Part : {First, Second})
          learn(Made, Part.trim(), Facts, Syntax, !Second.empty());
      }
    }
  }

  std::string registerList(const Spelling &Learnt, Role Wanted) {
    std::vector<std::string> List;
    for (auto [Reg, Role] : Learnt.Implicit)
      if (Role & Wanted)
        List.push_back(tableName(Reg));
    return commaList(List);
  }

  void writeSyntax(MCInstPrinter &Printer, MsAsmSyntax Syntax) {
    MCContext Context(Machine, &AsmInfo, &Registers, &Default);
    Sampler Maker(Printer, Opcodes, Context);
    Spellings.clear();
    for (unsigned Opcode = firstTargetOpcode(); Opcode < Opcodes.getNumOpcodes(); Opcode++)
      learnOpcode(Maker, Opcode, Syntax);

    if (!Maker.unprinted().empty())
      errs() << Info.getBackendName() << ": no mnemonic is learnt from " << Maker.unprinted().size()
             << " opcodes, such as " << Maker.unprinted()[0] << "\n";

    std::map<std::string, std::vector<std::string>> Groups;
    for (auto &[Key, Learnt] : Spellings) {
      // As with ARM's `mov pc, lr` or SPARC's tail call, only the operands would tell.
      for (const char *Flag : Controls)
        if (Learnt.Votes < 0)
          Learnt.Flags.erase(Flag);
      std::string Roles;
      for (unsigned Role : Learnt.Roles)
        Roles += "rrwb"[Role];
      Groups[Key.first + " " + (Roles.empty() ? "-" : Roles) + " " +
             commaList({Learnt.Flags.begin(), Learnt.Flags.end()}) + " " +
             registerList(Learnt, Written) + " " + registerList(Learnt, Read) +
             (Learnt.IsInexact  ? " inexact"
              : Learnt.IsPaired ? " paired"
                                : "")]
          .push_back(Key.second + " " + Learnt.Opcode);
    }
    for (const auto &[Group, Members] : Groups) {
      outs() << "fields " << Group << "\n";
      for (const std::string &Member : Members)
        outs() << "as " << Member << "\n";
    }
  }
};

} // namespace

void writeAssembly(const Target &Info, const Triple &Machine,
                   const std::map<unsigned, Encoding> &Encodings) {
  Writer(Info, Machine, Encodings).write();
}
