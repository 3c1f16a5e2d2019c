#include "target/ms-target.h"

#include "target/ms-target-private.h"
#include "target/ms-triple.h"

#include <glib/gi18n-lib.h>

static char *make_label(const MsTarget *target) {
  const MsTargetSpec *spec = &target->spec;
  bool has_cpu = spec->cpu && *spec->cpu;
  if (ms_arch_is_amdgpu(target->arch))
    return g_strdup_printf("%s · wave%u", has_cpu ? spec->cpu : "amdgcn", target->wave_size);
  if (!spec->triple || !*spec->triple)
    return g_strdup(_("Unknown target"));

  int length = (int)strcspn(spec->triple, "-");
  if (g_str_has_prefix(spec->triple, "x86-64"))
    length = strlen("x86-64");
  if (has_cpu)
    return g_strdup_printf("%.*s · %s", length, spec->triple, spec->cpu);
  return g_strndup(spec->triple, length);
}

MsTarget *ms_target_new(const MsTargetSpec *spec) {
  MsTarget *target = g_atomic_rc_box_new0(MsTarget);
  bool agree = ms_triple_admits(spec->triple, spec->cpu);
  char *triple = agree ? g_strdup(spec->triple) : ms_triple_to_amdgcn(spec->triple);
  target->spec = (MsTargetSpec){.triple = triple,
                                .cpu = ms_triple_choose_processor(triple, spec->cpu),
                                .features = g_strdup(spec->features)};
  target->arch = ms_arch_for_triple(spec->triple);
  if (!target->arch)
    target->arch = ms_arch_generic();
  if (ms_arch_is_amdgpu(target->arch))
    ms_amdgpu_resolve_subtarget(target);
  target->label = make_label(target);
  return target;
}

MsTarget *ms_target_ref(MsTarget *target) {
  return g_atomic_rc_box_acquire(target);
}

static void clear_target(void *data) {
  MsTarget *target = data;
  g_free((char *)target->spec.triple);
  g_free((char *)target->spec.cpu);
  g_free((char *)target->spec.features);
  g_free(target->label);
}

void ms_target_unref(MsTarget *target) {
  g_atomic_rc_box_release_full(target, clear_target);
}

const MsArch *ms_target_arch(const MsTarget *target) {
  return target->arch;
}

const MsTargetSpec *ms_target_spec(const MsTarget *target) {
  return &target->spec;
}

const char *ms_target_label(const MsTarget *target) {
  return target->label;
}
