// Prints the AMDGPU section of the table.
#include "generator.h"

#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

#include <map>
#include <set>

// LLVM installs no header for these.
namespace llvm {
class SIInstrInfo {
public:
  int pseudoToMCOpcode(int Opcode) const;
};
namespace AMDGPU {
enum class OpName : uint8_t;
OpName getOperandIdxName(uint16_t Opcode, int16_t Index);
bool isTrue16Inst(unsigned Opcode);
int getDPPOp32(uint16_t), getDPPOp64(uint16_t), getVOPe32(uint16_t), getVOPe64(uint16_t);
int getCommuteRev(uint16_t), getCommuteOrig(uint16_t);
namespace Hwreg {
StringRef getHwreg(uint64_t Id, const MCSubtargetInfo &);
}
namespace SendMsg {
StringRef getMsgName(uint64_t Id, const MCSubtargetInfo &);
StringRef getMsgOpName(int64_t Id, uint64_t Op, const MCSubtargetInfo &);
bool isValidMsgOp(int64_t Id, int64_t Op, const MCSubtargetInfo &, bool Strict);
bool msgRequiresOp(int64_t Id, const MCSubtargetInfo &);
} // namespace SendMsg
} // namespace AMDGPU
} // namespace llvm

using namespace llvm;

namespace {

const std::pair<const char *, unsigned> FormatBits[] = {
    {"SALU", 0},      {"VALU", 1},     {"SOP1", 2},     {"SOP2", 3},   {"SOPC", 4},
    {"SOPK", 5},      {"SOPP", 6},     {"VOP1", 7},     {"VOP2", 8},   {"VOPC", 9},
    {"VOP3", 10},     {"VOP3P", 12},   {"VINTRP", 13},  {"SDWA", 14},  {"DPP", 15},
    {"TRANS", 16},    {"MUBUF", 17},   {"MTBUF", 18},   {"SMRD", 19},  {"MIMG", 20},
    {"VIMAGE", 21},   {"VSAMPLE", 22}, {"EXP", 23},     {"FLAT", 24},  {"DS", 25},
    {"Spill", 26},    {"LDSDIR", 28},  {"VINTERP", 29}, {"OpSel", 42}, {"FPClamp", 45},
    {"IntClamp", 46}, {"Packed", 49},  {"FPDP", 52},    {"MAI", 54},   {"DOT", 55},
    {"WMMA", 59},     {"SWMMAC", 63},
};

// The numbers of operand names and operand types change from release to release and the library
// has no text for them, so both are learnt from opcodes whose operands are known.
const std::pair<const char *, const char *> NameSamples[] = {
    {"V_ADD_F32_sdwa", "vdst src0_modifiers src0 src1_modifiers src1 clamp omod dst_sel dst_unused "
                       "src0_sel src1_sel"},
    {"V_PK_FMA_F16", "- - - - - src2_modifiers src2 - op_sel op_sel_hi neg_lo neg_hi"},
    {"V_ADDC_U32_e64", "- sdst"},
    {"V_MOV_B32_dpp", "- old - dpp_ctrl row_mask bank_mask bound_ctrl"},
    {"V_MOV_B32_dpp8_gfx10", "- - - dpp8 fi"},
    {"V_WRITELANE_B32", "- - - vdst_in"},
    {"V_CVT_F32_FP8_OP_SEL_e64", "- - byte_sel"},
    {"V_BITOP3_B32_e64", "- - - - bitop3"},
    {"S_SETREG_IMM32_B32", "imm simm16"},
    {"GLOBAL_STORE_DWORD_SADDR", "vaddr vdata saddr offset cpol"},
    {"DS_WRITE2_B32", "addr data0 data1 offset0 offset1 gds"},
    {"S_LOAD_DWORD_SGPR_IMM", "- sbase soffset"},
    {"S_STORE_DWORD_IMM", "sdata"},
    {"SI_SPILL_S32_SAVE", "data"},
    {"TBUFFER_LOAD_FORMAT_X_OFFEN", "- - srsrc - - format - swz"},
    {"IMAGE_SAMPLE_V4_V2", "- - - ssamp dmask unorm - r128 tfe lwe da d16"},
    {"IMAGE_SAMPLE_V4_V2_nsa_gfx10", "- - - - - - dim - - - a16"},
    {"IMAGE_SAMPLE_B_CL_V4_V4_gfx12", "- vaddr0 vaddr1 vaddr2 vaddr3 rsrc samp"},
};

const struct {
  const char *Opcode;
  unsigned Index;
  const char *Type;
} TypeSamples[] = {
    {"V_MOV_B32_e32", 0, "reg"},
    {"S_NOP", 0, "imm"},
    {"V_ADD_F32_e64", 1, "mods"},
    {"V_ADD_U16_e32", 1, "src.i16"},
    {"V_MOV_B32_e32", 1, "src.i32"},
    {"S_MOV_B64", 1, "src.i64"},
    {"V_ADD_F16_e32", 1, "src.f16"},
    {"V_TANH_BF16_fake16_e32", 1, "src.bf16"},
    {"V_ADD_F32_e32", 1, "src.f32"},
    {"V_FRACT_F64_e32", 1, "src.f64"},
    {"V_PK_ADD_U16", 2, "src.v2i16"},
    {"V_PK_ADD_F16", 2, "src.v2f16"},
    {"V_PK_ADD_BF16", 2, "src.v2bf16"},
    {"V_PK_MOV_B32", 2, "src.v2i32"},
    {"V_PK_ADD_F32", 2, "src.v2f32"},
    {"V_ADD_U16_sdwa", 2, "inline.i16"},
    {"V_MOV_B32_sdwa", 2, "inline.i32"},
    {"V_ADD_F16_sdwa", 2, "inline.f16"},
    {"V_ADD_F32_sdwa", 2, "inline.f32"},
    {"V_DOT2_F16_F16_fake16_e64_dpp", 5, "inline.v2f16"},
    {"V_DOT2_BF16_BF16_fake16_e64_dpp", 5, "inline.v2bf16"},
    {"V_DOT2_BF16_BF16_fake16_e64_dpp", 7, "inline.bf16"},
    {"V_ADD_U64_e64_dpp", 3, "inline.i64"},
    {"V_ADD_F64_e64_dpp", 5, "inline.f64"},
    {"V_WMMA_I32_16X16X16_IU8_twoaddr_w32", 6, "inline.v2i16"},
    {"V_PK_FMAC_F16_e32", 1, "src.v2f16"},
    {"V_CVT_PK_BF8_F16_gfx1250_e64", 2, "src.v2f16"},
    {"V_MFMA_I32_4X4X4I8_e64", 3, "inline.i32"},
    {"V_MFMA_F32_4X4X1F32_e64", 3, "inline.f32"},
    {"V_MFMA_F64_4X4X4F64_e64", 3, "inline.f64"},
    {"V_MADAK_F16", 3, "literal.f16"},
    {"V_MADAK_F32", 3, "literal.f32"},
    {"V_FMAAK_F64", 3, "literal.f64"},
};

class Writer {
public:
  explicit Writer(const Target &Info) : Info(Info), Generic(subtarget("generic", "")) {
    for (unsigned Opcode = 0; Opcode < Opcodes.getNumOpcodes(); Opcode++)
      OpcodeByName[Opcodes.getName(Opcode)] = Opcode;
    learnOperands();
  }

