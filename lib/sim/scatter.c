/* Random places to stand, thrown like darts, with less and less room as the area fills. */
#include "sim/sim.h"

#define ELBOW_ROOM 0.2F   /* m between bodies, while there is space */
#define MOST_COVERED 1.0F /* of the area, by the bodies' discs */

enum { MISSES_BEFORE_CLOSING_UP = 60, CAR_ROWS = 9, CAR_COLUMNS = 5 };
enum { CELL_SIZES = 9 }; /* doubling from the smallest, to beyond the room that any car wants */

#define SMALLEST_CELL 0.3125F /* m; the next suits people of the usual size */

typedef struct placed {
    vec3 point;
    uint32_t next; /* in the same bucket, plus 1 */
} placed;

typedef struct board {
    placed *items;
    uint32_t *buckets;
    uint32_t count, room;
    uint32_t slots_marked;
    float cell;
    bool is_for_cars;
} board;

struct dartboards {
    arena *memory;
    box within; /* those outside are left off */
    board boards[2][CELL_SIZES];
};

dartboards *dartboards_make(arena *memory)
{
    dartboards *all = ARENA_NEW(memory, dartboards, 1);
    if (all)
        *all = (dartboards){.memory = memory, .within = box_round((vec2){0, 0}, INFINITY)};
    return all;
}

static uint32_t *bucket_at(const board *b, vec2 p, int column, int row)
{
    uint32_t x = (uint32_t)((int32_t)floorf(p.x / b->cell) + column);
    uint32_t y = (uint32_t)((int32_t)floorf(p.y / b->cell) + row);
    return &b->buckets[scramble((uint64_t)x << 32 | y) % b->room];
}

static void put(board *b, vec3 p)
{
    uint32_t *bucket = bucket_at(b, flat(p), 0, 0);
    b->items[b->count] = (placed){p, *bucket};
    *bucket = ++b->count;
}

static void take_back_to(board *b, uint32_t count)
{
    while (b->count > count) {
        const placed *last = &b->items[--b->count];
        *bucket_at(b, flat(last->point), 0, 0) = last->next;
    }
}

static bool make_room(board *b, arena *memory, uint32_t more)
{
    if (b->count + more < b->room)
        return true;
    board old = *b;
    b->room = max_u(2 * old.room, old.count + more + 1);
    b->items = ARENA_NEW(memory, placed, b->room);
    b->buckets = ARENA_NEW(memory, uint32_t, b->room);
    b->count = 0;
    for (uint32_t i = 0; b->items && b->buckets && i < old.count; i++)
        put(b, old.items[i].point);
    return b->items && b->buckets;
}

static bool has_room(const world *w, const board *b, vec3 p, float spacing, float radius)
{
    for (int i = 0; i < 9; i++)
        for (uint32_t at = *bucket_at(b, flat(p), i % 3 - 1, i / 3 - 1); at;
             at = b->items[at - 1].next)
            if (distance_squared(flat(p), flat(b->items[at - 1].point)) < spacing * spacing &&
                (!has_relief(w->space->surface) ||
                 fabsf(p.z - b->items[at - 1].point.z) < STOREY_HEIGHT))
                return false;
    float clearance = b->is_for_cars && w->space->roads ? w->roles[CROWD_ROLE_CAR].radius
                                                        : min_f(radius, spacing / 2);
    return !w->space->geometry ||
           walls_clearance(&w->space->geometry->walls, spot_at(w->space->surface, p), clearance,
                           clearance) >= clearance;
}

static bool throw_darts(world *w, const area *a, board *b, float radius, uint32_t count, float z,
                        vec3 *positions)
{
    dice d = dice_now(w, (uint64_t)a->id << 32 | w->agents.count, DICE_SCATTER);
    float spacing = 2 * radius + ELBOW_ROOM;
    for (uint32_t done = 0, misses = 0; done < count;) {
        vec3 p;
        bool is_free = b->is_for_cars ? roll_parking_place(w, a, z, &d, &p)
                                      : space_roll_free(w->space, a, z, &d, &p);
        if (is_free && has_room(w, b, p, spacing, radius)) {
            put(b, p);
            positions[done++] = p;
            misses = 0;
        } else if (++misses == MISSES_BEFORE_CLOSING_UP) {
            spacing *= 0.95F;
            misses = 0;
        }
        if (b->is_for_cars && spacing < w->motion->model.car_length)
            return fail(error_of(w), CROWD_ERROR_FULL,
                        "the area has %s for only %u of these %u cars",
                        w->space->roads ? "road" : "room", done, count);
        if (spacing < radius)
            return fail(error_of(w), CROWD_ERROR_FULL,
                        "the area has free ground for only %u of these %u people", done, count);
    }
    return true;
}

