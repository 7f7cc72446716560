# Compile commands for clangd, which understands neither nvcc's nor those that go to wb-simcc.
# They read the labs' CUDA files with the simulator's headers, so they need no toolkit. See .clangd.
include_guard(GLOBAL)

function(_wb_describe_for_editors)
  set(cuda_headers "${CMAKE_SOURCE_DIR}/sim/include")
  if(NOT EXISTS "${cuda_headers}")
    return()
  endif()
  list(GET backends -1 backend)
  set(includes "$<TARGET_PROPERTY:${lab}_main_${backend},INCLUDE_DIRECTORIES>")
  # The host's half of what wb-simcc tells clang.
  set(words clang++ -x cuda --cuda-host-only -nocudainc -nocudalib --cuda-path=/nonexistent
      -Xclang -target-sdk-version=11.0 -Xclang -fcuda-allow-variadic-functions -std=c++20
      -D__CUDA_ARCH_LIST__=900 "-I${cuda_headers}" -include wb_sim/prelude.h
      [[-DWB_STEP_NAME=\"\"]] -DWB_STEP_ORDER=0
      [[-DWB_STEP_PEER=\"\"]])
  if(WB_THRUST_INCLUDE_DIR AND NOT WB_THRUST_INCLUDE_DIR STREQUAL /usr/include)
    list(APPEND words -isystem "${WB_THRUST_INCLUDE_DIR}")
  endif()
  list(JOIN words [[", "]] words)
  set(words "\"${words}\", \"-I$<JOIN:${includes},\"$<COMMA> \"-I>\"")

  file(GLOB sources *.cuh solution/*.cu template/*.cu)
  foreach(source IN LISTS sources)
    _wb_json(entry directory "${CMAKE_CURRENT_SOURCE_DIR}" file "${source}"
             arguments: "[${words}, \"${source}\"]")
    _wb_json_append(wb_editor_commands "${entry}")
  endforeach()
endfunction()

function(_wb_write_editor_commands)
  _wb_json_array(commands wb_editor_commands)
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/editor/compile_commands.json" CONTENT "${commands}\n")
  # An OpenCL step's own is written only when that step is built.
  file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/editor/step_kernel.hpp"
       CONTENT "#include <wb/opencl.hpp>\nconstexpr wb::opencl::Source step_kernel{\"\", \"\"};\n")
endfunction()
