#include "sidebar/ms-pass-chart.h"

#include "overlay/ms-overlay.h"

#include <glib/gi18n-lib.h>

static void add_bar(MsPassChart *chart, MsGauge *gauge, const MsEntryLoad *load,
                    const MsEntryLoad *before) {
  MsRegPool pool = ms_gauge_get_pool(gauge);
  uint32_t peak = load->peak.pools[pool], budget = load->budget.pools[pool];
  uint32_t highest = ms_gauge_get_highest(gauge).pools[pool];
  if (highest == 0 || !ms_gauge_get_target(gauge))
    return;
  bool is_over = budget > 0 && peak > budget;
  g_autofree char *peaks = ms_overlay_describe_peaks(
      ms_gauge_get_target(gauge), before ? before->peak : load->peak, load->peak);
  chart->bar = (double)peak / highest;
  chart->stands_out = is_over || (peak == highest && before && before->peak.pools[pool] < peak);
  chart->bar_text =
      is_over ? g_strdup_printf(_("Peak: %s. That is over the limit of %u."), peaks, budget)
              : g_strdup_printf(_("Peak: %s"), peaks);
}

static char *count_remarks(MsRemarks remarks, const char *pass) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < remarks.count; i++)
    count += ms_remark_is_of_pass(&remarks.items[i], pass);
  return count > 0 ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u remark of llc",
                                                 "%u remarks of llc", count),
                                     count)
                   : NULL;
}

static char *describe_spills(const MsEntryLoad *load, const MsTarget *target) {
  MsSpillCount rows = load->added, registers = load->added_registers;
  return ms_arch_is_amdgpu(ms_target_arch(target))
             ? g_strdup_printf(_("Spills: %u. Reloads: %u. In 32-bit registers: %u and %u."),
                               rows.spills, rows.reloads, registers.spills, registers.reloads)
             : g_strdup_printf(_("Spills: %u. Reloads: %u."), rows.spills, rows.reloads);
}

MsPassChart ms_pass_chart_of(MsGauge *gauge, const MsTimeline *timeline, size_t entry) {
  MsPassChart chart = {0};
  const MsEntry *about = &timeline->entries[entry];
  const MsEntryLoad *load = ms_gauge_get_load(gauge, entry);
  const MsFinalCosts *costs = ms_gauge_get_costs(gauge);
  if (load && ms_source_has_passes(timeline->source))
    add_bar(&chart, gauge, load, ms_gauge_get_load(gauge, ms_timeline_previous(timeline, entry)));
  if (costs && !about->stage)
    chart.remarks = count_remarks(costs->remarks, about->about.pass);
  if (load && load->added.spills > 0 && ms_gauge_get_target(gauge)) {
    uint32_t count = load->added.spills;
    chart.note =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u spill", "%u spills", count), count);
    chart.note_details = describe_spills(load, ms_gauge_get_target(gauge));
    chart.is_alarming = true;
  } else if (costs && about->about.language == MS_LANGUAGE_ASM &&
             ms_resources_has(&costs->resources, MS_FIGURE_BYTES)) {
    chart.note = g_format_size(costs->resources.figures[MS_FIGURE_BYTES]);
  }
  return chart;
}

void ms_pass_chart_clear(MsPassChart *chart) {
  g_free(chart->bar_text);
  g_free(chart->note);
  g_free(chart->note_details);
  g_free(chart->remarks);
}
