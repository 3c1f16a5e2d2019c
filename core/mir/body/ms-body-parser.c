#include "mir/body/ms-body-parser.h"

#include "base/ms-limits.h"
#include "mir/body/ms-instr-parser.h"
#include "mir/body/ms-successors.h"
#include "mir/debug/ms-loc-reader.h"

#include <glib/gi18n-lib.h>

enum {
  MAX_RAW_NAME_BYTES = 1200 /* LLVM cuts the names of blocks at 1,024. */
};

typedef struct {
  MsParser *parser;
  MsScanner *scanner;
  MsArena *arena;
  GPtrArray *blocks; /* In layout order. */
  GPtrArray *all_instrs;
  GArray *operands;
  MsLocReader locs;
  /* The block being read, which has all instructions from `first_instr` on. */
  MsBlock *block;
  uint32_t first_instr;
  GArray *successors;
  GArray *live_ins;
  const char *bundle; /* The open brace, if there is one. */
} Body;

static void body_clear(Body *body) {
  g_ptr_array_unref(body->blocks);
  g_ptr_array_unref(body->all_instrs);
  g_array_unref(body->operands);
  ms_loc_reader_clear(&body->locs);
  g_array_unref(body->successors);
  g_array_unref(body->live_ins);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Body, body_clear)

static const char *keep(Body *body, MsSlice text) {
  return text.length ? ms_arena_strndup(body->arena, text.start, text.length) : NULL;
}

static bool finish_block(Body *body) {
  MsBlock *block = body->block;
  if (body->bundle && !body->parser->is_partial)
    return ms_scanner_fail(body->scanner, body->bundle, _("this bundle is not closed"));
  body->bundle = NULL;
  if (!block)
    return true;
  block->n_instrs = body->all_instrs->len - body->first_instr;
  if (block->n_instrs)
    block->instrs = ms_arena_memdup(body->arena, body->all_instrs->pdata + body->first_instr,
                                    block->n_instrs * sizeof(MsInstr *));
  block->n_successors = body->successors->len;
  block->successors = ms_arena_memdup(body->arena, body->successors->data,
                                      block->n_successors * sizeof(MsSuccessor));
  block->n_live_ins = body->live_ins->len;
  block->live_ins =
      ms_arena_memdup(body->arena, body->live_ins->data, block->n_live_ins * sizeof(MsLiveIn));
  body->first_instr = body->all_instrs->len;
  g_array_set_size(body->successors, 0);
  g_array_set_size(body->live_ins, 0);
  return true;
}

static bool opens_attributes(const char *at) {
  static const char *const starts[] = {
      "%ir-block",    "align", "address-taken", "machine-block-", "ir-block-",      "landing-pad",
      "inlineasm-br", "eh",    "bbsections",    "bb_id",          "call-frame-size"};
  for (size_t i = 0; *at == '(' && i < G_N_ELEMENTS(starts); i++)
    if (g_str_has_prefix(at + 1, starts[i]))
      return true;
  return false;
}

/* llc prints a block's IR name as it is, blanks and brackets too: `bb.1.a<b> c (align 16):`. */
static void extend_ir_name(const MsParser *parser, MsSlice *ir_name) {
  MsScanner *scanner = parser->scanner;
  const char *at = scanner->at;
  bool may_end = at[0] == ':' && (g_ascii_isspace(at[1]) || strchr(";", at[1]));
  if (ir_name->start[-1] != '.' || (may_end && parser->dialect == MS_DIALECT_MIR))
    return;
  const char *line_end = at;
  while (*line_end && *line_end != '\n' && line_end - at < MAX_RAW_NAME_BYTES)
    line_end++;
  const char *colon = ms_slice_end(ms_slice_trim(ms_slice(at, line_end))) - 1;
  if (line_end - at == MAX_RAW_NAME_BYTES || colon < at || *colon != ':')
    return;
  while (at < colon && !opens_attributes(at))
    at++;
  *ir_name = ms_slice_trim(ms_slice(ir_name->start, at));
  scanner->at = at;
}

static bool parse_label(Body *body, const char *start) {
  MsScanner *scanner = body->scanner;
  MsSlice ir_name;
  MsSlice attributes = {0};
  if (!finish_block(body))
    return false;
  MsBlockName *name = ms_names_scan_block(body->parser->names, scanner, &ir_name);
  if (!name)
    return false;
  extend_ir_name(body->parser, &ir_name);
  if (ms_scanner_peek(scanner) == '(' && !ms_scanner_group(scanner, &attributes))
    return false;
  if (!ms_scanner_accept(scanner, ':'))
    return ms_scanner_fail(scanner, scanner->at, _("expected “:” after the block's label"));
  if (name->defined)
    return ms_scanner_fail(scanner, start, _("%s is defined twice"), name->block->label);
  name->defined = true;
  body->block = name->block;
  body->block->line = scanner->line;
  body->block->ir_name = keep(body, ir_name);
  body->block->attributes = keep(body, attributes);
  /* A dump lists the successors of every block that has any. */
  body->block->successors_inferred = body->parser->dialect == MS_DIALECT_MIR;
  g_ptr_array_add(body->blocks, body->block);
  return true;
}

