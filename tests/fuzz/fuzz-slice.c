/* The map of a module of LLVM IR, its slices, and the digests of assembly. */

#include "ms-fuzz.h"

#include "source/split/ms-code-digests.h"
#include "source/split/ms-module-slice.h"

static void cut_each(const MsModuleMap *map, const char *triple) {
  g_autoptr(MsSlicer) slicer =
      ms_slicer_new(map, ms_arch_for_triple(triple), (const char *const[]){NULL});
  for (guint i = 0; i < map->entities->len; i++) {
    const MsEntity *entity = ms_module_map_entity(map, i);
    if (entity->kind != MS_ENTITY_FUNCTION)
      continue;
    g_free(ms_entity_symbol(entity));
    ms_slicer_is_exact(slicer, entity);
    g_autoptr(GBytes) slice = ms_slicer_cut(slicer, &entity, 1);
    g_assert_nonnull(memmem(g_bytes_get_data(slice, NULL), g_bytes_get_size(slice),
                            entity->text.start, entity->text.length));
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = ms_fuzz_bytes(data, size);
  ms_code_digests_free(ms_code_digests_new((MsSlice){g_bytes_get_data(bytes, NULL) ?: "", size}));
  g_autoptr(MsModuleMap) map = ms_module_map_new(bytes);
  if (!map)
    return 0;
  g_free(ms_module_map_triple(map));
  cut_each(map, "amdgcn");
  cut_each(map, "aarch64");
  return 0;
}
