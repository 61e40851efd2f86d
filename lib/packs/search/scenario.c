/* A scenario's search settings and signals. */
#include "io/scenario.h"
#include "packs/search/commands.h"

enum { COMMAND_SIGNAL = 10 };
enum { SIGNALS_PER_TARGET = 64 };

/* Lays the scenario's "search" over the model's. */
static json *layer_of(loader *l, const json *root)
{
    const json *given = json_get(root, "search");
    json *nodes = json_is(l->error, given, JSON_OBJECT) ? ARENA_NEW(l->scratch, json, 2) : NULL;
    if (!nodes)
        return NULL;
    nodes[1] = *given;
    nodes[1].next = NULL;
    nodes[0] = (json){.type = JSON_OBJECT, .count = 1, .source = given->source, .first = &nodes[1]};
    return nodes;
}

static uint32_t plan(loader *l, const json *root, world_recipe *recipe)
{
    recipe->model_layers[1] = layer_of(l, root);
    double signals = USUAL_SIGNALS;
    JSON_EACH (crowd, json_get(root, "crowds")) {
        const json *positions = json_get(crowd, "positions");
        if (is_word_among(json_get(crowd, "role"), NAMES("target")))
            signals +=
                SIGNALS_PER_TARGET *
                (positions ? positions->count
                           : json_number(&(error){0}, json_get(crowd, "count"), 0, MAX_AGENTS, 0));
    }
    JSON_EACH (entry, json_get(root, "timeline"))
        signals += is_word_among(json_get(entry, "do"), NAMES("signal"));
    return (uint32_t)fmin(signals, MAX_SIGNALS);
}

static void finish(loader *l, const json *root)
{
    if (!check_team_size(l->world))
        blame_if_failed(l, json_get(root, "crowds"));
}

const scenario_part search_scenario = {KEYS("search"), .plan = plan,
                                       .stages[STAGE_FINISH] = finish};

static void read_signal(loader *l, const json *entry)
{
    error *e = l->error;
    crowd_signal_def def = signal_default_def();
    def.sense = scenario_read_word(l, json_need(e, entry, "sense"), CROWD_NAMES_SENSE);
    def.position = scenario_read_place(l, json_need(e, entry, "position"), "this signal");
    def.strength = json_float(e, json_get(entry, "strength"), 0, 1, 1);
    def.range = json_float(e, json_get(entry, "range"), 0, FARTHEST_SIGNAL, CROWD_AUTO);
    def.lifetime =
        json_float(e, json_get(entry, "lifetime"), TICK_SECONDS, LONGEST_SIGNAL, CROWD_AUTO);
    def.decay = scenario_read_word(l, json_get(entry, "decay"), CROWD_NAMES_DECAY);
    command c = {0};
    PUT_DETAILS(&c, def);
    scenario_add_command(l, c);
}

static void emit(world *w, command *c)
{
    crowd_signal_def def;
    GET_DETAILS(c, def);
    emit_signal(w, def);
}

const command_type search_commands[] = {
    {"signal", COMMAND_SIGNAL, KEYS("sense", "position", "strength", "range", "lifetime", "decay"),
     read_signal, emit,
     SAVED_WHOLE(crowd_signal_def, 11, POINTS_MATTER | POINT_AT(crowd_signal_def, position))},
    {0},
};
