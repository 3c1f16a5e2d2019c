#include "source/dumps/ms-entry-writer.h"

#include "base/ms-error.h"
#include "diff/ms-diff.h"
#include "ir/ms-ir-places.h"
#include "llc/ms-llc-passes.h"
#include "source/dumps/ms-identities.h"

#include <glib/gi18n-lib.h>

static void remember(MsEntryWriter *writer, const MsSnapshot *snapshot, char *text,
                     MsFunction *parsed) {
  g_free(writer->text);
  g_clear_pointer(&writer->parsed, ms_function_unref);
  writer->snapshot = snapshot;
  writer->text = text;
  writer->parsed = parsed;
}

void ms_entry_writer_clear(MsEntryWriter *writer) {
  remember(writer, NULL, NULL, NULL);
  g_clear_error(&writer->error);
}

MsDumpIndexEntry ms_entry_writer_last(const MsEntryWriter *writer, size_t function) {
  return ms_dump_index_entry(writer->dumps, function,
                             ms_dump_index_n_entries(writer->dumps, function) - 1);
}

static bool recall(MsEntryWriter *writer, size_t function) {
  const MsSnapshot *snapshot = ms_entry_writer_last(writer, function).snapshot;
  if (!writer->error && writer->snapshot != snapshot)
    remember(writer, snapshot, ms_dump_index_read_text(writer->dumps, snapshot, &writer->error),
             NULL);
  return writer->error == NULL;
}

const MsFunction *ms_entry_writer_read_last(MsEntryWriter *writer, size_t function) {
  if (!recall(writer, function))
    return NULL;
  if (!writer->parsed)
    writer->parsed =
        ms_dump_index_read_function(writer->dumps, function, writer->snapshot, &writer->error);
  return writer->parsed;
}

bool ms_entry_writer_repeats(MsEntryWriter *writer, size_t function, const MsDump *dump) {
  return recall(writer, function) && dump->language == writer->snapshot->language &&
         (g_str_equal(dump->body, writer->text) ||
          (dump->language == MS_LANGUAGE_IR && ms_ir_same_code(dump->body, writer->text)));
}

void ms_entry_writer_tell(const MsEntryWriter *writer, const MsDump *dump, const char *message) {
  if (writer->notices)
    ms_notices_add(writer->notices, dump->first_line, dump->last_line, "%s", message);
}

static char *describe_unreadable(const MsEntryWriter *writer, const MsDump *dump,
                                 const GError *error) {
  g_autofree char *notice = g_strdup_printf(_("this dump is skipped: %s"), error->message);
  ms_entry_writer_tell(writer, dump, notice);
  const MsPlace *place = ms_error_get_place(error);
  return place ? g_strdup_printf(_("This dump cannot be read: %s\n%s"), error->message,
                                 place->excerpt)
               : g_strdup_printf(_("This dump cannot be read: %s"), error->message);
}

/* Instruction selection counts the same whether or not its input is known. */
static MsChangeCounts count_selected(const MsFunction *function) {
  return (MsChangeCounts){.added = ms_function_count_instrs(function),
                          .blocks = function->n_blocks};
}

bool ms_entry_writer_add_function(MsEntryWriter *writer, const MsDump *dump, MsDumpIndexNews news) {
  MsDumpOrigin origin = ms_origins_find(writer->origins, writer->ir_name, dump);
  g_autoptr(GError) error = NULL;
  g_autoptr(MsFunction) parsed = ms_dump_parse(dump, &origin, &error);
  g_autofree char *failure = parsed ? NULL : describe_unreadable(writer, dump, error);
  if (parsed && (dump->flags & MS_DUMP_CUT_SHORT))
    ms_entry_writer_tell(writer, dump,
                         _("this dump is not whole, so only a part of the function is shown"));
  const MsDump empty = {.language = dump->language, .body = ""};
  news.dump = parsed ? dump : &empty;
  news.failure = parsed ? news.failure : (MsFailure){MS_FAILURE_UNREADABLE, failure};
  if (parsed && news.pass && dump->language == MS_LANGUAGE_MIR &&
      ms_llc_pass_selects(news.pass, news.title))
    news.counts = count_selected(parsed);
  if (!ms_dump_index_add_function(writer->dumps, &origin, &news, &writer->error))
    return false;
  size_t function = ms_dump_index_n_functions(writer->dumps) - 1;
  remember(writer, ms_entry_writer_last(writer, function).snapshot, g_strdup(news.dump->body),
           g_steal_pointer(&parsed));
  return true;
}

