#include "resources/report/ms-statements.h"

typedef struct {
  const char *key;
  int stated;
} Key;

static const Key comment_keys[] = {
    {"; codeLenInByte = ", MS_FIGURE_BYTES},
    {"; NumVgprs:", MS_FIGURE_VGPRS},
    {"; NumAgprs:", MS_FIGURE_AGPRS},
    {"; TotalNumSgprs:", MS_FIGURE_SGPRS},
    {"; NumSgprs:", MS_FIGURE_SGPRS},
    {"; ScratchSize:", MS_FIGURE_SCRATCH},
    {"; LDSByteSize:", MS_FIGURE_LDS},
    {"; Occupancy:", MS_FIGURE_OCCUPANCY},
    {"; NumVGPRsForWavesPerEU:", MS_STATED_PADDED_VGPRS},
    {"; NumSGPRsForWavesPerEU:", MS_STATED_PADDED_SGPRS},
    {NULL},
};

static const Key descriptor_keys[] = {
    {".amdhsa_group_segment_fixed_size", MS_FIGURE_LDS},
    {".amdhsa_private_segment_fixed_size", MS_FIGURE_SCRATCH},
    {".amdhsa_next_free_vgpr", MS_STATED_PADDED_VGPRS},
    {NULL},
};

static const Key metadata_keys[] = {
    {".vgpr_count:", MS_FIGURE_VGPRS},
    {".agpr_count:", MS_FIGURE_AGPRS},
    {".sgpr_count:", MS_FIGURE_SGPRS},
    {".private_segment_fixed_size:", MS_FIGURE_SCRATCH},
    {".group_segment_fixed_size:", MS_FIGURE_LDS},
    {".sgpr_spill_count:", MS_STATED_SGPR_SPILLS},
    {".vgpr_spill_count:", MS_STATED_VGPR_SPILLS},
    {".max_flat_workgroup_size:", MS_STATED_GROUP_SIZE},
    {".wavefront_size:", MS_STATED_WAVE_SIZE},
    {NULL},
};

typedef struct {
  MsArena *arena;
  GHashTable *functions;
  MsSlice rest;
} Reader;

/* Takes `prefix`, and the blanks after it, off the line. */
static bool take(MsSlice *line, const char *prefix) {
  if (!ms_slice_has_prefix(*line, prefix))
    return false;
  *line = ms_slice_trim(ms_slice(line->start + strlen(prefix), ms_slice_end(*line)));
  return true;
}

static void read_key(MsArena *arena, MsSlice line, const Key *keys, const char **values) {
  for (; keys->key; keys++) {
    if (take(&line, keys->key)) {
      values[keys->stated] = ms_arena_strndup(arena, line.start, line.length);
      return;
    }
  }
}

static MsStatements *find_function(Reader *reader, MsSlice symbol) {
  const char *name = ms_asm_plain_name(reader->arena, symbol);
  MsStatements *function = g_hash_table_lookup(reader->functions, name);
  if (!function) {
    function = ms_arena_new0(reader->arena, MsStatements, 1);
    function->name = name;
    g_hash_table_insert(reader->functions, (char *)name, function);
  }
  return function;
}

static void finish_kernel(Reader *reader, MsSlice name, const MsStatements *kernel) {
  if (name.length == 0)
    return;
  if (name.length >= 2 && name.start[0] == '\'')
    name = ms_slice(name.start + 1, ms_slice_end(name) - 1);
  MsStatements *function = find_function(reader, name);
  function->has_fixed_group_size = kernel->has_fixed_group_size;
  for (int i = 0; i < MS_N_STATED; i++)
    if (kernel->records[i])
      function->records[i] = kernel->records[i];
}

/* The outermost list is that of the kernels. Their arguments have names too, but stand deeper. */
static void read_metadata(Reader *reader) {
  MsStatements kernel = {0};
  MsSlice whole, name = {0};
  ptrdiff_t key_column = -1;
  while (ms_slice_next_line(&reader->rest, &whole)) {
    MsSlice line = ms_slice_trim(whole);
    if (take(&line, ".end_amdgpu_metadata"))
      break;
    bool is_item = take(&line, "- ");
    if (is_item && key_column < 0 && ms_slice_has_prefix(line, "."))
      key_column = line.start - whole.start;
    if (line.start - whole.start != key_column)
      continue;
    if (is_item) {
      finish_kernel(reader, name, &kernel);
      kernel = (MsStatements){0};
      name = (MsSlice){0};
    }
    kernel.has_fixed_group_size |= ms_slice_has_prefix(line, ".reqd_workgroup_size:");
    if (take(&line, ".name:"))
      name = line;
    else
      read_key(reader->arena, line, metadata_keys, kernel.records);
  }
  finish_kernel(reader, name, &kernel);
}

/* "s_add_u32 s4, s4, callee@rel32@lo+4" */
static void note_callee(Reader *reader, MsStatements *function, MsSlice line) {
  const char *end = memchr(line.start, '@', line.length), *start = end;
  if (!end || !memmem(end, ms_slice_end(line) - end, "rel32@lo", strlen("rel32@lo")))
    return;
  while (start > line.start && !ms_is_blank(start[-1]))
    start--;
  GSList *link = ms_arena_new0(reader->arena, GSList, 1);
  *link =
      (GSList){(char *)ms_asm_plain_name(reader->arena, ms_slice(start, end)), function->callees};
  function->callees = link;
}

GHashTable *ms_statements_read(MsArena *arena, MsSlice assembly, MsAsmSymbols *symbols) {
  Reader reader = {arena, g_hash_table_new(g_str_hash, g_str_equal), assembly};
  ms_arena_own(arena, reader.functions, (GDestroyNotify)g_hash_table_unref);
  MsStatements *function = NULL, *kernel = NULL;
  for (MsSlice line; ms_slice_next_line(&reader.rest, &line);) {
    line = ms_slice_trim(line);
    if (take(&line, ".type")) {
      const char *end = memmem(line.start, line.length, "@function", strlen("@function"));
      const char *comma = end ? memrchr(line.start, ',', end - line.start) : NULL;
      if (comma)
        function = find_function(&reader, ms_slice_trim(ms_slice(line.start, comma)));
    } else if (take(&line, ".set")) {
      ms_asm_symbols_define(symbols, line);
    } else if (take(&line, ".amdhsa_kernel ") || take(&line, ".amdhsa_kernel\t")) {
      kernel = find_function(&reader, line);
    } else if (take(&line, ".amdgpu_metadata")) {
      read_metadata(&reader);
    } else if (kernel && ms_slice_has_prefix(line, ".amdhsa_")) {
      read_key(arena, line, descriptor_keys, kernel->records);
    } else if (function && ms_slice_has_prefix(line, ";")) {
      read_key(arena, line, comment_keys, function->comments);
    } else if (function && ms_slice_has_prefix(line, "s_add")) {
      note_callee(&reader, function, line);
    }
  }
  return reader.functions;
}
