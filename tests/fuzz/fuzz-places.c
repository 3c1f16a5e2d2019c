/* The readers of source places, of the files that they name, and of those files' text. */

#include "ms-fuzz.h"

#include "base/ms-limits.h"
#include "mir/debug/ms-debug-loc.h"
#include "mir/debug/ms-loc-reader.h"
#include "source/text/ms-source-text.h"

static void use_place(const MsDebugLoc *loc, const MsDebugFiles *files) {
  g_autoptr(GString) printed = g_string_new(NULL);
  ms_debug_loc_print(printed, loc, true);
  g_assert_true(g_utf8_validate(printed->str, -1, NULL) && !strchr(printed->str, '\n'));
  uint32_t depth = 0;
  for (const MsDebugLoc *frame = loc; frame; frame = frame->inlined_at) {
    g_assert_cmpuint(++depth, <=, MS_MAX_INLINING);
    g_assert_cmpstr(ms_debug_files_find(files, frame->file, "f").name, ==, frame->file);
  }
  g_autofree char *name = ms_debug_loc_name(ms_debug_loc_own_line(loc));
  ms_debug_loc_matches(loc, name);
}

static void read_places(MsSlice text) {
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(MsMetadata) metadata = ms_metadata_new(text);
  g_autoptr(MsDebugFiles) files = ms_debug_files_new(text);
  g_auto(MsLocReader) reader = {.arena = arena, .metadata = metadata};
  for (MsSlice line; ms_slice_next_line(&text, &line);) {
    const char *row = ms_arena_strndup(arena, line.start, line.length);
    MsSlice pieces[2];
    ms_trailer_without_loc(row, pieces);
    g_assert_cmpuint(pieces[0].length + pieces[1].length, <=, strlen(row));
    use_place(ms_loc_reader_trailer(&reader, row), files);
    use_place(ms_loc_reader_node(&reader, ms_metadata_value_at(line)), files);
    use_place(ms_loc_reader_comment(&reader, line), files);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = ms_fuzz_bytes(data, size);
  MsSlice text = {g_bytes_get_data(bytes, NULL), size};
  if (!text.start)
    return 0;
  read_places(text);
  g_autoptr(MsSourceText) shown = ms_source_text_new("/a.c", text, &(MsDebugFile){0}, NULL);
  if (!shown)
    return 0;
  g_assert_true(g_utf8_validate(shown->text, (gssize)shown->length, NULL));
  g_assert_cmpuint(ms_source_text_follow_line(shown, shown, 1), ==, 1);
  return 0;
}
