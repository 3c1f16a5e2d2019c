core_sources += files(
  'ms-dump-index.c',
  'ms-dump-indexer.c',
  'ms-entry-writer.c',
  'ms-identities.c',
  'ms-ir-track.c',
  'ms-log-runs.c',
  'ms-origins.c',
  'ms-rejection.c',
  'ms-spool.c',
  'ms-stage-maker.c',
)
