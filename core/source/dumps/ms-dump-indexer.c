#include "source/dumps/ms-dump-indexer.h"

#include "base/ms-error.h"
#include "base/ms-symbol.h"
#include "diff/ms-diff.h"
#include "llc/ms-llc-passes.h"
#include "source/dumps/ms-identities.h"
#include "source/dumps/ms-log-runs.h"
#include "source/dumps/ms-rejection.h"

#include <glib/gi18n-lib.h>
#include <stdatomic.h>
#include <string.h>

/* What stands for llc's argument where the text names no pass. */
#define PASS_OF_BARE_DUMP "dump"

/* The last snapshot that was looked at. llc takes one function through many passes at a time, so
 * this spares nearly all reading back. */
typedef struct {
  const MsSnapshot *snapshot;
  char *text;
  MsFunction *parsed; /* NULL until it is needed. */
} Latest;

struct MsDumpIndexer {
  MsDumpIndex *dumps;
  MsOrigins *origins;
  const char *only;
  MsNotices *notices; /* This and the runs are NULL unless it is a log. */
  MsLogRuns *runs;
  const char *ir_name; /* Of the dump in hand, whose `function` is the name of its timeline. */
  MsLogReader *reader;
  MsLlcReport report;
  MsRejection rejection;
  Latest latest;
  /* From a function's name to the title and argument of the pass that it was last dumped before.
   */
  GHashTable *announced;
  atomic_size_t n_begun;
  GError *error;
};

static void remember(Latest *latest, const MsSnapshot *snapshot, char *text, MsFunction *parsed) {
  g_free(latest->text);
  g_clear_pointer(&latest->parsed, ms_function_unref);
  *latest = (Latest){snapshot, text, parsed};
}

static MsDumpIndexEntry last_entry(const MsDumpIndexer *indexer, size_t function) {
  return ms_dump_index_entry(indexer->dumps, function,
                             ms_dump_index_n_entries(indexer->dumps, function) - 1);
}

static bool recall(MsDumpIndexer *indexer, size_t function) {
  const MsSnapshot *snapshot = last_entry(indexer, function).snapshot;
  if (indexer->latest.snapshot != snapshot)
    remember(&indexer->latest, snapshot,
             ms_dump_index_read_text(indexer->dumps, snapshot, &indexer->error), NULL);
  return indexer->error == NULL;
}

/* Adding entries. */

static MsDumpIndexNews news_of(const char *title, const char *pass) {
  return (MsDumpIndexNews){.pass = pass ? pass : title, .title = title};
}

static void tell(const MsDumpIndexer *indexer, const MsDump *dump, const char *message) {
  if (indexer->notices)
    ms_notices_add(indexer->notices, dump->first_line, dump->last_line, "%s", message);
}

static char *describe_unreadable(const MsDumpIndexer *indexer, const MsDump *dump,
                                 const GError *error) {
  g_autofree char *notice = g_strdup_printf(_("this dump is skipped: %s"), error->message);
  tell(indexer, dump, notice);
  const MsPlace *place = ms_error_get_place(error);
  return place ? g_strdup_printf(_("This dump cannot be read: %s\n%s"), error->message,
                                 place->excerpt)
               : g_strdup_printf(_("This dump cannot be read: %s"), error->message);
}

static bool add_function(MsDumpIndexer *indexer, const MsDump *dump, MsDumpIndexNews news) {
  MsDumpOrigin origin = ms_origins_find(indexer->origins, indexer->ir_name, dump);
  g_autoptr(GError) error = NULL;
  g_autoptr(MsFunction) parsed = ms_dump_parse(dump, &origin, &error);
  g_autofree char *failure = parsed ? NULL : describe_unreadable(indexer, dump, error);
  if (parsed && (dump->flags & MS_DUMP_CUT_SHORT))
    tell(indexer, dump, _("this dump is not whole, so only a part of the function is shown"));
  const MsDump empty = {.body = ""};
  news.dump = parsed ? dump : &empty;
  news.failure = parsed ? news.failure : (MsFailure){MS_FAILURE_UNREADABLE, failure};
  if (parsed && news.pass && ms_llc_pass_selects(news.pass, news.title))
    news.counts =
        (MsChangeCounts){.added = ms_function_count_instrs(parsed), .blocks = parsed->n_blocks};
  if (!ms_dump_index_add_function(indexer->dumps, &origin, &news, &indexer->error))
    return false;
  size_t function = ms_dump_index_n_functions(indexer->dumps) - 1;
  remember(&indexer->latest, last_entry(indexer, function).snapshot, g_strdup(news.dump->body),
           g_steal_pointer(&parsed));
  return true;
}

