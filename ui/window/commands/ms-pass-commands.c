/* The commands that move through functions, passes and steps. Each gets the window. */
#include "window/ms-features.h"
#include "window/ms-window-private.h"

#include <glib/gi18n-lib.h>

static MsPlayer *player_of(void *window) {
  return ms_display_get_player(ms_window_get_display(window));
}

static bool has_steps(void *window) {
  return ms_player_n_steps(player_of(window)) > 0;
}

/* Before looks the same at every step, so stepping leaves it. */
static MsPlayer *player_in_sight(void *window) {
  MsDisplay *display = ms_window_get_display(window);
  if (ms_display_get_mode(display) == MS_VIEW_BEFORE)
    ms_display_set_mode(display, MS_VIEW_DIFF);
  return player_of(window);
}

static void play(void *window) {
  ms_player_set_playing(player_in_sight(window), !ms_player_is_playing(player_of(window)));
}

static void next_step(void *window) {
  ms_player_next(player_in_sight(window));
}

static void previous_step(void *window) {
  ms_player_previous(player_in_sight(window));
}

static void first_step(void *window) {
  ms_player_go_to(player_in_sight(window), 0);
}

static void all_steps(void *window) {
  ms_player_go_to(player_of(window), MS_NO_STEP);
}

static bool has_difference(void *window) {
  return ms_display_first_difference(ms_window_get_display(window)) != MS_NO_STEP;
}

static void first_difference(void *window) {
  ms_display_show_difference(ms_window_get_display(window));
}

static bool has_lists(void *window) {
  return ms_document_get_source(ms_window_get_document(window)) && !MS_WINDOW(window)->side_panel;
}

static void next_pass(void *window) {
  ms_pass_list_move(ms_sidebar_get_passes(MS_WINDOW(window)->sidebar), false);
}

static void previous_pass(void *window) {
  ms_pass_list_move(ms_sidebar_get_passes(MS_WINDOW(window)->sidebar), true);
}

static void next_function(void *window) {
  ms_function_list_move(ms_sidebar_get_functions(MS_WINDOW(window)->sidebar), false);
}

static void previous_function(void *window) {
  ms_function_list_move(ms_sidebar_get_functions(MS_WINDOW(window)->sidebar), true);
}

static void search_lists(void *window) {
  gtk_widget_set_visible(GTK_WIDGET(MS_WINDOW(window)->side), TRUE);
  ms_sidebar_focus_search(MS_WINDOW(window)->sidebar);
}

static bool is_built_in(void *window) {
  const MsEntry *entry = ms_navigator_chosen_entry(ms_window_get_navigator(window));
  return has_lists(window) && entry && entry->choice.pass;
}

static void show_revisions(void *window) {
  gtk_widget_set_visible(GTK_WIDGET(MS_WINDOW(window)->side), TRUE);
  ms_pass_list_show_revisions(ms_sidebar_get_passes(MS_WINDOW(window)->sidebar));
}

static void remove_pass(void *window) {
  ms_navigator_remove_pass(ms_window_get_navigator(window));
}

static const MsCommand commands[] = {
    {"play", N_("Play or Pause"), "space", MS_TOPIC_PASSES, 0, play, has_steps},
    {"next-step", N_("Next Step"), "Right", MS_TOPIC_PASSES, 0, next_step, has_steps},
    {"previous-step", N_("Previous Step"), "Left", MS_TOPIC_PASSES, 0, previous_step, has_steps},
    {"first-step", N_("First Step"), "Home", MS_TOPIC_PASSES, 0, first_step, has_steps},
    {"all-steps", N_("The Finished Pass"), "End", MS_TOPIC_PASSES, 0, all_steps, has_steps},
    {"next-pass", N_("Next Pass"), "Down", MS_TOPIC_PASSES, 0, next_pass, has_lists},
    {"previous-pass", N_("Previous Pass"), "Up", MS_TOPIC_PASSES, 0, previous_pass, has_lists},
    {"next-function", N_("Next Function"), "Page_Down", MS_TOPIC_PASSES, 0, next_function,
     has_lists},
    {"previous-function", N_("Previous Function"), "Page_Up", MS_TOPIC_PASSES, 0, previous_function,
     has_lists},
    {"search-lists", N_("Search Functions and Passes"), "<Control>k", MS_TOPIC_PASSES, 0,
     search_lists, has_lists},
    {"revisions", N_("Revisions…"), "r", MS_TOPIC_PASSES, MS_MENU_PASS, show_revisions,
     is_built_in},
    {"first-difference", N_("Go to the First Difference"), "<Shift>d", MS_TOPIC_PASSES,
     MS_MENU_PASS, first_difference, has_difference},
    {"remove-pass", N_("Remove Pass"), NULL, MS_TOPIC_PASSES, MS_MENU_PASS, remove_pass,
     is_built_in},
};

void ms_pass_commands_attach(MsWindow *window) {
  ms_window_add_commands(window, commands, G_N_ELEMENTS(commands), window);
}
