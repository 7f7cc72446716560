#include "card.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "settings.hpp"
#include "shipped_cards.hpp"

namespace wb::sim {
namespace {

nlohmann::json description_of(const std::string& choice) {
  std::string names;
  for (const auto& [name, json] : shipped_cards) {
    if (choice == name) return nlohmann::json::parse(json);
    names += std::string(name) + ", ";
  }
  std::ifstream file(choice);
  if (!file) throw std::runtime_error("choose " + names + "or the path of a card's file");
  return nlohmann::json::parse(file);
}

// Each multiprocessor that is left keeps its part of all that they have in common. Latencies stay.
void shrink(Card& gpu, unsigned times) {
  const unsigned left = std::max((gpu.multiprocessors + times / 2) / times, 1U);
  gpu.share = static_cast<double>(left) / gpu.multiprocessors;
  gpu.multiprocessors = left;
  gpu.l2_bytes = static_cast<unsigned>(gpu.l2_bytes * gpu.share);
  gpu.block_start_ns /= gpu.share;
  for (double* figure :
       {&gpu.l2_effective_bytes, &gpu.dram_read_gbs, &gpu.dram_write_gbs, &gpu.dram_copy_gbs,
        &gpu.dram_scattered_gbs, &gpu.dram_scattered_write_gbs, &gpu.l2_read_gbs, &gpu.l2_write_gbs,
        &gpu.l2_scattered_gbs, &gpu.l2_scattered_write_gbs, &gpu.pinned_gbs, &gpu.pageable_gbs})
    *figure *= gpu.share;
}

struct ChosenCard : Card {
  ChosenCard() try {
    const nlohmann::json json = description_of(settings().gpu);
    if (json.at("format") != 1) throw std::runtime_error("its format is not 1");
    const auto number = [&](const std::string& key) {
      const double value = json.at(key);
      const bool may_be_zero =
          key.starts_with("tensor_") || key == "minor" || key == "reserved_shared_bytes";
      if (value < 0 || (value == 0 && !may_be_zero))
        throw std::runtime_error(key + " must be above 0");
      return value;
    };
    name = json.at("name");
    measured = json.at("measured");
#define WB_SIM_READ(key) key = number(#key);
    WB_SIM_CARD_LIMITS(WB_SIM_READ)
    WB_SIM_CARD_FIGURES(WB_SIM_READ)
    shrink(*this, settings().shrinks_by);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "simulator: cannot simulate the GPU '%s': %s\n", settings().gpu.c_str(),
                 error.what());
    std::_Exit(2);
  }
};

}  // namespace

const Card& card() {
  return immortal<ChosenCard>();
}

}  // namespace wb::sim
