ui_sources += files(
  'edit/ms-picture-import.c',
  'edit/ms-slide-card.c',
  'edit/ms-slide-desk.c',
  'edit/ms-slide-field.c',
  'edit/ms-slide-list.c',
  'edit/ms-text-question.c',
  'ms-annotation-commands.c',
  'ms-content-commands.c',
  'ms-deck.c',
  'ms-draft.c',
  'ms-projector.c',
  'ms-recovery.c',
  'ms-slide-commands.c',
  'ms-slide-explorer.c',
  'ms-slide-view.c',
  'ms-talk-feature.c',
  'ms-talk-files.c',
  'present/ms-presenter.c',
  'present/ms-speaker-window.c',
  'present/ms-spotlight.c',
)
ui_sources += gnome.compile_resources(
  'ms-talk-resources',
  'talk.gresource.xml',
  c_name: 'ms_talk',
  source_dir: meson.project_source_root() / 'data/examples',
)
ui_features += 'ms_talk_attach'
