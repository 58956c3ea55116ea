#include "textflag.h"

// A signal handler in C's calling convention: backtrace_symbols_fd(frames, backtrace(frames, 32), file), and then the
// handler that was there before.
TEXT handler<>(SB), NOSPLIT|NOFRAME, $0
	SUB  $32, RSP
	STP  (R0, R1), 0(RSP)
	STP  (R2, R30), 16(RSP)
	MOVD $·traceFrames(SB), R0
	MOVD $32, R1
	MOVD $·backtraceFunction(SB), R9
	MOVD (R9), R9
	CALL (R9)
	MOVW R0, R1
	MOVD $·traceFrames(SB), R0
	MOVD $·traceFile(SB), R2
	MOVD (R2), R2
	MOVD $·symbolsFunction(SB), R9
	MOVD (R9), R9
	CALL (R9)
	LDP  0(RSP), (R0, R1)
	LDP  16(RSP), (R2, R30)
	ADD  $32, RSP
	MOVD $·goHandler(SB), R9
	MOVD (R9), R9
	JMP  (R9)

GLOBL ·traceHandler(SB), NOPTR|RODATA, $8
DATA ·traceHandler(SB)/8, $handler<>(SB)
