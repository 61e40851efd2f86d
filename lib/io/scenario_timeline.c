/* A scenario's timeline. Everything is checked and built now, so that playing it cannot allocate.
 */
#include "io/scenario.h"

enum { MAX_KEYS = 128, MAX_TACTICS = 256 };

#define LATEST_SECONDS 1e8
#define LARGEST_ID 9007199254740991.0 /* that a JSON number holds exactly */

static bool append(loader *l, command c)
{
    script *s = l->world->script;
    s->commands = arena_grow(l->scratch, s->commands, s->count, &l->timeline.room, sizeof c);
    if (failed(l->error))
        return false;
    c.tick = l->timeline.tick;
    c.kind = l->timeline.type ? l->timeline.type->kind : c.kind;
    static const unsigned char none[DETAILS_SIZE] = {0};
    if (!command_type_of(l->world, c.kind)->details && memcmp(c.details, none, sizeof none) != 0)
        return fail(l->error, CROWD_ERROR_UNSUPPORTED,
                    "command %u has details, but its type lists none for snapshots", c.kind);
    s->commands[s->count++] = c;
    return true;
}

/* One for each batch of the entry's agents. */
bool scenario_add_command(loader *l, command c)
{
    error *e = l->error;
    uint32_t count = 0;
    JSON_EACH (item, l->timeline.agents) {
        double id = json_number(e, item, 1, LARGEST_ID, 1);
        if (id != floor(id))
            return json_fail(e, item, "an agent's id is a whole number, not %s", item->text);
        c.agents[count++] = (crowd_agent_id)id;
        if (count < AGENTS_OF_COMMAND && item->next)
            continue;
        if (!append(l, c))
            return false;
        while (count)
            c.agents[--count] = 0;
    }
    return l->timeline.agents || append(l, c);
}

/* "agents" narrows the crowd that an entry names. Gives the entry without that key. */
static const json *take_agents(loader *l, const json *entry)
{
    error *e = l->error;
    const json *agents = l->timeline.agents = json_get(entry, "agents");
    if (!json_is(e, agents, JSON_ARRAY))
        return entry;
    if (!l->timeline.type->takes_agents ||
        (!json_get(entry, "crowd") && !json_get(entry, "suspect")))
        json_error(e, agents, "\"agents\" goes with a \"crowd\" or a \"suspect\"");
    else if (!agents->count || (agents->count > 1 && json_get(entry, "suspect")))
        json_error(e, agents, "\"agents\" needs at least one id, and for a suspect only one");
    json *rest = json_copy(l->scratch, entry);
    if (failed(e))
        return entry;
    json **link = &rest->first;
    while (!same_word((*link)->key, "agents"))
        link = &(*link)->next;
    *link = (*link)->next;
    rest->count--;
    return rest;
}

static bool has_only_keys_of(error *e, const json *entry, const command_type *type)
{
    const char *keys[MAX_KEYS] = {"at", "do"};
    uint32_t count = 2;
    for (const char *const *key = type->keys; *key && count < MAX_KEYS; key++)
        keys[count++] = *key;
    return json_has_only(e, entry, (name_list){keys, count});
}

static bool read_entry(loader *l, const json *entry, name_list names)
{
    error *e = l->error;
    const command_type *type = l->timeline.type =
        command_type_at(l->world, json_choice(e, json_need(e, entry, "do"), "command", names, 0));
    entry = take_agents(l, entry);
    if (!failed(e) && (!type->keys || has_only_keys_of(e, entry, type)))
        type->read(l, entry);
    return !failed(e);
}

static name_list list_commands(const world *w, const char *names[MAX_KEYS])
{
    uint32_t count = 0;
    for (; count < MAX_KEYS && command_type_at(w, count); count++)
        names[count] = command_type_at(w, count)->name;
    return (name_list){names, count};
}

