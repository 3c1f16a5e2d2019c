#include "source/dumps/ms-origins.h"

#include "mir/file/ms-run-lines.h"
#include "mir/file/ms-target-choice.h"

enum {
  MAX_LOG_IR_BYTES = 8 * 1024 * 1024
};

struct MsOrigins {
  bool is_log;
  char *triple;
  size_t n_functions;
  const char *const *options;
  MsIrFacts *facts; /* Of a log, made at its first dump of machine code. */
  GString *log_ir;  /* Since the last such dump, the lines of IR that say anything. */
  char **log_command;
  char **next_command; /* Since the last dump. */
  MsTargetChoice *choice;
  MsTarget *latest;
  MsTarget *of_ir;      /* Of a log, as far as its lines so far tell. */
  MsModule *module;     /* The input, if that is MIR, */
  MsFunction *original; /* and its function that was asked for last. */
};

static void read_ir(MsOrigins *origins, MsSlice text) {
  g_clear_pointer(&origins->facts, ms_ir_facts_free);
  origins->facts = ms_ir_facts_new(text, MS_IR_BODIES);
  origins->n_functions = 0;
  for (MsSlice line; ms_slice_next_line(&text, &line);)
    origins->n_functions += g_str_has_prefix(ms_skip_blanks(line.start), "define ");
}

MsOrigins *ms_origins_new(const MsSourceFile *file, const MsModule *module) {
  MsOrigins *origins = g_new0(MsOrigins, 1);
  origins->is_log = file->kind == MS_SOURCE_LOG;
  origins->log_ir = g_string_new(NULL);
  if (module) {
    origins->module = ms_module_ref((MsModule *)module);
    g_autoptr(GString) prologue = g_string_new(NULL);
    ms_module_print_prologue(module, prologue);
    read_ir(origins, (MsSlice){prologue->str, prologue->len});
    origins->n_functions = ms_module_n_functions(module);
  } else if (file->kind == MS_SOURCE_IR) {
    read_ir(origins, (MsSlice){g_bytes_get_data(file->bytes, NULL), g_bytes_get_size(file->bytes)});
  }
  const char *triple = origins->facts ? ms_ir_facts_triple(origins->facts) : NULL;
  origins->triple = triple && *triple ? g_strdup(triple) : NULL;
  return origins;
}

void ms_origins_free(MsOrigins *origins) {
  g_free(origins->triple);
  g_clear_pointer(&origins->facts, ms_ir_facts_free);
  g_string_free(origins->log_ir, true);
  g_strfreev(origins->log_command);
  g_strfreev(origins->next_command);
  g_clear_pointer(&origins->choice, ms_target_choice_free);
  g_clear_pointer(&origins->latest, ms_target_unref);
  g_clear_pointer(&origins->of_ir, ms_target_unref);
  g_clear_pointer(&origins->module, ms_module_unref);
  g_clear_pointer(&origins->original, ms_function_unref);
  g_free(origins);
}

const char *ms_origins_triple(const MsOrigins *origins) {
  return origins->triple;
}

size_t ms_origins_n_functions(const MsOrigins *origins) {
  return origins->n_functions;
}

const char *ms_origins_as_symbol(const MsOrigins *origins, const char *name) {
  return name && origins->facts && ms_ir_facts_function(origins->facts, name).signature ? name
                                                                                        : NULL;
}

void ms_origins_offer_names(const MsOrigins *origins, MsSuggestion *suggestion) {
  if (origins->facts)
    ms_ir_facts_offer_names(origins->facts, suggestion);
}

void ms_origins_set_options(MsOrigins *origins, const char *const *options) {
  origins->options = options;
}

void ms_origins_read_ir(MsOrigins *origins, GBytes *text) {
  read_ir(origins, (MsSlice){g_bytes_get_data(text, NULL), g_bytes_get_size(text)});
}

/* A report often starts with the command, as in "$ llc -mcpu=gfx900 -print-after-all a.ll". */
static void read_command(MsOrigins *origins, const char *line) {
  g_autofree char *as_run_line = g_strconcat("; RUN: ", line, "\n", NULL);
  g_autoptr(GPtrArray) commands = ms_run_lines_parse((MsSlice){as_run_line, strlen(as_run_line)});
  if (commands->len > 0)
    origins->next_command = g_ptr_array_steal_index(commands, 0);
}

void ms_origins_add_log_line(MsOrigins *origins, const char *line) {
  if (origins->log_ir->len > MAX_LOG_IR_BYTES)
    return;
  if (g_str_has_prefix(line, "define ") || g_str_has_prefix(line, "attributes #") ||
      g_str_has_prefix(line, "target triple"))
    g_string_append_printf(origins->log_ir, "%s\n", line);
  else if (!origins->next_command && strstr(line, "llc") &&
           (strstr(line, "-mtriple") || strstr(line, "-mcpu")))
    read_command(origins, line);
}

