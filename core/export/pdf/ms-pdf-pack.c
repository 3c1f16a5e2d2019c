#include "export/pdf/ms-pdf-pack.h"

#include "base/ms-put.h"
#include "export/ms-deflate.h"
#include "export/pdf/ms-pdf-content.h"

#include <stdint.h>
#include <string.h>

#define HEADER "%PDF-1.5\n%\xb5\xed\xae\xfb\n"
#define PAGE_START "<< /Type /Page "
#define OBJECT_END "endobj\n"
#define STREAM_END "\nendstream\n"

enum {
  TAIL_LENGTH = 40, /* The table's offset is within this of the end. */
  ENTRY_LENGTH = 20,
  ENTRY_USE = 17,        /* Where an entry has "n" for an object that is there. */
  PEN_REACH = 100,       /* From an outline to the side of its form, which clips. */
  MOST_IN_STREAM = 1000, /* A viewer unpacks all of them to get at one. */
};

typedef enum {
  PLACE_NONE,
  PLACE_FILE,
  PLACE_STREAM,
} Place;

typedef struct {
  const char *start; /* Of "1 0 obj". */
  const char *body;  /* NULL for a number that is not used. */
  size_t length;     /* Of the body, up to "endobj". */
  bool is_content;   /* Of a page. */
  bool gets_forms;   /* It is the content or the resources of a page that has none of its own. */
  Place place;       /* In the packed file: */
  uint32_t where;    /* its offset, or the number of its stream */
  uint16_t index;    /* and which of that stream's it is. */
} Object;

typedef struct {
  GArray *objects;     /* By number. */
  const char *trailer; /* What its dictionary has after the size. */
  int trailer_length;
  MsPdfShapes *shapes;
  uint32_t forms; /* The number of the object that names them. */
  GString *out;
} Packer;

static Object *object_at(const Packer *packer, uint32_t number) {
  return &g_array_index(packer->objects, Object, number);
}

/* Unlike g_strstr_len(), this passes over zeros. */
static const char *find(const char *at, const char *end, const char *text) {
  size_t length = strlen(text);
  for (; at + length <= end; at++)
    if (memcmp(at, text, length) == 0)
      return at + length;
  return NULL;
}

static bool ends_with(const char *at, size_t length, const char *text) {
  return length >= strlen(text) && find(at + length - strlen(text), at + length, text);
}

static int compare_starts(const void *first, const void *second) {
  const Object *a = *(Object *const *)first, *b = *(Object *const *)second;
  return (a->start > b->start) - (a->start < b->start);
}

/* Each object ends where the next begins, and the last at `end`. */
static bool measure_objects(GPtrArray *used, const char *end) {
  g_ptr_array_sort(used, compare_starts);
  for (uint32_t i = used->len; i-- > 0;) {
    Object *object = used->pdata[i];
    object->body = find(object->start, end, " obj\n");
    if (!object->body || !ends_with(object->body, end - object->body, OBJECT_END))
      return false;
    object->length = end - object->body - strlen(OBJECT_END);
    end = object->start;
  }
  return true;
}

/* Where the offset that `digits` spell lies in the file, but no further than `last`. */
static const char *read_offset(const char *digits, const char *pdf, const char *last) {
  uint64_t offset = g_ascii_strtoull(digits, NULL, 10);
  return offset < (uint64_t)(last - pdf) ? pdf + offset : last;
}

static bool read_table(Packer *packer, const char *pdf, const char *end) {
  const char *offset = find(end - TAIL_LENGTH, end, "startxref\n");
  const char *table = offset ? read_offset(offset, pdf, end) : NULL;
  const char *size = table ? find(table, MIN(table + strlen("xref\n0 "), end), "xref\n0 ") : NULL;
  const char *trailer = size ? find(size, end, "trailer\n<< /Size ") : NULL;
  const char *trailer_end = trailer ? find(trailer, end, ">>") : NULL;
  if (!trailer_end)
    return false;
  packer->trailer = trailer + strspn(trailer, "0123456789");
  packer->trailer_length = (int)(trailer_end - strlen(">>") - packer->trailer);
  const char *entry = find(size, end, "\n");
  g_array_set_size(packer->objects, (trailer - entry) / ENTRY_LENGTH);
  g_autoptr(GPtrArray) used = g_ptr_array_new();
  for (uint32_t i = 0; i < packer->objects->len; i++, entry += ENTRY_LENGTH) {
    object_at(packer, i)->start = read_offset(entry, pdf, table);
    if (entry[ENTRY_USE] == 'n')
      g_ptr_array_add(used, object_at(packer, i));
  }
  return measure_objects(used, table);
}

