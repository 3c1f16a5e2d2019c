#include "review/ms-review-marks.h"

#include "base/ms-error.h"
#include "base/ms-file.h"
#include "base/ms-limits.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define HEAD_GROUP "Mirscope Review"
#define VIEW_GROUP "View"

enum {
  VERSION = 1,
  MOST_EARLIER_REVIEWS = 20, /* That are searched for an earlier version of a patch. */
};

/* Of a group. Two windows may each edit one. */
typedef enum {
  PART_SEEN = 1 << 0,
  PART_REST = 1 << 1, /* The note with its place, or the settings. */
} Parts;

/* A group of the key file for each mark, named by its key. */
struct MsReviewMarks {
  GKeyFile *file;
  GHashTable *edited; /* From a group's name to the Parts that were set since loading. */
  GStringChunk *strings;
};

MsReviewMarks *ms_review_marks_new(void) {
  MsReviewMarks marks = {.file = g_key_file_new(),
                         .edited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .strings = g_string_chunk_new(256)};
  g_key_file_set_integer(marks.file, HEAD_GROUP, "version", VERSION);
  return g_memdup2(&marks, sizeof marks);
}

void ms_review_marks_free(MsReviewMarks *marks) {
  g_key_file_unref(marks->file);
  g_hash_table_unref(marks->edited);
  g_string_chunk_free(marks->strings);
  g_free(marks);
}

static const char *get_string(const MsReviewMarks *marks, const char *group, const char *name) {
  g_autofree char *value = g_key_file_get_string(marks->file, group, name, NULL);
  return value ? g_string_chunk_insert_const(marks->strings, value) : NULL;
}

MsReviewMark ms_review_marks_get(const MsReviewMarks *marks, const char *key) {
  if (!marks || !g_key_file_has_group(marks->file, key))
    return (MsReviewMark){.note = ""};
  return (MsReviewMark){.is_seen = g_key_file_get_boolean(marks->file, key, "seen", NULL),
                        .note = get_string(marks, key, "note") ?: "",
                        .is_outdated = g_key_file_get_boolean(marks->file, key, "outdated", NULL)};
}

static void set_string(MsReviewMarks *marks, const char *group, const char *name,
                       const char *value) {
  g_autofree char *valid = value ? g_utf8_make_valid(value, -1) : NULL;
  if (valid)
    g_key_file_set_string(marks->file, group, name, valid);
}

static void note_edit(MsReviewMarks *marks, const char *group, Parts parts) {
  parts |= GPOINTER_TO_UINT(g_hash_table_lookup(marks->edited, group));
  g_hash_table_insert(marks->edited, g_strdup(group), GUINT_TO_POINTER(parts));
}

void ms_review_marks_set(MsReviewMarks *marks, const char *key, const MsReviewRow *row,
                         MsReviewMark mark) {
  MsReviewMark old = ms_review_marks_get(marks, key);
  bool keeps_note = g_str_equal(old.note, mark.note) && old.is_outdated == mark.is_outdated;
  note_edit(marks, key,
            (old.is_seen == mark.is_seen ? 0 : PART_SEEN) | (keeps_note ? 0 : PART_REST));
  g_key_file_remove_group(marks->file, key, NULL);
  if (mark.is_seen)
    g_key_file_set_boolean(marks->file, key, "seen", true);
  if (!*mark.note)
    return;
  set_string(marks, key, "note", mark.note);
  set_string(marks, key, "file", row ? row->file : NULL);
  set_string(marks, key, "function", row ? row->function : NULL);
  if (mark.is_outdated)
    g_key_file_set_boolean(marks->file, key, "outdated", true);
}

const char *ms_review_marks_get_setting(const MsReviewMarks *marks, const char *name) {
  return get_string(marks, VIEW_GROUP, name) ?: "";
}

void ms_review_marks_set_setting(MsReviewMarks *marks, const char *name, const char *value) {
  note_edit(marks, VIEW_GROUP, PART_REST);
  set_string(marks, VIEW_GROUP, name, value ?: "");
}

/* The file. */

static char *name_folder(void) {
  return g_build_filename(g_get_user_data_dir(), "mirscope", "reviews", NULL);
}

char *ms_review_marks_path(const MsReview *review) {
  g_autofree char *folder = name_folder();
  return g_strdup_printf("%s/%s.ini", folder, ms_review_key(review));
}

