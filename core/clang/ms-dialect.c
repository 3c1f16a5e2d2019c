#include "clang/ms-dialect.h"

#include <glib.h>
#include <string.h>

#define SUFFIXES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const struct {
  const char *name;
  const char *const *suffixes;
} DIALECTS[] = {
    [MS_DIALECT_C] = {"c", SUFFIXES(".c", ".h", ".i")},
    [MS_DIALECT_CXX] = {"c++", SUFFIXES(".cc", ".cpp", ".cxx", ".c++", ".C", ".hh", ".hpp", ".hxx",
                                        ".ii")},
    [MS_DIALECT_OPENCL] = {"cl", SUFFIXES(".cl")},
    [MS_DIALECT_OPENCL_CXX] = {"clcpp", SUFFIXES(".clcpp")},
    [MS_DIALECT_HIP] = {"hip", SUFFIXES(".hip")},
};

MsDialect ms_dialect_of_file(const char *name) {
  if (g_str_has_suffix(name, ".hip.cpp"))
    return MS_DIALECT_HIP;
  const char *suffix = strrchr(name, '.');
  for (MsDialect dialect = MS_DIALECT_C; suffix && dialect < G_N_ELEMENTS(DIALECTS); dialect++) {
    if (g_strv_contains(DIALECTS[dialect].suffixes, suffix))
      return dialect;
  }
  return MS_DIALECT_NONE;
}

const char *ms_dialect_name(MsDialect dialect) {
  return DIALECTS[dialect].name;
}

MsDialect ms_dialect_from_name(const char *name) {
  for (MsDialect dialect = MS_DIALECT_C; dialect < G_N_ELEMENTS(DIALECTS); dialect++) {
    if (g_str_equal(DIALECTS[dialect].name, name))
      return dialect;
  }
  return MS_DIALECT_NONE;
}