  void write() {
    writeRegisters();
    writeClasses();
    writeFeatures();
    writeProcessors();
    writeSymbols();
    for (unsigned Opcode = firstTargetOpcode(); Opcode < Opcodes.getNumOpcodes(); Opcode++)
      for (const MCOperandInfo &Operand : Opcodes.get(Opcode).operands())
        writeChoice(Operand);
    writeOpcodes(
        Opcodes, firstTargetOpcode(), Opcodes.getNumOpcodes(),
        [&](unsigned Opcode) { return isOnlyEncoding(Opcode) ? "" : formDetail(Opcode); },
        [&](unsigned Opcode) { return isOnlyEncoding(Opcode) ? "" : encodings(Opcode); });
    writeMaps();
    writeAssembly(Info, Triple("amdgcn--"), RealOpcodes);
  }

private:
  const Target &Info;
  LLVMContext Context;
  const TargetSubtargetInfo &Generic;
  const TargetInstrInfo &Opcodes = *Generic.getInstrInfo();
  const TargetRegisterInfo &Registers = *Generic.getRegisterInfo();
  std::map<StringRef, unsigned> OpcodeByName;
  std::map<AMDGPU::OpName, std::string> OperandNames;
  std::map<unsigned, std::string> OperandTypes;
  std::map<unsigned, unsigned> FirstUnit;
  unsigned NumUnits = 0;
  unsigned NumModes = 0;
  std::map<int, std::string> Choices;
  std::vector<std::vector<bool>> Families; // For each, which opcodes it can encode.
  std::map<unsigned, Encoding> RealOpcodes;

