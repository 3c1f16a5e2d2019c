#include "llc/ms-llc-report.h"

#include <string.h>

#define BAD_CODE "*** Bad machine code: "

enum {
  MAX_FAULTS = 100,
  MAX_LINE_CHARACTERS = 400,
  MAX_MESSAGE_BYTES = 2000,
  LINES_OF_AN_ERROR = 8,
};

static void clear_fault(void *data) {
  MsLlcFault *fault = data;
  g_free(fault->message);
  g_free(fault->block);
  g_free(fault->instr);
}

void ms_llc_report_init(MsLlcReport *report) {
  *report = (MsLlcReport){.faults = g_array_new(false, false, sizeof(MsLlcFault)),
                          .errors = g_string_new(NULL),
                          .latest = g_string_new(NULL),
                          .stack = g_string_new(NULL)};
  g_array_set_clear_func(report->faults, clear_fault);
}

void ms_llc_report_clear(MsLlcReport *report) {
  if (!report->faults)
    return;
  g_free(report->crash_title);
  g_free(report->crash_function);
  g_free(report->rejected_function);
  g_array_unref(report->faults);
  g_string_free(report->errors, true);
  g_string_free(report->latest, true);
  g_string_free(report->stack, true);
  *report = (MsLlcReport){0};
}

/* What follows `label` and spaces at the start of `line`, or NULL. */
static const char *field(const char *line, const char *label) {
  if (!g_str_has_prefix(line, label))
    return NULL;
  line += strlen(label);
  return line + strspn(line, " \t");
}

/* Crashes. */

/* IR quotes a name that is not an identifier, with bytes as \XX. */
static char *unquote_name(const char *name, size_t length) {
  if (length < 2 || name[0] != '"')
    return g_strndup(name, length);
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t i = 1; i < length - 1; i++) {
    bool is_byte =
        name[i] == '\\' && g_ascii_isxdigit(name[i + 1]) && g_ascii_isxdigit(name[i + 2]);
    g_string_append_c(text, is_byte ? g_ascii_xdigit_value(name[i + 1]) * 16 +
                                          g_ascii_xdigit_value(name[i + 2])
                                    : name[i]);
    i += is_byte ? 2 : 0;
  }
  return g_utf8_make_valid(text->str, -1);
}

/* "2. Running pass 'Title' on function '@name'"; the new pass manager quotes "pass" and "name". */
static void read_stack_entry(MsLlcReport *report, const char *pass) {
  const char *on = *pass ? strstr(pass + 1, " on function ") : NULL;
  if (!on || on - pass < 2)
    return;
  const char *name = on + strlen(" on function ");
  const char *end = *name ? strrchr(name + 1, *name) : NULL;
  if (!end || !strchr("'\"", *name) || *pass != *name || on[-1] != *name)
    return;
  name += name[1] == '@' ? 2 : 1;
  g_free(report->crash_title);
  g_free(report->crash_function);
  report->crash_title = g_strndup(pass + 1, (size_t)(on - pass - 2));
  report->crash_function = unquote_name(name, (size_t)(end - name));
}

/* The verifier. */

static void begin_fault(MsLlcReport *report, const char *message) {
  report->past_first_rejection |= report->faults->len == MAX_FAULTS;
  if (report->past_first_rejection)
    return;
  const char *end = strstr(message, " ***");
  MsLlcFault fault = {end ? g_strndup(message, (size_t)(end - message)) : g_strdup(message)};
  g_array_append_val(report->faults, fault);
}

