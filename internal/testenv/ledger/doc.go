// Package ledger tests that each entry point, query, error, build option, predefined macro and limit of the core
// specification has a case that was seen to check it, or a reason that it has none. See docs/ledger.md.
package ledger
