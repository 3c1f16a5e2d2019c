#include "review/ms-review-columns.h"

#include "base/ms-symbol.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

enum {
  FIGURE_WIDTH = 58,
  /* A figure is as wide as its heading with an arrow, in letters of this width. */
  LETTER_WIDTH = 7,
  LONGEST_CELL = 200, /* In bytes; the rest would be cut off unseen. */
};

static const struct {
  const char *key;
  const char *heading;
  const char *meaning;
  int width;
  bool grows;
} columns[MS_COLUMN_FIGURE] = {
    [MS_COLUMN_FUNCTION] = {"function", N_("Function"), N_("Function"), 150, true},
    [MS_COLUMN_FILE] = {"file", N_("File"), N_("File"), 100, true},
    [MS_COLUMN_TARGET] = {"target", N_("Target"),
                          N_("The target on which it fares worst, and how many more there are"),
                          96},
    [MS_COLUMN_KIND] = {"kind", N_("Kind"),
                        N_("“Same”, “renamed”, “reordered” and “flags” are churn"), 68},
    [MS_COLUMN_BALANCE] = {"balance", N_("Cost"),
                           N_("Lower occupancy or more spills are worse, whatever is gained"), 46},
    [MS_COLUMN_PASS] = {NULL, N_("Pass"), N_("First diverging pass"), 130},
    [MS_COLUMN_VERDICT] = {NULL, N_("Check"),
                           N_("It covers the first diverging pass alone, and is no proof."), 88},
    [MS_COLUMN_TO_READ] = {"to_read", N_("To Read"),
                           N_("Lines that are neither churn nor one of the rewrites to read once."),
                           FIGURE_WIDTH},
};

static MsFigure figure_of(MsReviewColumn column) {
  return (MsFigure)(column - MS_COLUMN_FIGURE);
}

/* With only RISC-V listed, the columns of AMDGPU would push its own out of sight. */
static bool is_known(const GPtrArray *listed, MsFigure figure) {
  for (uint32_t i = 0; i < listed->len; i++) {
    const MsReviewRow *row = ((const MsDigestRow *)listed->pdata[i])->row;
    for (uint32_t c = 0; c < row->n_costs; c++)
      if (ms_cost_knows(&row->costs[c], figure))
        return true;
  }
  return false;
}

uint32_t ms_columns_for(const MsDigest *digest, const GPtrArray *listed) {
  uint32_t shown = 1U << MS_COLUMN_FUNCTION | 1U << MS_COLUMN_FILE | 1U << MS_COLUMN_KIND |
                   1U << MS_COLUMN_BALANCE | 1U << MS_COLUMN_TO_READ;
  shown |= (uint32_t)(digest->n_totals > 1) << MS_COLUMN_TARGET;
  shown |= (uint32_t)digest->has_passes << MS_COLUMN_PASS;
  shown |= (uint32_t)digest->has_verdicts << MS_COLUMN_VERDICT;
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++)
    shown |= (uint32_t)(digest->varies[figure] && is_known(listed, figure))
             << (MS_COLUMN_FIGURE + figure);
  return shown;
}

const char *ms_column_sort_key(MsReviewColumn column) {
  return column < MS_COLUMN_FIGURE ? columns[column].key : ms_figure_key(figure_of(column));
}

const char *ms_column_heading(MsReviewColumn column) {
  return column < MS_COLUMN_FIGURE ? _(columns[column].heading)
                                   : ms_figure_short_name(figure_of(column));
}

const char *ms_column_meaning(MsReviewColumn column) {
  return column < MS_COLUMN_FIGURE ? _(columns[column].meaning) : ms_figure_name(figure_of(column));
}

GtkWidget *ms_column_label_new(MsReviewColumn column) {
  return g_object_new(GTK_TYPE_LABEL, "xalign", column >= MS_COLUMN_TO_READ ? 1.0F : 0.0F,
                      "max-width-chars", 1, "single-line-mode", true, "ellipsize",
                      column <= MS_COLUMN_FILE ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END,
                      NULL);
}

