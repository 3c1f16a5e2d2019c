/* Writes an animation. SMIL moves the cameras, and runs one clock, which is the class of all.
 *
 * The frames are the leaves of a binary tree. At each frame the clock names the nodes above it, and
 * an element names the few nodes that cover its frames. It shows while they have one in common. */
#include "export/ms-svg-animation-private.h"

#include "base/ms-put.h"

#include <math.h>

#define CLASS_ATTRIBUTE " class=\""
#define FINEST_LENGTH 0.005
#define FINEST_SECONDS 0.02 /* What a time is written to. */

enum {
  USE_LENGTH = 28 /* What a <use> takes beyond the place that any element has. */
};

typedef struct {
  const MsSvgAnimation *animation;
  GString *out;
  GString *shared; /* The shapes that stand in several places. */
  uint32_t n_shared;
  uint32_t n_cameras;
  char *time_format;
  GArray *switches;  /* Scratch: frames at which something changes. */
  uint32_t n_leaves; /* Node k has the children 2k and 2k + 1. */
  bool *is_named;    /* By node. */
} Writer;

static double start_of(const Writer *writer, uint32_t frame) {
  return g_array_index(writer->animation->starts, double, frame);
}

static double total_seconds(const Writer *writer) {
  return start_of(writer, ms_svg_animation_n_frames(writer->animation));
}

/* Ends an <animate> whose values are written. `frames` are those at which the later ones begin. */
static void end_timer(const Writer *writer, const GArray *frames) {
  ms_put(writer->out, "\" keyTimes=\"0");
  for (uint32_t i = 0; i < frames->len; i++) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double share = start_of(writer, g_array_index(frames, uint32_t, i)) / total_seconds(writer);
    g_ascii_formatd(text, sizeof text, writer->time_format, share);
    ms_put(ms_put(writer->out, ";"), text + (*text == '0'));
  }
  ms_svg_append_number(ms_put(writer->out, "\" dur=\""), total_seconds(writer));
  ms_put(writer->out, "\" calcMode=\"discrete\" repeatCount=\"indefinite\"/>");
}

static uint32_t first_frame(const MsSvgElement *element) {
  const MsFrameSpan *span = element->shown;
  while (span->earlier)
    span = span->earlier;
  return span->from;
}

/* Names the nodes under `node`, which has the frames of `all`, that cover those of `needed` and
 * stay within `allowed`. */
static void put_nodes(const Writer *writer, uint32_t node, MsFrameSpan all, MsFrameSpan needed,
                      MsFrameSpan allowed) {
  if (all.to <= needed.from || needed.to <= all.from)
    return;
  if (allowed.from <= all.from && all.to <= allowed.to) {
    g_string_append_printf(writer->out, " n%x", node);
    writer->is_named[node] = true;
    return;
  }
  uint32_t middle = all.from + (all.to - all.from) / 2;
  put_nodes(writer, 2 * node, (MsFrameSpan){all.from, middle}, needed, allowed);
  put_nodes(writer, 2 * node + 1, (MsFrameSpan){middle, all.to}, needed, allowed);
}

/* Where its group is hidden an element may as well show, which takes fewer nodes. */
static void put_times(const Writer *writer, const MsSvgElement *element, MsFrameSpan group) {
  ms_put(writer->out, "t");
  for (const MsFrameSpan *span = element->shown; span; span = span->earlier) {
    MsFrameSpan allowed = {span->from > group.from ? span->from : 0,
                           span->to < group.to ? span->to : writer->n_leaves};
    put_nodes(writer, 1, (MsFrameSpan){0, writer->n_leaves}, *span, allowed);
  }
}

static void put_clock(const Writer *writer, GString *out, uint32_t frame) {
  ms_put(out, "ms-clock");
  for (uint32_t node = writer->n_leaves + frame; node > 0; node /= 2)
    if (writer->is_named[node])
      g_string_append_printf(out, " f%x", node);
}

/* Ends the style sheet, and opens two groups. Where nothing runs it, the clock stands at the last
 * frame. */
static void write_clock(const Writer *writer) {
  GString *out = writer->out;
  uint32_t n_frames = ms_svg_animation_n_frames(writer->animation);
  ms_put(out, ".ms-clock .t{display:none}");
  for (uint32_t node = 1, count = 0; node < 2 * writer->n_leaves; node++)
    if (writer->is_named[node])
      g_string_append_printf(out, "%sg.f%x .n%x", count++ ? "," : "", node, node);
  put_clock(writer, ms_put(out, "{display:inline}</style>\n<g class=\"ms-code\"><g class=\""),
            n_frames - 1);
  put_clock(writer, ms_put(out, "\"><animate attributeName=\"class\" values=\""), 0);
  GArray *switches = g_array_set_size(writer->switches, 0);
  for (uint32_t frame = 1; frame < n_frames; frame++) {
    put_clock(writer, ms_put(out, ";"), frame);
    g_array_append_val(switches, frame);
  }
  end_timer(writer, switches);
}

