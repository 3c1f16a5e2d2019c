/* A patch from the text of a diff. Whole tests are found by applying it, in memory, to a checkout.
 */
#include "patch/ms-patch-private.h"

#include "base/ms-limits.h"
#include "base/ms-put.h"
#include "llc/ms-log-line.h"
#include "patch/ms-apply.h"
#include "patch/ms-checkout.h"
#include "patch/ms-git.h"

#include <glib/gi18n-lib.h>

enum {
  MOST_COMMITS_SEARCHED = 32, /* For the one that a checkout is at, within a series. */
  DEEPEST_ROOT = 3,           /* How far below a checkout's top a patch may have been made. */
  MOST_ROOTS = 4000,
  MOST_ROOT_SEARCHES = 8,
};

/* All that a series does to one file. */
typedef struct {
  GPtrArray *diffs; /* Of MsFileDiff, in order. */
  MsFileChange file;
} History;

/* Where the paths of a patch lie in a checkout. */
typedef struct {
  uint32_t n_dropped; /* Leading folders of theirs. */
  const char *root;   /* What goes ahead of the rest. */
} Mapping;

typedef struct {
  MsPatch *patch;
  MsCheckout *checkout;
  Mapping mapping;  /* The last that worked. */
  GPtrArray *roots; /* The checkout's upper folders; NULL until they are needed. */
  uint32_t n_failed_searches;
} Finder;

static void history_clear(void *history) {
  g_ptr_array_unref(((History *)history)->diffs);
}

static const MsFileDiff *diff_at(const History *history, uint32_t index) {
  return history->diffs->pdata[index];
}

static const char *keep_valid(MsArena *arena, const char *path) {
  g_autofree char *valid = g_utf8_make_valid(path, -1);
  return ms_arena_strdup(arena, valid);
}

static void describe(MsArena *arena, History *history) {
  const MsFileDiff *first = diff_at(history, 0);
  const MsFileDiff *last = diff_at(history, history->diffs->len - 1);
  const char *path = last->new_path ?: last->old_path;
  g_autoptr(GArray) hunks = g_array_new(false, false, sizeof(MsHunk));
  history->file = (MsFileChange){
      .path = keep_valid(arena, path), .is_added = !first->old_path, .is_removed = !last->new_path};
  if (first->old_path && !g_str_equal(first->old_path, path))
    history->file.old_path = keep_valid(arena, first->old_path);
  for (uint32_t i = 0; i < history->diffs->len; i++) {
    g_array_append_vals(hunks, diff_at(history, i)->hunks, diff_at(history, i)->n_hunks);
    history->file.remark = diff_at(history, i)->remark ?: history->file.remark;
  }
  history->file.n_hunks = hunks->len;
  history->file.hunks = ms_arena_memdup(arena, hunks->data, hunks->len * sizeof(MsHunk));
}

static GArray *list_histories(MsArena *arena, const GArray *diffs) {
  GArray *histories = g_array_new(false, false, sizeof(History));
  g_array_set_clear_func(histories, history_clear);
  g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t i = 0; i < diffs->len; i++) {
    MsFileDiff *diff = &g_array_index(diffs, MsFileDiff, i);
    void *found = NULL;
    if (diff->is_copy ||
        !g_hash_table_steal_extended(by_path, diff->old_path ?: diff->new_path, NULL, &found)) {
      found = GUINT_TO_POINTER(histories->len);
      g_array_append_vals(histories, &(History){.diffs = g_ptr_array_new()}, 1);
    }
    g_ptr_array_add(g_array_index(histories, History, GPOINTER_TO_UINT(found)).diffs, diff);
    g_hash_table_insert(by_path, (char *)(diff->new_path ?: diff->old_path), found);
  }
  for (uint32_t i = 0; i < histories->len; i++)
    describe(arena, &g_array_index(histories, History, i));
  return histories;
}

/* Applying a history. */

/* From the text after `done` of the diffs to that before all, or after all. */
static MsApplied walk(const History *history, MsSlice text, uint32_t done, bool backwards) {
  MsApplied total = {.text = g_string_new_len(text.start, (gssize)text.length)};
  uint32_t count = backwards ? done : history->diffs->len - done;
  for (uint32_t i = 0; i < count && total.text; i++) {
    MsApplied step = ms_apply(diff_at(history, backwards ? done - 1 - i : done + i),
                              (MsSlice){total.text->str, total.text->len}, backwards);
    ms_applied_clear(&total);
    total = (MsApplied){.text = step.text,
                        .distance = total.distance + step.distance,
                        .n_matched = total.n_matched + step.n_matched};
  }
  return total;
}

