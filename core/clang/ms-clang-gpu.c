#include "clang/ms-clang-gpu.h"

#include "base/ms-embedded.h"
#include "base/ms-file.h"
#include "ms-clang-resources.h"

#include <stdlib.h>

char *ms_gpu_find_libclc(const MsLlc *clang) {
  g_autofree char *real = realpath(clang->path, NULL);
  g_autofree char *home = g_canonicalize_filename("../..", real ? real : "/usr/bin/clang");
  const char *const prefixes[] = {home, "/usr/local", "/usr"};
  static const char *const folders[] = {"lib/clc", "lib64/clc", "share/clc"};
  for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
    for (size_t j = 0; j < G_N_ELEMENTS(folders); j++) {
      g_autofree char *path = g_build_filename(prefixes[i], folders[j], MS_GPU_TRIPLE ".bc", NULL);
      if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&path);
    }
  }
  return NULL;
}

char *ms_gpu_provide_hip_header(GError **error) {
  g_autofree char *root = g_build_filename(g_get_user_cache_dir(), "mirscope", "include", NULL);
  g_autofree char *folder = g_build_filename(root, "hip", NULL);
  g_autofree char *path = g_build_filename(folder, "hip_runtime.h", NULL);
  g_autoptr(GBytes) text = ms_embedded_read(ms_clang_get_resource, "/clang/hip-stand-in.hip");
  g_autoptr(GBytes) present = ms_file_read(path, NULL);
  if (present && g_bytes_equal(present, text))
    return g_steal_pointer(&root);
  bool is_written =
      (g_mkdir_with_parents(folder, 0700) == 0 || ms_file_fail(folder, error)) &&
      ms_file_write(path, g_bytes_get_data(text, NULL), g_bytes_get_size(text), error);
  return is_written ? g_steal_pointer(&root) : NULL;
}
