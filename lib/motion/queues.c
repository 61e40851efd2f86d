/* Standing in file: at a queue that the host has drawn, and before each turnstile. */
#include "motion/tactics.h"

#define AT_THE_HEAD 0.35F /* m; twice as far will do for one who need not stop there */
#define PUSHED_IN 2.5F /* m from the head, at which one who cannot get to the tail waits anyway */
#define LONGEST_WAY 12.0F /* m that someone walks straight to their place */

enum { PLACE_BITS = 20, JOINING_AT_ONCE = 4 };

/* A queue, and how far back along it people have been given places. */
typedef struct file {
    uint32_t queue;
    crowd_queue_def def;
    vec3 head, tail;
    vec2 way;            /* back from the tail */
    uint32_t next_point; /* of the def's */
    uint32_t count;
    float last_radius;
    bool is_full; /* it has come to a dead end; the rest stand where they are */
} file;

static bool is_level(vec3 one, vec3 other)
{
    return one.z == CROWD_ON_GROUND || fabsf(one.z - other.z) < STOREY_HEIGHT;
}

static bool is_in_reach(const file *f, vec3 p)
{
    return distance_between(flat(f->def.points[0]), flat(p)) <= f->def.reach &&
           is_level(f->def.points[0], p);
}

static bool serves_exit(const world *w, uint32_t slot, const file *f, const area *exit)
{
    vec2 nearest = area_nearest(exit, flat(f->def.points[0]), 0);
    return is_in_reach(f, place_in_exit(w->space, exit, nearest, w->agents.position[slot].z));
}

float queue_seconds_at(const world *w, uint32_t slot, const area *exit)
{
    for (uint32_t i = 0; i < w->queues.count && haste_of(w, slot) <= w->motion->model.queue_haste;
         i++) {
        file f = {.def = *(const crowd_queue_def *)w->queues.entries[i].item};
        if (serves_exit(w, slot, &f, exit))
            return (f.def.seconds.x + f.def.seconds.y) / 2;
    }
    return 0;
}

static bool is_bound_for(const world *w, uint32_t slot, const file *f)
{
    const kept_intent *in = &w->mind->intent[slot];
    const route *r = w->motion->route ? &w->motion->route[slot] : NULL;
    if (!can_walk(&w->agents, slot) || is_vehicle(w, slot) || is_riding(w, slot) ||
        haste_of(w, slot) > w->motion->model.queue_haste || w->agents.exposed[slot] ||
        (in->flags & INTENT_HAS_FAILED) || route_is_shut(w, slot))
        return false;
    if (r && r->conveyor && r->conveyor != HOSTS_LINK && r->count && !(in->flags & INTENT_IS_NEW))
        return f->queue & TURNSTILE_QUEUE ? f->queue == TURNSTILE_QUEUE + r->conveyor
                                          : is_in_reach(f, r->points[r->count - 1]);
    if (f->queue & TURNSTILE_QUEUE)
        return false;
    const area *exit = exit_intended(w, slot);
    if (exit)
        return serves_exit(w, slot, f, exit);
    return in->kind == INTENT_TO_POINT && (in->flags & INTENT_PASSES_THROUGH) &&
           errand_of(w, slot)->itinerary && is_in_reach(f, in->focus);
}

static bool can_extend(const world *w, uint32_t slot, vec3 from, vec2 way, float length)
{
    const geometry *g = geometry_for(w, slot);
    vec2 to = clamp_to_world(add_scaled(flat(from), way, length + 2 * w->agents.radius[slot]));
    spot at = spot_at(w->space->surface, from);
    return !host_walls_cross(w, slot, flat(from), to) &&
           (!g || walls_let_pass(&g->walls, at, to, 0));
}

