/* Where a stage's animation stands, and how it moves on.
 *
 * The position runs from 0, where nothing has happened, to the number of steps; step k is on its
 * way between k and k + 1. Apart from that there is the finished stage, which shows no one step.
 * The player has no clock: someone calls ms_player_tick() on each frame while it is moving.
 *
 * Signals: `moved` when the position changes; `changed` when the step, the stage, or whether it
 * plays or moves does. */
#pragma once

#include "scene/plan/ms-scene-plan.h"

#include <glib-object.h>

#define MS_TYPE_PLAYER (ms_player_get_type())
G_DECLARE_FINAL_TYPE(MsPlayer, ms_player, MS, PLAYER, GObject)

/* How long a step takes at the usual speed. */
#define MS_STEP_SECONDS 0.7

MsPlayer *ms_player_new(void);

/* Stops, and rests at the end of `step`. `stage` may be NULL. A step that the stage does not have,
 * such as MS_NO_STEP, is the finished stage. */
void ms_player_set_stage(MsPlayer *self, MsStage *stage, uint32_t step);
uint32_t ms_player_n_steps(MsPlayer *self);
/* The step that the player rests on or is heading for, or MS_NO_STEP. */
uint32_t ms_player_get_step(MsPlayer *self);
/* The same, or NULL. */
const MsStep *ms_player_peek_step(MsPlayer *self);
double ms_player_get_position(MsPlayer *self);
MsMoment ms_player_get_moment(MsPlayer *self, MsViewMode mode);

/* Each of these pauses. After the last step comes the finished stage, and then the first. */
void ms_player_next(MsPlayer *self);
void ms_player_previous(MsPlayer *self);
/* Runs the animation of `step`. */
void ms_player_go_to(MsPlayer *self, uint32_t step);
void ms_player_scrub(MsPlayer *self, double position);

void ms_player_set_playing(MsPlayer *self, bool playing);
bool ms_player_is_playing(MsPlayer *self);
/* 1 is the usual speed. Without `animate`, each step jumps to its end. */
void ms_player_set_pace(MsPlayer *self, double speed, bool animate);

bool ms_player_is_moving(MsPlayer *self);
void ms_player_tick(MsPlayer *self, double seconds);
