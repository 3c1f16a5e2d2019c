#include "churn/ms-churn-groups.h"

#include <glib/gi18n-lib.h>

/* From a pattern to a GArray of its MsChurnInstances. */
static GHashTable *sort_by_pattern(const MsChurnMember *members, uint32_t n_members) {
  GHashTable *by_pattern =
      g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)g_array_unref);
  for (uint32_t m = 0; m < n_members; m++) {
    for (uint32_t s = 0; members[m].churn && s < members[m].churn->n_sites; s++) {
      const MsChurnSite *site = &members[m].churn->sites[s];
      if (!site->pattern)
        continue;
      GArray *instances = g_hash_table_lookup(by_pattern, &site->pattern);
      if (!instances) {
        instances = g_array_new(false, false, sizeof(MsChurnInstance));
        g_hash_table_insert(by_pattern, (void *)&site->pattern, instances);
      }
      g_array_append_vals(instances, &(MsChurnInstance){m, site}, 1);
    }
  }
  return by_pattern;
}

static MsChurnGroup make_group(MsArena *arena, const MsChurnMember *members, const GArray *found) {
  const MsChurnInstance *instances =
      ms_arena_memdup(arena, found->data, found->len * sizeof *instances);
  g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t i = 0; i < found->len; i++)
    g_hash_table_add(files, (void *)members[instances[i].member].file);
  uint32_t n_files = g_hash_table_size(files);
  /* Translators: a rewrite, and how often it occurs, which is at least twice. */
  const char *format =
      g_dngettext(GETTEXT_PACKAGE, "%s: %u times in %u file", "%s: %u times in %u files", n_files);
  return (MsChurnGroup){
      .title = ms_arena_printf(arena, format, instances[0].site->title, found->len, n_files),
      .n_files = n_files,
      .n_instances = found->len,
      .instances = instances};
}

static int commonest_first(const void *a, const void *b) {
  const MsChurnGroup *x = a, *y = b;
  return (x->n_instances < y->n_instances) - (x->n_instances > y->n_instances);
}

static void *keep(MsArena *arena, GArray *array) {
  ms_arena_own(arena, array, (GDestroyNotify)g_array_unref);
  return array->data;
}

MsChurnGroups *ms_churn_groups_new(const MsChurnMember *members, uint32_t n_members) {
  MsArena *arena = ms_arena_new();
  g_autoptr(GHashTable) by_pattern = sort_by_pattern(members, n_members);
  GArray *found = g_array_new(false, false, sizeof(MsChurnGroup));
  GArray *exceptions = g_array_new(false, false, sizeof(MsChurnInstance));
  for (uint32_t m = 0; m < n_members; m++) {
    MsChurn *churn = members[m].churn;
    if (!churn)
      continue;
    ms_arena_own(arena, ms_churn_ref(churn), (GDestroyNotify)ms_churn_unref);
    for (uint32_t s = 0; s < churn->n_sites; s++) {
      const MsChurnSite *site = &churn->sites[s];
      GArray *equals = site->pattern ? g_hash_table_lookup(by_pattern, &site->pattern) : NULL;
      if (!equals || equals->len == 1) {
        g_array_append_vals(exceptions, &(MsChurnInstance){m, site}, 1);
      } else if (g_array_index(equals, MsChurnInstance, 0).site == site &&
                 g_array_index(equals, MsChurnInstance, 0).member == m) {
        MsChurnGroup group = make_group(arena, members, equals);
        g_array_append_val(found, group);
      }
    }
  }
  g_array_sort(found, commonest_first);
  MsChurnGroups *groups = ms_arena_new0(arena, MsChurnGroups, 1);
  *groups = (MsChurnGroups){.arena = arena,
                            .n_groups = found->len,
                            .groups = keep(arena, found),
                            .n_exceptions = exceptions->len,
                            .exceptions = keep(arena, exceptions)};
  return groups;
}

MsChurnGroups *ms_churn_groups_ref(MsChurnGroups *groups) {
  ms_arena_ref(groups->arena);
  return groups;
}

void ms_churn_groups_unref(MsChurnGroups *groups) {
  ms_arena_unref(groups->arena);
}
