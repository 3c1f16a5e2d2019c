core_sources += files(
  'ms-ir-attributes.c',
  'ms-ir-lines.c',
  'ms-ir-opcodes.c',
  'ms-ir-places.c',
  'ms-ir-reader.c',
  'ms-ir-row.c',
  'ms-ir-splice.c',
)