  const TargetSubtargetInfo &subtarget(StringRef Processor, StringRef Features) {
    TargetMachine *Machine =
        Info.createTargetMachine(Triple("amdgcn--"), Processor, Features, {}, std::nullopt);
    auto *Type = FunctionType::get(Type::getVoidTy(Context), false);
    return *Machine->getSubtargetImpl(
        *Function::Create(Type, Function::ExternalLinkage, "f", new Module("m", Context)));
  }

  // Whether this LLVM has the sample.
  bool find(const char *Name, unsigned &Opcode) {
    auto Found = OpcodeByName.find(Name);
    if (Found == OpcodeByName.end()) {
      errs() << "warning: there is no " << Name << " to learn operands from\n";
      return false;
    }
    Opcode = Found->second;
    return true;
  }

  void learnOperands() {
    unsigned Opcode;
    for (auto [Sample, Text] : NameSamples) {
      SmallVector<StringRef> Names;
      StringRef(Text).split(Names, ' ');
      if (find(Sample, Opcode))
        for (auto [Index, Name] : enumerate(Names))
          if (Name != "-")
            OperandNames[AMDGPU::getOperandIdxName(Opcode, Index)] = Name;
    }
    for (const auto &Sample : TypeSamples)
      if (find(Sample.Opcode, Opcode))
        OperandTypes.emplace(Opcodes.get(Opcode).operands()[Sample.Index].OperandType, Sample.Type);
  }

  std::string registerName(unsigned Reg) {
    return StringRef(Registers.getName(Reg)).lower();
  }

  std::string className(int Id) {
    return Id < 0 ? "-" : StringRef(Registers.getRegClassName(Registers.getRegClass(Id))).lower();
  }

  unsigned unitsIn(unsigned Reg) {
    unsigned Bits = StringRef(registerName(Reg)).ends_with("_lo16") ||
                            StringRef(registerName(Reg)).ends_with("_hi16")
                        ? 16
                        : 32;
    for (MCSubRegIndexIterator Part(Reg, &Registers); Part.isValid(); ++Part)
      Bits = std::max(Bits, Registers.getSubRegIdxOffset(Part.getSubRegIndex()) +
                                Registers.getSubRegIdxSize(Part.getSubRegIndex()));
    return Bits / 16;
  }