static bool parse_successor(Body *body) {
  MsScanner *scanner = body->scanner;
  MsSlice ir_name;
  MsSlice weight = {0};
  if (!ms_scanner_accept_text(scanner, "%bb."))
    return ms_scanner_fail(scanner, scanner->at, _("expected a block, such as “%%bb.1”"));
  const MsBlockName *name = ms_names_scan_block(body->parser->names, scanner, &ir_name);
  if (!name || (ms_scanner_peek(scanner) == '(' && !ms_scanner_group(scanner, &weight)))
    return false;
  MsSuccessor successor = {.block = name->block->id,
                           .weight =
                               weight.length ? ms_names_keep(body->parser->names, weight) : NULL};
  g_array_append_val(body->successors, successor);
  return true;
}

static bool parse_live_in(Body *body) {
  MsScanner *scanner = body->scanner;
  MsLiveIn live_in = {0};
  if (*scanner->at != '$')
    return ms_scanner_fail(scanner, scanner->at, _("expected a physical register"));
  if (!ms_names_scan_reg(body->parser->names, scanner, &live_in.reg, &live_in.name))
    return false;
  if (ms_scanner_accept(scanner, ':')) {
    if (!g_ascii_isxdigit(ms_scanner_peek(scanner)))
      return ms_scanner_fail(scanner, scanner->at, _("expected a lane mask after “:”"));
    MsSlice mask = ms_scanner_word(scanner);
    live_in.lane_mask = keep(body, mask);
    scanner->at += mask.length;
  }
  g_array_append_val(body->live_ins, live_in);
  return true;
}

static bool parse_list(Body *body, bool (*parse_item)(Body *)) {
  MsScanner *scanner = body->scanner;
  if (ms_scanner_at_line_end(scanner))
    return true;
  do {
    ms_scanner_peek(scanner);
    if (!parse_item(body))
      return false;
  } while (ms_scanner_accept(scanner, ','));
  return ms_scanner_at_line_end(scanner) ||
         ms_scanner_fail(scanner, scanner->at, _("expected “,” or the end of the line"));
}

static bool parse_successors(Body *body) {
  uint32_t first = body->successors->len;
  body->block->successors_inferred = false;
  if (!parse_list(body, parse_successor))
    return false;
  if (first > 0 && first < body->successors->len)
    g_array_index(body->successors, MsSuccessor, first).new_list = true;
  return true;
}

static bool accept_list_key(MsScanner *scanner, const char *key) {
  const char *start = scanner->at;
  if (ms_scanner_accept_text(scanner, key) && ms_scanner_accept(scanner, ':'))
    return true;
  scanner->at = start;
  return false;
}

/* A few words of English would pass for an unknown opcode and its operands. */
static bool is_prose(const MsInstr *instr) {
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (instr->operands[i].kind == MS_OPERAND_REG || instr->operands[i].kind == MS_OPERAND_BLOCK)
      return false;
  return !instr->desc && !strchr(instr->opcode, '_');
}

/* Without the module's metadata, the comment tells. A dump has the brace that opens a bundle after
 * that: `BUNDLE …; a.c:5:2 {`. */
static void read_source_location(Body *body, MsInstr *instr) {
  MsScanner *scanner = body->scanner;
  if (instr->trailer && body->locs.metadata)
    instr->loc = ms_loc_reader_trailer(&body->locs, instr->trailer);
  const char *comment =
      ms_scanner_peek(scanner) == '{' ? ms_skip_blanks(scanner->at + 1) : scanner->at;
  if (*comment != ';')
    return;
  const char *end = strchrnul(comment, '\n');
  if (instr->trailer && !instr->loc)
    instr->loc = ms_loc_reader_comment(&body->locs, ms_slice(comment + 1, end));
  bool is_dumped =
      body->parser->dialect == MS_DIALECT_DUMP || (body->parser->is_mixed && instr->loc);
  if (comment == scanner->at)
    scanner->at = is_dumped && end[-1] == '{' ? end - 1 : end;
}

static bool parse_instr(Body *body) {
  MsScanner *scanner = body->scanner;
  const char *start = scanner->at;
  if (body->all_instrs->len == MS_MAX_INSTRS)
    return ms_scanner_refuse(scanner, start,
                             _("the function has more instructions than the limit of %d"),
                             MS_MAX_INSTRS);
  MsInstr *instr = ms_parse_instr(body->parser, body->operands);
  if (!instr)
    return false;
  if (body->parser->is_partial && !body->parser->is_mixed && is_prose(instr))
    return ms_scanner_fail(scanner, start, _("expected an instruction"));
  instr->id = body->all_instrs->len;
  instr->bundled = body->bundle != NULL;
  g_ptr_array_add(body->all_instrs, instr);
  read_source_location(body, instr);
  if (ms_scanner_peek(scanner) != '{')
    return true;
  if (body->bundle)
    return ms_scanner_fail(scanner, scanner->at, _("a bundle cannot hold another bundle"));
  body->bundle = scanner->at++;
  return true;
}

