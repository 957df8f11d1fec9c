schema_install_dir = get_option('datadir') / 'glib-2.0' / 'schemas'
install_data('app.inlay.Inlay.gschema.xml', install_dir: schema_install_dir)
gnome.post_install(glib_compile_schemas: true)

# The editor reads this copy when it runs from the build tree.
compiled_schema = gnome.compile_schemas(depend_files: 'app.inlay.Inlay.gschema.xml')
schema_build_dir = meson.current_build_dir()