static void read_fault_field(MsLlcReport *report, const char *line) {
  if (report->faults->len == 0 || report->past_first_rejection)
    return;
  MsLlcFault *fault = &g_array_index(report->faults, MsLlcFault, report->faults->len - 1);
  const char *value = NULL;
  if ((value = field(line, "- function:"))) {
    if (!report->rejected_function)
      report->rejected_function = g_strdup(value);
    report->past_first_rejection = !g_str_equal(report->rejected_function, value);
    if (report->past_first_rejection)
      g_array_set_size(report->faults, report->faults->len - 1);
  } else if ((value = field(line, "- basic block: %")) && !fault->block) {
    fault->block = g_strndup(value, strcspn(value, " "));
  } else if ((value = field(line, "- instruction:")) && !fault->instr) {
    const char *past_slot_index = g_ascii_isdigit(*value) ? value + strcspn(value, " \t") : value;
    fault->instr = g_strdup(field(past_slot_index, ""));
  }
}

/* The message. */

static bool begins_error(const char *line) {
  bool is_ir = strchr("@! ", line[0]) != NULL;
  return !is_ir && (g_str_has_prefix(line, "LLVM ERROR") || g_str_has_prefix(line, BAD_CODE) ||
                    g_str_has_prefix(line, "UNREACHABLE") || strstr(line, "error: ") ||
                    strstr(line, ": Assertion ") || strstr(line, "Unknown command line argument"));
}

static void append_line(GString *text, const char *line) {
  g_autofree char *cut =
      g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), MAX_LINE_CHARACTERS));
  g_string_append_printf(text, "\n%s", cut);
}

static void keep_line(MsLlcReport *report, const char *line) {
  /* The IR's verifier gives its reasons first. */
  if (g_str_has_prefix(line, "LLVM ERROR: Broken ") && report->errors->len == 0)
    g_string_append(report->errors, report->latest->str);
  if (begins_error(line))
    report->lines_to_keep = LINES_OF_AN_ERROR;
  if (report->lines_to_keep > 0) {
    report->lines_to_keep--;
    if (report->errors->len < MAX_MESSAGE_BYTES)
      append_line(report->errors, line);
  } else if (report->latest->len < MAX_MESSAGE_BYTES / 2) {
    append_line(report->latest, line);
  }
}

/* The plea for a bug report and the stack that follows it. */
static bool is_of_stack_dump(const char *line) {
  const char *text = field(line, "");
  return g_str_has_prefix(text, "PLEASE submit") || g_str_has_prefix(text, "Stack dump") ||
         (strstr(text, "[0x") && g_str_has_suffix(text, "]")) ||
         ((g_ascii_isdigit(*text) || *text == '#') &&
          (strstr(text, " 0x") || strstr(text, "Program arguments:")));
}

/* Passes, and frames that have a name and are not those of the signal handler. */
static void keep_stack_line(MsLlcReport *report, const char *text) {
  const char *name = strstr(text, " llvm::");
  bool tells =
      name ? !g_str_has_prefix(name, " llvm::sys::") : strstr(text, " on function ") != NULL;
  if (tells && report->stack->len < MAX_MESSAGE_BYTES / 4)
    append_line(report->stack, (name ? name : text + strcspn(text, " \t")) + 1);
}

void ms_llc_report_add_line(MsLlcReport *report, const char *line) {
  if (!line) {
    report->lines_to_keep = 0;
    g_string_truncate(report->latest, 0);
    return;
  }
  const char *text = field(line, "");
  const char *running = g_ascii_isdigit(*text) ? strstr(text, "Running pass ") : NULL;
  if (running)
    read_stack_entry(report, running + strlen("Running pass "));
  else if (g_str_has_prefix(text, BAD_CODE))
    begin_fault(report, text + strlen(BAD_CODE));
  else if (text[0] == '-')
    read_fault_field(report, text);
  if (running || is_of_stack_dump(line))
    keep_stack_line(report, text);
  else
    keep_line(report, line);
}

char *ms_llc_report_message(const MsLlcReport *report, const char *summary) {
  const GString *words = report->errors->len > 0 ? report->errors : report->latest;
  return g_strchug(g_strconcat(summary ? summary : "", words->str,
                               report->faults->len > 0 ? "" : report->stack->str, NULL));
}
