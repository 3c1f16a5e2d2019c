/* Keeps the line in hand and the selection in step. */
#include "source/ms-source-link-private.h"

#include "graph/ms-graph-view.h"
#include "mir/debug/ms-debug-loc.h"
#include "model/ms-job.h"
#include "window/ms-features.h"

#define LINK_KEY "ms-source-link"

MsSourceLink *ms_source_link_of(MsWindow *window) {
  return g_object_get_data(G_OBJECT(window), LINK_KEY);
}

static void set_string(char **string, const char *value) {
  G_GNUC_UNUSED g_autofree char *old = *string;
  *string = g_strdup(value);
}

/* From a line to its rows. */

static GArray *rows_of_line(const MsSourceLink *self, const MsStage *stage) {
  for (uint32_t i = 0; stage && self->is_shown && self->line > 0 && i < MS_MOST_PANES; i++)
    if (self->shown.stages[i] == stage && self->shown.rows[i])
      return ms_line_rows_find(self->shown.rows[i], self->file, self->line);
  return NULL;
}

static void light_canvas(MsSourceLink *self, MsCanvas *canvas) {
  g_autoptr(GArray) rows = rows_of_line(self, ms_canvas_get_stage(canvas));
  ms_canvas_set_line_rows(canvas, rows);
}

static void light_rows(MsSourceLink *self) {
  g_clear_pointer(&self->lit, g_array_unref);
  self->lit = rows_of_line(self, ms_display_get_stage(self->display));
  for (uint32_t i = 0; i < MS_N_CANVASES; i++)
    light_canvas(self, ms_window_get_canvas(self->window, i));
}

uint32_t ms_source_link_count_selected(MsSourceLink *self) {
  MsElement selected = ms_display_get_selection(self->display).element;
  for (uint32_t i = 0; self->lit && ms_element_has_instr(selected) && i < self->lit->len; i++)
    if (g_array_index(self->lit, MsElement, i).instr == selected.instr)
      return i + 1;
  return 0;
}

const MsDebugLoc *ms_source_link_chain(MsSourceLink *self) {
  const MsInstr *instr = ms_display_get_selection(self->display).instr;
  return instr ? instr->loc : NULL;
}

static uint32_t depth_of(const MsDebugLoc *chain, const MsDebugLoc *frame) {
  uint32_t depth = 0;
  for (; chain && chain != frame; chain = chain->inlined_at)
    depth++;
  return chain ? depth : MS_NO_ID;
}

static void find_depth(MsSourceLink *self) {
  const MsDebugLoc *chain = ms_source_link_chain(self);
  self->depth =
      self->line > 0 ? depth_of(chain, ms_debug_loc_find(chain, self->file, self->line)) : MS_NO_ID;
}

void ms_source_link_step(MsSourceLink *self, bool backwards) {
  uint32_t count = self->lit ? self->lit->len : 0;
  uint32_t current = ms_source_link_count_selected(self);
  if (count == 0)
    return;
  uint32_t next = !backwards ? current % count : current > 1 ? current - 2 : count - 1;
  self->is_selecting = true;
  ms_display_reveal(self->display, g_array_index(self->lit, MsElement, next));
  self->is_selecting = false;
  find_depth(self);
  ms_source_link_refresh(self);
}

static void select_row_if_wanted(MsSourceLink *self) {
  if (!self->wants_row || self->indexing)
    return;
  self->wants_row = false;
  if (ms_source_link_count_selected(self) == 0)
    ms_source_link_step(self, false);
}

void ms_source_link_take(MsSourceLink *self, const char *file, uint32_t line) {
  if (line != self->line || g_strcmp0(file, self->file) != 0)
    g_clear_pointer(&self->picked_in, ms_source_text_unref);
  set_string(&self->file, file);
  self->line = file ? line : 0;
  find_depth(self);
  light_rows(self);
  ms_source_link_load(self);
  ms_source_link_refresh(self);
}

static void pick_line(MsSourceLink *self, const char *file, uint32_t line) {
  ms_source_link_take(self, file, line);
  self->wants_row = true;
  select_row_if_wanted(self);
}

