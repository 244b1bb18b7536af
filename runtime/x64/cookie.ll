; The secret that protected frames hold. It is in a file of its own, as is its check, so that a
; program may define either. The loader replaces this value, and no other, with a random one.
@__security_cookie = global i64 47936899621426 ; 0x2B992DDFA232
