/* Call all that a node dominates its realm. A realm has one entry, and is a region in two ways:
 * whole, if the edges that leave it have one target; or less the realm of a later node, if the very
 * same edges leave both. Nodes whose realms share those edges form a chain, which is a sequence. */
#include "analysis/ms-regions.h"

#include "analysis/ms-dominators.h"

typedef struct {
  uint64_t signature;  /* The sum of the hashes of the edges that leave it. */
  uint32_t targets[2]; /* Of those edges: the two highest in the dominator tree. */
  uint32_t previous;   /* In its chain. */
  uint32_t next;
  uint32_t last;     /* Of its chain. */
  uint32_t around;   /* The region around its chain. */
  uint32_t sequence; /* The region that its chain makes, or else `around`. */
  uint32_t cut_at;   /* The node within it at which the region around it ends, if there is one. */
} Realm;

static uint64_t hash_edge(uint32_t edge) {
  uint64_t hash = (edge + UINT64_C(1)) * UINT64_C(0x9e3779b97f4a7c15);
  hash = (hash ^ (hash >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  hash = (hash ^ (hash >> 27)) * UINT64_C(0x94d049bb133111eb);
  return hash ^ (hash >> 31);
}

/* Two targets are enough to tell one from many: higher targets stay outside for longer. */
static void add_target(Realm *realms, const MsTree *dominators, uint32_t node, uint32_t target) {
  uint32_t *targets = realms[node].targets;
  if (target == MS_NO_NODE || target == targets[0] || target == targets[1] ||
      ms_tree_is_ancestor(dominators, node, target))
    return;
  /* An edge to a dominator stops leaving one level sooner than an edge to its sibling. */
  for (int i = 0; i < 2 && target != MS_NO_NODE; i++) {
    uint32_t held = targets[i];
    if (held == MS_NO_NODE || dominators->depth[target] < dominators->depth[held] ||
        (dominators->depth[target] == dominators->depth[held] &&
         ms_tree_is_ancestor(dominators, held, node))) {
      targets[i] = target;
      target = held;
    }
  }
}

static Realm *measure_realms(const MsGraph *graph, const MsTree *dominators) {
  Realm *realms = g_new(Realm, graph->n_nodes);
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    realms[node] = (Realm){0, {MS_NO_NODE, MS_NO_NODE}, MS_NO_NODE, MS_NO_NODE, node};
  for (uint32_t i = dominators->n_members; i-- > 0;) {
    uint32_t node = dominators->preorder[i];
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++) {
      realms[node].signature += hash_edge(e);
      realms[ms_tree_common_ancestor(dominators, node, graph->succs[e])].signature -= hash_edge(e);
      add_target(realms, dominators, node, graph->succs[e]);
    }
    uint32_t parent = dominators->parent[node];
    if (parent != MS_NO_NODE) {
      realms[parent].signature += realms[node].signature;
      add_target(realms, dominators, parent, realms[node].targets[0]);
      add_target(realms, dominators, parent, realms[node].targets[1]);
    }
  }
  return realms;
}

/* Links each realm to the nearest one inside it with the same signature. Several are nearest only
 * when no edge leaves them; the largest is then taken as the way on. */
static void link_chains(Realm *realms, const MsTree *dominators, uint32_t n_nodes) {
  g_autoptr(GHashTable) latest = g_hash_table_new(g_int64_hash, g_int64_equal);
  g_autofree uint32_t *enclosing = ms_node_array_new(n_nodes);
  for (uint32_t i = 0; i < dominators->n_members; i++) {
    uint32_t node = dominators->preorder[i];
    const Realm *seen = g_hash_table_lookup(latest, &realms[node].signature);
    uint32_t above = seen ? (uint32_t)(seen - realms) : MS_NO_NODE;
    while (above != MS_NO_NODE && !ms_tree_is_ancestor(dominators, above, node))
      above = enclosing[above];
    enclosing[node] = above;
    g_hash_table_insert(latest, &realms[node].signature, &realms[node]);
    if (above != MS_NO_NODE && (realms[above].next == MS_NO_NODE ||
                                dominators->size[node] > dominators->size[realms[above].next]))
      realms[above].next = node;
  }
}

/* The code after a loop can lie in the realm of a node of its body. A link from that node would
 * take the code along into a region inside the loop, so it is dropped. */
static void untangle_chains(Realm *realms, const MsTree *dominators) {
  for (uint32_t i = 0; i < dominators->n_members; i++) {
    uint32_t node = dominators->preorder[i];
    Realm *realm = &realms[node];
    uint32_t cut = MS_NO_NODE;
    if (realm->previous != MS_NO_NODE) {
      cut = realms[realm->previous].cut_at;
    } else if (i > 0) {
      const Realm *parent = &realms[dominators->parent[node]];
      cut = parent->next != MS_NO_NODE ? parent->next : parent->cut_at;
    }
    bool is_cut = cut != MS_NO_NODE && ms_tree_is_ancestor(dominators, node, cut);
    realm->cut_at = is_cut ? cut : MS_NO_NODE;
    if (realm->next == MS_NO_NODE)
      continue;
    if (is_cut && !ms_tree_is_ancestor(dominators, realm->next, cut))
      realm->next = MS_NO_NODE;
    else
      realms[realm->next].previous = node;
  }
  for (uint32_t i = dominators->n_members; i-- > 0;) {
    Realm *realm = &realms[dominators->preorder[i]];
    if (realm->next != MS_NO_NODE)
      realm->last = realms[realm->next].last;
  }
}

typedef struct {
  const MsTree *dominators;
  Realm *realms;
  GArray *regions;
  GArray *parents;
} Builder;

/* Returns the new region, or `parent` if the new one would be trivial. */
static uint32_t open_region(Builder *builder, uint32_t parent, MsRegion region) {
  MsRegion *outer = &g_array_index(builder->regions, MsRegion, parent);
  if (region.n_nodes == outer->n_nodes)
    outer->is_sequence |= region.is_sequence;
  if (region.n_nodes < 2 || region.n_nodes == outer->n_nodes)
    return parent;
  g_array_append_val(builder->regions, region);
  g_array_append_val(builder->parents, parent);
  return builder->regions->len - 1;
}

static bool is_whole_region(const Realm *realm) {
  return realm->cut_at == MS_NO_NODE && realm->targets[1] == MS_NO_NODE;
}

/* The region from `entry` up to `stop`, or to the end of its realm. */
static MsRegion span(const Builder *builder, uint32_t entry, uint32_t stop) {
  const uint32_t *size = builder->dominators->size;
  if (stop == MS_NO_NODE)
    return (MsRegion){entry, builder->realms[entry].targets[0], .n_nodes = size[entry]};
  return (MsRegion){entry, stop, .n_nodes = size[entry] - size[stop]};
}

/* Opens the regions that start at `node`, and returns the innermost one around it. */
static uint32_t enter_node(Builder *builder, uint32_t node, uint32_t around) {
  Realm *realm = &builder->realms[node];
  bool has_tail = is_whole_region(&builder->realms[realm->last]);
  if (realm->previous != MS_NO_NODE) {
    realm->sequence = builder->realms[realm->previous].sequence;
    around = builder->realms[realm->previous].around;
  }
  realm->around = around;
  if (realm->previous == MS_NO_NODE) {
    MsRegion sequence = span(builder, node, has_tail ? MS_NO_NODE : realm->last);
    sequence.is_sequence = true;
    bool has_parts = realm->next != MS_NO_NODE && (has_tail || realm->next != realm->last);
    realm->sequence = has_parts ? open_region(builder, around, sequence) : around;
  }
  if (realm->next == MS_NO_NODE && !has_tail)
    return around;
  return open_region(builder, realm->sequence, span(builder, node, realm->next));
}

static void list_nodes(MsRegions *result, uint32_t n_nodes) {
  const uint32_t *pre_index = result->nesting->pre_index;
  g_autofree uint32_t *keys = g_new(uint32_t, n_nodes);
  for (uint32_t node = 0; node < n_nodes; node++)
    keys[node] = pre_index[result->region_of[node]];
  g_auto(MsBuckets) sorted = ms_buckets_sort(keys, n_nodes, result->n_regions);
  result->nodes = g_steal_pointer(&sorted.members);
  for (uint32_t region = 0; region < result->n_regions; region++)
    result->regions[region].nodes = result->nodes + sorted.start[pre_index[region]];
}

MsRegions *ms_regions_new(const MsGraph *graph) {
  g_autoptr(MsTree) dominators = ms_dominators_new(graph);
  g_autofree Realm *realms = measure_realms(graph, dominators);
  link_chains(realms, dominators, graph->n_nodes);
  untangle_chains(realms, dominators);

  Builder builder = {dominators, realms, g_array_new(false, false, sizeof(MsRegion)),
                     g_array_new(false, false, sizeof(uint32_t))};
  MsRegion whole = {.entry = 0, .exit = MS_NO_NODE, .n_nodes = graph->n_nodes};
  uint32_t no_parent = MS_NO_NODE;
  g_array_append_val(builder.regions, whole);
  g_array_append_val(builder.parents, no_parent);

  MsRegions *result = g_new0(MsRegions, 1);
  result->region_of = g_new0(uint32_t, graph->n_nodes);
  for (uint32_t i = 0; i < dominators->n_members; i++) {
    uint32_t node = dominators->preorder[i];
    uint32_t around = i == 0 ? 0 : result->region_of[dominators->parent[node]];
    result->region_of[node] = enter_node(&builder, node, around);
  }
  result->n_regions = builder.regions->len;
  result->regions = (MsRegion *)g_array_free(builder.regions, false);
  result->nesting =
      ms_tree_new((uint32_t *)g_array_free(builder.parents, false), result->n_regions, 0);
  list_nodes(result, graph->n_nodes);
  return result;
}

void ms_regions_free(MsRegions *regions) {
  if (!regions)
    return;
  ms_tree_free(regions->nesting);
  g_free(regions->regions);
  g_free(regions->region_of);
  g_free(regions->nodes);
  g_free(regions);
}
