/* Forming squads, and giving them orders. */
#include "packs/forces/commands.h"

#include <string.h>

#define SHORTEST_LINE 0.1F /* m */

squad *squad_or_fail(const world *w, crowd_squad_id id)
{
    squad *s = squad_find(forces_of(w), id);
    if (!s)
        error_set(error_of(w), CROWD_ERROR_STALE_ID,
                  "there is no squad %u: it has been removed, or never was", id);
    return s;
}

bool may_join_squad(const world *w, uint32_t role_number, crowd_squad_id id)
{
    if (id && !squad_or_fail(w, id))
        return false;
    return !id || role_number == CROWD_ROLE_OFFICER ||
           fail(error_of(w), CROWD_ERROR_ARGUMENT, "only an officer can be in a squad");
}

bool may_be_arrested(const world *w, uint32_t role_number)
{
    return role_number == CROWD_ROLE_DEMONSTRATOR || role_number == CROWD_ROLE_LEADER ||
           role_number == CROWD_ROLE_CIVILIAN || role_number == CROWD_ROLE_WALKER ||
           fail(error_of(w), CROWD_ERROR_ARGUMENT,
                "only a demonstrator, a leader, a civilian or a walker can be arrested");
}

crowd_squad_def squad_default_def(void)
{
    return (crowd_squad_def){.size = sizeof(crowd_squad_def),
                             .from.x = CROWD_NOWHERE,
                             .to.x = CROWD_NOWHERE,
                             .facing.x = CROWD_NOWHERE};
}

static bool check_line(const squad_order *order, error *e)
{
    if (is_somewhere(order->from) != is_somewhere(order->to))
        return fail(e, CROWD_ERROR_ARGUMENT, "a line needs both its ends, from and to");
    if (is_somewhere(order->facing) && !check_point(e, "facing", level_with(order->facing, 0)))
        return false;
    if (!is_somewhere(order->from))
        return true;
    if (order->crowd)
        return fail(e, CROWD_ERROR_ARGUMENT, "a squad takes either a line or a crowd");
    if (order->task == CROWD_SQUAD_TASK_GUARD || order->task == CROWD_SQUAD_TASK_PATROL)
        return fail(e, CROWD_ERROR_ARGUMENT, "a squad that is to %s takes no line",
                    fixed_names(CROWD_NAMES_SQUAD_TASK).names[order->task]);
    return check_point(e, "from", level_with(order->from, 0)) &&
           check_point(e, "to", level_with(order->to, 0)) &&
           (distance_between(flat(order->from), flat(order->to)) >= SHORTEST_LINE ||
            fail(e, CROWD_ERROR_ARGUMENT, "the squad's line has no length"));
}

static bool check_gate(const world *w, const squad_order *order)
{
    const compound *c = compound_or_fail(w, order->compound);
    return c && (order->gate < c->gate_count ||
                 fail(error_of(w), CROWD_ERROR_ARGUMENT, "gate is %u, but must be from 0 to %u",
                      order->gate, c->gate_count - 1));
}

static bool check_patrol(const world *w, const squad_order *order)
{
    const itinerary *plan = order->itinerary ? registry_need(&w->itineraries, order->itinerary,
                                                             "itinerary", error_of(w))
                                             : NULL;
    return (plan && plan->waypoint_count) ||
           fail(error_of(w), CROWD_ERROR_ARGUMENT, "a patrol needs an itinerary with waypoints");
}

bool check_squad_order(const world *w, const squad_order *order)
{
    error *e = error_of(w);
    if (!check_choice(e, "task", order->task, fixed_names(CROWD_NAMES_SQUAD_TASK)) ||
        !check_line(order, e) ||
        (order->force != NOT_FOUND &&
         !check_choice(e, "force", order->force, world_names(w, CROWD_NAMES_FORCE))) ||
        (order->exit && !area_or_fail(w, order->exit)) ||
        (order->ladder != NOT_FOUND &&
         !check_choice(e, "ladder", order->ladder, world_names(w, CROWD_NAMES_LADDER))))
        return false;
    switch (order->task) {
    case CROWD_SQUAD_TASK_ADVANCE:
    case CROWD_SQUAD_TASK_WITHDRAW:
    case CROWD_SQUAD_TASK_CHARGE:
        return check_number(e, "distance", order->distance, 0.01F, CROWD_WORLD_EXTENT);
    case CROWD_SQUAD_TASK_GUARD:
        return check_gate(w, order);
    case CROWD_SQUAD_TASK_PATROL:
        return check_patrol(w, order);
    case CROWD_SQUAD_TASK_DISPERSE:
        return check_number(e, "distance", order->distance, 0, CROWD_WORLD_EXTENT);
    case CROWD_SQUAD_TASK_FILTER:
        return order->rate == 0 ||
               check_number(e, "rate", order->rate, 0.001F, CROWD_TICKS_PER_SECOND);
    case CROWD_SQUAD_TASK_ESCORT:
        return order->crowd || fail(e, CROWD_ERROR_ARGUMENT, "an escort needs a crowd");
    case CROWD_SQUAD_TASK_SEPARATE:
        return (order->crowd ? order->other_crowd && order->other_crowd != order->crowd
                             : !order->other_crowd) ||
               fail(e, CROWD_ERROR_ARGUMENT, "a squad separates two different crowds");
    default:
        return true;
    }
}