  // Numbers the units anew, so that those of any register are consecutive and in bit order.
  void place(unsigned Reg) {
    if (FirstUnit.count(Reg))
      return;
    auto Low = FirstUnit.end();
    for (MCSubRegIndexIterator Part(Reg, &Registers); Part.isValid(); ++Part)
      if (Registers.getSubRegIdxOffset(Part.getSubRegIndex()) == 0 && Low == FirstUnit.end())
        Low = FirstUnit.find(Part.getSubReg());
    unsigned First = Low == FirstUnit.end() ? NumUnits : Low->second;
    NumUnits = std::max<unsigned>(NumUnits, alignTo(First + unitsIn(Reg), 2));
    FirstUnit[Reg] = First;
    for (MCSubRegIndexIterator Part(Reg, &Registers); Part.isValid(); ++Part)
      FirstUnit[Part.getSubReg()] =
          First + Registers.getSubRegIdxOffset(Part.getSubRegIndex()) / 16;
  }

  void placeBanks() {
    std::map<std::string, unsigned> ByName;
    for (unsigned Reg = 1; Reg < Registers.getNumRegs(); Reg++)
      ByName[registerName(Reg)] = Reg;
    for (std::string Bank : {"sgpr", "vgpr", "agpr", "ttmp"}) {
      unsigned First = NumUnits, Count = 0;
      while (ByName.count(Bank + utostr(Count)))
        place(ByName[Bank + utostr(Count++)]);
      outs() << "bank " << Bank << " " << First << " " << Count << "\n";
    }
  }

  // "vgpr4..7" for vgpr4_vgpr5_vgpr6_vgpr7.
  std::string shortName(unsigned Reg) {
    std::string Name = registerName(Reg);
    StringRef First = StringRef(Name).split('_').first, Last = StringRef(Name).rsplit('_').second;
    bool IsTuple = First.size() > 4 && isDigit(First[4]) && Last.starts_with(First.take_front(4));
    return IsTuple ? (First + ".." + Last.drop_front(4)).str() : Name;
  }

  void writeRegisters() {
    placeBanks();
    std::multimap<unsigned, unsigned, std::greater<>> WidestFirst;
    for (unsigned Reg = 1; Reg < Registers.getNumRegs(); Reg++)
      WidestFirst.emplace(unitsIn(Reg), Reg);
    for (auto [Width, Reg] : WidestFirst)
      place(Reg);
    for (unsigned Reg = 1; Reg < Registers.getNumRegs(); Reg++)
      outs() << "reg " << shortName(Reg) << " "
             << ranges(to_vector(seq(FirstUnit[Reg], FirstUnit[Reg] + unitsIn(Reg)))) << "\n";
    for (unsigned Index = 1; Index < Registers.getNumSubRegIndices(); Index++)
      outs() << "subreg " << Registers.getSubRegIndexName(Index) << " "
             << Registers.getSubRegIdxOffset(Index) << " " << Registers.getSubRegIdxSize(Index)
             << "\n";
  }

  void writeClasses() {
    for (const TargetRegisterClass *Class : Registers.regclasses()) {
      std::vector<std::string> Banks;
      for (auto [Bank, Bit] : {std::pair{"sgpr", 4}, {"vgpr", 2}, {"agpr", 3}})
        if (Class->TSFlags >> Bit & 1)
          Banks.push_back(Bank);
      std::vector<unsigned> Members(Class->begin(), Class->end());
      sort(Members);
      outs() << "class " << className(Class->getID()) << " "
             << Registers.getRegSizeInBits(*Class).getFixedValue() << " " << commaList(Banks) << " "
             << ranges(Members) << "\n";
    }
  }

  // The features in `Bits` and all that they imply.
  std::string closure(FeatureBitset Bits) {
    for (FeatureBitset Before; Before != Bits;) {
      Before = Bits;
      for (const SubtargetFeatureKV &Feature : Generic.getAllProcessorFeatures())
        if (Bits[Feature.Value])
          Bits |= Feature.Implies.getAsBitset();
    }
    std::string Text;
    for (const SubtargetFeatureKV &Feature : Generic.getAllProcessorFeatures())
      if (Bits[Feature.Value])
        Text += std::string(" ") + Feature.Key;
    return Text;
  }

