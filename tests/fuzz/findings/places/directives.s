	.file	0 "/b" "a\\.c" md5 0xabc
	.file	1 "inc" "d.h"
	.file 2 "open\