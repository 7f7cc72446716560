// Part of wb.h: types, memory and sparse matrices.
#pragma once

#include <assert.h>
#include <stdlib.h>

typedef bool wbBool;
typedef float wbReal_t;
#define wbTrue true
#define wbFalse false

enum wbType_t {
  wbType_unknown = -1,
  wbType_ascii = 1,
  wbType_bit8,
  wbType_ubit8,
  wbType_integer,
  wbType_float,
  wbType_double,
  wbType_real = wbType_float
};

#define wbNew(type) ((type*)malloc(sizeof(type)))
#define wbNewArray(type, count) ((type*)malloc(sizeof(type) * (count)))
#define wbDelete(pointer) free((void*)(pointer))

#ifdef WB_DEBUG
#define wbAssert(condition) assert(condition)
#else
#define wbAssert(condition) ((void)0)
#endif
#define wbExit() exit(EXIT_FAILURE)

// Compressed sparse rows to jagged diagonals: rows by falling count of non-zeros, and one start
// offset a diagonal. The outputs come from malloc.
void CSRToJDS(int dim, const int* csrRowPtr, const int* csrColIdx, const float* csrData,
              int** jdsRowPerm, int** jdsRowNNZ, int** jdsColStartIdx, int** jdsColIdx,
              float** jdsData);
