// This lab's structs hold only 64-bit integers, so each is a row of a table.
#pragma once

#include <array>
#include <bit>
#include <string>
#include <vector>

#include <wb/data.hpp>
#include <wb/error.hpp>

using Integers = wb::Table<std::int64_t>;

template <class Struct>
using Row = std::array<std::int64_t, sizeof(Struct) / sizeof(std::int64_t)>;

template <class Struct>
Integers to_table(const std::vector<Struct>& structs) {
  Integers table{structs.size(), Row<Struct>().size(), {}};
  for (const Struct& item : structs) {
    for (const std::int64_t value : std::bit_cast<Row<Struct>>(item)) table.values.push_back(value);
  }
  return table;
}

template <class Struct>
std::vector<Struct> from_table(const Integers& table, const std::string& name) {
  Row<Struct> row{};
  if (table.columns != row.size()) {
    throw wb::InputError(name + " has " + std::to_string(table.columns) + " columns, and needs " +
                         std::to_string(row.size()) + "; device_query.hpp lists them");
  }
  std::vector<Struct> structs;
  for (std::size_t i = 0; i < table.values.size(); ++i) {
    row[i % row.size()] = table.values[i];
    if (i % row.size() == row.size() - 1) structs.push_back(std::bit_cast<Struct>(row));
  }
  return structs;
}
