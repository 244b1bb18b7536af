; Each paragraph is a module that breaks one rule of vectors, on the line that says so.

define void @f(<2 x i32> %v, <4 x i1> %m, <2 x ptr> %p, i32 %i) {
  %x = fadd <2 x i32> %v, %v ; error: must be a float
  ret void
}

define void @f(<2 x i32> %v, <4 x i1> %m, <2 x ptr> %p, i32 %i) {
  %x = zext <2 x i32> %v to <4 x i64> ; error: <2 x i64>
  ret void
}

define void @f(<2 x i32> %v, <4 x i1> %m, <2 x ptr> %p, i32 %i) {
  %x = bitcast <2 x i32> %v to i32 ; error: bitcast
  ret void
}

define void @f(<2 x i32> %v, <4 x i1> %m, <2 x ptr> %p, i32 %i) {
  %x = bitcast <2 x ptr> %p to i128 ; error: use ptrtoint
  ret void
}

define void @f(<2 x i32> %v, <4 x i1> %m, <2 x ptr> %p, i32 %i) {
  %x = select <4 x i1> %m, <2 x i32> %v, <2 x i32> %v ; error: the condition
  ret void
}

define void @f(<2 x i32> %v, <4 x i1> %m, <2 x ptr> %p, i32 %i) {
  %x = insertelement <2 x i32> %v, i8 1, i32 0 ; error: the lane
  ret void
}

define void @f(<2 x i32> %v, <4 x i1> %m, <2 x ptr> %p, i32 %i) {
  %x = extractelement <2 x i32> %v, <2 x i32> %v ; error: the index
  ret void
}

define void @f(<2 x i32> %v, <4 x i1> %m, <2 x ptr> %p, i32 %i) {
  %x = shufflevector <2 x i32> %v, <2 x i32> %v, <2 x i32> <i32 0, i32 4> ; error: names a lane
  ret void
}

define void @f(<2 x i32> %v, <4 x i1> %m, <2 x ptr> %p, i32 %i) {
  %x = shufflevector <2 x i32> %v, <2 x i32> %v, <2 x i32> %v ; error: must be a constant
  ret void
}

define void @f(<2 x i32> %v, <4 x i1> %m, <2 x ptr> %p, i32 %i) {
  %x = alloca i8, <2 x i32> %v ; error: the count
  ret void
}

declare i8 @llvm.vector.reduce.add.v2i32(<2 x i32>) ; error: the signature

declare <2 x i32> @llvm.smax.v2i32(<2 x i32>, <4 x i32>) ; error: the signature
