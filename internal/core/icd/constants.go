package icd

import (
	_ "embed" // for the table
	"strconv"
	"strings"
	"sync"
)

// scripts/cl-constants.py writes this table.
//
//go:embed constants.tsv
var constantTable string

// A Constant is a named value of one of OpenCL's types.
type Constant struct {
	Name  string
	Value int64
	Core  bool // CL/cl.h of OpenCL 3.0 defines it
}

var constants = sync.OnceValue(func() map[string][]Constant {
	byType := map[string][]Constant{}
	for line := range strings.Lines(constantTable) {
		fields := strings.Fields(line)
		value, err := strconv.ParseInt(fields[1], 0, 64)
		if err != nil {
			panic(err)
		}
		byType[fields[0]] = append(byType[fields[0]], Constant{fields[2], value, fields[3] == "core"})
	}
	return byType
})

// Constants returns those of a type such as "cl_mem_flags". The two types that are a plain cl_int in C are called "status"
// and "execution_status".
func Constants(typeName string) []Constant { return constants()[typeName] }

// ConstantOf returns the constant of a type that has a value.
func ConstantOf(typeName string, value int64) (Constant, bool) {
	for _, c := range Constants(typeName) {
		if c.Value == value {
			return c, true
		}
	}
	return Constant{}, false
}

var queryNames = sync.OnceValue(func() map[int64]string {
	names := map[int64]string{}
	for typeName, list := range constants() {
		if strings.HasSuffix(typeName, "_info") {
			for _, c := range list {
				names[c.Value] = c.Name
			}
		}
	}
	return names
})

// QueryName returns the name of a query of any object, or else its number. No two queries have the same number.
func QueryName(query uint32) string {
	if name, ok := queryNames()[int64(query)]; ok {
		return name
	}
	return "0x" + strconv.FormatUint(uint64(query), 16)
}
