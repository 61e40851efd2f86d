#include "base/jobs.h"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

typedef struct batch {
    span_fn *work;
    void *context;
    uint32_t count, grain, first_span;
} batch;

static void run_span(const batch *b, uint32_t index)
{
    index += b->first_span;
    b->work(b->context, index * b->grain, min_u((index + 1) * b->grain, b->count));
}

#ifdef __SSE2__
/* Tasks call no libc that heeds the x87 unit, whose state takes far longer to save than this. */
static void run_span_on_any_thread(void *context, uint32_t index)
{
    unsigned hosts = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK);
    run_span(context, index);
    _mm_setcsr(hosts);
}
#else
static void run_span_on_any_thread(void *context, uint32_t index)
{
    arithmetic hosts;
    use_default_arithmetic(&hosts);
    run_span(context, index);
    restore_arithmetic(&hosts);
}
#endif

float jobs_run_share(const jobs *j, span_fn *work, void *context, uint32_t count, uint32_t grain,
                     range share)
{
    uint32_t all = (count + grain - 1) / grain;
    batch b = {work, context, count, grain, (uint32_t)((double)share.low * all + 0.5)};
    uint32_t end = (uint32_t)((double)share.high * all + 0.5), spans = end - b.first_span;
    if (j->parallel_for && spans > 1)
        j->parallel_for(j->user, run_span_on_any_thread, &b, spans);
    else
        for (uint32_t i = 0; i < spans; i++)
            run_span(&b, i);
    return end == all ? 1 : (float)end / (float)all;
}

void jobs_run(const jobs *j, span_fn *work, void *context, uint32_t count, uint32_t grain)
{
    jobs_run_share(j, work, context, count, grain, (range){0, 1});
}
