#include "source/split/ms-code-digests.h"

#include "base/ms-hash.h"
#include "llc/ms-llc-job.h"

#define BEGIN "-- Begin function "
#define END "-- End function"

typedef struct {
  uint64_t hash;
  GHashTable *labels; /* Each by the hash of its name, to how many came before it. */
} Digest;

static uint64_t mix(uint64_t hash, MsSlice text) {
  return ms_hash_add_text(hash, text.start, text.length);
}

static bool has_any_prefix(MsSlice text, const char *const *prefixes) {
  while (*prefixes && !ms_slice_has_prefix(text, *prefixes))
    prefixes++;
  return *prefixes != NULL;
}

/* ".LBB12_3", "Ltmp5", "lCPI2_0", "$func_end4", and in comments "BB12_3". */
static bool is_numbered_label(MsSlice word) {
  static const char *const stems[] = {
      "BB",        "CPI",        "JTI",        "PC",       "GCC_except_table",
      "exception", "func_begin", "func_end",   "oh",       "tmp",
      "pcrel_hi",  "post_getpc", "tlsdesc_hi", "unnamed_", NULL};
  size_t lead = 0;
  while (lead < word.length && strchr(".$Ll_", word.start[lead]))
    lead++;
  MsSlice stem = {word.start + lead, word.length - lead};
  if (stem.length == 0)
    return false;
  /* The base of position-independent code on 32-bit x86 is ".L3$pb". */
  if (g_ascii_isdigit(*stem.start))
    return lead > 0 && word.start[lead - 1] == 'L';
  for (const char *const *known = stems; *known; known++) {
    if (**known == *stem.start && ms_slice_has_prefix(stem, *known) &&
        stem.length > strlen(*known) && g_ascii_isdigit(stem.start[strlen(*known)]))
      return lead > 0 || g_ascii_isupper(*stem.start);
  }
  return false;
}

static void add_word(Digest *digest, MsSlice word) {
  if (!is_numbered_label(word)) {
    digest->hash = mix(digest->hash, word);
    return;
  }
  void *key = GSIZE_TO_POINTER((gsize)mix(MS_HASH_START, word));
  void *number = g_hash_table_lookup(digest->labels, key);
  if (!number)
    g_hash_table_insert(digest->labels, key,
                        number = GUINT_TO_POINTER(g_hash_table_size(digest->labels) + 1));
  digest->hash = mix(digest->hash, (MsSlice){(const char *)&number, sizeof number});
}

/* Blanks do not count, since comments are aligned after labels of any length. */
static void add_line(Digest *digest, MsSlice line) {
  line = ms_slice_trim(line);
  if (line.length == 0 ||
      (*line.start == '.' &&
       has_any_prefix(line, MS_WORDS(".loc", ".file", ".cv_", ".section", ".text", ".Ltmp",
                                     ".cfi_sections", ".amdgcn_target", ".amdhsa_code_object"))))
    return;
  for (const char *at = line.start, *end = ms_slice_end(line); at < end;) {
    const char *start = at++;
    while (at < end && *start != '-' && ms_is_word_char(*start) && *at != '-' &&
           ms_is_word_char(*at))
      at++;
    if (!ms_is_blank(*start))
      add_word(digest, ms_slice(start, at));
  }
}

static const char *find(MsSlice text, const char *part) {
  return memmem(text.start, text.length, part, strlen(part));
}

MsCodeDigests *ms_code_digests_new(MsSlice assembly) {
  MsCodeDigests *digests = g_new(MsCodeDigests, 1);
  *digests = (MsCodeDigests){g_ptr_array_new_with_free_func(g_free),
                             g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free)};
  for (const char *begin; (begin = find(assembly, BEGIN));) {
    MsSlice rest = ms_slice(begin + strlen(BEGIN), ms_slice_end(assembly));
    MsSlice name = {rest.start, 0};
    ms_slice_next_line(&rest, &name);
    const char *end = find(rest, END) ?: ms_slice_end(rest);
    assembly = ms_slice(end, ms_slice_end(assembly));

    g_autoptr(GHashTable) labels = g_hash_table_new(NULL, NULL);
    Digest digest = {.hash = MS_HASH_START, .labels = labels};
    rest = ms_slice(rest.start, end);
    for (MsSlice line; ms_slice_next_line(&rest, &line);)
      add_line(&digest, line);
    char *key = g_strndup(name.start, name.length);
    g_ptr_array_add(digests->names, key);
    g_hash_table_insert(digests->by_name, key, g_memdup2(&digest.hash, sizeof digest.hash));
  }
  return digests;
}

void ms_code_digests_free(MsCodeDigests *digests) {
  g_hash_table_unref(digests->by_name);
  g_ptr_array_unref(digests->names);
  g_free(digests);
}

bool ms_code_digests_agree(const MsCodeDigests *a, const MsCodeDigests *b, const char *function) {
  const uint64_t *first = g_hash_table_lookup(a->by_name, function);
  const uint64_t *second = g_hash_table_lookup(b->by_name, function);
  return first && second ? *first == *second : first == second;
}
