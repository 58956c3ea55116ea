// Package utest is what the author of an OpenCL test case imports. Its helpers mirror the macros of beignet's utests.
//
// A case registers itself from an init function, in one of three shapes:
//
//   - Element-wise ([Unary], [Binary], [Ternary]): a CPU reference, and a kernel's name or a device run. The framework
//     chooses the inputs, compares and reports.
//   - Per work-item ([PerWorkItem]): a reference of the work-item's ids and sizes, and the launch shapes.
//   - Free form: a func(*T) that uses the helpers, and checks with [Compare], [Assert] and their kin.
//
// The helpers fail the case themselves, with the OpenCL error's name and the author's file and line. What they create
// is unmapped and released when the case ends. For a call that no helper covers, use package cl with the handles of
// [T], and [Call], [Must] and [Own].
//
// A case that checks nothing fails. A case should ask only what the specification requires of the device, and name
// what it needs with [Needs] or [Require]. Its inputs should come from [T.Rand], so that a failure can be repeated.
//
// Package cli runs the registered cases.
package utest
