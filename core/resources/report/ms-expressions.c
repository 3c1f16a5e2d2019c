#include "resources/report/ms-expressions.h"

#include "base/ms-limits.h"
#include "resources/ms-occupancy.h"

/* Far above any figure, and low enough that a product of two fits. */
static const int64_t LARGEST = INT32_MAX;

enum {
  MOST_ARGUMENTS = 7,
  GENERATION_OFFSET = 1, /* LLVM's number for a generation is one less than its version. */
};

typedef struct {
  const char *function;
  const char *text; /* NULL once it has been evaluated, or while it is. */
  MsAsmValue value;
} Symbol;

struct MsAsmSymbols {
  MsArena *arena;
  GHashTable *by_name;
  GPtrArray *in_order;
};

typedef struct {
  const MsAsmSymbols *symbols;
  const MsTarget *target; /* NULL in the definition of a symbol. */
  const char *at;
  uint32_t depth;
} Reader;

static const MsAsmValue unknown = {MS_UNKNOWN_FIGURE};

static MsSlice strip_name(MsSlice name) {
  if (name.length >= 2 && name.start[0] == '"')
    name = ms_slice(name.start + 1, ms_slice_end(name) - 1);
  while (ms_slice_has_prefix(name, ".L"))
    name = ms_slice(name.start + 2, ms_slice_end(name));
  return name;
}

const char *ms_asm_plain_name(MsArena *arena, MsSlice symbol) {
  MsSlice name = strip_name(symbol);
  return ms_arena_strndup(arena, name.start, name.length);
}

static MsSlice name_at(const char *at) {
  const char *end = at;
  if (*at == '"') {
    end = strchr(at + 1, '"');
    return ms_slice(at, end ? end + 1 : at);
  }
  while (g_ascii_isalnum(*end) || *end == '_' || *end == '.' || *end == '$')
    end++;
  return ms_slice(at, end);
}

static bool accept(Reader *reader, char c) {
  reader->at = ms_skip_blanks(reader->at);
  if (*reader->at != c)
    return false;
  reader->at++;
  return true;
}

static MsAsmValue read_sum(Reader *reader);

static MsAsmValue read_whole(Reader *reader) {
  MsAsmValue value = read_sum(reader);
  char next = *ms_skip_blanks(reader->at);
  return next == '\0' || next == ';' || g_ascii_isalpha(next) ? value : unknown;
}

/* A symbol that depends on itself finds its own value unknown. */
static MsAsmValue value_of(const MsAsmSymbols *symbols, Symbol *symbol, uint32_t depth) {
  if (symbol->text) {
    Reader reader = {.symbols = symbols, .at = g_steal_pointer(&symbol->text), .depth = depth};
    symbol->value = read_whole(&reader);
  }
  return symbol->value;
}

static MsAsmValue read_symbol(const Reader *reader, MsSlice spelling) {
  MsSlice name = strip_name(spelling);
  g_autofree char *key = g_strndup(name.start, name.length);
  Symbol *symbol = g_hash_table_lookup(reader->symbols->by_name, key);
  if (!symbol)
    return unknown;
  MsAsmValue value = value_of(reader->symbols, symbol, reader->depth);
  if (!value.origin && value.number > 0)
    value.origin = symbol->function;
  return value;
}

/* The arguments are the most waves, the granule and the number of VGPRs, the generation, the waves
 * that LDS and the group size allow, and the SGPRs and VGPRs taken. */
static int64_t apply_occupancy(const int64_t *arguments) {
  if (arguments[0] == 0 || arguments[1] == 0)
    return MS_UNKNOWN_FIGURE;
  MsWaveRoom room = {.most_waves = arguments[0],
                     .vgpr_granule = arguments[1],
                     .n_vgprs = arguments[2],
                     .generation = MIN(arguments[3] + GENERATION_OFFSET, MS_GFX13)};
  return MIN(arguments[4], MIN(ms_waves_with_sgprs(&room, arguments[5]),
                               ms_waves_with_vgprs(&room, arguments[6])));
}

static int64_t apply(const MsTarget *target, MsSlice name, const int64_t *arguments, size_t count) {
  if (ms_slice_is(name, "alignto") && count == 2 && arguments[1] > 0)
    return (arguments[0] + arguments[1] - 1) / arguments[1] * arguments[1];
  if (ms_slice_is(name, "occupancy") && count == MOST_ARGUMENTS)
    return apply_occupancy(arguments);
  if (target && ms_slice_is(name, "extrasgprs") && count == 3)
    return ms_extra_sgprs(target, arguments[0], arguments[1], arguments[2]);
  if (target && ms_slice_is(name, "totalnumvgprs") && count == 2) {
    MsWaveRoom room = ms_wave_room(target);
    return ms_total_vgprs(&room, arguments[1], arguments[0]);
  }
  return MS_UNKNOWN_FIGURE;
}