typedef enum {
  CAMERA_X,
  CAMERA_Y,
  CAMERA_WIDTH,
  CAMERA_HEIGHT,
  CAMERA_SHIFT,
} CameraAttribute;

static const char *const camera_attributes[] = {"x", "y", "width", "height", "transform"};

static void append_value(GString *out, const MsCameraMove *move, CameraAttribute attribute) {
  MsRect place = move->place;
  const double values[] = {place.x, place.y, place.width, place.height, move->shift.x};
  ms_svg_append_number(out, values[attribute]);
  if (attribute == CAMERA_SHIFT)
    ms_svg_append_number(ms_put(out, " "), move->shift.y);
}

static void write_camera_timer(const Writer *writer, const GArray *moves,
                               CameraAttribute attribute) {
  GArray *switches = g_array_set_size(writer->switches, 0);
  g_autoptr(GString) values = g_string_new(NULL);
  size_t latest = 0;
  for (uint32_t i = 0; i < moves->len; i++) {
    const MsCameraMove *move = &g_array_index(moves, MsCameraMove, i);
    g_autoptr(GString) value = g_string_new(NULL);
    append_value(value, move, attribute);
    if (g_str_equal(values->str + latest, value->str))
      continue;
    if (i > 0)
      g_array_append_val(switches, move->frame);
    latest = ms_put(values, i > 0 ? ";" : "")->len;
    ms_put(values, value->str);
  }
  if (switches->len == 0)
    return;
  g_string_append_printf(writer->out, "<%s attributeName=\"%s\" values=\"%s",
                         attribute == CAMERA_SHIFT ? "animateTransform type=\"translate\""
                                                   : "animate",
                         camera_attributes[attribute], values->str);
  end_timer(writer, switches);
}

/* Opens two groups. An inner <svg> would clip too, but Chromium gives that a clock of its own. */
static void write_camera(Writer *writer, const MsSvgGroup *group) {
  GString *out = writer->out;
  const MsCameraMove *last = &g_array_index(group->moves, MsCameraMove, group->moves->len - 1);
  g_string_append_printf(out, "<clipPath id=\"c%u\"><rect", ++writer->n_cameras);
  for (CameraAttribute attribute = 0; attribute < CAMERA_SHIFT; attribute++) {
    g_string_append_printf(out, " %s=\"", camera_attributes[attribute]);
    append_value(out, last, attribute);
    ms_put(out, "\"");
  }
  ms_put(out, ">");
  for (CameraAttribute attribute = 0; attribute < CAMERA_SHIFT; attribute++)
    write_camera_timer(writer, group->moves, attribute);
  g_string_append_printf(out, "</rect></clipPath><g class=\"%s\" clip-path=\"url(#c%u)\">",
                         group->role, writer->n_cameras);
  append_value(ms_put(out, "<g transform=\"translate("), last, CAMERA_SHIFT);
  ms_put(out, ")\">");
  write_camera_timer(writer, group->moves, CAMERA_SHIFT);
}

static void put_place(GString *out, const char *opening, double value) {
  if (fabs(value) < FINEST_LENGTH)
    return;
  ms_svg_append_number(ms_put(out, opening), value);
  ms_put(out, "\"");
}

static void write_shared(Writer *writer, const MsSvgElement *element, const MsFrameSpan *group) {
  MsSharedText *shape = element->shape;
  if (shape->number == 0) {
    int tag = (int)strcspn(shape->markup, " ");
    shape->number = ++writer->n_shared;
    g_string_append_printf(writer->shared, "%.*s id=\"u%x\"%s", tag, shape->markup, shape->number,
                           shape->markup + tag);
  }
  g_string_append_printf(writer->out, "<use href=\"#u%x\"", shape->number);
  if (group) {
    ms_put(writer->out, CLASS_ATTRIBUTE);
    put_times(writer, element, *group);
    ms_put(writer->out, "\"");
  }
  put_place(writer->out, " x=\"", element->at.x);
  put_place(writer->out, " y=\"", element->at.y);
  ms_put(writer->out, "/>");
}

static bool is_shared(const MsSvgElement *element) {
  const MsSharedText *shape = element->shape;
  return shape && (shape->n_uses - 1) * strlen(shape->markup) > (size_t)shape->n_uses * USE_LENGTH;
}

