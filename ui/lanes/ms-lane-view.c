/* The lane view: plays a run of the emulator on the graph, or a witness as two runs side by side.
 */
#include "mir/ms-printer.h"
#include "model/ms-job.h"
#include "view/ms-views.h"
#include "widgets/ms-card.h"
#include "window/ms-features.h"

#include <glib/gi18n-lib.h>

/* What to run: a function, or else the witness of a verdict. Owns its members. */
typedef struct {
  MsFunction *function;
  MsVerdict *verdict;
  MsLanesOptions options;
  char *watch_name;
  uint32_t step; /* Where to open; MS_NO_STEP for the start, or for a witness's difference. */
  MsStage *stage;
  MsWitness *witness;
} Run;

typedef struct {
  MsWindow *window;
  MsDisplay *display;
  MsCard *card;
  Run shown; /* All zeros unless a run is on screen. */
  GCancellable *job;
} LaneView;

static void clear_run(Run *run) {
  g_clear_pointer(&run->function, ms_function_unref);
  g_clear_pointer(&run->verdict, ms_verdict_unref);
  g_clear_pointer(&run->stage, ms_stage_unref);
  g_clear_pointer(&run->witness, ms_witness_free);
  g_free(run->watch_name);
  *run = (Run){0};
}

static void free_run(void *data) {
  clear_run(data);
  g_free(data);
}

static void fill_card(LaneView *self) {
  const Run *run = &self->shown;
  ms_card_begin(self->card, run->witness ? _("Witness") : _("Run on Lanes"), MS_TONE_NEUTRAL);
  g_autofree char *number =
      g_strdup_printf("%u", run->witness ? run->witness->lane : run->options.seed);
  ms_card_add_fact(self->card, run->witness ? _("Lane") : _("Input"), number, MS_TONE_NEUTRAL);
  if (run->watch_name)
    ms_card_add_fact(self->card, _("Watching"), run->watch_name, MS_TONE_FOCUS);
  else
    ms_card_add_text(self->card, _("Select a register and watch it to see it at every step."));
  ms_card_add_button(self->card, _("Watch"), "win.watch-register");
  if (run->witness)
    ms_card_add_button(self->card, _("First Difference"), "win.first-difference");
  else
    ms_card_add_button(self->card, _("Another Input"), "win.next-input");
}

static void show_run(LaneView *self) {
  const Run *run = &self->shown;
  g_autoptr(MsArena) arena = ms_arena_new();
  MsView view = {.primary.stage = run->stage,
                 .banner = _("An emulated wave runs this function. Each step is an "
                             "instruction or an edge, with the lanes that are on.")};
  if (run->witness)
    view = ms_view_of_witness(arena, run->witness);
  ms_display_show_guest(self->display, &view, run->step == MS_NO_STEP ? view.last_step : run->step);
  fill_card(self);
}

static void run_work(void *data, GCancellable *cancellable) {
  Run *run = data;
  if (run->function) {
    run->stage = ms_lanes_run(run->function, &run->options);
  } else {
    run->witness = ms_witness_new(run->verdict, run->options.watch);
    run->stage = ms_stage_ref(run->witness->before);
  }
}

static void run_done(void *owner, void *data) {
  LaneView *self = owner;
  Run *run = data;
  if (run->stage->refusal) {
    ms_window_toast(self->window, "%s", run->stage->refusal);
    return;
  }
  clear_run(&self->shown);
  self->shown = *run;
  *run = (Run){0};
  show_run(self);
}

/* Takes its own references to what `request` names. */
static void start(LaneView *self, const Run *request) {
  static const MsJobType type = {run_work, run_done, free_run};
  Run *run = g_new(Run, 1);
  *run = (Run){request->function ? ms_function_ref(request->function) : NULL,
               request->verdict ? ms_verdict_ref(request->verdict) : NULL, request->options,
               g_strdup(request->watch_name), request->step};
  ms_job_start(&self->job, &type, self, run);
}