static const char *find_in(const Object *object, const char *text) {
  return object->body ? find(object->body, object->body + object->length, text) : NULL;
}

/* The object that a dictionary refers to under `key`, or NULL. */
static Object *follow(const Packer *packer, const Object *dictionary, const char *key) {
  const char *value = find_in(dictionary, key);
  uint64_t number = value ? g_ascii_strtoull(value, NULL, 10) : 0;
  return number < packer->objects->len && object_at(packer, number)->body
             ? object_at(packer, number)
             : NULL;
}

static void mark_pages(const Packer *packer) {
  for (uint32_t i = 0; i < packer->objects->len; i++) {
    const Object *page = object_at(packer, i);
    if (!page->body || strncmp(page->body, PAGE_START, strlen(PAGE_START)) != 0)
      continue;
    Object *content = follow(packer, page, "/Contents ");
    Object *resources = follow(packer, page, "/Resources ");
    if (!content || !resources)
      continue;
    content->is_content = true;
    content->gets_forms = resources->gets_forms = !find_in(resources, "/XObject");
  }
}

static void begin_object(const Packer *packer, uint32_t number) {
  object_at(packer, number)->place = PLACE_FILE;
  object_at(packer, number)->where = packer->out->len;
  g_string_append_printf(packer->out, "%u 0 obj\n<<", number);
}

