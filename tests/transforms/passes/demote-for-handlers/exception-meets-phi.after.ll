target triple = "x86_64-pc-windows-msvc"

define void @test(i32 %kind, i1 %which, ptr %other) personality ptr @__CxxFrameHandler3 {
entry:
  %other.slot = alloca ptr, align 8
  %ordinary.slot = alloca ptr, align 8
  store ptr %other, ptr %other.slot, align 8
  invoke void @throw(i32 %kind) to label %next unwind label %first
next:
  invoke void @throw(i32 %kind) to label %done unwind label %second
first:
  %p = landingpad { ptr, i32 } cleanup
  %p.exception = extractvalue { ptr, i32 } %p, 0
  br label %pass
second:
  %q = landingpad { ptr, i32 } cleanup
  store ptr null, ptr %ordinary.slot, align 8
  br label %join
done:
  invoke void @throw(i32 %kind) to label %end unwind label %third
third:
  %r = landingpad { ptr, i32 } cleanup
  %other.1 = load ptr, ptr %other.slot, align 8
  store ptr %other.1, ptr %ordinary.slot, align 8
  br label %join
join:
  br label %pass
pass:
  %exception = phi ptr [ %p.exception, %first ], [ undef, %join ]
  %pair = insertvalue { ptr, i32 } undef, ptr %exception, 0
  resume { ptr, i32 } %pair
end:
  ret void
}

declare void @throw(i32)
declare i32 @__CxxFrameHandler3(...)
