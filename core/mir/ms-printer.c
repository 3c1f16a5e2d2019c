#include "mir/ms-printer.h"

#include "base/ms-put.h"
#include "mir/debug/ms-debug-loc.h"
#include "mir/debug/ms-loc-reader.h"

#include <string.h>

/* Puts `text` between `open` and `close`, or nothing if it is NULL. */
static inline void put_within(GString *out, const char *open, const char *text, const char *close) {
  if (!text)
    return;
  ms_put(out, open);
  ms_put(out, text);
  ms_put(out, close);
}

static void put_number(GString *out, int64_t value) {
  char digits[24];
  char *first = digits + sizeof digits;
  uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
  do
    *--first = (char)('0' + rest % 10);
  while ((rest /= 10) != 0);
  if (value < 0)
    *--first = '-';
  ms_put_bytes(out, first, (size_t)(digits + sizeof digits - first));
}

static void put_indent(GString *out, uint32_t width) {
  for (uint32_t i = 0; i < width; i++)
    g_string_append_c(out, ' ');
}

typedef struct {
  GString *out;
  const MsPrintOptions *options;
  size_t span_start;
  /* When printing a body: by register, whether the text gives its class somewhere. */
  bool *has_class;
  const MsRegInfo *regs;
} Printer;

/* Makes a span of all that was put since the last one. */
static inline void end_span(Printer *printer, MsSpanKind kind, uint32_t operand) {
  if (!printer->options->spans || printer->out->len == printer->span_start)
    return;
  MsSpan span = {kind, operand, (uint32_t)printer->span_start,
                 (uint32_t)(printer->out->len - printer->span_start)};
  g_array_append_val(printer->options->spans, span);
  printer->span_start = printer->out->len;
}

static inline void put_punctuation(Printer *printer, const char *text) {
  ms_put(printer->out, text);
  end_span(printer, MS_SPAN_PUNCTUATION, MS_NO_OPERAND);
}

static void put_register_flags(GString *out, MsOperandFlags flags, bool left_of_equals) {
  static const struct {
    MsOperandFlags flag;
    const char *word;
  } words[] = {
      {MS_OPERAND_INTERNAL, "internal "},
      {MS_OPERAND_DEAD, "dead "},
      {MS_OPERAND_KILLED, "killed "},
      {MS_OPERAND_UNDEF, "undef "},
      {MS_OPERAND_EARLY_CLOBBER, "early-clobber "},
      {MS_OPERAND_RENAMABLE, "renamable "},
      {MS_OPERAND_DEBUG_USE, "debug-use "},
  };
  if ((flags & MS_OPERAND_IMPLICIT) && (flags & MS_OPERAND_DEF))
    ms_put(out, "implicit-def ");
  else if (flags & MS_OPERAND_IMPLICIT)
    ms_put(out, "implicit ");
  else if ((flags & MS_OPERAND_DEF) && !left_of_equals)
    ms_put(out, "def ");
  if (flags & ~(MS_OPERAND_IMPLICIT | MS_OPERAND_DEF))
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
      if (flags & words[i].flag)
        ms_put(out, words[i].word);
}

static void put_value(GString *out, const MsOperand *operand) {
  if (operand->flags & MS_OPERAND_SPELT) {
    ms_put(out, operand->text);
    return;
  }
  if (operand->kind == MS_OPERAND_IMM && !operand->spelt_bits) {
    put_number(out, operand->imm);
    return;
  }
  if (operand->kind == MS_OPERAND_REG)
    g_string_append_c(out, ms_reg_is_virtual(operand->reg) ? '%' : '$');
  else if (operand->kind == MS_OPERAND_BLOCK)
    g_string_append_c(out, '%');
  ms_put(out, operand->text);
  if (operand->kind == MS_OPERAND_REG)
    put_within(out, ".", operand->subreg, "");
}

/* A pass may remove the only definition of a register that is still named, by a debug instruction
 * for one. llc needs the class all the same, so the first use gets it. */
static const char *class_to_print(Printer *printer, const MsOperand *operand) {
  if (!printer->has_class || !ms_reg_is_virtual(operand->reg))
    return operand->klass;
  uint32_t index = ms_reg_index(operand->reg);
  if (printer->has_class[index])
    return operand->klass;
  printer->has_class[index] = true;
  return printer->regs[index].klass;
}

