#include "llc/ms-dump.h"

#include "assembly/ms-asm-reader.h"
#include "ir/ms-ir-reader.h"
#include "llc/ms-slot-names.h"
#include "mir/body/ms-body-parser.h"
#include "mir/file/ms-object-reader.h"

#include <glib/gi18n-lib.h>

static MsFunction *new_function(const MsDump *dump, const MsDumpOrigin *origin) {
  MsArena *arena = ms_arena_new();
  MsFunctionHeader header = {
      .calling_convention = ms_arena_strdup(arena, origin->calling_convention),
      .signature = ms_arena_strdup(arena, origin->signature),
      .attributes = ms_arena_strdup(arena, origin->attributes),
      .ir_freedom = origin->ir_freedom,
      .machine_info = ms_arena_strdup(arena, origin->machine_info),
      .strictfp = origin->strictfp,
      .optnone = origin->optnone,
      .tracks_liveness = (dump->flags & MS_DUMP_TRACKS_LIVENESS) != 0,
      .denies_ssa = (dump->flags & MS_DUMP_NOT_SSA) != 0,
      .selected = (dump->flags & MS_DUMP_SELECTED) != 0,
  };
  MsFunction *function = ms_arena_new0(arena, MsFunction, 1);
  function->arena = arena;
  function->name = ms_arena_strdup(arena, origin->name);
  function->target = ms_target_ref(origin->target);
  function->header = ms_arena_memdup(arena, &header, sizeof header);
  ms_arena_own(arena, function->target, (GDestroyNotify)ms_target_unref);
  return function;
}

static MsFunction *parse_ir(const MsDump *dump, const MsDumpOrigin *origin, size_t length,
                            GError **error) {
  MsDumpFlags partial = MS_DUMP_CUT_SHORT | MS_DUMP_OF_LOOP | MS_DUMP_OF_REGION;
  return ms_ir_read(&(MsIrText){.name = origin->name,
                                .target = origin->target,
                                .text = {dump->body, length},
                                .is_partial = (dump->flags & partial) != 0},
                    error);
}

static MsFunction *parse(const MsDump *dump, const MsDumpOrigin *origin, size_t length,
                         GError **error) {
  if (dump->language == MS_LANGUAGE_IR)
    return parse_ir(dump, origin, length, error);
  g_autoptr(MsFunction) function = new_function(dump, origin);
  g_auto(MsNames) names = {0};
  ms_names_init(&names, function->arena, ms_target_arch(origin->target));
  MsScanner scanner = {origin->name, {dump->body, dump->length}, dump->body, dump->body + length, 1,
                       error};
  MsParser parser = {&scanner, &names, MS_DIALECT_DUMP,
                     .is_partial = (dump->flags & MS_DUMP_CUT_SHORT) != 0};
  function->objects = ms_read_dumped_objects(function->arena, &scanner);
  return ms_parse_body(&parser, function) ? g_steal_pointer(&function) : NULL;
}

static size_t length_of_lines(const MsDump *dump, uint32_t count) {
  MsSlice rest = {dump->body, dump->length};
  for (MsSlice line; count > 0 && ms_slice_next_line(&rest, &line);)
    count--;
  return dump->length - rest.length;
}

MsFunction *ms_dump_parse(const MsDump *dump, const MsDumpOrigin *origin, GError **error) {
  if (dump->language == MS_LANGUAGE_ASM)
    return ms_asm_read(&(MsAsmBody){.name = origin->name,
                                    .text = {dump->body, dump->length},
                                    .target = origin->target,
                                    .signature = origin->signature,
                                    .data = origin->data},
                       error);
  if (dump->flags & MS_DUMP_WRAPPED) {
    g_set_error_literal(error, MS_ERROR, MS_ERROR_SYNTAX,
                        _("its long lines are wrapped, or other output is mixed into it. Have llc "
                          "write to a file of its own."));
    return NULL;
  }
  /* Checks that the names in it can be shown. */
  if (!g_utf8_validate_len(dump->body, dump->length, NULL)) {
    g_set_error_literal(error, MS_ERROR, MS_ERROR_SYNTAX, _("the text is not UTF-8"));
    return NULL;
  }
  g_autofree char *body =
      dump->language == MS_LANGUAGE_MIR ? ms_slot_names_mend(dump->body, true) : NULL;
  MsDump mended = *dump;
  if (body) {
    mended.body = body;
    mended.length = strlen(body);
    dump = &mended;
  }
  if (!(dump->flags & MS_DUMP_CUT_SHORT))
    return parse(dump, origin, dump->length, error);

  /* Such a dump may end in half a line, or run on into the prose of a report. */
  g_autoptr(GError) first = NULL;
  MsFunction *function = parse(dump, origin, dump->length, &first);
  const MsPlace *place = first ? ms_error_get_place(first) : NULL;
  return function ? function
                  : parse(dump, origin, length_of_lines(dump, place ? place->line - 1 : 0), error);
}

bool ms_dump_is_wave32(const MsDump *dump) {
  return strstr(dump->body, "$exec_hi") == NULL &&
         g_regex_match_simple("\\$exec_lo|implicit(?:-def)? (?:dead |killed "
                              ")?\\$vcc_lo|:sreg_32\\w* = (?:nofpexcept )?(?:V_CMP|SI_IF)",
                              dump->body, G_REGEX_RAW, 0);
}
