; A loop with exits and a call, and an interpreter with a jump table and inline asm, with debug
; information. It names no target and has typed pointers, so that llc 14 to 22 compile it for any.
source_filename = "program.c"

@weights = external local_unnamed_addr constant [16 x float], align 16

define dso_local float @weigh(float* nocapture noundef readonly %values, i8* nocapture noundef readonly %kinds, i32 noundef %count) local_unnamed_addr #0 !dbg !9 {
entry:
  call void @llvm.dbg.value(metadata float* %values, metadata !20, metadata !DIExpression()), !dbg !26
  call void @llvm.dbg.value(metadata i8* %kinds, metadata !21, metadata !DIExpression()), !dbg !26
  call void @llvm.dbg.value(metadata i32 %count, metadata !22, metadata !DIExpression()), !dbg !26
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !23, metadata !DIExpression()), !dbg !26
  call void @llvm.dbg.value(metadata i32 0, metadata !24, metadata !DIExpression()), !dbg !27
  %cmp26 = icmp sgt i32 %count, 0, !dbg !28
  br i1 %cmp26, label %for.body.preheader, label %cleanup, !dbg !30

for.body.preheader:
  %wide.trip.count = zext i32 %count to i64, !dbg !28
  br label %for.body, !dbg !30

for.body:
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.inc ]
  %sum.027 = phi float [ 0.000000e+00, %for.body.preheader ], [ %sum.1, %for.inc ]
  call void @llvm.dbg.value(metadata i64 %indvars.iv, metadata !24, metadata !DIExpression()), !dbg !27
  call void @llvm.dbg.value(metadata float %sum.027, metadata !23, metadata !DIExpression()), !dbg !26
  %arrayidx = getelementptr inbounds float, float* %values, i64 %indvars.iv, !dbg !31
  %0 = load float, float* %arrayidx, align 4, !dbg !31, !tbaa !34
  %cmp1 = fcmp olt float %0, 0.000000e+00, !dbg !38
  br i1 %cmp1, label %for.inc, label %if.end, !dbg !39

if.end:
  %arrayidx5 = getelementptr inbounds i8, i8* %kinds, i64 %indvars.iv, !dbg !40
  %1 = load i8, i8* %arrayidx5, align 1, !dbg !40, !tbaa !41
  %2 = and i8 %1, 15, !dbg !42
  %3 = zext i8 %2 to i64
  %arrayidx7 = getelementptr inbounds [16 x float], [16 x float]* @weights, i64 0, i64 %3, !dbg !43
  %4 = load float, float* %arrayidx7, align 4, !dbg !43, !tbaa !34
  %5 = tail call float @llvm.fmuladd.f32(float %0, float %4, float 0x3FD3333340000000), !dbg !44
  %add = fadd float %sum.027, %5, !dbg !45
  call void @llvm.dbg.value(metadata float %add, metadata !23, metadata !DIExpression()), !dbg !26
  %cmp8 = fcmp ogt float %add, 1.000000e+09, !dbg !46
  br i1 %cmp8, label %if.then10, label %for.inc, !dbg !48

if.then10:
  %6 = trunc i64 %indvars.iv to i32, !dbg !49
  %call = tail call i32 @report(i32 noundef %6) #4, !dbg !49
  %conv11 = sitofp i32 %call to float, !dbg !49
  br label %cleanup, !dbg !50

for.inc:
  %sum.1 = phi float [ %sum.027, %for.body ], [ %add, %if.end ], !dbg !26
  call void @llvm.dbg.value(metadata float %sum.1, metadata !23, metadata !DIExpression()), !dbg !26
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !51
  call void @llvm.dbg.value(metadata i64 %indvars.iv.next, metadata !24, metadata !DIExpression()), !dbg !27
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !28
  br i1 %exitcond.not, label %cleanup, label %for.body, !dbg !30, !llvm.loop !52

cleanup:
  %spec.select = phi float [ %conv11, %if.then10 ], [ 0.000000e+00, %entry ], [ %sum.1, %for.inc ]
  call void @llvm.dbg.value(metadata float undef, metadata !23, metadata !DIExpression()), !dbg !26
  ret float %spec.select, !dbg !56
}

declare float @llvm.fmuladd.f32(float, float, float) #1

declare !dbg !57 i32 @report(i32 noundef) local_unnamed_addr #2

define dso_local i32 @evaluate(i8* nocapture noundef readonly %code, i32* nocapture noundef %stack) local_unnamed_addr #0 !dbg !61 {
entry:
  call void @llvm.dbg.value(metadata i8* %code, metadata !66, metadata !DIExpression()), !dbg !70
  call void @llvm.dbg.value(metadata i32* %stack, metadata !67, metadata !DIExpression()), !dbg !70
  call void @llvm.dbg.value(metadata i32 0, metadata !68, metadata !DIExpression()), !dbg !71
  br label %for.cond, !dbg !72

