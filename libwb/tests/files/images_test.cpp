#include <cstdlib>

#include "../scratch_folder.hpp"
#include "wb/files.hpp"

namespace wb {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using namespace std::string_literals;

class Images : public testing::ScratchFolder {
 protected:
  Image decoded(std::string_view bytes) { return read_image(file("image.ppm", bytes)); }
  std::string why_refused(std::string_view bytes) {
    return refusal([&] { decoded(bytes); });
  }
};

std::string words(std::initializer_list<std::int64_t> values) {
  std::string bytes;
  for (const std::int64_t value : values) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
  }
  return bytes;
}

// `table` is the palette or the channel masks.
std::string bmp(int width, int height, int bits, int compression, const std::string& table,
                const std::string& pixels) {
  const std::int64_t offset = 54 + std::ssize(table);
  return "BM" +
         words({offset + std::ssize(pixels), 0, offset, 40, width, height, 1 + (bits << 16),
                compression, std::ssize(pixels), 2835, 2835, 0, 0}) +
         table + pixels;
}

std::string red_and_blue() {
  return words({0xFF0000, 0x0000FF});
}

Image noise(std::size_t width, std::size_t height, std::size_t channels) {
  std::mt19937 random(width * 100 + height);
  Image image{width, height, channels, std::vector<std::uint8_t>(width * height * channels)};
  for (std::uint8_t& sample : image.samples) sample = random();
  return image;
}

TEST_F(Images, EveryNetpbmLayoutGivesTheSamePixels) {
  const Image expected{2, 1, 3, {10, 32, 35, 13, 255, 0}};  // LF, space, # and CR are pixels too
  const std::string pixels = "\n #\r\xFF\0"s;
  for (const std::string& bytes : {
           "P6\n2 1\n255\n" + pixels,
           "P6 2 1 255 " + pixels,
           "P6 # after the magic\n#more\n2#w\n\t1\n# before the maximum\n255\n" + pixels,
           "P6\r\n# Windows\r\n2 1\r\n255\r\n" + pixels,
           "P6\r2 1\r255\r" + pixels,
           "P6\n2 1 \n255 \n" + pixels,
           "P6\n2 1\n255#comment\n" + pixels,
           "P6\n2 1\n255\n" + pixels + "\nbytes after the pixels",
           "S6\n2 1 3\n255\n" + pixels,
           "P6\n2 1\n65535\n\n\n  ##\r\r\xFF\xFF\0\0"s,
           "P3\n2 1\n255\n10 32 35 # a pixel\n13 255 0"s,
           "\xEF\xBB\xBFP3 2 1 510 20 64 70 26 510 0\r\n"s,
       }) {
    EXPECT_EQ(decoded(bytes), expected) << bytes;
  }
}

TEST_F(Images, GreyMapsAndBitmapsHaveOneChannel) {
  const Image expected{3, 2, 1, {0, 255, 0, 255, 255, 0}};
  for (const std::string& bytes : {"P1\n3 2\n101\n0 0 1\n"s, "P4\n3 2\n\xA0\x20"s,
                                   "P2\n3 2\n7\n0 7 0 7 7 0\n"s, "P5\n3 2\n1\n\0\1\0\1\1\0"s}) {
    EXPECT_EQ(decoded(bytes), expected) << bytes;
  }
}

TEST_F(Images, FloatImagesKeepSixteenBits) {
  EXPECT_THAT(read_float_image(file("a.pgm", "P5 2 1 1024 \0\1\4\0"s)).samples,
              ElementsAre(1.0F / 1024, 1));
}

TEST_F(Images, AVolumeWithAMaximumOfOneIsNotScaled) {
  EXPECT_THAT(read_float_image(file("a.ppm", "S6\n1 1 2\n1\n\1\xFE")).samples, ElementsAre(1, 254));
}

TEST_F(Images, BrokenNetpbmIsRefused) {
  EXPECT_THAT(why_refused(""), HasSubstr("image.ppm: the file is empty"));
  EXPECT_THAT(why_refused("GIF89a"), HasSubstr("not a Netpbm, BMP, PNG or JPEG image"));
  EXPECT_THAT(why_refused("P6\n2 1\n255\nabcde"),
              HasSubstr("promises 6 bytes of pixels, but the file ends after 5"));
  EXPECT_THAT(why_refused("P6\r\n2 1\r\n255\r\nabcde"), HasSubstr("ends after 5"));
  EXPECT_THAT(why_refused("P6\n2"), HasSubstr("line 2: the file ends where the height is due"));
  EXPECT_THAT(why_refused("P6\n-2 1\n255\n"), HasSubstr("line 2: '-2' cannot be the width"));
  EXPECT_THAT(why_refused("P5\n0 1\n255\n"), HasSubstr("is empty"));
  EXPECT_THAT(why_refused("P5\n1 1\n0\na"), HasSubstr("from 1 to 65535, not 0"));
  EXPECT_THAT(why_refused("P5\n2 1\n97\nab"), HasSubstr("x=1, y=0 has the value 98"));
  EXPECT_THAT(why_refused("P2\n1 1\n9\n1\n2\n"), HasSubstr("line 5: too many samples"));
  EXPECT_THAT(why_refused("P3\n30000 30000\n255\n1 2 3"), HasSubstr("more than the file can hold"));
  EXPECT_THAT(why_refused("P6\n4000000000 4000000000\n255\n"), HasSubstr("over the limit"));
}

