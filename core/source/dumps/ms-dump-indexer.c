#include "source/dumps/ms-dump-indexer.h"

#include "base/ms-symbol.h"
#include "llc/ms-llc-passes.h"
#include "source/dumps/ms-ir-track.h"
#include "source/dumps/ms-log-runs.h"
#include "source/dumps/ms-rejection.h"

#include <glib/gi18n-lib.h>
#include <stdatomic.h>
#include <string.h>

/* What stands for llc's argument where the text names no pass. */
#define PASS_OF_BARE_DUMP "dump"

struct MsDumpIndexer {
  MsDumpIndex *dumps;
  MsOrigins *origins;
  const char *only;
  MsNotices *notices; /* This and the runs are NULL unless it is a log. */
  MsLogRuns *runs;
  MsLogReader *reader;
  MsLlcReport report;
  MsRejection rejection;
  MsEntryWriter writer;
  const MsIrPlan *plan;
  GHashTable *ir_tracks; /* By timeline, while that is in LLVM IR. NULL unless IR is wanted. */
  /* From a function's name to the title and argument of the pass that it was last dumped before.
   */
  GHashTable *announced;
  atomic_size_t n_begun;
  bool has_machine_code;
};

/* The kinds of dump of machine code. */

/* In a log of dumps before passes, each shows the result of the pass that was announced last. */
static bool take_before(MsDumpIndexer *indexer, size_t function, const MsDump *dump) {
  char **announced = g_hash_table_lookup(indexer->announced, dump->function);
  return announced ? ms_entry_writer_add_result(&indexer->writer, function, dump,
                                                ms_news_of(announced[0], announced[1]), false)
                   : ms_entry_writer_add_result(
                         &indexer->writer, function, dump,
                         ms_news_of(_("Passes that the log leaves out"), MS_PASS_UNKNOWN), true);
}

/* Among named passes, a bare dump is a pass's own debugging output, taken halfway through. */
static bool take_bare(MsDumpIndexer *indexer, size_t function, const MsDump *dump) {
  const MsPassName *last = ms_entry_writer_last(&indexer->writer, function).name;
  if (last && !g_str_equal(last->pass, PASS_OF_BARE_DUMP)) {
    if (indexer->notices && dump->kind == MS_DUMP_BARE &&
        !ms_entry_writer_repeats(&indexer->writer, function, dump))
      ms_entry_writer_tell(&indexer->writer, dump,
                           _("this dump is skipped, since no line ahead of it names its pass"));
    return indexer->writer.error == NULL;
  }
  MsDumpIndexNews news = dump->title ? ms_news_of(dump->title, dump->pass)
                                     : ms_news_of(_("Next dump"), PASS_OF_BARE_DUMP);
  return ms_entry_writer_add_result(&indexer->writer, function, dump, news, true);
}

static bool take_next(MsDumpIndexer *indexer, size_t function, const MsDump *dump) {
  switch (dump->kind) {
  case MS_DUMP_BEFORE:
    return take_before(indexer, function, dump);
  case MS_DUMP_AFTER:
    indexer->n_begun += ms_entry_writer_last(&indexer->writer, function).name == NULL &&
                        !ms_llc_pass_is_analysis(ms_news_of(dump->title, dump->pass).pass);
    return ms_entry_writer_add_result(&indexer->writer, function, dump,
                                      ms_news_of(dump->title, dump->pass), false);
  default:
    return take_bare(indexer, function, dump);
  }
}

/* LLVM IR. */

static MsIrTrack *find_ir_track(const MsDumpIndexer *indexer, const char *timeline) {
  return indexer->ir_tracks ? g_hash_table_lookup(indexer->ir_tracks, timeline) : NULL;
}

/* A pass over the module may print the IR of a function that is machine code by now. */
static bool take_ir(MsDumpIndexer *indexer, const MsDump *dump, bool is_known) {
  MsIrTrack *track = find_ir_track(indexer, dump->function);
  if (!track && (is_known || !dump->body))
    return true;
  if (!track) {
    track = ms_ir_track_new(&indexer->writer, indexer->plan);
    g_hash_table_insert(indexer->ir_tracks, g_strdup(dump->function), track);
  }
  return ms_ir_track_take(track, dump);
}

static void finish_ir_of_log(MsDumpIndexer *indexer) {
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, indexer->ir_tracks);
  for (void *track; g_hash_table_iter_next(&iter, NULL, &track);)
    ms_ir_track_finish(track, false);
}

/* Any dump. */

