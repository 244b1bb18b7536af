; _except_handler4. The DLLs hold only its common part, since each image has its own cookie.

declare dllimport i32 @_except_handler4_common(ptr, ptr, ptr, ptr, ptr, ptr)
declare x86_fastcallcc void @__security_check_cookie(i32 inreg)
@__security_cookie = external global i32

define i32 @_except_handler4(ptr %record, ptr %node, ptr %context, ptr %dispatcher) "safeseh" {
  %disposition = call i32 @_except_handler4_common(ptr @__security_cookie,
      ptr @__security_check_cookie, ptr %record, ptr %node, ptr %context, ptr %dispatcher)
  ret i32 %disposition
}
