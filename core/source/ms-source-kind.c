#include "source/ms-source-kind.h"

#include "base/ms-error.h"
#include "llc/ms-log-reader.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define SIGNS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
  LINE_START_BYTES = 256, /* All that is looked at of a line. */
  BINARY_PROBE_BYTES = 4096,
};

typedef struct {
  const char *const *signs;
  const char *message;
} OtherKind;

/* By the first bytes of the file. */
static const OtherKind BINARIES[] = {
    {SIGNS("\177ELF"), N_("%s: this is an ELF file, which holds finished machine code. Open the "
                          "LLVM IR that it was compiled from.")},
    {SIGNS("\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "MZ\x90", "!<arch>\n"),
     N_("%s: this is a program or an object file, which holds finished machine code. Open the LLVM "
        "IR that it was compiled from.")},
    {SIGNS("\x1f\x8b", "PK\003\004",
           "\xfd"
           "7zXZ",
           "\x28\xb5\x2f\xfd", "BZh9"),
     N_("%s: this is a compressed file. Unpack it first.")},
    {SIGNS("\xff\xfe", "\xfe\xff"), N_("%s: this is UTF-16 text. Save it as UTF-8.")},
    {SIGNS("\x89PNG", "\xff\xd8\xff", "%PDF-"),
     N_("%s: this is a picture or a PDF, not MIR, LLVM IR or a log of llc.")},
};

/* By the start of a line, past its indentation. */
static const OtherKind TEXTS[] = {
    {SIGNS("// MIR for `", "// WARNING: This output format is intended for human",
           "let mut _0:", "bb0: {"),
     N_("%s: this is Rust’s MIR, not LLVM’s Machine IR. “rustc --emit=llvm-ir” makes a file that "
        "opens here.")},
    {SIGNS(".text", ".globl", ".section", ".p2align", ".file\t", ".amdgcn_target",
           ".cfi_startproc"),
     N_("%s: this is assembly, which comes after Machine IR. Open the LLVM IR that it was compiled "
        "from.")},
    {SIGNS("#include <", "#include \"", "#pragma ", "#define ", "typedef ", "int ", "void ",
           "static ", "__kernel ", "kernel void "),
     N_("%s: this is C or C++ source. “clang -O2 -S -emit-llvm” makes a file that opens here.")},
    {SIGNS("func.func ", "llvm.func ", "module {", "module attributes "),
     N_("%s: this is MLIR, not LLVM’s Machine IR. “mlir-translate --mlir-to-llvmir” makes a file "
        "that opens here.")},
    {SIGNS("digraph ", "<svg", "<?xml", "<!DOCTYPE", "<html"),
     N_("%s: this is a drawing or a web page, not MIR, LLVM IR or a log of llc.")},
};

/* What the lines so far suggest. */
typedef struct {
  bool is_log;
  bool is_mir;
  bool has_ir;
  bool has_document;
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
  evidence->is_log = announces_dump(line);
  evidence->is_mir =
      g_str_has_prefix(line, "--- |") ||
      (g_str_has_prefix(text, "body:") && (evidence->has_document || strchr(text, '|')));
  evidence->has_document |= g_str_has_prefix(line, "---");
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

static bool refuse(const char *name, const char *message, GError **error) {
  g_autofree char *shown = g_filename_display_name(name);
  g_set_error(error, MS_ERROR, MS_ERROR_WRONG_KIND, _(message), shown);
  return false;
}

static bool detect_text(const char *name, Evidence evidence, bool is_whole, MsSourceKind *kind,
                        GError **error) {
  bool is_clear = evidence.is_log || evidence.is_mir || evidence.has_ir;
  if (!is_clear && evidence.other && is_whole)
    return refuse(name, evidence.other->message, error);
  if (evidence.is_log || evidence.is_mir)
    *kind = evidence.is_log ? MS_SOURCE_LOG : MS_SOURCE_MIR;
  else if (evidence.has_ir ? evidence.has_document && g_str_has_suffix(name, ".mir")
                           : evidence.has_document || g_str_has_suffix(name, ".mir"))
    *kind = MS_SOURCE_MIR;
  else if (evidence.has_ir || g_str_has_suffix(name, ".ll"))
    *kind = MS_SOURCE_IR;
  else if (!is_whole)
    *kind = MS_SOURCE_LOG; /* A build may print a great deal ahead of its first dump. */
  else
    return refuse(name, N_("%s: this is not MIR, LLVM IR or a log of llc."), error);
  return true;
}

bool ms_source_kind_detect(const char *name, const char *head, size_t length, bool is_whole,
                           MsSourceKind *kind, GError **error) {
  g_autofree char *magic = g_strndup(head, MIN(length, 8));
  if (starts_with_any(magic, SIGNS("BC\xc0\xde", "\xde\xc0\x17\x0b"))) {
    *kind = MS_SOURCE_BITCODE;
    return true;
  }
  const OtherKind *binary = find_kind(BINARIES, G_N_ELEMENTS(BINARIES), magic);
  if (binary)
    return refuse(name, binary->message, error);
  if (memchr(head, '\0', MIN(length, BINARY_PROBE_BYTES)))
    return refuse(name, N_("%s: this is a binary file, not MIR, LLVM IR or a log of llc."), error);
  return detect_text(name, weigh_lines(head, length), is_whole, kind, error);
}
