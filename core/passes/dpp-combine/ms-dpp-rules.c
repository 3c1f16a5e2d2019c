#include "passes/dpp-combine/ms-dpp-rules.h"

#include <glib/gi18n-lib.h>

const MsRule ms_dpp_rules[MS_DPP_N_RULES] = {
    [MS_DPP_NO_DPP] =
        {"no-dpp", N_("The processor has no DPP"),
         N_("DPP came with gfx8, so on this processor the pass leaves {opcode} alone.")},
    [MS_DPP_OPAQUE] =
        {"opaque", N_("Unknown operands"),
         N_("{opcode} does not have the operands that the opcode table gives it, so its sources "
            "cannot be told apart.")},
    [MS_DPP_IN_BUNDLE] = {"in-bundle", N_("Part of a bundle"),
                          N_("{opcode} is part of a bundle, which a fold would take apart.")},
    [MS_DPP_PHYSICAL_RESULT] =
        {"physical-result", N_("Writes a physical register"),
         N_("The move writes {operand}. A physical register has no SSA use list, so its readers "
            "cannot all be found.")},
    [MS_DPP_PHYSICAL_SOURCE] =
        {"physical-source", N_("Reads a physical register"),
         N_("The move reads {operand}. A fold would read it later, at each use, and nothing says "
            "that a physical register keeps its value until then.")},
    [MS_DPP_NO_USES] = {"no-uses", N_("Nothing to fold into"),
                        N_("No instruction reads {value}. The pass does not remove dead moves.")},
    [MS_DPP_NO_WIDE_DPP] =
        {"no-wide-dpp", N_("No DPP on the 64-bit ALU"),
         N_("{opcode} runs on the double-precision ALU, which takes no DPP on this processor.")},
    [MS_DPP_WIDE_CONTROL] =
        {"wide-control", N_("Control not open to the 64-bit ALU"),
         N_("{opcode} runs on the double-precision ALU, where DPP can only broadcast one lane of "
            "each row: row_newbcast, or row_share on gfx12. The move asks for another control.")},
    [MS_DPP_USE_IN_OTHER_BLOCK] =
        {"use-in-other-block", N_("Used in another block"),
         N_("{opcode} reads {value} in {detail}. DPP depends on which lanes are active, and the "
            "pass does not follow EXEC from one block to another.")},
    [MS_DPP_USE_IN_PHI] =
        {"use-in-phi", N_("Used by a PHI"),
         N_("A PHI reads {value} on the way back into the block, by when EXEC may have changed.")},
    [MS_DPP_TOO_MANY_USES] =
        {"too-many-uses", N_("More than 10 uses"),
         N_("{opcode} holds the 11th use of {value}. To bound compile time the EXEC scan takes on "
            "10 at most.")},
    [MS_DPP_SCAN_TOO_LONG] =
        {"scan-too-long", N_("The scan gives up"),
         N_("{opcode} is the 21st instruction after the definition of {value}, debug instructions "
            "apart. The EXEC scan looks at 20, and then assumes that EXEC changes.")},
    [MS_DPP_EXEC_CHANGED] =
        {"exec-changed", N_("EXEC changes"),
         N_("{opcode} writes {operand} within the scan for {value}. DPP treats an inactive source "
            "lane as out of bounds, so under another EXEC the same control can give other "
            "values.")},
    [MS_DPP_SCAN_LEFT_BLOCK] =
        {"scan-left-block", N_("The scan leaves the block"),
         N_("The EXEC scan passes {opcode}, the last instruction of the block, while it still "
            "waits for a use of {value}.")},
    [MS_DPP_OLD_UNDEFINED] =
        {"old-undefined", N_("old is undefined"),
         N_("Lanes that are masked off, or that read out of bounds without bound_ctrl, keep old, "
            "and {old} is undefined. A folded instruction skips its operation in those lanes, "
            "which the pass allows only if old is a constant that makes no difference to it.")},
    [MS_DPP_OLD_NOT_CONSTANT] =
        {"old-not-constant", N_("old is not a constant"),
         N_("Lanes that are masked off, or that read out of bounds without bound_ctrl, keep "
            "{old}, and each use then computes with it. A folded instruction skips its operation "
            "in those lanes, which is the same only if old is an identity of it; {old} is not a "
            "known constant.")},
    [MS_DPP_OLD_AND_ZERO] =
        {"old-and-zero", N_("Two fill values"),
         N_("Masked lanes keep {old}, which is not 0, while bound_ctrl gives 0 to lanes that read "
            "out of bounds. They cannot both be the identity of an operation.")},
    [MS_DPP_NO_SRC1_FOR_OLD] =
        {"no-src1-for-old", N_("No src1 to stand in for old"),
         N_("Lanes that the fold does not write must end up equal to src1, by taking it as their "
            "old. {opcode} has no register there.")},
    [MS_DPP_NOT_IDENTITY] =
        {"not-identity", N_("old is not an identity"),
         N_("Lanes that keep {old} feed it to {detail}, and the pass does not know that constant "
            "as an identity of that operation. A fold would leave src1 in those lanes instead of "
            "the result.")},
    [MS_DPP_SRC1_CLASS] =
        {"src1-class", N_("src1 cannot serve as old"),
         N_("{operand} would become old, which is tied to the result, so it must be a virtual "
            "register of the same class as {value}.")},
    [MS_DPP_NESTED_SEQUENCE] =
        {"nested-sequence", N_("A second REG_SEQUENCE"),
         N_("{operand} goes on into another REG_SEQUENCE. The pass follows the value through one "
            "only.")},
    [MS_DPP_SEQUENCE_UNREAD] =
        {"sequence-unread", N_("No use reads that part alone"),
         N_("{operand} becomes part of a wider register, and no instruction reads just that part, "
            "so there is nothing here to fold into.")},
    [MS_DPP_NOT_VALU] =
        {"not-valu", N_("Not a VALU operation"),
         N_("{opcode} reads {operand}, but only VOP1, VOP2 and, from gfx11, VOP3, VOP3P and VOPC "
            "instructions can take a DPP operand.")},
    [MS_DPP_NO_VOP3_DPP] =
        {"no-vop3-dpp", N_("No DPP for this encoding"),
         N_("{opcode} has no VOP1 or VOP2 form on this processor. VOP3, VOP3P and VOPC "
            "instructions take DPP only from gfx11.")},
    [MS_DPP_CARRY_IS_READ] =
        {"carry-is-read", N_("The scalar result is read"),
         N_("Before gfx11 {opcode} must shrink to its 32-bit encoding to take DPP. That would "
            "send {operand} to VCC, and it has readers.")},
    [MS_DPP_NEEDS_VOP3] =
        {"needs-vop3", N_("A modifier needs VOP3"),
         N_("Before gfx11 {opcode} must shrink to its 32-bit encoding to take DPP. That has room "
            "for abs and neg only, and {detail} is {operand}.")},
    [MS_DPP_WRITES_EXEC] =
        {"writes-exec", N_("The use writes EXEC"),
         N_("{opcode} writes {operand}. The pass never puts DPP on an instruction that changes "
            "which lanes are active.")},
    [MS_DPP_WRONG_OPERAND] =
        {"wrong-operand", N_("Neither src0 nor src1"),
         N_("DPP permutes src0 alone, and commuting can bring only src1 there. {opcode} reads "
            "{operand} as neither.")},
    [MS_DPP_NOT_COMMUTABLE] =
        {"not-commutable", N_("src1 of an operation that does not commute"),
         N_("DPP permutes src0 alone. {opcode} reads {operand} as src1, and is not commutable.")},
    [MS_DPP_USED_TWICE] =
        {"used-twice", N_("Read twice by one instruction"),
         N_("{opcode} reads the value of {operand} in two operands. DPP permutes src0 alone, so "
            "the other would still need the move.")},
    [MS_DPP_NO_COMMUTED_OPCODE] =
        {"no-commuted-opcode", N_("No commuted opcode"),
         N_("{operand} is src1, and exchanging the sources of {opcode} takes {detail}, which this "
            "processor lacks.")},
    [MS_DPP_COMMUTE_ILLEGAL] =
        {"commute-illegal", N_("The sources cannot be exchanged"),
         N_("The permuted value is src1 of {opcode}. Commuting would move {operand} there, and "
            "src1 cannot hold it.")},
    [MS_DPP_TRUE16] =
        {"true16", N_("A true 16-bit operation"),
         N_("{opcode} works on 16-bit registers under real-true16, and DPP moves are 32 bits "
            "wide.")},
    [MS_DPP_NO_DPP_FORM] = {"no-dpp-form", N_("No DPP form"),
                            N_("{detail} has no DPP form on this processor.")},
    [MS_DPP_NO_OLD_OPERAND] =
        {"no-old-operand", N_("The DPP form has no old"),
         N_("{detail} has no old operand: its result is tied to the accumulator instead. The pass "
            "does not fold into such instructions.")},
    [MS_DPP_NO_SRC2] =
        {"no-src2", N_("The DPP form has no src2"),
         N_("{opcode} would shrink to {detail}, which has no operand for {operand}.")},
    [MS_DPP_OP_SEL] =
        {"op-sel", N_("op_sel is set"),
         N_("{opcode} selects a high half, by a bit of its source modifiers. DPP needs every bit "
            "of op_sel clear.")},
    [MS_DPP_OP_SEL_HI] =
        {"op-sel-hi", N_("op_sel_hi is not all ones"),
         N_("DPP on a packed instruction needs op_sel_hi set for three sources, and {opcode} does "
            "not have that.")},
    [MS_DPP_ILLEGAL_OPERAND] =
        {"illegal-operand", N_("An operand does not fit"),
         N_("{operand} cannot stand in that place of {detail}. DPP forms take no literal, and the "
            "32-bit ones only VGPRs, each of the width of its source.")},
    [MS_DPP_FOLDED_TWICE] =
        {"folded-twice", N_("Reached twice"),
         N_("The pass reaches {opcode} twice through a REG_SEQUENCE, so it would fold it twice "
            "and erase it twice.")},
    [MS_DPP_TWO_LANES] =
        {"two-lanes", N_("Twice in one REG_SEQUENCE"),
         N_("{operand} fills two parts of this REG_SEQUENCE, and the pass follows only the first. "
            "The second would read a register that no longer has a definition.")},
    [MS_DPP_OPERAND_CLASS] =
        {"operand-class", N_("An operand of the wrong class"),
         N_("{operand} would be an operand of {detail}, which needs a register of another class "
            "there. The machine verifier rejects that.")},
    [MS_DPP_OLD_CLASS] =
        {"old-class", N_("old has the wrong width"),
         N_("old takes the class of {value}, and {detail} ties it to a result of another width. "
            "The machine verifier rejects that.")},
    [MS_DPP_OPERAND_MISMATCH] =
        {"operand-mismatch", N_("The operands do not line up"),
         N_("The operands that the pass copies from {opcode} are not those that {detail} takes.")},
    [MS_DPP_NO_ENCODING] =
        {"no-encoding", N_("The DPP form has no encoding"),
         N_("{detail} exists only as a pseudo instruction, with no encoding on any processor. "
            "LLVM takes that for a sign that it needs none.")},
    [MS_DPP_WRONG_ENCODING] =
        {"wrong-encoding", N_("The DPP form is encoded wrongly"),
         N_("In LLVM 22 the pseudo {detail} and its real instruction take different operands, so "
            "llc emits text that does not assemble.")},
    [MS_DPP_SCALAR_SRC1] =
        {"scalar-src1", N_("src1 is not a VGPR"),
         N_("{operand} would be src1 of {detail}. Only gfx11.5 and later encode anything but a "
            "VGPR there; the verifier lets it pass, and the assembler does not.")},
    [MS_DPP_LOST_DEFINITION] =
        {"lost-definition", N_("A definition would be lost"),
         N_("{opcode} defines {operand}, which is read elsewhere, and {detail} would not.")},
    [MS_DPP_REVERSED_OPCODE] =
        {"reversed-opcode", N_("A reversed opcode"),
         N_("The fold would make {detail}. Hardware is reported to apply DPP to src1 of integer "
            "REV subtractions, and of REV shifts before gfx11, which would permute the wrong "
            "source.")},
    [MS_DPP_SEQUENCE_READ_WHOLE] =
        {"sequence-read-whole", N_("The sequence has a wider reader"),
         N_("{opcode} reads {operand}, which includes the part that {value} fills. A fold would "
            "leave that part undefined.")},
    [MS_DPP_WRONG_HALF] =
        {"wrong-half", N_("old is the other half"),
         N_("{old} is one half of the constant {operand}. The pass tests the whole constant for "
            "an identity, and this half is not one.")},
    [MS_DPP_INEXACT_IDENTITY] =
        {"inexact-identity", N_("1 is no identity in 24 bits"),
         N_("{opcode} multiplies only the low 24 bits of {operand}. Lanes that the fold skips "
            "would get all 32 of them instead.")},
    [MS_DPP_CLOBBERS_VCC] =
        {"clobbers-vcc", N_("VCC is live"),
         N_("{opcode} would shrink to {detail}, which writes VCC while that holds a value that is "
            "read later.")},
    [MS_DPP_LOST_OP_SEL] =
        {"lost-op-sel", N_("op_sel would be lost"),
         N_("{opcode} writes the high half of its result, by a bit of src0_modifiers. Commuting "
            "would carry that bit to src1, and the fold would write the low half.")},
};
