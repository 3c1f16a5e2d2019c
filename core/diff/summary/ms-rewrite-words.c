/* The words for a rewrite: a counted noun as the subject, and a verb that agrees with it. */
#include "diff/summary/ms-rewrite.h"

#include <glib/gi18n-lib.h>

const char *ms_verb_rule(MsRewriteVerb verb) {
  static const char *const rules[MS_N_VERBS] = {[MS_VERB_ADDED] = "added",
                                                [MS_VERB_REMOVED] = "removed",
                                                [MS_VERB_BECOMES] = "becomes",
                                                [MS_VERB_SHRINKS] = "shrinks",
                                                [MS_VERB_PAIRED] = "paired",
                                                [MS_VERB_COMMUTED] = "commuted",
                                                [MS_VERB_EXPANDS] = "expands",
                                                [MS_VERB_MASKS] = "exec-masks",
                                                [MS_VERB_MOVES] = "moved",
                                                [MS_VERB_MOVES_UP] = "moves-up",
                                                [MS_VERB_MOVES_DOWN] = "moves-down",
                                                [MS_VERB_HOISTED] = "hoisted",
                                                [MS_VERB_SUNK] = "sunk",
                                                [MS_VERB_ASSIGNED] = "registers-assigned",
                                                [MS_VERB_OFFSETS] = "stack-offsets",
                                                [MS_VERB_FOLDS] = "constant-folded",
                                                [MS_VERB_REGISTERS] = "other-registers",
                                                [MS_VERB_TARGETS] = "other-targets",
                                                [MS_VERB_CONSTANTS] = "constant-folded",
                                                [MS_VERB_VALUES] = "other-values",
                                                [MS_VERB_RETYPED] = "retyped",
                                                [MS_VERB_RECLASSED] = "reclassed",
                                                [MS_VERB_BUNDLED] = "bundled",
                                                [MS_VERB_UNBUNDLED] = "unbundled",
                                                [MS_VERB_CHANGES] = "changed"};
  return rules[verb];
}

/* Each takes a number. */
static const char *noun_format(MsNoun noun, uint32_t n) {
  switch (noun) {
  case MS_NOUN_SPILL:
    return g_dngettext(GETTEXT_PACKAGE, "%u spill", "%u spills", n);
  case MS_NOUN_RELOAD:
    return g_dngettext(GETTEXT_PACKAGE, "%u reload", "%u reloads", n);
  case MS_NOUN_PROLOGUE:
    return g_dngettext(GETTEXT_PACKAGE, "%u prologue instruction", "%u prologue instructions", n);
  case MS_NOUN_EPILOGUE:
    return g_dngettext(GETTEXT_PACKAGE, "%u epilogue instruction", "%u epilogue instructions", n);
  case MS_NOUN_COPY:
    return g_dngettext(GETTEXT_PACKAGE, "%u copy", "%u copies", n);
  case MS_NOUN_PHI:
    return g_dngettext(GETTEXT_PACKAGE, "%u phi", "%u phis", n);
  case MS_NOUN_DEBUG:
    return g_dngettext(GETTEXT_PACKAGE, "%u debug value", "%u debug values", n);
  case MS_NOUN_WAIT:
    return g_dngettext(GETTEXT_PACKAGE, "%u wait", "%u waits", n);
  case MS_NOUN_BRANCH:
    return g_dngettext(GETTEXT_PACKAGE, "%u branch", "%u branches", n);
  case MS_NOUN_CALL:
    return g_dngettext(GETTEXT_PACKAGE, "%u call", "%u calls", n);
  case MS_NOUN_LDS_READ:
    return g_dngettext(GETTEXT_PACKAGE, "%u LDS read", "%u LDS reads", n);
  case MS_NOUN_LDS_WRITE:
    return g_dngettext(GETTEXT_PACKAGE, "%u LDS write", "%u LDS writes", n);
  case MS_NOUN_SCALAR_LOAD:
    return g_dngettext(GETTEXT_PACKAGE, "%u scalar load", "%u scalar loads", n);
  case MS_NOUN_LOAD:
    return g_dngettext(GETTEXT_PACKAGE, "%u load", "%u loads", n);
  case MS_NOUN_STORE:
    return g_dngettext(GETTEXT_PACKAGE, "%u store", "%u stores", n);
  default:
    return g_dngettext(GETTEXT_PACKAGE, "%u instruction", "%u instructions", n);
  }
}