bool order_from_def(const world *w, const crowd_squad_def *def, squad_order *order)
{
    name_list ladders = world_names(w, CROWD_NAMES_LADDER);
    *order = (squad_order){def->suspect,
                           def->task,
                           def->from,
                           def->to,
                           def->facing,
                           def->distance,
                           def->compound,
                           def->gate,
                           def->itinerary,
                           def->ladder ? name_find(ladders, def->ladder) : NOT_FOUND,
                           def->force ? def->force : NOT_FOUND,
                           def->crowd,
                           def->other_crowd,
                           def->exit,
                           def->rate};
    if (def->ladder && order->ladder == NOT_FOUND)
        name_unknown(error_of(w), CROWD_ERROR_ARGUMENT, "ladder", def->ladder, ladders);
    return !failed(error_of(w));
}

static bool check_suspect(const world *w, crowd_agent_id id)
{
    uint32_t slot = id ? slot_or_fail(w, id) : NO_SLOT;
    if (slot == NO_SLOT)
        return fail(error_of(w), CROWD_ERROR_ARGUMENT, "an arrest needs a suspect");
    return may_be_arrested(w, w->agents.role[slot]);
}

static void set_line(squad *s, vec3 from, vec3 to, vec2 towards)
{
    s->from = from;
    s->to = to;
    vec2 left = left_of(along_line(s));
    float side = dot(towards, left);
    s->front = scale(left, side > 0 ? 1.0F : side < 0 ? -1.0F : 0.0F);
}

static void set_task(const world *w, squad *s, const squad_order *order)
{
    bool takes_crowd = order->task == CROWD_SQUAD_TASK_CONTAIN ||
                       order->task == CROWD_SQUAD_TASK_ESCORT ||
                       order->task == CROWD_SQUAD_TASK_SEPARATE;
    if (s->charge_until)
        squad_go_home(s);
    s->home_from.x = CROWD_NOWHERE;
    s->task = order->task;
    s->crowd = takes_crowd ? order->crowd : 0;
    s->other_crowd = order->other_crowd;
    s->exit = order->exit;
    s->rate = order->task == CROWD_SQUAD_TASK_FILTER ? order->rate : 0;
    s->distance = order->task == CROWD_SQUAD_TASK_DISPERSE ? order->distance : 0;
    s->task_since = s->next_at = w->tick;
    s->radius = s->to_charge = 0;
    s->helps = s->is_formed = 0;
    /* One that halts forms its line where it is. */
    if (!stands_in_a_line(s))
        set_line(s, (vec3){CROWD_NOWHERE, 0, 0}, (vec3){0, 0, 0}, (vec2){0, 0});
    if (order->task == CROWD_SQUAD_TASK_GUARD) {
        const compound *c = compound_or_fail(w, order->compound);
        set_line(s, on_ground(w, at_height(c->gates[order->gate].from, CROWD_ON_GROUND)),
                 on_ground(w, at_height(c->gates[order->gate].to, CROWD_ON_GROUND)),
                 c->outwards[order->gate]);
    }
    s->to_go = order->task == CROWD_SQUAD_TASK_ADVANCE    ? order->distance
               : order->task == CROWD_SQUAD_TASK_WITHDRAW ? -order->distance
                                                          : 0;
    s->itinerary = order->task == CROWD_SQUAD_TASK_PATROL ? order->itinerary : 0;
    s->waypoints_passed = s->held_up = 0;
}

static void set_ladder(const world *w, squad *s, uint32_t number)
{
    s->ladder = number;
    s->rung = 0;
    s->gunner = s->mark = 0;
    s->rung_since = s->provoked_at = s->ready_at = w->tick;
    memset(s->spent, 0, sizeof s->spent);
}

static bool send_for(world *w, squad *s, const squad_order *order)
{
    const forces_settings *model = &forces_of(w)->model;
    bool is_snatch = order->task == CROWD_SQUAD_TASK_SNATCH;
    if (is_snatch && !order->suspect) {
        s->snatch_until = w->tick + ticks_in(model->tasks.snatch_patience);
        return true;
    }
    if (!check_suspect(w, order->suspect) || !give_parts(w, agents_slot(&w->agents, order->suspect),
                                                         part_bit(&w->parts, PART_BYSTANDER)))
        return false;
    if (s->suspect != order->suspect)
        arrest_call_off(w, s);
    s->suspect = order->suspect;
    s->team = is_snatch ? model->tasks.snatch_team : 0;
    return true;
}

