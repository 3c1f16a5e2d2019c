/* The fields of slides and notes. */
#include "talk/ms-schema-macros.h"

#include "base/ms-error.h"
#include "base/ms-limits.h"
#include "view/slide/ms-kept-layout.h"
#include "view/slide/text/ms-code-steps.h"

#include <glib/gi18n-lib.h>

static const MsField point_fields[] = {
    {"x", MS_FIELD_DOUBLE, AT(MsPoint, x)},
    {"y", MS_FIELD_DOUBLE, AT(MsPoint, y)},
    {NULL},
};

static const MsField size_fields[] = {
    {"width", MS_FIELD_DOUBLE, AT(MsSize, width), .required = true},
    {"height", MS_FIELD_DOUBLE, AT(MsSize, height), .required = true},
    {NULL},
};

static const MsField rect_fields[] = {
    {"", MS_FIELD_INLINE, AT(MsRect, x), .fields = point_fields},
    {"", MS_FIELD_INLINE, AT(MsRect, width), .fields = size_fields},
    {NULL},
};

static const MsField box_fields[] = {
    {"block", MS_FIELD_BLOCK, AT(MsKeptBox, block)},
    {"", MS_FIELD_INLINE, AT(MsKeptBox, rect), .fields = rect_fields},
    {"column", MS_FIELD_INDEX, AT(MsKeptBox, column)},
    {NULL},
};

static const MsField bare_number[] = {{"", MS_FIELD_DOUBLE}, {NULL}};

static const MsField edge_fields[] = {
    {"block", MS_FIELD_BLOCK, AT(MsKeptEdge, from)},
    {"to", MS_FIELD_BLOCK, AT(MsKeptEdge, to)},
    {"points", LIST_OF(MsKeptEdge, numbers, n_numbers, bare_number)},
    {"label", MS_FIELD_MAPPING, AT(MsKeptEdge, label), .fields = point_fields},
    {"pill", MS_FIELD_MAPPING, AT(MsKeptEdge, pill), .fields = point_fields},
    {"label-on-left", MS_FIELD_FLAG, AT(MsKeptEdge, label_on_left)},
    {"back", MS_FIELD_FLAG, AT(MsKeptEdge, is_back)},
    {"wraps", MS_FIELD_FLAG, AT(MsKeptEdge, wraps)},
    {NULL},
};

static const MsField loop_fields[] = {
    {"block", MS_FIELD_BLOCK, AT(MsKeptLoop, header)},
    {"", MS_FIELD_INLINE, AT(MsKeptLoop, rect), .fields = rect_fields},
    {"depth", MS_FIELD_INDEX, AT(MsKeptLoop, depth)},
    {"resumes", MS_FIELD_FLAG, AT(MsKeptLoop, resumes)},
    {"irreducible", MS_FIELD_FLAG, AT(MsKeptLoop, irreducible)},
    {NULL},
};

static bool has_room(const void *kept) {
  return ((const MsKeptLayout *)kept)->room.width > 0;
}

static bool has_boxes(const void *kept) {
  return ((const MsKeptLayout *)kept)->n_boxes > 0;
}

static const MsField composed_fields[] = {
    {"form", MS_FIELD_WORD, AT(MsKeptLayout, form), .words = ms_form_names},
    {"changes-only", MS_FIELD_FLAG, AT(MsKeptLayout, changes_only)},
    {"wrap-width", MS_FIELD_INDEX, AT(MsKeptLayout, wrap_width)},
    {"room", MS_FIELD_MAPPING, AT(MsKeptLayout, room), .applies = has_room, .fields = size_fields,
     .one_line = true},
    {"size", MS_FIELD_MAPPING, AT(MsKeptLayout, size), .applies = has_boxes, .fields = size_fields,
     .one_line = true},
    {"boxes", LIST_OF(MsKeptLayout, boxes, n_boxes, box_fields), .one_line = true},
    {"edges", LIST_OF(MsKeptLayout, edges, n_edges, edge_fields), .one_line = true},
    {"loops", LIST_OF(MsKeptLayout, loops, n_loops, loop_fields), .one_line = true},
    {NULL},
};

