#include "scene/ms-palette.h"

#include <math.h>
#include <string.h>

/* Good leans to blue and bad to orange, and their washes differ in lightness, so that the two stay
 * apart with red-green colour blindness. Every ink has a contrast of 4.5 on its wash and on a
 * block.
 */

#define LIGHT_COLORS                                                                              \
  .block = 0xffffffff, .outline = 0xc0c1c6ff, .rule = 0xe6e6eaff, .edge = 0x85868cff,             \
  .text = 0x24272cff, .dim = 0x64666dff, .opcode = 0x613583ff, .reg = 0x1a5fb4ff,                 \
  .number = 0x9a5400ff, .label = 0x11734bff, .symbol = 0x0b6c7aff, .changed_operand = 0xfae48cff, \
  .loop = {0x5a5fc4ff, 0xe9eafcff}, .changed = {0x7d5c00ff, 0xfdf5d0ff},                          \
  .match = {0xd97b00ff, 0xffd9a0ff}, .note = {0xffffffff, 0x4a5368ff},                            \
  .tones = {                                                                                      \
      [MS_TONE_NEUTRAL] = {0x45484fff, 0xebebeeff}, [MS_TONE_MUTED] = {0x686a71ff, 0xf3f3f5ff},   \
      [MS_TONE_FOCUS] = {0x1767c9ff, 0xe1edfdff},   [MS_TONE_GOOD] = {0x0c7550ff, 0xdcf6e8ff},    \
      [MS_TONE_BAD] = {0xb81a25ff, 0xfcdedbff},     [MS_TONE_BLUE] = {0x1a5fb4ff, 0xd9e8fdff},    \
      [MS_TONE_ORANGE] = {0x975000ff, 0xffe7c7ff},  [MS_TONE_PURPLE] = {0x862f9cff, 0xf3dff8ff},  \
      [MS_TONE_TEAL] = {0x046a70ff, 0xcff1f0ff},                                                  \
  }

static const MsPalette light = {.background = 0xfafafbff, LIGHT_COLORS};
static const MsPalette transparent = {.background = 0, LIGHT_COLORS};

static const MsPalette dark = {
    .background = 0x1c1c1fff,
    .block = 0x28282dff,
    .outline = 0x55565eff,
    .rule = 0x3a3a41ff,
    .edge = 0x8d8e96ff,
    .text = 0xececf0ff,
    .dim = 0xaaabb3ff,
    .opcode = 0xd5aaf2ff,
    .reg = 0x8ebfffff,
    .number = 0xf5b56cff,
    .label = 0x7fdcacff,
    .symbol = 0x72d3dfff,
    .changed_operand = 0x5f5119ff,
    .loop = {0xa5a9f7ff, 0x333454ff},
    .changed = {0xf0d264ff, 0x403920ff},
    .match = {0xffb454ff, 0x6b4310ff},
    .note = {0x1c1f27ff, 0xccd3e3ff},
    .tones =
        {
            [MS_TONE_NEUTRAL] = {0xd6d7dcff, 0x3e3f46ff},
            [MS_TONE_MUTED] = {0xa3a4acff, 0x323238ff},
            [MS_TONE_FOCUS] = {0x7db4faff, 0x243a58ff},
            [MS_TONE_GOOD] = {0x6fe0b0ff, 0x1c4236ff},
            [MS_TONE_BAD] = {0xff958aff, 0x4d2527ff},
            [MS_TONE_BLUE] = {0x9cc7ffff, 0x233f66ff},
            [MS_TONE_ORANGE] = {0xffc078ff, 0x563814ff},
            [MS_TONE_PURPLE] = {0xe7aef7ff, 0x4a2c57ff},
            [MS_TONE_TEAL] = {0x74e0deff, 0x17464aff},
        },
};

