add_library(gpuopt-test-case STATIC Case/Launch.cpp Case/Parser.cpp Case/Values.cpp)
target_include_directories(gpuopt-test-case PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gpuopt-test-case PUBLIC gpuopt-llvm-headers)

add_library(gpuopt-test-executor STATIC
  Executor/Arithmetic.cpp
  Executor/Calls.cpp
  Executor/Executor.cpp
  Executor/Instrumentation.cpp
  Executor/Memory.cpp
  Executor/Program.cpp
  Executor/Runtime.cpp
  Executor/Scheduler.cpp)
target_link_libraries(gpuopt-test-executor PUBLIC gpuopt-test-case LLVM)

add_executable(gpuopt-exec gpuopt-exec.cpp)
target_link_libraries(gpuopt-exec PRIVATE gpuopt-test-executor)
