#include "target/ms-amdgpu-subtarget.h"

#include "target/ms-target-private.h"

static const MsFeature *find_feature(const char *name) {
  return ms_index_find(&ms_amdgpu_arch()->features, name, strlen(name));
}

static const MsProcessor *find_processor(const char *name) {
  return name ? ms_index_find(&ms_amdgpu_arch()->processors, name, strlen(name)) : NULL;
}

/* Turning a feature off also turns off those that imply it. */
static void set_feature(MsTarget *target, const char *name, bool on) {
  const MsFeature *feature = find_feature(name);
  if (!feature)
    return;
  if (on) {
    ms_feature_set_add(&target->features, &feature->closure);
    return;
  }
  const MsFeature *other;
  for (size_t i = 0; (other = ms_index_nth(&target->arch->features, i)); i++)
    if (ms_feature_set_has(&other->closure, feature->number))
      target->features.words[i / 64] &= ~((uint64_t)1 << i % 64);
}

static void apply_features(MsTarget *target, const char *list) {
  g_auto(GStrv) items = g_strsplit(list, ",", -1);
  for (char **item = items; *item; item++)
    set_feature(target, *item + (**item == '+' || **item == '-'), **item != '-');
}

/* Asking for one wave size takes away the processor's own. */
static void drop_other_wave_sizes(MsTarget *target, const char *list) {
  static const char *const sizes[] = {"wavefrontsize16", "wavefrontsize32", "wavefrontsize64"};
  if (!strstr(list, "+wavefrontsize"))
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
    if (!strstr(list, sizes[i]))
      set_feature(target, sizes[i], false);
}

static MsGeneration find_generation(const MsTarget *target) {
  static const char *const names[] = {
      "southern-islands",
      "sea-islands",
      "volcanic-islands",
      "gfx9",
      "gfx10",
      "gfx11",
      "gfx12",
      "gfx13",
  };
  for (MsGeneration generation = MS_GFX13; generation >= MS_GFX6; generation--)
    if (ms_amdgpu_has_feature(target, names[generation - MS_GFX6]))
      return generation;
  return MS_GFX_NONE;
}

/* A processor newer than the table is much more like its generation than like the default, which
 * has the other wave size and other encodings. */
static const MsProcessor *find_relative(const char *name) {
  static const struct {
    const char *pattern, *relative;
  } relatives[] = {
      {"^gfx11([5-9]\\w|-\\d-generic)$", "gfx11-generic"},
      {"^gfx12-?5", "gfx1250"},
      {"^gfx1[2-9](\\d\\w$|-)", "gfx12-generic"},
  };
  for (size_t i = 0; name && i < G_N_ELEMENTS(relatives); i++)
    if (g_regex_match_simple(relatives[i].pattern, name, G_REGEX_RAW, 0))
      return find_processor(relatives[i].relative);
  return NULL;
}

static void choose_processor(MsTarget *target, bool is_hsa) {
  target->processor = find_processor(target->spec.cpu);
  if (!target->processor)
    target->processor = find_relative(target->spec.cpu);
  if (!target->processor)
    target->processor = find_processor(is_hsa ? "generic-hsa" : "generic");
  if (!target->processor)
    target->processor = ms_index_nth(&target->arch->processors, 0);
  target->features = target->processor->features;
}

void ms_amdgpu_resolve_subtarget(MsTarget *target) {
  bool is_hsa = strstr(target->spec.triple, "amdhsa") != NULL;
  choose_processor(target, is_hsa);
  apply_features(target, "+promote-alloca,+load-store-opt,+enable-ds128,+enable-prt-strict-null");
  if (is_hsa)
    apply_features(target, "+flat-for-global,+unaligned-access-mode,+trap-handler");
  if (target->spec.features) {
    drop_other_wave_sizes(target, target->spec.features);
    apply_features(target, target->spec.features);
  }

  target->generation = find_generation(target);
  if (target->generation == MS_GFX_NONE)
    target->generation = is_hsa ? MS_GFX7 : MS_GFX6;
  bool wave64 = ms_amdgpu_has_feature(target, "wavefrontsize64");
  if (!wave64 && target->generation >= MS_GFX10)
    set_feature(target, "wavefrontsize32", true);
  bool wave32 = !wave64 && ms_amdgpu_has_feature(target, "wavefrontsize32");
  target->wave_size = wave32 ? 32 : 64;
  target->mode = wave32 ? target->processor->wave32_mode : target->processor->wave64_mode;
}

MsGeneration ms_amdgpu_generation(const MsTarget *target) {
  return target->generation;
}

uint32_t ms_amdgpu_wave_size(const MsTarget *target) {
  return target->wave_size ? target->wave_size : 64;
}

bool ms_amdgpu_has_feature(const MsTarget *target, const char *name) {
  const MsFeature *feature = find_feature(name);
  return feature && ms_feature_set_has(&target->features, feature->number);
}

bool ms_amdgpu_has_processor(const MsTarget *target) {
  return target->processor && find_processor(target->spec.cpu);
}

const char *ms_amdgpu_symbol(const MsTarget *target, MsSymbolKind kind, uint32_t value) {
  const MsSymbol *symbols = ms_table_at(target->arch->symbols.items);
  for (uint32_t i = 0; i < target->arch->symbols.count; i++) {
    if (symbols[i].kind != kind || symbols[i].value != value)
      continue;
    const uint16_t *processors = ms_table_at(symbols[i].processors.items);
    for (uint32_t j = 0; j < symbols[i].processors.count; j++)
      if (processors[j] == target->processor->number)
        return ms_table_at(symbols[i].name);
  }
  return NULL;
}
