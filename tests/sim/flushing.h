/* The mode, usual in games, in which numbers too small to be normal are read and written as 0. */
#ifndef TESTS_SIM_FLUSHING_H
#define TESTS_SIM_FLUSHING_H

#include <stdbool.h>
#include <stdint.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

static inline void set_flush_to_zero(bool is_on)
{
#ifdef __SSE__
    _mm_setcsr(is_on ? _mm_getcsr() | 0x8040 : _mm_getcsr() & ~0x8040U);
#elif defined(__aarch64__)
    uint64_t modes, flush = 1U << 24;
    __asm__ volatile("mrs %0, fpcr" : "=r"(modes));
    __asm__ volatile("msr fpcr, %0" : : "r"(is_on ? modes | flush : modes & ~flush));
#else
    (void)is_on;
#endif
}

#endif
