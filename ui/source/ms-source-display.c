/* Tells the source pane what to show: the file in hand, what is wrong with it, and its badges. */
#include "source/ms-source-link-private.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsArena *arena;
  MsLineBadge *badges;
  size_t count;
} MsBadgeSet;

static void free_badge_set(void *set) {
  ms_arena_unref(((MsBadgeSet *)set)->arena);
}

GHashTable *ms_badge_sets_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_badge_set);
}

static MsBadgeSet *copy_badges(const MsLineBadge *badges, size_t count) {
  MsArena *arena = ms_arena_new();
  MsBadgeSet set = {arena, ms_arena_memdup(arena, badges, count * sizeof *badges), count};
  for (MsLineBadge *badge = set.badges; badge < set.badges + count; badge++) {
    badge->file = ms_arena_strdup(arena, badge->file);
    badge->text = ms_arena_strdup(arena, badge->text);
    badge->details = ms_arena_strdup(arena, badge->details);
  }
  return ms_arena_memdup(arena, &set, sizeof set);
}

/* Features are released in turn, so one may still call when the link has gone. */
void ms_window_set_line_badges(MsWindow *window, const char *name, const MsLineBadge *badges,
                               size_t count) {
  MsSourceLink *self = ms_source_link_of(window);
  if (!self || (count == 0 && !g_hash_table_remove(self->badges, name)))
    return;
  if (count > 0)
    g_hash_table_insert(self->badges, g_strdup(name), copy_badges(badges, count));
  self->has_new_badges = true;
  ms_source_link_refresh(self);
}

static bool is_on_file(const MsLineBadge *badge, const char *file, const char *path) {
  if (!badge->file || !badge->text || badge->line == 0)
    return false;
  g_autofree char *whole =
      g_path_is_absolute(badge->file) ? g_canonicalize_filename(badge->file, NULL) : NULL;
  return g_str_equal(badge->file, file) || g_strcmp0(whole, path) == 0;
}

static void show_badges(MsSourceLink *self, const MsSourceText *text) {
  g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(MsLineBadge));
  g_autofree char *path = text ? g_canonicalize_filename(text->path, NULL) : NULL;
  g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(self->badges), (GCompareFunc)strcmp);
  for (const GList *name = names; name && text && !self->is_earlier; name = name->next) {
    const MsBadgeSet *set = g_hash_table_lookup(self->badges, name->data);
    for (size_t i = 0; i < set->count; i++)
      if (is_on_file(&set->badges[i], self->file, path))
        g_array_append_val(own, set->badges[i]);
  }
  ms_code_view_set_badges(ms_source_pane_get_view(self->pane), (MsLineBadge *)own->data, own->len);
}

void ms_source_link_load(MsSourceLink *self) {
  if (!self->file || !(self->is_shown || self->wants_editor))
    return;
  const MsOrigin *origin = ms_document_get_origin(self->document);
  const MsStage *stage = ms_display_get_stage(self->display);
  MsSourceText *before = ms_text_loader_get_text(self->loader);
  ms_text_loader_ask(
      self->loader,
      &(MsTextRequest){
          .file = self->file,
          .source = self->is_earlier ? self->earlier : ms_document_get_source(self->document),
          .input = origin && !origin->bytes ? origin->name : NULL,
          .function = stage ? stage->after->name : NULL,
          .is_earlier = self->is_earlier,
      });
  self->has_new_badges |= before != ms_text_loader_get_text(self->loader);
}

/* While the file is being compiled anew, it would only flash by. */
static void explain_text(MsSourceLink *self, MsPaneContent *content) {
  bool is_stale = content->text->state == MS_TEXT_DIFFERS &&
                  !ms_text_loader_is_busy(self->loader) && !ms_document_is_loading(self->document);
  if (ms_text_loader_is_kept(self->loader))
    content->notice = _("This is the file as it was before the edit.");
  else if (is_stale && !ms_document_get_error(self->document))
    content->notice = _("This file differs from the one that was compiled, so lines may be off.");
  content->offers_locating = is_stale && content->notice && !self->is_earlier;
}

static MsPaneContent describe_file(MsSourceLink *self) {
  const GError *error = ms_text_loader_get_error(self->loader);
  if (!self->file)
    return self->shown.rows[0]
               ? (MsPaneContent){.heading = _("No Source Lines"),
                                 .notice = _("This code does not say where it comes from. "
                                             "Compile it with -g or -gline-tables-only.")}
               : (MsPaneContent){0};
  MsPaneContent content = {.file = self->file, .text = ms_text_loader_get_text(self->loader)};
  if (content.text) {
    explain_text(self, &content);
  } else if (error) {
    content.heading = g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT)
                          ? _("The Source File Is Missing")
                          : _("The Source File Cannot Be Shown");
    content.notice = error->message;
    content.offers_locating = true;
  }
  return content;
}

static char *describe_line(MsSourceLink *self) {
  uint32_t count = self->lit ? self->lit->len : 0;
  uint32_t current = ms_source_link_count_selected(self);
  if (self->line == 0 && ms_display_get_selection(self->display).instr)
    return g_strdup(_("This instruction has no line"));
  if (!self->lit)
    return self->line > 0 ? g_strdup_printf(_("Line %u"), self->line) : g_strdup("");
  if (count == 0)
    return g_strdup_printf(_("Line %u: no code"), self->line);
  if (current > 0)
    return g_strdup_printf(_("Line %u: %u of %u"), self->line, current, count);
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "Line %u: %u instruction", "Line %u: %u instructions", count),
      self->line, count);
}

void ms_source_link_refresh(MsSourceLink *self) {
  ms_window_update_commands(self->window);
  if (!self->is_shown)
    return;
  MsCodeView *view = ms_source_pane_get_view(self->pane);
  MsPaneContent content = describe_file(self);
  ms_code_view_set_line(view, self->line);
  ms_source_pane_show(self->pane, &content);
  if (self->has_new_badges)
    show_badges(self, content.text);
  self->has_new_badges = false;
  gtk_widget_queue_draw(GTK_WIDGET(view));
  /* What was said stays while the rows of the next stage are found. */
  if (self->indexing)
    return;
  const MsDebugLoc *chain = ms_source_link_chain(self);
  g_autofree char *status = describe_line(self);
  ms_source_pane_set_status(self->pane, status, chain && chain->inlined_at);
  ms_source_pane_set_files(self->pane,
                           self->shown.rows[0] ? ms_line_rows_files(self->shown.rows[0]) : NULL);
}

static bool has_code(void *data, uint32_t line) {
  const MsSourceLink *self = data;
  return self->file && self->shown.rows[0] &&
         ms_line_rows_next_line(self->shown.rows[0], self->file, line) == line;
}

static void apply_font(MsSourceLink *self) {
  g_autofree char *family = g_settings_get_string(ms_window_get_settings(self->window), "font");
  ms_code_view_set_font(ms_source_pane_get_view(self->pane), family);
}

void ms_source_link_dress_pane(MsSourceLink *self) {
  ms_code_view_mark_lines(ms_source_pane_get_view(self->pane), has_code, self);
  ms_window_listen(self->window, ms_window_get_settings(self->window), "changed::font",
                   G_CALLBACK(apply_font), self);
  apply_font(self);
}
