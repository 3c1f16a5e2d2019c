#include "resources/ms-resource-words.h"

#include "base/ms-symbol.h"
#include "mir/debug/ms-debug-loc.h"

#include <glib/gi18n-lib.h>

enum {
  FEW_VALUES = 6,
};

const char *ms_figure_label(MsFigure figure, const MsTarget *target) {
  return figure == MS_FIGURE_SCRATCH && !ms_arch_is_amdgpu(ms_target_arch(target))
             ? _("Stack")
             : ms_figure_name(figure);
}

char *ms_resources_say_limits(const MsResources *resources) {
  /* In the order of MsOccupancyLimits. */
  static const char *const names[] = {N_("VGPRs"), N_("SGPRs"), N_("LDS"), N_("work-group size"),
                                      "amdgpu-waves-per-eu"};
  char *text = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    if (!(resources->limits & 1U << i))
      continue;
    g_autofree char *earlier = text;
    text = earlier ? g_strdup_printf(_("%s and %s"), earlier, _(names[i])) : g_strdup(_(names[i]));
  }
  return text;
}

static char *say_occupancy(const MsResources *resources) {
  unsigned waves = resources->figures[MS_FIGURE_OCCUPANCY];
  g_autofree char *limits = ms_resources_say_limits(resources);
  if (limits)
    return g_strdup_printf(_("%u of %u, by %s"), waves, resources->most_waves, limits);
  return resources->most_waves > 0 ? g_strdup_printf(_("%u of %u"), waves, resources->most_waves)
                                   : g_strdup_printf("%u", waves);
}

char *ms_resources_say(const MsResources *resources, MsFigure figure) {
  if (figure == MS_FIGURE_OCCUPANCY)
    return say_occupancy(resources);
  bool is_size =
      figure == MS_FIGURE_BYTES || figure == MS_FIGURE_SCRATCH || figure == MS_FIGURE_LDS;
  return g_strdup_printf(is_size ? "%'" G_GINT64_FORMAT " B" : "%'" G_GINT64_FORMAT,
                         resources->figures[figure]);
}

static char *say_callee(const MsResources *resources, MsFigure figure) {
  const char *callee = resources->callees[figure];
  if (!callee)
    return NULL;
  if (g_str_equal(callee, MS_UNSEEN_CALLEE))
    return g_strdup(_("assumed for an indirect or external call"));
  g_autofree char *name = ms_symbol_shorten(callee);
  return g_strdup_printf(figure == MS_FIGURE_SCRATCH ? _("with that of %s") : _("set by %s"), name);
}

char *ms_resources_say_cause(const MsResources *resources, MsFigure figure) {
  g_autofree char *callee = say_callee(resources, figure);
  if (figure != MS_FIGURE_SCRATCH || !resources->scratch_may_grow)
    return g_steal_pointer(&callee);
  return callee ? g_strdup_printf(_("%s; may grow at run time"), callee)
                : g_strdup(_("may grow at run time"));
}

const char *ms_resources_unit(const MsResources *resources, MsFigure figure,
                              const MsTarget *target) {
  if ((figure != MS_FIGURE_SPILLS && figure != MS_FIGURE_RELOADS) ||
      resources->figures[figure] <= 0)
    return NULL;
  return ms_arch_is_amdgpu(ms_target_arch(target)) ? _("in 32-bit registers")
                                                   : _("with any in the prologue");
}

char *ms_resources_say_mix(const MsResources *resources) {
  GString *text = g_string_new(NULL);
  for (MsMixKind kind = 0; kind < MS_N_MIX_KINDS; kind++)
    if (resources->mix[kind] > 0)
      g_string_append_printf(text, "%s%s %u", text->len > 0 ? ", " : "", ms_mix_kind_name(kind),
                             resources->mix[kind]);
  return g_string_free(text, false);
}

char *ms_pool_say_count(const MsTarget *target, MsRegPool pool, uint32_t count) {
  const MsArch *arch = ms_target_arch(target);
  const char *name = ms_arch_pool_name(arch, pool);
  if (g_str_equal(name, _("Register")))
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u register", "%u registers", count),
                           count);
  /* Translators: %s is a kind of register, such as VGPR. */
  return g_strdup_printf(
      g_str_has_suffix(name, "R")
          ? g_dngettext(GETTEXT_PACKAGE, "%u %s", "%u %ss", count)
          : g_dngettext(GETTEXT_PACKAGE, "%u %s register", "%u %s registers", count),
      count, name);
}

char *ms_peak_say_place(const MsPeak *peak) {
  const char *label = ms_function_block(peak->function, peak->row.block)->label;
  g_autofree char *line = peak->line ? ms_debug_loc_name(peak->line) : NULL;
  return line ? g_strdup_printf(_("%s at %s"), label, line) : g_strdup(label);
}

char *ms_peak_say_margin(const MsPeak *peak) {
  GString *text = g_string_new(NULL);
  uint32_t budget = peak->budget.pools[peak->pool];
  if (budget > 0 && peak->registers > budget)
    g_string_append_printf(text, _("That is %u over the limit of %u."), peak->registers - budget,
                           budget);
  else if (budget > 0)
    g_string_append_printf(text, _("The limit is %u."), budget);
  if (peak->crossing > 0) {
    g_string_append(text, text->len > 0 ? " " : "");
    g_string_append_printf(text, _("Live across a call (†): %u."), peak->crossing);
  }
  return g_string_free(text, false);
}

char *ms_peak_say_early_values(const MsPeak *peak) {
  if (peak->by_readers < MAX(FEW_VALUES, peak->registers / 4))
    return NULL;
  return g_strdup_printf(
      g_dngettext(
          GETTEXT_PACKAGE,
          "%u holds an argument or a hoisted value, and counts for the next line to read it.",
          "%u hold arguments or hoisted values, and count for the next line to read them.",
          peak->by_readers),
      peak->by_readers);
}

char *ms_remark_say(const MsRemark *remark, bool is_brief) {
  const char *message = is_brief ? remark->brief : remark->message;
  return remark->count > 1 ? g_strdup_printf("%s (%u×)", message, remark->count)
                           : g_strdup(message);
}
