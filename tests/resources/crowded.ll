; More values cross a call than any CPU preserves. Line 3 loads sixteen, and line 4 two floats.
declare void @observe()

define double @crowded(ptr %in, ptr %out, ptr %floats) nounwind !dbg !3 {
  %v0 = load volatile i64, ptr %in, !dbg !5
  %v1 = load volatile i64, ptr %in, !dbg !5
  %v2 = load volatile i64, ptr %in, !dbg !5
  %v3 = load volatile i64, ptr %in, !dbg !5
  %v4 = load volatile i64, ptr %in, !dbg !5
  %v5 = load volatile i64, ptr %in, !dbg !5
  %v6 = load volatile i64, ptr %in, !dbg !5
  %v7 = load volatile i64, ptr %in, !dbg !5
  %v8 = load volatile i64, ptr %in, !dbg !5
  %v9 = load volatile i64, ptr %in, !dbg !5
  %v10 = load volatile i64, ptr %in, !dbg !5
  %v11 = load volatile i64, ptr %in, !dbg !5
  %v12 = load volatile i64, ptr %in, !dbg !5
  %v13 = load volatile i64, ptr %in, !dbg !5
  %v14 = load volatile i64, ptr %in, !dbg !5
  %v15 = load volatile i64, ptr %in, !dbg !5
  %x = load volatile double, ptr %floats, !dbg !6
  %y = load volatile double, ptr %floats, !dbg !6
  call void @observe(), !dbg !7
  store volatile i64 %v0, ptr %out, !dbg !8
  store volatile i64 %v1, ptr %out, !dbg !8
  store volatile i64 %v2, ptr %out, !dbg !8
  store volatile i64 %v3, ptr %out, !dbg !8
  store volatile i64 %v4, ptr %out, !dbg !8
  store volatile i64 %v5, ptr %out, !dbg !8
  store volatile i64 %v6, ptr %out, !dbg !8
  store volatile i64 %v7, ptr %out, !dbg !8
  store volatile i64 %v8, ptr %out, !dbg !8
  store volatile i64 %v9, ptr %out, !dbg !8
  store volatile i64 %v10, ptr %out, !dbg !8
  store volatile i64 %v11, ptr %out, !dbg !8
  store volatile i64 %v12, ptr %out, !dbg !8
  store volatile i64 %v13, ptr %out, !dbg !8
  store volatile i64 %v14, ptr %out, !dbg !8
  store volatile i64 %v15, ptr %out, !dbg !8
  %sum = fadd double %x, %y, !dbg !8
  ret double %sum, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "crowded.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "crowded", file: !1, line: 2, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 3, column: 3, scope: !3)
!6 = !DILocation(line: 4, column: 3, scope: !3)
!7 = !DILocation(line: 5, column: 3, scope: !3)
!8 = !DILocation(line: 6, column: 3, scope: !3)
