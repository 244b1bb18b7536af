/* What the loader reads from an image: where the security cookie and the pointers of Control Flow
 * Guard are, and the tables that the linker gathers from every object. */
typedef struct {
    const void *entries, *count;
} Table;

typedef struct {
    unsigned size;
    char unused[sizeof(void *) == 8 ? 84 : 56];
    const void *cookie;
    Table safe_handlers;
    const void *check_pointer, *dispatch_pointer;
    Table call_targets;
    const void *guard_flags; /* 32 bits; on x64, the zeros above them fall in the next field */
    char code_integrity[16 - sizeof(void *)];
    Table imports, longjmp_targets;
    char unused_too[sizeof(void *) == 8 ? 72 : 44];
    Table continuations;
    const void *later_additions[5]; /* llvm-readobj shows no continuations without them */
} LoadConfig;

/* The linker defines the tables, counts and flags. A number is the address of its symbol. */
extern const char __safe_se_handler_table[], __safe_se_handler_count[];
extern const char __guard_fids_table[], __guard_fids_count[];
extern const char __guard_iat_table[], __guard_iat_count[];
extern const char __guard_longjmp_table[], __guard_longjmp_count[];
extern const char __guard_eh_cont_table[], __guard_eh_cont_count[];
extern const char __guard_flags[];

extern const char __security_cookie[], __guard_check_icall_fptr[], __guard_dispatch_icall_fptr[];

const LoadConfig _load_config_used = {
    .size = sizeof(LoadConfig),
    .cookie = __security_cookie,
    .check_pointer = __guard_check_icall_fptr,
#ifdef _WIN64
    .dispatch_pointer = __guard_dispatch_icall_fptr,
#else
    .safe_handlers = {__safe_se_handler_table, __safe_se_handler_count},
#endif
    .call_targets = {__guard_fids_table, __guard_fids_count},
    .guard_flags = __guard_flags,
    .imports = {__guard_iat_table, __guard_iat_count},
    .longjmp_targets = {__guard_longjmp_table, __guard_longjmp_count},
    .continuations = {__guard_eh_cont_table, __guard_eh_cont_count},
};
