#include "target/ms-triple.h"

#include <glib.h>
#include <string.h>

#define ARCH "amdgpu"

/* Families that have no generic processor of their own name. */
static const struct {
  const char *subarch, *processor;
} odd_families[] = {
    {"6", "gfx600"},           {"7", "gfx700"},           {"8", "gfx801"},
    {"9.5", "gfx9-4-generic"}, {"10", "gfx10-1-generic"},
};

bool ms_triple_is_amdgpu(const char *triple) {
  return triple && g_str_has_prefix(triple, ARCH);
}

char *ms_triple_to_amdgcn(const char *triple) {
  return ms_triple_is_amdgpu(triple) ? g_strconcat("amdgcn", strchrnul(triple, '-'), NULL)
                                     : g_strdup(triple);
}

/* "9.0a". NULL if there is none. */
static char *subarch_of(const char *triple) {
  const char *start = ms_triple_is_amdgpu(triple) ? triple + strlen(ARCH) : "";
  return g_ascii_isdigit(*start) ? g_strndup(start, strcspn(start, "-")) : NULL;
}

static bool is_family(const char *subarch) {
  return strlen(strchrnul(subarch, '.')) < strlen(".00");
}

static char *processor_of(const char *subarch) {
  for (size_t i = 0; i < G_N_ELEMENTS(odd_families); i++)
    if (g_str_equal(subarch, odd_families[i].subarch))
      return g_strdup(odd_families[i].processor);
  GString *name = g_string_append(g_string_new("gfx"), subarch);
  g_string_replace(name, ".", is_family(subarch) ? "-" : "", 1);
  g_string_replace(name, "s", "-strict", 1);
  return g_string_free(is_family(subarch) ? g_string_append(name, "-generic") : name, false);
}

bool ms_triple_admits(const char *triple, const char *cpu) {
  g_autofree char *subarch = subarch_of(triple);
  if (!subarch || !cpu || !*cpu)
    return true;
  g_autofree char *own = processor_of(subarch);
  if (g_str_equal(cpu, own) || !is_family(subarch))
    return g_str_equal(cpu, own);
  /* The early generations' processors have code names too, such as "tahiti". */
  g_autofree char *generation = g_strdup_printf("gfx%.*s", (int)strcspn(subarch, "."), subarch);
  return g_str_has_prefix(cpu, "gfx") ? g_str_has_prefix(cpu, generation)
                                      : !g_str_has_suffix(own, "-generic");
}

char *ms_triple_choose_processor(const char *triple, const char *cpu) {
  g_autofree char *subarch = subarch_of(triple);
  return !subarch || (cpu && *cpu && ms_triple_admits(triple, cpu)) ? g_strdup(cpu)
                                                                    : processor_of(subarch);
}
