#include <wb/lab.hpp>
#include <wb/poison.hpp>

#include "doubling.hpp"

int main(int argc, char** argv) {
  return wb::run_lab(argc, argv, "Doubles integers.", [](wb::Lab& lab) {
    lab.parse(1);
    const std::vector<int>& input = lab.table<int>(0).values;
    std::vector<int> output(input.size());
    const auto count = static_cast<int>(input.size());
    lab.run_steps([&](const wb::Trial& trial) {
      const auto run_step = [&] {
        wb::poison(std::span(output));
        return wb::time_on_host([&] { trial.step<Double>()(input.data(), output.data(), count); });
      };
      const wb::Work work{8.0 * count, "GB/s"};
      trial.perform({wb::host_device(), work, run_step, [&] { return wb::as_column(output); }});
    });
  });
}
