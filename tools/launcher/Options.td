//===- Options.td - nvcc's command line --------------------*- tablegen -*-===//
//
// The options of "NVIDIA CUDA Compiler Driver", section 4.2. An option's group
// says what the launcher does with it.
//
//===----------------------------------------------------------------------===//

include "llvm/Option/OptParser.td"

/// Says where nvcc stops.
def Phase : OptionGroup<"phase">;
/// Becomes flags for clang.
def Translated : OptionGroup<"translated">;
/// Goes into the dry run, whose steps then show what it means.
def Device : OptionGroup<"device">;
/// Matters only to the link, or changes nothing in what a program does.
def Ignored : OptionGroup<"ignored">;
/// Compiles nothing, so the command is nvcc's.
def Query : OptionGroup<"query">;
/// Shows or keeps nvcc's own steps.
def Inspection : OptionGroup<"inspection">;
/// Has no equivalent with clang.
def Unsupported : OptionGroup<"unsupported">;

multiclass Switch<string long, string short, OptionGroup group> {
  def NAME : Flag<["--"], long>, Group<group>;
  def : Flag<["-"], short>, Alias<!cast<Option>(NAME)>;
}

multiclass Valued<string long, string short, OptionGroup group> {
  def NAME : Separate<["--"], long>, Group<group>;
  def : Joined<["--"], long # "=">, Alias<!cast<Option>(NAME)>;
  def : Joined<["-"], short # "=">, Alias<!cast<Option>(NAME)>;
  // Only a name of one letter may run into its value.
  if !eq(!size(short), 1) then
    def : JoinedOrSeparate<["-"], short>, Alias<!cast<Option>(NAME)>;
  else
    def : Separate<["-"], short>, Alias<!cast<Option>(NAME)>;
}

defm compile : Switch<"compile", "c", Phase>;
defm device_c : Switch<"device-c", "dc", Phase>;
defm device_w : Switch<"device-w", "dw", Phase>;
defm cubin : Switch<"cubin", "cubin", Phase>;
defm fatbin : Switch<"fatbin", "fatbin", Phase>;
defm ptx : Switch<"ptx", "ptx", Phase>;
defm device_link : Switch<"device-link", "dlink", Phase>;
defm link : Switch<"link", "link", Phase>;
defm lib : Switch<"lib", "lib", Phase>;
defm run : Switch<"run", "run", Phase>;

defm output_file : Valued<"output-file", "o", Translated>;
defm output_directory : Valued<"output-directory", "odir", Translated>;
defm pre_include : Valued<"pre-include", "include", Translated>;
defm define_macro : Valued<"define-macro", "D", Translated>;
defm undefine_macro : Valued<"undefine-macro", "U", Translated>;
defm include_path : Valued<"include-path", "I", Translated>;
defm system_include : Valued<"system-include", "isystem", Translated>;
defm x : Valued<"x", "x", Translated>;
defm std : Valued<"std", "std", Translated>;
defm optimize : Valued<"optimize", "O", Translated>;
defm debug : Switch<"debug", "g", Translated>;
defm device_debug : Switch<"device-debug", "G", Translated>;
defm dopt : Valued<"dopt", "dopt", Translated>;
defm generate_line_info : Switch<"generate-line-info", "lineinfo", Translated>;
defm compiler_options : Valued<"compiler-options", "Xcompiler", Translated>;
defm ftemplate_backtrace_limit
    : Valued<"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", Translated>;
defm ftemplate_depth : Valued<"ftemplate-depth", "ftemplate-depth", Translated>;
defm no_exceptions : Switch<"no-exceptions", "noeh", Translated>;
defm disable_warnings : Switch<"disable-warnings", "w", Translated>;
defm Werror : Valued<"Werror", "Werror", Translated>;
defm Wreorder : Switch<"Wreorder", "Wreorder", Translated>;
defm Wno_deprecated_declarations
    : Switch<"Wno-deprecated-declarations", "Wno-deprecated-declarations", Translated>;
defm generate_dependencies_with_compile
    : Switch<"generate-dependencies-with-compile", "MD", Translated>;
defm generate_nonsystem_dependencies_with_compile
    : Switch<"generate-nonsystem-dependencies-with-compile", "MMD", Translated>;
defm dependency_output : Valued<"dependency-output", "MF", Translated>;
defm dependency_target_name
    : Valued<"dependency-target-name", "MT", Translated>;
defm generate_dependency_targets
    : Switch<"generate-dependency-targets", "MP", Translated>;
defm forward_unknown_to_host_compiler
    : Switch<"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler", Translated>;
