/* The size of a box: the most that it needs at any step, in any view. */
#include "scene/listing/ms-listing.h"
#include "scene/ms-draw.h"
#include "scene/ms-lane-pictures.h"
#include "scene/plan/ms-scene-plan-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
  LEAST_WIDTH = 120,
  LEAST_WRAPPED_CELLS = 28,
};

const char *ms_box_name_loop(MsArena *arena, const MsBox *box) {
  return box->loop_line ? ms_arena_printf(arena, _("loop, line %u"), box->loop_line)
                        : C_("box", "loop");
}

const char *ms_box_tag(MsArena *arena, const MsBox *box) {
  switch (box->group) {
  case MS_GROUP_REGION:
    return C_("box", "region");
  case MS_GROUP_UNCHANGED:
    return C_("box", "unchanged");
  default:
    return box->heads_loop ? ms_box_name_loop(arena, box) : NULL;
  }
}

const char *ms_row_journey(MsArena *arena, const MsScenePlan *plan, const MsRow *row) {
  MsInstrId id = row->form.instr->id;
  if (row->leaves_ghost && row->went_to)
    return ms_arena_printf(arena, _("moved to %s"),
                           ms_plan_label(plan, plan->lifetimes.rows[id]->block, MS_NEVER));
  MsBlockId home = ms_lifetimes_row(&plan->lifetimes, id, 0)->block;
  if (row->moved && home != row->block)
    return ms_arena_printf(arena, _("from %s"), ms_plan_label(plan, home, MS_NEVER));
  return NULL;
}

const char *ms_stub_text(MsArena *arena, const char *label, uint32_t n_blocks) {
  uint32_t more = n_blocks - 1;
  /* Translators: %s is the name of a block. */
  const char *format = g_dngettext(GETTEXT_PACKAGE, "%s and %u more", "%s and %u more", more);
  return more > 0 ? ms_arena_printf(arena, format, label, more) : label;
}

MsSize ms_stub_measure(const MsScenePlan *plan, const MsBox *box) {
  double width = 0;
  for (const MsHead *head = &plan->lifetimes.blocks[box->block].head; head; head = head->next)
    width = MAX(width, ms_text_width(ms_stub_text(plan->arena, head->block->label, box->n_blocks),
                                     MS_FONT_SMALL_CODE));
  return (MsSize){2 * ceil(width / 2 + MS_BOX_MARGIN), MS_STUB_HEIGHT};
}

static double aside_width(const char *text) {
  return text ? ms_text_width(text, MS_FONT_ASIDE) + MS_ASIDE_GAP : 0;
}

static double text_limit(const MsScenePlan *plan) {
  uint32_t width = plan->options.wrap_width;
  return width > 0 ? width - (double)(MS_BOX_MARGIN + MS_BOX_SLACK) : INFINITY;
}

/* The last cell in (least, most] that follows a blank. Failing that, the last that follows a mark
 * between the parts of a name; and failing that, `most`. */
static uint32_t find_break(const char *text, uint32_t least, uint32_t most) {
  uint32_t after_blank = 0;
  uint32_t after_mark = most;
  for (uint32_t cell = 0; *text; text = g_utf8_next_char(text)) {
    cell += ms_char_cells(g_utf8_get_char(text));
    if (cell > most)
      break;
    if (cell > least && *text == ' ')
      after_blank = cell;
    else if (cell > least && strchr(".,:_(", *text))
      after_mark = cell;
  }
  return after_blank > 0 ? after_blank : after_mark;
}

/* No line is left nearly empty for the sake of a better break. */
MsRowBreaks ms_form_breaks(const MsScenePlan *plan, const MsRowVersion *form) {
  const MsRowText *line = form->line;
  double cells = (text_limit(plan) - ms_form_indent(plan, form)) / MS_CELL_WIDTH;
  uint32_t room = (uint32_t)CLAMP(cells, LEAST_WRAPPED_CELLS, UINT8_MAX);
  MsRowBreaks breaks = {.n_lines = 1};
  for (uint32_t end = room; end < line->cells && breaks.n_lines < MS_MOST_ROW_LINES;) {
    uint32_t start = find_break(line->text, end - room * 3 / 4, end);
    breaks.starts[breaks.n_lines++] = start;
    end = start + room - MS_HANGING_CELLS;
  }
  return breaks;
}

double ms_form_end(const MsScenePlan *plan, const MsRowVersion *form) {
  MsRowBreaks breaks = ms_form_breaks(plan, form);
  uint32_t start = breaks.starts[breaks.n_lines - 1];
  return ms_form_indent(plan, form) +
         (form->line->cells - start + (start > 0 ? MS_HANGING_CELLS : 0)) * MS_CELL_WIDTH;
}

static double marks_width(const MsScenePlan *plan, const MsRow *row) {
  const MsTimedMark *marks = plan->timed_marks.of_instr[row->form.instr->id];
  if (!plan->options.is_still)
    return ms_timed_marks_width(marks, false);
  uint32_t tick = plan->options.still_tick;
  double width = 0;
  for (; (marks = ms_timed_mark_at(marks, tick)); marks = marks->next)
    width += marks->life.died > tick ? ms_timed_mark_width(marks) : 0;
  return width;
}

/* What a row was, and where it went, are cut short instead: most modes would leave the line blank.
 */
