/* The parts of a snapshot, in their order. */
#include "io/snapshot.h"

#include "io/snapshot_stream.h"
#include "sim/script.h"

#include <string.h>

enum { FORMAT_VERSION = 2 };

static const char magic[8] = {'c', 'r', 'o', 'w', 'd', 's', 'i', 'm'};

typedef struct header {
    char magic[8];
    uint32_t format, release;
    uint64_t size; /* of it all, the checksum at the end included */
} header;

static const saved_member saved_recipe[] = {
    SAVED(world_recipe, 1, def.max_agents),
    SAVED(world_recipe, 2, def.max_nlws),
    SAVED(world_recipe, 3, def.max_incidents),
    SAVED(world_recipe, 4, def.max_squads),
    SAVED(world_recipe, 5, def.max_signals),
    SAVED(world_recipe, 6, def.has_actors),
    SAVED(world_recipe, 7, def.seed),
    SAVED(world_recipe, 8, def.origin_x),
    SAVED(world_recipe, 9, def.origin_y),
    SAVED(world_recipe, 10, def.max_places),
    {0},
};

static const saved_member saved_world[] = {
    SAVED(world, 1, tick),
    SAVED(world, 2, leftover_ticks),
    SAVED(world, 3, exited),
    SAVED(world, 4, globe.longitude),
    SAVED(world, 5, globe.latitude),
    SAVED(world, 6, events.totals),
    SAVED(world, 7, weapons.people_exposed),
    SAVED(world, 8, weapons.wind),
    SAVED(world, 9, events.dropped),
    SAVED(world, 10, toll.injured),
    SAVED(world, 11, toll.crush_seconds),
    SAVED(world, 12, room_promised),
    SAVED(world, 13, toll.injured_by),
    SAVED(world, 14, toll.killed_by),
    SAVED(world, 15, toll.falls),
    SAVED(world, 16, cleared),
    SAVED(world, 17, branch),
    {0},
};

static const saved_member saved_weapon[] = {
    SAVED_POINTS(weapon, 1, def, WEAPON_POINTS),
    SAVED(weapon, 2, state),
    SAVED(weapon, 3, generation),
    SAVED(weapon, 4, start_tick),
    SAVED(weapon, 5, end_tick),
    SAVED(weapon, 6, is_improvised),
    SAVED_POINTS(weapon, 7, rim_walls, POINTS_EVERY(2, MAX_RIM_WALLS)),
    SAVED(weapon, 8, rim_walls_found),
    {0},
};

/* A beam that has stopped may yet be felt, from where it last pointed. */
static const saved_member saved_last_shape[] = {
    SAVED(weapon, 1, direction),
    SAVED_POINT(weapon, 2, tip),
    SAVED(weapon, 3, radius),
    SAVED(weapon, 4, thickness),
    {0},
};

static void pass_names(stream *s, name_table *table)
{
    uint32_t count = table->count;
    PASS(s, count);
    for (uint32_t i = 0; i < count && !failed(s->error); i++) {
        const char *name = pass_text(s, s->out ? table->names[i] : NULL);
        if (!s->out && name && name_intern(table, s->memory, name) != i)
            malformed(s);
    }
}

static void pass_warnings(stream *s, world *w)
{
    uint32_t count = w->warnings.count;
    PASS(s, count);
    if (count > MAX_WARNINGS + 1)
        malformed(s);
    for (uint32_t i = 0; i < count && !failed(s->error); i++) {
        const char *text = pass_text(s, s->out ? w->warnings.items[i] : NULL);
        if (has_read(s))
            text_list_add(&w->warnings, s->memory, text);
    }
}

static void pass_weapons(stream *s, weapons *all, uint32_t tick)
{
    PASS(s, all->used);
    if (all->used > all->capacity) {
        malformed(s);
        return;
    }
    for (uint32_t place = 0; !s->out && place < all->used; place++)
        all->items[place].def = weapon_default_def();
    pass_rows(s, ROWS(all->items, all->used, saved_weapon));
    for (weapon *h = all->items; has_read(s) && h < all->items + all->used; h++) {
        if (h->state > WEAPON_ACTIVE)
            malformed(s);
        if (weapon_check_def(all, &h->def, s->error))
            weapon_shape(h, h->state == WEAPON_ACTIVE ? tick : h->start_tick);
    }
    for (weapon *h = all->items; !failed(s->error) && h < all->items + all->used; h++)
        if (h->state == WEAPON_FREE)
            PASS_RECORD(s, *h, saved_last_shape);
    if (has_read(s))
        weapons_list_active(all);
}

typedef struct stream_serializer {
    serializer serializer;
    stream *stream;
} stream_serializer;