/* Each takes the subject. */
static const char *verb_format(MsRewriteVerb verb, uint32_t n) {
  switch (verb) {
  case MS_VERB_ADDED:
    return g_dngettext(GETTEXT_PACKAGE, "%s is added", "%s are added", n);
  case MS_VERB_REMOVED:
    return g_dngettext(GETTEXT_PACKAGE, "%s is removed", "%s are removed", n);
  case MS_VERB_BECOMES:
    return g_dngettext(GETTEXT_PACKAGE, "%s gets another opcode", "%s get other opcodes", n);
  case MS_VERB_SHRINKS:
    return g_dngettext(GETTEXT_PACKAGE, "%s shrinks to 32 bits", "%s shrink to 32 bits", n);
  case MS_VERB_PAIRED:
    return g_dngettext(GETTEXT_PACKAGE, "%s takes in a second, as VOPD",
                       "%s each take in a second, as VOPD", n);
  case MS_VERB_COMMUTED:
    return g_dngettext(GETTEXT_PACKAGE, "%s is commuted", "%s are commuted", n);
  case MS_VERB_EXPANDS:
    return g_dngettext(GETTEXT_PACKAGE, "%s is expanded", "%s are expanded", n);
  case MS_VERB_MASKS:
    return g_dngettext(GETTEXT_PACKAGE, "%s becomes an EXEC mask", "%s become EXEC masks", n);
  case MS_VERB_MOVES:
    return g_dngettext(GETTEXT_PACKAGE, "%s moves", "%s move", n);
  case MS_VERB_MOVES_UP:
    return g_dngettext(GETTEXT_PACKAGE, "%s moves up", "%s move up", n);
  case MS_VERB_MOVES_DOWN:
    return g_dngettext(GETTEXT_PACKAGE, "%s moves down", "%s move down", n);
  case MS_VERB_HOISTED:
    return g_dngettext(GETTEXT_PACKAGE, "%s moves to an earlier block", "%s move to earlier blocks",
                       n);
  case MS_VERB_SUNK:
    return g_dngettext(GETTEXT_PACKAGE, "%s moves to a later block", "%s move to later blocks", n);
  case MS_VERB_ASSIGNED:
    return g_dngettext(GETTEXT_PACKAGE, "%s gets physical registers", "%s get physical registers",
                       n);
  case MS_VERB_OFFSETS:
    return g_dngettext(GETTEXT_PACKAGE, "%s gets a stack offset", "%s get stack offsets", n);
  case MS_VERB_FOLDS:
    return g_dngettext(GETTEXT_PACKAGE, "%s takes a constant for a register",
                       "%s take constants for registers", n);
  case MS_VERB_REGISTERS:
    return g_dngettext(GETTEXT_PACKAGE, "%s uses other registers", "%s use other registers", n);
  case MS_VERB_TARGETS:
    return g_dngettext(GETTEXT_PACKAGE, "%s leads elsewhere", "%s lead elsewhere", n);
  case MS_VERB_CONSTANTS:
    return g_dngettext(GETTEXT_PACKAGE, "%s takes a constant for a value",
                       "%s take constants for values", n);
  case MS_VERB_VALUES:
    return g_dngettext(GETTEXT_PACKAGE, "%s uses other values", "%s use other values", n);
  case MS_VERB_RETYPED:
    return g_dngettext(GETTEXT_PACKAGE, "%s gets other types or keywords",
                       "%s get other types or keywords", n);
  case MS_VERB_RECLASSED:
    return g_dngettext(GETTEXT_PACKAGE, "%s gets another register class or type",
                       "%s get other register classes or types", n);
  case MS_VERB_BUNDLED:
    return g_dngettext(GETTEXT_PACKAGE, "%s joins a bundle", "%s join bundles", n);
  case MS_VERB_UNBUNDLED:
    return g_dngettext(GETTEXT_PACKAGE, "%s leaves its bundle", "%s leave their bundles", n);
  default:
    return g_dngettext(GETTEXT_PACKAGE, "%s gets other operands", "%s get other operands", n);
  }
}

static char *say_subject(MsRewrite rewrite, uint32_t n, bool others) {
  if (rewrite.opcode)
    return n == 1 ? g_strdup(rewrite.opcode) : g_strdup_printf("%u %s", n, rewrite.opcode);
  return g_strdup_printf(
      others ? g_dngettext(GETTEXT_PACKAGE, "%u other instruction", "%u other instructions", n)
             : noun_format(rewrite.noun, n),
      n);
}

char *ms_rewrite_say(MsRewrite rewrite, uint32_t count, bool others) {
  g_autofree char *subject = say_subject(rewrite, count, others);
  if (rewrite.result)
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s becomes %s", "%s become %s", count),
                           subject, rewrite.result);
  return g_strdup_printf(verb_format(rewrite.verb, count), subject);
}
