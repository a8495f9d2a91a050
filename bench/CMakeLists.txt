# `ninja bench` turns this build folder into one that can be copied to a machine
# with a GPU: run.py, the harness, builds/NAME.so and the libraries they load.
# `ninja bench-study` does the same with study/NAME.so, for `run.py --study`.

set(GPUOPT_BENCH_ARCH sm_90 CACHE STRING "The GPU that the benchmarks are built for")
set(GPUOPT_BENCH_BUILDS "" CACHE STRING "More gpuopt builds to compare: a list of NAME=FLAGS")

add_subdirectory(demo)

find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "No 'bench' target: it needs Google Benchmark")
return()
endif()

set(folder ${CMAKE_CURRENT_BINARY_DIR})
set(nvcc ${CUDAToolkit_NVCC_EXECUTABLE} -O3 -std=c++17 -I${CMAKE_CURRENT_SOURCE_DIR}
  -arch=${GPUOPT_BENCH_ARCH} --extended-lambda -Xcompiler=-fPIC)
set(strictly ${CMAKE_COMMAND} -E env GPUOPT_STRICT=1)
file(GLOB headers CONFIGURE_DEPENDS harness/*.h harness/*.cuh)

# The kernels. Symbols are hidden so that each build keeps its own.

# Starts a set of builds of `kernels`, which goes into the folder `name`.
function(begin_builds name)
  set(builds_folder ${folder}/${name})
  file(MAKE_DIRECTORY ${builds_folder})
  list(TRANSFORM kernels REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE kernel_includes)
  list(JOIN kernel_includes "" kernel_includes)
  set(all_kernels ${folder}/CMakeFiles/${name}/AllKernels.cu)
  configure_file(harness/AllKernels.cu.in ${all_kernels} @ONLY)
  set(builds_folder ${builds_folder} PARENT_SCOPE)
  set(all_kernels ${all_kernels} PARENT_SCOPE)
  set(libraries "" PARENT_SCOPE)
endfunction()

cmake_path(GET CUDA_cudart_LIBRARY PARENT_PATH cudart_folder)
set(nvcc_library ${nvcc} -Xcompiler=-fvisibility=hidden -cudart=none -shared
  -L${cudart_folder} -lcudart)

function(add_kernel_build name)
  cmake_parse_arguments(PARSE_ARGV 1 build "" "" "COMMAND;DEPENDS")
  set(library ${builds_folder}/${name}.so)
  if(library IN_LIST libraries)
    message(FATAL_ERROR "GPUOPT_BENCH_BUILDS: there are two builds named '${name}'")
  endif()
  add_custom_command(OUTPUT ${library}
    COMMAND ${build_COMMAND} ${all_kernels} -o ${library}
    DEPENDS ${all_kernels} ${kernels} ${headers} ${build_DEPENDS}
    COMMENT "Building the benchmark kernels: ${name}"
    VERBATIM)
  set(libraries ${libraries} ${library} PARENT_SCOPE)
endfunction()

# `plugin` is on or off.
function(add_launcher_build name plugin flags)
  # Without a fixed ID, run.py could not tell that two builds have the same code.
  add_kernel_build(${name}
    COMMAND ${strictly} GPUOPT_PLUGIN=${plugin} "GPUOPT_FLAGS=-cuid=bench ${flags}"
      $<TARGET_FILE:gpuopt-launcher> ${nvcc_library}
    DEPENDS gpuopt gpuopt-nvcc gpuopt-launcher)
  set(libraries ${libraries} PARENT_SCOPE)
endfunction()

# Ends the set with a target that builds it.
function(end_builds target)
  add_custom_target(${target} DEPENDS ${libraries})
  add_dependencies(${target} gpuopt-bench-runner)
  # run.py takes every library it finds, so drop those no longer asked for.
  file(GLOB stale ${builds_folder}/*.so)
  list(REMOVE_ITEM stale ${libraries})
  if(stale)
    file(REMOVE ${stale})
  endif()
endfunction()

file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cu)
begin_builds(builds)
add_kernel_build(nvcc COMMAND ${nvcc_library})
add_kernel_build(nvcc-restrict COMMAND ${nvcc_library} --restrict)
add_launcher_build(clang off "")
foreach(build IN ITEMS "gpuopt=" LISTS GPUOPT_BENCH_BUILDS)
  if(NOT build MATCHES "^([A-Za-z0-9_.-]+)=(.*)$")
    message(FATAL_ERROR "GPUOPT_BENCH_BUILDS: '${build}' is not NAME=FLAGS")
  endif()
  add_launcher_build(${CMAKE_MATCH_1} on "${CMAKE_MATCH_2}")
endforeach()
end_builds(bench)

set(kernels ${CMAKE_CURRENT_SOURCE_DIR}/kernels/Particles.cu)
begin_builds(study)
add_kernel_build(nvcc COMMAND ${nvcc_library})
add_launcher_build(clang off "")
add_launcher_build(gpuopt on "")
foreach(transform IN ITEMS
    inline arrays flush speculate unroll wide pipeline variants budget split merge prove)
  add_launcher_build(no-${transform} on -gpuopt-disable=${transform})
endforeach()
end_builds(bench-study)

# The harness.

set(device_object ${folder}/CMakeFiles/Device.o)
add_custom_command(OUTPUT ${device_object}
  COMMAND ${nvcc} -c ${CMAKE_CURRENT_SOURCE_DIR}/harness/Device.cu -o ${device_object}
  DEPENDS harness/Device.cu ${headers}
  VERBATIM)

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS harness/*.cpp)
add_executable(gpuopt-bench-harness EXCLUDE_FROM_ALL ${sources} ${device_object})
target_include_directories(gpuopt-bench-harness PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(gpuopt-bench-harness PRIVATE -Wall -Wextra)
target_link_libraries(gpuopt-bench-harness PRIVATE
  benchmark::benchmark CUDA::cudart Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(gpuopt-bench-harness PROPERTIES
  OUTPUT_NAME harness RUNTIME_OUTPUT_DIRECTORY ${folder}
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)

# The folder.

add_custom_target(gpuopt-bench-runner
  COMMAND ${CMAKE_COMMAND} -E copy_if_different run.py report.py energy_report.py ${folder}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different
    ${CUDA_cudart_LIBRARY}.${CUDAToolkit_VERSION_MAJOR} ${folder}
  DEPENDS gpuopt-bench-harness
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)
get_target_property(benchmark_type benchmark::benchmark TYPE)
if(benchmark_type STREQUAL SHARED_LIBRARY)
  add_custom_command(TARGET gpuopt-bench-runner POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy_if_different
      $<TARGET_SONAME_FILE:benchmark::benchmark> ${folder}
    VERBATIM)
endif()
