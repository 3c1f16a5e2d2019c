#include "source/paste/ms-paste.h"

#include "base/ms-text.h"
#include "llc/ms-dump.h"
#include "mir/file/ms-run-lines.h"
#include "mir/file/ms-target-choice.h"
#include "mir/ms-printer.h"
#include "source/paste/ms-paste-line.h"
#include "source/paste/ms-paste-snippets.h"

#include <glib/gi18n-lib.h>

/* Lines between two fences, or at one depth of quoting. */
typedef struct {
  uint32_t first, end;
  const char *name; /* The first `name:`, or NULL. */
  size_t indent;    /* Of that. */
  bool has_body;
  bool has_ir;
} Part;

static const MsPasteLine *line_at(const GArray *lines, uint32_t index) {
  return &g_array_index(lines, MsPasteLine, index);
}

static bool is_ir(const MsPasteLine *line) {
  return g_str_has_prefix(ms_skip_blanks(line->text), "define ") && strchr(line->text, '@');
}

/* One word alone on a line, such as "Return", is an opcode of some target. */
static bool is_surely_code(const MsPasteLine *line) {
  return line->kind == MS_PASTE_LABEL ||
         (line->kind == MS_PASTE_INSTR && (*line->prefix || strpbrk(line->code, "%$_")));
}

static bool is_of_diff(const MsPasteLine *line) {
  return (line->mark && line->kind >= MS_PASTE_LABEL) || g_str_has_prefix(line->text, "@@ ");
}

/* The CHECK lines of LLVM IR are not what it was pasted for. */
static bool holds_ir_file(const GArray *lines) {
  bool has_ir = false;
  for (uint32_t i = 0; i < lines->len; i++) {
    const MsPasteLine *line = line_at(lines, i);
    if ((is_surely_code(line) && !*line->prefix) || is_of_diff(line))
      return false;
    has_ir |= is_ir(line);
  }
  return has_ir;
}

bool ms_paste_has_code(const char *text, size_t length) {
  g_autoptr(MsArena) arena = ms_arena_new();
  char *copy = g_strdelimit(ms_arena_strndup(arena, text, length), "\r", '\n');
  g_autoptr(GArray) lines = ms_paste_lines(arena, copy, strlen(copy));
  for (uint32_t i = 0; i < lines->len; i++)
    if (is_surely_code(line_at(lines, i)))
      return true;
  return holds_ir_file(lines);
}

/* Whole files. */

static Part read_part(const GArray *lines, uint32_t first) {
  Part part = {first, first};
  for (; part.end < lines->len && line_at(lines, part.end)->part == line_at(lines, first)->part;
       part.end++) {
    const MsPasteLine *line = line_at(lines, part.end);
    const char *text = ms_skip_blanks(line->text);
    part.has_body |= g_str_has_prefix(text, "body:");
    part.has_ir |= is_ir(line);
    if (!part.name && line->kind == MS_PASTE_NAME && g_str_has_prefix(text, "name:")) {
      part.name = line->code;
      part.indent = (size_t)(text - line->text);
    }
  }
  return part;
}

/* At the margin of a .mir file there are only keys, lists, markers and comments. */
static bool is_prose(const char *text) {
  size_t word = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
  return g_unichar_isalpha(g_utf8_get_char(text)) && !(g_ascii_islower(*text) && text[word] == ':');
}

static void copy_part(const GArray *lines, const Part *part, bool *accounted, GString *out) {
  for (uint32_t i = part->first; i < part->end; i++) {
    const char *text = line_at(lines, i)->text;
    text += MIN(part->indent, strspn(text, " \t"));
    accounted[i] = !(part->name && is_prose(text));
    g_string_append_printf(out, "%s\n", accounted[i] ? text : "");
  }
}

/* Whether the paste is one .mir file, perhaps in pieces. With two of one name, or a diff, it is
 * there to show a change. */
