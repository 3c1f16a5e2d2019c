/* A function's code depends on other functions in these ways:
 *
 * - With interprocedural register allocation, which AMDGPU has, a caller learns which registers its
 *   callees use, and a local function saves none if all its users are plain calls.
 * - AMDGPU lays out each LDS variable by who uses it, and numbers the calls of printf.
 * - Most RISC targets merge variables by which functions use them together.
 * - The outliner shares code among all functions that are to be small.
 * - A block whose address is taken anywhere is kept as it is.
 * - Under branch protection, a local function has a landing pad only if its address is taken. A
 *   call with another type takes it, too.
 * - The stack protector and its kin use the module's own guard, if it has one. */
#include "source/split/ms-module-slice.h"

#include "llc/ms-llc-job.h"

typedef enum {
  KEEP_NOTHING,
  KEEP_HEADING, /* Of a function. Anything else is kept whole, or not at all. */
  KEEP_TEXT,
  KEEP_CODE, /* The function is to compile as it does in the whole module. */
} Keeping;

struct MsSlicer {
  const MsModuleMap *map;
  bool is_amdgpu;
  bool has_ipra;
  bool merges_variables;
  bool has_landing_pads;
  bool is_understood; /* The list above is known to be whole for this target and these options. */
  GPtrArray *always;  /* The entities of every slice. */
  GPtrArray *mergeable;
  GRegex *unit_lists;
};

/* One slice in the making. */
typedef struct {
  const MsSlicer *slicer;
  GHashTable *kept; /* From an entity to its Keeping. */
  GPtrArray *pending;
  bool has_mergeable;
} Closure;

/* What entities are. */

static bool is_local(const MsEntity *entity) {
  return ms_entity_is(entity, "internal") || ms_entity_is(entity, "private");
}

static bool is_lds(const MsSlicer *slicer, const MsEntity *entity) {
  return slicer->is_amdgpu && entity->kind == MS_ENTITY_VARIABLE &&
         ms_entity_is(entity, "addrspace(3)");
}

static bool is_mergeable(const MsSlicer *slicer, const MsEntity *entity) {
  return slicer->merges_variables && entity->kind == MS_ENTITY_VARIABLE &&
         ms_entity_is(entity, "global") && !ms_entity_is(entity, "external") &&
         !ms_slice_has_prefix(entity->name, "llvm.");
}

static bool depends_on_users(const MsSlicer *slicer, const MsEntity *entity) {
  return entity->has_label_taken || is_lds(slicer, entity) || is_mergeable(slicer, entity) ||
         (slicer->has_ipra && is_local(entity));
}

/* Passes look for these by name, so no function need mention them. */
static bool is_sought(const MsEntity *entity) {
  static const char *const prefixes[] = {"__stack_chk_", "__guard_",     "__security_",
                                         "__ssp_",       "__safestack_", "__stack_smash"};
  for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
    if (ms_slice_has_prefix(entity->name, prefixes[i]))
      return true;
  }
  return false;
}

/* Without its metadata, which for a definition must be its own. */
static MsSlice heading_of(const MsEntity *function) {
  bool is_quoted = false;
  const char *at = function->text.start;
  for (; at < function->body && (is_quoted || (*at != '!' && *at != ';')); at++)
    is_quoted ^= *at == '"';
  return ms_slice(function->text.start, at);
}

/* With -g, a compile unit lists every type and variable of the module. NULL for another entity. */
static char *shorten_unit(const MsSlicer *slicer, const MsEntity *entity) {
  static const char lead[] = " = distinct !DICompileUnit(";
  return entity->kind == MS_ENTITY_METADATA && g_str_has_prefix(ms_slice_end(entity->name), lead)
             ? g_regex_replace_literal(slicer->unit_lists, entity->text.start,
                                       (gssize)entity->text.length, 0, "", 0, NULL)
             : NULL;
}

/* The closure. */

static Keeping keeping_of(const Closure *closure, const MsEntity *entity) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(closure->kept, entity));
}

