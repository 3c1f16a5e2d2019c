if adwaita_dep.found()
  schema = app_id + '.gschema.xml'
  # Compiled in the build tree too, where the window looks for it first.
  compiled_schema = gnome.compile_schemas(build_by_default: true, depend_files: schema)
  install_data(schema, install_dir: get_option('datadir') / 'glib-2.0/schemas')
  gnome.post_install(glib_compile_schemas: true)

  data_resources = gnome.compile_resources('ms-data-resources', 'data.gresource.xml', c_name: 'ms_data')
endif
