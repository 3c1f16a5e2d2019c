translations = i18n.gettext(
  'mirscope',
  preset: 'glib',
  args: [
    '--add-comments=Translators:',
    '--add-location=file',
    '--copyright-holder=The Mirscope authors',
    '--package-version=' + meson.project_version(),
  ],
)
