ui_sources += files(
  'ms-draft.c',
  'ms-annotation-commands.c',
  'ms-presenter-style.c',
  'ms-presenter.c',
  'ms-projector.c',
  'ms-recovery.c',
  'ms-slide-card.c',
  'ms-slide-commands.c',
  'ms-slide-list.c',
  'ms-speaker-window.c',
  'ms-spotlight.c',
  'ms-talk-feature.c',
  'ms-talk-files.c',
)
ui_sources += gnome.compile_resources(
  'ms-talk-resources',
  'talk.gresource.xml',
  c_name: 'ms_talk',
  source_dir: meson.project_source_root() / 'data/examples',
)
ui_features += 'ms_talk_attach'