/* The two ends of a history, and how well it fitted the text that they come from. */
typedef struct {
  MsApplied before;
  MsApplied after;
} Ends;

static void ends_clear(Ends *ends) {
  ms_applied_clear(&ends->before);
  ms_applied_clear(&ends->after);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ends, ends_clear)

/* Lines that are only added may fit again where they are already, but then fewer lines match. */
static bool fits_better(const Ends *a, const Ends *b) {
  if (!a->before.text || !a->after.text || !b->before.text)
    return a->before.text && a->after.text;
  uint64_t of_a = a->before.distance + a->after.distance;
  uint64_t of_b = b->before.distance + b->after.distance;
  return of_a != of_b
             ? of_a < of_b
             : a->before.n_matched + a->after.n_matched > b->before.n_matched + b->after.n_matched;
}

static void try_state(const History *history, MsSlice text, uint32_t done, Ends *best) {
  Ends ends = {.before = walk(history, text, done, true)};
  if (ends.before.text)
    ends.after = walk(history, text, done, false);
  if (fits_better(&ends, best)) {
    ends_clear(best);
    *best = ends;
  } else {
    ends_clear(&ends);
  }
}

static MsSlice keep_text(MsPatch *patch, const GString *text) {
  patch->n_bytes += text->len;
  return (MsSlice){ms_arena_strndup(patch->arena, text->str, text->len), text->len};
}

/* `text` is the file after any number of the diffs, or with `is_first` before all. */
static bool complete(MsPatch *patch, History *history, MsSlice raw, bool is_first) {
  g_autoptr(MsArena) scratch = ms_arena_new();
  MsSlice text = raw.start ? ms_patch_plain_text(scratch, raw) : raw;
  uint32_t count = history->diffs->len;
  g_auto(Ends) best = {0};
  for (uint32_t done = 0; text.start && done <= (is_first ? 0 : count); done++)
    if (done == 0 || done == count || count <= MOST_COMMITS_SEARCHED)
      try_state(history, text, done, &best);
  if (!best.before.text)
    return false;
  history->file.before = keep_text(patch, best.before.text);
  history->file.after = keep_text(patch, best.after.text);
  return history->file.is_whole = true;
}

/* A file that is added or removed stands in the patch whole. */
static void complete_alone(MsPatch *patch, History *history) {
  g_auto(MsApplied) before = {0};
  if (history->file.is_removed && !history->file.is_added)
    before = walk(history, (MsSlice){"", 0}, history->diffs->len, true);
  if (history->file.n_hunks > 0 && (history->file.is_added || before.text))
    complete(patch, history,
             before.text ? (MsSlice){before.text->str, before.text->len} : (MsSlice){"", 0}, true);
}

/* A patch with a great deal of context, as from `git diff -U999999`, has a test from its RUN lines
 * to the end of some function. What follows that is the same in both versions. */
static void complete_from_context(MsPatch *patch, History *history) {
  const MsHunk *hunk = history->file.hunks;
  if (history->diffs->len > 1 || history->file.n_hunks != 1 || hunk->old_start > 0)
    return;
  g_autoptr(GString) before = g_string_new(NULL);
  MsSlice rest = hunk->lines, last = {0};
  for (MsSlice line; ms_slice_next_line(&rest, &line);) {
    if (*line.start != '+')
      ms_put_bytes(before, line.start + 1, line.length);
    last = ms_slice_trim(line).length > 0 ? line : last;
  }
  if (ms_slice_is(last, " }") || ms_slice_is(last, " ...") ||
      ms_slice_has_prefix(last, " declare ") || ms_slice_has_prefix(last, " attributes ") ||
      ms_slice_has_prefix(last, " !"))
    complete(patch, history, (MsSlice){before->str, before->len}, true);
}

/* Finding a test in a checkout. */

static bool try_path(Finder *finder, History *history, const char *path, Mapping mapping) {
  for (uint32_t i = 0; i < mapping.n_dropped && path; i++)
    path = strchr(path, '/') ? strchr(path, '/') + 1 : NULL;
  g_autofree char *mapped = path ? g_build_filename(mapping.root, path, NULL) : NULL;
  g_autoptr(GBytes) bytes = mapped ? ms_checkout_read(finder->checkout, mapped, NULL) : NULL;
  return bytes &&
         complete(finder->patch, history,
                  (MsSlice){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)}, false);
}

