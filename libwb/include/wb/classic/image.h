// Part of wb.h: images of floats from 0 to 1, top row first, channels interleaved.
#pragma once

#include <string>

struct st_wbImage_t {
  int width;
  int height;
  int channels;
  int pitch;  // floats in a row
  float* data;
};
typedef struct st_wbImage_t* wbImage_t;
typedef void (*wbImage_onSameFunction_t)(std::string difference);

#define wbImage_channels 3

wbImage_t wbImage_new(int width, int height);
wbImage_t wbImage_new(int width, int height, int channels);
// Takes over `data`, which must come from malloc.
wbImage_t wbImage_new(int width, int height, int channels, float* data);
void wbImage_delete(wbImage_t image);

// The first pixel that differs goes to the log, or to `on_difference`.
bool wbImage_sameQ(wbImage_t computed, wbImage_t expected);
bool wbImage_sameQ(wbImage_t computed, wbImage_t expected, wbImage_onSameFunction_t on_difference);

#define wbImage_getWidth(image) ((image)->width)
#define wbImage_getHeight(image) ((image)->height)
#define wbImage_getChannels(image) ((image)->channels)
#define wbImage_getPitch(image) ((image)->pitch)
#define wbImage_getData(image) ((image)->data)

#define wbImage_setWidth(image, value) (wbImage_getWidth(image) = (value))
#define wbImage_setHeight(image, value) (wbImage_getHeight(image) = (value))
#define wbImage_setChannels(image, value) (wbImage_getChannels(image) = (value))
#define wbImage_setPitch(image, value) (wbImage_getPitch(image) = (value))
#define wbImage_setData(image, value) (wbImage_getData(image) = (value))
