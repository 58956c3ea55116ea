package harness

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/oclutest/oclutest/internal/core/textfile"
	"github.com/oclutest/oclutest/utest/cl"
)

// A dump saves the files of one program for --dump. The zero value saves nothing.
type dump struct {
	session *Session
	stem    string // the files' path, without an extension

	onModule func([]byte) // may be nil
}

// dump saves a program's text and options, before the compiler can crash on them.
func (c *Case) dump(text, options string) dump {
	if c.session.DumpDir == "" {
		return dump{}
	}
	const longestName = 200
	name := url.PathEscape(strings.ReplaceAll(c.name, "/", "."))
	name = strings.TrimLeft(name[max(0, len(name)-longestName):], ".")
	c.dumped++
	if c.dumped > 1 {
		name += fmt.Sprintf(".%d", c.dumped)
	}
	d := dump{session: c.session, stem: filepath.Join(c.session.DumpDir, name)}
	d.save(".cl", []byte(text))
	d.save(".options", []byte(options+"\n"))
	return d
}

func (d dump) save(extension string, data []byte) {
	if d.session == nil {
		return
	}
	if err := textfile.Write(d.stem+extension, data); err != nil {
		d.session.OnNotice("--dump: " + err.Error())
	}
}

func (d dump) saveModule(module []byte) {
	d.save(".spv", module)
	if d.onModule != nil {
		d.onModule(module)
	}
}

func (d dump) saveLog(program cl.Program) {
	if d.session == nil {
		return
	}
	log, err := cl.Info(cl.ProgramBuild{Program: program, Device: d.session.Device}, cl.ProgramBuildLog)
	if err != nil {
		log = err.Error()
	}
	d.save(".log", []byte(log))
}
