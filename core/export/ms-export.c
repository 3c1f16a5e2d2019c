#include "export/ms-export.h"

#include "base/ms-error.h"
#include "base/ms-install.h"
#include "export/ms-paint-module.h"
#include "export/ms-png.h"
#include "export/ms-view-text.h"
#include "export/ms-writers.h"
#include "export/pdf/ms-pdf-pack.h"
#include "scene/output/ms-svg.h"
#include "view/ms-figure.h"

#include <glib/gi18n-lib.h>
#include <gmodule.h>
#include <math.h>

/* cairo's limit on a side, and a bound on memory and time. */
#define LONGEST_PNG_SIDE 32000.0
#define MOST_PNG_PIXELS 250e6
#define USUAL_PNG_PIXELS 40e6
#define FIGURE_PIXELS_PER_POINT (300 / 72.0)
#define ROUNDING 1e-6
#define POINTS_PER_PIXEL 0.75
#define LARGEST_PDF_SIDE 14400 /* In points. */

static const struct {
  const char *name;
  const char *extension;
  MsPageCamera camera;
} formats[MS_N_FORMATS] = {
    [MS_FORMAT_SVG] = {"svg", "svg"},
    [MS_FORMAT_PNG] = {"png", "png"},
    [MS_FORMAT_DOT] = {"dot", "dot"},
    [MS_FORMAT_MARKDOWN] = {"md", "md"},
    [MS_FORMAT_ANIMATED_SVG] = {"animated-svg", "svg", MS_PAGES_FOLLOW_ALWAYS},
    [MS_FORMAT_HTML] = {"html", "html", MS_PAGES_FOLLOW_ALWAYS},
    [MS_FORMAT_PDF] = {"pdf", "pdf", MS_PAGES_FOLLOW_STEPS},
};

const char *ms_format_name(MsFormat format) {
  return formats[format].name;
}

const char *ms_format_extension(MsFormat format) {
  return formats[format].extension;
}

bool ms_format_from_name(const char *name, MsFormat *format, GError **error) {
  g_autoptr(GString) known = g_string_new(NULL);
  for (*format = 0; *format < MS_N_FORMATS; ++*format) {
    if (g_ascii_strcasecmp(name, formats[*format].name) == 0)
      return true;
    g_string_append_printf(known, "%s%s", known->len ? ", " : "", formats[*format].name);
  }
  return ms_fail(error, MS_ERROR_USAGE, _("there is no format “%s”; there are: %s"), name,
                 known->str);
}

static const MsPaintModule *load_paint_module(GError **error) {
  g_autofree char *path = ms_install_find_helper(MS_PAINT_MODULE_FILE, error);
  GModule *module = path ? g_module_open_full(path, G_MODULE_BIND_LOCAL, error) : NULL;
  void *symbol = NULL;
  if (!module)
    return NULL;
  /* Pango registers types, which cannot be unloaded. */
  g_module_make_resident(module);
  if (!g_module_symbol(module, MS_PAINT_MODULE_SYMBOL, &symbol))
    g_set_error_literal(error, MS_ERROR, MS_ERROR_CHILD, g_module_error());
  return symbol;
}

static double scale_to_fit(MsRect bounds, double pixels) {
  return MIN(LONGEST_PNG_SIDE / MAX(bounds.width, bounds.height),
             sqrt(pixels / (bounds.width * bounds.height)));
}

static double usual_pixels(const MsExportOptions *options) {
  return options->most_pixels > 0 ? options->most_pixels : USUAL_PNG_PIXELS;
}

static GBytes *export_png(const MsScene *scene, const MsExportOptions *options, GError **error) {
  double most = scale_to_fit(scene->bounds, MOST_PNG_PIXELS);
  if (options->scale > most) {
    g_set_error(
        error, MS_ERROR, MS_ERROR_LIMIT,
        _("the picture is too large for a PNG at this scale; %d%% would fit, and SVG has no limit"),
        (int)(most * 100));
    return NULL;
  }
  double scale = options->scale > 0 ? options->scale
                                    : MIN(1, scale_to_fit(scene->bounds, usual_pixels(options)));
  const MsPaintModule *module = load_paint_module(error);
  return module ? module->png(scene, scale, options->font, error) : NULL;
}

