#include "view/slide/ms-clean-cut.h"

#include "scene/frame/ms-frame.h"
#include "scene/plan/ms-scene-plan-private.h"

#define HAIR 0.01 /* An overlap of less than this is rounding. */

enum {
  OUTLINE_CLEARANCE = 3,
  TEXT_CLEARANCE = 3, /* For the pill or the band that text may stand in. */
};

/* What is to be wholly in sight or wholly out of it. */
typedef struct {
  MsRect rect;
  bool parts_between_rows; /* A block, which only the sides of a viewport must spare. */
} Piece;

static void add_piece(GArray *pieces, MsRect rect) {
  if (rect.height > HAIR)
    g_array_append_vals(pieces, &(Piece){.rect = rect}, 1);
}

/* Its foot goes with the last row, so that no empty strip of it shows. */
static void add_block(GArray *pieces, MsRect rect, double line) {
  rect = ms_rect_grow(rect, line, line);
  double foot = MIN(rect.height, MS_ROW_HEIGHT + MS_BOX_PADDING + line);
  g_array_prepend_vals(pieces, &(Piece){.rect = rect, .parts_between_rows = true}, 1);
  add_piece(pieces, (MsRect){rect.x, rect.y, rect.width, MIN(rect.height, MS_HEAD_HEIGHT + line)});
  add_piece(pieces, (MsRect){rect.x, rect.y + rect.height - foot, rect.width, foot});
}

static void find_pieces(GArray *pieces, const MsPlacement *placement, MsMoment moment,
                        bool compared, MsRect window) {
  MsForm form = ms_placement_form(placement);
  MsLook look = {.viewport = ms_rect_grow(window, 0, MS_MOST_ROW_LINES * MS_ROW_HEIGHT),
                 .compared = compared,
                 .interactive = true};
  g_autoptr(MsScene) scene = ms_frame_new(placement, moment, &look);
  for (uint32_t i = 0; i < scene->hits->len; i++) {
    const MsHit *hit = &g_array_index(scene->hits, MsHit, i);
    if (hit->element.kind == MS_ELEMENT_BLOCK && form != MS_FORM_OUTLINE)
      add_block(pieces, hit->rect, form == MS_FORM_GRAPH ? OUTLINE_CLEARANCE : 0);
    else if (hit->element.kind != MS_ELEMENT_EDGE && hit->element.kind != MS_ELEMENT_OPERAND)
      add_piece(pieces, hit->rect);
  }
  for (uint32_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    /* Any line of a block is a row high, and its text stands in the middle. */
    double clearance =
        form == MS_FORM_OUTLINE ? TEXT_CLEARANCE : (MS_ROW_HEIGHT - item->bounds.height) / 2;
    if (item->kind == MS_ITEM_TEXT)
      add_piece(pieces, ms_rect_grow(item->bounds, TEXT_CLEARANCE, MAX(clearance, 0)));
  }
}

static double right_of(MsRect rect) {
  return rect.x + rect.width;
}

static double bottom_of(MsRect rect) {
  return rect.y + rect.height;
}

static bool is_cut(const Piece *piece, MsRect window, bool is_listing) {
  MsRect inner = ms_rect_grow(piece->rect, -HAIR, -HAIR);
  bool at_side = inner.x < window.x || right_of(inner) > right_of(window);
  bool at_end = inner.y < window.y || bottom_of(inner) > bottom_of(window);
  return ms_rect_meets(inner, window) &&
         ((at_side && !is_listing) || (at_end && !piece->parts_between_rows));
}

/* The largest part of `window` that lies to one side of `rect`; one that holds `kept` comes first.
 */
static MsRect retreat(MsRect window, MsRect rect, MsRect kept, bool is_listing) {
  const MsRect parts[] = {
      {window.x, window.y, window.width, rect.y - window.y},
      {window.x, bottom_of(rect), window.width, bottom_of(window) - bottom_of(rect)},
      {window.x, window.y, rect.x - window.x, window.height},
      {right_of(rect), window.y, right_of(window) - right_of(rect), window.height},
  };
  MsRect best = {window.x, window.y, 0, 0};
  double most = 0;
  for (size_t i = 0; i < (is_listing ? 2 : G_N_ELEMENTS(parts)); i++) {
    if (parts[i].width <= 0 || parts[i].height <= 0)
      continue;
    double worth = parts[i].width * parts[i].height;
    if (ms_rect_contains(ms_rect_grow(parts[i], HAIR, HAIR), kept))
      worth += 2 * window.width * window.height;
    else if (ms_rect_holds(parts[i], ms_rect_center(kept)))
      worth += window.width * window.height;
    if (worth > most) {
      most = worth;
      best = parts[i];
    }
  }
  return best;
}

MsRect ms_clean_cut(const MsPlacement *placement, MsMoment moment, bool compared, MsRect window,
                    MsRect kept) {
  bool is_listing = ms_placement_form(placement) == MS_FORM_LISTING;
  g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
  find_pieces(pieces, placement, moment, compared, window);
  /* Each retreat leaves a piece out for good, but may cut one that was whole. */
  for (bool moved = true; moved;) {
    moved = false;
    for (uint32_t i = 0; i < pieces->len && !ms_rect_is_empty(window); i++) {
      const Piece *piece = &g_array_index(pieces, Piece, i);
      if (is_cut(piece, window, is_listing)) {
        window = retreat(window, piece->rect, kept, is_listing);
        moved = true;
      }
    }
  }
  return window;
}
