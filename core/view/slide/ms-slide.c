/* Shares out a slide's room among its title, text, subject and caption. */
#include "view/slide/ms-slide-private.h"

#include "view/slide/ms-slide-words.h"
#include "view/slide/text/ms-code-panel.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FONT_TITLE ((MsFont){.size = 34, .bold = true})
#define FONT_TALK_TITLE ((MsFont){.size = 56, .bold = true})
#define FONT_CAPTION ((MsFont){.size = 20})

enum {
  TITLE_TOP = 22,
  MOST_TITLE_HEIGHT = 88,
  TALK_TITLE_BOTTOM = 360,
  MOST_TALK_TITLE_HEIGHT = 290,
  TALK_TITLE_MARGIN = 100,
  SUBTITLE_TOP = 412,
  MOST_CAPTION_HEIGHT = 124,
  TEXT_INSET = 16, /* Of a text slide's words, from the title and the margins. */
  SIDE_TEXT_WIDTH = 360,
  LARGEST_TEXT = 30,
  SMALLEST_TEXT = 20,
  LARGEST_SIDE_TEXT = 24,
  SMALLEST_SIDE_TEXT = 16,
};

static bool has_words(const char *text) {
  return text && *text;
}

static bool is_graph(const MsView *view) {
  return view->primary.stage != NULL;
}

MsFittedText ms_caption_in(const char *text, MsRect band, uint32_t index, uint32_t count,
                           MsPoint *corner) {
  MsRect room =
      ms_slide_column(ms_rect_grow(band, -MS_SLIDE_MARGIN, -MS_CAPTION_PADDING), index, count);
  *corner = (MsPoint){room.x, room.y};
  return (MsFittedText){.text = text,
                        .font = FONT_CAPTION,
                        .room = {room.width, room.height},
                        .align = MS_ALIGN_MIDDLE};
}

static double caption_height(const char *text, uint32_t count) {
  MsPoint corner;
  MsFittedText fitted =
      ms_caption_in(text, (MsRect){0, 0, MS_SLIDE_WIDTH, MOST_CAPTION_HEIGHT}, 0, count, &corner);
  return has_words(text) ? ms_fitted_text_height(&fitted) + 2 * MS_CAPTION_PADDING : 0;
}

static void set_caption_height(MsSlideFrame *frame, double height) {
  double bottom = MS_SLIDE_HEIGHT - MS_FOOT_HEIGHT;
  frame->caption = (MsRect){0, bottom - height, MS_SLIDE_WIDTH, height};
  frame->subject.height = frame->caption.y - (height > 0 ? MS_SLIDE_GAP : 0) - frame->subject.y;
}

static MsSlideFrame frame_talk_title(const MsView *view) {
  double width = MS_SLIDE_WIDTH - 2 * TALK_TITLE_MARGIN;
  MsSlideFrame frame = {.title = {.text = view->title ? view->title : "",
                                  .font = FONT_TALK_TITLE,
                                  .room = {width, MOST_TALK_TITLE_HEIGHT},
                                  .align = MS_ALIGN_MIDDLE},
                        .subject.y = SUBTITLE_TOP};
  frame.title_corner =
      (MsPoint){TALK_TITLE_MARGIN, TALK_TITLE_BOTTOM - ms_fitted_text_height(&frame.title)};
  set_caption_height(&frame, caption_height(view->content.caption, 1));
  frame.prose = (MsProse){.markdown = view->content.text,
                          .room = {TALK_TITLE_MARGIN, SUBTITLE_TOP, width, frame.subject.height},
                          .largest = LARGEST_TEXT,
                          .smallest = SMALLEST_TEXT,
                          .align = MS_ALIGN_MIDDLE};
  return frame;
}

static void frame_text(MsSlideFrame *frame, const MsView *view) {
  MsRect room = frame->subject;
  frame->prose = (MsProse){
      .markdown = view->content.text,
      .room = {room.x, room.y + TEXT_INSET, room.width - TEXT_INSET, room.height - TEXT_INSET},
      .largest = LARGEST_TEXT,
      .smallest = SMALLEST_TEXT};
  if (view->content.kind == MS_SLIDE_TEXT)
    return;
  frame->prose.room = (MsRect){room.x, room.y, SIDE_TEXT_WIDTH, room.height};
  frame->prose.is_centred = true;
  frame->prose.largest = LARGEST_SIDE_TEXT;
  frame->prose.smallest = SMALLEST_SIDE_TEXT;
  frame->subject.x += SIDE_TEXT_WIDTH + MS_SLIDE_GUTTER;
  frame->subject.width -= SIDE_TEXT_WIDTH + MS_SLIDE_GUTTER;
}

