#pragma once

#include "base/archive.hpp"
#include "base/memory.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <variant>

namespace thorp {

/// A list that needs no allocation while it has up to `Usual` items.
template <class Item, uint32_t Usual> class SmallList {
public:
    static constexpr uint32_t usual_size = Usual;

    [[nodiscard]] std::span<Item> items() {
        if (Few* few = std::get_if<Few>(&storage_)) {
            return {few->items.data(), few->count};
        }
        return std::get<Vector<Item>>(storage_);
    }

    [[nodiscard]] std::span<const Item> items() const {
        return const_cast<SmallList&>(*this).items();
    }
    [[nodiscard]] uint32_t size() const { return count_of(items()); }

    Item& push_back(const Item& item) {
        if (Few* few = std::get_if<Few>(&storage_)) {
            if (few->count < Usual) {
                return few->items[few->count++] = item;
            }
            storage_ = Vector<Item>(few->items.begin(), few->items.end());
        }
        // In small steps, since few ever need much more.
        constexpr size_t step = 4;
        auto& many = std::get<Vector<Item>>(storage_);
        many.reserve((many.size() / step + 1) * step);
        return many.emplace_back(item);
    }

    template <class Predicate> void erase_if(const Predicate& is_unwanted) {
        const std::span<Item> all = items();
        const std::span<Item> kept(all.begin(),
                                   std::remove_if(all.begin(), all.end(), is_unwanted));
        if (Few* few = std::get_if<Few>(&storage_)) {
            few->count = count_of(kept);
        } else if (kept.size() > Usual) {
            std::get<Vector<Item>>(storage_).resize(kept.size());
        } else {
            Few rest{{}, count_of(kept)};
            std::copy(kept.begin(), kept.end(), rest.items.begin());
            storage_ = rest;
        }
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
    struct Few {
        std::array<Item, Usual> items;
        uint32_t count;
    };

    std::variant<Few, Vector<Item>> storage_{Few{}};
};

} // namespace thorp
