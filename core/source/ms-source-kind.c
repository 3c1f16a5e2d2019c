#include "source/ms-source-kind.h"

#include "base/ms-error.h"
#include "llc/ms-log-reader.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define SIGNS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
  LINE_START_BYTES = 256, /* All that is looked at of a line. */
  OPENING_BYTES = 16,
  BINARY_PROBE_BYTES = 4096,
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
    {SIGNS("diff --git ", "--- a/"), N_("this is a patch. Open a file that it was applied to.")},
    {SIGNS("--- !Passed", "--- !Missed", "--- !Analysis"),
     N_("these are optimisation remarks, not MIR, LLVM IR or a log of llc.")},
};

/* By the start of a line, past its indentation. */
static const OtherKind TEXTS[] = {
    {SIGNS("// MIR for `", "// WARNING: This output format is intended for human",
           "let mut _0:", "bb0: {"),
     N_("this is Rust’s MIR, not LLVM’s Machine IR. “rustc --emit=llvm-ir” makes a file that "
        "opens here.")},
    {SIGNS(".text", ".globl", ".section", ".p2align", ".file\t", ".amdgcn_target",
           ".cfi_startproc"),
     N_("this is assembly, which comes after Machine IR. Open the LLVM IR that it was compiled "
        "from.")},
    {SIGNS("#include <", "#include \"", "#pragma ", "#define ", "typedef ", "int ", "void ",
           "static ", "__kernel ", "kernel void "),
     N_("this is C or C++ source. “clang -O2 -S -emit-llvm” makes a file that opens here.")},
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
  bool has_banner_comment;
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

/* Tests mention dumps in comments, and programs in strings. */
static bool announces_dump(const char *line) {
  const char *start = line + strcspn(line, "#;*\"");
  return starts_with_any(start,
                         SIGNS(MS_DUMP_START, "*** IR Dump ", "# *** IR Dump ", "; *** IR Dump "));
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
  while (text < end && !evidence.is_log && !evidence.is_mir) {
    const char *newline = memchr(text, '\n', (size_t)(end - text));
    size_t taken = MIN((size_t)((newline ? newline : end) - text), LINE_START_BYTES);
    char line[LINE_START_BYTES + 1];
    memcpy(line, text, taken);
    line[taken] = '\0';
    weigh_line(&evidence, line);
    text = newline ? newline + 1 : end;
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

static const char *detect(const char *name, const char *head, size_t length, bool is_whole,
                          MsSourceKind *kind) {
  if (length == 0)
    return N_("the file is empty.");
  g_autofree char *magic = g_strndup(head, MIN(length, OPENING_BYTES));
  if (starts_with_any(magic, SIGNS("BC\xc0\xde", "\xde\xc0\x17\x0b"))) {
    *kind = MS_SOURCE_BITCODE;
    return NULL;
  }
  const OtherKind *other = find_kind(OPENINGS, G_N_ELEMENTS(OPENINGS), magic);
  if (other)
    return other->message;
  if (memchr(head, '\0', MIN(length, BINARY_PROBE_BYTES)))
    return N_("this is a binary file, not MIR, LLVM IR or a log of llc.");
  return detect_text(name, weigh_lines(head, length), is_whole, kind);
}

bool ms_source_kind_detect(const char *name, const char *head, size_t length, bool is_whole,
                           MsSourceKind *kind, GError **error) {
  const char *refusal = detect(name, head, length, is_whole, kind);
  if (!refusal)
    return true;
  g_autofree char *shown = g_filename_display_name(name);
  ms_error_set_at(error, MS_ERROR_WRONG_KIND, shown, head, length, head, "%s", _(refusal));
  return false;
}
