/* Colours the code on a slide. It knows comments, strings, numbers and a few kinds of name, and no
 * grammar, so that any excerpt of a file will do. */
#pragma once

#include "scene/ms-scene.h"

/* The kind of token that each byte of `text` is in, for the caller to free. `text` is valid UTF-8.
 * `language` is a file's extension or a name; one that is unknown or NULL gets no colours. */
uint8_t *ms_code_classify(const char *text, const char *language);
/* Gives a text item the colours of `tokens`, which start at its first byte. */
void ms_code_color(MsScene *scene, MsItem *item, const uint8_t *tokens, const MsPalette *palette,
                   double opacity);
