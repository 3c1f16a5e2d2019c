/* What holds for every moment of random stages. */
#include "ms-sample-stage.h"
#include "ms-scene-test.h"
#include "scene/output/ms-painter.h"
#include "scene/query/ms-locate.h"

enum {
  N_STEPS = 24
};

static const MsViewOptions unfolded = {.unfold_all = true};

static MsStage *random_stage(uint32_t seed) {
  g_autoptr(MsFunction) function = ms_sample_function(1 + seed % 9, 1 + seed % 4);
  return ms_sample_stage(function, N_STEPS, seed);
}

static uint32_t n_seeds(uint32_t quick) {
  return g_test_thorough() ? 50 * quick : quick;
}

static void assert_shows_function(const MsScene *scene, const MsFunction *function) {
  const MsBlock *block = NULL;
  uint32_t index = 0;
  uint32_t n_rows = 0;
  for (size_t i = 0; i < scene->hits->len; i++) {
    MsElement element = g_array_index(scene->hits, MsHit, i).element;
    if (element.kind == MS_ELEMENT_BLOCK) {
      block = ms_function_block(function, element.block);
      index = 0;
    } else if (element.kind == MS_ELEMENT_INSTR) {
      g_assert_cmpuint(index, <, block->n_instrs);
      g_assert_cmpuint(element.instr, ==, block->instrs[index++]->id);
      n_rows++;
    }
  }
  uint32_t n_edges = 0;
  for (size_t i = 0; i < scene->items->len; i++)
    n_edges += ms_scene_item(scene, i)->kind == MS_ITEM_PATH && ms_scene_item(scene, i)->path.from;
  g_assert_cmpuint(ms_test_count_groups(scene, "block"), ==, function->n_blocks);
  g_assert_cmpuint(n_rows, ==, ms_function_count_instrs(function));
  g_assert_cmpuint(n_edges, ==, ms_function_count_edges(function));
}

static void test_shows_each_step(void) {
  for (uint32_t seed = 0; seed < n_seeds(30); seed++) {
    g_autoptr(MsStage) stage = random_stage(seed);
    g_autoptr(MsPlacement) placement = ms_test_place(stage, &unfolded);
    for (uint32_t done = 0; done <= N_STEPS; done++) {
      MsMoment moment = {done ? MS_VIEW_AFTER : MS_VIEW_BEFORE, done - 1, 1};
      g_autoptr(MsScene) scene = ms_frame_new(placement, moment, &(MsLook){.interactive = true});
      g_autoptr(MsFunction) function = ms_stage_replay(stage, done);
      assert_shows_function(scene, function);
    }
  }
}

static uint32_t count_row_signs(const MsScene *scene, const char *sign) {
  uint32_t count = 0;
  double rows_top = 0;
  bool in_block = false;
  for (size_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    if (item->kind == MS_ITEM_BEGIN || item->kind == MS_ITEM_END)
      in_block = item->kind == MS_ITEM_BEGIN;
    if (item->kind == MS_ITEM_BEGIN)
      rows_top = item[1].bounds.y + 30;
    count += in_block && item->kind == MS_ITEM_TEXT && item->bounds.y > rows_top &&
             g_str_equal(item->text.string, sign);
  }
  return count;
}

static void test_signs_match_counts(void) {
  for (uint32_t seed = 0; seed < n_seeds(60); seed++) {
    g_autoptr(MsStage) stage = random_stage(seed);
    g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
    g_autoptr(MsScene) diff = ms_frame_new(placement, MS_MOMENT_FINISHED, NULL);
    g_assert_cmpuint(count_row_signs(diff, "+"), ==, stage->counts.added);
    g_assert_cmpuint(count_row_signs(diff, "−"), ==, stage->counts.removed);
    g_assert_cmpuint(count_row_signs(diff, "~"), ==, stage->counts.changed);

    for (int compared = 0; compared < 2; compared++) {
      MsLook look = {.compared = compared};
      g_autoptr(MsScene) before = ms_frame_new(placement, (MsMoment){MS_VIEW_BEFORE}, &look);
      g_autoptr(MsScene) after =
          ms_frame_new(placement, (MsMoment){MS_VIEW_AFTER, MS_NO_STEP}, &look);
      g_assert_cmpuint(count_row_signs(before, "−"), ==, compared ? stage->counts.removed : 0);
      g_assert_cmpuint(count_row_signs(after, "+"), ==, compared ? stage->counts.added : 0);
      g_assert_cmpuint(count_row_signs(before, "+") + count_row_signs(after, "−"), ==, 0);
    }
  }
}

