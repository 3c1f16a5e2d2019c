; A function with every kind of object: arguments on the stack, locals, constants and a jump table.
target triple = "x86_64-linux-gnu"
declare void @g(ptr, ptr, ptr)
declare void @h(i32)

define <4 x float> @f(double %x, i32 %s, <4 x float> %v, i64 %n, i64, i64, i64, i64, i64, i64 %y) {
  %buffer = alloca [10 x i32], align 16
  %one = alloca double
  %many = alloca i8, i64 %n
  %m = fmul double %x, 2.5
  store double %m, ptr %one
  store i64 %y, ptr %buffer
  call void @g(ptr %buffer, ptr %one, ptr %many)
  switch i32 %s, label %end [i32 0, label %a
                             i32 1, label %b
                             i32 2, label %c
                             i32 3, label %d]
a:
  call void @h(i32 7)
  br label %b
b:
  call void @h(i32 8)
  br label %c
c:
  call void @h(i32 9)
  br label %d
d:
  call void @h(i32 10)
  br label %end
end:
  %k = fadd <4 x float> %v, <float 1.0, float 2.0, float 3.0, float 4.0>
  ret <4 x float> %k
}
