#include "patch/checks/ms-check-code.h"

#include "assembly/ms-asm-reader.h"
#include "base/ms-put.h"
#include "diff/ms-align.h"
#include "mir/file/ms-module.h"

static bool contains(MsSlice text, const char *part) {
  return memmem(text.start, text.length, part, strlen(part)) != NULL;
}

static bool has_label(MsCheckBody body) {
  return body.checks[0]->directive == MS_DIRECTIVE_LABEL;
}

/* The scripts' way to expect a blank line. */
static bool is_blank(const MsCheckLine *check) {
  return check->pattern.length == 0 || ms_slice_is(check->pattern, "{{  $}}") ||
         ms_slice_is(check->pattern, "{{ *$}}") || ms_slice_is(check->pattern, "{{^ *$}}");
}

static bool is_mir(MsCheckBody body) {
  if (has_label(body))
    return ms_slice_has_prefix(body.checks[0]->pattern, "name:") &&
           body.checks[0]->pattern.length > strlen("name:");
  for (uint32_t i = 0; i < body.count; i++) {
    MsSlice text = body.checks[i]->pattern;
    if (contains(text, "[[") || contains(text, "implicit $") || contains(text, "liveins:") ||
        contains(text, " :: (") || ms_slice_has_prefix(text, "$"))
      return true;
  }
  return false;
}

/* Older scripts gave no line of MIR a -NEXT, and none of assembly after a blank one. */
static bool follows_on(const MsCheckCode *code, bool of_mir) {
  uint32_t first = has_label(code->body), n_jumps = 0;
  for (uint32_t i = first; i < code->body.count; i++) {
    MsDirective directive = code->body.checks[i]->directive;
    if (directive >= MS_DIRECTIVE_LABEL)
      return false;
    n_jumps += directive == MS_DIRECTIVE_PLAIN && i > first;
  }
  if (code->trust == MS_CHECKS_GENERATED)
    return of_mir || 2 * n_jumps + 2 < code->body.count || n_jumps == 0;
  if (code->trust == MS_CHECKS_FRAGMENT)
    return of_mir || n_jumps == 0;
  const MsCheckLine *start = code->body.checks[MIN(first, code->body.count - 1)];
  return n_jumps == 0 && (of_mir || start->directive == MS_DIRECTIVE_NEXT ||
                          contains(start->pattern, "bb.0") || contains(start->pattern, "BB#0"));
}

static bool ends_whole(const MsFunction *function) {
  const MsBlock *last = function->n_blocks > 0 ? function->blocks[function->n_blocks - 1] : NULL;
  return last && last->n_instrs > 0 &&
         ms_instr_is(last->instrs[last->n_instrs - 1], MS_OPCODE_RETURN | MS_OPCODE_BARRIER);
}

/* MIR. */

static MsSlice take_name(MsSlice *text) {
  MsSlice name = {text->start, 0};
  while (name.length < text->length && ms_is_name_char(name.start[name.length]))
    name.length++;
  *text = ms_slice(ms_slice_end(name), ms_slice_end(*text));
  return name;
}

/* `text` starts with "[[". Returns what follows the variable, or NULL unless it is a register. */
static const char *put_variable(GString *out, MsSlice text) {
  MsSlice rest = ms_slice(text.start + strlen("[["), ms_slice_end(text));
  MsSlice name = take_name(&rest);
  if (ms_slice_take_prefix(&rest, ":%") && !ms_slice_take_prefix(&rest, "[0-9]+"))
    take_name(&rest);
  if (name.length == 0 || !ms_slice_take_prefix(&rest, "]]"))
    return NULL;
  ms_put_bytes(ms_put(out, "%"), name.start, name.length);
  return rest.start;
}

/* `text` starts with "{{". Any number stands for itself as well as 0 does. */
static const char *put_pattern(GString *out, MsSlice text) {
  static const char *const known[][2] = {{"{{[0-9]+}}", "0"}, {"{{$}}", ""}, {"{{^}}", ""}};
  for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
    if (!ms_slice_has_prefix(text, known[i][0]) || (*known[i][1] && out->str[out->len - 1] == '%'))
      continue;
    ms_put(out, known[i][1]);
    return text.start + strlen(known[i][0]);
  }
  return NULL;
}

static bool put_mir_line(GString *out, const MsCheckLine *check) {
  const char *at = check->pattern.start, *end = ms_slice_end(check->pattern);
  /* The script cuts as much off each line as the body is indented, which a label is not. */
  if (end - at > 1 && *at == '.' && g_ascii_isdigit(at[1]))
    ms_put(out, "bb");
  for (const char *plain = at;;) {
    bool opens = !check->is_literal && end - at > 1 && (*at == '[' || *at == '{') && at[1] == *at;
    if (at < end && !opens) {
      at++;
      continue;
    }
    ms_put_bytes(out, plain, (size_t)(at - plain));
    if (!opens)
      break;
    plain = at = (*at == '[' ? put_variable : put_pattern)(out, ms_slice(at, end));
    if (!at)
      return false;
  }
  ms_put(out, "\n");
  return true;
}

