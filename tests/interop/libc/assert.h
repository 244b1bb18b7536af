/* Like the other headers here, this declares a part of Windows' C library, so that ordinary C
 * compiles without the Windows SDK. The freestanding headers are clang's own. */
#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
void _assert(const char *condition, const char *file, unsigned line);
#define assert(condition) ((condition) ? (void)0 : _assert(#condition, __FILE__, __LINE__))
#endif
#define static_assert _Static_assert
