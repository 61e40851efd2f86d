/* An operator's orders. */
#include "packs/civilians/commands.h"

crowd_order_def order_default_def(void)
{
    return (crowd_order_def){.size = sizeof(crowd_order_def),
                             .kind = CROWD_ORDER_GO_TO,
                             .pause = {CROWD_AUTO, CROWD_AUTO}};
}

static bool check_order(const world *w, const crowd_order_def *def)
{
    error *e = error_of(w);
    if (!check_choice(e, "kind", def->kind, fixed_names(CROWD_NAMES_ORDER)) ||
        (def->area && !area_or_fail(w, def->area)) ||
        (def->itinerary && !registry_need(&w->itineraries, def->itinerary, "itinerary", e)) ||
        !field_check(w, field_by_number(w, CROWD_FIELD_PAUSE).field, (value){.vec2 = def->pause}))
        return false;
    if (def->kind == CROWD_ORDER_FOLLOW)
        return def->followed ? slot_or_fail(w, def->followed) != NO_SLOT
                             : fail(e, CROWD_ERROR_ARGUMENT,
                                    "an order to follow needs someone who is followed");
    return def->kind == CROWD_ORDER_NONE || def->area || def->itinerary ||
           fail(e, CROWD_ERROR_ARGUMENT, "an order to go needs an area or an itinerary");
}

static bool is_carrying_out(const world *w, uint32_t slot, const crowd_order_def *def)
{
    const routine *own = routine_of(w, slot);
    const errand *progress = errand_of(w, slot);
    return def->kind != CROWD_ORDER_NONE && own->standing_order == def->kind &&
           (def->kind != CROWD_ORDER_FOLLOW || own->followed == def->followed) &&
           w->agents.roam[slot] == def->area && progress->itinerary == def->itinerary &&
           !progress->waypoints_passed && !w->agents.exit[slot] &&
           !is_somewhere(w->agents.goal[slot]);
}

static void order_one(world *w, uint32_t slot, const crowd_order_def *def)
{
    agents *a = &w->agents;
    bool follows_itself = def->kind == CROWD_ORDER_FOLLOW && def->followed == a->id[slot];
    if (!parts_attach(w, slot,
                      parts_for_role(&w->parts, a->role[slot], part_bit(&w->parts, PART_ROUTINE))))
        return;
    bool is_repeated = is_carrying_out(w, slot, def);
    routine_of(w, slot)->standing_order = follows_itself ? CROWD_ORDER_NONE : (uint8_t)def->kind;
    routine_of(w, slot)->followed = def->kind == CROWD_ORDER_FOLLOW ? def->followed : 0;
    routine_of(w, slot)->pause = def->pause;
    a->goal[slot] = (vec3){CROWD_NOWHERE, 0, 0};
    a->exit[slot] = errand_of(w, slot)->waypoints_passed = errand_of(w, slot)->starts_at = 0;
    a->roam[slot] = def->area;
    errand_of(w, slot)->itinerary = def->itinerary;
    civilians_calm(w, slot);
    mind_reassure(w, slot);
    /* A host may repeat it in every frame, and a walk that keeps starting anew gets nowhere. */
    if (is_repeated)
        agents_wake(a, slot);
    else
        mind_reconsider(w, slot);
}

typedef struct ordering {
    const crowd_order_def *def;
    uint32_t selected, ordered;
} ordering;

static void order_with_family(world *w, uint32_t slot, void *context)
{
    ordering *o = context;
    const crowd_order_def *def = o->def;
    o->selected++;
    if (!takes_orders(w->agents.role[slot]))
        return;
    o->ordered++;
    if (head_of_family(w, slot) == NO_SLOT) {
        order_one(w, slot, def);
        return;
    }
    span members = companions_of(w, slot);
    for (uint32_t place = members.begin; place < members.end; place++)
        order_one(w, slot_of_member(w, place), def);
}

bool give_order(world *w, const crowd_filter *filter, const crowd_order_def *def)
{
    if (!check_order(w, def))
        return false;
    /* Room for all at once, so that none is left out for the lack of it. */
    uint32_t lacking = holders_of(&w->parts, PART_DAILY_LIFE) - holders_of(&w->parts, PART_ROUTINE);
    part_set added =
        parts_for_role(&w->parts, CROWD_ROLE_CIVILIAN, part_bit(&w->parts, PART_ROUTINE));
    if (!room_keep(w, (double)lacking * (double)parts_room_for(&w->parts, added)))
        return false;
    attention_list_groups(w);
    ordering o = {def};
    return for_each_selected(w, filter, order_with_family, &o) &&
           (o.ordered || !o.selected ||
            fail(error_of(w), CROWD_ERROR_ARGUMENT,
                 "only civilians, animals and cars take orders; give others a goal"));
}
