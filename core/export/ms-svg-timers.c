/* Writes an animation, with SMIL elements that show and hide its parts and move its cameras. */
#include "export/ms-svg-animation-private.h"

#include "base/ms-put.h"
#include "layout/ms-sort.h"

#include <math.h>

#define FINEST_SECONDS 0.02 /* What a time is written to. */

typedef struct {
  const MsSvgAnimation *animation;
  GString *out;
  GString *shared; /* The texts that stand in several places. */
  uint32_t n_shared;
  uint32_t n_cameras;
  char *time_format;
  GArray *switches; /* Scratch: frames at which something comes or goes. */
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

/* Where its group is hidden an element may as well show, which spares it a switch. */
static void begin_timed(const Writer *writer, const MsSvgElement *element, MsFrameSpan group) {
  GArray *switches = g_array_set_size(writer->switches, 0);
  for (const MsFrameSpan *span = element->shown; span; span = span->earlier) {
    if (span->to < group.to)
      g_array_append_val(switches, span->to);
    if (span->from > group.from)
      g_array_append_val(switches, span->from);
  }
  ms_sort_values((uint32_t *)(void *)switches->data, switches->len);
  bool shows_last = element->shown->to == group.to;
  ms_put(writer->out, shows_last ? "<g>" : "<g display=\"none\">");
  ms_put(writer->out, "<animate attributeName=\"display\" values=\"");
  for (uint32_t left = switches->len + 1; left-- > 0;)
    ms_put(ms_put(writer->out, shows_last == (left % 2 == 0) ? "inline" : "none"), left ? ";" : "");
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
                         attribute == CAMERA_SHIFT ? "animateTransform type=\"translate\"" : "animate",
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

static void write_shared(Writer *writer, const MsSvgElement *element) {
  MsSharedText *text = element->text;
  if (text->number == 0) {
    text->number = ++writer->n_shared;
    g_string_append_printf(writer->shared, "<text id=\"t%x\"%s", text->number,
                           text->markup + strlen("<text"));
  }
  g_string_append_printf(writer->out, "<use href=\"#t%x\"", text->number);
  ms_svg_append_number(ms_put(writer->out, " x=\""), element->at.x);
  ms_svg_append_number(ms_put(writer->out, "\" y=\""), element->at.y);
  ms_put(writer->out, "\"/>");
}

static bool same_time(const MsSvgElement *first, const MsSvgElement *second) {
  const MsFrameSpan *a = first->shown, *b = second->shown;
  for (; a && b; a = a->earlier, b = b->earlier)
    if (a->from != b->from || a->to != b->to)
      return false;
  return a == b;
}

/* Recurses as deep as a scene nests its groups, which is a few levels whatever the input. */
static void write_children(Writer *writer, const MsSvgElement *group) {
  MsFrameSpan life = {.from = first_frame(group), .to = group->shown->to};
  const MsSvgElement *timed = NULL; /* The first of those that share the open timer. */
  for (GSequenceIter *iter = g_sequence_get_begin_iter(group->group->children);
       !g_sequence_iter_is_end(iter); iter = g_sequence_iter_next(iter)) {
    const MsSvgElement *child = g_sequence_get(iter);
    if (timed && !same_time(timed, child)) {
      ms_put(writer->out, "</g>");
      timed = NULL;
    }
    if (!timed && (child->shown->from != life.from || child->shown->to != life.to))
      begin_timed(writer, timed = child, life);
    if (child->group && child->group->moves)
      write_camera(writer, child->group);
    else if (child->text && child->text->n_uses > 1)
      write_shared(writer, child);
    else
      ms_put(writer->out, child->markup);
    if (child->group) {
      write_children(writer, child);
      ms_put(writer->out, child->group->moves ? "</g></g>" : "</g>");
    }
  }
  ms_put(writer->out, timed ? "</g>" : "");
}

void ms_svg_animation_write(MsSvgAnimation *animation, GString *out, const char *title) {
  g_autoptr(GString) shared = g_string_new(NULL);
  g_autoptr(GArray) switches = g_array_new(false, false, sizeof(uint32_t));
  Writer writer = {.animation = animation, .out = out, .shared = shared, .switches = switches};
  g_autofree char *time_format =
      g_strdup_printf("%%.%df", (int)ceil(log10(total_seconds(&writer) / FINEST_SECONDS)));
  writer.time_format = time_format;
  ms_svg_begin(out, (MsRect){0, 0, animation->size.width, animation->size.height},
               animation->background, title);
  ms_svg_styles_write(animation->styles, ms_put(out, "<style>"));
  ms_put(out, "</style>\n");
  write_children(&writer, &animation->root);
  ms_put(ms_put(ms_put(out, "\n<defs>\n"), shared->str), "</defs>\n");
  ms_svg_end(out);
}
