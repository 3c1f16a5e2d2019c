/* What clang made of a source that is a program in C, C++, OpenCL or HIP. */
#pragma once

#include "source/ms-source.h"
#include "clang/ms-clang.h"

/* Its IR, or its errors; and the headers that it read. The source owns it. NULL for a source of
 * another kind, and until clang has ended. The main file is ms_source_name(). Does not block. */
const MsClangResult *ms_source_program(MsSource *source);