/* The lists that may stand ahead of the body, such as `fixedStack:`. Returns the next index. */
static uint32_t put_keys(GString *out, MsCheckBody body, uint32_t index) {
  static const char *const keys[] = {"fixedStack:", "stack:", "registers:", "constants:"};
  for (bool is_open = false; index < body.count; index++) {
    MsSlice text = body.checks[index]->pattern;
    bool is_key = false;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
      is_key |= ms_slice_has_prefix(text, keys[i]);
    bool is_item = ms_slice_has_prefix(text, "- {");
    if (ms_slice_has_prefix(text, "body:"))
      return index + 1;
    if (!is_key && !is_item && !is_open)
      break;
    ms_put(ms_put_bytes(ms_put(out, is_key    ? ""
                                    : is_item ? "  "
                                              : "      "),
                        text.start, text.length),
           "\n");
    is_open = !is_key && ms_slice_end(text)[-1] != '}';
  }
  return index;
}

static MsFunction *read_mir(const MsCheckCode *code) {
  g_autoptr(GString) text = g_string_new("---\nname: f\n");
  uint32_t first = put_keys(text, code->body, has_label(code->body));
  ms_put(text, "body: |\n");
  /* The scripts leave out the label of a function's only block. */
  if (first == code->body.count || !ms_slice_has_prefix(code->body.checks[first]->pattern, "bb."))
    ms_put(text, code->trust == MS_CHECKS_FRAGMENT ? "  bb.999999:\n" : "  bb.0:\n");
  for (uint32_t i = first; i < code->body.count; i++)
    if (!is_blank(code->body.checks[i]) && !put_mir_line(ms_put(text, "  "), code->body.checks[i]))
      return NULL;
  g_autoptr(MsModule) module =
      ms_module_new_from_string("", text->str, ms_target_spec(code->target), NULL);
  return module && ms_module_n_functions(module) == 1 ? ms_module_read_function(module, 0, NULL)
                                                      : NULL;
}

/* Assembly. */

static MsFunction *read_assembly(const MsCheckCode *code) {
  MsSlice label = code->body.checks[0]->pattern;
  if (has_label(code->body) && (contains(label, "@") && contains(label, "(")))
    return NULL;
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t i = has_label(code->body); i < code->body.count; i++) {
    const MsCheckLine *check = code->body.checks[i];
    if (!check->is_literal && contains(check->pattern, "[["))
      return NULL;
    if (!is_blank(check))
      ms_put(ms_put_bytes(ms_put(text, "\t"), check->pattern.start, check->pattern.length), "\n");
  }
  MsAsmBody body = {.name = code->name,
                    .text = {text->str, text->len},
                    .target = code->target,
                    .signature = code->ir.signature,
                    .keeps_every_line = true};
  return ms_asm_read(&body, NULL);
}

/* The reader knew nothing of the test around the lines. */
static void introduce(MsFunction *function, const MsCheckCode *code) {
  MsArena *arena = function->arena;
  MsFunctionHeader *header = ms_arena_memdup(arena, function->header, sizeof *header);
  header->calling_convention = ms_arena_strdup(arena, code->ir.calling_convention);
  header->signature = ms_arena_strdup(arena, code->ir.signature);
  header->attributes = ms_arena_strdup(arena, code->ir.attributes);
  header->document = NULL;
  header->document_length = header->body_start = header->body_end = header->n_declared = 0;
  function->header = header;
  function->name = ms_arena_strdup(arena, code->name);
}

MsFunction *ms_check_code_read(const MsCheckCode *code) {
  bool of_mir = is_mir(code->body);
  if (!follows_on(code, of_mir))
    return NULL;
  g_autoptr(MsFunction) function = of_mir ? read_mir(code) : read_assembly(code);
  if (!function || (code->trust == MS_CHECKS_WRITTEN && !ends_whole(function)))
    return NULL;
  introduce(function, code);
  return g_steal_pointer(&function);
}

/* Comparing. */

/* FileCheck takes any run of blanks for one. */
static bool patterns_equal(MsSlice a, MsSlice b) {
  size_t i = 0, j = 0;
  while (i < a.length && j < b.length) {
    bool is_gap = ms_is_blank(a.start[i]) && ms_is_blank(b.start[j]);
    if (!is_gap && a.start[i++] != b.start[j++])
      return false;
    while (is_gap && ms_is_blank(a.start[i]))
      i++;
    while (is_gap && ms_is_blank(b.start[j]))
      j++;
  }
  return i == a.length && j == b.length;
}

bool ms_check_bodies_equal(MsCheckBody a, MsCheckBody b) {
  for (uint32_t i = 0; i < a.count && a.count == b.count; i++)
    if (a.checks[i]->directive != b.checks[i]->directive ||
        !patterns_equal(a.checks[i]->pattern, b.checks[i]->pattern))
      return false;
  return a.count == b.count;
}

static uint64_t key_of_data(MsCheckBody body) {
  uint64_t key = 0;
  for (uint32_t i = 0; i < body.count; i++)
    if (ms_line_is_data(body.checks[i]->pattern))
      key = ms_key_mix(key, ms_key_of_slice(body.checks[i]->pattern));
  return key;
}

bool ms_check_bodies_differ_in_data(MsCheckBody a, MsCheckBody b) {
  return key_of_data(a) != key_of_data(b);
}