static bool try_mapping(Finder *finder, History *history, Mapping mapping) {
  const char *first = diff_at(history, 0)->old_path;
  const char *last = diff_at(history, history->diffs->len - 1)->new_path;
  if (!try_path(finder, history, first, mapping) &&
      !(last && !g_str_equal(first, last) && try_path(finder, history, last, mapping)))
    return false;
  finder->mapping = mapping;
  return true;
}

static uint32_t count_folders(const char *path) {
  uint32_t count = 0;
  for (; *path; path++)
    count += *path == '/';
  return count;
}

/* Breadth first. Some are files, in which nothing will be found. */
static GPtrArray *list_roots(const MsCheckout *checkout) {
  GPtrArray *roots = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(roots, g_strdup(""));
  for (uint32_t i = 0; i < roots->len && count_folders(roots->pdata[i]) + 1 < DEEPEST_ROOT; i++) {
    g_autoptr(GPtrArray) names = ms_checkout_list(checkout, roots->pdata[i]);
    for (uint32_t n = 0; names && n < names->len && roots->len < MOST_ROOTS; n++)
      if (!strchr(names->pdata[n], '.'))
        g_ptr_array_add(roots, g_build_filename(roots->pdata[i], names->pdata[n], NULL));
  }
  return roots;
}

static bool find_test(Finder *finder, History *history) {
  if (try_mapping(finder, history, finder->mapping))
    return true;
  uint32_t n_folders = MIN(count_folders(history->file.path), MS_MAX_NESTING);
  for (uint32_t n = 0; n <= n_folders; n++)
    if (try_mapping(finder, history, (Mapping){.n_dropped = n, .root = ""}))
      return true;
  if (finder->n_failed_searches == MOST_ROOT_SEARCHES)
    return false;
  finder->roots = finder->roots ?: list_roots(finder->checkout);
  for (uint32_t i = 1; i < finder->roots->len; i++)
    if (try_mapping(finder, history, (Mapping){.root = finder->roots->pdata[i]}))
      return true;
  finder->n_failed_searches++;
  return false;
}

static bool stays_inside(const History *history) {
  for (uint32_t i = 0; i < history->diffs->len; i++) {
    const MsFileDiff *diff = diff_at(history, i);
    if (!ms_path_stays_inside(diff->old_path ?: "") || !ms_path_stays_inside(diff->new_path ?: ""))
      return false;
  }
  return true;
}

/* Only tests are ever read. The hunks of any other file are all that is shown of it. */
static bool is_wanted(const History *history) {
  return !history->file.is_whole && !history->file.is_added && history->file.n_hunks > 0 &&
         ms_path_may_be_test(history->file.path) &&
         ms_path_may_be_test(diff_at(history, 0)->old_path) && stays_inside(history);
}

/* The checkout may be at another commit, and still have the version that the patch was made of. */
static uint32_t find_in_history(MsPatch *patch, GArray *histories, const char *folder,
                                GCancellable *cancellable) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  g_autoptr(GPtrArray) wanted = g_ptr_array_new();
  for (uint32_t i = 0; i < histories->len; i++) {
    History *history = &g_array_index(histories, History, i);
    if (is_wanted(history) && diff_at(history, 0)->old_blob) {
      g_ptr_array_add(names, (char *)diff_at(history, 0)->old_blob);
      g_ptr_array_add(wanted, history);
    }
  }
  g_autofree char *marker = g_build_filename(folder, ".git", NULL);
  g_autoptr(MsGit) git = names->len > 0 && g_file_test(marker, G_FILE_TEST_EXISTS)
                             ? ms_git_open(folder, cancellable, NULL)
                             : NULL;
  const MsSlice *blobs = git ? ms_git_read_blobs(git, names, patch, NULL) : NULL;
  uint32_t n_found = 0;
  for (uint32_t i = 0; blobs && i < wanted->len; i++)
    n_found += complete(patch, wanted->pdata[i], blobs[i], true);
  return n_found;
}

