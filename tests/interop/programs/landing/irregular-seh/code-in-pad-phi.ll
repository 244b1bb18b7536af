; A pad's phi holds the code of the exception before.
;> -> 0
;> -> 1
;> -> 0
;> -> 3
define i32 @test(i32 %kind) personality ptr @SEH {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr null
  %p.e = extractvalue { ptr, i32 } %p, 0
  %p.s = extractvalue { ptr, i32 } %p, 1
  %c = ptrtoint ptr %p.e to i32
  %odd = and i32 %kind, 1
  invoke void @raise(i32 %odd) to label %next unwind label %inner
next:
  invoke void @raise(i32 9) to label %done unwind label %inner
inner:
  %first = phi i32 [ %c, %pad ], [ 0, %next ]
  %q = landingpad { ptr, i32 } catch ptr null
  ret i32 %first
done:
  ret i32 0
}
