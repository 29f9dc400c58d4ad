#pragma once

#include "base/archive.hpp"
#include "base/memory.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

namespace thorp {

/// A list of plain items that needs no allocation while it has up to `Usual` of them. It takes
/// only four bytes more than those.
template <class Item, uint32_t Usual> class SmallList {
public:
    static constexpr uint32_t usual_size = Usual;

    SmallList() = default;
    ~SmallList() { release(spilled()); }
    SmallList(const SmallList& other) : count_(other.count_), few_(other.few_) {
        if (count_ > Usual) {
            set_block(block_with(other.items(), count_));
        }
    }
    SmallList(SmallList&& other) noexcept
        : count_(std::exchange(other.count_, 0)), few_(other.few_) {}
    SmallList& operator=(const SmallList& other) {
        if (this != &other) {
            *this = SmallList(other);
        }
        return *this;
    }
    SmallList& operator=(SmallList&& other) noexcept {
        std::swap(count_, other.count_);
        std::swap(few_, other.few_);
        return *this;
    }

    [[nodiscard]] Item* begin() { return count_ > Usual ? spilled() : few_.data(); }
    [[nodiscard]] const Item* begin() const { return count_ > Usual ? spilled() : few_.data(); }
    [[nodiscard]] Item* end() { return begin() + count_; }
    [[nodiscard]] const Item* end() const { return begin() + count_; }
    [[nodiscard]] std::span<Item> items() { return {begin(), count_}; }
    [[nodiscard]] std::span<const Item> items() const { return {begin(), count_}; }
    [[nodiscard]] const Item& operator[](size_t index) const { return begin()[index]; }
    [[nodiscard]] const Item& back() const { return begin()[count_ - 1]; }
    [[nodiscard]] uint32_t size() const { return count_; }
    [[nodiscard]] bool empty() const { return count_ == 0; }

    Item& push_back(Item item) {
        if (count_ == Usual || (count_ > Usual && count_ % step == 0)) {
            Item* block = block_with(items(), count_ + 1);
            release(spilled());
            set_block(block);
        }
        ++count_;
        return begin()[count_ - 1] = item;
    }

    template <class Predicate> void erase_if(const Predicate& is_unwanted) {
        Item* block = spilled();
        Item* first = begin();
        count_ = static_cast<uint32_t>(std::remove_if(first, end(), is_unwanted) - first);
        if (block != nullptr && count_ <= Usual) {
            std::copy_n(block, count_, few_.begin());
            release(block);
        }
    }

    void erase(Item unwanted) {
        erase_if([&](const Item& item) { return item == unwanted; });
    }

    template <class... Context>
    friend void describe(Archive& archive, SmallList& list, uint32_t most,
                         const Context&... context) {
        size_t count = list.size();
        archive.begin_list("items", count, most);
        if (archive.is_reading()) {
            list = {};
        }
        for (size_t index = 0; index < count; ++index) {
            archive.record({}, archive.is_reading() ? list.push_back({}) : list.items()[index],
                           context...);
        }
        archive.end_list();
    }

private:
    static_assert(std::is_trivially_copyable_v<Item> && Usual * sizeof(Item) >= sizeof(void*));

    /// A block has room up to the next multiple of this. It is small, since few need much more.
    static constexpr uint32_t step = 4;

    static Item* block_with(std::span<const Item> items, size_t count) {
        Item* block = SeamAllocator<Item>().allocate((count + step - 1) / step * step);
        std::copy(items.begin(), items.end(), block);
        return block;
    }

    /// Null while the items lie in the list itself.
    [[nodiscard]] Item* spilled() const {
        void* block = nullptr;
        if (count_ > Usual) {
            std::memcpy(static_cast<void*>(&block), few_.data(), sizeof block);
        }
        return static_cast<Item*>(block);
    }

    void set_block(void* block) {
        std::memcpy(static_cast<void*>(few_.data()), static_cast<const void*>(&block),
                    sizeof block);
    }

    uint32_t count_ = 0;
    std::array<Item, Usual> few_{}; // With more than `Usual`, it holds the address of their block.
};

} // namespace thorp