MsReviewMarks *ms_review_marks_load(const char *path, GError **error) {
  g_autoptr(MsReviewMarks) marks = ms_review_marks_new();
  GStatBuf status;
  if (g_stat(path, &status) != 0)
    return g_steal_pointer(&marks);
  g_autoptr(GBytes) bytes =
      ms_file_check_size(path, (size_t)status.st_size, MS_MAX_NOTES_BYTES, error)
          ? ms_file_read(path, error)
          : NULL;
  if (!bytes)
    return NULL;
  int version = g_key_file_load_from_bytes(marks->file, bytes, G_KEY_FILE_KEEP_COMMENTS, NULL)
                    ? g_key_file_get_integer(marks->file, HEAD_GROUP, "version", NULL)
                    : 0;
  if (version == VERSION)
    return g_steal_pointer(&marks);
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, MS_ERROR, MS_ERROR_WRONG_KIND,
              version > VERSION ? _("%s was saved by a later version of Mirscope")
                                : _("%s does not hold the notes of a review, or is damaged"),
              name);
  return NULL;
}

static Parts part_of(const char *name) {
  return g_str_equal(name, "seen") ? PART_SEEN : PART_REST;
}

static void copy_group(MsReviewMarks *to, const MsReviewMarks *from, const char *group,
                       Parts parts) {
  g_auto(GStrv) old_names = g_key_file_get_keys(to->file, group, NULL, NULL);
  g_auto(GStrv) names = g_key_file_get_keys(from->file, group, NULL, NULL);
  bool is_empty = true;
  note_edit(to, group, parts);
  for (char **name = old_names; name && *name; name++)
    if (parts & part_of(*name))
      g_key_file_remove_key(to->file, group, *name, NULL);
    else
      is_empty = false;
  if (old_names && is_empty)
    g_key_file_remove_group(to->file, group, NULL);
  for (char **name = names; name && *name; name++) {
    g_autofree char *value = g_key_file_get_value(from->file, group, *name, NULL);
    if (parts & part_of(*name))
      g_key_file_set_value(to->file, group, *name, value);
  }
}

static void copy_edits(MsReviewMarks *to, const MsReviewMarks *from) {
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, from->edited);
  for (void *group, *parts; g_hash_table_iter_next(&iter, &group, &parts);)
    copy_group(to, from, group, GPOINTER_TO_UINT(parts));
}

MsReviewMarks *ms_review_marks_copy(const MsReviewMarks *marks) {
  MsReviewMarks *copy = ms_review_marks_new();
  size_t length = 0;
  g_autofree char *text = g_key_file_to_data(marks->file, &length, NULL);
  g_key_file_load_from_data(copy->file, text, length, G_KEY_FILE_NONE, NULL);
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, marks->edited);
  for (void *group, *parts; g_hash_table_iter_next(&iter, &group, &parts);)
    note_edit(copy, group, GPOINTER_TO_UINT(parts));
  return copy;
}

static bool merge_into(const MsReviewMarks *marks, const char *path, GError **error) {
  g_autoptr(MsReviewMarks) saved = ms_review_marks_load(path, error);
  if (!saved)
    return false;
  copy_edits(saved, marks);
  size_t length = 0;
  g_autofree char *text = g_key_file_to_data(saved->file, &length, NULL);
  return ms_file_check_size(path, length, MS_MAX_NOTES_BYTES, error) &&
         ms_file_write(path, text, length, error);
}

/* The lock is on the folder, since saving replaces the file. */
bool ms_review_marks_save(const MsReviewMarks *marks, const char *path, GError **error) {
  g_autofree char *folder = g_path_get_dirname(path);
  int lock = g_mkdir_with_parents(folder, 0700) == 0 ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
  if (lock < 0)
    return ms_file_fail(folder, error);
  flock(lock, LOCK_EX);
  bool is_saved = merge_into(marks, path, error);
  close(lock);
  return is_saved;
}

/* Fitting marks to a review. */

static GHashTable *list_keys(const MsDigest *digest) {
  GHashTable *keys = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t i = 0; i < digest->n_rows; i++)
    g_hash_table_add(keys, digest->rows[i].row->key);
  return keys;
}

/* The names of the groups that have a note on a row which is gone, to free. */
static char **list_orphans(const MsReviewMarks *marks, const MsDigest *digest) {
  g_autoptr(GHashTable) keys = list_keys(digest);
  g_autoptr(GStrvBuilder) orphans = g_strv_builder_new();
  g_auto(GStrv) groups = g_key_file_get_groups(marks->file, NULL);
  for (char **group = groups; *group; group++)
    if (!g_hash_table_contains(keys, *group) && get_string(marks, *group, "file") &&
        get_string(marks, *group, "note"))
      g_strv_builder_add(orphans, *group);
  return g_strv_builder_end(orphans);
}

