#include "talk/ms-talk-file.h"

#include "base/ms-file.h"
#include "talk/ms-annotations.h"
#include "talk/ms-field-writer.h"
#include "view/slide/ms-kept-layout.h"
#include "view/slide/ms-slide.h"

#include <glib/gi18n-lib.h>

/* Each takes some thirty values, and a talk with more than MS_MAX_TALK_VALUES cannot be saved. */
enum {
  MOST_KEPT_BOXES_AND_EDGES = 50 * 1000
};

/* The stages and functions that a talk uses, each once, in order of first use. */
typedef struct {
  MsArena *arena;
  GArray *uses;             /* MsAnchor, without an element. */
  GHashTable *stages;       /* From an MsStage to its MsNamedStage. */
  GPtrArray *functions;     /* MsFunctionRecord */
  GHashTable *function_ids; /* By all that a record says. */
} Inventory;

static char *spell_record(const MsFunctionRecord *record) {
  GString *out = g_string_new(NULL);
  MsFieldWriter writer;
  ms_field_writer_begin(&writer, out, NULL);
  ms_write_fields(&writer, ms_function_fields, record);
  ms_field_writer_end(&writer);
  return g_string_free(out, FALSE);
}

/* One pass's result is the next one's input, but seldom the same object, so the text decides. */
static const char *function_id(Inventory *inventory, MsFunction *function) {
  g_autoptr(GString) mir = g_string_new(NULL);
  MsFunctionRecord record = ms_function_record_of(function, mir);
  g_autofree char *text = spell_record(&record);
  record.id = g_hash_table_lookup(inventory->function_ids, text);
  if (record.id)
    return record.id;
  record.id = ms_arena_printf(inventory->arena, "f%u", inventory->functions->len + 1);
  record.mir = ms_arena_strdup(inventory->arena, mir->str);
  g_ptr_array_add(inventory->functions, ms_arena_memdup(inventory->arena, &record, sizeof record));
  g_hash_table_insert(inventory->function_ids, g_steal_pointer(&text), (char *)record.id);
  return record.id;
}

static void use_stage(Inventory *inventory, const char *source, MsStage *stage) {
  if (!stage || g_hash_table_contains(inventory->stages, stage))
    return;
  MsAnchor use = {source, stage};
  g_array_append_val(inventory->uses, use);
  g_autofree char *id = g_strdup_printf("s%u", inventory->uses->len);
  g_hash_table_insert(inventory->stages, stage, ms_named_stage_new(id, stage));
}

static void take_stock(Inventory *inventory, const MsTalk *talk) {
  for (const MsSlide *slide = talk->slides; slide < talk->slides + talk->n_slides; slide++) {
    use_stage(inventory, slide->source, slide->view.primary.stage);
    use_stage(inventory, slide->source, slide->view.compared.stage);
  }
  for (const MsAnnotation *annotation = talk->annotations;
       annotation < talk->annotations + talk->n_annotations; annotation++)
    use_stage(inventory, annotation->anchors->source, annotation->anchors->stage);
}

/* Identities do not survive in a file, so each annotation is written on every stage that it shows
 * in. Its own stage stays first. */
static const MsAnnotation *anchor_everywhere(const Inventory *inventory, const MsTalk *talk) {
  uint32_t n_stages = inventory->uses->len;
  MsAnnotation *annotations = ms_arena_new0(inventory->arena, MsAnnotation, talk->n_annotations);
  MsAnchor *all = ms_arena_new0(inventory->arena, MsAnchor, (size_t)talk->n_annotations * n_stages);
  for (uint32_t p = 0; p < talk->n_annotations; p++) {
    all[(size_t)p * n_stages] = talk->annotations[p].anchors[0];
    annotations[p] = (MsAnnotation){talk->annotations[p].text, 1, &all[(size_t)p * n_stages]};
  }
  for (uint32_t s = 0; s < n_stages; s++) {
    const MsAnchor *use = &g_array_index(inventory->uses, MsAnchor, s);
    g_autofree MsElement *elements = ms_talk_find_annotations(talk, use->source, use->stage);
    for (uint32_t p = 0; p < talk->n_annotations; p++)
      if (elements[p].kind != MS_ELEMENT_NONE && use->stage != annotations[p].anchors->stage)
        all[(size_t)p * n_stages + annotations[p].n_anchors++] =
            (MsAnchor){use->source, use->stage, elements[p]};
  }
  return annotations;
}

/* For each step, whether a slide shows it; NULL if no slide has the stage. The caller frees it. */
static bool *find_shown_steps(const MsTalk *talk, const MsStage *stage) {
  bool *shown = NULL;
  for (uint32_t s = 0; s < talk->n_slides; s++) {
    const MsView *view = &talk->slides[s].view;
    if (view->primary.stage != stage && view->compared.stage != stage)
      continue;
    shown = shown ? shown : g_new0(bool, stage->n_steps + 1);
    g_autoptr(MsArena) arena = ms_arena_new();
    const MsPanelStop *stops = ms_panel_stops_new(arena, view);
    for (uint32_t i = 0; i < ms_view_n_stops(view); i++)
      for (const MsPane *pane = stops[i].panes; pane < stops[i].panes + stops[i].n_panes; pane++)
        shown[MIN(pane->moment.step, stage->n_steps)] |= pane->side->stage == stage;
  }
  return shown;
}