TEST_F(Images, BmpPalettesMasksAndRunsGiveTheSamePixels) {
  // Red, blue on top; blue, blue below.
  const Image expected{2, 2, 3, {255, 0, 0, 0, 0, 255, 0, 0, 255, 0, 0, 255}};
  for (const std::string& bytes : {
           bmp(2, 2, 1, 0, red_and_blue(), words({0xC0, 0x40})),
           bmp(2, 2, 4, 0, red_and_blue(), words({0x11, 0x01})),
           bmp(2, -2, 8, 0, red_and_blue(), words({0x0100, 0x0101})),
           bmp(2, 2, 8, 1, red_and_blue(), "\2\1\0\0\1\0\1\1\0\1"s),
           bmp(2, 2, 4, 2, red_and_blue(), "\2\x11\0\0\0\3\1\0\0\1"s),
           bmp(2, 2, 16, 0, "", words({0x001F001F, 0x001F7C00})),
           bmp(2, 2, 16, 3, words({0xF800, 0x7E0, 0x1F}), words({0x001F001F, 0x001FF800})),
           bmp(2, 2, 32, 0, "", words({0xFF, 0xFF, 0xFF0000, 0xFF})),
       }) {
    EXPECT_EQ(decoded(bytes), expected);
  }
}

TEST_F(Images, BmpRowsAreWrittenBottomUpAndPadded) {
  write_image(folder / "a.BMP", {1, 2, 3, {1, 2, 3, 4, 5, 6}});
  EXPECT_EQ(content(folder / "a.BMP"), bmp(1, 2, 24, 0, "", "\6\5\4\0\3\2\1\0"s));
  write_image(folder / "grey.bmp", {1, 1, 1, {9}});
  EXPECT_THAT(read_image(folder / "grey.bmp").samples, ElementsAre(9, 9, 9));
}

TEST_F(Images, BrokenBmpIsRefused) {
  EXPECT_THAT(why_refused("BM123"), HasSubstr("ends inside the BMP header"));
  EXPECT_THAT(why_refused(bmp(30000, 30000, 24, 0, "", "abcd")),
              HasSubstr("the file ends after 4"));
  EXPECT_THAT(why_refused(bmp(30000, 30000, 8, 1, red_and_blue(), "\0\1"s)),
              HasSubstr("more than 2 bytes of runs"));
  EXPECT_THAT(why_refused(bmp(2, 2, 8, 1, red_and_blue(), "\2\1\0\0"s)),
              HasSubstr("ends inside the run-length"));
  EXPECT_THAT(why_refused(bmp(2, 2, 8, 1, red_and_blue(), "\x09\1\0\1"s)),
              HasSubstr("past the end of row 0"));
  EXPECT_THAT(why_refused(bmp(1, 1, 8, 0, red_and_blue(), words({2}))),
              HasSubstr("the palette has only 2"));
  EXPECT_THAT(why_refused(bmp(1, 1, 7, 0, "", words({0}))), HasSubstr("7 bits a pixel"));
  EXPECT_THAT(why_refused(bmp(-1, 1, 24, 0, "", words({0}))), HasSubstr("width is negative"));
}

TEST_F(Images, RandomImagesSurviveWritingAndReading) {
  for (std::size_t width = 1; width <= 12; ++width) {
    const Image colour = noise(width, 13 - width, 3);
    write_image(folder / "a.bmp", colour);
    EXPECT_EQ(read_image(folder / "a.bmp"), colour);
    const Image any = noise(width, 5, 1 + width % 5);
    write_image(folder / "a.pnm", any);
    EXPECT_EQ(read_image(folder / "a.pnm"), any);
  }
}

TEST_F(Images, BmpSuiteDecodesAsImageMagickDoes) {
  const char* const extra_data = std::getenv("WB_EXTRA_DATA");
  if (extra_data == nullptr) GTEST_SKIP() << "WB_EXTRA_DATA is not set";
  int files = 0;
  for (std::filesystem::path path : std::filesystem::directory_iterator(extra_data + "/bmp"s)) {
    if (path.extension() != ".bmp") continue;
    ++files;
    const Image image = read_image(path);
    const Image expected = read_image(path.replace_extension(".ppm"));
    ASSERT_EQ(image.width, expected.width) << path;
    ASSERT_EQ(image.samples.size(), expected.samples.size()) << path;
    const int allowed = path.filename().string().starts_with("rgb16") ? 1 : 0;
    for (std::size_t i = 0; i < image.samples.size(); ++i) {
      ASSERT_NEAR(image.samples[i], expected.samples[i], allowed) << path << " at " << i;
    }
  }
  EXPECT_EQ(files, 27);
}

#ifdef WB_HAVE_STB
TEST_F(Images, PngIsExactAndJpegIsClose) {
  for (const Image& image : {noise(7, 5, 3), noise(7, 5, 1)}) {
    write_image(folder / "a.png", image);
    EXPECT_EQ(read_image(folder / "a.png"), image);
  }
  write_image(folder / "a.jpg", {9, 9, 3, std::vector<std::uint8_t>(243, 100)});
  EXPECT_THAT(
      read_image(folder / "a.jpg").samples,
      ::testing::AllOf(::testing::SizeIs(243), ::testing::Each(::testing::AnyOf(99, 100, 101))));
}

TEST_F(Images, CutPhotosAreRefused) {
  for (const char* name : {"a.png", "a.jpeg"}) {
    write_image(folder / name, noise(64, 64, 3));
    EXPECT_THAT(why_refused(content(folder / name).substr(0, 2000)), HasSubstr("cut short"))
        << name;
  }
}
#else
TEST_F(Images, PhotosSayWhatToInstall) {
  EXPECT_THAT(why_refused("\x89PNG"), HasSubstr("libstb-dev"));
  EXPECT_THAT(refusal([&] { write_image(folder / "a.png", noise(1, 1, 3)); }),
              HasSubstr("libstb-dev"));
}
#endif

}  // namespace
}  // namespace wb
