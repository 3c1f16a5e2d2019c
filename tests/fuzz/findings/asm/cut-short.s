f:
1: jmp 1b /* open
.section
"
{{
