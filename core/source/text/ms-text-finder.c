#include "source/text/ms-text-finder.h"

#include "source/compile/ms-source-program.h"
#include "source/ms-source-private.h"

/* How far a tree may have moved: the folders that are climbed, and dropped from a path's start. */
enum {
  MOST_LEVELS = 8
};

typedef enum {
  TRUST_ANY,      /* The place is right, whatever the file there holds. */
  TRUST_CHECKSUM, /* It is a guess, and a file of the same name proves nothing. */
} Trust;

typedef struct {
  const MsDebugFile *file;
  GHashTable *tried;
  MsSourceText *found;
  GError *error;
} Finder;

static bool is_done(const Finder *finder) {
  return finder->found && finder->found->state != MS_TEXT_DIFFERS;
}

/* `folder` may be NULL. */
static void try_path(Finder *finder, const char *folder, const char *name, Trust trust) {
  if (is_done(finder) || (trust == TRUST_CHECKSUM && !finder->file->checksum))
    return;
  char *path = folder ? g_build_filename(folder, name, NULL) : g_strdup(name);
  if (!g_hash_table_add(finder->tried, path))
    return;
  g_autoptr(MsSourceText) text =
      ms_source_text_read(path, finder->file, finder->error ? NULL : &finder->error);
  if (!text || (text->state == MS_TEXT_DIFFERS && (finder->found || trust == TRUST_CHECKSUM)))
    return;
  g_clear_pointer(&finder->found, ms_source_text_unref);
  finder->found = g_steal_pointer(&text);
}

/* Tries `name` in the folder of `path`, and in those above it. */
static void try_around(Finder *finder, const char *path, const char *name, Trust trust) {
  g_autofree char *folder = g_canonicalize_filename(path, NULL);
  for (int level = 0; level < MOST_LEVELS; level++) {
    g_autofree char *inner = folder;
    folder = g_path_get_dirname(inner);
    try_path(finder, folder, name, trust);
  }
}

/* The same for each end of the recorded path, the longest first. The bare name is a mere guess
 * outside the folder of `path` itself. */
static void try_ends_around(Finder *finder, const char *path, Trust trust) {
  g_auto(GStrv) parts = g_strsplit_set(finder->file->name, "/\\", -1);
  unsigned n_parts = g_strv_length(parts);
  for (unsigned first = n_parts - MIN(n_parts, MOST_LEVELS); first < n_parts; first++) {
    g_autofree char *end = g_build_filenamev(parts + first);
    if (first + 1 == n_parts) {
      g_autofree char *whole = g_canonicalize_filename(path, NULL);
      g_autofree char *folder = g_path_get_dirname(whole);
      try_path(finder, folder, end, trust);
    }
    try_around(finder, path, end, first + 1 == n_parts ? TRUST_CHECKSUM : trust);
  }
}

/* A name with no directory, as in a log, starts from wherever the compiler ran. */
static void try_recorded(Finder *finder, const char *input) {
  const MsDebugFile *file = finder->file;
  if (g_path_is_absolute(file->name)) {
    try_path(finder, NULL, file->name, TRUST_ANY);
    return;
  }
  g_autofree char *name =
      g_build_filename(file->directory ? file->directory : "", file->name, NULL);
  if (input && !g_path_is_absolute(name))
    try_around(finder, input, name, TRUST_ANY);
  try_path(finder, NULL, name, TRUST_ANY);
}

MsSourceText *ms_source_text_find(const MsTextSearch *search, GError **error) {
  if (search->located)
    return ms_source_text_read(search->located, &search->file, error);
  g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Finder finder = {.file = &search->file, .tried = tried};
  try_recorded(&finder, search->input);
  for (const char *const *other = search->neighbours; other && *other; other++)
    try_ends_around(&finder, *other, TRUST_ANY);
  if (search->input)
    try_ends_around(&finder, search->input, TRUST_CHECKSUM);
  if (finder.found)
    g_clear_error(&finder.error);
  else
    g_propagate_error(error, finder.error);
  return finder.found;
}

MsDebugFiles *ms_source_read_debug_files(MsSource *source, GCancellable *cancellable) {
  if (ms_source_kind(source) == MS_SOURCE_BITCODE) {
    const MsSourceOutput *output = ms_source_output(source, cancellable, NULL);
    return output ? ms_debug_files_new(output->assembly) : NULL;
  }
  MsSlice text = {0};
  GBytes *bytes = source->file.rest ? NULL : source->file.bytes;
  if (ms_source_kind(source) == MS_SOURCE_PROGRAM)
    bytes = ms_source_program(source) ? ms_source_program(source)->ir : NULL;
  if (bytes)
    text.start = g_bytes_get_data(bytes, &text.length);
  return text.start ? ms_debug_files_new(text) : NULL;
}
