/* A map from a graph's nodes to numbers that empties in constant time, so that a search costs what
 * it visits and not the size of the graph. It remembers the order of its keys. */
#pragma once

#include "analysis/ms-graph.h"

typedef struct {
  uint32_t count;
  uint32_t *keys;  /* `count` of them, oldest first. */
  uint32_t *place; /* By node: its place in `keys`, if it is there. */
  uint32_t *value; /* By node. */
} MsNodeMap;

static inline MsNodeMap ms_node_map_new(uint32_t n_nodes) {
  return (MsNodeMap){0, g_new(uint32_t, n_nodes), g_new0(uint32_t, n_nodes),
                     g_new(uint32_t, n_nodes)};
}

static inline void ms_node_map_free(MsNodeMap *map) {
  g_free(map->keys);
  g_free(map->place);
  g_free(map->value);
}

static inline void ms_node_map_empty(MsNodeMap *map) {
  map->count = 0;
}

static inline bool ms_node_map_has(const MsNodeMap *map, uint32_t node) {
  return map->place[node] < map->count && map->keys[map->place[node]] == node;
}

static inline uint32_t ms_node_map_get(const MsNodeMap *map, uint32_t node, uint32_t fallback) {
  return ms_node_map_has(map, node) ? map->value[node] : fallback;
}

/* False, and no change, if the node is there already. */
static inline bool ms_node_map_add(MsNodeMap *map, uint32_t node, uint32_t value) {
  if (ms_node_map_has(map, node))
    return false;
  map->place[node] = map->count;
  map->keys[map->count++] = node;
  map->value[node] = value;
  return true;
}

static inline void ms_node_map_set(MsNodeMap *map, uint32_t node, uint32_t value) {
  if (!ms_node_map_add(map, node, value))
    map->value[node] = value;
}

/* A GArray of uint32_t as a stack of nodes. */

static inline GArray *ms_node_stack_new(void) {
  return g_array_new(false, false, sizeof(uint32_t));
}

static inline void ms_node_stack_push(GArray *stack, uint32_t node) {
  g_array_append_val(stack, node);
}

static inline uint32_t ms_node_stack_pop(GArray *stack) {
  uint32_t node = g_array_index(stack, uint32_t, stack->len - 1);
  g_array_set_size(stack, stack->len - 1);
  return node;
}