defm forward_unknown_opts
    : Switch<"forward-unknown-opts", "forward-unknown-opts", Translated>;
defm options_file : Valued<"options-file", "optf", Translated>;

defm gpu_architecture : Valued<"gpu-architecture", "arch", Device>;
defm gpu_code : Valued<"gpu-code", "code", Device>;
defm generate_code : Valued<"generate-code", "gencode", Device>;
defm relocatable_device_code : Valued<"relocatable-device-code", "rdc", Device>;
defm ptxas_options : Valued<"ptxas-options", "Xptxas", Device>;
defm fatbin_options : Valued<"fatbin-options", "Xfatbin", Device>;
defm maxrregcount : Valued<"maxrregcount", "maxrregcount", Device>;
defm use_fast_math : Switch<"use_fast_math", "use_fast_math", Device>;
defm ftz : Valued<"ftz", "ftz", Device>;
defm prec_div : Valued<"prec-div", "prec-div", Device>;
defm prec_sqrt : Valued<"prec-sqrt", "prec-sqrt", Device>;
defm fmad : Valued<"fmad", "fmad", Device>;
defm default_stream : Valued<"default-stream", "default-stream", Device>;
defm expt_relaxed_constexpr
    : Switch<"expt-relaxed-constexpr", "expt-relaxed-constexpr", Device>;
defm extended_lambda : Switch<"extended-lambda", "extended-lambda", Device>;
defm expt_extended_lambda
    : Switch<"expt-extended-lambda", "expt-extended-lambda", Device>;
defm compiler_bindir : Valued<"compiler-bindir", "ccbin", Device>;
defm allow_unsupported_compiler
    : Switch<"allow-unsupported-compiler", "allow-unsupported-compiler", Device>;
defm static_global_template_stub
    : Valued<"static-global-template-stub", "static-global-template-stub", Device>;
defm resource_usage : Switch<"resource-usage", "res-usage", Device>;
defm no_compress : Switch<"no-compress", "no-compress", Device>;
defm compress_mode : Valued<"compress-mode", "compress-mode", Device>;
defm machine : Valued<"machine", "m", Device>;
defm m64 : Switch<"m64", "m64", Device>;
defm Wno_deprecated_gpu_targets
    : Switch<"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets", Device>;

defm library : Valued<"library", "l", Ignored>;
defm library_path : Valued<"library-path", "L", Ignored>;
defm shared : Switch<"shared", "shared", Ignored>;
defm cudart : Valued<"cudart", "cudart", Ignored>;
defm cudadevrt : Valued<"cudadevrt", "cudadevrt", Ignored>;
defm linker_options : Valued<"linker-options", "Xlinker", Ignored>;
defm archive_options : Valued<"archive-options", "Xarchive", Ignored>;
defm nvlink_options : Valued<"nvlink-options", "Xnvlink", Ignored>;
defm archiver_binary : Valued<"archiver-binary", "arbin", Ignored>;
defm no_device_link : Switch<"no-device-link", "nodlink", Ignored>;
defm relocatable_link : Switch<"relocatable-link", "r", Ignored>;
defm host_linker_script : Valued<"host-linker-script", "hls", Ignored>;
defm augment_host_linker_script
    : Switch<"augment-host-linker-script", "aug-hls", Ignored>;
defm run_args : Valued<"run-args", "run-args", Ignored>;
defm forward_unknown_to_host_linker
    : Switch<"forward-unknown-to-host-linker", "forward-unknown-to-host-linker", Ignored>;
defm objdir_as_tempdir : Switch<"objdir-as-tempdir", "objtemp", Ignored>;
defm threads : Valued<"threads", "t", Ignored>;
defm split_compile : Valued<"split-compile", "split-compile", Ignored>;
defm split_compile_extended
    : Valued<"split-compile-extended", "split-compile-extended", Ignored>;
defm jobserver : Switch<"jobserver", "jobserver", Ignored>;
defm optimization_info : Valued<"optimization-info", "opt-info", Ignored>;
defm Ofast_compile : Valued<"Ofast-compile", "Ofc", Ignored>;
defm extra_device_vectorization
    : Switch<"extra-device-vectorization", "extra-device-vectorization", Ignored>;
defm restrict : Switch<"restrict", "restrict", Ignored>;
defm source_in_ptx : Switch<"source-in-ptx", "src-in-ptx", Ignored>;
defm jump_table_density : Valued<"jump-table-density", "jtd", Ignored>;
defm frandom_seed : Valued<"frandom-seed", "frandom-seed", Ignored>;
defm device_entity_has_hidden_visibility
    : Valued<"device-entity-has-hidden-visibility", "device-entity-has-hidden-visibility", Device>;
