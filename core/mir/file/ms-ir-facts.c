#include "mir/file/ms-ir-facts.h"

#include "base/ms-arena.h"

/* What a definition or an attribute group says. */
typedef struct {
  MsIrFunction own;
  GSList *groups; /* The names of the groups that it refers to: "#0". */
} Attributes;

struct MsIrFacts {
  MsArena *arena;
  const char *triple;
  GHashTable *functions; /* From a name to Attributes. */
  GHashTable *groups;
};

/* A string with its quotes, a word, or one other character. Empty at the end. */
static MsSlice next_token(MsSlice *rest) {
  const char *at = rest->start;
  const char *end = ms_slice_end(*rest);
  while (at < end && (g_ascii_isspace(*at) || *at == ';'))
    at = *at == ';' ? strchrnul(at, '\n') : at + 1;
  const char *start = at = MIN(at, end);
  if (at < end && *at == '"') {
    at += 1 + strcspn(at + 1, "\"\n");
    at += *at == '"';
  } else if (at < end && (*at++ == '#' || ms_is_word_char(*start))) {
    while (ms_is_word_char(*at))
      at++;
  }
  at = MIN(at, end);
  *rest = ms_slice(at, end);
  return ms_slice(start, at);
}

const char *ms_ir_token_text(MsArena *arena, MsSlice token) {
  if (token.length < 2 || token.start[0] != '"')
    return ms_arena_strndup(arena, token.start, token.length);
  char *text = ms_arena_strndup(arena, token.start + 1, token.length - 2);
  char *to = text;
  for (const char *from = text; *from; from++) {
    if (from[0] == '\\' && g_ascii_isxdigit(from[1]) && g_ascii_isxdigit(from[2])) {
      *to++ = (char)(g_ascii_xdigit_value(from[1]) * 16 + g_ascii_xdigit_value(from[2]));
      from += 2;
    } else {
      from += from[0] == '\\' && from[1] == '\\';
      *to++ = *from;
    }
  }
  *to = '\0';
  return text;
}

static const char *assigned_value(MsArena *arena, MsSlice *rest) {
  return ms_slice_is(next_token(rest), "=") ? ms_ir_token_text(arena, next_token(rest)) : NULL;
}

static void attributes_free(void *data) {
  g_slist_free(((Attributes *)data)->groups);
}

/* Reads up to the first `closer` that is outside parentheses. */
static void read_attributes(MsArena *arena, MsSlice *rest, const char *closer, Attributes *into) {
  int depth = 0;
  for (MsSlice token; (token = next_token(rest)).length > 0;) {
    depth += ms_slice_is(token, "(") - ms_slice_is(token, ")");
    if (depth > 0)
      continue;
    if (ms_slice_is(token, closer))
      return;
    if (ms_slice_is(token, "strictfp"))
      into->own.strictfp = true;
    else if (ms_slice_is(token, "optnone"))
      into->own.optnone = true;
    else if (ms_slice_is(token, "\"target-cpu\""))
      into->own.cpu = assigned_value(arena, rest);
    else if (ms_slice_is(token, "\"target-features\""))
      into->own.features = assigned_value(arena, rest);
    else if (token.start[0] == '#')
      into->groups = g_slist_prepend(into->groups, (char *)ms_ir_token_text(arena, token));
  }
}

static bool is_calling_convention(MsSlice word) {
  return ms_slice_has_prefix(word, "amdgpu_") || ms_slice_has_prefix(word, "spir_") ||
         (word.length > 2 && ms_slice_has_prefix((MsSlice){ms_slice_end(word) - 2, 2}, "cc"));
}

/* From flags, accuracies, and intrinsics that need not round correctly. */
static MsIrFreedom read_freedom(MsSlice body) {
  static const char *const loose[] = {" contract ", " reassoc ", " afn ",     " arcp ",
                                      "!fpmath",    ".fmuladd.", "@llvm.sin", "@llvm.cos",
                                      "@llvm.exp",  "@llvm.log", "@llvm.pow", "@llvm.tan"};
  MsIrFreedom freedom = 0;
  for (MsSlice line; body.length > 0 && *ms_skip_blanks(body.start) != '}';) {
    ms_slice_next_line(&body, &line);
    if (memmem(line.start, line.length, " nsw ", 5))
      freedom |= MS_OVERFLOW_IS_POISON;
    if (!memmem(line.start, line.length, "float", 5) &&
        !memmem(line.start, line.length, "half", 4) &&
        !memmem(line.start, line.length, "double", 6))
      continue;
    bool is_fast = memmem(line.start, line.length, " fast ", 6);
    if (is_fast || memmem(line.start, line.length, " nsz ", 5))
      freedom |= MS_FLOATS_ZERO_UNSIGNED;
    for (size_t i = 0; i < G_N_ELEMENTS(loose); i++)
      if (is_fast || memmem(line.start, line.length, loose[i], strlen(loose[i])))
        freedom |= MS_FLOATS_ROUND_FREELY;
  }
  return freedom;
}

