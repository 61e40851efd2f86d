/* Input: a snapshot, whose size and checksum are put right before it is read. */
#include "fuzz/harness.h"
#include "io/damage.h"

enum { WINDOW = 16 };

/* Bytes put in or taken out shift all that follows, which is nearly always refused at once. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned int first_seed)
{
    uint64_t seed = first_seed;
    uint32_t kind = draw_below(&seed, 32);
    saved s = {data, size};
    stretch model = model_in(s);
    size_t state_at = model.at + model.size;
    if (kind == 0 || !model.size)
        return LLVMFuzzerMutate(data, size, room);
    if (kind == 1)
        set_release(s, CROWD_VERSION - 1);
    else if (kind < 10)
        LLVMFuzzerMutate(data + state_at + draw_below(&seed, (uint32_t)(size - state_at - WINDOW)),
                         WINDOW, WINDOW);
    else
        alter(s, &seed);
    return size;
}

bool try_input(char *input, size_t size)
{
    static crowd_world *world; /* kept while inputs are refused, as it is slow to make */
    crowd_world_def def = modest_world_def();
    if (!world)
        assert_int_equal(crowd_world_create(&def, &world), CROWD_OK);
    if (size >= HEADER_SIZE)
        reseal((saved){(unsigned char *)input, size});
    uint64_t hash = hash_of(world);
    crowd_status status = crowd_restore(world, input, size);
    if (status != CROWD_OK) {
        assert_explained(status, crowd_error(world));
        assert_int_equal(hash_of(world), hash);
        return false;
    }
    exercise(world, 1.1);
    assert_can_be_restored(world);
    crowd_world_destroy(world);
    world = NULL;
    return true;
}
