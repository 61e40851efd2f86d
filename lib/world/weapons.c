/* A weapon's life, from deployment to stop. */
#include "world/world.h"

enum {
    MAX_PRESETS = 1000,
    TICKS_TO_FEEL = 2 * CROWD_TICKS_PER_SECOND /* a stopped weapon's last hits are felt by then */
};

#define HALF_LIVES 3.32F /* after which a tenth of a cloud is left */

static bool read_presets(world *w, const json *presets)
{
    weapons *all = &w->weapons;
    error *e = error_of(w);
    if (!json_is_table(e, presets, MAX_PRESETS) && failed(e))
        return false;
    all->presets = ARENA_NEW(&w->memory, crowd_nlw_def, (presets ? presets->count : 0) + 1);
    if (!all->presets || name_intern(&all->preset_names, &w->memory, "custom") == NOT_FOUND)
        return false;
    all->presets[0] = weapon_default_def();
    JSON_EACH (entry, presets) {
        if (entry->type == JSON_NULL)
            continue;
        uint32_t number = name_intern(&all->preset_names, &w->memory, entry->key);
        if (!json_has_only(e, entry, NAMES(WEAPON_KEYS)))
            return false;
        all->presets[number] = weapon_default_def();
        all->presets[number].preset = number;
        weapon_read_def(entry, &all->presets[number], e);
    }
    return !failed(e);
}

bool weapons_create(world *w, uint32_t capacity, const json *presets)
{
    weapons *all = &w->weapons;
    const field fields[] = {{.number = CORE_PRIVATE + 18,
                             .flags = BY_WEAPON,
                             .name = "contacts",
                             .size = nibble_bytes(capacity),
                             .offset = offsetof(weapons, contacts)},
                            {.number = FIELD_HIT_TESTS,
                             .flags = BY_WEAPON | ON_DEMAND,
                             .name = "hit_tests",
                             .size = nibble_bytes(capacity),
                             .offset = offsetof(weapons, hit_tests)}};
    all->capacity = capacity;
    all->items = ARENA_NEW(&w->memory, weapon, capacity);
    all->active = ARENA_NEW(&w->memory, uint32_t, capacity);
    return all->items && all->active && world_declare(w, all, fields, COUNT_OF(fields)) &&
           read_presets(w, presets);
}

crowd_nlw_id weapons_id(const weapons *all, uint32_t place)
{
    return (uint64_t)all->items[place].generation << 32 | (place + 1);
}

weapon *weapons_find(const weapons *all, crowd_nlw_id id)
{
    uint32_t place = (uint32_t)id - 1;
    bool is_live =
        place < all->used && all->items[place].state != WEAPON_FREE && weapons_id(all, place) == id;
    return is_live ? &all->items[place] : NULL;
}

void weapons_list_active(weapons *all)
{
    all->active_count = all->barrier_count = all->smoke_count = all->fire_count = 0;
    for (uint32_t place = 0; place < all->used; place++) {
        if (all->items[place].state != WEAPON_ACTIVE)
            continue;
        all->active[all->active_count++] = place;
        all->fire_count += all->items[place].def.burn > 0;
        all->barrier_count += weapon_is_solid(&all->items[place]);
        all->smoke_count += all->items[place].def.visibility > 0;
    }
}

static void change_state(world *w, weapon *h, weapon_state state, uint32_t event)
{
    h->state = state;
    weapons_list_active(&w->weapons);
    events_emit(w, NO_SLOT,
                (crowd_event){.kind = event,
                              .value = h->def.preset,
                              .nlw = weapons_id(&w->weapons, (uint32_t)(h - w->weapons.items)),
                              .position = h->def.position,
                              .target = h->tip});
}

static uint32_t free_place(const world *w)
{
    const weapons *all = &w->weapons;
    uint32_t just_stopped = NOT_FOUND;
    for (uint32_t place = 0; place < all->used; place++) {
        if (all->items[place].state != WEAPON_FREE)
            continue;
        if (w->tick - all->items[place].end_tick >= TICKS_TO_FEEL)
            return place;
        just_stopped = min_u(just_stopped, place);
    }
    return all->used < all->capacity ? all->used : just_stopped;
}