static const MsField note_fields[] = {
    {"text", MS_FIELD_TEXT, AT(MsNote, text), .required = true},
    {"place", MS_FIELD_ELEMENT, AT(MsNote, element), .required = true},
    {NULL},
};

static const MsField gutter_fields[] = {
    {"instruction", MS_FIELD_INSTR, AT(MsGutterCell, instr)},
    {"text", MS_FIELD_TEXT, AT(MsGutterCell, text)},
    {"tone", MS_FIELD_WORD, AT(MsGutterCell, tone), .words = ms_tone_names},
    {"bar", MS_FIELD_FLOAT, AT(MsGutterCell, bar)},
    {NULL},
};

static const MsField option_fields[] = {
    {"form", MS_FIELD_WORD, AT(MsViewOptions, form), .words = ms_form_names},
    {"layout", MS_FIELD_WORD, AT(MsViewOptions, engine), .words = ms_engine_names},
    {"wrap-width", MS_FIELD_INDEX, AT(MsViewOptions, wrap_width)},
    {"routine-operands", MS_FIELD_FLAG, AT(MsViewOptions, show_routine)},
    {"hide-flag-changes", MS_FIELD_FLAG, AT(MsViewOptions, hide_flag_changes)},
    {"changes-only", MS_FIELD_FLAG, AT(MsViewOptions, changes_only)},
    {"unfold-all", MS_FIELD_FLAG, AT(MsViewOptions, unfold_all)},
    {"unfolded", LIST_OF(MsViewOptions, unfolded.ids, unfolded.count, ms_block_fields)},
    {"collapsed", LIST_OF(MsViewOptions, collapsed.ids, collapsed.count, ms_block_fields)},
    {"only", LIST_OF(MsViewOptions, only.ids, only.count, ms_block_fields)},
    {"marks", LIST_OF(MsViewOptions, marks, n_marks, ms_mark_fields), .one_line = true},
    {"gutter", LIST_OF(MsViewOptions, gutter, n_gutter, gutter_fields), .one_line = true},
    {"notes", LIST_OF(MsViewOptions, notes, n_notes, note_fields), .one_line = true},
    {NULL},
};

static const MsField graph_fields[] = {
    {"stage", MS_FIELD_STAGE, AT(MsViewSide, stage)},
    {"heading", MS_FIELD_TEXT, AT(MsViewSide, heading)},
    {"", MS_FIELD_INLINE, AT(MsViewSide, options), .fields = option_fields},
    {"composed", POINTER_TO(MsViewSide, kept, composed_fields)},
    {NULL},
};

static const MsField camera_fields[] = {
    {"block", MS_FIELD_BLOCK, AT(MsFraming, block)},
    {"", MS_FIELD_INLINE, AT(MsFraming, rect), .fields = rect_fields},
    {NULL},
};

static const MsField difference_fields[] = {
    {"step", MS_FIELD_STEP, AT(MsStepPair, step)},
    {"compared-step", MS_FIELD_STEP, AT(MsStepPair, other)},
    {NULL},
};

static const MsField content_fields[] = {
    {"kind", MS_FIELD_WORD, AT(MsSlideContent, kind), .words = ms_slide_kind_names},
    {"text", MS_FIELD_TEXT, AT(MsSlideContent, text), .size = MS_MAX_SLIDE_TEXT_BYTES},
    {"caption", MS_FIELD_TEXT, AT(MsSlideContent, caption)},
    {"language", MS_FIELD_TEXT, AT(MsSlideContent, code.language)},
    {"first-line", MS_FIELD_INDEX, AT(MsSlideContent, code.first_line)},
    {"lines", MS_FIELD_TEXT, AT(MsSlideContent, code.steps)},
    {"reveal", MS_FIELD_FLAG, AT(MsSlideContent, code.reveals)},
    {"code", MS_FIELD_TEXT, AT(MsSlideContent, code.text), .size = MS_MAX_SLIDE_TEXT_BYTES},
    {"picture", MS_FIELD_PICTURE, AT(MsSlideContent, picture)},
    {NULL},
};

