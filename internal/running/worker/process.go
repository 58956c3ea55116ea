package worker

import (
	"encoding/gob"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/early"
)

// A link is the parent's end of a worker.
type link interface {
	send(job)
	// events is closed when the worker has ended.
	events() <-chan event
	// output returns what the worker has printed since the last call.
	output() string
	// stop lets the worker tidy up for a while, then kills it. It returns how the worker ended, or nil if well.
	stop(grace time.Duration) error
}

// process is a worker in a process of its own.
type process struct {
	cmd     *exec.Cmd
	jobs    *os.File
	encoder *gob.Encoder
	told    chan event
	printed *capture
	exited  chan struct{}
	exit    error
	stopped sync.Once
}

func startProcess(setup Setup, args []string) (*process, error) {
	// This name still stands for the running binary after a rebuild has replaced the file.
	cmd := exec.Command("/proc/self/exe", args...)
	if self, err := os.Executable(); err == nil && sameFile(self, cmd.Path) {
		cmd.Path = self
	}
	kind := lo.Ternary(setup.Driver == "", early.Registered, early.Named)
	cmd.Args[0], cmd.Env = os.Args[0], append(os.Environ(), early.WorkerVariable+"="+kind)
	// In a group of its own, a worker gets no Ctrl-C, and is killed with whatever its driver started.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}

	jobsIn, jobs, err1 := os.Pipe()
	events, eventsOut, err2 := os.Pipe()
	output, outputOut, err3 := os.Pipe()
	defer closeAll(jobsIn, eventsOut, outputOut)
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = outputOut, outputOut, []*os.File{jobsIn, eventsOut}
	p := &process{cmd: cmd, jobs: jobs, encoder: gob.NewEncoder(jobs), told: make(chan event), exited: make(chan struct{})}
	err := errors.Join(err1, err2, err3)
	if err == nil {
		started := make(chan error)
		go p.supervise(started)
		err = <-started
	}
	if err != nil {
		closeAll(jobs, events, output)
		return nil, err
	}
	p.printed = newCapture(output)
	go p.listen(events)
	_ = p.encoder.Encode(setup) // a worker that is gone closes its events
	return p, nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && (errB != nil || os.SameFile(infoA, infoB))
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close() // pipes hold nothing back
	}
}

// supervise keeps its thread, because the kernel sends Pdeathsig when the thread that started a process ends.
func (p *process) supervise(started chan<- error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := p.cmd.Start()
	if started <- err; err == nil {
		p.exit = p.cmd.Wait()
		p.kill()
		close(p.exited)
	}
}

func (p *process) kill() { _ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) } // it may have ended

func (p *process) listen(events *os.File) {
	defer close(p.told)
	defer events.Close()
	for decoder := json.NewDecoder(events); ; {
		var e event
		if decoder.Decode(&e) != nil {
			return
		}
		p.told <- e
	}
}

func (p *process) send(j job)           { _ = p.encoder.Encode(j) } // as in startProcess
func (p *process) events() <-chan event { return p.told }
func (p *process) output() string       { return p.printed.take() }

func (p *process) stop(grace time.Duration) error {
	p.stopped.Do(func() {
		closeAll(p.jobs)
		go drain(p.told)
		if !p.awaitExit(grace) {
			p.kill()
			p.awaitExit(10 * time.Second)
		}
		p.printed.close()
	})
	select {
	case <-p.exited:
		return p.exit
	default:
		return errors.New("it is stuck in the kernel's driver, and cannot be killed")
	}
}

func (p *process) awaitExit(limit time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(limit):
		return false
	}
}

func drain(events <-chan event) {
	for range events { // no one is left to hear them
	}
}

// thread is a worker inside this process, for a debugger.
type thread struct {
	jobs    chan job
	told    chan event
	stopped sync.Once
}

func startThread(setup Setup, kernels fs.FS) *thread {
	t := &thread{jobs: make(chan job, 1), told: make(chan event)}
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(t.told)
		if h := openHost(setup, kernels, func(e event) { e.Retire = false; t.told <- e }); h != nil {
			for j := range t.jobs {
				h.run(j)
			}
			h.session.Close()
		}
	}()
	return t
}

func (t *thread) send(j job)           { t.jobs <- j }
func (t *thread) events() <-chan event { return t.told }
func (*thread) output() string         { return "" }

func (t *thread) stop(grace time.Duration) error {
	if t.stopped.Do(func() { close(t.jobs) }); grace > 0 {
		drain(t.told)
	}
	return nil
}