/* Takes `after`, which is the dump in its timeline's identities. */
static bool add_snapshot(MsEntryWriter *writer, size_t function, MsDump dump, MsFunction *after,
                         MsDumpIndexNews news) {
  g_autoptr(MsFunction) parsed = after;
  g_autofree char *placed = dump.language == MS_LANGUAGE_IR
                                ? ms_ir_inherit_places(dump.body, writer->parsed, parsed)
                                : NULL;
  if (placed) {
    dump.body = placed;
    dump.length = strlen(placed);
  }
  news.dump = &dump;
  if (!ms_dump_index_add_entry(writer->dumps, function, &news, &writer->error))
    return false;
  remember(writer, ms_entry_writer_last(writer, function).snapshot, g_strdup(dump.body),
           placed ? NULL : g_steal_pointer(&parsed));
  return true;
}

static bool add_change(MsEntryWriter *writer, size_t function, const MsDump *dump,
                       MsDumpIndexNews news, bool only_if_changed) {
  if (!ms_entry_writer_read_last(writer, function))
    return false;
  /* Machine code may tell more of the target than the IR did. */
  bool selects = writer->snapshot->language == MS_LANGUAGE_IR && dump->language == MS_LANGUAGE_MIR;
  if (selects) {
    MsDumpOrigin origin = ms_origins_find(writer->origins, writer->ir_name, dump);
    ms_dump_index_set_origin(writer->dumps, function, &origin);
  } else if (dump->data) {
    MsDumpOrigin origin = *ms_dump_index_function(writer->dumps, function);
    origin.data = dump->data;
    ms_dump_index_set_origin(writer->dumps, function, &origin);
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(MsFunction) after =
      ms_dump_parse(dump, ms_dump_index_function(writer->dumps, function), &error);
  if (!after) {
    g_autofree char *failure = describe_unreadable(writer, dump, error);
    news.failure = (MsFailure){MS_FAILURE_UNREADABLE, failure};
    return ms_dump_index_add_entry(writer->dumps, function, &news, &writer->error);
  }
  g_autoptr(MsStage) stage = ms_diff(writer->parsed, after, news.pass, MS_RECORD_EDITS_ONLY);
  /* A module and a function number the same metadata differently. */
  if (only_if_changed && dump->language == MS_LANGUAGE_IR && !ms_stage_changes(stage))
    return true;
  g_autoptr(GArray) identities = ms_identities_capture(after, stage->after);
  ms_identities_restore(after, &g_array_index(identities, uint32_t, 0));
  news.identities = identities;
  news.counts = selects ? count_selected(after) : stage->counts;
  return add_snapshot(writer, function, *dump, g_steal_pointer(&after), news);
}

bool ms_entry_writer_add_result(MsEntryWriter *writer, size_t function, const MsDump *dump,
                                MsDumpIndexNews news, bool only_if_changed) {
  bool is_analysis = ms_llc_pass_is_analysis(news.pass);
  if (dump->body && !ms_entry_writer_repeats(writer, function, dump)) {
    if (writer->error)
      return false;
    /* Against a whole dump, the missing part would look like the pass's doing. */
    if (!(dump->flags & ~writer->snapshot->flags & MS_DUMP_CUT_SHORT))
      return add_change(writer, function, dump, news, only_if_changed || is_analysis);
    ms_entry_writer_tell(writer, dump, _("this dump is skipped, since it is not whole"));
    news.failure = (MsFailure){MS_FAILURE_CUT_SHORT,
                               _("This dump is cut short, so what the pass did is not known.")};
  } else if (only_if_changed || is_analysis) {
    return true;
  }
  return ms_dump_index_add_entry(writer->dumps, function, &news, &writer->error);
}
