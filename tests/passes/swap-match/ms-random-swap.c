#include "ms-random-swap.h"

/* There are three groups of four VGPRs for X and Y, and a fourth for temporaries. */
enum {
  N_GROUPS = 3,
  GROUP_SIZE = 4
};

typedef struct {
  GString *out;
  GRand *rand;
  MsRandomSwapFlags flags;
  uint32_t wave_size;
  GStringChunk *names;
  uint32_t n_temporaries;
} Writer;

typedef struct {
  const char *name;
  const char *whole; /* A register that contains it. */
} Place;

static bool chance(const Writer *writer, int percent) {
  return g_rand_int_range(writer->rand, 0, 100) < percent;
}

static uint32_t pick(const Writer *writer, uint32_t count) {
  return (uint32_t)g_rand_int_range(writer->rand, 0, (int32_t)count);
}

static bool is_virtual(const Writer *writer) {
  return writer->flags & MS_RANDOM_SWAP_VIRTUAL;
}

static const char *spell(Writer *writer, uint32_t group, uint32_t first, uint32_t bits) {
  g_autoptr(GString) name = g_string_new(NULL);
  if (is_virtual(writer))
    g_string_printf(name, "%%%u", group);
  for (uint32_t i = 0; i < MAX(bits / 32, 1); i++) {
    if (!is_virtual(writer))
      g_string_append_printf(name, "%svgpr%u", i ? "_" : "$", group * GROUP_SIZE + first + i);
    else if (bits < 32 * GROUP_SIZE)
      g_string_append_printf(name, "%ssub%u", i ? "_" : ".", first + i);
  }
  if (bits == 16)
    g_string_append(name, chance(writer, 50) ? "_lo16" : "_hi16");
  return g_string_chunk_insert(writer->names, name->str);
}

static Place pick_place(Writer *writer, uint32_t group, uint32_t bits) {
  uint32_t size = MAX(bits / 32, 1);
  return (Place){spell(writer, group, pick(writer, GROUP_SIZE / size) * size, bits),
                 spell(writer, group, 0, 32 * GROUP_SIZE)};
}

static void write_move(Writer *writer, const char *to, const char *from, uint32_t bits,
                       const char *extra) {
  bool copy = bits > 32 || chance(writer, 40);
  g_string_append_printf(writer->out, "    %s = %s %s%s%s\n", to,
                         copy         ? "COPY"
                         : bits == 16 ? "V_MOV_B16_t16_e32"
                                      : "V_MOV_B32_e32",
                         from, copy ? "" : ", implicit $exec", extra);
}

static char *pick_extra(Writer *writer, const Place *to, const Place *from) {
  if (chance(writer, 80))
    return g_strdup("");
  if (chance(writer, 15))
    return g_strdup(", implicit $m0");
  if ((writer->flags & MS_RANDOM_SWAP_LIVENESS) && chance(writer, 40))
    return g_strdup_printf(", implicit-def %s",
                           chance(writer, 60) ? to->whole : spell(writer, 2, 0, 128));
  return g_strdup_printf(", implicit %s", chance(writer, 50) ? from->whole : from->name);
}

static void write_copy(Writer *writer, const Place *to, const Place *from, uint32_t bits,
                       bool dies) {
  bool undefined = (writer->flags & MS_RANDOM_SWAP_LIVENESS) && chance(writer, 3);
  g_autofree char *extra = pick_extra(writer, to, from);
  g_autofree char *source = g_strconcat(undefined         ? "undef "
                                        : dies && !*extra ? "killed "
                                                          : "",
                                        from->name, NULL);
  write_move(writer, to->name, source, bits, extra);
}

static void write_obstacle(Writer *writer, const Place *t) {
  Place other = pick_place(writer, pick(writer, N_GROUPS), 32);
  const char *victim = chance(writer, 30) ? t->name : other.name;
  const char *suffix = writer->wave_size == 32 ? "_lo" : "";
  switch (pick(writer, 8)) {
  case 0:
    g_string_append_printf(writer->out, "    S_NOP 0, implicit %s\n", victim);
    break;
  case 1:
    g_string_append_printf(writer->out, "    S_NOP 0, implicit-def %s\n", victim);
    break;
  case 2:
    g_string_append_printf(writer->out, "    DBG_VALUE %s, $noreg\n", victim);
    break;
  case 3:
    for (uint32_t n = 11 + pick(writer, 6); n > 0; n--)
      g_string_append(writer->out,
                      chance(writer, 8) ? "    DBG_VALUE 0, $noreg\n" : "    S_NOP 0\n");
    break;
  case 4:
    g_string_append_printf(writer->out, "    $exec%s = S_AND_B%u $exec%s, %s, implicit-def $scc\n",
                           suffix, writer->wave_size, suffix, *suffix ? "$sgpr0" : "$sgpr0_sgpr1");
    break;
  case 5:
    write_move(writer, other.name, pick_place(writer, pick(writer, N_GROUPS), 32).name, 32, "");
    break;
  default:
    g_string_append_printf(writer->out, "    %s = V_NOT_B32_e32 %s, implicit $exec\n", other.name,
                           pick_place(writer, pick(writer, N_GROUPS), 32).name);
  }
}

