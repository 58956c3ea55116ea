package api

import (
	"slices"
	"sync"

	"github.com/samber/lo"
)

// An operation is a kind of step. To add one, write the two functions and give them a row below. A new kind of object
// embeds a reference; if it shows memory, it is a view of another viewKind. A command that stands for several, as a
// command buffer does, declares the accesses of them all.
type operation struct {
	name      string
	topic     topic
	weight    float64 // how often it is drawn, beside the others of its topic
	mostAgain int
	// plan requires what makes the call valid, declares what it makes and uses, and sets call.run.
	plan func(*call)
	// draw fills in a step that is likely to be valid, and adds any that it needs first.
	draw  func(*generator, *Step)
	forms []Form
}

// A topic is some operations that a sequence has or lacks together.
type topic uint8

const (
	everyTopic topic = iota
	buffers
	rects
	mappings
	images
	svm
	events
	callbacks
	launches
	programs
	failures
	// Those of extensions come last, here and in the table, and have dice of their own.
	commandBuffers
	usm
	topics // how many there are
)

func (t topic) isExtension() bool { return t >= commandBuffers }

// isCommand reports whether the operation takes a queue and a wait list.
func (op *operation) isCommand() bool { return slices.Contains(op.forms, withEvent) }

// exclusiveForms are the groups of which a step has at most one.
var exclusiveForms = [][]Form{
	{readOnly, writeOnly}, {hostReadOnly, hostWriteOnly, hostNoAccess}, {useHostPtr, allocHostPtr}, {useHostPtr, noData},
	{mapReadWrite, mapWrite, mapInvalidate}, {whenSubmitted, whenRunning, usesResult}, {asTask, noLocalSize},
	{hostUSM, sharedUSM},
}

// The functions of the table refer to it, so it cannot be a variable's initial value.
var (
	operations     func() []*operation
	operationNames func() map[string]*operation
)

func init() {
	operations = sync.OnceValue(listOperations)
	operationNames = sync.OnceValue(func() map[string]*operation {
		return lo.KeyBy(append([]*operation{statuses}, operations()...), func(op *operation) string { return op.name })
	})
}

func operationNamed(name string) *operation { return operationNames()[name] }

// statuses makes no call. With it, each wait of the sequence is followed by a look at the statuses of what it waited
// for. It is a step so that a hunt can leave out this check alone, on a driver whose statuses lag behind any command.
var statuses = &operation{name: "statuses", plan: func(c *call) { c.run = func(*runner) {} }}

