#include "textflag.h"

// A signal handler in C's calling convention: backtrace_symbols_fd(frames, backtrace(frames, 32), file), and then the
// handler that was there before.
TEXT handler<>(SB), NOSPLIT|NOFRAME, $0
	SUBQ $24, SP
	MOVQ DI, 0(SP)
	MOVQ SI, 8(SP)
	MOVQ DX, 16(SP)
	LEAQ ·traceFrames(SB), DI
	MOVQ $32, SI
	MOVQ ·backtraceFunction(SB), AX
	CALL AX
	LEAQ ·traceFrames(SB), DI
	MOVL AX, SI
	MOVQ ·traceFile(SB), DX
	MOVQ ·symbolsFunction(SB), AX
	CALL AX
	MOVQ 0(SP), DI
	MOVQ 8(SP), SI
	MOVQ 16(SP), DX
	ADDQ $24, SP
	MOVQ ·goHandler(SB), AX
	JMP  AX

GLOBL ·traceHandler(SB), NOPTR|RODATA, $8
DATA ·traceHandler(SB)/8, $handler<>(SB)
