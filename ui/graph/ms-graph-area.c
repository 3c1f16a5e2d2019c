#include "graph/ms-graph-area.h"

#include "graph/ms-error-view.h"
#include "graph/ms-player-bar.h"
#include "model/ms-signals.h"
#include "widgets/ms-banner.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
  PATIENCE_MS = 250, /* Most waits are too short to be worth a spinner. */
  CODE_WIDTH = 250,
  COMPANION_WIDTH = 160,
};

struct _MsGraphArea {
  GtkBox parent_instance;
  MsDocument *document;
  MsNavigator *navigator;
  MsDisplay *display;
  MsBanner *file_banner;
  MsBanner *notice_banner;
  char *notices; /* Those that the banner has shown. */
  MsBanner *stage_banner;
  MsFindBar *find_bar;
  GtkStack *pages;
  GtkWidget *view;
  GtkWidget *error_page;
  GtkWidget *error;
  GtkWidget *companion; /* Or NULL. */
  GtkWidget *spinner;
  GtkWidget *player_bar;
  unsigned spinner_timer;
};

G_DEFINE_FINAL_TYPE(MsGraphArea, ms_graph_area, GTK_TYPE_BOX)

/* Shows the first line of `report`, and all of it on request. */
static void show_alarm(MsBanner *banner, const char *title, const char *report) {
  const char *line_end = strchr(report, '\n');
  g_autofree char *first_line = line_end ? g_strndup(report, line_end - report) : g_strdup(report);
  ms_banner_show(banner, &(MsBannerText){title, first_line, line_end ? report : NULL, true});
}

/* The chosen entry, if it is on screen and has failed. */
static const MsSourceEntry *find_failed(MsGraphArea *self) {
  const MsEntry *entry = ms_navigator_chosen_entry(self->navigator);
  return entry && entry->about.failure && !ms_display_has_guest(self->display) ? &entry->about
                                                                               : NULL;
}

static void update_file_banner(MsGraphArea *self) {
  const GError *error = ms_document_get_error(self->document);
  MsSource *source = ms_document_get_source(self->document);
  bool is_latest = source == ms_document_get_latest_source(self->document);
  MsSource *latest = ms_document_get_latest_source(self->document);
  if (latest && ms_document_is_loading(self->document) &&
      ms_source_progress(latest).slow_seconds > 0 && !ms_source_progress(latest).is_in_clang) {
    ms_banner_show(
        self->file_banner,
        &(MsBannerText){
            _("llc is slow"),
            _("It has printed nothing for a while. Wait, or stop it to see which pass it is in."),
            .button = _("Stop llc"), .action = "win.stop"});
    return;
  }
  /* The pass in which llc ended has the same message. */
  const MsSourceEntry *failed = find_failed(self);
  if (!error || !source || (is_latest && failed && failed->failure_kind == MS_FAILURE_ENDED)) {
    ms_banner_show(self->file_banner, NULL);
    return;
  }
  g_autofree char *report = ms_error_headline(error);
  show_alarm(self->file_banner,
             is_latest ? _("Some passes are missing")
                       : _("Could not open it again, so this is the earlier version"),
             report);
}

static void update_notice_banner(MsGraphArea *self) {
  const MsSource *source = ms_document_get_latest_source(self->document);
  g_autofree char *notices =
      g_strchomp(source ? ms_notices_format(ms_source_notices(source)) : g_strdup(""));
  if (g_strcmp0(notices, self->notices) == 0)
    return;
  g_autofree char *first = g_strndup(notices, strcspn(notices, "\n"));
  MsBannerText text = {
      .text = first, .details = strchr(notices, '\n') ? notices : NULL, .closable = true};
  ms_banner_show(self->notice_banner, *notices ? &text : NULL);
  g_free(self->notices);
  self->notices = g_steal_pointer(&notices);
}

static void notice_banner_closed(MsGraphArea *self) {
  ms_banner_show(self->notice_banner, NULL);
}

