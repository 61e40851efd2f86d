/* The job hook for hosts that have none of their own. */
#include "base/jobs.h"

#ifdef CROWD_HAVE_THREADS

#include "base/threads.h"

/* A tick's phases follow each other faster than a sleeping thread wakes, so idle threads first
 * yield this many times. */
enum { YIELDS_BEFORE_SLEEP = 200 };

/* Each thread has a run of every batch's tasks, and helps with the others' once its own are done.
 * So what one pass leaves in a core's cache is mostly wanted by the same core in the next. */
typedef struct worker {
    thread_pool *pool;
    thread thread;
    counter claims;    /* the end of its run in the high half, the next task in the low */
    char padding[128]; /* keeps the claims in different cache lines */
} worker;

struct thread_pool {
    doorbell posted;
    worker *workers; /* the first is whoever calls */
    uint32_t worker_count, started;
    bool is_stopping;

    /* Written only while nobody holds a task. */
    crowd_task_fn *task;
    void *context;

    counter unfinished;
};

static bool has_unclaimed(uint64_t claims)
{
    return (uint32_t)claims < claims >> 32;
}

static bool has_work(thread_pool *pool)
{
    for (uint32_t i = 0; i < pool->worker_count; i++)
        if (has_unclaimed(counter_read(&pool->workers[i].claims)))
            return true;
    return false;
}

static void work_while_any(thread_pool *pool, uint32_t own)
{
    for (uint32_t i = 0; i < pool->worker_count; i++) {
        counter *run = &pool->workers[(own + i) % pool->worker_count].claims;
        for (uint64_t claims; has_unclaimed(claims = counter_read(run));) {
            if (!counter_raise_from(run, claims))
                continue;
            pool->task(pool->context, (uint32_t)claims);
            counter_lower(&pool->unfinished);
        }
    }
}

static bool wait_for_work(thread_pool *pool)
{
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (has_work(pool))
            return true;
        thread_yield();
    }
    doorbell_lock(&pool->posted);
    while (!pool->is_stopping && !has_work(pool))
        doorbell_wait(&pool->posted);
    bool is_stopping = pool->is_stopping;
    doorbell_unlock(&pool->posted);
    return !is_stopping;
}

static thread_result THREAD_CALL serve(void *given)
{
    const worker *self = given;
    while (wait_for_work(self->pool))
        work_while_any(self->pool, (uint32_t)(self - self->pool->workers));
    return 0;
}

void thread_pool_run(void *user, crowd_task_fn *task, void *context, uint32_t count)
{
    thread_pool *pool = user;
    pool->task = task;
    pool->context = context;
    counter_write(&pool->unfinished, count);
    doorbell_lock(&pool->posted);
    for (uint64_t i = 0, all = pool->worker_count; i < all; i++)
        counter_write(&pool->workers[i].claims, count * (i + 1) / all << 32 | count * i / all);
    doorbell_ring(&pool->posted);
    doorbell_unlock(&pool->posted);
    work_while_any(pool, 0);
    while (counter_read(&pool->unfinished))
        thread_yield();
}

thread_pool *thread_pool_start(arena *memory, uint32_t threads, error *e)
{
    thread_pool *pool = ARENA_NEW(memory, thread_pool, 1);
    worker *workers = ARENA_NEW(memory, worker, threads);
    if (!pool || !workers)
        return NULL;
    *pool = (thread_pool){.posted = DOORBELL_AT_REST, .workers = workers, .worker_count = threads};
    for (pool->started = 1; pool->started < threads; pool->started++) {
        worker *next = &workers[pool->started];
        next->pool = pool;
        if (!thread_start(&next->thread, serve, next)) {
            error_set(e, CROWD_ERROR_MEMORY, "the system gave only %u of %u threads", pool->started,
                      threads);
            thread_pool_stop(pool);
            return NULL;
        }
    }
    return pool;
}

void thread_pool_stop(thread_pool *pool)
{
    doorbell_lock(&pool->posted);
    pool->is_stopping = true;
    doorbell_ring(&pool->posted);
    doorbell_unlock(&pool->posted);
    for (uint32_t i = 1; i < pool->started; i++)
        thread_join(pool->workers[i].thread);
    doorbell_destroy(&pool->posted);
}

#else

thread_pool *thread_pool_start(arena *memory, uint32_t threads, error *e)
{
    (void)memory;
    error_set(e, CROWD_ERROR_UNSUPPORTED,
              "threads is %u, but this build has no thread pool; use 1, or set parallel_for",
              threads);
    return NULL;
}

/* With no pool to pass, neither of these is reached. */
void thread_pool_stop(thread_pool *pool)
{
    (void)pool;
}

void thread_pool_run(void *user, crowd_task_fn *task, void *context, uint32_t count)
{
    (void)user;
    for (uint32_t i = 0; i < count; i++)
        task(context, i);
}

#endif
