; Few values are live, but x86-64 preserves no XMM register across a call.
target triple = "x86_64-linux"

declare void @elsewhere()

define double @keep(ptr %out, double %x) {
  call void @elsewhere()
  store i32 1, ptr %out
  ret double %x
}