/* A graph's captions are not known yet, so its text keeps clear of the tallest. */
static MsSlideFrame frame_slide(MsArena *arena, const MsView *view) {
  if (view->content.kind == MS_SLIDE_TITLE)
    return frame_talk_title(view);
  double width = MS_SLIDE_WIDTH - 2 * MS_SLIDE_MARGIN;
  const char *title = has_words(view->title) ? view->title
                      : is_graph(view)       ? ms_slide_subject(arena, view)
                                             : "";
  MsSlideFrame frame = {
      .title = {.text = title, .font = FONT_TITLE, .room = {width, MOST_TITLE_HEIGHT}},
      .title_corner = {MS_SLIDE_MARGIN, TITLE_TOP}};
  frame.subject = (MsRect){.x = MS_SLIDE_MARGIN,
                           .y = TITLE_TOP + ms_fitted_text_height(&frame.title) + MS_SLIDE_GAP,
                           .width = width};
  set_caption_height(&frame, is_graph(view) ? MOST_CAPTION_HEIGHT
                                            : caption_height(view->content.caption, 1));
  if (has_words(view->content.text))
    frame_text(&frame, view);
  return frame;
}

static uint32_t count_stops(const MsView *view, const MsSlideFrame *frame) {
  uint32_t count = view->content.kind == MS_SLIDE_CODE
                       ? ms_code_panel_count_stops(&view->content.code, frame->subject)
                       : ms_view_n_stops(view);
  uint32_t n_pages = frame->prose.markdown ? ms_prose_count_pages(&frame->prose) : 1;
  return MAX(count, n_pages);
}

uint32_t ms_slide_count_stops(const MsView *view) {
  g_autoptr(MsArena) arena = ms_arena_new();
  MsSlideFrame frame = frame_slide(arena, view);
  return count_stops(view, &frame);
}

char *ms_slide_name(const MsView *view) {
  const char *const kinds[] = {[MS_SLIDE_TITLE] = C_("slide", "Title"),
                               [MS_SLIDE_TEXT] = C_("slide", "Text"),
                               [MS_SLIDE_CODE] = C_("slide", "Code"),
                               [MS_SLIDE_PICTURE] = C_("slide", "Picture")};
  g_autoptr(MsArena) arena = ms_arena_new();
  return g_strdup(has_words(view->title) ? view->title
                  : is_graph(view)       ? ms_slide_subject(arena, view)
                                         : kinds[view->content.kind]);
}

/* One height for all the stops, so that the graph holds still. */
static double tallest_caption(const MsComposedSlide *slide) {
  g_autoptr(MsArena) arena = ms_arena_new();
  double height = 0;
  for (uint32_t stop = 0; stop < ms_view_n_stops(&slide->view); stop++) {
    MsSlideCaption captions[MS_MOST_PANES];
    uint32_t count = ms_slide_captions(arena, &slide->view, &slide->panel[stop], captions);
    for (uint32_t i = 0; i < count; i++) {
      double own = caption_height(captions[i].text, count);
      height = MAX(height, own);
    }
  }
  return height;
}

static bool compose_graphs(MsComposedSlide *slide, GCancellable *cancellable, GError **error) {
  slide->panel = ms_panel_stops_new(slide->arena, &slide->view);
  set_caption_height(&slide->frame, tallest_caption(slide));
  MsRect room = slide->frame.subject;
  if (slide->panel->n_panes > 1) {
    room.y += MS_PANE_HEADING_HEIGHT;
    room.height -= MS_PANE_HEADING_HEIGHT;
  }
  return ms_panel_stops_compose(slide->panel, &slide->view, room, slide->arena, cancellable, error);
}

MsComposedSlide *ms_slide_compose(const MsView *view, GCancellable *cancellable, GError **error) {
  MsArena *arena = ms_arena_new();
  g_autoptr(MsComposedSlide) slide = ms_arena_new0(arena, MsComposedSlide, 1);
  slide->arena = arena;
  slide->view = ms_view_copy(arena, view);
  slide->frame = frame_slide(arena, &slide->view);
  slide->n_stops = count_stops(&slide->view, &slide->frame);
  return !is_graph(view) || compose_graphs(slide, cancellable, error) ? g_steal_pointer(&slide)
                                                                      : NULL;
}

MsComposedSlide *ms_composed_slide_ref(MsComposedSlide *slide) {
  ms_arena_ref(slide->arena);
  return slide;
}

void ms_composed_slide_unref(MsComposedSlide *slide) {
  ms_arena_unref(slide->arena);
}

uint32_t ms_composed_slide_n_stops(const MsComposedSlide *slide) {
  return slide->n_stops;
}

const MsPanelStop *ms_composed_slide_panel(const MsComposedSlide *slide, uint32_t stop) {
  return slide->panel ? &slide->panel[MIN(stop, ms_view_n_stops(&slide->view) - 1)] : NULL;
}

bool ms_composed_slide_animates(const MsComposedSlide *slide, uint32_t stop) {
  return slide->panel && stop < ms_view_n_stops(&slide->view) && slide->panel[stop].moves[0];
}