static bool add_change(MsDumpIndexer *indexer, size_t function, const MsDump *dump,
                       MsDumpIndexNews news) {
  Latest *latest = &indexer->latest;
  if (!latest->parsed)
    latest->parsed =
        ms_dump_index_read_function(indexer->dumps, function, latest->snapshot, &indexer->error);
  if (!latest->parsed)
    return false;
  g_autoptr(GError) error = NULL;
  g_autoptr(MsFunction) after =
      ms_dump_parse(dump, ms_dump_index_function(indexer->dumps, function), &error);
  if (!after) {
    g_autofree char *failure = describe_unreadable(indexer, dump, error);
    news.failure = (MsFailure){MS_FAILURE_UNREADABLE, failure};
    return ms_dump_index_add_entry(indexer->dumps, function, &news, &indexer->error);
  }
  g_autoptr(MsStage) stage = ms_diff(latest->parsed, after, news.pass, MS_RECORD_EDITS_ONLY);
  news.dump = dump;
  g_autoptr(GArray) identities = ms_identities_capture(after, stage->after);
  ms_identities_restore(after, &g_array_index(identities, uint32_t, 0));
  news.identities = identities;
  news.counts = stage->counts;
  if (!ms_dump_index_add_entry(indexer->dumps, function, &news, &indexer->error))
    return false;
  remember(latest, last_entry(indexer, function).snapshot, g_strdup(dump->body),
           g_steal_pointer(&after));
  return true;
}

/* With `only_if_changed`, a dump that repeats the last one adds nothing. */
static bool add_result(MsDumpIndexer *indexer, size_t function, const MsDump *dump,
                       MsDumpIndexNews news, bool only_if_changed) {
  if (dump->body && !recall(indexer, function))
    return false;
  if (dump->body && !g_str_equal(dump->body, indexer->latest.text)) {
    /* Against a whole dump, the missing part would look like the pass's doing. */
    if (!(dump->flags & ~indexer->latest.snapshot->flags & MS_DUMP_CUT_SHORT))
      return add_change(indexer, function, dump, news);
    tell(indexer, dump, _("this dump is skipped, since it is not whole"));
    news.failure = (MsFailure){MS_FAILURE_CUT_SHORT,
                               _("This dump is cut short, so what the pass did is not known.")};
  } else if (only_if_changed || ms_llc_pass_is_analysis(news.pass)) {
    return true;
  }
  return ms_dump_index_add_entry(indexer->dumps, function, &news, &indexer->error);
}

/* The kinds of dump. */

/* In a log of dumps before passes, each shows the result of the pass that was announced last. */
static bool take_before(MsDumpIndexer *indexer, size_t function, const MsDump *dump) {
  char **announced = g_hash_table_lookup(indexer->announced, dump->function);
  return announced
             ? add_result(indexer, function, dump, news_of(announced[0], announced[1]), false)
             : add_result(indexer, function, dump,
                          news_of(_("Passes that the log leaves out"), MS_PASS_UNKNOWN), true);
}

/* Among named passes, a bare dump is a pass's own debugging output, taken halfway through. */
static bool take_bare(MsDumpIndexer *indexer, size_t function, const MsDump *dump) {
  const MsPassName *last = last_entry(indexer, function).name;
  if (last && !g_str_equal(last->pass, PASS_OF_BARE_DUMP)) {
    if (indexer->notices && dump->kind == MS_DUMP_BARE && recall(indexer, function) &&
        !g_str_equal(dump->body, indexer->latest.text))
      tell(indexer, dump, _("this dump is skipped, since no line ahead of it names its pass"));
    return indexer->error == NULL;
  }
  MsDumpIndexNews news =
      dump->title ? news_of(dump->title, dump->pass) : news_of(_("Next dump"), PASS_OF_BARE_DUMP);
  return add_result(indexer, function, dump, news, true);
}