defm no_host_device_initializer_list
    : Switch<"no-host-device-initializer-list", "nohdinitlist", Ignored>;
defm no_host_device_move_forward
    : Switch<"no-host-device-move-forward", "nohdmoveforward", Ignored>;
defm Wdefault_stream_launch
    : Switch<"Wdefault-stream-launch", "Wdefault-stream-launch", Ignored>;
defm Wmissing_launch_bounds
    : Switch<"Wmissing-launch-bounds", "Wmissing-launch-bounds", Ignored>;
defm Wext_lambda_captures_this
    : Switch<"Wext-lambda-captures-this", "Wext-lambda-captures-this", Ignored>;
defm display_error_number : Switch<"display-error-number", "err-no", Ignored>;
defm no_display_error_number
    : Switch<"no-display-error-number", "no-err-no", Ignored>;
defm diag_suppress : Valued<"diag-suppress", "diag-suppress", Ignored>;
defm cudafe_options : Valued<"cudafe-options", "Xcudafe", Ignored>;
defm diag_warn : Valued<"diag-warn", "diag-warn", Ignored>;
defm brief_diagnostics : Valued<"brief-diagnostics", "brief-diag", Ignored>;
defm keep_dir : Valued<"keep-dir", "keep-dir", Ignored>;

defm help : Switch<"help", "h", Query>;
defm version : Switch<"version", "V", Query>;
defm list_gpu_code : Switch<"list-gpu-code", "code-ls", Query>;
defm list_gpu_arch : Switch<"list-gpu-arch", "arch-ls", Query>;
defm preprocess : Switch<"preprocess", "E", Query>;
defm generate_dependencies : Switch<"generate-dependencies", "M", Query>;
defm generate_nonsystem_dependencies
    : Switch<"generate-nonsystem-dependencies", "MM", Query>;
defm clean_targets : Switch<"clean-targets", "clean", Query>;

defm verbose : Switch<"verbose", "v", Inspection>;
defm dryrun : Switch<"dryrun", "dryrun", Inspection>;
defm keep : Switch<"keep", "keep", Inspection>;
defm save_temps : Switch<"save-temps", "save-temps", Inspection>;
defm time : Valued<"time", "time", Inspection>;

defm cuda : Switch<"cuda", "cuda", Unsupported>;
defm optix_ir : Switch<"optix-ir", "optix-ir", Unsupported>;
defm ltoir : Switch<"ltoir", "ltoir", Unsupported>;
defm libdevice_directory : Valued<"libdevice-directory", "ldir", Unsupported>;
defm target_directory : Valued<"target-directory", "target-dir", Unsupported>;
defm use_local_env : Switch<"use-local-env", "use-local-env", Unsupported>;
defm force_cl_env_setup
    : Switch<"force-cl-env-setup", "force-cl-env-setup", Unsupported>;
defm profile : Switch<"profile", "pg", Unsupported>;
defm dlink_time_opt : Switch<"dlink-time-opt", "dlto", Unsupported>;
defm lto : Switch<"lto", "lto", Unsupported>;
defm gen_opt_lto : Switch<"gen-opt-lto", "gen-opt-lto", Unsupported>;
defm dont_use_profile : Switch<"dont-use-profile", "noprof", Unsupported>;
defm fdevice_syntax_only
    : Switch<"fdevice-syntax-only", "fdevice-syntax-only", Unsupported>;
defm fdevice_time_trace
    : Valued<"fdevice-time-trace", "fdevice-time-trace", Unsupported>;
defm input_drive_prefix : Valued<"input-drive-prefix", "idp", Unsupported>;
defm dependency_drive_prefix
    : Valued<"dependency-drive-prefix", "ddp", Unsupported>;
defm drive_prefix : Valued<"drive-prefix", "dp", Unsupported>;
defm entries : Valued<"entries", "e", Unsupported>;
defm keep_device_functions
    : Switch<"keep-device-functions", "keep-device-functions", Unsupported>;
defm extensible_whole_program
    : Switch<"extensible-whole-program", "ewp", Unsupported>;
defm qpp_config : Switch<"qpp-config", "qpp-config", Unsupported>;
defm compile_as_tools_patch
    : Switch<"compile-as-tools-patch", "astoolspatch", Unsupported>;
defm diag_error : Valued<"diag-error", "diag-error", Unsupported>;
defm relocatable_ptx : Switch<"relocatable-ptx", "reloc-ptx", Unsupported>;
defm device_stack_protector
    : Valued<"device-stack-protector", "device-stack-protector", Unsupported>;
defm sanitize : Valued<"sanitize", "sanitize", Unsupported>;
