/* Seeded random actions in the real window, which do not wait for one another. A GTK warning is
 * fatal. With `-m thorough` there are 5,000, and with `--verbose` each is named. */
#include "ms-test.h"
#include "ms-ui-leaks.h"
#include "ms-ui-test.h"
#include "widgets/ms-style.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
  SEED = 8,
  QUICK_ACTIONS = 400,
  THOROUGH_ACTIONS = 5000,
};

typedef struct {
  MsWindow *window;
  GRand *random;
  GPtrArray *texts; /* Of GBytes: what may be opened. */
} Monkey;

static uint32_t below(Monkey *monkey, size_t bound) {
  return (uint32_t)g_rand_int_range(monkey->random, 0, (int)MAX(bound, 1));
}

static GBytes *any_text(Monkey *monkey) {
  return monkey->texts->pdata[below(monkey, monkey->texts->len)];
}

/* Nobody can click what has yet to be laid out, or is scrolled out of the window. */
static bool is_in_sight(GtkWidget *widget) {
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(widget));
  graphene_rect_t bounds;
  return gtk_widget_get_width(widget) > 0 &&
         (GTK_IS_POPOVER(widget) || gtk_widget_get_native(widget) != GTK_NATIVE(window) ||
          (gtk_widget_compute_bounds(widget, window, &bounds) &&
           gtk_widget_contains(window, bounds.origin.x + 1, bounds.origin.y + 1)));
}

static void collect(GtkWidget *widget, GType type, GPtrArray *found) {
  if (!gtk_widget_get_visible(widget) || !gtk_widget_get_child_visible(widget) ||
      !gtk_widget_is_sensitive(widget) || GTK_IS_WINDOW_CONTROLS(widget))
    return;
  if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type) && is_in_sight(widget))
    g_ptr_array_add(found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    collect(child, type, found);
}

