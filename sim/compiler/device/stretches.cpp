#include "device/stretches.hpp"

#include "device/atomics.hpp"
#include "device/costs.hpp"
#include "device/preparation.hpp"
#include "wb_sim/primitives.h"

namespace wb::simcc {

using namespace llvm;
using sim::Unit;

namespace {

constexpr unsigned widest_access = 16;

bool has_varying_index(const Value* pointer, int steps_left = 8) {
  return any_of(pointer->users(), [&](const User* user) {
    const auto* step = dyn_cast<GetElementPtrInst>(user);
    if (isa<PHINode, SelectInst>(user) || (step != nullptr && !step->hasAllConstantIndices()))
      return true;
    return (step != nullptr || isa<CastInst>(user)) && steps_left > 0 &&
           has_varying_index(user, steps_left - 1);
  });
}

bool is_same_for_warp(const Value* value, int steps_left = 8) {
  const auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr) return true;
  if (isa<CallInst>(instruction))
    return callee_of(instruction).contains("ctaid") || callee_of(instruction).contains("ntid");
  return steps_left > 0 && !isa<PHINode, AllocaInst>(instruction) &&
         all_of(instruction->operands(),
                [&](const Value* operand) { return is_same_for_warp(operand, steps_left - 1); });
}

bool may_wait(const Instruction& instruction) {
  const StringRef name = callee_of(&instruction);
  if (name == "wb_sim_atomic") return is_used(&instruction);
  if (name.starts_with("wb_sim_async") || name.starts_with("wb_sim_math_") ||
      name == "wb_sim_fence")
    return false;
  return (isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction)) ||
         instruction.isVolatile();
}

class Tracer {
 public:
  Tracer(Function& function, Records& records)
      : function_(function), records_(records), dominators_(function), loops_(dominators_) {}

  void trace() {
    for (const AllocaInst* variable : all<AllocaInst>(function_)) {
      if (!is_in_local_memory(*variable)) in_registers_.insert(variable);
    }
    const std::map<const BasicBlock*, unsigned> layout = layout_of(function_);
    std::map<unsigned, std::vector<Instruction*>> blocks;
    for (BasicBlock& block : function_) {
      for (Instruction& instruction : block) {
        if (layout.contains(&block)) blocks[layout.at(&block)].push_back(&instruction);
      }
    }
    for (const auto& [place, block] : blocks) {
      begin_stretch(&*block.front()->getParent()->getFirstNonPHIOrDbgOrAlloca(), true);
      for (Instruction* instruction : block) {
        if (slots_ + 16 > sim::Stretch::most_slots) begin_stretch(instruction, false);
        Instruction* next = instruction->getNextNode();
        describe(*instruction);
        if (may_wait(*instruction) && !isa<UnreachableInst>(next)) begin_stretch(next, false);
      }
    }
    // Only now: the costs must not see what is added.
    for (const auto& add : additions_) add();
  }

 private:
  struct Stretch {
    std::vector<Constant*> operations;
    std::vector<Constant*> sources;
  };

  void begin_stretch(Instruction* at, bool after_branch) {
    stretch_ = std::make_shared<Stretch>();
    slots_ = 0;
    last_stores_ = {};
    additions_.emplace_back([this, at, after_branch, stretch = stretch_, order = order_++] {
      Builder builder(at);
      Constant* record = records_.global(Records::record(
          {records_.array(stretch->operations), records_.array(stretch->sources),
           records_.number(32, stretch->operations.size()), records_.number(32, order),
           records_.number(32, value_count_), records_.number(32, after_branch ? 1 : 0)}));
      ours(call(builder, "wb_sim_begin_stretch", {record}));
      addresses_ = ours(builder.CreateLoad(
          builder.getPtrTy(), context_field(builder, offsetof(sim::Context, addresses))));
    });
  }

  // 0 for what is there from the start.
  unsigned number_of(const Value* value) {
    if (!isa<Instruction>(value)) return 0;
    const auto [known, added] = numbers_.try_emplace(value, value_count_);
    if (added) ++value_count_;
    return known->second;
  }

  // The registers of a matrix instruction are in a variable, which stands for them all.
  const Value* holder_of(Value* value) {
    Value* object = value->getType()->isPointerTy() ? object_of(value) : nullptr;
    return in_registers_.contains(object) ? object : value;
  }

