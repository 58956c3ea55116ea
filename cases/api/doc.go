// Package api holds the cases of the host API, but for images, samplers, pipes and shared virtual memory.
package api
