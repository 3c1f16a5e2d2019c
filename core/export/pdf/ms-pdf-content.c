#include "export/pdf/ms-pdf-content.h"

#include "base/ms-put.h"

#include <math.h>
#include <string.h>

#define BLANKS " \n"

enum {
  PLACES = 1000,      /* Of an em or a colour. */
  SHAPE_PLACES = 100, /* Of a point. With more, one shape would differ from place to place. */
  MATRIX_LENGTH = 6,
};

/* Operators that set one thing, and do nothing if it is set so already. The first may stand within
 * a text object. */
static const struct {
  const char *name;
  const char *at_first; /* As cairo would spell what a page begins with; or "". */
} setters[] = {{"rg", ""},  {"gs", ""}, {"Tf", ""},       {"RG", ""},  {"w", ""},
               {"J", "0 "}, {"j", ""},  {"d", "[] 0.0 "}, {"M", "10 "}};
/* Those that leave all of that alone. */
static const char *const drawers[] = {"Tj", "TJ", "n", NULL};

enum {
  N_TEXT_SETTERS = 3,
  N_SETTERS = G_N_ELEMENTS(setters),
};

typedef struct {
  const char *start;
  size_t length;
} Operands;

typedef struct {
  Operands of[N_SETTERS]; /* Empty where it is not known. */
} Settings;

/* One that is being read. */
typedef struct {
  const char *start; /* NULL if there is none. */
  bool has_rectangle;
  MsPoint origin;
  GString *shape; /* Its operators, from that origin. */
  MsRect bounds;
} Path;

typedef struct {
  GString *out;
  MsPdfShapes *shapes;
  Path path;
  Settings settings;
  GArray *saved;                /* Of Settings. */
  bool is_in_text;              /* What is written is. */
  bool has_left_text;           /* What is read has. */
  double matrix[MATRIX_LENGTH]; /* Of the line of text, as it is read; all 0 before the first. */
  double x, y;                  /* Where what is written has that line begin. */
} Writer;

static void put_number(GString *out, double value) {
  char digits[32];
  char *end = digits + sizeof digits;
  char *at = end;
  long long places = llrint(value * PLACES);
  unsigned long long rest = llabs(places);
  *--at = ' ';
  for (int unit = 1; unit < PLACES; unit *= 10, rest /= 10)
    if (rest % 10 || at + 1 < end)
      *--at = (char)('0' + rest % 10);
  if (at + 1 < end)
    *--at = '.';
  for (; rest || at + 1 == end; rest /= 10)
    *--at = (char)('0' + rest % 10);
  if (places < 0)
    *--at = '-';
  ms_put_bytes(out, at, end - at);
}

/* An operator follows them, at which reading stops. */
static void read_numbers(Operands operands, double *numbers, int count) {
  char *at = (char *)operands.start;
  for (int i = 0; i < count; i++)
    numbers[i] = g_ascii_strtod(at, &at);
}

static void put_operation(Writer *writer, Operands operands, const char *name) {
  ms_put_bytes(writer->out, operands.start, operands.length);
  ms_put(ms_put(writer->out, name), "\n");
}

static void end_text(Writer *writer) {
  if (!writer->has_left_text)
    return;
  ms_put(writer->out, "ET\n");
  writer->is_in_text = writer->has_left_text = false;
  memset(writer->matrix, 0, sizeof writer->matrix);
}

static bool is_upright(const double *matrix) {
  return matrix[0] != 0 && matrix[1] == 0 && matrix[2] == 0 && matrix[3] != 0;
}

/* Each move is from where the last one came to, so that their roundings do not add up. */
static void move_line(Writer *writer) {
  const double *matrix = writer->matrix;
  double across = round((matrix[4] - writer->x) / matrix[0] * PLACES) / PLACES;
  double down = round((matrix[5] - writer->y) / matrix[3] * PLACES) / PLACES;
  put_number(writer->out, across);
  put_number(writer->out, down);
  ms_put(writer->out, "Td\n");
  writer->x += across * matrix[0];
  writer->y += down * matrix[3];
}

static void set_matrix(Writer *writer, Operands operands) {
  double *matrix = writer->matrix;
  double width = is_upright(matrix) ? matrix[0] : 0;
  double height = matrix[3];
  read_numbers(operands, matrix, MATRIX_LENGTH);
  if (is_upright(matrix) && matrix[0] == width && matrix[3] == height) {
    move_line(writer);
    return;
  }
  put_operation(writer, operands, "Tm");
  writer->x = matrix[4];
  writer->y = matrix[5];
}

static void shift_matrix(Writer *writer, Operands operands) {
  double way[2];
  if (!is_upright(writer->matrix)) {
    put_operation(writer, operands, "Td");
    return;
  }
  read_numbers(operands, way, G_N_ELEMENTS(way));
  writer->matrix[4] += way[0] * writer->matrix[0];
  writer->matrix[5] += way[1] * writer->matrix[3];
  move_line(writer);
}

static void set(Writer *writer, int setter, Operands operands) {
  Operands *known = &writer->settings.of[setter];
  if (known->length == operands.length && known->start &&
      memcmp(known->start, operands.start, operands.length) == 0)
    return;
  *known = operands;
  if (setter >= N_TEXT_SETTERS)
    end_text(writer);
  if (g_ascii_strcasecmp(setters[setter].name, "rg") == 0) {
    double color[3];
    read_numbers(operands, color, G_N_ELEMENTS(color));
    /* Upwards, for the viewers that cut a colour down to 8 bits. */
    for (size_t i = 0; i < G_N_ELEMENTS(color); i++)
      put_number(writer->out, ceil(color[i] * PLACES) / PLACES);
    operands.length = 0;
  }
  put_operation(writer, operands, setters[setter].name);
}

