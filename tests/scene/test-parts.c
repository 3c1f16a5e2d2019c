/* A graph that is kept up to date in parts is, at every moment, the one that a whole frame has. */
#include "ms-sample-stage.h"
#include "ms-scene-test.h"

#include "scene/output/ms-svg.h"
#include "scene/parts/ms-parts.h"

#include <math.h>

typedef struct {
  MsScene *scene;
  double advance;
} Kept;

static void keep(const MsDrawnPart *part, void *data) {
  Kept *kept = (Kept *)data + part->index;
  g_clear_pointer(&kept->scene, ms_scene_free);
  *kept = (Kept){ms_scene_new(), part->advance};
  ms_scene_append(kept->scene, part->scene, (MsPoint){-part->origin.x, -part->origin.y});
}

/* As ms-parts.h says. */
static MsScene *put_together(const MsParts *parts, const Kept *kept, bool is_listing) {
  MsScene *scene = ms_scene_new();
  uint32_t count;
  const MsStack *stacks = ms_parts_stacks(parts, &count);
  double top = 0;
  for (const MsStack *stack = stacks; stack < stacks + count; kept += stack++->n_parts) {
    double y = is_listing ? top : stack->bounds.y;
    for (uint32_t i = 0; i < stack->n_parts; i++) {
      bool is_entry = i > 0 && i + 1 < stack->n_parts;
      ms_scene_append(scene, kept[i].scene,
                      is_entry ? (MsPoint){stack->bounds.x, y}
                               : (MsPoint){0, stack->n_parts > 1 ? top : 0});
      y += kept[i].advance;
    }
    top += kept[stack->n_parts - 1].advance;
  }
  return scene;
}

static int compare_lines(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Its items in one order, and in whole pixels: sums in another order round otherwise. */
static GPtrArray *list_items(const MsScene *scene) {
  const double nudge = 0.123;
  GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
  for (size_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    if (item->kind == MS_ITEM_BEGIN || item->kind == MS_ITEM_END)
      continue;
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%.0f %.0f ", floor(item->bounds.x + nudge),
                    floor(item->bounds.y + nudge));
    if (item->kind == MS_ITEM_TEXT)
      ms_svg_write_item(&(MsSvgWriter){.out = line, .origin = {item->bounds.x, item->bounds.y}},
                        item);
    else
      g_string_append_printf(line, "%.0f %.0f %x %x %.2f %u", floor(item->bounds.width + nudge),
                             floor(item->bounds.height + nudge), item->fill, item->stroke,
                             item->line_width, item->dash);
    g_ptr_array_add(lines, g_string_free(line, false));
  }
  g_ptr_array_sort(lines, compare_lines);
  return lines;
}

static void assert_same(const MsScene *whole, const MsScene *together) {
  g_autoptr(GPtrArray) expected = list_items(whole);
  g_autoptr(GPtrArray) found = list_items(together);
  for (uint32_t i = 0; i < MIN(expected->len, found->len); i++)
    g_assert_cmpstr(found->pdata[i], ==, expected->pdata[i]);
  g_assert_cmpuint(found->len, ==, expected->len);
}

static void check_stage(MsStage *stage, const MsViewOptions *options, MsViewMode mode,
                        uint32_t n_frames) {
  g_autoptr(MsPlacement) placement = ms_test_place(stage, options);
  MsLook look = {
      .compared = options->aligned, .viewport = ms_placement_bounds(placement), .openable = true};
  g_autoptr(MsParts) parts = ms_parts_new(placement, &look);
  uint32_t n_stacks, n_parts = 0;
  const MsStack *stacks = ms_parts_stacks(parts, &n_stacks);
  for (uint32_t i = 0; i < n_stacks; i++)
    n_parts += stacks[i].n_parts;
  g_autofree Kept *kept = g_new0(Kept, n_parts);
  for (uint32_t frame = 0; frame <= stage->n_steps * n_frames; frame++) {
    uint32_t step = frame / n_frames;
    MsMoment moment = {mode, step < stage->n_steps ? step : MS_NO_STEP,
                       (frame % n_frames + 1.0) / n_frames};
    ms_parts_draw(parts, moment, keep, kept);
    g_autoptr(MsScene) whole = ms_frame_new(placement, moment, &look);
    g_autoptr(MsScene) together = put_together(parts, kept, options->form == MS_FORM_LISTING);
    assert_same(whole, together);
  }
  for (uint32_t i = 0; i < n_parts; i++)
    ms_scene_free(kept[i].scene);
}

static void test_parts_are_the_frame(void) {
  for (uint32_t seed = 0; seed < (g_test_thorough() ? 600 : 36); seed++) {
    g_autoptr(MsFunction) function = ms_sample_function(7, 3);
    g_autoptr(MsStage) stage = ms_sample_stage(function, 25, seed);
    MsViewOptions options = {.form = seed % 3,
                             .aligned = seed % 5 == 0,
                             .changes_only = seed % 7 == 0,
                             .one_column = seed % 4 == 1,
                             .wrap_width = seed % 4 == 1 ? 320 : 0};
    check_stage(stage, &options, seed / 3 % 2 ? MS_VIEW_AFTER : MS_VIEW_DIFF, 1 + seed / 6 % 2);
  }
}

/* Blocks trade places and numbers, which the random stages do not do. */
static void test_moved_blocks(void) {
  g_autoptr(MsStage) stage = ms_test_stage(
      "bb.0:\n S_CBRANCH_SCC1 %bb.2, implicit $scc\nbb.1:\n S_NOP 1\n S_BRANCH %bb.3\n"
      "bb.2:\n S_NOP 2\n S_NOP 22\nbb.3:\n S_NOP 3\nbb.4:\n S_ENDPGM 0\n",
      "bb.0:\n S_CBRANCH_SCC0 %bb.3, implicit $scc\nbb.1:\n S_NOP 2\n S_NOP 22\nbb.2:\n S_NOP 3\n"
      " S_BRANCH %bb.4\nbb.3:\n S_NOP 1\n S_BRANCH %bb.2\nbb.4:\n S_ENDPGM 0\n");
  MsBlockId middle = ms_test_block(stage, 3);
  for (uint32_t way = 0; way < 24; way++) {
    MsViewOptions options = {
        .form = way % 3, .aligned = way / 3 % 2, .only = {way / 6 % 2, &middle}};
    check_stage(stage, &options, way / 12 ? MS_VIEW_AFTER : MS_VIEW_DIFF, 3);
  }
}

static void count_part(const MsDrawnPart *part, void *count) {
  ++*(uint32_t *)count;
}

static uint32_t count_redrawn(uint32_t n_blocks) {
  g_autoptr(MsFunction) function = ms_sample_function(n_blocks, 4);
  g_autoptr(MsStage) stage = ms_sample_stage(function, 60, 1);
  g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
  g_autoptr(MsParts) parts = ms_parts_new(placement, &(MsLook){0});
  uint32_t count = 0;
  for (uint32_t step = 0; step < stage->n_steps; step++) {
    ms_parts_draw(parts, (MsMoment){MS_VIEW_DIFF, step, 1}, count_part, &count);
    count = step == 0 ? 0 : count;
  }
  return count;
}

static void test_steps_cost_what_they_change(void) {
  g_assert_cmpuint(count_redrawn(800), <, 3 * count_redrawn(50));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/parts/are-the-frame", test_parts_are_the_frame);
  g_test_add_func("/parts/moved-blocks", test_moved_blocks);
  g_test_add_func("/parts/steps-cost-what-they-change", test_steps_cost_what_they_change);
  return g_test_run();
}
