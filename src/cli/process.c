#include "cli/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/diagnostics.h"
#include "base/memory.h"
#include "base/os/heap.h"
#include "base/os/temporary.h"

static atomic_bool stop_requested;
static atomic_int caught_signal;
static char memory_cause[160]; /* written beforehand, as nothing can be allocated then */

void process_set_memory_hint(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    (void)vsnprintf(memory_cause, sizeof memory_cause, format, values);
    va_end(values);
}

static void exit_for_lack_of_memory(size_t bytes)
{
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&reported))
        pause();
    (void)fprintf(stderr, "sploosh: error: out of memory (asked for %zu bytes); %s\n", bytes,
                  *memory_cause ? memory_cause
                                : "try fewer --threads, a smaller --size, or fewer \"cells\" or particles");
    temporaries_remove_own();
    _exit(STATUS_FAILED);
}

/* Otherwise an output file could take a closed stream's number, and receive its messages. */
static void occupy_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0) (void)open("/dev/null", O_RDONLY);
}

void process_prepare(void)
{
    heap_prepare_process();
    memory_on_exhaustion(exit_for_lack_of_memory);
    occupy_closed_streams();
    (void)signal(SIGXFSZ, SIG_IGN); /* the write fails instead, as on a full disk */
}

static void request_stop(int number)
{
    caught_signal = number;
    stop_requested = true;
}

const atomic_bool *process_catch_signals(void)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction action;
        sigaction(SIGNALS[i], NULL, &action);
        if (SIGNALS[i] == SIGHUP && action.sa_handler == SIG_IGN) continue; /* under nohup */
        action = (struct sigaction){.sa_handler = request_stop, .sa_flags = SA_RESTART};
        sigaction(SIGNALS[i], &action, NULL);
    }
    (void)signal(SIGPIPE, SIG_IGN); /* a job outlives the reader of its progress */
    return &stop_requested;
}

void process_reraise_signal(void)
{
    if (!caught_signal) return;
    (void)signal(caught_signal, SIG_DFL);
    (void)raise(caught_signal);
}
