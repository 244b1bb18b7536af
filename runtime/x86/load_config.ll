; What the loader reads from an image: where the security cookie and the pointers of Control Flow
; Guard are, and the tables that the linker gathers from every object.

%table = type { ptr, ptr } ; its entries and their count
%config = type { i32, [56 x i8], ptr, %table, ptr, ptr, %table, ptr, [12 x i8], %table, %table,
                 [44 x i8], %table, [5 x ptr] }

@_load_config_used = constant %config { i32 192, [56 x i8] zeroinitializer,
    ptr @__security_cookie,
    %table { ptr @__safe_se_handler_table, ptr @__safe_se_handler_count },
    ptr @__guard_check_icall_fptr, ptr null,
    %table { ptr @__guard_fids_table, ptr @__guard_fids_count },
    ptr @__guard_flags, [12 x i8] zeroinitializer,
    %table { ptr @__guard_iat_table, ptr @__guard_iat_count },
    %table { ptr @__guard_longjmp_table, ptr @__guard_longjmp_count }, [44 x i8] zeroinitializer,
    %table { ptr @__guard_eh_cont_table, ptr @__guard_eh_cont_count },
    [5 x ptr] zeroinitializer } ; llvm-readobj shows no continuations without these later fields

@__security_cookie = external global i32
@__guard_check_icall_fptr = external constant ptr

; The linker defines the rest. A number is the address of its symbol.
@__safe_se_handler_table = external constant i8
@__safe_se_handler_count = external constant i8

@__guard_flags = external constant i8
@__guard_fids_table = external constant i8
@__guard_fids_count = external constant i8
@__guard_iat_table = external constant i8
@__guard_iat_count = external constant i8
@__guard_longjmp_table = external constant i8
@__guard_longjmp_count = external constant i8
@__guard_eh_cont_table = external constant i8
@__guard_eh_cont_count = external constant i8
