#include "clang/ms-clang-language.h"

#include <glib.h>
#include <string.h>

#define SUFFIXES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const struct {
  const char *name;
  const char *const *suffixes;
} LANGUAGES[] = {
    [MS_CLANG_C] = {"c", SUFFIXES(".c", ".h", ".i")},
    [MS_CLANG_CXX] = {"c++",
                      SUFFIXES(".cc", ".cpp", ".cxx", ".c++", ".C", ".hh", ".hpp", ".hxx", ".ii")},
    [MS_CLANG_OPENCL] = {"cl", SUFFIXES(".cl")},
    [MS_CLANG_OPENCL_CXX] = {"clcpp", SUFFIXES(".clcpp")},
    [MS_CLANG_HIP] = {"hip", SUFFIXES(".hip")},
};

MsClangLanguage ms_clang_language_of_file(const char *name) {
  if (g_str_has_suffix(name, ".hip.cpp"))
    return MS_CLANG_HIP;
  const char *suffix = strrchr(name, '.');
  for (MsClangLanguage language = MS_CLANG_C; suffix && language < G_N_ELEMENTS(LANGUAGES);
       language++) {
    if (g_strv_contains(LANGUAGES[language].suffixes, suffix))
      return language;
  }
  return MS_CLANG_NONE;
}

const char *ms_clang_language_name(MsClangLanguage language) {
  return LANGUAGES[language].name;
}

MsClangLanguage ms_clang_language_from_name(const char *name) {
  for (MsClangLanguage language = MS_CLANG_C; language < G_N_ELEMENTS(LANGUAGES); language++) {
    if (g_str_equal(LANGUAGES[language].name, name))
      return language;
  }
  return MS_CLANG_NONE;
}
