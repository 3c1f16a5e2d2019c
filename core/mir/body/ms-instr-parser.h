/* Reads one instruction. */
#pragma once

#include "mir/body/ms-operand-parser.h"

/* Stops at the line's end, a comment or a bundle's brace. The result is in the arena and has no
 * identity yet; NULL on an error. `operands` is an array of MsOperand to work in. */
MsInstr *ms_parse_instr(MsParser *parser, GArray *operands);
