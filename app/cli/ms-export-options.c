#include "ms-export-options.h"

#include "base/ms-error.h"
#include "talk/ms-talk-file.h"
#include "view/ms-figure.h"

#include <glib/gi18n-lib.h>

/* As GLib gives them. */
typedef struct {
  char *format;
  char *form;
  char *view;
  char *layout;
  char *theme;
  char *scale;
  char *width;
  gboolean animate;
  gboolean changes_only;
  gboolean all_operands;
  gboolean unfold;
  gboolean no_title;
  gboolean no_caption;
  gboolean no_legend;
} Words;

static void words_clear(Words *words) {
  g_free(words->format);
  g_free(words->form);
  g_free(words->view);
  g_free(words->layout);
  g_free(words->theme);
  g_free(words->scale);
  g_free(words->width);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_clear)

static bool refuse(GError **error, const char *message) {
  g_set_error_literal(error, MS_ERROR, MS_ERROR_USAGE, message);
  return false;
}

static bool choose_format(const Words *words, const char *output, MsFormat *format,
                          GError **error) {
  if (!output)
    return refuse(error, _("name the file to write with -o; its extension chooses the format"));
  g_autofree char *name = g_path_get_basename(output);
  const char *dot = strrchr(name, '.');
  bool is_stream = g_str_equal(output, "-") || g_str_has_prefix(output, "/dev/");
  const char *implied = dot ? dot + 1 : is_stream ? "svg" : "";
  if (!ms_format_from_name(words->format ? words->format : implied, format, error))
    return false;
  if (words->animate && *format != MS_FORMAT_SVG && *format != MS_FORMAT_ANIMATED_SVG)
    return refuse(error, _("--animate is for SVG"));
  *format = words->animate ? MS_FORMAT_ANIMATED_SVG : *format;
  return true;
}

static bool choose_theme(const char *word, MsTheme *theme, GError **error) {
  static const char *const names[] = {[MS_THEME_LIGHT] = "light",
                                      [MS_THEME_DARK] = "dark",
                                      [MS_THEME_CONTRAST_LIGHT] = "contrast-light",
                                      [MS_THEME_CONTRAST_DARK] = "contrast-dark",
                                      [MS_THEME_TRANSPARENT] = "transparent",
                                      [MS_THEME_MONO] = "mono"};
  for (*theme = 0; *theme < G_N_ELEMENTS(names); ++*theme)
    if (!word || g_str_equal(word, names[*theme]))
      return true;
  return refuse(error,
                _("--theme takes light, dark, mono, transparent, contrast-light or contrast-dark"));
}

/* GLib's own option for numbers would follow the locale. */
static bool choose_scale(const char *word, double *scale, GError **error) {
  char *end = NULL;
  *scale = word ? g_ascii_strtod(word, &end) : 0;
  return !word || (*end == '\0' && *scale >= 0.01) ||
         refuse(error, _("--scale takes a number, such as 2 or 0.5"));
}

static bool choose_width(const char *word, MsExportOptions *options, GError **error) {
  if (word && !ms_format_takes_width(options->format))
    return refuse(error, _("--width is for a figure in SVG, PDF or PNG"));
  return !word || ms_length_parse(word, &options->width, error);
}

static bool check_fits_input(const MsExportArguments *args, const Words *words, const MsCli *cli,
                             GError **error) {
  if (!ms_path_is_talk(cli->files[0]))
    return args->slide == MS_NOT_GIVEN || refuse(error, _("--slide is for a talk"));
  bool chooses = cli->passes->len > 0 || cli->function || args->step != MS_NOT_GIVEN ||
                 args->compare || args->blocks || words->form || words->view ||
                 words->changes_only || words->all_operands || words->unfold || words->layout;
  return !chooses ||
         refuse(error, _("a talk's slides say what they show; choose one with --slide"));
}

/* The place of `word` among `names`, or -1. No word is the first. */
static int find_word(const char *word, const char *const *names) {
  for (int i = 0; names[i]; i++)
    if (!word || g_str_equal(word, names[i]))
      return i;
  return -1;
}

