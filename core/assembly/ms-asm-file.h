/* A file of assembly, from llc, gcc or a person. Opening one only finds its functions; each is
 * parsed when it is asked for. ms-asm-reader.h says what a function then holds.
 *
 * A file is immutable and reference-counted. Any thread may read functions from it. */
#pragma once

#include "assembly/ms-asm-data.h"
#include "mir/body/ms-scanner.h"
#include "mir/ms-function.h"

typedef struct MsAsmFile MsAsmFile;

/* Whether the start of a text, which has plain line ends, looks like assembly. */
bool ms_asm_is_assembly(MsSlice text);

/* `file` names the text in errors. What `options` (which may be NULL) states of the target wins
 * over the directives, and those over what the mnemonics suggest. A NUL must follow `text`. */
MsAsmFile *ms_asm_file_new(const char *file, GBytes *text, const MsTargetSpec *options,
                           GError **error);
MsAsmFile *ms_asm_file_ref(MsAsmFile *file);
void ms_asm_file_unref(MsAsmFile *file);

/* The file owns these. */
MsTarget *ms_asm_file_target(const MsAsmFile *file);
const MsAsmData *ms_asm_file_data(const MsAsmFile *file);
/* With plain line ends. */
MsSlice ms_asm_file_text(const MsAsmFile *file);
size_t ms_asm_file_n_functions(const MsAsmFile *file);
/* As LLVM IR names it: without quotes, or the underscore that Darwin adds. */
const char *ms_asm_file_function_name(const MsAsmFile *file, size_t index);
bool ms_asm_file_find_function(const MsAsmFile *file, const char *name, size_t *index);
/* From the function's label to where the next one is announced, so with the directives and comments
 * that follow its code: `.amdhsa_kernel`, `.set f.num_vgpr`, `; NumVgprs: 4`. */
MsSlice ms_asm_file_function_text(const MsAsmFile *file, size_t index);
uint32_t ms_asm_file_count_blocks(const MsAsmFile *file, size_t index);
/* Parses the function anew. The caller gets a reference, which keeps the text alive. Its header's
 * `document` is ms_asm_file_function_text(). */
MsFunction *ms_asm_file_read_function(const MsAsmFile *file, size_t index, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsAsmFile, ms_asm_file_unref)
