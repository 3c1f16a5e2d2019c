#include "mir/file/ms-yaml-rewrite.h"

#include "base/ms-limits.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsScanner *scanner;
  MsSlice text;
  yaml_parser_t parser;
  yaml_emitter_t emitter;
  int depth;
} Rewriter;

static int append_output(void *out, unsigned char *data, size_t length) {
  g_string_append_len(out, (const char *)data, (gssize)length);
  return 1;
}

/* A mark counts characters. */
static const char *place_of(const Rewriter *rewriter, yaml_mark_t mark) {
  const char *at = rewriter->text.start;
  for (size_t n = 0; n < mark.index && at < ms_slice_end(rewriter->text); n++)
    at = g_utf8_next_char(at);
  return at;
}

static bool check_event(Rewriter *rewriter, const yaml_event_t *event) {
  rewriter->depth += ms_yaml_depth_change(event);
  if (event->type == YAML_ALIAS_EVENT)
    return ms_scanner_fail(rewriter->scanner, place_of(rewriter, event->start_mark),
                           _("MIR does not allow YAML aliases"));
  return rewriter->depth <= MS_MAX_NESTING ||
         ms_scanner_refuse(rewriter->scanner, place_of(rewriter, event->start_mark),
                           _("brackets are nested past the limit of %d"), MS_MAX_NESTING);
}

static bool copy_event(Rewriter *rewriter, bool *is_last) {
  yaml_event_t event;
  if (!yaml_parser_parse(&rewriter->parser, &event))
    return ms_scanner_fail(rewriter->scanner, place_of(rewriter, rewriter->parser.problem_mark),
                           _("this is not valid YAML: %s"), rewriter->parser.problem);
  if (!check_event(rewriter, &event)) {
    yaml_event_delete(&event);
    return false;
  }
  *is_last = event.type == YAML_DOCUMENT_END_EVENT || event.type == YAML_STREAM_END_EVENT;
  if (event.type == YAML_MAPPING_START_EVENT && rewriter->depth == 1)
    event.data.mapping_start.style = YAML_BLOCK_MAPPING_STYLE;
  return yaml_emitter_emit(&rewriter->emitter, &event) ||
         ms_scanner_fail(rewriter->scanner, rewriter->text.start, _("this is not valid YAML: %s"),
                         rewriter->emitter.problem);
}

static bool rewrite(MsScanner *scanner, MsSlice text, GString *out) {
  Rewriter rewriter = {scanner, text};
  yaml_parser_initialize(&rewriter.parser);
  yaml_parser_set_input_string(&rewriter.parser, (const unsigned char *)text.start, text.length);
  yaml_emitter_initialize(&rewriter.emitter);
  yaml_emitter_set_output(&rewriter.emitter, append_output, out);
  yaml_emitter_set_unicode(&rewriter.emitter, true);
  yaml_emitter_set_width(&rewriter.emitter, -1);
  bool fine = true;
  for (bool is_last = false; fine && !is_last;)
    fine = copy_event(&rewriter, &is_last);
  yaml_emitter_delete(&rewriter.emitter);
  yaml_parser_delete(&rewriter.parser);
  return fine;
}

bool ms_yaml_rewrite(MsScanner *scanner, MsYamlDocument *document, MsArena *arena) {
  g_autoptr(GString) out = g_string_new(NULL);
  if (!rewrite(scanner, ms_slice(document->content, ms_slice_end(document->text)), out))
    return false;
  ms_scanner_enter_copy(scanner, ms_arena_strdup(arena, out->str), document->content);
  scanner->line = document->line;
  bool found = ms_yaml_next_document(scanner, document);
  return (found && !document->needs_rewrite) ||
         ms_scanner_fail(scanner, scanner->at, _("this function has no “name:”"));
}
