/* Thread-safe initialisation of a function's static variables. Compiled code does this:
 *
 *     if (guard > _Init_thread_epoch) {
 *         _Init_thread_header(&guard);
 *         if (guard == RUNNING) {
 *             construct, and call _Init_thread_abort(&guard) if that throws
 *             _Init_thread_footer(&guard);
 *         }
 *     }
 *
 * An x86 processor that sees the guard's last value also sees the stores before it. So the epoch
 * need not count: it stays at DONE in every thread. */
enum { NOT_STARTED = 0, RUNNING = -1, DONE = -__INT_MAX__ - 1 };

void __stdcall Sleep(unsigned long milliseconds);

_Thread_local int _Init_thread_epoch = DONE;

void _Init_thread_header(int *guard)
{
    while (__sync_val_compare_and_swap(guard, NOT_STARTED, RUNNING) == RUNNING)
        Sleep(1);
}

void _Init_thread_footer(int *guard)
{
    __atomic_store_n(guard, DONE, __ATOMIC_RELEASE);
}

void _Init_thread_abort(int *guard)
{
    __atomic_store_n(guard, NOT_STARTED, __ATOMIC_RELEASE);
}