func listOperations() []*operation {
	const many, some, few = mostRepetitions / 2, 1 << 10, 16
	with := func(forms []Form, more ...Form) []Form { return slices.Concat(forms, more) }
	var (
		creation  = with(accessForms, noData, useHostPtr, allocHostPtr, withProperties, unaligned)
		command   = []Form{withEvent}
		ranged    = with(command, advancing)
		blocking  = with(ranged, nonBlocking, setByThread)
		transfer  = with(blocking, unaligned)
		pitched   = with(transfer, explicitPitch)
		mapped    = with(blocking, mapReadWrite, mapWrite, mapInvalidate)
		migration = with(command, toHost, contentsDropped)
		waiting   = []Form{setByThread}
	)
	return []*operation{
		{"context", everyTopic, 0, 0, planContext, drawNothing, nil},
		{"queue", events, 2, 140, planQueue, drawNothing, []Form{outOfOrder, profiling, withProperties}},
		{"flush", everyTopic, 1, some, planFlush, drawQueue, nil},
		{"finish", everyTopic, 1, some, planFinish, drawQueue, waiting},
		{"release", everyTopic, 2, many, planRelease, drawRelease, nil},
		{"retain", everyTopic, 0.3, few, planRetain, drawRetain, nil},
		{"query", everyTopic, 1, some, planQuery, drawObject, nil},

		{"buffer", buffers, 1, many, planBuffer, drawBuffer, creation},
		{"sub-buffer", buffers, 2, many, planSubBuffer, drawSubBuffer, with(accessForms, advancing)},
		{"read-buffer", buffers, 3, many, planReadBuffer, drawRange(bufferView, (*view).hostReads), transfer},
		{"write-buffer", buffers, 4, many, planWriteBuffer, drawRange(bufferView, (*view).hostWrites), transfer},
		{"copy-buffer", buffers, 3, many, planCopyBuffer, drawCopy(bufferView), ranged},
		{"fill-buffer", buffers, 3, many, planFillBuffer, drawFill(bufferView), ranged},
		{"migrate", buffers, 0.7, few, planMigrate, drawList(bufferView, imageView), migration},
		{"native-kernel", launches, 0.5, some, planNativeKernel, drawList(bufferView), command},
		{"read-rect", rects, 3, some, planReadRect, drawHostRect((*view).hostReads), pitched},
		{"write-rect", rects, 3, some, planWriteRect, drawHostRect((*view).hostWrites), pitched},
		{"copy-rect", rects, 3, some, planCopyRect, drawCopyRect, with(ranged, explicitPitch)},
		{"map-buffer", mappings, 5, some, planMapBuffer, drawRange(bufferView, (*view).hostReads), mapped},
		{"unmap", everyTopic, 4, some, planUnmap, drawUnmap, with(command, partWritten)},

		{"image", images, 1, some, planImage, drawImage, with(creation, explicitPitch)},
		{"image-over-buffer", images, 0.7, some, planImageOverBuffer, drawImageOverBuffer, accessForms},
		{"read-image", images, 2, some, planReadImage, drawHostRegion((*view).hostReads), pitched},
		{"write-image", images, 3, some, planWriteImage, drawHostRegion((*view).hostWrites), pitched},
		{"copy-image", images, 2, some, planCopyImage, drawCopyImage, ranged},
		{"copy-image-to-buffer", images, 2, some, planCopyImageToBuffer, drawCopyImageToBuffer, command},
		{"copy-buffer-to-image", images, 2, some, planCopyBufferToImage, drawCopyBufferToImage, ranged},
		{"fill-image", images, 2, some, planFillImage, drawRegion(anyView), ranged},
		{"map-image", images, 2, some, planMapImage, drawRegion((*view).hostReads), mapped},
		{"sampler", launches, 0.2, some, planSampler, drawSampler, []Form{normalized, withProperties}},

		{"svm-alloc", svm, 1, some, planSVMAlloc, drawSVMAlloc, []Form{fineGrain}},
		{"read-svm", svm, 2, many, planReadSVM, drawRange(svmView, anyView), transfer},
		{"write-svm", svm, 2, many, planWriteSVM, drawRange(svmView, anyView), transfer},
		{"copy-svm", svm, 2, many, planCopySVM, drawCopy(svmView), blocking},
		{"fill-svm", svm, 2, many, planFillSVM, drawFill(svmView), ranged},
		{"map-svm", svm, 2, some, planMapSVM, drawRange(svmView, anyView), mapped},
		{"touch-svm", svm, 1, few, planTouchSVM, drawRange(svmView, anyView), []Form{advancing}},
		{"migrate-svm", svm, 0.5, few, planMigrateSVM, drawList(svmView), migration},
		{"free-svm", svm, 0.4, some, planFreeSVM, drawRange(svmView, anyView), nil},
		{"enqueue-free-svm", svm, 0.4, 0, planEnqueueFreeSVM, drawList(svmView), command},
		{"buffer-over-svm", svm, 0.4, 0, planBufferOverSVM, drawBufferOverSVM, nil},

		{"marker", events, 2, many, planMarker, drawNothing, with(command, deprecated)},
		{"barrier", events, 2, many, planBarrier, drawNothing, with(command, deprecated)},
		{"queue-wait", events, 0.2, few, planQueueWait, drawQueueWait, []Form{deprecated}},
		{"wait", events, 3, some, planWait, drawWait, waiting},
		{"poll", events, 1.5, some, planPoll, drawEvent, nil},
		{"user-event", events, 0.5, some / 2, planUserEvent, drawNothing, nil},
		{"set-user-event", everyTopic, 3, some / 2, planSetUserEvent, drawSetUserEvent, []Form{afterPause}},
		{"release-event", events, 1.5, many, planReleaseEvent, drawEvent, nil},
		{"retain-event", events, 0.3, few, planRetainEvent, drawRetainEvent, nil},
		{"query-event", events, 1.5, some, planQueryEvent, drawEvent, nil},
		{"profile", events, 2, many, planProfile, drawProfile, nil},
		{"callback", callbacks, 3, some, planCallback, drawEvent, []Form{whenSubmitted, whenRunning, usesResult}},
		{"event-set-by-callback", callbacks, 1, some / 2, planEventSetByCallback, drawEventSetByCallback, nil},
		{"destructor", callbacks, 1.5, some, planDestructor, drawDestructor, nil},
		{"failed-event", failures, 2, 0, planFailedEvent, drawFailedEvent, []Form{failedBefore, withCallback}},

		{"kernel", launches, 0.5, some, planKernel, drawKernel, []Form{withAllKernels}},
		{"clone-kernel", launches, 1, some, planCloneKernel, drawCloneKernel, nil},
		{"launch", launches, 10, many, planLaunch, drawLaunch, with(command, asTask, noLocalSize, setsAll, accumulates, withoutLaunch)},
		{"program", programs, 0, few, planProgram, drawProgram, []Form{zeroTerminated}},
		{"build", programs, 20, few, planBuild, drawBuild, []Form{withCallback}},
		{"link", programs, 8, 0, planLink, drawLink, []Form{throughLibrary}},
		{"reload", programs, 8, 0, planReload, drawReload, []Form{withCallback}},

		{"command-buffer", commandBuffers, 2, few, planCommandBuffer, drawCommandBuffer, []Form{simultaneous, mutable}},
		{"finalize", commandBuffers, 3, few, planFinalize, drawFinalize, nil},
		{"enqueue-command-buffer", commandBuffers, 12, some, planEnqueueCommandBuffer, drawEnqueueCommandBuffer, with(command, namesQueue)},
		{"update", commandBuffers, 5, few, planUpdate, drawUpdate, []Form{setsAll, accumulates, setByThread}},

		{"usm-alloc", usm, 2, some, planUSMAlloc, drawSVMAlloc, []Form{hostUSM, sharedUSM}},
		{"read-usm", usm, 4, many, planReadUSM, drawRange(usmView, anyView), transfer},
		{"write-usm", usm, 4, many, planWriteUSM, drawRange(usmView, anyView), transfer},
		{"copy-usm", usm, 4, many, planCopyUSM, drawCopy(usmView), blocking},
		{"fill-usm", usm, 4, many, planFillUSM, drawFill(usmView), ranged},
		{"touch-usm", usm, 3, few, planTouchUSM, drawTouchUSM, []Form{advancing}},
		{"free-usm", usm, 0.7, some, planFreeUSM, drawRange(usmView, anyView), nil},
		{"blocking-free-usm", usm, 1.5, some, planBlockingFreeUSM, drawBlockingFreeUSM, waiting},
	}
}
