package harness

// kept is the one thing that outlives the case and the group that made it.
type kept struct {
	key   string
	value interface{ Release() error }
}

// Keep returns what an earlier case of the session kept under a key, or else what create makes. That lasts until
// another key is asked for. It serves cases that shard one by one and yet need the same costly objects.
func Keep[V interface{ Release() error }](s *Session, key string, create func() V) V {
	if v, ok := s.kept.value.(V); ok && s.kept.key == key {
		return v
	}
	Must(s.Discard())
	v := create()
	s.kept = kept{key, v}
	return v
}

// Discard releases what the session keeps.
func (s *Session) Discard() error {
	v := s.kept.value
	if v == nil {
		return nil
	}
	s.kept = kept{}
	return v.Release()
}
