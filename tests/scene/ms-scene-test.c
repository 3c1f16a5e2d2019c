#include "ms-scene-test.h"

#include "diff/ms-diff.h"
#include "ms-test.h"

MsPlacement *ms_test_place(MsStage *stage, const MsViewOptions *options) {
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(stage, options);
  return ms_placement_new_draft(plan, NULL);
}

MsStage *ms_test_stage(const char *before, const char *after) {
  g_autoptr(MsFunction) input = ms_test_read_body(before, "gfx900");
  g_autoptr(MsFunction) output = after ? ms_test_read_body(after, "gfx900") : NULL;
  return output ? ms_diff(input, output, "test", MS_RECORD_STEPS) : ms_stage_new_input(input);
}

MsBlockId ms_test_block(const MsStage *stage, uint32_t number) {
  return stage->before->blocks[number]->id;
}

char *ms_test_scene_text(const MsScene *scene) {
  GString *text = g_string_new(NULL);
  for (size_t i = 0; i < scene->items->len; i++)
    if (ms_scene_item(scene, i)->kind == MS_ITEM_TEXT)
      g_string_append_printf(text, "%s\n", ms_scene_item(scene, i)->text.string);
  return g_string_free(text, false);
}

char *ms_test_frame_text(MsStage *stage, const MsViewOptions *options, MsMoment moment) {
  g_autoptr(MsPlacement) placement = ms_test_place(stage, options);
  g_autoptr(MsScene) scene = ms_frame_new(placement, moment, NULL);
  return ms_test_scene_text(scene);
}

const MsItem *ms_test_find_text(const MsScene *scene, const char *part) {
  for (size_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    if (item->kind == MS_ITEM_TEXT && strstr(item->text.string, part))
      return item;
  }
  return NULL;
}

uint32_t ms_test_count_groups(const MsScene *scene, const char *role) {
  uint32_t count = 0;
  for (size_t i = 0; i < scene->items->len; i++)
    count += ms_scene_item(scene, i)->kind == MS_ITEM_BEGIN &&
             g_str_equal(ms_scene_item(scene, i)->group.role, role);
  return count;
}
