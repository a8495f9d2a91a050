# What find_package(gpuopt) loads.
include("${CMAKE_CURRENT_LIST_DIR}/gpuoptTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/gpuoptEnable.cmake")
