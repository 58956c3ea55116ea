package clcall

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/oclutest/oclutest/utest/cl"
)

// TypeOf returns C's name for a type of the binding that is a handle or has named values, or else "".
func TypeOf(value any) string {
	if t := reflect.TypeOf(value); t != nil && t.PkgPath() == reflect.TypeFor[cl.Status]().PkgPath() {
		return typeNames[t.Name()]
	}
	return ""
}

var typeNames = map[string]string{
	"Platform": "cl_platform_id", "Device": "cl_device_id", "Context": "cl_context", "Queue": "cl_command_queue", "Mem": "cl_mem",
	"Sampler": "cl_sampler", "Program": "cl_program", "Kernel": "cl_kernel", "Event": "cl_event",

	"Status": "status", "ExecutionStatus": "execution_status", "CommandType": "cl_command_type", "QueueFlags": "cl_command_queue_properties",
	"MemFlag": "cl_mem_flags", "MemObjectType": "cl_mem_object_type", "AddressingMode": "cl_addressing_mode", "FilterMode": "cl_filter_mode",
	"BinaryType": "cl_program_binary_type", "BuildStatus": "cl_build_status", "AddressQualifier": "cl_kernel_arg_address_qualifier",
	"AccessQualifier": "cl_kernel_arg_access_qualifier", "TypeQualifier": "cl_kernel_arg_type_qualifier",

	"DeviceKind": "cl_device_type", "FPConfig": "cl_device_fp_config", "CacheType": "cl_device_mem_cache_type",
	"LocalMemType": "cl_device_local_mem_type", "ExecCapabilities": "cl_device_exec_capabilities", "AffinityDomain": "cl_device_affinity_domain",
	"SVMCapabilities": "cl_device_svm_capabilities", "AtomicCapabilities": "cl_device_atomic_capabilities",
	"EnqueueCapabilities": "cl_device_device_enqueue_capabilities",
}

// AnswerText words the answer to a query, with the names of its constants.
func AnswerText(answer any) string {
	v, typeName := reflect.ValueOf(answer), TypeOf(answer)
	switch {
	case v.Kind() == reflect.String:
		return strconv.Quote(v.String())
	case typeName == "":
		return fmt.Sprint(answer)
	case v.CanInt():
		return NumberOf(typeName, uint64(v.Int())).NumberText()
	}
	return Value{Kind: kindOf(typeName), Type: typeName, Word: v.Uint()}.text()
}
