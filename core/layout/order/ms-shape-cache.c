#include "layout/order/ms-shape-cache.h"

/* Members and links; some 20 MB. A full cache starts again, as the common shapes soon return. */
enum {
  CAPACITY = 1000 * 1000
};

struct MsShapeCache {
  GMutex mutex;
  GHashTable *orders;
  size_t load;
};

MsShapeCache *ms_shape_cache_new(void) {
  MsShapeCache *cache = g_atomic_rc_box_new0(MsShapeCache);
  g_mutex_init(&cache->mutex);
  cache->orders =
      g_hash_table_new_full(ms_shape_hash, ms_shape_equal, (GDestroyNotify)ms_shape_free, g_free);
  return cache;
}

MsShapeCache *ms_shape_cache_ref(MsShapeCache *cache) {
  return g_atomic_rc_box_acquire(cache);
}

static void clear_cache(void *data) {
  MsShapeCache *cache = data;
  g_mutex_clear(&cache->mutex);
  g_hash_table_unref(cache->orders);
}

void ms_shape_cache_unref(MsShapeCache *cache) {
  g_atomic_rc_box_release_full(cache, clear_cache);
}

uint32_t *ms_shape_cache_find(MsShapeCache *cache, const MsShape *shape) {
  g_mutex_lock(&cache->mutex);
  uint32_t *order =
      g_memdup2(g_hash_table_lookup(cache->orders, shape), shape->n_members * sizeof *order);
  g_mutex_unlock(&cache->mutex);
  return order;
}

void ms_shape_cache_add(MsShapeCache *cache, const MsShape *shape, const uint32_t *order) {
  g_mutex_lock(&cache->mutex);
  if (cache->load > CAPACITY) {
    g_hash_table_remove_all(cache->orders);
    cache->load = 0;
  }
  cache->load += shape->n_members + shape->n_links;
  g_hash_table_insert(cache->orders, ms_shape_copy(shape),
                      g_memdup2(order, shape->n_members * sizeof *order));
  g_mutex_unlock(&cache->mutex);
}
