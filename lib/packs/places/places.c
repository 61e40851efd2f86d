/* The pack's settings and hooks. */
#include "packs/places/places.h"

#include "base/settings.h"

enum { REVIEW_TICKS = 10 };

extern const char places_json[];

static void read_kind(world *w, const json *entry, place_kind *kind)
{
    error *e = error_of(w);
    if (!json_has_only(e, entry,
                       NAMES("slots", "queue", "per_row", "spacing", "seconds", "activity",
                             "appeal", "leaves", "period", "open", "clearing", "width", "clip",
                             "clip_every")))
        return;
    kind->width = json_float(e, json_get(entry, "width"), 0.5F, 50, 0);
    kind->slots = json_whole(e, json_get(entry, "slots"), 1, MOST_SEATS, 1);
    kind->queue = json_whole(e, json_get(entry, "queue"), 0, MOST_SEATS, 0);
    kind->per_row = json_whole(e, json_get(entry, "per_row"), 1, MOST_SEATS, MOST_SEATS);
    kind->spacing = json_float(e, json_get(entry, "spacing"), 0.1F, 50, 0.8F);
    kind->seconds = json_range(e, json_get(entry, "seconds"), 0, LONGEST, (range){0});
    kind->activity = read_activity(w, json_need(e, entry, "activity"), 0);
    kind->appeal = json_float(e, json_get(entry, "appeal"), 0, 1000, 1);
    kind->leaves = json_flag(e, json_get(entry, "leaves"), false);
    kind->period = json_float(e, json_get(entry, "period"), 1, LONGEST, 0);
    kind->open = json_float(e, json_get(entry, "open"), 0, LONGEST, kind->period / 2);
    if (kind->period > 0 && kind->open > kind->period)
        json_error(e, json_get(entry, "open"), "\"open\" is longer than the \"period\"");
    kind->clearing = json_float(e, json_get(entry, "clearing"), 0, LONGEST, 0);
    kind->clip_name = keep_text(w, json_string(e, json_get(entry, "clip"), NULL));
    kind->clip_every = json_float(e, json_get(entry, "clip_every"), 1, LONGEST, 10);
}

static void create(world *w, const json *settings, uint32_t room)
{
    places *all = places_of(w);
    settings = json_is_table(error_of(w), settings, MAX_PLACE_KINDS) ? settings : NULL;
    JSON_EACH (entry, settings) {
        uint32_t number = entry->type == JSON_NULL
                              ? NOT_FOUND
                              : name_intern(&all->kind_names, &w->memory, entry->key);
        if (number != NOT_FOUND)
            read_kind(w, entry, &all->kinds[number]);
    }
    all->red_light = name_number(&w->mind->urgency_names, "red_light");
    all->queuing = (uint8_t)read_activity(w, &(json){.type = JSON_STRING, .text = "queuing"}, 0);
    all->capacity = room;
    all->items = ARENA_NEW(&w->memory, place, room);
    all->seats = ARENA_NEW(&w->memory, seat, (size_t)room * SEATS_PER_PLACE);
    all->stop_lines = ARENA_NEW(&w->memory, stop_line, room);
}

static name_list names(const world *w, uint32_t list)
{
    return list == CROWD_NAMES_PLACE ? names_of(&places_of(w)->kind_names) : (name_list){0};
}

static void start_notes(thought *t, percepts *s)
{
    (void)s;
    *(place_notes *)notes_of(t, PLACES_PACK) = (place_notes){0};
}

static void advance(world *w)
{
    const places *all = places_of(w);
    for (const place *p = all->items; p < all->items + all->count; p++)
        if ((w->tick + p->id) % REVIEW_TICKS == 0)
            seats_move_up(w, p);
}

static void serialize(world *w, serializer *k)
{
    static const saved_member saved_place[] = {
        SAVED_POINTS(place, 1, def,
                     POINTS_MATTER | POINT_AT(crowd_place_def, position) |
                         POINT_AT(crowd_place_def, to)),
        SAVED(place, 2, id),
        SAVED(place, 3, first_seat),
        {0},
    };
    static const saved_member saved_seat[] = {
        SAVED(seat, 1, agent), SAVED(seat, 2, until), UNSAVED(seat, reserved), {0}};
    places *all = places_of(w);
    SERIALIZE(k, all->last_id, NULL);
    SERIALIZE_LIST(k, all->items, all->count, all->capacity, saved_place);
    SERIALIZE_LIST(k, all->seats, all->seat_count, all->capacity * SEATS_PER_PLACE, saved_seat);
}

static bool is_sound(const world *w)
{
    const places *all = places_of(w);
    uint32_t seats = 0, id = 0;
    for (const place *p = all->items; p < all->items + all->count; id = p++->id) {
        if (!check_place(w, &p->def) || p->first_seat != seats || p->id <= id ||
            p->id > all->last_id)
            return false;
        seats += seats_of(p);
    }
    return seats == all->seat_count;
}

const pack places_pack = {
    .name = "places",
    .number = PLACES_PACK,
    .model = places_json,
    .room = PACK_ROOM(max_places, 64, MOST_PLACES),
    .state_size = sizeof(places),
    .scenario = &places_scenario,
    .nodes =
        (const node_type[]){
            {"use", LASTING_ACTION, do_use, "place within seconds pace skirt", "place",
             .choice_names = CROWD_NAMES_PLACE,
             .doc = "Chooses a place of that kind or any, about once in `seconds`; goes there, "
                    "queues and uses it. Fails with none free, and succeeds after the visit"},
            {0}},
    .outcomes = (const outcome[]){{"visits", total_of_events, CROWD_EVENT_USE}, {0}},
    .notes_size = sizeof(place_notes),
    .create = create,
    .names = names,
    .prepare = crossings_advance,
    .perceive = start_notes,
    .conclude = visits_conclude,
    .advance = advance,
    .serialize = serialize,
    .is_sound = is_sound,
};
