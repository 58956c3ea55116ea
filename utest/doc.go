// Package utest is what the author of an OpenCL test case imports. Its helpers mirror the macros of beignet's utests.
// Package cli runs the registered cases, and "utest_run new DIR" starts a suite.
//
// # A case
//
// A case registers itself from an init function, with [Register], in one of three shapes.
//
// An element-wise case ([Unary], [Binary], [Ternary]) is a CPU reference and a kernel's name. The framework chooses the
// inputs, launches the kernel, compares and reports:
//
//	utest.Register("average", utest.Binary(averageCPU, "file:kernel"))
//
// A per-work-item case ([PerWorkItem]) is a Go function from a work-item's ids and sizes to its result, and the global
// and local sizes to launch.
//
// A free-form case is a func(*T) that uses the helpers: [CreateKernel], [CreateBufferFrom], [SetArgs], [NDRange], and
// then a check. The example of [Register] shows one.
//
// The helpers fail the case themselves, with the OpenCL error's name and the author's file and line. What they create
// is unmapped and released when the case ends. If a function of your own calls [T.Helper], a failure gives its
// caller's line. What only looks like a mistake, such as a buffer of int32 for a float *, gets a warning that fails nothing.
//
// # Checking
//
// A case that checks nothing fails.
//
//   - [Compare] and [CheckBuffer] compare arrays, exactly or within a [Tolerance].
//   - A [Comparison] can also ignore lanes, show the inputs of a wrong value, or allow a range for each lane.
//   - [Equal] checks one value, [ExpectAnswer] a query's answer, and [ExpectError] the status of a call that must fail.
//   - [Assert] and [T.Fatalf] end the case; [Expectf] and [T.Errorf] let it go on.
//
// Only the last four leave got and want out of the failure's record. After one of them, [Blame] or [BlameLine] lets
// "utest_run repro" show the failure all the same.
//
// An output that [CreateOutput] or [CreateBuffer] makes
// starts as poison, so a kernel that stores nothing cannot pass. A store into the guard zones around a buffer
// fails the case too (see [NoGuards]). "utest_run selfcheck CASE" plants faults, to show that the case notices them.
//
// # Asking only what is required
//
// A failure should be the driver's. Name what the case needs with [Needs] or [Require], and it skips on a device that
// lacks that. Leave out inputs whose result is undefined with [Where1] and its kin, and values that the specification
// leaves open with [IgnoreLanes]. [BuildProgram] returns the error of a program that a compiler may refuse, and [T.Fits]
// says whether a work-group size is allowed. The helpers skip a build, a launch or a buffer that is beyond the device.
//
// Where a vendor could fairly read the specification another way, check in [T.Advisory], which gives a note and not a
// failure. [T.RequiredFrom] does so on the devices from before a rule's version.
//
// # Saying what a case checks
//
// [Checks] gives a case one line on what must hold, and the part of the specification that asks for it. [OnTopic] says
// that it makes an invalid call on purpose, or checks only queries. [Describe] does both for families and folders.
// "utest_run explain CASE" shows them.
//
// # Parts
//
// [T.Part] names a piece of a case. A failure or a skip ends only that piece, and a baseline can list it alone, so that a
// known bug in one part hides no new bug in another. The selector CASE/PART reports one part, and omits the others that
// are made with [T.IndependentPart].
//
// # Repeating a failure
//
// Take random numbers from [T.Rand], which depends only on the run's seed and the case's name, and keep no state in
// globals. The command that a failure prints then repeats it.
//
// # Speed
//
// Compiling is nearly all of a case's time. The cases of a [Group] run in one worker and build each program once, so put
// their kernels in one file. In a suite of thousands, [RegisterLazily] keeps a run of one case quick.
//
// A case that holds hundreds of megabytes says so with [Memory], so that the workers together never exhaust the machine.
//
// # Calls that no helper covers
//
// Package cl binds the host API one for one. Take the handles from [T], and ask a query with [cl.Info]. [Call] ends the
// case on an error, [Must] does so or returns the value, and [Own] releases a handle when the case ends.
package utest
