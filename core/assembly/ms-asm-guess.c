#include "assembly/ms-asm-guess.h"

#include "assembly/ms-asm-file.h"
#include "assembly/ms-asm-line.h"

enum {
  MAX_SAMPLES = 200,
  MAX_ITEMS = 200 * 1000, /* Data may come first. */
  MIN_UNANNOUNCED_ROWS = 2,
};

/* The first instructions, and what the directives among them say. */
typedef struct {
  MsSlice rows[MAX_SAMPLES];
  uint32_t n_rows;
  MsSlice amdgcn_target;
  const char *triple;
  bool is_intel;
  bool has_assembler_words;
} Sample;

static void read_directive(Sample *sample, MsSlice text) {
  static const struct {
    const char *directive, *argument, *triple;
  } signs[] = {
      {".attribute", "rv32", "riscv32"},  {".attribute", "rv64", "riscv64"},
      {".arch", "armv8-a", "aarch64"},    {".arch", "armv9", "aarch64"},
      {".eabi_attribute", "", "arm"},     {".syntax", "unified", "arm"},
      {".abiversion", "", "powerpc64le"}, {".section", ".mdebug.abi", "mips"},
      {".target", "sm_", "nvptx64"},      {".functype", "", "wasm32"},
  };
  MsSlice name = ms_asm_take_word(&text);
  for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
    if (ms_slice_is(name, signs[i].directive) && ms_asm_contains(text, signs[i].argument))
      sample->triple = signs[i].triple;
  if (ms_slice_is(name, ".amdgcn_target"))
    sample->amdgcn_target = ms_asm_take_word(&text);
  sample->is_intel |= ms_slice_is(name, ".intel_syntax");
  sample->has_assembler_words |= ms_asm_is_one_of(
      name, " .text .globl .global .section .p2align .file .amdgcn_target .cfi_startproc ");
}

static void take_sample(Sample *sample, MsSlice text) {
  *sample = (Sample){0};
  MsAsmScanner scanner = {MS_ISA_OTHER, text};
  MsAsmItem item;
  for (uint32_t i = 0;
       i < MAX_ITEMS && sample->n_rows < MAX_SAMPLES && ms_asm_next_item(&scanner, &item); i++) {
    if (item.kind == MS_ITEM_DIRECTIVE)
      read_directive(sample, item.text);
    else if (item.kind == MS_ITEM_INSTRUCTION && *item.text.start != '%' &&
             !memchr(item.text.start, '=', item.text.length))
      sample->rows[sample->n_rows++] = item.text;
  }
}

static bool mentions(const Sample *sample, const char *word) {
  for (uint32_t i = 0; i < sample->n_rows; i++)
    if (ms_asm_contains(sample->rows[i], word))
      return true;
  return false;
}

/* Two for each row that LLVM would print so, and one for a known mnemonic with a known register. */
static uint32_t score(const Sample *sample, const MsAsmDialect *dialect) {
  uint32_t total = 0;
  for (uint32_t i = 0; i < sample->n_rows; i++) {
    MsAsmStatement statement;
    MsAsmForm form;
    ms_asm_dialect_split(dialect, sample->rows[i], &statement);
    if (!ms_asm_dialect_match(dialect, &statement, &form))
      continue;
    bool has_register = false;
    for (uint32_t w = 0; w < statement.n_words; w++)
      has_register |= statement.words[w].reg != 0;
    /* In AT&T's syntax, any word would pass for an address. */
    bool is_telling = has_register || statement.n_words == 0 || dialect->isa == MS_ISA_AMDGPU ||
                      (ms_opcode_flags(form.opcode) & (MS_OPCODE_BRANCH | MS_OPCODE_CALL));
    total += is_telling ? 1 + (form.reach == MS_REACH_EXACT) : 0;
  }
  return total;
}

/* Of these the table has little but the mnemonics, so nearly all must be one back end's alone. */
static const char *guess_other_triple(const Sample *sample) {
  const char *best = NULL;
  uint32_t best_count = sample->n_rows * 3 / 4;
  for (size_t i = 0; sample->has_assembler_words && ms_arch_nth(i); i++) {
    const char *triple = ms_arch_default_triple(ms_arch_nth(i));
    MsAsmDialect dialect = ms_asm_dialect(triple, false);
    uint32_t count = 0;
    for (uint32_t r = 0; dialect.isa == MS_ISA_OTHER && r < sample->n_rows; r++) {
      MsAsmStatement statement;
      ms_asm_dialect_split(&dialect, sample->rows[r], &statement);
      count += ms_asm_dialect_match(&dialect, &statement, &(MsAsmForm){0});
    }
    if (count >= best_count && count > 0)
      best = count > best_count ? triple : NULL;
    best_count = MAX(best_count, count);
  }
  return best;
}