static bool holds_mir_file(const GArray *lines) {
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (Part part = {0}; part.end < lines->len;) {
    part = read_part(lines, part.end);
    for (uint32_t i = part.first; i < part.end; i++) {
      const MsPasteLine *line = line_at(lines, i);
      if (is_of_diff(line) ||
          (is_surely_code(line) && !(part.name && part.has_body) && !part.has_ir) ||
          (part.has_body && line->kind == MS_PASTE_NAME && !*line->prefix &&
           strspn(line->text, " \t") == part.indent &&
           !g_hash_table_add(names, (char *)line->code)))
        return false;
    }
  }
  return g_hash_table_size(names) > 0;
}

/* Of LLVM IR it takes the first part, since a later one is the same module again as a rule. */
static void copy_file(const GArray *lines, MsSourceKind kind, bool *accounted, GString *out) {
  bool has_any = false;
  for (Part part = {0}; part.end < lines->len;) {
    part = read_part(lines, part.end);
    if (kind == MS_SOURCE_MIR ? part.name && part.has_body : part.has_ir && !has_any) {
      copy_part(lines, &part, accounted, out);
      has_any = true;
      continue;
    }
    for (uint32_t i = part.first; i < part.end; i++)
      g_string_append(out, kind == MS_SOURCE_MIR && has_any && i == part.first ? "...\n" : "\n");
  }
}

/* Fragments. */

/* The target is that of an llc command or a triple in the paste, or else that of the opcodes. */
static MsTarget *choose_target(const GArray *lines, const MsTargetSpec *options) {
  g_autoptr(GString) code = g_string_new(NULL);
  g_autoptr(GString) rest = g_string_new(NULL);
  for (uint32_t i = 0; i < lines->len; i++) {
    const MsPasteLine *line = line_at(lines, i);
    if (line->kind >= MS_PASTE_LABEL)
      g_string_append_printf(code, "%s\n", line->code);
    else if (strstr(line->text, "-mtriple") || strstr(line->text, "-mcpu"))
      g_string_append_printf(rest, "; RUN: %s\n", strstr(line->text, "llc ") ?: "");
    else if (g_str_has_prefix(line->code, "target triple"))
      g_string_append_printf(rest, "%s\n", line->code);
  }
  g_strdelimit(rest->str, "`", '\n');
  g_autoptr(GPtrArray) commands = ms_run_lines_parse((MsSlice){rest->str, rest->len});
  g_autoptr(MsIrFacts) facts = ms_ir_facts_new((MsSlice){rest->str, rest->len}, MS_IR_HEADS);
  g_autoptr(MsTargetChoice) choice = ms_target_choice_new(options, ms_ir_facts_triple(facts),
                                                          commands->len ? commands->pdata[0] : NULL,
                                                          (MsSlice){code->str, code->len});
  g_autoptr(MsTarget) stated = ms_target_choice_for(choice, &(MsIrFunction){0});
  const MsTargetSpec *spec = ms_target_spec(stated);
  bool is_wave32 = ms_arch_is_amdgpu(ms_target_arch(stated)) && !spec->cpu && !spec->features &&
                   ms_dump_is_wave32(&(MsDump){.body = code->str});
  return ms_target_choice_for(choice,
                              &(MsIrFunction){.features = is_wave32 ? "+wavefrontsize32" : NULL});
}

static void write_command(const MsTargetSpec *spec, GString *out) {
  const char *const options[][2] = {
      {"mtriple", spec->triple}, {"mcpu", spec->cpu}, {"mattr", spec->features}};
  g_string_assign(out, "# RUN: llc");
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
    if (options[i][1])
      g_string_append_printf(out, " -%s=%s", options[i][0], options[i][1]);
  g_string_append(out, " -run-pass=none %s -o -\n");
}

/* False if they do not make a .mir file: it has one moment of each function, and lacks some of the
 * forms of a dump. */