static void write_stage(MsFieldWriter *writer, Inventory *inventory, const MsTalk *talk,
                        MsStage *stage) {
  const MsNamedStage *named = g_hash_table_lookup(inventory->stages, stage);
  bool is_diff = !stage->revision && stage->n_edits + stage->counts.objects > 0;
  bool is_remade = stage->revision || is_diff;
  g_autofree bool *shown = is_remade ? find_shown_steps(talk, stage) : NULL;
  MsStageRecord record = {.id = named->id,
                          .before = function_id(inventory, stage->before),
                          .pass = stage->pass,
                          .revision = stage->revision};
  record.after = is_diff ? function_id(inventory, stage->after) : NULL;
  if (shown) {
    record.refusal = stage->refusal;
    record.results = ms_kept_results_new(inventory->arena, stage, shown, is_diff);
  }
  MsStageContents contents = {.n_steps = is_remade && !shown ? 0 : stage->n_steps,
                              .n_findings = stage->n_findings,
                              .steps = stage->steps,
                              .findings = stage->findings};
  writer->paths = named->paths;
  ms_write_open(writer, YAML_MAPPING_NODE, false);
  ms_write_fields(writer, ms_stage_fields, &record);
  ms_write_fields(writer, ms_stage_contents_fields, &contents);
  ms_write_close(writer, YAML_MAPPING_NODE);
}

static void write_function(MsFieldWriter *writer, const MsFunctionRecord *record) {
  ms_write_open(writer, YAML_MAPPING_NODE, false);
  ms_write_fields(writer, ms_function_fields, record);
  ms_write_close(writer, YAML_MAPPING_NODE);
}

MsTalk *ms_talk_keep_layouts(const MsTalk *talk) {
  g_autoptr(MsArena) arena = ms_arena_new();
  MsSlide *slides = ms_arena_memdup(arena, talk->slides, talk->n_slides * sizeof *slides);
  uint32_t budget = MOST_KEPT_BOXES_AND_EDGES;
  for (uint32_t i = 0; i < talk->n_slides; i++) {
    MsView view = ms_talk_view(talk, &slides[i], arena);
    g_autoptr(MsComposedSlide) composed = ms_slide_compose(&view, NULL, NULL);
    const MsPanelStop *stop = ms_composed_slide_panel(composed, 0);
    if (stop)
      slides[i].view.primary.kept = ms_kept_layout_new(arena, stop->panes[0].placement, &budget);
    if (stop && ms_panel_stop_compares(stop))
      slides[i].view.compared.kept = ms_kept_layout_new(arena, stop->panes[1].placement, &budget);
  }
  MsTalk kept = *talk;
  kept.slides = slides;
  return ms_talk_new(&kept);
}

GString *ms_talk_print(const MsTalk *talk) {
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(MsAnchor));
  g_autoptr(GHashTable) stages = g_hash_table_new_full(NULL, NULL, NULL, ms_named_stage_free);
  g_autoptr(GPtrArray) functions = g_ptr_array_new();
  g_autoptr(GHashTable) function_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Inventory inventory = {arena, uses, stages, functions, function_ids};
  take_stock(&inventory, talk);
  MsTalk anchored = *talk;
  anchored.annotations = anchor_everywhere(&inventory, talk);

  GString *out = g_string_new(NULL);
  MsFieldWriter writer;
  ms_field_writer_begin(&writer, out, stages);
  ms_write_scalar(&writer, "mirscope");
  ms_write_scalar(&writer, G_STRINGIFY(MS_TALK_VERSION));
  ms_write_fields(&writer, ms_talk_fields, &anchored);
  ms_write_scalar(&writer, "stages");
  ms_write_open(&writer, YAML_SEQUENCE_NODE, false);
  for (uint32_t i = 0; i < uses->len; i++)
    write_stage(&writer, &inventory, talk, g_array_index(uses, MsAnchor, i).stage);
  ms_write_close(&writer, YAML_SEQUENCE_NODE);
  ms_write_scalar(&writer, "functions");
  ms_write_open(&writer, YAML_SEQUENCE_NODE, false);
  for (uint32_t i = 0; i < functions->len; i++)
    write_function(&writer, functions->pdata[i]);
  ms_write_close(&writer, YAML_SEQUENCE_NODE);
  ms_field_writer_end(&writer);
  return out;
}

bool ms_talk_save(const MsTalk *talk, const char *path, GError **error) {
  g_autoptr(GBytes) text = g_string_free_to_bytes(ms_talk_print(talk));
  g_autoptr(MsTalk) again = ms_talk_parse(path, text, error);
  if (!again) {
    g_prefix_error_literal(error, _("the talk was not saved, because it would not open again: "));
    return false;
  }
  return ms_file_write(path, g_bytes_get_data(text, NULL), g_bytes_get_size(text), error);
}

bool ms_path_is_talk(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot, MS_TALK_SUFFIX) == 0;
}
