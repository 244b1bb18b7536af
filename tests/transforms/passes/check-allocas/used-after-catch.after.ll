; used-after-catch.ll:10:3: error: this memory may be used after its catch or cleanup has ended, but Microsoft's runtime then takes that stack away; allocate it before the try, or on the heap (in block %catch of @f)
;   %a = alloca i8, i32 %n
;   ^
