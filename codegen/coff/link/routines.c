/* The start-up code does this, where each list is a range of sections that are sorted by name:
 *
 *     __getmainargs(&argc, &argv, &environment, 0, &mode);
 *     atexit($finish);                  which runs the destructors, .CRT$XTA to .CRT$XTZ
 *     _initterm(.CRT$XCA, .CRT$XCZ);    the constructors
 *     exit(main(argc, argv, environment));
 *
 * It calls through the import pointers, so a program is free to define those names itself. */
#include "codegen/coff/link/routines.h"

#include "support/buffer.h"

typedef struct {
    const char *symbol, *listing;
} Routine;

/* jne over the next; ret; mov ecx, 2; int 0x29. That ends the process and lets no handler run; the
 * 2 tells Windows that a cookie was damaged. */
#define RETURN_OR_FAIL "75 01 C3 B9 #2 CD 29 "

/* For the atomic operations, which do as runtime/atomics.c does.
 * again: mov al, 1; xchg [lock], al; test al, al; jz to the end; pause; jmp again */
#define LOCK(address) "B0 01 86 05 " address "$atomic_lock 84 C0 74 04 F3 90 EB F0 "
#define UNLOCK(address) "B2 00 86 15 " address "$atomic_lock " /* mov dl, 0; xchg [lock], dl */

/* push esi; push edi; then the size, the object and the value into ecx, esi and edi */
#define X86_ATOMIC_PROLOGUE "56 57 8B 4C 24 0C 8B 74 24 10 8B 7C 24 14 " LOCK("=")

