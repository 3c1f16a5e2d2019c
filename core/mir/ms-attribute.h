/* The string attributes of the IR function that machine code was made from. */
#pragma once

#include "mir/ms-function.h"

/* The text after `"name"=`, from the value's opening quote on; or "". The header owns it. */
const char *ms_header_attribute(const MsFunctionHeader *header, const char *quoted_name);
