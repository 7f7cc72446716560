// The edges of the bins, and the chart of their counts.
#pragma once

#include <optional>
#include <vector>

#include "bins.hpp"

struct Range {
  double minimum;
  double maximum;
};

class Histogram {
 public:
  // An end that is not given is the data's. Throws wb::InputError for a range that cannot be cut.
  Histogram(unsigned bins, Range of_data, std::optional<double> minimum,
            std::optional<double> maximum);

  Binning binning() const;
  void print(const Counts& counts, bool with_chart) const;

 private:
  double edge(std::size_t index) const;

  Range of_data_;
  Range range_;
  std::vector<double> lower_edges_;
};