/* A line through where its officers stand would cut through those whom they ring. This one touches
 * the ring, on the side away from any exit. */
static void open_ring(const world *w, squad *s, float radius)
{
    const area *exit = areas_find(&w->areas, s->exit);
    vec2 centre = flat(s->centre), front = {1, 0};
    if (exit)
        front = unit_or(subtract(area_nearest(exit, centre, 0), centre), front);
    vec2 middle = add_scaled(centre, front, -radius - 1);
    float half = forces_of(w)->model.support.tight * (float)max_u(s->officers, 1) / 2;
    set_line(s, at_height(clamp_to_world(add_scaled(middle, left_of(front), half)), s->centre.z),
             at_height(clamp_to_world(add_scaled(middle, left_of(front), -half)), s->centre.z),
             front);
}

bool command_squad(world *w, squad *s, const squad_order *order)
{
    if (!check_squad_order(w, order))
        return false;
    float ring = is_ring(s) && s->is_formed && !is_somewhere(order->from) ? s->radius : 0;
    if (ring > 0 && order->task == CROWD_SQUAD_TASK_FILTER)
        return fail(
            error_of(w), CROWD_ERROR_ARGUMENT,
            "a ring has no gap to filter through; give the squad a line, or have it disperse");
    if (order->task == CROWD_SQUAD_TASK_ARREST || order->task == CROWD_SQUAD_TASK_SNATCH) {
        if (!send_for(w, s, order))
            return false;
    } else if (order->task == CROWD_SQUAD_TASK_CHARGE) {
        s->task = stands_in_a_line(s) ? s->task : CROWD_SQUAD_TASK_HOLD;
        s->to_charge = order->distance;
    } else if (order->task != CROWD_SQUAD_TASK_UNCHANGED &&
               !(ring > 0 && order->task == CROWD_SQUAD_TASK_HOLD)) {
        set_task(w, s, order);
    }
    if (ring > 0 && stands_in_a_line(s) && s->task != CROWD_SQUAD_TASK_GUARD)
        open_ring(w, s, ring);
    s->force = order->force == NOT_FOUND ? s->force : order->force;
    if (is_somewhere(order->from)) {
        if (!stands_in_a_line(s) || s->task == CROWD_SQUAD_TASK_GUARD)
            s->task = CROWD_SQUAD_TASK_HOLD;
        s->home_from.x = CROWD_NOWHERE;
        s->helps = s->charge_until = s->other_crowd = 0;
        set_line(s, on_ground(w, order->from), on_ground(w, order->to), (vec2){0, 0});
    }
    s->facing =
        is_somewhere(order->facing) ? on_ground(w, order->facing) : (vec3){CROWD_NOWHERE, 0, 0};
    if (has_line(s) && is_somewhere(s->facing))
        set_line(s, s->from, s->to, subtract(flat(s->facing), flat(s->from)));
    if (order->ladder != NOT_FOUND)
        set_ladder(w, s, order->ladder);
    return true;
}

crowd_squad_id add_squad(world *w, const squad_order *order)
{
    forces *f = forces_of(w);
    if (f->squad_count == f->max_squads)
        return fail(
            error_of(w), CROWD_ERROR_FULL,
            "no room for another squad: the capacity is %u; remove one, or create the world "
            "with a higher max_squads",
            f->max_squads);
    squad made = {.id = f->tallies.last_squad + 1,
                  .task = CROWD_SQUAD_TASK_HOLD,
                  .from.x = CROWD_NOWHERE,
                  .home_from.x = CROWD_NOWHERE};
    if (!command_squad(w, &made, order))
        return 0;
    f->squads[f->squad_count++] = made;
    return ++f->tallies.last_squad;
}

void remove_squad(world *w, squad *s)
{
    forces *f = forces_of(w);
    arrest_call_off(w, s);
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        if (duty_of(w, slot)->squad == s->id) {
            duty_of(w, slot)->squad = 0;
            mind_reconsider(w, slot);
        }
    }
    for (uint32_t i = 0; i < w->sources.count; i++) {
        const source *from = w->sources.entries[i].item;
        for (crowd_agent_def *def = from->agents; def < from->agents + from->agent_count; def++)
            def->squad = def->squad == s->id ? 0 : def->squad;
    }
    memmove(s, s + 1, (size_t)(f->squads + --f->squad_count - s) * sizeof *s);
}
