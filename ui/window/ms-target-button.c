#include "window/ms-target-button.h"

#include "model/ms-signals.h"
#include "target/ms-amdgpu.h"
#include "target/ms-triple.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

struct _MsTargetButton {
  AdwBin parent_instance;
  MsDocument *document;
  GtkMenuButton *button;
  GtkWidget *name;
  GtkEditable *triple;
  GtkEditable *cpu;
  GtkEditable *features;
  GtkWidget *hint;
  GtkWidget *reset_button;
};

G_DEFINE_FINAL_TYPE(MsTargetButton, ms_target_button, ADW_TYPE_BIN)

static const MsTarget *target_on_screen(MsTargetButton *self) {
  const MsStage *stage = ms_display_get_stage(ms_document_get_display(self->document));
  return stage ? stage->after->target : NULL;
}

/* A file may have failed to open for want of a target, so the button is there even then. */
static void update(MsTargetButton *self) {
  const MsTarget *target = target_on_screen(self);
  ms_label_show(self->name, target ? ms_target_label(target) : _("Target"));
  gtk_widget_set_visible(GTK_WIDGET(self), ms_document_get_origin(self->document) != NULL);
}

static const char *stated(GtkEditable *field) {
  const char *text = gtk_editable_get_text(field);
  return *text ? text : NULL;
}

static MsTargetSpec read_fields(MsTargetButton *self) {
  return (MsTargetSpec){stated(self->triple), stated(self->cpu), stated(self->features)};
}

static void check(MsTargetButton *self) {
  MsTargetSpec spec = read_fields(self);
  g_autoptr(MsTarget) target = ms_target_new(&spec);
  const char *hint = NULL;
  if (spec.triple && !ms_arch_for_triple(spec.triple))
    hint = _("LLVM has no back end for this triple.");
  else if (spec.cpu && ms_arch_is_amdgpu(ms_target_arch(target)) &&
           !ms_amdgpu_has_processor(target))
    hint = _("LLVM knows no such processor. Its names look like gfx900, gfx90a or gfx1100.");
  ms_label_show(self->hint, hint);
}

static void fill_field(GtkEditable *field, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
  gtk_editable_set_text(field, valid);
}

static void fill(MsTargetButton *self) {
  const MsTargetSpec *own = &ms_document_get_origin(self->document)->options.target;
  const MsTargetSpec *spec = target_on_screen(self) ? ms_target_spec(target_on_screen(self)) : own;
  fill_field(self->triple, spec->triple);
  fill_field(self->cpu, spec->cpu);
  fill_field(self->features, spec->features);
  gtk_widget_set_sensitive(self->reset_button, own->triple || own->cpu || own->features);
  check(self);
}

static void reopen(MsTargetButton *self, MsTargetSpec spec) {
  gtk_menu_button_popdown(self->button);
  const MsOrigin *origin = ms_document_get_origin(self->document);
  if (!origin)
    return;
  MsSourceOptions options = origin->options;
  options.target = spec;
  ms_document_reopen(self->document, &options);
}

/* Emptying the features is a statement too: the file's own are not to come back. */
static void apply(MsTargetButton *self) {
  MsTargetSpec spec = read_fields(self);
  if (!spec.features && target_on_screen(self) && ms_target_spec(target_on_screen(self))->features)
    spec.features = "";
  /* A new triple that names a processor wins over the one that was only filled in. */
  const MsTargetSpec *shown =
      target_on_screen(self) ? ms_target_spec(target_on_screen(self)) : NULL;
  if (shown && g_strcmp0(spec.cpu, shown->cpu) == 0 && !ms_triple_admits(spec.triple, spec.cpu))
    spec.cpu = NULL;
  reopen(self, spec);
}

static void reset(MsTargetButton *self) {
  reopen(self, (MsTargetSpec){0});
}

void ms_target_button_set_document(MsTargetButton *self, MsDocument *document) {
  self->document = document;
  ms_listen(document, "status-changed", update, self);
  ms_listen(ms_document_get_display(document), "shown", update, self);
  update(self);
}

static void ms_target_button_class_init(MsTargetButtonClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/window/ms-target-button.ui");
  gtk_widget_class_bind_template_child(widget_class, MsTargetButton, button);
  gtk_widget_class_bind_template_child(widget_class, MsTargetButton, name);
  gtk_widget_class_bind_template_child(widget_class, MsTargetButton, triple);
  gtk_widget_class_bind_template_child(widget_class, MsTargetButton, cpu);
  gtk_widget_class_bind_template_child(widget_class, MsTargetButton, features);
  gtk_widget_class_bind_template_child(widget_class, MsTargetButton, hint);
  gtk_widget_class_bind_template_child(widget_class, MsTargetButton, reset_button);
  gtk_widget_class_bind_template_callback(widget_class, apply);
  gtk_widget_class_bind_template_callback(widget_class, check);
  gtk_widget_class_bind_template_callback(widget_class, fill);
  gtk_widget_class_bind_template_callback(widget_class, reset);
}

static void ms_target_button_init(MsTargetButton *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
