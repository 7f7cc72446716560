#include "grading/marks.hpp"

#include <nlohmann/json.hpp>
#include <wb/files.hpp>

namespace wb::cli {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Verdict, case_name, outcome, summary, details)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StepMarks, step, score, max_score, verdict, note)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Marks, submission, fingerprint, device, group, ids, refusal,
                                   flags, steps)

double Marks::score() const {
  double sum = 0;
  for (const StepMarks& step : steps) sum += step.score;
  return sum;
}

int Marks::max_score() const {
  int sum = 0;
  for (const StepMarks& step : steps) sum += step.max_score;
  return sum;
}

void save_marks(const fs::path& path, const Marks& marks) {
  write_file(path,
             nlohmann::json(marks).dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::optional<Marks> load_marks(const fs::path& path) {
  if (!fs::exists(path)) return std::nullopt;
  try {
    return nlohmann::json::parse(read_file(path)).get<Marks>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace wb::cli