static void pass_saved(serializer *k, rows kept)
{
    stream *s = ((stream_serializer *)k)->stream;
    pass_rows(s, kept);
    k->has_failed |= !s->out && failed(s->error);
}

/* Format 1 held only those packs that had been given room, and did not mark them. */
static bool was_in_format_1(const stream *s, const pack *p)
{
    return p->format_1_room && memcmp((const char *)s->stored_def + p->format_1_room,
                                      &(uint32_t){0}, sizeof(uint32_t)) != 0;
}

static void pass_packs(stream *s, world *w)
{
    stream_serializer k = {{pass_saved, .is_of_format_1 = s->format == 1}, s};
    if (s->format > 1)
        stimuli_serialize(w, &k.serializer);
    EACH_PACK (link, w->mind) {
        uint32_t number = link->pack->number;
        if (!link->pack->serialize ||
            (!s->out && (s->format > 1 || !was_in_format_1(s, link->pack))))
            continue;
        if (s->out)
            PASS(s, number);
        link->pack->serialize(w, &k.serializer);
    }
    for (uint32_t number = 0; s->format > 1 && !failed(s->error); number = 0) {
        PASS(s, number);
        const pack *p = number < MAX_PACKS ? w->mind->packs[number].pack : NULL;
        if (!number)
            break;
        if (p && p->serialize)
            p->serialize(w, &k.serializer);
        else
            malformed(s);
    }
    if (k.serializer.has_failed)
        malformed(s);
}

static void pass_activities(stream *s, world *w)
{
    name_table *names = &w->mind->activity_names;
    uint8_t numbers[MAX_ACTIVITIES];
    uint32_t count = names->count;
    PASS(s, count);
    for (uint32_t i = 0; i < count && !failed(s->error); i++) {
        const char *name = pass_text(s, s->out ? names->names[i] : NULL);
        uint32_t number = has_read(s) ? name_intern(names, s->memory, name) : i;
        if (max_u(i, number) < MAX_ACTIVITIES)
            numbers[i] = (uint8_t)number;
        else
            malformed(s);
    }
    if (has_read(s) && !mind_renumber_activities(w, numbers, count))
        malformed(s);
}

/* What makes the run go on bit for bit. Without it, sleepers wake, steady thoughts are thought
 * again, routing tables are regrown, and the host is asked again what it said of sight and walls.
 */
static void pass_caches(stream *s, world *w)
{
    if (!s->out && failed(s->error))
        return;
    if (!s->out && !has_caches(s)) {
        mind_do_without_caches(w);
        s->at = s->end;
        return;
    }
    PASS(s, w->agents.newcomers);
    PASS(s, w->motion->planning);
    if (w->space->geometry)
        PASS(s, w->space->geometry->router.memory);
    for (int i = 0; i < 2 && w->space->zoned[i]; i++)
        PASS(s, w->space->zoned[i]->router.memory);
    pass_cached_columns(s, w);
}

static void pass_state(stream *s, world *w)
{
    PASS_RECORD(s, *w, saved_world);
    s->heap_bytes = w->parts.capacity - w->room_for_anyone;
    if (s->format >= 2)
        PASS(s, s->heap_bytes);
    pass_names(s, &w->crowd_names);
    pass_names(s, &w->group_names);
    if (s->format >= 2)
        pass_warnings(s, w);
    pass_geometry(s, w);
    pass_weapons(s, &w->weapons, w->tick);
    if (has_read(s))
        set_wind(w, w->weapons.wind);
    pass_packs(s, w);
    pass_timeline(s, w);
    pass_flow(s, w);
    pass_agents(s, w);
    pass_activities(s, w);
    if (s->format >= 2)
        pass_untold_actions(s, w);
    pass_caches(s, w);
}

void snapshot_write(world *w, byte_sink *out)
{
    stream s = {.out = out, .format = FORMAT_VERSION, .error = error_of(w)};
    header head = {.format = FORMAT_VERSION, .release = CROWD_VERSION};
    PASS(&s, head);
    world_recipe recipe = recipe_of(w);
    PASS_RECORD(&s, recipe, saved_recipe);
    pass_text(&s, w->model);
    pass_state(&s, w);

    uint64_t checksum = 0;
    head.size = out->size + sizeof checksum;
    if (head.size <= out->capacity) {
        memcpy(head.magic, magic, sizeof magic);
        memcpy(out->data, &head, sizeof head);
        checksum = hash_bytes(0, out->data, out->size);
    }
    PASS(&s, checksum);
}

