core_sources += files(
  'ms-asm-blocks.c',
  'ms-asm-convention.c',
  'ms-asm-dialect.c',
  'ms-asm-edges.c',
  'ms-asm-file.c',
  'ms-asm-guess.c',
  'ms-asm-line.c',
  'ms-asm-pairing.c',
  'ms-asm-printed.c',
  'ms-asm-reader.c',
  'ms-asm-results.c',
  'ms-asm-row.c',
)
