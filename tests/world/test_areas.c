/* Areas, against sums over every edge. */
#include "world/areas.h"

#include "support/stage.h"

enum { MOST_POINTS = 1200, MOST_RINGS = 6 };

static error last;
static allocator from_libc = {.error = &last};

typedef struct drawing {
    vec2 points[MOST_POINTS];
    crowd_ring rings[MOST_RINGS];
    uint32_t point_count, ring_count;
} drawing;

/* A jagged ring, running either way round, that holds the disc of 0.6 times its radius. */
static void add_star(drawing *d, uint64_t *seed, vec2 centre, float radius, bool is_hole)
{
    uint32_t count = 8 + draw_below(seed, 190);
    float turn = (draw_below(seed, 2) ? 2.0F : -2.0F) * PI_F / (float)count;
    d->rings[d->ring_count++] = (crowd_ring){count, is_hole};
    for (uint32_t i = 0; i < count; i++)
        d->points[d->point_count++] =
            add_scaled(centre, direction_of(turn * (float)i), radius * draw_between(seed, 0.7F, 1));
}

static vec2 draw_point(uint64_t *seed, float reach)
{
    float x = draw_between(seed, -reach, reach);
    return (vec2){x, draw_between(seed, -reach, reach)};
}

/* Up to three polygons that often overlap, some with a hole. */
static area *draw_area(drawing *d, uint64_t *seed)
{
    d->point_count = d->ring_count = 0;
    for (uint32_t left = 1 + draw_below(seed, 3); left; left--) {
        vec2 centre = draw_point(seed, 10);
        float radius = draw_between(seed, 5, 10);
        add_star(d, seed, centre, radius, false);
        if (draw_below(seed, 2))
            add_star(d, seed, centre, radius / 2, true);
    }
    last.status = CROWD_OK;
    area *a = area_from_outline(&from_libc,
                                (outline){d->points, d->rings, d->point_count, d->ring_count});
    assert_non_null(a);
    return a;
}

typedef struct verdict {
    bool is_inside;
    float from_edge;
} verdict;

static verdict judge(const drawing *d, vec2 p)
{
    verdict v = {false, INFINITY};
    bool is_in_polygon = false;
    const vec2 *points = d->points;
    for (const crowd_ring *r = d->rings; r < d->rings + d->ring_count; points += r++->point_count) {
        bool is_in_ring = false;
        for (uint32_t i = 0; i < r->point_count; i++) {
            vec2 a = points[i], b = points[(i + 1) % r->point_count];
            if ((a.x > p.x) != (b.x > p.x))
                is_in_ring ^= p.y < a.y + ((double)p.x - a.x) / (b.x - a.x) * (b.y - a.y);
            v.from_edge = fminf(v.from_edge, distance_between(p, nearest_on_segment(p, a, b)));
        }
        v.is_inside |= !r->is_hole && is_in_polygon;
        is_in_polygon = r->is_hole ? is_in_polygon && !is_in_ring : is_in_ring;
    }
    v.is_inside |= is_in_polygon;
    return v;
}

TEST(an_area_holds_what_any_of_its_polygons_does)
{
    static drawing d;
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        area *a = draw_area(&d, &seed);
        assert_true(judge(&d, a->middle).is_inside);
        for (int i = 0; i < 300; i++) {
            vec2 p = draw_point(&seed, 20);
            if (i % 2) /* level with a corner, where crossings are easily miscounted */
                p.y = d.points[draw_below(&seed, d.point_count)].y;
            verdict v = judge(&d, p);
            assert_true(area_holds(a, p) == v.is_inside || v.from_edge < 1e-4F);
        }
        arena_release(&a->memory);
    }
}

TEST(an_area_meets_a_box_that_holds_some_of_it_and_none_that_is_clear_of_it)
{
    static drawing d;
    uint64_t seed = 4;
    for (int round = 0; round < 60; round++) {
        area *a = draw_area(&d, &seed);
        for (int i = 0; i < 100; i++) {
            vec2 middle = draw_point(&seed, 20);
            float half = draw_between(&seed, 0.01F, 4);
            verdict v = judge(&d, middle);
            bool meets = area_meets(a, box_round(middle, half));
            assert_true(!meets || v.is_inside || v.from_edge < 1.42F * half);
            for (int tries = 0; !meets && tries < 10; tries++)
                assert_false(judge(&d, add(middle, draw_point(&seed, half))).is_inside);
        }
        arena_release(&a->memory);
    }
}

TEST(the_nearest_point_is_inside_and_no_further_than_it_need_be)
{
    static drawing d;
    uint64_t seed = 2;
    for (int round = 0; round < 60; round++) {
        area *a = draw_area(&d, &seed);
        for (int i = 0; i < 100; i++) {
            vec2 p = draw_point(&seed, 25), nearest = area_nearest(a, p, 0.3F);
            verdict v = judge(&d, p);
            assert_true(judge(&d, nearest).is_inside);
            assert_between(distance_between(p, nearest), 0, v.is_inside ? 0 : v.from_edge + 0.6);
        }
        arena_release(&a->memory);
    }
}

