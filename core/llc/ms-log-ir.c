#include "llc/ms-log-ir.h"

#include "base/ms-put.h"
#include "ir/ms-ir-lines.h"
#include "ir/ms-ir-places.h"
#include "llc/ms-log-line.h"
#include "mir/file/ms-ir-facts.h"

#define STARTS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
  /* Functions wait for the metadata at the end of their module, which has their places. */
  MOST_HELD_BYTES = 128 * 1024 * 1024
};

typedef enum {
  IDLE,
  BETWEEN_FUNCTIONS,
  IN_FUNCTION,
  IN_BLOCKS, /* That have no `define` ahead of them. */
} State;

/* A function's text, or a part of it. */
typedef struct {
  char *function; /* NULL if nothing names it. */
  GString *body;
  GString *before; /* In a diff; otherwise NULL. */
  MsDumpFlags flags;
  GHashTable *labels; /* Of a loop, whose dump has an exit once for each edge to it. */
  bool is_repeat;     /* The block in hand. */
  uint32_t n_blocks;
  uint64_t first_line;
  uint64_t last_line;
} Piece;

struct MsLogIr {
  void (*emit)(const MsDump *dump, void *data);
  void *data;
  State state;
  MsLogBanner banner;
  char **subjects;   /* The functions that the banner names, or NULL. */
  GPtrArray *pieces; /* The last is in hand, unless it is between functions. */
  size_t held_bytes;
  GString *metadata;
  GPtrArray *module;   /* The names in the last dump of a module. */
  GHashTable *given;   /* The functions that have been given. */
  GHashTable *by_code; /* From the fingerprint of a function's last diff to its name. */
  char *last_function; /* That a pass ran on, and so has the loops that follow. */
};

static void free_piece(void *data) {
  Piece *piece = data;
  g_free(piece->function);
  g_string_free(piece->body, true);
  if (piece->before)
    g_string_free(piece->before, true);
  g_clear_pointer(&piece->labels, g_hash_table_unref);
  g_free(piece);
}