/* clang-format off */
static const Routine x64_routines[] = {
    {ENTRY_ROUTINE, X64_ROUTINE_PROLOGUE
        "45 31 C9 "                         /* xor r9d, r9d */
        "48 8D 44 24 40 "                   /* lea rax, [rsp + 64]      mode */
        "44 89 08 "                         /* mov [rax], r9d */
        "48 89 44 24 20 "                   /* mov [rsp + 32], rax */
        "4C 8D 44 24 38 "                   /* lea r8, [rsp + 56]       environment */
        "48 8D 54 24 30 "                   /* lea rdx, [rsp + 48]      argv */
        "48 8D 4C 24 28 "                   /* lea rcx, [rsp + 40]      argc */
        "FF 15 <__imp___getmainargs "       /* call */
        "48 8D 0D <$finish "                /* lea rcx */
        "FF 15 <__imp_atexit "              /* call */
        "48 8D 0D <.CRT$XCA "               /* lea rcx */
        "48 8D 15 <.CRT$XCZ "               /* lea rdx */
        "FF 15 <__imp__initterm "           /* call */
        "8B 4C 24 28 "                      /* mov ecx, [rsp + 40] */
        "48 8B 54 24 30 "                   /* mov rdx, [rsp + 48] */
        "4C 8B 44 24 38 "                   /* mov r8, [rsp + 56] */
        "E8 <main "                         /* call */
        "89 C1 "                            /* mov ecx, eax */
        "FF 15 <__imp_exit CC "},           /* call; int3 */
    {"$finish",
        "48 8D 0D <.CRT$XTA "               /* lea rcx */
        "48 8D 15 <.CRT$XTZ "               /* lea rdx */
        "FF 25 <__imp__initterm "},         /* jmp */
    {"_Init_thread_header", X64_ROUTINE_PROLOGUE
        "48 89 4C 24 20 "                   /* mov [rsp + 32], rcx      the guard */
        "48 8B 4C 24 20 "                   /* again: mov rcx, [rsp + 32] */
        "31 C0 83 CA FF "                   /* xor eax, eax; or edx, -1 */
        "F0 0F B1 11 "                      /* lock cmpxchg [rcx], edx  from 0 to -1, for running */
        "FF C0 75 0B "                      /* inc eax; jnz to the end  unless another thread is */
        "8D 48 01 FF 15 <__imp_Sleep "      /* lea ecx, [rax + 1]; call */
        "EB E3 "                            /* jmp again */
        "48 83 C4 48 C3 "},                 /* add rsp, 72; ret */
    {"_Init_thread_footer", "C7 01 " STATIC_IS_READY "C3 "}, /* mov [rcx]; ret */
    {"_Init_thread_abort", "83 21 00 C3 "},                  /* and [rcx], 0; ret */
    {"__security_check_cookie",
        "48 3B 0D <__security_cookie "      /* cmp rcx */
        RETURN_OR_FAIL},
    {"$allow_call", "C3 "},                 /* ret */
    {"$dispatch_call", "FF E0 "},           /* jmp rax */
    {"__atomic_load", LOCK("<") "E9 <$copy_and_unlock "},
    {"__atomic_store", LOCK("<") "49 87 D0 E9 <$copy_and_unlock "}, /* xchg rdx, r8; jmp */
    {"__atomic_compare_exchange", LOCK("<")
        "45 31 D2 49 89 CB "                /* xor r10d, r10d; mov r11, rcx */
        "49 83 EB 01 72 0F "                /* next: sub r11, 1; jc equal */
        "42 8A 04 1A 43 3A 04 18 "          /* mov al, [rdx + r11]; cmp al, [r8 + r11] */
        "74 F0 E9 <$copy_and_unlock "       /* je next; jmp */
        "49 89 D0 4C 89 CA "                /* equal: mov r8, rdx; mov rdx, r9 */
        "41 FF C2 E9 <$copy_and_unlock "},  /* inc r10d; jmp */
    {"$copy_and_unlock",
        "E3 0C 48 FF C9 "                   /* next: jrcxz done; dec rcx */
        "8A 04 0A 41 88 04 08 EB F2 "       /* mov al, [rdx + rcx]; mov [r8 + rcx], al; jmp next */
        UNLOCK("<") "44 89 D0 C3 "},        /* done: mov eax, r10d; ret */
    {"??2@YAPEAX_K@Z", X64_ROUTINE_PROLOGUE /* new */
        "48 83 F9 01 48 83 D1 00 "          /* cmp rcx, 1; adc rcx, 0   at least one byte */
        "E8 <malloc "                       /* call */
        "48 85 C0 74 05 "                   /* test rax, rax; jz over the next */
        "48 83 C4 48 C3 "                   /* add rsp, 72; ret */
        "48 8D 4C 24 20 "                   /* lea rcx, [rsp + 32]      a std::bad_alloc */
        "48 89 41 10 "                      /* mov [rcx + 16], rax */
        "48 8D 05 <$bad_alloc.vtable "      /* lea rax */
        "48 89 01 "                         /* mov [rcx], rax */
        "48 8D 05 <$bad_alloc.message "     /* lea rax */
        "48 89 41 08 "                      /* mov [rcx + 8], rax */
        "48 8D 15 <$bad_alloc.throw "       /* lea rdx */
        "FF 15 <__imp__CxxThrowException CC "}, /* call; int3 */
    {"$exception.copy",
        "48 8D 05 <$exception.vtable "      /* lea rax */
        "48 89 01 "                         /* mov [rcx], rax */
        "0F 10 42 08 0F 11 41 08 "          /* movups xmm0, [rdx + 8]; movups [rcx + 8], xmm0 */
        "48 89 C8 C3 "},                    /* mov rax, rcx; ret */
    {"$exception.destroy", "48 89 C8 C3 "}, /* mov rax, rcx; ret */
    {"$exception.what", "48 8B 41 08 C3 "}, /* mov rax, [rcx + 8]; ret */
    {"??_U@YAPEAX_K@Z", "E9 <??2@YAPEAX_K@Z "},  /* new[] */
    {"??3@YAXPEAX@Z", "E9 <free "},              /* delete */
    {"??3@YAXPEAX_K@Z", "E9 <??3@YAXPEAX@Z "},   /* delete, with a size */
    {"??_V@YAXPEAX@Z", "E9 <??3@YAXPEAX@Z "},    /* delete[] */
    {"??_V@YAXPEAX_K@Z", "E9 <??_V@YAXPEAX@Z "}, /* delete[], with a size */
    {0},
};

