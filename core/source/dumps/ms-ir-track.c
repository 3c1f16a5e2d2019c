#include "source/dumps/ms-ir-track.h"

#include "ir/ms-ir-splice.h"
#include "llc/ms-llc-passes.h"

#include <glib/gi18n-lib.h>

enum {
  MOST_JOINED = 16
};

struct MsIrTrack {
  MsEntryWriter *writer;
  const MsIrPlan *plan;
  bool is_begun;
  size_t function;
  size_t next_planned;
  bool is_before_planned; /* The last dump was from ahead of that pass. */
  char *announced_title;  /* Of the pass that the last dump was from ahead of, or NULL. */
  char *announced_pass;
  bool announces_loop; /* That pass stays within a loop. */
  /* Passes that have run, or may have changed something, since the last whole dump. */
  GPtrArray *unseen_titles;
  GPtrArray *unseen_passes;
  char *region; /* The last dump, if that was of a region. */
};

MsIrTrack *ms_ir_track_new(MsEntryWriter *writer, const MsIrPlan *plan) {
  MsIrTrack *track = g_new(MsIrTrack, 1);
  *track = (MsIrTrack){.writer = writer,
                       .plan = plan,
                       .unseen_titles = g_ptr_array_new_null_terminated(0, g_free, true),
                       .unseen_passes = g_ptr_array_new_null_terminated(0, g_free, true)};
  return track;
}

void ms_ir_track_free(MsIrTrack *track) {
  g_free(track->announced_title);
  g_free(track->announced_pass);
  g_ptr_array_unref(track->unseen_titles);
  g_ptr_array_unref(track->unseen_passes);
  g_free(track->region);
  g_free(track);
}

/* Passes that are not yet seen. */

static void forget_unseen(MsIrTrack *track) {
  g_ptr_array_set_size(track->unseen_titles, 0);
  g_ptr_array_set_size(track->unseen_passes, 0);
}

static void add_unseen(MsIrTrack *track, const char *title, const char *pass) {
  if (!title || track->unseen_titles->len >= MOST_JOINED ||
      g_ptr_array_find_with_equal_func(track->unseen_titles, title, g_str_equal, NULL))
    return;
  /* An analysis is named only if nothing else has run. */
  if (track->unseen_titles->len > 0 && pass && ms_llc_pass_is_analysis(pass))
    return;
  if (track->unseen_passes->len > 0 && ms_llc_pass_is_analysis(track->unseen_passes->pdata[0]))
    forget_unseen(track);
  g_ptr_array_add(track->unseen_titles, g_strdup(title));
  g_ptr_array_add(track->unseen_passes, g_strdup(pass ? pass : title));
}

/* `dump` may be NULL. */
static void announce(MsIrTrack *track, const MsDump *dump) {
  g_free(track->announced_title);
  g_free(track->announced_pass);
  track->announces_loop = false;
  track->announced_title = dump ? g_strdup(dump->title) : NULL;
  track->announced_pass = dump ? g_strdup(dump->pass) : NULL;
}

static bool add_result_of_unseen(MsIrTrack *track, const MsDump *dump, MsFailure failure) {
  bool is_known = track->unseen_titles->len > 0;
  g_autofree char *title = is_known ? g_strjoinv(" + ", (char **)track->unseen_titles->pdata)
                                    : g_strdup(_("Passes that the log leaves out"));
  g_autofree char *pass = is_known
                              ? g_strjoinv(MS_PASS_JOINER, (char **)track->unseen_passes->pdata)
                              : g_strdup(MS_PASS_UNKNOWN);
  forget_unseen(track);
  MsDumpIndexNews news = ms_news_of(title, pass);
  news.failure = failure;
  return ms_entry_writer_add_result(track->writer, track->function, dump, news,
                                    !is_known || (dump->flags & MS_DUMP_INCIDENTAL));
}

/* The plan. */

static bool pass_over(MsIrTrack *track, const MsPlannedPass *pass) {
  if (pass->is_hidden && ms_ir_plan_changes(track->plan, pass, track->writer->ir_name)) {
    add_unseen(track, pass->title, pass->argument);
    return true;
  }
  return !pass->argument ||
         ms_entry_writer_add_result(track->writer, track->function, &(MsDump){0},
                                    ms_news_of(pass->title, pass->argument), false);
}

static bool advance_to(MsIrTrack *track, size_t end) {
  for (const MsPlannedPass *pass;
       track->next_planned < end && (pass = ms_ir_plan_nth(track->plan, track->next_planned));
       track->next_planned++)
    if (track->is_begun && !pass_over(track, pass))
      return false;
  return true;
}

/* llc prints every run of a pass that it prints at all, so the next of that name is the one. */
static bool follow_plan(MsIrTrack *track, const MsDump *dump) {
  bool is_before = dump->kind == MS_DUMP_BEFORE;
  size_t index = track->next_planned + (is_before && track->is_before_planned);
  const MsPlannedPass *pass;
  while ((pass = ms_ir_plan_nth(track->plan, index)) && g_strcmp0(pass->title, dump->title) != 0)
    index++;
  if (!pass)
    return true;
  bool is_advanced = advance_to(track, index);
  track->next_planned += !is_before;
  track->is_before_planned = is_before;
  return is_advanced;
}

/* Parts of the function. */