static bool write_mir(const GPtrArray *functions, GString *out) {
  for (uint32_t i = 0; i < functions->len; i++)
    ms_print_function(out, functions->pdata[i]);
  g_autoptr(MsModule) module = ms_module_new_from_string("", out->str, NULL, NULL);
  for (size_t i = 0; module && i < ms_module_n_functions(module); i++) {
    g_autoptr(MsFunction) function = ms_module_read_function(module, i, NULL);
    if (!function)
      return false;
  }
  return module != NULL;
}

static void write_log(const GPtrArray *functions, GString *out) {
  for (uint32_t i = 0; i < functions->len; i++) {
    const MsFunction *function = functions->pdata[i];
    if (i > 0 && g_str_equal(function->name, ((MsFunction *)functions->pdata[i - 1])->name))
      g_string_append_printf(out, "# *** IR Dump After %s (" MS_PASS_PASTED ") ***:\n",
                             _("Pasted change"));
    g_string_append_printf(out, MS_DUMP_START "%s: IsSSA\n", function->name);
    ms_print_body_with_places(out, function, true);
    g_string_append_printf(out, "# End machine code for function %s.\n", function->name);
  }
}

static bool write_fragments(const GArray *lines, const MsTargetSpec *options, bool *accounted,
                            MsNotices *notices, MsSourceKind *kind, GString *out) {
  g_autoptr(MsTarget) target = choose_target(lines, options);
  g_autoptr(GPtrArray) functions = ms_paste_read_snippets(lines, target, accounted, notices);
  write_command(ms_target_spec(target), out);
  size_t start = out->len;
  *kind = write_mir(functions, out) ? MS_SOURCE_MIR : MS_SOURCE_LOG;
  if (*kind == MS_SOURCE_LOG)
    write_log(functions, g_string_truncate(out, start));
  return functions->len > 0;
}

static bool is_skipped(const GArray *lines, const bool *accounted, uint32_t index) {
  return !accounted[index] && line_at(lines, index)->kind >= MS_PASTE_OTHER;
}

static void tell_skipped(const GArray *lines, const bool *accounted, MsNotices *notices) {
  for (uint32_t first = 0; first < lines->len; first++) {
    if (!is_skipped(lines, accounted, first))
      continue;
    uint32_t last = first;
    for (uint32_t i = first; i < lines->len && !accounted[i]; i++)
      last = is_skipped(lines, accounted, i) ? i : last;
    ms_notices_add(notices, first + 1, last + 1, _("skipped as no part of the code that is shown"));
    first = last;
  }
}

bool ms_paste_unwrap(MsSourceFile *file, const MsTargetSpec *options, MsNotices *notices,
                     GError **error) {
  g_autofree char *name = g_filename_display_name(file->name);
  g_autoptr(GBytes) bytes = ms_text_from_bytes(name, file->bytes, error);
  if (!bytes)
    return false;
  size_t length = 0;
  const char *text = g_bytes_get_data(bytes, &length);
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(GArray) lines = ms_paste_lines(arena, text, length);
  g_autofree bool *accounted = g_new0(bool, lines->len + 1);
  g_autoptr(GString) out = g_string_new(NULL);
  file->kind = holds_mir_file(lines) ? MS_SOURCE_MIR : MS_SOURCE_IR;
  if (file->kind == MS_SOURCE_MIR || holds_ir_file(lines)) {
    copy_file(lines, file->kind, accounted, out);
  } else if (!write_fragments(lines, options, accounted, notices, &file->kind, out)) {
    g_autofree char *reasons = ms_notices_format(notices);
    return ms_fail(error, MS_ERROR_SYNTAX, "%s%s: %s", reasons, name,
                   _("no line of this can be read as machine code"));
  }
  tell_skipped(lines, accounted, notices);
  g_bytes_unref(file->bytes);
  file->size = out->len;
  file->bytes = g_string_free_to_bytes(g_steal_pointer(&out));
  file->llc_can_open = false;
  return true;
}
