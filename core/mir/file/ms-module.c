#include "mir/file/ms-module.h"

#include "base/ms-file.h"
#include "base/ms-limits.h"
#include "base/ms-text.h"
#include "mir/file/ms-function-reader.h"
#include "mir/file/ms-run-lines.h"
#include "mir/file/ms-yaml-rewrite.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsYamlDocument document;
  char *name;
  bool named;    /* If not, `name` only tells where it is. */
  bool repeated; /* An earlier function has the name. */
} Entry;

struct MsModule {
  char *file;
  GBytes *bytes;
  MsSlice text;
  MsSlice prologue;
  GArray *entries;
  GHashTable *index_by_name;
  GPtrArray *run_lines;
  MsIrFacts *ir;
  MsMetadata *metadata;
  MsTargetChoice *targets;
};

static void entry_clear(void *data) {
  g_free(((Entry *)data)->name);
}

static void module_clear(void *data) {
  MsModule *module = data;
  g_free(module->file);
  g_bytes_unref(module->bytes);
  g_hash_table_unref(module->index_by_name);
  g_array_unref(module->entries);
  g_clear_pointer(&module->run_lines, g_ptr_array_unref);
  g_clear_pointer(&module->ir, ms_ir_facts_free);
  g_clear_pointer(&module->metadata, ms_metadata_free);
  g_clear_pointer(&module->targets, ms_target_choice_free);
}

MsModule *ms_module_ref(MsModule *module) {
  return g_atomic_rc_box_acquire(module);
}

void ms_module_unref(MsModule *module) {
  g_atomic_rc_box_release_full(module, module_clear);
}

static const Entry *entry_at(const MsModule *module, size_t index) {
  g_assert(index < module->entries->len);
  return &g_array_index(module->entries, Entry, index);
}

static MsScanner new_scanner(const MsModule *module, GError **error) {
  return (MsScanner){module->file, module->text, module->text.start, ms_slice_end(module->text), 1,
                     error};
}

/* Its errors count lines from the document, or a file of broken functions would take quadratic
 * time. */
static MsScanner document_scanner(const MsModule *module, const MsYamlDocument *document,
                                  GError **error) {
  MsScanner scanner = new_scanner(module, error);
  scanner.text = ms_slice(document->marker, scanner.end);
  scanner.lines_before = document->line - 1 - (document->marker < document->text.start);
  return scanner;
}

static char *read_name(const MsModule *module, const MsYamlDocument *document, GError **error) {
  MsScanner scanner = document_scanner(module, document, error);
  g_autoptr(MsArena) arena = document->needs_rewrite ? ms_arena_new() : NULL;
  MsYamlDocument plain = *document;
  if (plain.needs_rewrite && !ms_yaml_rewrite(&scanner, &plain, arena))
    return NULL;
  ms_yaml_enter(&scanner, &plain);
  for (MsYamlEntry entry; ms_yaml_next_entry(&scanner, &entry);)
    if (ms_slice_is(entry.key, "name"))
      return ms_yaml_string(&scanner, &entry);
  if (scanner.at >= scanner.end)
    ms_scanner_fail(&scanner, document->content, _("this function has no “name:”"));
  return NULL;
}

static void add_entry(MsModule *module, const MsYamlDocument *document) {
  Entry entry = {*document, read_name(module, document, NULL)};
  entry.named = entry.name != NULL;
  if (!entry.named)
    entry.name = g_strdup_printf(_("(line %u)"), document->line);
  entry.repeated = g_hash_table_contains(module->index_by_name, entry.name);
  if (!entry.repeated)
    g_hash_table_insert(module->index_by_name, entry.name, GUINT_TO_POINTER(module->entries->len));
  g_array_append_val(module->entries, entry);
}