/* Past its last point the file runs straight on, and turns along a wall that it meets. */
static void extend(const world *w, uint32_t slot, file *f, float length)
{
    for (; f->next_point < f->def.point_count; f->next_point++) {
        vec2 offset = subtract(flat(f->def.points[f->next_point]), flat(f->tail));
        /* The head may have been moved back past the second point. */
        vec2 drawn =
            subtract(flat(f->def.points[f->next_point]), flat(f->def.points[f->next_point - 1]));
        if (dot(offset, drawn) < 0) {
            f->way = unit_or(drawn, drawn);
            continue;
        }
        float step = min_f(length_of(offset), length);
        f->way = unit_or(offset, f->way);
        f->tail = at_height(add_scaled(flat(f->tail), f->way, step), f->tail.z);
        if ((length -= step) <= 0)
            return;
    }
    vec2 ways[] = {f->way, left_of(f->way), scale(left_of(f->way), -1)};
    for (uint32_t i = 0; i < COUNT_OF(ways); i++) {
        if (can_extend(w, slot, f->tail, ways[i], length)) {
            f->way = ways[i];
            f->tail =
                at_height(clamp_to_world(add_scaled(flat(f->tail), f->way, length)), f->tail.z);
            return;
        }
    }
    f->is_full = true;
}

static void leave(const world *w, uint32_t slot, ticket left)
{
    w->motion->ticket[slot] = left;
    if (tactic_of(w, slot) == TACTIC_QUEUING)
        take_tactic(w, slot, TACTIC_NONE);
}

static bool can_walk_to(const world *w, uint32_t slot, vec3 place)
{
    vec2 p = flat(w->agents.position[slot]);
    return distance_between(p, flat(place)) < LONGEST_WAY && way_is_open(w, slot, p, flat(place));
}

/* True once the one at the head has had their turn. */
static bool serve(const world *w, uint32_t slot, const file *f)
{
    ticket *own = &w->motion->ticket[slot];
    float distance = distance_between(flat(w->agents.position[slot]), flat(f->head));
    bool is_there = distance < AT_THE_HEAD * (f->def.seconds.y > 0 ? 1.0F : 2.0F) ||
                    seconds_stalled(w, slot) > w->motion->model.blocked_after;
    if (!own->until && is_there) {
        dice d = dice_now(w, w->agents.id[slot], DICE_ROUTE);
        own->until =
            max_u(w->tick + ticks_in(roll_in(&d, (range){f->def.seconds.x, f->def.seconds.y})), 1);
    }
    return own->until && w->tick >= own->until;
}

static void give_place(world *w, uint32_t slot, file *f)
{
    ticket *own = &w->motion->ticket[slot];
    vec3 p = w->agents.position[slot];
    float radius = w->agents.radius[slot];
    bool goes_to_link = w->motion->route && w->motion->route[slot].conveyor;
    if (!f->count) {
        f->tail = level_with(f->head, p.z);
        bool is_served = serve(w, slot, f);
        if ((is_served && !goes_to_link) || (!own->until && !can_walk_to(w, slot, f->tail))) {
            leave(w, slot, is_served ? (ticket){f->queue, SERVED} : (ticket){0});
            return;
        }
        /* At a link the head is held until they have got on. */
        if (is_served) {
            leave(w, slot, (ticket){f->queue, f->count++, own->until});
            f->last_radius = radius;
            return;
        }
    } else if (!f->is_full) {
        extend(w, slot, f, f->last_radius + f->def.spacing + radius);
        f->tail = surface_drape(w->space->surface, f->tail);
    }
    own->place = f->count++;
    f->last_radius = radius;
    take_tactic(w, slot, TACTIC_QUEUING);
    w->motion->gait[slot].anchor = flat(!f->is_full && can_walk_to(w, slot, f->tail) ? f->tail : p);
}

/* The nearest to the tail of those who are now close enough to join, or NO_SLOT. */
static uint32_t next_to_join(const world *w, const file *f)
{
    const grid *g = &w->space->grid;
    float reach = w->motion->model.queue_reach, nearest = INFINITY;
    uint32_t found = NO_SLOT, rank;
    for (rank_walk walk = ranks_in(g, box_widened(box_of(flat(f->head), flat(f->tail)), reach));
         next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(g, rank);
        const ticket *held = &w->motion->ticket[slot];
        if (held->queue == f->queue || (held->queue && held->place != SERVED))
            continue;
        vec3 p = w->agents.position[slot];
        float distance = distance_between(flat(p), flat(f->tail));
        if (distance < nearest && is_level(f->tail, p) && is_bound_for(w, slot, f) &&
            (can_walk_to(w, slot, f->tail) ||
             (distance_between(flat(p), flat(f->head)) < PUSHED_IN &&
              can_walk_to(w, slot, f->head)))) {
            nearest = distance;
            found = slot;
        }
    }
    return found;
}

