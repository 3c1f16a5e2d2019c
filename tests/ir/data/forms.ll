; The forms of LLVM IR that a reader by rows could get wrong.
%0 = type { i32, ptr }
%struct.pair = type { i64, %0 }

@table = global [2 x ptr] [ptr blockaddress(@jumps, %left), ptr blockaddress(@jumps, %"a b;c")]

declare i32 @may_throw(i32, ...)
declare i32 @personality(...)
declare void @takes(ptr byval(%0), %struct.pair)
declare <2 x float> @llvm.fabs.v2f32(<2 x float>)

define i32 @cases(i32 %0, ptr %1) {
  %3 = alloca %0, align 8
  %4 = getelementptr inbounds %0, ptr %1, i64 0, i32 1
  %5 = load %struct.pair, ptr %4, align 8
  call void @takes(ptr byval(%0) %3, %struct.pair %5)
  switch i32 %0, label %8 [
    i32 1, label %6
    i32 2, label %6
    i32 3, label %6
    i32 -7, label %7
    i32 9, label %6
    i32 11, label %8
  ]

6:
  br label %8

7:
  br label %8

8:
  %9 = phi <2 x float> [ <float 1.0, float -2.5e+01>, %6 ], [ zeroinitializer, %7 ], [ poison, %2 ], [ poison, %2 ]
  %10 = call fast <2 x float> @llvm.fabs.v2f32(<2 x float> %9)
  %11 = add i128 170141183460469231731687303715884105727, 1
  ret i32 %0
}

define { i32, i1 } @throws(i32 %n) personality ptr @personality {
entry:
  %r = invoke i32 (i32, ...) @may_throw(i32 %n, double 0x7FF8000000000000) [ "deopt"(i32 %n) ]
          to label %cleanup unwind label %catch

cleanup:
  %c = icmp sgt i32 %r, 0
  br i1 %c, label %cleanup, label %done

catch:
  %pad = landingpad { ptr, i32 }
          cleanup
          catch ptr @table
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %pad

done:
  ret { i32, i1 } { i32 1, i1 true }
}

define void @jumps(ptr %"to where?") {
  call void asm sideeffect "nop ; [ %0 \22", "~{memory}"()
  callbr void asm "", "!i"()
          to label %left [label %"a b;c"]

left:
  indirectbr ptr %"to where?", [label %left, label %"a b;c"]

"a b;c":
  unreachable
}