static void line_picked(MsSourceLink *self, MsCodeView *view) {
  pick_line(self, self->file, ms_code_view_get_line(view));
  MsSourceText *text = ms_text_loader_get_text(self->loader);
  g_clear_pointer(&self->picked_in, ms_source_text_unref);
  self->picked_in = text && !self->is_earlier ? ms_source_text_ref(text) : NULL;
}

/* A line that the user picked goes along with an edit. One that a row chose goes with its row. */
static void text_loaded(void *data) {
  MsSourceLink *self = data;
  MsSourceText *text = ms_text_loader_get_text(self->loader);
  self->has_new_badges = true;
  if (text && self->picked_in && !ms_source_link_chain(self)) {
    ms_source_link_take(self, self->file,
                        ms_source_text_follow_line(self->picked_in, text, self->line));
    g_clear_pointer(&self->picked_in, ms_source_text_unref);
    self->picked_in = ms_source_text_ref(text);
  }
  ms_source_link_refresh(self);
  if (self->wants_editor)
    ms_source_link_open_editor(self);
}

static void line_activated(MsSourceLink *self, gboolean backwards) {
  ms_source_link_step(self, backwards);
}

static uint32_t first_line_with_rows(const MsSourceLink *self, const char *file) {
  return self->shown.rows[0] ? ms_line_rows_next_line(self->shown.rows[0], file, 1) : 0;
}

static void file_chosen(MsSourceLink *self, const char *file) {
  const MsDebugLoc *frame = ms_debug_loc_find(ms_source_link_chain(self), file, 0);
  pick_line(self, file, frame && frame->line > 0 ? frame->line : first_line_with_rows(self, file));
}

/* Finding the rows of the stages on screen. */

static void clear_shown(MsShownRows *shown) {
  for (uint32_t i = 0; i < MS_MOST_PANES; i++) {
    g_clear_pointer(&shown->rows[i], ms_line_rows_free);
    g_clear_pointer(&shown->stages[i], ms_stage_unref);
  }
}

static MsShownRows copy_stages(const MsShownRows *shown) {
  MsShownRows copy = {.mode = shown->mode};
  for (uint32_t i = 0; i < MS_MOST_PANES; i++)
    copy.stages[i] = shown->stages[i] ? ms_stage_ref(shown->stages[i]) : NULL;
  return copy;
}

static void index_work(void *data, GCancellable *cancellable) {
  MsShownRows *shown = data;
  for (uint32_t i = 0; i < MS_MOST_PANES && shown->stages[i]; i++)
    shown->rows[i] = ms_line_rows_new(shown->stages[i], shown->mode);
}

/* Another function opens at its top, unless its line is already in hand. */
static void turn_to_function(MsSourceLink *self) {
  const MsFunction *function = self->shown.stages[0]->after;
  const char *const *files = ms_line_rows_files(self->shown.rows[0]);
  bool is_new = g_strcmp0(function->name, self->function) != 0;
  if (!is_new && self->file)
    return;
  set_string(&self->function, function->name);
  if (self->line > 0 && (self->wants_row || (self->lit && self->lit->len > 0)))
    return;
  ms_source_link_take(self, files[0], 0);
  const MsDebugLoc *first =
      function->n_blocks > 0 ? ms_block_first_line(function->blocks[0]) : NULL;
  if (files[0])
    ms_code_view_scroll_to(ms_source_pane_get_view(self->pane),
                           first ? first->line : first_line_with_rows(self, files[0]));
}

static void index_done(void *owner, void *data) {
  MsSourceLink *self = owner;
  clear_shown(&self->shown);
  self->shown = *(MsShownRows *)data;
  *(MsShownRows *)data = (MsShownRows){0};
  light_rows(self);
  turn_to_function(self);
  select_row_if_wanted(self);
  ms_source_link_load(self);
  ms_source_link_refresh(self);
}

static void index_free(void *data) {
  clear_shown(data);
  g_free(data);
}

/* The two sides of an edit count their lines in different texts. */
static MsViewMode mode_to_index(const MsSourceLink *self) {
  MsViewMode mode = ms_display_get_mode(self->display);
  if (self->edit && self->edit == ms_display_get_stage(self->display))
    return self->is_earlier ? MS_VIEW_BEFORE : MS_VIEW_AFTER;
  return mode == MS_VIEW_SIDE_BY_SIDE ? MS_VIEW_DIFF : mode;
}

