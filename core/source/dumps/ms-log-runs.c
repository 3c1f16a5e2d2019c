#include "source/dumps/ms-log-runs.h"

#include "llc/ms-llc-passes.h"

#include <string.h>

/* A function's latest timeline. */
typedef struct {
  char *name;
  uint32_t number;
  uint32_t run;
  char *first_pass;
  MsDumpKind first_kind;
  char *first_body; /* Its checksum. */
  size_t first_length;
  bool has_changed;
  bool is_past_ssa;
  bool is_of_ir; /* So far. From its first machine code on, the members above are of that. */
  char *first_ir_pass;
} Timeline;

struct MsLogRuns {
  GHashTable *timelines; /* By function. */
  uint32_t run;
  bool after_command;
};

static void free_timeline(void *data) {
  Timeline *timeline = data;
  g_free(timeline->name);
  g_free(timeline->first_pass);
  g_free(timeline->first_body);
  g_free(timeline->first_ir_pass);
  g_free(timeline);
}

MsLogRuns *ms_log_runs_new(void) {
  MsLogRuns *runs = g_new0(MsLogRuns, 1);
  runs->timelines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_timeline);
  return runs;
}

void ms_log_runs_free(MsLogRuns *runs) {
  g_hash_table_unref(runs->timelines);
  g_free(runs);
}

void ms_log_runs_add_line(MsLogRuns *runs, const char *line) {
  const char *tool = strstr(line, "llc") ?: strstr(line, "opt") ?: strstr(line, "clang");
  runs->after_command |= tool && strstr(tool, " -print-");
}

static bool repeats_first(const Timeline *timeline, const MsDump *dump) {
  if (dump->length != timeline->first_length)
    return false;
  g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, dump->body, -1);
  return g_str_equal(sum, timeline->first_body);
}

static const char *pass_of(const MsDump *dump) {
  return dump->pass ? dump->pass : dump->title;
}

static bool selects(const MsDump *dump) {
  return dump->kind == MS_DUMP_AFTER && ms_llc_pass_selects(dump->pass, dump->title);
}

/* A pass over the module may print its IR among the machine code. */
static bool starts_ir_again(const MsLogRuns *runs, const Timeline *timeline, const MsDump *dump) {
  return dump->kind == MS_DUMP_BARE || (g_strcmp0(pass_of(dump), timeline->first_ir_pass) == 0 &&
                                        (runs->after_command || !timeline->is_of_ir));
}

/* No pipeline selects instructions twice, returns to SSA form, or comes round to its start. A
 * command between two dumps is not enough, since they may be a report's before and after. */
bool ms_log_runs_is_another(const MsLogRuns *runs, const MsDump *dump) {
  const Timeline *timeline = g_hash_table_lookup(runs->timelines, dump->function);
  if (!timeline || timeline->run != runs->run || !dump->body)
    return false;
  if (dump->language == MS_LANGUAGE_IR)
    return starts_ir_again(runs, timeline, dump);
  if (timeline->is_of_ir || dump->kind == MS_DUMP_BARE || dump->kind == MS_DUMP_REJECTED)
    return false;
  bool is_first_pass =
      dump->kind == timeline->first_kind && g_strcmp0(pass_of(dump), timeline->first_pass) == 0;
  return (selects(dump) && is_first_pass) ||
         (timeline->is_past_ssa && !(dump->flags & MS_DUMP_NOT_SSA)) ||
         (is_first_pass && timeline->has_changed && repeats_first(timeline, dump)) ||
         (runs->after_command && is_first_pass);
}

void ms_log_runs_begin(MsLogRuns *runs) {
  runs->run++;
}

static Timeline *begin_timeline(MsLogRuns *runs, const MsDump *dump, uint32_t number) {
  Timeline *timeline = g_new(Timeline, 1);
  *timeline = (Timeline){
      .name =
          number > 1 ? g_strdup_printf("%s#%u", dump->function, number) : g_strdup(dump->function),
      .number = number,
      .run = runs->run,
      .is_of_ir = true,
      .first_ir_pass = dump->language == MS_LANGUAGE_IR ? g_strdup(pass_of(dump)) : NULL,
  };
  g_hash_table_insert(runs->timelines, g_strdup(dump->function), timeline);
  return timeline;
}

static void begin_machine_code(Timeline *timeline, const MsDump *dump) {
  timeline->is_of_ir = false;
  timeline->first_pass = g_strdup(pass_of(dump));
  timeline->first_kind = dump->kind;
  timeline->first_body = g_compute_checksum_for_string(G_CHECKSUM_MD5, dump->body, -1);
  timeline->first_length = dump->length;
}

const char *ms_log_runs_add_dump(MsLogRuns *runs, const MsDump *dump) {
  if (!dump->body)
    return ms_log_runs_name(runs, dump->function);
  Timeline *timeline = g_hash_table_lookup(runs->timelines, dump->function);
  if (!timeline || timeline->run != runs->run)
    timeline = begin_timeline(runs, dump, timeline ? timeline->number + 1 : 1);
  runs->after_command = false;
  if (dump->language == MS_LANGUAGE_IR)
    return timeline->name;
  if (timeline->is_of_ir)
    begin_machine_code(timeline, dump);
  timeline->has_changed = timeline->has_changed || !repeats_first(timeline, dump);
  timeline->is_past_ssa = (dump->flags & MS_DUMP_NOT_SSA) != 0;
  return timeline->name;
}

const char *ms_log_runs_name(const MsLogRuns *runs, const char *function) {
  const Timeline *timeline = g_hash_table_lookup(runs->timelines, function);
  return timeline ? timeline->name : function;
}
