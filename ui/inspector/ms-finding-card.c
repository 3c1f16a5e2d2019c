/* The card that shows a stage's findings, one at a time, with their paths and their mends. */
#include "widgets/ms-card.h"
#include "window/ms-features.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsWindow *window;
  MsDisplay *display;
  MsCard *card;
  uint32_t index;
  bool path_shown;
} FindingCard;

static const MsStage *stage_of(FindingCard *self) {
  return ms_display_get_stage(self->display);
}

static bool has_findings(void *data) {
  return stage_of(data) && stage_of(data)->n_findings > 0;
}

/* The default revision is the one with the known defects mended. */
static const MsRevision *find_fixed(FindingCard *self) {
  MsNavigator *navigator = ms_window_get_navigator(self->window);
  const MsEntry *entry = ms_navigator_chosen_entry(navigator);
  if (!entry || !entry->stage || entry->stage != stage_of(self))
    return NULL;
  const MsRevision *fixed = entry->choice.pass->revisions;
  return entry->choice.revision == fixed ? NULL : fixed;
}

static bool can_compare(void *data) {
  return find_fixed(data) != NULL;
}

static void compare_with_fixed(void *data) {
  FindingCard *self = data;
  ms_navigator_compare(ms_window_get_navigator(self->window), find_fixed(self), MS_NO_STEP);
}

static void turn(FindingCard *self, uint32_t by);

static void previous_finding(FindingCard *self) {
  turn(self, stage_of(self)->n_findings - 1);
}

static void fill(FindingCard *self) {
  if (!has_findings(self)) {
    ms_card_hide(self->card);
    return;
  }
  uint32_t count = stage_of(self)->n_findings;
  const MsFinding *finding = &stage_of(self)->findings[self->index];
  g_autofree char *title =
      g_strdup_printf(_("%s (%u of %u)"), finding->title, self->index + 1, count);
  ms_card_begin(self->card, count > 1 ? title : finding->title, MS_TONE_BAD);
  if (count > 1) {
    g_signal_connect_swapped(ms_card_add_tool(self->card, "go-up-symbolic", _("Previous Finding")),
                             "clicked", G_CALLBACK(previous_finding), self);
    gtk_actionable_set_action_name(
        GTK_ACTIONABLE(ms_card_add_tool(self->card, "go-down-symbolic", _("Next Finding"))),
        "win.next-finding");
  }
  ms_card_add_text(self->card, finding->message);
  const char *show = finding->n_path > 1 ? _("Show Path") : _("Show");
  ms_card_add_button(self->card, self->path_shown ? _("Show All") : show, "win.show-finding");
  if (can_compare(self))
    ms_card_add_button(self->card, _("Compare with Fixed"), "win.compare-with-fixed");
}

static void set_path_shown(FindingCard *self, bool shown) {
  self->path_shown = shown;
  if (shown)
    ms_player_go_to(ms_display_get_player(self->display), MS_NO_STEP);
  ms_canvas_show_finding(ms_window_get_canvas(self->window, 0), shown ? self->index : MS_NO_ID);
  fill(self);
}

static void turn(FindingCard *self, uint32_t by) {
  self->index = (self->index + by) % stage_of(self)->n_findings;
  set_path_shown(self, true);
}

static void next_finding(void *data) {
  turn(data, ((FindingCard *)data)->path_shown ? 1 : 0);
}

static void toggle_path(void *data) {
  set_path_shown(data, !((FindingCard *)data)->path_shown);
}

static void stage_shown(FindingCard *self) {
  self->index = 0;
  set_path_shown(self, false);
}

/* Selecting a marked instruction turns to its finding. */
static void selection_changed(FindingCard *self) {
  MsSelection selection = ms_display_get_selection(self->display);
  if (!selection.instr || selection.stage != stage_of(self) || self->path_shown)
    return;
  for (uint32_t i = 0; i < selection.stage->n_findings; i++) {
    if (selection.stage->findings[i].instr == selection.instr->id) {
      self->index = i;
      fill(self);
      return;
    }
  }
}

void ms_finding_card_attach(MsWindow *window) {
  static const MsCommand commands[] = {
      {"show-finding", .activate = toggle_path, .enabled = has_findings},
      {"next-finding", N_("Next Finding"), "F8", MS_TOPIC_PASSES, 0, next_finding, has_findings},
      {"compare-with-fixed", N_("Compare with Fixed"), NULL, MS_TOPIC_PASSES, MS_MENU_PASS,
       compare_with_fixed, can_compare},
  };
  FindingCard *self = g_new(FindingCard, 1);
  *self = (FindingCard){window, ms_window_get_display(window), ms_card_new()};
  ms_window_keep(window, self, g_free);
  ms_window_add_card(window, GTK_WIDGET(self->card));
  ms_window_add_commands(window, commands, G_N_ELEMENTS(commands), self);
  ms_window_listen(window, self->display, "shown", G_CALLBACK(stage_shown), self);
  ms_window_listen(window, self->display, "selection-changed", G_CALLBACK(selection_changed), self);
}
