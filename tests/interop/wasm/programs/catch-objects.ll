; What toy cannot ask of the runtime: copy constructors, which run before the cleanups; a virtual base;
; a pointer to a base; qualifiers; and a second descriptor of one type.
@base = internal global %Descriptor { ptr null, ptr null, [3 x i8] c".B\00" }
@base.again = internal global %Descriptor { ptr null, ptr null, [3 x i8] c".B\00" }
@bases = internal constant [2 x i32] [i32 0, i32 4]
@object = internal global { i32, ptr, i32, i32 } { i32 10, ptr @bases, i32 20, i32 30 }
@pointer = internal global ptr @object
@null = internal global ptr null

@copied = internal constant %Catchable { i32 0, ptr @base, i32 8, i32 -1, i32 0, i32 4, ptr @copy }
@virtual = internal constant %Catchable { i32 4, ptr @base, i32 4, i32 4, i32 4, i32 4, ptr @copy_whole }
@uncopyable = internal constant %Catchable { i32 2, ptr @base, i32 12, i32 -1, i32 0, i32 4, ptr null }
@scalar = internal constant %Catchable { i32 1, ptr @base, i32 8, i32 -1, i32 0, i32 4, ptr null }

define x86_thiscallcc ptr @copy(ptr %target, ptr %source) {
  %value = load i32, ptr %source
  call void @say(i32 %value)
  %marked = add i32 %value, 1
  store i32 %marked, ptr %target
  ret ptr %target
}

define x86_thiscallcc ptr @copy_whole(ptr %target, ptr %source, i32 %makes_bases) {
  call void @say(i32 %makes_bases)
  %result = call x86_thiscallcc ptr @copy(ptr %target, ptr %source)
  ret ptr %result
}

define x86_thiscallcc void @destroy(ptr %object) {
  call void @say(i32 -1)
  ret void
}

define void @attempt(ptr %object, ptr %catchable, i32 %qualifiers) personality ptr @__CxxFrameHandler3 {
entry:
  %value = alloca i32
  %reference = alloca ptr
  %list = alloca { i32, ptr }
  %info = alloca %ThrowInfo
  store i32 1, ptr %list
  %first.at = getelementptr i8, ptr %list, i32 4
  store ptr %catchable, ptr %first.at
  store i32 %qualifiers, ptr %info
  %destructor.at = getelementptr %ThrowInfo, ptr %info, i32 0, i32 1
  store ptr @destroy, ptr %destructor.at
  %list.at = getelementptr %ThrowInfo, ptr %info, i32 0, i32 3
  store ptr %list, ptr %list.at
  invoke x86_stdcallcc void @_CxxThrowException(ptr %object, ptr %info) to label %done unwind label %cleanup
cleanup:
  %cleanup.pad = cleanuppad within none []
  call void @say(i32 100) [ "funclet"(token %cleanup.pad) ]
  cleanupret from %cleanup.pad unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %by_value, label %by_reference, label %other] unwind to caller
by_value:
  %first = catchpad within %try [ptr @base.again, i32 0, ptr %value]
  %copy = load i32, ptr %value
  %is_pointer = icmp eq ptr %object, @pointer
  %start = ptrtoint ptr @object to i32
  %origin = select i1 %is_pointer, i32 %start, i32 0
  %shown = sub i32 %copy, %origin
  call void @say(i32 %shown) [ "funclet"(token %first) ]
  catchret from %first to label %done
by_reference:
  %second = catchpad within %try [ptr @base, i32 9, ptr %reference]
  %referent = load ptr, ptr %reference
  %seen = load i32, ptr %referent
  call void @say(i32 %seen) [ "funclet"(token %second) ]
  catchret from %second to label %done
other:
  %third = catchpad within %try [ptr null, i32 64, ptr null]
  call void @say(i32 999) [ "funclet"(token %third) ]
  catchret from %third to label %done
done:
  ret void
}

define i32 @main() {
  call void @attempt(ptr @object, ptr @copied, i32 0)
  call void @attempt(ptr @object, ptr @virtual, i32 0)
  call void @attempt(ptr @object, ptr @uncopyable, i32 0)
  call void @attempt(ptr @object, ptr @copied, i32 1)
  call void @attempt(ptr @object, ptr @copied, i32 2)
  call void @attempt(ptr @pointer, ptr @scalar, i32 0)
  call void @attempt(ptr @null, ptr @scalar, i32 0)
  ret i32 0
}
