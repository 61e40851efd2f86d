/* Worlds that live for SOAK_HOURS, by default 24, while people come and go. Each hour brings the
 * same events, and must go much as the first did. */
#include "world/world.h"
#undef fail /* CMocka has its own */

#include "support/all_packs.h"
#include "support/small_town.h"
#include "support/stage.h"

#include <stdlib.h>

enum { HOUR = 3600, FRAMES_PER_SECOND = 60, MOST_PEOPLE = 200, MOST_MEASURES = 6 };
enum { RESIDENTS = 12, CARS = 3, VISITORS = 6, SECONDS_PER_VISITOR = 10, SECONDS_PER_SHOT = 600 };
enum { SECONDS_PER_CLASH = 75 }; /* with fewer to an hour, chance alone makes hours unlike */

typedef struct measures {
    const char *names[MOST_MEASURES];
    double values[MOST_MEASURES];
} measures;

typedef struct scene {
    crowd_world *world;
    crowd_area_id square, streets;
    crowd_agent_id lifelong[RESIDENTS + CARS], passing[VISITORS];
    uint32_t arrivals;
} scene;

static uint32_t soak_hours(void)
{
    const char *given = getenv("SOAK_HOURS");
    return given ? (uint32_t)strtoul(given, NULL, 10) : 24;
}

static crowd_area_id add_area(crowd_world *world, const char *text)
{
    crowd_area_def def = crowd_area_def_default();
    def.text = text;
    crowd_area_id id = 0;
    assert_ok(world, crowd_add_area(world, &def, &id));
    return id;
}

static crowd_agent_id spawn_in(crowd_world *world, crowd_area_id place, crowd_agent_def def)
{
    assert_ok(world, crowd_scatter(world, place, 0.3F, 1, &def.position));
    return spawn(world, def);
}

/* Sixtieths do not add up exactly, so a clock that kept their sum would drift. */
static void pass_a_second(crowd_world *world, double *events_by_kind)
{
    for (int frame = 0; frame < FRAMES_PER_SECOND; frame++)
        step(world, 1.0 / FRAMES_PER_SECOND);
    crowd_event event;
    for (uint32_t count = 1; count;) {
        assert_ok(world, crowd_poll_events(world, &event, sizeof event, 1, &count));
        if (count)
            events_by_kind[event.kind]++;
    }
}

typedef struct stall {
    crowd_area_id area;
    crowd_obstacle_id id;
} stall;

static stall put_up_stall(crowd_world *world)
{
    crowd_obstacle_def def = crowd_obstacle_def_default();
    stall up = {def.area = add_circle(world, 35, 0, 1)};
    assert_ok(world, crowd_add_obstacles(world, &def, 1, &up.id));
    return up;
}

static void take_down_stall(crowd_world *world, stall up)
{
    assert_ok(world, crowd_remove_obstacle(world, up.id));
    assert_ok(world, crowd_remove_area(world, up.area));
}

static scene town_from(uint32_t first_tick)
{
    crowd_world_def def = test_world_def();
    def.max_agents = MOST_PEOPLE;
    def.max_incidents = 4;
    crowd_world *world = load_with(
        def, small_town, (const char *const[]){"crowds=[]", "timeline=[]", "zones=[]", NULL});
    world->world->tick = first_tick;
    scene s = {world, add_area(world, "POLYGON ((9 -16, 41 -16, 41 4, 9 4, 9 -16))"),
               add_area(world, "POLYGON ((-60 -35, 60 -35, 60 35, -60 35, -60 -35))")};
    /* The first few use up the map's spare room. It is then built again, larger by one stall. */
    for (int i = 0; i < 4; i++)
        take_down_stall(world, put_up_stall(world));
    for (uint32_t i = 0; i < CARS; i++)
        s.lifelong[RESIDENTS + i] =
            spawn(world, agent_at(CROWD_ROLE_CAR, -40 + 12 * (float)i, -26.75F));
    crowd_agent_def person = agent_at(CROWD_ROLE_CIVILIAN, 0, 0);
    person.roam = s.streets;
    for (uint32_t i = 0; i < RESIDENTS; i++)
        s.lifelong[i] = spawn_in(world, s.square, person);
    person.roam = s.square;
    person.stay = 30;
    person.exit = add_circle(world, 58, 0, 2);
    crowd_source_def shoppers = crowd_source_def_default();
    shoppers.area = add_circle(world, 30, -33, 2);
    shoppers.agents = &person;
    shoppers.rate = 0.1F;
    shoppers.period = HOUR;
    shoppers.schedule = (const float[]){1, 2, 0.5F, 0.5F};
    shoppers.schedule_count = 4;
    assert_ok(world, crowd_add_source(world, &shoppers, NULL));
    return s;
}

