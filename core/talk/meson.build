core_sources += files(
  'ms-field-reader.c',
  'ms-field-writer.c',
  'ms-pins.c',
  'ms-places.c',
  'ms-talk-read.c',
  'ms-talk-schema.c',
  'ms-talk-write.c',
  'ms-talk.c',
)
