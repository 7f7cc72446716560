// What wb-simcc puts into an object file beside the code. Both sides include this.
#pragma once

#include <cstddef>
#include <cstdint>

namespace wb::sim {

// A place in device code that calls the runtime or a tool.
struct Site {
  enum Flag : std::uint32_t {
    writes = 1 << 0,
    is_volatile = 1 << 1,
    copies = 1 << 2,         // moves a struct or its padding, without looking at it
    sized_later = 1 << 3,    // a memcpy whose length comes with the call
    tested = 1 << 4,         // a load that a condition depends on, or a store under such a one
    result_unused = 1 << 5,  // of an atomic
    in_cccl = 1 << 6,        // inlined from CUB, Thrust or libcu++
    virtual_call = 1 << 7,
    in_constant_memory = 1 << 8,
    shuffle = 1 << 9,
    branches = 1 << 10,
  };

  const char* file;  // the innermost line that is the program's own; none in a library's kernel
  const char* name;  // of the variable, where the compiler knows it
  std::uint32_t line;
  std::uint32_t flags;
  std::uint32_t bytes;
  std::uint32_t alignment;
  std::uint32_t object_bytes;
  std::uint32_t row_length;  // of the array that the last index goes into, or 0
  std::uint32_t order;       // lanes meet again if the lowest goes first
  mutable std::uint32_t number;

  bool has(Flag flag) const { return (flags & flag) != 0; }
};

// What an instruction keeps busy on a GPU. Those from `load` on come with each lane's address.
enum class Unit : std::uint16_t {
  none,
  fp32,
  fp64,
  half2,
  integer,
  multiply,
  special,
  conversion,
  shuffle,
  tensor_f16,
  tensor_tf32,
  tensor_f64,
  tensor_int8,
  branch,
  barrier,
  fence,
  texture,
  async_commit,
  async_wait,
  load,
  store,
  atomic,
  async_load,
  async_store,
  constant_load,
  local_load,
  local_store,
};

constexpr bool is_tensor(Unit unit) {
  return unit >= Unit::tensor_f16 && unit <= Unit::tensor_int8;
}

// Instructions of one kind that compute one value.
struct Operation {
  const Site* site;
  std::uint32_t result;        // values are numbered within their function
  std::uint32_t first_source;  // in Stretch::sources
  // Multiply-adds of a tensor instruction, or the groups that a wait leaves. It is 1 for fused
  // arithmetic. For an atomic, see below.
  std::uint32_t amount;
  std::uint16_t source_count;
  Unit unit;
  std::uint16_t instructions;
  std::uint16_t depth;  // how many of them wait for the one before
  std::uint16_t slot;   // where the lanes leave their addresses
  std::uint16_t floating;
};

// An atomic's amount, unless it is 0.
inline constexpr std::uint32_t once_a_warp = 1;   // all lanes name one address
inline constexpr std::uint32_t counts_lanes = 2;  // it adds 1, and nobody looks at the result

// Straight code, as a GPU's compiler would leave it.
struct Stretch {
  static constexpr unsigned most_slots = 256;

  const Operation* operations;
  const std::uint32_t* sources;
  std::uint32_t operation_count;
  std::uint32_t order;
  std::uint32_t value_count;
  std::uint32_t after_branch;  // or only after a call that may wait
};

struct SharedVariable {
  const char* name;
  std::uint64_t bytes;   // 0 for `extern __shared__`
  std::uint64_t offset;  // set when the program starts
};

enum class VariableKind : std::uint64_t { device, constant, managed };

struct Variable {
  void* address;  // set when the program starts
  const char* name;
  const void* initial;
  const void* host_name;  // what host code takes for its address
  const std::uint64_t* pointer_offsets;
  std::uint64_t pointer_count;
  std::uint64_t bytes;
  VariableKind kind;
};

struct Parameter {
  const char* name;
  std::uint32_t bytes;
  std::uint32_t is_pointer;
};

struct Kernel {
  enum Flag : std::uint32_t {
    observes = 1 << 0,     // uses what an atomic or volatile access returns
    has_effects = 1 << 1,  // depends on, or changes, more than its arguments and the buffers
    of_library = 1 << 2,
    runs_in_order = 1 << 3  // learnt: it has a fault
  };
  using Entry = void (*)(void* const* arguments);

  const char* name;
  const void* stub;
  Entry run;
  Entry trace;
  const Parameter* parameters;
  const SharedVariable* const* shared_variables;
  std::uint32_t parameter_count;
  std::uint32_t shared_variable_count;
  std::uint32_t static_shared_bytes;
  std::uint32_t thread_bound;  // from __launch_bounds__, or 0
  std::uint32_t registers;     // an estimate
  std::uint32_t local_bytes;
  std::uint32_t flags;
  std::uint32_t dynamic_shared_limit;  // from cudaFuncSetAttribute, or 0

  bool has(Flag flag) const { return (flags & flag) != 0; }
};

// Strings, tables and virtual tables that device code may read.
struct Constant {
  const void* begin;
  std::uint64_t bytes;
};

// A function whose address device code takes.
struct Callable {
  const void* run;
  const void* trace;
};

template <class T>
struct List {
  T* first;
  std::uint64_t count;

  T* begin() const { return first; }
  T* end() const { return first + count; }
};

inline List<const Operation> operations_of(const Stretch& stretch) {
  return {stretch.operations, stretch.operation_count};
}

struct Module {
  List<Kernel> kernels;
  List<Variable* const> variables;
  List<SharedVariable* const> shared_variables;
  List<const Constant> constants;
  List<const Callable> callables;
  std::uint32_t checked;
  std::uint32_t streams_per_thread;
};

// What running device code reads and writes without a call. There is one for each worker.
struct Context {
  std::uintptr_t shared_base;
  // A read of shared memory is announced unless its word is quiet until `moment` or later.
  const std::uint64_t* quiet_until;
  std::uint64_t quiet_mask;
  std::uint64_t moment;
  const Site* site;           // of the primitive that is being called
  std::uintptr_t* addresses;  // in a rehearsal: the lane's, a warp's width apart
  std::uint32_t thread;
  std::uint8_t returned_early;
  std::uint8_t mark;  // travels with a shuffled value

  static constexpr std::uint8_t absent_lane = 255;
  // The low half of `moment` counts within the time between two barriers.
  static constexpr std::uint64_t until_barrier = 0xffffffff;
};

constexpr unsigned warp_lanes = 32;
constexpr unsigned most_block_threads = 1024;
constexpr std::size_t most_static_shared_bytes = 48 << 10;
constexpr std::size_t most_constant_bytes = 64 << 10;
// What fresh memory is filled with, so that a program cannot get by on zeros.
constexpr unsigned char unwritten_byte = 0xcd;

}  // namespace wb::sim
