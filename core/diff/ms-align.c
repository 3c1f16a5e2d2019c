#include "diff/ms-align.h"

#define NONE UINT32_MAX

enum {
  /* An exact search looks at every pair of equal keys. It may look at this many. */
  PAIRS_FOR_FREE = 1 << 16,
  PAIRS_PER_KEY = 16,
  NARROWEST_BAND = 8,
  PHRASE_LENGTH = 8,
};

/* The occurrences of one key. */
typedef struct {
  uint64_t key;
  uint32_t n_before;
  uint32_t n_after;
  uint32_t start; /* Of its positions in `places`. */
  uint32_t seen;  /* How many of its occurrences in `before` a walk has passed. */
} Group;

typedef struct {
  Group *groups;
  uint32_t n_groups;
  uint32_t *group_of; /* For each key of `before`; NONE if `after` lacks it. */
  uint32_t *places;   /* Positions in `after`, group by group. */
  uint32_t length;    /* Of `before`. */
} Index;

static void index_clear(Index *index) {
  g_free(index->groups);
  g_free(index->group_of);
  g_free(index->places);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Index, index_clear)

/* A slot holds a group's number plus one, or 0 while it is free. */
static uint32_t *find_slot(const Index *index, uint32_t *slots, size_t mask, uint64_t key) {
  size_t at = ms_key_mix(0, key) & mask;
  while (slots[at] && index->groups[slots[at] - 1].key != key)
    at = (at + 1) & mask;
  return &slots[at];
}

static Index index_new(MsKeys before, MsKeys after) {
  Index index = {.groups = g_new0(Group, after.length + 1),
                 .group_of = g_new(uint32_t, before.length),
                 .places = g_new(uint32_t, after.length),
                 .length = before.length};
  size_t mask = ((size_t)2 << g_bit_storage(after.length)) - 1;
  g_autofree uint32_t *slots = g_new0(uint32_t, mask + 1);
  g_autofree uint32_t *group_after = g_new(uint32_t, after.length);

  for (uint32_t j = 0; j < after.length; j++) {
    uint32_t *slot = find_slot(&index, slots, mask, after.keys[j]);
    if (!*slot) {
      index.groups[index.n_groups].key = after.keys[j];
      *slot = ++index.n_groups;
    }
    group_after[j] = *slot - 1;
    index.groups[*slot - 1].n_after++;
  }
  for (uint32_t g = 0, end = 0; g < index.n_groups; g++)
    index.groups[g].start = end += index.groups[g].n_after;
  for (uint32_t j = after.length; j-- > 0;)
    index.places[--index.groups[group_after[j]].start] = j;
  for (uint32_t i = 0; i < before.length; i++) {
    uint32_t slot = *find_slot(&index, slots, mask, before.keys[i]);
    index.group_of[i] = slot ? slot - 1 : NONE;
    if (slot)
      index.groups[slot - 1].n_before++;
  }
  return index;
}

static bool is_repetitive(const Index *index) {
  uint64_t pairs = 0;
  for (uint32_t g = 0; g < index->n_groups; g++)
    pairs += (uint64_t)index->groups[g].n_before * index->groups[g].n_after;
  return pairs > PAIRS_FOR_FREE + (uint64_t)PAIRS_PER_KEY * index->length;
}

static void add_pair(GArray *pairs, uint32_t before, uint32_t after) {
  MsPair pair = {before, after};
  g_array_append_val(pairs, pair);
}

/* Common subsequences under construction: for each length, the one that ends earliest. */
typedef struct {
  MsPair pair;
  uint32_t previous;
} Link;

typedef struct {
  GArray *links;
  uint32_t *last_link;
  uint32_t *last_place;
  uint32_t longest;
} Chains;

static void chains_offer(Chains *chains, MsPair pair) {
  uint32_t low = 0;
  uint32_t high = chains->longest;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (chains->last_place[middle] < pair.after)
      low = middle + 1;
    else
      high = middle;
  }
  if (low < chains->longest && chains->last_place[low] == pair.after)
    return;
  Link link = {pair, low ? chains->last_link[low - 1] : NONE};
  chains->last_link[low] = chains->links->len;
  chains->last_place[low] = pair.after;
  chains->longest = MAX(chains->longest, low + 1);
  g_array_append_val(chains->links, link);
}

/* Hunt and Szymanski's algorithm. In repetitive input, an occurrence of a key may only pair with
 * those of about the same rank, which bounds the work. */