MsLogIr *ms_log_ir_new(void (*emit)(const MsDump *dump, void *data), void *data) {
  MsLogIr *ir = g_new(MsLogIr, 1);
  *ir = (MsLogIr){.emit = emit,
                  .data = data,
                  .pieces = g_ptr_array_new_with_free_func(free_piece),
                  .metadata = g_string_new(NULL),
                  .module = g_ptr_array_new_with_free_func(g_free),
                  .by_code = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                  .given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  return ir;
}

void ms_log_ir_free(MsLogIr *ir) {
  ms_log_banner_clear(&ir->banner);
  g_strfreev(ir->subjects);
  g_ptr_array_unref(ir->pieces);
  g_string_free(ir->metadata, true);
  g_ptr_array_unref(ir->module);
  g_hash_table_unref(ir->given);
  g_hash_table_unref(ir->by_code);
  g_free(ir->last_function);
  g_free(ir);
}

static Piece *in_hand(const MsLogIr *ir) {
  return ir->pieces->pdata[ir->pieces->len - 1];
}

size_t ms_log_ir_length(const MsLogIr *ir) {
  const Piece *piece = ir->state >= IN_FUNCTION ? in_hand(ir) : NULL;
  return piece ? piece->body->len + (piece->before ? piece->before->len : 0) : 0;
}

static bool starts_with_any(const char *text, const char *const *starts) {
  while (*starts && !g_str_has_prefix(text, *starts))
    starts++;
  return *starts != NULL;
}

static void set_last_function(MsLogIr *ir, const char *function) {
  g_autofree char *earlier = g_steal_pointer(&ir->last_function);
  ir->last_function = g_strdup(function);
}

/* Giving the dumps. */

static MsDump describe(const MsLogIr *ir, const char *function) {
  return (MsDump){.language = MS_LANGUAGE_IR,
                  .kind = ir->banner.kind,
                  .function = function,
                  .title = ir->banner.title,
                  .pass = ir->banner.pass};
}

static bool is_subject(const MsLogIr *ir, const char *function) {
  return !ir->subjects || g_strv_contains((const char *const *)ir->subjects, function);
}

/* A diff's first side only approaches the order of the blocks, so it is the last resort. */
static void give(MsLogIr *ir, const Piece *piece, MsMetadata *metadata) {
  MsDump dump = describe(ir, piece->function);
  dump.flags = piece->flags | (is_subject(ir, piece->function) ? 0 : MS_DUMP_INCIDENTAL);
  dump.n_blocks = piece->n_blocks;
  dump.first_line = piece->first_line;
  dump.last_line = piece->last_line;
  if (g_hash_table_add(ir->given, g_strdup(piece->function)) && piece->before &&
      piece->before->len > 0) {
    MsDump before = dump;
    before.kind = MS_DUMP_BEFORE;
    before.body = piece->before->str;
    before.length = piece->before->len;
    ir->emit(&before, ir->data);
  }
  g_autofree char *placed = metadata ? ms_ir_add_places(piece->body->str, metadata) : NULL;
  dump.body = placed ? placed : piece->body->str;
  dump.length = strlen(dump.body);
  if (dump.length > 0)
    ir->emit(&dump, ir->data);
}

/* A diff of a module has that in place of each function's name, so its code must tell which it is.
 */
static void name_by_code(MsLogIr *ir, Piece *piece) {
  g_autofree char *name = NULL;
  if (piece->before)
    g_hash_table_steal_extended(
        ir->by_code, GSIZE_TO_POINTER(ms_ir_fingerprint(piece->before->str)), NULL, (void **)&name);
  if (!piece->function)
    piece->function = g_steal_pointer(&name);
  if (piece->function && (piece->before || ir->banner.kind == MS_DUMP_BARE))
    g_hash_table_insert(ir->by_code, GSIZE_TO_POINTER(ms_ir_fingerprint(piece->body->str)),
                        g_strdup(piece->function));
}

/* Under -print-module-scope all functions follow a pass that ran on one. */
static const Piece *find_only_subject(const MsLogIr *ir) {
  for (uint32_t i = 0; ir->subjects && *ir->banner.function != '(' && i < ir->pieces->len; i++) {
    const Piece *piece = ir->pieces->pdata[i];
    if (piece->function && is_subject(ir, piece->function))
      return piece;
  }
  return ir->pieces->len == 1 ? ir->pieces->pdata[0] : NULL;
}

static void flush(MsLogIr *ir) {
  if (ir->state == IN_FUNCTION)
    in_hand(ir)->flags |= MS_DUMP_CUT_SHORT;
  g_autoptr(MsMetadata) metadata =
      ir->metadata->len > 0 ? ms_metadata_new((MsSlice){ir->metadata->str, ir->metadata->len})
                            : NULL;
  for (uint32_t i = 0; i < ir->pieces->len; i++)
    name_by_code(ir, ir->pieces->pdata[i]);
  const Piece *only = find_only_subject(ir);
  for (uint32_t i = 0; i < ir->pieces->len; i++) {
    const Piece *piece = ir->pieces->pdata[i];
    if (piece->function && (!only || piece == only))
      give(ir, piece, metadata);
  }
  if (only && only->function)
    set_last_function(ir, only->function);
  g_ptr_array_set_size(ir->pieces, 0);
  g_string_truncate(ir->metadata, 0);
  ir->held_bytes = 0;
  ir->state = MIN(ir->state, BETWEEN_FUNCTIONS);
}

void ms_log_ir_end(MsLogIr *ir) {
  if (ir->state != IDLE)
    flush(ir);
  ir->state = IDLE;
}

/* Banners. */

/* "f", "(f, g)", "loop %l in function f" or "[module]". */
static char **list_subjects(const char *subject) {
  static const char of_loop[] = " in function ";
  if (!subject || g_str_equal(subject, "[module]"))
    return NULL;
  if (g_str_has_prefix(subject, "loop ") && strstr(subject, of_loop))
    subject = strstr(subject, of_loop) + strlen(of_loop);
  if (*subject != '(' || !g_str_has_suffix(subject, ")"))
    return g_strdupv((char *[]){(char *)subject, NULL});
  g_autofree char *list = g_strndup(subject + 1, strlen(subject) - 2);
  return g_strsplit(list, ", ", -1);
}

static void give_unchanged(MsLogIr *ir, const char *function) {
  MsDump dump = describe(ir, function);
  /* The reader gives that of a single function, which may be in any language. */
  if (!g_str_equal(function, ir->banner.function))
    ir->emit(&dump, ir->data);
}

void ms_log_ir_begin(MsLogIr *ir, const MsLogBanner *banner, uint64_t number) {
  ms_log_ir_end(ir);
  ms_log_banner_clear(&ir->banner);
  ir->banner = ms_log_banner_copy(banner);
  g_strfreev(ir->subjects);
  ir->subjects = list_subjects(banner->function);
  if (ir->subjects && ir->subjects[0] && g_hash_table_contains(ir->given, ir->subjects[0]))
    set_last_function(ir, ir->subjects[0]);
  for (uint32_t i = 0;
       banner->unchanged && banner->function && !ir->subjects && i < ir->module->len; i++)
    give_unchanged(ir, ir->module->pdata[i]);
  for (char **subject = ir->subjects; banner->unchanged && subject && *subject; subject++)
    give_unchanged(ir, *subject);
  if (banner->has_dump && banner->kind != MS_DUMP_REJECTED)
    ir->state = BETWEEN_FUNCTIONS;
  if (banner->rest)
    ms_log_ir_add_line(ir, banner->rest, number);
}

/* Lines. */

static Piece *begin_piece(MsLogIr *ir, State state, const char *function, uint64_t number) {
  Piece *piece = g_new(Piece, 1);
  *piece = (Piece){.function = function ? g_utf8_make_valid(function, -1) : NULL,
                   .body = g_string_new(NULL),
                   .first_line = number,
                   .last_line = number};
  g_ptr_array_add(ir->pieces, piece);
  ir->state = state;
  return piece;
}

/* A label's comment lists its predecessors in an order that means nothing. */
static void add_code(MsLogIr *ir, char side, const char *text, uint64_t number) {
  Piece *piece = in_hand(ir);
  if (*text == '\0' || *text == ';')
    return;
  MsSlice label = ms_ir_label_at(text);
  if (piece->labels && label.length > 0)
    piece->is_repeat = !g_hash_table_add(piece->labels, g_strndup(label.start, label.length));
  if (piece->is_repeat)
    return;
  size_t length = label.length > 0 ? label.length + 1 : strlen(text);
  piece->last_line = number;
  ir->held_bytes += length;
  if (side != '+' && piece->before)
    ms_put(ms_put_bytes(piece->before, text, length), "\n");
  if (side == '-')
    return;
  if (!g_str_has_prefix(text, "define "))
    piece->n_blocks += label.length > 0 || piece->n_blocks == 0;
  ms_put(ms_put_bytes(piece->body, text, length), "\n");
}

static void begin_function(MsLogIr *ir, const char *text, uint64_t number) {
  if (ir->held_bytes > MOST_HELD_BYTES)
    flush(ir);
  g_autoptr(MsArena) arena = ms_arena_new();
  const Piece *piece =
      begin_piece(ir, IN_FUNCTION, ms_ir_token_text(arena, ms_ir_defined_name(text)), number);
  if (!ir->subjects && (ir->banner.function || ir->banner.kind == MS_DUMP_BARE))
    g_ptr_array_add(ir->module, g_strdup(piece->function));
  add_code(ir, ' ', text, number);
}

static const char *sole_subject(const MsLogIr *ir) {
  return ir->subjects && ir->subjects[0] && !ir->subjects[1] ? ir->subjects[0] : NULL;
}

/* Up to LLVM 17 a banner has only the loop's own name. */
static void begin_part(MsLogIr *ir, MsDumpFlags part, uint64_t number) {
  bool is_named = ir->banner.function && g_str_has_prefix(ir->banner.function, "loop ");
  Piece *piece =
      begin_piece(ir, IN_BLOCKS, is_named ? sole_subject(ir) : ir->last_function, number);
  piece->flags = part;
  piece->labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static void begin_diff(MsLogIr *ir, const char *function, uint64_t number) {
  bool is_named = function && !strchr("([", *function);
  begin_piece(ir, IN_BLOCKS, is_named ? function : NULL, number)->before = g_string_new(NULL);
}

static bool is_of_blocks(const char *line) {
  return strchr(" \t+-;", *line) || ms_ir_label_at(line).length > 0;
}

static bool read_block_line(MsLogIr *ir, const char *line, uint64_t number) {
  if (!is_of_blocks(line) || ms_log_line_ends_dump(line)) {
    flush(ir);
    return false;
  }
  bool is_signed = in_hand(ir)->before && (*line == '+' || *line == '-');
  add_code(ir, is_signed ? *line : ' ', ms_skip_blanks(line + is_signed), number);
  return true;
}

static bool read_function_line(MsLogIr *ir, const char *line, uint64_t number) {
  const char *text = ms_skip_blanks(line);
  if (ms_log_line_ends_dump(text) || g_str_has_prefix(text, "define ")) {
    flush(ir);
    return false;
  }
  if (starts_with_any(text, STARTS("...", "[.", "(.", "<", "…")))
    in_hand(ir)->flags |= MS_DUMP_CUT_SHORT;
  else if (*text == '}')
    ir->state = BETWEEN_FUNCTIONS;
  else
    add_code(ir, ' ', text, number);
  return true;
}

/* Whether the line is the first of blocks that have no `define`. */
static bool begins_blocks(MsLogIr *ir, const char *line, uint64_t number) {
  const char *text = ms_skip_blanks(line + (*line == '+' || *line == '-'));
  bool is_code = (text > line && (strchr("%#", *text) || g_ascii_islower(*text))) ||
                 (ms_ir_label_at(text).length > 0 &&
                  strchr(";", *ms_skip_blanks(ms_slice_end(ms_ir_label_at(text)) + 1)));
  if (starts_with_any(text, STARTS("; Preheader:", "; Loop:", "; No preheader")))
    begin_part(ir, MS_DUMP_OF_LOOP, number);
  else if (is_code && ir->banner.function)
    begin_diff(ir, sole_subject(ir), number);
  else if (is_code)
    begin_part(ir, MS_DUMP_OF_REGION, number);
  return ir->state == IN_BLOCKS;
}

static bool read_module_line(MsLogIr *ir, const char *line, uint64_t number) {
  const char *text = ms_skip_blanks(line);
  bool is_first = ir->pieces->len == 0;
  if (g_str_has_prefix(text, "; ModuleID") && !is_first) {
    ms_log_ir_end(ir); /* The tool's own output has followed its last dump. */
  } else if (g_str_has_prefix(text, "; ModuleID") && !ir->subjects) {
    g_ptr_array_set_size(ir->module, 0);
  } else if (g_str_has_prefix(text, "define ")) {
    begin_function(ir, text, number);
  } else if (*text == '!' && ir->metadata->len < MOST_HELD_BYTES) {
    ms_put(ms_put(ir->metadata, text), "\n");
  } else if (starts_with_any(text, STARTS("attributes #", "target "))) {
    return false;
  } else if (starts_with_any(text, STARTS("declare ", "source_filename", "module asm", "@", "$",
                                          "Printing <")) ||
             (*text == '%' && strstr(text, " = type "))) {
    return true;
  } else if (is_first && begins_blocks(ir, line, number)) {
    return read_block_line(ir, line, number);
  } else if (!strchr(";!", *text)) {
    flush(ir);
    return false;
  }
  return !g_str_has_prefix(text, "define ");
}

bool ms_log_ir_add_line(MsLogIr *ir, const char *line, uint64_t number) {
  static const char heading[] = "*** IR for function ";
  if (ir->state == IDLE)
    return false;
  line = ms_log_line_skip_margin(ir->banner.margin, line);
  if (*line == '\0')
    return true;
  if (g_str_has_prefix(line, heading) && g_str_has_suffix(line + strlen(heading), " ***")) {
    g_autofree char *name =
        g_strndup(line + strlen(heading), strlen(line) - strlen(heading) - strlen(" ***"));
    begin_diff(ir, name, number);
    return true;
  }
  if (*line == '*' || g_str_has_prefix(line, "; ***")) {
    ms_log_ir_end(ir); /* "IR Pass … ignored", or the verifier. */
    return false;
  }
  if (ir->state == IN_BLOCKS)
    return read_block_line(ir, line, number);
  return (ir->state == IN_FUNCTION && read_function_line(ir, line, number)) ||
         read_module_line(ir, line, number);
}
