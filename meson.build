project(
  'mirscope',
  'c',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2'],
)

app_id = 'org.mirscope.Mirscope'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')
pkglibexecdir = get_option('libexecdir') / 'mirscope'
pkgdatadir = get_option('datadir') / 'mirscope'

config = configuration_data()
config.set_quoted('MS_APP_ID', app_id)
config.set_quoted('MS_VERSION', meson.project_version())
config.set_quoted('MS_PREFIX', get_option('prefix'))
config.set_quoted('MS_LIBEXECDIR', pkglibexecdir)
config.set_quoted('MS_LOCALEDIR', get_option('localedir'))
configure_file(output: 'ms-config.h', configuration: config)

# Pinning both ends of each API range keeps one source tree free of warnings on old and new GTK.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="mirscope"',
  '-DG_LOG_DOMAIN="Mirscope"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-format-nonliteral',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

math_dep = cc.find_library('m', required: false)
glib_dep = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio_dep = dependency('gio-unix-2.0', include_type: 'system')
gmodule_dep = dependency('gmodule-no-export-2.0', include_type: 'system')
json_dep = dependency('json-glib-1.0', include_type: 'system')
yaml_dep = dependency('yaml-0.1', include_type: 'system')
md4c_dep = dependency('md4c', include_type: 'system')
iberty_dep = cc.find_library('iberty', has_headers: 'libiberty/demangle.h')
pangocairo_dep = dependency('pangocairo', include_type: 'system')
graphviz_deps = [
  dependency('libcgraph', include_type: 'system'),
  dependency('libgvc', include_type: 'system'),
]
adwaita_dep = dependency(
  'libadwaita-1',
  version: '>= 1.2',
  required: get_option('window'),
  include_type: 'system',
)
sourceview_dep = dependency('gtksourceview-5', required: adwaita_dep.found(), include_type: 'system')
root_inc = include_directories('.')

subdir('core')
subdir('data')
subdir('data/desktop')
if adwaita_dep.found()
  subdir('ui')
endif
subdir('app')
subdir('po')
# What ./dev builds to run Mirscope, which leaves out the tests.
alias_target('programs', programs, translations[0])
if get_option('tests')
  subdir('tests')
endif
