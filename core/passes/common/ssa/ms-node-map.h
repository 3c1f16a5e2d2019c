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

/* A stack of nodes. With a GArray, its calls were half the time of a long search. */
typedef struct {
  uint32_t *nodes;
  uint32_t len;
  uint32_t capacity;
} MsNodeStack;

static inline MsNodeStack *ms_node_stack_new(void) {
  return g_new0(MsNodeStack, 1);
}

static inline void ms_node_stack_free(MsNodeStack *stack) {
  g_free(stack->nodes);
  g_free(stack);
}

static inline void ms_node_stack_push(MsNodeStack *stack, uint32_t node) {
  if (G_UNLIKELY(stack->len == stack->capacity)) {
    stack->capacity = MAX(2 * stack->capacity, 16);
    stack->nodes = g_renew(uint32_t, stack->nodes, stack->capacity);
  }
  stack->nodes[stack->len++] = node;
}

static inline void ms_node_stack_push_all(MsNodeStack *stack, const uint32_t *nodes,
                                          uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    ms_node_stack_push(stack, nodes[i]);
}

static inline uint32_t ms_node_stack_pop(MsNodeStack *stack) {
  return stack->nodes[--stack->len];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsNodeStack, ms_node_stack_free)
