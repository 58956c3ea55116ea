package worker

import (
	"encoding/gob"
	"encoding/json"
	"errors"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/oclutest/oclutest/internal/core/sys"
)

// process is a worker in a process of its own.
type process struct {
	child       *sys.Child
	assignments *os.File
	encoder     *gob.Encoder
	events      chan Event
	outputPipe  *sys.PipeReader
	printed     capture
	activity    *os.File
	garbled     atomic.Bool
}

func startProcess(setup Setup, args, env []string) (Link, error) {
	assignmentsIn, assignments, err1 := os.Pipe()
	events, eventsOut, err2 := os.Pipe()
	output, outputOut, err3 := os.Pipe()
	activity, err4 := sys.ScratchFile()
	defer closeAll(assignmentsIn, eventsOut, outputOut)

	p := &process{assignments: assignments, encoder: gob.NewEncoder(assignments), events: make(chan Event), activity: activity}
	err := errors.Join(err1, err2, err3, err4)
	if err == nil {
		p.child, err = sys.StartChild(args, append([]string{workerVariable + "=1"}, env...), outputOut, assignmentsIn, eventsOut, activity)
	}
	if err != nil {
		closeAll(assignments, events, output, activity)
		return nil, err
	}
	p.outputPipe = sys.ReadPipe(output, p.printed.add)
	go p.listen(events)
	_ = p.encoder.Encode(setup) // a worker that is gone closes its events
	return p, nil
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close() // pipes hold nothing back
	}
}

func (p *process) listen(pipe *os.File) {
	defer close(p.events)
	defer pipe.Close()
	// A daemon that the driver has started may hold the pipe open for ever, so a read after the worker's end has a limit.
	limitRead := func() {
		_ = pipe.SetReadDeadline(time.Now().Add(time.Second)) // it fails only if the pipe has been closed
	}
	go func() {
		<-p.child.Exited()
		limitRead()
	}()
	decoder := json.NewDecoder(pipe)
	for serial := 1; ; serial++ {
		var e Event
		err := decoder.Decode(&e)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, os.ErrDeadlineExceeded) {
			return
		}
		if err != nil || e.Serial != serial {
			p.garbled.Store(true)
			p.child.Kill()
			return
		}
		p.events <- e
		select {
		case <-p.child.Exited():
			limitRead() // handing that event over may have used up the time for those behind it
		default:
		}
	}
}

func (p *process) Send(a Assignment) { _ = p.encoder.Encode(a) } // a worker that is gone closes its events

func (p *process) Events() <-chan Event { return p.events }

func (p *process) Output() string {
	p.outputPipe.CatchUp()
	return p.printed.take()
}

func (p *process) Stop(grace time.Duration) (e Ending) {
	defer p.outputPipe.Close()
	defer closeAll(p.activity)
	closeAll(p.assignments)
	go drain(p.events)
	if !p.awaitExit(grace) {
		e.Killed = true
		p.child.Kill()
	}
	if p.awaitExit(10 * time.Second) {
		e.Ending = p.child.Ending()
	} else {
		e.Ending = sys.Ending{Status: -1, Description: "it is stuck in the kernel's driver, and cannot be killed"}
	}
	e.Garbled = p.garbled.Load()
	e.readActivity(p.activity)
	return e
}

func (p *process) awaitExit(limit time.Duration) bool {
	overdue, stop := after(limit)
	defer stop()
	select {
	case <-p.child.Exited():
		return true
	case <-overdue:
		return false
	}
}

func drain(events <-chan Event) {
	for range events { // no one is left to hear them
	}
}