static void replace_the_oldest(scene *s, crowd_agent_def def)
{
    crowd_agent_id *oldest = &s->passing[s->arrivals++ % VISITORS], stale = *oldest;
    if (stale)
        assert_ok(s->world, crowd_remove_agent(s->world, stale));
    *oldest = spawn_in(s->world, s->square, def);
    if (stale)
        assert_int_not_equal(crowd_remove_agent(s->world, stale), CROWD_OK);
}

static double speed_of(crowd_world *world, crowd_agent_id id)
{
    crowd_vec2 velocity;
    get_field(world, id, CROWD_FIELD_VELOCITY, CROWD_TYPE_VEC2, &velocity);
    return hypotf(velocity.x, velocity.y);
}

static double least_and_mean(const double *values, uint32_t count, double *mean)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        least = fmin(least, values[i]);
        *mean += values[i] / count;
    }
    return least;
}

static measures an_hour_in_town(scene *s)
{
    crowd_world *world = s->world;
    double events[64] = {0}, metres[RESIDENTS + CARS] = {0}, walked = 0, driven = 0, fleeing = 0;
    crowd_agent_def visitor = agent_at(CROWD_ROLE_CIVILIAN, 0, 0);
    visitor.roam = s->square;
    crowd_incident_def shot = crowd_incident_def_default();
    shot.position = (crowd_vec3){25, -8, 0};
    stall up = put_up_stall(world);
    for (uint32_t second = 0; second < HOUR; second++) {
        uint32_t since_shot = (second + SECONDS_PER_SHOT / 2) % SECONDS_PER_SHOT;
        if (second % SECONDS_PER_VISITOR == 5)
            replace_the_oldest(s, visitor);
        if (since_shot == 0) {
            assert_ok(world, crowd_set_atmosphere(world, CROWD_ATMOSPHERE_TENSION));
            assert_ok(world, crowd_report_incident(world, &shot));
        }
        pass_a_second(world, events);
        for (uint32_t i = 0; i < LENGTH(metres); i++)
            metres[i] += speed_of(world, s->lifelong[i]);
        for (uint32_t i = 0; i < VISITORS && since_shot < 10; i++)
            fleeing += speed_of(world, s->passing[i]) > 2;
    }
    take_down_stall(world, up);
    assert_near(events[CROWD_EVENT_SPAWNED], 360, 1);
    assert_between(least_and_mean(metres, RESIDENTS, &walked), 250, 2 * HOUR);
    assert_between(least_and_mean(metres + RESIDENTS, CARS, &driven), 2000, 20 * HOUR);
    return (measures){{"m walked", "m driven", "left", "s of flight"},
                      {walked, driven, events[CROWD_EVENT_EXITED], fleeing}};
}

static void heal_everyone(crowd_world *world)
{
    crowd_column columns[] = {
        {CROWD_FIELD_INJURY, CROWD_TYPE_F32, &(float){0}},
        {CROWD_FIELD_HEALTH, CROWD_TYPE_U8, &(uint8_t){CROWD_HEALTH_HEALTHY}}};
    assert_ok(world, crowd_write(world, NULL, columns, LENGTH(columns), 1));
}

