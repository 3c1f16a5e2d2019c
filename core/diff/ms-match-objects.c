/* Pairs stack objects, constants and jump tables, once blocks and names are paired. */
#include "diff/ms-likeness.h"

#include "mir/ms-constant.h"

#include <stdlib.h>

/* Which objects are taken for one, the surest first. */
typedef enum {
  BY_CONTENTS_AND_NUMBER,
  BY_CONTENTS,
  BY_NUMBER,
  N_CRITERIA,
} Criterion;

static uint64_t key_of_targets(const MsMatch *match, int side, const MsObject *table) {
  uint64_t key = 0;
  for (const char *at = table->value; (at = strchr(at, '.')); at++) {
    uint32_t number = (uint32_t)strtoul(at + 1, NULL, 10);
    MsBlockId id = ms_side_numbered_block(match->sides[side], number);
    key = ms_key_mix(key, id == MS_NO_ID ? number : ms_block_token(match, side, id));
  }
  return key;
}

/* Leaves out what one side cannot say, or says in another way, if only that side is a dump. */
static uint64_t key_of_contents(const MsMatch *match, int side, const MsObject *object) {
  if (object->kind == MS_OBJECT_JUMP_TABLE)
    return key_of_targets(match, side, object);
  if (object->kind == MS_OBJECT_CONSTANT)
    return ms_key_of_text(object->plain_value);
  uint64_t key = ms_key_mix(ms_key_of_text(object->stack_id), object->size);
  key = ms_key_mix(ms_key_mix(key, object->is_variable_sized), MAX(object->alignment, 1));
  const MsObjects *others = &match->sides[!side]->function->objects;
  if (others->count > 0 && others->items->from_dump != object->from_dump)
    return key;
  key = ms_key_mix(ms_key_mix(key, (uint64_t)object->offset), object->is_spill_slot);
  return ms_key_mix(key, ms_key_of_text(object->value));
}

bool ms_match_objects_differ(const MsMatch *match, const MsObject *old, const MsObject *new) {
  if (old->kind != new->kind ||
      key_of_contents(match, MS_BEFORE, old) != key_of_contents(match, MS_AFTER, new))
    return true;
  if (old->kind != MS_OBJECT_CONSTANT)
    return false;
  size_t type_length = ms_constant_type_length(old);
  return (old->alignment && new->alignment && old->alignment != new->alignment) ||
         (!old->from_dump && !new->from_dump &&strncmp(old->value, new->value, type_length) != 0);
}

static void pair_through_names(const MsMatch *match, MsPairing *pairing) {
  const MsSide *before = match->sides[MS_BEFORE];
  const MsSide *after = match->sides[MS_AFTER];
  for (uint32_t name = before->function->n_regs; name < before->names->len; name++) {
    uint32_t partner = match->names.partner[MS_BEFORE][name];
    const MsObject *old = ms_side_name(before, name)->object;
    const MsObject *new = partner == MS_NO_ID ? NULL : ms_side_name(after, partner)->object;
    if (old && new)
      ms_pairing_add(pairing, old - before->function->objects.items,
                     new - after->function->objects.items);
  }
}

static void pair_by(const MsMatch *match, Criterion criterion, MsPairing *pairing) {
  g_auto(MsPool) pool;
  ms_pool_init(&pool);
  for (int s = 0; s < MS_N_SIDES; s++)
    for (uint32_t i = 0; i < pairing->size[s]; i++) {
      const MsObject *object = &match->sides[s]->function->objects.items[i];
      if (ms_pairing_has(pairing, s, i))
        continue;
      uint64_t key = ms_key_mix(object->kind, criterion == BY_CONTENTS ? 0 : object->number);
      ms_pool_add(&pool, s, i,
                  criterion == BY_NUMBER ? key
                                         : ms_key_mix(key, key_of_contents(match, s, object)));
    }
  ms_pool_pair(&pool, MS_ALIGN_IN_TURN, pairing);
}

static bool have_same_numbers(MsObjects old, MsObjects new) {
  bool same = old.count == new.count;
  for (uint32_t i = 0; same && i < old.count; i++)
    same = old.items[i].kind == new.items[i].kind &&old.items[i].number == new.items[i].number;
  return same;
}

MsObjectPair *ms_match_objects(const MsMatch *match, const MsObject *copies, MsArena *arena,
                               uint32_t *count) {
  MsObjects old = match->sides[MS_BEFORE]->function->objects;
  MsObjects new = match->sides[MS_AFTER]->function->objects;
  g_auto(MsPairing) pairing;
  ms_pairing_init(&pairing, old.count, new.count);
  pair_through_names(match, &pairing);
  /* No row of assembly leads to its object, so two that swap contents must not swap partners. */
  if (match->sides[MS_AFTER]->function->header->language == MS_LANGUAGE_ASM &&
      have_same_numbers(old, new))
    pair_by(match, BY_NUMBER, &pairing);
  for (Criterion criterion = 0; criterion < N_CRITERIA; criterion++)
    pair_by(match, criterion, &pairing);

  MsObjectPair *pairs = ms_arena_new0(arena, MsObjectPair, (size_t)old.count + new.count);
  for (*count = 0; *count < new.count; ++*count) {
    uint32_t partner = pairing.partner[MS_AFTER][*count];
    const MsObject *was = partner == MS_NO_ID ? NULL : &old.items[partner];
    pairs[*count] = (MsObjectPair){
        .old = was,
        .new = &copies[*count],
        .differs = !was || ms_match_objects_differ(match, was, &new.items[*count]),
    };
  }
  for (uint32_t i = 0; i < old.count; i++)
    if (!ms_pairing_has(&pairing, MS_BEFORE, i))
      pairs[(*count)++] = (MsObjectPair){.old = &old.items[i], .differs = true};
  return pairs;
}
