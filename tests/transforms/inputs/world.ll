; What the functions of random tests call, and a main for their `void @f(i32)`. Each call prints its
; argument, and then does as a random number says. So two functions print the same only if they make
; the same calls.
@state = global i32 0
@calls.left = global i32 0
@format = constant [4 x i8] c"%x \00"

define i32 @look(i32 %n) nounwind {
entry:
  call i32 (ptr, ...) @printf(ptr @format, i32 %n)
  %left = load i32, ptr @calls.left
  %fewer = sub i32 %left, 1
  store i32 %fewer, ptr @calls.left
  %is.last = icmp eq i32 %fewer, 0
  br i1 %is.last, label %stop, label %answer
stop:
  call void @exit(i32 0)
  unreachable
answer:
  %old = load i32, ptr @state
  %scaled = mul i32 %old, 1664525
  %new = add i32 %scaled, 1013904223
  store i32 %new, ptr @state
  ret i32 %new
}

define i1 @flip() nounwind {
  %number = call i32 @look(i32 0)
  %is.high = icmp slt i32 %number, 0
  ret i1 %is.high
}

define i32 @throw(i32 %n) noreturn {
  call i32 @look(i32 %n)
  %is.int = call i1 @flip()
  %type = select i1 %is.int, ptr @throw.int, ptr @throw.unsigned
  call x86_stdcallcc void @_CxxThrowException(ptr @state, ptr %type)
  unreachable
}

define i32 @work(i32 %n) {
  %number = call i32 @look(i32 %n)
  %throws = icmp slt i32 %number, 0
  br i1 %throws, label %throw, label %return
throw:
  call i32 @throw(i32 0)
  unreachable
return:
  ret i32 %number
}

; The test sets @seed before each run.
@seed = global i32 1

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  %seed = load i32, ptr @seed
  %spread = mul i32 %seed, -1640531527
  store i32 %spread, ptr @state
  store i32 300, ptr @calls.left
  invoke void @f(i32 41) to label %done unwind label %try
try:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s [ptr null, i32 64, ptr null]
  call i32 @look(i32 -1) [ "funclet"(token %c) ]
  catchret from %c to label %done
done:
  ret i32 0
}

@int = global { ptr, ptr, [3 x i8] } { ptr null, ptr null, [3 x i8] c".H\00" }
@as.int = constant { i32, ptr, i32, i32, i32, i32, ptr } { i32 1, ptr @int, i32 0, i32 -1, i32 0, i32 4, ptr null }
@int.types = constant { i32, ptr } { i32 1, ptr @as.int }
@throw.int = constant { i32, ptr, ptr, ptr } { i32 0, ptr null, ptr null, ptr @int.types }
@unsigned = global { ptr, ptr, [3 x i8] } { ptr null, ptr null, [3 x i8] c".I\00" }
@as.unsigned = constant { i32, ptr, i32, i32, i32, i32, ptr } { i32 1, ptr @unsigned, i32 0, i32 -1, i32 0, i32 4, ptr null }
@unsigned.types = constant { i32, ptr } { i32 1, ptr @as.unsigned }
@throw.unsigned = constant { i32, ptr, ptr, ptr } { i32 0, ptr null, ptr null, ptr @unsigned.types }

declare i32 @printf(ptr, ...) nounwind
declare void @exit(i32) nounwind
declare x86_stdcallcc void @_CxxThrowException(ptr, ptr)
declare i32 @__CxxFrameHandler3(...)