static bool interpret(MsExportArguments *args, const Words *words, const MsCli *cli,
                      GError **error) {
  MsExportOptions *options = &args->options;
  options->page = (MsPageOptions){.title = args->title,
                                  .no_title = words->no_title,
                                  .no_caption = words->no_caption,
                                  .no_legend = words->no_legend};
  options->opening = UINT32_MAX;
  options->keeps_theme = words->theme != NULL;
  args->view.primary.options = (MsViewOptions){.show_routine = words->all_operands,
                                               .changes_only = words->changes_only,
                                               .unfold_all = words->unfold};
  int form = find_word(words->form, ms_form_names);
  int mode = find_word(words->view, ms_view_mode_names);
  if (form < 0)
    return refuse(error, _("--form takes graph, outline or listing"));
  if (mode < 0)
    return refuse(error, _("--view takes diff, before, after or side-by-side"));
  args->view.primary.options.form = form;
  args->view.mode = mode;
  int engine = find_word(words->layout, ms_engine_names);
  if (engine < 0)
    return refuse(error, _("--layout takes graphviz, steady or auto"));
  args->view.primary.options.engine = engine;
  return choose_format(words, cli->output, &options->format, error) &&
         choose_theme(words->theme, &options->page.theme, error) &&
         choose_scale(words->scale, &options->scale, error) &&
         choose_width(words->width, options, error) && check_fits_input(args, words, cli, error);
}

#define TEXT(name, place, help, value) \
  { name, 0, 0, G_OPTION_ARG_FILENAME, place, help, value }
#define NUMBER(name, place, help) \
  { name, 0, 0, G_OPTION_ARG_INT, place, help, "N" }
#define FLAG(name, place, help) \
  { name, 0, 0, G_OPTION_ARG_NONE, place, help, NULL }

bool ms_export_arguments_parse(MsExportArguments *args, MsCli *cli, const MsSubcommand *command,
                               char ***argv) {
  *args = (MsExportArguments){.step = MS_NOT_GIVEN, .slide = MS_NOT_GIVEN};
  g_auto(Words) words = {0};
  const GOptionEntry entries[] = {
      NUMBER("step", &args->step, N_("Show step N, and not the finished diff; 0 is the input")),
      NUMBER("slide", &args->slide, N_("Of a talk, only slide N")),
      TEXT("format", &words.format, N_("svg, png, pdf, html, dot or md, if OUT does not say"),
           N_("FORMAT")),
      FLAG("animate", &words.animate, N_("Make an SVG that plays the whole pass")),
      TEXT("form", &words.form, N_("graph, outline or listing"), N_("FORM")),
      TEXT("view", &words.view, N_("diff, before, after or side-by-side"), N_("VIEW")),
      TEXT("layout", &words.layout, N_("graphviz or steady; the default goes by size"),
           N_("ENGINE")),
      TEXT("compare", &args->compare, N_("Show this revision of the pass beside it"),
           N_("REVISION")),
      TEXT("blocks", &args->blocks, N_("Only these blocks"), "bb.1,bb.4"),
      FLAG("changes-only", &words.changes_only, N_("Fold away what the pass left alone")),
      FLAG("all-operands", &words.all_operands, N_("Show routine operands, and whole lines")),
      FLAG("unfold", &words.unfold, N_("Show every row of long blocks")),
      TEXT("theme", &words.theme, N_("light, dark, mono or transparent"), N_("THEME")),
      TEXT("width", &words.width, N_("Make a figure this wide, such as 240pt or 85mm"),
           N_("LENGTH")),
      TEXT("scale", &words.scale, N_("Pixels of a PNG for each unit of the picture"), N_("FACTOR")),
      TEXT("title", &args->title, N_("The title, in place of the function's name"), N_("TEXT")),
      FLAG("no-title", &words.no_title, N_("Leave out the title")),
      FLAG("no-caption", &words.no_caption, N_("Leave out the caption and the findings")),
      FLAG("no-legend", &words.no_legend, N_("Leave out the legend")),
      G_OPTION_ENTRY_NULL,
  };
  if (!ms_cli_parse(cli, command, entries, argv))
    return false;
  g_autofree char *title = g_steal_pointer(&args->title);
  args->title = title ? g_utf8_make_valid(title, -1) : NULL;
  g_autoptr(GError) error = NULL;
  if (interpret(args, &words, cli, &error))
    return true;
  ms_cli_report(error);
  return false;
}

void ms_export_arguments_clear(MsExportArguments *args) {
  g_free(args->title);
  g_free(args->compare);
  g_free(args->blocks);
}
