/* The secret that protected frames hold. It is in an object of its own, as is its check, so that a
 * program may define either. The loader replaces these values, and no others, with a random one. */
#ifdef _WIN64
unsigned long long __security_cookie = 0x2B992DDFA232;
#else
unsigned __security_cookie = 0xBB40E64E;
#endif
