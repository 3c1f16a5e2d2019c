#include "source/dumps/ms-dump-indexer.h"

#include "base/ms-error.h"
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

static MsDumpIndexEntry last_entry(const MsDumpIndexer *writer, size_t function) {
  return ms_dump_index_entry(writer->dumps, function,
                             ms_dump_index_n_entries(writer->dumps, function) - 1);
}

static bool recall(MsDumpIndexer *writer, size_t function) {
  const MsSnapshot *snapshot = last_entry(writer, function).snapshot;
  if (writer->latest.snapshot != snapshot)
    remember(&writer->latest, snapshot,
             ms_dump_index_read_text(writer->dumps, snapshot, &writer->error), NULL);
  return writer->error == NULL;
}

/* Adding entries. */

static MsDumpIndexNews news_of(const char *title, const char *pass) {
  return (MsDumpIndexNews){.pass = pass ? pass : title, .title = title};
}

static void tell(const MsDumpIndexer *writer, const MsDump *dump, const char *message) {
  if (writer->notices)
    ms_notices_add(writer->notices, dump->first_line, dump->last_line, "%s", message);
}

static char *describe_unreadable(const MsDumpIndexer *writer, const MsDump *dump,
                                 const GError *error) {
  g_autofree char *notice = g_strdup_printf(_("this dump is skipped: %s"), error->message);
  tell(writer, dump, notice);
  const MsPlace *place = ms_error_get_place(error);
  return place ? g_strdup_printf(_("This dump cannot be read: %s\n%s"), error->message,
                                 place->excerpt)
               : g_strdup_printf(_("This dump cannot be read: %s"), error->message);
}

static bool add_function(MsDumpIndexer *writer, const MsDump *dump, MsDumpIndexNews news) {
  MsDumpOrigin origin = ms_origins_find(writer->origins, writer->ir_name, dump);
  g_autoptr(GError) error = NULL;
  g_autoptr(MsFunction) parsed = ms_dump_parse(dump, &origin, &error);
  g_autofree char *failure = parsed ? NULL : describe_unreadable(writer, dump, error);
  if (parsed && (dump->flags & MS_DUMP_CUT_SHORT))
    tell(writer, dump, _("this dump is not whole, so only a part of the function is shown"));
  const MsDump empty = {.body = ""};
  news.dump = parsed ? dump : &empty;
  news.failure = parsed ? news.failure : (MsFailure){MS_FAILURE_UNREADABLE, failure};
  if (parsed && news.pass && ms_llc_pass_selects(news.pass, news.title))
    news.counts =
        (MsChangeCounts){.added = ms_function_count_instrs(parsed), .blocks = parsed->n_blocks};
  if (!ms_dump_index_add_function(writer->dumps, &origin, &news, &writer->error))
    return false;
  size_t function = ms_dump_index_n_functions(writer->dumps) - 1;
  remember(&writer->latest, last_entry(writer, function).snapshot, g_strdup(news.dump->body),
           g_steal_pointer(&parsed));
  return true;
}

static bool add_change(MsDumpIndexer *writer, size_t function, const MsDump *dump,
                       MsDumpIndexNews news) {
  Latest *latest = &writer->latest;
  if (!latest->parsed)
    latest->parsed =
        ms_dump_index_read_function(writer->dumps, function, latest->snapshot, &writer->error);
  if (!latest->parsed)
    return false;
  g_autoptr(GError) error = NULL;
  g_autoptr(MsFunction) after =
      ms_dump_parse(dump, ms_dump_index_function(writer->dumps, function), &error);
  if (!after) {
    g_autofree char *failure = describe_unreadable(writer, dump, error);
    news.failure = (MsFailure){MS_FAILURE_UNREADABLE, failure};
    return ms_dump_index_add_entry(writer->dumps, function, &news, &writer->error);
  }
  g_autoptr(MsStage) stage = ms_diff(latest->parsed, after, news.pass, MS_RECORD_EDITS_ONLY);
  news.dump = dump;
  g_autoptr(GArray) identities = ms_identities_capture(after, stage->after);
  ms_identities_restore(after, &g_array_index(identities, uint32_t, 0));
  news.identities = identities;
  news.counts = stage->counts;
  if (!ms_dump_index_add_entry(writer->dumps, function, &news, &writer->error))
    return false;
  remember(latest, last_entry(writer, function).snapshot, g_strdup(dump->body),
           g_steal_pointer(&after));
  return true;
}