/* Of equal arguments to `max` the first decides, and that is the function's own need. */
static MsAsmValue read_call(Reader *reader, MsSlice name) {
  int64_t arguments[MOST_ARGUMENTS];
  MsAsmValue greatest = unknown;
  size_t count = 0;
  do {
    MsAsmValue argument = read_sum(reader);
    if (argument.number < 0)
      return unknown;
    if (argument.number > greatest.number)
      greatest = argument;
    arguments[count++ % MOST_ARGUMENTS] = argument.number;
  } while (accept(reader, ','));
  if (!accept(reader, ')'))
    return unknown;
  if (ms_slice_is(name, "max") || ms_slice_is(name, "or")) /* `or` joins truth values. */
    return greatest;
  return (MsAsmValue){apply(reader->target, name, arguments, count)};
}

static MsAsmValue read_operand(Reader *reader) {
  if (accept(reader, '(')) {
    MsAsmValue value = read_sum(reader);
    return accept(reader, ')') ? value : unknown;
  }
  MsSlice name = name_at(reader->at);
  reader->at = ms_slice_end(name);
  if (name.length > 0 && g_ascii_isdigit(name.start[0])) {
    uint64_t number = g_ascii_strtoull(name.start, NULL, 0);
    return number <= (uint64_t)LARGEST ? (MsAsmValue){(int64_t)number} : unknown;
  }
  return accept(reader, '(') ? read_call(reader, name) : read_symbol(reader, name);
}

/* A figure is never negative, so a result that is counts as unknown. */
static MsAsmValue combine(MsAsmValue a, char sign, MsAsmValue b) {
  if (a.number < 0 || b.number < 0 || a.number > LARGEST || b.number > LARGEST ||
      (sign == '/' && b.number == 0))
    return unknown;
  int64_t number = sign == '+'   ? a.number + b.number
                   : sign == '-' ? a.number - b.number
                   : sign == '*' ? a.number * b.number
                                 : a.number / b.number;
  return number >= 0 && number <= LARGEST ? (MsAsmValue){number, a.origin ? a.origin : b.origin}
                                          : unknown;
}

static MsAsmValue read_product(Reader *reader) {
  MsAsmValue value = read_operand(reader);
  while (value.number >= 0 && (accept(reader, '*') || accept(reader, '/'))) {
    char sign = reader->at[-1];
    value = combine(value, sign, read_operand(reader));
  }
  return value;
}

static MsAsmValue read_sum(Reader *reader) {
  if (reader->depth >= MS_MAX_NESTING)
    return unknown;
  reader->depth++;
  MsAsmValue value = read_product(reader);
  while (value.number >= 0 && (accept(reader, '+') || accept(reader, '-'))) {
    char sign = reader->at[-1];
    value = combine(value, sign, read_product(reader));
  }
  reader->depth--;
  return value;
}

MsAsmSymbols *ms_asm_symbols_new(MsArena *arena) {
  MsAsmSymbols *symbols = ms_arena_new0(arena, MsAsmSymbols, 1);
  *symbols = (MsAsmSymbols){arena, g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new()};
  ms_arena_own(arena, symbols->by_name, (GDestroyNotify)g_hash_table_unref);
  ms_arena_own(arena, symbols->in_order, (GDestroyNotify)g_ptr_array_unref);
  return symbols;
}

void ms_asm_symbols_define(MsAsmSymbols *symbols, MsSlice definition) {
  MsArena *arena = symbols->arena;
  const char *text = ms_skip_blanks(ms_arena_strndup(arena, definition.start, definition.length));
  const char *name = ms_asm_plain_name(arena, name_at(text));
  const char *rest = ms_skip_blanks(ms_slice_end(name_at(text)));
  if (*rest != ',')
    return;
  const char *dot = strrchr(name, '.');
  Symbol *symbol = ms_arena_new0(arena, Symbol, 1);
  *symbol = (Symbol){.text = rest + 1, .value = unknown};
  if (dot)
    symbol->function = g_str_has_prefix(name, "amdgpu.max_")
                           ? MS_UNSEEN_CALLEE
                           : ms_arena_strndup(arena, name, dot - name);
  g_hash_table_insert(symbols->by_name, (char *)name, symbol);
  g_ptr_array_add(symbols->in_order, symbol);
}

/* llc defines a callee's symbols before its caller's, so in this order little is nested. */
void ms_asm_symbols_settle(MsAsmSymbols *symbols) {
  for (uint32_t i = 0; i < symbols->in_order->len; i++)
    value_of(symbols, symbols->in_order->pdata[i], 0);
}

MsAsmValue ms_asm_symbols_get(const MsAsmSymbols *symbols, const char *function,
                              const char *property) {
  g_autofree char *name = g_strconcat(function, ".", property, NULL);
  const Symbol *symbol = g_hash_table_lookup(symbols->by_name, name);
  return symbol ? symbol->value : unknown;
}

int64_t ms_asm_evaluate(const MsAsmSymbols *symbols, const char *text, const MsTarget *target) {
  return read_whole(&(Reader){symbols, target, text}).number;
}