/* NULL unless some back end knows most of the rows. */
static const char *guess_triple(const Sample *sample) {
  static const struct {
    const char *triple;
    bool is_intel;
  } candidates[] = {{"amdgcn"}, {"x86_64"}, {"aarch64"}, {"riscv64"}, {"x86_64", true}};
  const char *best = NULL;
  uint32_t best_score = sample->n_rows;
  for (size_t i = 0; i < G_N_ELEMENTS(candidates) && best_score < 2 * sample->n_rows; i++) {
    MsAsmDialect dialect = ms_asm_dialect(candidates[i].triple, candidates[i].is_intel);
    uint32_t total = score(sample, &dialect);
    if (total > best_score) {
      best = candidates[i].triple;
      best_score = total;
    }
  }
  if (g_strcmp0(best, "x86_64") == 0 && !mentions(sample, "rsp") && !mentions(sample, "rbp") &&
      (mentions(sample, "retl") || mentions(sample, "esp")))
    return "i386";
  return best ?: guess_other_triple(sample);
}

/* llc names this processor if it was given none, whichever the functions' attributes name. */
static bool belies_default_processor(const Sample *sample, const char *cpu) {
  return g_strcmp0(cpu, "gfx700") == 0 &&
         (mentions(sample, "global_") || mentions(sample, "_co_") || mentions(sample, "s_delay") ||
          mentions(sample, "s_load_b") || mentions(sample, "s_clause"));
}

static bool is_wave32(const Sample *sample, MsSlice text) {
  static const char statement[] = ".amdhsa_wavefront_size32 ";
  const char *stated = memmem(text.start, text.length, statement, strlen(statement));
  if (stated)
    return stated[strlen(statement)] == '1';
  return mentions(sample, "saveexec_b32") || mentions(sample, "exec_lo, exec_lo") ||
         mentions(sample, "_e32 vcc_lo");
}

MsTarget *ms_asm_guess_target(MsSlice text, const MsTargetSpec *options) {
  Sample sample;
  take_sample(&sample, text);
  MsTargetSpec spec = options ? *options : (MsTargetSpec){0};
  /* "amdgcn-amd-amdhsa--gfx90a:xnack+" */
  g_autofree char *stated = g_strndup(sample.amdgcn_target.start, sample.amdgcn_target.length);
  char *cpu = stated ? strstr(stated, "-gfx") : NULL;
  if (cpu) {
    cpu[cpu > stated && cpu[-1] == '-' ? -1 : 0] = '\0';
    cpu++;
    cpu[strcspn(cpu, ":+")] = '\0';
  }
  if (!spec.cpu && !belies_default_processor(&sample, cpu))
    spec.cpu = cpu;
  spec.triple = spec.triple ?: stated ?: sample.triple ?: guess_triple(&sample);
  if (!spec.features && ms_asm_dialect(spec.triple, false).isa == MS_ISA_AMDGPU) {
    if (is_wave32(&sample, text))
      spec.features = "+wavefrontsize32";
    else if (mentions(&sample, "saveexec_b64") || mentions(&sample, "_e32 vcc,"))
      spec.features = "+wavefrontsize64";
  }
  return ms_target_new(&spec);
}

MsAsmDialect ms_asm_guess_dialect(MsSlice text, const MsTarget *target) {
  const char *triple = ms_target_spec(target)->triple;
  MsAsmDialect usual = ms_asm_dialect(triple, false), intel = ms_asm_dialect(triple, true);
  if (usual.isa != MS_ISA_X86)
    return usual;
  Sample sample;
  take_sample(&sample, text);
  if (sample.is_intel)
    return intel;
  return !mentions(&sample, "%") && score(&sample, &intel) > score(&sample, &usual) ? intel : usual;
}

bool ms_asm_is_assembly(MsSlice text) {
  Sample sample;
  take_sample(&sample, text);
  /* Pasted MIR has many of the same mnemonics, but in capitals. */
  uint32_t n_lower = 0;
  for (uint32_t i = 0; i < sample.n_rows; i++)
    n_lower += g_ascii_islower(*sample.rows[i].start);
  return sample.has_assembler_words ||
         (n_lower >= MIN_UNANNOUNCED_ROWS && n_lower > sample.n_rows / 2 && guess_triple(&sample));
}
