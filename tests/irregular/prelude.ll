; What the generated functions call. The runner puts in the personalities, makes a reference in
; the tables of each REF(@name), and keeps the lines that start with this target and personality.
x64 target triple = "x86_64-pc-windows-msvc"
x86 target triple = "i686-pc-windows-msvc"

@"??_7type_info@@6B@" = external constant ptr
x64 @__ImageBase = external constant i8
@int = internal global { ptr, ptr, [3 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }
@unsigned = internal global { ptr, ptr, [3 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".I\00" }
@long = internal global { ptr, ptr, [3 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".J\00" }
@unsigned.selector = private constant { i32, i32 } { i32 0, REF(@unsigned) }
@int.type = private constant [7 x i32] [i32 1, REF(@int), i32 0, i32 -1, i32 0, i32 4, i32 0]
@unsigned.type = private constant [7 x i32] [i32 1, REF(@unsigned), i32 0, i32 -1, i32 0, i32 4, i32 0]
@long.type = private constant [7 x i32] [i32 1, REF(@long), i32 0, i32 -1, i32 0, i32 4, i32 0]
@int.types = private constant [2 x i32] [i32 1, REF(@int.type)]
@unsigned.types = private constant [2 x i32] [i32 1, REF(@unsigned.type)]
@long.types = private constant [2 x i32] [i32 1, REF(@long.type)]
@infos = private constant [3 x [4 x i32]] [
    [4 x i32] [i32 0, REF(@destroy), i32 0, REF(@int.types)],
    [4 x i32] [i32 0, REF(@destroy), i32 0, REF(@unsigned.types)],
    [4 x i32] [i32 0, REF(@destroy), i32 0, REF(@long.types)]]

@number.text = private constant [4 x i8] c"%d \00"
@seed.text = private constant [9 x i8] c"seed %d\0A\00"
@end.text = private constant [16 x i8] c"-> %d, %d left\0A\00"
@state = internal global i32 0
@fuel = internal global i32 0  ; how many more throws and rounds of loops there may be
@alive = internal global i32 0 ; thrown objects

declare i32 @printf(ptr, ...) nounwind
declare void @exit(i32)
declare x86_stdcallcc void @_CxxThrowException(ptr, ptr)
declare dllimport x86_stdcallcc void @RaiseException(i32, i32, i32, ptr)
cxx declare i32 @CXX(...)
seh declare i32 @SEH(...)
declare i32 @llvm.eh.typeid.for(ptr)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
declare ptr @llvm.frameaddress.p0(i32)

define void @say(i32 %number) nounwind {
  call i32 (ptr, ...) @printf(ptr @number.text, i32 %number)
  ret void
}

define void @add(ptr %counter, i32 %change) nounwind {
  %old = load i32, ptr %counter
  %new = add i32 %old, %change
  store i32 %new, ptr %counter
  ret void
}

; On x86 Wine destroys an exception before the locals of the catch that another leaves.
define x86_thiscallcc void @destroy(ptr %object) nounwind {
x64   %value = load i32, ptr %object
x64   %negated = sub i32 0, %value
x64   call void @say(i32 %negated)
  call void @add(ptr @alive, i32 -1)
  ret void
}

define i32 @draw(i32 %limit) nounwind {
  %old = load i32, ptr @state
  %scaled = mul i32 %old, 1103515245
  %new = add i32 %scaled, 12345
  store i32 %new, ptr @state
  %high = lshr i32 %new, 16
  %result = urem i32 %high, %limit
  ret i32 %result
}

define i1 @happens(i32 %one.in) nounwind {
  %drawn = call i32 @draw(i32 %one.in)
  %fuel = load i32, ptr @fuel
  %is.drawn = icmp eq i32 %drawn, 0
  %has.fuel = icmp sgt i32 %fuel, 0
  %result = and i1 %is.drawn, %has.fuel
  %change = sext i1 %result to i32
  call void @add(ptr @fuel, i32 %change)
  ret i1 %result
}

define i1 @again() nounwind {
  %result = call i1 @happens(i32 3)
  ret i1 %result
}

define void @throw(i32 %number) {
  %object = alloca i32
  %kind = call i32 @draw(i32 3)
cxx   store i32 %number, ptr %object
cxx   %info = getelementptr [4 x i32], ptr @infos, i32 %kind
cxx   call void @add(ptr @alive, i32 1)
cxx   call x86_stdcallcc void @_CxxThrowException(ptr %object, ptr %info)
seh   %code = add i32 %kind, 1
seh   call x86_stdcallcc void @RaiseException(i32 %code, i32 0, i32 0, ptr null)
  unreachable
}

; It never throws, but no pass can tell.
define void @quiet.step(i32 %number) {
  call void @say(i32 %number)
  %fuel = load volatile i32, ptr @fuel
  %is.impossible = icmp slt i32 %fuel, 0
  br i1 %is.impossible, label %throw, label %done
throw:
  call void @throw(i32 %number)
  unreachable
done:
  ret void
}

define void @step(i32 %number) {
  call void @say(i32 %number)
  %throws = call i1 @happens(i32 3)
  br i1 %throws, label %throw, label %done
throw:
  call void @throw(i32 %number)
  unreachable
done:
  ret void
}

; Only SEH lets an exception out of a cleanup, and on x86 Wine then skips the next one.
define void @step.in.cleanup(i32 %number) {
x64 seh   call void @step(i32 %number)
x64 cxx   call void @quiet.step(i32 %number)
x86   call void @quiet.step(i32 %number)
  ret void
}

define void @give.up() {
x64 seh   call void @throw(i32 0)
  call void @exit(i32 9)
  unreachable
}

; A program that has ended its catch too early has nothing to rethrow.
define void @may.rethrow(i32 %number) {
  call void @say(i32 %number)
  %is.drawn = call i1 @happens(i32 2)
  %alive = load i32, ptr @alive
  %is.in.catch = icmp sgt i32 %alive, 0
  %rethrows = and i1 %is.drawn, %is.in.catch
  br i1 %rethrows, label %rethrow, label %done
rethrow:
  call x86_stdcallcc void @_CxxThrowException(ptr null, ptr null)
  unreachable
done:
  ret void
}

define i32 @ask(ptr %pointers, i32 %wanted) {
  %record = load ptr, ptr %pointers
  %code = load i32, ptr %record
  %mark = add i32 %wanted, 9000
  call void @say(i32 %mark)
  %matches = icmp eq i32 %code, %wanted
  %verdict = zext i1 %matches to i32
  ret i32 %verdict
}

x64 define i32 @filter.N(ptr %pointers, ptr %frame) {
x86 define i32 @filter.N() {
x86   %frame = call ptr @llvm.frameaddress.p0(i32 1)
x86   %place = getelementptr i8, ptr %frame, i32 -20
x86   %pointers = load ptr, ptr %place
  %verdict = call i32 @ask(ptr %pointers, i32 N)
  ret i32 %verdict
}

; Runs a function 16 times, with other throws each time.
cxx define void @try(i32 %seed, ptr %test) personality ptr @CXX {
seh define void @try(i32 %seed, ptr %test) personality ptr @SEH {
entry:
  call i32 (ptr, ...) @printf(ptr @seed.text, i32 %seed)
  store i32 %seed, ptr @state
  br label %round
round:
  %count = phi i32 [ 0, %entry ], [ %next, %ended ]
  store i32 8, ptr @fuel
  store i32 0, ptr @alive
  %returned = invoke i32 %test() to label %ended unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
cxx   %pad = catchpad within %switch [ptr null, i32 64, ptr null]
seh   %pad = catchpad within %switch [ptr null]
  catchret from %pad to label %ended
ended:
  %result = phi i32 [ %returned, %round ], [ -1, %catch ]
  %alive = load i32, ptr @alive
  call i32 (ptr, ...) @printf(ptr @end.text, i32 %result, i32 %alive)
  %next = add i32 %count, 1
  %is.done = icmp eq i32 %next, 16
  br i1 %is.done, label %done, label %round
done:
  ret void
}
