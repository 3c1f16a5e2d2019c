test('window-source', executable('test-source', 'test-source.c', dependencies: ui_test_dep), kwargs: ui_test_kwargs)
