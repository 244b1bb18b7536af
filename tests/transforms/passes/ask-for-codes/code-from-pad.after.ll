target triple = "x86_64-pc-windows-msvc"

define i32 @test(i32 %kind) personality ptr @__C_specific_handler {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @filter
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @filter)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br label %test
except:
  %0 = call i32 @llvm.eh.exceptioncode()
  %1 = inttoptr i32 %0 to ptr
  %code = ptrtoint ptr %1 to i32
  ret i32 %code
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
test:
  br i1 %is.1, label %except, label %pass
}

declare void @raise(i32)
declare i32 @filter(ptr, ptr)
declare i32 @__C_specific_handler(...)
declare i32 @llvm.eh.typeid.for.p0(ptr)
declare i32 @llvm.eh.exceptioncode()