static bool close_bundle(Body *body) {
  if (!body->bundle)
    return ms_scanner_fail(body->scanner, body->scanner->at, _("there is no bundle to close"));
  body->bundle = NULL;
  body->scanner->at++;
  return true;
}

/* A label, a list, an instruction or a brace; a line may hold several. */
static bool parse_item(Body *body) {
  MsScanner *scanner = body->scanner;
  const char *start = scanner->at;
  if (ms_scanner_accept_text(scanner, "bb."))
    return parse_label(body, start);
  if (!body->block)
    return ms_scanner_fail(scanner, start, _("expected a block's label, such as “bb.0:”"));
  if (*start == '}')
    return close_bundle(body);
  if (accept_list_key(scanner, "successors"))
    return parse_successors(body);
  if (accept_list_key(scanner, "liveins"))
    return parse_list(body, parse_live_in);
  return parse_instr(body);
}

static bool parse_line(Body *body) {
  MsScanner *scanner = body->scanner;
  if (ms_scanner_peek(scanner) == '#')
    return true;

  while (!ms_scanner_at_line_end(scanner))
    if (!parse_item(body))
      return false;
  return true;
}

static bool check_blocks_defined(Body *body) {
  const GArray *names = body->parser->names->blocks;
  for (uint32_t id = 0; id < names->len; id++) {
    const MsBlockName *name = &g_array_index(names, MsBlockName, id);
    if (!name->defined && body->parser->is_partial)
      g_ptr_array_add(body->blocks, name->block);
    else if (!name->defined)
      return ms_scanner_fail(body->scanner, name->mention, _("the function has no block %s"),
                             name->block->label);
  }
  return true;
}

/* A class may be given anywhere, even after the definition. Each definition is made to show it, as
 * in llc's own output. */
static void settle_classes(Body *body, bool *is_defined) {
  for (uint32_t n = 0; n < body->all_instrs->len; n++) {
    MsInstr *instr = body->all_instrs->pdata[n];
    for (MsOperand *op = instr->operands; op < instr->operands + instr->n_operands; op++) {
      if (!ms_operand_is_virtual(op))
        continue;
      const MsRegInfo *info = ms_names_reg(body->parser->names, op->reg);
      if (op->flags & MS_OPERAND_DEF) {
        op->klass = body->parser->is_midway && op->klass ? op->klass : info->klass;
        op->type = info->type;
        is_defined[ms_reg_index(op->reg)] = true;
      }
    }
  }
}

/* A dump repeats the class on every use. MIR does so only where no definition shows it. */
static void drop_repeated_classes(Body *body, const bool *is_defined) {
  for (uint32_t n = 0; n < body->all_instrs->len; n++) {
    MsInstr *instr = body->all_instrs->pdata[n];
    for (MsOperand *op = instr->operands; op < instr->operands + instr->n_operands; op++)
      if (ms_operand_is_virtual(op) && !(op->flags & MS_OPERAND_DEF) &&
          is_defined[ms_reg_index(op->reg)])
        op->klass = NULL;
  }
}

bool ms_parse_body(MsParser *parser, MsFunction *function) {
  MsScanner *scanner = parser->scanner;
  parser->target = function->target;
  g_auto(Body) body = {
      .parser = parser,
      .scanner = scanner,
      .arena = function->arena,
      .blocks = g_ptr_array_new(),
      .all_instrs = g_ptr_array_new(),
      .operands = g_array_new(FALSE, FALSE, sizeof(MsOperand)),
      .locs = {.arena = function->arena, .metadata = parser->metadata},
      .successors = g_array_new(FALSE, FALSE, sizeof(MsSuccessor)),
      .live_ins = g_array_new(FALSE, FALSE, sizeof(MsLiveIn)),
  };
  for (; scanner->at < scanner->end; ms_scanner_next_line(scanner))
    if (!parse_line(&body))
      return false;
  if (scanner->open_comment)
    return ms_scanner_fail(scanner, scanner->open_comment, _("this comment is not closed"));
  if (!finish_block(&body) || !check_blocks_defined(&body))
    return false;
  g_autofree bool *is_defined = g_new0(bool, parser->names->regs->len + 1);
  settle_classes(&body, is_defined);
  if (parser->dialect == MS_DIALECT_DUMP && !parser->is_midway)
    drop_repeated_classes(&body, is_defined);
  ms_infer_successors(body.arena, (MsBlock **)body.blocks->pdata, body.blocks->len,
                      parser->is_partial);

  const GArray *regs = parser->names->regs;
  function->n_blocks = function->n_block_ids = body.blocks->len;
  function->blocks =
      ms_arena_memdup(body.arena, body.blocks->pdata, body.blocks->len * sizeof(MsBlock *));
  function->n_instr_ids = body.all_instrs->len;
  function->n_regs = regs->len;
  function->regs = ms_arena_memdup(body.arena, regs->data, regs->len * sizeof(MsRegInfo));
  ms_function_index_blocks(function);
  return true;
}