static void print_operand(Printer *printer, const MsInstr *instr, uint32_t index) {
  GString *out = printer->out;
  const MsOperand *operand = &instr->operands[index];
  if (operand->kind == MS_OPERAND_REG)
    put_register_flags(out, operand->flags, index < instr->n_defs);
  else
    put_within(out, "target-flags(", operand->target_flags, ") ");
  end_span(printer, MS_SPAN_FLAG, index);

  put_value(out, operand);
  end_span(printer, MS_SPAN_VALUE, index);

  if (operand->kind == MS_OPERAND_IMM && !operand->spelt_bits) {
    put_within(out, " /* ", operand->text, " */");
  } else if (operand->kind == MS_OPERAND_REG) {
    put_within(out, ":", class_to_print(printer, operand), "");
    if (operand->flags & MS_OPERAND_TIED) {
      ms_put(out, "(tied-def ");
      put_number(out, operand->tied_def);
      ms_put(out, ")");
    } else {
      put_within(out, "(", operand->type, ")");
    }
  }
  end_span(printer, MS_SPAN_DETAIL, index);
}

/* Returns whether it printed any. */
static bool print_operands(Printer *printer, const MsInstr *instr, uint32_t from, uint32_t to,
                           const char *lead) {
  bool any = false;
  for (uint32_t i = from; i < to; i++) {
    if (printer->options->hidden && printer->options->hidden[i])
      continue;
    if (any)
      put_punctuation(printer, ", ");
    else
      put_punctuation(printer, lead);
    print_operand(printer, instr, i);
    any = true;
  }
  return any;
}

static void print_trailer(Printer *printer, const MsInstr *instr, const char *separator) {
  if (!instr->trailer || printer->options->hide_trailer)
    return;
  MsSlice pieces[2] = {{instr->trailer, strlen(instr->trailer)}, {"", 0}};
  if (instr->loc && printer->options->place != MS_PLACE_AS_WRITTEN)
    ms_trailer_without_loc(instr->trailer, pieces);
  if (pieces[0].length + pieces[1].length == 0)
    return;
  if (separator)
    put_punctuation(printer, separator);
  ms_put_bytes(printer->out, pieces[0].start, pieces[0].length);
  ms_put_bytes(printer->out, pieces[1].start, pieces[1].length);
  end_span(printer, MS_SPAN_TRAILER, MS_NO_OPERAND);
}

/* A row of LLVM IR or of assembly. */
static void print_shape(Printer *printer, const MsInstr *instr) {
  uint32_t operand = 0;
  for (const char *rest = instr->shape;; rest++) {
    size_t length = strcspn(rest, MS_SHAPE_OPCODE MS_SHAPE_OPERAND);
    ms_put_bytes(printer->out, rest, length);
    end_span(printer, MS_SPAN_PUNCTUATION, MS_NO_OPERAND);
    rest += length;
    if (*rest == '\0')
      break;
    if (*rest == MS_SHAPE_OPCODE[0]) {
      ms_put(printer->out, instr->opcode);
      end_span(printer, MS_SPAN_OPCODE, MS_NO_OPERAND);
    } else if (operand < instr->n_operands) {
      put_value(printer->out, &instr->operands[operand]);
      end_span(printer, MS_SPAN_VALUE, operand++);
    }
  }
  print_trailer(printer, instr, NULL);
}

static void print_instr(Printer *printer, const MsInstr *instr) {
  if (instr->shape) {
    print_shape(printer, instr);
    return;
  }
  GString *out = printer->out;
  if (print_operands(printer, instr, 0, instr->n_defs, ""))
    put_punctuation(printer, " = ");
  for (uint32_t flags = instr->flags; flags; flags &= flags - 1)
    put_within(out, "", ms_instr_flag_word(flags & -flags), " ");
  end_span(printer, MS_SPAN_FLAG, MS_NO_OPERAND);
  ms_put(out, instr->opcode);
  end_span(printer, MS_SPAN_OPCODE, MS_NO_OPERAND);

  bool any = print_operands(printer, instr, instr->n_defs, instr->n_operands, " ");
  print_trailer(printer, instr, any ? ", " : " ");
  if (instr->memory && !printer->options->hide_memory) {
    put_punctuation(printer, " :: ");
    ms_put(out, instr->memory);
    end_span(printer, MS_SPAN_MEMORY, MS_NO_OPERAND);
  }
}

static const MsPrintOptions show_everything = {0};

void ms_print_instr(GString *out, const MsInstr *instr, const MsPrintOptions *options) {
  Printer printer = {out, options ? options : &show_everything, out->len};
  print_instr(&printer, instr);
  if (instr->loc && printer.options->place == MS_PLACE_NAMED) {
    put_punctuation(&printer, " ; ");
    ms_debug_loc_print(out, instr->loc, false);
    end_span(&printer, MS_SPAN_PLACE, MS_NO_OPERAND);
  }
}

