/* Reads a function's blocks. */
#pragma once

#include "mir/body/ms-operand-parser.h"

/* Reads from the start of a line to the scanner's end, and fills in the blocks, registers and
 * bounds of `function`, whose arena is that of the names. */
bool ms_parse_body(MsParser *parser, MsFunction *function);