static const Routine x86_routines[] = {
    {ENTRY_ROUTINE,
        "6A 00 6A 00 6A 00 6A 00 "          /* push 0, four times       mode, environment, argv, argc */
        "89 E3 "                            /* mov ebx, esp */
        "8D 43 0C 50 6A 00 "                /* lea eax, [ebx + 12]; push eax; push 0 */
        "8D 43 08 50 "                      /* lea eax, [ebx + 8]; push eax */
        "8D 43 04 50 53 "                   /* lea eax, [ebx + 4]; push eax; push ebx */
        "FF 15 =__imp____getmainargs "      /* call */
        "68 =$finish "                      /* push */
        "FF 15 =__imp__atexit "             /* call */
        "68 =.CRT$XCZ 68 =.CRT$XCA "        /* push; push */
        "FF 15 =__imp___initterm "          /* call */
        "89 DC "                            /* mov esp, ebx             main's arguments are there */
        "E8 <_main "                        /* call */
        "50 FF 15 =__imp__exit CC "},       /* push eax; call; int3 */
    {"$finish",
        "68 =.CRT$XTZ 68 =.CRT$XTA "        /* push; push */
        "FF 15 =__imp___initterm "          /* call */
        "83 C4 08 C3 "},                    /* add esp, 8; ret */
    {"__Init_thread_header",
        "8B 4C 24 04 "                      /* again: mov ecx, [esp + 4] */
        "31 C0 83 CA FF "                   /* xor eax, eax; or edx, -1 */
        "F0 0F B1 11 "                      /* lock cmpxchg [ecx], edx  from 0 to -1, for running */
        "40 75 0A "                         /* inc eax; jnz to the end  unless another thread is */
        "6A 01 FF 15 =__imp__Sleep@4 "      /* push 1; call */
        "EB E6 C3 "},                       /* jmp again; ret */
    {"__Init_thread_footer",
        "8B 4C 24 04 "                      /* mov ecx, [esp + 4] */
        "C7 01 " STATIC_IS_READY "C3 "},    /* mov [ecx]; ret */
    {"__Init_thread_abort",
        "8B 4C 24 04 83 21 00 C3 "},        /* mov ecx, [esp + 4]; and [ecx], 0; ret */
    {"@__security_check_cookie@4",
        "3B 0D =___security_cookie "        /* cmp ecx */
        RETURN_OR_FAIL},
    {"$allow_call", "C3 "},                 /* ret */
    {"__except_handler4",                   /* the DLL has all but the image's own cookie */
        "FF 74 24 10 FF 74 24 10 "          /* push [esp + 16], four times: the arguments */
        "FF 74 24 10 FF 74 24 10 "
        "68 =@__security_check_cookie@4 "   /* push */
        "68 =___security_cookie "           /* push */
        "FF 15 =__imp___except_handler4_common " /* call */
        "83 C4 18 C3 "},                    /* add esp, 24; ret */
    {"__seh_longjmp_unwind4@4",             /* as runtime/x86/longjmp4.s */
        "55 53 56 57 "                      /* push ebp, ebx, esi and edi */
        "8B 44 24 14 8B 28 "                /* mov eax, [esp + 20]; mov ebp, [eax] */
        "FF 70 1C FF 70 18 FF 70 28 "       /* push [eax + 28], [eax + 24] and [eax + 40] */
        "FF 15 =__imp___local_unwind4 "     /* call */
        "83 C4 0C 5F 5E 5B 5D C2 04 00 "},  /* add esp, 12; pop the four; ret 4 */
    {"___atomic_load", X86_ATOMIC_PROLOGUE "E9 <$copy_and_unlock "},
    {"___atomic_store", X86_ATOMIC_PROLOGUE "87 F7 E9 <$copy_and_unlock "}, /* xchg esi, edi; jmp */
    {"___atomic_compare_exchange", X86_ATOMIC_PROLOGUE
        "51 56 57 39 C9 "                   /* push ecx, esi and edi; cmp ecx, ecx */
        "F3 A6 5F 5E 59 "                   /* repe cmpsb; pop the three */
        "0F 94 C0 75 06 "                   /* sete al; jne over the next */
        "89 F7 8B 74 24 18 "                /* mov edi, esi; mov esi, [esp + 24] */
        "E9 <$copy_and_unlock "},           /* jmp */
    {"$copy_and_unlock",
        "F3 A4 " UNLOCK("=") "5F 5E C3 "},  /* rep movsb; pop edi; pop esi; ret */
    {"??2@YAPAXI@Z",                        /* new */
        "8B 44 24 04 "                      /* mov eax, [esp + 4] */
        "83 F8 01 83 D0 00 "                /* cmp eax, 1; adc eax, 0   at least one byte */
        "50 E8 <_malloc 59 "                /* push eax; call; pop ecx */
        "85 C0 74 01 C3 "                   /* test eax, eax; jz over the next; ret */
        "50 68 =$bad_alloc.message "        /* push eax; push           a std::bad_alloc */
        "68 =$bad_alloc.vtable 89 E0 "      /* push; mov eax, esp */
        "68 =$bad_alloc.throw 50 "          /* push; push eax */
        "FF 15 =__imp___CxxThrowException@8 CC "}, /* call; int3 */
    {"$exception.copy",
        "C7 01 =$exception.vtable "         /* mov [ecx] */
        "8B 54 24 04 "                      /* mov edx, [esp + 4] */
        "8B 42 04 89 41 04 "                /* mov eax, [edx + 4]; mov [ecx + 4], eax */
        "8B 42 08 89 41 08 "                /* mov eax, [edx + 8]; mov [ecx + 8], eax */
        "89 C8 C2 04 00 "},                 /* mov eax, ecx; ret 4 */
    {"$exception.destroy", "89 C8 C2 04 00 "}, /* mov eax, ecx; ret 4 */
    {"$exception.what", "8B 41 04 C3 "},    /* mov eax, [ecx + 4]; ret */
    {"??_U@YAPAXI@Z", "E9 <??2@YAPAXI@Z "}, /* new[] */
    {"??3@YAXPAX@Z", "E9 <_free "},         /* delete */
    {"??3@YAXPAXI@Z", "E9 <??3@YAXPAX@Z "}, /* delete, with a size */
    {"??_V@YAXPAX@Z", "E9 <??3@YAXPAX@Z "}, /* delete[] */
    {"??_V@YAXPAXI@Z", "E9 <??_V@YAXPAX@Z "}, /* delete[], with a size */
    {0},
};
/* clang-format on */

