; passes: demote-for-handlers
; What is resumed is the exception, or an ordinary phi that will be demoted.
define void @test(i32 %kind, i1 %which, ptr %other) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %next unwind label %first
next:
  invoke void @throw(i32 %kind) to label %done unwind label %second
first:
  %p = landingpad { ptr, i32 } cleanup
  %p.exception = extractvalue { ptr, i32 } %p, 0
  br label %pass
second:
  %q = landingpad { ptr, i32 } cleanup
  br label %join
done:
  invoke void @throw(i32 %kind) to label %end unwind label %third
third:
  %r = landingpad { ptr, i32 } cleanup
  br label %join
join:
  %ordinary = phi ptr [ null, %second ], [ %other, %third ]
  br label %pass
pass:
  %exception = phi ptr [ %p.exception, %first ], [ %ordinary, %join ]
  %pair = insertvalue { ptr, i32 } undef, ptr %exception, 0
  resume { ptr, i32 } %pair
end:
  ret void
}

declare void @throw(i32)
declare i32 @__CxxFrameHandler3(...)