/* Entries may be written in any order; those at the same time keep theirs. */
static bool read_entries(loader *l, const json *timeline)
{
    error *e = l->error;
    if (!json_is(e, timeline, JSON_ARRAY))
        return !failed(e);
    l->timeline.weapons = ARENA_NEW(l->scratch, uint32_t, timeline->count);
    const json **entries = ARENA_NEW(l->scratch, const json *, timeline->count);
    l->added_obstacles = ARENA_NEW(l->scratch, const json *, timeline->count);
    uint64_t *order = ARENA_NEW(l->scratch, uint64_t, 2 * (size_t)timeline->count);
    uint32_t count = 0;
    JSON_EACH (entry, timeline) {
        if (failed(e) || !json_is(e, entry, JSON_OBJECT))
            return false;
        double seconds = json_number(e, json_need(e, entry, "at"), 0, LATEST_SECONDS, 0);
        scenario_note_time(l, json_get(entry, "at"));
        l->timeline.has_aim |= is_word_among(json_get(entry, "do"), NAMES("aim"));
        l->timeline.has_wind |= json_get(entry, "wind") || length_of(l->world->weapons.wind) > 0;
        order[count] = (uint64_t)ticks_in(seconds) << 32 | count;
        entries[count++] = entry;
    }
    if (failed(e))
        return false;
    const char *names[MAX_KEYS];
    name_list known = list_commands(l->world, names);
    sort_keys(order, order + count, count);
    for (uint32_t i = 0; i < count; i++) {
        l->timeline.tick = (uint32_t)(order[i] >> 32);
        if (!read_entry(l, entries[(uint32_t)order[i]], known))
            return false;
    }
    return true;
}

bool scenario_adopt_tactic(loader *l, json *root)
{
    error *e = l->error;
    const json *tactics = json_get(root, "tactics");
    const char *names[MAX_TACTICS + 1] = {"none"};
    uint32_t count = 1;
    tactics = json_is_table(e, tactics, MAX_TACTICS) ? tactics : NULL;
    JSON_EACH (each, tactics) {
        if (same_word(each->key, "none"))
            json_error(e, each, "\"none\" means no tactic; give this one another name");
        if (each->type != JSON_NULL && json_is(e, each, JSON_ARRAY))
            names[count++] = each->key;
    }
    uint32_t chosen =
        json_choice(e, json_get(root, "tactic"), "tactic", (name_list){names, count}, 0);
    json *timeline = json_get(root, "timeline");
    if (failed(e) || !chosen || (timeline && !json_is(e, timeline, JSON_ARRAY)))
        return !failed(e);
    json *added = json_copy(l->scratch, json_get(tactics, names[chosen]));
    if (added && timeline) {
        json **end = &timeline->first;
        while (*end)
            end = &(*end)->next;
        *end = added->first;
        timeline->count += added->count;
    } else if (added) {
        added->key = "timeline";
        added->next = NULL;
        json_put(root, json_link_to_key(root, "timeline"), added);
    }
    return !failed(e);
}

bool scenario_read_timeline(loader *l, const json *timeline)
{
    script *s = l->world->script;
    uint32_t areas_before = l->world->areas.count;
    if (!read_entries(l, timeline))
        return false;
    l->timeline.areas = l->world->areas.count - areas_before;
    s->commands = arena_copy(&l->world->memory, s->commands, s->count, sizeof(command));
    return !failed(l->error) && script_provide(l->world, s->commands, s->count);
}

/* Each is there from the start, as a door that stands open. Their areas are read last, since a
 * crowd is scattered by its area's id, and an obstacle added later should not move anyone at the
 * start. */
bool scenario_build_added_obstacles(loader *l)
{
    if (!l->added_count)
        return true;
    uint32_t first = l->obstacle_count;
    for (uint32_t i = 0; i < l->added_count; i++) {
        const json *entry = l->added_obstacles[i];
        crowd_obstacle_def def = {.is_door = true, .is_open = true};
        def.area = scenario_read_area(l, json_need(l->error, entry, "area"));
        def.is_low = json_flag(l->error, json_get(entry, "low"), false);
        if (!scenario_add_obstacle(l, entry, def))
            return false;
    }
    terrain_add(l->world, l->obstacles + first, l->added_count, NULL);
    return blame_if_failed(l, l->added_obstacles[0]);
}
