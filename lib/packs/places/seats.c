/* Adding and removing places, and who has each slot and each place in a queue. */
#include "packs/places/places.h"

#define QUEUE_SPACING 0.75F /* m */
#define LONGEST_CROSSING 100.0F

crowd_place_def place_default_def(void)
{
    return (crowd_place_def){sizeof(crowd_place_def), .to.x = CROWD_NOWHERE, .slots = CROWD_AUTO,
                             .queue = CROWD_AUTO};
}

static bool check_count(error *e, const char *what, float count, float least)
{
    return check_number(e, what, count, least, MOST_SEATS) &&
           (count == floorf(count) ||
            fail(e, CROWD_ERROR_ARGUMENT, "%s is %g, but must be whole", what, (double)count));
}

bool check_place(const world *w, const crowd_place_def *def)
{
    error *e = error_of(w);
    const places *all = places_of(w);
    if (!check_choice(e, "kind", def->kind, names_of(&all->kind_names)))
        return false;
    bool crosses = all->kinds[def->kind].width > 0;
    if (crosses != is_somewhere(def->to))
        return fail(e, CROWD_ERROR_ARGUMENT, "a %s %s \"to\", which is a crossing's other end",
                    all->kind_names.names[def->kind], crosses ? "needs" : "takes no");
    return check_point(e, "position", def->position) &&
           (!crosses || (check_point(e, "to", def->to) &&
                         check_number(e, "the crossing's length",
                                      distance_between(flat(def->position), flat(def->to)), 1,
                                      LONGEST_CROSSING))) &&
           check_number(e, "heading", def->heading, -1e6F, 1e6F) &&
           check_count(e, "slots", def->slots, crosses ? 0.0F : 1.0F) &&
           check_count(e, "queue", def->queue, 0) &&
           check_number(e, "offset", def->offset, 0, 1e5F);
}

crowd_place_id add_place(world *w, crowd_place_def def)
{
    places *all = places_of(w);
    const place_kind *kind = &all->kinds[def.kind % MAX_PLACE_KINDS];
    def.position = on_ground(w, def.position);
    def.to = is_somewhere(def.to) ? on_ground(w, def.to) : (vec3){CROWD_NOWHERE, 0, 0};
    def.slots = kind->width > 0 ? 0 : def.slots == CROWD_AUTO ? (float)kind->slots : def.slots;
    def.queue = kind->width > 0 ? 0 : def.queue == CROWD_AUTO ? (float)kind->queue : def.queue;
    def.users = def.waiting = def.is_open = def.reserved = 0;
    if (!check_place(w, &def) || !check_free_ground(w, def.position) ||
        (is_somewhere(def.to) && !check_free_ground(w, def.to)))
        return 0;
    place made = {def, all->last_id + 1, all->seat_count};
    if (all->count == all->capacity ||
        all->seat_count + seats_of(&made) > all->capacity * SEATS_PER_PLACE) {
        error_set(
            error_of(w), CROWD_ERROR_FULL,
            "no room for this place: max_places is %u, which allows %u slots and queuers in all",
            all->capacity, all->capacity * SEATS_PER_PLACE);
        return 0;
    }
    memset(all->seats + all->seat_count, 0, seats_of(&made) * sizeof(seat));
    all->seat_count += seats_of(&made);
    all->items[all->count++] = made;
    return ++all->last_id;
}

place *find_place(const world *w, crowd_place_id id)
{
    const places *all = places_of(w);
    uint32_t low = 0;
    for (uint32_t high = all->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (all->items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < all->count && all->items[low].id == id ? &all->items[low] : NULL;
}

void end_visit(world *w, const place *p, seat *s)
{
    uint32_t slot = agents_slot(&w->agents, s->agent);
    if (s->until && slot != NO_SLOT)
        events_emit(w, slot, (crowd_event){CROWD_EVENT_USE_END, p->id, .target = p->def.position});
    *s = (seat){0};
}

void remove_place(world *w, place *gone)
{
    places *all = places_of(w);
    uint32_t count = seats_of(gone);
    seat *first = first_seat_of(w, gone);
    for (seat *s = first; s < first + count; s++)
        end_visit(w, gone, s);
    all->seat_count -= count;
    memmove(first, first + count, (all->seat_count - gone->first_seat) * sizeof *first);
    for (all->count--; gone < all->items + all->count; gone++) {
        *gone = gone[1];
        gone->first_seat -= count;
    }
}

/* Slots fill from the middle of each row outwards, and the queue runs back from the last row. */
vec3 seat_position(const world *w, const place *p, uint32_t number)
{
    const place_kind *kind = kind_of(w, p);
    uint32_t per_row = min_u(kind->per_row, slots_of(p)), in_row = number % per_row;
    uint32_t row = min_u(number, slots_of(p) - 1) / per_row, pair = (in_row + per_row % 2) / 2;
    float aside =
        ((float)pair + (per_row % 2 ? 0 : 0.5F)) * (in_row % 2 ? kind->spacing : -kind->spacing);
    float behind = (float)row * kind->spacing;
    if (number >= slots_of(p)) {
        aside = 0;
        behind += QUEUE_SPACING * ((float)(number - slots_of(p)) + 1.5F);
    }
    vec2 way = direction_of(p->def.heading);
    return at_height(clamp_to_world(add_scaled(add_scaled(flat(p->def.position), way, -behind),
                                               left_of(way), aside)),
                     p->def.position.z);
}

/* One that a wall stands on or cuts off is left empty. */
static bool is_free(const world *w, const place *p, uint32_t number)
{
    const geometry *g = w->space->geometry;
    return !first_seat_of(w, p)[number].agent &&
           (!g || walls_let_pass(&g->walls, spot_at(w->space->surface, p->def.position),
                                 flat(seat_position(w, p, number)), 0));
}

uint32_t free_seat(const world *w, const place *p)
{
    /* Nobody passes those who are waiting. */
    uint32_t number = seats_of(p);
    while (number > slots_of(p) && !first_seat_of(w, p)[number - 1].agent)
        number--;
    for (number = number > slots_of(p) ? number : 0; number < seats_of(p); number++)
        if (is_free(w, p, number))
            return number;
    return NOT_FOUND;
}

void seats_move_up(world *w, const place *p)
{
    seat *seats = first_seat_of(w, p);
    for (uint32_t number = 0, hole = 0; number < seats_of(p); number++) {
        uint32_t slot = agents_slot(&w->agents, seats[number].agent);
        if (slot == NO_SLOT || w->mind->intent[slot].subject != subject_for(p) ||
            !is_alive(w, slot)) {
            end_visit(w, p, &seats[number]);
            continue;
        }
        while (number >= slots_of(p) && hole < number && !is_free(w, p, hole))
            hole++;
        if (number < slots_of(p) || hole == number)
            continue;
        seats[hole] = seats[number];
        seats[number] = (seat){0};
        agents_wake(&w->agents, slot);
    }
}
