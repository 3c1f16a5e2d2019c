/* Turns a wrapping into the rectangles and lines of a layout. */
#include "layout/columns/ms-columns-private.h"

#include <math.h>

enum {
  MOST_POINTS = 10,
  /* From the top of a box, where back edges enter and leave its side. */
  BACK_ENTRY = 7,
  BACK_EXIT = 15,
};

static MsPoint in_picture(const MsWrapping *wrapping, const MsColumnPart *part, double x,
                          double y) {
  return (MsPoint){wrapping->columns[part->column].x + x, wrapping->top + y};
}

static MsRect box_of(const MsWrapping *wrapping, const MsColumnPart *node) {
  MsSize size = wrapping->ranking->sizes[node->id];
  MsPoint top = in_picture(wrapping, node, node->x, wrapping->channels[ms_part_row(node)].bottom);
  return (MsRect){top.x - size.width / 2, top.y, size.width, size.height};
}

static MsLoopFrame frame_of(const MsWrapping *wrapping, const MsColumnPart *part) {
  const MsLoop *loop = &wrapping->ranking->flow->loops->loops[part->id];
  const MsChannel *above = &wrapping->channels[part->levels.top / 2];
  const MsChannel *below = &wrapping->channels[(part->levels.bottom + 1) / 2];
  bool resumes = ms_part_resumes(part);
  double top =
      resumes ? (loop->depth - 1) * MS_LOOP_LABEL_HEIGHT : above->bottom - MS_LOOP_LABEL_HEIGHT;
  double bottom = part->levels.bottom % 2 == 0
                      ? below->bottom
                      : below->closings + MS_FRAME_DROP + part->nesting * MS_FRAME_CLEARANCE;
  MsPoint corner = in_picture(wrapping, part, part->x - part->left + MS_FRAME_CLEARANCE, top);
  return (MsLoopFrame){
      .rect = {corner.x, corner.y, part->left + part->right - 2 * MS_FRAME_CLEARANCE, bottom - top},
      .header = loop->header,
      .depth = loop->depth,
      .resumes = resumes,
      .irreducible = loop->irreducible,
  };
}

/* A line that is drawn by going across and then up or down. */
typedef struct {
  MsPoint *points;
  uint32_t count;
} Line;

static void go(Line *line, double x, double y) {
  MsPoint last = line->points[line->count - 1];
  if (x != last.x)
    line->points[line->count++] = (MsPoint){x, last.y};
  else if (line->count > 1 && line->points[line->count - 2].x == x)
    line->count--;
  if (y != last.y)
    line->points[line->count++] = (MsPoint){x, y};
}

static double track_y(const MsWrapping *wrapping, const MsHop *hop) {
  return wrapping->top + wrapping->channels[hop->channel].tracks + hop->track * MS_COLUMN_PITCH;
}

/* From the upper end of an edge to its lower one. */
static void trace(const MsWrapping *wrapping, const MsLayout *layout, uint32_t e, Line *line) {
  const MsFlowEdge *edge = &wrapping->ranking->flow->edges[e];
  const MsWay *way = &wrapping->ways[e];
  const MsHop *hops = way->hops;
  MsEdge ends = ms_edge_downwards(edge);
  MsRect upper = layout->boxes[ends.from];
  MsRect lower = layout->boxes[ends.to];
  double left = wrapping->columns[wrapping->parts[ends.from].column].x;
  double right = wrapping->columns[wrapping->parts[ends.to].column].x;
  line->points[line->count++] = edge->is_back
                                    ? (MsPoint){upper.x + upper.width, upper.y + BACK_ENTRY}
                                    : (MsPoint){left + hops[0].from, upper.y + upper.height};
  if (!edge->is_back)
    go(line, left + hops[0].from, track_y(wrapping, &hops[0]));
  if (way->lanes[0] == MS_NO_NODE) {
    go(line, left + hops[0].to, lower.y);
    return;
  }
  const MsColumnPart *lane = &wrapping->parts[way->lanes[0]];
  if (way->lanes[0] != way->lanes[1]) {
    go(line, left + lane->x, wrapping->top + lane->under);
    go(line, lane->gutter, wrapping->top + lane->over);
  }
  double x = right + wrapping->parts[way->lanes[1]].x;
  if (hops[1].channel == MS_NO_NODE) {
    go(line, x, lower.y + BACK_EXIT);
    go(line, lower.x + lower.width, lower.y + BACK_EXIT);
  } else {
    go(line, x, track_y(wrapping, &hops[1]));
    go(line, right + (edge->is_back ? hops[1].from : hops[1].to),
       lower.y + (edge->is_back ? lower.height : 0));
  }
}

static MsRoute route_of(const MsWrapping *wrapping, const MsLayout *layout, uint32_t e,
                        MsPoint *points) {
  const MsFlowEdge *edge = &wrapping->ranking->flow->edges[e];
  Line line = {points};
  trace(wrapping, layout, e, &line);
  for (uint32_t i = 0; edge->is_back && i < line.count / 2; i++) {
    MsPoint point = points[i];
    points[i] = points[line.count - 1 - i];
    points[line.count - 1 - i] = point;
  }
  MsRoute route = {.from = edge->from,
                   .to = edge->to,
                   .is_back = edge->is_back,
                   .wraps = wrapping->ways[e].lanes[0] != wrapping->ways[e].lanes[1],
                   .n_points = line.count,
                   .points = points};
  for (uint32_t i = 1; i < line.count; i++)
    route.length += fabs(points[i].x - points[i - 1].x) + fabs(points[i].y - points[i - 1].y);
  route.label = route.pill = ms_route_point_at(&route, 0.5);
  return route;
}

void ms_wrapping_draw(const MsWrapping *wrapping, MsLayout *layout) {
  const MsFlow *flow = wrapping->ranking->flow;
  layout->bounds = (MsRect){0, 0, wrapping->size.width, wrapping->size.height};
  layout->boxes = g_new(MsRect, layout->n_nodes);
  layout->column_of = g_new(uint32_t, layout->n_nodes);
  layout->frames = g_new(MsLoopFrame, wrapping->n_parts - layout->n_nodes);
  for (const MsColumnPart *part = wrapping->parts; part < wrapping->parts + wrapping->n_parts;
       part++) {
    if (part->kind == MS_PART_FRAME)
      layout->frames[layout->n_frames++] = frame_of(wrapping, part);
    if (part->kind == MS_PART_NODE) {
      layout->boxes[part->id] = box_of(wrapping, part);
      layout->column_of[part->id] = part->column;
    }
  }
  layout->routes = g_new(MsRoute, layout->n_edges);
  layout->points = g_new(MsPoint, (size_t)layout->n_edges * MOST_POINTS);
  for (uint32_t e = 0, shown = 0; e < flow->graph->n_edges; e++) {
    if (!flow->edges[e].is_hidden) {
      layout->routes[shown] =
          route_of(wrapping, layout, e, &layout->points[(size_t)shown * MOST_POINTS]);
      shown++;
    }
  }
}
