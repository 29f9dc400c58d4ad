#pragma once

#include "base/hash.hpp"
#include "base/hash_index.hpp"
#include "sim/life/store/character.hpp"

namespace thorp {

constexpr uint32_t max_words = 1U << 20U;

/// Names, and the subjects of memories, each kept once however many people have it.
class Lexicon {
public:
    [[nodiscard]] uint32_t count() const { return count_of(words_); }

    [[nodiscard]] std::string_view operator[](Word word) const {
        return word != Word::none ? std::string_view(words_[static_cast<uint32_t>(word) - 1]) : "";
    }

    /// `Word::none` for empty text, and for new text once the lexicon is full.
    [[nodiscard]] Word word_for(std::string_view text) {
        const uint32_t row =
            index_.find(hash_text(text), [&](uint32_t known) { return words_[known] == text; });
        if (row != no_index || text.empty() || count() == max_words) {
            return Word{row + 1};
        }
        index_.insert(hash_text(text), count());
        words_.emplace_back(text);
        return Word{count()};
    }

    void describe_state(Archive& archive) { describe_keys(archive, "words", words_, max_words); }

    void reset_caches() {
        index_.clear();
        for (uint32_t row = 0; row < count(); ++row) {
            index_.insert(hash_text(words_[row]), row);
        }
    }

private:
    Vector<String> words_;
    HashIndex index_;
};

} // namespace thorp
