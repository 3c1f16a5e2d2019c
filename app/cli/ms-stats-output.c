#include "ms-stats-output.h"

#include "base/ms-symbol.h"
#include "mir/debug/ms-debug-loc.h"

#include <glib/gi18n-lib.h>

enum {
  LABEL_COLUMNS = 16,
  LINES_TO_LIST = 8,
  REMARKS_TO_LIST = 12,
};

/* Those of a line, and of JSON without --details. */
static const MsFigure brief[] = {
    MS_FIGURE_INSTRUCTIONS, MS_FIGURE_BYTES,     MS_FIGURE_VGPRS,   MS_FIGURE_AGPRS,
    MS_FIGURE_SGPRS,        MS_FIGURE_SPILLS,    MS_FIGURE_RELOADS, MS_FIGURE_SCRATCH,
    MS_FIGURE_LDS,          MS_FIGURE_OCCUPANCY,
};

static const MsFigure further[] = {MS_FIGURE_LOOP_INSTRUCTIONS, MS_FIGURE_REGISTERS,
                                   MS_FIGURE_WAITS};

/* A line. */

static void add_cell(GString *out, const MsResources *resources, MsFigure figure) {
  if (!ms_resources_has(resources, figure))
    return;
  g_string_append_printf(out, "\t%s=%" G_GINT64_FORMAT, ms_figure_key(figure),
                         resources->figures[figure]);
  g_autofree char *limits =
      figure == MS_FIGURE_OCCUPANCY ? ms_resources_say_limits(resources) : NULL;
  g_autofree char *note = limits ? g_strdup_printf(_("limited by %s"), limits)
                                 : ms_resources_say_cause(resources, figure);
  if (note)
    ms_cli_add_row(out, " (%s)", note);
}

void ms_stats_add_line(GString *out, const MsFunctionStats *stats) {
  ms_cli_add_row(out, "%s", stats->name);
  for (size_t i = 0; i < G_N_ELEMENTS(brief); i++) {
    add_cell(out, &stats->resources, brief[i]);
    if (brief[i] == MS_FIGURE_BYTES)
      add_cell(out, &stats->resources, MS_FIGURE_REGISTERS);
  }
  g_string_append_c(out, '\n');
}

/* Details. */

static void add_label(GString *out, const char *label) {
  g_string_append_printf(out, "  %s%*s", label,
                         (int)MAX(LABEL_COLUMNS - g_utf8_strlen(label, -1), 1), "");
}

static void add_figures(GString *out, const MsFunctionStats *stats) {
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++) {
    if (!ms_resources_has(&stats->resources, figure))
      continue;
    g_autofree char *value = ms_resources_say(&stats->resources, figure);
    g_autofree char *cause = ms_resources_say_cause(&stats->resources, figure);
    const char *note = cause ? cause : ms_resources_unit(&stats->resources, figure, stats->target);
    add_label(out, ms_figure_label(figure, stats->target));
    ms_cli_add_row(out, note ? "%s, %s\n" : "%s\n", value, note);
  }
  g_autofree char *mix = ms_resources_say_mix(&stats->resources);
  if (*mix) {
    add_label(out, _("Mix"));
    ms_cli_add_row(out, "%s\n", mix);
  }
}

static void add_share(GString *out, uint32_t registers, uint32_t crossing, const char *place) {
  g_string_append_printf(out, "  %6u  ", registers);
  ms_cli_add_row(out, crossing > 0 ? "%s (%u†)\n" : "%s\n", place, crossing);
}

static void add_shares(GString *out, const MsPeak *peak) {
  MsPeakShare rest = ms_peak_sum_shares(peak, LINES_TO_LIST);
  for (uint32_t i = 0; i < MIN(peak->n_shares, LINES_TO_LIST) && peak->shares[i].line; i++) {
    g_autofree char *place = ms_debug_loc_name(peak->shares[i].line);
    add_share(out, peak->shares[i].registers, peak->shares[i].crossing, place);
  }
  if (rest.registers > 0 && rest.registers < peak->registers)
    add_share(out, rest.registers, rest.crossing, _("others"));
}

static void add_peak(GString *out, const MsPeak *peak, const char *pass) {
  g_autofree char *count = ms_pool_say_count(peak->function->target, peak->pool, peak->registers);
  g_autofree char *place = ms_peak_say_place(peak);
  g_autofree char *margin = ms_peak_say_margin(peak);
  g_autofree char *sentence =
      pass ? g_strdup_printf(_("Peak after %s: %s, in %s."), pass, count, place)
           : g_strdup_printf(_("Peak: %s, in %s."), count, place);
  ms_cli_add_row(out, *margin ? "\n  %s %s\n" : "\n  %s\n", sentence, margin);
  add_shares(out, peak);
  g_autofree char *early = ms_peak_say_early_values(peak);
  if (early)
    ms_cli_add_row(out, "  %s\n", early);
}

static void add_remarks(GString *out, MsRemarks remarks) {
  if (remarks.count > 0)
    g_string_append_printf(out, "\n  %s\n", _("Remarks of llc"));
  for (uint32_t i = 0; i < MIN(remarks.count, REMARKS_TO_LIST); i++) {
    const MsRemark *remark = &remarks.items[i];
    g_autofree char *place = remark->loc ? ms_debug_loc_name(remark->loc) : NULL;
    g_autofree char *message = ms_remark_say(remark, false);
    ms_cli_add_row(out, "    %s%s%s: %s\n", place ? place : "", place ? ": " : "", remark->pass,
                   message);
  }
  if (remarks.count > REMARKS_TO_LIST) {
    uint32_t n_left = remarks.count - REMARKS_TO_LIST;
    g_string_append(out, "    ");
    g_string_append_printf(
        out, g_dngettext(GETTEXT_PACKAGE, "--json lists %u more.", "--json lists %u more.", n_left),
        n_left);
    g_string_append_c(out, '\n');
  }
}

