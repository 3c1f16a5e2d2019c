#include "mir/ms-constant.h"

#include "target/ms-float.h"

#include <inttypes.h>
#include <string.h>

#define SEPARATORS " ,<>[]{}()"

size_t ms_constant_type_length(const MsObject *constant) {
  int depth = 0;
  for (const char *at = constant->value; *at && !constant->from_dump; at++) {
    depth += (strchr("<[{(", *at) != NULL) - (strchr(">]})", *at) != NULL);
    if (*at == ' ' && depth == 0 && !g_str_has_prefix(at, " addrspace"))
      return (size_t)(at + 1 - constant->value);
  }
  return 0;
}

/* A dump gives a scalar no type, so its spelling and its alignment have to tell. */
static bool find_scalar_format(const MsObject *constant, MsFloatFormat *format) {
  const char *text = constant->value;
  if (g_str_has_prefix(text, "f0x"))
    *format = strlen(text) == strlen("f0x0000")       ? MS_FLOAT_16
              : strlen(text) == strlen("f0x00000000") ? MS_FLOAT_32
                                                      : MS_FLOAT_64;
  else if (g_str_has_prefix(text, "0x"))
    *format = text[2] == 'H' ? MS_FLOAT_16 : text[2] == 'R' ? MS_FLOAT_BRAIN : MS_FLOAT_64;
  else
    *format = constant->alignment == sizeof(float) ? MS_FLOAT_32 : MS_FLOAT_64;
  bool is_integer = !text[strspn(text, "-" G_CSET_DIGITS)];
  return constant->from_dump && !is_integer && strlen(text) <= strlen("f0x0000000000000000");
}

/* The value with each float as the bits of a double, which is one of the old spellings. */
static void append_plain_floats(GString *out, const MsObject *constant) {
  MsFloatFormat format;
  bool is_float = find_scalar_format(constant, &format);
  for (const char *at = constant->value; *at;) {
    size_t length = strcspn(at, SEPARATORS);
    g_autofree char *word = g_strndup(at, length);
    uint64_t bits = 0;
    if (is_float && ms_float_parse(format, word, &bits))
      g_string_append_printf(out, "0x%" PRIX64, ms_float_widen(format, bits));
    else
      g_string_append(out, word);
    at += length;
    is_float = *at == ' ' && ms_float_find_format(word, &format);
    if (*at)
      g_string_append_c(out, *at++);
  }
}

/* Since LLVM 20, `<i8 1, i8 1>` is printed as `splat (i8 1)`. */
static const char *as_splat(MsArena *arena, const char *value) {
  size_t length = strcspn(value, ",>");
  const char *at = value + length;
  while (value[0] == '<' && g_str_has_prefix(at, ", ") &&
         strncmp(at + 2, value + 1, length - 1) == 0)
    at += length + 1;
  return value[0] == '<' && g_str_equal(at, ">")
             ? ms_arena_printf(arena, "splat (%.*s)", (int)length - 1, value + 1)
             : ms_arena_strdup(arena, value);
}

const char *ms_constant_plain_value(MsArena *arena, const MsObject *constant) {
  size_t type_length = ms_constant_type_length(constant);
  if (strchr(constant->value, '"'))
    return constant->value + type_length;
  g_autoptr(GString) text = g_string_new(NULL);
  append_plain_floats(text, constant);
  const char *value = as_splat(arena, text->str + MIN(type_length, text->len));
  bool is_zero = g_str_has_prefix(value, "splat (") && strchr(value, ')') == strrchr(value, ')') &&
                 (g_str_has_suffix(value, " 0)") || g_str_has_suffix(value, " 0x0)"));
  return is_zero ? "zeroinitializer" : value;
}