/* `ir` gets the embedded IR, which is the first document if that is a block of text. */
static bool find_documents(MsModule *module, MsSlice *ir, GError **error) {
  MsScanner scanner = new_scanner(module, error);
  module->prologue = module->text;
  for (MsYamlDocument document; ms_yaml_next_document(&scanner, &document);) {
    if (strchr("|>", *document.content) && !ir->start && module->entries->len == 0) {
      *ir = document.text;
      continue;
    }
    if (module->entries->len == MS_MAX_FUNCTIONS)
      return ms_scanner_refuse(&scanner, document.marker,
                               _("the file has more functions than the limit of %d"),
                               MS_MAX_FUNCTIONS);
    if (module->entries->len == 0)
      module->prologue = ms_slice(module->text.start, document.marker);
    add_entry(module, &document);
  }
  return true;
}

/* A file with nothing that looks like MIR is an error as a whole, and not a list of them. */
static bool check_is_mir(const MsModule *module, bool has_ir, GError **error) {
  for (uint32_t i = 0; i < module->entries->len; i++)
    if (entry_at(module, i)->named)
      return true;
  if (module->entries->len > 0) {
    g_free(read_name(module, &entry_at(module, 0)->document, error));
    return false;
  }
  if (!has_ir)
    ms_error_set_at(error, MS_ERROR_WRONG_KIND, module->file, module->text.start,
                    module->text.length, module->text.start,
                    _("the file has no machine functions; each starts with “---” and “name:”"));
  return has_ir;
}

MsModule *ms_module_new(const char *file, GBytes *text, const MsTargetSpec *options,
                        GError **error) {
  GBytes *bytes = ms_text_from_bytes(file, text, error);
  if (!bytes)
    return NULL;
  g_autoptr(MsModule) module = g_atomic_rc_box_new0(MsModule);
  module->file = g_strdup(file);
  module->bytes = bytes;
  module->text.start = g_bytes_get_data(bytes, &module->text.length);
  module->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  g_array_set_clear_func(module->entries, entry_clear);
  module->index_by_name = g_hash_table_new(g_str_hash, g_str_equal);

  MsSlice ir = {NULL, 0};
  if (!find_documents(module, &ir, error) || !check_is_mir(module, ir.start != NULL, error))
    return NULL;
  module->ir = ms_ir_facts_new(ir, MS_IR_HEADS);
  module->metadata = ir.start ? ms_metadata_new(ir) : NULL;
  module->run_lines = ms_run_lines_parse(module->text);
  module->targets =
      ms_target_choice_new(options, ms_ir_facts_triple(module->ir),
                           module->run_lines->len ? module->run_lines->pdata[0] : NULL,
                           ms_slice(ms_slice_end(module->prologue), ms_slice_end(module->text)));
  return g_steal_pointer(&module);
}

MsModule *ms_module_new_from_string(const char *file, const char *text, const MsTargetSpec *options,
                                    GError **error) {
  g_autoptr(GBytes) bytes = g_bytes_new_take(g_strdup(text), strlen(text));
  return ms_module_new(file, bytes, options, error);
}

MsModule *ms_module_open(const char *path, const MsTargetSpec *options, GError **error) {
  g_autoptr(GBytes) bytes = ms_file_read(path, error);
  g_autofree char *file = g_filename_display_name(g_str_equal(path, "-") ? "<stdin>" : path);
  return bytes ? ms_module_new(file, bytes, options, error) : NULL;
}

static void tell_of_line(MsSlice line, uint32_t number, bool in_prologue, MsNotices *notices) {
  const char *content = ms_skip_blanks(line.start);
  if (in_prologue && g_str_has_prefix(content, "body:") && memchr(line.start, '|', line.length))
    ms_notices_add(notices, number, number,
                   _("this function is skipped, since it stands inside the LLVM IR; put “---” "
                     "before its “name:”, at the start of a line"));
  if (g_str_has_prefix(line.start, "... ") && !strchr("#\n", *ms_skip_blanks(line.start + 3)))
    ms_notices_add(notices, number, number, _("what follows “...” on its line is skipped"));
}

