/* Parallel work, through the host's hook or the built-in pool. */
#ifndef BASE_JOBS_H
#define BASE_JOBS_H

#include "base/maths.h"
#include "base/memory.h"

typedef struct jobs {
    crowd_parallel_for_fn *parallel_for; /* NULL: run everything on the calling thread */
    void *user;
} jobs;

typedef void span_fn(void *context, uint32_t begin, uint32_t end);

/* Covers 0 to `count` in spans of `grain`, which are the same however many threads there are. */
void jobs_run(const jobs *j, span_fn *work, void *context, uint32_t count, uint32_t grain);

/* The same for the spans from one share of them to about another. Returns the share now done. */
float jobs_run_share(const jobs *j, span_fn *work, void *context, uint32_t count, uint32_t grain,
                     range share);

/* Hosts run with flush-to-zero or odd rounding modes, and either would change our bits. */
#if defined(_WIN32) && (defined(__SSE2__) || defined(_M_X64))
/* MinGW's fesetenv(FE_DFL_ENV) leaves the SSE unit as it was. */
#include <xmmintrin.h>
typedef unsigned arithmetic;
#define use_default_arithmetic(hosts) (*(hosts) = _mm_getcsr(), _mm_setcsr(_MM_MASK_MASK))
#define restore_arithmetic(hosts) _mm_setcsr(*(hosts))
#else
#include <fenv.h>
typedef fenv_t arithmetic;
#define use_default_arithmetic(hosts) (fegetenv(hosts), fesetenv(FE_DFL_ENV))
#define restore_arithmetic(hosts) fesetenv(hosts)
#endif

typedef struct thread_pool thread_pool;

/* `threads` counts the caller, who works too. */
thread_pool *thread_pool_start(arena *memory, uint32_t threads, error *e);
void thread_pool_stop(thread_pool *pool);
crowd_parallel_for_fn thread_pool_run;

#endif