/* The 32-bit DLLs have these functions for `double` alone. */
static const char *x86_float_routine(Arena *arena, Text symbol)
{
    static const struct {
        const char *symbol;
        int operands;
    } functions[] = {{"_acosf", 1},  {"_asinf", 1}, {"_atanf", 1},  {"_ceilf", 1}, {"_cosf", 1},
                     {"_coshf", 1},  {"_expf", 1},  {"_floorf", 1}, {"_logf", 1},  {"_log10f", 1},
                     {"_sinf", 1},   {"_sinhf", 1}, {"_sqrtf", 1},  {"_tanf", 1},  {"_tanhf", 1},
                     {"_atan2f", 2}, {"_fmodf", 2}, {"_powf", 2}};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!text_is(symbol, functions[i].symbol))
            continue;
        Buffer listing = {.arena = arena};
        ehc_put_string(&listing, "83 EC 10 ");             /* sub esp, 16 */
        ehc_put_string(&listing, "D9 44 24 14 DD 1C 24 "); /* widen [esp + 20] into [esp] */
        if (functions[i].operands == 2)
            ehc_put_string(&listing, "D9 44 24 18 DD 5C 24 08 "); /* [esp + 24] into [esp + 8] */
        ehc_put_format(&listing, "E8 <%.*s ", (int)symbol.length - 1, symbol.bytes);
        ehc_put_string(&listing, "D9 1C 24 D9 04 24 "); /* round the result to float */
        ehc_put_string(&listing, "83 C4 10 C3 ");       /* add esp, 16; ret */
        return ehc_buffer_string(&listing);
    }
    return NULL;
}

const char *ehc_find_routine(Arena *arena, Target target, Text symbol)
{
    const Routine *routine = target == TARGET_X64 ? x64_routines : x86_routines;
    for (; routine->symbol; routine++)
        if (text_is(symbol, routine->symbol))
            return routine->listing;
    return target == TARGET_X86 ? x86_float_routine(arena, symbol) : NULL;
}
