add_subdirectory(tools)

find_program(GPUOPT_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check
  COMMAND ${GPUOPT_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL)