/* The function is past the last one unless its IR is known. */
static bool take_first(MsDumpIndexer *indexer, size_t function, const MsDump *dump) {
  /* Ahead of instruction selection there is nothing to see, or to tell the target by. */
  if (dump->kind == MS_DUMP_BEFORE && dump->n_blocks == 0)
    return true;
  char **announced = g_hash_table_lookup(indexer->announced, dump->function);
  MsDumpIndexNews news = {0};
  if (dump->kind != MS_DUMP_BEFORE)
    news = ms_news_of(dump->title, dump->pass);
  else if (announced)
    news = ms_news_of(announced[0], announced[1]);
  indexer->n_begun += news.pass != NULL;
  MsIrTrack *track = find_ir_track(indexer, dump->function);
  bool is_added = !track || ms_ir_track_finish(track, true);
  if (track)
    g_hash_table_remove(indexer->ir_tracks, dump->function);
  if (function == ms_dump_index_n_functions(indexer->dumps))
    return is_added && ms_entry_writer_add_function(&indexer->writer, dump, news);
  if (!news.pass)
    news = ms_news_of(_("Passes that the log leaves out"), MS_PASS_UNKNOWN);
  return is_added && ms_entry_writer_add_result(&indexer->writer, function, dump, news, false);
}

static bool is_wanted(const MsDumpIndexer *indexer, const char *timeline) {
  return !indexer->only || g_str_equal(indexer->only, timeline) ||
         ms_symbol_is_named(indexer->writer.ir_name, indexer->only);
}

static bool take(MsDumpIndexer *indexer, const MsDump *dump) {
  if (!is_wanted(indexer, dump->function))
    return true;
  size_t function = ms_dump_index_n_functions(indexer->dumps);
  bool is_known = ms_dump_index_find_function(indexer->dumps, dump->function, &function);
  bool is_in_ir = find_ir_track(indexer, dump->function) != NULL;
  if (dump->language == MS_LANGUAGE_IR || (!dump->body && (is_in_ir || !is_known)))
    return take_ir(indexer, dump, is_known);
  if (indexer->report.faults->len == 0 &&
      (dump->kind == MS_DUMP_BARE || dump->kind == MS_DUMP_REJECTED))
    ms_rejection_set(&indexer->rejection, dump);
  if (!(is_known && !is_in_ir ? take_next : take_first)(indexer, function, dump))
    return false;
  if (dump->kind == MS_DUMP_AFTER)
    g_hash_table_remove(indexer->announced, dump->function);
  else if (dump->kind == MS_DUMP_BEFORE)
    g_hash_table_insert(indexer->announced, g_strdup(dump->function),
                        g_strdupv((char *[]){(char *)dump->title, (char *)dump->pass, NULL}));
  return true;
}

static bool on_dump(const MsDump *dump, void *data) {
  MsDumpIndexer *indexer = data;
  if (indexer->runs && ms_log_runs_is_another(indexer->runs, dump)) {
    ms_dump_indexer_finish(indexer, NULL);
    ms_dump_indexer_restart(indexer);
    ms_log_runs_begin(indexer->runs);
    ms_origins_begin_run(indexer->origins);
  }
  ms_llc_report_add_line(&indexer->report, NULL);
  indexer->has_machine_code |= dump->body && dump->language == MS_LANGUAGE_MIR;
  MsDump named = *dump;
  indexer->writer.ir_name = dump->function;
  if (indexer->runs)
    named.function = ms_log_runs_add_dump(indexer->runs, dump);
  bool taken = take(indexer, &named);
  if (indexer->runs && dump->n_blocks > 0 && dump->language == MS_LANGUAGE_MIR)
    ms_origins_end_dump(indexer->origins);
  return taken;
}

static void on_line(const char *line, void *data) {
  MsDumpIndexer *indexer = data;
  ms_llc_report_add_line(&indexer->report, line);
  if (line && indexer->runs) {
    ms_origins_add_log_line(indexer->origins, line);
    ms_log_runs_add_line(indexer->runs, line);
  }
}

MsDumpIndexer *ms_dump_indexer_new(MsDumpIndex *dumps, MsOrigins *origins, const char *function,
                                   MsNotices *notices) {
  static const MsLogEvents events = {on_dump, on_line};
  MsDumpIndexer *indexer = g_new0(MsDumpIndexer, 1);
  indexer->dumps = dumps;
  indexer->origins = origins;
  indexer->writer = (MsEntryWriter){.dumps = dumps, .origins = origins, .notices = notices};
  indexer->only = function;
  indexer->notices = notices;
  indexer->runs = notices ? ms_log_runs_new() : NULL;
  indexer->reader = ms_log_reader_new(&events, notices, indexer);
  indexer->announced =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
  ms_llc_report_init(&indexer->report);
  return indexer;
}