  void writeFeatures() {
    for (const SubtargetFeatureKV &Feature : Generic.getAllProcessorFeatures())
      outs() << "feature " << Feature.Key << "\n";
    for (const SubtargetFeatureKV &Feature : Generic.getAllProcessorFeatures())
      if (Feature.Implies.getAsBitset().any())
        outs() << "implies " << Feature.Key << closure(Feature.Implies.getAsBitset()) << "\n";
  }

  // Processors that can encode the same opcodes are one family.
  unsigned family(StringRef Processor) {
    const TargetSubtargetInfo &Subtarget = subtarget(Processor, "");
    auto *Encoder = reinterpret_cast<const SIInstrInfo *>(Subtarget.getInstrInfo());
    std::vector<bool> Encodable;
    for (unsigned Opcode = 0; Opcode < Opcodes.getNumOpcodes(); Opcode++) {
      int Real = Encoder->pseudoToMCOpcode(Opcode);
      Encodable.push_back(Real != -1);
      if (Real != -1 && Real != static_cast<int>(Opcode)) {
        RealOpcodes[Real].Pseudos.insert(Opcode);
        RealOpcodes[Real].Subtarget = &Subtarget;
      }
    }
    if (!is_contained(Families, Encodable))
      Families.push_back(Encodable);
    return llvm::find(Families, Encodable) - Families.begin();
  }

  unsigned mode(StringRef Processor, StringRef Features) {
    unsigned Mode = subtarget(Processor, Features).getHwMode(MCSubtargetInfo::HwMode_RegInfo);
    NumModes = std::max(NumModes, Mode + 1);
    return Mode;
  }

  void writeProcessors() {
    for (const SubtargetSubTypeKV &Processor : Generic.getAllProcessorDescriptions())
      outs() << "processor " << Processor.Key << " " << family(Processor.Key) << " "
             << mode(Processor.Key, "+wavefrontsize32") << " "
             << mode(Processor.Key, "+wavefrontsize64") << closure(Processor.Implies.getAsBitset())
             << "\n";
  }

  // The assembler's names for hardware registers and messages, with the processors that have each.
  void writeSymbols() {
    using namespace AMDGPU::SendMsg;
    std::map<std::tuple<StringRef, unsigned, StringRef>, std::vector<unsigned>> Symbols;
    for (auto [Index, Processor] : enumerate(Generic.getAllProcessorDescriptions())) {
      const MCSubtargetInfo &Features = subtarget(Processor.Key, "");
      for (unsigned Id = 0; Id < 256; Id++) {
        Symbols[{"hwreg", Id, AMDGPU::Hwreg::getHwreg(Id, Features)}].push_back(Index);
        Symbols[{"message", Id, getMsgName(Id, Features)}].push_back(Index);
        for (unsigned Op = 0; Op < 8 && msgRequiresOp(Id, Features); Op++)
          if (isValidMsgOp(Id, Op, Features, true))
            Symbols[{"operation", Op << 4 | Id, getMsgOpName(Id, Op, Features)}].push_back(Index);
      }
    }
    for (const auto &[Symbol, Processors] : Symbols)
      if (auto [Kind, Value, Name] = Symbol; !Name.empty())
        outs() << "symbol " << Kind << " " << Value << " " << Name << " " << ranges(Processors)
               << "\n";
  }

  // A class that depends on the hardware mode is named after its first choice.
  void writeChoice(const MCOperandInfo &Operand) {
    if (!Operand.isLookupRegClassByHwMode() || Choices.count(Operand.RegClass))
      return;
    std::vector<std::string> Classes;
    for (unsigned Mode = 0; Mode < NumModes; Mode++)
      Classes.push_back(className(Opcodes.MCInstrInfo::getOpRegClassID(Operand, Mode)));
    std::string Name = Classes[0] + "*";
    while (is_contained(make_second_range(Choices), Name))
      Name += "*";
    Choices[Operand.RegClass] = Name;
    outs() << "choice " << Name << " " << join(Classes, " ") << "\n";
  }

