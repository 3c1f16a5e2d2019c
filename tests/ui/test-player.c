/* The player, with a clock that the test turns by hand. */
#include "model/ms-player.h"
#include "ms-test.h"

#define BODY                                                                                     \
  "bb.0:\n  $vgpr1 = V_INTERP_P1LL_F16 0, undef $vgpr0, 2, 1, 0, 0, 0, implicit $mode, implicit" \
  " $m0, implicit $exec\n  S_BRANCH %bb.1\nbb.1:\n  S_ENDPGM 0\n"

static MsPlayer *new_player(void) {
  g_autoptr(MsFunction) function = ms_test_read_body(BODY, "gfx900");
  g_autoptr(MsStage) stage = ms_test_run_pass("si-mode-register", function);
  g_assert_cmpuint(stage->n_steps, >=, 3);
  MsPlayer *player = ms_player_new();
  ms_player_set_stage(player, stage, MS_NO_STEP);
  return player;
}

static MsMoment moment_of(MsPlayer *player) {
  return ms_player_get_moment(player, MS_VIEW_DIFF);
}

static void run_out(MsPlayer *player) {
  while (ms_player_is_moving(player))
    ms_player_tick(player, 0.016);
}

static void test_steps_reverse(void) {
  g_autoptr(MsPlayer) player = new_player();
  ms_player_go_to(player, 1);
  ms_player_tick(player, 0.2);
  MsMoment forwards = moment_of(player);
  g_assert_cmpuint(forwards.step, ==, 1);
  g_assert_true(forwards.t > 0 && forwards.t < 1);
  run_out(player);

  ms_player_previous(player);
  g_assert_cmpuint(ms_player_get_step(player), ==, 0);
  ms_player_tick(player, 0.2);
  g_assert_cmpuint(moment_of(player).step, ==, 1);
  g_assert_cmpfloat_with_epsilon(moment_of(player).t, 1 - forwards.t, 1e-9);
  run_out(player);
  g_assert_cmpfloat(ms_player_get_position(player), ==, 1);
}

static void test_quick_presses_count(void) {
  g_autoptr(MsPlayer) player = new_player();
  for (uint32_t i = 0; i < ms_player_n_steps(player); i++) {
    ms_player_next(player);
    g_assert_cmpuint(ms_player_get_step(player), ==, i);
  }
  ms_player_next(player);
  g_assert_cmpuint(ms_player_get_step(player), ==, MS_NO_STEP);
}

static void test_scrub(void) {
  g_autoptr(MsPlayer) player = new_player();
  ms_player_scrub(player, 2.25);
  g_assert_false(ms_player_is_moving(player));
  g_assert_cmpuint(moment_of(player).step, ==, 2);
  g_assert_cmpfloat(moment_of(player).t, ==, 0.25);
  ms_player_next(player);
  run_out(player);
  g_assert_cmpfloat(ms_player_get_position(player), ==, 3);
  ms_player_scrub(player, -5);
  g_assert_cmpuint(moment_of(player).step, ==, 0);
  g_assert_cmpfloat(moment_of(player).t, ==, 0);
}

static void test_plays_without_animation(void) {
  g_autoptr(MsPlayer) player = new_player();
  ms_player_set_pace(player, 1, false);
  ms_player_set_playing(player, true);
  uint32_t seen = 0;
  while (ms_player_is_playing(player)) {
    g_assert_cmpfloat(moment_of(player).t, ==, 1);
    seen += moment_of(player).step == seen;
    ms_player_tick(player, 0.016);
  }
  g_assert_cmpuint(seen, ==, ms_player_n_steps(player));
  g_assert_cmpuint(ms_player_get_step(player), ==, MS_NO_STEP);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/player/steps-reverse", test_steps_reverse);
  g_test_add_func("/player/quick-presses-count", test_quick_presses_count);
  g_test_add_func("/player/scrub", test_scrub);
  g_test_add_func("/player/plays-without-animation", test_plays_without_animation);
  return g_test_run();
}
