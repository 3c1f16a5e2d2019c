/* Finds the matches of a search on a thread, and steps through them. */
#include "canvas/ms-canvas-private.h"

typedef struct {
  MsScenePlan *plan;
  MsViewMode mode;
  char *text;
  GArray *matches;
} Query;

static void free_query(void *data) {
  Query *query = data;
  ms_scene_plan_unref(query->plan);
  g_free(query->text);
  g_clear_pointer(&query->matches, g_array_unref);
  g_free(query);
}

static void run_query(void *data, GCancellable *cancellable) {
  Query *query = data;
  query->matches = ms_search(query->plan, query->mode, query->text, cancellable);
}

static void on_found(void *owner, void *data) {
  MsCanvas *self = owner;
  self->search.matches = g_steal_pointer(&((Query *)data)->matches);
  int wanted = self->search.wanted;
  self->search.wanted = 0;
  if (wanted)
    ms_canvas_next_match(self, wanted < 0);
  g_signal_emit_by_name(self, "matches-changed");
}

void ms_canvas_clear_search(MsCanvas *self) {
  ms_job_cancel(&self->search.job);
  g_clear_pointer(&self->search.matches, g_array_unref);
}

void ms_canvas_search_again(MsCanvas *self) {
  static const MsJobType type = {run_query, on_found, free_query};
  ms_canvas_clear_search(self);
  if (!self->search.text || !self->placement)
    return;
  Query *query = g_new(Query, 1);
  *query = (Query){ms_scene_plan_ref(ms_placement_plan(self->placement)), self->shown.mode,
                   g_strdup(self->search.text)};
  ms_job_start(&self->search.job, &type, self, query);
}

void ms_canvas_set_search(MsCanvas *self, const char *text) {
  text = text && *text ? text : NULL;
  if (g_strcmp0(text, self->search.text) == 0)
    return;
  g_free(self->search.text);
  self->search.text = g_strdup(text);
  self->search.wanted = 0;
  ms_canvas_search_again(self);
  ms_canvas_redraw(self);
  if (!self->search.job)
    g_signal_emit_by_name(self, "matches-changed");
}

uint32_t ms_canvas_count_matches(MsCanvas *self, uint32_t *current) {
  const GArray *matches = self->search.matches;
  uint32_t count = matches ? matches->len : 0;
  uint32_t selected = count;
  while (selected > 0 &&
         !ms_element_equal(g_array_index(matches, MsElement, selected - 1), self->selection))
    selected--;
  if (current)
    *current = selected;
  return count;
}

void ms_canvas_next_match(MsCanvas *self, bool backwards) {
  if (self->search.text && !self->search.matches)
    self->search.wanted = backwards ? -1 : 1;
  uint32_t current;
  uint32_t count = ms_canvas_count_matches(self, &current);
  if (count == 0)
    return;
  uint32_t next = !backwards ? current % count : current > 1 ? current - 2 : count - 1;
  ms_canvas_go_to(self, g_array_index(self->search.matches, MsElement, next));
  g_signal_emit_by_name(self, "matches-changed");
}
