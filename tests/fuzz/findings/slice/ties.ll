; Functions that depend on one another in each way that a slice has to keep.
$shared = comdat any

@0 = private unnamed_addr constant [3 x i8] c"a;\00"
@1 = private unnamed_addr constant [4 x i8] c"{@x\00"
@count = internal global i32 0
@total = internal global i32 0
@other = internal global i32 0
@labels = constant [2 x ptr] [ptr blockaddress(@jumps, %one), ptr blockaddress(@jumps, %two)]
@"alias of" = alias i32 (i32), ptr @leaf

declare void @print(ptr)

define i32 @caller(i32 %a) !dbg !4 {
  %b = call i32 @leaf(i32 %a), !dbg !6
  %c = call i32 @"alias of"(i32 %b), !dbg !7
  call void @print(ptr @1), !dbg !7
  ret i32 %c
}

define internal i32 @leaf(i32 %a) noinline !dbg !5
{
  %n = load i32, ptr @count ; not } the end, nor @caller
  %t = load i32, ptr @total
  %b = mul i32 %a, %n
  %c = add i32 %b, %t
  ret i32 %c
}

define linkonce_odr { i32, i32 } @shared(i32 %a) comdat {
  store i32 %a, ptr @other
  store i32 %a, ptr @total
  call void @print(ptr @0)
  ret { i32, i32 } zeroinitializer
}

define i32 @jumps(ptr %to) {
  indirectbr ptr %to, [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}

define double @constants(double %x, i32 %k) {
  switch i32 %k, label %d [ i32 0, label %a
    i32 1, label %b
    i32 2, label %c
    i32 3, label %a
    i32 5, label %b ]
a:
  %p = fmul double %x, 1.25e10
  ret double %p
b:
  ret double 3.3e-7
c:
  ret double %x
d:
  unreachable
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly, enums: !8)
!1 = !DIFile(filename: "ties.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !8)
!4 = distinct !DISubprogram(name: "caller", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "leaf", file: !1, line: 9, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 2, column: 3, scope: !4)
!7 = !DILocation(line: 3, column: 3, scope: !4)
!8 = !{}
