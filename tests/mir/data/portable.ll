; IR that every llc from 14 on compiles for any target: loops, a switch, calls, asm and debug info.
@table = external global [16 x i32]
declare i32 @callee(i32, double)

define i32 @walk(i32 %n, double %x) !dbg !4 {
entry:
  br label %"the loop"
"the loop":
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i32 [ 1, %entry ], [ %value, %latch ]
  call void @llvm.dbg.value(metadata i32 %i, metadata !6, metadata !DIExpression()), !dbg !7
  switch i32 %sum, label %latch [
    i32 0, label %call
    i32 1, label %asm
    i32 2, label %load
    i32 3, label %done
    i32 4, label %call
  ], !dbg !7
call:
  %scaled = fmul fast double %x, 2.5
  %called = call i32 @callee(i32 %i, double %scaled), !dbg !7
  br label %latch
asm:
  %tied = call i32 asm sideeffect "; $0, {x}", "=r,0,~{memory}"(i32 7)
  br label %latch
load:
  %at = getelementptr [16 x i32], ptr @table, i32 0, i32 %i
  %loaded = load volatile i32, ptr %at
  br label %latch
latch:
  %value = phi i32 [ %called, %call ], [ %tied, %asm ], [ %loaded, %load ], [ %i, %"the loop" ]
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %"the loop", label %done
done:
  ret i32 %sum
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "walk.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "walk", file: !1, type: !3, unit: !0, spFlags: DISPFlagDefinition)
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "i", scope: !4, file: !1, type: !5)
!7 = !DILocation(line: 2, scope: !4)