/* Its dictionary is open. */
static void end_stream(GString *out, const GString *plain) {
  g_autoptr(GBytes) packed = ms_deflate(plain, G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  size_t length = g_bytes_get_size(packed);
  g_string_append_printf(out, "/Length %zu/Filter/FlateDecode>>stream\n", length);
  ms_put(ms_put_bytes(out, g_bytes_get_data(packed, NULL), length), STREAM_END OBJECT_END);
}

static bool shorten(const Packer *packer, const Object *object, GString *out) {
  const char *end = object->body + object->length - strlen(STREAM_END);
  const char *data = find(object->body, end, ">>\nstream\n");
  g_autoptr(GBytes) content = data ? ms_inflate(data, end - data) : NULL;
  return content &&
         ms_pdf_shorten_content(out, g_bytes_get_data(content, NULL), g_bytes_get_size(content),
                                object->gets_forms ? packer->shapes : NULL);
}

static void count_shapes(const Packer *packer) {
  g_autoptr(GString) unused = g_string_new(NULL);
  for (uint32_t i = 0; i < packer->objects->len; i++)
    if (object_at(packer, i)->is_content)
      shorten(packer, object_at(packer, i), g_string_truncate(unused, 0));
  packer->shapes->is_counted = true;
}

static void write_stream(const Packer *packer, uint32_t number) {
  const Object *object = object_at(packer, number);
  g_autoptr(GString) content = g_string_new(NULL);
  begin_object(packer, number);
  if (object->is_content && shorten(packer, object, content))
    end_stream(packer->out, content);
  else
    ms_put(ms_put_bytes(packer->out, object->body + strlen("<<"), object->length - strlen("<<")),
           OBJECT_END);
}

static uint32_t add_object(const Packer *packer) {
  return g_array_set_size(packer->objects, packer->objects->len + 1)->len - 1;
}

/* Gives the dictionary of their names. */
static GString *write_forms(const Packer *packer) {
  GString *names = g_string_new("<<");
  for (uint32_t i = 0; i < packer->shapes->forms->len; i++) {
    const MsPdfShape *shape = packer->shapes->forms->pdata[i];
    MsRect box = ms_rect_grow(shape->bounds, PEN_REACH, PEN_REACH);
    g_autoptr(GString) operators = g_string_new(shape->operators);
    uint32_t number = add_object(packer);
    begin_object(packer, number);
    g_string_append_printf(packer->out, "/Subtype/Form/BBox[%d %d %d %d]", (int)box.x, (int)box.y,
                           (int)(box.x + box.width), (int)(box.y + box.height));
    end_stream(packer->out, operators);
    g_string_append_printf(names, MS_PDF_SHAPE_NAME " %u 0 R\n", shape->number, number);
  }
  return ms_put(names, ">>\n");
}

static void write_together(const Packer *packer, const uint32_t *numbers, uint32_t count) {
  uint32_t stream = add_object(packer);
  g_autoptr(GString) index = g_string_new(NULL);
  g_autoptr(GString) bodies = g_string_new(NULL);
  for (uint32_t i = 0; i < count; i++) {
    Object *object = object_at(packer, numbers[i]);
    g_string_append_printf(index, "%u %zu ", numbers[i], bodies->len);
    size_t skipped = object->gets_forms ? strlen("<<") : 0;
    if (object->gets_forms)
      g_string_append_printf(bodies, "<</XObject %u 0 R", packer->forms);
    ms_put_bytes(bodies, object->body + skipped, object->length - skipped);
    *object = (Object){.place = PLACE_STREAM, .where = stream, .index = (uint16_t)i};
  }
  begin_object(packer, stream);
  g_string_append_printf(packer->out, "/Type/ObjStm/N %u/First %zu", count, index->len);
  end_stream(packer->out, ms_put_bytes(index, bodies->str, bodies->len));
}

static void write_table(const Packer *packer) {
  size_t start = packer->out->len;
  begin_object(packer, add_object(packer));
  g_autoptr(GString) table = g_string_new(NULL);
  for (uint32_t i = 0; i < packer->objects->len; i++) {
    const Object *object = object_at(packer, i);
    uint32_t where = GUINT32_TO_BE(object->where);
    uint16_t index = GUINT16_TO_BE(i == 0 ? UINT16_MAX : object->index);
    g_string_append_c(table, (char)object->place);
    ms_put_bytes(table, (const char *)&where, sizeof where);
    ms_put_bytes(table, (const char *)&index, sizeof index);
  }
  g_string_append_printf(packer->out, "/Type/XRef/W[1 4 2]/Size %u%.*s", packer->objects->len,
                         packer->trailer_length, packer->trailer);
  end_stream(packer->out, table);
  g_string_append_printf(packer->out, "startxref\n%zu\n%%%%EOF\n", start);
}

GBytes *ms_pdf_pack(GBytes *pdf) {
  size_t length = 0;
  const char *bytes = g_bytes_get_data(pdf, &length);
  g_autoptr(GArray) objects = g_array_new(false, true, sizeof(Object));
  g_auto(MsPdfShapes) shapes = ms_pdf_shapes_init();
  Packer packer = {.objects = objects, .shapes = &shapes};
  if (length < TAIL_LENGTH || length > INT32_MAX || memcmp(bytes, HEADER, strlen(HEADER)) != 0 ||
      !read_table(&packer, bytes, bytes + length))
    return g_bytes_ref(pdf);
  mark_pages(&packer);
  count_shapes(&packer);
  packer.out = g_string_new(HEADER);
  g_autoptr(GArray) others = g_array_new(false, false, sizeof(uint32_t));
  for (uint32_t i = 0; i < objects->len; i++) {
    const Object *object = object_at(&packer, i);
    if (ends_with(object->body, object->length, STREAM_END))
      write_stream(&packer, i);
    else if (object->body)
      g_array_append_val(others, i);
  }
  g_autoptr(GString) names = write_forms(&packer);
  packer.forms = add_object(&packer);
  *object_at(&packer, packer.forms) = (Object){.body = names->str, .length = names->len};
  g_array_append_val(others, packer.forms);
  for (uint32_t i = 0; i < others->len; i += MOST_IN_STREAM)
    write_together(&packer, &g_array_index(others, uint32_t, i),
                   MIN(others->len - i, MOST_IN_STREAM));
  write_table(&packer);
  return g_string_free_to_bytes(packer.out);
}
