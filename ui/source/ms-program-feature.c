/* What a window does for a program that clang compiles: it opens the source pane, and shows compile
 * errors there. */
#include "source/compile/ms-source-program.h"
#include "source/ms-source-link-private.h"
#include "window/ms-features.h"
#include "clang/ms-clang-errors.h"

#define BADGES "compile-errors"

typedef struct {
  MsSourceLink *link;
  char *opened_for;   /* The name of the program that the pane opened itself for, or NULL. */
  bool was_shown;     /* Before that. */
  MsSource *reported; /* The source whose errors are shown, or NULL. */
} Program;

/* A pane that the user closed stays closed, and one that opened by itself goes with its program. */
static void open_pane(Program *self, const MsSource *source) {
  bool is_program = source && ms_source_kind(source) == MS_SOURCE_PROGRAM;
  const char *name = is_program ? ms_source_name(source) : NULL;
  if (g_strcmp0(name, self->opened_for) == 0)
    return;
  if (!self->opened_for)
    self->was_shown = self->link->is_shown;
  g_free(self->opened_for);
  self->opened_for = g_strdup(name);
  ms_source_link_set_shown(self->link, is_program || (self->was_shown && self->link->is_shown));
  if (!is_program)
    return;
  ms_window_make_room_for_companion(self->link->window);
  /* There is something to read while it compiles. */
  g_autofree char *path = g_canonicalize_filename(name, NULL);
  if (!self->link->file)
    ms_source_link_take(self->link, path, 0);
}

/* The rows' own name for the file keeps them linked to it. It may start from any folder above. */
static const char *name_as_rows_do(const MsSourceLink *link, const char *path) {
  const char *const *files = link->shown.rows[0] ? ms_line_rows_files(link->shown.rows[0]) : NULL;
  const char *best = NULL;
  for (; files && *files; files++) {
    g_autofree char *whole = g_canonicalize_filename(*files, NULL);
    g_autofree char *end = g_canonicalize_filename(*files, "/");
    if (g_str_equal(whole, path))
      return *files;
    if (!g_path_is_absolute(*files) && g_str_has_suffix(path, end) &&
        (!best || strlen(*files) > strlen(best)))
      best = *files;
  }
  return best ? best : path;
}

static void show_errors(Program *self, const GArray *errors) {
  g_autoptr(MsArena) arena = ms_arena_new();
  size_t count = errors ? errors->len : 0;
  MsLineBadge *badges = ms_arena_new0(arena, MsLineBadge, count + 1);
  for (size_t i = 0; i < count; i++) {
    const MsCompileError *error = &g_array_index(errors, MsCompileError, i);
    g_autofree char *path = g_canonicalize_filename(error->file, NULL);
    badges[i] = (MsLineBadge){.file = ms_arena_strdup(arena, path),
                              .line = error->line,
                              .tone = error->is_note ? MS_TONE_NEUTRAL : MS_TONE_BAD,
                              .text = error->message,
                              .is_message = true};
  }
  ms_window_set_line_badges(self->link->window, BADGES, badges, count);
  if (count > 0)
    ms_window_show_line(
        self->link->window,
        &(MsDebugLoc){.file = name_as_rows_do(self->link, badges->file), .line = badges->line});
}

static void update(Program *self) {
  MsDocument *document = self->link->document;
  MsSource *source = ms_document_get_latest_source(document);
  if (source || !ms_document_is_loading(document))
    open_pane(self, source ? source : ms_document_get_source(document));
  const MsClangResult *result = self->opened_for && source ? ms_source_program(source) : NULL;
  MsSource *failed = result && result->errors ? source : NULL;
  if (failed == self->reported)
    return;
  g_clear_pointer(&self->reported, ms_source_unref);
  self->reported = failed ? ms_source_ref(failed) : NULL;
  show_errors(self, failed ? result->errors : NULL);
}

static void release(void *data) {
  g_autofree Program *self = data;
  g_free(self->opened_for);
  g_clear_pointer(&self->reported, ms_source_unref);
}

void ms_program_attach(MsWindow *window) {
  Program *self = g_new0(Program, 1);
  self->link = ms_source_link_of(window);
  ms_window_keep(window, self, release);
  ms_window_listen(window, self->link->document, "status-changed", G_CALLBACK(update), self);
}