for.cond:
  %code.addr.0 = phi i8* [ %code, %entry ], [ %incdec.ptr26, %for.inc ]
  %top.0 = phi i32 [ 0, %entry ], [ %top.1, %for.inc ], !dbg !73
  call void @llvm.dbg.value(metadata i32 %top.0, metadata !68, metadata !DIExpression()), !dbg !71
  call void @llvm.dbg.value(metadata i8* %code.addr.0, metadata !66, metadata !DIExpression()), !dbg !70
  %0 = load i8, i8* %code.addr.0, align 1, !dbg !74, !tbaa !41
  switch i8 %0, label %for.inc [
    i8 0, label %sw.bb
    i8 1, label %sw.bb1
    i8 2, label %sw.bb5
    i8 3, label %sw.bb11
    i8 4, label %sw.bb18
    i8 5, label %sw.bb23
  ], !dbg !77

sw.bb:
  %idxprom = sext i32 %top.0 to i64, !dbg !78
  %arrayidx = getelementptr inbounds i32, i32* %stack, i64 %idxprom, !dbg !78
  %1 = load i32, i32* %arrayidx, align 4, !dbg !78, !tbaa !80
  ret i32 %1, !dbg !82

sw.bb1:
  %incdec.ptr = getelementptr inbounds i8, i8* %code.addr.0, i64 1, !dbg !83
  call void @llvm.dbg.value(metadata i8* %incdec.ptr, metadata !66, metadata !DIExpression()), !dbg !70
  %2 = load i8, i8* %incdec.ptr, align 1, !dbg !84, !tbaa !41
  %conv2 = zext i8 %2 to i32, !dbg !84
  %inc = add nsw i32 %top.0, 1, !dbg !85
  call void @llvm.dbg.value(metadata i32 %inc, metadata !68, metadata !DIExpression()), !dbg !71
  %idxprom3 = sext i32 %inc to i64, !dbg !86
  %arrayidx4 = getelementptr inbounds i32, i32* %stack, i64 %idxprom3, !dbg !86
  store i32 %conv2, i32* %arrayidx4, align 4, !dbg !87, !tbaa !80
  br label %for.inc, !dbg !88

sw.bb5:
  %dec = add nsw i32 %top.0, -1, !dbg !89
  call void @llvm.dbg.value(metadata i32 %dec, metadata !68, metadata !DIExpression()), !dbg !71
  %idxprom6 = sext i32 %top.0 to i64, !dbg !90
  %arrayidx7 = getelementptr inbounds i32, i32* %stack, i64 %idxprom6, !dbg !90
  %3 = load i32, i32* %arrayidx7, align 4, !dbg !90, !tbaa !80
  %idxprom8 = sext i32 %dec to i64, !dbg !91
  %arrayidx9 = getelementptr inbounds i32, i32* %stack, i64 %idxprom8, !dbg !91
  %4 = load i32, i32* %arrayidx9, align 4, !dbg !92, !tbaa !80
  %add10 = add nsw i32 %4, %3, !dbg !92
  store i32 %add10, i32* %arrayidx9, align 4, !dbg !92, !tbaa !80
  br label %for.inc, !dbg !93

sw.bb11:
  %dec12 = add nsw i32 %top.0, -1, !dbg !94
  call void @llvm.dbg.value(metadata i32 %dec12, metadata !68, metadata !DIExpression()), !dbg !71
  %idxprom14 = sext i32 %top.0 to i64, !dbg !95
  %arrayidx15 = getelementptr inbounds i32, i32* %stack, i64 %idxprom14, !dbg !95
  %5 = load i32, i32* %arrayidx15, align 4, !dbg !95, !tbaa !80
  %idxprom16 = sext i32 %dec12 to i64, !dbg !96
  %arrayidx17 = getelementptr inbounds i32, i32* %stack, i64 %idxprom16, !dbg !96
  %6 = load i32, i32* %arrayidx17, align 4, !dbg !97, !tbaa !80
  %div = sdiv i32 %6, %5, !dbg !97
  store i32 %div, i32* %arrayidx17, align 4, !dbg !97, !tbaa !80
  br label %for.inc, !dbg !98

