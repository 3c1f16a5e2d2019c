/* Has llc make the code that clang's own back end would. Most of what that takes is in the IR, and
 * the rest is in the command that clang's driver gives its compiler proper. */
#pragma once

/* The words of that command in what `clang -###` printed, to free; or NULL. */
char **ms_clang_find_cc1(const char *messages);
/* llc's normalised options for those words, to free. */
char **ms_clang_to_llc(const char *const *cc1);