static void write_other(Writer *writer, Operands operands, const char *name) {
  GArray *saved = writer->saved;
  end_text(writer);
  put_operation(writer, operands, name);
  if (g_str_equal(name, "q")) {
    g_array_append_val(saved, writer->settings);
  } else if (g_str_equal(name, "Q") && saved->len > 0) {
    writer->settings = g_array_index(saved, Settings, saved->len - 1);
    g_array_set_size(saved, saved->len - 1);
  } else if (!g_strv_contains(drawers, name)) {
    writer->settings = (Settings){0};
  }
}

static void extend_path(Path *path, Operands operands, const char *name) {
  double numbers[6];
  int count = *name == 'h' ? 0 : *name == 'c' ? 6 : 2;
  read_numbers(operands, numbers, count);
  if (!path->start)
    *path = (Path){.start = operands.start,
                   .origin = count ? (MsPoint){numbers[0], numbers[1]} : (MsPoint){0, 0},
                   .shape = g_string_truncate(path->shape, 0)};
  path->has_rectangle |= *name == 'r';
  for (int i = 0; i < count; i += 2) {
    MsPoint point = {round((numbers[i] - path->origin.x) * SHAPE_PLACES) / SHAPE_PLACES,
                     round((numbers[i + 1] - path->origin.y) * SHAPE_PLACES) / SHAPE_PLACES};
    put_number(path->shape, point.x);
    put_number(path->shape, point.y);
    path->bounds = ms_rect_union(path->bounds, (MsRect){point.x, point.y, 1, 1});
  }
  ms_put(ms_put(path->shape, name), "\n");
}

/* `name` says what is done with it. */
static void end_path(Writer *writer, Operands operands, const char *name) {
  Path *path = &writer->path;
  bool is_shape = writer->shapes && !path->has_rectangle && strchr("fSB", *name);
  uint32_t form =
      is_shape ? ms_pdf_shapes_use(writer->shapes, ms_put(path->shape, name)->str, path->bounds)
               : 0;
  end_text(writer);
  if (form) {
    put_number(ms_put(writer->out, "q 1 0 0 1 "), path->origin.x);
    put_number(writer->out, path->origin.y);
    g_string_append_printf(writer->out, "cm" MS_PDF_SHAPE_NAME " Do Q\n", form);
  } else {
    put_operation(writer, (Operands){path->start, operands.start + operands.length - path->start},
                  name);
  }
  path->start = NULL;
}

static void write_operation(Writer *writer, Operands operands, const char *name) {
  if ((strchr("mlch", *name) && !name[1]) || g_str_equal(name, "re")) {
    extend_path(&writer->path, operands, name);
    return;
  }
  if (writer->path.start) {
    end_path(writer, operands, name);
    return;
  }
  int setter = 0;
  while (setter < N_SETTERS && !g_str_equal(setters[setter].name, name))
    setter++;
  if (setter < N_SETTERS) {
    set(writer, setter, operands);
  } else if (g_str_equal(name, "BT")) {
    /* cairo gives a matrix before it shows any text. */
    ms_put(writer->out, writer->is_in_text ? "" : "BT\n");
    writer->is_in_text = true;
    writer->has_left_text = false;
  } else if (g_str_equal(name, "ET")) {
    writer->has_left_text = true;
  } else if (g_str_equal(name, "Tm")) {
    set_matrix(writer, operands);
  } else if (g_str_equal(name, "Td")) {
    shift_matrix(writer, operands);
  } else {
    write_other(writer, operands, name);
  }
}

static const char *skip_string(const char *at, const char *end) {
  for (int depth = 0; at < end; at++) {
    depth += (*at == '(') - (*at == ')');
    if (depth == 0)
      return at + 1;
    at += *at == '\\';
  }
  return end;
}

static const char *skip_token(const char *at, const char *end) {
  if (*at == '(')
    return skip_string(at, end);
  if (*at == '<' && at + 1 < end && at[1] != '<') {
    const char *closing = memchr(at, '>', end - at);
    return closing ? closing + 1 : end;
  }
  if (*at == '<')
    return MIN(at + 2, end);
  if (strchr(BLANKS "[]>", *at))
    return at + 1;
  do
    at++;
  while (at < end && !strchr(BLANKS "[]<>(/", *at));
  return at;
}

bool ms_pdf_shorten_content(GString *out, const char *content, size_t length, MsPdfShapes *shapes) {
  g_autoptr(GString) shape = g_string_new(NULL);
  g_autoptr(GArray) saved = g_array_new(false, false, sizeof(Settings));
  Writer writer = {.out = out, .shapes = shapes, .path.shape = shape, .saved = saved};
  for (int i = 0; i < N_SETTERS; i++)
    writer.settings.of[i] = (Operands){setters[i].at_first, strlen(setters[i].at_first)};
  const char *end = content + length;
  for (const char *at = content, *start = content, *next; at < end; at = next) {
    next = skip_token(at, end);
    if (at == start && strchr(BLANKS, *at))
      start = next;
    if (!g_ascii_isalpha(*at))
      continue;
    char name[sizeof "false"] = "";
    memcpy(name, at, MIN((size_t)(next - at), sizeof name - 1));
    if (g_str_equal(name, "BI"))
      return false;
    write_operation(&writer, (Operands){start, at - start}, name);
    start = next;
  }
  end_text(&writer);
  return true;
}