uint32_t ms_row_count_lines(const MsScenePlan *plan, const MsRow *row) {
  if (plan->options.wrap_width == 0)
    return 1;
  double marks = marks_width(plan, row);
  uint32_t most = 1;
  for (const MsRowVersion *form = &row->form; form; form = form->next) {
    if (plan->options.is_still && form != ms_row_version(row, plan->options.still_tick))
      continue;
    double words = aside_width(form->line->meaning) + marks;
    bool overflows = words > 0 && ms_form_end(plan, form) + words > text_limit(plan);
    most = MAX(most, ms_form_breaks(plan, form).n_lines + overflows);
  }
  return most;
}

/* A mark of one step may take the room of a row's own remarks; a lasting one has room of its own.
 */
static double row_width(const MsScenePlan *plan, const MsRow *row) {
  const MsTimedMark *timed_marks = plan->timed_marks.of_instr[row->form.instr->id];
  double passing = ms_timed_marks_width(timed_marks, false);
  double lasting =
      ms_timed_marks_width(timed_marks, true) + aside_width(ms_row_journey(plan->arena, plan, row));
  double most = 0;
  for (const MsRowVersion *form = &row->form; form; form = form->next) {
    const MsRowText *line = form->line;
    double remarks = aside_width(line->meaning) + aside_width(line->was) + lasting;
    double code = line->cells * MS_CELL_WIDTH + (form->instr->bundled ? MS_BUNDLE_INDENT : 0);
    most = MAX(most, code + MAX(remarks, passing) + (timed_marks ? MS_ASIDE_GAP : 0));
  }
  return MIN(most, MAX(text_limit(plan) - ms_plan_code_indent(plan),
                       LEAST_WRAPPED_CELLS * MS_CELL_WIDTH + MS_BUNDLE_INDENT));
}

static double entry_width(const MsScenePlan *plan, const MsBox *box, const MsBoxEntry *entry) {
  double most = 0;
  switch (entry->kind) {
  case MS_ENTRY_INSTR:
    return row_width(plan, entry->row);
  case MS_ENTRY_MORE:
    return 0;
  case MS_ENTRY_FLOW:
    return MIN(ms_listing_flow_width(plan, box - plan->boxes), text_limit(plan)) -
           ms_plan_code_indent(plan);
  case MS_ENTRY_LIVE_INS:
    for (const MsHead *head = &plan->lifetimes.blocks[box->block].head; head; head = head->next)
      most = MAX(most, ms_text_width(head->live_ins, MS_FONT_SMALL_CODE));
    return most;
  case MS_ENTRY_LANES:
    for (const MsTimedMark *timed = plan->timed_marks.of_block[box->block]; timed;
         timed = timed->next)
      if (timed->mark.kind == MS_MARK_BLOCK_LANES)
        most = MAX(most, ms_lane_strip_width(&timed->mark));
    return most;
  case MS_ENTRY_FOLD:
    return ms_text_width(entry->text, MS_FONT_ASIDE);
  default:
    return ms_text_width(entry->text, MS_FONT_PROSE);
  }
}

static double bare_head_width(const MsScenePlan *plan, const MsBox *box) {
  double name = 0;
  for (const MsHead *head = &plan->lifetimes.blocks[box->block].head; head; head = head->next) {
    double detail =
        head->detail ? ms_text_width(head->detail, MS_FONT_SMALL_CODE) + MS_DETAIL_GAP : 0;
    name = MAX(name, ms_text_width(head->block->label, MS_FONT_NAME) + detail);
  }
  const char *tag = ms_box_tag(plan->arena, box);
  double controls = (tag ? aside_width(tag) + MS_ASIDE_GAP : 0) +
                    (box->can_fold ? MS_CONTROL_GAP + MS_CONTROL_SIZE : 0);
  double badges =
      box->group ? 0 : ms_timed_marks_width(plan->timed_marks.of_block[box->block], false);
  return MS_SIGN_WIDTH + name + controls + (badges > 0 ? MS_ASIDE_GAP + badges : 0);
}

static double flow_width(const MsScenePlan *plan, const MsBox *box) {
  return plan->options.form == MS_FORM_LISTING ? ms_listing_flow_width(plan, box - plan->boxes) : 0;
}

bool ms_box_wraps_head(const MsScenePlan *plan, const MsBox *box) {
  double flow = plan->options.wrap_width > 0 ? flow_width(plan, box) : 0;
  return flow > 0 && bare_head_width(plan, box) + flow > text_limit(plan);
}

/* A row that moves within its block gives up its room to the one that it becomes. */
static bool needs_room(const MsBoxEntry *entry) {
  const MsRow *row = entry->row;
  return entry->kind == MS_ENTRY_FOLD || !row || !row->went_to || row->went_to->block != row->block;
}

MsSize ms_box_measure(const MsScenePlan *plan, const MsBox *box) {
  double width =
      bare_head_width(plan, box) + (ms_box_has_flow_line(box) ? 0 : flow_width(plan, box));
  double height = MS_HEAD_HEIGHT + 2 * MS_BOX_PADDING;
  for (uint32_t i = 0; i < box->n_entries; i++) {
    width = MAX(width, ms_plan_code_indent(plan) + entry_width(plan, box, &box->entries[i]));
    height += needs_room(&box->entries[i]) ? MS_ROW_HEIGHT : 0;
  }
  /* An even width puts the middle, where edges meet it, on a whole pixel. */
  return (MsSize){2 * ceil(MAX(width + MS_BOX_MARGIN + MS_BOX_SLACK, LEAST_WIDTH) / 2), height};
}
