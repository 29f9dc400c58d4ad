#include "base/context.hpp"

namespace thorp {
namespace {

constinit thread_local ThreadContext* current_context = nullptr;

/// Steps below the game's own threads.
int priority_drop(ContextKind kind, uint32_t doors) {
    constexpr int simulation_drop = 2;
    constexpr int planner_drop = 8;
    if (kind == ContextKind::loader) {
        return doors == 0 ? simulation_drop - 1 : simulation_drop + static_cast<int>(doors);
    }
    return kind == ContextKind::planner || kind == ContextKind::sync ? planner_drop
                                                                     : simulation_drop;
}

} // namespace

ThreadContext::ThreadContext(std::string_view name, ContextKind kind, uint32_t doors)
    : name_(name), kind_(kind), priority_drop_(priority_drop(kind, doors)),
      allocator_(current_allocator()) {}

ThreadContext* ThreadContext::current() noexcept { return current_context; }

bool ThreadContext::is_in(ContextKind kind) noexcept {
    return (current_context != nullptr ? current_context->kind_ : ContextKind::game) == kind;
}

void ThreadContext::live(FunctionRef<void()> run) {
    system::name_this_thread(name_.c_str());
    system::lower_this_thread(priority_drop_);
    const Scope scope(*this);
    run();
}

ThreadContext::Scope::Scope(ThreadContext& context) noexcept
    : previous_(std::exchange(current_context, &context)), allocator_(context.allocator_),
      objects_(context.objects_) {}

ThreadContext::Scope::~Scope() { current_context = previous_; }

} // namespace thorp
