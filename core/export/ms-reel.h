/* A reel: clips laid out, as a sequence of shots that can each be drawn as a page.
 *
 * A reel keeps the stages of its clips alive, and copies the rest. */
#pragma once

#include "export/ms-clip.h"
#include "scene/frame/ms-page.h"

typedef struct MsReel MsReel;

/* What a shot shows of a graph that is larger than a screen, if its clip frames no part. The whole
 * of it in each of many shots would be unreadable, and quadratic in size. */
typedef enum {
  MS_REEL_WHOLE,
  MS_REEL_FOLLOW_STEPS, /* The part that the step is about; all of the finished stage. */
  MS_REEL_FOLLOW_ALWAYS,
} MsReelCamera;

typedef struct {
  uint32_t clip;
  const MsStep *step; /* NULL for a finished stage. */
  const char *title;  /* Never NULL. */
  const char *speaker_notes;
} MsShot;

/* Blocks while the clips are laid out. Fails only when it is cancelled. */
MsReel *ms_reel_new(const MsClip *clips, uint32_t n_clips, MsReelCamera camera,
                    const MsPageOptions *page, GCancellable *cancellable, GError **error);
void ms_reel_free(MsReel *reel);

uint32_t ms_reel_n_shots(const MsReel *reel);
const MsShot *ms_reel_shot(const MsReel *reel, uint32_t shot);
/* `t` runs from 0 to 1 through the shot's step. */
MsScene *ms_reel_draw(const MsReel *reel, uint32_t shot, double t);
/* Why a clip has a rougher layout than it should, or NULL. */
const char *ms_reel_notice(const MsReel *reel);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsReel, ms_reel_free)
