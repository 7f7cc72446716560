// Part of wb.h: -i input0,input1 -e expected -o output -t type [--atol X] [--rtol X]
#pragma once

typedef struct st_wbArg_t {
  char* sessionId;
  int inputCount;
  char** inputFiles;
  char* outputFile;
  char* expectedOutput;
  char* type;
} wbArg_t;

extern "C" {
wbArg_t wbArg_new(int* argc, char*** argv);
wbArg_t wbArg_read(int argc, char** argv);
void wbArg_delete(wbArg_t arguments);
}

// Both come from malloc.
char* sessionId();
char* _envSessionId();

namespace wb_classic {
// Past the end of the list, this says so and gives a null pointer.
char*& input_file(const wbArg_t& arguments, int index);
}  // namespace wb_classic

#define wbArg_getSessionId(arguments) ((arguments).sessionId)
#define wbArg_getInputCount(arguments) ((arguments).inputCount)
#define wbArg_getInputFiles(arguments) ((arguments).inputFiles)
#define wbArg_getInputFile(arguments, index) (::wb_classic::input_file(arguments, index))
#define wbArg_getOutputFile(arguments) ((arguments).outputFile)
#define wbArg_getExpectedOutputFile(arguments) ((arguments).expectedOutput)
#define wbArg_getType(arguments) ((arguments).type)

#define wbArg_setSessionId(arguments, id) (wbArg_getSessionId(arguments) = (id))
#define wbArg_setInputCount(arguments, count) (wbArg_getInputCount(arguments) = (count))
#define wbArg_setInputFiles(arguments, paths) (wbArg_getInputFiles(arguments) = (paths))
#define wbArg_setInputFile(arguments, index, path) (wbArg_getInputFiles(arguments)[index] = (path))
#define wbArg_setOutputFile(arguments, path) (wbArg_getOutputFile(arguments) = (path))
#define wbArg_setExpectedOutputFile(arguments, path) \
  (wbArg_getExpectedOutputFile(arguments) = (path))
#define wbArg_setType(arguments, name) (wbArg_getType(arguments) = (name))