/* The officers and seekers stay for good, so their injuries and spent rounds are made up for. */
static measures an_hour_at_the_gate(scene *s)
{
    crowd_world *world = s->world;
    double events[64] = {0};
    crowd_agent_def protester = agent_at(CROWD_ROLE_DEMONSTRATOR, 0, 0);
    protester.hostility = 1;
    protester.arousal = 90;
    crowd_nlw_def gas = crowd_nlw_def_default();
    assert_ok(world, crowd_nlw_preset(world, "tear_gas", &gas));
    gas.position = (crowd_vec3){-2, 0, 0};
    gas.duration = SECONDS_PER_CLASH;
    crowd_squad_def rearming = crowd_squad_def_default();
    rearming.ladder = "heavy_handed";
    assert_ok(world, crowd_command_squad(world, 1, &rearming));
    for (uint32_t second = 0; second < HOUR; second++) {
        if (second % SECONDS_PER_CLASH == 0)
            heal_everyone(world);
        for (uint32_t i = 0; i < VISITORS && second % SECONDS_PER_CLASH == 0; i++) {
            (void)crowd_remove_agent(world, s->passing[i]); /* unless it has been led away */
            s->passing[i] = spawn_in(world, s->square, protester);
        }
        if (second % 30 == 0)
            spawn_in(world, s->streets, agent_at(CROWD_ROLE_TARGET, 0, 0));
        if (second % SECONDS_PER_CLASH == 30)
            deploy(world, gas);
        pass_a_second(world, events);
    }
    return (measures){{"hits", "shouts", "decisions", "found"},
                      {events[CROWD_EVENT_NLW_HIT], events[CROWD_EVENT_SHOUT],
                       events[CROWD_EVENT_DECISION], events[CROWD_EVENT_FOUND]}};
}

static void assert_alike(uint32_t hour, measures now, measures usual)
{
    print_message("hour %u:", hour);
    for (uint32_t i = 0; now.names[i]; i++)
        print_message("  %.0f %s", now.values[i], now.names[i]);
    print_message("\n");
    for (uint32_t i = 0; now.names[i]; i++) {
        assert_true(usual.values[i] > 0);
        assert_between(now.values[i], usual.values[i] / 1.5, usual.values[i] * 1.5);
    }
}

/* Returns the first hour's measures. */
static measures soak(scene s, measures (*an_hour)(scene *), uint32_t hours)
{
    uint64_t first_tick = info_of(s.world).ticks, memory = 0;
    measures first = {0};
    for (uint32_t hour = 1; hour <= hours; hour++) {
        measures now = an_hour(&s);
        crowd_world_info info = info_of(s.world);
        if (hour == 1) {
            first = now;
            memory = info.memory_bytes;
        }
        assert_alike(hour, now, first);
        assert_int_equal(info.ticks - first_tick, (uint64_t)hour * HOUR * CROWD_TICKS_PER_SECOND);
        assert_near(info.time, (double)info.ticks / CROWD_TICKS_PER_SECOND, 0);
        assert_int_equal(info.memory_bytes, memory);
        assert_int_equal(info.events_dropped, 0);
    }
    crowd_world_destroy(s.world);
    return first;
}

TEST(a_town_lives_each_hour_as_its_first_even_at_the_end_of_the_clock)
{
    measures first = soak(town_from(0), an_hour_in_town, soak_hours());
    uint32_t last_hour = LAST_TICK / (HOUR * CROWD_TICKS_PER_SECOND);
    scene late = town_from((last_hour - 1) * HOUR * CROWD_TICKS_PER_SECOND);
    assert_alike(last_hour, soak(late, an_hour_in_town, 1), first);
}

TEST(officers_and_seekers_work_each_hour_as_their_first)
{
    crowd_world *world = LOAD(all_packs, "timeline=[]", "crowds.public.count=0", "search.faulty=0",
                              "search.seekers_to_find=1");
    scene s = {world, add_circle(world, -2, 0, 3),
               add_area(world, "POLYGON ((0 8, 19 8, 19 19, 0 19, 0 8))")};
    soak(s, an_hour_at_the_gate, soak_hours());
}

RUN_TESTS(CASE(a_town_lives_each_hour_as_its_first_even_at_the_end_of_the_clock),
          CASE(officers_and_seekers_work_each_hour_as_their_first))
