/* thread_local variables. The loader gives each thread a copy of the section .tls, and calls back
 * as threads start and end, which is when their objects are constructed and destroyed. */
#include "thread_local.h"

typedef void __stdcall ThreadCallback(void *module, unsigned long reason, void *reserved);

typedef struct {
    const char *start, *end;
    unsigned *index;
    ThreadCallback *const *callbacks;
    unsigned zero_fill, alignment; /* the linker sets the alignment */
} TlsDirectory;

typedef struct Destructor {
    Initialiser *destroy;
    struct Destructor *earlier;
} Destructor;

enum { THREAD_STARTS = 2, THREAD_ENDS = 3 };

void *malloc(__SIZE_TYPE__ size);
void free(void *memory);

/* Which of a thread's blocks belongs to this image. The loader chooses. */
unsigned _tls_index;

/* Compiled code tests this before it uses a variable that has a constructor. */
_Thread_local _Bool __tls_guard;

static _Thread_local Destructor *latest_destructor;

#pragma section(".CRT$XDA", read)
#pragma section(".CRT$XDZ", read)
__declspec(allocate(".CRT$XDA")) static Initialiser *const first_initialiser = 0;
__declspec(allocate(".CRT$XDZ")) static Initialiser *const last_initialiser = 0;

void __dyn_tls_on_demand_init(void)
{
    if (__tls_guard)
        return;
    __tls_guard = 1;
    _initterm(&first_initialiser, &last_initialiser);
}

int __tlregdtor(Initialiser *destroy)
{
    Destructor *destructor = malloc(sizeof *destructor);
    if (!destructor)
        return -1;
    *destructor = (Destructor){destroy, latest_destructor};
    latest_destructor = destructor;
    return 0;
}

void __destroy_thread_locals(void)
{
    while (latest_destructor) {
        const Destructor destructor = *latest_destructor;
        free(latest_destructor);
        latest_destructor = destructor.earlier;
        destructor.destroy();
    }
}

void __stdcall __dyn_tls_init(void *module, unsigned long reason, void *reserved)
{
    (void)module;
    (void)reserved;
    if (reason == THREAD_STARTS)
        __dyn_tls_on_demand_init();
    else if (reason == THREAD_ENDS)
        __destroy_thread_locals();
}

#pragma section(".tls", read, write)
#pragma section(".tls$ZZZ", read, write)
__declspec(allocate(".tls")) static char first_variable = 0;
__declspec(allocate(".tls$ZZZ")) static char last_variable = 0;

/* A program's own callbacks land between these two. */
#pragma section(".CRT$XLA", read)
#pragma section(".CRT$XLZ", read)
__declspec(allocate(".CRT$XLA")) static ThreadCallback *const first_callback = __dyn_tls_init;
__declspec(allocate(".CRT$XLZ")) ThreadCallback *const __xl_z = 0;

const TlsDirectory _tls_used = {
    &first_variable, &last_variable, &_tls_index, &first_callback, 0, 0};