static void follow_view(MsSourceLink *self) {
  static const MsJobType type = {index_work, index_done, index_free};
  const MsView *view = ms_display_get_view(self->display);
  self->is_earlier &= self->edit && self->edit == view->primary.stage;
  MsShownRows wanted = {.mode = mode_to_index(self)};
  if (self->is_shown) {
    wanted.stages[0] = view->primary.stage;
    wanted.stages[1] = view->compared.stage;
  }
  if (memcmp(wanted.stages, self->shown.stages, sizeof wanted.stages) == 0 &&
      wanted.mode == self->shown.mode)
    return;
  clear_shown(&self->shown);
  self->shown = copy_stages(&wanted);
  g_clear_pointer(&self->lit, g_array_unref);
  ms_job_cancel(&self->indexing);
  if (!wanted.stages[0])
    return;
  MsShownRows work = copy_stages(&wanted);
  ms_job_start(&self->indexing, &type, self, g_memdup2(&work, sizeof work));
}

/* From the selection to its line. */

static bool is_from_before_edit(const MsSourceLink *self, MsSelection selection) {
  if (!self->edit || selection.stage != self->edit || !selection.instr)
    return false;
  const MsFunction *after = self->edit->after;
  for (uint32_t b = 0; b < after->n_blocks; b++)
    for (uint32_t i = 0; i < after->blocks[b]->n_instrs; i++)
      if (after->blocks[b]->instrs[i] == selection.instr)
        return false;
  return true;
}

/* Who is reading a header stays in it for as long as the rows lead there. */
static const MsDebugLoc *choose_frame(const MsSourceLink *self, const MsDebugLoc *chain) {
  const MsDebugLoc *frame = self->file ? ms_debug_loc_find(chain, self->file, 0) : NULL;
  if (!frame || frame->line == 0)
    frame = ms_debug_loc_own_line(chain);
  return frame || !chain || chain->line == 0 ? frame : chain;
}

static const MsDebugLoc *place_of(MsSelection selection) {
  if (selection.instr)
    return selection.instr->loc;
  const MsBlock *block = selection.element.kind == MS_ELEMENT_BLOCK
                             ? ms_function_block(selection.stage->after, selection.element.block)
                             : NULL;
  return block ? ms_block_first_line(block) : NULL;
}

/* From pass to pass the line stays in hand, even when its row has gone. */
static void follow_selection(MsSourceLink *self) {
  MsSelection selection = ms_display_get_selection(self->display);
  const MsStage *stage = ms_display_get_stage(self->display);
  bool is_carried = stage != self->selected_in || (selection.stage && selection.stage != stage &&
                                                   selection.stage != self->shown.stages[1]);
  self->selected_in = !selection.stage || selection.stage == stage ? stage : self->selected_in;
  if (self->is_selecting)
    return;
  self->is_earlier = is_from_before_edit(self, selection);
  follow_view(self);
  const MsDebugLoc *chain = place_of(selection);
  bool stays = is_carried && self->line > 0 &&
               (!selection.instr || !chain || ms_debug_loc_find(chain, self->file, self->line));
  const MsDebugLoc *frame = stays ? NULL : choose_frame(self, chain);
  ms_source_link_take(self, frame ? frame->file : self->file,
                      frame   ? frame->line
                      : stays ? self->line
                              : 0);
}

/* A stage that comes with nothing selected has no selection to carry. */
static void stage_shown(MsSourceLink *self) {
  if (ms_display_get_selection(self->display).element.kind == MS_ELEMENT_NONE)
    self->selected_in = ms_display_get_stage(self->display);
  follow_view(self);
}

/* The pane. */

static void make_pane(MsSourceLink *self) {
  self->pane = g_object_ref_sink(ms_source_pane_new());
  MsCodeView *view = ms_source_pane_get_view(self->pane);
  ms_window_listen(self->window, view, "line-picked", G_CALLBACK(line_picked), self);
  ms_window_listen(self->window, view, "line-activated", G_CALLBACK(line_activated), self);
  ms_window_listen(self->window, self->pane, "file-chosen", G_CALLBACK(file_chosen), self);
  ms_source_link_dress_pane(self);
}

void ms_source_link_set_shown(MsSourceLink *self, bool shown) {
  if (shown == self->is_shown)
    return;
  self->is_shown = shown;
  if (!self->pane)
    make_pane(self);
  ms_window_set_companion(self->window, shown ? GTK_WIDGET(self->pane) : NULL);
  follow_view(self);
  ms_source_link_take(self, self->file, self->line);
}

