#include "export/ms-export-dialog.h"

#include "export/ms-export-job.h"
#include "export/ms-window-view.h"
#include "model/ms-job.h"
#include "model/ms-signals.h"
#include "view/ms-figure.h"
#include "widgets/ms-style.h"
#include "window/ms-file-chooser.h"

#include <glib/gi18n-lib.h>

#define PREVIEW_PIXELS 2.5e6
#define PREVIEW_BYTES 20000
#define LAST_FORMAT_KEY "ms-export-format"

/* These follow the lists in the .ui file. */
static const MsFormat formats[] = {MS_FORMAT_SVG,     MS_FORMAT_ANIMATED_SVG, MS_FORMAT_HTML,
                                   MS_FORMAT_PDF,     MS_FORMAT_PNG,          MS_FORMAT_DOT,
                                   MS_FORMAT_MARKDOWN};
static const MsForm forms[] = {MS_FORM_GRAPH, MS_FORM_OUTLINE, MS_FORM_LISTING};
static const MsTheme themes[] = {MS_THEME_LIGHT, MS_THEME_DARK, MS_THEME_TRANSPARENT,
                                 MS_THEME_MONO};
static const double scales[] = {0, 2, 3, 4, 0.5};
typedef enum {
  SCOPE_FUNCTION,
  SCOPE_VIEW,
  SCOPE_CHANGES,
  SCOPE_SELECTION,
} Scope;

struct _MsExportDialog {
  AdwWindow parent_instance;
  AdwComboRow *format;
  AdwComboRow *form;
  AdwComboRow *scope;
  AdwComboRow *view;
  AdwComboRow *theme;
  AdwComboRow *scale;
  GtkEditable *width;
  GtkSwitch *title;
  GtkSwitch *caption;
  GtkSwitch *legend;
  GtkStack *preview;
  GtkPicture *picture;
  GtkLabel *text;
  GtkLabel *problem;
  GtkLabel *notice;
  GtkWidget *save;

  MsWindow *window;
  MsArena *arena;
  MsSlide screen; /* What the window showed, or the talk's chosen slide. */
  MsBlockSet selected;
  MsTalk *talk; /* NULL unless a talk is exported. */
  char *font;
  GCancellable *previewing;
  GCancellable *writing;
};

G_DEFINE_FINAL_TYPE(MsExportDialog, ms_export_dialog, ADW_TYPE_WINDOW)

static MsFormat chosen_format(MsExportDialog *self) {
  return formats[adw_combo_row_get_selected(self->format)];
}

static void apply_scope(MsExportDialog *self, MsViewSide *graph, Scope scope) {
  if (scope == SCOPE_CHANGES)
    graph->options.changes_only = true;
  else if (scope == SCOPE_SELECTION)
    graph->options.only = self->selected;
  else if (scope == SCOPE_FUNCTION)
    graph->options.only = (MsBlockSet){0};
}

static MsSlide chosen_slide(MsExportDialog *self) {
  MsSlide slide = self->screen;
  if (self->talk)
    return slide;
  Scope scope = adw_combo_row_get_selected(self->scope);
  apply_scope(self, &slide.view.primary, scope);
  apply_scope(self, &slide.view.compared, scope);
  MsForm form = forms[adw_combo_row_get_selected(self->form)];
  slide.view.primary.options.form = slide.view.compared.options.form = form;
  /* What the camera shows of one form says nothing about another. */
  if (scope != SCOPE_VIEW || form != self->screen.view.primary.options.form) {
    slide.view.framing = (MsFraming){0};
    slide.view.primary.options.wrap_width = slide.view.compared.options.wrap_width = 0;
  }
  slide.view.mode = adw_combo_row_get_selected(self->view);
  return slide;
}

/* In points; 0 if none is given, or the format has none. */
static bool read_width(MsExportDialog *self, double *width, GError **error) {
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->width)));
  bool is_given = *text && gtk_widget_get_visible(GTK_WIDGET(self->width));
  bool is_read = is_given && ms_length_parse(text, width, error);
  *width = is_read ? *width : 0;
  return is_read || !is_given;
}

/* One picture of `slide`. */
static MsExportOrder order_still(MsExportDialog *self, const MsSlide *slide) {
  MsPageOptions page = {.theme = themes[adw_combo_row_get_selected(self->theme)],
                        .no_title = !gtk_switch_get_active(self->title),
                        .no_caption = !gtk_switch_get_active(self->caption),
                        .no_legend = !gtk_switch_get_active(self->legend),
                        .as_slides = self->talk != NULL};
  MsExportOptions options = {.format = chosen_format(self), .page = page, .font = self->font};
  read_width(self, &options.width, NULL);
  return (MsExportOrder){slide, 1, self->talk, options};
}

