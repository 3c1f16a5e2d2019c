/* Changes inputs by whole words and lines. Most changes to single bytes give a syntax error, and so
 * never reach the passes, the diff or the check. */

#include <glib.h>
#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t room, unsigned seed);

#define LINE "\n"
#define OPERAND ",\n"
#define WORD " ,:.=()[]{}\n"

typedef struct {
  size_t start;
  size_t end;
} Span;

/* A random stretch between two of the `borders`. */
static Span pick(GRand *random, const GString *text, const char *borders) {
  size_t at = g_rand_int(random) % (text->len + 1);
  Span span = {at, at + strcspn(text->str + at, borders)};
  while (span.start > 0 && !strchr(borders, text->str[span.start - 1]))
    span.start--;
  return span;
}

static void replace(GString *text, Span span, const GString *source, Span with) {
  g_autofree char *copy = g_strndup(source->str + with.start, with.end - with.start);
  g_string_erase(text, (gssize)span.start, (gssize)(span.end - span.start));
  g_string_insert(text, (gssize)span.start, copy);
}

static char kind_of(char first) {
  return g_ascii_isdigit(first)   ? '0'
         : g_ascii_isupper(first) ? 'A'
         : g_ascii_islower(first) ? 'a'
                                  : first;
}

/* A register for a register, an opcode for an opcode, a number for a number. */
static void replace_word(GRand *random, GString *text, const GString *source) {
  Span word = pick(random, text, WORD);
  for (int attempt = 0; attempt < 50; attempt++) {
    Span other = pick(random, source, WORD);
    if (kind_of(source->str[other.start]) == kind_of(text->str[word.start])) {
      replace(text, word, source, other);
      return;
    }
  }
}

/* Takes a stretch out, puts one in, or does both. Each goes with the border before it. */
static void splice(GRand *random, GString *text, const GString *source, const char *borders) {
  Span old = pick(random, text, borders);
  Span new = pick(random, source, borders);
  old.start -= old.start > 0;
  new.start -= new.start > 0;
  int choice = g_rand_int_range(random, 0, 3);
  if (choice == 0)
    old.start = old.end;
  else if (choice == 1)
    new.start = new.end;
  replace(text, old, source, new);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t room, unsigned seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(GString) text = g_string_new_len((const char *)first, (gssize)first_size);
  g_autoptr(GString) source = g_string_new_len((const char *)second, (gssize)second_size);
  int choice = g_rand_int_range(random, 0, 4);
  if (choice < 2)
    replace_word(random, text, source);
  else
    splice(random, text, source, choice == 2 ? LINE : OPERAND);
  size_t size = MIN(text->len, room);
  memcpy(out, text->str, size);
  return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  return seed % 2 ? LLVMFuzzerMutate(data, size, room)
                  : LLVMFuzzerCustomCrossOver(data, size, data, size, data, room, seed);
}
