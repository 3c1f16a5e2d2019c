/* What the canvas says in words: tooltips, and what a screen reader reads. */
#include "canvas/ms-canvas-private.h"
#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>

enum {
  MOST_CHARACTERS = 1200,
  MOST_SUCCESSORS = 12,
};

static const char *label_of(MsCanvas *self, MsBlockId id) {
  const MsBlock *block = ms_scene_plan_block(ms_placement_plan(self->placement), id, self->shown);
  return block ? block->label : "";
}

static void add_line(GString *text, const char *format, const char *value) {
  if (text->len > 0)
    g_string_append_c(text, '\n');
  g_string_append_printf(text, format, value);
}

static void describe_instr(MsCanvas *self, MsInstrId id, GString *text) {
  const MsScenePlan *plan = ms_placement_plan(self->placement);
  const MsInstr *now = ms_scene_plan_instr(plan, id, self->shown);
  const MsInstr *before = ms_scene_plan_instr(plan, id, (MsMoment){.mode = MS_VIEW_BEFORE});
  ms_print_instr(text, now, &(MsPrintOptions){.place = MS_PLACE_NAMED});
  if (!ms_instr_equal(before, now)) {
    g_autofree char *old = ms_instr_describe(before);
    if (!g_str_equal(old, text->str))
      add_line(text, _("Before: %s"), old);
  }
  if (!now->desc)
    add_line(text, _("%s is not in the opcode table."), now->opcode);
}

static void describe_block(MsCanvas *self, const MsBlock *block, GString *text) {
  g_string_append(text, block->label);
  if (block->ir_name)
    g_string_append_printf(text, ".%s", block->ir_name);
  if (block->attributes)
    g_string_append_printf(text, " (%s)", block->attributes);
  g_autoptr(GString) list = g_string_new(NULL);
  for (uint32_t i = 0; i < MIN(block->n_successors, MOST_SUCCESSORS); i++)
    g_string_append_printf(list, i ? ", %s" : "%s", label_of(self, block->successors[i].block));
  if (block->n_successors > MOST_SUCCESSORS)
    g_string_append(list, ", …");
  if (list->len > 0)
    add_line(text, _("Successors: %s"), list->str);
  g_string_truncate(list, 0);
  for (uint32_t i = 0; i < block->n_live_ins; i++)
    g_string_append_printf(list, i ? ", $%s" : "$%s", block->live_ins[i].name);
  if (list->len > 0)
    add_line(text, _("Live in: %s"), list->str);
}

static void describe_edge(MsCanvas *self, const MsBlock *from, MsBlockId to, GString *text) {
  g_string_append_printf(text, _("Edge from %s to %s"), from->label, label_of(self, to));
  for (uint32_t i = 0; i < from->n_successors; i++)
    if (from->successors[i].block == to && from->successors[i].assumed)
      add_line(text, _("Assumed: %s ends in an unknown opcode, which may not fall through."),
               from->label);
}

char *ms_canvas_describe(MsCanvas *self, MsElement element) {
  if (!self->placement)
    return NULL;
  const MsScenePlan *plan = ms_placement_plan(self->placement);
  const MsBlock *block =
      ms_scene_plan_block(plan, ms_scene_plan_block_of(plan, element, self->shown), self->shown);
  if (!block)
    return NULL;
  g_autoptr(GString) text = g_string_new(NULL);
  if (ms_element_has_instr(element))
    describe_instr(self, element.instr, text);
  else if (element.kind == MS_ELEMENT_EDGE)
    describe_edge(self, block, element.to, text);
  else if (element.kind == MS_ELEMENT_FOLD)
    g_string_append(text, _("Open or fold this block’s instructions"));
  else if (element.kind == MS_ELEMENT_GROUP)
    g_string_append(text, _("Open or collapse these blocks"));
  else
    describe_block(self, block, text);
  if (text->len > MOST_CHARACTERS)
    g_string_append(
        g_string_truncate(text, g_utf8_find_prev_char(text->str, text->str + MOST_CHARACTERS) -
                                    text->str),
        "…");
  return g_utf8_make_valid(text->str, (gssize)text->len);
}

/* The selection, or else what the step is about. */
static MsElement current_element(MsCanvas *self) {
  const MsStep *step = ms_scene_plan_step(ms_placement_plan(self->placement), self->shown);
  return self->selection.kind || !step ? self->selection : ms_element_block(step->block);
}

static char *name_canvas(MsCanvas *self) {
  if (!self->placement)
    return g_strdup(_("Control-flow graph"));
  const MsScenePlan *plan = ms_placement_plan(self->placement);
  g_autofree char *function = g_utf8_make_valid(ms_scene_plan_stage(plan)->after->name, -1);
  MsBlockId block = ms_scene_plan_block_of(plan, current_element(self), self->shown);
  if (block == MS_NO_ID)
    return g_strdup_printf(
        ms_canvas_shows_text(self) ? _("Listing of %s") : _("Control-flow graph of %s"), function);
  if (ms_canvas_shows_text(self))
    return g_strdup_printf(_("%s in the listing of %s"), label_of(self, block), function);
  return g_strdup_printf(_("%s in the control-flow graph of %s"), label_of(self, block), function);
}

void ms_canvas_update_accessible(MsCanvas *self) {
  g_autofree char *name = name_canvas(self);
  g_autofree char *description =
      self->placement ? ms_canvas_describe(self, current_element(self)) : NULL;
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description ? description : "", -1);
}
