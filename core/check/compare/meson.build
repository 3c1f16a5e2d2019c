core_sources += files('ms-alone.c', 'ms-changes.c', 'ms-crossing.c', 'ms-experiment.c', 'ms-ledger.c', 'ms-mismatch.c', 'ms-trial.c', 'ms-trials.c')