static void add_longest_chain(Index *index, MsPair origin, GArray *pairs) {
  uint64_t band = is_repetitive(index) ? NARROWEST_BAND + PAIRS_FOR_FREE / index->length : NONE;
  g_autoptr(GArray) links = g_array_new(false, false, sizeof(Link));
  g_autofree uint32_t *last_link = g_new(uint32_t, index->length);
  g_autofree uint32_t *last_place = g_new(uint32_t, index->length);
  Chains chains = {links, last_link, last_place, 0};

  for (uint32_t i = 0; i < index->length; i++) {
    if (index->group_of[i] == NONE)
      continue;
    Group *group = &index->groups[index->group_of[i]];
    uint64_t centre = (uint64_t)group->seen++ * group->n_after / group->n_before;
    uint64_t first = centre > band ? centre - band : 0;
    for (uint64_t rank = MIN(centre + band + 1, group->n_after); rank-- > first;)
      chains_offer(&chains, (MsPair){i, index->places[group->start + rank]});
  }

  uint32_t end = pairs->len + chains.longest;
  g_array_set_size(pairs, end);
  for (uint32_t at = chains.longest ? last_link[chains.longest - 1] : NONE; at != NONE;) {
    const Link *link = &g_array_index(links, Link, at);
    g_array_index(pairs, MsPair, --end) =
        (MsPair){origin.before + link->pair.before, origin.after + link->pair.after};
    at = link->previous;
  }
}

static MsKeys slice(MsKeys keys, uint32_t start, uint32_t end) {
  return (MsKeys){keys.keys + start, end - start};
}

/* For each position, a key for the few keys that start there. */
static uint64_t *phrases_of(MsKeys keys) {
  uint64_t *phrases = g_new0(uint64_t, keys.length);
  for (uint32_t i = 0; i < keys.length; i++)
    for (uint32_t k = i; k < MIN(i + PHRASE_LENGTH, keys.length); k++)
      phrases[i] = ms_key_mix(phrases[i], keys.keys[k]);
  return phrases;
}

typedef struct {
  MsKeys before;
  MsKeys after;
  GArray *pairs;
} Alignment;

static void align_stretch(const Alignment *alignment, MsPair start, MsPair end, bool by_phrase);

/* Where single keys repeat too much to tell places apart, runs of them often do not. */
static void align_by_phrase(const Alignment *alignment, MsPair start, MsPair end) {
  g_autofree uint64_t *before = phrases_of(slice(alignment->before, start.before, end.before));
  g_autofree uint64_t *after = phrases_of(slice(alignment->after, start.after, end.after));
  g_auto(Index) index = index_new((MsKeys){before, end.before - start.before},
                                  (MsKeys){after, end.after - start.after});
  g_autoptr(GArray) anchors = g_array_new(false, false, sizeof(MsPair));

  add_longest_chain(&index, start, anchors);
  for (uint32_t i = 0; i < anchors->len; i++) {
    MsPair anchor = g_array_index(anchors, MsPair, i);
    align_stretch(alignment, start, anchor, false);
    add_pair(alignment->pairs, anchor.before, anchor.after);
    start = (MsPair){anchor.before + 1, anchor.after + 1};
  }
  align_stretch(alignment, start, end, false);
}

static void align_stretch(const Alignment *alignment, MsPair start, MsPair end, bool by_phrase) {
  const uint64_t *before = alignment->before.keys;
  const uint64_t *after = alignment->after.keys;
  uint32_t n_suffix = 0;

  while (start.before < end.before && start.after < end.after &&
         before[start.before] == after[start.after])
    add_pair(alignment->pairs, start.before++, start.after++);
  while (start.before < end.before && start.after < end.after &&
         before[end.before - 1] == after[end.after - 1]) {
    end = (MsPair){end.before - 1, end.after - 1};
    n_suffix++;
  }
  if (start.before < end.before && start.after < end.after) {
    g_auto(Index) index = index_new(slice(alignment->before, start.before, end.before),
                                    slice(alignment->after, start.after, end.after));
    if (by_phrase && is_repetitive(&index))
      align_by_phrase(alignment, start, end);
    else
      add_longest_chain(&index, start, alignment->pairs);
  }
  for (uint32_t i = 0; i < n_suffix; i++)
    add_pair(alignment->pairs, end.before + i, end.after + i);
}

static void pair_in_turn(MsKeys before, MsKeys after, bool only_unique, GArray *pairs) {
  g_auto(Index) index = index_new(before, after);
  for (uint32_t i = 0; i < before.length; i++) {
    if (index.group_of[i] == NONE)
      continue;
    Group *group = &index.groups[index.group_of[i]];
    bool is_unique = group->n_before == 1 && group->n_after == 1;
    if (group->seen < group->n_after && (is_unique || !only_unique))
      add_pair(pairs, i, index.places[group->start + group->seen++]);
  }
}

GArray *ms_align(MsKeys before, MsKeys after, MsAlignMode mode) {
  GArray *pairs = g_array_sized_new(false, false, sizeof(MsPair), MIN(before.length, after.length));
  if (before.length == 0 || after.length == 0)
    return pairs;
  if (mode == MS_ALIGN_IN_ORDER)
    align_stretch(&(Alignment){before, after, pairs}, (MsPair){0, 0},
                  (MsPair){before.length, after.length}, true);
  else
    pair_in_turn(before, after, mode == MS_ALIGN_UNIQUE, pairs);
  return pairs;
}
