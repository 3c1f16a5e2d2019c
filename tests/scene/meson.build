sample_stage_dep = declare_dependency(
  link_with: static_library(
    'mirscope-scene-test',
    'ms-sample-stage.c',
    'ms-scene-test.c',
    dependencies: support_dep,
  ),
  dependencies: support_dep,
  include_directories: '.',
)

foreach name : ['animation', 'indexes', 'labels', 'listing', 'lookalikes', 'outline', 'parts', 'reading', 'svg']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [sample_stage_dep, paint_dep])
  test(name, program, suite: 'scene', kwargs: test_kwargs)
endforeach
