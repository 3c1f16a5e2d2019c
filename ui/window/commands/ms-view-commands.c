/* The commands that change how the graph is shown, and find things in it. */
#include "mir/ms-printer.h"
#include "window/ms-features.h"
#include "window/ms-window-private.h"

#include <glib/gi18n-lib.h>

#define ZOOM_STEP 1.25

/* Commands that differ only in what they set share their functions, and each gets one of these. */
typedef struct {
  MsWindow *window;
  const MsCommand *command;
  MsViewMode mode;
  MsForm form;
  MsEngine engine;
} Switch;

static bool switch_has_graph(void *data) {
  return ms_window_has_graph(((Switch *)data)->window);
}

static bool mode_is_on(void *data) {
  const Switch *self = data;
  return ms_display_get_mode(ms_window_get_display(self->window)) == self->mode;
}

static void set_mode(void *data) {
  const Switch *self = data;
  ms_display_set_mode(ms_window_get_display(self->window), self->mode);
}

static bool form_is_on(void *data) {
  const Switch *self = data;
  return ms_display_get_form(ms_window_get_display(self->window)) == self->form;
}

static void set_form(void *data) {
  const Switch *self = data;
  ms_display_set_form(ms_window_get_display(self->window), self->form);
}

/* A listing has no layout. */
static bool has_layout(void *data) {
  MsDisplay *display = ms_window_get_display(((Switch *)data)->window);
  return switch_has_graph(data) && ms_display_get_form(display) != MS_FORM_LISTING;
}

static bool engine_is_on(void *data) {
  const Switch *self = data;
  return ms_display_get_engine(ms_window_get_display(self->window)) == self->engine;
}

static void set_engine(void *data) {
  const Switch *self = data;
  ms_display_set_engine(ms_window_get_display(self->window), self->engine);
}

/* These are named as the display's properties are. */
static bool option_is_on(void *data) {
  const Switch *self = data;
  gboolean on = FALSE;
  g_object_get(ms_window_get_display(self->window), self->command->name, &on, NULL);
  return on;
}

static void toggle_option(void *data) {
  const Switch *self = data;
  g_object_set(ms_window_get_display(self->window), self->command->name, !option_is_on(data), NULL);
}

/* And these as the settings' keys. */
static bool setting_is_on(void *data) {
  const Switch *self = data;
  return g_settings_get_boolean(self->window->settings, self->command->name);
}

static void toggle_setting(void *data) {
  const Switch *self = data;
  g_settings_set_boolean(self->window->settings, self->command->name, !setting_is_on(data));
}

#define MODE(name, label, key) \
  { name, label, key, MS_TOPIC_VIEW, 0, set_mode, switch_has_graph, mode_is_on }
#define FORM(name, label, key) \
  { name, label, key, MS_TOPIC_VIEW, 0, set_form, switch_has_graph, form_is_on }
#define ENGINE(name, label) \
  { name, label, NULL, MS_TOPIC_VIEW, MS_MENU_ENGINE, set_engine, has_layout, engine_is_on }
#define OPTION(name, label, key) \
  { name, label, key, MS_TOPIC_VIEW, MS_MENU_VIEW, toggle_option, switch_has_graph, option_is_on }
#define SETTING(name, label) \
  { name, label, NULL, MS_TOPIC_VIEW, MS_MENU_VIEW, toggle_setting, NULL, setting_is_on }

