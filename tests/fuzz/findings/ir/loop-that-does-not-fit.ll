define void @f() {
1:
  br label %1
}
; Preheader:
1:
  br label %2