static GBytes *export_still(const MsPageSequence *sequence, const MsExportOptions *options,
                            const char *title, GError **error) {
  g_autoptr(MsScene) scene = ms_page_sequence_draw(sequence, sequence->n_stops - 1, 1);
  if (options->format == MS_FORMAT_PNG)
    return export_png(scene, options, error);
  GString *out = g_string_new(NULL);
  ms_svg_write(out, scene, title);
  return g_string_free_to_bytes(out);
}

typedef struct {
  const MsPageSequence *sequence;
  const MsSize *sizes; /* By stop. */
} Pages;

/* Whether two stops show as much of one view. The whole of a graph may be as wide as a part. */
static bool are_alike(const MsStop *a, const MsStop *b) {
  for (uint32_t i = 0; a->view == b->view && i < a->n_panes; i++)
    if (ms_rect_is_empty(a->panes[i].viewport) != ms_rect_is_empty(b->panes[i].viewport))
      return false;
  return a->view == b->view;
}

/* A view's pages get one height, or a viewer would zoom in and out as the caption changes. */
static MsSize *size_pages(const MsPageSequence *sequence) {
  uint32_t n_stops = sequence->n_stops;
  MsSize *sizes = g_new(MsSize, n_stops);
  for (uint32_t i = 0; i < n_stops; i++) {
    g_autoptr(MsScene) scene = ms_page_sequence_draw(sequence, i, 1);
    sizes[i] = (MsSize){scene->bounds.width, scene->bounds.height};
  }
  for (uint32_t first = 0, end = 0; first < n_stops; first = end) {
    double height = 0;
    for (; end < n_stops && are_alike(&sequence->stops[first], &sequence->stops[end]) &&
           sizes[end].width == sizes[first].width;
         end++)
      height = MAX(height, sizes[end].height);
    for (uint32_t i = first; i < end; i++)
      sizes[i].height = height;
  }
  return sizes;
}

static MsScene *draw_page(uint32_t index, const void *data) {
  const Pages *pages = data;
  MsScene *scene = ms_page_sequence_draw(pages->sequence, index, 1);
  scene->bounds.height = pages->sizes[index].height;
  return scene;
}

static GBytes *export_pdf(const MsPageSequence *sequence, const char *title, const char *font,
                          GCancellable *cancellable, GError **error) {
  const MsPaintModule *module = load_paint_module(error);
  if (!module)
    return NULL;
  g_autofree MsSize *sizes = size_pages(sequence);
  MsPdfOrder order = {.source = draw_page,
                      .data = &(Pages){sequence, sizes},
                      .n_pages = sequence->n_stops,
                      .points_per_unit = POINTS_PER_PIXEL,
                      .title = title,
                      .font = font};
  g_autoptr(GBytes) pdf = module->pdf(&order, cancellable, error);
  return pdf ? ms_pdf_pack(pdf) : NULL;
}

static MsScene *copy_figure(uint32_t index, const void *data) {
  const MsScene *figure = data;
  MsScene *scene = ms_scene_new();
  ms_scene_append(scene, figure, (MsPoint){0, 0});
  scene->bounds = figure->bounds;
  scene->background = figure->background;
  return scene;
}

static GBytes *print_pdf(const MsPaperFigure *figure, const char *title, const char *font,
                         GError **error) {
  if (figure->scene->bounds.height * figure->points_per_unit > LARGEST_PDF_SIDE) {
    g_set_error(error, MS_ERROR, MS_ERROR_LIMIT, "%s\n%s",
                _("the figure is higher than a PDF's page can be."),
                figure->notice ? figure->notice : "");
    return NULL;
  }
  const MsPaintModule *module = load_paint_module(error);
  MsPdfOrder order = {.source = copy_figure,
                      .data = figure->scene,
                      .n_pages = 1,
                      .points_per_unit = figure->points_per_unit,
                      .title = title,
                      .font = font};
  return module ? module->pdf(&order, NULL, error) : NULL;
}

