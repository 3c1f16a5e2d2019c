#include "talk/ms-talk-file.h"

#include "base/ms-file.h"
#include "base/ms-limits.h"
#include "base/ms-text.h"
#include "talk/ms-stage-reader.h"

#include <glib/gi18n-lib.h>

static bool check_version(MsFieldReader *reader, const yaml_node_t *root) {
  static const MsField fields[] = {{"mirscope", MS_FIELD_INDEX}, {NULL}};
  uint32_t version = 0;
  if (!ms_read_fields(reader, root, fields, &version))
    return false;
  if (version == 0)
    return ms_read_fail(reader, root->start_mark,
                        _("this is not a Mirscope talk, which starts with “mirscope:”"));
  return version <= MS_TALK_VERSION ||
         ms_read_fail(reader, ms_read_member(reader, root, "mirscope")->start_mark,
                      _("this talk is in format version %u, from a newer Mirscope; this one reads "
                        "up to version %d"),
                      version, MS_TALK_VERSION);
}

/* Each version has only added keys, so one set of tables reads them all. */
static MsTalk *read_talk(MsFieldReader *fields) {
  static const MsField frame[] = {{"mirscope"}, {"functions"}, {"stages"}, {NULL}};
  const yaml_node_t *root = ms_field_reader_load(fields);
  MsTalk talk = {0};
  bool read = root && check_version(fields, root) &&
              ms_read_check_keys(fields, root, ms_talk_fields, frame) &&
              ms_read_stages(fields, root) && ms_read_fields(fields, root, ms_talk_fields, &talk);
  return read ? ms_talk_new(&talk) : NULL;
}

MsTalk *ms_talk_parse(const char *file, GBytes *bytes, GError **error) {
  g_autoptr(GBytes) text =
      ms_file_check_size(file, g_bytes_get_size(bytes), MS_MAX_TALK_BYTES, error)
          ? ms_text_from_bytes(file, bytes, error)
          : NULL;
  if (!text)
    return NULL;
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(GHashTable) stages =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, ms_named_stage_free);
  MsFieldReader reader = {
      .file = file, .text = text, .arena = arena, .stages = stages, .error = error};
  MsTalk *talk = read_talk(&reader);
  ms_field_reader_clear(&reader);
  return talk;
}

MsTalk *ms_talk_open(const char *path, GError **error) {
  g_autoptr(GBytes) bytes = ms_file_read(path, error);
  g_autofree char *file = g_filename_display_name(path);
  return bytes ? ms_talk_parse(file, bytes, error) : NULL;
}