static void show_preview(void *owner, const MsExportResult *result) {
  MsExportDialog *self = owner;
  gtk_label_set_text(self->notice, result->notice ? result->notice : "");
  gtk_widget_set_visible(GTK_WIDGET(self->notice), result->notice != NULL);
  if (result->error) {
    gtk_label_set_text(self->problem, result->error->message);
  } else if (result->texture) {
    gtk_picture_set_paintable(self->picture, GDK_PAINTABLE(result->texture));
  } else {
    size_t length = MIN(g_bytes_get_size(result->bytes), PREVIEW_BYTES);
    g_autofree char *text =
        g_utf8_make_valid(g_bytes_get_data(result->bytes, NULL), (gssize)length);
    gtk_label_set_text(self->text, text);
  }
  gtk_stack_set_visible_child_name(self->preview, result->error     ? "problem"
                                                  : result->texture ? "picture"
                                                                    : "text");
}

static void show_row_of(GtkSwitch *control, bool visible) {
  gtk_widget_set_visible(gtk_widget_get_ancestor(GTK_WIDGET(control), ADW_TYPE_ACTION_ROW),
                         visible);
}

static const char *describe(MsFormat format, bool is_talk, bool is_figure) {
  switch (is_figure ? MS_FORMAT_SVG : format) {
  case MS_FORMAT_ANIMATED_SVG:
    return _("Plays by itself, with no script");
  case MS_FORMAT_HTML:
    return _("One file that steps, pans and zooms");
  case MS_FORMAT_PDF:
    return _("A page for each step");
  default:
    return is_talk ? _("The chosen slide") : _("The step on screen");
  }
}

static void update(MsExportDialog *self) {
  MsFormat format = chosen_format(self);
  bool is_markdown = format == MS_FORMAT_MARKDOWN;
  bool is_text = is_markdown || format == MS_FORMAT_DOT;
  gtk_widget_set_visible(GTK_WIDGET(self->width),
                         ms_format_takes_width(format) && self->screen.view.primary.stage);
  g_autoptr(GError) error = NULL;
  double width = 0;
  gtk_widget_set_sensitive(self->save, read_width(self, &width, &error));
  bool is_slide = self->talk && width == 0 && !is_text;
  adw_action_row_set_subtitle(ADW_ACTION_ROW(self->format),
                              describe(format, self->talk != NULL, width > 0));
  gtk_widget_set_visible(GTK_WIDGET(self->form), !self->talk);
  gtk_widget_set_visible(GTK_WIDGET(self->scope), !self->talk);
  gtk_widget_set_visible(GTK_WIDGET(self->view), !self->talk && !is_markdown);
  gtk_widget_set_visible(GTK_WIDGET(self->theme), !is_markdown);
  gtk_widget_set_visible(GTK_WIDGET(self->scale), format == MS_FORMAT_PNG);
  show_row_of(self->title, !is_markdown && !is_slide);
  show_row_of(self->caption, !is_markdown && !is_slide);
  show_row_of(self->legend, !is_text && !is_slide);
  if (error) {
    ms_job_cancel(&self->previewing);
    show_preview(self, &(MsExportResult){.error = error});
    return;
  }

  MsSlide slide = chosen_slide(self);
  MsExportOrder order = order_still(self, &slide);
  order.options.format = is_text ? format : MS_FORMAT_PNG;
  order.options.most_pixels = PREVIEW_PIXELS;
  ms_export_start(&self->previewing, &order, show_preview, self);
}

static void written(void *owner, const MsExportResult *result) {
  MsExportDialog *self = owner;
  gtk_widget_set_sensitive(self->save, TRUE);
  if (result->error) {
    show_preview(self, result);
    return;
  }
  g_autofree char *name = g_filename_display_basename(result->path);
  ms_window_toast(self->window, _("Exported %s"), name);
  if (!self->talk)
    g_object_set_data(G_OBJECT(self->window), LAST_FORMAT_KEY,
                      GUINT_TO_POINTER(adw_combo_row_get_selected(self->format)));
  gtk_window_destroy(GTK_WINDOW(self));
}

static void write_to(void *data, const char *const *paths) {
  MsExportDialog *self = data;
  MsSlide slide = chosen_slide(self);
  MsExportOrder order = order_still(self, &slide);
  order.path = paths[0];
  order.options.scale = scales[adw_combo_row_get_selected(self->scale)];
  bool is_still = ms_format_is_still(order.options.format) || order.options.width > 0;
  if (!is_still && self->talk) {
    order.slides = self->talk->slides;
    order.n_slides = self->talk->n_slides;
    order.options.title = self->talk->title;
  } else if (!is_still) {
    order.options.opening = slide.view.first_step;
    slide.view.first_step = 0;
    slide.view.last_step = MS_NO_STEP;
  }
  ms_job_cancel(&self->previewing);
  gtk_widget_set_sensitive(self->save, FALSE);
  gtk_stack_set_visible_child_name(self->preview, "busy");
  ms_export_start(&self->writing, &order, written, self);
}