static const struct {
  MsCommand command;
  MsViewMode mode;
  MsForm form;
  MsEngine engine;
} switches[] = {
    {MODE("view-before", N_("Before"), "b"), MS_VIEW_BEFORE},
    {MODE("view-diff", N_("Diff"), "d"), MS_VIEW_DIFF},
    {MODE("view-after", N_("After"), "a"), MS_VIEW_AFTER},
    {MODE("view-side-by-side", N_("Side by Side"), "s"), MS_VIEW_SIDE_BY_SIDE},
    {FORM("form-graph", N_("Graph"), "<Control>1"), .form = MS_FORM_GRAPH},
    {FORM("form-outline", N_("Outline"), "<Control>2"), .form = MS_FORM_OUTLINE},
    {FORM("form-listing", N_("Listing"), "<Control>3"), .form = MS_FORM_LISTING},
    {ENGINE("layout-auto", N_("Automatic Layout")), .engine = MS_ENGINE_AUTO},
    {ENGINE("layout-graphviz", N_("Graphviz Layout")), .engine = MS_ENGINE_GRAPHVIZ},
    {ENGINE("layout-steady", N_("Steady Layout")), .engine = MS_ENGINE_STEADY},
    {OPTION("changes-only", N_("Changes Only"), "o")},
    {OPTION("hide-flag-changes", N_("Hide Changes to Flags"), "<Shift>f")},
    {OPTION("show-routine", N_("Show All Operands"), "i")},
    {OPTION("unfold-all", N_("Unfold Long Blocks"), "u")},
    {SETTING("follow-step", N_("Camera Follows the Step"))},
    {SETTING("minimap", N_("Minimap"))},
};

/* The rest get the window. */

static MsCanvas *canvas_of(void *window) {
  return ms_graph_view_get_active_canvas(ms_graph_area_get_view(MS_WINDOW(window)->graph_area));
}

static void zoom_in(void *window) {
  ms_canvas_zoom_by(canvas_of(window), ZOOM_STEP);
}

static void zoom_out(void *window) {
  ms_canvas_zoom_by(canvas_of(window), 1 / ZOOM_STEP);
}

static void fit(void *window) {
  ms_canvas_fit(canvas_of(window));
}

static bool has_selection(void *window) {
  return ms_display_get_selection(ms_window_get_display(window)).stage != NULL;
}

static void collapse(void *window) {
  ms_canvas_toggle_group(canvas_of(window), ms_canvas_get_selection(canvas_of(window)).block);
}

static bool has_collapsed(void *window) {
  return ms_canvas_get_options(canvas_of(window))->collapsed.count > 0;
}

static void expand_all(void *window) {
  MsViewOptions options = *ms_canvas_get_options(canvas_of(window));
  options.collapsed = (MsBlockSet){0};
  ms_canvas_set_options(canvas_of(window), &options);
}

static MsFindBar *find_bar_of(void *window) {
  return ms_graph_area_get_find_bar(MS_WINDOW(window)->graph_area);
}

static void find(void *window) {
  ms_find_bar_open(find_bar_of(window), NULL);
}

static bool has_instr(void *window) {
  return ms_display_get_selection(ms_window_get_display(window)).instr != NULL;
}

static void find_selection(void *window) {
  MsSelection selection = ms_display_get_selection(ms_window_get_display(window));
  bool is_operand = selection.element.kind == MS_ELEMENT_OPERAND &&
                    selection.element.operand < selection.instr->n_operands;
  g_autofree char *operand =
      is_operand ? ms_operand_to_string(&selection.instr->operands[selection.element.operand])
                 : NULL;
  ms_find_bar_open(find_bar_of(window), operand ? operand : selection.instr->opcode);
}

static bool can_copy(void *window) {
  return has_instr(window) || ms_canvas_has_range(canvas_of(window));
}

static void copy(void *window) {
  const MsInstr *instr = ms_display_get_selection(ms_window_get_display(window)).instr;
  g_autofree char *text = ms_canvas_get_range_text(canvas_of(window));
  if (!text && instr)
    text = ms_instr_to_string(instr);
  g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
  if (valid)
    gdk_clipboard_set_text(gtk_widget_get_clipboard(window), valid);
}

static bool has_matches(void *window) {
  return ms_find_bar_has_matches(find_bar_of(window));
}

static void next_match(void *window) {
  ms_find_bar_move(find_bar_of(window), false);
}

static void previous_match(void *window) {
  ms_find_bar_move(find_bar_of(window), true);
}

static bool sidebar_is_shown(void *window) {
  return gtk_widget_get_visible(GTK_WIDGET(MS_WINDOW(window)->side));
}

