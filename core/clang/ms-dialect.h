/* The languages that open through clang, and how their files are named. */
#pragma once

typedef enum {
  MS_DIALECT_NONE,
  MS_DIALECT_C,
  MS_DIALECT_CXX,
  MS_DIALECT_OPENCL,
  MS_DIALECT_OPENCL_CXX,
  MS_DIALECT_HIP,
} MsDialect;

/* The usual names of such files, for a file chooser. */
#define MS_DIALECT_PATTERNS "*.c", "*.cc", "*.cpp", "*.cxx", "*.cl", "*.clcpp", "*.hip"

MsDialect ms_dialect_of_file(const char *name);
/* To and from the value of clang's -x. */
const char *ms_dialect_name(MsDialect dialect);
MsDialect ms_dialect_from_name(const char *name);
