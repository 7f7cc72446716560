#include <algorithm>
#include <numeric>

#include <wb/dataset.hpp>

#include "kronecker.hpp"

namespace {

using wb::CaseUse;
using wb::Random;
using wb::SparseMatrix;

using Edges = std::vector<wb::SparseEntry>;
using MakeGraph = std::function<SparseMatrix(Random&)>;

std::vector<int> reference_levels(const SparseMatrix& graph, int source) {
  std::vector<int> levels(graph.rows, -1);
  std::vector<bool> seen(graph.rows);  // fits the cache, where the levels would not
  std::vector<int> current{source};
  seen[source] = true;
  for (int level = 0; !current.empty(); ++level) {
    std::vector<int> following;
    std::ranges::sort(current);
    for (const int vertex : current) {
      levels[vertex] = level;
      for (int edge = graph.row_starts[vertex]; edge < graph.row_starts[vertex + 1]; ++edge) {
        const int target = graph.column_indices[edge];
        if (seen[target]) continue;
        seen[target] = true;
        following.push_back(target);
      }
    }
    current = std::move(following);
  }
  return levels;
}

wb::Case search(std::string name, CaseUse use, const MakeGraph& make_graph, int source = 0,
                std::vector<std::string> steps = {}) {
  const auto make = [=](Random& random) {
    SparseMatrix graph = make_graph(random);
    wb::Dataset dataset{{}, wb::as_column(reference_levels(graph, source))};
    dataset.inputs.emplace_back(std::move(graph));
    return dataset;
  };
  return {.name = std::move(name),
          .use = use,
          .make = make,
          .arguments = {"--source", std::to_string(source)},
          .steps = std::move(steps)};
}

MakeGraph fixed(int vertices, const Edges& edges) {
  return [=](Random&) { return wb::sparse_graph(vertices, edges); };
}

// The vertices from `first` to `last`, both included.
struct Vertices {
  int first;
  int last = first;
};

void add_random_edges(Edges& edges, int count, Vertices from, Vertices to, Random& random) {
  for (int i = 0; i < count; ++i) {
    edges.push_back({static_cast<int>(random.integer(from.first, from.last)),
                     static_cast<int>(random.integer(to.first, to.last))});
  }
}

// Directed, with loops, and with vertices that no search reaches.
MakeGraph scattered(int vertices, int count) {
  return [=](Random& random) {
    Edges edges;
    const Vertices all{0, vertices - 1};
    add_random_edges(edges, count, all, all, random);
    add_random_edges(edges, 4, {vertices - 1}, all, random);
    return wb::sparse_graph(vertices, std::move(edges));
  };
}

// Like a city's streets: many levels, each of few vertices.
MakeGraph streets(int width, int height) {
  return [=](Random&) {
    Edges edges;
    for (int vertex = 0; vertex < width * height; ++vertex) {
      if (vertex % width > 0) edges.push_back({vertex, vertex - 1});
      if (vertex >= width) edges.push_back({vertex, vertex - width});
    }
    return wb::undirected(wb::sparse_graph(width * height, std::move(edges)));
  };
}

// One edge leads to each vertex, so that no way of claiming it takes more than one atomic.
SparseMatrix tree(Random&) {
  constexpr int vertices = 5461;
  constexpr int children = 4;
  Edges edges;
  for (int child = 1; child < vertices; ++child) edges.push_back({(child - 1) / children, child});
  return wb::sparse_graph(vertices, std::move(edges));
}

// A path leads to a vertex with more neighbours than shared memory holds. Each has one edge.
SparseMatrix hub(Random& random) {
  constexpr int path = 20;
  constexpr int vertices = 13'001;
  Edges edges;
  for (int vertex = 1; vertex < vertices; ++vertex) {
    edges.push_back({std::min(vertex - 1, path), vertex});
    if (vertex > path) add_random_edges(edges, 1, {vertex}, {0, vertex}, random);
  }
  edges.push_back({vertices - 1, vertices});
  return wb::sparse_graph(vertices + 1, std::move(edges));
}

// A path, a crowd with many edges, and another path: the best direction changes twice.
SparseMatrix crowd_between_paths(Random& random) {
  constexpr Vertices crowd{12, 612};
  constexpr int vertices = 625;
  Edges edges;
  add_random_edges(edges, 80'000, crowd, crowd, random);
  // Nearly all of it lies in one level, which any rule takes for a large one.
  for (int vertex = crowd.first; vertex <= crowd.last; ++vertex) {
    if (vertex % 40 != 0) edges.push_back({crowd.first, vertex});
  }
  for (int vertex = 0; vertex < vertices - 1; ++vertex) edges.push_back({vertex, vertex + 1});
  return wb::sparse_graph(vertices, std::move(edges));
}

MakeGraph social(int vertices) {
  return [=](Random& random) { return kronecker::graph(vertices, random); };
}

wb::Case timed(const std::string& series, const std::string& size, int vertices,
               const MakeGraph& make_graph, int searches, std::vector<std::string> steps = {}) {
  wb::Case recipe =
      search(series + "_" + size, CaseUse::benchmark, make_graph, 0, std::move(steps));
  recipe.arguments.insert(recipe.arguments.end(), {"--searches", std::to_string(searches)});
  recipe.series = series;
  recipe.size = {static_cast<double>(vertices), "vertices"};
  return recipe;
}

wb::Case timed_kronecker(const std::string& size, int vertices, int searches,
                         std::vector<std::string> steps = {}) {
  return timed("kronecker", size, vertices, social(vertices), searches, std::move(steps));
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  const Edges of_the_handout{{0, 1}, {0, 2}, {1, 3}, {1, 4}, {2, 4}, {2, 5},
                             {3, 6}, {4, 6}, {5, 0}, {6, 2}, {7, 5}};
  return {
      search("example", CaseUse::committed, fixed(8, of_the_handout)),
      search("one_vertex", CaseUse::committed, fixed(1, {})),
      search("dead_end", CaseUse::committed, fixed(3, {{0, 1}, {1, 1}, {1, 2}}), 2),
      search("33", CaseUse::committed, scattered(33, 60), 32),
      search("257", CaseUse::committed, scattered(257, 600), 256),
      search("streets", CaseUse::generated, streets(12, 60), 5),
      search("tree", CaseUse::generated, tree),
      search("hub", CaseUse::generated, hub),
      search("crowd", CaseUse::generated, crowd_between_paths),
      search("kronecker", CaseUse::generated, social(1001)),
      scale_model(46, uneven(search("simulated_kronecker", CaseUse::estimated, social(1 << 15)))),
      timed("streets", "1M", 1001 * 999, streets(1001, 999), 1),
      timed_kronecker("14", 1 << 14, 8),
      timed_kronecker("awkward", 1'500'007, 4),
      timed_kronecker("24", 1 << 24, 64, {"5_", "6_"}),
  };
}
