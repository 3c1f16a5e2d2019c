/* The outline of a .mir file: its YAML documents, and the entries at the top of each.
 *
 * LLVM's YAML is looser than libyaml's, which rejects a tenth of LLVM's own tests. So the outline
 * goes by lines, libyaml gets single values, and the rest is kept as text. Slices point into the
 * scanner's text. */
#pragma once

#include "base/ms-arena.h"
#include "mir/body/ms-scanner.h"

typedef struct {
  MsSlice text;        /* Whole lines, without `---` and `...`. */
  uint32_t line;       /* Of the first. */
  const char *marker;  /* Where the document starts, with its `---` if it has one. */
  const char *content; /* Its first character that is not blank, a comment, a tag or an anchor. */
  bool needs_rewrite;  /* Its entries do not go by lines: see ms-yaml-rewrite.h. */
} MsYamlDocument;

typedef struct {
  MsSlice key;
  MsSlice value; /* From after the colon to the end of the entry's last line. */
  MsSlice text;  /* The entry's whole lines. */
  uint32_t line; /* Of the key. */
  uint32_t indent;
} MsYamlEntry;

/* Moves the scanner over the next document that has any content. False if there is none. */
bool ms_yaml_next_document(MsScanner *scanner, MsYamlDocument *document);

/* Aims the scanner at a document, to read its entries. */
void ms_yaml_enter(MsScanner *scanner, const MsYamlDocument *document);
/* False at the document's end, and on an error. */
bool ms_yaml_next_entry(MsScanner *scanner, MsYamlEntry *entry);
/* Checks that the entry's brackets and quotes are closed. The entry must be the latest, and grows
 * by any further lines that its brackets hold. */
bool ms_yaml_check_value(MsScanner *scanner, MsYamlEntry *entry);

/* The entry's value as a string that the caller frees, or NULL with the error set. */
char *ms_yaml_string(MsScanner *scanner, const MsYamlEntry *entry);
bool ms_yaml_is_true(const MsYamlEntry *entry);
/* Aims the scanner at the entry's text: the lines of a literal block (`|`), or a copy in `arena` of
 * a quoted or folded string. */
bool ms_yaml_enter_text(MsScanner *scanner, const MsYamlEntry *entry, MsArena *arena);

typedef struct {
  MsSlice key;
  MsSlice value;    /* Without quotes. */
  bool starts_item; /* It is the first field of its mapping. */
} MsYamlField;

/* Takes the next `key: scalar` off the text of a list of mappings, in flow or block style. */
bool ms_yaml_next_field(MsSlice *rest, MsYamlField *field);
