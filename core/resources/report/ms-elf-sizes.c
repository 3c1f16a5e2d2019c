#include "resources/report/ms-elf-sizes.h"

#include <elf.h>

typedef struct {
  MsSlice bytes;
  bool is_wide;
  bool is_big_endian;
} Elf;

/* 0 past the end. */
static uint64_t read_number(const Elf *elf, uint64_t offset, size_t size) {
  uint64_t number = 0;
  if (offset > elf->bytes.length || size > elf->bytes.length - offset)
    return 0;
  for (size_t i = 0; i < size; i++)
    number =
        number << 8 | (uint8_t)elf->bytes.start[offset + (elf->is_big_endian ? i : size - 1 - i)];
  return number;
}

#define READ_AS(elf, Type, start, member) \
  read_number(elf, (start) + offsetof(Type, member), sizeof((Type *)NULL)->member)
#define READ(elf, Type, start, member)                        \
  ((elf)->is_wide ? READ_AS(elf, Elf64_##Type, start, member) \
                  : READ_AS(elf, Elf32_##Type, start, member))

static uint64_t section_header(const Elf *elf, uint64_t index) {
  return READ(elf, Ehdr, 0, e_shoff) +
         index * (elf->is_wide ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr));
}

static void read_symbols(const Elf *elf, uint64_t header, MsArena *arena, GHashTable *sizes) {
  uint64_t start = READ(elf, Shdr, header, sh_offset);
  uint64_t end = MIN(start + READ(elf, Shdr, header, sh_size), elf->bytes.length);
  uint64_t names =
      READ(elf, Shdr, section_header(elf, READ(elf, Shdr, header, sh_link)), sh_offset);
  for (uint64_t at = start; at < end; at += elf->is_wide ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym)) {
    uint64_t name = names + READ(elf, Sym, at, st_name);
    if (ELF64_ST_TYPE(READ(elf, Sym, at, st_info)) != STT_FUNC ||
        READ(elf, Sym, at, st_shndx) == SHN_UNDEF || name >= elf->bytes.length)
      continue;
    const char *text = elf->bytes.start + name;
    g_hash_table_insert(sizes,
                        ms_arena_strndup(arena, text, strnlen(text, elf->bytes.length - name)),
                        GUINT_TO_POINTER(READ(elf, Sym, at, st_size)));
  }
}

GHashTable *ms_elf_function_sizes(MsArena *arena, MsSlice object) {
  GHashTable *sizes = g_hash_table_new(g_str_hash, g_str_equal);
  ms_arena_own(arena, sizes, (GDestroyNotify)g_hash_table_unref);
  if (object.length < EI_NIDENT || !ms_slice_has_prefix(object, ELFMAG))
    return sizes;
  Elf elf = {.bytes = object,
             .is_wide = object.start[EI_CLASS] == ELFCLASS64,
             .is_big_endian = object.start[EI_DATA] == ELFDATA2MSB};
  /* The count in the header cannot be above 65,279, so the file's end serves in its place. */
  for (uint64_t i = 0; section_header(&elf, i) < object.length; i++) {
    if (READ(&elf, Shdr, section_header(&elf, i), sh_type) == SHT_SYMTAB) {
      read_symbols(&elf, section_header(&elf, i), arena, sizes);
      break;
    }
  }
  return sizes;
}
