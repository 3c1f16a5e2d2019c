#include "scene/ms-text-metrics.h"

#include <string.h>

#define ELLIPSIS "…"

uint32_t ms_char_cells(gunichar c) {
  if (c < 0x300)
    return 1;
  return g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
}

uint32_t ms_text_cells(const char *text, size_t length) {
  uint32_t cells = 0;
  const char *end = text + length;
  while (cells < length && (guchar)text[cells] < 0x80)
    cells++;
  for (const char *at = text + cells; at < end; at = g_utf8_next_char(at))
    cells += ms_char_cells(g_utf8_get_char(at));
  return cells;
}

/* In font sizes. */
static double prose_width(gunichar c) {
  /* clang-format off */
  static const uint8_t hundredths[0x80] = {
      [' '] = 32, ['i'] = 32, ['j'] = 32, ['l'] = 32, ['I'] = 32, ['J'] = 32, ['.'] = 32,
      [','] = 32, [':'] = 32, [';'] = 32, ['\''] = 32, ['|'] = 32, ['/'] = 32,
      ['f'] = 41, ['t'] = 41, ['r'] = 41, ['('] = 41, [')'] = 41, ['['] = 41, [']'] = 41,
      ['-'] = 41, ['!'] = 41,
      ['m'] = 97, ['w'] = 97, ['M'] = 97, ['W'] = 97, ['%'] = 97, ['@'] = 97,
      ['+'] = 84, ['<'] = 84, ['='] = 84, ['>'] = 84, ['#'] = 84, ['&'] = 84, ['~'] = 84,
      ['^'] = 84,
  };
  /* clang-format on */
  if (c >= 0x80)
    return ms_char_cells(c) == 0 ? 0 : c >= 0x2000 ? 1.02 : 0.72;
  if (hundredths[c])
    return hundredths[c] / 100.0;
  return g_ascii_isupper(c) ? 0.73 : 0.63;
}

static double char_width(gunichar c, MsFont font) {
  if (font.mono)
    return ms_char_cells(c) * MS_CELL_EM * font.size;
  return prose_width(c) * font.size * (font.bold ? 1.14 : 1);
}

double ms_text_width(const char *text, MsFont font) {
  if (font.mono)
    return ms_text_cells(text, strlen(text)) * MS_CELL_EM * font.size;
  double width = 0;
  for (const char *at = text; *at; at = g_utf8_next_char(at))
    width += char_width(g_utf8_get_char(at), font);
  return width;
}

/* XML forbids the last two, and the others would break or reorder a line. */
static bool is_drawable(gunichar c) {
  return !g_unichar_iscntrl(c) && !(c >= 0x2028 && c <= 0x202e) && !(c >= 0x2066 && c <= 0x2069) &&
         c != 0xfffe && c != 0xffff;
}

void ms_text_append_clean(GString *out, const char *text, size_t length) {
  size_t plain = 0;
  while (plain < length && g_ascii_isprint(text[plain]))
    plain++;
  g_string_append_len(out, text, (gssize)plain);
  if (plain == length)
    return;
  g_autofree char *valid = g_utf8_make_valid(text + plain, (gssize)(length - plain));
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    g_string_append_unichar(out, is_drawable(c) ? c : ' ');
  }
}

/* The end of as much of `text` as fits. */
static const char *fitting_end(const char *text, MsFont font, double width) {
  for (; *text; text = g_utf8_next_char(text)) {
    width -= char_width(g_utf8_get_char(text), font);
    if (width < -0.01)
      break;
  }
  return text;
}

char *ms_text_fit(MsArena *arena, const char *text, MsFont font, double width) {
  g_autoptr(GString) clean = g_string_new(NULL);
  ms_text_append_clean(clean, text, strlen(text));
  if (*fitting_end(clean->str, font, width)) {
    const char *end = fitting_end(clean->str, font, width - ms_text_width(ELLIPSIS, font));
    g_string_append(g_string_truncate(clean, end - clean->str), ELLIPSIS);
  }
  return ms_arena_strndup(arena, clean->str, clean->len);
}

/* At the last space that fits, or else within a word. */
static const char *line_end(const char *text, MsFont font, double width) {
  const char *end = fitting_end(text, font, width);
  if (!*end)
    return end;
  for (const char *at = end; at > text; at--)
    if (*at == ' ')
      return at;
  return end > text ? end : g_utf8_next_char(text);
}

GPtrArray *ms_text_wrap(MsArena *arena, const char *text, MsFont font, double width) {
  GPtrArray *lines = g_ptr_array_new();
  g_autoptr(GString) clean = g_string_new(NULL);
  while (*text) {
    size_t length = strcspn(text, "\n");
    ms_text_append_clean(g_string_truncate(clean, 0), text, length);
    text += length + (text[length] == '\n');
    const char *at = clean->str;
    do {
      const char *end = line_end(at, font, width);
      g_ptr_array_add(lines, ms_arena_strndup(arena, at, end - at));
      at = end + (*end == ' ');
    } while (*at);
  }
  return lines;
}