static bool can_emulate(void *data) {
  const MsStage *stage = ms_display_get_stage(((LaneView *)data)->display);
  return stage && stage->after->header->language == MS_LANGUAGE_MIR &&
         ms_arch_is_amdgpu(ms_target_arch(stage->after->target));
}

static bool can_run(void *data) {
  return can_emulate(data) && !((LaneView *)data)->shown.stage;
}

/* The first input has every lane on, which shows little; the second diverges. */
static Run new_request(LaneView *self) {
  const MsStage *stage = ms_display_get_stage(self->display);
  bool before = ms_display_get_mode(self->display) == MS_VIEW_BEFORE &&
                stage->before->header->language == MS_LANGUAGE_MIR;
  return (Run){before ? stage->before : stage->after, .options.seed = 1, .step = MS_NO_STEP};
}

static void run_lanes(void *data) {
  Run request = new_request(data);
  start(data, &request);
}

static bool has_witness(void *data) {
  const MsVerdict *verdict =
      ms_document_get_verdict(ms_window_get_document(((LaneView *)data)->window));
  return verdict && verdict->difference;
}

static void show_witness(void *data) {
  LaneView *self = data;
  start(self, &(Run){.verdict = ms_document_get_verdict(ms_window_get_document(self->window)),
                     .step = MS_NO_STEP});
}

static bool has_register(void *data) {
  LaneView *self = data;
  MsSelection selection = ms_display_get_selection(self->display);
  return can_emulate(self) && selection.instr && selection.element.kind == MS_ELEMENT_OPERAND &&
         selection.element.operand < selection.instr->n_operands &&
         selection.element.reg != MS_NO_REG &&
         (self->shown.stage || selection.stage == ms_display_get_stage(self->display));
}

static void watch_register(void *data) {
  LaneView *self = data;
  MsSelection selection = ms_display_get_selection(self->display);
  g_autofree char *name =
      ms_operand_to_string(&selection.instr->operands[selection.element.operand]);
  Run request = self->shown.stage ? self->shown : new_request(self);
  request.options.watch = selection.element.reg;
  request.watch_name = name;
  if (self->shown.stage)
    request.step = ms_player_get_step(ms_display_get_player(self->display));
  start(self, &request);
}

static bool shows_function(void *data) {
  return ((LaneView *)data)->shown.function != NULL;
}

static void next_input(void *data) {
  Run request = ((LaneView *)data)->shown;
  request.options.seed++;
  request.step = MS_NO_STEP;
  start(data, &request);
}

static void stage_shown(LaneView *self) {
  if (self->shown.stage && self->shown.stage == ms_display_get_stage(self->display))
    return;
  ms_job_cancel(&self->job);
  clear_run(&self->shown);
  ms_card_hide(self->card);
}

static void release(void *data) {
  LaneView *self = data;
  ms_job_cancel(&self->job);
  clear_run(&self->shown);
  g_free(self);
}

void ms_lane_view_attach(MsWindow *window) {
  static const MsCommand commands[] = {
      {"run-lanes", N_("Run on Lanes"), "x", MS_TOPIC_LANES,
       MS_MENU_TOOLS | MS_MENU_PASS | MS_MENU_GRAPH, run_lanes, can_run},
      {"show-witness", N_("Show Witness"), "<Shift>w", MS_TOPIC_LANES, MS_MENU_PASS, show_witness,
       has_witness},
      {"watch-register", N_("Watch This Register"), "w", MS_TOPIC_LANES, MS_MENU_GRAPH,
       watch_register, has_register},
      {"next-input", N_("Another Input"), "<Shift>x", MS_TOPIC_LANES, 0, next_input,
       shows_function},
  };
  LaneView *self = g_new(LaneView, 1);
  *self = (LaneView){window, ms_window_get_display(window), ms_card_new()};
  ms_window_keep(window, self, release);
  ms_window_add_card(window, GTK_WIDGET(self->card));
  ms_window_add_commands(window, commands, G_N_ELEMENTS(commands), self);
  ms_window_listen(window, self->display, "shown", G_CALLBACK(stage_shown), self);
}
