#include "study/hints.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <wb/files.hpp>

#include "study/progress.hpp"
#include "system/encodings.hpp"
#include "system/terminal.hpp"

namespace wb::cli {

Words hints_for(const LabEntry& lab, const LabStep& step) {
  const fs::path file = lab.folder / "hints.md";
  if (!fs::exists(file)) return {};
  std::string text = read_spreadsheet_text(file).text;
  std::ranges::replace(text, '\r', '\n');
  if (text.starts_with("\uFEFF")) text.erase(0, 3);

  Words hints;
  bool is_its_section = false;
  for (std::string line : split(text, '\n')) {
    const std::size_t digits = line.find_first_not_of("0123456789");
    if (line.starts_with('#')) {
      std::erase_if(line, [](char letter) { return letter == '#' || letter == '`'; });
      is_its_section = trimmed(line) == step.name;
    } else if (!is_its_section || trimmed(line).empty()) {
      continue;
    } else if (digits > 0 && digits < line.size() && line[digits] == '.') {
      hints.emplace_back(trimmed(std::string_view(line).substr(digits + 1)));
    } else if (!hints.empty()) {
      hints.back() += fmt::format("\n{}", trimmed(line));
    }
  }
  return hints;
}

std::string next_hint(const Manifest& manifest, const LabEntry& lab, const LabStep& step) {
  const std::string title = fmt::format("{} / {}", lab.name, step.name);
  const std::string handout = shown(lab.folder / "README.md");
  const Words hints = hints_for(lab, step);
  if (hints.empty()) return fmt::format("{} has no hints. Its handout is {}\n", title, handout);

  const auto text_of = [&](std::size_t index) {
    return fmt::format("{}, hint {} of {}:\n{}", title, index + 1, hints.size(),
                       excerpt(printable(hints[index]), SIZE_MAX, 2));
  };
  const fs::path record = progress_file(manifest, lab, step, "hints");
  const std::size_t seen =
      fs::exists(record) ? std::strtoul(read_file(record).c_str(), nullptr, 10) : 0;
  if (seen < hints.size()) {
    write_file(record, std::to_string(seen + 1));
    return text_of(seen);
  }
  std::string all;
  for (std::size_t index = 0; index < hints.size(); ++index) all += text_of(index);
  return fmt::format("{}There are no more. The idea is explained in {}\n", all, handout);
}

}  // namespace wb::cli
