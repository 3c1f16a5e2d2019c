#include "view/slide/text/ms-fitted-text.h"

#include "scene/ms-draw.h"
#include "view/slide/ms-slide-measures.h"

#include <math.h>

#define LINE_SPACING 1.3

enum {
  SIZE_STEP = 2,
  WIDTH_STEP = 40,
};

static double line_height(MsFont font) {
  return round(font.size * LINE_SPACING);
}

static GPtrArray *break_lines(MsArena *arena, const MsFittedText *fitted, MsFont *font) {
  *font = fitted->font;
  for (int size = (int)fitted->font.size;; size = MAX(size - SIZE_STEP, MS_SLIDE_LEAST_TYPE)) {
    font->size = (float)size;
    g_autoptr(GPtrArray) lines = ms_text_wrap(arena, fitted->text, *font, fitted->room.width);
    uint32_t most = MAX((uint32_t)(fitted->room.height / line_height(*font)), 1);
    if (lines->len <= most)
      return g_steal_pointer(&lines);
    if (font->size > MS_SLIDE_LEAST_TYPE)
      continue;
    g_autofree char *last = g_strconcat(lines->pdata[most - 1], " …", NULL);
    lines->pdata[most - 1] = ms_text_fit(arena, last, *font, fitted->room.width);
    g_ptr_array_set_size(lines, (int)most);
    return g_steal_pointer(&lines);
  }
}

double ms_fitted_text_height(const MsFittedText *fitted) {
  g_autoptr(MsArena) arena = ms_arena_new();
  MsFont font;
  g_autoptr(GPtrArray) lines = break_lines(arena, fitted, &font);
  return lines->len * line_height(font);
}

static double widest_word(const char *text, MsFont font) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_auto(GStrv) words = g_strsplit_set(valid, " \n", -1);
  double widest = 0;
  for (char **word = words; *word; word++)
    widest = fmax(widest, ms_text_width(*word, font));
  return widest;
}

/* As many lines, of more even lengths, so that no word stands alone. */
static void balance(MsArena *arena, const MsFittedText *fitted, MsFont font, GPtrArray **lines) {
  if ((*lines)->len < 2)
    return;
  double least = widest_word(fitted->text, font);
  for (int width = (int)fitted->room.width - WIDTH_STEP; width > least; width -= WIDTH_STEP) {
    g_autoptr(GPtrArray) narrower = ms_text_wrap(arena, fitted->text, font, width);
    if (narrower->len != (*lines)->len)
      return;
    g_ptr_array_unref(*lines);
    *lines = g_steal_pointer(&narrower);
  }
}

void ms_fitted_text_draw(MsScene *scene, const MsFittedText *fitted, MsPoint corner,
                         MsColor color) {
  MsFont font;
  g_autoptr(GPtrArray) lines = break_lines(scene->arena, fitted, &font);
  if (fitted->align == MS_ALIGN_MIDDLE)
    balance(scene->arena, fitted, font, &lines);
  double x = corner.x + (fitted->align == MS_ALIGN_MIDDLE ? fitted->room.width / 2 : 0);
  for (uint32_t i = 0; i < lines->len; i++)
    ms_draw_text(scene, (MsPoint){x, corner.y + (i + 0.5) * line_height(font)}, fitted->align,
                 lines->pdata[i], font, color);
}