static void read_definition(MsIrFacts *facts, MsSlice *rest, MsIrDepth depth) {
  Attributes *attributes = ms_arena_new0(facts->arena, Attributes, 1);
  const char *start = rest->start;
  for (MsSlice token; !ms_slice_is(token = next_token(rest), "@");) {
    if (token.length == 0)
      return;
    if (is_calling_convention(token))
      attributes->own.calling_convention = ms_ir_token_text(facts->arena, token);
  }
  const char *name = ms_ir_token_text(facts->arena, next_token(rest));
  read_attributes(facts->arena, rest, "{", attributes);
  attributes->own.signature = ms_arena_strndup(facts->arena, start, rest->start - start);
  attributes->own.ir_freedom = depth == MS_IR_BODIES ? read_freedom(*rest) : 0;
  g_hash_table_insert(facts->functions, (char *)name, attributes);
}

static void read_group(MsIrFacts *facts, MsSlice *rest) {
  Attributes *attributes = ms_arena_new0(facts->arena, Attributes, 1);
  const char *name = ms_ir_token_text(facts->arena, next_token(rest));
  const char *start = rest->start;
  read_attributes(facts->arena, rest, "}", attributes);
  attributes->own.attributes = ms_arena_strndup(facts->arena, start, rest->start - start);
  g_hash_table_insert(facts->groups, (char *)name, attributes);
}

static bool accept(MsSlice *rest, const char *words) {
  const char *at = ms_skip_blanks(rest->start);
  if (at[0] != words[0] || at >= ms_slice_end(*rest) || !g_str_has_prefix(at, words) ||
      ms_is_word_char(at[strlen(words)]) || at[strlen(words)] == ':')
    return false;
  *rest = ms_slice(at + strlen(words), ms_slice_end(*rest));
  return true;
}

MsIrFacts *ms_ir_facts_new(MsSlice text, MsIrDepth depth) {
  MsIrFacts *facts = g_new0(MsIrFacts, 1);
  facts->arena = ms_arena_new();
  facts->functions = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, attributes_free);
  facts->groups = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, attributes_free);
  for (MsSlice line; text.length > 0; ms_slice_next_line(&text, &line)) {
    if (accept(&text, "define"))
      read_definition(facts, &text, depth);
    else if (accept(&text, "attributes"))
      read_group(facts, &text);
    else if (accept(&text, "target") && accept(&text, "triple"))
      facts->triple = assigned_value(facts->arena, &text);
  }
  return facts;
}

void ms_ir_facts_free(MsIrFacts *facts) {
  g_hash_table_unref(facts->functions);
  g_hash_table_unref(facts->groups);
  ms_arena_unref(facts->arena);
  g_free(facts);
}

const char *ms_ir_facts_triple(const MsIrFacts *facts) {
  return facts->triple;
}

void ms_ir_facts_offer_names(const MsIrFacts *facts, MsSuggestion *suggestion) {
  g_autofree const char **names =
      (const char **)g_hash_table_get_keys_as_array(facts->functions, NULL);
  for (const char **name = names; *name; name++)
    ms_suggestion_offer(suggestion, *name);
}

MsIrFunction ms_ir_facts_function(const MsIrFacts *facts, const char *name) {
  const Attributes *attributes = g_hash_table_lookup(facts->functions, name);
  if (!attributes)
    return (MsIrFunction){0};
  MsIrFunction function = attributes->own;
  for (const GSList *link = attributes->groups; link; link = link->next) {
    const Attributes *group = g_hash_table_lookup(facts->groups, link->data);
    if (!group)
      continue;
    function.cpu = function.cpu ? function.cpu : group->own.cpu;
    function.features = function.features ? function.features : group->own.features;
    function.attributes = function.attributes ? function.attributes : group->own.attributes;
    function.strictfp |= group->own.strictfp;
    function.optnone |= group->own.optnone;
  }
  return function;
}
