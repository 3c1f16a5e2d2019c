/* The languages that open through clang, and how their files are named. */
#pragma once

typedef enum {
  MS_CLANG_NONE,
  MS_CLANG_C,
  MS_CLANG_CXX,
  MS_CLANG_OPENCL,
  MS_CLANG_OPENCL_CXX,
  MS_CLANG_HIP,
} MsClangLanguage;

/* The usual names of such files, for a file chooser. */
#define MS_CLANG_PATTERNS "*.c", "*.cc", "*.cpp", "*.cxx", "*.cl", "*.clcpp", "*.hip"

MsClangLanguage ms_clang_language_of_file(const char *name);
/* To and from the value of clang's -x. */
const char *ms_clang_language_name(MsClangLanguage language);
MsClangLanguage ms_clang_language_from_name(const char *name);
