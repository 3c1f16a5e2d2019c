# A folder adds its files, and its compiled resources, to ui_sources. A feature also adds the name of
# the function that attaches it to a window to ui_features; see window/ms-window.h.
ui_sources = [gnome.compile_resources('ms-ui-resources', 'ui.gresource.xml', c_name: 'ms_ui'), data_resources]
ui_features = []

subdir('model')
subdir('widgets')
subdir('canvas')
subdir('graph')
subdir('sidebar')
subdir('window')
subdir('resources')
subdir('inspector')
subdir('source')
subdir('lanes')
subdir('pipeline')
subdir('history')
subdir('overlay')
subdir('review')
subdir('export')
subdir('talk')

features = configuration_data()
feature_calls = []
foreach feature : ui_features
  feature_calls += 'X(@0@)'.format(feature)
endforeach
features.set('MS_FOR_EACH_FEATURE(X)', ' '.join(feature_calls))
configure_file(output: 'ms-feature-list.h', configuration: features)

ui_inc = include_directories('.')
ui_deps = [paint_dep, adwaita_dep, sourceview_dep]
ui_lib = static_library('mirscope-ui', ui_sources, dependencies: ui_deps, include_directories: ui_inc)
# Resources register themselves, so nothing refers to them and a plain link would drop them.
ui_dep = declare_dependency(
  link_whole: ui_lib,
  dependencies: ui_deps,
  include_directories: ui_inc,
  sources: compiled_schema,
)
