/* A patch from a range of commits, or from the working tree. */
#include "patch/ms-patch-private.h"

#include "patch/ms-checkout.h"
#include "patch/ms-git.h"

#include <glib/gi18n-lib.h>

#define SUBMODULE_MODE "160000"
#define NO_BLOB UINT32_MAX

/* A record of `git diff --raw`. */
typedef struct {
  MsFileChange file;
  const char *stored_path; /* As the file system has it. */
  uint32_t blobs[2];       /* Indexes into the names that git is asked for, or NO_BLOB. */
  bool is_in_tree;         /* Its new version is only in the working tree. */
} Entry;

/* NULL past the last. Each field ends with a NUL. */
static const char *next_field(MsSlice *rest) {
  const char *field = rest->start;
  const char *end = rest->length > 0 ? memchr(field, '\0', rest->length) : NULL;
  if (end)
    *rest = ms_slice(end + 1, ms_slice_end(*rest));
  return end ? field : NULL;
}

static const char *shown_path(MsArena *arena, const char *path) {
  g_autofree char *valid = g_utf8_make_valid(path, -1);
  return ms_arena_strdup(arena, valid);
}

static uint32_t ask_for(GPtrArray *names, const char *name) {
  if (!name[strspn(name, "0")])
    return NO_BLOB;
  g_ptr_array_add(names, g_strdup(name));
  return names->len - 1;
}

/* `record` is ":100644 100644 1f2e… 9a0b… M", and one or two paths follow it. */
static void read_entry(MsArena *arena, const char *record, MsSlice *rest, GPtrArray *names,
                       GArray *entries) {
  g_auto(GStrv) words = g_strsplit(record + 1, " ", -1);
  if (g_strv_length(words) != 5)
    return;
  char status = *words[4];
  const char *old_path = status == 'R' || status == 'C' ? next_field(rest) : NULL;
  const char *path = next_field(rest);
  if (!path)
    return;
  Entry entry = {.file = {.path = shown_path(arena, path),
                          .old_path = old_path ? shown_path(arena, old_path) : NULL,
                          .is_added = status == 'A',
                          .is_removed = status == 'D'},
                 .stored_path = path,
                 .blobs = {NO_BLOB, NO_BLOB}};
  if (g_str_equal(words[0], SUBMODULE_MODE) || g_str_equal(words[1], SUBMODULE_MODE)) {
    entry.file.remark =
        ms_arena_printf(arena, _("A submodule, from %.12s to %.12s."), words[2], words[3]);
  } else {
    entry.blobs[0] = ask_for(names, words[2]);
    entry.blobs[1] = ask_for(names, words[3]);
    entry.is_in_tree = entry.blobs[1] == NO_BLOB && status != 'D';
    if (status != 'A' && status != 'D' && !g_str_equal(words[0], words[1]))
      entry.file.remark = ms_arena_printf(arena, _("The mode becomes %s."), words[1]);
  }
  g_array_append_val(entries, entry);
}

/* `record` is "3\t1\tPATH" from --numstat. A renamed file's two paths follow instead. */
static uint32_t read_count(const char *record, MsSlice *rest) {
  char *end = NULL;
  uint64_t count = g_ascii_strtoull(record, &end, 10);
  count += g_ascii_strtoull(end, &end, 10);
  if (g_str_equal(end, "\t") || g_str_equal(end, "-\t-\t")) {
    next_field(rest);
    next_field(rest);
  }
  return (uint32_t)count;
}

static bool add_entry(MsPatch *patch, Entry *entry, const MsSlice *blobs, const MsCheckout *tree) {
  MsSlice sides[2];
  for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
    sides[i] = entry->blobs[i] == NO_BLOB ? (MsSlice){"", 0} : blobs[entry->blobs[i]];
  g_autoptr(GError) error = NULL;
  if (entry->is_in_tree && tree)
    sides[1] = ms_patch_keep(patch, ms_checkout_read(tree, entry->stored_path, &error));
  if (!error && sides[0].start && sides[1].start) {
    ms_patch_add_whole(patch, entry->file, sides[0], sides[1]);
    return true;
  }
  entry->file.remark = error ? ms_arena_strdup(patch->arena, error->message)
                             : _("The repository lacks its contents, or they are too large.");
  g_array_append_val(patch->files, entry->file);
  return false;
}

static GBytes *list_changes(MsGit *git, const char *range, GError **error) {
  if (!*range || *range == '-') {
    g_set_error(error, MS_ERROR, MS_ERROR_USAGE,
                _("“%s” is no range of commits. Give one such as main..HEAD, or HEAD for the "
                  "working tree."),
                range);
    return NULL;
  }
  const char *const words[] = {"diff",
                               "--raw",
                               "--numstat",
                               "-z",
                               "--no-abbrev",
                               "--find-renames",
                               "--no-ext-diff",
                               "--no-textconv",
                               "--no-color",
                               "--ignore-submodules=dirty",
                               range,
                               "--",
                               NULL};
  return ms_git_run(git, words, NULL, error);
}

MsPatch *ms_patch_from_git(const char *folder, const char *range, GCancellable *cancellable,
                           GError **error) {
  g_autoptr(MsGit) git = ms_git_open(folder, cancellable, error);
  GBytes *listing = git ? list_changes(git, range, error) : NULL;
  if (!listing)
    return NULL;
  g_autoptr(MsPatch) patch = ms_patch_new(range);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
  MsSlice rest = ms_patch_keep(patch, listing);
  for (const char *record; (record = next_field(&rest));) {
    if (*record == ':')
      read_entry(patch->arena, record, &rest, names, entries);
    else
      patch->n_lines += read_count(record, &rest);
  }
  g_autoptr(MsCheckout) tree = ms_git_top(git) ? ms_checkout_open(ms_git_top(git), NULL) : NULL;
  const MsSlice *blobs = ms_patch_check_limits(entries->len, 0, error)
                             ? ms_git_read_blobs(git, names, patch, error)
                             : NULL;
  if (!blobs)
    return NULL;
  for (uint32_t i = 0; i < entries->len; i++) {
    Entry *entry = &g_array_index(entries, Entry, i);
    if (!add_entry(patch, entry, blobs, tree))
      ms_notices_add(patch->notices, 0, 0, _("%s is not read: %s"), entry->file.path,
                     entry->file.remark);
    if (!ms_patch_check_limits(0, patch->n_bytes, error))
      return NULL;
  }
  return g_steal_pointer(&patch);
}