void ms_module_tell_skipped(const MsModule *module, MsNotices *notices) {
  MsSlice rest = strstr(module->text.start, "\n... ") ? module->text : module->prologue;
  uint32_t number = 0;
  for (MsSlice line; ms_slice_next_line(&rest, &line);)
    tell_of_line(line, ++number, line.start < ms_slice_end(module->prologue), notices);
  if (module->entries->len == 0)
    ms_notices_add(notices, 0, 0, _("the file has LLVM IR, but no machine function"));
}

MsSlice ms_module_text(const MsModule *module) {
  return module->text;
}

size_t ms_module_n_functions(const MsModule *module) {
  return module->entries->len;
}

const char *ms_module_function_name(const MsModule *module, size_t index) {
  return entry_at(module, index)->name;
}

bool ms_module_find_function(const MsModule *module, const char *name, size_t *index) {
  void *value = NULL;
  bool found = g_hash_table_lookup_extended(module->index_by_name, name, NULL, &value);
  *index = GPOINTER_TO_UINT(value);
  return found;
}

uint32_t ms_module_count_blocks(const MsModule *module, size_t index) {
  uint32_t count = 0;
  MsSlice rest = entry_at(module, index)->document.text;
  for (MsSlice line; ms_slice_next_line(&rest, &line);)
    count += g_str_has_prefix(ms_skip_blanks(line.start), "bb.");
  return count;
}

static bool check_name(const MsModule *module, const Entry *entry, GError **error) {
  MsScanner scanner = document_scanner(module, &entry->document, error);
  if (!entry->named)
    g_free(read_name(module, &entry->document, error));
  else if (entry->repeated)
    ms_scanner_fail(&scanner, entry->document.content, _("the function “%s” is defined twice"),
                    entry->name);
  return entry->named && !entry->repeated;
}

MsFunction *ms_module_read_function(const MsModule *module, size_t index, GError **error) {
  return ms_module_read_function_for(module, index, module->targets, error);
}

MsFunction *ms_module_read_function_for(const MsModule *module, size_t index,
                                        MsTargetChoice *targets, GError **error) {
  const Entry *entry = entry_at(module, index);
  if (!check_name(module, entry, error))
    return NULL;
  MsArena *arena = ms_arena_new();
  ms_arena_own(arena, g_bytes_ref(module->bytes), (GDestroyNotify)g_bytes_unref);
  MsIrFunction ir = ms_ir_facts_function(module->ir, entry->name);

  g_autoptr(MsFunction) function = ms_arena_new0(arena, MsFunction, 1);
  function->arena = arena;
  function->name = ms_arena_strdup(arena, entry->name);
  function->target = ms_target_choice_for(targets, &ir);
  ms_arena_own(arena, function->target, (GDestroyNotify)ms_target_unref);

  MsFunctionHeader *header = ms_arena_new0(arena, MsFunctionHeader, 1);
  header->calling_convention = ms_arena_strdup(arena, ir.calling_convention);
  header->signature = ms_arena_strdup(arena, ir.signature);
  header->attributes = ms_arena_strdup(arena, ir.attributes);
  header->strictfp = ir.strictfp;
  header->optnone = ir.optnone;
  MsScanner scanner = document_scanner(module, &entry->document, error);
  MsYamlDocument document = entry->document;
  if ((document.needs_rewrite && !ms_yaml_rewrite(&scanner, &document, arena)) ||
      !ms_read_function_document(&scanner, &document, module->metadata, function, header))
    return NULL;
  return g_steal_pointer(&function);
}

const GPtrArray *ms_module_run_lines(const MsModule *module) {
  return module->run_lines;
}

void ms_module_print_prologue(const MsModule *module, GString *out) {
  g_string_append_len(out, module->prologue.start, (gssize)module->prologue.length);
  if (module->prologue.length > 0 && ms_slice_end(module->prologue)[-1] != '\n')
    g_string_append_c(out, '\n');
}