static void assert_inside(MsRect inner, MsRect outer) {
  g_assert_cmpfloat(inner.x, >=, outer.x - 0.01);
  g_assert_cmpfloat(inner.y, >=, outer.y - 0.01);
  g_assert_cmpfloat(inner.x + inner.width, <=, outer.x + outer.width + 0.01);
  g_assert_cmpfloat(inner.y + inner.height, <=, outer.y + outer.height + 0.01);
}

/* `block` is a group's first item. At rest, no two of its texts may overlap either. */
static void check_block(const MsItem *block, bool at_rest) {
  for (const MsItem *item = block + 2; item->kind != MS_ITEM_END; item++) {
    if (item->kind != MS_ITEM_TEXT)
      continue;
    assert_inside(item->bounds, block[1].bounds);
    for (const MsItem *other = block + 2; at_rest && other < item; other++)
      if (other->kind == MS_ITEM_TEXT &&
          ms_rect_meets(ms_rect_grow(item->bounds, -0.1, -0.1), other->bounds))
        g_error("“%s” covers “%s”", item->text.string, other->text.string);
  }
}

static void check_boxes(const MsScene *scene, GHashTable *corners, bool at_rest) {
  g_autoptr(GArray) outlines = g_array_new(false, false, sizeof(MsRect));
  for (size_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    if (item->kind != MS_ITEM_BEGIN)
      continue;
    MsRect outline = item[1].bounds;
    check_block(item, at_rest);
    if (!g_hash_table_contains(corners, item->group.block))
      g_hash_table_insert(corners, (char *)item->group.block, g_memdup2(&outline, sizeof outline));
    const MsRect *first = g_hash_table_lookup(corners, item->group.block);
    g_assert_true(first->x == outline.x && first->y == outline.y && first->width == outline.width);
    for (uint32_t other = 0; other < outlines->len; other++)
      g_assert_false(ms_rect_meets(outline, g_array_index(outlines, MsRect, other)));
    g_array_append_val(outlines, outline);
  }
}

static void test_boxes_hold_still(void) {
  for (uint32_t seed = 0; seed < n_seeds(20); seed++) {
    g_autoptr(MsStage) stage = random_stage(seed);
    g_autoptr(MsPlacement) placement =
        ms_test_place(stage, &(MsViewOptions){.show_routine = seed % 2});
    g_autoptr(GHashTable) corners = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (MsViewMode mode = MS_VIEW_DIFF; mode <= MS_VIEW_AFTER; mode++) {
      for (uint32_t frame = 0; frame < (mode == MS_VIEW_BEFORE ? 1 : 5 * N_STEPS); frame++) {
        MsMoment moment = {mode, frame / 5, (frame % 5 + 1) / 5.0};
        g_autoptr(MsScene) scene = ms_frame_new(placement, moment, NULL);
        check_boxes(scene, corners, moment.t == 1);
      }
    }
  }
}

static uint32_t count_different_pixels(MsPainter *painter, const MsPlacement *placement,
                                       MsMoment first, MsMoment second) {
  cairo_surface_t *images[2];
  for (int i = 0; i < 2; i++) {
    g_autoptr(MsScene) scene = ms_frame_new(placement, i ? second : first, NULL);
    images[i] = ms_painter_render(painter, scene, 0.5);
  }
  const uint8_t *a = cairo_image_surface_get_data(images[0]);
  const uint8_t *b = cairo_image_surface_get_data(images[1]);
  size_t size =
      (size_t)cairo_image_surface_get_stride(images[0]) * cairo_image_surface_get_height(images[0]);
  uint32_t count = 0;
  for (size_t at = memcmp(a, b, size) == 0 ? size : 1; at < size; at += 4)
    count += abs(a[at] - b[at]) > 12;
  cairo_surface_destroy(images[0]);
  cairo_surface_destroy(images[1]);
  return count;
}

