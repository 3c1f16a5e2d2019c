/* Finds what a program does with the words that it reads from outside, so that the world can give
 * them values that make sense. It is a guess: a wrong one makes a poorer input, and no more. */
#pragma once

#include "emulator/ms-program.h"

/* Fills in the program's `entry_uses`, and the `uses` of its loads. */
void ms_uses_find(MsProgram *program);