static bool search_checkout(MsPatch *patch, GArray *histories, const char *folder,
                            uint32_t *n_found, GCancellable *cancellable, GError **error) {
  g_autoptr(MsCheckout) checkout = ms_checkout_open(folder, error);
  Finder finder = {.patch = patch, .checkout = checkout, .mapping = {.root = ""}};
  bool is_fine = checkout != NULL;
  for (uint32_t i = 0; is_fine && i < histories->len; i++) {
    History *history = &g_array_index(histories, History, i);
    *n_found += is_wanted(history) && find_test(&finder, history);
    is_fine = !g_cancellable_set_error_if_cancelled(cancellable, error) &&
              ms_patch_check_limits(0, patch->n_bytes, error);
  }
  g_clear_pointer(&finder.roots, g_ptr_array_unref);
  *n_found += is_fine ? find_in_history(patch, histories, folder, cancellable) : 0;
  return is_fine;
}

static void list_files(MsPatch *patch, const GArray *histories, bool has_checkout) {
  for (uint32_t i = 0; i < histories->len; i++) {
    const History *history = &g_array_index(histories, History, i);
    const MsFileChange *file = &history->file;
    if (!stays_inside(history))
      ms_notices_add(patch->notices, 0, 0, _("%s lies outside the repository, and is not read"),
                     file->path);
    else if (has_checkout && is_wanted(history))
      ms_notices_add(patch->notices, 0, 0,
                     _("the patch does not apply to %s, so its hunks show as fragments"),
                     file->path);
    if (history->diffs->len > 1 && file->is_whole)
      patch->n_lines += ms_line_diff_of_texts(NULL, file->before, file->after);
    else
      for (uint32_t h = 0; h < file->n_hunks; h++)
        patch->n_lines += file->hunks[h].n_changed;
    g_array_append_vals(patch->files, file, 1);
  }
}

/* PowerShell redirects into UTF-16, a terminal leaves colours, and a web page no-break spaces. */
static MsSlice clean_text(MsPatch *patch, GBytes *bytes) {
  MsSlice text = ms_patch_keep(patch, g_bytes_ref(bytes));
  if (ms_slice_has_prefix(text, "\xff\xfe") || ms_slice_has_prefix(text, "\xfe\xff")) {
    size_t length = 0;
    char *converted =
        g_convert(text.start, (gssize)text.length, "UTF-8", "UTF-16", NULL, &length, NULL);
    text = converted ? ms_patch_keep(patch, g_bytes_new_take(converted, length)) : text;
  }
  text = ms_patch_plain_text(patch->arena, text);
  if (!text.start || (!memmem(text.start, text.length, "\033[m\n", strlen("\033[m\n")) &&
                      !memmem(text.start, text.length, "\n\xc2\xa0", strlen("\n\xc2\xa0"))))
    return text;
  GString *clean = g_string_new(NULL);
  g_autoptr(GString) copy = g_string_new(NULL);
  for (MsSlice line; ms_slice_next_line(&text, &line);) {
    ms_log_line_clean(ms_put_bytes(g_string_truncate(copy, 0), line.start, line.length), true);
    ms_put(ms_put(clean, copy->str), "\n");
  }
  return ms_patch_keep(patch, g_string_free_to_bytes(clean));
}

MsPatch *ms_patch_from_text(const char *name, GBytes *bytes, const char *const *checkouts,
                            GCancellable *cancellable, GError **error) {
  g_autoptr(MsPatch) patch = ms_patch_new(name);
  g_autofree char *shown = g_filename_display_name(name);
  MsSlice text = clean_text(patch, bytes);
  if (!text.start) {
    g_set_error(error, MS_ERROR, MS_ERROR_WRONG_KIND, _("%s: this is a binary file, not a patch."),
                shown);
    return NULL;
  }
  /* That is what `git diff` writes when nothing differs. */
  if (ms_slice_trim(text).length == 0)
    return g_steal_pointer(&patch);
  g_autoptr(GArray) diffs = ms_unified_diff_read(patch->arena, shown, text, patch->notices, error);
  if (!diffs || !ms_patch_check_limits(diffs->len, 0, error))
    return NULL;
  g_autoptr(GArray) histories = list_histories(patch->arena, diffs);
  for (uint32_t i = 0; i < histories->len; i++)
    if (ms_path_may_be_test(g_array_index(histories, History, i).file.path))
      complete_alone(patch, &g_array_index(histories, History, i));
  uint32_t n_found = 0;
  for (; *checkouts && n_found == 0; checkouts++)
    if (!search_checkout(patch, histories, *checkouts, &n_found, cancellable, error))
      return NULL;
  for (uint32_t i = 0; i < histories->len; i++)
    if (is_wanted(&g_array_index(histories, History, i)))
      complete_from_context(patch, &g_array_index(histories, History, i));
  list_files(patch, histories, n_found > 0);
  return g_steal_pointer(&patch);
}
