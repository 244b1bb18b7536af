; A filter finds its parent's frame with llvm.x86.seh.recoverfp.
;> -> 0
;> escapes
;> -> 2
;> escapes
declare i8* @llvm.frameaddress(i32)
declare i8* @llvm.x86.seh.recoverfp(i8*, i8*)
define internal i32 @is.even() {
  %registration = call i8* @llvm.frameaddress(i32 1)
  %frame = call i8* @llvm.x86.seh.recoverfp(i8* bitcast (i32 (i32)* @test to i8*), i8* %registration)
  %place = call i8* @llvm.localrecover(i8* bitcast (i32 (i32)* @test to i8*), i8* %frame, i32 0)
  %slot = bitcast i8* %place to i32*
  %value = load i32, i32* %slot
  %odd = and i32 %value, 1
  %even = xor i32 %odd, 1
  ret i32 %even
}
define i32 @test(i32 %kind) personality ptr @SEH {
entry:
  %shared = alloca i32
  call void (...) @llvm.localescape(i32* %shared)
  store i32 %kind, i32* %shared
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { i8*, i32 } catch i8* bitcast (i32 ()* @is.even to i8*)
  %p.selector = extractvalue { i8*, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @is.even)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %except, label %pass
except:
  ret i32 2
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