static void toggle_sidebar(void *window) {
  gtk_widget_set_visible(GTK_WIDGET(MS_WINDOW(window)->side), !sidebar_is_shown(window));
  ms_window_focus_graph(window);
}

static bool inspector_is_shown(void *window) {
  return gtk_widget_get_visible(MS_WINDOW(window)->inspector);
}

static void toggle_inspector(void *window) {
  gtk_widget_set_visible(MS_WINDOW(window)->inspector, !inspector_is_shown(window));
  ms_window_focus_graph(window);
}

static bool has_workspace(void *window) {
  return gtk_stack_get_visible_child(MS_WINDOW(window)->pages) == MS_WINDOW(window)->workspace;
}

static const MsCommand commands[] = {
    {"sidebar", N_("Functions and Passes"), "F9", MS_TOPIC_VIEW, 0, toggle_sidebar, has_workspace,
     sidebar_is_shown},
    {"inspector", N_("Steps and Inspector"), "<Shift>F9", MS_TOPIC_VIEW, 0, toggle_inspector,
     has_workspace, inspector_is_shown},
    {"zoom-in", N_("Zoom In"), "<Control>plus", MS_TOPIC_VIEW, MS_MENU_ZOOM, zoom_in,
     ms_window_has_graph},
    {"zoom-out", N_("Zoom Out"), "<Control>minus", MS_TOPIC_VIEW, MS_MENU_ZOOM, zoom_out,
     ms_window_has_graph},
    {"fit", N_("Fit the Graph"), "<Control>0", MS_TOPIC_VIEW, MS_MENU_ZOOM | MS_MENU_GRAPH, fit,
     ms_window_has_graph},
    {"collapse", N_("Collapse or Open the Loop or Region"), NULL, MS_TOPIC_GRAPH,
     MS_MENU_ZOOM | MS_MENU_GRAPH, collapse, has_selection},
    {"expand-all", N_("Open All Loops and Regions"), "<Shift>c", MS_TOPIC_GRAPH,
     MS_MENU_ZOOM | MS_MENU_GRAPH, expand_all, has_collapsed},
    {"focus-graph", N_("Go to the Graph"), "<Control>j", MS_TOPIC_GRAPH, 0, ms_window_focus_graph,
     ms_window_has_graph},
    {"find", N_("Find Instructions"), "<Control>f", MS_TOPIC_GRAPH, MS_MENU_ZOOM, find,
     ms_window_has_graph},
    {"find-selection", N_("Find This"), NULL, MS_TOPIC_GRAPH, MS_MENU_GRAPH, find_selection,
     has_instr},
    {"copy-instruction", N_("Copy Instructions"), "<Control>c", MS_TOPIC_GRAPH, MS_MENU_GRAPH, copy,
     can_copy},
    {"next-match", N_("Next Match"), "<Control>g", MS_TOPIC_GRAPH, 0, next_match, has_matches},
    {"previous-match", N_("Previous Match"), "<Control><Shift>g", MS_TOPIC_GRAPH, 0, previous_match,
     has_matches},
};

void ms_view_commands_attach(MsWindow *window) {
  Switch *states = g_new(Switch, G_N_ELEMENTS(switches));
  ms_window_keep(window, states, g_free);
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
    states[i] = (Switch){window, &switches[i].command, switches[i].mode, switches[i].form,
                         switches[i].engine};
    ms_window_add_commands(window, &switches[i].command, 1, &states[i]);
  }
  ms_window_add_commands(window, commands, G_N_ELEMENTS(commands), window);
  ms_window_listen(window, window->settings, "changed", G_CALLBACK(ms_window_update_commands),
                   window);
  ms_window_listen(window, ms_window_get_canvas(window, 0), "options-changed",
                   G_CALLBACK(ms_window_update_commands), window);
  for (uint32_t pane = 0; pane < MS_MOST_PANES; pane++)
    ms_window_listen(window, ms_window_get_canvas(window, pane), "selection-changed",
                     G_CALLBACK(ms_window_update_commands), window);
}
