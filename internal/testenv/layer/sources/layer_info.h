// The answer that every layer gives the loader. One file of each includes this, after <CL/cl_layer.h>.
#include <string.h>

cl_int clGetLayerInfo(cl_layer_info query, size_t room, void *answer, size_t *size) {
  cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (query != CL_LAYER_API_VERSION || (answer && room < sizeof version)) return CL_INVALID_VALUE;
  if (answer) memcpy(answer, &version, sizeof version);
  if (size) *size = sizeof version;
  return CL_SUCCESS;
}
