/* What stops a line along the ground, and what the line costs. */
#include "space/walls.h"

/* A door built exactly as wide as a body lets it through. */
#define WIDTH_TOLERANCE 0.001F

enum { MOST_CROSSINGS = 64 };

bool walls_hold(const walls *all, const area *a, spot at)
{
    return area_holds(a, at.point) && (a->z == CROWD_ON_GROUND || !has_relief(all->surface) ||
                                       surface_sheet_for(all->surface, at.point, a->z) == at.sheet);
}

static bool is_free(const walls *all, spot at, bool are_doors_open)
{
    if (at.sheet == NO_SHEET || (all->walkable && !area_holds(all->walkable, at.point)) ||
        (has_relief(all->surface) && all->surface->sheets[at.sheet].kind == CROWD_GROUND_ESCALATOR))
        return false;
    uint32_t place;
    for (item_walk walk = items_in(&all->solid_cells, (box){at.point, at.point});
         next_item(&walk, &place);) {
        const solid *s = &all->solids[place];
        const crowd_obstacle_def *def = &s->obstacle.def;
        if (!s->is_gone && !def->is_open && !(def->is_door && are_doors_open) && !is_patch(s) &&
            walls_hold(all, s->area, at))
            return false;
    }
    return true;
}

bool walls_is_free(const walls *all, spot at)
{
    return is_free(all, at, false);
}

bool walls_can_be_free(const walls *all, spot at)
{
    return is_free(all, at, true);
}

static inline item_walk items_on_leg(const cells *index, const leg *l)
{
    return items_along(index, point_on_leg(l, l->start - l->slack),
                       point_on_leg(l, l->stop + l->slack));
}

/* Of the whole line, or above 1 if this leg does not meet it. */
static inline float share_on_leg(const wall *w, const leg *l)
{
    float share = w->sheet == l->sheet ? crossing_share(l->from, l->to, w->from, w->to) : 2;
    return share >= l->start - l->slack && share <= l->stop + l->slack ? share : 2;
}

static inline bool stops(const wall *w, spot from, float width)
{
    return w->is_there && !(w->is_door && (from.barred & THROUGH_DOORS)) &&
           (w->width < width - WIDTH_TOLERANCE || ((from.barred >> w->ground & 1) && w->ground &&
                                                   side_of(w->from, w->to, from.point) > 0));
}

static inline bool is_off_limits(const walls *all, const leg *l, uint32_t barred)
{
    return l->sheet == NO_SHEET || (barred && l->number && all->surface->sheets[l->sheet].kind &&
                                    (barred >> all->surface->sheets[l->sheet].kind & 1));
}

/* The sheet that it comes to, or NO_SHEET if it is stopped. */
static inline uint32_t pass(const walls *all, spot from, vec2 to, float width)
{
    const cells *index = width > 0 ? &all->all_cells : &all->real_cells;
    leg l = first_leg(all->surface, from, to);
    do {
        uint32_t item;
        if (is_off_limits(all, &l, from.barred))
            return NO_SHEET;
        for (item_walk walk = items_on_leg(index, &l); next_item(&walk, &item);) {
            const wall *w = &all->items[item];
            if (w->sheet == l.sheet && stops(w, from, width) && share_on_leg(w, &l) <= 1)
                return NO_SHEET;
        }
    } while (next_leg(all->surface, &l));
    return l.sheet;
}

/* The same on one plane with nothing barred, which is by far the commonest question. */
static bool passes_on_plan(const walls *all, vec2 from, vec2 to, float width)
{
    uint32_t item;
    for (item_walk walk = items_along(width > 0 ? &all->all_cells : &all->real_cells, from, to);
         next_item(&walk, &item);) {
        const wall *w = &all->items[item];
        if (w->width < width - WIDTH_TOLERANCE && w->is_there &&
            crossing_share(from, to, w->from, w->to) <= 1)
            return false;
    }
    return true;
}

bool walls_let_pass(const walls *all, spot from, vec2 to, float width)
{
    if (!all->surface && !from.barred && from.sheet == 0)
        return passes_on_plan(all, from.point, to, width);
    return pass(all, from, to, width) != NO_SHEET;
}

/* A point on a seam is on both its sheets. */
static bool is_same_place(const walls *all, spot at, uint32_t sheet_number)
{
    return at.sheet == sheet_number ||
           (at.sheet != NO_SHEET && sheet_number != NO_SHEET &&
            fabsf(surface_height(all->surface, at, INFINITY) -
                  surface_height(all->surface, (spot){at.point, sheet_number, 0}, -INFINITY)) <
                STEP_UP);
}

bool walls_let_reach(const walls *all, spot from, spot to, float width)
{
    if (!all->surface && !from.barred && (from.sheet | to.sheet) == 0)
        return passes_on_plan(all, from.point, to.point, width);
    return to.sheet != NO_SHEET && is_same_place(all, to, pass(all, from, to.point, width));
}

static float share_before_wall(const walls *all, spot from, vec2 to, float width,
                               bool are_doors_open)
{
    float share = 1;
    leg l = first_leg(all->surface, from, to);
    do {
        uint32_t item;
        if (is_off_limits(all, &l, from.barred))
            return l.start;
        for (item_walk walk = items_on_leg(width > 0 ? &all->all_cells : &all->real_cells, &l);
             next_item(&walk, &item);) {
            const wall *w = &all->items[item];
            if (stops(w, from, width) && !(are_doors_open && w->is_door))
                share = min_f(share, share_on_leg(w, &l));
        }
    } while (share >= 1 && next_leg(all->surface, &l));
    return share;
}