void ms_window_show_line(MsWindow *window, const MsDebugLoc *frame) {
  MsSourceLink *self = ms_source_link_of(window);
  const MsStage *stage = ms_display_get_stage(self->display);
  set_string(&self->function, stage ? stage->after->name : NULL);
  g_clear_pointer(&self->picked_in, ms_source_text_unref);
  ms_source_link_take(self, frame->file, frame->line);
  uint32_t depth = depth_of(ms_source_link_chain(self), frame);
  self->depth = depth == MS_NO_ID ? self->depth : depth;
  ms_source_link_set_shown(self, true);
  ms_source_link_refresh(self);
  ms_code_view_scroll_to(ms_source_pane_get_view(self->pane), frame->line);
}

void ms_window_go_to_line(MsWindow *window, const MsDebugLoc *frame) {
  ms_window_show_line(window, frame);
  ms_source_link_of(window)->wants_row = true;
  select_row_if_wanted(ms_source_link_of(window));
}

void ms_source_link_set_edit(MsSourceLink *self, MsStage *stage, MsSource *earlier) {
  G_GNUC_UNUSED g_autoptr(MsStage) old_stage = self->edit;
  G_GNUC_UNUSED g_autoptr(MsSource) old_source = self->earlier;
  self->edit = stage ? ms_stage_ref(stage) : NULL;
  self->earlier = earlier ? ms_source_ref(earlier) : NULL;
  self->is_earlier = false;
}

/* Another file starts afresh, and the same one read again keeps the user's place. */
static void follow_document(MsSourceLink *self) {
  const MsOrigin *origin = ms_document_get_origin(self->document);
  if (g_strcmp0(origin ? origin->name : NULL, self->input) != 0) {
    set_string(&self->input, origin ? origin->name : NULL);
    set_string(&self->function, NULL);
    self->wants_row = self->wants_editor = false;
    ms_text_loader_reset(self->loader);
    ms_source_link_take(self, NULL, 0);
  }
  ms_source_link_refresh(self);
}

static void release(void *data) {
  MsSourceLink *self = data;
  g_object_set_data(G_OBJECT(self->window), LINK_KEY, NULL);
  ms_job_cancel(&self->indexing);
  ms_job_cancel(&self->launching);
  if (self->pane)
    ms_code_view_mark_lines(ms_source_pane_get_view(self->pane), NULL, NULL);
  g_clear_object(&self->pane);
  ms_text_loader_free(self->loader);
  ms_source_link_set_edit(self, NULL, NULL);
  clear_shown(&self->shown);
  g_clear_pointer(&self->lit, g_array_unref);
  g_clear_pointer(&self->picked_in, ms_source_text_unref);
  g_hash_table_unref(self->badges);
  g_free(self->input);
  g_free(self->file);
  g_free(self->function);
  g_free(self);
}

void ms_source_link_attach(MsWindow *window) {
  MsSourceLink *self = g_new(MsSourceLink, 1);
  *self = (MsSourceLink){.window = window,
                         .document = ms_window_get_document(window),
                         .display = ms_window_get_display(window),
                         .loader = ms_text_loader_new(text_loaded, self),
                         .depth = MS_NO_ID,
                         .badges = ms_badge_sets_new()};
  g_object_set_data(G_OBJECT(window), LINK_KEY, self);
  ms_window_keep(window, self, release);
  ms_window_listen(window, self->document, "opened", G_CALLBACK(follow_document), self);
  ms_window_listen(window, self->document, "status-changed", G_CALLBACK(follow_document), self);
  ms_window_listen(window, self->display, "shown", G_CALLBACK(stage_shown), self);
  ms_window_listen(window, self->display, "view-changed", G_CALLBACK(follow_view), self);
  ms_window_listen(window, self->display, "selection-changed", G_CALLBACK(follow_selection), self);
  for (uint32_t i = 0; i < MS_N_CANVASES; i++)
    ms_window_listen(window, ms_window_get_canvas(window, i), "ready", G_CALLBACK(light_canvas),
                     self);
  ms_source_commands_attach(self);
  ms_place_card_attach(self);
}
