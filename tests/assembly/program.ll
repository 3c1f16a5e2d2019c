; A loop, a jump table, a call, a division and floats, for any target.
declare i32 @other(i32)

define i32 @sum(ptr %p, i32 %n, float %scale) {
entry:
  %empty = icmp slt i32 %n, 1
  br i1 %empty, label %done, label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %total = phi i32 [ 0, %entry ], [ %more, %latch ]
  %at = getelementptr i32, ptr %p, i32 %i
  %value = load i32, ptr %at
  switch i32 %value, label %latch [
    i32 0, label %call
    i32 1, label %divide
    i32 2, label %store
    i32 3, label %convert
    i32 4, label %shift
    i32 5, label %done
  ]

call:
  %called = call i32 @other(i32 %total)
  br label %latch

divide:
  %quotient = sdiv i32 %total, %n
  br label %latch

store:
  store i32 %total, ptr %at
  br label %latch

convert:
  %float = sitofp i32 %total to float
  %scaled = fmul float %float, %scale
  %converted = fptosi float %scaled to i32
  br label %latch

shift:
  %shifted = shl i32 %total, %i
  br label %latch

latch:
  %part = phi i32 [ %value, %loop ], [ %called, %call ], [ %quotient, %divide ], [ 1, %store ], [ %converted, %convert ], [ %shifted, %shift ]
  %more = add i32 %total, %part
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done

done:
  %result = phi i32 [ 0, %entry ], [ %total, %loop ], [ %more, %latch ]
  ret i32 %result
}
