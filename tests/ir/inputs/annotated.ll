; What clang writes besides the program: flags, attributes, metadata and debug records.
source_filename = "a.cpp"
target datalayout = "e-m:w-p270:32:32-i64:64-i128:128-n8:16:32:64-S128"
target triple = "x86_64-pc-windows-msvc19.33.0"

@g = dso_local local_unnamed_addr global i32 1, align 4, !dbg !3

define dso_local noundef range(i32 0, 9) i32 @f(ptr noundef nonnull align 4 captures(none) %0, double nofpclass(nan) %1) unnamed_addr #0 !dbg !3 {
  %3 = load i32, ptr %0, align 4, !tbaa !2, !noundef !{}
    #dbg_value(i32 %3, !3, !DIExpression(), !3)
  call void @llvm.dbg.value(metadata i32 %3, metadata !3, metadata !DIExpression())
  %4 = add nuw nsw i32 %3, poison
  %5 = fmul fast double %1, %1
  %6 = icmp samesign ult i32 %4, 3
  call void @llvm.assume(i1 %6) [ "align"(ptr %0, i64 4) ]
  tail call void @stop() #1, !dbg !3
  notail call void @stop() #7
  br label %7, !llvm.loop !2

7:                                                ; preds = %2
  ret i32 %4
}

declare !dbg !3 void @stop() #2
declare void @llvm.assume(i1 noundef)
declare void @llvm.dbg.value(metadata, metadata, metadata)

attributes #0 = { mustprogress nounwind memory(argmem: read) uwtable "target-cpu"="x86-64" }
attributes #1 = { noreturn }
attributes #2 = { cold "no-trapping-math" }

!llvm.module.flags = !{!0, !1}
!llvm.linker.options = !{!4, !5}
!0 = !{i32 1, !"wchar_size", i32 2}
!1 = !{i32 2, !"eh-asynch", i32 0}
!2 = distinct !{!2, !"a } in a string", null}
!3 = distinct !DISubprogram(name: "f", line: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed)
!4 = !{!"/a"}
!5 = !{!"/b"}
