#include <thread>

#ifdef __unix__
#include <sys/stat.h>
#endif

#include "../scratch_folder.hpp"
#include "wb/files.hpp"

namespace wb {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using FileAccess = testing::ScratchFolder;

TEST_F(FileAccess, UnreadablePathsAreNamedWithTheCause) {
  EXPECT_THAT(refusal([&] { read_table<float>(folder / "gone.raw"); }),
              HasSubstr("gone.raw: No such file"));
  EXPECT_THAT(refusal([&] { read_file(folder); }), HasSubstr("it is a folder"));
  EXPECT_THAT(refusal([&] { read_table<float>(file("no_dot", "1\n1\n")); }),
              HasSubstr("no_dot: the name of a file of numbers must end in one of .raw"));
}

TEST_F(FileAccess, AFileOverTheLimitIsRefusedUnread) {
  const fs::path path = file("huge.csv", "1\n");
  std::error_code error;
  fs::resize_file(path, max_file_bytes + 1, error);
  if (error) GTEST_SKIP() << "this file system has no sparse files";
  EXPECT_THAT(refusal([&] { read_table<float>(path); }), HasSubstr("over the limit of 128 GiB"));
  EXPECT_THAT(refusal([&] { read_image(path); }), HasSubstr("over the limit of 8 GiB"));
}

TEST_F(FileAccess, AFailedWriteNamesThePathAndKeepsTheOldFile) {
  EXPECT_THAT(refusal([&] { write_file(folder / "gone" / "a.txt", "x"); }),
              HasSubstr("a.txt: No such file"));
  EXPECT_THAT(refusal([&] { write_file(folder, "x"); }), HasSubstr("directory"));
  const fs::path path = file("old.bmp", "old");
  EXPECT_THAT(refusal([&] {
                write_image(path, {1, 1, 2, {1, 2}});
              }),
              HasSubstr("old.bmp: only a .ppm"));
  EXPECT_EQ(content(path), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

#ifdef __unix__
TEST_F(FileAccess, WritingKeepsLinksAndPermissions) {
  const fs::path target = file("target", "old");
  const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(target, owner_only);
  fs::create_symlink("target", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(content(target), "new");
  EXPECT_EQ(fs::status(target).permissions(), owner_only);
}

TEST_F(FileAccess, APipeIsWrittenToAndReadFromButNeverReplaced) {
  const fs::path pipe = folder / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const Table<float> table = as_column<float>({1, 2.5});
  const std::jthread writer([&] { write_table(pipe, table); });
  EXPECT_EQ(read_table<float>(pipe), table);
  EXPECT_TRUE(fs::is_fifo(pipe));
}
#endif

}  // namespace
}  // namespace wb
