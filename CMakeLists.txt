cmake_minimum_required(VERSION 3.19)

file(STRINGS internal/tools/suite/suite.go release REGEX "^const Release")
string(REGEX MATCH "[0-9.]+" release "${release}")
project(oclutest VERSION ${release} DESCRIPTION "Checks whether an OpenCL driver computes the right answers" LANGUAGES NONE)

set(CMAKE_INSTALL_LIBDIR lib) # nothing goes there, but GNUInstallDirs cannot choose it without a C compiler
include(GNUInstallDirs)

find_program(GO go HINTS /usr/local/go/bin REQUIRED)
execute_process(COMMAND ${GO} env GOHOSTARCH OUTPUT_VARIABLE host_arch OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND ${GO} env GOHOSTOS OUTPUT_VARIABLE host_system OUTPUT_STRIP_TRAILING_WHITESPACE)
set(OCLUTEST_SYSTEM ${host_system} CACHE STRING "The system to build for: linux, windows or darwin")
set(OCLUTEST_ARCH ${host_arch} CACHE STRING "The architecture to build for: amd64 or arm64")

# Go knows what is out of date, so its commands always run.
set(binary ${PROJECT_BINARY_DIR}/utest_run)
if(OCLUTEST_SYSTEM STREQUAL windows)
  string(APPEND binary .exe)
endif()
set(go_build ${CMAKE_COMMAND} -E env CGO_ENABLED=0)
if(OCLUTEST_SYSTEM STREQUAL host_system AND OCLUTEST_ARCH STREQUAL host_arch)
  set(host_binary ${binary})
else()
  set(host_binary ${PROJECT_BINARY_DIR}/utest_run-host)
  set(build_for_host COMMAND ${go_build} GOOS=${host_system} GOARCH=${host_arch} ${GO} build -trimpath -o ${host_binary} ./cmd/utest_run)
endif()
add_custom_target(oclutest ALL
  COMMAND ${go_build} GOOS=${OCLUTEST_SYSTEM} GOARCH=${OCLUTEST_ARCH} ${GO} build -trimpath -o ${binary} ./cmd/utest_run
  ${build_for_host}
  COMMAND ${host_binary} manual > ${PROJECT_BINARY_DIR}/utest_run.1
  COMMAND ${host_binary} completion bash > ${PROJECT_BINARY_DIR}/utest_run.bash
  COMMAND ${host_binary} completion zsh > ${PROJECT_BINARY_DIR}/_utest_run
  COMMAND ${host_binary} completion fish > ${PROJECT_BINARY_DIR}/utest_run.fish
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Building utest_run" VERBATIM)

install(PROGRAMS ${binary} TYPE BIN)
install(FILES ${PROJECT_BINARY_DIR}/utest_run.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/utest_run.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME utest_run)
install(FILES ${PROJECT_BINARY_DIR}/_utest_run DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ${PROJECT_BINARY_DIR}/utest_run.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The binary holds Go's library and other modules, whose licences go with it.
execute_process(COMMAND ${GO} env GOROOT OUTPUT_VARIABLE go_root OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(
  COMMAND ${CMAKE_COMMAND} -E env CGO_ENABLED=0 GOOS=${OCLUTEST_SYSTEM} GOARCH=${OCLUTEST_ARCH}
    ${GO} list -deps -f "{{with .Module}}{{if not .Main}}{{.Dir}}{{end}}{{end}}" ./cmd/utest_run
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE modules COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" modules "${modules}${go_root}")
list(REMOVE_DUPLICATES modules)
foreach(module IN LISTS modules)
  get_filename_component(name ${module} NAME)
  file(GLOB licences ${module}/LICENSE* ${module}/License*)
  if(NOT licences)
    message(WARNING "No licence is in ${module}, so the packages will lack it")
  endif()
  install(FILES ${licences} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences/${name})
endforeach()

enable_testing()
set(OCLUTEST_TEST_FLAGS "" CACHE STRING "Flags for each CTest test, as a list: --device;gpu")
configure_file(cmake/cases.cmake.in cases.cmake @ONLY)
set_directory_properties(PROPERTIES TEST_INCLUDE_FILES ${PROJECT_BINARY_DIR}/cases.cmake)

set(generators_linux TGZ DEB)
set(generators_windows ZIP)
set(generators_darwin TGZ)
set(CPACK_GENERATOR ${generators_${OCLUTEST_SYSTEM}})
set(CPACK_PACKAGE_CONTACT "The oclutest authors")
set(CPACK_PACKAGE_DESCRIPTION "utest_run runs kernels on an OpenCL device and holds the results against exact references.")
set(CPACK_PACKAGE_FILE_NAME oclutest-${PROJECT_VERSION}-${OCLUTEST_SYSTEM}-${OCLUTEST_ARCH})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE ${OCLUTEST_ARCH})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, ocl-icd-libopencl1 | libopencl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang, golang-go")
include(CPack)
