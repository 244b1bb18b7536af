/* What the loader reads from a 32-bit image: the list of safe handlers, which the linker builds
 * from every object's .sxdata, and the address of the cookie, which the loader makes random. */
typedef struct {
    unsigned size;
    unsigned unused[14];
    const unsigned *cookie;
    const void *handlers;
    const void *handler_count;
} LoadConfig;

/* The linker defines both. The count is the second one's address. */
extern const char __safe_se_handler_table[];
extern const char __safe_se_handler_count[];

/* The loader replaces only this value. */
unsigned __security_cookie = 0xBB40E64E;

const LoadConfig _load_config_used = {
    .size = sizeof(LoadConfig),
    .cookie = &__security_cookie,
    .handlers = __safe_se_handler_table,
    .handler_count = __safe_se_handler_count,
};