static void keep(Closure *closure, const MsEntity *entity, Keeping keeping) {
  keeping = entity->kind == MS_ENTITY_FUNCTION ? keeping : KEEP_TEXT;
  keeping = entity->has_label_taken ? MAX(keeping, KEEP_TEXT) : keeping;
  if (keeping <= keeping_of(closure, entity))
    return;
  g_hash_table_insert(closure->kept, (void *)entity, GUINT_TO_POINTER(keeping));
  g_ptr_array_add(closure->pending, (void *)entity);
}

static void keep_all(Closure *closure, const GPtrArray *entities, Keeping keeping) {
  for (guint i = 0; entities && i < entities->len; i++)
    keep(closure, entities->pdata[i], keeping);
}

static void follow(Closure *closure, const MsEntity *entity) {
  const MsSlicer *slicer = closure->slicer;
  Keeping keeping = keeping_of(closure, entity);
  g_autofree char *unit = shorten_unit(slicer, entity);
  MsSlice rest = unit                      ? (MsSlice){unit, strlen(unit)}
                 : keeping == KEEP_HEADING ? heading_of(entity)
                                           : entity->text;
  Keeping of_used = keeping == KEEP_CODE && slicer->has_ipra ? KEEP_CODE : KEEP_HEADING;
  for (const MsEntity *used; (used = ms_module_map_next_use(slicer->map, &rest));)
    keep(closure, used, of_used);
  if (keeping == KEEP_HEADING || entity->kind == MS_ENTITY_METADATA ||
      entity->kind == MS_ENTITY_SETTING)
    return;
  /* That a constant table is local matters only as a way to a function's users. */
  bool is_table = entity->kind == MS_ENTITY_VARIABLE && ms_entity_is(entity, "constant");
  if (!is_table && depends_on_users(slicer, entity))
    keep_all(closure, entity->users, KEEP_TEXT);
  if (slicer->has_landing_pads && keeping == KEEP_CODE && is_local(entity))
    keep_all(closure, entity->users, KEEP_TEXT);
  if (!closure->has_mergeable && is_mergeable(slicer, entity)) {
    closure->has_mergeable = true;
    keep_all(closure, slicer->mergeable, KEEP_TEXT);
  }
}

static int compare_places(const void *a, const void *b) {
  uint32_t first = (*(const MsEntity *const *)a)->index;
  uint32_t second = (*(const MsEntity *const *)b)->index;
  return (first > second) - (first < second);
}

static void append_entity(GString *out, const Closure *closure, const MsEntity *entity) {
  g_autofree char *unit = shorten_unit(closure->slicer, entity);
  bool is_stub = keeping_of(closure, entity) == KEEP_HEADING;
  MsSlice text = unit ? (MsSlice){unit, strlen(unit)} : is_stub ? heading_of(entity) : entity->text;
  g_string_append_len(out, text.start, (gssize)text.length);
  g_string_append(out, is_stub ? "{\n  unreachable\n}\n" : "\n");
}

GBytes *ms_slicer_cut(const MsSlicer *slicer, const MsEntity *const *functions, size_t count) {
  g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) pending = g_ptr_array_new();
  Closure closure = {.slicer = slicer, .kept = kept, .pending = pending};
  keep_all(&closure, slicer->always, KEEP_TEXT);
  for (size_t i = 0; i < count; i++)
    keep(&closure, functions[i], KEEP_CODE);
  while (pending->len > 0)
    follow(&closure, g_ptr_array_steal_index(pending, pending->len - 1));

  guint n_kept = 0;
  g_autofree void **entities = g_hash_table_get_keys_as_array(kept, &n_kept);
  qsort(entities, n_kept, sizeof *entities, compare_places);
  GString *out = g_string_new(NULL);
  for (guint i = 0; i < n_kept; i++)
    append_entity(out, &closure, entities[i]);
  return g_string_free_to_bytes(out);
}

/* Exactness. */

static bool has_no_ties(const MsSlicer *slicer, const MsEntity *function) {
  if (function->kind != MS_ENTITY_FUNCTION || function->users || function->calls_indirectly ||
      is_local(function))
    return false;
  MsSlice rest = function->text;
  for (const MsEntity *used; (used = ms_module_map_next_use(slicer->map, &rest));) {
    if ((used->kind == MS_ENTITY_FUNCTION && used != function) ||
        (used->kind == MS_ENTITY_DECLARATION && !ms_slice_has_prefix(used->name, "llvm.")))
      return false;
  }
  return true;
}

