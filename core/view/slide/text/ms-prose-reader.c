#include "view/slide/text/ms-prose-reader.h"

#include <md4c.h>
#include <string.h>

#define UNORDERED UINT32_MAX

enum {
  TAB_WIDTH = 4
};

typedef struct {
  GArray *paragraphs;
  GArray *lists;     /* For each that is open, the next item's number, or UNORDERED. */
  GByteArray *spans; /* For each that is open, the style inside it. */
  MsParagraph next;  /* What the next paragraph will be. */
  bool is_open;      /* Text goes on in the last paragraph. */
  uint32_t n_quotes;
  uint32_t n_columns;
  bool in_table_head;
  int64_t n_cells_left; /* Short rows are filled up, so a small text can make a vast table. */
} Reader;

static void paragraph_clear(void *data) {
  MsParagraph *paragraph = data;
  g_free(paragraph->bullet);
  g_free(paragraph->language);
  g_string_free(paragraph->text, TRUE);
  g_byte_array_unref(paragraph->styles);
}

/* The items of a tight list have text and no paragraph, so text opens one too. */
static MsParagraph *open_paragraph(Reader *reader) {
  if (!reader->is_open) {
    MsParagraph paragraph = reader->next;
    paragraph.depth = reader->lists->len + reader->n_quotes;
    paragraph.is_quoted = reader->n_quotes > 0;
    paragraph.text = g_string_new(NULL);
    paragraph.styles = g_byte_array_new();
    g_array_append_val(reader->paragraphs, paragraph);
    reader->next = (MsParagraph){0};
    reader->is_open = true;
  }
  return &g_array_index(reader->paragraphs, MsParagraph, reader->paragraphs->len - 1);
}

static void begin_item(Reader *reader) {
  uint32_t *number = &g_array_index(reader->lists, uint32_t, reader->lists->len - 1);
  g_free(reader->next.bullet);
  reader->next.bullet = *number == UNORDERED ? g_strdup(reader->lists->len > 1 ? "–" : "•")
                                             : g_strdup_printf("%u.", (*number)++);
}

static void begin_cell(Reader *reader, const MD_BLOCK_TD_DETAIL *cell) {
  reader->next.kind = MS_PARAGRAPH_CELL;
  reader->next.n_columns = reader->n_columns;
  reader->next.align = cell->align == MD_ALIGN_RIGHT    ? MS_ALIGN_END
                       : cell->align == MD_ALIGN_CENTER ? MS_ALIGN_MIDDLE
                                                        : MS_ALIGN_START;
  open_paragraph(reader);
}

static void begin_code(Reader *reader, const MD_BLOCK_CODE_DETAIL *code) {
  reader->next.kind = MS_PARAGRAPH_CODE;
  reader->next.language = g_strndup(code->lang.text, code->lang.size);
  open_paragraph(reader);
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data) {
  Reader *reader = data;
  reader->is_open = false;
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
    uint32_t first = type == MD_BLOCK_UL ? UNORDERED : ((MD_BLOCK_OL_DETAIL *)detail)->start;
    g_array_append_val(reader->lists, first);
  } else if (type == MD_BLOCK_LI) {
    begin_item(reader);
  } else if (type == MD_BLOCK_H || type == MD_BLOCK_HR) {
    reader->next.kind = type == MD_BLOCK_H ? MS_PARAGRAPH_HEADING : MS_PARAGRAPH_RULE;
    reader->next.level = type == MD_BLOCK_H ? ((MD_BLOCK_H_DETAIL *)detail)->level : 0;
    open_paragraph(reader);
  } else if (type == MD_BLOCK_CODE) {
    begin_code(reader, detail);
  } else if (type == MD_BLOCK_TABLE) {
    const MD_BLOCK_TABLE_DETAIL *table = detail;
    reader->n_columns = table->col_count;
    reader->n_cells_left -= (int64_t)table->col_count * table->body_row_count;
    reader->next.opens_table = true;
  } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
    begin_cell(reader, detail);
  }
  reader->n_quotes += type == MD_BLOCK_QUOTE;
  reader->in_table_head = type == MD_BLOCK_TH;
  return reader->n_cells_left < 0 ? -1 : 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *data) {
  Reader *reader = data;
  if (type == MD_BLOCK_LI && reader->next.bullet)
    open_paragraph(reader);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_set_size(reader->lists, reader->lists->len - 1);
  reader->n_quotes -= type == MD_BLOCK_QUOTE;
  reader->is_open = false;
  return 0;
}

