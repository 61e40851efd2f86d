/* Changes that leave an input's leading JSON well formed, so that they reach what reads its values.
 * Most of libFuzzer's own would end in the parser. */
#include "base/json.h"
#include "fuzz/harness.h"

#include <stdio.h>
#include <string.h>

enum { MOST_VALUES = 4096, MOST_WORDS = 4096, WORD_SIZE = 64 };

typedef struct document {
    json *root;
    size_t text_size;
    json *values[MOST_VALUES], *parents[MOST_VALUES];
    uint32_t count;
} document;

static char words[MOST_WORDS][WORD_SIZE];
static uint32_t word_count = 1; /* the first is empty */

/* Keys and names come from the dictionary that libFuzzer is given. */
int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    for (int i = 1; i < *argc; i++) {
        FILE *file = strncmp((*argv)[i], "-dict=", 6) == 0 ? fopen((*argv)[i] + 6, "r") : NULL;
        while (file && word_count < MOST_WORDS &&
               fscanf(file, " \"%63[^\"]\"", words[word_count]) == 1)
            word_count++;
        if (file)
            fclose(file);
    }
    return 0;
}

static void list_values(document *d, json *parent)
{
    for (json *value = parent->first; value && d->count < MOST_VALUES; value = value->next) {
        d->parents[d->count] = parent;
        d->values[d->count++] = value;
        list_values(d, value);
    }
}

static bool read_document(document *d, arena *memory, const uint8_t *data, size_t size)
{
    const char *text = arena_text(memory, (const char *)data, size);
    d->text_size = strlen(text);
    d->root = json_parse(memory, text, "", &(error){0});
    d->count = 0;
    if (d->root)
        list_values(d, d->root);
    return d->count > 0;
}

/* Followed by the rest of the old input. Returns the size, or 0 if there is no room. */
static size_t write_document(const document *d, arena *memory, const uint8_t *old, size_t old_size,
                             uint8_t *out, size_t room)
{
    byte_sink sink = {arena_get(memory, room, 1), room};
    json_write(&sink, d->root);
    sink_bytes(&sink, old + d->text_size, old_size - d->text_size);
    if (sink.size > room)
        return 0;
    memcpy(out, sink.data, sink.size);
    return sink.size;
}

static json *draw_number(arena *memory, double near, uint64_t *seed)
{
    static const double edges[] = {
        0,   1,     -1,  2,   0.5, 0.05,         0.01, 1e-3, 1e-9, 1e-30, 1e-42,
        3,   8,     17,  33,  100, 255,          256,  360,  1000, 7999,  -8000,
        1e4, 65536, 1e6, 1e8, 1e9, 4294967295.0, 1e30, 3e38, 1e300};
    static const double factors[] = {-1, 0.001, 0.1, 0.5, 1.0001, 2, 10, 100};
    double number = edges[draw_below(seed, COUNT_OF(edges))];
    if (draw_below(seed, 3) == 0 && fabs(near) < 1e300)
        number = near * factors[draw_below(seed, COUNT_OF(factors))];
    char text[32];
    snprintf(text, sizeof text, "%.12g", number);
    return json_parse(memory, text, "", &(error){0});
}

static json *draw_value(const document *d, arena *memory, uint64_t *seed)
{
    static const char *const plain[] = {"null", "true", "false", "[]", "{}", "[0, 0]", "[0, 1]"};
    uint32_t kind = draw_below(seed, 4);
    if (kind == 0)
        return draw_number(memory, 1, seed);
    if (kind == 1)
        return json_parse(memory, plain[draw_below(seed, COUNT_OF(plain))], "", &(error){0});
    if (kind == 2)
        return json_copy(memory, d->values[draw_below(seed, d->count)]);
    json word = {.type = JSON_STRING, .text = words[draw_below(seed, word_count)]};
    return json_copy(memory, &word);
}

static void replace(json *value, const json *with)
{
    json kept = *value;
    *value = *with;
    value->key = kept.key;
    value->next = kept.next;
}

static void put_beside(json *neighbour, const json *parent, json *value, const char *key)
{
    json *same = parent->type == JSON_OBJECT ? json_get(parent, key) : NULL;
    if (same) {
        replace(same, value);
        return;
    }
    value->key = key;
    value->next = neighbour->next;
    neighbour->next = value;
}

static void take_out(json *parent, const json *value)
{
    json **link = &parent->first;
    while (*link != value)
        link = &(*link)->next;
    *link = value->next;
}

static void change(document *d, arena *memory, uint64_t *seed)
{
    uint32_t at = draw_below(seed, d->count), kind = draw_below(seed, 10);
    json *value = d->values[at], *parent = d->parents[at];
    const char *word = words[draw_below(seed, word_count)];
    if (kind == 0)
        take_out(parent, value);
    else if (kind == 1 && parent->type == JSON_ARRAY)
        put_beside(value, parent, json_copy(memory, value), NULL);
    else if (kind <= 3)
        put_beside(value, parent, draw_value(d, memory, seed), word);
    else if (kind > 4 && value->type == JSON_NUMBER)
        replace(value, draw_number(memory, value->number, seed));
    else if (kind > 4 && value->type == JSON_STRING)
        value->text = word;
    else
        replace(value, draw_value(d, memory, seed));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned int first_seed)
{
    static document d;
    uint64_t seed = first_seed;
    allocator heap = {.error = &(error){0}};
    arena memory = arena_make(&heap);
    size_t new_size = 0;
    if (draw_below(&seed, 8) && read_document(&d, &memory, data, size)) {
        change(&d, &memory, &seed);
        new_size = write_document(&d, &memory, data, size, data, room);
    }
    arena_release(&memory);
    return new_size ? new_size : LLVMFuzzerMutate(data, size, room);
}

/* Whether two lists or objects hold the same sort of thing, going by their keys. */
static bool are_alike(const json *a, const json *b)
{
    if (a->type != b->type || !a->key != !b->key)
        return false;
    return a->key ? same_word(a->key, b->key)
                  : a->type == JSON_ARRAY || json_get(a, b->first->key) != NULL;
}

/* Gives the first input a value of the second, in a like place. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room,
                                 unsigned int first_seed)
{
    static document d, donor;
    uint64_t seed = first_seed;
    allocator heap = {.error = &(error){0}};
    arena memory = arena_make(&heap);
    size_t new_size = 0;
    bool are_read =
        read_document(&d, &memory, data, size) && read_document(&donor, &memory, other, other_size);
    for (int tries = 0; are_read && tries < 200 && !new_size; tries++) {
        uint32_t to = draw_below(&seed, d.count), from = draw_below(&seed, donor.count);
        if (!are_alike(d.parents[to], donor.parents[from]))
            continue;
        const json *gift = donor.values[from];
        put_beside(d.values[to], d.parents[to], json_copy(&memory, gift), gift->key);
        new_size = write_document(&d, &memory, data, size, out, room);
    }
    arena_release(&memory);
    return new_size;
}