static bool take_next(MsDumpIndexer *indexer, size_t function, const MsDump *dump) {
  switch (dump->kind) {
  case MS_DUMP_BEFORE:
    return take_before(indexer, function, dump);
  case MS_DUMP_AFTER:
    indexer->n_begun += last_entry(indexer, function).name == NULL &&
                        !ms_llc_pass_is_analysis(news_of(dump->title, dump->pass).pass);
    return add_result(indexer, function, dump, news_of(dump->title, dump->pass), false);
  default:
    return take_bare(indexer, function, dump);
  }
}

static bool take_first(MsDumpIndexer *indexer, const MsDump *dump) {
  /* Ahead of instruction selection there is nothing to see, or to tell the target by. */
  if (dump->kind == MS_DUMP_BEFORE && dump->n_blocks == 0)
    return true;
  char **announced = g_hash_table_lookup(indexer->announced, dump->function);
  MsDumpIndexNews news = {0};
  if (dump->kind != MS_DUMP_BEFORE)
    news = news_of(dump->title, dump->pass);
  else if (announced)
    news = news_of(announced[0], announced[1]);
  indexer->n_begun += news.pass != NULL;
  return add_function(indexer, dump, news);
}

static bool is_wanted(const MsDumpIndexer *indexer, const char *timeline) {
  return !indexer->only || g_str_equal(indexer->only, timeline) ||
         ms_symbol_is_named(indexer->ir_name, indexer->only);
}

static bool take(MsDumpIndexer *indexer, const MsDump *dump) {
  if (!is_wanted(indexer, dump->function))
    return true;
  if (indexer->report.faults->len == 0 &&
      (dump->kind == MS_DUMP_BARE || dump->kind == MS_DUMP_REJECTED))
    ms_rejection_set(&indexer->rejection, dump);

  size_t function = ms_dump_index_n_functions(indexer->dumps);
  bool is_known = ms_dump_index_find_function(indexer->dumps, dump->function, &function);
  if (!is_known && !dump->body)
    return true;
  if (!(is_known ? take_next(indexer, function, dump) : take_first(indexer, dump)))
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
  MsDump named = *dump;
  indexer->ir_name = dump->function;
  if (indexer->runs)
    named.function = ms_log_runs_add_dump(indexer->runs, dump);
  bool taken = take(indexer, &named);
  if (indexer->runs && dump->n_blocks > 0)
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
  remember(&indexer->latest, NULL, NULL, NULL);
  g_hash_table_unref(indexer->announced);
  g_clear_error(&indexer->error);
  g_free(indexer);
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

const GError *ms_dump_indexer_error(const MsDumpIndexer *indexer) {
  return indexer->error;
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
  indexer->ir_name = name;
  name = timeline_of(indexer, name);
  size_t function = 0;
  if (ms_dump_index_find_function(indexer->dumps, name, &function))
    ms_dump_index_add_entry(indexer->dumps, function, &news, NULL);
  else if (is_wanted(indexer, name))
    add_function(indexer, &(MsDump){.function = name, .body = ""}, news);
}

void ms_dump_indexer_finish(MsDumpIndexer *indexer, const MsLlcResult *result) {
  size_t function = 0;
  size_t entry = 0;
  /* With an error of its own, the indexer stopped llc, and no pass is to blame. */
  if (indexer->error || ms_dump_indexer_mark_rejection(indexer, &function, &entry) ||
      (result && result->end == MS_LLC_SUCCEEDED))
    return;
  const char *title = indexer->report.crash_title;
  MsSourceProgress latest = {0};
  ms_dump_index_describe(indexer->dumps, &latest);
  if (title) {
    const char *pass = ms_dump_index_find_pass(indexer->dumps, title);
    add_failure(indexer, indexer->report.crash_function,
                news_of(title, pass ? pass : ms_llc_pass_argument(title)),
                result ? result->summary : _("llc crashed."));
  } else if (result && result->end != MS_LLC_FAILED && latest.function) {
    add_failure(indexer, latest.function, news_of(_("The next pass"), MS_PASS_UNKNOWN),
                result->summary);
  }
}
