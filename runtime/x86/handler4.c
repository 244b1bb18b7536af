/* _except_handler4. The DLLs hold only its common part, since each image has its own cookie. */
typedef void __fastcall CookieCheck(unsigned value);

int _except_handler4_common(unsigned *cookie, CookieCheck *check, void *record, void *node,
                            void *context, void *dispatcher);
_Noreturn void _exit(unsigned status);

extern unsigned __security_cookie;

static const unsigned stack_buffer_overrun = 0xC0000409;

void __fastcall __security_check_cookie(unsigned value)
{
    if (value != __security_cookie)
        _exit(stack_buffer_overrun);
}

int _except_handler4(void *record, void *node, void *context, void *dispatcher)
{
    return _except_handler4_common(&__security_cookie, __security_check_cookie, record, node,
                                   context, dispatcher);
}

__asm__(".safeseh __except_handler4");
