#include "talk/ms-deck.h"

#include "model/ms-job.h"
#include "model/ms-signals.h"
#include "scene/output/ms-painter.h"
#include "talk/ms-annotations.h"
#include "widgets/ms-style.h"

#include <adwaita.h>

#define THUMBNAIL_SCALE 0.25

/* Owns its members. */
typedef struct {
  uint32_t annotations; /* The serial of those that it was made with. */
  MsComposedSlide *slide;
  cairo_surface_t *thumbnail;
} Made;

struct _MsDeck {
  GObject parent_instance;
  MsTalk *talk;
  char *font;
  GHashTable *made; /* From a slide's serial to its Made. */
  GQueue wanted;    /* The numbers of slides, the most urgent first. */
  GCancellable *composing;
};

G_DEFINE_FINAL_TYPE(MsDeck, ms_deck, G_TYPE_OBJECT)

static unsigned composed_signal;

/* Owns its members. */
typedef struct {
  MsTalk *talk;
  uint32_t slide;
  MsTheme theme;
  char *font;
  Made made;
} Order;

static void made_clear(Made *made) {
  g_clear_pointer(&made->slide, ms_composed_slide_unref);
  g_clear_pointer(&made->thumbnail, cairo_surface_destroy);
}

static void made_free(void *made) {
  made_clear(made);
  g_free(made);
}

static void order_free(void *data) {
  Order *order = data;
  ms_talk_unref(order->talk);
  g_free(order->font);
  made_clear(&order->made);
  g_free(order);
}

/* Of code that is revealed, the last stop says most. */
static void compose(void *data, GCancellable *cancellable) {
  Order *order = data;
  g_autoptr(MsArena) arena = ms_arena_new();
  MsView view = ms_talk_view(order->talk, &order->talk->slides[order->slide], arena);
  MsComposedSlide *slide = order->made.slide = ms_slide_compose(&view, cancellable, NULL);
  if (!slide)
    return;
  uint32_t stop = view.content.code.reveals ? ms_composed_slide_n_stops(slide) - 1 : 0;
  g_autoptr(MsScene) scene =
      ms_slide_draw(slide, (MsSlideMoment){.theme = order->theme, .stop = stop, .t = 1});
  g_autoptr(MsPainter) painter = ms_painter_new(order->font);
  order->made.thumbnail = ms_painter_render(painter, scene, THUMBNAIL_SCALE);
}

static Made *find_made(MsDeck *self, const MsTalk *talk, uint32_t index) {
  const MsSlide *slide = &talk->slides[index];
  Made *made = g_hash_table_lookup(self->made, GUINT_TO_POINTER(slide->serial));
  return made && (!slide->view.primary.stage || made->annotations == talk->annotations_serial)
             ? made
             : NULL;
}

static void work_on(MsDeck *self);

static void composed(void *owner, void *data) {
  MsDeck *self = owner;
  Order *order = data;
  g_hash_table_insert(self->made, GUINT_TO_POINTER(order->talk->slides[order->slide].serial),
                      g_memdup2(&order->made, sizeof order->made));
  order->made = (Made){0};
  work_on(self);
  g_signal_emit(self, composed_signal, 0);
}

static void work_on(MsDeck *self) {
  static const MsJobType type = {compose, composed, order_free};
  while (!self->composing && !g_queue_is_empty(&self->wanted)) {
    uint32_t slide = GPOINTER_TO_UINT(g_queue_pop_head(&self->wanted));
    if (slide >= self->talk->n_slides || find_made(self, self->talk, slide))
      continue;
    Order order = {.talk = ms_talk_ref(self->talk),
                   .slide = slide,
                   .theme = ms_style_theme(),
                   .font = g_strdup(self->font),
                   .made.annotations = self->talk->annotations_serial};
    ms_job_start(&self->composing, &type, self, g_memdup2(&order, sizeof order));
  }
}

static const Made *ask_for(MsDeck *self, uint32_t slide) {
  static const Made nothing;
  const Made *made = find_made(self, self->talk, slide);
  if (made)
    return made;
  g_queue_remove(&self->wanted, GUINT_TO_POINTER(slide));
  g_queue_push_head(&self->wanted, GUINT_TO_POINTER(slide));
  work_on(self);
  return &nothing;
}

MsComposedSlide *ms_deck_get_slide(MsDeck *self, uint32_t slide) {
  return ask_for(self, slide)->slide;
}

cairo_surface_t *ms_deck_get_thumbnail(MsDeck *self, uint32_t slide) {
  return ask_for(self, slide)->thumbnail;
}

/* A table of what `self` has made of the slides of `talk`. */
static GHashTable *share_made(MsDeck *self, const MsTalk *talk) {
  GHashTable *shared = g_hash_table_new_full(NULL, NULL, NULL, made_free);
  for (uint32_t i = 0; i < talk->n_slides; i++) {
    const Made *made = find_made(self, talk, i);
    if (!made)
      continue;
    Made copy = {.annotations = made->annotations,
                 .slide = ms_composed_slide_ref(made->slide),
                 .thumbnail = cairo_surface_reference(made->thumbnail)};
    g_hash_table_insert(shared, GUINT_TO_POINTER(talk->slides[i].serial),
                        g_memdup2(&copy, sizeof copy));
  }
  return shared;
}

static void take_talk(MsDeck *self, MsDeck *from, MsTalk *talk) {
  GHashTable *made = share_made(from, talk);
  g_hash_table_unref(self->made);
  self->made = made;
  G_GNUC_UNUSED g_autoptr(MsTalk) old = self->talk;
  self->talk = ms_talk_ref(talk);
}

void ms_deck_set_talk(MsDeck *self, MsTalk *talk) {
  if (talk != self->talk)
    take_talk(self, self, talk);
}

MsTalk *ms_deck_get_talk(MsDeck *self) {
  return self->talk;
}

static void start_afresh(MsDeck *self) {
  ms_job_cancel(&self->composing);
  g_hash_table_remove_all(self->made);
  g_signal_emit(self, composed_signal, 0);
}

void ms_deck_set_font(MsDeck *self, const char *font) {
  if (g_strcmp0(font, self->font) == 0)
    return;
  g_free(self->font);
  self->font = g_strdup(font);
  start_afresh(self);
}

const char *ms_deck_get_font(MsDeck *self) {
  return self->font;
}

MsDeck *ms_deck_new(MsTalk *talk) {
  MsDeck *self = g_object_new(MS_TYPE_DECK, NULL);
  self->talk = ms_talk_ref(talk);
  return self;
}

MsDeck *ms_deck_new_like(MsDeck *self, MsTalk *talk) {
  MsDeck *other = ms_deck_new(talk);
  other->font = g_strdup(self->font);
  take_talk(other, self, talk);
  return other;
}

static void ms_deck_finalize(GObject *object) {
  MsDeck *self = MS_DECK(object);
  ms_job_cancel(&self->composing);
  g_queue_clear(&self->wanted);
  g_hash_table_unref(self->made);
  ms_talk_unref(self->talk);
  g_free(self->font);
  G_OBJECT_CLASS(ms_deck_parent_class)->finalize(object);
}

static void ms_deck_class_init(MsDeckClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_deck_finalize;
  composed_signal = ms_signal_new(klass, "composed");
}

static void ms_deck_init(MsDeck *self) {
  self->made = g_hash_table_new_full(NULL, NULL, NULL, made_free);
  ms_listen(adw_style_manager_get_default(), "notify::dark", start_afresh, self);
  ms_listen(adw_style_manager_get_default(), "notify::high-contrast", start_afresh, self);
}