char *ms_instr_describe(const MsInstr *instr) {
  GString *out = g_string_new(NULL);
  ms_print_instr(out, instr, &(MsPrintOptions){.place = MS_PLACE_NAMED});
  return g_string_free(out, FALSE);
}

char *ms_instr_to_string(const MsInstr *instr) {
  GString *out = g_string_new(NULL);
  ms_print_instr(out, instr, NULL);
  return g_string_free(out, FALSE);
}

char *ms_operand_to_string(const MsOperand *operand) {
  GString *out = g_string_new(NULL);
  put_value(out, operand);
  return g_string_free(out, FALSE);
}

static void print_block_head(GString *out, const MsFunction *function, const MsBlock *block,
                             uint32_t indent) {
  bool is_asm = function->header->language == MS_LANGUAGE_ASM;
  put_indent(out, indent);
  ms_put(out, block->label);
  put_within(out, ".", block->ir_name, "");
  put_within(out, " (", block->attributes, ")");
  ms_put(out, ":\n");

  if (!block->successors_inferred) {
    put_indent(out, indent + 2);
    ms_put(out, "successors:");
    for (uint32_t i = 0; i < block->n_successors; i++) {
      /* Partway through a stage, an edge may lead to a block that a later step adds. */
      const MsBlock *successor = ms_function_block(function, block->successors[i].block);
      bool new_list = block->successors[i].new_list;
      if (new_list) {
        ms_put(out, "\n");
        put_indent(out, indent + 2);
        ms_put(out, "successors:");
      }
      put_within(out, i && !new_list ? ", %" : " %", successor ? successor->label : "bb.?", "");
      put_within(out, "(", block->successors[i].weight, ")");
      ms_put(out, is_asm && block->successors[i].assumed ? "?" : "");
    }
    ms_put(out, "\n");
  }
  if (block->n_live_ins) {
    put_indent(out, indent + 2);
    for (uint32_t i = 0; i < block->n_live_ins; i++) {
      put_within(out, i ? ", $" : "liveins: $", block->live_ins[i].name, "");
      put_within(out, ":", block->live_ins[i].lane_mask, "");
    }
    ms_put(out, "\n");
  }
  if (!is_asm && block->n_instrs && (block->n_live_ins || !block->successors_inferred))
    ms_put(out, "\n");
}

typedef enum {
  NO_PLACES,
  SHORT_PLACES,
  WHOLE_PLACES
} Places;

static void print_block_instrs(Printer *printer, const MsBlock *block, uint32_t indent,
                               Places places) {
  bool in_bundle = false;
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    bool continues = i + 1 < block->n_instrs && block->instrs[i + 1]->bundled;
    put_indent(printer->out, in_bundle ? indent + 2 : indent);
    print_instr(printer, block->instrs[i]);
    if (continues && !in_bundle)
      ms_put(printer->out, " {");
    if (places != NO_PLACES && block->instrs[i]->loc) {
      ms_put(printer->out, " ; ");
      ms_debug_loc_print(printer->out, block->instrs[i]->loc, places == WHOLE_PLACES);
    }
    ms_put(printer->out, "\n");
    if (in_bundle && !continues) {
      put_indent(printer->out, indent);
      ms_put(printer->out, "}\n");
    }
    in_bundle = continues;
  }
}

static bool *find_written_classes(const MsFunction *function) {
  bool *has_class = g_new0(bool, function->n_regs + 1);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      const MsInstr *instr = block->instrs[i];
      for (const MsOperand *op = instr->operands; op < instr->operands + instr->n_operands; op++)
        if (ms_operand_is_virtual(op) && op->klass)
          has_class[ms_reg_index(op->reg)] = true;
    }
  }
  return has_class;
}

static void print_ir_blocks(GString *out, const MsFunction *function, uint32_t indent,
                            Places places) {
  Printer printer = {out, &show_everything};
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const char *label = function->blocks[b]->label;
    ms_put(out, b > 0 ? "\n" : "");
    put_indent(out, indent);
    put_within(out, "", label + (*label == '%'), ":\n");
    print_block_instrs(&printer, function->blocks[b], indent + 2, places);
  }
}