static bool check_side(const void *side, GError **error) {
  return ((const MsViewSide *)side)->stage ||
         ms_fail(error, MS_ERROR_SYNTAX, _("“%s” is missing"), "stage");
}

static bool check_slide(const void *slide, GError **error) {
  const MsView *view = &((const MsSlide *)slide)->view;
  if (view->content.kind == MS_SLIDE_GRAPH && !view->primary.stage)
    return ms_fail(error, MS_ERROR_SYNTAX, _("a slide needs a “stage”, or else a “kind”"));
  if (view->content.kind != MS_SLIDE_GRAPH && (view->primary.stage || view->compared.stage))
    return ms_fail(error, MS_ERROR_SYNTAX, _("a slide of this kind cannot have a “stage”"));
  if (view->content.code.first_line > INT32_MAX)
    return ms_fail(error, MS_ERROR_LIMIT, _("“first-line” is past the limit of %d"), INT32_MAX);
  uint32_t n_steps;
  g_autoptr(GArray) ranges = ms_code_steps_read(view->content.code.steps, &n_steps, error);
  return ranges != NULL;
}

static bool slide_has_camera(const void *slide) {
  return !ms_rect_is_empty(((const MsSlide *)slide)->view.framing.rect);
}

static bool slide_compares(const void *slide) {
  return ((const MsSlide *)slide)->view.compared.stage != NULL;
}

static const MsField slide_fields[] = {
    {"title", MS_FIELD_TEXT, AT(MsSlide, view.title)},
    {"", MS_FIELD_INLINE, AT(MsSlide, view.content), .fields = content_fields},
    {"source", MS_FIELD_TEXT, AT(MsSlide, source)},
    {"", MS_FIELD_INLINE, AT(MsSlide, view.primary), .fields = graph_fields},
    {"view", MS_FIELD_WORD, AT(MsSlide, view.mode), .words = ms_view_mode_names},
    {"first-step", MS_FIELD_STEP, AT(MsSlide, view.first_step)},
    {"last-step", MS_FIELD_STEP, AT(MsSlide, view.last_step)},
    {"camera", MS_FIELD_MAPPING, AT(MsSlide, view.framing), .applies = slide_has_camera,
     .fields = camera_fields, .one_line = true},
    {"compared", MS_FIELD_MAPPING, AT(MsSlide, view.compared), .applies = slide_compares,
     .check = check_side, .fields = graph_fields},
    {"difference", POINTER_TO(MsSlide, view.difference, difference_fields), .one_line = true},
    {"speaker-notes", MS_FIELD_TEXT, AT(MsSlide, view.speaker_notes)},
    {NULL},
};

static const MsField anchor_fields[] = {
    {"stage", MS_FIELD_STAGE, AT(MsAnchor, stage), .required = true},
    {"place", MS_FIELD_ELEMENT, AT(MsAnchor, element), .required = true},
    {"source", MS_FIELD_TEXT, AT(MsAnchor, source)},
    {NULL},
};

static const MsField annotation_fields[] = {
    {"text", MS_FIELD_TEXT, AT(MsAnnotation, text)},
    {"at", LIST_OF(MsAnnotation, anchors, n_anchors, anchor_fields), .required = true,
     .one_line = true},
    {NULL},
};

const MsField ms_talk_fields[] = {
    {"title", MS_FIELD_TEXT, AT(MsTalk, title)},
    {"slides", LIST_OF(MsTalk, slides, n_slides, slide_fields), .check = check_slide},
    {"notes", LIST_OF(MsTalk, annotations, n_annotations, annotation_fields)},
    {NULL},
};
