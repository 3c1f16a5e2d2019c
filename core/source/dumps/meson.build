core_sources += files(
  'ms-dump-index.c',
  'ms-dump-indexer.c',
  'ms-identities.c',
  'ms-log-runs.c',
  'ms-origins.c',
  'ms-rejection.c',
  'ms-spool.c',
  'ms-stage-maker.c',
)
