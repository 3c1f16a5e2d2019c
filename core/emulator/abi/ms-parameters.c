#include "emulator/abi/ms-parameters.h"

#include <stdlib.h>
#include <string.h>

/* The end of the parameter that starts at `text`. */
static const char *find_end(const char *text) {
  for (int depth = 0; *text && (depth > 0 || !strchr(",)", *text)); text++)
    depth += (strchr("(<[{", *text) != NULL) - (strchr(")>]}", *text) != NULL);
  return text;
}

static MsParameter read_pointer(const char *text) {
  const char *label = strstr(text, "addrspace(");
  long space = label ? strtol(label + strlen("addrspace("), NULL, 10) : 0;
  if (space == 2 || space == 3 || space == 5 || space == 6)
    return (MsParameter){.size = 4, .use = MS_USE_SHORT_POINTER};
  return space < 7 ? (MsParameter){.size = 8, .use = MS_USE_POINTER_HIGH} : (MsParameter){0};
}

/* Its size is 0 if that is not known. */
static MsParameter read_type(const char *text) {
  static const struct {
    const char *name;
    MsParameter parameter;
  } floats[] = {{"half", {.size = 2}},
                {"bfloat", {.size = 2}},
                {"float", {.size = 4, .use = MS_USE_FLOAT}},
                {"double", {.size = 8, .use = MS_USE_DOUBLE_HIGH}}};
  char *end = NULL;
  if (strstr(text, "byref("))
    return (MsParameter){0};
  if (text[0] == '<') {
    uint32_t count = strtoul(text + 1, &end, 10);
    uint32_t size = count && g_str_has_prefix(end, " x ") && !g_str_has_prefix(end, " x i1>") &&
                            !g_str_has_prefix(end, " x <")
                        ? read_type(end + strlen(" x ")).size
                        : 0;
    return (MsParameter){.size = size && count <= 1024 ? 1U << g_bit_storage(count * size - 1) : 0};
  }
  if (g_str_has_prefix(text, "ptr") || strchr(text, '*'))
    return read_pointer(text);
  for (size_t i = 0; i < G_N_ELEMENTS(floats); i++)
    if (g_str_has_prefix(text, floats[i].name))
      return floats[i].parameter;
  uint32_t bits = text[0] == 'i' ? strtoul(text + 1, NULL, 10) : 0;
  return (MsParameter){.size = bits == 0 || bits > 64 ? 0
                               : bits <= 8            ? 1
                                                      : 1U << g_bit_storage((bits - 1) / 8)};
}

bool ms_parameters_read(const char *signature, GArray *parameters) {
  const char *name = strchr(signature, '@');
  const char *at = name && name[1] == '"' ? strchr(name + 2, '"') : name;
  at = at ? strchr(at, '(') : NULL;
  for (uint32_t offset = 0; at && (*at == '(' || *at == ',');) {
    const char *end = find_end(++at);
    g_autofree char *text = g_strstrip(g_strndup(at, end - at));
    if (!*text)
      return true;
    MsParameter parameter = read_type(text);
    if (parameter.size == 0)
      return false;
    parameter.offset = (offset + parameter.size - 1) / parameter.size * parameter.size;
    offset = parameter.offset + parameter.size;
    g_array_append_val(parameters, parameter);
    at = end;
  }
  return at != NULL;
}