/* On AMDGPU: it has no part in any call, and neither has whatever shares its LDS. */
static bool stands_alone(const MsSlicer *slicer, const MsEntity *function) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  MsSlice rest = function->text;
  for (const MsEntity *used; (used = ms_module_map_next_use(slicer->map, &rest));) {
    if (!used->users || !is_lds(slicer, used))
      continue;
    for (guint i = 0; i < used->users->len; i++) {
      if (g_hash_table_add(seen, used->users->pdata[i]) &&
          !has_no_ties(slicer, used->users->pdata[i]))
        return false;
    }
  }
  return has_no_ties(slicer, function);
}

bool ms_slicer_is_exact(const MsSlicer *slicer, const MsEntity *function) {
  return slicer->is_understood && (!slicer->is_amdgpu || stands_alone(slicer, function));
}

/* The slicer. */

static bool mentions(const char *const *options, const char *part) {
  while (*options && !strstr(*options, part))
    options++;
  return *options != NULL;
}

static bool module_mentions(const MsModuleMap *map, const char *part) {
  return strstr(g_bytes_get_data(map->text, NULL), part) != NULL;
}

/* Those of x86, AArch64 and RISC-V. */
static bool has_landing_pads(const MsModuleMap *map, const char *const *options) {
  for (const char *const *sign =
           MS_WORDS("cf-protection-branch", "indirect-branch-tracking", "branch-target-enforcement",
                    "+experimental-zicfilp", "+zicfilp");
       *sign; sign++) {
    if (module_mentions(map, *sign) || mentions(options, *sign))
      return true;
  }
  return false;
}

static bool is_understood(const MsSlicer *slicer, const char *arch, const char *const *options) {
  if (!g_strv_contains(MS_WORDS("X86", "AArch64", "RISCV", "AMDGPU"), arch) ||
      ms_llc_options_have(options, MS_LLC_OPTION_OTHER | MS_LLC_OPTION_RUN))
    return false;
  for (const char *const *part = MS_WORDS("ipra", "outlin", "merge", "lds", "promote"); *part;
       part++) {
    if (mentions(options, *part))
      return false;
  }
  return !slicer->merges_variables || !module_mentions(slicer->map, "minsize");
}

MsSlicer *ms_slicer_new(const MsModuleMap *map, const MsArch *arch, const char *const *options) {
  const char *name = arch ? ms_arch_name(arch) : "";
  MsSlicer *slicer = g_new(MsSlicer, 1);
  *slicer = (MsSlicer){
      .map = map,
      .is_amdgpu = arch && ms_arch_is_amdgpu(arch),
      .always = g_ptr_array_new(),
      .mergeable = g_ptr_array_new(),
      .unit_lists = g_regex_new(", (enums|retainedTypes|globals|imports|macros): !\\d+",
                                G_REGEX_RAW, 0, NULL),
  };
  slicer->has_ipra = slicer->is_amdgpu || mentions(options, "ipra");
  slicer->merges_variables = !slicer->is_amdgpu && !g_str_equal(name, "X86");
  slicer->has_landing_pads = has_landing_pads(map, options);
  slicer->is_understood = is_understood(slicer, name, options);
  for (guint i = 0; i < map->entities->len; i++) {
    const MsEntity *entity = ms_module_map_entity(map, i);
    /* Variables without a name are numbered in turn. */
    if (entity->kind == MS_ENTITY_SETTING ||
        (entity->kind != MS_ENTITY_METADATA &&
         (g_ascii_isdigit(*entity->name.start) || is_sought(entity))))
      g_ptr_array_add(slicer->always, (void *)entity);
    if (is_mergeable(slicer, entity))
      g_ptr_array_add(slicer->mergeable, (void *)entity);
  }
  return slicer;
}

void ms_slicer_free(MsSlicer *slicer) {
  g_regex_unref(slicer->unit_lists);
  g_ptr_array_unref(slicer->mergeable);
  g_ptr_array_unref(slicer->always);
  g_free(slicer);
}
