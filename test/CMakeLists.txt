add_subdirectory(tools)

find_package(GTest REQUIRED)
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.cpp)
if(NOT CUDAToolkit_FOUND)
  list(FILTER unit_tests EXCLUDE REGEX "(Driver|Occupancy)Test")
endif()
add_executable(gpuopt-unit-tests ${unit_tests})
target_include_directories(gpuopt-unit-tests SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(gpuopt-unit-tests PRIVATE
  gpuopt-core gpuopt-runtime LLVM GTest::gtest_main)

find_program(GPUOPT_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check
  COMMAND ${GPUOPT_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL)
