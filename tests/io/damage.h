/* Altering a snapshot so that its checksum does not give the change away. */
#ifndef TESTS_IO_DAMAGE_H
#define TESTS_IO_DAMAGE_H

#include "io/saved.h"

typedef struct stretch {
    size_t at, size;
} stretch;

/* Empty if the model's text has been spoiled, or too little is left after it. */
static inline stretch model_in(saved s)
{
    enum { LATEST_START = 400, LEAST_REST = 64 };
    for (size_t at = HEADER_SIZE; at < LATEST_START && at + LEAST_REST < s.size; at++) {
        uint32_t size;
        memcpy(&size, s.bytes + at - sizeof size, sizeof size);
        if (!memcmp(s.bytes + at, MODEL_START, strlen(MODEL_START)) &&
            size <= s.size - at - LEAST_REST)
            return (stretch){at, size};
    }
    return (stretch){0};
}

/* Mostly words that hold something, since most of a snapshot is zeros or the model's text. */
static inline void alter(saved s, uint64_t *seed)
{
    static const uint32_t words[] = {0,
                                     1,
                                     9,
                                     255,
                                     65535,
                                     0x7fc00000 /* NaN */,
                                     0x7f800000 /* infinity */,
                                     0x7e000000,
                                     0xfe000000,
                                     0xffffffff};
    stretch model = model_in(s);
    uint32_t word = 0;
    size_t at = 0;
    for (int tries = 0; tries < 12 && !word; tries++) {
        at = HEADER_SIZE + draw_below(seed, (uint32_t)(s.size - HEADER_SIZE - 12 - model.size));
        at += at >= model.at ? model.size : 0;
        memcpy(&word, s.bytes + at, sizeof word);
    }
    word = draw_below(seed, 2) ? words[draw_below(seed, 10)] : word ^ 1U << draw_below(seed, 32);
    memcpy(s.bytes + at, &word, sizeof word);
    reseal(s);
}

#endif