/* The keys of those with tickets, by queue and place. */
typedef struct holders {
    const uint64_t *keys;
    uint32_t count, next;
} holders;

/* One that is drawn on a counter stands for the free ground before it. */
static vec3 head_of(const world *w, const crowd_queue_def *def)
{
    enum { MOST_STEPS = 8 };
    vec2 back = unit_or(subtract(flat(def->points[1]), flat(def->points[0])), (vec2){1, 0});
    for (int i = 0; i <= MOST_STEPS; i++) {
        vec3 head = at_height(
            clamp_to_world(add_scaled(flat(def->points[0]), back, AT_THE_HEAD * (float)i)),
            def->points[0].z);
        if (space_is_free(w->space, level_with(head, 0)))
            return head;
    }
    return def->points[0];
}

static void move_up(world *w, file f, uint32_t number, holders *all)
{
    f.head = f.tail = head_of(w, &f.def);
    f.next_point = 1;
    for (; all->next < all->count && all->keys[all->next] >> (SLOT_BITS + PLACE_BITS) == number;
         all->next++) {
        uint32_t slot = slot_in_key(all->keys[all->next]);
        if (!is_bound_for(w, slot, &f))
            leave(w, slot, (ticket){0});
        else if (w->motion->ticket[slot].place != SERVED)
            give_place(w, slot, &f);
    }
    for (uint32_t i = 0, slot; i < JOINING_AT_ONCE && (slot = next_to_join(w, &f)) != NO_SLOT;
         i++) {
        w->motion->ticket[slot] = (ticket){f.queue};
        give_place(w, slot, &f);
    }
}

static uint32_t conveyor_ends(const world *w)
{
    return w->space->surface ? 2 * w->space->surface->conveyor_count : 0;
}

/* The host's queues come first, and then the ends of conveyors. NOT_FOUND if it has gone. */
static uint32_t number_of_queue(const world *w, uint32_t queue)
{
    uint32_t end = queue - TURNSTILE_QUEUE - 1;
    if (queue & TURNSTILE_QUEUE)
        return end < conveyor_ends(w) &&
                       w->space->surface->conveyors[end / 2].kind == CROWD_GROUND_TURNSTILE
                   ? w->queues.count + end
                   : NOT_FOUND;
    return registry_place(&w->queues, queue);
}

static holders list_holders(const world *w)
{
    uint64_t *keys = w->space->grid.spare_keys;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        const ticket *held = &w->motion->ticket[slot];
        uint64_t number = held->queue ? number_of_queue(w, held->queue) : NOT_FOUND;
        if (number != NOT_FOUND)
            keys[count++] = (number << PLACE_BITS | min_u(held->place, (1U << PLACE_BITS) - 1))
                                << SLOT_BITS |
                            slot;
        else if (held->queue || tactic_of(w, slot) == TACTIC_QUEUING)
            leave(w, slot, (ticket){0});
    }
    sort_keys(keys, keys + count, count);
    return (holders){keys, count};
}

void queues_move_up(world *w)
{
    holders all = list_holders(w);
    for (uint32_t i = 0; i < w->queues.count; i++)
        move_up(w, (file){w->queues.entries[i].id, *(crowd_queue_def *)w->queues.entries[i].item},
                i, &all);
    for (uint32_t end = 0; end < conveyor_ends(w); end++) {
        const conveyor *c = &w->space->surface->conveyors[end / 2];
        vec3 head = c->ends[end % 2];
        vec2 back = unit_or(subtract(flat(head), flat(c->ends[1 - end % 2])), (vec2){1, 0});
        vec3 points[] = {head, at_height(add_scaled(flat(head), back, AT_THE_HEAD), head.z)};
        if (c->kind == CROWD_GROUND_TURNSTILE)
            move_up(w,
                    (file){TURNSTILE_QUEUE + end + 1,
                           {.point_count = 2, .spacing = DEFAULT_QUEUE_SPACING, .points = points}},
                    w->queues.count + end, &all);
    }
}
