#include "diff/ms-align.h"

static uint32_t longest_common(MsKeys a, MsKeys b) {
  g_autofree uint32_t *row = g_new0(uint32_t, b.length + 1);
  for (uint32_t i = 0; i < a.length; i++)
    for (uint32_t j = 1, diagonal = 0; j <= b.length; j++) {
      uint32_t above = row[j];
      row[j] = a.keys[i] == b.keys[j - 1] ? diagonal + 1 : MAX(above, row[j - 1]);
      diagonal = above;
    }
  return row[b.length];
}

static uint32_t count_aligned(MsKeys a, MsKeys b) {
  g_autoptr(GArray) pairs = ms_align(a, b, MS_ALIGN_IN_ORDER);
  for (uint32_t i = 0; i < pairs->len; i++) {
    const MsPair *pair = &g_array_index(pairs, MsPair, i);
    g_assert_cmpuint(a.keys[pair->before], ==, b.keys[pair->after]);
    g_assert_true(i == 0 || (pair[-1].before < pair->before && pair[-1].after < pair->after));
  }
  return pairs->len;
}

static uint64_t *random_keys(GRand *rand, uint32_t length, int n_letters) {
  uint64_t *keys = g_new(uint64_t, length + 1);
  for (uint32_t i = 0; i < length; i++)
    keys[i] = g_rand_int_range(rand, 0, n_letters);
  return keys;
}

static void test_finds_longest(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (int round = 0; round < 1000; round++) {
    uint32_t n = g_rand_int_range(rand, 0, 80);
    uint32_t m = g_rand_int_range(rand, 0, 80);
    g_autofree uint64_t *a = random_keys(rand, n, 1 + round % 30);
    g_autofree uint64_t *b = random_keys(rand, m, 1 + round % 30);
    g_assert_cmpuint(count_aligned((MsKeys){a, n}, (MsKeys){b, m}), ==,
                     longest_common((MsKeys){a, n}, (MsKeys){b, m}));
  }
}

static void test_long_and_repetitive(void) {
  enum {
    LENGTH = 50000
  };
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  for (int n_letters = 1; n_letters <= 4; n_letters++) {
    g_autofree uint64_t *a = random_keys(rand, LENGTH, n_letters);
    g_autofree uint64_t *b = g_new(uint64_t, LENGTH);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < LENGTH; i++)
      if (i % 997 != 0 && (i < 20000 || i >= 21000))
        b[kept++] = a[i];
    g_assert_cmpuint(count_aligned((MsKeys){a, LENGTH}, (MsKeys){b, kept}), >=, kept - kept / 1000);
  }
}

static void test_out_of_order(void) {
  const MsKeys a = {(const uint64_t[]){1, 2, 2, 3}, 4};
  const MsKeys b = {(const uint64_t[]){3, 2, 4, 1}, 4};
  const MsPair unique[] = {{0, 3}, {3, 0}};
  const MsPair in_turn[] = {{0, 3}, {1, 1}, {3, 0}};
  g_autoptr(GArray) first = ms_align(a, b, MS_ALIGN_UNIQUE);
  g_autoptr(GArray) second = ms_align(a, b, MS_ALIGN_IN_TURN);
  g_assert_cmpmem(first->data, first->len * sizeof(MsPair), unique, sizeof unique);
  g_assert_cmpmem(second->data, second->len * sizeof(MsPair), in_turn, sizeof in_turn);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/align/finds-longest", test_finds_longest);
  g_test_add_func("/align/long-and-repetitive", test_long_and_repetitive);
  g_test_add_func("/align/out-of-order", test_out_of_order);
  return g_test_run();
}
