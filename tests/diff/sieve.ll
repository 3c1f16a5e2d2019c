; Nested loops with a select, a switch and an early exit, which give most passes something to do.
define i32 @sieve(ptr %marks, i32 %n, i32 %mode) {
entry:
  %small = icmp slt i32 %n, 3
  br i1 %small, label %done, label %outer

outer:
  %p = phi i32 [ 2, %entry ], [ %p.next, %step ]
  %count = phi i32 [ 0, %entry ], [ %count.next, %step ]
  %slot = getelementptr i32, ptr %marks, i32 %p
  %mark = load i32, ptr %slot
  switch i32 %mark, label %step [ i32 0, label %prime
                                  i32 7, label %done ]

prime:
  %square = mul i32 %p, %p
  %found = add i32 %count, 1
  %fits = icmp slt i32 %square, %n
  br i1 %fits, label %inner, label %step

inner:
  %k = phi i32 [ %square, %prime ], [ %k.next, %inner ]
  %plain = icmp eq i32 %mode, 0
  %value = select i1 %plain, i32 1, i32 %p
  %target = getelementptr i32, ptr %marks, i32 %k
  store i32 %value, ptr %target
  %k.next = add i32 %k, %p
  %more = icmp slt i32 %k.next, %n
  br i1 %more, label %inner, label %step

step:
  %count.next = phi i32 [ %count, %outer ], [ %found, %prime ], [ %found, %inner ]
  %p.next = add i32 %p, 1
  %again = icmp slt i32 %p.next, %n
  br i1 %again, label %outer, label %done

done:
  %result = phi i32 [ 0, %entry ], [ -1, %outer ], [ %count.next, %step ]
  ret i32 %result
}
