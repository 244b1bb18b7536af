; Linked with a copy of itself in which `main` has another name and the data marked so differ.
$any = comdat any
$exact = comdat exactmatch
$largest = comdat largest
$same = comdat samesize
$alone = comdat nodeduplicate

@any = linkonce_odr global i32 1, comdat ; differs
@follower = linkonce_odr global i32 1, comdat($any) ; differs
@exact = linkonce_odr constant i32 5, comdat
@largest = linkonce_odr global [1 x i32] [i32 1], comdat ; grows
@same = linkonce_odr global i32 1, comdat ; differs
@alone = internal global i32 1, comdat ; differs
@format = private constant [19 x i8] c"%d %d %d %d %d %d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() {
  %a = load volatile i32, ptr @any
  %b = load volatile i32, ptr @follower
  %c = load volatile i32, ptr @exact
  %d = load volatile i32, ptr @largest
  %e = load volatile i32, ptr @same
  %f = load volatile i32, ptr @alone
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f)
  ret i32 0
}