  std::vector<unsigned> sources_of(Instruction& instruction) {
    std::vector<unsigned> sources;
    for (Value* operand : instruction.operands()) {
      if (const unsigned number = number_of(holder_of(operand))) sources.push_back(number);
    }
    return sources;
  }

  void add(const Instruction& at, Cost cost, unsigned result, const std::vector<unsigned>& sources,
           sim::Site site = {}, bool floating = false) {
    const auto half = [&](unsigned value) { return records_.number(16, value); };
    stretch_->operations.push_back(Records::record(
        {records_.site(at.getDebugLoc(), site), records_.number(32, result),
         records_.number(32, stretch_->sources.size()), records_.number(32, cost.amount),
         half(sources.size()), half(static_cast<unsigned>(cost.unit)), half(cost.instructions),
         half(cost.depth), half(slots_), half(floating ? 1 : 0)}));
    for (const unsigned source : sources) stretch_->sources.push_back(records_.number(32, source));
  }

  // `address` makes an i64, just before the instruction.
  void leave_address(Instruction& at, const std::function<Value*(Builder&)>& address) {
    additions_.emplace_back([this, &at, address, slot = slots_++] {
      Builder builder(&at);
      ours(builder.CreateStore(
          address(builder),
          builder.CreateConstGEP1_32(builder.getInt64Ty(), addresses_, slot * sim::warp_lanes)));
    });
  }

  static Value* as_number(Builder& builder, Value* pointer) {
    return builder.CreatePtrToInt(as_generic(builder, pointer), builder.getInt64Ty());
  }

  void describe_access(Instruction& access) {
    const bool writes = isa<StoreInst>(access);
    Value* pointer = getLoadStorePointerOperand(&access);
    Value* object = object_of(pointer);
    std::vector<unsigned> sources = sources_of(access);
    const auto* parameter = dyn_cast_or_null<Argument>(object);
    const auto* global = dyn_cast_or_null<GlobalVariable>(object);
    const bool constant = (parameter != nullptr && parameter->hasByValAttr()) ||
                          (global != nullptr &&
                           (global->isConstant() || global->getAddressSpace() == constant_space));
    // Constants at a fixed place are operands.
    if (in_registers_.contains(object) ||
        (constant && pointer->stripInBoundsConstantOffsets() == object))
      return add(access, {Unit::none, 0, 0}, number_of(writes ? object : &access), sources);

    const bool local = isa_and_nonnull<AllocaInst>(object);
    const bool shared = points_to_shared(pointer);
    const Unit unit = local      ? (writes ? Unit::local_store : Unit::local_load)
                      : constant ? Unit::constant_load
                      : writes   ? Unit::store
                                 : Unit::load;
    // A load cannot be moved above a store that might change what it reads.
    unsigned& last_store = last_stores_[local ? 0 : shared ? 1 : 2];
    const bool apart = constant || (parameter != nullptr && parameter->hasNoAliasAttr());
    if (!apart && last_store != 0) sources.push_back(last_store);
    if (!apart && writes) last_store = number_of(&access);

    const unsigned bytes = bytes_of(*function_.getParent(), getLoadStoreType(&access));
    const unsigned width = std::min<std::uint64_t>(
        {getLoadStoreAlignment(&access).value(), bit_floor(bytes), widest_access});
    for (unsigned done = 0; done < bytes && slots_ < sim::Stretch::most_slots; done += width) {
      sim::Site site{};
      site.bytes = width;
      if (access.isVolatile()) site.flags = sim::Site::is_volatile;
      add(access, {unit}, number_of(&access), sources, site);
      leave_address(access, [=](Builder& builder) {
        return builder.CreateAdd(
            local ? offset_in(builder, pointer, object) : as_number(builder, pointer),
            builder.getInt64(done));
      });
    }
    if (unit != Unit::store || shared) return;
    additions_.emplace_back([&access, pointer, bytes] {
      Builder builder(&access);
      ours(call(builder, "wb_sim_before_write",
                {as_generic(builder, pointer), builder.getInt64(bytes)}));
    });
  }

