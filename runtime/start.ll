; The entry point of a program that is linked without Microsoft's start-up code.

declare i32 @main(i32, ptr, ptr)

; These go through the import pointers, so a program is free to define the names itself.
declare dllimport i32 @__getmainargs(ptr, ptr, ptr, i32, ptr)
declare dllimport i32 @atexit(ptr)
declare dllimport void @_initterm(ptr, ptr) ; calls each entry of a list that is not null
declare dllimport void @exit(i32) noreturn

; From thread_local.ll, if that is linked. The loader does not call back for the main thread.
declare extern_weak void @ehc.start_main_thread()
declare extern_weak void @ehc.destroy_thread_locals()

; Compilers mention this in any object that uses floating point.
@_fltused = global i32 1

; Every type descriptor starts with the address of this table. Nothing calls through it.
@"??_7type_info@@6B@" = constant ptr null

; The linker sorts sections by name, so the constructors in .CRT$XCU land between the first two,
; and the destructors in .CRT$XTX between the others.
@first_constructor = internal constant ptr null, section ".CRT$XCA"
@last_constructor = internal constant ptr null, section ".CRT$XCZ"
@first_destructor = internal constant ptr null, section ".CRT$XTA"
@last_destructor = internal constant ptr null, section ".CRT$XTZ"

@mainCRTStartup = alias void (), ptr @ehc.start

define void @ehc.start() {
  %argc.slot = alloca i32
  %argv.slot = alloca ptr
  %environment.slot = alloca ptr
  %mode = alloca i32
  store i32 0, ptr %mode
  call i32 @__getmainargs(ptr %argc.slot, ptr %argv.slot, ptr %environment.slot, i32 0, ptr %mode)
  call i32 @atexit(ptr @finish)
  call void @_initterm(ptr @first_constructor, ptr @last_constructor)
  call void @call_if_linked(ptr @ehc.start_main_thread)
  %argc = load i32, ptr %argc.slot
  %argv = load ptr, ptr %argv.slot
  %environment = load ptr, ptr %environment.slot
  %status = call i32 @main(i32 %argc, ptr %argv, ptr %environment)
  call void @call_if_linked(ptr @ehc.destroy_thread_locals)
  call void @exit(i32 %status)
  unreachable
}

define internal void @finish() {
  call void @_initterm(ptr @first_destructor, ptr @last_destructor)
  ret void
}

define internal void @call_if_linked(ptr %function) {
  %is_linked = icmp ne ptr %function, null
  br i1 %is_linked, label %call, label %done
call:
  call void %function()
  br label %done
done:
  ret void
}