/* Why what is shown is not what the user asked for, as a sentence to free; or NULL. */
static char *describe_missing(MsGraphArea *self) {
  const char *function = ms_document_get_missing_function(self->document);
  g_autofree char *pass = ms_navigator_get_missing_pass(self->navigator);
  bool is_loading = ms_document_is_loading(self->document);
  if (ms_display_has_guest(self->display))
    return NULL;
  if (ms_document_get_wanted_function(self->document) != ms_document_get_function(self->document))
    return g_strdup_printf(is_loading ? _("Compiling “%s”… Until then, this is another function.")
                                      : _("llc ended before “%s”, so this is another function."),
                           function);
  if (is_loading)
    return NULL;
  if (function)
    return g_strdup_printf(_("There is no function “%s”, so this is another."), function);
  return pass ? g_strdup_printf(_("This function has no pass “%s”, so this is another."), pass)
              : NULL;
}

static void update_stage_banner(MsGraphArea *self) {
  const char *banner = ms_display_get_view(self->display)->banner;
  const MsSourceEntry *failed = find_failed(self);
  g_autofree char *missing = describe_missing(self);
  if (failed)
    show_alarm(self->stage_banner, NULL, failed->failure);
  else if (banner)
    ms_banner_show(self->stage_banner, &(MsBannerText){.text = banner, .closable = true});
  else
    ms_banner_show(self->stage_banner, missing ? &(MsBannerText){.text = missing} : NULL);
}

static void stage_banner_closed(MsGraphArea *self) {
  ms_display_dismiss_guest(self->display);
}

static bool update_error(MsGraphArea *self) {
  const MsOrigin *origin = ms_document_get_origin(self->document);
  bool opened = ms_document_get_source(self->document) != NULL;
  const GError *error =
      opened ? ms_navigator_get_error(self->navigator) : ms_document_get_error(self->document);
  if (!error || !origin || ms_display_has_guest(self->display))
    return false;
  MsSource *latest = ms_document_get_latest_source(self->document);
  const char *advice = !opened && latest && ms_source_kind(latest) == MS_SOURCE_PROGRAM
                           ? _("Mirscope compiles the file again when it changes. Run llc "
                               "(Ctrl+Shift+L) takes flags for clang, such as -D and -I.")
                           : _("Mirscope reads the file again when it changes.");
  ms_error_view_show(MS_ERROR_VIEW(self->error),
                     opened ? _("This function cannot be read") : _("This cannot be opened"), error,
                     origin->bytes ? NULL : advice);
  return true;
}

static void show_spinner(MsGraphArea *self, bool shown) {
  gtk_widget_set_visible(self->spinner, shown);
  gtk_spinner_set_spinning(GTK_SPINNER(self->spinner), shown);
}

static void patience_ran_out(void *data) {
  MsGraphArea *self = data;
  self->spinner_timer = 0;
  show_spinner(self, true);
}

static void update_spinner(MsGraphArea *self) {
  bool opening = ms_document_is_loading(self->document) && !ms_document_get_source(self->document);
  if (!opening && !ms_navigator_is_busy(self->navigator)) {
    g_clear_handle_id(&self->spinner_timer, g_source_remove);
    show_spinner(self, false);
  } else if (!self->spinner_timer) {
    self->spinner_timer = g_timeout_add_once(PATIENCE_MS, patience_ran_out, self);
  }
}

static GtkPaned *split_of(MsGraphArea *self, GtkWidget *page) {
  return page == self->view ? ms_graph_view_get_split(MS_GRAPH_VIEW(page)) : GTK_PANED(page);
}

/* It goes along from page to page. */
static void place_companion(MsGraphArea *self, GtkWidget *companion) {
  GtkPaned *split = split_of(self, gtk_stack_get_visible_child(self->pages));
  G_GNUC_UNUSED g_autoptr(GtkWidget) old = self->companion ? g_object_ref(self->companion) : NULL;
  if (old)
    gtk_paned_set_end_child(GTK_PANED(gtk_widget_get_parent(old)), NULL);
  self->companion = companion;
  /* The least widths are also how the room is shared, until the user drags the handle. */
  gtk_widget_set_size_request(gtk_paned_get_start_child(split), companion ? CODE_WIDTH : -1, -1);
  if (companion)
    gtk_widget_set_size_request(companion, COMPANION_WIDTH, -1);
  gtk_paned_set_end_child(split, companion);
}

