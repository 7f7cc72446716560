// A test fixture with a folder of its own, removed afterwards.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

#include "wb/error.hpp"

namespace wb::testing {

class ScratchFolder : public ::testing::Test {
 protected:
  ScratchFolder() { std::filesystem::create_directories(folder); }
  ~ScratchFolder() override { std::filesystem::remove_all(folder); }

  // These two leave libwb out, so that its readers and writers do not check each other.
  [[nodiscard]] std::filesystem::path file(const std::string& name, std::string_view bytes) const {
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
  }
  static std::string content(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
  }

  // The message of the InputError that `work` throws.
  template <class Work>
  static std::string refusal(Work work) {
    try {
      work();
    } catch (const InputError& error) {
      return error.what();
    }
    return "not refused";
  }

  const std::filesystem::path folder = std::filesystem::temp_directory_path() /
                                       ("wb-test-" + std::to_string(std::random_device{}()));
};

}  // namespace wb::testing
