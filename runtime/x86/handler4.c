/* _except_handler4. The DLLs hold only its common part, since each image has its own cookie. */
typedef void __fastcall CookieCheck(unsigned value);

int _except_handler4_common(unsigned *cookie, CookieCheck *check, void *record, void *node,
                            void *context, void *dispatcher);

extern unsigned __security_cookie;
CookieCheck __security_check_cookie;

int _except_handler4(void *record, void *node, void *context, void *dispatcher)
{
    return _except_handler4_common(&__security_cookie, __security_check_cookie, record, node,
                                   context, dispatcher);
}

__asm__(".safeseh __except_handler4");
