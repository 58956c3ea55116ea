package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/samber/lo"
)

// browser drives Chromium by the DevTools protocol, over a pair of pipes.
type browser struct {
	commands *os.File
	replies  *bufio.Reader
	session  string
	id       int
}

type params map[string]any

func startBrowser(t *testing.T) *browser {
	theirIn, ourOut := lo.Must2(os.Pipe())
	ourIn, theirOut := lo.Must2(os.Pipe())
	profile := lo.Must(os.MkdirTemp("", "chromium"))
	cmd := exec.Command("chromium", "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile, "--disable-gpu",
		"--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{theirIn, theirOut}, &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	theirIn.Close()
	theirOut.Close()
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
		os.RemoveAll(profile)
	})
	lo.Must0(ourIn.SetDeadline(time.Now().Add(5 * time.Minute)))
	b := &browser{commands: ourOut, replies: bufio.NewReader(ourIn)}
	target := b.call(t, "Target.createTarget", params{"url": "about:blank"}).TargetID
	b.session = b.call(t, "Target.attachToTarget", params{"targetId": target, "flatten": true}).SessionID
	b.call(t, "Page.enable", params{})
	return b
}

type reply struct {
	TargetID, SessionID string
	Result              struct{ Value string }
	ExceptionDetails    json.RawMessage
}

func (b *browser) call(t *testing.T, method string, p params) reply {
	t.Helper()
	b.id++
	command := params{"id": b.id, "method": method, "params": p}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	lo.Must(b.commands.Write(append(lo.Must(json.Marshal(command)), 0)))
	for {
		data, err := b.replies.ReadBytes(0)
		if err != nil {
			t.Fatalf("%s: %v", method, err)
		}
		var message struct {
			ID     int
			Result reply
			Error  json.RawMessage
		}
		lo.Must0(json.Unmarshal(data[:len(data)-1], &message))
		if message.Error != nil || message.Result.ExceptionDetails != nil {
			t.Fatalf("%s: %s", method, data)
		}
		if message.ID == b.id {
			return message.Result
		}
	}
}

func (b *browser) open(t *testing.T, runs ...*Run) {
	path := filepath.Join(t.TempDir(), "report.html")
	lo.Must0(os.WriteFile(path, []byte(render(WriteHTML, runs...)), 0o666))
	b.call(t, "Page.navigate", params{"url": "file://" + path})
	b.expect(t, `new Promise((done) => document.readyState == "complete" ? done(1) : onload = () => done(1))`, "1")
}

// expect evaluates a script, in which all(selector) gives the texts of the elements that match.
func (b *browser) expect(t *testing.T, script, want string) {
	t.Helper()
	wrapped := fmt.Sprintf(`(async (all) => String(await (%s)))((s) => [...document.querySelectorAll(s)].map((e) => e.textContent))`, script)
	if got := b.call(t, "Runtime.evaluate", params{"expression": wrapped, "awaitPromise": true}).Result.Value; got != want {
		t.Errorf("%s\n got %q\nwant %q", script, got, want)
	}
}
