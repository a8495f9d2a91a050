add_library(gpuopt-test-case STATIC Case/Launch.cpp Case/Parser.cpp Case/Values.cpp)
target_include_directories(gpuopt-test-case PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gpuopt-test-case PUBLIC gpuopt-llvm-headers)

add_library(gpuopt-test-executor STATIC
  Executor/Arithmetic.cpp
  Executor/Assembly.cpp
  Executor/Calls.cpp
  Executor/Executor.cpp
  Executor/Instrumentation.cpp
  Executor/Memory.cpp
  Executor/Program.cpp
  Executor/Runtime.cpp
  Executor/Scheduler.cpp
  Executor/Variants.cpp)
target_link_libraries(gpuopt-test-executor PUBLIC gpuopt-test-case gpuopt-runtime LLVM)

add_executable(gpuopt-exec gpuopt-exec.cpp)
target_link_libraries(gpuopt-exec PRIVATE gpuopt-test-executor)

# Copied to machines that have no LLVM, so it takes its few parts statically.
add_executable(gpuopt-replay gpuopt-replay.cpp Replay/Device.cpp Replay/Library.cpp)
target_link_libraries(gpuopt-replay PRIVATE
  gpuopt-test-case $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle>
  ${CMAKE_DL_LIBS})
target_link_options(gpuopt-replay PRIVATE
  -static-libstdc++ -static-libgcc LINKER:--gc-sections)

add_executable(gpuopt-fuzz
  gpuopt-fuzz.cpp
  Generator/Exporter.cpp
  Generator/Features.cpp
  Generator/Inputs.cpp
  Generator/KernelWriter.cpp
  Generator/Loops.cpp
  Generator/RaceDetector.cpp
  Generator/Shapes.cpp
  Generator/Sizes.cpp
  Generator/Toolchain.cpp)
target_link_libraries(gpuopt-fuzz PRIVATE gpuopt-test-executor)
if(CUDAToolkit_FOUND)
  cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH toolkit)
endif()
target_compile_definitions(gpuopt-fuzz PRIVATE
  GPUOPT_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang++"
  GPUOPT_CUDART="${CUDA_cudart_LIBRARY}"
  GPUOPT_INPUTS="${PROJECT_SOURCE_DIR}/test/Inputs"
  GPUOPT_PLUGIN="$<TARGET_FILE:gpuopt>"
  GPUOPT_TOOLKIT="${toolkit}"
  GPUOPT_REPLAY="$<TARGET_FILE:gpuopt-replay>")