void ms_stats_add_details(GString *out, const MsFunctionStats *stats) {
  g_autofree char *plain = ms_symbol_demangle(stats->name);
  ms_cli_add_row(out, out->len > 0 ? "\n%s (%s)\n" : "%s (%s)\n", plain ? plain : stats->name,
                 stats->resources.is_reported ? _("from llc") : _("counted"));
  add_figures(out, stats);
  for (uint32_t i = 0; i < stats->peaks->len; i++)
    add_peak(out, stats->peaks->pdata[i], stats->peak_pass);
  add_remarks(out, stats->remarks);
}

/* JSON. */

static void add_number(JsonBuilder *json, const char *name, int64_t number, bool is_known) {
  if (is_known)
    ms_json_int(json, name, number);
  else
    ms_json_string(json, name, NULL);
}

static void add_json_figures(JsonBuilder *json, const MsResources *resources,
                             const MsFigure *figures, size_t count) {
  for (size_t i = 0; i < count; i++)
    add_number(json, ms_figure_key(figures[i]), resources->figures[figures[i]],
               ms_resources_has(resources, figures[i]));
}

static void add_json_causes(JsonBuilder *json, const MsResources *resources) {
  /* In the order of MsOccupancyLimits. */
  static const char *const limits[] = {"vgprs", "sgprs", "lds", "group_size", "attribute"};
  add_number(json, "most_occupancy", resources->most_waves, resources->most_waves > 0);
  ms_json_begin_array(json, "limited_by");
  for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
    if (resources->limits & 1U << i)
      json_builder_add_string_value(json, limits[i]);
  json_builder_end_array(json);
  json_builder_begin_object(json_builder_set_member_name(json, "callees"));
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++)
    if (resources->callees[figure])
      ms_json_string(json, ms_figure_key(figure),
                     *resources->callees[figure] ? resources->callees[figure] : NULL);
  json_builder_end_object(json);
}

static void add_json_place(JsonBuilder *json, const MsDebugLoc *loc) {
  g_autofree char *file = loc ? g_utf8_make_valid(loc->file, -1) : NULL;
  ms_json_string(json, "file", file);
  add_number(json, "line", loc ? loc->line : 0, loc != NULL);
}

static void add_json_peak(JsonBuilder *json, const MsPeak *peak, const char *pass) {
  json_builder_begin_object(json);
  ms_json_string(json, "class",
                 ms_arch_pool_name(ms_target_arch(peak->function->target), peak->pool));
  ms_json_string(json, "pass", pass);
  ms_json_int(json, "registers", peak->registers);
  add_number(json, "limit", peak->budget.pools[peak->pool], peak->budget.pools[peak->pool] > 0);
  ms_json_int(json, "across_calls", peak->crossing);
  ms_json_string(json, "block", ms_function_block(peak->function, peak->row.block)->label);
  add_json_place(json, peak->line);
  ms_json_begin_array(json, "live");
  for (const MsPeakShare *share = peak->shares; share < peak->shares + peak->n_shares; share++) {
    json_builder_begin_object(json);
    add_json_place(json, share->line);
    ms_json_int(json, "registers", share->registers);
    ms_json_int(json, "across_calls", share->crossing);
    json_builder_end_object(json);
  }
  json_builder_end_object(json_builder_end_array(json));
}

static void add_json_remark(JsonBuilder *json, const MsRemark *remark) {
  static const char *const kinds[] = {[MS_REMARK_ANALYSIS] = "analysis",
                                      [MS_REMARK_PASSED] = "passed",
                                      [MS_REMARK_MISSED] = "missed"};
  json_builder_begin_object(json);
  ms_json_string(json, "pass", remark->pass);
  ms_json_string(json, "name", remark->name);
  ms_json_string(json, "kind", kinds[remark->kind]);
  add_json_place(json, remark->loc);
  ms_json_string(json, "message", remark->message);
  ms_json_int(json, "count", remark->count);
  json_builder_end_object(json);
}

static void add_json_details(JsonBuilder *json, const MsFunctionStats *stats) {
  add_json_figures(json, &stats->resources, further, G_N_ELEMENTS(further));
  ms_json_bool(json, "reported", stats->resources.is_reported);
  ms_json_bool(json, "scratch_may_grow", stats->resources.scratch_may_grow);
  add_json_causes(json, &stats->resources);
  json_builder_begin_object(json_builder_set_member_name(json, "mix"));
  for (MsMixKind kind = 0; kind < MS_N_MIX_KINDS; kind++)
    if (stats->resources.mix[kind] > 0)
      ms_json_int(json, ms_mix_kind_key(kind), stats->resources.mix[kind]);
  json_builder_end_object(json);
  ms_json_begin_array(json, "peaks");
  for (uint32_t i = 0; i < stats->peaks->len; i++)
    add_json_peak(json, stats->peaks->pdata[i], stats->peak_pass);
  json_builder_end_array(json);
  ms_json_begin_array(json, "remarks");
  for (uint32_t i = 0; i < stats->remarks.count; i++)
    add_json_remark(json, &stats->remarks.items[i]);
  json_builder_end_array(json);
}

void ms_stats_add_json(JsonBuilder *json, const MsFunctionStats *stats, bool with_details) {
  json_builder_begin_object(json);
  ms_json_string(json, "name", stats->name);
  add_json_figures(json, &stats->resources, brief, G_N_ELEMENTS(brief));
  if (with_details)
    add_json_details(json, stats);
  json_builder_end_object(json);
}