/* Where the names in its tag's class begin, or NULL. */
static const char *find_class(const MsSvgElement *element) {
  const char *first = strchr(element->markup, ' ');
  return first && g_str_has_prefix(first, CLASS_ATTRIBUTE) ? first + strlen(CLASS_ATTRIBUTE) : NULL;
}

/* With the life of its `group`, it says itself when it shows. */
static void write_shape(Writer *writer, const MsSvgElement *element, const MsFrameSpan *group) {
  if (is_shared(element)) {
    write_shared(writer, element, group);
  } else if (group) {
    const char *names = find_class(element);
    ms_put_bytes(writer->out, element->markup, names - element->markup);
    put_times(writer, element, *group);
    ms_put(ms_put(writer->out, " "), names);
  } else {
    ms_put(writer->out, element->markup);
  }
}

static void begin_group(Writer *writer, const MsSvgElement *element) {
  if (element->group->moves) {
    write_camera(writer, element->group);
    return;
  }
  ms_put_bytes(writer->out, element->markup, strrchr(element->markup, '>') - element->markup);
  ms_put(writer->out, ">\n");
}

static bool same_time(const MsSvgElement *first, const MsSvgElement *second) {
  const MsFrameSpan *a = first->shown, *b = second->shown;
  for (; a && b; a = a->earlier, b = b->earlier)
    if (a->from != b->from || a->to != b->to)
      return false;
  return a == b;
}

static bool is_timed_alone(GSequenceIter *iter) {
  const MsSvgElement *element = g_sequence_get(iter);
  GSequenceIter *next = g_sequence_iter_next(iter);
  return !element->group && find_class(element) &&
         (g_sequence_iter_is_end(next) || !same_time(element, g_sequence_get(next)));
}

/* Recurses as deep as a scene nests its groups, which is a few levels whatever the input. */
static void write_children(Writer *writer, const MsSvgElement *group) {
  MsFrameSpan life = {.from = first_frame(group), .to = group->shown->to};
  const MsSvgElement *timed = NULL; /* The first of those that share the open group's times. */
  for (GSequenceIter *iter = g_sequence_get_begin_iter(group->group->children);
       !g_sequence_iter_is_end(iter); iter = g_sequence_iter_next(iter)) {
    const MsSvgElement *child = g_sequence_get(iter);
    if (timed && !same_time(timed, child)) {
      ms_put(writer->out, "</g>");
      timed = NULL;
    }
    bool needs_times = !timed && (child->shown->from != life.from || child->shown->to != life.to);
    if (needs_times && !is_timed_alone(iter)) {
      ms_put(writer->out, "<g" CLASS_ATTRIBUTE);
      put_times(writer, timed = child, life);
      ms_put(writer->out, "\">");
    }
    if (!child->group)
      write_shape(writer, child, needs_times && !timed ? &life : NULL);
    if (child->group) {
      begin_group(writer, child);
      write_children(writer, child);
      ms_put(writer->out, child->group->moves ? "</g></g>" : "</g>");
    }
  }
  ms_put(writer->out, timed ? "</g>" : "");
}

void ms_svg_animation_write(MsSvgAnimation *animation, GString *out, const char *title) {
  g_autoptr(GString) shared = g_string_new(NULL);
  g_autoptr(GArray) switches = g_array_new(false, false, sizeof(uint32_t));
  g_autoptr(GString) body = g_string_new(NULL);
  uint32_t n_leaves = 1U << g_bit_storage(ms_svg_animation_n_frames(animation));
  g_autofree bool *is_named = g_new0(bool, 2 * (size_t)n_leaves);
  is_named[1] = true; /* So that there is a rule. */
  Writer writer = {.animation = animation,
                   .out = body,
                   .shared = shared,
                   .switches = switches,
                   .n_leaves = n_leaves,
                   .is_named = is_named};
  g_autofree char *time_format =
      g_strdup_printf("%%.%df", (int)ceil(log10(total_seconds(&writer) / FINEST_SECONDS)));
  writer.time_format = time_format;
  write_children(&writer, &animation->root);
  writer.out = out;
  ms_svg_begin(out, (MsRect){0, 0, animation->size.width, animation->size.height},
               animation->background, title);
  ms_svg_styles_write(animation->styles, ms_put(out, "<style>"));
  write_clock(&writer);
  /* First, so that no <use> has to wait for its shape. */
  ms_put(ms_put(ms_put(out, "\n<defs>"), shared->str), "</defs>\n");
  ms_put(ms_put_bytes(out, body->str, body->len), "</g></g>\n");
  ms_svg_end(out);
}
