; Each inner cleanup runs on into the next, which has a pad of its own.
;> -> 0
;> 1 escapes
;> 2 1 escapes
;> 3 2 1 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %is.1 = icmp eq i32 %kind, 1
  %is.2 = icmp eq i32 %kind, 2
  %first = zext i1 %is.1 to i32
  %second = zext i1 %is.2 to i32
  invoke void @throw(i32 %first) to label %b unwind label %pad.1
b:
  invoke void @throw(i32 %second) to label %c unwind label %pad.2
c:
  invoke void @throw(i32 %kind) to label %done unwind label %pad.3
pad.1:
  %p = landingpad { ptr, i32 } cleanup
  br label %drop.1
pad.2:
  %q = landingpad { ptr, i32 } cleanup
  br label %drop.2
pad.3:
  %r = landingpad { ptr, i32 } cleanup
  call i32 @say(i32 3)
  br label %drop.2
drop.2:
  %s = phi { ptr, i32 } [ %q, %pad.2 ], [ %r, %pad.3 ]
  call i32 @say(i32 2)
  br label %drop.1
drop.1:
  %t = phi { ptr, i32 } [ %p, %pad.1 ], [ %s, %drop.2 ]
  call i32 @say(i32 1)
  resume { ptr, i32 } %t
done:
  ret i32 0
}