static bool open_envelope(stream *s, const unsigned char *data, size_t size)
{
    header head;
    uint64_t checksum;
    if (size < sizeof magic || memcmp(data, magic, sizeof magic) != 0)
        return fail(s->error, CROWD_ERROR_FORMAT, "this is not a crowdsim snapshot");
    if (size < sizeof head + sizeof checksum)
        return fail(s->error, CROWD_ERROR_FORMAT, "the snapshot is cut short");
    memcpy(&head, data, sizeof head);
    if (head.size != size)
        return fail(s->error, CROWD_ERROR_FORMAT,
                    "the snapshot is %s: it has %llu bytes, but should have %llu",
                    size < head.size ? "cut short" : "damaged", (unsigned long long)size,
                    (unsigned long long)head.size);
    memcpy(&checksum, data + size - sizeof checksum, sizeof checksum);
    if (checksum != hash_bytes(0, data, size - sizeof checksum))
        return fail(s->error, CROWD_ERROR_FORMAT, "the snapshot is damaged: its checksum is wrong");
    if (head.format > FORMAT_VERSION)
        return fail(s->error, CROWD_ERROR_UNSUPPORTED,
                    "the snapshot has format %u, but this release reads only up to %d", head.format,
                    FORMAT_VERSION);
    s->at = data + sizeof head;
    s->end = data + size - sizeof checksum;
    s->format = head.format;
    s->release = head.release;
    return true;
}

static world *build_from(stream *s, const world *old, crowd_world_def *stored)
{
    arena scratch = new_arena(old);
    world_recipe recipe = {.def.max_events = old->events.capacity};
    s->memory = &scratch;
    PASS_RECORD(s, recipe, saved_recipe);
    *stored = recipe.def;
    s->stored_def = stored;
    recipe.fits_room = true;
    recipe.def.max_agents = max_u(recipe.def.max_agents, old->columns.capacity);
    const char *model = pass_text(s, NULL);
    if (!failed(s->error))
        recipe.whole_model = json_parse(&scratch, model, STORED_MODEL, s->error);
    recipe.later_layer = model_layer_from(&scratch, s->change.model, s->error);
    recipe.def.origin_x += s->change.shift.x;
    recipe.def.origin_y += s->change.shift.y;
    world *w = failed(s->error) ? NULL : world_build(old->handle, &recipe);
    if (w && s->change.model)
        model_can_replace(w, old);
    arena_release(&scratch);
    s->memory = w ? &w->memory : NULL;
    return w;
}

/* Its checksum was right, so from a later release it most likely holds something new. */
static void explain_refusal(const stream *s)
{
    if (s->error->status == CROWD_ERROR_MEMORY || s->change.model || !is_zero(s->change.shift))
        return;
    s->error->status = s->release > CROWD_VERSION ? CROWD_ERROR_UNSUPPORTED : CROWD_ERROR_FORMAT;
    if (s->release > CROWD_VERSION)
        error_prefix(s->error, "the snapshot needs release %u.%u.%u or later: ", s->release / 10000,
                     s->release / 100 % 100, s->release % 100);
    else
        error_prefix(s->error, "the snapshot is malformed: ");
}

/* No less than the world that was saved had, nor than the one that it is restored into. */
static void make_room_as_before(const stream *s, world *w, const world *old)
{
    double bytes = (double)(old->parts.capacity - old->room_for_anyone) /
                   (double)old->room_for_anyone * (double)w->room_for_anyone;
    if (script_provide(w, w->script->commands, w->script->count) && room_fit(w, 0))
        world_reserve(w, w->handle->makes_room ? 0 : w->room_promised,
                      fmin(fmax(bytes, (double)s->heap_bytes),
                           (double)w->room_for_anyone * w->columns.capacity));
}

world *snapshot_read(const world *old, const void *data, size_t size, alteration change)
{
    stream s = {.error = error_of(old), .change = change};
    if (!open_envelope(&s, data, size))
        return NULL;
    crowd_world_def stored;
    world *w = build_from(&s, old, &stored);
    if (w && !failed(s.error))
        pass_state(&s, w);
    if (w && !failed(s.error) && change.model)
        restart_changed_trees(w, old);
    if (w && !failed(s.error) && (s.at != s.end || !snapshot_check(w)))
        malformed(&s);
    if (w && !failed(s.error))
        make_room_as_before(&s, w, old);
    if (!w || failed(s.error)) {
        explain_refusal(&s);
        world_destroy(w);
        return NULL;
    }
    w->agents.groups_changed = true;
    tell_untold_actions(&s, w);
    for (uint32_t slot = 0; s.format == 1 && slot < w->agents.count; slot++)
        show_activity_now(w, slot);
    if (w->space->geometry)
        router_regrow_shared(&w->space->geometry->router);
    for (int i = 0; i < 2 && w->space->zoned[i]; i++)
        router_regrow_shared(&w->space->zoned[i]->router);
    mind_drop_open_thoughts(w);
    space_forget_hit_tests(w);
    motion_ask_again(w, false);
    return w;
}