static const MsPalette contrast_light = {
    .background = 0xffffffff,
    .block = 0xffffffff,
    .outline = 0x000000ff,
    .rule = 0x707070ff,
    .edge = 0x000000ff,
    .text = 0x000000ff,
    .dim = 0x383838ff,
    .opcode = 0x44126bff,
    .reg = 0x003a8cff,
    .number = 0x663300ff,
    .label = 0x004d2eff,
    .symbol = 0x004853ff,
    .changed_operand = 0xf9d94fff,
    .loop = {0x2c2f96ff, 0xdfe0fbff},
    .changed = {0x4f3a00ff, 0xfdf0b4ff},
    .match = {0x663300ff, 0xffcf85ff},
    .note = {0xffffffff, 0x1c2233ff},
    .tones =
        {
            [MS_TONE_NEUTRAL] = {0x000000ff, 0xe2e2e2ff},
            [MS_TONE_MUTED] = {0x444444ff, 0xf0f0f0ff},
            [MS_TONE_FOCUS] = {0x003f9eff, 0xd5e6fdff},
            [MS_TONE_GOOD] = {0x004d33ff, 0xc9f3ddff},
            [MS_TONE_BAD] = {0x85000bff, 0xfcd2ceff},
            [MS_TONE_BLUE] = {0x003a8cff, 0xcfe2fdff},
            [MS_TONE_ORANGE] = {0x663300ff, 0xffdfb3ff},
            [MS_TONE_PURPLE] = {0x5e0f73ff, 0xf0d3f7ff},
            [MS_TONE_TEAL] = {0x00484dff, 0xbfeeedff},
        },
};

static const MsPalette contrast_dark = {
    .background = 0x000000ff,
    .block = 0x0c0c0eff,
    .outline = 0xffffffff,
    .rule = 0x8c8c8cff,
    .edge = 0xffffffff,
    .text = 0xffffffff,
    .dim = 0xd4d4d4ff,
    .opcode = 0xe9ccffff,
    .reg = 0xb5d6ffff,
    .number = 0xffd29cff,
    .label = 0xa5f2caff,
    .symbol = 0xa0ebf4ff,
    .changed_operand = 0x5c4c00ff,
    .loop = {0xc6c9ffff, 0x25264aff},
    .changed = {0xffe787ff, 0x3a310eff},
    .match = {0xffd6a3ff, 0x5c3400ff},
    .note = {0x000000ff, 0xe6ebf7ff},
    .tones =
        {
            [MS_TONE_NEUTRAL] = {0xffffffff, 0x36363aff},
            [MS_TONE_MUTED] = {0xc8c8c8ff, 0x232326ff},
            [MS_TONE_FOCUS] = {0xa8ceffff, 0x142f55ff},
            [MS_TONE_GOOD] = {0x94f5c9ff, 0x0c3a2aff},
            [MS_TONE_BAD] = {0xffb8b0ff, 0x4d1417ff},
            [MS_TONE_BLUE] = {0xbcd9ffff, 0x14335eff},
            [MS_TONE_ORANGE] = {0xffd6a3ff, 0x4d2d06ff},
            [MS_TONE_PURPLE] = {0xf2ccfcff, 0x421d52ff},
            [MS_TONE_TEAL] = {0xa2f2f0ff, 0x073c40ff},
        },
};

/* Signs, strokes and dashes say what changed. The greys only back them up, and are far enough apart
 * to survive a laser printer. */