static MsFunction *parse(const MsIrTrack *track, const char *body, MsDumpFlags flags) {
  MsDump dump = {.language = MS_LANGUAGE_IR, .flags = flags, .body = body, .length = strlen(body)};
  return ms_dump_parse(&dump, ms_dump_index_function(track->writer->dumps, track->function), NULL);
}

static MsDump made_whole(const MsDump *dump, const char *body, uint32_t n_blocks) {
  MsDump whole = *dump;
  whole.flags = 0;
  whole.body = body;
  whole.length = strlen(body);
  whole.n_blocks = n_blocks;
  return whole;
}

/* Only the next whole dump has the order of the blocks. */
static bool settle_region(MsIrTrack *track, const MsDump *next) {
  g_autofree char *text = g_steal_pointer(&track->region);
  if (!text || next->kind == MS_DUMP_BEFORE)
    return true;
  g_autoptr(MsFunction) after = parse(track, next->body, 0);
  const char *entry = after && after->n_blocks > 0 ? after->blocks[0]->label : NULL;
  if (!entry)
    return true;
  /* LLVM leaves out the label of an entry that has only a number. */
  g_autofree char *labelled = *entry == '%' ? g_strconcat(entry + 1, ":\n", text, NULL) : NULL;
  g_autoptr(MsFunction) region = parse(track, labelled ? labelled : text, MS_DUMP_OF_REGION);
  g_autofree char *body = region ? ms_ir_order_region(region, after) : NULL;
  MsDump whole = body ? made_whole(next, body, after->n_blocks) : (MsDump){0};
  return !body || add_result_of_unseen(track, &whole, (MsFailure){0});
}

static bool take_whole(MsIrTrack *track, const MsDump *dump) {
  if (!settle_region(track, dump))
    return false;
  if (dump->kind == MS_DUMP_BEFORE)
    add_unseen(track, track->announced_title, track->announced_pass);
  else
    add_unseen(track, dump->title, dump->pass);
  announce(track, dump->kind == MS_DUMP_BEFORE && !track->plan ? dump : NULL);
  return add_result_of_unseen(track, dump, (MsFailure){0});
}

/* A loop fits only into the function as it was right ahead of the pass. */
static char *splice_loop(MsIrTrack *track, const MsDump *dump, uint32_t *n_blocks) {
  bool follows_other =
      dump->kind == MS_DUMP_BEFORE && track->announced_title && !track->announces_loop;
  if (!(dump->flags & MS_DUMP_OF_LOOP) || track->unseen_titles->len > 0 || follows_other)
    return NULL;
  g_autoptr(MsFunction) loop = parse(track, dump->body, MS_DUMP_OF_LOOP);
  const MsFunction *whole = loop ? ms_entry_writer_read_last(track->writer, track->function) : NULL;
  *n_blocks = whole ? whole->n_blocks : 0;
  return whole ? ms_ir_splice_loop(whole, loop) : NULL;
}

static bool take_part(MsIrTrack *track, const MsDump *dump) {
  uint32_t n_blocks = 0;
  g_autofree char *body = splice_loop(track, dump, &n_blocks);
  g_clear_pointer(&track->region, g_free);
  if (body) {
    MsDump whole = made_whole(dump, body, n_blocks);
    bool is_taken = take_whole(track, &whole);
    track->announces_loop = true;
    return is_taken;
  }
  add_unseen(track, track->announced_title, track->announced_pass);
  announce(track, NULL);
  add_unseen(track, dump->title, dump->pass);
  if ((dump->flags & MS_DUMP_OF_REGION) && dump->kind == MS_DUMP_AFTER)
    track->region = g_strdup(dump->body);
  return track->writer->error == NULL;
}

/* The dumps. */

static bool take_first(MsIrTrack *track, const MsDump *dump) {
  track->is_begun = true;
  track->function = ms_dump_index_n_functions(track->writer->dumps);
  announce(track, dump->kind == MS_DUMP_BEFORE && !track->plan ? dump : NULL);
  return ms_entry_writer_add_function(
      track->writer, dump,
      dump->kind == MS_DUMP_AFTER ? ms_news_of(dump->title, dump->pass) : (MsDumpIndexNews){0});
}

bool ms_ir_track_take(MsIrTrack *track, const MsDump *dump) {
  if (!dump->body)
    return !track->is_begun || track->unseen_titles->len > 0 ||
           ms_entry_writer_add_result(track->writer, track->function, dump,
                                      ms_news_of(dump->title, dump->pass), false);
  if (dump->flags & (MS_DUMP_OF_LOOP | MS_DUMP_OF_REGION))
    return track->plan || !track->is_begun || take_part(track, dump);
  if (track->plan && !follow_plan(track, dump))
    return false;
  return track->is_begun ? take_whole(track, dump) : take_first(track, dump);
}

bool ms_ir_track_finish(MsIrTrack *track, bool is_selected) {
  if (track->plan)
    return !is_selected || advance_to(track, SIZE_MAX);
  MsFailure failure = {MS_FAILURE_CUT_SHORT,
                       _("The log has only a loop or a region after this, so what the pass did to "
                         "the function is not known. -print-module-scope prints all of it.")};
  return track->unseen_titles->len == 0 || add_result_of_unseen(track, &(MsDump){0}, failure);
}
