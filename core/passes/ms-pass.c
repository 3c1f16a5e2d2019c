#include "passes/ms-pass.h"

#include "base/ms-error.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The registry, in the order of llc's pipeline. */
#define FOR_EACH_PASS(X) \
  X(ms_pass_i1_copies)   \
  X(ms_pass_dpp_combine) \
  X(ms_pass_swap_match)  \
  X(ms_pass_mode_register)

#define DECLARE(pass) extern const MsPass pass;
#define ADDRESS(pass) &pass,
FOR_EACH_PASS(DECLARE)
static const MsPass *const passes[] = {FOR_EACH_PASS(ADDRESS)};

const MsPass *ms_pass_nth(size_t index) {
  return index < G_N_ELEMENTS(passes) ? passes[index] : NULL;
}

static void add_to_list(GString *list, const char *name) {
  g_string_append_printf(list, "%s%s", list->len ? ", " : "", name);
}

static const MsPass *find_pass(const char *name, GError **error) {
  g_autoptr(GString) known = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(passes); i++) {
    if (g_str_equal(passes[i]->name, name))
      return passes[i];
    add_to_list(known, passes[i]->name);
  }
  g_set_error(error, MS_ERROR, MS_ERROR_USAGE, _("there is no built-in pass “%s”; there are: %s"),
              name, known->str);
  return NULL;
}

const MsRevision *ms_revision_find(const MsPass *pass, const char *name) {
  for (const MsRevision *revision = pass->revisions; revision->name; revision++)
    if (g_strcmp0(revision->name, name) == 0)
      return revision;
  return NULL;
}

static const MsRevision *find_revision(const MsPass *pass, const char *name, GError **error) {
  const MsRevision *found = ms_revision_find(pass, name);
  if (found)
    return found;
  g_autoptr(GString) known = g_string_new(NULL);
  for (const MsRevision *revision = pass->revisions; revision->name; revision++)
    add_to_list(known, revision->name);
  g_set_error(error, MS_ERROR, MS_ERROR_USAGE, _("%s has no revision “%s”; it has: %s"), pass->name,
              name, known->str);
  return NULL;
}

bool ms_pass_choice_parse(const char *text, MsPassChoice *choice, GError **error) {
  const char *at = strchr(text, '@');
  g_autofree char *name = at ? g_strndup(text, (size_t)(at - text)) : g_strdup(text);
  choice->pass = find_pass(name, error);
  choice->revision =
      choice->pass ? find_revision(choice->pass, at ? at + 1 : MS_DEFAULT_REVISION, error) : NULL;
  return choice->revision != NULL;
}

char *ms_pass_choice_to_string(MsPassChoice choice) {
  if (choice.revision == choice.pass->revisions)
    return g_strdup(choice.pass->name);
  return g_strconcat(choice.pass->name, "@", choice.revision->name, NULL);
}

MsStage *ms_pass_run(MsPassChoice choice, MsFunction *function, MsRecordMode mode) {
  MsRecorder *recorder = ms_recorder_new(function, choice.pass->name, choice.revision->name, mode);
  g_autofree char *refusal = function->header->language == MS_LANGUAGE_MIR
                                 ? choice.pass->refuse(function)
                                 : g_strdup(_("This pass works on Machine IR."));
  if (refusal)
    ms_recorder_refuse(recorder, "%s", refusal);
  else if (function->n_blocks > 0)
    choice.pass->run(recorder, choice.revision->switches);
  return ms_recorder_finish(recorder);
}

char *ms_pass_refuse_unless_amdgpu(const MsFunction *function) {
  if (ms_arch_is_amdgpu(ms_target_arch(function->target)))
    return NULL;
  return g_strdup_printf(_("This pass is for AMDGPU, and the function's target is %s."),
                         ms_target_label(function->target));
}

char *ms_pass_refuse_unless_amdgpu_ssa(const MsFunction *function) {
  char *refusal = ms_pass_refuse_unless_amdgpu(function);
  const MsInstr *blame = NULL;
  if (refusal || ms_function_is_ssa(function, &blame))
    return refusal;
  if (!blame)
    return g_strdup(_("This pass needs SSA form, and the function says “isSSA: false”."));
  return g_strdup_printf(
      _("This pass needs SSA form, and %s on line %u defines a register again or in part."),
      blame->opcode, blame->line);
}
