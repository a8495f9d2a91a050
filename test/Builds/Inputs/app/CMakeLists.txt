cmake_minimum_required(VERSION 3.21)
project(app LANGUAGES CXX CUDA)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(gpuopt GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(gpuopt)
else()
  find_package(gpuopt 0.1 REQUIRED)
endif()

add_executable(app main.cpp column.cu)
gpuopt_enable(app OPTIONS ${OPTIONS})