static void *any_widget(Monkey *monkey, GType type) {
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  collect(GTK_WIDGET(monkey->window), type, found);
  return found->len > 0 ? found->pdata[below(monkey, found->len)] : NULL;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static void run_command(Monkey *monkey) {
  static const char *const final[] = {"close", "quit", NULL};
  GActionGroup *actions = G_ACTION_GROUP(monkey->window);
  g_auto(GStrv) names = g_action_group_list_actions(actions);
  qsort((void *)names, g_strv_length(names), sizeof *names, compare_names);
  const char *name = names[below(monkey, g_strv_length(names))];
  g_test_message("command %s", name);
  if (!g_strv_contains(final, name) && !g_action_group_get_action_parameter_type(actions, name))
    g_action_group_activate_action(actions, name, NULL);
}

static void click_button(Monkey *monkey) {
  GtkWidget *button = any_widget(monkey, GTK_TYPE_BUTTON);
  if (button) {
    g_autoptr(GtkWidget) held = g_object_ref(button);
    g_signal_emit_by_name(held, "clicked");
  }
}

static void pick_row(Monkey *monkey) {
  GtkListView *list = any_widget(monkey, GTK_TYPE_LIST_VIEW);
  uint32_t count = list ? g_list_model_get_n_items(G_LIST_MODEL(gtk_list_view_get_model(list))) : 0;
  if (count > 0)
    gtk_selection_model_select_item(gtk_list_view_get_model(list), below(monkey, count), TRUE);
}

static void type_text(Monkey *monkey) {
  static const char *const texts[] = {"", "", "v_", "%1", "mode", "<b>&", "波", "gfx1100"};
  GtkEditable *field = any_widget(monkey, GTK_TYPE_SEARCH_ENTRY);
  if (field)
    gtk_editable_set_text(field, texts[below(monkey, G_N_ELEMENTS(texts))]);
}

static void scrub(Monkey *monkey) {
  MsPlayer *player = ms_display_get_player(ms_window_get_display(monkey->window));
  ms_player_scrub(player, g_rand_double(monkey->random) * (ms_player_n_steps(player) + 1));
}

static void select_element(Monkey *monkey) {
  MsDisplay *display = ms_window_get_display(monkey->window);
  const MsStage *stage = ms_display_get_stage(display);
  if (!stage || stage->after->n_blocks == 0)
    return;
  const MsBlock *block = stage->after->blocks[below(monkey, stage->after->n_blocks)];
  const MsInstr *instr = block->n_instrs ? block->instrs[below(monkey, block->n_instrs)] : NULL;
  MsElement element = {MS_ELEMENT_BLOCK, block->id, MS_NO_ID, instr ? instr->id : MS_NO_ID};
  uint32_t kind = below(monkey, 4);
  if (kind == 0 && block->n_successors > 0) {
    element.kind = MS_ELEMENT_EDGE;
    element.to = block->successors[0].block;
  } else if (kind > 1 && instr) {
    bool has_register = instr->n_operands > 0 && instr->operands[0].kind == MS_OPERAND_REG;
    element.kind = kind == 2 && has_register ? MS_ELEMENT_OPERAND : MS_ELEMENT_INSTR;
    element.reg = element.kind == MS_ELEMENT_OPERAND ? instr->operands[0].reg : MS_NO_REG;
  }
  ms_display_reveal(display, element);
}

static void change_revision(Monkey *monkey) {
  MsNavigator *navigator = ms_window_get_navigator(monkey->window);
  const MsEntry *entry = ms_navigator_chosen_entry(navigator);
  if (!entry || !entry->choice.pass)
    return;
  size_t n_revisions = 0;
  while (entry->choice.pass->revisions[n_revisions].name)
    n_revisions++;
  const MsRevision *revision = &entry->choice.pass->revisions[below(monkey, n_revisions)];
  if (g_rand_boolean(monkey->random))
    ms_navigator_compare(navigator, revision, MS_NO_STEP);
  else
    ms_navigator_set_revision(navigator, revision);
}

static void add_pass(Monkey *monkey) {
  size_t n_passes = 0;
  while (ms_pass_nth(n_passes))
    n_passes++;
  if (ms_document_get_source(ms_window_get_document(monkey->window)))
    ms_navigator_add_pass(ms_window_get_navigator(monkey->window),
                          ms_pass_nth(below(monkey, n_passes)));
}

static void open_text(Monkey *monkey) {
  ms_window_open_text(monkey->window, "text", any_text(monkey));
}

/* Writes the watched file whole or in part, or deletes it; and sometimes opens it. */
static void change_file(Monkey *monkey) {
  size_t length = 0;
  const char *text = g_bytes_get_data(any_text(monkey), &length);
  uint32_t fate = below(monkey, 6);
  g_autofree char *part = g_strndup(text, fate == 0 ? below(monkey, length) : length);
  g_autofree char *path = ms_ui_test_write("watched.mir", part);
  if (fate == 1)
    g_remove(path);
  if (g_rand_boolean(monkey->random))
    ms_window_open_files(monkey->window, (const char *const[]){path, NULL});
}

static void change_look(Monkey *monkey) {
  g_settings_set_enum(ms_window_get_settings(monkey->window), "style", (int)below(monkey, 3));
  gtk_window_set_default_size(GTK_WINDOW(monkey->window), 1024 + (int)below(monkey, 300),
                              600 + (int)below(monkey, 200));
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", g_rand_boolean(monkey->random),
               NULL);
}

static void replace_window(Monkey *monkey) {
  ms_ui_test_close(monkey->window);
  monkey->window = ms_ui_test_new_window();
  open_text(monkey);
}

static void wait_a_little(Monkey *monkey) {
  int64_t end = g_get_monotonic_time() + (int64_t)below(monkey, 200) * 1000;
  ms_ui_test_wait(g_get_monotonic_time() > end);
}

static const struct {
  const char *name;
  void (*act)(Monkey *monkey);
  uint32_t weight;
} actions[] = {
    {"command", run_command, 160},
    {"click", click_button, 60},
    {"pick", pick_row, 50},
    {"select", select_element, 40},
    {"scrub", scrub, 16},
    {"type", type_text, 10},
    {"revision", change_revision, 16},
    {"add pass", add_pass, 4},
    {"open", open_text, 10},
    {"file", change_file, 8},
    {"look", change_look, 3},
    {"new window", replace_window, 1},
    {"wait", wait_a_little, 12},
};

