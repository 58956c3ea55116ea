package cl

import (
	"runtime"
	"sync"
)

// transfers holds the Go memory of each queue's non-blocking commands, until Finish.
var transfers = struct {
	sync.Mutex
	pinned map[Queue]*runtime.Pinner
}{pinned: map[Queue]*runtime.Pinner{}}

// hostData makes an argument of memory that a command reads or writes, perhaps after the call has returned.
func hostData[E any](q Queue, blocking bool, data []E) Arg {
	if !blocking && len(data) > 0 {
		transfers.Lock()
		defer transfers.Unlock()
		if transfers.pinned[q] == nil {
			transfers.pinned[q] = new(runtime.Pinner)
		}
		transfers.pinned[q].Pin(&data[0])
	}
	return Slice(data)
}

func takeTransfers(q Queue) *runtime.Pinner {
	transfers.Lock()
	defer transfers.Unlock()
	pinner := transfers.pinned[q]
	delete(transfers.pinned, q)
	return pinner
}

// orphans are the host pointers of objects whose driver cannot say when it has done with them.
var orphans struct {
	sync.Mutex
	runtime.Pinner
}

// createMem makes a memory object, and pins its host memory for as long as the driver uses that.
func createMem[E any](name string, flags MemFlag, host []E, args ...Arg) (Mem, error) {
	m, err := Create[Mem](name, append(args, Slice(host))...)
	if err != nil || flags&MemUseHostPtr == 0 || len(host) == 0 {
		return m, err
	}
	pinner := new(runtime.Pinner)
	pinner.Pin(&host[0])
	if SetMemObjectDestructorCallback(m, func(Mem) { pinner.Unpin() }) != nil {
		orphans.Lock()
		defer orphans.Unlock()
		orphans.Pin(&host[0])
		pinner.Unpin()
	}
	return m, nil
}