static void choose_file(MsExportDialog *self) {
  const MsStage *stage = self->screen.view.primary.stage;
  g_autofree char *subject = self->talk
                                 ? g_strdup(self->talk->title ? self->talk->title : _("Talk"))
                                 : g_strjoin("-", stage->after->name, stage->pass, NULL);
  g_autofree char *valid = g_utf8_make_valid(g_strdelimit(subject, "/\n", '-'), -1);
  g_autofree char *stem = g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), 80));
  g_autofree char *name = g_strconcat(stem, ".", ms_format_extension(chosen_format(self)), NULL);
  MsFileRequest request = {_("Export"), GTK_FILE_CHOOSER_ACTION_SAVE, .suggested_name = name};
  ms_choose_files(GTK_WINDOW(self), &request, write_to, self);
}

char *ms_window_get_code_font(MsWindow *window) {
  g_autofree char *family = g_settings_get_string(ms_window_get_settings(window), "font");
  return *family ? g_steal_pointer(&family) : NULL;
}

static MsExportDialog *dialog_new(MsWindow *window, const MsSlide *slide) {
  MsExportDialog *self = g_object_new(MS_TYPE_EXPORT_DIALOG, "transient-for", window, NULL);
  self->window = window;
  self->screen = (MsSlide){slide->source, ms_view_copy(self->arena, &slide->view)};
  self->font = ms_window_get_code_font(window);
  adw_combo_row_set_selected(self->theme,
                             adw_style_manager_get_dark(adw_style_manager_get_default()));
  return self;
}

static void present(MsExportDialog *self) {
  AdwComboRow *rows[] = {self->format, self->form, self->scope, self->view, self->theme};
  GtkSwitch *switches[] = {self->title, self->caption, self->legend};
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
    ms_listen(rows[i], "notify::selected", update, self);
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    ms_listen(switches[i], "notify::active", update, self);
  ms_listen(self->width, "changed", update, self);
  update(self);
  gtk_window_present(GTK_WINDOW(self));
  gtk_widget_grab_focus(self->save);
}

void ms_export_dialog_show(MsWindow *window) {
  MsExportDialog *self = dialog_new(window, &(MsSlide){NULL, ms_window_get_view(window)});
  const MsView *view = &self->screen.view;
  self->selected = ms_window_get_selected_blocks(window, self->arena);
  if (self->selected.count > 0)
    gtk_string_list_append(GTK_STRING_LIST(adw_combo_row_get_model(self->scope)), _("Selection"));
  adw_combo_row_set_selected(self->scope,
                             view->primary.options.only.count ? SCOPE_VIEW : SCOPE_FUNCTION);
  adw_combo_row_set_selected(self->view, view->mode);
  for (unsigned i = 0; i < G_N_ELEMENTS(forms); i++)
    if (forms[i] == view->primary.options.form)
      adw_combo_row_set_selected(self->form, i);
  adw_combo_row_set_selected(
      self->format, GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(window), LAST_FORMAT_KEY)));
  present(self);
}

void ms_export_dialog_show_talk(MsWindow *window, MsTalk *talk, uint32_t slide) {
  MsExportDialog *self = dialog_new(window, &talk->slides[slide]);
  self->talk = talk;
  ms_arena_borrow(self->arena, talk->arena);
  gtk_window_set_title(GTK_WINDOW(self), _("Export Talk"));
  for (unsigned i = 0; i < G_N_ELEMENTS(formats); i++)
    if (formats[i] == MS_FORMAT_HTML)
      adw_combo_row_set_selected(self->format, i);
  present(self);
}

/* GTK may dispose of a window long after it has closed. */
static void ms_export_dialog_unrealize(GtkWidget *widget) {
  ms_job_cancel(&MS_EXPORT_DIALOG(widget)->previewing);
  ms_job_cancel(&MS_EXPORT_DIALOG(widget)->writing);
  GTK_WIDGET_CLASS(ms_export_dialog_parent_class)->unrealize(widget);
}

static void ms_export_dialog_finalize(GObject *object) {
  MsExportDialog *self = MS_EXPORT_DIALOG(object);
  ms_job_cancel(&self->previewing);
  ms_arena_unref(self->arena);
  g_free(self->font);
  G_OBJECT_CLASS(ms_export_dialog_parent_class)->finalize(object);
}

static void ms_export_dialog_class_init(MsExportDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = ms_export_dialog_finalize;
  widget_class->unrealize = ms_export_dialog_unrealize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/export/ms-export-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, format);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, form);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, scope);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, view);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, theme);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, scale);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, width);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, notice);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, title);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, caption);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, legend);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, preview);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, picture);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, text);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, problem);
  gtk_widget_class_bind_template_child(widget_class, MsExportDialog, save);
  gtk_widget_class_bind_template_callback(widget_class, choose_file);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void ms_export_dialog_init(MsExportDialog *self) {
  self->arena = ms_arena_new();
  gtk_widget_init_template(GTK_WIDGET(self));
}