/* With `only_if_changed`, a dump that repeats the last one adds nothing. */
static bool add_result(MsDumpIndexer *writer, size_t function, const MsDump *dump,
                       MsDumpIndexNews news, bool only_if_changed) {
  if (dump->body && !recall(writer, function))
    return false;
  if (dump->body && !g_str_equal(dump->body, writer->latest.text)) {
    /* Against a whole dump, the missing part would look like the pass's doing. */
    if (!(dump->flags & ~writer->latest.snapshot->flags & MS_DUMP_CUT_SHORT))
      return add_change(writer, function, dump, news);
    tell(writer, dump, _("this dump is skipped, since it is not whole"));
    news.failure = (MsFailure){MS_FAILURE_CUT_SHORT,
                               _("This dump is cut short, so what the pass did is not known.")};
  } else if (only_if_changed || ms_llc_pass_is_analysis(news.pass)) {
    return true;
  }
  return ms_dump_index_add_entry(writer->dumps, function, &news, &writer->error);
}

/* The kinds of dump. */

/* In a log of dumps before passes, each shows the result of the pass that was announced last. */
static bool take_before(MsDumpIndexer *writer, size_t function, const MsDump *dump) {
  char **announced = g_hash_table_lookup(writer->announced, dump->function);
  return announced
             ? add_result(writer, function, dump, news_of(announced[0], announced[1]), false)
             : add_result(writer, function, dump,
                          news_of(_("Passes that the log leaves out"), MS_PASS_UNKNOWN), true);
}

/* Among named passes, a bare dump is a pass's own debugging output, taken halfway through. */
static bool take_bare(MsDumpIndexer *writer, size_t function, const MsDump *dump) {
  const MsPassName *last = last_entry(writer, function).name;
  if (last && !g_str_equal(last->pass, PASS_OF_BARE_DUMP)) {
    if (writer->notices && dump->kind == MS_DUMP_BARE && recall(writer, function) &&
        !g_str_equal(dump->body, writer->latest.text))
      tell(writer, dump, _("this dump is skipped, since no line ahead of it names its pass"));
    return writer->error == NULL;
  }
  MsDumpIndexNews news =
      dump->title ? news_of(dump->title, dump->pass) : news_of(_("Next dump"), PASS_OF_BARE_DUMP);
  return add_result(writer, function, dump, news, true);
}

static bool take_next(MsDumpIndexer *writer, size_t function, const MsDump *dump) {
  switch (dump->kind) {
  case MS_DUMP_BEFORE:
    return take_before(writer, function, dump);
  case MS_DUMP_AFTER:
    writer->n_begun += last_entry(writer, function).name == NULL &&
                       !ms_llc_pass_is_analysis(news_of(dump->title, dump->pass).pass);
    return add_result(writer, function, dump, news_of(dump->title, dump->pass), false);
  default:
    return take_bare(writer, function, dump);
  }
}

static bool take_first(MsDumpIndexer *writer, const MsDump *dump) {
  /* Ahead of instruction selection there is nothing to see, or to tell the target by. */
  if (dump->kind == MS_DUMP_BEFORE && dump->n_blocks == 0)
    return true;
  char **announced = g_hash_table_lookup(writer->announced, dump->function);
  MsDumpIndexNews news = {0};
  if (dump->kind != MS_DUMP_BEFORE)
    news = news_of(dump->title, dump->pass);
  else if (announced)
    news = news_of(announced[0], announced[1]);
  writer->n_begun += news.pass != NULL;
  return add_function(writer, dump, news);
}

static bool is_wanted(const MsDumpIndexer *writer, const char *timeline) {
  return !writer->only || g_str_equal(writer->only, timeline) ||
         g_str_equal(writer->only, writer->ir_name);
}

static bool take(MsDumpIndexer *writer, const MsDump *dump) {
  if (!is_wanted(writer, dump->function))
    return true;
  if (writer->report.faults->len == 0 &&
      (dump->kind == MS_DUMP_BARE || dump->kind == MS_DUMP_REJECTED))
    ms_rejection_set(&writer->rejection, dump);

  size_t function = ms_dump_index_n_functions(writer->dumps);
  bool is_known = ms_dump_index_find_function(writer->dumps, dump->function, &function);
  if (!is_known && !dump->body)
    return true;
  if (!(is_known ? take_next(writer, function, dump) : take_first(writer, dump)))
    return false;
  if (dump->kind == MS_DUMP_AFTER)
    g_hash_table_remove(writer->announced, dump->function);
  else if (dump->kind == MS_DUMP_BEFORE)
    g_hash_table_insert(writer->announced, g_strdup(dump->function),
                        g_strdupv((char *[]){(char *)dump->title, (char *)dump->pass, NULL}));
  return true;
}

