/* The colours of a scene. Palettes are constants. */
#pragma once

#include "stage/ms-step.h"

/* 0xRRGGBBAA, not premultiplied. */
typedef uint32_t MsColor;

typedef enum {
  MS_THEME_LIGHT,
  MS_THEME_DARK,
  MS_THEME_CONTRAST_LIGHT,
  MS_THEME_CONTRAST_DARK,
  MS_THEME_TRANSPARENT, /* Light blocks, and no background. */
  MS_THEME_MONO,        /* Black and greys on white, for print. */
} MsTheme;

typedef struct {
  MsColor ink;  /* For text and lines. */
  MsColor wash; /* For what lies behind text. */
} MsToneColors;

enum {
  MS_N_TONES = MS_TONE_TEAL + 1
};

typedef struct {
  MsColor background;
  MsColor block;
  MsColor outline;
  MsColor rule;
  MsColor edge;
  MsColor text;
  MsColor dim;
  MsColor opcode;
  MsColor reg;
  MsColor number;
  MsColor label;
  MsColor symbol;
  MsColor changed_operand;
  MsToneColors loop;
  MsToneColors changed;
  MsToneColors match;
  MsToneColors note; /* Reversed, so that the user's words are never taken for a change. */
  MsToneColors tones[MS_N_TONES];
} MsPalette;

const MsPalette *ms_palette(MsTheme theme);

/* `color` with its opacity multiplied by `opacity`. */
MsColor ms_color_fade(MsColor color, double opacity);
MsColor ms_color_mix(MsColor from, MsColor to, double t);
/* What a colour of `from`, or a mix of two, is in `to`. Any other is taken for the nearest such. */
MsColor ms_color_translate(MsColor color, const MsPalette *from, const MsPalette *to);
