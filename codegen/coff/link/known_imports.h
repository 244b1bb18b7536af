/* The functions of the system's DLLs that an executable can call without an import library. */
#ifndef EHC_CODEGEN_COFF_LINK_KNOWN_IMPORTS_H
#define EHC_CODEGEN_COFF_LINK_KNOWN_IMPORTS_H

#include "ir/module.h"

typedef enum {
    DLL_KERNEL32,
    DLL_MSVCRT,
    DLL_NTDLL,
    DLL_UCRTBASE,
    DLL_VCRUNTIME_1,
    SYSTEM_DLL_COUNT
} SystemDll;

extern const char *const ehc_system_dll_names[SYSTEM_DLL_COUNT];

typedef struct {
    SystemDll dll;
    Text name; /* as the DLL exports it; empty if the function is not known */
} Export;

/* `symbol` is decorated as in an object of the target: _puts or _ExitProcess@4 on x86. */
Export ehc_find_export(Target target, Text symbol);

#endif
