; The code is first read where another exception may have replaced it.
;> -> 0
;> -> 1
;> -> 2
;> -> 3
define i32 @test(i32 %kind) personality ptr @SEH {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @filter.1 catch ptr null
  %p.e = extractvalue { ptr, i32 } %p, 0
  %p.s = extractvalue { ptr, i32 } %p, 1
  %c = ptrtoint ptr %p.e to i32
  %a.id = call i32 @llvm.eh.typeid.for.p0(ptr @filter.1)
  %a = icmp eq i32 %p.s, %a.id
  br i1 %a, label %one, label %other
one:
  invoke void @raise(i32 7) to label %join unwind label %inner
inner:
  %q = landingpad { ptr, i32 } catch ptr null
  br label %join
other:
  br label %join
join:
  ret i32 %c
done:
  ret i32 0
}
