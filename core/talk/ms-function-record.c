#include "talk/ms-function-record.h"

#include "assembly/ms-asm-reader.h"
#include "ir/ms-ir-reader.h"
#include "mir/body/ms-body-parser.h"
#include "mir/ms-printer.h"

#include <string.h>

/* A dump lists all successors, and has no YAML document. */
static bool is_dump(const MsFunction *function) {
  for (uint32_t b = 0; b < function->n_blocks; b++)
    if (function->blocks[b]->successors_inferred)
      return false;
  return !function->header->document;
}

MsFunctionRecord ms_function_record_of(const MsFunction *function, GString *text) {
  ms_print_body_with_places(text, function, false);
  return (MsFunctionRecord){.name = function->name,
                            .target = *ms_target_spec(function->target),
                            .header = *function->header,
                            .is_dump =
                                function->header->language == MS_LANGUAGE_MIR && is_dump(function),
                            .mir = text->str,
                            .objects = function->objects};
}

static MsFunction *parse_mir(const MsFunctionRecord *record, MsArena *strings, GError **error) {
  MsArena *arena = ms_arena_new();
  ms_arena_borrow(arena, strings);
  g_autoptr(MsFunction) function = ms_arena_new0(arena, MsFunction, 1);
  function->arena = arena;
  function->name = record->name;
  function->objects = ms_objects_new(arena, record->objects.items, record->objects.count);
  function->header = ms_arena_memdup(arena, &record->header, sizeof record->header);
  function->target = ms_target_new(&record->target);
  ms_arena_own(arena, function->target, (GDestroyNotify)ms_target_unref);

  g_auto(MsNames) names;
  ms_names_init(&names, arena, ms_target_arch(function->target));
  MsSlice text = {record->mir, strlen(record->mir)};
  MsScanner scanner = {record->id, text, text.start, ms_slice_end(text), 1, error};
  MsParser parser = {&scanner,
                     &names,
                     record->is_dump ? MS_DIALECT_DUMP : MS_DIALECT_MIR,
                     .is_partial = record->is_midway,
                     .is_mixed = true,
                     .is_midway = record->is_midway};
  return ms_parse_body(&parser, function) ? g_steal_pointer(&function) : NULL;
}

MsFunction *ms_function_record_parse(const MsFunctionRecord *record, MsArena *strings,
                                     GError **error) {
  if (record->header.language == MS_LANGUAGE_MIR)
    return parse_mir(record, strings, error);
  g_autoptr(MsTarget) target = ms_target_new(&record->target);
  MsSlice text = {record->mir, strlen(record->mir)};
  /* What a person wrote has labels in place of the heads of blocks. */
  if (record->header.language == MS_LANGUAGE_ASM)
    return ms_asm_read(&(MsAsmBody){.name = record->name,
                                    .text = text,
                                    .target = target,
                                    .is_printed = g_regex_match_simple("^bb\\.[0-9]", record->mir,
                                                                       G_REGEX_MULTILINE, 0),
                                    .objects = record->objects},
                       error);
  return ms_ir_read(&(MsIrText){.name = record->name,
                                .target = target,
                                .text = text,
                                .is_partial = record->is_midway,
                                .is_midway = record->is_midway},
                    error);
}
