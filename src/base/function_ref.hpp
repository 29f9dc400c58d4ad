#pragma once

#include <type_traits>
#include <utility>

namespace thorp {

template <class Signature> class FunctionRef;

/// A callable that is borrowed for the length of one call. It never allocates.
template <class Result, class... Arguments> class FunctionRef<Result(Arguments...)> {
public:
    template <class Callable>
        requires(!std::is_same_v<Callable, FunctionRef>)
    FunctionRef(const Callable& callable) noexcept
        : callable_(static_cast<const void*>(&callable)),
          call_([](const void* target, Arguments... arguments) -> Result {
              return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
          }) {}

    Result operator()(Arguments... arguments) const {
        return call_(callable_, std::forward<Arguments>(arguments)...);
    }

private:
    const void* callable_;
    Result (*call_)(const void*, Arguments...);
};

} // namespace thorp
