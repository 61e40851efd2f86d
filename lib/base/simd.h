/* A small vector type. A kernel includes this after defining one of SIMD_AVX2, SIMD_SSE2,
 * SIMD_NEON and SIMD_WASM, or none, and gets the same bits from each: only exactly rounded
 * operations are offered. */
#ifndef BASE_SIMD_H
#define BASE_SIMD_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PICKED(from, at) (from)[(at)[0]], (from)[(at)[1]], (from)[(at)[2]], (from)[(at)[3]]

#if defined(SIMD_AVX2) || defined(SIMD_SSE2)

#ifdef SIMD_AVX2
#include <immintrin.h>
#define LANES 8
#define INTRINSIC(name) _mm256_##name##_ps
#define v_less(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define v_pick(from, at) _mm256_setr_ps(PICKED(from, at), PICKED(from, (at) + 4))
#define v_load_quad(from, at, i) _mm256_loadu2_m128((from) + (at)[(i) + 4], (from) + (at)[i])
#define v_store_quad(to, i, a)                                                                     \
    _mm256_storeu2_m128((to) + 4 * (size_t)(i) + 16, (to) + 4 * (size_t)(i), a)
typedef __m256 lanes;
#else
#include <emmintrin.h>
#define LANES 4
#define INTRINSIC(name) _mm_##name##_ps
#define v_less(a, b) _mm_cmplt_ps(a, b)
#define v_pick(from, at) _mm_setr_ps(PICKED(from, at))
typedef __m128 lanes;
#endif

typedef lanes lane_mask;

#define v_all(x) INTRINSIC(set1)(x)
#define v_load(from) INTRINSIC(loadu)(from)
#define v_store(to, a) INTRINSIC(storeu)(to, a)
#define v_add(a, b) INTRINSIC(add)(a, b)
#define v_sub(a, b) INTRINSIC(sub)(a, b)
#define v_mul(a, b) INTRINSIC(mul)(a, b)
#define v_div(a, b) INTRINSIC(div)(a, b)
#define v_sqrt(a) INTRINSIC(sqrt)(a)
#define v_min(a, b) INTRINSIC(min)(a, b)
#define v_max(a, b) INTRINSIC(max)(a, b)
#define v_abs(a) INTRINSIC(andnot)(v_all(-0.0F), a)
#define v_both(m, n) INTRINSIC (and)(m, n)
#define v_bits(m) ((uint32_t)INTRINSIC(movemask)(m))
#define v_where(m, a) INTRINSIC (and)(m, a)
#define v_zip_low(a, b) INTRINSIC(unpacklo)(a, b)
#define v_zip_high(a, b) INTRINSIC(unpackhi)(a, b)

static inline lanes v_choose(lane_mask m, lanes a, lanes b)
{
#ifdef SIMD_AVX2
    return _mm256_blendv_ps(b, a, m);
#else
    return _mm_or_ps(_mm_and_ps(m, a), _mm_andnot_ps(m, b));
#endif
}

#elif defined(SIMD_NEON)

#include <arm_neon.h>

#define LANES 4
typedef float32x4_t lanes;
typedef uint32x4_t lane_mask;

#define v_all(x) vdupq_n_f32(x)
#define v_load(from) vld1q_f32(from)
#define v_store(to, a) vst1q_f32(to, a)
#define v_add(a, b) vaddq_f32(a, b)
#define v_sub(a, b) vsubq_f32(a, b)
#define v_mul(a, b) vmulq_f32(a, b)
#define v_div(a, b) vdivq_f32(a, b)
#define v_sqrt(a) vsqrtq_f32(a)
#define v_abs(a) vabsq_f32(a)
#define v_less(a, b) vcltq_f32(a, b)
#define v_both(m, n) vandq_u32(m, n)
#define v_bits(m) vaddvq_u32(vandq_u32(m, vld1q_u32((const uint32_t[]){1, 2, 4, 8})))
#define v_pick(from, at) v_load(((const float[]){PICKED(from, at)}))
#define v_where(m, a) vreinterpretq_f32_u32(vandq_u32(m, vreinterpretq_u32_f32(a)))
#define v_choose(m, a, b) vbslq_f32(m, a, b)
#define v_zip_low(a, b) vzip1q_f32(a, b)
#define v_zip_high(a, b) vzip2q_f32(a, b)

