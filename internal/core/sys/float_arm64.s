#include "textflag.h"

// func ResetFloatingPointMode() (changed bool)
TEXT ·ResetFloatingPointMode(SB), NOSPLIT, $0-1
	MRS  FPCR, R0
	CMP  $0, R0
	CSET NE, R1
	MOVB R1, changed+0(FP)
	MSR  ZR, FPCR
	RET
