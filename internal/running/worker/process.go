package worker

import (
	"encoding/gob"
	"encoding/json"
	"errors"
	"os"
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
}

func startProcess(setup Setup, args []string) (Link, error) {
	assignmentsIn, assignments, err1 := os.Pipe()
	events, eventsOut, err2 := os.Pipe()
	output, outputOut, err3 := os.Pipe()
	defer closeAll(assignmentsIn, eventsOut, outputOut)

	p := &process{assignments: assignments, encoder: gob.NewEncoder(assignments), events: make(chan Event)}
	err := errors.Join(err1, err2, err3)
	if err == nil {
		p.child, err = sys.StartChild(args, []string{workerVariable + "=1"}, outputOut, assignmentsIn, eventsOut)
	}
	if err != nil {
		closeAll(assignments, events, output)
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
	decoder := json.NewDecoder(pipe)
	for {
		var e Event
		if decoder.Decode(&e) != nil {
			return
		}
		p.events <- e
	}
}

func (p *process) Send(a Assignment) { _ = p.encoder.Encode(a) } // a worker that is gone closes its events

func (p *process) Events() <-chan Event { return p.events }

func (p *process) Output() string {
	p.outputPipe.CatchUp()
	return p.printed.take()
}

func (p *process) Stop(grace time.Duration) sys.Ending {
	defer p.outputPipe.Close()
	closeAll(p.assignments)
	go drain(p.events)
	if !p.awaitExit(grace) {
		p.child.Kill()
		if !p.awaitExit(10 * time.Second) {
			return sys.Ending{Status: -1, Description: "it is stuck in the kernel's driver, and cannot be killed"}
		}
	}
	return p.child.Ending()
}

func (p *process) awaitExit(limit time.Duration) bool {
	select {
	case <-p.child.Exited():
		return true
	case <-time.After(limit):
		return false
	}
}

func drain(events <-chan Event) {
	for range events { // no one is left to hear them
	}
}
