#include "passes/swap-match/ms-swap-rules.h"

#include <glib/gi18n-lib.h>

const MsRule ms_swap_rules[MS_SWAP_N_RULES] = {
    [MS_SWAP_NO_CLOSING_MOVE] =
        {"no-closing-move", N_("No swap begins here"),
         N_("{opcode} saves {x} in {t}, but what follows is not a move from {y} into {x} and then "
            "one from {t} into {y}.")},
    [MS_SWAP_NO_SWAP_INSTRUCTION] =
        {"no-swap-instruction", N_("The processor has no swap"),
         N_("V_SWAP_B32 came with gfx9, so on this processor {x} and {y} are exchanged through "
            "{t}.")},
    [MS_SWAP_NOT_VGPR] = {"not-vgpr", N_("Not a VGPR"),
                          N_("A swap exchanges VGPRs, and {operand} is not known to be one.")},
    [MS_SWAP_VIRTUAL_16_BIT] =
        {"virtual-16-bit", N_("16 bits before allocation"),
         N_("V_SWAP_B16 reaches only the halves of the first 128 VGPRs. That class cannot be "
            "allocated, so {operand} must wait until it is physical.")},
    [MS_SWAP_ODD_WIDTH] = {"odd-width", N_("Widths do not match"),
                           N_("{t}, {x} and {y} do not divide into the same 32-bit parts.")},
    [MS_SWAP_IN_BUNDLE] = {"in-bundle", N_("Part of a bundle"),
                           N_("{opcode} is part of a bundle, which a swap would take apart.")},
    [MS_SWAP_SEARCH_LIMIT] =
        {"search-limit", N_("Beyond the search window"),
         N_("The search covers the 16 instructions after the first move, debug instructions "
            "apart. This move from {t} comes later.")},
    [MS_SWAP_T_KILLED] =
        {"t-killed", N_("T is killed"),
         N_("{opcode} kills {operand}, so a later read of {t} is no read of the value saved from "
            "{x}.")},
    [MS_SWAP_T_WRITTEN] =
        {"t-written", N_("T is overwritten"),
         N_("{opcode} writes {operand}, so the last move no longer gives {y} the value saved from "
            "{x}.")},
    [MS_SWAP_X_READ] =
        {"x-read", N_("X is read"),
         N_("{opcode} has {operand} among its uses or implicit operands. The matcher allows no "
            "such mention of {x} between the first move and the last.")},
    [MS_SWAP_X_WRITTEN] =
        {"x-written", N_("X is overwritten"),
         N_("{opcode} writes {operand}. Between the first move and the last, only the one move "
            "from {y} may write {x}.")},
    [MS_SWAP_Y_READ] =
        {"y-read", N_("Y is read"),
         N_("{opcode} has {operand} among its uses or implicit operands. Only the move into {x} "
            "may, since a swap there changes {y} earlier than the last move did.")},
    [MS_SWAP_Y_WRITTEN] =
        {"y-written", N_("Y is overwritten"),
         N_("{opcode} writes {operand}. Nothing between the first move and the last may write "
            "{y}, which the swap both reads and writes.")},
    [MS_SWAP_WIDE_IMPLICIT] =
        {"wide-implicit", N_("Implicit operands on a wide copy"),
         N_("The move into {x} becomes one swap for every 32 bits, and there is no telling which "
            "of them {operand} belongs on.")},
    [MS_SWAP_CLOBBERED] =
        {"clobbered", N_("Overwritten unseen"),
         N_("{opcode} overwrites {detail} by way of {operand}, so the three moves are no "
            "exchange. The matcher counts only explicit results as writes.")},
    [MS_SWAP_INDIRECT_MOVE] =
        {"indirect-move", N_("An indirect move"),
         N_("{opcode} reads {operand} implicitly, the older spelling of an indexed move: the "
            "registers that it touches are not the ones that it names.")},
    [MS_SWAP_EXEC_CHANGED] =
        {"exec-changed", N_("EXEC changes"),
         N_("{opcode} writes {operand} between the moves. They run on different lanes, and one "
            "swap runs on one set.")},
    [MS_SWAP_OTHER_SOURCE] =
        {"other-source", N_("The middle move reads something else"),
         N_("The move into {x} mentions {y}, but copies {operand}. A swap would give {x} the "
            "wrong value.")},
    [MS_SWAP_RESULT_UNDEFINED] =
        {"result-undefined", N_("The result would be undefined"),
         N_("The last move also defines {operand} implicitly. That would remain as an "
            "IMPLICIT_DEF after the swap, and discard the value of {y}.")},
    [MS_SWAP_NO_16_BIT_SWAP] =
        {"no-16-bit-swap", N_("V_SWAP_B16 cannot do it"),
         N_("V_SWAP_B16 cannot be encoded for {x} and {y}: it needs gfx11, and halves of the "
            "first 128 VGPRs.")},
    [MS_SWAP_X_KILLED] =
        {"x-killed", N_("X is read after its kill"),
         N_("The first move keeps its implicit kill of {operand}, and the swap then reads {x}. "
            "The machine verifier rejects that.")},
};
