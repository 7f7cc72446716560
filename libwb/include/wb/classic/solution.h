// Part of wb.h: checking an answer. After a wrong one the program's status is never 0.
#pragma once

#include "arguments.h"
#include "image.h"

// Each compares with the -e file as the -t type, writes the -o file and prints the verdict.
extern "C" bool wbSolution(wbArg_t arguments, void* data, int rows);
bool wbSolution(wbArg_t arguments, void* data, int rows, int columns);
bool wbSolution(wbArg_t arguments, wbImage_t image);
// Prints no verdict. For the type "image", `data` is a wbImage_t.
bool wbSolution(const char* expected_file, const char* output_file, const char* type, void* data,
                int rows, int columns);

namespace wb_classic {

// What `-t auto` stands for, given the pointer that a program passes.
constexpr const char* type_for(const void*) {
  return nullptr;
}
constexpr const char* type_for(const float*) {
  return "vector";
}
constexpr const char* type_for(const int*) {
  return "integral_vector";
}
constexpr const char* type_for(const unsigned*) {
  return "integral_vector";
}
constexpr const char* type_for(const unsigned char*) {
  return "histogram";
}
constexpr const char* type_for(const char*) {
  return "text";
}

bool check_array(const wbArg_t& arguments, const void* data, int rows, int columns,
                 const char* pointer_type);

}  // namespace wb_classic

template <class Element>
bool wbSolution(wbArg_t arguments, Element* data, int rows, int columns = 1) {
  return wb_classic::check_array(arguments, data, rows, columns, wb_classic::type_for(data));
}