static GBytes *print_png(const MsPaperFigure *figure, const MsExportOptions *options,
                         GError **error) {
  MsRect bounds = figure->scene->bounds;
  double across = options->width * FIGURE_PIXELS_PER_POINT * (options->scale ? options->scale : 1);
  if (options->scale == 0)
    across = MIN(across, bounds.width * scale_to_fit(bounds, usual_pixels(options)));
  across = MAX(floor(across + ROUNDING), 1);
  MsExportOptions scaled = *options;
  scaled.scale = across / bounds.width;
  g_autoptr(GBytes) png = export_png(figure->scene, &scaled, error);
  return png ? ms_png_with_resolution(png, across / options->width) : NULL;
}

static GBytes *export_figure(const MsView *view, const MsExportOptions *options, char **notice,
                             GCancellable *cancellable, GError **error) {
  g_auto(MsPaperFigure) figure = {0};
  if (!ms_figure_init(&figure, view, &options->page, options->width, cancellable, error))
    return NULL;
  g_autofree char *name = ms_stage_describe(view->primary.stage);
  const char *title = view->title ? view->title : options->page.title ? options->page.title : name;
  GBytes *bytes = NULL;
  if (options->format == MS_FORMAT_PDF) {
    bytes = print_pdf(&figure, title, options->font, error);
  } else if (options->format == MS_FORMAT_PNG) {
    bytes = print_png(&figure, options, error);
  } else {
    GString *out = g_string_new(NULL);
    ms_svg_write_for_print(out, figure.scene, title, figure.points_per_unit);
    bytes = g_string_free_to_bytes(out);
  }
  if (bytes && notice)
    *notice = g_steal_pointer(&figure.notice);
  return bytes;
}

static GBytes *export_sequence(const MsPageSequence *sequence, const MsExportOptions *options,
                               const char *title, GCancellable *cancellable, GError **error) {
  if (options->format == MS_FORMAT_PDF)
    return export_pdf(sequence, title, options->font, cancellable, error);
  g_autoptr(GString) out = g_string_new(NULL);
  bool written = options->format == MS_FORMAT_HTML
                     ? ms_write_html(out, sequence, title, options, cancellable, error)
                     : ms_write_animated_svg(out, sequence, title, cancellable, error);
  return written ? g_string_free_to_bytes(g_steal_pointer(&out)) : NULL;
}

static GBytes *export_lines(const MsView *view, const MsExportOptions *options) {
  GString *out = g_string_new(NULL);
  if (options->format == MS_FORMAT_DOT)
    ms_write_dot(out, view, &options->page);
  else
    ms_write_markdown(out, view);
  return g_string_free_to_bytes(out);
}

GBytes *ms_export(const MsView *views, uint32_t n_views, const MsExportOptions *options,
                  char **notice, GCancellable *cancellable, GError **error) {
  MsView last = views[n_views - 1];
  if (last.primary.stage)
    last.first_step = last.last_step = ms_view_step_at(&last, ms_view_n_stops(&last) - 1);
  bool is_lines = options->format == MS_FORMAT_DOT || options->format == MS_FORMAT_MARKDOWN;
  bool is_figure = options->width > 0 && ms_format_takes_width(options->format);
  if ((is_lines || is_figure) && !last.primary.stage) {
    g_set_error(error, MS_ERROR, MS_ERROR_USAGE, _("this slide has no graph; choose one that has"));
    return NULL;
  }
  if (is_lines)
    return export_lines(&last, options);
  if (is_figure)
    return export_figure(&last, options, notice, cancellable, error);

  bool still = ms_format_is_still(options->format);
  g_autoptr(MsPageSequence) sequence =
      ms_page_sequence_new(still ? &last : views, still ? 1 : n_views,
                           formats[options->format].camera, &options->page, cancellable, error);
  if (!sequence)
    return NULL;
  if (notice)
    *notice = g_strdup(sequence->notice);
  const char *title = options->title ? options->title : sequence->stops[0].title;
  return still ? export_still(sequence, options, title, error)
               : export_sequence(sequence, options, title, cancellable, error);
}