static bool on_dump(const MsDump *dump, void *data) {
  MsDumpIndexer *writer = data;
  if (writer->runs && ms_log_runs_is_another(writer->runs, dump)) {
    ms_dump_indexer_finish(writer, NULL);
    ms_dump_indexer_restart(writer);
    ms_log_runs_begin(writer->runs);
    ms_origins_begin_run(writer->origins);
  }
  ms_llc_report_add_line(&writer->report, NULL);
  MsDump named = *dump;
  writer->ir_name = dump->function;
  if (writer->runs)
    named.function = ms_log_runs_add_dump(writer->runs, dump);
  bool taken = take(writer, &named);
  if (writer->runs && dump->n_blocks > 0)
    ms_origins_end_dump(writer->origins);
  return taken;
}

static void on_line(const char *line, void *data) {
  MsDumpIndexer *writer = data;
  ms_llc_report_add_line(&writer->report, line);
  if (line && writer->runs) {
    ms_origins_add_log_line(writer->origins, line);
    ms_log_runs_add_line(writer->runs, line);
  }
}

MsDumpIndexer *ms_dump_indexer_new(MsDumpIndex *dumps, MsOrigins *origins, const char *function,
                                   MsNotices *notices) {
  static const MsLogEvents events = {on_dump, on_line};
  MsDumpIndexer *writer = g_new0(MsDumpIndexer, 1);
  writer->dumps = dumps;
  writer->origins = origins;
  writer->only = function;
  writer->notices = notices;
  writer->runs = notices ? ms_log_runs_new() : NULL;
  writer->reader = ms_log_reader_new(&events, notices, writer);
  writer->announced =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
  ms_llc_report_init(&writer->report);
  return writer;
}

void ms_dump_indexer_free(MsDumpIndexer *writer) {
  ms_log_reader_free(writer->reader);
  g_clear_pointer(&writer->runs, ms_log_runs_free);
  ms_llc_report_clear(&writer->report);
  ms_rejection_clear(&writer->rejection);
  remember(&writer->latest, NULL, NULL, NULL);
  g_hash_table_unref(writer->announced);
  g_clear_error(&writer->error);
  g_free(writer);
}

void ms_dump_indexer_restart(MsDumpIndexer *writer) {
  ms_llc_report_clear(&writer->report);
  ms_llc_report_init(&writer->report);
  ms_rejection_clear(&writer->rejection);
}

MsLogReader *ms_dump_indexer_reader(MsDumpIndexer *writer) {
  return writer->reader;
}

const GError *ms_dump_indexer_error(const MsDumpIndexer *writer) {
  return writer->error;
}

size_t ms_dump_indexer_n_begun(const MsDumpIndexer *writer) {
  return writer->n_begun;
}

/* The end. */

char *ms_dump_indexer_message(const MsDumpIndexer *writer, const char *summary) {
  return ms_llc_report_message(&writer->report, summary);
}

static const char *timeline_of(const MsDumpIndexer *writer, const char *function) {
  return writer->runs ? ms_log_runs_name(writer->runs, function) : function;
}

bool ms_dump_indexer_mark_rejection(MsDumpIndexer *writer, size_t *function, size_t *entry) {
  const char *name = writer->report.rejected_function;
  if (!name || !ms_dump_index_find_function(writer->dumps, timeline_of(writer, name), function))
    return false;
  *entry = ms_rejection_mark(&writer->rejection, &writer->report, writer->dumps, *function);
  return true;
}

/* A function that llc died on before its first dump starts empty. */
static void add_failure(MsDumpIndexer *writer, const char *name, MsDumpIndexNews news,
                        const char *summary) {
  g_autofree char *message = ms_dump_indexer_message(writer, summary);
  news.failure = (MsFailure){MS_FAILURE_ENDED, message};
  writer->ir_name = name;
  name = timeline_of(writer, name);
  size_t function = 0;
  if (ms_dump_index_find_function(writer->dumps, name, &function))
    ms_dump_index_add_entry(writer->dumps, function, &news, NULL);
  else if (is_wanted(writer, name))
    add_function(writer, &(MsDump){.function = name, .body = ""}, news);
}

void ms_dump_indexer_finish(MsDumpIndexer *writer, const MsLlcResult *result) {
  size_t function = 0;
  size_t entry = 0;
  /* With an error of its own, the indexer stopped llc, and no pass is to blame. */
  if (writer->error || ms_dump_indexer_mark_rejection(writer, &function, &entry) ||
      (result && result->end == MS_LLC_SUCCEEDED))
    return;
  const char *title = writer->report.crash_title;
  MsSourceProgress latest = {0};
  ms_dump_index_describe(writer->dumps, &latest);
  if (title) {
    const char *pass = ms_dump_index_find_pass(writer->dumps, title);
    add_failure(writer, writer->report.crash_function,
                news_of(title, pass ? pass : ms_llc_pass_argument(title)),
                result ? result->summary : _("llc crashed."));
  } else if (result && result->end != MS_LLC_FAILED && latest.function) {
    add_failure(writer, latest.function, news_of(_("The next pass"), MS_PASS_UNKNOWN),
                result->summary);
  }
}
