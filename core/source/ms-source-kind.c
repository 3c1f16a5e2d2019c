#include "source/ms-source-kind.h"

#include "assembly/ms-asm-file.h"
#include "base/ms-error.h"
#include "llc/ms-log-line.h"
#include "llc/ms-log-reader.h"
#include "source/paste/ms-paste.h"
#include "clang/ms-clang-language.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define SIGNS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
  LINE_START_BYTES = 256, /* All that is looked at of a line. */
  OPENING_BYTES = 16,
  BINARY_PROBE_BYTES = 4096,
  ASSEMBLY_PROBE_BYTES = 64 * 1024,
};

typedef struct {
  const char *const *signs;
  const char *message;
} OtherKind;

/* By the first bytes of the file. */
static const OtherKind OPENINGS[] = {
    {SIGNS("\177ELF"), N_("this is an ELF file, which holds finished machine code. Open the "
                          "LLVM IR that it was compiled from.")},
    {SIGNS("\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "MZ\x90", "!<arch>\n"),
     N_("this is a program or an object file, which holds finished machine code. Open the LLVM "
        "IR that it was compiled from.")},
    {SIGNS("\x1f\x8b", "PK\003\004", "\3757zXZ", "\x28\xb5\x2f\xfd", "BZh9"),
     N_("this is a compressed file. Unpack it first.")},
    {SIGNS("\xff\xfe", "\xfe\xff"), N_("this is UTF-16 text. Save it as UTF-8.")},
    {SIGNS("\x89PNG", "\xff\xd8\xff", "%PDF-"),
     N_("this is a picture or a PDF, not MIR, LLVM IR or a log of llc.")},
    {SIGNS("mirscope:"), N_("this is a Mirscope talk. The window and “mirscope-cli export” open "
                            "it, if its name ends in “.mirscope”.")},
    {SIGNS("--- !Passed", "--- !Missed", "--- !Analysis"),
     N_("these are optimisation remarks, not MIR, LLVM IR or a log of llc.")},
};

/* By the start of a line, past its indentation. */
static const OtherKind TEXTS[] = {
    {SIGNS("diff --git ", "--- a/"),
     N_("this is a patch. The window and “mirscope-cli review” open it.")},
    {SIGNS("// MIR for `", "// WARNING: This output format is intended for human",
           "let mut _0:", "bb0: {"),
     N_("this is Rust’s MIR, not LLVM’s Machine IR. “rustc --emit=llvm-ir” makes a file that "
        "opens here.")},
    {SIGNS("#include <", "#include \"", "#pragma ", "#define ", "typedef ", "int ", "void ",
           "static ", "__kernel ", "kernel void "),
     N_("this is C or C++ source. It opens from a file whose name ends in .c, .cpp, .cl or .hip.")},
    {SIGNS("func.func ", "llvm.func ", "module {", "module attributes "),
     N_("this is MLIR, not LLVM’s Machine IR. “mlir-translate --mlir-to-llvmir” makes a file "
        "that opens here.")},
    {SIGNS("digraph ", "<svg", "<?xml", "<!DOCTYPE", "<html"),
     N_("this is a drawing or a web page, not MIR, LLVM IR or a log of llc.")},
};

/* What the lines so far suggest. */
typedef struct {
  bool is_log;
  bool is_mir;
  bool has_ir;
  bool has_document;
  bool has_name;
  bool has_body;
  bool has_banner_comment;
  bool has_content;
  bool opens_with_prose;
  bool is_patch;
  bool is_quoted; /* By a fence, by “>” or by indentation. */
  const OtherKind *other;
} Evidence;

static bool starts_with_any(const char *text, const char *const *signs) {
  while (*signs && !g_str_has_prefix(text, *signs))
    signs++;
  return *signs != NULL;
}

static const OtherKind *find_kind(const OtherKind *kinds, size_t count, const char *text) {
  for (size_t i = 0; i < count; i++) {
    if (starts_with_any(text, kinds[i].signs))
      return &kinds[i];
  }
  return NULL;
}

/* A dump may have any margin. But tests mention dumps in comments, and programs in strings. */
static bool announces_dump(const char *line) {
  const char *start = strstr(line, MS_DUMP_START) ?: strstr(line, "*** IR Dump ");
  if (!start || memchr(line, '"', (size_t)(start - line)))
    return false;
  const char *text = line + strspn(line, " \t>+-");
  bool is_comment = (*text == '#' && !g_ascii_isdigit(text[1])) || *text == ';';
  return !is_comment || start - text <= (ptrdiff_t)strlen("# ");
}

static void weigh_wrapping(Evidence *evidence, const char *line, const char *text) {
  evidence->is_patch |= starts_with_any(line, SIGNS("diff --git ", "--- a/", "@@ -"));
  evidence->is_quoted |= *line == '>' || starts_with_any(text, SIGNS("```", "~~~")) ||
                         (text > line && g_str_has_prefix(text, "---"));
  if (evidence->has_content || strchr("#;", *text))
    return;
  evidence->has_content = true;
  evidence->opens_with_prose = g_ascii_isupper(*text);
}

static void weigh_line(Evidence *evidence, const char *line) {
  const char *text = line + strspn(line, " \t");
  /* IR that was cut out of a log often still has its banner, which is a comment. */
  bool is_first_comment = !evidence->has_banner_comment && g_str_has_prefix(line, "; *** IR Dump ");
  evidence->has_banner_comment |= is_first_comment;
  evidence->is_log = !is_first_comment && announces_dump(line);
  evidence->is_mir =
      g_str_has_prefix(line, "--- |") ||
      (g_str_has_prefix(text, "body:") && (evidence->has_document || strchr(text, '|')));
  evidence->has_document |= g_str_has_prefix(line, "---");
  evidence->has_name |= strstr(line, "name") != NULL;
  evidence->has_body |= !strchr("#;+-", *text) && strstr(text, "body");
  weigh_wrapping(evidence, line, text);
  evidence->has_ir |= starts_with_any(
      text, SIGNS("define ", "declare ", "target triple", "target datalayout", "; ModuleID"));
  if (!evidence->other)
    evidence->other = find_kind(TEXTS, G_N_ELEMENTS(TEXTS), text);
}

static Evidence weigh_lines(const char *text, size_t length) {
  Evidence evidence = {0};
  const char *end = text + length;
  if (length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0)
    text += 3;
  g_autoptr(GString) line = g_string_new(NULL);
  while (text < end && !evidence.is_log && !evidence.is_mir) {
    const char *stop = text;
    while (stop < end && *stop != '\n' && *stop != '\r')
      stop++;
    g_string_append_len(g_string_truncate(line, 0), text, MIN(stop - text, LINE_START_BYTES));
    ms_log_line_clean(line, true);
    weigh_line(&evidence, line->str);
    text = stop + (stop < end);
  }
  return evidence;
}

/* These return why the file is not one to read, or NULL with its kind set. */

static const char *detect_text(const char *name, Evidence evidence, bool is_whole,
                               MsSourceKind *kind) {
  bool is_clear = evidence.is_log || evidence.is_mir || evidence.has_ir;
  if (!is_clear && evidence.other && is_whole)
    return evidence.other->message;
  bool named_mir = g_str_has_suffix(name, ".mir");
  bool leans_to_mir = evidence.has_ir ? evidence.has_document && named_mir
                                      : (evidence.has_document && evidence.has_name) || named_mir;
  if (!evidence.is_log && (evidence.is_mir || leans_to_mir))
    *kind = MS_SOURCE_MIR;
  else if (!evidence.is_log && (evidence.has_ir || g_str_has_suffix(name, ".ll")))
    *kind = MS_SOURCE_IR;
  else if (evidence.is_log || !is_whole) /* A build may print much ahead of its first dump. */
    *kind = MS_SOURCE_LOG;
  else
    return N_("this is not MIR, LLVM IR or a log of llc.");
  return NULL;
}

/* What is not a file of its kind as it stands. */
static bool may_be_paste(const char *name, Evidence evidence, const char *text, size_t length) {
  bool has_function = evidence.has_body && memmem(text, length, "name", strlen("name"));
  if (evidence.is_log || evidence.is_patch || evidence.is_quoted)
    return !evidence.is_log;
  /* A web page leaves its no-break spaces, and a terminal its colours. */
  bool has_hard_space = memchr(text, '\xc2', length) && memmem(text, length, "\xc2\xa0", 2);
  if (evidence.is_mir && (has_hard_space || memchr(text, '\033', length)))
    return true;
  if (has_function || evidence.has_ir || (evidence.is_mir && !evidence.has_body))
    return evidence.opens_with_prose && evidence.is_mir && !g_str_has_suffix(name, ".mir");
  return true;
}

/* Assembly may quote IR in a string or a comment, and be meant for the preprocessor. */
static bool is_assembly(const char *name, Evidence evidence, const char *head, size_t length) {
  bool is_named = g_str_has_suffix(name, ".s") || g_str_has_suffix(name, ".S") ||
                  g_str_has_suffix(name, ".asm");
  if (evidence.is_log || evidence.is_mir || evidence.is_patch || (evidence.has_ir && !is_named))
    return false;
  if (!is_named && (g_str_has_suffix(name, ".mir") || g_str_has_suffix(name, ".ll")) &&
      !memmem(head, length, "\t.text", strlen("\t.text")))
    return false;
  length = MIN(length, ASSEMBLY_PROBE_BYTES);
  g_autofree char *start = g_strdelimit(g_utf8_make_valid(head, (gssize)length), "\r", '\n');
  return is_named || ms_asm_is_assembly((MsSlice){start, strlen(start)});
}

static const char *detect(MsSourceFile *file, const char *head, size_t length, bool is_whole) {
  if (length == 0)
    return N_("the file is empty.");
  g_autofree char *magic = g_strndup(head, MIN(length, OPENING_BYTES));
  if (starts_with_any(magic, SIGNS("BC\xc0\xde", "\xde\xc0\x17\x0b"))) {
    file->kind = MS_SOURCE_BITCODE;
    return NULL;
  }
  const OtherKind *other = find_kind(OPENINGS, G_N_ELEMENTS(OPENINGS), magic);
  if (other)
    return other->message;
  /* llc's assembly may have a NUL in a comment. */
  const char *nul = memchr(head, '\0', MIN(length, BINARY_PROBE_BYTES));
  if (nul && !(nul - head > OPENING_BYTES &&
               memmem(head, (size_t)(nul - head), ".text", strlen(".text")) &&
               g_utf8_validate_len(head, (size_t)(nul - head), NULL)))
    return N_("this is a binary file, not MIR, LLVM IR or a log of llc.");
  if (ms_clang_language_of_file(file->name)) {
    file->kind = MS_SOURCE_PROGRAM;
    return NULL;
  }
  Evidence evidence = weigh_lines(head, length);
  if (is_assembly(file->name, evidence, head, length)) {
    file->kind = MS_SOURCE_ASM;
    return NULL;
  }
  file->is_paste = is_whole && may_be_paste(file->name, evidence, head, length) &&
                   ms_paste_has_code(head, length);
  if (file->is_paste)
    return NULL;
  return evidence.is_patch && !evidence.is_log && evidence.other
             ? evidence.other->message
             : detect_text(file->name, evidence, is_whole, &file->kind);
}

bool ms_source_kind_detect(MsSourceFile *file, const char *head, size_t length, bool is_whole,
                           GError **error) {
  const char *refusal = detect(file, head, length, is_whole);
  if (!refusal)
    return true;
  g_autofree char *shown = g_filename_display_name(file->name);
  ms_error_set_at(error, MS_ERROR_WRONG_KIND, shown, head, length, head, "%s", _(refusal));
  return false;
}