static void act(Monkey *monkey) {
  uint32_t total = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
    total += actions[i].weight;
  size_t chosen = 0;
  for (uint32_t roll = below(monkey, total); roll >= actions[chosen].weight; chosen++)
    roll -= actions[chosen].weight;
  g_test_message("%s", actions[chosen].name);
  actions[chosen].act(monkey);
}

/* Lets a few frames pass, and then closes whatever the action opened. */
static void tidy_up(Monkey *monkey, MsWindow *spare) {
  int64_t end = g_get_monotonic_time() + (int64_t)below(monkey, 8) * 1000;
  ms_ui_test_wait(g_get_monotonic_time() > end);
  g_autolist(GtkWindow) windows = NULL;
  GListModel *toplevels = gtk_window_get_toplevels();
  for (unsigned i = 0; i < g_list_model_get_n_items(toplevels); i++)
    windows = g_list_prepend(windows, g_list_model_get_item(toplevels, i));
  for (GList *window = windows; window; window = window->next) {
    if (window->data != monkey->window && window->data != spare &&
        gtk_widget_get_visible(window->data))
      gtk_window_close(window->data);
  }
  GtkPopover *popover = any_widget(monkey, GTK_TYPE_POPOVER);
  if (popover && g_rand_boolean(monkey->random))
    gtk_popover_popdown(popover);
}

/* Whatever it shows, the window must fit a small screen. */
static void assert_fits(MsWindow *window) {
  int width = 0;
  int height = 0;
  gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  g_assert_cmpint(width, <=, 1024);
  gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_VERTICAL, 1024, &height, NULL, NULL, NULL);
  g_assert_cmpint(height, <=, 600);
}

static GPtrArray *gather_texts(void) {
  GPtrArray *texts = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_autoptr(GString) all = g_string_new(NULL);
  g_auto(GStrv) names = g_resources_enumerate_children(MS_RESOURCES "/examples", 0, NULL);
  qsort((void *)names, g_strv_length(names), sizeof *names, compare_names);
  for (char **name = names; *name; name++) {
    g_autofree char *path = g_strconcat(MS_RESOURCES "/examples/", *name, NULL);
    GBytes *text = g_resources_lookup_data(path, 0, NULL);
    g_ptr_array_add(texts, text);
    if (g_str_has_suffix(*name, ".mir") && !strstr(g_bytes_get_data(text, NULL), "--- |"))
      g_string_append(all, g_bytes_get_data(text, NULL));
  }
  g_string_append(all, "---\nname: broken\nbody: |\n  bb.0:\n    S_BRANCH %bb.7\n...\n");
  static const char ir[] = "target triple = \"amdgcn-amd-amdhsa\"\n"
                           "define i32 @f(i32 %v) {\n  %w = add i32 %v, 1\n  ret i32 %w\n}\n";
  g_ptr_array_add(texts, g_bytes_new_static(ir, strlen(ir)));
  g_ptr_array_add(texts, g_string_free_to_bytes(g_steal_pointer(&all)));
  g_ptr_array_add(texts, g_bytes_ref(texts->pdata[texts->len - 1]));
  return texts;
}

static void test_random_actions(MsWindow *spare) {
  /* At this pace GTK 4.8 itself now and then leaks a popover's layout or the like. Telling those
   * from leaks of ours takes whole stacks, which are too slow to record on every run. */
  if (!g_getenv("MIRSCOPE_REPORT_LEAKS"))
    ms_ui_leaks_end();
  const char *seed = g_getenv("MIRSCOPE_SEED");
  g_autoptr(GRand) random = g_rand_new_with_seed(seed ? g_ascii_strtoull(seed, NULL, 10) : SEED);
  g_autoptr(GPtrArray) texts = gather_texts();
  Monkey monkey = {ms_ui_test_new_window(), random, texts};
  open_text(&monkey);
  for (int i = 0; i < (g_test_thorough() ? THOROUGH_ACTIONS : QUICK_ACTIONS); i++) {
    act(&monkey);
    tidy_up(&monkey, spare);
    assert_fits(monkey.window);
  }
  ms_ui_test_close(monkey.window);
}

int main(int argc, char **argv) {
  ms_ui_test_init(&argc, &argv);
  ms_ui_test_add("/window/random-actions", test_random_actions);
  return ms_ui_test_run();
}
