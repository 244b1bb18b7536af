target triple = "x86_64-pc-windows-msvc"

%Pair = type { i8, ptr }
%"class.a::b" = type <{ i8, i32 }>
%Hidden = type opaque

$once = comdat any
$table = comdat largest

@__ImageBase = external constant i8
@imported = external dllimport global %Hidden
@optional = extern_weak global i32
@zero = internal global [100 x i64] zeroinitializer, align 16
@text = private constant [5 x i8] c"a\22\0A\FF\00"
@pair = dllexport global %Pair { i8 -1, ptr @text }, section ".mine"
@"?odd name@@" = weak global %"class.a::b" <{ i8 1, i32 2 }>
@once = linkonce_odr global [2 x i16] [i16 1, i16 -2], comdat
@with_once = internal global ptr getelementptr (i8, ptr @once, i64 2), comdat($once)
@tentative = common global i32 0, align 4
@rows = private constant [2 x ptr] [ptr null, ptr @inline], comdat($table)
@table = alias ptr, getelementptr (i8, ptr @rows, i64 8)
@nickname = internal alias void (), ptr @inline

define weak_odr void @inline() section ".text$x" comdat($once) align 32 {
entry:
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"eh-asynch", i32 1}
!llvm.linker.options = !{!1}
!1 = !{!"/DEFAULTLIB:a.lib", !"/include:\22b\22"}
