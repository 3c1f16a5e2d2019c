/* The commands that add slides which are no graph, and name the talk. */
#include "talk/ms-talk-feature.h"

#include "model/ms-job.h"
#include "talk/edit/ms-picture-import.h"
#include "talk/edit/ms-slide-field.h"
#include "talk/edit/ms-text-question.h"
#include "talk/ms-code-slide.h"
#include "window/ms-file-chooser.h"

#include <glib/gi18n-lib.h>

static void add_view(MsTalkFeature *self, const MsView *view) {
  ms_talk_feature_insert_slide(self, ms_talk_feature_next_index(self), &(MsSlide){.view = *view},
                               true);
}

/* The first title slide opens the talk, and has its title. */
static void add_title(void *data) {
  MsTalkFeature *self = data;
  const MsTalk *talk = ms_draft_get_talk(self->draft);
  MsSlide slide = {.view.content.kind = MS_SLIDE_TITLE};
  if (talk->n_slides > 0 && talk->slides->view.content.kind == MS_SLIDE_TITLE) {
    add_view(self, &slide.view);
    return;
  }
  slide.view.title = talk->title;
  ms_talk_feature_insert_slide(self, 0, &slide, true);
}

static void add_text(void *data) {
  add_view(data, &(MsView){.content.kind = MS_SLIDE_TEXT});
}

static void add_code(void *data) {
  add_view(data, &(MsView){.content = {.kind = MS_SLIDE_CODE, .code.language = "c"}});
}

void ms_talk_add_code_slide(MsWindow *window, const char *title, const MsSlideCode *code) {
  MsTalkFeature *self = g_object_get_data(G_OBJECT(window), MS_TALK_FEATURE_KEY);
  g_autoptr(GError) error = NULL;
  if (!ms_slide_code.check(code->text, &error)) {
    ms_window_alert(window, _("Could Not Add the Slide"), error);
    return;
  }
  MsSlide slide = {.view = {.title = title, .content = {.kind = MS_SLIDE_CODE, .code = *code}}};
  uint32_t index = ms_talk_feature_next_index(self);
  ms_draft_change(self->draft,
                  ms_talk_splice_slides(ms_draft_get_talk(self->draft), index, 0, &slide), NULL);
  ms_window_toast(window, _("Added as slide %u"), index + 1);
}

/* A picture on its way from a file. Owns its members. */
typedef struct {
  char *path;
  bool replaces; /* It is for the slide in hand. */
  GBytes *png;
  GError *error;
} Import;

static void import_free(void *data) {
  Import *import = data;
  g_free(import->path);
  g_clear_pointer(&import->png, g_bytes_unref);
  g_clear_error(&import->error);
  g_free(import);
}

static void import_picture(void *data, GCancellable *cancellable) {
  Import *import = data;
  import->png = ms_picture_import(import->path, &import->error);
}

static bool has_picture_slide(void *data) {
  const MsSlide *slide = ms_draft_peek_slide(((MsTalkFeature *)data)->draft);
  return slide && slide->view.content.kind == MS_SLIDE_PICTURE;
}

static void imported(void *owner, void *data) {
  MsTalkFeature *self = owner;
  const Import *import = data;
  if (!import->png) {
    ms_window_alert(self->window, _("Could Not Read the Picture"), import->error);
  } else if (import->replaces && has_picture_slide(self)) {
    MsView view = ms_draft_peek_slide(self->draft)->view;
    view.content.picture = import->png;
    ms_slide_edit(self->draft, &view, NULL);
  } else {
    add_view(self, &(MsView){.content = {.kind = MS_SLIDE_PICTURE, .picture = import->png}});
  }
}

static void start_import(MsTalkFeature *self, const char *path, bool replaces) {
  static const MsJobType type = {import_picture, imported, import_free};
  Import import = {.path = g_strdup(path), .replaces = replaces};
  ms_job_start(&self->importing, &type, self, g_memdup2(&import, sizeof import));
}

static void new_picture_chosen(void *data, const char *const *paths) {
  start_import(data, paths[0], false);
}

static void other_picture_chosen(void *data, const char *const *paths) {
  start_import(data, paths[0], true);
}

static void choose_picture(MsTalkFeature *self, MsFilesChosen chosen) {
  MsFileRequest request = {.title = _("Choose a Picture"),
                           .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                           .filter_name = _("Pictures"),
                           .patterns = (const char *const[]){"*.png", "*.PNG", "*.jpg", "*.JPG",
                                                             "*.jpeg", "*.svg", "*.gif", NULL}};
  ms_choose_files(GTK_WINDOW(self->window), &request, chosen, self);
}

static void add_picture(void *data) {
  choose_picture(data, new_picture_chosen);
}

static void replace_picture(void *data) {
  choose_picture(data, other_picture_chosen);
}

static MsTalk *retitle(const MsTalk *talk, const char *title) {
  g_autoptr(MsTalk) renamed = ms_talk_retitle(talk, title);
  if (talk->n_slides == 0 || !ms_slide_names_talk(talk, 0))
    return g_steal_pointer(&renamed);
  MsSlide first = talk->slides[0];
  first.view.title = title;
  return ms_talk_splice_slides(renamed, 0, 1, &first);
}

static void title_answered(MsTalkFeature *self, const char *response, AdwMessageDialog *dialog) {
  g_autofree char *text = ms_text_question_answer(dialog);
  const MsTalk *talk = ms_draft_get_talk(self->draft);
  const char *title = *text ? text : NULL;
  if (g_str_equal(response, "accept") && g_strcmp0(title, talk->title) != 0)
    ms_draft_change(self->draft, retitle(talk, title), NULL);
}

static void rename_talk(void *data) {
  MsTalkFeature *self = data;
  MsTextQuestion question = {.heading = _("Title of the Talk"),
                             .text = ms_draft_get_talk(self->draft)->title,
                             .accept = _("_Rename")};
  ms_window_listen(self->window, ms_text_question_ask(GTK_WINDOW(self->window), &question),
                   "response", G_CALLBACK(title_answered), self);
}

static bool has_talk(void *data) {
  return !ms_draft_is_empty(((MsTalkFeature *)data)->draft);
}

static const MsCommand commands[] = {
    {"add-title-slide", N_("Add a Title Slide"), NULL, MS_TOPIC_TALK, MS_MENU_TALK, add_title},
    {"add-text-slide", N_("Add a Text Slide"), "<Control>m", MS_TOPIC_TALK, MS_MENU_TALK, add_text},
    {"add-code-slide", N_("Add a Code Slide"), NULL, MS_TOPIC_TALK, MS_MENU_TALK, add_code},
    {"add-picture-slide", N_("Add a Picture Slide…"), NULL, MS_TOPIC_TALK, MS_MENU_TALK,
     add_picture},
    {"replace-picture", N_("Choose Another Picture…"), NULL, MS_TOPIC_TALK, 0, replace_picture,
     has_picture_slide},
    {"rename-talk", N_("Rename the Talk…"), "F2", MS_TOPIC_TALK, MS_MENU_TALK, rename_talk,
     has_talk},
};

void ms_talk_add_content_commands(MsTalkFeature *self) {
  ms_window_add_commands(self->window, commands, G_N_ELEMENTS(commands), self);
}
