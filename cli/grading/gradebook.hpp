// All that a grading run leaves beside its marks file, and from which it resumes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grading/marks.hpp"

namespace wb::cli {

class Gradebook {
 public:
  explicit Gradebook(const fs::path& csv);

  // For marks.csv, these are marks.grading/, which only the instructor can open, and
  // marks.feedback/.
  const fs::path& records_folder() const { return records_; }
  const fs::path& feedback_folder() const { return feedback_; }
  fs::path seed_file() const { return records_ / "seed"; }
  bool owns(const fs::path& path) const;

  // The one that is asked for, else the recorded one, else a new one. It is recorded.
  std::uint64_t seed(std::optional<std::uint64_t> asked) const;

  std::optional<Marks> find(const std::string& submission) const;
  void keep(const Marks& marks) const;
  void forget(const std::string& submission) const;

  // Writes the CSV, the feedback and the summary, and returns the summary. A submission without
  // marks gets a row without a score.
  std::string publish(const LabEntry& lab, const Words& submissions) const;

 private:
  fs::path csv_;
  fs::path records_;
  fs::path feedback_;
  fs::path summary_;
};

// For the student, with nothing in it that a terminal would act on.
std::string feedback_on(const LabEntry& lab, const StepMarks& marks);

}  // namespace wb::cli
