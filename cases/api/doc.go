// Package api holds the cases of the host API. Those of images and samplers are in api/image, and those of shared
// virtual memory in api/svm.
package api