sw.bb18:
  %idxprom19 = sext i32 %top.0 to i64, !dbg !99
  %arrayidx20 = getelementptr inbounds i32, i32* %stack, i64 %idxprom19, !dbg !99
  %7 = load i32, i32* %arrayidx20, align 4, !dbg !99, !tbaa !80
  %call = tail call i32 @report(i32 noundef %7) #4, !dbg !100
  store i32 %call, i32* %arrayidx20, align 4, !dbg !101, !tbaa !80
  br label %for.inc, !dbg !102

sw.bb23:
  %idxprom24 = sext i32 %top.0 to i64, !dbg !103
  %arrayidx25 = getelementptr inbounds i32, i32* %stack, i64 %idxprom24, !dbg !103
  %8 = load i32, i32* %arrayidx25, align 4, !dbg !104, !tbaa !80
  %9 = tail call i32 asm sideeffect "/* \22kept\22, [as is]; $0 */", "=r,i,r,~{memory}"(i32 4, i32 %8) #4, !dbg !104, !srcloc !105
  store i32 %9, i32* %arrayidx25, align 4, !dbg !104, !tbaa !80
  br label %for.inc, !dbg !106

for.inc:
  %code.addr.1 = phi i8* [ %code.addr.0, %for.cond ], [ %code.addr.0, %sw.bb23 ], [ %code.addr.0, %sw.bb18 ], [ %code.addr.0, %sw.bb11 ], [ %code.addr.0, %sw.bb5 ], [ %incdec.ptr, %sw.bb1 ]
  %top.1 = phi i32 [ %top.0, %for.cond ], [ %top.0, %sw.bb23 ], [ %top.0, %sw.bb18 ], [ %dec12, %sw.bb11 ], [ %dec, %sw.bb5 ], [ %inc, %sw.bb1 ], !dbg !71
  call void @llvm.dbg.value(metadata i32 %top.1, metadata !68, metadata !DIExpression()), !dbg !71
  call void @llvm.dbg.value(metadata i8* %code.addr.1, metadata !66, metadata !DIExpression()), !dbg !70
  %incdec.ptr26 = getelementptr inbounds i8, i8* %code.addr.1, i64 1, !dbg !107
  call void @llvm.dbg.value(metadata i8* %incdec.ptr26, metadata !66, metadata !DIExpression()), !dbg !70
  br label %for.cond, !dbg !108, !llvm.loop !109
}

declare void @llvm.dbg.value(metadata, metadata, metadata) #3

