/* Input: a document, a second to lay over it, and an assignment, parted by zero bytes. */
#include "base/json.h"

#include "fuzz/harness.h"

static const char *written(arena *memory, const json *value)
{
    byte_sink measured = {0};
    json_write(&measured, value);
    byte_sink out = {arena_get(memory, measured.size + 1, 1), measured.size};
    json_write(&out, value);
    return (const char *)out.data;
}

static void assert_same(const json *a, const json *b)
{
    assert_true(a->type == b->type && a->count == b->count);
    if (a->type == JSON_NUMBER)
        assert_true(isfinite(a->number) && a->number == b->number);
    if (a->type == JSON_STRING)
        assert_string_equal(a->text, b->text);
    const json *other = b->first;
    JSON_EACH (child, a) {
        if (a->type == JSON_OBJECT)
            assert_string_equal(child->key, other->key);
        assert_same(child, other);
        other = other->next;
    }
}

static void assert_reads_back(arena *memory, const json *value)
{
    error e = {0};
    const json *again = json_parse(memory, written(memory, value), "written", &e);
    if (!again)
        fail_msg("%s", e.text);
    assert_same(value, again);
}

bool try_input(char *input, size_t size)
{
    error e = {0};
    allocator heap = {.error = &e};
    arena memory = arena_make(&heap);
    json *root = json_parse(&memory, take_text(&input, &size), "first", &e);
    if (root)
        assert_reads_back(&memory, json_copy(&memory, root));
    json *over = root && size ? json_parse(&memory, take_text(&input, &size), "second", &e) : NULL;
    root = over ? json_merge(root, over, &e) : root;
    if (!failed(&e) && size && root->type == JSON_OBJECT)
        json_assign(&memory, root, &(const char *){input}, 1, &e);
    if (failed(&e))
        assert_explained(e.status, e.text);
    else
        assert_reads_back(&memory, root);
    arena_release(&memory);
    return !failed(&e);
}
