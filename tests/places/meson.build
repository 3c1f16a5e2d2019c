foreach name : ['locations', 'texts', 'pictures']
  test(
    'places-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [source_support_dep, sample_stage_dep, paint_dep], include_directories: '../source'),
    suite: 'places',
    kwargs: test_kwargs,
  )
endforeach