/* Arm's own minimum and maximum treat NaN and the sign of zero differently from a comparison. */
static inline lanes v_min(lanes a, lanes b)
{
    return v_choose(v_less(a, b), a, b);
}

static inline lanes v_max(lanes a, lanes b)
{
    return v_choose(v_less(b, a), a, b);
}

#elif defined(SIMD_WASM)

#include <wasm_simd128.h>

#define LANES 4
typedef v128_t lanes;
typedef v128_t lane_mask;

#define v_all(x) wasm_f32x4_splat(x)
#define v_load(from) wasm_v128_load(from)
#define v_store(to, a) wasm_v128_store(to, a)
#define v_add(a, b) wasm_f32x4_add(a, b)
#define v_sub(a, b) wasm_f32x4_sub(a, b)
#define v_mul(a, b) wasm_f32x4_mul(a, b)
#define v_div(a, b) wasm_f32x4_div(a, b)
#define v_sqrt(a) wasm_f32x4_sqrt(a)
#define v_min(a, b) wasm_f32x4_pmin(b, a) /* swapped, so that a tie or a NaN gives b */
#define v_max(a, b) wasm_f32x4_pmax(b, a)
#define v_abs(a) wasm_f32x4_abs(a)
#define v_less(a, b) wasm_f32x4_lt(a, b)
#define v_both(m, n) wasm_v128_and(m, n)
#define v_bits(m) ((uint32_t)wasm_i32x4_bitmask(m))
#define v_pick(from, at) v_load(((const float[]){PICKED(from, at)}))
#define v_where(m, a) wasm_v128_and(m, a)
#define v_choose(m, a, b) wasm_v128_bitselect(a, b, m)
#define v_zip_low(a, b) wasm_i32x4_shuffle(a, b, 0, 4, 1, 5)
#define v_zip_high(a, b) wasm_i32x4_shuffle(a, b, 2, 6, 3, 7)

#else

#include "base/maths.h"

#define LANES 1
typedef float lanes;
typedef bool lane_mask;

#define v_all(x) (x)
#define v_load(from) (*(from))
#define v_store(to, a) (*(to) = (a))
#define v_add(a, b) ((a) + (b))
#define v_sub(a, b) ((a) - (b))
#define v_mul(a, b) ((a) * (b))
#define v_div(a, b) ((a) / (b))
#define v_sqrt(a) sqrtf(a)
#define v_min(a, b) min_f(a, b)
#define v_max(a, b) max_f(a, b)
#define v_abs(a) fabsf(a)
#define v_less(a, b) ((a) < (b))
#define v_both(m, n) ((m) && (n))
#define v_bits(m) ((uint32_t)(m))
#define v_pick(from, at) ((from)[*(at)])
#define v_where(m, a) ((m) ? (a) : 0.0F)
#define v_choose(m, a, b) ((m) ? (a) : (b))

#endif

#if LANES == 4
#define v_load_quad(from, at, i) v_load((from) + (at)[i])
#define v_store_quad(to, i, a) v_store((to) + 4 * (size_t)(i), a)
#endif

/* Four numbers in each lane, which lie side by side in memory. */
typedef struct lanes4 {
    lanes a, b, c, d;
} lanes4;

#if LANES > 1
static inline lanes4 v4_transposed(lanes4 q)
{
    lanes ac_low = v_zip_low(q.a, q.c), ac_high = v_zip_high(q.a, q.c);
    lanes bd_low = v_zip_low(q.b, q.d), bd_high = v_zip_high(q.b, q.d);
    return (lanes4){v_zip_low(ac_low, bd_low), v_zip_high(ac_low, bd_low),
                    v_zip_low(ac_high, bd_high), v_zip_high(ac_high, bd_high)};
}
#endif

static inline lanes4 v4_pick(const float *from, const size_t at[LANES])
{
#if LANES > 1
    return v4_transposed((lanes4){v_load_quad(from, at, 0), v_load_quad(from, at, 1),
                                  v_load_quad(from, at, 2), v_load_quad(from, at, 3)});
#else
    return (lanes4){from[*at], from[*at + 1], from[*at + 2], from[*at + 3]};
#endif
}

static inline void v4_store(float *to, lanes4 q)
{
#if LANES > 1
    q = v4_transposed(q);
    v_store_quad(to, 0, q.a);
    v_store_quad(to, 1, q.b);
    v_store_quad(to, 2, q.c);
    v_store_quad(to, 3, q.d);
#else
    to[0] = q.a, to[1] = q.b, to[2] = q.c, to[3] = q.d;
#endif
}

