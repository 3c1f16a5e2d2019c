/* The commands of the source pane. */
#include "source/ms-source-link-private.h"

#include "base/ms-file.h"
#include "mir/debug/ms-debug-loc.h"
#include "talk/ms-code-slide.h"
#include "window/ms-file-chooser.h"

#include <glib/gi18n-lib.h>

static bool is_shown(void *data) {
  return ((MsSourceLink *)data)->is_shown;
}

static bool can_toggle(void *data) {
  const MsSourceLink *self = data;
  return self->is_shown || ms_display_get_stage(self->display);
}

static void toggle(void *data) {
  MsSourceLink *self = data;
  ms_source_link_set_shown(self, !self->is_shown);
  if (self->is_shown)
    ms_window_make_room_for_companion(self->window);
}

/* The rows of the line. */

static bool has_rows(void *data) {
  const MsSourceLink *self = data;
  return self->lit && self->lit->len > 0;
}

static void next_row(void *data) {
  ms_source_link_step(data, false);
}

static void previous_row(void *data) {
  ms_source_link_step(data, true);
}

/* The chain of calls. */

/* The nearest frame that has a line, further out or further in than the one in hand; or NULL. */
static const MsDebugLoc *neighbour(MsSourceLink *self, bool outwards) {
  const MsDebugLoc *inner = NULL;
  uint32_t depth = 0;
  for (const MsDebugLoc *frame = ms_source_link_chain(self); frame && self->depth != MS_NO_ID;
       frame = frame->inlined_at, depth++) {
    if (frame->line > 0 && depth > self->depth)
      return outwards ? frame : inner;
    inner = frame->line > 0 && depth < self->depth ? frame : inner;
  }
  return outwards ? NULL : inner;
}

static bool has_caller(void *data) {
  return neighbour(data, true) != NULL;
}

static bool has_callee(void *data) {
  return neighbour(data, false) != NULL;
}

static void go_to_caller(void *data) {
  ms_window_show_line(((MsSourceLink *)data)->window, neighbour(data, true));
}

static void go_to_callee(void *data) {
  ms_window_show_line(((MsSourceLink *)data)->window, neighbour(data, false));
}

/* The file. */

static bool can_edit(void *data) {
  const MsSourceLink *self = data;
  return self->is_shown ? self->file && ms_text_loader_get_text(self->loader) : self->line > 0;
}

static void edit(void *data) {
  ms_source_link_open_editor(data);
}

static bool can_locate(void *data) {
  const MsSourceLink *self = data;
  return self->is_shown && self->file;
}

static void located(void *data, const char *const *paths) {
  ms_text_loader_locate(((MsSourceLink *)data)->loader, paths[0]);
}

static void locate(void *data) {
  const MsSourceLink *self = data;
  g_autofree char *name = ms_debug_loc_name(&(MsDebugLoc){.file = self->file});
  g_autofree char *title = g_strdup_printf(_("Locate %s"), name);
  MsFileRequest request = {.title = title, .action = GTK_FILE_CHOOSER_ACTION_OPEN};
  ms_choose_files(GTK_WINDOW(self->window), &request, located, data);
}

static bool shows_text(void *data) {
  return is_shown(data) && can_edit(data);
}

/* This is the one way in which source text leaves the pane. */
static void add_slide(void *data) {
  const MsSourceLink *self = data;
  MsSlideCode code = {0};
  g_autofree char *lines =
      ms_code_view_get_lines(ms_source_pane_get_view(self->pane), &code.first_line);
  if (!lines) {
    ms_window_toast(self->window, "%s", _("Select some lines of the source first"));
    return;
  }
  g_autofree char *name = ms_debug_loc_name(&(MsDebugLoc){.file = self->file});
  const char *dot = strrchr(name, '.');
  code.text = lines;
  code.language = dot ? dot + 1 : NULL;
  ms_talk_add_code_slide(self->window, name, &code);
}

static gboolean reads_file(MsSourceLink *self, const char *path) {
  const MsSourceText *text = ms_text_loader_get_text(self->loader);
  return text && ms_file_would_replace(path, text->path);
}

void ms_source_commands_attach(MsSourceLink *self) {
  static const MsCommand commands[] = {
      {"source", N_("Source"), "<Control>u", MS_TOPIC_SOURCE, MS_MENU_VIEW, toggle, can_toggle,
       is_shown},
      {"next-row-of-line", N_("Next Instruction of the Line"), "<Alt>n", MS_TOPIC_SOURCE, 0,
       next_row, has_rows},
      {"previous-row-of-line", N_("Previous Instruction of the Line"), "<Alt><Shift>n",
       MS_TOPIC_SOURCE, 0, previous_row, has_rows},
      {"go-to-caller", N_("Go Up to the Call"), "<Alt>u", MS_TOPIC_SOURCE, 0, go_to_caller,
       has_caller},
      {"go-to-callee", N_("Go Into the Inlined Code"), "<Alt>i", MS_TOPIC_SOURCE, 0, go_to_callee,
       has_callee},
      {"open-in-editor", N_("Open in Editor"), "F4", MS_TOPIC_SOURCE, MS_MENU_GRAPH, edit,
       can_edit},
      {"locate-source", N_("Locate This File…"), NULL, MS_TOPIC_SOURCE, 0, locate, can_locate},
      {"add-source-slide", N_("Add Source Lines as a Slide"), NULL, MS_TOPIC_SOURCE, MS_MENU_TALK,
       add_slide, shows_text},
  };
  ms_window_add_commands(self->window, commands, G_N_ELEMENTS(commands), self);
  ms_window_listen(self->window, self->window, "reads-file", G_CALLBACK(reads_file), self);
}
