/* Structs are stored member by member, so that a later release may change them. */
#include "io/snapshot_stream.h"
#include "sim/script.h"
#include "support/all_packs.h"

#include <string.h>

typedef struct before {
    uint32_t kept, dropped, cache;
    float grown[2];
} before;

typedef struct after {
    float grown[3];
    uint32_t added, cache, kept;
} after;

static const saved_member saved_before[] = {
    SAVED(before, 1, kept),
    SAVED(before, 2, dropped),
    CACHED(before, 3, cache),
    SAVED(before, 4, grown),
    {0},
};

static const saved_member saved_after[] = {
    SAVED(after, 4, grown),
    SAVED(after, 5, added),
    CACHED(after, 3, cache),
    SAVED(after, 1, kept),
    {0},
};

static crowd_status carry(rows from, rows to, uint32_t release)
{
    unsigned char bytes[256];
    byte_sink sink = {bytes, sizeof bytes, 0};
    error e = {0};
    pass_rows(&(stream){.out = &sink, .error = &e}, from);
    stream in = {.at = bytes, .end = bytes + sink.size, .release = release, .error = &e};
    pass_rows(&in, to);
    assert_true(failed(&e) || in.at == in.end);
    return e.status;
}

TEST(a_later_release_may_add_drop_move_and_lengthen_members)
{
    before old[] = {{1, 2, 3, {4, 5}}, {6, 7, 8, {9, 10}}};
    after read[] = {{.grown[2] = -1, .added = 20}, {.grown[2] = -1, .added = 20}};
    const after expected[] = {{{4, 5, -1}, 20, 0, 1}, {{9, 10, -1}, 20, 0, 6}};
    assert_int_equal(
        carry(ROWS(old, 2, saved_before), ROWS(read, 2, saved_after), CROWD_VERSION - 1), CROWD_OK);
    assert_memory_equal(read, expected, sizeof read);
}

TEST(what_is_unknown_or_too_long_is_never_passed_over_in_silence)
{
    before old = {0};
    after later = {0};
    assert_int_equal(carry(ONE_ROW(old, saved_before), ONE_ROW(later, saved_after), CROWD_VERSION),
                     CROWD_ERROR_FORMAT);
    assert_int_equal(
        carry(ONE_ROW(later, saved_after + 1), ONE_ROW(old, saved_before), CROWD_VERSION + 1),
        CROWD_ERROR_FORMAT);
    assert_int_equal(carry(ONE_ROW(later, NULL), ONE_ROW(old, NULL), CROWD_VERSION - 1),
                     CROWD_ERROR_FORMAT);
}

static void assert_covers(const saved_member *members, uint32_t size)
{
    uint32_t covered = 0;
    for (const saved_member *each = members; each->size; each++) {
        covered += each->size;
        for (const saved_member *other = members; other < each; other++) {
            assert_true(!each->number ||
                        each->number % CACHE_MEMBER != other->number % CACHE_MEMBER);
            assert_int_not_equal(each->offset, other->offset);
        }
    }
    assert_int_equal(covered, size);
}

static void check_rows(serializer *k, rows kept)
{
    (void)k;
    if (kept.members)
        assert_covers(kept.members, kept.size);
}

/* A member that is added to a struct and not to its list would be lost by every snapshot. */
TEST(every_list_covers_its_struct_and_uses_no_number_twice)
{
    crowd_world_def def = test_world_def();
    def.max_incidents = 1;
    crowd_world *handle = load_with(def, all_packs, NULL);
    world *w = handle->world;
    uint32_t packs = 0;
    EACH_PACK (link, w->mind) {
        packs++;
        if (link->pack->serialize)
            link->pack->serialize(w, &(serializer){check_rows});
    }
    assert_int_equal(packs, 8);
    for (const column *c = w->columns.items; c < w->columns.items + w->columns.count; c++) {
        check_rows(NULL, (rows){.size = c->field.size, .members = c->field.members});
        if (!(c->field.flags & (SCRATCH | BOOKKEEPING)))
            assert_ptr_equal(columns_find(&w->columns, c->field.number), c);
        assert_false(c->field.type && (c->field.flags & CACHE));
    }
    assert_covers(saved_command, sizeof(command));
    for (uint32_t i = 0; command_type_at(w, i); i++) {
        const command_type *type = command_type_at(w, i);
        assert_non_null(command_type_of(w, type->kind)->carry_out);
        assert_true(!type->carry_out || type == command_type_of(w, type->kind));
    }
    crowd_world_destroy(handle);
}

RUN_TESTS(CASE(a_later_release_may_add_drop_move_and_lengthen_members),
          CASE(what_is_unknown_or_too_long_is_never_passed_over_in_silence),
          CASE(every_list_covers_its_struct_and_uses_no_number_twice))