static void write_obstacles(Writer *writer, const Place *t) {
  while (chance(writer, 30))
    write_obstacle(writer, t);
}

/* A virtual temporary is either a part of the fourth group, or a register with no other use. */
static Place pick_temporary(Writer *writer, uint32_t bits, Place *definition) {
  if (!is_virtual(writer) || chance(writer, 30))
    return *definition = pick_place(writer, N_GROUPS, bits);
  g_autofree char *name = g_strdup_printf("%%%u", N_GROUPS + 1 + writer->n_temporaries++);
  g_autofree char *declared = bits == 32 ? g_strconcat(name, ":vgpr_32", NULL)
                                         : g_strdup_printf("%s:vreg_%u_align2", name, bits);
  const char *kept = g_string_chunk_insert(writer->names, name);
  *definition = (Place){g_string_chunk_insert(writer->names, declared), kept};
  return (Place){kept, kept};
}

static void write_exchange(Writer *writer) {
  bool halves = (writer->flags & MS_RANDOM_SWAP_16_BIT) && !is_virtual(writer);
  uint32_t bits = halves && chance(writer, 35) ? 16
                  : chance(writer, 70)         ? 32
                                               : 64U << pick(writer, 2);
  uint32_t group = pick(writer, N_GROUPS);
  Place x = pick_place(writer, group, bits);
  Place y = pick_place(writer, (group + chance(writer, 80)) % N_GROUPS, bits);
  Place definition;
  Place t = pick_temporary(writer, bits, &definition);
  Place source = chance(writer, 93) ? y : pick_place(writer, (group + 1) % N_GROUPS, bits);

  write_copy(writer, &definition, &x, bits, false);
  write_obstacles(writer, &t);
  write_copy(writer, &x, &source, bits, false);
  write_obstacles(writer, &t);
  if (t.name == t.whole && chance(writer, 6)) {
    g_string_append_printf(writer->out, "    S_NOP 0, implicit killed %s\n", t.name);
    g_string_append_printf(writer->out, "    %s = COPY undef %s\n", y.name, t.name);
  } else {
    write_copy(writer, &y, &t, bits, t.name == t.whole && chance(writer, 50));
  }
}

/* Physical registers that die at the move that reads them, as the allocator leaves them. */
static void write_tight_exchange(Writer *writer) {
  const char *x = pick_place(writer, 0, 32).name;
  const char *y = pick_place(writer, 1, 32).name;
  if (chance(writer, 50))
    g_string_append_printf(writer->out, "    $vgpr20 = COPY killed %s\n", x);
  else
    g_string_append_printf(writer->out, "    $vgpr20 = COPY %s, implicit killed %s\n", x, x);
  g_string_append_printf(writer->out, "    %s = COPY killed %s\n", x, y);
  g_string_append_printf(writer->out, "    %s = COPY killed $vgpr20\n", y);
}

void ms_random_swap_function(GString *out, const char *name, uint32_t seed, uint32_t wave_size,
                             MsRandomSwapFlags flags) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  g_autoptr(GStringChunk) names = g_string_chunk_new(256);
  Writer writer = {out, rand, flags, wave_size, names, 0};
  Writer physical = {.rand = rand, .names = names};
  g_string_append_printf(out, "---\nname: %s\ntracksRegLiveness: true\nbody: |\n  bb.0:\n", name);
  g_string_append(out, "    liveins: $sgpr0_sgpr1, $m0");
  for (uint32_t group = 0; group <= N_GROUPS; group++)
    g_string_append_printf(out, ", %s", spell(&physical, group, 0, 128));
  g_string_append_c(out, '\n');
  for (uint32_t group = 0; is_virtual(&writer) && group <= N_GROUPS; group++)
    g_string_append_printf(out, "    %%%u:vreg_128_align2 = COPY %s\n", group,
                           spell(&physical, group, 0, 128));

  for (uint32_t n = 1 + pick(&writer, 3); n > 0; n--) {
    if (!is_virtual(&writer) && chance(&writer, 10))
      write_tight_exchange(&writer);
    else
      write_exchange(&writer);
  }
  g_string_append(out, "    S_ENDPGM 0");
  for (uint32_t group = 0; group < N_GROUPS; group++)
    g_string_append_printf(out, ", implicit %s", spell(&writer, group, 0, 128));
  g_string_append(out, "\n...\n");
}