attributes #0 = { nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind }
attributes #3 = { nounwind }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "clang", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "program.c", directory: ".")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 7, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 1}
!9 = distinct !DISubprogram(name: "weigh", scope: !1, file: !1, line: 4, type: !10, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !19)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !13, !15, !18}
!12 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !14, size: 64)
!14 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !12)
!15 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !16, size: 64)
!16 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !17)
!17 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!18 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!19 = !{!20, !21, !22, !23, !24}
!20 = !DILocalVariable(name: "values", arg: 1, scope: !9, file: !1, line: 4, type: !13)
!21 = !DILocalVariable(name: "kinds", arg: 2, scope: !9, file: !1, line: 4, type: !15)
!22 = !DILocalVariable(name: "count", arg: 3, scope: !9, file: !1, line: 4, type: !18)
!23 = !DILocalVariable(name: "sum", scope: !9, file: !1, line: 5, type: !12)
!24 = !DILocalVariable(name: "i", scope: !25, file: !1, line: 7, type: !18)
!25 = distinct !DILexicalBlock(scope: !9, file: !1, line: 7, column: 3)
!26 = !DILocation(line: 0, scope: !9)
!27 = !DILocation(line: 0, scope: !25)
!28 = !DILocation(line: 7, column: 21, scope: !29)
!29 = distinct !DILexicalBlock(scope: !25, file: !1, line: 7, column: 3)
!30 = !DILocation(line: 7, column: 3, scope: !25)
!31 = !DILocation(line: 8, column: 9, scope: !32)
!32 = distinct !DILexicalBlock(scope: !33, file: !1, line: 8, column: 9)
!33 = distinct !DILexicalBlock(scope: !29, file: !1, line: 7, column: 35)
!34 = !{!35, !35, i64 0}
!35 = !{!"float", !36, i64 0}
!36 = !{!"omnipotent char", !37, i64 0}
!37 = !{!"Simple C/C++ TBAA"}
!38 = !DILocation(line: 8, column: 19, scope: !32)
!39 = !DILocation(line: 8, column: 9, scope: !33)
!40 = !DILocation(line: 10, column: 32, scope: !33)
!41 = !{!36, !36, i64 0}
!42 = !DILocation(line: 10, column: 41, scope: !33)
!43 = !DILocation(line: 10, column: 24, scope: !33)
!44 = !DILocation(line: 10, column: 47, scope: !33)
!45 = !DILocation(line: 10, column: 9, scope: !33)
!46 = !DILocation(line: 11, column: 13, scope: !47)
!47 = distinct !DILexicalBlock(scope: !33, file: !1, line: 11, column: 9)
!48 = !DILocation(line: 11, column: 9, scope: !33)
!49 = !DILocation(line: 12, column: 14, scope: !47)
!50 = !DILocation(line: 12, column: 7, scope: !47)
!51 = !DILocation(line: 7, column: 31, scope: !29)
!52 = distinct !{!52, !30, !53, !54, !55}
!53 = !DILocation(line: 13, column: 3, scope: !25)
!54 = !{!"llvm.loop.mustprogress"}
!55 = !{!"llvm.loop.unroll.disable"}
!56 = !DILocation(line: 15, column: 1, scope: !9)
!57 = !DISubprogram(name: "report", scope: !1, file: !1, line: 1, type: !58, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !60)
!58 = !DISubroutineType(types: !59)
!59 = !{!18, !18}
!60 = !{}
!61 = distinct !DISubprogram(name: "evaluate", scope: !1, file: !1, line: 17, type: !62, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !65)
!62 = !DISubroutineType(types: !63)
!63 = !{!18, !15, !64}
!64 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !18, size: 64)
!65 = !{!66, !67, !68}
!66 = !DILocalVariable(name: "code", arg: 1, scope: !61, file: !1, line: 17, type: !15)
!67 = !DILocalVariable(name: "stack", arg: 2, scope: !61, file: !1, line: 17, type: !64)
!68 = !DILocalVariable(name: "top", scope: !69, file: !1, line: 18, type: !18)
!69 = distinct !DILexicalBlock(scope: !61, file: !1, line: 18, column: 3)
!70 = !DILocation(line: 0, scope: !61)
!71 = !DILocation(line: 0, scope: !69)
!72 = !DILocation(line: 18, column: 8, scope: !69)
!73 = !DILocation(line: 18, column: 12, scope: !69)
!74 = !DILocation(line: 19, column: 13, scope: !75)
!75 = distinct !DILexicalBlock(scope: !76, file: !1, line: 18, column: 30)
!76 = distinct !DILexicalBlock(scope: !69, file: !1, line: 18, column: 3)
!77 = !DILocation(line: 19, column: 5, scope: !75)
!78 = !DILocation(line: 20, column: 20, scope: !79)
!79 = distinct !DILexicalBlock(scope: !75, file: !1, line: 19, column: 20)
!80 = !{!81, !81, i64 0}
!81 = !{!"int", !36, i64 0}
!82 = !DILocation(line: 20, column: 13, scope: !79)
!83 = !DILocation(line: 21, column: 29, scope: !79)
!84 = !DILocation(line: 21, column: 28, scope: !79)
!85 = !DILocation(line: 21, column: 19, scope: !79)
!86 = !DILocation(line: 21, column: 13, scope: !79)
!87 = !DILocation(line: 21, column: 26, scope: !79)
!88 = !DILocation(line: 21, column: 37, scope: !79)
!89 = !DILocation(line: 22, column: 16, scope: !79)
!90 = !DILocation(line: 22, column: 34, scope: !79)
!91 = !DILocation(line: 22, column: 20, scope: !79)
!92 = !DILocation(line: 22, column: 31, scope: !79)
!93 = !DILocation(line: 22, column: 50, scope: !79)
!94 = !DILocation(line: 23, column: 16, scope: !79)
!95 = !DILocation(line: 23, column: 34, scope: !79)
!96 = !DILocation(line: 23, column: 20, scope: !79)
!97 = !DILocation(line: 23, column: 31, scope: !79)
!98 = !DILocation(line: 23, column: 50, scope: !79)
!99 = !DILocation(line: 24, column: 33, scope: !79)
!100 = !DILocation(line: 24, column: 26, scope: !79)
!101 = !DILocation(line: 24, column: 24, scope: !79)
!102 = !DILocation(line: 24, column: 46, scope: !79)
!103 = !DILocation(line: 25, column: 67, scope: !79)
!104 = !DILocation(line: 25, column: 13, scope: !79)
!105 = !{i64 739}
!106 = !DILocation(line: 25, column: 101, scope: !79)
!107 = !DILocation(line: 18, column: 26, scope: !76)
!108 = !DILocation(line: 18, column: 3, scope: !76)
!109 = distinct !{!109, !110, !111}
!110 = !DILocation(line: 18, column: 3, scope: !69)
!111 = !DILocation(line: 27, column: 3, scope: !69)