/* These change four floats in memory by four others. */
#if defined(SIMD_AVX2) || defined(SIMD_SSE2)
#define QUAD(op, wide, to, by) _mm_storeu_ps(to, _mm_##op##_ps(_mm_loadu_ps(to), _mm_loadu_ps(by)))
#else
#define QUAD(op, wide, to, by)                                                                     \
    for (size_t quad_at = 0; quad_at < 4; quad_at += LANES)                                        \
    v_store((to) + quad_at, wide(v_load((to) + quad_at), v_load((by) + quad_at)))
#endif
#define quad_add(to, by) QUAD(add, v_add, to, by)
#define quad_subtract(to, by) QUAD(sub, v_sub, to, by)
#define quad_keep_most(to, by) QUAD(max, v_max, to, by)

/* A plane vector in each lane. */
typedef struct lanes2 {
    lanes x, y;
} lanes2;

static inline lanes2 v2_all(float x, float y)
{
    return (lanes2){v_all(x), v_all(y)};
}

static inline lanes2 v2_load(const float *x, const float *y)
{
    return (lanes2){v_load(x), v_load(y)};
}

/* From pairs that lie side by side. */
static inline lanes2 v2_pick(const float *from, const size_t at[LANES])
{
#if defined(SIMD_AVX2)
    __m128 pairs[4];
    for (size_t i = 0; i < 4; i++)
        pairs[i] = _mm_loadh_pi(_mm_castsi128_ps(_mm_loadl_epi64((const void *)(from + at[2 * i]))),
                                (const void *)(from + at[2 * i + 1]));
    lanes low = _mm256_set_m128(pairs[2], pairs[0]), high = _mm256_set_m128(pairs[3], pairs[1]);
    return (lanes2){_mm256_shuffle_ps(low, high, 0x88), _mm256_shuffle_ps(low, high, 0xdd)};
#else
    return (lanes2){v_pick(from, at), v_pick(from + 1, at)};
#endif
}

static inline void v2_store(float *x, float *y, lanes2 a)
{
    v_store(x, a.x);
    v_store(y, a.y);
}

static inline lanes2 v2_add(lanes2 a, lanes2 b)
{
    return (lanes2){v_add(a.x, b.x), v_add(a.y, b.y)};
}

static inline lanes2 v2_choose(lane_mask m, lanes2 a, lanes2 b)
{
    return (lanes2){v_choose(m, a.x, b.x), v_choose(m, a.y, b.y)};
}

static inline lanes2 v2_sub(lanes2 a, lanes2 b)
{
    return (lanes2){v_sub(a.x, b.x), v_sub(a.y, b.y)};
}

static inline lanes2 v2_scale(lanes2 a, lanes factor)
{
    return (lanes2){v_mul(a.x, factor), v_mul(a.y, factor)};
}

static inline lanes2 v2_add_scaled(lanes2 a, lanes2 b, lanes factor)
{
    return (lanes2){v_add(a.x, v_mul(b.x, factor)), v_add(a.y, v_mul(b.y, factor))};
}

static inline lanes v2_dot(lanes2 a, lanes2 b)
{
    return v_add(v_mul(a.x, b.x), v_mul(a.y, b.y));
}

static inline lanes v2_cross(lanes2 a, lanes2 b)
{
    return v_sub(v_mul(a.x, b.y), v_mul(a.y, b.x));
}

/* `a` plus `slope` times itself turned to the left. */
static inline lanes2 v2_veered(lanes2 a, lanes slope)
{
    return (lanes2){v_sub(a.x, v_mul(a.y, slope)), v_add(a.y, v_mul(a.x, slope))};
}

static inline lanes2 v2_at_most(lanes2 a, lanes limit)
{
    lanes length = v_max(v_sqrt(v2_dot(a, a)), v_all(1e-20F));
    return v2_scale(a, v_min(v_div(limit, length), v_all(1.0F)));
}

static inline lanes v_clamp(lanes a, float low, float high)
{
    return v_min(v_max(a, v_all(low)), v_all(high));
}

/* 1 where a is 0, falling to 0 where a reaches 1 / slope. */
static inline lanes v_fade(lanes a, lanes slope)
{
    return v_max(v_sub(v_all(1.0F), v_mul(a, slope)), v_all(0.0F));
}

#endif