GArray *ms_review_marks_orphans(const MsReviewMarks *marks, const MsDigest *digest) {
  GArray *notes = g_array_new(false, false, sizeof(MsOrphanNote));
  g_auto(GStrv) orphans = marks ? list_orphans(marks, digest) : NULL;
  for (char **key = orphans; key && *key; key++) {
    MsOrphanNote note = {.file = get_string(marks, *key, "file"),
                         .function = get_string(marks, *key, "function"),
                         .note = get_string(marks, *key, "note")};
    if (!g_key_file_get_boolean(marks->file, *key, "aside", NULL))
      g_array_append_val(notes, note);
  }
  return notes;
}

static void move_notes(MsReviewMarks *marks, const MsDigest *digest) {
  g_auto(GStrv) orphans = list_orphans(marks, digest);
  for (char **key = orphans; *key; key++) {
    const char *file = get_string(marks, *key, "file");
    const char *function = get_string(marks, *key, "function");
    for (uint32_t i = 0; i < digest->n_rows; i++) {
      const MsReviewRow *row = digest->rows[i].row;
      if (!g_str_equal(row->file, file) || g_strcmp0(row->function, function) != 0)
        continue;
      MsReviewMark mark = ms_review_marks_get(marks, row->key);
      if (*mark.note)
        continue;
      mark.note = get_string(marks, *key, "note");
      mark.is_outdated = true;
      ms_review_marks_set(marks, row->key, row, mark);
      ms_review_marks_set(marks, *key, NULL, (MsReviewMark){.note = ""});
      break;
    }
  }
}

static int compare_ages(const void *a, const void *b) {
  GStatBuf first = {0}, second = {0};
  g_stat(*(char *const *)a, &first);
  g_stat(*(char *const *)b, &second);
  return (second.st_mtime > first.st_mtime) - (second.st_mtime < first.st_mtime);
}

static bool shares_row(const MsReviewMarks *marks, const MsDigest *digest) {
  for (uint32_t i = 0; i < digest->n_rows; i++)
    if (g_key_file_has_group(marks->file, digest->rows[i].row->key))
      return true;
  return false;
}

/* A name such as HEAD~1..HEAD stands for one patch after another. If this one has nothing in common
 * with the notes, they are another's: kept for when it comes back, but out of this one's summary.
 */
static void set_aside_others(MsReviewMarks *marks, const MsDigest *digest) {
  if (digest->n_rows == 0 || shares_row(marks, digest))
    return;
  g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t i = 0; i < digest->n_rows; i++)
    g_hash_table_add(files, digest->rows[i].row->file);
  g_auto(GStrv) orphans = list_orphans(marks, digest);
  for (char **key = orphans; *key; key++) {
    bool is_apart = !g_hash_table_contains(files, get_string(marks, *key, "file"));
    g_key_file_set_boolean(marks->file, *key, "aside", is_apart);
    note_edit(marks, *key, PART_REST);
  }
}

/* The latest review that has a mark on one of these rows was of the same patch. */
static void inherit(MsReviewMarks *marks, const MsDigest *digest) {
  g_autofree char *folder = name_folder();
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  g_ptr_array_sort(paths, compare_ages);
  for (uint32_t i = 0; i < MIN(paths->len, MOST_EARLIER_REVIEWS); i++) {
    g_autoptr(MsReviewMarks) earlier = ms_review_marks_load(paths->pdata[i], NULL);
    if (!earlier || !shares_row(earlier, digest))
      continue;
    g_auto(GStrv) groups = g_key_file_get_groups(earlier->file, NULL);
    for (char **group = groups; *group; group++)
      if (!g_str_equal(*group, VIEW_GROUP))
        copy_group(marks, earlier, *group, PART_SEEN | PART_REST);
    return;
  }
}

MsReviewMarks *ms_review_marks_load_for(MsReview *review, const char *path, GError **error) {
  g_autofree char *own = path ? NULL : ms_review_marks_path(review);
  g_autoptr(MsDigest) digest = ms_review_digest(review);
  MsReviewMarks *marks = ms_review_marks_load(path ?: own, error);
  if (marks && own && !g_file_test(own, G_FILE_TEST_EXISTS))
    inherit(marks, digest);
  if (marks) {
    move_notes(marks, digest);
    set_aside_others(marks, digest);
  }
  return marks;
}
