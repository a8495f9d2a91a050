include(GNUInstallDirs)

# LLVM's symbols come from the clang that loads the plugin.
file(GLOB dialect_sources CONFIGURE_DEPENDS dialect/*.cpp)
add_library(gpuopt-nvcc MODULE ${dialect_sources})
target_include_directories(gpuopt-nvcc PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(gpuopt-nvcc PRIVATE gpuopt-llvm-headers)

set(options ${CMAKE_CURRENT_BINARY_DIR}/Options.inc)
list(TRANSFORM LLVM_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE tablegen_includes)
add_custom_command(OUTPUT ${options}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen -gen-opt-parser-defs ${tablegen_includes}
    ${CMAKE_CURRENT_SOURCE_DIR}/launcher/Options.td -o ${options}
  DEPENDS launcher/Options.td
  VERBATIM)

file(GLOB launcher_sources CONFIGURE_DEPENDS launcher/*.cpp)
add_executable(gpuopt-launcher ${launcher_sources} ${options})
set_target_properties(gpuopt-launcher PROPERTIES OUTPUT_NAME gpuopt)
target_include_directories(gpuopt-launcher PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(gpuopt-launcher SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Loading all of LLVM would take longer than everything else that it does.
target_link_libraries(gpuopt-launcher PRIVATE gpuopt-llvm-headers
  $<TARGET_FILE:LLVMOption> $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle> ${CMAKE_DL_LIBS})
target_link_options(gpuopt-launcher PRIVATE -pthread LINKER:--gc-sections)
add_dependencies(gpuopt-launcher gpuopt gpuopt-nvcc)

# The launcher finds its parts from its own place: in the build folder or in a prefix.
file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/gpuopt)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/dialect/include
  ${PROJECT_BINARY_DIR}/share/gpuopt/include SYMBOLIC)
target_compile_definitions(gpuopt-launcher PRIVATE
  GPUOPT_VERSION="${PROJECT_VERSION}"
  GPUOPT_CLANG="${GPUOPT_CLANG}"
  GPUOPT_LIBRARIES="${to_libraries}"
  GPUOPT_DATA="${to_data}")