/* People keep clear of all of a car, which is marked as so many people side by side. */
static void mark_agent(const world *w, board *b, uint32_t slot)
{
    vec3 p = w->agents.position[slot];
    if (is_vehicle(w, slot) == b->is_for_cars)
        put(b, p);
    for (int i = 0; is_vehicle(w, slot) && !b->is_for_cars && i < CAR_ROWS * CAR_COLUMNS; i++) {
        int row = i / CAR_COLUMNS - CAR_ROWS / 2, column = i % CAR_COLUMNS - CAR_COLUMNS / 2;
        vec2 offset = {w->motion->model.car_length * (float)row / CAR_ROWS,
                       2 * w->agents.radius[slot] * (float)column / CAR_COLUMNS};
        put(b, at_height(add(flat(p), rotate(offset, w->motion->facing[slot])), p.z));
    }
}

/* Marks those spawned since the board was last used, and leaves room for `count` more. */
static board *ready_board(const world *w, dartboards *all, float spacing, bool is_for_cars,
                          uint32_t count)
{
    uint32_t size = 0;
    while (SMALLEST_CELL * (float)(1U << size) < spacing)
        size++;
    board *b = &all->boards[is_for_cars][size];
    b->cell = SMALLEST_CELL * (float)(1U << size);
    b->is_for_cars = is_for_cars;
    for (uint32_t slot = b->slots_marked; slot < w->agents.count; slot++)
        if (box_holds(all->within, flat(w->agents.position[slot])))
            count += is_vehicle(w, slot) ? CAR_ROWS * CAR_COLUMNS : 1;
    if (!make_room(b, all->memory, count))
        return NULL;
    for (; b->slots_marked < w->agents.count; b->slots_marked++)
        if (box_holds(all->within, flat(w->agents.position[b->slots_marked])))
            mark_agent(w, b, b->slots_marked);
    return b;
}

static bool fill(world *w, dartboards *kept, const area *a, float radius, bool is_for_cars,
                 uint32_t count, float z, vec3 *positions)
{
    arena scratch = new_arena(w);
    float spacing = 2 * radius + ELBOW_ROOM;
    float reach = spacing + w->motion->model.car_length;
    dartboards own = {.memory = &scratch, .within = box_widened(a->bounds, reach)};
    board *b = ready_board(w, kept ? kept : &own, spacing, is_for_cars, count);
    vec3 *found = ARENA_NEW(&scratch, vec3, count);
    uint32_t marks = b ? b->count : 0;
    bool is_done = b && found && throw_darts(w, a, b, radius, count, z, found);
    for (uint32_t i = 0; is_done && i < count; i++)
        positions[i] = found[i];
    /* Not all will stand where their darts fell: families draw together. */
    if (b && kept)
        take_back_to(b, marks);
    arena_release(&scratch);
    return is_done;
}

bool scatter(world *w, dartboards *kept, const area *a, float radius, uint32_t count, float z,
             vec3 *positions)
{
    if (!check_number(error_of(w), "radius", radius, 0.01F, MAX_RADIUS))
        return false;
    /* Rounded up, so that there is always room for one. */
    float most = floorf(MOST_COVERED * a->size / (PI_F * radius * radius)) + 1;
    if ((float)count > most)
        return fail(error_of(w), CROWD_ERROR_FULL,
                    "%u people of radius %g m do not fit in %.4g m2; at most %.0f do", count,
                    (double)radius, (double)a->size, (double)most);
    return fill(w, kept, a, radius, false, count, z, positions);
}

bool scatter_cars(world *w, dartboards *kept, const area *a, uint32_t count, float z,
                  vec3 *positions)
{
    return fill(w, kept, a, w->motion->model.car_length, true, count, z, positions);
}