  // What the assembler turns a pseudo into does not appear in MIR, so its name is enough.
  bool isOnlyEncoding(unsigned Opcode) {
    const MCInstrDesc &Desc = Opcodes.get(Opcode);
    bool IsVectorAlu = Desc.TSFlags >> 1 & 1;
    return !Desc.isPseudo() && (RealOpcodes.count(Opcode) ||
                                (IsVectorAlu && !Opcodes.getName(Opcode).starts_with("V_DUAL_") &&
                                 !Opcodes.getName(Opcode).starts_with("V_MOV_B32_dpp8")));
  }

  std::string slot(unsigned Opcode, unsigned Index) {
    const MCInstrDesc &Desc = Opcodes.get(Opcode);
    const MCOperandInfo &Operand = Desc.operands()[Index];
    auto Name = OperandNames.find(AMDGPU::getOperandIdxName(Opcode, Index));
    auto Type = OperandTypes.find(Operand.OperandType);
    std::string Text = Name == OperandNames.end() ? "" : Name->second;
    if (Opcodes.getName(Opcode).starts_with("FPTRUNC_ROUND") && Index + 1 == Desc.getNumOperands())
      Text = "round";
    Text += ":" + (Type == OperandTypes.end() ? "" : Type->second);
    if (Operand.RegClass >= 0)
      Text += ":" + (Operand.isLookupRegClassByHwMode() ? Choices[Operand.RegClass]
                                                        : className(Operand.RegClass));
    if (Desc.getOperandConstraint(Index, MCOI::TIED_TO) >= 0)
      Text += "=" + itostr(Desc.getOperandConstraint(Index, MCOI::TIED_TO));
    if (Desc.getOperandConstraint(Index, MCOI::EARLY_CLOBBER) >= 0)
      Text += "!";
    return Text;
  }

  std::string registerList(ArrayRef<MCPhysReg> List) {
    auto Names = map_range(List, [&](MCPhysReg Reg) { return registerName(Reg); });
    return commaList({Names.begin(), Names.end()});
  }

  std::string formDetail(unsigned Opcode) {
    const MCInstrDesc &Desc = Opcodes.get(Opcode);
    std::vector<std::string> Formats;
    for (auto [Format, Bit] : FormatBits)
      if (Desc.TSFlags >> Bit & 1)
        Formats.push_back(Format);
    if (AMDGPU::isTrue16Inst(Opcode))
      Formats.push_back("True16");
    std::string Text = " " + commaList(Formats) + " " + registerList(Desc.implicit_defs()) + " " +
                       registerList(Desc.implicit_uses());
    for (unsigned Index = 0; Index < Desc.getNumOperands(); Index++)
      Text += " " + slot(Opcode, Index);
    return Text;
  }

  // Nothing if every family can encode the opcode.
  std::string encodings(unsigned Opcode) {
    std::vector<unsigned> Able;
    for (auto [Family, Encodable] : enumerate(Families))
      if (Encodable[Opcode])
        Able.push_back(Family);
    return Able.size() == Families.size() ? "" : " " + ranges(Able);
  }

  void writeMaps() {
    const std::pair<const char *, int (*)(uint16_t)> Maps[] = {
        {"dpp32", AMDGPU::getDPPOp32},  {"dpp64", AMDGPU::getDPPOp64},
        {"e32", AMDGPU::getVOPe32},     {"e64", AMDGPU::getVOPe64},
        {"rev", AMDGPU::getCommuteRev}, {"orig", AMDGPU::getCommuteOrig},
    };
    for (auto [Name, Opcode] : OpcodeByName)
      for (auto [Kind, Map] : Maps)
        if (int Other = Map(Opcode); Other != -1 && Other != UINT16_MAX)
          outs() << "map " << Name << " " << Kind << " " << Opcodes.getName(Other) << "\n";
  }
};

} // namespace

void writeAmdgpu(const Target &Info) {
  Writer(Info).write();
}