void ms_dump_indexer_free(MsDumpIndexer *indexer) {
  ms_log_reader_free(indexer->reader);
  g_clear_pointer(&indexer->runs, ms_log_runs_free);
  ms_llc_report_clear(&indexer->report);
  ms_rejection_clear(&indexer->rejection);
  ms_entry_writer_clear(&indexer->writer);
  g_clear_pointer(&indexer->ir_tracks, g_hash_table_unref);
  g_hash_table_unref(indexer->announced);
  g_free(indexer);
}

void ms_dump_indexer_take_ir(MsDumpIndexer *indexer, const MsIrPlan *plan) {
  indexer->plan = plan;
  if (!indexer->ir_tracks)
    indexer->ir_tracks =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ms_ir_track_free);
  ms_log_reader_take_ir(indexer->reader);
}

void ms_dump_indexer_restart(MsDumpIndexer *indexer) {
  ms_llc_report_clear(&indexer->report);
  ms_llc_report_init(&indexer->report);
  ms_rejection_clear(&indexer->rejection);
}

MsLogReader *ms_dump_indexer_reader(MsDumpIndexer *indexer) {
  return indexer->reader;
}

bool ms_dump_indexer_add(MsDumpIndexer *indexer, const MsDump *dump) {
  return on_dump(dump, indexer);
}

bool ms_dump_indexer_has_machine_code(const MsDumpIndexer *indexer) {
  return indexer->has_machine_code;
}

const GError *ms_dump_indexer_error(const MsDumpIndexer *indexer) {
  return indexer->writer.error;
}

size_t ms_dump_indexer_n_begun(const MsDumpIndexer *indexer) {
  return indexer->n_begun;
}

/* The end. */

char *ms_dump_indexer_message(const MsDumpIndexer *indexer, const char *summary) {
  return ms_llc_report_message(&indexer->report, summary);
}

static const char *timeline_of(const MsDumpIndexer *indexer, const char *function) {
  return indexer->runs ? ms_log_runs_name(indexer->runs, function) : function;
}

bool ms_dump_indexer_mark_rejection(MsDumpIndexer *indexer, size_t *function, size_t *entry) {
  const char *name = indexer->report.rejected_function;
  if (!name || !ms_dump_index_find_function(indexer->dumps, timeline_of(indexer, name), function))
    return false;
  *entry = ms_rejection_mark(&indexer->rejection, &indexer->report, indexer->dumps, *function);
  return true;
}

/* A function that llc died on before its first dump starts empty. */
static void add_failure(MsDumpIndexer *indexer, const char *name, MsDumpIndexNews news,
                        const char *summary) {
  g_autofree char *message = ms_dump_indexer_message(indexer, summary);
  news.failure = (MsFailure){MS_FAILURE_ENDED, message};
  indexer->writer.ir_name = name;
  name = timeline_of(indexer, name);
  size_t function = 0;
  if (ms_dump_index_find_function(indexer->dumps, name, &function))
    ms_dump_index_add_entry(indexer->dumps, function, &news, NULL);
  else if (is_wanted(indexer, name))
    ms_entry_writer_add_function(&indexer->writer, &(MsDump){.function = name, .body = ""}, news);
}

void ms_dump_indexer_finish(MsDumpIndexer *indexer, const MsLlcResult *result) {
  size_t function = 0;
  size_t entry = 0;
  if (indexer->runs && indexer->ir_tracks)
    finish_ir_of_log(indexer);
  /* With an error of its own, the indexer stopped llc, and no pass is to blame. */
  if (indexer->writer.error || ms_dump_indexer_mark_rejection(indexer, &function, &entry) ||
      (result && result->end == MS_LLC_SUCCEEDED))
    return;
  const char *title = indexer->report.crash_title;
  MsSourceProgress latest = {0};
  ms_dump_index_describe(indexer->dumps, &latest);
  if (title) {
    const char *pass = ms_dump_index_find_pass(indexer->dumps, title);
    add_failure(indexer, indexer->report.crash_function,
                ms_news_of(title, pass ? pass : ms_llc_pass_argument(title)),
                result ? result->summary : _("llc crashed."));
  } else if (result && result->end != MS_LLC_FAILED && latest.function) {
    add_failure(indexer, latest.function, ms_news_of(_("The next pass"), MS_PASS_UNKNOWN),
                result->summary);
  }
}