  void describe_atomic(Instruction& atomic) {
    const auto argument = [&](unsigned index) {
      const auto* value = dyn_cast<ConstantInt>(atomic.getOperand(index));
      return value == nullptr ? 0 : value->getZExtValue();
    };
    const auto operation = static_cast<sim::AtomicOperation>(argument(atomic_operation));
    const auto type = static_cast<sim::AtomicType>(argument(atomic_type));
    sim::Site site{};
    site.bytes =
        type == sim::AtomicType::i64 || type == sim::AtomicType::u64 || type == sim::AtomicType::f64
            ? 8
            : 4;
    site.flags = sim::Site::is_volatile;
    if (!is_used(&atomic)) site.flags |= sim::Site::result_unused;
    if ((argument(atomic_order) & (sim::releases | sim::block_only)) == sim::releases)
      add(atomic, {Unit::fence}, 0, {});
    const Unit unit = operation == sim::AtomicOperation::load    ? Unit::load
                      : operation == sim::AtomicOperation::store ? Unit::store
                                                                 : Unit::atomic;
    const bool combines = is_same_for_warp(atomic.getOperand(atomic_address)) &&
                          operation != sim::AtomicOperation::exchange &&
                          operation != sim::AtomicOperation::compare_exchange;
    const bool counts = operation == sim::AtomicOperation::add && site.bytes == 4 &&
                        argument(atomic_operand) == 1 && !is_used(&atomic);
    add(atomic,
        {unit, 1, 1,
         combines ? sim::once_a_warp
         : counts ? sim::counts_lanes
                  : 0U},
        number_of(&atomic), sources_of(atomic), site,
        type >= sim::AtomicType::f32 && operation == sim::AtomicOperation::add);
    leave_address(atomic, [&atomic](Builder& builder) {
      return as_number(builder, atomic.getOperand(atomic_address));
    });
  }

  void describe_async_copy(Instruction& copy) {
    const auto* bytes = dyn_cast<ConstantInt>(copy.getOperand(2));
    sim::Site site{};
    site.bytes = bytes == nullptr ? 4 : bytes->getZExtValue();
    add(copy, {Unit::async_load}, 0, sources_of(copy), site);
    leave_address(copy, [&copy](Builder& builder) {
      return builder.CreateSelect(builder.CreateIsNull(copy.getOperand(3)), builder.getInt64(0),
                                  as_number(builder, copy.getOperand(1)));
    });
    add(copy, {Unit::async_store, 0, 0}, 0, {}, site);
    leave_address(copy,
                  [&copy](Builder& builder) { return as_number(builder, copy.getOperand(0)); });
  }

  void describe(Instruction& instruction) {
    if (isa<LoadInst, StoreInst>(instruction)) return describe_access(instruction);
    if (callee_of(&instruction) == "wb_sim_atomic") return describe_atomic(instruction);
    if (callee_of(&instruction) == "wb_sim_async_copy") return describe_async_copy(instruction);
    std::vector<Cost> costs = costs_of(instruction, loops_);
    std::vector<unsigned> sources = sources_of(instruction);
    if (costs.empty()) {
      if (sources.empty() || instruction.use_empty()) return;
      if (sources.size() == 1 && !isa<PHINode>(instruction) &&
          numbers_.try_emplace(&instruction, sources[0]).second)
        return;
      costs = {{Unit::none, 0, 0}};
    }
    // A matrix primitive leaves its result behind its last pointer.
    const auto* site = dyn_cast<CallInst>(&instruction);
    const bool through_pointer =
        is_primitive(&instruction) && site->getType()->isVoidTy() && !site->arg_empty();
    const unsigned result = number_of(
        through_pointer ? holder_of(site->getArgOperand(site->arg_size() - 1)) : &instruction);
    for (const Cost& cost : costs) {
      add(instruction, cost, result, sources);
      sources = {result};
    }
  }

  Function& function_;
  Records& records_;
  DominatorTree dominators_;
  LoopInfo loops_;
  std::vector<std::function<void()>> additions_;
  std::map<const Value*, unsigned> numbers_;
  std::set<const Value*> in_registers_;
  unsigned value_count_ = 1;
  unsigned order_ = 0;

  // Of the stretch that is being described, or later added.
  std::shared_ptr<Stretch> stretch_;
  unsigned slots_ = 0;
  std::array<unsigned, 3> last_stores_{};
  Value* addresses_ = nullptr;
};

}  // namespace

bool is_in_local_memory(const AllocaInst& variable) {
  return has_varying_index(&variable);
}

void trace_stretches(Function& function, Records& records) {
  Tracer(function, records).trace();
}

}  // namespace wb::simcc
