# Writes HEADER, which holds the text of the OpenCL file KERNEL and where it came from.
file(READ "${KERNEL}" text HEX)
string(HEX "${KERNEL}" path)
foreach(part IN ITEMS path text)
  string(REGEX REPLACE "(..)" "\\\\x\\1" ${part} "${${part}}")
endforeach()
file(WRITE "${HEADER}" "#pragma once\n#include <wb/opencl.hpp>\n"
     "static constexpr wb::opencl::Source step_kernel{\"${path}\", \"${text}\"};\n")
