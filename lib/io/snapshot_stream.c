#include "io/snapshot_stream.h"

#include <string.h>

bool malformed(const stream *s)
{
    return fail(s->error, CROWD_ERROR_FORMAT, "its parts do not fit together");
}

bool has_left(const stream *s, uint64_t count, size_t size)
{
    return s->out || count * size <= (uint64_t)(s->end - s->at) || malformed(s);
}

void pass(stream *s, void *data, size_t size)
{
    if (s->out) {
        sink_bytes(s->out, data, size);
    } else if (!failed(s->error) && has_left(s, 1, size) && size) {
        memcpy(data, s->at, size);
        s->at += size;
    }
}

static void shift_point(vec2 by, void *at, uint64_t points)
{
    vec2 p;
    if (points & POINT_IS_FIXED) {
        fixed2 *kept = at;
        *kept =
            to_fixed2(clamp_to_world(subtract(from_fixed2(*kept, DANGER_STEPS), by)), DANGER_STEPS);
        return;
    }
    memcpy(&p, at, sizeof p);
    if (p.x != CROWD_NOWHERE)
        p = points & POINTS_MATTER ? subtract(p, by) : clamp_to_world(subtract(p, by));
    memcpy(at, &p, sizeof p);
}

void shift_points(const stream *s, void *record, uint64_t points)
{
    if (!has_read(s) || is_zero(s->change.shift))
        return;
    for (uint64_t left = points & ~(POINTS_MATTER | POINT_IS_FIXED); left; left &= left - 1)
        shift_point(s->change.shift, (char *)record + 4 * (size_t)lowest_bit(left), points);
}

static char *row_at(const rows *kept, size_t number, uint32_t *cursor)
{
    return kept->next ? kept->next(kept, cursor) : (char *)kept->data + number * kept->size;
}

static void pass_values(stream *s, rows kept, uint32_t offset, uint32_t width)
{
    bool is_measuring = s->out && !s->out->capacity;
    uint32_t cursor = 0;
    if ((width == kept.size && !kept.next) || is_measuring)
        pass(s, kept.data, (size_t)kept.count * width);
    else if (width && has_left(s, kept.count, width))
        for (size_t i = 0; i < kept.count; i++)
            pass(s, row_at(&kept, i, &cursor) + offset, width);
}

static void read_values(stream *s, rows kept, const saved_member *known, uint32_t width)
{
    pass_values(s, kept, known->offset, width);
    uint32_t cursor = 0;
    bool is_full = known->points == POINTS_FILL_IT;
    for (size_t i = 0; known->points && !is_zero(s->change.shift) && i < kept.count; i++) {
        char *member = row_at(&kept, i, &cursor) + known->offset;
        for (size_t at = 0; at < (is_full ? width : 1); at += sizeof(vec2))
            shift_points(s, member + at, is_full ? 1 : known->points);
    }
}

static void write_rows(stream *s, rows kept)
{
    for (const saved_member *each = kept.members; each->size; each++) {
        if (!each->number)
            continue;
        pass(s, (uint32_t[]){each->number, each->size}, 2 * sizeof(uint32_t));
        pass_values(s, kept, each->offset, each->size);
    }
    pass(s, &(uint32_t){0}, sizeof(uint32_t));
}

static void read_rows(stream *s, rows kept)
{
    for (;;) {
        uint32_t number = 0, width = 0;
        PASS(s, number);
        if (!number)
            return;
        PASS(s, width);
        const saved_member *known = kept.members;
        while (known->size && known->number != number)
            known++;
        /* What an earlier release had and this does not has been given up on purpose. */
        bool is_skipped =
            number >= CACHE_MEMBER ? !has_caches(s) : !known->size && s->release < CROWD_VERSION;
        /* A new model may need fewer timers, and then every tree starts afresh. */
        is_skipped |= s->change.model && width > known->size;
        if (is_skipped && has_left(s, kept.count, width))
            s->at += (size_t)kept.count * width;
        else if (!known->size || width > known->size)
            malformed(s);
        else
            read_values(s, kept, known, width);
    }
}

void pass_rows(stream *s, rows kept)
{
    const saved_member whole[] = {{1, 0, kept.size}, {0}};
    kept.members = kept.members ? kept.members : whole;
    if (s->out)
        write_rows(s, kept);
    else
        read_rows(s, kept);
}

void *pass_array(stream *s, const void *items, uint32_t *count, size_t size)
{
    PASS(s, *count);
    void *data = (void *)items;
    if (!s->out)
        data = has_left(s, *count, size) ? arena_get(s->memory, (size_t)*count + 1, size) : NULL;
    if (data)
        pass(s, data, *count * size);
    return data;
}

void *pass_points(stream *s, const void *items, uint32_t *count, size_t size, uint64_t points)
{
    char *data = pass_array(s, items, count, size);
    for (size_t i = 0; data && !is_zero(s->change.shift) && i < *count; i++)
        shift_points(s, data + i * size, POINTS_MATTER | points);
    return data;
}

const char *pass_text(stream *s, const char *text)
{
    uint32_t length = text ? (uint32_t)strlen(text) : 0;
    return pass_array(s, text, &length, 1);
}