float walls_free_share(const walls *all, spot from, vec2 to, float width)
{
    return share_before_wall(all, from, to, width, false);
}

float walls_open_share(const walls *all, spot from, vec2 to)
{
    return share_before_wall(all, from, to, 0, true);
}

static float narrowest_among(const walls *all, const cells *index, spot from, spot to,
                             uint64_t *comparisons)
{
    float narrowest = 2 * MAX_RADIUS;
    leg l = first_leg(all->surface, from, to.point);
    do {
        uint32_t item;
        for (item_walk walk = items_on_leg(index, &l); next_item(&walk, &item); ++*comparisons) {
            const wall *w = &all->items[item];
            if (!w->is_there || w->width >= narrowest || share_on_leg(w, &l) > 1)
                continue;
            if (!w->is_gap && !w->is_door)
                return -1;
            narrowest = w->is_gap ? w->width + WIDTH_TOLERANCE : 0;
        }
    } while (next_leg(all->surface, &l));
    return is_same_place(all, to, l.sheet) ? narrowest : -1;
}

/* Most lines meet a wall, and are sooner stopped without the gaps. */
float walls_narrowest(const walls *all, spot from, spot to, uint64_t *comparisons)
{
    float widest = narrowest_among(all, &all->real_cells, from, to, comparisons);
    return widest > 0 ? narrowest_among(all, &all->all_cells, from, to, comparisons) : widest;
}

bool walls_find_gap(const walls *all, spot from, vec2 to, crowd_segment *found)
{
    const wall *best = NULL;
    float first = 2;
    leg l = first_leg(all->surface, from, to);
    do {
        uint32_t item;
        for (item_walk walk = items_on_leg(&all->all_cells, &l); next_item(&walk, &item);) {
            const wall *w = &all->items[item];
            float share = w->is_gap && w->is_there ? share_on_leg(w, &l) : 2;
            if (share <= 1 &&
                (!best || w->width < best->width || (w->width == best->width && share < first))) {
                best = w;
                first = share;
            }
        }
    } while (next_leg(all->surface, &l));
    if (best)
        *found = (crowd_segment){best->from, best->to};
    return best != NULL;
}

bool walls_find_section(const walls *all, spot at, vec2 way, float most, crowd_segment *found)
{
    vec2 across = scale(left_of(way), most);
    float left = walls_free_share(all, at, add(at.point, across), 0);
    float right = left < 1 ? walls_free_share(all, at, subtract(at.point, across), 0) : 1;
    *found =
        (crowd_segment){add_scaled(at.point, across, left), add_scaled(at.point, across, -right)};
    return left + right < 1;
}

static uint32_t kinds_at(const walls *all, spot at)
{
    uint32_t kinds = has_relief(all->surface) ? 1U << all->surface->sheets[at.sheet].kind : 1,
             place;
    for (item_walk walk = items_in(&all->solid_cells, (box){at.point, at.point});
         all->patches && next_item(&walk, &place);) {
        const solid *s = &all->solids[place];
        if (is_patch(s) && !s->is_gone && !s->obstacle.def.is_open && walls_hold(all, s->area, at))
            kinds |= 1U << s->obstacle.def.ground;
    }
    return kinds & ~1U;
}

/* Where the leg passes from one kind of ground to another, in order and ending with its own end. */
static uint32_t list_crossings(const walls *all, const leg *l, float shares[MOST_CROSSINGS])
{
    uint32_t count = 1, item;
    shares[0] = l->stop;
    for (item_walk walk = items_on_leg(&all->real_cells, l);
         all->patches && count < MOST_CROSSINGS && next_item(&walk, &item);) {
        const wall *w = &all->items[item];
        float share = w->ground && w->is_there ? share_on_leg(w, l) : 2;
        uint32_t place = 0;
        while (place < count && shares[place] < share)
            place++;
        if (place == count || shares[place] == share || share <= l->start)
            continue;
        for (uint32_t i = count++; i > place; i--)
            shares[i] = shares[i - 1];
        shares[place] = share;
    }
    return count;
}

line_toll walls_toll(const walls *all, spot from, vec2 to)
{
    line_toll sum = {0, 0};
    if (!all->patches && !(all->surface && all->surface->given.stair_count))
        return sum;
    float length = distance_between(from.point, to), shares[MOST_CROSSINGS];
    leg l = first_leg(all->surface, from, to);
    do {
        float start = l.start;
        for (uint32_t i = 0, count = l.sheet == NO_SHEET ? 0 : list_crossings(all, &l, shares);
             i < count; i++) {
            uint32_t kinds =
                kinds_at(all, (spot){point_on_leg(&l, (start + shares[i]) / 2), l.sheet, 0});
            float cost = 1;
            for (uint32_t left = kinds; left; left &= left - 1)
                cost = max_f(cost, all->kinds[lowest_bit(left)].cost);
            sum.extra += (cost - 1) * (shares[i] - start) * length;
            sum.kinds |= kinds;
            start = shares[i];
        }
    } while (next_leg(all->surface, &l));
    return sum;
}
