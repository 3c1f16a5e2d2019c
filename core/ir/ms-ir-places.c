#include "ir/ms-ir-places.h"

#include "base/ms-put.h"
#include "ir/ms-ir-lines.h"
#include "mir/debug/ms-debug-loc.h"
#include "mir/debug/ms-loc-reader.h"

#define DBG ", !dbg "

typedef const MsDebugLoc *(*Resolve)(MsSlice reference, void *data);

/* The "!7" of a row's `!dbg`, or empty. */
static MsSlice find_reference(MsSlice code) {
  const char *found = memmem(code.start, code.length, DBG "!", strlen(DBG "!"));
  const char *start = found ? found + strlen(DBG) : code.start;
  return (MsSlice){start, found ? 1 + strspn(start + 1, G_CSET_DIGITS) : 0};
}

static char *annotate(const char *text, Resolve resolve, void *data) {
  GString *out = NULL;
  const char *copied = text;
  MsSlice rest = {text, strlen(text)};
  for (MsSlice line; ms_slice_next_line(&rest, &line);) {
    MsSlice reference = find_reference(line);
    const MsDebugLoc *loc = reference.length > 1 && *ms_ir_code_end(line.start) != ';'
                                ? resolve(reference, data)
                                : NULL;
    if (!loc)
      continue;
    out =
        ms_put_bytes(out ? out : g_string_new(NULL), copied, (size_t)(ms_slice_end(line) - copied));
    copied = ms_slice_end(line);
    ms_debug_loc_print(ms_put(out, " ; "), loc, true);
  }
  return out ? g_string_free(ms_put(out, copied), false) : NULL;
}

static const MsDebugLoc *read_node(MsSlice reference, void *reader) {
  return ms_loc_reader_node(reader, reference);
}

char *ms_ir_add_places(const char *text, MsMetadata *metadata) {
  g_autoptr(MsArena) arena = ms_arena_new();
  g_auto(MsLocReader) reader = {.arena = arena, .metadata = metadata};
  return annotate(text, read_node, &reader);
}

static void *key_of(MsSlice reference) {
  return GSIZE_TO_POINTER(g_ascii_strtoull(reference.start + 1, NULL, 10));
}

static const MsDebugLoc *look_up(MsSlice reference, void *places) {
  return g_hash_table_lookup(places, key_of(reference));
}

/* Where rows disagree, the pass has given some of them another place, and it is not known which. */
static void learn(GHashTable *places, const MsInstr *old, const MsInstr *new) {
  MsSlice reference = find_reference((MsSlice){new->trailer, strlen(new->trailer)});
  if (reference.length <= 1)
    return;
  void *known = NULL;
  bool agrees = !g_hash_table_lookup_extended(places, key_of(reference), NULL, &known) ||
                ms_debug_loc_equal(known, old->loc);
  g_hash_table_insert(places, key_of(reference), agrees ? (void *)old->loc : NULL);
}

char *ms_ir_inherit_places(const char *text, const MsFunction *before, const MsFunction *after) {
  g_autofree MsInstrHome *homes = ms_function_find_homes(before, after->n_instr_ids);
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  for (uint32_t b = 0; b < after->n_blocks; b++) {
    const MsBlock *block = after->blocks[b];
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      const MsInstr *new = block->instrs[i];
      const MsInstr *old = homes[new->id].instr;
      if (old && old->loc && !new->loc &&new->trailer &&g_str_equal(old->opcode, new->opcode))
        learn(places, old, new);
    }
  }
  return g_hash_table_size(places) > 0 ? annotate(text, look_up, places) : NULL;
}

static MsSlice next_code(const char **at) {
  MsSlice code = ms_slice(*at, ms_ir_code_end(*at));
  *at = strchrnul(ms_slice_end(code), '\n');
  *at += **at == '\n';
  return ms_slice_trim(code);
}

bool ms_ir_same_code(const char *a, const char *b) {
  while (*a && *b) {
    MsSlice first = next_code(&a);
    MsSlice second = next_code(&b);
    if (first.length != second.length || memcmp(first.start, second.start, first.length) != 0)
      return false;
  }
  return *a == *b;
}

uint64_t ms_ir_fingerprint(const char *text) {
  uint64_t sum = 0;
  while (*text) {
    MsSlice code = next_code(&text);
    uint64_t key = 0;
    for (const char *at = code.start; at < ms_slice_end(code); at++) {
      key = (key ^ (uint8_t)*at) * 0x100000001b3U;
      at += *at == '!' || *at == '#' ? strspn(at + 1, G_CSET_DIGITS) : 0;
    }
    sum += ms_slice_has_prefix(code, "define ") || *code.start == '}' ? 0 : key ^ key >> 29;
  }
  return sum;
}
