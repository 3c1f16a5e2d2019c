/* Finds the matches of a search on a thread, and steps through them. */
#include "canvas/ms-canvas-private.h"

typedef struct {
  MsScenePlan *plan;
  MsView view;
  char *text;
} Query;

static void free_query(void *data) {
  Query *query = data;
  ms_scene_plan_unref(query->plan);
  g_free(query->text);
  g_free(query);
}

static void run_query(GTask *task, void *source, void *data, GCancellable *cancellable) {
  const Query *query = data;
  g_task_return_pointer(task, ms_search(query->plan, query->view, query->text, cancellable),
                        (GDestroyNotify)g_array_unref);
}

static void on_found(GObject *source, GAsyncResult *result, void *data) {
  GArray *matches = g_task_propagate_pointer(G_TASK(result), NULL);
  MsCanvas *self = data;
  if (!matches)
    return;
  self->search.matches = matches;
  int wanted = self->search.wanted;
  self->search.wanted = 0;
  if (wanted)
    ms_canvas_next_match(self, wanted < 0);
  g_signal_emit_by_name(self, "matches-changed");
}

void ms_canvas_clear_search(MsCanvas *self) {
  g_cancellable_cancel(self->search.cancellable);
  g_clear_object(&self->search.cancellable);
  g_clear_pointer(&self->search.matches, g_array_unref);
}

void ms_canvas_search_again(MsCanvas *self) {
  ms_canvas_clear_search(self);
  if (!self->search.text || !self->placement)
    return;
  Query *query = g_new(Query, 1);
  *query = (Query){ms_scene_plan_ref(ms_placement_plan(self->placement)), self->shown.view,
                   g_strdup(self->search.text)};
  self->search.cancellable = g_cancellable_new();
  g_autoptr(GTask) task = g_task_new(NULL, self->search.cancellable, on_found, self);
  g_task_set_task_data(task, query, free_query);
  g_task_run_in_thread(task, run_query);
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
  if (!self->search.cancellable)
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
