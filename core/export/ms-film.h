/* A film: the frames of a reel as one SVG picture, in which each element stands once, with the
 * frames during which it shows. Most of a frame is like the one before, so a film is little larger
 * than what moves in it. The animated SVG and the HTML page differ only in how they run it. */
#pragma once

#include "export/ms-reel.h"

typedef struct MsFilm MsFilm;

typedef struct {
  uint32_t first_frame;
  uint32_t last_frame; /* On which the shot comes to rest. */
  MsSize size;
} MsFilmShot;

/* NULL only if it is cancelled. */
MsFilm *ms_film_new(const MsReel *reel, GCancellable *cancellable, GError **error);
void ms_film_free(MsFilm *film);

const MsFilmShot *ms_film_shot(const MsFilm *film, uint32_t shot);
uint32_t ms_film_n_frames(const MsFilm *film);
MsColor ms_film_background(const MsFilm *film);

/* Finishes the tag `<g`, for elements that show from frame `from` up to frame `to`. */
typedef void (*MsFilmTimer)(GString *out, uint32_t from, uint32_t to, const void *data);
/* Appends the `<svg>` element. Where nothing runs it, it shows frame `still`. */
void ms_film_write(const MsFilm *film, GString *out, const char *title, uint32_t still,
                   MsFilmTimer timer, const void *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsFilm, ms_film_free)
