#include "layout/ms-layout.h"

#include "layout/columns/ms-columns.h"
#include "layout/ms-drawing.h"
#include "layout/ms-one-column.h"
#include "layout/ms-rect-index.h"
#include "layout/ms-stretch.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

const char *const ms_engine_names[] = {"auto", "graphviz", "steady", NULL};

static MsRectIndex *index_boxes(const MsLayout *layout) {
  MsRectEntry *entries = g_new(MsRectEntry, layout->n_nodes);
  for (uint32_t node = 0; node < layout->n_nodes; node++)
    entries[node] = (MsRectEntry){.rect = layout->boxes[node], .id = node};
  return ms_rect_index_new(entries, layout->n_nodes);
}

static MsRectIndex *index_routes(const MsLayout *layout) {
  uint32_t n_lines = 0;
  for (uint32_t e = 0; e < layout->n_edges; e++)
    n_lines += layout->routes[e].n_points - 1;
  MsRectEntry *entries = g_new(MsRectEntry, n_lines);
  MsRectEntry *entry = entries;
  for (uint32_t e = 0; e < layout->n_edges; e++) {
    for (uint32_t i = 1; i < layout->routes[e].n_points; i++) {
      MsPoint a = layout->routes[e].points[i - 1];
      MsPoint b = layout->routes[e].points[i];
      *entry++ = (MsRectEntry){
          .rect = {MIN(a.x, b.x), MIN(a.y, b.y), fabs(a.x - b.x), fabs(a.y - b.y)}, .id = e};
    }
  }
  return ms_rect_index_new(entries, n_lines);
}

static MsLayout *lay_out(const MsLayoutInput *input, bool is_final, GCancellable *cancellable,
                         GError **failure) {
  MsLayout *layout = g_atomic_rc_box_new0(MsLayout);
  layout->n_nodes = input->graph->n_nodes;
  layout->n_edges = input->graph->n_edges;
  if (layout->n_nodes > 0 && input->column_ranks) {
    ms_one_column_lay_out(layout, input);
  } else if (layout->n_nodes > 0 && input->room.width > 0) {
    bool wants_dot = input->engine != MS_ENGINE_STEADY;
    ms_columns_lay_out(layout, input, is_final && wants_dot, cancellable, failure);
    layout->is_draft = is_final ? *failure != NULL : wants_dot && ms_columns_use_dot(input->graph);
  } else if (layout->n_nodes > 0) {
    layout->plan = is_final ? ms_plan_new(input, cancellable, failure) : ms_plan_new_draft(input);
    layout->is_draft = layout->plan->is_draft;
    ms_draw_plan(layout, input->sizes);
  }
  layout->box_index = index_boxes(layout);
  layout->route_index = index_routes(layout);
  return layout;
}

MsLayout *ms_layout_new_draft(const MsLayoutInput *input) {
  return lay_out(input, false, NULL, NULL);
}

MsLayout *ms_layout_new(const MsLayoutInput *input, GCancellable *cancellable, GError **error) {
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  g_autoptr(GError) failure = NULL;
  MsLayout *layout = lay_out(input, true, cancellable, &failure);
  if (g_cancellable_set_error_if_cancelled(cancellable, error)) {
    ms_layout_unref(layout);
    return NULL;
  }
  if (failure)
    /* Translators: %s is the reason, such as "Graphviz took too long". */
    layout->notice = g_strdup_printf(_("Showing a simpler layout: %s"), failure->message);
  return layout;
}

static void copy_routes(MsLayout *layout, const MsRoute *routes) {
  size_t n_points = 0;
  for (uint32_t e = 0; e < layout->n_edges; e++)
    n_points += routes[e].n_points;
  MsPoint *points = layout->points = g_new(MsPoint, n_points);
  layout->routes = g_memdup2(routes, layout->n_edges * sizeof *routes);
  for (uint32_t e = 0; e < layout->n_edges; points += routes[e++].n_points)
    layout->routes[e].points =
        memcpy(points, routes[e].points, routes[e].n_points * sizeof *points);
}

MsLayout *ms_layout_new_traced(const MsLayout *drawing, const MsSize *sizes) {
  MsLayout *layout = g_atomic_rc_box_new(MsLayout);
  *layout = (MsLayout){
      .n_nodes = drawing->n_nodes,
      .n_edges = drawing->n_edges,
      .boxes = g_memdup2(drawing->boxes, drawing->n_nodes * sizeof *drawing->boxes),
      .bounds = drawing->bounds,
      .n_frames = drawing->n_frames,
      .frames = g_memdup2(drawing->frames, drawing->n_frames * sizeof *drawing->frames),
      .column_of = g_memdup2(drawing->column_of, drawing->n_nodes * sizeof *drawing->column_of)};
  copy_routes(layout, drawing->routes);
  ms_layout_stretch(layout, sizes);
  layout->box_index = index_boxes(layout);
  layout->route_index = index_routes(layout);
  return layout;
}

static void clear_layout(void *data) {
  MsLayout *layout = data;
  g_free(layout->boxes);
  g_free(layout->routes);
  g_free(layout->notice);
  g_free(layout->frames);
  g_free(layout->column_of);
  g_clear_pointer(&layout->plan, ms_plan_unref);
  g_free(layout->points);
  ms_rect_index_free(layout->box_index);
  ms_rect_index_free(layout->route_index);
}

void ms_layout_unref(MsLayout *layout) {
  g_atomic_rc_box_release_full(layout, clear_layout);
}

void ms_layout_find(const MsLayout *layout, MsRect area, GArray *nodes, GArray *edges) {
  if (nodes)
    ms_rect_index_find(layout->box_index, area, nodes);
  if (edges)
    ms_rect_index_find(layout->route_index, area, edges);
}

MsPoint ms_route_point_at(const MsRoute *route, double fraction) {
  double left = MAX(fraction, 0) * route->length;
  for (uint32_t i = 1; i < route->n_points; i++) {
    MsPoint a = route->points[i - 1];
    MsPoint b = route->points[i];
    double length = fabs(b.x - a.x) + fabs(b.y - a.y);
    if (left < length)
      return (MsPoint){a.x + (b.x - a.x) * left / length, a.y + (b.y - a.y) * left / length};
    left -= length;
  }
  return route->points[route->n_points - 1];
}