static uint32_t cell_of(vec2 p)
{
    return (uint32_t)((p.x + 20) / 5) * 8 + (uint32_t)((p.y + 20) / 5);
}

TEST(random_points_are_uniform_even_where_polygons_or_their_boxes_overlap)
{
    enum { DRAWS = 10000 };
    static drawing d;
    uint64_t seed = 3;
    dice rolls = {0};
    for (int round = 0; round < 12; round++) {
        area *a = draw_area(&d, &seed);
        double rolled[64] = {0}, sieved[64] = {0};
        for (int i = 0; i < DRAWS; i++) {
            vec2 p;
            assert_true(area_roll(a, &rolls, &p) && area_holds(a, p));
            rolled[cell_of(p)]++;
            do
                p = draw_point(&seed, 20);
            while (!area_holds(a, p));
            sieved[cell_of(p)]++;
        }
        for (int i = 0; i < 64; i++)
            assert_near(rolled[i], sieved[i], 4.5 * sqrt(rolled[i] + sieved[i]));
        arena_release(&a->memory);
    }
}

TEST(outlines_that_enclose_nothing_are_refused)
{
    static const struct {
        vec2 points[6];
        crowd_ring rings[2];
        uint32_t point_count, ring_count;
        const char *words;
    } rows[] = {
        {{{0, 0}}, {{0, 0}}, 0, 1, "encloses nothing"},
        {{{0, 0}, {1, 1}, {2, 2}}, {{3, 0}}, 3, 1, "not in line"},
        {{{0, 0}, {1, 1}, {1, 0}, {0, 1}}, {{4, 0}}, 4, 1, "cross itself"},
        {{{0, 0}, {1, 0}, {NAN, 1}}, {{3, 0}}, 3, 1, "finite"},
        {{{0, 0}, {1, 0}, {0, 1}}, {{3, 1}}, 3, 1, "not a hole"},
        {{{0, 0}, {1, 0}, {0, 1}}, {{4, 0}}, 3, 1, "point_count is 3"},
        {{{0, 0}, {1, 0}, {0, 1}, {0, 0}, {1, 0}, {0, 1}}, {{3, 0}, {3, 1}}, 6, 2, "holes cover"},
    };
    for (uint32_t i = 0; i < LENGTH(rows); i++) {
        last.status = CROWD_OK;
        size_t held = from_libc.bytes_held;
        assert_null(
            area_from_outline(&from_libc, (outline){rows[i].points, rows[i].rings,
                                                    rows[i].point_count, rows[i].ring_count}));
        assert_contains(last.text, rows[i].words);
        assert_int_equal(from_libc.bytes_held, held);
    }
}

TEST(a_ring_with_two_corners_swapped_is_refused_whichever_way_it_runs)
{
    uint64_t seed = 5;
    for (int round = 0; round < 200; round++) {
        float turn = round % 2 ? PI_F / 2 : -PI_F / 2;
        bool is_hole = round / 2 % 2;
        vec2 points[8] = {{-50, -50}, {50, -50}, {50, 50}, {-50, 50}};
        static const float order[] = {0, 1, 3, 2};
        for (uint32_t i = 0; i < 4; i++)
            points[4 + i] = scale(direction_of(turn * order[i]), draw_between(&seed, 5, 20));
        crowd_ring rings[] = {{4, false}, {4, is_hole}};
        last.status = CROWD_OK;
        assert_null(area_from_outline(&from_libc, (outline){points, rings, 8, 2}));
        assert_contains(last.text, "ring 2 of the area crosses itself");
    }
}

TEST(a_speck_of_a_loop_such_as_maps_have_is_passed_over)
{
    const vec2 points[] = {{0, 0}, {10.05F, 0}, {10, -0.05F}, {10, 10}, {0, 10}};
    last.status = CROWD_OK;
    area *a = area_from_outline(&from_libc, (outline){points, &(crowd_ring){5, false}, 5, 1});
    assert_true(a && area_holds(a, (vec2){9, 1}));
    arena_release(&a->memory);
}

RUN_TESTS(CASE(an_area_meets_a_box_that_holds_some_of_it_and_none_that_is_clear_of_it),
          CASE(a_ring_with_two_corners_swapped_is_refused_whichever_way_it_runs),
          CASE(a_speck_of_a_loop_such_as_maps_have_is_passed_over),
          CASE(an_area_holds_what_any_of_its_polygons_does),
          CASE(the_nearest_point_is_inside_and_no_further_than_it_need_be),
          CASE(random_points_are_uniform_even_where_polygons_or_their_boxes_overlap),
          CASE(outlines_that_enclose_nothing_are_refused))
