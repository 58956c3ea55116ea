#include "textflag.h"

// func ResetFloatingPointMode() (changed bool)
TEXT ·ResetFloatingPointMode(SB), NOSPLIT, $8-1
	STMXCSR mode-8(SP)
	MOVL    mode-8(SP), AX
	ANDL    $~0x3f, AX         // the flags of exceptions are no part of the mode
	CMPL    AX, $0x1f80
	SETNE   changed+0(FP)
	MOVL    $0x1f80, mode-8(SP)
	LDMXCSR mode-8(SP)
	RET
