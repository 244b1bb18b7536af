# Where, in the segment FS, a thread's table of thread_local blocks is found.
        .globl __tls_array
        __tls_array = 0x2C

# This object has no unsafe handlers.
        .globl @feat.00
        @feat.00 = 1
