; Typed pointers, getelementptr, constant expressions, and names used before their definitions.
@field = global i16* getelementptr inbounds (%Node, %Node* @node, i32 0, i32 2, i64 3)
@cast = global i8* bitcast (i32 (i8*, ...)* @variadic to i8*)
@number = global i64 add (i64 ptrtoint (%Node* @node to i64), i64 -3)
@size = global i64 ptrtoint (%Node* getelementptr (%Node, %Node* null, i32 1) to i64)
@fixed = global i8* inttoptr (i32 -1 to i8*)
@node = global %Node { i8 1, %Node* @node, [4 x i16] undef }

%Node = type { i8, %Node*, [4 x i16] }

declare i32 @variadic(i8*, ...)

define i16* @walk(%Node* %n, i32 %i, i64 %j) {
entry:
  br label %first
second:
  %element = getelementptr inbounds %Node, %Node* %same, i32 %i, i32 2, i64 %j
  %low = add i32 ptrtoint (%Node* @node to i32), %i
  ret i16* %element
first:
  %bytes = bitcast %Node* %n to i8*
  %start = getelementptr i8, i8* %bytes, i64 0
  %same = bitcast i8* %start to %Node*
  br label %second
}

define i8 @paths({ i32, [2 x i8] } %whole) {
entry:
  %changed = insertvalue { i32, [2 x i8] } %whole, i8 7, 1, 0
  %part = extractvalue { i32, [2 x i8] } %changed, 1, 1
  ret i8 %part
}
