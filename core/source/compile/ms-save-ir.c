#include "source/compile/ms-save-ir.h"

#include "base/ms-error.h"
#include "base/ms-limits.h"
#include "diff/ms-diff.h"
#include "ir/ms-ir-lines.h"
#include "ir/ms-ir-reader.h"
#include "mir/file/ms-ir-facts.h"

#include <glib/gi18n-lib.h>

enum {
  MOST_TRIES = 6
};

/* Wherever it stops, llc writes MIR, whose first document is the module. */
static char *extract_module(const char *mir) {
  static const char indent[] = "  ";
  MsSlice rest = {mir, strlen(mir)};
  MsSlice line;
  if (!ms_slice_next_line(&rest, &line) || !ms_slice_is(line, "--- |"))
    return NULL;
  GString *module = g_string_new(NULL);
  while (ms_slice_next_line(&rest, &line) && !ms_slice_is(line, "...")) {
    size_t skipped = ms_slice_has_prefix(line, indent) ? strlen(indent) : 0;
    g_string_append_len(module, line.start + skipped, (gssize)(line.length - skipped));
    g_string_append_c(module, '\n');
  }
  return g_string_free(module, false);
}

static bool has_function(const char *module, MsFunction *wanted) {
  g_autoptr(MsArena) arena = ms_arena_new();
  MsSlice rest = {module, strlen(module)};
  for (MsSlice line; ms_slice_next_line(&rest, &line);) {
    if (!ms_slice_has_prefix(line, "define ") ||
        !g_str_equal(ms_ir_token_text(arena, ms_ir_defined_name(line.start)), wanted->name))
      continue;
    MsIrText text = {.name = wanted->name,
                     .target = wanted->target,
                     .text = ms_slice(line.start, ms_slice_end(rest))};
    g_autoptr(MsFunction) found = ms_ir_read(&text, NULL);
    g_autoptr(MsStage) gap = found ? ms_diff(wanted, found, NULL, MS_RECORD_EDITS_ONLY) : NULL;
    return gap && !ms_stage_changes(gap);
  }
  return false;
}

static void add_stop(GStrvBuilder *stops, const MsSourceEntry *entry, bool after) {
  if (!entry->pass || strchr(entry->pass, ' ') || g_str_equal(entry->pass, MS_PASS_UNKNOWN))
    return;
  g_auto(GStrv) passes = g_strsplit(entry->pass, MS_PASS_JOINER, -1);
  g_autofree char *stop =
      g_strdup_printf("-stop-%s=%s,%u", after ? "after" : "before",
                      passes[after ? g_strv_length(passes) - 1 : 0], entry->instance);
  g_strv_builder_add(stops, stop);
}

/* llc neither counts nor stops at a pass that only runs because another needs it. Ahead of the next
 * ones the function is the same, as long as they leave it alone. */
static char **list_stops(MsSource *source, size_t function, size_t entry) {
  g_autoptr(GStrvBuilder) stops = g_strv_builder_new();
  MsSourceEntry about = ms_source_entry(source, function, entry);
  add_stop(stops, &about, true);
  for (size_t next = entry + 1;
       next < MIN(entry + MOST_TRIES, ms_source_n_entries(source, function)); next++) {
    about = ms_source_entry(source, function, next);
    add_stop(stops, &about, false);
    if (about.changed)
      break;
  }
  return g_strv_builder_end(stops);
}

/* The modules that llc prints in turn, of which the first with the function is kept. */
typedef struct {
  MsFunction *wanted;
  GString *module;
  bool is_found;
} Search;

static void read_line(const char *line, void *data) {
  Search *search = data;
  search->is_found =
      search->is_found || (!line && has_function(search->module->str, search->wanted));
  if (search->is_found)
    return;
  if (!line)
    g_string_truncate(search->module, 0);
  else if (search->module->len < MS_MAX_FILE_BYTES && !g_str_has_prefix(line, "warning: "))
    g_string_append_printf(search->module, "%s\n", line);
}

static bool skip_dump(const MsDump *dump, void *data) {
  return true;
}

/* llc prints after a pass that it cannot stop at. The other functions are then at other passes. */
static char *print_module(const MsLlcJob *job, const char *pass, MsFunction *wanted,
                          GCancellable *cancellable) {
  static const MsLogEvents events = {skip_dump, read_line};
  g_autoptr(GString) module = g_string_new(NULL);
  Search search = {.wanted = wanted, .module = module};
  g_autoptr(MsLogReader) reader = ms_log_reader_new(&events, NULL, &search);
  g_autofree char *passes = g_strconcat("-print-after=", pass, NULL);
  g_autofree char *functions = g_strconcat("-filter-print-funcs=", wanted->name, NULL);
  g_auto(GStrv) command =
      ms_llc_job_command(job, MS_LLC_OPTION_STOP,
                         MS_WORDS("-o", "/dev/null", "-stop-after=stack-protector",
                                  "-print-module-scope", passes, functions));
  g_auto(MsLlcResult) result = {0};
  ms_llc_job_stream(job, command, reader, &result, cancellable, NULL);
  read_line(NULL, &search);
  return search.is_found ? g_string_free(g_steal_pointer(&module), false) : NULL;
}

char *ms_save_ir(MsSource *source, const MsLlcJob *job, size_t function, size_t entry,
                 GCancellable *cancellable, GError **error) {
  g_autoptr(MsFunction) wanted = ms_source_read_function(source, function, entry, error);
  if (!wanted)
    return NULL;
  g_auto(GStrv) stops = list_stops(source, function, entry);
  for (char **stop = stops; *stop; stop++) {
    g_autofree char *mir =
        ms_llc_job_output(job, MS_LLC_OPTION_STOP, MS_WORDS(*stop, "-o", "-"), cancellable, NULL);
    g_autofree char *module = mir ? extract_module(mir) : NULL;
    if (module && has_function(module, wanted))
      return g_steal_pointer(&module);
  }
  const char *pass = ms_source_entry(source, function, entry).pass;
  char *printed = pass ? print_module(job, pass, wanted, cancellable) : NULL;
  if (!printed && !g_cancellable_set_error_if_cancelled(cancellable, error))
    g_set_error_literal(error, MS_ERROR, MS_ERROR_CHILD,
                        _("llc cannot be made to stop at this pass"));
  return printed;
}