static void read_log_facts(MsOrigins *origins) {
  if (origins->facts)
    return;
  origins->facts =
      ms_ir_facts_new((MsSlice){origins->log_ir->str, origins->log_ir->len}, MS_IR_BODIES);
  g_strfreev(origins->log_command);
  origins->log_command = g_steal_pointer(&origins->next_command);
}

void ms_origins_end_dump(MsOrigins *origins) {
  read_log_facts(origins);
  g_string_truncate(origins->log_ir, 0);
  g_clear_pointer(&origins->next_command, g_strfreev);
}

void ms_origins_begin_run(MsOrigins *origins) {
  g_clear_pointer(&origins->of_ir, ms_target_unref);
  g_clear_pointer(&origins->facts, ms_ir_facts_free);
  g_clear_pointer(&origins->latest, ms_target_unref);
}

/* For a log the user's options win. llc itself lets a function's own processor win over -mcpu,
 * which is the rank of a RUN line. */
static MsTargetChoice *choose_target(const MsOrigins *origins, const MsDump *dump) {
  const char *march = ms_run_line_option(origins->options, "march");
  g_autofree char *features = ms_run_line_list_option(origins->options, "mattr");
  MsTargetSpec stated = {march ? march : ms_run_line_option(origins->options, "mtriple"),
                         origins->is_log ? ms_run_line_option(origins->options, "mcpu") : NULL,
                         origins->is_log ? features : NULL};
  const char *triple = ms_ir_facts_triple(origins->facts);
  return ms_target_choice_new(&stated, triple && *triple ? triple : NULL,
                              origins->is_log ? (const char *const *)origins->log_command
                                              : origins->options,
                              (MsSlice){dump->body, dump->length});
}

static void set_latest(MsOrigins *origins, const MsIrFunction *function) {
  g_clear_pointer(&origins->latest, ms_target_unref);
  origins->latest = ms_target_choice_for(origins->choice, function);
}

static const char *find_machine_info(MsOrigins *origins, const char *name) {
  size_t index;
  g_clear_pointer(&origins->original, ms_function_unref);
  if (origins->module && ms_arch_is_amdgpu(ms_target_arch(origins->latest)) &&
      ms_module_find_function(origins->module, name, &index))
    origins->original = ms_module_read_function(origins->module, index, NULL);
  return origins->original ? origins->original->header->machine_info : NULL;
}

/* A log has not yet told all that it will of the functions in it. */
static MsTarget *find_target_of_logged_ir(MsOrigins *origins) {
  if (!origins->of_ir) {
    g_autoptr(MsIrFacts) facts =
        ms_ir_facts_new((MsSlice){origins->log_ir->str, origins->log_ir->len}, MS_IR_HEADS);
    origins->of_ir = ms_target_new(&(MsTargetSpec){.triple = ms_ir_facts_triple(facts)});
  }
  return origins->of_ir;
}

MsDumpOrigin ms_origins_find(MsOrigins *origins, const char *name, const MsDump *dump) {
  if (dump->language == MS_LANGUAGE_IR && origins->is_log)
    return (MsDumpOrigin){.name = dump->function, .target = find_target_of_logged_ir(origins)};
  const MsDump without_code = {.function = dump->function, .body = ""};
  dump = dump->language == MS_LANGUAGE_IR ? &without_code : dump;
  read_log_facts(origins);
  /* The functions so far may have been too small to tell. */
  if (!origins->latest || ms_target_arch(origins->latest) == ms_arch_generic()) {
    g_clear_pointer(&origins->choice, ms_target_choice_free);
    origins->choice = choose_target(origins, dump);
  }
  MsIrFunction function = ms_ir_facts_function(origins->facts, name);
  set_latest(origins, &function);
  const MsTargetSpec *spec = ms_target_spec(origins->latest);
  if (ms_arch_is_amdgpu(ms_target_arch(origins->latest)) && !spec->cpu && !spec->features &&
      ms_dump_is_wave32(dump)) {
    function.features = "+wavefrontsize32";
    set_latest(origins, &function);
  }
  return (MsDumpOrigin){.name = dump->function,
                        .target = origins->latest,
                        .calling_convention = function.calling_convention,
                        .strictfp = function.strictfp,
                        .optnone = function.optnone,
                        .signature = function.signature,
                        .attributes = function.attributes,
                        .machine_info = find_machine_info(origins, name),
                        .ir_freedom = function.ir_freedom};
}