static void test_steps_join_up(void) {
  g_autoptr(MsPainter) painter = ms_painter_new(NULL);
  for (uint32_t seed = 1; seed <= n_seeds(8); seed++) {
    g_autoptr(MsStage) stage = random_stage(seed);
    g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
    MsViewMode mode = seed % 2 ? MS_VIEW_DIFF : MS_VIEW_AFTER;
    for (uint32_t step = 0; step < N_STEPS; step++) {
      MsMoment end = {step ? mode : MS_VIEW_BEFORE, step - 1, 1};
      g_assert_cmpuint(count_different_pixels(painter, placement, end, (MsMoment){mode, step, 0}),
                       ==, 0);
    }
  }
}

static double text_y(const MsPlacement *placement, double t, const char *text) {
  g_autoptr(MsScene) scene = ms_frame_new(placement, (MsMoment){MS_VIEW_AFTER, 0, t}, NULL);
  return ms_test_find_text(scene, text)->bounds.y;
}

static void test_rows_slide(void) {
  g_autoptr(MsStage) stage =
      ms_test_stage("bb.0:\n S_ENDPGM 0\n", "bb.0:\n S_NOP 0\n S_ENDPGM 0\n");
  g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
  g_assert_cmpfloat(text_y(placement, 0, "S_ENDPGM"), <, text_y(placement, 0.5, "S_ENDPGM"));
  g_assert_cmpfloat(text_y(placement, 0.5, "S_ENDPGM"), <, text_y(placement, 0.7, "S_ENDPGM"));
  g_assert_cmpfloat(text_y(placement, 0, "S_ENDPGM"), ==, text_y(placement, 1, "S_NOP"));
}

static void test_rows_travel(void) {
  g_autoptr(MsStage) stage = ms_test_stage(
      "bb.0:\n %0:vgpr_32 = V_MOV_B32_e32 77, implicit $exec\n S_NOP 1\n"
      "bb.1:\n S_ENDPGM 0, implicit %0\n",
      "bb.0:\n S_NOP 1\n"
      "bb.1:\n %0:vgpr_32 = V_MOV_B32_e32 77, implicit $exec\n S_ENDPGM 0, implicit %0\n");
  g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
  g_assert_cmpfloat(text_y(placement, 0.6, "77"), >, text_y(placement, 0.6, "S_NOP"));
  g_assert_cmpfloat(text_y(placement, 0.6, "77"), <, text_y(placement, 0.6, "bb.1"));
  g_autofree char *diff = ms_test_frame_text(stage, NULL, MS_MOMENT_FINISHED);
  ms_assert_holds(diff, "moved to bb.1");
  ms_assert_holds(diff, "from bb.0");
}

static void test_frames_follow_the_viewport(void) {
  for (int tall = 0; tall < 2; tall++) {
    g_autoptr(MsFunction) function = ms_sample_function(tall ? 1 : 1000, tall ? 5000 : 5);
    g_autoptr(MsStage) stage = ms_sample_stage(function, 200, 1);
    g_autoptr(MsPlacement) placement = ms_test_place(stage, &unfolded);
    MsMoment moment = {MS_VIEW_DIFF, 100, 0.5};
    MsRect all, heart;
    g_assert_true(ms_locate_focus(placement, moment, &all, &heart));
    MsLook look = {.viewport = ms_rect_grow(heart, 200, 300), .interactive = true};
    g_autoptr(MsScene) scene = ms_frame_new(placement, moment, &look);
    g_assert_cmpuint(scene->items->len, <, 500);
    g_assert_cmpint(ms_scene_pick(scene, ms_rect_center(heart)).kind, !=, MS_ELEMENT_NONE);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/animation/shows-each-step", test_shows_each_step);
  g_test_add_func("/animation/signs-match-counts", test_signs_match_counts);
  g_test_add_func("/animation/boxes-hold-still", test_boxes_hold_still);
  g_test_add_func("/animation/steps-join-up", test_steps_join_up);
  g_test_add_func("/animation/rows-slide", test_rows_slide);
  g_test_add_func("/animation/rows-travel", test_rows_travel);
  g_test_add_func("/animation/frames-follow-the-viewport", test_frames_follow_the_viewport);
  return g_test_run();
}
