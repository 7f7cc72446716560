// Jobs that try the engine's corners, and one interface to run them on any back end.
#pragma once

#include <memory>

#include <mapreduce/cluster.hpp>
#include <mapreduce/rounds.hpp>

#include "../example/word_count.hpp"

struct TwoWords {
  unsigned first;
  unsigned second;

  bool operator==(const TwoWords&) const = default;
};

// Emits v % 3 pairs for a value v, and keeps the first and the last of each key: not commutative.
struct FirstAndLast {
  using Key = unsigned;
  using Value = TwoWords;

  unsigned keys;

  template <class Emit>
  WB_HOST_DEVICE void map(unsigned value, Emit& emit) const {
    for (unsigned i = 0; i < value % 3; ++i) emit((value + i) % keys, Value{value, value});
  }
  WB_HOST_DEVICE Value reduce(Value earlier, Value later) const {
    return {earlier.first, later.second};
  }
};

// The least and the greatest instead. It has no combine(), so a GPU must lock.
struct Extremes : FirstAndLast {
  unsigned declared_keys = keys;

  WB_HOST_DEVICE Value reduce(Value a, Value b) const {
    return {a.first < b.first ? a.first : b.first, a.second > b.second ? a.second : b.second};
  }
  std::size_t key_count() const { return declared_keys; }
  WB_HOST_DEVICE Value identity() const { return {~0U, 0}; }
};

// Adds index * side[key] to the key index % keys. A round halves each factor whose total is not 0.
struct WeightedSums {
  using Key = unsigned;
  using Value = std::int64_t;

  mr::Values<std::int64_t> side;

  template <class Emit>
  WB_HOST_DEVICE void map(std::uint64_t index, Emit& emit) const {
    emit(index % side.count, static_cast<Value>(index) * side[index % side.count]);
  }
  WB_HOST_DEVICE Value reduce(Value a, Value b) const { return a + b; }
  std::size_t key_count() const { return side.count; }
  WB_HOST_DEVICE Value identity() const { return 0; }
  WB_HOST_DEVICE bool update(Key key, const Value* totals, std::int64_t* factors) const {
    if (totals[key] != 0) factors[key] /= 2;
    return totals[key] != 0;
  }
};

struct LastOfRow {
  WB_HOST_DEVICE char operator()(mr::Row<char> row) const { return row[row.width - 1]; }
};

// Each takes the whole input, and runs on this rank's share of it.
class Engine {
 public:
  virtual ~Engine() = default;
  virtual mr::Pairs<CountWords> count_words(mr::Rows<char> lines) const = 0;
  virtual std::vector<char> last_of_rows(mr::Rows<char> lines) const = 0;
  virtual mr::Pairs<FirstAndLast> classic(FirstAndLast, mr::Values<unsigned>) const = 0;
  virtual mr::Totals<Extremes> fast(Extremes, mr::Values<unsigned>) const = 0;
  virtual mr::Totals<WeightedSums> fast(WeightedSums, mr::Indices) const = 0;
  virtual mr::RoundsRun iterate(std::vector<std::int64_t>& factors, mr::RoundLimit,
                                mr::Indices) const = 0;
};

// All but iterate(). `Sums` is WeightedSums, with a combiner where the back end needs one.
template <template <class> class Place, class Sums>
class EngineOn : public Engine {
 public:
  explicit EngineOn(mr::Resources resources) : resources_(resources) {}

  mr::Pairs<CountWords> count_words(mr::Rows<char> lines) const override {
    return map_reduce(CountWords(), *place(lines));
  }
  std::vector<char> last_of_rows(mr::Rows<char> lines) const override {
    return mr::cluster::all_gather(map_each(LastOfRow(), *place(lines)));
  }
  mr::Pairs<FirstAndLast> classic(FirstAndLast job, mr::Values<unsigned> values) const override {
    return map_reduce(job, *place(values));
  }
  mr::Totals<Extremes> fast(Extremes job, mr::Values<unsigned> values) const override {
    return map_combine(job, *place(values));
  }
  mr::Totals<WeightedSums> fast(WeightedSums job, mr::Indices indices) const override {
    return map_combine(Sums{job}, *place(indices));
  }

 protected:
  template <class Input>
  std::unique_ptr<Place<Input>> place(Input whole) const {
    const mr::Indices mine = mr::cluster::share_of(whole.count);
    return std::make_unique<Place<Input>>(whole.slice(mine.first, mine.count), resources_);
  }

 private:
  mr::Resources resources_;
};

// Throws wb::Unavailable where there is no GPU.
std::unique_ptr<Engine> make_cuda_engine(mr::Resources resources);