static const MsPalette mono = {
    .background = 0xffffffff,
    .block = 0xffffffff,
    .outline = 0x000000ff,
    .rule = 0x999999ff,
    .edge = 0x000000ff,
    .text = 0x000000ff,
    .dim = 0x404040ff,
    .opcode = 0x000000ff,
    .reg = 0x000000ff,
    .number = 0x000000ff,
    .label = 0x000000ff,
    .symbol = 0x000000ff,
    .changed_operand = 0xd0d0d0ff,
    .loop = {0x000000ff, 0xe4e4e4ff},
    .changed = {0x000000ff, 0xf2f2f2ff},
    .match = {0x000000ff, 0xd0d0d0ff},
    .note = {0xffffffff, 0x333333ff},
    .tones =
        {
            [MS_TONE_NEUTRAL] = {0x000000ff, 0xe8e8e8ff},
            [MS_TONE_MUTED] = {0x404040ff, 0xf5f5f5ff},
            [MS_TONE_FOCUS] = {0x000000ff, 0xe8e8e8ff},
            [MS_TONE_GOOD] = {0x000000ff, 0xdadadaff},
            [MS_TONE_BAD] = {0x000000ff, 0xf2f2f2ff},
            [MS_TONE_BLUE] = {0x000000ff, 0xc8c8c8ff},
            [MS_TONE_ORANGE] = {0x000000ff, 0xf0f0f0ff},
            [MS_TONE_PURPLE] = {0x000000ff, 0xe0e0e0ff},
            [MS_TONE_TEAL] = {0x000000ff, 0xb4b4b4ff},
        },
};

const MsPalette *ms_palette(MsTheme theme) {
  static const MsPalette *const palettes[] = {
      [MS_THEME_LIGHT] = &light,
      [MS_THEME_DARK] = &dark,
      [MS_THEME_CONTRAST_LIGHT] = &contrast_light,
      [MS_THEME_CONTRAST_DARK] = &contrast_dark,
      [MS_THEME_TRANSPARENT] = &transparent,
      [MS_THEME_MONO] = &mono,
  };
  return palettes[theme];
}

static uint32_t mix_channel(uint32_t from, uint32_t to, double t) {
  return (uint32_t)lrint((from & 0xff) * (1 - t) + (to & 0xff) * t);
}

MsColor ms_color_fade(MsColor color, double opacity) {
  if (opacity >= 1)
    return color;
  uint32_t alpha = mix_channel(0, color, MAX(opacity, 0));
  return alpha ? (color & ~0xffU) | alpha : 0;
}

MsColor ms_color_mix(MsColor from, MsColor to, double t) {
  if (t <= 0 || t >= 1)
    return t <= 0 ? from : to;
  if (!from || !to)
    return from ? ms_color_fade(from, 1 - t) : ms_color_fade(to, t);
  MsColor mixed = 0;
  for (int shift = 0; shift < 32; shift += 8)
    mixed |= mix_channel(from >> shift, to >> shift, t) << shift;
  return mixed;
}

static double channel(MsColor color, int shift) {
  return color >> shift & 0xff;
}

/* The mix of two colours that is nearest to `color`. Returns the square of its distance. */
static double find_mix(MsColor color, MsColor first, MsColor second, double *t) {
  double along = 0, length = 0, distance = 0;
  for (int shift = 8; shift < 32; shift += 8) {
    double span = channel(second, shift) - channel(first, shift);
    along += (channel(color, shift) - channel(first, shift)) * span;
    length += span * span;
  }
  *t = length > 0 ? CLAMP(along / length, 0, 1) : 0;
  MsColor mix = ms_color_mix(first, second, *t);
  for (int shift = 8; shift < 32; shift += 8)
    distance += pow(channel(mix, shift) - channel(color, shift), 2);
  return distance;
}

MsColor ms_color_translate(MsColor color, const MsPalette *from, const MsPalette *to) {
  /* A palette is nothing but colours. */
  MsColor old[sizeof *from / sizeof(MsColor)], new[G_N_ELEMENTS(old)];
  memcpy(old, from, sizeof old);
  memcpy(new, to, sizeof new);
  MsColor nearest = color;
  double least = INFINITY;
  for (size_t i = 0; i < G_N_ELEMENTS(old); i++)
    if ((old[i] | 0xff) == (color | 0xff))
      return (new[i] & ~0xffU) | (color & 0xff);
  for (size_t i = 0; i < G_N_ELEMENTS(old); i++) {
    for (size_t j = 0; j < i; j++) {
      double t;
      double distance = find_mix(color, old[i], old[j], &t);
      if (distance < least) {
        least = distance;
        nearest = ms_color_mix(new[i], new[j], t);
      }
    }
  }
  return (nearest & ~0xffU) | (color & 0xff);
}
