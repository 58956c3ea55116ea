#include "go_asm.h"
#include "textflag.h"

// In each loop AX counts the values done, CX is how many make whole groups of four, and DI points to want.

DATA counts<>+0(SB)/8, $0.0
DATA counts<>+8(SB)/8, $1.0
DATA counts<>+16(SB)/8, $2.0
DATA counts<>+24(SB)/8, $3.0
DATA counts<>+32(SB)/8, $4.0
GLOBL counts<>(SB), RODATA|NOPTR, $40

#define BROADCAST(bits, x, y) \
	MOVQ         bits, DX; \
	VMOVQ        DX, x;    \
	VPBROADCASTQ x, y

// func fillVectors(p *polynomial, first, step float64, want []float64) int
TEXT ·fillVectors(SB), NOSPLIT, $0-56
	MOVQ         p+0(FP), SI
	MOVQ         want_base+24(FP), DI
	MOVQ         want_len+32(FP), CX
	VBROADCASTSD 0(SI), Y0
	VBROADCASTSD 8(SI), Y1
	VBROADCASTSD 16(SI), Y2
	VBROADCASTSD 24(SI), Y3
	VBROADCASTSD 32(SI), Y4
	VBROADCASTSD 40(SI), Y5
	VBROADCASTSD first+8(FP), Y6
	VBROADCASTSD step+16(FP), Y7
	VMOVUPD      counts<>+0(SB), Y8
	VBROADCASTSD counts<>+32(SB), Y9
	XORQ         AX, AX
	ANDQ         $-4, CX
	JZ           done

loop:
	VMOVAPD     Y6, Y10
	VFMADD231PD Y7, Y8, Y10    // t
	VMOVAPD     Y5, Y11
	VFMADD213PD Y4, Y10, Y11   // Horner's rule
	VFMADD213PD Y3, Y10, Y11
	VFMADD213PD Y2, Y10, Y11
	VFMADD213PD Y1, Y10, Y11
	VFMADD213PD Y0, Y10, Y11
	VMOVUPD     Y11, (DI)(AX*8)
	VADDPD      Y9, Y8, Y8
	ADDQ        $4, AX
	CMPQ        AX, CX
	JB          loop

done:
	VZEROUPPER
	MOVQ AX, ret+48(FP)
	RET

// func combineVectors(cos, sin *[block]float64, a, b, least float64, want []float64) int
TEXT ·combineVectors(SB), NOSPLIT, $0-72
	MOVQ         cos+0(FP), SI
	MOVQ         sin+8(FP), BX
	MOVQ         want_base+40(FP), DI
	MOVQ         want_len+48(FP), CX
	VBROADCASTSD a+16(FP), Y0
	VBROADCASTSD b+24(FP), Y1
	VBROADCASTSD least+32(FP), Y2
	BROADCAST($0x7fffffffffffffff, X3, Y3)
	XORQ         AX, AX
	ANDQ         $-4, CX
	JZ           done

loop:
	VMULPD      (SI)(AX*8), Y0, Y4
	VFMADD231PD (BX)(AX*8), Y1, Y4
	VANDPD      Y3, Y4, Y5
	VCMPPD      $1, Y2, Y5, Y5     // less than; all ones is a NaN
	VORPD       Y5, Y4, Y4
	VMOVUPD     Y4, (DI)(AX*8)
	ADDQ        $4, AX
	CMPQ        AX, CX
	JB          loop

done:
	VZEROUPPER
	MOVQ AX, ret+64(FP)
	RET

// func divideVectors(want, by []float64) int
TEXT ·divideVectors(SB), NOSPLIT, $0-56
	MOVQ want_base+0(FP), DI
	MOVQ want_len+8(FP), CX
	MOVQ by_base+24(FP), SI
	XORQ AX, AX
	ANDQ $-4, CX
	JZ   done

loop:
	VMOVUPD (DI)(AX*8), Y0
	VDIVPD  (SI)(AX*8), Y0, Y0
	VMOVUPD Y0, (DI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JB      loop

done:
	VZEROUPPER
	MOVQ AX, ret+48(FP)
	RET

// func skipVectors(got []float32, want []float64, limit float64) int
TEXT ·skipVectors(SB), NOSPLIT, $0-64
	MOVQ         got_base+0(FP), SI
	MOVQ         want_base+24(FP), DI
	MOVQ         want_len+32(FP), CX
	VBROADCASTSD limit+48(FP), Y0
	BROADCAST($const_nudge, X1, Y1)
	BROADCAST($const_exponentBits, X2, Y2)
	BROADCAST($const_ulpBias, X3, Y3)
	BROADCAST($0x7fffffffffffffff, X4, Y4)
	BROADCAST($const_leastBinade, X7, Y7)
	XORQ         AX, AX
	ANDQ         $-4, CX
	JZ           done

loop:
	VMOVUPD   (DI)(AX*8), Y5
	VCVTPS2PD (SI)(AX*4), Y6
	VSUBPD    Y5, Y6, Y6
	VANDPD    Y4, Y6, Y6     // |got - want|
	VPSUBQ    Y1, Y5, Y5
	VPAND     Y2, Y5, Y5
	VMAXPD    Y7, Y5, Y5
	VPSUBQ    Y5, Y3, Y5     // perULP(want)
	VMULPD    Y5, Y6, Y6
	VCMPPD    $6, Y0, Y6, Y6 // not less or equal, which a NaN is too
	VTESTPD   Y6, Y6
	JNZ       done
	ADDQ      $4, AX
	CMPQ      AX, CX
	JB        loop

done:
	VZEROUPPER
	MOVQ AX, ret+56(FP)
	RET
