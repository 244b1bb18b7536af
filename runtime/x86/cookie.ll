; The secret that protected frames hold. It is in a file of its own, as is its check, so that a
; program may define either. The loader replaces this value, and no other, with a random one.
@__security_cookie = global i32 3141592654 ; 0xBB40E64E