void ms_column_size(MsReviewColumn column, GtkWidget *holder) {
  bool is_figure = column >= MS_COLUMN_FIGURE;
  gtk_widget_set_size_request(holder,
                              is_figure ? (int)(g_utf8_strlen(ms_column_heading(column), -1) + 1) *
                                                  LETTER_WIDTH +
                                              LETTER_WIDTH / 2
                                        : columns[column].width,
                              -1);
  gtk_widget_set_hexpand(holder, !is_figure && columns[column].grows);
}

const char *ms_balance_class(MsBalance balance) {
  static const char *const classes[MS_N_BALANCES] = {[MS_BALANCE_WORSE] = "error",
                                                     [MS_BALANCE_MIXED] = "warning",
                                                     [MS_BALANCE_BETTER] = "success",
                                                     [MS_BALANCE_EVEN] = "dim-label"};
  return classes[balance];
}

static char *name_function(const MsReviewRow *row, MsReviewMark mark) {
  g_autofree char *name = row->function ? ms_symbol_shorten(row->function) : NULL;
  return g_strconcat(*mark.note ? "✎ " : "", name || row->failure ? name : _("Other Lines"), NULL);
}

static char *name_target(const MsReviewRow *row, const MsCost *cost) {
  /* The wave size is seldom what tells two rows apart, and the tooltip has it. */
  const char *wave = strstr(cost->target, " · wave");
  int length = (int)(wave ? (size_t)(wave - cost->target) : strlen(cost->target));
  return g_strdup_printf(row->n_costs > 1 ? "%.*s +%u" : "%.*s", length, cost->target,
                         row->n_costs - 1);
}

/* `style` gets a class, or stays NULL. */
static char *describe(MsReviewColumn column, const MsDigestRow *listed, const MsCost *cost,
                      MsReviewMark mark, const char **style) {
  static const char *const verdict_styles[] = {[MS_VERDICT_OK] = "success",
                                               [MS_VERDICT_UNDECIDED] = "dim-label",
                                               [MS_VERDICT_DIFFERS] = "warning",
                                               [MS_VERDICT_WRONG] = "error"};
  const MsReviewRow *row = listed->row;
  switch (column) {
  case MS_COLUMN_FUNCTION:
    *style = mark.is_seen || !row->function ? "dim-label" : NULL;
    return name_function(row, mark);
  case MS_COLUMN_FILE:
    *style = row->function ? "dim-label" : NULL;
    return g_path_get_basename(row->file);
  case MS_COLUMN_TARGET:
    *style = "dim-label";
    return name_target(row, cost);
  case MS_COLUMN_KIND:
    *style = row->failure ? "error" : row->kind < MS_CHURN_CHANGED ? "dim-label" : NULL;
    return g_strdup(ms_review_row_kind_name(row));
  case MS_COLUMN_BALANCE:
    *style = ms_balance_class(ms_cost_balance(cost));
    return g_strdup(ms_balance_name(ms_cost_balance(cost)));
  case MS_COLUMN_PASS:
    return g_strdup(row->divergence.pass);
  case MS_COLUMN_VERDICT:
    *style = verdict_styles[row->head.verdict];
    return ms_review_row_verdict(row);
  case MS_COLUMN_TO_READ:
    return listed->n_to_read > 0 ? g_strdup_printf("%u", listed->n_to_read) : NULL;
  default:
    *style = ms_cost_loss(cost, figure_of(column)) > 0 ? "error" : "success";
    return ms_cost_format_delta(cost, figure_of(column));
  }
}

void ms_column_fill(MsReviewColumn column, GtkWidget *label, const MsDigestRow *listed,
                    const char *target, MsReviewMark mark) {
  const char *style = NULL;
  g_autofree char *text =
      describe(column, listed, ms_review_row_cost(listed->row, target), mark, &style);
  g_autofree char *valid =
      g_utf8_make_valid(text ?: "", (gssize)MIN(strlen(text ?: ""), LONGEST_CELL));
  if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), valid))
    gtk_label_set_text(GTK_LABEL(label), valid);
  g_auto(GStrv) classes = gtk_widget_get_css_classes(label);
  if (*valid && g_strcmp0(classes[0], style) != 0)
    gtk_widget_set_css_classes(label, (const char *[]){style, NULL});
}
