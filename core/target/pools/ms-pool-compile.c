/* Compiles the lines of the table that describe register pools. */
#include "target/pools/ms-pool-table.h"

#include <glib/gi18n-lib.h>

/* Valid until something is appended. */
static MsPoolTable *pool_table(MsTableBuilder *builder) {
  if (!builder->arch.pools) {
    uint32_t n_units = builder->arch.n_units;
    MsPoolTable empty = {
        .homes = {ms_builder_put(builder, NULL, n_units * sizeof(MsUnitHome)), n_units}};
    builder->arch.pools = ms_builder_put(builder, &empty, sizeof empty);
  }
  return MS_BUILDER_AT(builder, MsPoolTable, builder->arch.pools);
}

static void place_register(MsTableBuilder *builder, MsRef ref, MsUnitHome home) {
  MsList homes = pool_table(builder)->homes;
  MsList units = MS_BUILDER_AT(builder, MsTableRegister, ref)->units;
  for (uint32_t i = 0; i < units.count; i++) {
    uint16_t unit = MS_BUILDER_AT(builder, uint16_t, units.items)[i];
    if (unit < homes.count)
      MS_BUILDER_AT(builder, MsUnitHome, homes.items)[unit] = home;
  }
}

static void read_pool(MsTableBuilder *builder) {
  MsRef name = ms_builder_put_text(builder, ms_builder_word(builder));
  MsPoolTable *table = pool_table(builder);
  if (table->n_pools == MS_N_POOLS) {
    ms_builder_fail(builder, builder->line, _("there are too many pools"));
    return;
  }
  table->names[table->n_pools++] = name;
  for (MsUnitHome home = {table->n_pools, 1}; ms_builder_has_word(builder); home.member++) {
    MsRef reg = ms_builder_find(builder, &builder->registers, ms_builder_word(builder));
    if (reg)
      place_register(builder, reg, home);
  }
}

/* Classes that come before any pool are in none. */
static void read_classes(MsTableBuilder *builder) {
  uint32_t n_pools = pool_table(builder)->n_pools;
  MsPoolClass klass = {.share = {n_pools > 0 ? n_pools - 1 : MS_NO_POOL,
                                 ms_builder_number(builder, ms_builder_word(builder), UINT16_MAX)}};
  while (ms_builder_has_word(builder))
    ms_builder_add(builder, &builder->pool_classes, ms_builder_word(builder), &klass, sizeof klass);
}

static MsLoad read_load(MsTableBuilder *builder) {
  MsLoad load = {0};
  MsTableWord list = ms_builder_list(builder);
  for (MsRegPool pool = 0; pool < MS_N_POOLS && list.length > 0; pool++)
    load.pools[pool] = ms_builder_number(builder, ms_word_split(&list, ','), UINT16_MAX);
  return load;
}

static void read_rule(MsTableBuilder *builder, bool is_variant) {
  MsPoolRule rule;
  memset(&rule, 0, sizeof rule); /* Padding too, so that builds are reproducible. */
  rule.previous = pool_table(builder)->last_rule;
  rule.is_variant = is_variant;
  for (size_t i = 0; i < G_N_ELEMENTS(rule.limits); i++)
    rule.limits[i] = read_load(builder);
  g_autoptr(GArray) names = g_array_new(false, false, sizeof(MsRef));
  while (ms_builder_has_word(builder)) {
    MsRef name = ms_builder_put_text(builder, ms_builder_word(builder));
    g_array_append_val(names, name);
  }
  rule.names = ms_builder_put_array(builder, names);
  MsRef ref = ms_builder_put(builder, &rule, sizeof rule);
  pool_table(builder)->last_rule = ref;
}

bool ms_builder_pool_line(MsTableBuilder *builder, MsTableWord keyword) {
  if (ms_word_is(keyword, "pool"))
    read_pool(builder);
  else if (ms_word_is(keyword, "pool-classes"))
    read_classes(builder);
  else if (ms_word_is(keyword, "pool-limits") || ms_word_is(keyword, "pool-variant"))
    read_rule(builder, ms_word_is(keyword, "pool-variant"));
  else
    return false;
  return true;
}
