/* Calls for weapons, incidents, orders, squads and signals. */
#include "fuzz/draws.h"

static crowd_status deploy(caller *c)
{
    crowd_nlw_def def = crowd_nlw_def_default();
    crowd_nlw_preset(c->world, some_name(c, CROWD_NAMES_NLW), &def);
    def.position = some_point(c);
    def.target = some_point(c);
    def.onset = one_in(c, 2) ? 0 : def.onset;
    VARY(c, def, preset, burn);
    return crowd_deploy_nlw(c->world, &def, &c->weapons[below(c, 4)]);
}

static crowd_status aim(caller *c)
{
    crowd_vec3 position = some_point(c), target = some_point(c);
    uint32_t given = below(c, 4);
    return crowd_aim_nlw(c->world, c->weapons[below(c, 4)], given & 1 ? &position : NULL,
                         given & 2 ? &target : NULL);
}

static crowd_status stop(caller *c)
{
    return crowd_stop_nlw(c->world, one_in(c, 4) ? some_agent(c) : c->weapons[below(c, 4)]);
}

static crowd_status set_weather(caller *c)
{
    crowd_vec2 wind = some_spot(c);
    return one_in(c, 2) ? crowd_set_wind(c->world, &wind)
                        : crowd_set_atmosphere(c->world, some_whole(c, 5));
}

static crowd_status raise_stimulus(caller *c)
{
    crowd_stimulus_def def = crowd_stimulus_def_default();
    def.position = some_point(c);
    def.reach = one_in(c, 3) ? some_number(c, 0, 40) : def.reach;
    VARY(c, def, stimulus, strength);
    return crowd_raise_stimulus(c->world, &def);
}

static crowd_status report_incident(caller *c)
{
    crowd_incident_def def = crowd_incident_def_default();
    def.kind = below(c, CROWD_INCIDENT_LAUNCH + 1);
    def.magnitude = below(c, CROWD_MAGNITUDE_LARGE + 1);
    def.position = some_point(c);
    def.shooter = one_in(c, 3) ? some_point(c) : def.shooter;
    def.lethal_radius = one_in(c, 4) ? some_number(c, 0, 4) : 0;
    VARY(c, def, kind, shooter);
    return crowd_report_incident(c->world, &def);
}

static crowd_status report_harm(caller *c)
{
    crowd_agent_id id = some_agent(c);
    return one_in(c, 2) ? crowd_report_hit(c->world, id, some_whole(c, 3))
                        : crowd_report_collision(c->world, id, some_number(c, 0, 20));
}

static crowd_status give_order(caller *c)
{
    crowd_order_def def = crowd_order_def_default();
    def.kind = below(c, CROWD_ORDER_FOLLOW + 1);
    def.area = one_in(c, 2) ? some_area(c) : 0;
    def.itinerary = one_in(c, 3) ? some_whole(c, 3) : 0;
    def.followed = def.kind == CROWD_ORDER_FOLLOW ? some_agent(c) : 0;
    VARY(c, def, kind, pause);
    crowd_filter room;
    return crowd_give_order(c->world, some_filter(c, &room), &def);
}

static crowd_status command_squad(caller *c)
{
    crowd_squad_def def = crowd_squad_def_default();
    def.task = below(c, CROWD_SQUAD_TASK_RESERVE + 1);
    if (one_in(c, 2)) {
        def.from = some_point(c);
        def.to = some_point(c);
    }
    def.facing = one_in(c, 3) ? some_point(c) : def.facing;
    def.distance = some_number(c, 0, 8);
    def.compound = def.task == CROWD_SQUAD_TASK_GUARD ? some_whole(c, 3) : 0;
    def.itinerary = def.task == CROWD_SQUAD_TASK_PATROL ? some_whole(c, 3) : 0;
    if (def.task == CROWD_SQUAD_TASK_ARREST ||
        (def.task == CROWD_SQUAD_TASK_SNATCH && one_in(c, 2)))
        def.suspect = some_agent(c);
    def.crowd = below(c, 4);
    def.other_crowd = below(c, 4);
    def.exit = one_in(c, 3) ? some_area(c) : 0;
    def.ladder = one_in(c, 2) ? some_name(c, CROWD_NAMES_LADDER) : NULL;
    VARY(c, def, task, itinerary);
    VARY(c, def, force, rate);
    return one_in(c, 3) ? crowd_add_squad(c->world, &def, NULL)
                        : crowd_command_squad(c->world, some_whole(c, 3), &def);
}

static crowd_status announce(caller *c)
{
    crowd_announcement_def def = crowd_announcement_def_default();
    def.say = below(c, CROWD_SAY_WARN + 1);
    def.position = some_point(c);
    def.target = def.say == CROWD_SAY_GATHER ? some_point(c) : def.target;
    def.exit = def.say == CROWD_SAY_LEAVE && one_in(c, 2) ? some_area(c) : 0;
    VARY(c, def, say, force);
    return crowd_announce(c->world, &def);
}

static crowd_status set_rivals(caller *c)
{
    uint32_t rivals[3];
    for (int i = 0; i < 3; i++)
        rivals[i] = some_whole(c, 4);
    uint32_t crowd = some_whole(c, 4);
    return crowd_set_rivals(c->world, crowd, rivals, below(c, 4));
}

static crowd_status emit_signal(caller *c)
{
    crowd_signal_def def = crowd_signal_def_default();
    def.sense = below(c, CROWD_SENSE_SCENT + 1);
    def.position = some_point(c);
    VARY(c, def, sense, decay);
    return crowd_emit_signal(c->world, &def);
}

/* Seekers are few, and only they will do. */
static crowd_status bond(caller *c)
{
    crowd_agent_id ids[ROOM] = {0}, chosen[3];
    crowd_filter seekers = crowd_filter_default();
    crowd_column column = {CROWD_FIELD_ID, CROWD_TYPE_U64, ids};
    seekers.roles = 1U << CROWD_ROLE_SEEKER;
    crowd_query(c->world, &seekers, &column, 1, ROOM, NULL);
    for (int i = 0; i < 3; i++)
        chosen[i] = one_in(c, 8) ? some_agent(c) : ids[below(c, 4)];
    uint32_t which = some_whole(c, 2);
    return one_in(c, 4) ? crowd_form_bonds(c->world)
                        : crowd_set_bond(c->world, chosen[0], which, chosen + 1, below(c, 3));
}

call_fn *const pack_calls[] = {deploy,         deploy,          aim,         stop,
                               set_weather,    report_incident, report_harm, give_order,
                               command_squad,  command_squad,   emit_signal, bond,
                               raise_stimulus, announce,        set_rivals,  NULL};