void ms_graph_area_set_companion(MsGraphArea *self, GtkWidget *widget) {
  bool had_focus = self->companion && gtk_widget_get_focus_child(self->companion);
  if (had_focus && !gtk_widget_grab_focus(
                       GTK_WIDGET(ms_graph_view_get_active_canvas(MS_GRAPH_VIEW(self->view)))))
    gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
  place_companion(self, widget);
}

/* The stack would hand the focus to the error's message, which selects all of it. */
static void show_page(MsGraphArea *self, GtkWidget *page) {
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  if (page == gtk_stack_get_visible_child(self->pages) || !root)
    return;
  if (gtk_widget_get_focus_child(GTK_WIDGET(self->pages)))
    gtk_root_set_focus(root, NULL);
  gtk_stack_set_visible_child(self->pages, page);
  place_companion(self, self->companion);
  if (page == self->view && !gtk_root_get_focus(root))
    gtk_widget_grab_focus(GTK_WIDGET(ms_graph_view_get_active_canvas(MS_GRAPH_VIEW(page))));
}

static void update(MsGraphArea *self) {
  bool failed = update_error(self);
  show_page(self, failed ? self->error_page : self->view);
  gtk_widget_set_visible(self->player_bar, !failed);
  update_file_banner(self);
  update_notice_banner(self);
  update_stage_banner(self);
  update_spinner(self);
}

void ms_graph_area_set_document(MsGraphArea *self, MsDocument *document, GMenuModel *context_menu,
                                GMenuModel *options) {
  self->document = document;
  self->navigator = ms_document_get_navigator(document);
  self->display = ms_document_get_display(document);
  ms_graph_view_set_display(MS_GRAPH_VIEW(self->view), self->display, context_menu);
  ms_player_bar_set_display(MS_PLAYER_BAR(self->player_bar), self->display, options);
  ms_listen(document, "status-changed", update, self);
  ms_listen(self->navigator, "changed", update, self);
  ms_listen(self->display, "shown", update, self);
}

MsGraphView *ms_graph_area_get_view(MsGraphArea *self) {
  return MS_GRAPH_VIEW(self->view);
}

MsFindBar *ms_graph_area_get_find_bar(MsGraphArea *self) {
  return self->find_bar;
}

static void ms_graph_area_dispose(GObject *object) {
  g_clear_handle_id(&MS_GRAPH_AREA(object)->spinner_timer, g_source_remove);
  g_clear_pointer(&MS_GRAPH_AREA(object)->notices, g_free);
  G_OBJECT_CLASS(ms_graph_area_parent_class)->dispose(object);
}

static void ms_graph_area_class_init(MsGraphAreaClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = ms_graph_area_dispose;
  g_type_ensure(MS_TYPE_BANNER);
  g_type_ensure(MS_TYPE_ERROR_VIEW);
  g_type_ensure(MS_TYPE_FIND_BAR);
  g_type_ensure(MS_TYPE_GRAPH_VIEW);
  g_type_ensure(MS_TYPE_PLAYER_BAR);
  gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/graph/ms-graph-area.ui");
  gtk_widget_class_bind_template_child(widget_class, MsGraphArea, file_banner);
  gtk_widget_class_bind_template_child(widget_class, MsGraphArea, notice_banner);
  gtk_widget_class_bind_template_callback(widget_class, notice_banner_closed);
  gtk_widget_class_bind_template_child(widget_class, MsGraphArea, stage_banner);
  gtk_widget_class_bind_template_child(widget_class, MsGraphArea, find_bar);
  gtk_widget_class_bind_template_child(widget_class, MsGraphArea, pages);
  gtk_widget_class_bind_template_child(widget_class, MsGraphArea, view);
  gtk_widget_class_bind_template_child(widget_class, MsGraphArea, error_page);
  gtk_widget_class_bind_template_child(widget_class, MsGraphArea, error);
  gtk_widget_class_bind_template_child(widget_class, MsGraphArea, spinner);
  gtk_widget_class_bind_template_child(widget_class, MsGraphArea, player_bar);
  gtk_widget_class_bind_template_callback(widget_class, stage_banner_closed);
}

static void ms_graph_area_init(MsGraphArea *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  ms_find_bar_set_view(self->find_bar, MS_GRAPH_VIEW(self->view));
}