/* By block identity: the labels that operands name it by, as a list; or NULL. `1b` names `1`. */
static GPtrArray *find_labels(const MsFunction *function) {
  GPtrArray *lists = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_set_size(lists, (int)function->n_block_ids);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++) {
      const MsInstr *instr = function->blocks[b]->instrs[i];
      for (const MsOperand *op = instr->operands; op < instr->operands + instr->n_operands; op++) {
        if (op->kind != MS_OPERAND_BLOCK || op->block >= lists->len ||
            !g_hash_table_add(seen, g_strdup_printf("%u %s", op->block, op->text)))
          continue;
        g_autofree char *list = lists->pdata[op->block];
        int length = (int)strlen(op->text) - g_ascii_isdigit(*op->text);
        lists->pdata[op->block] = g_strdup_printf("%s %.*s", list ?: "", length, op->text);
      }
    }
  }
  return lists;
}

/* Jump tables are not kept, so the edges are stated. */
static void print_asm_blocks(GString *out, const MsFunction *function, uint32_t indent,
                             Places places) {
  g_autoptr(GPtrArray) labels = find_labels(function);
  Printer printer = {out, &show_everything};
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    print_block_head(out, function, block, indent);
    if (labels->pdata[block->id]) {
      put_indent(out, indent + 2);
      put_within(out, "labels:", labels->pdata[block->id], "\n");
    }
    print_block_instrs(&printer, block, indent + 2, places);
  }
}

/* `declared` has the registers whose class the text around the body gives. */
static void print_blocks(GString *out, const MsFunction *function, uint32_t indent,
                         const MsDeclaredReg *declared, uint32_t n_declared, Places places) {
  if (function->header->language == MS_LANGUAGE_IR) {
    print_ir_blocks(out, function, indent, places);
    return;
  }
  if (function->header->language == MS_LANGUAGE_ASM) {
    print_asm_blocks(out, function, indent, places);
    return;
  }
  g_autofree bool *has_class = find_written_classes(function);
  for (uint32_t i = 0; i < n_declared; i++)
    has_class[ms_reg_index(declared[i].reg)] = true;
  Printer printer = {out, &show_everything, 0, has_class, function->regs};
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    if (b > 0)
      ms_put(out, "\n");
    print_block_head(out, function, function->blocks[b], indent);
    print_block_instrs(&printer, function->blocks[b], indent + 2, places);
  }
}

void ms_print_body(GString *out, const MsFunction *function, uint32_t indent) {
  print_blocks(out, function, indent, NULL, 0, NO_PLACES);
}

void ms_print_body_with_places(GString *out, const MsFunction *function, bool with_folders) {
  print_blocks(out, function, 0, NULL, 0, with_folders ? WHOLE_PLACES : SHORT_PLACES);
}

/* Copies a stretch of the document, with each declared register's class as it is now. */
static void print_kept(GString *out, const MsFunction *function, uint32_t from, uint32_t to) {
  const MsFunctionHeader *header = function->header;
  for (uint32_t i = 0; i < header->n_declared; i++) {
    const MsDeclaredReg *declared = &header->declared[i];
    if (declared->class_offset < from || declared->class_offset >= to)
      continue;
    ms_put_bytes(out, header->document + from, declared->class_offset - from);
    ms_put(out, function->regs[ms_reg_index(declared->reg)].klass);
    from = declared->class_offset + declared->class_length;
  }
  ms_put_bytes(out, header->document + from, to - from);
  if (out->str[out->len - 1] != '\n')
    ms_put(out, "\n");
}

static void print_bare_header(GString *out, const MsFunction *function) {
  g_autoptr(GString) name = g_string_new(function->name);
  g_string_replace(name, "'", "''", 0);
  put_within(out, "name: '", name->str, "'\n");
  if (function->header->tracks_liveness)
    ms_put(out, "tracksRegLiveness: true\n");
}

void ms_print_function(GString *out, const MsFunction *function) {
  const MsFunctionHeader *header = function->header;
  if (header->language == MS_LANGUAGE_IR) {
    put_within(out, "define ", header->signature, " {\n");
    print_ir_blocks(out, function, 0, WHOLE_PLACES);
    ms_put(out, header->signature ? "}\n" : "");
    return;
  }
  if (header->language == MS_LANGUAGE_ASM) { /* As it was read, since no pass changes it. */
    ms_put_bytes(out, header->document, header->document_length);
    return;
  }
  ms_put(out, "---\n");
  if (header->document)
    print_kept(out, function, 0, header->body_start);
  else
    print_bare_header(out, function);
  if (function->n_blocks > 0 || header->body_end > header->body_start) {
    put_indent(out, header->key_indent);
    ms_put(out, "body:             |\n");
    print_blocks(out, function, header->key_indent + 2, header->declared, header->n_declared,
                 header->document ? NO_PLACES : WHOLE_PLACES);
  }
  if (header->document)
    print_kept(out, function, header->body_end, header->document_length);
  ms_put(out, "...\n");
}
