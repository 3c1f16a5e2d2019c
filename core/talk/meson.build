core_sources += files(
  'ms-annotations.c',
  'ms-element-path.c',
  'ms-field-reader.c',
  'ms-field-writer.c',
  'ms-function-record.c',
  'ms-kept-results.c',
  'ms-slide-schema.c',
  'ms-stage-reader.c',
  'ms-talk-read.c',
  'ms-talk-schema.c',
  'ms-talk-write.c',
  'ms-talk.c',
)
