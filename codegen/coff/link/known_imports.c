/* All these DLLs are part of Wine, and all but vcruntime140_1.dll of Windows 10 and later.
 *
 * C++ exceptions come from ucrtbase.dll, as vcruntime140.dll is installed only with Microsoft's
 * redistributable. They must all come from one DLL, since each keeps its own record of the catches
 * in progress. */
#include "codegen/coff/link/known_imports.h"

const char *const ehc_system_dll_names[SYSTEM_DLL_COUNT] = {[DLL_KERNEL32] = "kernel32.dll",
                                                            [DLL_MSVCRT] = "msvcrt.dll",
                                                            [DLL_NTDLL] = "ntdll.dll",
                                                            [DLL_UCRTBASE] = "ucrtbase.dll",
                                                            [DLL_VCRUNTIME_1] =
                                                                "vcruntime140_1.dll"};

/* A space follows each name. On x86, `@` and the size of the arguments mark a stdcall function. */
static const struct {
    SystemDll dll;
    Target only_on;
    const char *names;
} lists[] = {
    {DLL_KERNEL32, TARGET_UNSPECIFIED,
     "AcquireSRWLockExclusive@4 CloseHandle@4 CreateEventA@16 CreateThread@24 "
     "DeleteCriticalSection@4 EnterCriticalSection@4 ExitProcess@4 ExitThread@4 FreeLibrary@4 "
     "GetCurrentThreadId@0 GetExitCodeThread@8 GetFileAttributesA@4 GetFullPathNameA@16 "
     "GetLastError@0 GetProcAddress@8 InitializeCriticalSection@4 LeaveCriticalSection@4 "
     "QueryPerformanceCounter@4 QueryPerformanceFrequency@4 "
     "LoadLibraryA@4 MoveFileExA@12 RaiseException@16 ReleaseSRWLockExclusive@4 SetEvent@4 "
     "SetLastError@4 SetUnhandledExceptionFilter@4 Sleep@4 SwitchToThread@0 VirtualAlloc@16 "
     "VirtualFree@12 VirtualProtect@16 WaitForMultipleObjects@16 WaitForSingleObject@8 "},
    {DLL_MSVCRT, TARGET_UNSPECIFIED,
     "__getmainargs __iob_func _aligned_free _aligned_malloc _assert _errno _exit _fileno "
     "_initterm _setmode _snprintf _strdup _strtoi64 _strtoui64 _vsnprintf _wassert abort abs "
     "acos asin atan atan2 atexit atof atoi atol bsearch calloc ceil clearerr clock cos cosh "
     "div exit exp fabs fclose feof ferror fflush fgetc fgets floor fmod fopen fprintf fputc "
     "fputs fread free freopen frexp fscanf fseek ftell fwrite getc getchar getenv isalnum "
     "isalpha iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit labs "
     "ldexp log log10 longjmp malloc memchr memcmp memcpy memmove memset modf perror pow "
     "printf putc putchar puts qsort raise rand realloc remove rename rewind scanf setbuf "
     "setvbuf signal sin sinh sprintf sqrt srand sscanf strcat strchr strcmp strcpy strcspn "
     "strerror strlen strncat strncmp strncpy strnlen strpbrk strrchr strspn strstr strtod "
     "strtok strtol strtoul tan tanh time tmpfile tolower toupper ungetc vfprintf vprintf "
     "vsprintf wcscmp wcscpy wcslen "},
    {DLL_MSVCRT, TARGET_X64,
     "_setjmp acosf asinf atan2f atanf ceilf cosf coshf expf floorf fmodf log10f logf modff "
     "powf sinf sinhf sqrtf tanf tanhf "},
    {DLL_MSVCRT, TARGET_X86,
     "__CxxLongjmpUnwind@4 _except_handler3 _except_handler4_common _local_unwind4 "
     "_seh_longjmp_unwind@4 _setjmp3 "},
    {DLL_NTDLL, TARGET_X64, "__chkstk "},
    {DLL_NTDLL, TARGET_X86,
     "_alldiv _allmul _alloca_probe _allrem _allshl _allshr _aulldiv _aullrem _aullshr "
     "_chkstk "},
    {DLL_UCRTBASE, TARGET_UNSPECIFIED,
     "__stdio_common_vsprintf "
     "cbrt cbrtf copysign copysignf exp2 exp2f expm1 expm1f fma fmaf fmax fmaxf fmin fminf "
     "hypot llabs llrint llrintf llround llroundf log1p log1pf log2 log2f lrint lrintf lround "
     "lroundf nearbyint nearbyintf remainder remainderf rint rintf round roundf strtof "
     "strtoll strtoull trunc truncf "},
    {DLL_UCRTBASE, TARGET_UNSPECIFIED,
     "__CxxFrameHandler3 __RTCastToVoid __RTDynamicCast __RTtypeid __std_terminate "
     "__std_type_info_compare __std_type_info_name _purecall "
     "_CxxThrowException@8 "},
    {DLL_UCRTBASE, TARGET_X64, "__C_specific_handler "},
    {DLL_VCRUNTIME_1, TARGET_X64, "__CxxFrameHandler4 "},
};

Export ehc_find_export(Target target, Text symbol)
{
    if (target == TARGET_X86) {
        if (!text_starts_with(symbol, "_"))
            return (Export){0};
        symbol = (Text){symbol.bytes + 1, symbol.length - 1};
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (lists[i].only_on != TARGET_UNSPECIFIED && lists[i].only_on != target)
            continue;
        for (const char *next = lists[i].names; *next; next = strchr(next, ' ') + 1) {
            const Text decorated = {next, strcspn(next, " ")};
            const Text plain = {next, strcspn(next, "@ ")};
            if (text_equals(symbol, target == TARGET_X86 ? decorated : plain))
                return (Export){lists[i].dll, plain};
        }
    }
    return (Export){0};
}
