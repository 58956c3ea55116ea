package registry

import "fmt"

// An Origin says where a case that is made at run time comes from: a kind of source, and what to give its loader.
// The zero value stands for the registry itself.
type Origin struct {
	Kind string `json:"kind,omitempty"`
	Arg  string `json:"arg,omitempty"`
}

var sources = map[string]func(arg string) ([]*Case, error){}

// RegisterSource names a function that makes cases. The parent and a worker call it with the same argument, and
// must get the same cases.
func RegisterSource(kind string, load func(arg string) ([]*Case, error)) { sources[kind] = load }

// Load returns the cases of an origin.
func Load(origin Origin) ([]*Case, error) {
	load, ok := sources[origin.Kind]
	if !ok {
		return nil, fmt.Errorf("no source of cases is called %q", origin.Kind)
	}
	loaded, err := load(origin.Arg)
	for _, c := range loaded {
		c.Complete().Origin = origin
	}
	return loaded, err
}

// A Resolver finds cases in a worker. It keeps the last origin's, since a group's cases come one after another.
type Resolver struct {
	origin Origin
	loaded map[string]*Case
}

// Resolve returns the case of a name and an origin.
func (r *Resolver) Resolve(origin Origin, name string) (*Case, error) {
	c := Lookup(name)
	if origin != (Origin{}) {
		if origin != r.origin {
			loaded, err := Load(origin)
			if err != nil {
				return nil, err
			}
			r.origin, r.loaded = origin, map[string]*Case{}
			for _, c := range loaded {
				r.loaded[c.Name] = c
			}
		}
		c = r.loaded[name]
	}
	if c == nil || c.Run == nil {
		return nil, fmt.Errorf("the worker has no case %q: has its file or the binary changed during the run?", name)
	}
	return c, nil
}
