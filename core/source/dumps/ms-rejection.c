#include "source/dumps/ms-rejection.h"

#include <glib/gi18n-lib.h>
#include <string.h>

void ms_rejection_clear(MsRejection *rejection) {
  g_clear_pointer(&rejection->title, g_free);
  g_clear_pointer(&rejection->body, g_free);
}

void ms_rejection_set(MsRejection *rejection, const MsDump *dump) {
  ms_rejection_clear(rejection);
  *rejection = (MsRejection){g_strdup(dump->title), g_strdup(dump->body)};
}

static bool has_body(MsDumpIndex *dumps, const MsSnapshot *snapshot, const char *body) {
  if (!body || snapshot->span.length != strlen(body))
    return false;
  g_autofree char *text = ms_dump_index_read_text(dumps, snapshot, NULL);
  return text && g_str_equal(text, body);
}

/* A pass may run several times, so its title alone does not do: the first entry that has both the
 * title and the text is best, then the first with the text. Else llc stopped at the last one. */
static size_t find_entry(const MsRejection *rejection, MsDumpIndex *dumps, size_t function) {
  size_t count = ms_dump_index_n_entries(dumps, function);
  size_t best = count - 1;
  int best_score = 0;
  const MsSnapshot *compared = NULL;
  bool same_text = false;
  for (size_t i = 0; i < count; i++) {
    MsDumpIndexEntry entry = ms_dump_index_entry(dumps, function, i);
    if (entry.snapshot != compared)
      same_text = has_body(dumps, compared = entry.snapshot, rejection->body);
    int score = 2 * same_text + (entry.name && g_strcmp0(entry.name->title, rejection->title) == 0);
    if (score > best_score) {
      best = i;
      best_score = score;
    }
  }
  return best;
}

static size_t common_length(const char *a, const char *b) {
  size_t length = 0;
  while (a[length] && a[length] == b[length])
    length++;
  return length;
}

/* The verifier prints an instruction with more types than a dump does: the closest line is it. */
static MsFault locate(const MsFunction *function, char **lines, const MsLlcFault *fault) {
  MsFault found = {fault->message, MS_NO_ID, MS_NO_ID};
  for (uint32_t b = 0; b < function->n_blocks && found.block == MS_NO_ID; b++) {
    if (g_strcmp0(function->blocks[b]->label, fault->block) == 0)
      found.block = b;
  }
  if (found.block == MS_NO_ID || !fault->instr)
    return found;
  const MsBlock *block = function->blocks[found.block];
  size_t longest = 0;
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    const char *line = lines[block->instrs[i]->line - 1];
    size_t length = common_length(line, fault->instr) + g_str_equal(line, fault->instr);
    if (length > longest) {
      longest = length;
      found.instr = i;
    }
  }
  return found;
}

size_t ms_rejection_mark(const MsRejection *rejection, const MsLlcReport *report,
                         MsDumpIndex *dumps, size_t function) {
  size_t entry = find_entry(rejection, dumps, function);
  const MsSnapshot *snapshot = ms_dump_index_entry(dumps, function, entry).snapshot;
  g_autoptr(MsFunction) parsed = ms_dump_index_read_function(dumps, function, snapshot, NULL);
  g_autofree char *text = ms_dump_index_read_text(dumps, snapshot, NULL);
  g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);

  uint32_t count = parsed && text ? report->faults->len : 0;
  g_autofree MsFault *faults = g_new(MsFault, count);
  for (uint32_t i = 0; i < count; i++)
    faults[i] = locate(parsed, lines, &g_array_index(report->faults, MsLlcFault, i));
  g_autofree char *message = ms_llc_report_message(report, _("llc’s verifier rejects this code."));
  ms_dump_index_mark(dumps, function, entry,
                     &(MsFailure){MS_FAILURE_REJECTED, message, count, faults});
  return entry;
}
