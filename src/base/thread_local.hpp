// Per-thread objects of any type, without the native keyword's destructors.
//
// A native `thread_local` object is destroyed when its thread ends, by code that may have been
// unloaded by then. Here the only native variable is a plain pointer. The objects live in a block
// that a ThreadContext owns, so they are built and destroyed at moments that we choose.
#pragma once

#include "base/assert.hpp"
#include "base/memory.hpp"

#include <new>
#include <optional>

namespace thorp {

class ThreadLocalBlock;

/// What a block needs to know of a ThreadLocal<T>, whatever T is.
class ThreadLocalVariable {
public:
    ThreadLocalVariable(const ThreadLocalVariable&) = delete;
    ThreadLocalVariable& operator=(const ThreadLocalVariable&) = delete;

protected:
    struct Type {
        size_t size;
        size_t alignment;
        void (*construct)(const ThreadLocalVariable& variable, void* storage);
        void (*destroy)(void* object);
    };

    explicit ThreadLocalVariable(Type type) noexcept : type_(type) {}
    ~ThreadLocalVariable() = default;
    void link() noexcept;
    void unlink() noexcept;
    [[nodiscard]] void* storage() const noexcept;

private:
    friend class ThreadLocalBlock;

    Type type_;
    size_t offset_ = 0; // Never reused, so a block holds just the variables that begin inside it.
    ThreadLocalVariable* previous_ = nullptr;
    ThreadLocalVariable* next_ = nullptr;
};

/// One allocation that holds an object for every variable that exists as it is built.
class ThreadLocalBlock {
public:
    /// If a constructor throws, the objects built before it are destroyed and nothing leaks.
    ThreadLocalBlock();
    ~ThreadLocalBlock();
    ThreadLocalBlock(const ThreadLocalBlock&) = delete;
    ThreadLocalBlock& operator=(const ThreadLocalBlock&) = delete;

    /// Makes a block the calling thread's until the scope ends. Scopes nest.
    class Scope {
    public:
        explicit Scope(ThreadLocalBlock& block) noexcept
            : previous_(std::exchange(entered, {block.data_, block.size_})) {}
        ~Scope() { entered = previous_; }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        friend class ThreadLocalVariable;
        struct Extent {
            std::byte* data;
            size_t size;
        };
        static constinit thread_local Extent entered;
        Extent previous_;
    };

private:
    void destroy_before(size_t end_offset) noexcept;

    std::byte* data_ = nullptr;
    size_t size_ = 0;
};

inline void* ThreadLocalVariable::storage() const noexcept {
    THORP_ASSERT(offset_ < ThreadLocalBlock::Scope::entered.size);
    return ThreadLocalBlock::Scope::entered.data + offset_;
}

/// Declare these at namespace scope: a variable must be older than the blocks that use it, and
/// outlive them.
template <class T> class ThreadLocal final : public ThreadLocalVariable {
public:
    /// Each thread's object is value-initialised.
    ThreadLocal() noexcept
        : ThreadLocalVariable({sizeof(T), alignof(T), construct_plain, destroy}) {
        link();
    }

    /// Each thread's object starts as a copy of `default_value`.
    explicit ThreadLocal(T default_value)
        : ThreadLocalVariable({sizeof(T), alignof(T), construct_copy, destroy}),
          default_value_(std::move(default_value)) {
        link();
    }

    ~ThreadLocal() { unlink(); }

    T& operator*() const noexcept { return *std::launder(static_cast<T*>(storage())); }
    T* operator->() const noexcept { return &**this; }

private:
    static void construct_plain(const ThreadLocalVariable& /*variable*/, void* storage) {
        new (storage) T();
    }
    static void construct_copy(const ThreadLocalVariable& variable, void* storage) {
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): its constructor has set it.
        new (storage) T(*static_cast<const ThreadLocal&>(variable).default_value_);
    }
    static void destroy(void* object) { static_cast<T*>(object)->~T(); }

    std::optional<T> default_value_;
};

} // namespace thorp
