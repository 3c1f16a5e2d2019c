#include "target/pools/ms-pool-table.h"

#include <glib/gi18n-lib.h>

static const char *const amdgpu_names[] = {
    [MS_POOL_VGPR] = "VGPR", [MS_POOL_AGPR] = "AGPR", [MS_POOL_SGPR] = "SGPR"};

static const MsPoolShare general = {MS_POOL_REGISTERS, 1};

/* NULL if it has no pools. */
static const MsPoolTable *table_of(const MsArch *arch) {
  const MsPoolTable *table = ms_table_at(arch->pools);
  return table && table->n_pools > 0 ? table : NULL;
}

uint32_t ms_arch_n_pools(const MsArch *arch) {
  if (ms_arch_is_amdgpu(arch))
    return G_N_ELEMENTS(amdgpu_names);
  return table_of(arch) ? table_of(arch)->n_pools : 1;
}

const char *ms_arch_pool_name(const MsArch *arch, MsRegPool pool) {
  g_return_val_if_fail(pool < ms_arch_n_pools(arch), "");
  if (ms_arch_is_amdgpu(arch))
    return amdgpu_names[pool];
  return table_of(arch) ? ms_table_at(table_of(arch)->names[pool]) : _("Register");
}

MsPoolShare ms_arch_class_share(const MsArch *arch, const char *klass) {
  /* GlobalISel's banks, of x86, AArch64, RISC-V and Arm. */
  static const char *const banks[][2] = {{"vecr", "XMM"}, {"psr", "x87"},  {"fpr", "FPR"},
                                         {"fprb", "FPR"}, {"fprb", "DPR"}, {"vrb", "VR"}};
  if (!klass || !table_of(arch))
    return general;
  const MsPoolClass *found = ms_index_find(&arch->pool_classes, klass, strlen(klass));
  if (found)
    return found->share;
  for (size_t i = 0; i < G_N_ELEMENTS(banks); i++)
    for (MsRegPool pool = 0; g_str_equal(klass, banks[i][0]) && pool < ms_arch_n_pools(arch);
         pool++)
      if (g_str_equal(ms_arch_pool_name(arch, pool), banks[i][1]))
        return (MsPoolShare){pool, 1};
  return general;
}

MsPoolShare ms_arch_register_share(const MsArch *arch, MsPhysReg reg) {
  const MsPoolTable *table = table_of(arch);
  if (ms_arch_register_is_reserved(arch, reg))
    return (MsPoolShare){MS_NO_POOL};
  if (!table)
    return general;
  const MsUnitHome *homes = ms_table_at(table->homes.items);
  uint32_t n_units;
  const uint16_t *units = ms_arch_register_units(arch, reg, &n_units);
  MsPoolShare share = {MS_NO_POOL};
  uint16_t latest = 0;
  for (uint32_t i = 0; i < n_units && units[i] < table->homes.count; i++) {
    MsUnitHome home = homes[units[i]];
    if (home.pool == 0 || home.member == latest)
      continue;
    share = (MsPoolShare){home.pool - 1, share.weight + 1};
    latest = home.member;
  }
  return share;
}

/* Limits. */

static size_t match_triple(const MsPoolRule *rule, const char *triple) {
  const MsRef *names = ms_table_at(rule->names.items);
  size_t longest = 0;
  for (uint32_t i = 0; i < rule->names.count; i++)
    if (g_str_has_prefix(triple, ms_table_at(names[i])))
      longest = MAX(longest, strlen(ms_table_at(names[i])));
  return longest;
}

/* The last mention of a feature decides. */
static bool has_feature(const char *const *features, const char *name) {
  bool is_on = false;
  for (; *features; features++)
    if (**features && g_str_equal(*features + 1, name + 1))
      is_on = **features == '+';
  return is_on;
}

static uint32_t count_conditions_met(const MsPoolRule *variant, const MsTargetSpec *spec) {
  g_auto(GStrv) features = g_strsplit(spec->features ? spec->features : "", ",", -1);
  const MsRef *names = ms_table_at(variant->names.items);
  uint32_t count = 0;
  for (uint32_t i = 0; i < variant->names.count; i++) {
    const char *name = ms_table_at(names[i]);
    count += name[0] == '+'   ? has_feature((const char *const *)features, name)
             : name[0] == '-' ? strstr(spec->triple, name) != NULL
                              : g_strcmp0(spec->cpu, name) == 0;
  }
  return count;
}

/* Features that add registers add the same ones, but each that reserves one takes another. */
static MsLoad apply_variants(const MsPoolRule *base, const MsPoolRule *last,
                             const MsTargetSpec *spec, bool has_frame_pointer) {
  const uint32_t *plain = base->limits[has_frame_pointer].pools;
  MsLoad most = base->limits[has_frame_pointer], lost = {0};
  for (const MsPoolRule *rule = last; rule != base; rule = ms_table_at(rule->previous)) {
    uint32_t n_met = count_conditions_met(rule, spec);
    for (MsRegPool pool = 0; n_met > 0 && pool < MS_N_POOLS; pool++) {
      uint32_t limit = rule->limits[has_frame_pointer].pools[pool];
      most.pools[pool] = MAX(most.pools[pool], limit);
      if (limit < plain[pool])
        lost.pools[pool] += (plain[pool] - limit) * (plain[pool] - limit == 1 ? n_met : 1);
    }
  }
  for (MsRegPool pool = 0; pool < MS_N_POOLS; pool++)
    most.pools[pool] -= MIN(most.pools[pool], lost.pools[pool]);
  return most;
}

MsLoad ms_target_pool_limits(const MsTarget *target, bool has_frame_pointer) {
  const MsPoolTable *table = table_of(ms_target_arch(target));
  const MsTargetSpec *spec = ms_target_spec(target);
  MsLoad limits = {0};
  size_t longest = 0;
  const MsPoolRule *last = table ? ms_table_at(table->last_rule) : NULL;
  for (const MsPoolRule *rule = last; rule; rule = ms_table_at(rule->previous)) {
    if (rule->is_variant)
      continue;
    size_t length = match_triple(rule, spec->triple);
    if (length > longest) {
      limits = apply_variants(rule, last, spec, has_frame_pointer);
      longest = length;
    }
    last = ms_table_at(rule->previous);
  }
  return limits;
}