static void forget_place(const world *w, uint32_t place)
{
    for (const column *c = w->columns.items; c < w->columns.items + w->columns.count; c++)
        for (uint32_t slot = 0;
             (c->field.flags & BY_WEAPON) && column_is_state(c) && slot < w->agents.count; slot++)
            if (nibble_at(column_at(w, c, slot), place))
                set_nibble(column_at(w, c, slot), place, 0);
}

static uint32_t take_improvised_place(world *w)
{
    weapons *all = &w->weapons;
    weapon *soonest = NULL;
    for (weapon *h = all->items; h < all->items + all->used; h++)
        if (h->is_improvised && (!soonest || h->end_tick < soonest->end_tick))
            soonest = h;
    if (!soonest)
        return NOT_FOUND;
    weapons_stop(w, soonest);
    return (uint32_t)(soonest - all->items);
}

crowd_nlw_id weapons_deploy(world *w, const crowd_nlw_def *def)
{
    weapons *all = &w->weapons;
    uint32_t place = free_place(w);
    place = place == NOT_FOUND ? take_improvised_place(w) : place;
    if (place == NOT_FOUND)
        return 0;
    if (place < all->used)
        forget_place(w, place);
    all->used = max_u(all->used, place + 1);
    weapon *h = &all->items[place];
    h->def = *def;
    h->state = WEAPON_WAITING;
    h->is_improvised = false;
    h->rim_walls_found = 0;
    h->start_tick = w->tick + ticks_in(def->onset);
    h->end_tick = def->duration > 0 ? h->start_tick + max_u(ticks_in(def->duration), 1) : NEVER;
    if (def->half_life > 0)
        h->end_tick = min_u(h->end_tick, h->start_tick + 1 + ticks_in(HALF_LIVES * def->half_life));
    weapon_shape(h, w->tick);
    if (h->start_tick == w->tick)
        change_state(w, h, WEAPON_ACTIVE, CROWD_EVENT_NLW_START);
    return weapons_id(all, place);
}

crowd_nlw_id weapons_improvise(world *w, uint32_t preset, vec3 position, vec3 target)
{
    if (preset == NOT_FOUND)
        return 0;
    crowd_nlw_def def = w->weapons.presets[preset];
    def.position = position;
    def.target = target;
    crowd_nlw_id id =
        weapon_check_def(&w->weapons, &def, &(error){0}) ? weapons_deploy(w, &def) : 0;
    if (id)
        weapons_find(&w->weapons, id)->is_improvised = true;
    return id;
}

void weapons_stop(world *w, weapon *h)
{
    if (h->state == WEAPON_ACTIVE)
        change_state(w, h, WEAPON_FREE, CROWD_EVENT_NLW_STOP);
    h->state = WEAPON_FREE;
    h->end_tick = w->tick;
    h->generation++;
    const weapons *all = &w->weapons;
    uint32_t place = (uint32_t)(h - all->items);
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        set_contact(all, slot, place,
                    contact_of(all, slot, place) & ~(uint32_t)(CONTACT_IN_SHAPE | CONTACT_EXPOSED));
        if (!w->agents.exposed[slot])
            continue;
        w->agents.exposed[slot] = false;
        for (uint32_t i = 0; i < all->active_count; i++)
            w->agents.exposed[slot] |=
                (contact_of(all, slot, all->active[i]) & CONTACT_EXPOSED) != 0;
    }
}

void weapons_advance(world *w)
{
    for (weapon *h = w->weapons.items; h < w->weapons.items + w->weapons.used; h++) {
        if (h->state == WEAPON_WAITING && w->tick >= h->start_tick)
            change_state(w, h, WEAPON_ACTIVE, CROWD_EVENT_NLW_START);
        if (h->state == WEAPON_ACTIVE && w->tick >= h->end_tick)
            weapons_stop(w, h);
        if (h->state == WEAPON_ACTIVE && h->def.sweep + h->def.growth + h->def.half_life > 0)
            weapon_shape(h, w->tick);
    }
}
