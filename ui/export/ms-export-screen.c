#include "export/ms-export-screen.h"

#include "base/ms-file.h"
#include "export/ms-export.h"
#include "model/ms-job.h"
#include "widgets/ms-style.h"
#include "window/ms-features.h"
#include "window/ms-file-chooser.h"

#include <glib/gi18n-lib.h>

typedef struct {
  GWeakRef window;
  GCancellable *job;
  MsArena *arena; /* Owns all that the rest points to. */
  MsClip clip;
  MsExportOptions options;
  const char *path;
  GError *error;
} Export;

static void export_work(void *data, GCancellable *cancellable) {
  Export *export = data;
  g_autoptr(GBytes) bytes =
      ms_export(&export->clip, 1, &export->options, NULL, cancellable, &export->error);
  if (bytes)
    ms_file_write(export->path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                  &export->error);
}

static void export_done(void *owner, void *data) {
  Export *export = data;
  g_autoptr(MsWindow) window = g_weak_ref_get(&export->window);
  g_autofree char *name = g_filename_display_basename(export->path);
  if (!window || !gtk_widget_get_visible(GTK_WIDGET(window)))
    return;
  if (export->error)
    ms_window_alert(window, _("Could Not Export"), export->error);
  else
    ms_window_toast(window, _("Exported %s"), name);
}

static void export_free(void *data) {
  Export *export = data;
  g_weak_ref_clear(&export->window);
  g_clear_error(&export->error);
  ms_arena_unref(export->arena);
  g_free(export);
}

static MsClipGraph capture_graph(MsArena *arena, MsStage *stage, const char *heading,
                                 MsCanvas *canvas) {
  MsPlacement *placement = ms_canvas_get_placement(canvas);
  ms_arena_own(arena, ms_stage_ref(stage), (GDestroyNotify)ms_stage_unref);
  if (placement)
    ms_arena_own(arena, ms_placement_ref(placement), (GDestroyNotify)ms_placement_unref);
  return (MsClipGraph){stage, ms_arena_strdup(arena, heading),
                       ms_view_options_copy(arena, ms_canvas_get_options(canvas)), placement};
}

static MsClip capture_clip(MsArena *arena, MsWindow *window) {
  MsDisplay *display = ms_window_get_display(window);
  const MsShow *show = ms_display_get_show(display);
  uint32_t step = ms_player_get_step(ms_display_get_player(display));
  MsClip clip = {
      .graph = capture_graph(arena, show->stage, show->heading, ms_window_get_canvas(window, 0)),
      .view = (MsClipView)ms_display_get_mode(display),
      .first_step = step,
      .last_step = step,
  };
  if (show->compared && clip.view == MS_CLIP_SIDE_BY_SIDE)
    clip.compared = capture_graph(arena, show->compared, show->compared_heading,
                                  ms_window_get_canvas(window, 1));
  if (show->difference)
    clip.difference = ms_arena_memdup(arena, show->difference, sizeof *show->difference);
  return clip;
}

void ms_export_screen(MsWindow *window, const char *path) {
  static const MsJobType type = {export_work, export_done, export_free};
  Export *export = g_new0(Export, 1);
  g_weak_ref_init(&export->window, window);
  export->arena = ms_arena_new();
  export->clip = capture_clip(export->arena, window);
  export->options.page.theme = ms_style_theme();
  export->path = ms_arena_strdup(export->arena, path);
  ms_job_start(&export->job, &type, NULL, export);
}

static bool has_graph(void *window) {
  return ms_display_get_show(ms_window_get_display(window))->stage != NULL;
}

static void path_chosen(void *window, const char *const *paths) {
  if (has_graph(window))
    ms_export_screen(window, paths[0]);
}

static void choose_path(void *window) {
  const MsStage *stage = ms_display_get_show(ms_window_get_display(window))->stage;
  g_autofree char *name = g_strdup_printf("%.100s.svg", stage->after->name);
  g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.", '_');
  MsFileRequest request = {_("Export"),     GTK_FILE_CHOOSER_ACTION_SAVE,        false, name,
                           _("SVG images"), (const char *const[]){"*.svg", NULL}};
  ms_choose_files(window, &request, path_chosen, window);
}

void ms_export_attach(MsWindow *window) {
  static const MsCommand command = {"export",     N_("Export…"), "<Control>e", MS_TOPIC_EXPORT,
                                    MS_MENU_FILE, choose_path,   has_graph};
  ms_window_add_commands(window, &command, 1, window);
  ms_window_add_header_button(window, g_object_new(GTK_TYPE_BUTTON, "label", _("Export"),
                                                   "action-name", "win.export", "tooltip-text",
                                                   _("Export as SVG (Ctrl+E)"), NULL));
}
