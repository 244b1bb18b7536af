/* The entry point of a program that is linked without Microsoft's start-up code. */
#include "thread_local.h"

int main(int argc, char **argv);
int __getmainargs(int *argc, char ***argv, char ***environment, int expand_wildcards, int *mode);
int atexit(Initialiser *function);
_Noreturn void exit(int status);

/* Compilers mention this in any object that uses floating point. */
int _fltused = 1;

/* Every type descriptor starts with the address of this table. Nothing calls through it. */
const void *const type_info_vtable[1] __asm__("??_7type_info@@6B@") = {0};

/* The linker sorts sections by name, so the constructors in .CRT$XCU land between these two. */
#pragma section(".CRT$XCA", read)
#pragma section(".CRT$XCZ", read)
__declspec(allocate(".CRT$XCA")) static Initialiser *const first_initialiser = 0;
__declspec(allocate(".CRT$XCZ")) static Initialiser *const last_initialiser = 0;

/* Likewise the destructors in .CRT$XTX. */
#pragma section(".CRT$XTA", read)
#pragma section(".CRT$XTZ", read)
__declspec(allocate(".CRT$XTA")) static Initialiser *const first_terminator = 0;
__declspec(allocate(".CRT$XTZ")) static Initialiser *const last_terminator = 0;

static void finish(void)
{
    _initterm(&first_terminator, &last_terminator);
}

void mainCRTStartup(void)
{
    int argc = 0;
    char **argv = 0;
    char **environment = 0;
    int mode = 0;
    __getmainargs(&argc, &argv, &environment, 0, &mode);
    (void)atexit(finish);
    _initterm(&first_initialiser, &last_initialiser);
    __dyn_tls_on_demand_init();
    (void)atexit(__destroy_thread_locals); /* for a program that calls exit itself */
    const int status = main(argc, argv);
    __destroy_thread_locals();
    exit(status);
}
