/* Input: datagrams, each after a byte for the ticks that follow it and two for its length. */
#include "../../examples/dis/hearing.h"
#include "fuzz/federation.h"
#include "fuzz/harness.h"

enum { PREFIX_BYTES = 3, LONGEST_WAIT = 12, MOST_TICKS = 40 };

bool try_input(char *input, size_t size)
{
    static const char weapons[] = JSON({
        "munitions" :
            [ {"type" : "2.1", "weapon" : "tear_gas"}, {"type" : "2.2", "weapon" : "hpm"} ]
    });
    crowd_world *world = federation_world();
    mapping m;
    serve_as_every_file(weapons, strlen(weapons));
    assert_true(federation_read_mapping(world, &m));
    federate f = federation_join(world, m);
    const uint8_t *at = (const uint8_t *)input, *end = at + size;
    while (end - at >= PREFIX_BYTES) {
        size_t length = (size_t)at[1] << 8 | at[2], left = (size_t)(end - at) - PREFIX_BYTES;
        length = length < left ? length : left;
        /* A copy of just that length, for the sanitizer to guard. */
        uint8_t *datagram = memcpy(malloc(length), at + PREFIX_BYTES, length);
        hear_datagram(&f, datagram, length, (double)f.tick * TICK_SECONDS);
        free(datagram);
        for (int wait = at[0] % LONGEST_WAIT; wait && f.tick < MOST_TICKS; wait--)
            federation_tick(&f);
        at += PREFIX_BYTES + length;
    }
    federation_leave(&f);
    return f.tally.counts[PDU_GOOD] > 0;
}