static uint8_t present_style(const Reader *reader) {
  return (reader->spans->len ? reader->spans->data[reader->spans->len - 1] : 0) |
         (reader->in_table_head ? MS_PROSE_BOLD : 0);
}

static int enter_span(MD_SPANTYPE type, void *detail, void *data) {
  Reader *reader = data;
  uint8_t style = present_style(reader) | (type == MD_SPAN_STRONG ? MS_PROSE_BOLD
                                           : type == MD_SPAN_CODE ? MS_PROSE_CODE
                                           : type == MD_SPAN_A    ? MS_PROSE_LINK
                                                                  : MS_PROSE_ITALIC);
  g_byte_array_append(reader->spans, &style, 1);
  return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *data) {
  Reader *reader = data;
  g_byte_array_set_size(reader->spans, reader->spans->len - 1);
  return 0;
}

/* md4c leaves entities to its caller. One that is not known here stays as it was written. */
static gunichar read_entity(const char *text, size_t length) {
  static const struct {
    const char *name;
    gunichar character;
  } names[] = {{"amp", '&'},      {"lt", '<'},       {"gt", '>'},        {"quot", '"'},
               {"apos", '\''},    {"nbsp", 0xa0},    {"copy", 0xa9},     {"times", 0xd7},
               {"ndash", 0x2013}, {"mdash", 0x2014}, {"hellip", 0x2026}, {"larr", 0x2190},
               {"rarr", 0x2192},  {"le", 0x2264},    {"ge", 0x2265}};
  g_autofree char *name = g_strndup(text + 1, length - 2);
  if (name[0] == '#') {
    bool hex = g_ascii_tolower(name[1]) == 'x';
    gunichar character = (gunichar)g_ascii_strtoull(name + 1 + hex, NULL, hex ? 16 : 10);
    return g_unichar_validate(character) ? character : 0;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    if (g_str_equal(name, names[i].name))
      return names[i].character;
  return 0;
}

static void append_code(GString *out, const char *text, size_t length) {
  g_autofree char *copy = g_strndup(text, length);
  g_autofree char *tab = g_strnfill(TAB_WIDTH, ' ');
  g_autoptr(GString) spaced = g_string_new(copy);
  g_string_replace(spaced, "\t", tab, 0);
  ms_text_append_clean(out, spaced->str, spaced->len);
}

static int add_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE length, void *data) {
  Reader *reader = data;
  MsParagraph *paragraph = open_paragraph(reader);
  gunichar entity = type == MD_TEXT_ENTITY ? read_entity(text, length) : 0;
  char spelled[8];
  if (type == MD_TEXT_BR || (paragraph->kind == MS_PARAGRAPH_CODE && *text == '\n'))
    g_string_append_c(paragraph->text, '\n');
  else if (entity)
    ms_text_append_clean(paragraph->text, spelled, g_unichar_to_utf8(entity, spelled));
  else if (type == MD_TEXT_CODE)
    append_code(paragraph->text, text, length);
  else
    ms_text_append_clean(paragraph->text, text, length);
  for (uint8_t style = present_style(reader); paragraph->styles->len < paragraph->text->len;)
    g_byte_array_append(paragraph->styles, &style, 1);
  return 0;
}

/* NULL if the tables have more cells than the text has bytes. */
static GArray *parse(const char *markdown, unsigned flags) {
  MD_PARSER parser = {.flags = flags,
                      .enter_block = enter_block,
                      .leave_block = leave_block,
                      .enter_span = enter_span,
                      .leave_span = leave_span,
                      .text = add_text};
  g_autoptr(GArray) paragraphs = g_array_new(FALSE, FALSE, sizeof(MsParagraph));
  g_autoptr(GArray) lists = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  g_autoptr(GByteArray) spans = g_byte_array_new();
  Reader reader = {.paragraphs = paragraphs,
                   .lists = lists,
                   .spans = spans,
                   .n_cells_left = (int64_t)strlen(markdown)};
  g_array_set_clear_func(paragraphs, paragraph_clear);

  md_parse(markdown, (MD_SIZE)strlen(markdown), &parser, &reader);
  g_free(reader.next.bullet);
  return reader.n_cells_left < 0 ? NULL : g_steal_pointer(&paragraphs);
}

GArray *ms_prose_read(const char *markdown) {
  GArray *paragraphs = parse(markdown, MD_FLAG_NOHTML | MD_FLAG_TABLES);
  return paragraphs ? paragraphs : parse(markdown, MD_FLAG_NOHTML);
}
